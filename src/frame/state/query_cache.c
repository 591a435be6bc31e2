// Laying out ahead the runs that a system visits, so that tn_next is a few loads.
#include "runtime.h"

// With this many shares, threads end close together. Smaller ones would cost more to hand out than they gain.
enum { WANTED_SHARES = 128, SMALLEST_SHARE = 512, LARGEST_SHARE = 4096 };

static void *const *columns_at(const tn_query_cache *query_cache, uint32_t index) {
    return query_cache->term_count ? query_cache->columns.items + (size_t)index * query_cache->term_count : NULL;
}

// ---- Whole tables ----

// False when the selection does not go by whole tables, or memory runs out.
static bool knows_tables(const tn_world *world, tn_query_cache *query_cache) {
    if (!tn_goes_by_tables(world, &query_cache->selection)) return false;
    if (query_cache->tables_version == world->tables_version + 1) return true;
    tn_indexes *tables = &query_cache->tables;
    query_cache->tables_version = query_cache->columns.count = 0;
    if (!tn_array_reserve(world->allocator, tables, world->tables.count) ||
        !tn_list_tables(world, &query_cache->selection, tables->items, &tables->count) ||
        !tn_array_reserve(world->allocator, &query_cache->columns, (size_t)tables->count * query_cache->term_count) ||
        !tn_array_reserve(world->allocator, &query_cache->runs, tables->count))
        return false;
    for (uint32_t i = 0; i < tables->count; i++) {
        for (const tn_term *term = query_cache->terms; term->key; term++)
            query_cache->columns.items[query_cache->columns.count++] =
                tn_column_of(world, tables->items[i], term->shape);
    }
    query_cache->tables_version = world->tables_version + 1;
    return true;
}

static void run_through_tables(const tn_world *world, tn_query_cache *query_cache) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < query_cache->tables.count; i++) {
        const tn_table *table = &world->tables.items[query_cache->tables.items[i]];
        query_cache->runs.items[count] = (tn_run){table->slots, columns_at(query_cache, i), table->count, 0};
        count += table->count != 0;
    }
    query_cache->runs.count = count;
}

// ---- Any selection ----

static bool search_for_runs(const tn_world *world, tn_query_cache *query_cache) {
    query_cache->tables_version = query_cache->runs.count = query_cache->columns.count = 0;
    tn_cursor cursor = {0};
    for (tn_run run = {0}; (run.count = tn_next_run(world, &query_cache->selection, &cursor, &run.slots));) {
        for (const tn_term *term = query_cache->terms; term->key; term++) {
            if (!tn_array_push(world->allocator, &query_cache->columns, tn_value_at(world, run.slots[0], term->shape)))
                return false;
        }
        if (!tn_array_push(world->allocator, &query_cache->runs, run)) return false;
    }
    for (uint32_t i = 0; i < query_cache->runs.count; i++)
        query_cache->runs.items[i].columns = columns_at(query_cache, i);
    return true;
}

bool tn_refresh_query_cache(const tn_runner *runner, tn_query_cache *query_cache) {
    const tn_world *world = &runner->world;
    if (query_cache->version == world->version + 1) return true;
    query_cache->version = 0;
    if (knows_tables(world, query_cache)) {
        run_through_tables(world, query_cache);
    } else if (!search_for_runs(world, query_cache)) {
        return false;
    }
    query_cache->version = world->version + 1;
    return true;
}

// ---- Shares ----

// It follows from the state alone, since a system can tell how often it is called.
static uint32_t suitable_share_size(const tn_query_cache *query_cache) {
    uint32_t entities = 0;
    for (uint32_t i = 0; i < query_cache->runs.count; i++) entities += query_cache->runs.items[i].count;
    uint32_t size = LARGEST_SHARE;
    while (size > SMALLEST_SHARE && entities / size < WANTED_SHARES) size /= 2;
    return size;
}

bool tn_cut_into_shares(const tn_allocator *allocator, tn_query_cache *query_cache, uint32_t share_size) {
    if (!share_size) share_size = suitable_share_size(query_cache);
    query_cache->pieces.count = query_cache->shares.count = 0;
    uint32_t room = 0;
    for (uint32_t i = 0; i < query_cache->runs.count; i++) {
        for (tn_run left = query_cache->runs.items[i]; left.count;) {
            if (!room && !tn_array_push(allocator, &query_cache->shares, (tn_range){query_cache->pieces.count, 0}))
                return false;
            if (!room) room = share_size;
            uint32_t taken = left.count < room ? left.count : room;
            if (!tn_array_push(allocator, &query_cache->pieces, (tn_run){left.slots, left.columns, taken, left.row}))
                return false;
            query_cache->shares.items[query_cache->shares.count - 1].count++;
            left = (tn_run){left.slots + taken, left.columns, left.count - taken, left.row + taken};
            room -= taken;
        }
    }
    return true;
}

void tn_forget_query_cache(tn_query_cache *query_cache) {
    query_cache->version = 0;
}

void tn_free_query_cache(const tn_allocator *allocator, tn_query_cache *query_cache) {
    tn_array_free(allocator, &query_cache->runs);
    tn_array_free(allocator, &query_cache->columns);
    tn_array_free(allocator, &query_cache->tables);
    tn_array_free(allocator, &query_cache->pieces);
    tn_array_free(allocator, &query_cache->shares);
    tn_array_free(allocator, &query_cache->changed);
}
