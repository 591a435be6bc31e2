// Finding runs. A selection is driven by the game's own store, or else by its smallest sparse set, or else by the
// tables of its rarest component.
#include "selection.h"

#include "changes.h"

bool tn_is_among(tn_shape shape, const tn_shape *shapes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (shapes[i].id == shape.id) return true;
    }
    return false;
}

bool tn_require_shape(tn_selection *selection, tn_shape shape) {
    if (tn_is_among(shape, selection->with, selection->with_count)) return true;
    if (selection->with_count == TN_MOST_REQUIRED) return false;
    selection->with[selection->with_count++] = shape;
    return true;
}

bool tn_require_role(tn_selection *selection, const tn_knowledge *knowledge, tn_concept role) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range reveals = catalog->concepts.items[role.id].reveals;
    if (selection->role_count == TN_MOST_TYPES) return false;
    selection->roles[selection->role_count++] = role;
    for (uint32_t i = 0; i < reveals.count; i++) {
        if (!tn_require_shape(selection, (tn_shape){catalog->indexes.items[reveals.first + i]})) return false;
    }
    return true;
}

static bool claims_all(const tn_world *world, const tn_selection *selection, tn_being being) {
    for (uint32_t i = 0; i < selection->role_count; i++) {
        if (!tn_claims(world->knowledge, being, selection->roles[i])) return false;
    }
    return true;
}

bool tn_matches(const tn_world *world, const tn_selection *selection, uint32_t slot) {
    if (tn_is_dormant(world, slot)) return false;
    for (uint32_t i = 0; i < selection->with_count; i++) {
        if (!tn_value_at(world, slot, selection->with[i])) return false;
    }
    for (uint32_t i = 0; i < selection->without_count; i++) {
        if (tn_value_at(world, slot, selection->without[i])) return false;
    }
    return claims_all(world, selection, tn_being_at(world, slot));
}

bool tn_is_in_use(const tn_world *world, tn_shape shape) {
    const tn_home *home = &world->homes[shape.id];
    for (uint32_t i = 0; i < home->tables.count; i++) {
        if (world->tables.items[home->tables.items[i]].count) return true;
    }
    return home->storage == TN_OWN_STORE ? home->in_use : home->set.slots.count > 0;
}

// ---- Entity by entity ----

static bool rests(const tn_world *world, uint32_t slot) {
    return slot < world->directory.record_count && tn_table_at(world, slot) >= TN_BARE_TABLE;
}

static bool values_follow(const tn_world *world, const tn_shape *shapes, uint32_t count, const uint32_t *pair) {
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *one = tn_value_at(world, pair[0], shapes[i]);
        const uint8_t *next = tn_value_at(world, pair[1], shapes[i]);
        if (next != (one ? one + world->homes[shapes[i].id].size : NULL)) return false;
    }
    return true;
}

// Whether the second of a pair of slots can be in the same run as the first, which matches.
static bool continues(const tn_world *world, const tn_selection *selection, const uint32_t *pair) {
    if (!rests(world, pair[1]) || tn_is_dormant(world, pair[1]) ||
        !values_follow(world, selection->with, selection->with_count, pair) ||
        !values_follow(world, selection->optional, selection->optional_count, pair) ||
        !values_follow(world, selection->without, selection->without_count, pair)) {
        return false;
    }
    tn_being being = tn_being_at(world, pair[1]);
    return being.id == tn_being_at(world, pair[0]).id || claims_all(world, selection, being);
}

// The next run among some candidates, from `*row` on.
static uint32_t scan(const tn_world *world, const tn_selection *selection, tn_indexes candidates, uint32_t *row,
                     const uint32_t **slots) {
    const uint32_t *items = candidates.items;
    uint32_t first = *row;
    while (first < candidates.count && !(rests(world, items[first]) && tn_matches(world, selection, items[first]))) {
        first++;
    }
    if (first >= candidates.count) return 0;
    uint32_t end = first + 1;
    while (end < candidates.count && continues(world, selection, items + end - 1)) end++;
    *slots = items + first;
    *row = end;
    return end - first;
}

// ---- Table by table ----

typedef enum verdict { NONE_MATCH, SOME_MAY_MATCH, ALL_MATCH } verdict;

static bool any_sparse_in_use(const tn_world *world, const tn_shape *shapes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (world->homes[shapes[i].id].set.slots.count) return true;
    }
    return false;
}

static verdict judge_beings(const tn_world *world, const tn_selection *selection, const tn_table *table) {
    if (!selection->role_count) return ALL_MATCH;
    if (table->being_count > TN_MOST_NOTED_BEINGS) return SOME_MAY_MATCH;
    uint32_t claimants = 0;
    for (uint32_t i = 0; i < table->being_count; i++) {
        claimants += claims_all(world, selection, (tn_being){table->beings[i]});
    }
    if (claimants == 0) return NONE_MATCH;
    return claimants == table->being_count ? ALL_MATCH : SOME_MAY_MATCH;
}

// Whether entities of one table may differ in a way that the selection sees, apart from their beings.
static bool is_uneven(const tn_world *world, const tn_selection *selection) {
    return tn_is_unsettled(world) || any_sparse_in_use(world, selection->without, selection->without_count) ||
           any_sparse_in_use(world, selection->optional, selection->optional_count);
}

