// Filling the defaults that name other fields.
#include "assign.h"

#include "base/hash.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// ---- The order of followers ----

// Adds a field and the followers that it rests on, and takes each out of `waiting`. So a cycle, which only a damaged
// pack can hold, ends like any other chain.
static bool add_chain(tn_catalog *catalog, uint32_t id, const tn_map *by_name, tn_map *waiting) {
    uint32_t first = catalog->followers.count;
    while (tn_map_get(waiting, id)) {
        tn_map_remove(waiting, id);
        uint32_t named = tn_map_get(by_name, catalog->fields.items[id].default_field.id);
        if (!named) break;
        if (!tn_array_push(&catalog->allocator, &catalog->followers, (tn_follower){id, named - 1})) return false;
        id = named - 1;
    }
    for (uint32_t end = catalog->followers.count; first + 1 < end; first++, end--) {
        tn_follower last = catalog->followers.items[end - 1];
        catalog->followers.items[end - 1] = catalog->followers.items[first];
        catalog->followers.items[first] = last;
    }
    return true;
}

bool tn_index_followers(tn_catalog *catalog, tn_shape shape) {
    const tn_allocator *allocator = &catalog->allocator;
    const tn_field_record *fields = catalog->fields.items;
    tn_range ids = catalog->shapes.items[shape.id].fields;
    uint32_t end = ids.first + ids.count;
    tn_map waiting = {0};
    bool has_room = true;
    for (uint32_t id = ids.first; has_room && id < end; id++) {
        if (fields[id].default_field.id && tn_is_numeric(fields[id].type))
            has_room = tn_map_put(allocator, &waiting, id, 1);
    }
    if (has_room && !waiting.count) return true;

    tn_map by_name = {0};
    for (uint32_t id = ids.first; has_room && id < end; id++) {
        if (tn_is_numeric(fields[id].type)) has_room = tn_map_put(allocator, &by_name, fields[id].name.id, id + 1);
    }
    uint32_t first = catalog->followers.count;
    for (uint32_t id = ids.first; has_room && id < end; id++) has_room = add_chain(catalog, id, &by_name, &waiting);
    tn_map_free(allocator, &by_name);
    tn_map_free(allocator, &waiting);
    if (!has_room || !tn_array_extend(allocator, &catalog->followers_by_shape, shape.id + 1)) return false;
    catalog->followers_by_shape.items[shape.id] = (tn_range){first, catalog->followers.count - first};
    return true;
}

// ---- What content did to them ----

static uint64_t key_of(tn_row_id row, uint32_t field) {
    return tn_hash_mix(tn_hash_mix(0, tn_pair_key(row.being.id, field)), tn_pair_key(row.group, row.placement.id));
}

static bool is_about(const tn_adjustment_record *adjustment, tn_row_id row, uint32_t field) {
    return adjustment->field == field && memcmp(&adjustment->row, &row, sizeof row) == 0;
}

static bool index_adjustment(tn_catalog *catalog, uint32_t index) {
    const tn_adjustment_record *adjustment = &catalog->adjustments.items[index];
    return (index && is_about(adjustment - 1, adjustment->row, adjustment->field)) ||
           tn_map_put(&catalog->allocator, &catalog->adjustments_by_key, key_of(adjustment->row, adjustment->field),
                      index + 1);
}

bool tn_add_adjustment(tn_catalog *catalog, tn_adjustment_record adjustment) {
    return tn_array_push(&catalog->allocator, &catalog->adjustments, adjustment) &&
           index_adjustment(catalog, catalog->adjustments.count - 1);
}

bool tn_index_defaults(tn_catalog *catalog) {
    catalog->followers.count = catalog->followers_by_shape.count = 0;
    bool has_room = tn_map_reserve(&catalog->allocator, &catalog->adjustments_by_key, catalog->adjustments.count);
    for (tn_shape shape = {1}; has_room && shape.id < catalog->shapes.count; shape.id++)
        has_room = tn_index_followers(catalog, shape);
    for (uint32_t i = 0; has_room && i < catalog->adjustments.count; i++) has_room = index_adjustment(catalog, i);
    return has_room;
}

// A placement that says nothing of the field has its being's.
static tn_range adjustments_of(const tn_catalog *catalog, tn_row_id row, uint32_t field) {
    if (!catalog->adjustments.count) return (tn_range){0};
    uint32_t known = tn_map_get(&catalog->adjustments_by_key, key_of(row, field));
    if (!known)
        return row.placement.id ? adjustments_of(catalog, (tn_row_id){.being = row.being}, field) : (tn_range){0};
    tn_range found = {known - 1, 0};
    while (found.first + found.count < catalog->adjustments.count &&
           is_about(&catalog->adjustments.items[found.first + found.count], row, field))
        found.count++;
    return found;
}

// ---- Operators ----

double tn_number_as_written(const tn_field_record *field, tn_value value) {
    tn_number_text text = tn_type_of(field)->format(value);
    double exact = tn_as_double(tn_type_of(field)->to_number(value));
    (void)tn_parse_double(text.text, strlen(text.text), &exact);
    return exact;
}

