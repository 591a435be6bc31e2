// What C has as macros or inline, as functions for a binding to call. A name in brackets is not taken as the macro.
#include "verbs.h"

#include <string.h>

int tn_version(void) {
    return 10000 * TN_VERSION_MAJOR + 100 * TN_VERSION_MINOR + TN_VERSION_PATCH;
}

tn_setup *(tn_setup_new)(const tn_setup_desc *desc) {
    return tn_setup_new(desc);
}

bool(tn_same)(tn_entity one, tn_entity other) {
    return tn_same(one, other);
}

uint64_t(tn_random_bits)(tn_random *random) {
    return random ? tn_random_bits(random) : 0;
}

float(tn_random_fraction)(tn_random *random) {
    return random ? tn_random_fraction(random) : 0;
}

uint32_t(tn_random_below)(tn_random *random, uint32_t limit) {
    return random ? tn_random_below(random, limit) : 0;
}

// ---- Batches ----

bool(tn_next)(const tn_step *step, tn_batch *batch) {
    return step && batch && tn_next(step, batch);
}

tn_entity(tn_entity_at)(const tn_batch *batch, int index) {
    return batch ? tn_entity_at(batch, index) : (tn_entity){0};
}

static void *column_of(tn_batch *batch, tn_shape shape, int right, const char *verb) {
    if (!batch || !batch->step_) return NULL;
    const tn_step *step = batch->step_;
    if (tn_check_kind(tn_context_of(step), shape, TN_ASPECT, TN_COMPONENT, verb)) {
        batch->count = 0;
        return NULL;
    }
    return tn_column_(batch, tn_shape_key(step, shape), right, tn_shape_record_of(step->knowledge, shape)->size,
                      tn_shape_name(step->knowledge, shape));
}

const void *tn_read_by_shape(tn_batch *batch, tn_shape shape) {
    return column_of(batch, shape, TN_MAY_READ, "tn_read");
}

void *tn_write_by_shape(tn_batch *batch, tn_shape shape) {
    return column_of(batch, shape, TN_MAY_WRITE, "tn_write");
}

// ---- Caches ----

static void *cache_named(const tn_step *step, const char *name, int right) {
    if (!step || !name) return NULL;
    const tn_runner *runner = tn_context_of(step)->runner;
    for (uint32_t i = 0; i < runner->caches.count; i++) {
        const tn_declared_cache *cache = runner->caches.items[i].declared;
        if (strcmp(cache->name, name) == 0) return tn_resource_(step, cache->key, right, name);
    }
    tn_fault_in(step, TN_UNKNOWN_NAME, "the world '%s' has no cache named %s", runner->desc->name, name);
    return NULL;
}

const void *tn_cache_by_name(const tn_step *step, const char *name) {
    return cache_named(step, name, TN_MAY_READ);
}

void *tn_edit_cache_by_name(tn_step *step, const char *name) {
    return cache_named(step, name, TN_MAY_WRITE);
}

// ---- Lists and maps ----

const void *tn_items_by_size(const tn_step *step, tn_list list, size_t item_size, int *count) {
    return tn_items_of_(step, list, item_size, count);
}

typedef struct entry_description {
    tn_type type;
    tn_field fields[3];
} entry_description;

// Describes a record of two fields as TN_DESCRIBE would. Any other gets no fields, which the verbs then refuse.
static const tn_type *describe_entry(const tn_step *step, tn_shape entry, entry_description *room) {
    *room = (entry_description){.type.fields = room->fields};
    const tn_catalog *catalog = step ? &step->knowledge->catalog : NULL;
    const tn_shape_record *record =
        catalog && entry.id < catalog->shapes.count ? &catalog->shapes.items[entry.id] : NULL;
    for (uint32_t i = 0; record && record->fields.count == 2 && i < 2; i++) {
        const tn_field_record *field = &catalog->fields.items[record->fields.first + i];
        room->type.size = record->size;
        room->fields[i] = (tn_field){.name = tn_catalog_text(catalog, field->name),
                                     .type = (tn_field_type)field->type,
                                     .offset = field->offset,
                                     .size = field->size};
    }
    return &room->type;
}

const void *tn_entry_of_by_shape(const tn_step *step, tn_entries map, tn_shape entry, const void *sought) {
    entry_description room;
    return tn_entry_of_(step, map, describe_entry(step, entry, &room), sought);
}

tn_status tn_put_entries_by_shape(tn_step *step, tn_entries *map, tn_shape entry, const void *entries, int count) {
    entry_description room;
    return tn_put_entries_(step, map, describe_entry(step, entry, &room), entries, count);
}

tn_status tn_drop_entry_by_shape(tn_step *step, tn_entries *map, tn_shape entry, const void *sought) {
    entry_description room;
    return tn_drop_entry_(step, map, describe_entry(step, entry, &room), sought);
}