// By its columns and its beings alone.
static verdict judge_table(const tn_world *world, const tn_selection *selection, uint32_t table) {
    for (uint32_t i = 0; i < selection->with_count; i++) {
        if (!tn_column_of(world, table, selection->with[i])) return NONE_MATCH;
    }
    for (uint32_t i = 0; i < selection->without_count; i++) {
        if (tn_column_of(world, table, selection->without[i])) return NONE_MATCH;
    }
    return judge_beings(world, selection, &world->tables.items[table]);
}

static const tn_indexes *candidate_tables(const tn_world *world, const tn_selection *selection) {
    const tn_indexes *tables = &world->table_order;
    for (uint32_t i = 0; i < selection->with_count; i++) {
        const tn_indexes *holders = &world->homes[selection->with[i].id].tables;
        if (holders->count < tables->count) tables = holders;
    }
    return tables;
}

static uint32_t next_in_tables(const tn_world *world, const tn_selection *selection, tn_cursor *cursor,
                               const uint32_t **slots) {
    const tn_indexes *tables = candidate_tables(world, selection);
    for (; cursor->source < tables->count; cursor->source++, cursor->row = 0) {
        uint32_t index = tables->items[cursor->source];
        const tn_table *table = &world->tables.items[index];
        if (!table->count) continue;
        verdict match = cursor->row ? SOME_MAY_MATCH : judge_table(world, selection, index);
        if (match == NONE_MATCH) continue;
        if (match == ALL_MATCH && !is_uneven(world, selection)) {
            cursor->source++;
            *slots = table->slots;
            return table->count;
        }
        uint32_t count = scan(world, selection, (tn_indexes){table->slots, table->count, 0}, &cursor->row, slots);
        if (count) return count;
    }
    return 0;
}

bool tn_goes_by_tables(const tn_world *world, const tn_selection *selection) {
    for (uint32_t i = 0; i < selection->with_count; i++) {
        if (world->homes[selection->with[i].id].storage != TN_DENSE) return false;
    }
    return !world->store.look && !is_uneven(world, selection);
}

bool tn_list_tables(const tn_world *world, const tn_selection *selection, uint32_t *tables, uint32_t *count) {
    const tn_indexes *candidates = candidate_tables(world, selection);
    *count = 0;
    for (uint32_t i = 0; i < candidates->count; i++) {
        verdict match = judge_table(world, selection, candidates->items[i]);
        if (match == SOME_MAY_MATCH) return false;
        if (match == ALL_MATCH) tables[(*count)++] = candidates->items[i];
    }
    return true;
}

// ---- In a game's own store ----

static uint32_t next_in_store(const tn_world *world, const tn_selection *selection, tn_cursor *cursor,
                              const uint32_t **slots) {
    tn_store_query query = {selection->with,
                            selection->without,
                            selection->optional,
                            (int)selection->with_count,
                            (int)selection->without_count,
                            (int)selection->optional_count};
    for (;; cursor->row = 0) {
        // The store's cursor moves on only when all of its run has been given, so a part of one is asked for again.
        uint32_t after = cursor->source;
        const uint32_t *run = NULL;
        int length = world->store.next(world->store.user, &query, &after, &run);
        if (length <= 0) return 0;
        uint32_t count = (uint32_t)length;
        if (selection->role_count || tn_is_unsettled(world) || world->dormant.slots.count) {
            count = scan(world, selection, (tn_indexes){(uint32_t *)run, count, 0}, &cursor->row, slots);
            if (count) return count;
            cursor->source = after;
        } else {
            cursor->source = after;
            *slots = run;
            return count;
        }
    }
}

uint32_t tn_next_run(const tn_world *world, const tn_selection *selection, tn_cursor *cursor, const uint32_t **slots) {
    if (world->store.look) return next_in_store(world, selection, cursor, slots);
    const tn_indexes *smallest_set = NULL;
    for (uint32_t i = 0; i < selection->with_count; i++) {
        const tn_home *home = &world->homes[selection->with[i].id];
        if (home->storage != TN_DENSE && (!smallest_set || home->set.slots.count < smallest_set->count))
            smallest_set = &home->set.slots;
    }
    if (smallest_set) return scan(world, selection, *smallest_set, &cursor->row, slots);
    return next_in_tables(world, selection, cursor, slots);
}

uint32_t tn_next_of_all(const tn_world *world, tn_cursor *cursor, const uint32_t **slots) {
    if (world->store.look) {
        const tn_selection none = {0};
        const tn_store_query all = {none.with, none.without, none.optional, 0, 0, 0};
        int length = world->store.next(world->store.user, &all, &cursor->source, slots);
        return length > 0 ? (uint32_t)length : 0;
    }
    for (uint32_t awake = world->table_order.count; cursor->source < awake + world->dormant_order.count;) {
        uint32_t at = cursor->source++;
        const tn_table *table =
            &world->tables.items[at < awake ? world->table_order.items[at] : world->dormant_order.items[at - awake]];
        *slots = table->slots;
        if (table->count) return table->count;
    }
    return 0;
}