tn_status tn_apply_arithmetic(tn_site site, tn_verb verb, tn_bound operand, tn_value *value, tn_objection *objection) {
    if (!tn_field_has(site.field, TN_IS_WHOLE)) {
        double base = tn_number_as_written(site.field, *value);
        return tn_convert_number(site, verb == TN_ADD ? base + operand.number : base * operand.number, value,
                                 objection);
    }
    int64_t base = value->integer;
    if (verb == TN_SCALE) {
        // 1.15 is a hair under that in binary, and 10 times it must still round up.
        double product = tn_as_double(tn_type_of(site.field)->to_number(*value)) * operand.number;
        double nudged = fabs(product) < 0x1p40 ? product * (1 + 0x1p-50) : product;
        return tn_convert_number(site, round(nudged), value, objection);
    }
    uint64_t sum = (uint64_t)base + (uint64_t)operand.integer;
    bool fell = tn_field_has(site.field, TN_IS_UNSIGNED) ? sum < (uint64_t)base : (int64_t)sum < base;
    if (fell != (operand.integer < 0)) {
        (void)snprintf(objection->message, sizeof objection->message, "this $add overflows %s.%s",
                       tn_catalog_text(site.catalog, site.catalog->shapes.items[site.shape.id].name),
                       tn_catalog_text(site.catalog, site.field->name));
        return TN_OUT_OF_RANGE;
    }
    value->integer = (int64_t)sum;
    return TN_OK;
}

// ---- The rule ----

typedef struct following {
    tn_site site;
    const tn_field_record *named;
    tn_range adjustments;
} following;

// What the follower comes to when its shape's value is `bytes`.
static tn_status work_out(const following *follower, const uint8_t *bytes, tn_value *value, tn_refusal *refusal) {
    const tn_adjustment_record *adjustments = follower->site.catalog->adjustments.items;
    tn_range range = follower->adjustments;
    tn_site site = follower->site;
    refusal->adjustments = 0;
    if (range.count && adjustments[range.first].verb == TN_SET) {
        tn_bound set = adjustments[range.first].operand;
        if (!tn_field_has(site.field, TN_IS_WHOLE))
            return tn_convert_number(site, set.number, value, &refusal->objection);
        *value = (tn_value){.integer = set.integer};
        return TN_OK;
    }
    *value = tn_read_value(follower->named, bytes + follower->named->offset);
    tn_status status = tn_convert_value(site, follower->named, value, &refusal->objection);
    while (!status && refusal->adjustments < range.count) {
        const tn_adjustment_record *next = &adjustments[range.first + refusal->adjustments++];
        if (next->verb != TN_FORGET)
            status = tn_apply_arithmetic(site, (tn_verb)next->verb, next->operand, value, &refusal->objection);
    }
    return status;
}

static bool explains(const following *follower, const uint8_t *bytes, tn_refusal *refusal) {
    const tn_field_record *field = follower->site.field;
    tn_value worked_out;
    tn_value actual = tn_read_value(field, bytes + field->offset);
    if (work_out(follower, bytes, &worked_out, refusal)) return false;
    tn_any_number one = tn_type_of(field)->to_number(worked_out);
    tn_any_number other = tn_type_of(field)->to_number(actual);
    return one.is_integer ? one.as.integer == other.as.integer : one.as.number == other.as.number;
}

// Whether the field's value came from the one that it names. Once play has changed it, what content did no longer
// counts.
static bool was_following(following *follower, const uint8_t *before, tn_refusal *refusal) {
    if (explains(follower, before, refusal)) return true;
    follower->adjustments.count = 0;
    return explains(follower, before, refusal);
}

static tn_status follow(const tn_assignment *assignment, following *follower, tn_refusal *refusal) {
    const tn_field_record *field = follower->site.field;
    if (assignment->before && !was_following(follower, assignment->before, refusal)) return TN_OK;
    tn_value value;
    tn_status status = work_out(follower, assignment->value, &value, refusal);
    if (status) return status;
    if (assignment->is_bounded) {
        status = tn_check_bounds(follower->site, value, &refusal->objection);
    } else if (tn_field_has(field, TN_IS_WHOLE)) {
        // Its width binds all the same.
        tn_field_record unbounded = *field;
        unbounded.flags = 0;
        status =
            tn_check_bounds((tn_site){assignment->catalog, assignment->shape, &unbounded}, value, &refusal->objection);
    }
    if (!status) tn_write_value(field, (uint8_t *)assignment->value + field->offset, value);
    return status;
}

bool tn_fill_defaults(const tn_assignment *assignment) {
    const tn_catalog *catalog = assignment->catalog;
    const uint8_t *before = assignment->before;
    const uint8_t *after = assignment->value;
    tn_range followers = tn_followers_of(catalog, assignment->shape);
    bool is_sound = true;
    for (uint32_t i = followers.first; i < followers.first + followers.count; i++) {
        tn_follower ids = catalog->followers.items[i];
        const tn_field_record *field = &catalog->fields.items[ids.field];
        const tn_field_record *named = &catalog->fields.items[ids.named];
        if (before && memcmp(before + named->offset, after + named->offset, named->size) == 0) continue;
        if (assignment->is_given(assignment->user, field)) continue;
        following follower = {
            {catalog, assignment->shape, field}, named, adjustments_of(catalog, assignment->row, ids.field)};
        tn_refusal refusal;
        refusal.field = field;
        refusal.status = follow(assignment, &follower, &refusal);
        if (refusal.status && assignment->refuse) assignment->refuse(assignment->user, &refusal);
        is_sound &= !refusal.status;
    }
    return is_sound;
}
