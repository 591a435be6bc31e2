// Knowledge from the inside: a finished catalog, and the indexes that make reading it quick.
#ifndef TN_KNOWLEDGE_KNOWLEDGE_H
#define TN_KNOWLEDGE_KNOWLEDGE_H

#include "catalog.h"

#include "base/arena.h"
#include "base/suggest.h"

#include <tenet/knowledge.h>

typedef enum tn_namespace {
    TN_SHAPE_NAMES,
    TN_CONCEPT_NAMES,
    TN_SCENE_NAMES,
    TN_BEING_NAMES,
} tn_namespace;

struct tn_knowledge {
    tn_shape_index_ shape_index; // first, where inline functions look for it
    tn_catalog catalog;
    tn_arena arena;               // holds the arrays below
    tn_map names[TN_BEING_NAMES]; // from the hash of a name to its id; the catalog has its own table of beings
    const uint32_t *shape_traits; // by shape: those of every field type in it, at any depth
    struct tn_lens_maker *lenses; // by shape
    unsigned char *lens_tables;
    size_t lens_tables_size;
    uint8_t *unaligned_data; // the catalog's own, while it points at a copy in the arena

    // The bake's source map, or NULL. It lies outside the catalog, so no pack or hash has it, and this layer only frees
    // it.
    struct tn_source_map *sources;
    void (*free_sources)(struct tn_source_map *map);
};

// Takes over the catalog, whether it succeeds or not. The catalog must be sound: this checks no index in it.
tn_knowledge *tn_knowledge_freeze(tn_catalog *catalog, const tn_log *log);

// Sets room aside for each aspect's table, which the first lens on it fills. False when memory runs out.
bool tn_plan_lenses(tn_knowledge *knowledge);

// Offers every name of one kind to `suggestion`, and returns the end of the message.
const char *tn_suggest_name(const tn_knowledge *knowledge, tn_namespace kind, tn_suggestion *suggestion);

// These take ids that are known to be in range.

static inline const tn_shape_record *tn_shape_record_of(const tn_knowledge *knowledge, tn_shape shape) {
    return &knowledge->catalog.shapes.items[shape.id];
}

static inline const char *tn_shape_name(const tn_knowledge *knowledge, tn_shape shape) {
    return tn_catalog_text(&knowledge->catalog, tn_shape_record_of(knowledge, shape)->name);
}

static inline const void *tn_shape_defaults(const tn_knowledge *knowledge, tn_shape shape) {
    return knowledge->catalog.data.items + tn_shape_record_of(knowledge, shape)->defaults;
}

// Whether a field in it, at any depth, has one of these traits of field types.
static inline bool tn_shape_holds(const tn_knowledge *knowledge, tn_shape shape, uint32_t traits) {
    return (knowledge->shape_traits[shape.id] & traits) != 0;
}

// NULL when the shape has no such field.
const tn_field_record *tn_find_field(const tn_knowledge *knowledge, tn_shape shape, const char *name);

// "aspect", "signal" and so on.
const char *tn_kind_name(tn_shape_kind kind);

#endif
