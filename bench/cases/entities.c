// Tenet's side of spawning, destroying, granting and looking. entt.cpp has the other.
#include "cases.h"
#include "things.h"

#include <stdlib.h>

typedef struct herd {
    game store;
    tn_being thing;
    tn_entity entities[MANY];
    uint64_t sum;
} herd;

static void open_herd_with(herd *things, tn_system_desc system) {
    system.user = things;
    open_store(&things->store, system);
    things->thing = tn_find_being(things->store.knowledge, "thing");
}

static void open_herd(void *state) {
    open_herd_with(state, (tn_system_desc){0});
}

static void shuffle_herd(herd *things, uint32_t count) {
    uint32_t *order = shuffled(count);
    tn_entity *before = allocate(count, sizeof *before);
    memcpy(before, things->entities, count * sizeof *before);
    for (uint32_t i = 0; i < count; i++) things->entities[i] = before[order[i]];
    free(before);
    free(order);
}

static uint64_t sum_of_herd(void *state) {
    return ((herd *)state)->sum;
}

// ---- Spawning ----

static void empty_herd(void *state) {
    herd *things = state;
    for (int i = MANY - 1; i >= 0 && things->entities[0].bits; i--)
        tn_destroy(things->store.writer, things->entities[i]);
}

static void spawn_through(tn_step *step, herd *things) {
    for (int i = 0; i < MANY; i++) things->entities[i] = tn_spawn(step, things->thing);
}

static void spawn_singly(void *state) {
    spawn_through(((herd *)state)->store.writer, state);
}

static void spawn_system(tn_step *step) {
    spawn_through(step, step->user);
}

static void open_spawning_herd(void *state) {
    open_herd_with(state, (tn_system_desc){.name = "Spawn", .run = spawn_system, .spawns = true});
}

static void spawn_in_bulk(void *state) {
    herd *things = state;
    tn_spawn_with(things->store.writer,
                  &(tn_spawn_desc){.being = things->thing, .count = MANY, .entities = things->entities});
}

const side tenet_spawn = {sizeof(herd), open_herd, empty_herd, spawn_singly, digest_things, close_game};
const side tenet_spawn_in_system = {sizeof(herd), open_spawning_herd, empty_herd, tick_game, digest_things, close_game};
const side tenet_spawn_bulk = {sizeof(herd), open_herd, empty_herd, spawn_in_bulk, digest_things, close_game};

// ---- Destroying ----

static void destroy_system(tn_step *step) {
    herd *things = step->user;
    for (int i = 0; i < MANY; i++) tn_destroy(step, things->entities[i]);
}

static void open_doomed_herd(void *state) {
    open_herd_with(state, (tn_system_desc){.name = "Destroy", .run = destroy_system, .destroys = true});
    spawn_many(state, "thing", 1, NULL); // a survivor, so that the result is not that of a world that was never filled
}

static void refill_herd(void *state) {
    spawn_in_bulk(state);
    shuffle_herd(state, MANY);
}

const side tenet_destroy = {sizeof(herd), open_doomed_herd, refill_herd, tick_game, digest_things, close_game};

// ---- Granting and revoking ----

static void open_full_herd(void *state) {
    open_herd(state);
    spawn_in_bulk(state);
}

static void grant_and_revoke(void *state) {
    herd *things = state;
    tn_step *writer = things->store.writer;
    for (int i = 0; i < MANY; i++) tn_grant(writer, things->entities[i], Burning, &(Burning){i});
    things->sum = (uint64_t)tn_look(writer, things->entities[MANY / 2], Burning)->heat;
    for (int i = 0; i < MANY; i++) tn_revoke(writer, things->entities[i], Burning);
}

static uint64_t count_burning(void *state) {
    herd *things = state;
    for (int i = 0; i < MANY; i++) things->sum += tn_look(things->store.reader, things->entities[i], Burning) != NULL;
    return things->sum;
}

const side tenet_grant_revoke = {sizeof(herd), open_full_herd, NULL, grant_and_revoke, count_burning, close_game};

// ---- Looking ----

static void open_small_herd(void *state) {
    herd *things = state;
    open_herd(state);
    spawn_many(state, "thing", FEW, things->entities);
    for (int i = 0; i < FEW; i++) tn_edit(things->store.writer, things->entities[i], Health)->current = i;
    shuffle_herd(things, FEW);
}

static void look_at_each(void *state) {
    herd *things = state;
    const tn_step *reader = things->store.reader;
    uint64_t sum = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < FEW; i++) {
            const Health *health = tn_look(reader, things->entities[i], Health);
            if (health) sum += (uint64_t)health->current;
        }
    }
    things->sum = sum;
}

const side tenet_look = {sizeof(herd), open_small_herd, NULL, look_at_each, sum_of_herd, close_game};

// ---- Memory ----

double count_entity_bytes(void) {
    ledger counts = {0};
    game store = {.knowledge = bake_game("store", NULL)};
    start_game(&store, set_up(&store, (tn_setup_desc){.allocator = counting_allocator(&counts)}));
    tn_being thing = tn_find_being(store.knowledge, "thing");
    for (int i = 0; i < MILLION; i++) tn_spawn(store.writer, thing);
    tick_game(&store);
    double bytes = (double)counts.held / MILLION;
    close_game(&store);
    return bytes;
}
