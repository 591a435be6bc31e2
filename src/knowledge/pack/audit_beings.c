// The audit of beings, placements and scenes.
#include "audit.h"
#include "sieve.h"

#include <assert.h>

enum { MOST_SPAWNED = 65536 };

// ---- Rows ----

static bool is_row(const tn_audit *audit, tn_row row) {
    if (row.layout >= audit->catalog->layouts.count) return false;
    const tn_layout_record *layout = &audit->catalog->layouts.items[row.layout];
    return tn_is_data(audit, row.offset, layout->size, layout->alignment);
}

static bool audit_row(tn_audit *audit, tn_row row, tn_linkable links) {
    const tn_catalog *catalog = audit->catalog;
    const tn_layout_record *layout = &catalog->layouts.items[row.layout];
    bool sound = tn_spend(audit, layout->size);
    for (uint32_t i = 0; sound && i < layout->parts.count; i++) {
        tn_part part = catalog->parts.items[layout->parts.first + i];
        sound = tn_audit_fields(audit, part.shape, catalog->data.items + row.offset + part.offset, &links);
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
        tn_linkable links = {.counts = {[TN_LINK_CHILD] = being->children.count,
                                        [TN_LINK_SIBLING] = placements.count,
                                        [TN_LINK_OWNER] = has_owner}};
        sound = audit_row(audit, group[i].row, links);
    }
    return sound;
}

// What one being spawns, itself included. Zero until it is known.
typedef struct family_size {
    uint32_t size, depth;
} family_size;

// A being among its own children ends here, as children that nest too deeply.
static bool measure_family(tn_audit *audit, tn_being being, uint32_t depth, family_size *families) {
    if (families[being.id].size) return true;
    tn_range children = audit->catalog->beings.items[being.id].children;
    family_size whole = {1, 0};
    for (uint32_t i = 0; i < children.count; i++) {
        tn_being child = audit->catalog->placements.items[children.first + i].being;
        if (depth >= TN_MOST_CHILD_DEPTH || !measure_family(audit, child, depth + 1, families)) return false;
        whole.size += families[child.id].size;
        if (families[child.id].depth >= whole.depth) whole.depth = families[child.id].depth + 1;
        if (whole.size > MOST_SPAWNED || whole.depth > TN_MOST_CHILD_DEPTH) return false;
    }
    families[being.id] = whole;
    return true;
}

// ---- Beings and scenes ----

static bool has_name(const tn_audit *audit, const tn_being_record *being) {
    return being->name.id && tn_is_text(audit, being->name);
}

