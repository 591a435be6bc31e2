// What a tile is, apart from its id, which changes when a legend or an earlier tileset grows.
#ifndef TN_KNOWLEDGE_TILE_IDENTITY_H
#define TN_KNOWLEDGE_TILE_IDENTITY_H

#include "knowledge.h"

// The numbers are as the records of catalog.h have them. No text is NULL.
typedef struct tn_tile_identity {
    uint32_t id;
    uint32_t first_id; // of its tileset; 0 when the scene does not define the tile, which is then only its id
    uint32_t tileset_name, columns, count;
    uint32_t legend, character;
    uint32_t tint, solid;
    uint32_t is_sole_of_class; // in its tileset, or its legend
    const char *sheet, *own_image, *class_name;
} tn_tile_identity;

tn_tile_identity tn_identify_tile(const tn_knowledge *knowledge, tn_scene scene, uint32_t id);
// The id that a tile of other content has in this scene, or 0. Its `legend` must number the layers as they are here.
uint32_t tn_find_tile(const tn_knowledge *knowledge, tn_scene scene, const tn_tile_identity *tile);

#endif
