// fail_each PATH...
//
// Takes a game through its life, scripts and all, and has each allocation fail in turn: those of the allocator, and
// those of Lua's heap. A rehearsal with no failure first notes the hash after each stage.
//
// A stage that meets a failure must not crash or leak. If it succeeds, it must reach the rehearsal's hash. If it fails,
// it must say so, blame memory first, keep the state that it promises to keep, and reach that hash when it is tried
// again.
#include "injection.h"

#include <tenet/bake.h>
#include <tenet/history.h>
#include <tenet/kit.h>
#include <tenet/script.h>

#include <stdlib.h>
#include <string.h>

typedef struct trial {
    tn_bake_desc content;
    int errors;
    tn_knowledge *knowledge, *later_knowledge;
    tn_scripts *scripts;
    tn_runtime *runtime;
    tn_snapshot *snapshot, *undo;
    char *save;
    size_t save_size;
} trial;

// What follows from the first error, such as a script's finding its `state` half made, may be of any kind.
static void hear(void *user, const tn_diagnostic *diagnostic) {
    trial *run = user;
    if (diagnostic->severity != TN_ERROR || run->errors++) return;
    bool is_expected = shortage_here() == ALLOCATOR_FAILS && diagnostic->status == TN_OUT_OF_MEMORY;
    // Lua has one error for a stack that may not grow and one that cannot.
    if (shortage_here() == HEAP_IS_FULL)
        is_expected = strstr(diagnostic->message, "heap is full") || strstr(diagnostic->message, "stack");
    if (!is_expected) complain(diagnostic->message);
}

// ---- Stages. Each returns whether it succeeded. ----

static bool bake(trial *run) {
    run->knowledge = tn_bake(&run->content);
    return run->knowledge;
}

static tn_setup *set_up(trial *run, const tn_knowledge *knowledge) {
    tn_setup *setup =
        tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .allocator = failing_allocator(), .log = {hear, run}});
    tn_add_kit(setup, NULL);
    tn_add_scripts(setup, run->scripts);
    return setup;
}

static bool start(trial *run) {
    // A small heap, since ASan takes time for every byte of it.
    run->scripts = tn_scripts_new(&(tn_scripts_desc){.most_bytes = 2 << 20, .allocator = failing_allocator()});
    tn_add_kit_helpers(run->scripts);
    run->runtime = tn_runtime_new(set_up(run, run->knowledge));
    return run->runtime;
}

// Every other tick presses the first action, which takes the dungeon past its title and then swings the sword.
static bool tick(trial *run) {
    tn_push_action(run->runtime, 0, (tn_action){1}, tn_reader(run->runtime, NULL)->tick % 2);
    return tn_single_step(run->runtime).status == TN_OK;
}

static bool ask(trial *run) {
    static const char line[] = "local hero = find('hero') save_game('slot') return path(hero, hero), within(0, 0, 99)";
    return tn_run_lua(run->scripts, tn_writer(run->runtime, NULL), line, true) == TN_OK;
}

static bool take_snapshot(trial *run) {
    return tn_take_snapshot(run->runtime, &run->snapshot) == TN_OK;
}

static bool restore(trial *run) {
    return tn_restore(run->runtime, run->snapshot) == TN_OK;
}

static bool save(trial *run) {
    free(run->save);
    FILE *stream = open_memstream(&run->save, &run->save_size);
    tn_status status = tn_save(run->runtime, tn_output_to(stream));
    return fclose(stream) == 0 && status == TN_OK;
}

static bool load(trial *run) {
    return tn_load(run->runtime, &(tn_load_desc){.bytes = run->save, .size = run->save_size}) == TN_OK;
}

static bool reload(trial *run) {
    return tn_reload(&run->runtime, set_up(run, run->later_knowledge)) == TN_OK;
}

static bool record(trial *run) {
    return tn_start_recording(run->runtime) == TN_OK;
}

typedef enum promise {
    MAKES_NOTHING, // there is no game to go on with
    KEEPS_STATE,
    NEEDS_RESTORE, // the state is not promised, until a snapshot is restored
} promise;

