// The table of field types, and the layout of a field by its row.
#include "field_types.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define ROW(type, row) [type] = &row,
#define CASE(type, row) case type:
// NOLINTEND(bugprone-macro-parentheses)

const tn_type_info *const tn_field_types[TN_FIELD_TYPE_COUNT] = {TN_FIELD_TYPES(ROW)};

// It is a switch so that the compiler names a type that has no row.
bool tn_is_field_type(uint32_t type) {
    switch ((tn_field_type)type) { TN_FIELD_TYPES(CASE) return true; }
    return false;
}

tn_extent tn_measure_field(const tn_field_record *field, tn_extent part) {
    const tn_type_info *type = tn_type_of(field);
    if (type->measure) return type->measure(field, part);
    return (tn_extent){type->size, type->alignment ? type->alignment : type->size};
}

tn_extent tn_part_extent(const tn_catalog *catalog, const tn_field_record *field) {
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        const tn_shape_record *record = &catalog->shapes.items[field->record.id];
        return (tn_extent){record->size, record->alignment};
    }
    const tn_field_record *item = &catalog->fields.items[field->item];
    return (tn_extent){item->size, tn_field_alignment(catalog, item)};
}
