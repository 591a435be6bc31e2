// Iteration: a whole tick with one system, against the same loop over plain arrays.
#include "cases.h"
#include "things.h"

#include <stdlib.h>

enum { MARKS = 8, COMBINATIONS = 1 << MARKS };

static int share_of(int part, int parts) {
    return MILLION / parts + (part < MILLION % parts);
}

static inline void advance(Position *restrict at, const Velocity *restrict velocity, int count, float dt) {
    for (int i = 0; i < count; i++) {
        at[i].x += velocity[i].x * dt;
        at[i].y += velocity[i].y * dt;
        at[i].z += velocity[i].z * dt;
    }
}

static uint64_t digest_positions(const Position *at, int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) sum += (uint64_t)(int)((at[i].x + at[i].y * 3 + at[i].z * 5) * 4096);
    return sum;
}

// ---- Tenet ----

static void move(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);)
        advance(tn_write(&batch, Position), tn_read(&batch, Velocity), batch.count, batch.dt);
}

// Each part is a being with its own combination of marks.
static void open_world(game *playing, int parts, bool is_in_cpp) {
    scroll content;
    open_scroll(&content);
    put(&content, "aspects:\n");
    for (int mark = 0; mark < MARKS; mark++) put(&content, "  Mark%d: {value: integer = 0}\n", mark);
    put(&content, "beings:\n");
    for (int part = 0; part < parts; part++) {
        put(&content, "  part%d:\n    $prototype: thing\n", part);
        for (int mark = 0; mark < MARKS; mark++) {
            if (part >> mark & 1) put(&content, "    Mark%d: {}\n", mark);
        }
    }
    playing->knowledge = bake_game("store", text_of(&content));
    close_scroll(&content);
    if (is_in_cpp) {
        start_game(playing,
                   set_up_moving_in_cpp(&(tn_setup_desc){.knowledge = playing->knowledge, .log = strict_log()}));
    } else {
        open_store(
            playing,
            (tn_system_desc){.name = "Move", .run = move, .reads = TN_TYPES(Velocity), .writes = TN_TYPES(Position)});
    }
    for (int part = 0; part < parts; part++) {
        char name[16];
        (void)snprintf(name, sizeof name, "part%d", part);
        spawn_many(playing, name, share_of(part, parts), NULL);
    }
}

static void open_whole_world(void *playing) {
    open_world(playing, 1, false);
}

static void open_world_in_cpp(void *playing) {
    open_world(playing, 1, true);
}

static void open_split_world(void *playing) {
    open_world(playing, COMBINATIONS, false);
}

static uint64_t digest_world(void *playing) {
    const game *store = playing;
    tn_query placed;
    tn_make_query(store->knowledge, &(tn_query_desc){.with = TN_TYPES(Position)}, strict_log(), &placed);
    uint64_t sum = 0;
    for (tn_batch batch = {0}; tn_next_in(store->reader, &placed, &batch);)
        sum += digest_positions(tn_read(&batch, Position), batch.count);
    return sum;
}

const side tenet_iterate = {sizeof(game), open_whole_world, NULL, tick_game, digest_world, close_game};
const side tenet_iterate_cpp = {sizeof(game), open_world_in_cpp, NULL, tick_game, digest_world, close_game};
const side tenet_fragmented = {sizeof(game), open_split_world, NULL, tick_game, digest_world, close_game};

// ---- Plain arrays ----

typedef struct arrays {
    int parts;
    float dt;
    int counts[COMBINATIONS];
    Position *positions[COMBINATIONS];
    Velocity *velocities[COMBINATIONS];
} arrays;

static void open_arrays(arrays *plain, int parts) {
    plain->parts = parts;
    plain->dt = (float)(1.0 / 60);
    for (int part = 0; part < parts; part++) {
        plain->counts[part] = share_of(part, parts);
        plain->positions[part] = allocate((size_t)plain->counts[part], sizeof(Position));
        plain->velocities[part] = allocate((size_t)plain->counts[part], sizeof(Velocity));
        for (int i = 0; i < plain->counts[part]; i++) {
            plain->positions[part][i] = (Position){1, 2, 3};
            plain->velocities[part][i] = (Velocity){4, 5, 6};
        }
    }
}

static void open_whole_arrays(void *state) {
    open_arrays(state, 1);
}

static void open_split_arrays(void *state) {
    open_arrays(state, COMBINATIONS);
}

static void advance_arrays(void *state) {
    const arrays *plain = state;
    for (int part = 0; part < plain->parts; part++)
        advance(plain->positions[part], plain->velocities[part], plain->counts[part], plain->dt);
}

static uint64_t digest_arrays(void *state) {
    const arrays *plain = state;
    uint64_t sum = 0;
    for (int part = 0; part < plain->parts; part++)
        sum += digest_positions(plain->positions[part], plain->counts[part]);
    return sum;
}

static void close_arrays(void *state) {
    const arrays *plain = state;
    for (int part = 0; part < plain->parts; part++) {
        free(plain->positions[part]);
        free(plain->velocities[part]);
    }
}

const side array_iterate = {sizeof(arrays), open_whole_arrays, NULL, advance_arrays, digest_arrays, close_arrays};
const side array_fragmented = {sizeof(arrays), open_split_arrays, NULL, advance_arrays, digest_arrays, close_arrays};
