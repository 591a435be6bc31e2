// Visiting the bytes that no field describes, in a struct and in the structs that lie in it.
#include "undescribed.h"

#include "value.h"

typedef struct undescribed_tour {
    const tn_catalog *catalog;
    void (*visit)(struct undescribed_tour *tour, tn_undescribed part);
    const uint8_t *value, *defaults;
    uint8_t *copy;
    uint64_t result;
} undescribed_tour;

tn_undescribed tn_undescribed_at(const tn_catalog *catalog, const tn_shape_record *shape, uint32_t index) {
    const uint32_t *words = catalog->indexes.items + shape->undescribed.first + (size_t)index * TN_UNDESCRIBED_WORDS;
    return (tn_undescribed){words[0], words[1], words[2]};
}

static void tour_struct(undescribed_tour *tour, tn_shape shape, uint32_t offset, uint64_t path);

static void tour_member(undescribed_tour *tour, const tn_field_record *field, uint32_t offset, uint64_t path) {
    if (tn_field_has(field, TN_HAS_FIELDS)) tour_struct(tour, field->record, offset, path);
    if (!tn_field_has(field, TN_HAS_LENGTH) || !tn_innermost_item(tour->catalog, field)->record.id) return;
    const tn_field_record *item = &tour->catalog->fields.items[field->item];
    for (uint32_t i = 0; i < field->capacity; i++) tour_member(tour, item, offset + i * item->size, path);
}

static void tour_struct(undescribed_tour *tour, tn_shape shape, uint32_t offset, uint64_t path) {
    const tn_catalog *catalog = tour->catalog;
    const tn_shape_record *record = &catalog->shapes.items[shape.id];
    if (!(record->flags & (TN_SHAPE_HAS_HANDLES | TN_SHAPE_HAS_GAPS))) return;
    for (uint32_t i = 0; i < record->undescribed.count / TN_UNDESCRIBED_WORDS; i++) {
        tn_undescribed part = tn_undescribed_at(catalog, record, i);
        part.offset += offset;
        if (part.name) part.name = (uint32_t)tn_hash_mix(path, part.name) | 1;
        tour->visit(tour, part);
    }
    for (uint32_t i = 0; i < record->fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[record->fields.first + i];
        if (!tn_holds_parts(tn_type_of(field))) continue;
        uint64_t name = tn_hash_string(tn_catalog_text(catalog, field->name));
        tour_member(tour, field, offset + field->offset, tn_hash_mix(path, name));
    }
}

static void note_use(undescribed_tour *tour, tn_undescribed part) {
    if (memcmp(tour->value + part.offset, tour->defaults + part.offset, part.size) != 0)
        tour->result |= part.name ? TN_SHAPE_HAS_HANDLES : TN_SHAPE_HAS_GAPS;
}

uint32_t tn_undescribed_in_use(const tn_catalog *catalog, tn_shape shape, const uint8_t *value) {
    undescribed_tour tour = {catalog, note_use, .value = value,
                             .defaults = catalog->data.items + catalog->shapes.items[shape.id].defaults};
    tour_struct(&tour, shape, 0, 0);
    return (uint32_t)tour.result;
}

static void copy_undescribed_part(undescribed_tour *tour, tn_undescribed part) {
    memcpy(tour->copy + part.offset, tour->value + part.offset, part.size);
}

void tn_copy_undescribed(const tn_catalog *catalog, tn_shape shape, uint8_t *to, const uint8_t *from) {
    undescribed_tour tour = {catalog, copy_undescribed_part, .value = from};
    tour.copy = to;
    tour_struct(&tour, shape, 0, 0);
}

static void hash_handle_place(undescribed_tour *tour, tn_undescribed part) {
    if (part.name) tour->result += tn_hash_mix(tn_hash_mix(tn_hash_mix(0, part.name), part.offset), part.size);
}

uint64_t tn_hash_handle_places(const tn_catalog *catalog, tn_shape shape) {
    undescribed_tour tour = {.catalog = catalog, .visit = hash_handle_place};
    tour_struct(&tour, shape, 0, 0);
    return tour.result;
}
