// The audit of field values, one at a time.
#include "audit.h"

#include "knowledge/value.h"

#include <math.h>
#include <string.h>

static bool is_sound_ref(tn_audit *audit, tn_being being, tn_concept role) {
    const tn_catalog *catalog = audit->catalog;
    if (being.id >= catalog->beings.count) return false;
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
    uint64_t key = tn_pair_key(list.id, field->item);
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
    links->used |= inner.used;
    return inner.used || tn_map_put(&catalog->allocator, &audit->sound_slices, key, 1);
}

static bool audit_bounded(tn_audit *audit, const tn_field_record *field, const uint8_t *at, tn_linkable *links) {
    uint32_t count;
    memcpy(&count, at, sizeof count);
    return tn_require(audit, count <= field->capacity, "a list is longer than its capacity") &&
           audit_items(audit, &audit->catalog->fields.items[field->item],
                       at + tn_bounded_items_offset(audit->catalog, field), count, links);
}

static bool are_finite(const uint8_t *at, uint32_t size) {
    for (uint32_t offset = 0; offset < size; offset += sizeof(float)) {
        float number;
        memcpy(&number, at + offset, sizeof number);
        if (!isfinite(number)) return false;
    }
    return true;
}

static uint32_t id_at(const uint8_t *at) {
    uint32_t id;
    memcpy(&id, at, sizeof id);
    return id;
}

bool tn_audit_value(tn_audit *audit, const tn_field_record *field, const uint8_t *at, tn_linkable *links) {
    switch ((tn_field_type)field->type) {
    case TN_INTEGER: return true;
    case TN_NUMBER:
    case TN_VECTOR: return tn_require(audit, are_finite(at, field->size), "a number is not finite");
    case TN_FLAG: return tn_require(audit, *at <= 1, "a flag is neither true nor false");
    case TN_TEXT: return tn_require(audit, tn_is_text(audit, (tn_text){id_at(at)}), "a text does not exist");
    case TN_WORD: return tn_require(audit, id_at(at) < field->words.count, "a word is not among its field's");
    case TN_ASSET: return tn_require(audit, id_at(at) < audit->catalog->assets.count, "an asset does not exist");
    case TN_REF:
        return tn_require(audit, is_sound_ref(audit, (tn_being){id_at(at)}, field->role),
                          "a ref names no being of its role");
    case TN_ENTITY:
        return tn_require(audit, is_sound_link(tn_read_value(field, at).entity, links),
                          "an entity field names no placement");
    case TN_LIST: return audit_slice(audit, field, (tn_list){id_at(at)}, links);
    case TN_BOUNDED: return audit_bounded(audit, field, at, links);
    case TN_RECORD: return tn_audit_fields(audit, field->record, at, links);
    }
    return false;
}
