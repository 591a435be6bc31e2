// The audit of beings, placements and scenes, and of every value in their rows.
#include "audit.h"

#include "knowledge/value.h"

#include <math.h>

enum { MOST_SPAWNED = 65536 };

// How many entities the links in a row can choose from, by scope.
typedef struct linkable {
    uint32_t counts[TN_LINK_OWNER + 1];
    bool used; // set once a link has been met
} linkable;

// ---- Values ----

static bool claims(const tn_catalog *catalog, tn_being being, tn_concept role) {
    tn_range claimed = catalog->beings.items[being.id].claims;
    for (uint32_t i = 0; i < claimed.count; i++) {
        if (catalog->indexes.items[claimed.first + i] == role.id) return true;
    }
    return false;
}

static bool is_sound_ref(tn_audit *audit, tn_being being, tn_concept role) {
    const tn_catalog *catalog = audit->catalog;
    if (being.id >= catalog->beings.count) return false;
    if (!being.id || !role.id) return true;
    return tn_spend(audit, catalog->beings.items[being.id].claims.count) && claims(catalog, being, role);
}

static bool is_sound_link(tn_entity link, linkable *links) {
    if (!link.bits) return true;
    links->used = true;
    uint64_t scope = link.bits >> 32;
    return scope <= TN_LINK_OWNER && (uint32_t)link.bits < links->counts[scope];
}

static bool audit_value(tn_audit *audit, const tn_field_record *field, const uint8_t *at, linkable *links);

static bool audit_struct(tn_audit *audit, tn_shape shape, const uint8_t *bytes, linkable *links) {
    tn_range fields = audit->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &audit->catalog->fields.items[fields.first + i];
        if (!audit_value(audit, field, bytes + field->offset, links)) return false;
    }
    return true;
}

static bool audit_items(tn_audit *audit, const tn_field_record *item, const uint8_t *items, uint32_t count,
                        linkable *links) {
    bool sound = tn_spend(audit, (uint64_t)count * item->size);
    for (size_t i = 0; sound && i < count; i++) sound = audit_value(audit, item, items + i * item->size, links);
    return sound;
}

// Variants share their prototype's slices, so each is checked once, unless the links in it depend on who holds it.
static bool audit_slice(tn_audit *audit, const tn_field_record *field, tn_list list, linkable *links) {
    const tn_catalog *catalog = audit->catalog;
    uint64_t key = tn_pair_key(list.id, field->item);
    if (!list.id || tn_map_get(&audit->sound_slices, key)) return true;
    if (!tn_require(audit, list.id < catalog->slices.count, "a list does not exist")) return false;

    const tn_slice_record *slice = &catalog->slices.items[list.id];
    const tn_field_record *item = &catalog->fields.items[field->item];
    bool fits = slice->item_size == item->size && slice->offset % tn_field_alignment(catalog, item) == 0;
    linkable inner = *links;
    inner.used = false;
    if (!tn_require(audit, fits, "a list holds another kind of item") ||
        !audit_items(audit, item, catalog->data.items + slice->offset, slice->count, &inner)) {
        return false;
    }
    links->used |= inner.used;
    return inner.used || tn_map_put(&catalog->allocator, &audit->sound_slices, key, 1);
}

static bool audit_bounded(tn_audit *audit, const tn_field_record *field, const uint8_t *at, linkable *links) {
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

static bool audit_value(tn_audit *audit, const tn_field_record *field, const uint8_t *at, linkable *links) {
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
    case TN_RECORD: return audit_struct(audit, field->record, at, links);
    }
    return false;
}

static bool is_row(const tn_audit *audit, tn_row row) {
    if (row.layout >= audit->catalog->layouts.count) return false;
    const tn_layout_record *layout = &audit->catalog->layouts.items[row.layout];
    return tn_is_data(audit, row.offset, layout->size, layout->alignment);
}

static bool audit_row(tn_audit *audit, tn_row row, linkable links) {
    const tn_catalog *catalog = audit->catalog;
    const tn_layout_record *layout = &catalog->layouts.items[row.layout];
    bool sound = tn_spend(audit, layout->size);
    for (uint32_t i = 0; sound && i < layout->parts.count; i++) {
        tn_part part = catalog->parts.items[layout->parts.first + i];
        sound = audit_struct(audit, part.shape, catalog->data.items + row.offset + part.offset, &links);
    }
    return sound;
}

// ---- Placements ----

static bool is_sound_placement(const tn_audit *audit, const tn_placement_record *placement) {
    return tn_is_text(audit, placement->name) && placement->being.id < audit->catalog->beings.count &&
           is_row(audit, placement->row);
}

// Whether each chain of parents ends inside the group. `visits` is scratch, with a place for each placement.
static bool has_sound_parents(const tn_placement_record *group, uint32_t count, uint32_t *visits) {
    memset(visits, 0, count * sizeof *visits);
    for (uint32_t start = 1; start <= count; start++) {
        uint32_t at = start;
        for (; at != 0 && at <= count && visits[at - 1] == 0; at = group[at - 1].parent) visits[at - 1] = start;
        if (at > count || (at != 0 && visits[at - 1] == start)) return false;
    }
    return true;
}

static bool audit_group(tn_audit *audit, tn_range placements, bool has_owner, uint32_t *visits) {
    const tn_catalog *catalog = audit->catalog;
    const tn_placement_record *group = catalog->placements.items + placements.first;
    bool sound = tn_spend(audit, placements.count) &&
                 tn_require(audit, has_sound_parents(group, placements.count, visits), "a parent is unsound");
    for (uint32_t i = 0; sound && i < placements.count; i++) {
        const tn_being_record *being = &catalog->beings.items[group[i].being.id];
        if (group[i].row.layout == being->row.layout && group[i].row.offset == being->row.offset) continue;
        linkable links = {.counts = {[TN_LINK_CHILD] = being->children.count,
                                     [TN_LINK_SIBLING] = placements.count,
                                     [TN_LINK_OWNER] = has_owner}};
        sound = audit_row(audit, group[i].row, links);
    }
    return sound;
}

