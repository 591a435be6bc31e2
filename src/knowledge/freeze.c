// Freezing: building the indexes that turn a finished catalog into Knowledge.
#include "knowledge.h"

#include "assign.h"

#include "base/hash.h"
#include "base/report.h"

#include <string.h>

static uint32_t count_of(const tn_catalog *catalog, tn_namespace kind) {
    const uint32_t counts[] = {catalog->shapes.count, catalog->concepts.count, catalog->scenes.count,
                               catalog->beings.count};
    return counts[kind];
}

static tn_text name_of(const tn_catalog *catalog, tn_namespace kind, uint32_t id) {
    switch (kind) {
    case TN_SHAPE_NAMES: return catalog->shapes.items[id].name;
    case TN_CONCEPT_NAMES: return catalog->concepts.items[id].name;
    case TN_BEING_NAMES: return catalog->beings.items[id].name;
    default: return catalog->scenes.items[id].name;
    }
}

const char *tn_suggest_name(const tn_knowledge *knowledge, tn_namespace kind, tn_suggestion *suggestion) {
    const tn_catalog *catalog = &knowledge->catalog;
    for (uint32_t id = 1; id < count_of(catalog, kind); id++) {
        tn_consider(suggestion, tn_catalog_text(catalog, name_of(catalog, kind, id)));
    }
    return tn_suggestion_text(suggestion);
}

static tn_status refuse_twin(const tn_log *log, const char *name) {
    return tn_fail(log, TN_DUPLICATE_NAME, "the name '%s' cannot be told from another; rename it", name);
}

static tn_status index_beings(tn_knowledge *knowledge, const tn_log *log) {
    tn_catalog *catalog = &knowledge->catalog;
    if (!tn_id_table_reset(&catalog->allocator, &catalog->beings_by_name, catalog->beings.count - 1)) {
        return TN_OUT_OF_MEMORY;
    }
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        const char *name = tn_catalog_text(catalog, catalog->beings.items[id].name);
        tn_token token = {tn_hash_string(name)};
        if (tn_being_of_token(knowledge, token).id) return refuse_twin(log, name);
        tn_id_table_add(&catalog->beings_by_name, token.hash, id);
    }
    return TN_OK;
}

static tn_status index_names(tn_knowledge *knowledge, tn_namespace kind, const tn_log *log) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_map *names = &knowledge->names[kind];
    if (!tn_map_reserve(&catalog->allocator, names, count_of(catalog, kind))) return TN_OUT_OF_MEMORY;
    for (uint32_t id = 1; id < count_of(catalog, kind); id++) {
        const char *name = tn_catalog_text(catalog, name_of(catalog, kind, id));
        (void)tn_map_put(&catalog->allocator, names, tn_hash_string(name), id);
        if (names->count != id) return refuse_twin(log, name);
    }
    return TN_OK;
}

static tn_status index_shapes(tn_knowledge *knowledge, const tn_log *log) {
    const tn_catalog *catalog = &knowledge->catalog;
    // So roomy that a first probe nearly always hits.
    uint32_t capacity = 64;
    while (capacity < catalog->shapes.count * 8) capacity *= 2;
    tn_keyed_shape_ *entries = tn_arena_allocate(&knowledge->arena, capacity * sizeof *entries);
    if (!entries) return TN_OUT_OF_MEMORY;
    knowledge->shape_index = (tn_shape_index_){entries, capacity - 1};

    for (tn_shape shape = {1}; shape.id < catalog->shapes.count; shape.id++) {
        const char *name = tn_shape_name(knowledge, shape);
        size_t length = strlen(name);
        char *padded = tn_arena_allocate(&knowledge->arena, length + 8);
        if (!padded) return TN_OUT_OF_MEMORY;
        memcpy(padded, name, length + 1);
        uint64_t key = tn_key_(padded, length, tn_shape_record_of(knowledge, shape)->size);
        uint64_t at = key & (capacity - 1);
        for (; entries[at].key; at = (at + 1) & (capacity - 1)) {
            if (entries[at].key == key) return refuse_twin(log, name);
        }
        entries[at] = (tn_keyed_shape_){key, shape};
    }
    return TN_OK;
}

