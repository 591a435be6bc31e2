// Snapshots and saves.
#include "cases.h"
#include "things.h"

#include <tenet/history.h>

#include <stdlib.h>

// ---- Rollback. Each side spoils one thing between the copy out and the copy back. ----

typedef struct rolling_game {
    game store;
    tn_snapshot *snapshot;
    tn_entity victim;
} rolling_game;

static void open_rolling_game(void *state) {
    rolling_game *rolling = state;
    open_store(&rolling->store, (tn_system_desc){0});
    spawn_many(&rolling->store, "thing", MANY - 1, NULL);
    spawn_many(&rolling->store, "thing", 1, &rolling->victim);
}

static void roll_game_back(void *state) {
    rolling_game *rolling = state;
    tn_take_snapshot(rolling->store.runtime, &rolling->snapshot);
    tn_edit(rolling->store.writer, rolling->victim, Health)->current = 0;
    tn_restore(rolling->store.runtime, rolling->snapshot);
}

static void close_rolling_game(void *state) {
    tn_snapshot_free(((rolling_game *)state)->snapshot);
    close_game(state);
}

const side tenet_rollback = {sizeof(rolling_game), open_rolling_game, NULL,
                             roll_game_back,       digest_things,     close_rolling_game};

typedef struct columns {
    Position positions[MANY];
    Velocity velocities[MANY];
    Rotation rotations[MANY];
    Tint tints[MANY];
    Health healths[MANY];
    Team teams[MANY];
} columns;

typedef struct rolling_arrays {
    columns live, kept;
} rolling_arrays;

static void open_rolling_arrays(void *state) {
    columns *live = state;
    for (int i = 0; i < MANY; i++) {
        live->positions[i] = (Position){1, 2, 3};
        live->velocities[i] = (Velocity){4, 5, 6};
        live->rotations[i] = (Rotation){0, 0, 0, 1};
        live->tints[i] = (Tint){1, 1, 1, 1};
        live->healths[i] = (Health){70, 100};
        live->teams[i] = (Team){1};
    }
}

static void roll_arrays_back(void *state) {
    rolling_arrays *rolling = state;
    memcpy(&rolling->kept, &rolling->live, sizeof(columns));
    *(volatile int32_t *)&rolling->live.healths[MANY - 1].current = 0;
    memcpy(&rolling->live, &rolling->kept, sizeof(columns));
}

static uint64_t digest_columns(void *state) {
    const columns *live = state;
    uint64_t sum = 0;
    for (int i = 0; i < MANY; i++) {
        sum += digest_thing(live->positions + i, live->velocities + i, live->rotations + i, live->tints + i,
                            live->healths + i, live->teams + i);
    }
    return sum;
}

const side memcpy_rollback = {sizeof(rolling_arrays), open_rolling_arrays, NULL,
                              roll_arrays_back,       digest_columns,      NULL};

// ---- Saves ----

typedef struct saving_game {
    game store;
    int count;
    scroll save;
} saving_game;

static void open_saving_game(saving_game *saving, int count) {
    saving->count = count;
    open_store(&saving->store, (tn_system_desc){0});
    open_scroll(&saving->save);
    tn_being thing = tn_find_being(saving->store.knowledge, "thing");
    // No two are alike, and none is as it was designed. Their digests are all the same.
    for (int i = 0; i < count; i++)
        tn_edit(saving->store.writer, tn_spawn(saving->store.writer, thing), Position)->y = (float)i;
}

static void open_large_game(void *state) {
    open_saving_game(state, MILLION);
}

static void open_small_game(void *state) {
    open_saving_game(state, MANY);
}

static void save_and_load(void *state) {
    saving_game *saving = state;
    if (fseek(saving->save.stream, 0, SEEK_SET) != 0) give_up("cannot start a save again");
    tn_save(saving->store.runtime, tn_output_to(saving->save.stream));
    const char *bytes = text_of(&saving->save);
    tn_load(saving->store.runtime, &(tn_load_desc){.path = "the save", .bytes = bytes, .size = saving->save.size});
}

static uint64_t digest_of_each(void *state) {
    saving_game *saving = state;
    return digest_things(&saving->store) * (uint64_t)(MILLION / saving->count);
}

static void close_saving_game(void *state) {
    close_scroll(&((saving_game *)state)->save);
    close_game(state);
}

const side large_save = {sizeof(saving_game), open_large_game, NULL, save_and_load, digest_of_each, close_saving_game};
const side small_save = {sizeof(saving_game), open_small_game, NULL, save_and_load, digest_of_each, close_saving_game};