static const struct stage {
    const char *name;
    bool (*run)(trial *run);
    promise on_failure;
    int times;
} stages[] = {
    {"the bake", bake, MAKES_NOTHING, 1},
    {"the set-up", start, MAKES_NOTHING, 1},
    {"an early tick", tick, NEEDS_RESTORE, 4},
    {"the snapshot", take_snapshot, KEEPS_STATE, 1},
    {"a later tick", tick, NEEDS_RESTORE, 3},
    {"the console", ask, KEEPS_STATE, 1},
    {"the restore", restore, NEEDS_RESTORE, 1},
    {"the save", save, KEEPS_STATE, 1},
    {"a tick after the save", tick, NEEDS_RESTORE, 1},
    {"the load", load, KEEPS_STATE, 1},
    {"the reload", reload, KEEPS_STATE, 1},
    {"a tick after the reload", tick, NEEDS_RESTORE, 1},
    {"the start of a recording", record, KEEPS_STATE, 1},
};

enum { MOST_TURNS = 32 };

// ---- Judging ----

static void judge(trial *run, const struct stage *stage, bool has_succeeded, uint64_t before, uint64_t after) {
    // A set-up that could not be made has no log to speak to.
    if (!has_succeeded && !run->errors && stage->on_failure != MAKES_NOTHING) complain("it failed in silence");
    if (!has_succeeded && stage->on_failure == MAKES_NOTHING) return;
    if (!has_succeeded) {
        if (stage->on_failure == NEEDS_RESTORE && tn_restore(run->runtime, run->undo)) complain("it cannot go back");
        if (tn_hash(run->runtime) != before) complain("the state is not as it was");
        run->errors = 0;
        if (!stage->run(run)) complain("it fails when it is tried again");
    }
    if (tn_hash(run->runtime) != after) complain("the state differs from the rehearsal's");
}

// The reload brings one more script, so that a top level runs in it.
static tn_knowledge *bake_later(tn_bake_desc content) {
    static const char script[] = "state = state or {hours = {}} function on_update() state.hours[1] = tick() end";
    content.files = &(tn_memory_file){"overtime.lua", script, sizeof script - 1};
    content.file_count = 1;
    return tn_bake(&content);
}

// `hashes` has the one before each turn, and the one after the last.
static void live(trial *run, uint64_t *hashes, bool is_rehearsal) {
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        const struct stage *stage = &stages[i];
        for (int turn = 0; turn < stage->times; turn++, hashes++) {
            if (stage->on_failure == NEEDS_RESTORE) tn_take_snapshot(run->runtime, &run->undo);
            if (!is_rehearsal) start_injecting(stage->name);
            bool has_succeeded = stage->run(run);
            stop_injecting();
            if (is_rehearsal) hashes[1] = tn_hash(run->runtime);
            if (!has_succeeded && !shortage_here()) complain("it fails with memory to spare");
            if (has_succeeded || shortage_here()) judge(run, stage, has_succeeded, hashes[0], hashes[1]);
            if (!has_succeeded || shortage_here()) return;
        }
    }
}

static void end_life(trial *run) {
    tn_snapshot_free(run->snapshot);
    tn_snapshot_free(run->undo);
    tn_runtime_free(run->runtime);
    tn_scripts_free(run->scripts);
    tn_knowledge_free(run->knowledge);
    free(run->save);
    *run = (trial){.content = run->content, .later_knowledge = run->later_knowledge};
}

int main(int count, char **arguments) {
    trial run = {.content = {.paths = (const char *const *)arguments + 1,
                             .path_count = count - 1,
                             .readers = (const tn_format_reader *[]){tn_lua_reader()},
                             .reader_count = 1,
                             .allocator = failing_allocator(),
                             .log = {hear, &run}}};
    run.content.builtins = tn_kit_packages(&run.content.builtin_count);
    run.later_knowledge = bake_later(run.content);
    uint64_t hashes[MOST_TURNS] = {0};
    live(&run, hashes, true);
    end_life(&run);
    live(&run, hashes, false);
    end_life(&run);
    tn_knowledge_free(run.later_knowledge);
    if (bytes_in_use()) complain("memory leaked");
    finish();
}
