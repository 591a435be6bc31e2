// The audit of field values, one at a time.
#include "audit.h"

#include "knowledge/entries.h"

#include <string.h>

static bool is_in_role(tn_audit *audit, tn_being being, tn_concept role) {
    const tn_catalog *catalog = audit->catalog;
    if (!being.id || !role.id) return true;
    // That being's turn may not have come yet.
    tn_range claims = catalog->beings.items[being.id].claims;
    return tn_within(claims, catalog->indexes.count) && tn_spend(audit, claims.count) &&
           tn_range_holds(catalog, claims, role.id);
}

static bool is_sound_link(tn_entity link, tn_linkable *links) {
    if (!link.bits) return true;
    links->used = true;
    uint64_t scope = link.bits >> 32;
    return scope <= TN_LINK_OWNER && (uint32_t)link.bits < links->counts[scope];
}

bool tn_audit_fields(tn_audit *audit, tn_shape shape, const uint8_t *bytes, tn_linkable *links) {
    tn_range fields = audit->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &audit->catalog->fields.items[fields.first + i];
        if (!tn_audit_value(audit, field, bytes + field->offset, links)) return false;
    }
    return true;
}

static bool audit_items(tn_audit *audit, const tn_field_record *item, const uint8_t *items, uint32_t count,
                        tn_linkable *links) {
    bool sound = tn_spend(audit, (uint64_t)count * item->size);
    for (size_t i = 0; sound && i < count; i++) sound = tn_audit_value(audit, item, items + i * item->size, links);
    return sound;
}

// Variants share their prototype's slices, so each is checked once, unless the links in it depend on who holds it.
static bool audit_slice(tn_audit *audit, const tn_field_record *field, tn_list list, tn_linkable *links) {
    const tn_catalog *catalog = audit->catalog;
    uint64_t key = tn_pair_key(list.id, field->item * 2 + tn_field_has(field, TN_HAS_KEYS));
    if (!list.id || tn_map_get(&audit->sound_slices, key)) return true;
    if (!tn_require(audit, list.id < catalog->slices.count, "a list does not exist")) return false;

    const tn_slice_record *slice = &catalog->slices.items[list.id];
    const tn_field_record *item = &catalog->fields.items[field->item];
    bool fits = slice->item_size == item->size && slice->offset % tn_field_alignment(catalog, item) == 0;
    tn_linkable inner = *links;
    inner.used = false;
    if (!tn_require(audit, fits, "a list holds another kind of item") ||
        !audit_items(audit, item, catalog->data.items + slice->offset, slice->count, &inner)) {
        return false;
    }
    if (tn_field_has(field, TN_HAS_KEYS)) {
        tn_slice entries = {catalog->data.items + slice->offset, slice->count, slice->item_size};
        bool is_sorted = tn_entries_are_sorted(&(tn_dictionary){.catalog = catalog},
                                               tn_entry_fields_of(catalog, field).key, entries);
        if (!tn_require(audit, is_sorted, "a map's keys are out of order")) return false;
    }
    links->used |= inner.used;
    return inner.used || tn_map_put(&catalog->allocator, &audit->sound_slices, key, 1);
}

// A reader holds a count within the capacity, so one that it reads otherwise is beyond it.
static bool audit_placed_items(tn_audit *audit, const tn_field_record *field, const uint8_t *at, tn_linkable *links) {
    tn_slice items = tn_items_in(&(tn_dictionary){.catalog = audit->catalog}, field, at);
    return tn_require(audit, tn_field_has(field, TN_HAS_LENGTH) || memcmp(at, &items.count, sizeof items.count) == 0,
                      "a list is longer than its capacity") &&
           audit_items(audit, &audit->catalog->fields.items[field->item], items.items, items.count, links);
}

static uint32_t word_at(const uint8_t *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static bool has_sound_bits(const tn_catalog *catalog, const tn_field_record *field, const uint8_t *at) {
    tn_bit_limit sound = tn_type_of(field)->sound_bits(catalog, field);
    if (field->size == sizeof(uint32_t)) return (word_at(at) & sound.mask) <= sound.limit;
    uint32_t piece = tn_field_alignment(catalog, field);
    for (uint32_t offset = 0; offset < field->size; offset += piece) {
        uint64_t bits = 0;
        for (uint32_t i = 0; i < piece; i++) bits |= (uint64_t)at[offset + i] << 8 * i;
        if ((bits & sound.mask) > sound.limit) return false;
    }
    return true;
}

bool tn_audit_value(tn_audit *audit, const tn_field_record *field, const uint8_t *at, tn_linkable *links) {
    const tn_type_info *type = tn_type_of(field);
    if (type->sound_bits) {
        bool is_sound = has_sound_bits(audit->catalog, field, at) &&
                        (!(type->traits & TN_HAS_ROLE) || is_in_role(audit, (tn_being){word_at(at)}, field->role));
        return tn_require(audit, is_sound, type->unsound);
    }
    if (type->traits & TN_IS_ENTITY) {
        tn_entity link;
        memcpy(&link, at, sizeof link);
        return tn_require(audit, is_sound_link(link, links), "an entity field names no placement");
    }
    if (type->traits & TN_HAS_FIELDS) return tn_audit_fields(audit, field->record, at, links);
    if (type->place_items) return audit_placed_items(audit, field, at, links);
    return !(type->traits & TN_HAS_ITEMS) || audit_slice(audit, field, (tn_list){word_at(at)}, links);
}
