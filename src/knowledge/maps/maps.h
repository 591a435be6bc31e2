// What the readers of a scene's tiles, walls and properties share.
#ifndef TN_KNOWLEDGE_MAPS_MAPS_H
#define TN_KNOWLEDGE_MAPS_MAPS_H

#include "knowledge/knowledge.h"

#include <tenet/tiles.h>

// The blank record for a scene that there is not.
static inline const tn_scene_record *tn_scene_record_of(const tn_catalog *catalog, tn_scene scene) {
    return &catalog->scenes.items[scene.id < catalog->scenes.count ? scene.id : 0];
}

static inline tn_properties tn_as_properties(tn_range range) {
    return (tn_properties){range.first, (int)range.count};
}

// NULL for a tile that has none.
const tn_tile_record *tn_tile_record_of(const tn_catalog *catalog, tn_scene scene, uint32_t cell);

#endif
