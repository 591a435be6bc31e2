// Finding the bytes of a program's struct that are not state: the members that are marked so, and the gaps.
#include "fitting.h"

#include "knowledge/undescribed.h"

// The least that the member's own type can need.
static uint32_t alignment_of_member(const tn_field *field) {
    enum { WIDEST_SCALAR = 8 };
    uint32_t by_size = field->size % WIDEST_SCALAR ? field->size & (0U - field->size) : WIDEST_SCALAR;
    if (field->is_not_state) return by_size;
    tn_field_type type = tn_described_type(field);
    const tn_type_info *row = tn_field_types[type];
    if (row->traits & TN_HAS_FIELDS) return field->item->alignment;
    if (row->traits & TN_HAS_CHARACTERS) return 1;
    if (!row->place_items) return row->alignment ? row->alignment : by_size;
    tn_field item = tn_described_item(field);
    uint32_t alignment = alignment_of_member(&item);
    return row->traits & TN_HAS_LENGTH || alignment > sizeof(int32_t) ? alignment : sizeof(int32_t);
}

// How many bytes lie between this place and the next member, or the struct's end. 0 if alignment explains them all.
static uint32_t gap_at(const tn_type *type, uint32_t end) {
    const tn_field *next = NULL;
    uint32_t alignment = 1;
    for (const tn_field *field = type->fields; field && field->name; field++) {
        if (field->offset + field->size > end && (!next || field->offset < next->offset)) next = field;
    }
    for (const tn_field *field = type->fields; !next && field && field->name; field++) {
        if (alignment_of_member(field) > alignment) alignment = alignment_of_member(field);
    }
    if (next) alignment = alignment_of_member(next);
    if (alignment > type->alignment) alignment = type->alignment;
    uint32_t start = next ? next->offset : type->size;
    return start > tn_align_up(end, alignment) ? start - end : 0;
}

uint32_t tn_undescribed_flags(const tn_type *type) {
    uint32_t flags = gap_at(type, 0) ? TN_SHAPE_HAS_GAPS : 0;
    for (const tn_field *field = type->fields; field && field->name; field++) {
        if (gap_at(type, field->offset + field->size)) flags |= TN_SHAPE_HAS_GAPS;
        if (field->is_not_state) {
            flags |= TN_SHAPE_HAS_HANDLES;
        } else if (field->item && tn_type_has(field->type, TN_HAS_FIELDS | TN_HAS_ITEMS)) {
            flags |= tn_undescribed_flags(field->item);
        }
    }
    return flags;
}

static void add_undescribed(tn_fitting *fit, uint32_t offset, uint32_t size, uint32_t name) {
    const uint32_t words[TN_UNDESCRIBED_WORDS] = {offset, size, name};
    tn_catalog *catalog = &fit->catalog;
    if (size) tn_fit_has_room(fit, tn_array_append(&catalog->allocator, &catalog->indexes, words, TN_COUNT_OF(words)));
}

tn_range tn_list_undescribed(tn_fitting *fit, const tn_type *type) {
    uint32_t first = fit->catalog.indexes.count;
    add_undescribed(fit, 0, gap_at(type, 0), 0);
    for (const tn_field *field = type->fields; field && field->name; field++) {
        uint32_t end = field->offset + field->size;
        if (field->is_not_state)
            add_undescribed(fit, field->offset, field->size, (uint32_t)tn_hash_string(field->name) | 1);
        add_undescribed(fit, end, gap_at(type, end), 0);
    }
    uint32_t count = fit->catalog.indexes.count - first;
    return (tn_range){count ? first : 0, count};
}
