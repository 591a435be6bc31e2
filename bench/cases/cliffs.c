// Worlds of awkward shapes, each against an easy one that is given the same work.
#include "cases.h"
#include "things.h"

#include <stdlib.h>

enum { CHURN = 100, MARKS = 12, TYPES = 1000 };

// ---- A little play: each tick moves the things, ends a hundred of them, and spawns as many ----

typedef struct busy_world {
    game store;
    tn_entity young[CHURN];
} busy_world;

static void move(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Position *at = tn_write(&batch, Position);
        for (int i = 0; i < batch.count; i++) at[i].x += 1;
    }
}

static void renew(tn_step *step) {
    busy_world *world = step->user;
    tn_being thing = tn_find_being(step->knowledge, "thing");
    for (int i = 0; i < CHURN; i++) {
        if (world->young[i].bits) tn_destroy(step, world->young[i]);
        world->young[i] = tn_spawn(step, thing);
    }
}

// The game has `types` more components, Extra0 and so on, each stored as `storage`.
static void open_busy_world(busy_world *world, int types, const char *storage) {
    scroll content;
    open_scroll(&content);
    put(&content, "components:\n");
    for (int i = 0; i < types; i++) put(&content, "  Extra%d: {$storage: %s, value: integer}\n", i, storage);
    world->store.knowledge = bake_game("store", text_of(&content));
    close_scroll(&content);
    tn_setup *setup = set_up(&world->store, (tn_setup_desc){0});
    tn_add_system(setup, &(tn_system_desc){.name = "Move", .run = move, .writes = TN_TYPES(Position)});
    tn_add_system(setup,
                  &(tn_system_desc){.name = "Renew", .run = renew, .user = world, .spawns = true, .destroys = true});
    start_game(&world->store, setup);
}

static void grant_extra(const game *store, tn_entity entity, int type) {
    char name[24];
    (void)snprintf(name, sizeof name, "Extra%d", type);
    tn_grant_by_shape(store->writer, entity, tn_find_shape(store->knowledge, name), NULL);
}

static tn_entity spawn_thing(const game *store) {
    return tn_spawn(store->writer, tn_find_being(store->knowledge, "thing"));
}

static void play_a_little(void *state) {
    for (int i = 0; i < LITTLE_PLAY; i++) tick_game(state);
}

static void open_easy_world(void *state) {
    open_busy_world(state, 1, "dense");
    spawn_many(state, "thing", FEW, NULL);
}

static void open_combined_world(void *state) {
    open_busy_world(state, MARKS, "dense");
    for (int i = 0; i < FEW; i++) {
        tn_entity entity = spawn_thing(state);
        for (int mark = 0; mark < MARKS; mark++) {
            if (i >> mark & 1) grant_extra(state, entity, mark);
        }
    }
}

static void open_varied_world(void *state) {
    open_busy_world(state, TYPES, "sparse");
    for (int i = 0; i < FEW; i++) grant_extra(state, spawn_thing(state), i % TYPES);
}

// The survivors are spread over all the slots that there ever were.
static void open_shrunk_world(void *state) {
    open_busy_world(state, 1, "dense");
    tn_entity *entities = allocate(MILLION, sizeof *entities);
    spawn_many(state, "thing", MILLION, entities);
    for (int i = 0; i < MILLION; i++) {
        if (i % (MILLION / FEW)) tn_destroy(((game *)state)->writer, entities[i]);
    }
    free(entities);
}

const side easy_world = {sizeof(busy_world), open_easy_world, NULL, play_a_little, digest_things, close_game};
const side combined_world = {sizeof(busy_world), open_combined_world, NULL, play_a_little, digest_things, close_game};
const side varied_world = {sizeof(busy_world), open_varied_world, NULL, play_a_little, digest_things, close_game};
const side shrunk_world = {sizeof(busy_world), open_shrunk_world, NULL, play_a_little, digest_things, close_game};

// ---- Families: each is built, visited parents first, and destroyed ----

typedef struct family_tree {
    game store;
    tn_entity members[FEW];
    uint64_t visits;
} family_tree;

static void visit_in_order(tn_step *step) {
    family_tree *tree = step->user;
    for (tn_batch batch = {0}; tn_next(step, &batch);) tree->visits += (uint64_t)tn_read(&batch, Team)->number;
}

static void open_family_tree(void *state) {
    open_store(state,
               (tn_system_desc){
                   .name = "Visit", .run = visit_in_order, .user = state, .reads = TN_TYPES(Team), .ordered = true});
}

// Each parent is younger than its child, so spawn order is the wrong order throughout.
static void raise_family(family_tree *tree, bool is_chain) {
    spawn_many(&tree->store, "thing", FEW, tree->members);
    for (int i = FEW - 2; i >= 0; i--)
        tn_set_parent(tree->store.writer, tree->members[i], tree->members[is_chain ? i + 1 : FEW - 1]);
    tick_game(tree);
    tn_destroy(tree->store.writer, tree->members[FEW - 1]);
}

static void raise_chain(void *state) {
    raise_family(state, true);
}

static void raise_siblings(void *state) {
    raise_family(state, false);
}

static uint64_t count_visits(void *state) {
    return ((family_tree *)state)->visits;
}

const side deep_family = {sizeof(family_tree), open_family_tree, NULL, raise_chain, count_visits, close_game};
const side flat_family = {sizeof(family_tree), open_family_tree, NULL, raise_siblings, count_visits, close_game};