static uint32_t traits_in_shape(const tn_catalog *catalog, tn_shape shape, uint32_t *known) {
    if (known[shape.id]) return known[shape.id];
    uint32_t traits = 0;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        for (; tn_field_has(field, TN_HAS_ITEMS); field = &catalog->fields.items[field->item])
            traits |= tn_type_of(field)->traits;
        traits |= tn_type_of(field)->traits;
        if (tn_field_has(field, TN_HAS_FIELDS)) traits |= traits_in_shape(catalog, field->record, known);
    }
    return known[shape.id] = traits;
}

static bool note_traits(tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    uint32_t *traits = tn_arena_allocate(&knowledge->arena, catalog->shapes.count * sizeof *traits);
    if (!traits) return false;
    for (tn_shape shape = {1}; shape.id < catalog->shapes.count; shape.id++) traits_in_shape(catalog, shape, traits);
    knowledge->shape_traits = traits;
    return true;
}

// The catalog's data is only as aligned as a block, so it is copied if a shape asks for more.
static bool align_data(tn_knowledge *knowledge) {
    tn_catalog *catalog = &knowledge->catalog;
    bool asks = false;
    for (uint32_t id = 1; id < catalog->shapes.count; id++)
        asks |= catalog->shapes.items[id].alignment > TN_BLOCK_ALIGNMENT;
    if (!asks) return true;
    uint8_t *copy = tn_arena_allocate(&knowledge->arena, tn_align_up(catalog->data.count, TN_MOST_ALIGNMENT));
    if (!copy) return false;
    knowledge->unaligned_data = catalog->data.items;
    catalog->data.items = memcpy(copy, catalog->data.items, catalog->data.count);
    return true;
}

static tn_status build_indexes(tn_knowledge *knowledge, const tn_log *log) {
    if (!align_data(knowledge)) return TN_OUT_OF_MEMORY;
    tn_status status = knowledge->catalog.pack.items ? TN_OK : index_beings(knowledge, log);
    for (int kind = 0; kind < TN_BEING_NAMES && !status; kind++)
        status = index_names(knowledge, (tn_namespace)kind, log);
    if (!status) status = index_shapes(knowledge, log);
    if (!status && !tn_index_defaults(&knowledge->catalog)) status = TN_OUT_OF_MEMORY;
    if (!status && !(note_traits(knowledge) && tn_plan_lenses(knowledge))) status = TN_OUT_OF_MEMORY;
    return status;
}

tn_knowledge *tn_knowledge_freeze(tn_catalog *catalog, const tn_log *log) {
    tn_map_free(&catalog->allocator, &catalog->layouts_by_hash);
    tn_map_free(&catalog->allocator, &catalog->ids_by_hash);
    tn_knowledge *knowledge = tn_allocate(&catalog->allocator, sizeof *knowledge);
    tn_status status = TN_OUT_OF_MEMORY;
    if (knowledge) {
        knowledge->catalog = *catalog;
        knowledge->arena.allocator = &knowledge->catalog.allocator;
        *catalog = (tn_catalog){.allocator = catalog->allocator};
        status = build_indexes(knowledge, log);
    }
    if (!status) return knowledge;
    if (status == TN_OUT_OF_MEMORY) tn_fail(log, status, "memory ran out while freezing the catalog");
    tn_catalog_free(catalog);
    tn_knowledge_free(knowledge);
    return NULL;
}

void tn_knowledge_free(tn_knowledge *knowledge) {
    if (!knowledge) return;
    tn_allocator allocator = knowledge->catalog.allocator;
    for (size_t kind = 0; kind < TN_COUNT_OF(knowledge->names); kind++)
        tn_map_free(&allocator, &knowledge->names[kind]);
    tn_allocator aligned = tn_line_allocator(&allocator);
    if (knowledge->unaligned_data) knowledge->catalog.data.items = knowledge->unaligned_data;
    tn_release(&aligned, knowledge->lens_tables, knowledge->lens_tables_size);
    if (knowledge->sources) knowledge->free_sources(knowledge->sources);
    tn_arena_free(&knowledge->arena);
    tn_catalog_free(&knowledge->catalog);
    tn_release(&allocator, knowledge, sizeof *knowledge);
}
