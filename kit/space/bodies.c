// Making the index of bodies.
#include "bodies.h"

#include <string.h>

bool tn_start_bodies(const tn_step *step, tn_bodies *bodies) {
    size_t most = 0;
    for (tn_batch batch = {0}; tn_next(step, &batch);) most += (size_t)batch.count;
    bodies->count = 0;
    return tn_make_room(bodies->allocator, &bodies->added, most * sizeof(tn_body));
}

// A square, with a cell for every two bodies or more.
static tn_ring ring_for(uint32_t count) {
    tn_ring ring = {TN_CELL_HEIGHT / TN_CELL_WIDTH, 1};
    while (tn_ring_length(ring) < count / 2) ring = (tn_ring){2 * ring.columns, 2 * ring.rows};
    return ring;
}

// Returns an array with a place for each body's cell, or NULL.
static uint32_t *lay_out(tn_bodies *bodies, size_t start_count) {
    size_t length = (size_t)bodies->count + TN_MOST_LANES;
    size_t size = length * (sizeof(tn_entity) + 3 * sizeof(float)) + (3 * length + start_count) * sizeof(uint32_t);
    tn_entity *entities = tn_make_room(bodies->allocator, &bodies->room, size);
    if (!entities) return NULL;
    float *numbers = (float *)(entities + length);
    uint32_t *words = (uint32_t *)(numbers + 3 * length);
    bodies->sorted = (tn_columns){entities, numbers, numbers + length, numbers + 2 * length, words, words + length};
    bodies->starts = words + 3 * length;
    for (size_t i = 0; i < 3; i++) memset(numbers + i * length + bodies->count, 0, TN_MOST_LANES * sizeof *numbers);
    memset(words + bodies->count, 0, TN_MOST_LANES * sizeof *words);
    memset(bodies->starts, 0, start_count * sizeof *bodies->starts);
    return words + 2 * length;
}

static void find_cells(tn_bodies *bodies, uint32_t *restrict cells) {
    const tn_body *added = bodies->added.items;
    tn_ring ring = bodies->ring;
    float reach = 0;
    for (uint32_t i = 0, count = bodies->count; i < count; i++) {
        const tn_body *body = &added[i];
        cells[i] = tn_place_in_ring(ring, tn_cell_of(body->position.x, TN_CELL_WIDTH),
                                    tn_cell_of(body->position.y, TN_CELL_HEIGHT));
        if (body->reach > TN_MOST_REACH) {
            cells[i] = tn_ring_length(ring);
            continue;
        }
        if (body->traits & TN_IS_BURIED) cells[i] = tn_ring_length(ring) + 1;
        reach = tn_most(body->reach, reach);
    }
    bodies->reach = reach;
}

// Only the bodies' numbers are scattered, since stores that miss the cache cost more than loads that do.
static void fill_columns(const tn_bodies *bodies) {
    enum { AHEAD = 16 };
    const tn_body *added = bodies->added.items;
    tn_columns sorted = bodies->sorted;
    for (uint32_t i = 0, count = bodies->count; i < count; i++) {
        if (i + AHEAD < count) tn_fetch(&added[sorted.body[i + AHEAD]]);
        const tn_body *body = &added[sorted.body[i]];
        sorted.entity[i] = body->entity;
        sorted.x[i] = body->position.x;
        sorted.y[i] = body->position.y;
        sorted.reach[i] = body->reach;
        sorted.foe_side[i] = body->traits & TN_CAN_BE_FOE ? body->side : 0;
    }
}

bool tn_sort_bodies(tn_bodies *bodies) {
    uint32_t count = bodies->count;
    bodies->ring = bodies->all_pairs ? (tn_ring){1, 1} : ring_for(count);
    uint32_t lists = tn_ring_length(bodies->ring) + 2;
    uint32_t *cells = lay_out(bodies, (size_t)lists + 1);
    if (!cells) {
        bodies->count = 0;
        return false;
    }
    find_cells(bodies, cells);
    // Each list's item holds its count, then its start, and then its end, which is where the next one starts.
    uint32_t *ends = bodies->starts + 1;
    for (uint32_t i = 0; i < count; i++) ends[cells[i]]++;
    for (uint32_t list = 0, start = 0; list < lists; list++) {
        uint32_t length = ends[list];
        ends[list] = start;
        start += length;
    }
    for (uint32_t i = 0; i < count; i++) bodies->sorted.body[ends[cells[i]]++] = i;
    fill_columns(bodies);
    return true;
}

// ---- As a cache ----

static void release_bodies(void *cache, void *allocator) {
    tn_bodies *bodies = cache;
    tn_free_room(allocator, &bodies->added);
    tn_free_room(allocator, &bodies->room);
    tn_free_room(allocator, &bodies->heaped);
    tn_free_room(allocator, &bodies->thinned);
}

static void reset(tn_bodies *bodies, const tn_allocator *allocator, bool all_pairs, bool is_wide) {
    bodies->allocator = allocator;
    bodies->all_pairs = all_pairs;
    bodies->is_wide = is_wide;
    bodies->count = 0;
}

static void reset_to_all_pairs(void *cache, void *allocator) {
    reset(cache, allocator, true, false);
}

static void reset_to_narrow_grid(void *cache, void *allocator) {
    reset(cache, allocator, false, false);
}

static void reset_to_wide_grid(void *cache, void *allocator) {
    reset(cache, allocator, false, true);
}

tn_status tn_add_body_cache(tn_setup *setup, const tn_type *type, tn_kit_desc desc) {
    tn_cache_desc cache = {.type = type, .user = tn_allocator_of(setup), .release = release_bodies};
    cache.reset = desc.all_pairs ? reset_to_all_pairs : desc.no_avx2 ? reset_to_narrow_grid : reset_to_wide_grid;
    return tn_add_cache(setup, &cache);
}
