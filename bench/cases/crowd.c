// The kit at work: a crowd that steers, collides, decides and hits.
#include "cases.h"
#include "crowd_game.h"
#include "support.h"

#include <tenet/history.h>
#include <tenet/kit.h>

#include <math.h>
#include <stdlib.h>

enum { SETTLING_TICKS = 10, SMALL_CROWD = 1000 };

// The side of the square that each agent has to itself.
static const float usual_room = 32;

typedef struct crowd {
    game playing;
    int count;
    tn_entity *agents;
} crowd;

static void scatter(const crowd *all, float room) {
    tn_random random = {1};
    float width = room * sqrtf((float)all->count);
    for (int i = 0; i < all->count; i++) {
        Position *at = tn_edit(all->playing.writer, all->agents[i], Position);
        at->x = 1 + tn_random_fraction(&random) * width;
        at->y = 1 + tn_random_fraction(&random) * width;
    }
}

static void open_crowd(crowd *all, int count, tn_allocator allocator, const tn_kit_desc *kit) {
    all->count = count;
    all->agents = allocate((size_t)count, sizeof *all->agents);
    all->playing.knowledge = bake_game("crowd", NULL);
    tn_setup *setup = set_up(&all->playing, (tn_setup_desc){.omit_presentation = true, .allocator = allocator});
    tn_add_kit(setup, kit);
    start_game(&all->playing, setup);
    spawn_many(&all->playing, "red", count / 2, all->agents);
    spawn_many(&all->playing, "blue", count / 2, all->agents + count / 2);
    scatter(all, usual_room);
    for (int i = 0; i < SETTLING_TICKS; i++) tick_game(all);
}

static void open_large_crowd(void *state) {
    open_crowd(state, MANY, (tn_allocator){0}, NULL);
}

static void open_middling_crowd(void *state) {
    open_crowd(state, FEW, (tn_allocator){0}, NULL);
}

static void open_crowd_without_avx2(void *state) {
    open_crowd(state, FEW, (tn_allocator){0}, &(tn_kit_desc){.no_avx2 = true});
}

static void open_small_crowd(void *state) {
    open_crowd(state, SMALL_CROWD, (tn_allocator){0}, NULL);
}

// Crowds of different sizes have no result in common, but in each there must have been a fight.
static uint64_t confirm_fight(void *state) {
    const crowd *all = state;
    int hurt = 0;
    for (int i = 0; i < all->count; i++) {
        const HealthPool *health = tn_look(all->playing.reader, all->agents[i], HealthPool);
        if (!health) give_up("one of the crowd is gone");
        hurt += health->current < health->max;
    }
    if (hurt < all->count / 20) give_up("only %d of a crowd of %d were hit", hurt, all->count);
    return 1;
}

// Two crowds that differ only in their path must agree in every bit.
static uint64_t hash_fight(void *state) {
    confirm_fight(state);
    return tn_hash(((crowd *)state)->playing.runtime);
}

static void close_crowd(void *state) {
    free(((crowd *)state)->agents);
    close_game(state);
}

static void heap_up(void *state) {
    scatter(state, 0.1F);
}

static void spread_out(void *state) {
    scatter(state, usual_room);
}

const side large_crowd = {sizeof(crowd), open_large_crowd, NULL, tick_game, confirm_fight, close_crowd};
const side middling_crowd = {sizeof(crowd), open_middling_crowd, NULL, tick_game, confirm_fight, close_crowd};
const side wide_crowd = {sizeof(crowd), open_middling_crowd, NULL, tick_game, hash_fight, close_crowd};
const side narrow_crowd = {sizeof(crowd), open_crowd_without_avx2, NULL, tick_game, hash_fight, close_crowd};
const side heaped_crowd = {sizeof(crowd), open_small_crowd, heap_up, tick_game, confirm_fight, close_crowd};
const side spread_crowd = {sizeof(crowd), open_small_crowd, spread_out, tick_game, confirm_fight, close_crowd};

double count_steady_allocations(void) {
    enum { WARMING_TICKS = 600, COUNTED_TICKS = 100 };
    ledger counts = {0};
    crowd all = {0};
    open_crowd(&all, SMALL_CROWD, counting_allocator(&counts), NULL);
    for (int i = 0; i < WARMING_TICKS; i++) tick_game(&all);
    size_t before = counts.requests;
    for (int i = 0; i < COUNTED_TICKS; i++) tick_game(&all);
    size_t requests = counts.requests - before;
    confirm_fight(&all);
    close_crowd(&all);
    return (double)requests;
}

static int compare_times(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

// The same ticks are played more than once, and each keeps its best time, so a pause of the machine's is left out.
double count_worst_tick(void) {
    enum { PLAYS = 3, TICKS = 90 };
    double times[TICKS];
    for (int play = 0; play < PLAYS; play++) {
        crowd all = {0};
        open_middling_crowd(&all);
        for (int i = 0; i < TICKS; i++) {
            double start = thread_time();
            tick_game(&all);
            times[i] = fmin(thread_time() - start, play ? times[i] : INFINITY);
        }
        confirm_fight(&all);
        close_crowd(&all);
    }
    qsort(times, TICKS, sizeof *times, compare_times);
    return times[TICKS - 1] / times[TICKS / 2];
}