static bool is_sound_being(tn_audit *audit, const tn_being_record *being) {
    const tn_catalog *catalog = audit->catalog;
    return has_name(audit, being) && tn_are_texts(audit, being->was) && is_row(audit, being->row) &&
           tn_are_rising_ids(audit, being->claims, 1, catalog->concepts.count) &&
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

// Most of a large catalog is beings that differ from an earlier one only in their names and their values.
typedef struct precedent {
    const tn_being_record *being; // the last of its layout to be audited in full
    tn_sieve sieve;               // made once a second being has the layout
} precedent;

static bool is_like(const tn_being_record *being, const tn_being_record *other) {
    enum { FROM = offsetof(tn_being_record, was) };
    static_assert(FROM == sizeof being->name + sizeof being->row, "only the name and the row are left out");
    return other && memcmp((const char *)being + FROM, (const char *)other + FROM, sizeof *being - FROM) == 0;
}

static tn_linkable children_of(const tn_being_record *being) {
    return (tn_linkable){.counts[TN_LINK_CHILD] = being->children.count};
}

// Gives the first being, from this one on, that needs a full audit, which would also say what is wrong with it.
static const tn_being_record *skip_plainly_sound(tn_audit *audit, const precedent *by_layout,
                                                 const tn_being_record *being, const tn_being_record *end) {
    const uint32_t layout_count = audit->catalog->layouts.count;
    const uint32_t last_text = audit->catalog->texts.ends.count;
    const uint8_t *data = audit->catalog->data.items;
    for (; being < end && being->row.layout < layout_count; being++) {
        const precedent *known = &by_layout[being->row.layout];
        if (being->name.id - 1 >= last_text || !is_like(being, known->being) ||
            !tn_sieve_passes(&known->sieve, data, being->row.offset)) {
            break;
        }
        if (known->sieve.deep_count == 0) continue;
        if (!tn_audit_deep_fields(audit, &known->sieve, data + being->row.offset, children_of(being))) break;
    }
    return being;
}

// Also says whether any being has children.
static bool audit_each_being(tn_audit *audit, bool *has_parents) {
    const tn_catalog *catalog = audit->catalog;
    precedent *by_layout = tn_arena_allocate(&audit->arena, catalog->layouts.count * sizeof *by_layout);
    if (!by_layout) return false;
    const tn_being_record *end = catalog->beings.items + catalog->beings.count;
    for (const tn_being_record *being = catalog->beings.items + 1;; being++) {
        being = skip_plainly_sound(audit, by_layout, being, end);
        if (being == end) return true;
        if (audit->fault || !tn_require(audit, is_sound_being(audit, being), "a being is unsound") ||
            !audit_claims(audit, being) || !audit_row(audit, being->row, children_of(being))) {
            return false;
        }
        precedent *known = &by_layout[being->row.layout];
        if (known->being && !known->sieve.is_made && !tn_make_sieve(audit, being->row.layout, &known->sieve)) {
            return false;
        }
        known->being = being;
        *has_parents |= being->children.count > 0;
    }
}

static bool audit_children(tn_audit *audit, uint32_t *visits) {
    const tn_catalog *catalog = audit->catalog;
    family_size *families = tn_arena_allocate(&audit->arena, catalog->beings.count * sizeof *families);
    bool sound = families != NULL;
    for (tn_being id = {1}; sound && id.id < catalog->beings.count; id.id++) {
        tn_range children = catalog->beings.items[id.id].children;
        if (children.count == 0) continue;
        sound =
            audit_group(audit, children, true, visits) &&
            tn_require(audit, measure_family(audit, id, 0, families), "a being has too many children, or is its own");
    }
    return sound;
}

static bool audit_records(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t id = 1; sound && id < catalog->slices.count; id++) {
        const tn_slice_record *slice = &catalog->slices.items[id];
        bool fits = slice->item_size && tn_is_data(audit, slice->offset, (uint64_t)slice->count * slice->item_size, 1);
        sound = tn_require(audit, fits, "a list lies outside the data");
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
    for (uint32_t i = 0; sound && i < catalog->adjustments.count; i++) {
        // Its row and field are only ever compared, and any operand gives a value or a refusal.
        uint32_t verb = catalog->adjustments.items[i].verb;
        sound = tn_require(audit, verb <= TN_SCALE || verb == TN_FORGET, "an adjustment is unsound");
    }
    return sound;
}

bool tn_audit_beings(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    uint32_t *visits = tn_arena_allocate(&audit->arena, catalog->placements.count * sizeof *visits);
    bool sound = visits && audit_records(audit);
    for (tn_shape shape = {1}; sound && shape.id < catalog->shapes.count; shape.id++) {
        const tn_shape_record *record = &catalog->shapes.items[shape.id];
        sound = tn_spend(audit, record->size) &&
                tn_audit_fields(audit, shape, catalog->data.items + record->defaults, &(tn_linkable){0});
    }
    bool has_parents = false;
    sound = sound && audit_each_being(audit, &has_parents) && (!has_parents || audit_children(audit, visits));
    for (uint32_t id = 1; sound && id < catalog->scenes.count; id++) {
        sound = audit_group(audit, catalog->scenes.items[id].placements, false, visits);
    }
    return sound;
}