// What one being spawns, itself included. Zero until it is known.
typedef struct brood {
    uint32_t size, depth;
} brood;

// A being among its own children ends here, as children that nest too deeply.
static bool measure_brood(tn_audit *audit, tn_being being, uint32_t depth, brood *broods) {
    if (broods[being.id].size) return true;
    tn_range children = audit->catalog->beings.items[being.id].children;
    brood whole = {1, 0};
    for (uint32_t i = 0; i < children.count; i++) {
        tn_being child = audit->catalog->placements.items[children.first + i].being;
        if (depth >= TN_MOST_CHILD_DEPTH || !measure_brood(audit, child, depth + 1, broods)) return false;
        whole.size += broods[child.id].size;
        if (broods[child.id].depth >= whole.depth) whole.depth = broods[child.id].depth + 1;
        if (whole.size > MOST_SPAWNED || whole.depth > TN_MOST_CHILD_DEPTH) return false;
    }
    broods[being.id] = whole;
    return true;
}

// ---- Beings and scenes ----

static bool is_sound_being(tn_audit *audit, const tn_being_record *being) {
    const tn_catalog *catalog = audit->catalog;
    return tn_name_follows(audit, being[-1].name, being->name) && tn_are_texts(audit, being->was) &&
           is_row(audit, being->row) && tn_are_rising_ids(audit, being->claims, 1, catalog->concepts.count) &&
           tn_are_rising_ids(audit, being->written, 0, catalog->fields.count) &&
           tn_within(being->children, catalog->placements.count) && tn_is_package(audit, being->package);
}

// Law reads what a concept reveals without asking whether it is there.
static bool audit_claims(tn_audit *audit, const tn_being_record *being) {
    const tn_catalog *catalog = audit->catalog;
    for (uint32_t i = 0; i < being->claims.count; i++) {
        uint32_t role = catalog->indexes.items[being->claims.first + i];
        uint64_t key = tn_pair_key(being->row.layout, role);
        if (tn_map_get(&audit->sound_claims, key)) continue;
        tn_range reveals = catalog->concepts.items[role].reveals;
        for (uint32_t j = 0; j < reveals.count; j++) {
            tn_shape shape = {catalog->indexes.items[reveals.first + j]};
            bool has_it = tn_layout_part(catalog, being->row.layout, shape) != NULL;
            if (!tn_require(audit, has_it, "a being lacks what its concept reveals")) return false;
        }
        if (!tn_spend(audit, reveals.count) || !tn_map_put(&catalog->allocator, &audit->sound_claims, key, 1)) {
            return false;
        }
    }
    return true;
}

// The records come first, since a value may point at any of them.
static bool audit_records(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t id = 1; sound && id < catalog->slices.count; id++) {
        const tn_slice_record *slice = &catalog->slices.items[id];
        bool fits = slice->item_size && tn_is_data(audit, slice->offset, (uint64_t)slice->count * slice->item_size, 1);
        sound = tn_require(audit, fits, "a list lies outside the data");
    }
    for (uint32_t id = 1; sound && id < catalog->beings.count; id++) {
        sound = tn_require(audit, is_sound_being(audit, &catalog->beings.items[id]), "a being is unsound");
    }
    for (uint32_t i = 0; sound && i < catalog->placements.count; i++) {
        sound = tn_require(audit, is_sound_placement(audit, &catalog->placements.items[i]), "a placement is unsound");
    }
    for (uint32_t id = 1; sound && id < catalog->scenes.count; id++) {
        const tn_scene_record *scene = &catalog->scenes.items[id];
        bool fits = tn_name_follows(audit, scene[-1].name, scene->name) && tn_is_package(audit, scene->package) &&
                    tn_within(scene->placements, catalog->placements.count);
        sound = tn_require(audit, fits, "a scene is unsound");
    }
    return sound;
}

bool tn_audit_rows(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    uint32_t *visits = tn_arena_allocate(&audit->arena, catalog->placements.count * sizeof *visits);
    brood *broods = NULL;
    bool sound = visits && audit_records(audit);
    for (tn_shape shape = {1}; sound && shape.id < catalog->shapes.count; shape.id++) {
        const tn_shape_record *record = &catalog->shapes.items[shape.id];
        sound = tn_spend(audit, record->size) &&
                audit_struct(audit, shape, catalog->data.items + record->defaults, &(linkable){0});
    }
    for (tn_being id = {1}; sound && id.id < catalog->beings.count; id.id++) {
        const tn_being_record *being = &catalog->beings.items[id.id];
        sound = audit_claims(audit, being) &&
                audit_row(audit, being->row, (linkable){.counts[TN_LINK_CHILD] = being->children.count});
        if (!sound || being->children.count == 0) continue;
        if (!broods) broods = tn_arena_allocate(&audit->arena, catalog->beings.count * sizeof *broods);
        sound = broods && audit_group(audit, being->children, true, visits) &&
                tn_require(audit, measure_brood(audit, id, 0, broods), "a being has too many children, or is its own");
    }
    for (uint32_t id = 1; sound && id < catalog->scenes.count; id++) {
        sound = audit_group(audit, catalog->scenes.items[id].placements, false, visits);
    }
    return sound;
}
