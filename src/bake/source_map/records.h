// The source map from the inside. It takes over the bake's files, nodes and changes as they are, and copies none.
#ifndef TN_BAKE_SOURCE_MAP_RECORDS_H
#define TN_BAKE_SOURCE_MAP_RECORDS_H

#include "bake/common/baking.h"
#include "source_map.h"

typedef struct tn_field_source {
    const tn_node *key, *written_default;
    uint32_t default_field; // the one that its default names, or 0
} tn_field_source;

struct tn_source_map {
    tn_allocator allocator;
    tn_document document;
    tn_arena arena;             // holds the nodes that the bake made itself, and `fields`
    tn_content_changes changes; // their `pending` is not kept
    tn_row_sources rows;
    uint32_t first_shape, first_concept; // topics, as the merger numbers them
    tn_field_source *fields;             // by id
    tn_scene_sources scenes;
    tn_indexes asset_places, binding_places;
    uint32_t *formats; // of each file's package, by the file's index; in `arena`
};

// Takes what the map needs from a bake that has ended with no error. NULL after reporting that memory ran out.
tn_source_map *tn_take_source_map(tn_baking *bake);
// NULL is allowed.
void tn_source_map_free(tn_source_map *map);

// Finds each scene's files and legends. It reports when memory runs out.
void tn_map_scenes(tn_baking *bake, tn_scene_sources *scenes);

// The last change to a topic of a being or placement, or NULL. `previous` leads from it to the earlier ones.
const tn_content_change *tn_last_change(const tn_source_map *map, const tn_row_source *row, uint32_t topic);

#endif
