// Reflection on Knowledge. Every id that a caller gives is checked.
#include "knowledge.h"
#include "value.h"

#include <tenet/reflect.h>

tn_shape_info tn_describe_shape(const tn_knowledge *knowledge, tn_shape shape) {
    if (!knowledge || !shape.id || shape.id >= knowledge->catalog.shapes.count) return (tn_shape_info){0};
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    return (tn_shape_info){.name = tn_shape_name(knowledge, shape),
                           .doc = tn_catalog_text(&knowledge->catalog, record->doc),
                           .kind = (tn_shape_kind)record->kind,
                           .size = record->size,
                           .alignment = record->alignment,
                           .defaults = tn_shape_defaults(knowledge, shape),
                           .first_field = {record->fields.count ? record->fields.first + 1 : 0},
                           .field_count = (int)record->fields.count,
                           .is_sparse = record->flags & TN_SHAPE_SPARSE,
                           .is_watched = record->flags & TN_SHAPE_WATCHED};
}

// An id is 1 + an index.
static const tn_field_record *field_with_id(const tn_knowledge *knowledge, tn_field_id field) {
    bool exists = knowledge && field.id && field.id <= knowledge->catalog.fields.count;
    return exists ? &knowledge->catalog.fields.items[field.id - 1] : NULL;
}

tn_field_info tn_describe_field(const tn_knowledge *knowledge, tn_field_id field) {
    const tn_field_record *record = field_with_id(knowledge, field);
    if (!record) return (tn_field_info){0};
    return (tn_field_info){.name = tn_catalog_text(&knowledge->catalog, record->name),
                           .doc = tn_catalog_text(&knowledge->catalog, record->doc),
                           .type = (tn_field_type)record->type,
                           .offset = record->offset,
                           .size = record->size,
                           .capacity = record->capacity,
                           .word_count = (int)record->words.count,
                           .item = {tn_field_has(record, TN_HAS_ITEMS) ? record->item + 1 : 0},
                           .record = record->record,
                           .role = record->role};
}

tn_word tn_word_at(const tn_knowledge *knowledge, tn_field_id field, int index) {
    const tn_field_record *record = field_with_id(knowledge, field);
    const char *name = record ? tn_word_in(&knowledge->catalog, record, index) : NULL;
    return (tn_word){name, name ? tn_word_value(&knowledge->catalog, record, (uint32_t)index) : 0};
}

const char *tn_concept_name(const tn_knowledge *knowledge, tn_concept role) {
    if (!knowledge || !role.id || role.id >= knowledge->catalog.concepts.count) return NULL;
    return tn_catalog_text(&knowledge->catalog, knowledge->catalog.concepts.items[role.id].name);
}

int tn_aspects_of(const tn_knowledge *knowledge, tn_being being, tn_shape *shapes, int capacity) {
    if (!knowledge || !tn_being_name(knowledge, being)) return 0;
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range parts = catalog->layouts.items[catalog->beings.items[being.id].row.layout].parts;
    int count = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (tn_shape_record_of(knowledge, shape)->kind != TN_ASPECT) continue;
        if (shapes && count < capacity) shapes[count] = shape;
        count++;
    }
    return count;
}
