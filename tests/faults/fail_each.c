// fail_each PATH...
//
// Takes a game through its life, scripts and all, and has each allocation fail in turn: those of the allocator, and
// those of Lua's heap. A rehearsal with no failure first notes the hash after each stage.
//
// A stage that meets a failure must not crash or leak. If it succeeds, it must reach the rehearsal's hash. If it fails,
// it must say so, blame memory first, keep the state that it promises to keep, and reach that hash when it is tried
// again.
#include "injection.h"

#include "support/memory_files.h"

#include <tenet/play.h>

#include <string.h>

typedef struct trial {
    tn_play_desc desc;
    int errors;
    tn_knowledge *knowledge, *later_knowledge;
    tn_play *play;
    tn_snapshot *snapshot, *undo;
} trial;

static tn_runtime *runtime_of(const trial *run) {
    return run->play ? run->play->runtime : NULL;
}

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
    run->knowledge = tn_read_game(&run->desc);
    return run->knowledge;
}

static bool start(trial *run) {
    tn_play_desc desc = run->desc;
    desc.setup.knowledge = run->knowledge;
    run->play = tn_play_new(&desc);
    return run->play;
}

static bool tick(trial *run) {
    run->play->has_quit = false; // as it is once memory has run out
    return tn_play_tick(run->play, 0) == TN_OK;
}

static bool tick_and_keep(trial *run) {
    run->play->past_bytes = SIZE_MAX;
    bool has_succeeded = tick(run);
    run->play->past_bytes = 0;
    return has_succeeded;
}

static bool ask(trial *run) {
    static const char line[] = "local hero = find('hero') save_game('slot') return path(hero, hero), within(0, 0, 99)";
    return tn_run_lua(run->play->scripts, tn_writer(runtime_of(run), NULL), line, true) == TN_OK;
}

static bool take_snapshot(trial *run) {
    return tn_take_snapshot(runtime_of(run), &run->snapshot) == TN_OK;
}

static bool go_back(trial *run) {
    return tn_play_rewind(run->play, 3) == TN_OK;
}

static bool save(trial *run) {
    return tn_play_request(run->play, &(tn_request){.kind = TN_SAVE_REQUEST, .name = "quick"}) == TN_OK;
}

static bool load(trial *run) {
    return tn_play_request(run->play, &(tn_request){.kind = TN_LOAD_REQUEST, .name = "quick"}) == TN_OK;
}

static bool reload(trial *run) {
    return tn_play_reload(run->play, run->later_knowledge) == TN_OK;
}

static bool record(trial *run) {
    return tn_start_recording(runtime_of(run)) == TN_OK;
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
    {"a later tick", tick_and_keep, NEEDS_RESTORE, 3},
    {"the console", ask, KEEPS_STATE, 1},
    {"the rewind", go_back, NEEDS_RESTORE, 1},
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
        if (stage->on_failure == NEEDS_RESTORE && tn_restore(runtime_of(run), run->undo)) complain("it cannot go back");
        if (tn_hash(runtime_of(run)) != before) complain("the state is not as it was");
        run->errors = 0;
        if (!stage->run(run)) complain("it fails when it is tried again");
    }
    if (tn_hash(runtime_of(run)) != after) complain("the state differs from the rehearsal's");
}

// The reload brings one more script, so that a top level runs in it.
static tn_knowledge *bake_later(tn_play_desc desc) {
    static const char script[] = "state = state or {hours = {}} function on_update() state.hours[1] = tick() end";
    desc.content.files = &(tn_memory_file){"overtime.lua", script, sizeof script - 1};
    desc.content.file_count = 1;
    return tn_read_game(&desc);
}

// `hashes` has the one before each turn, and the one after the last.
static void live(trial *run, uint64_t *hashes, bool is_rehearsal) {
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        const struct stage *stage = &stages[i];
        for (int turn = 0; turn < stage->times; turn++, hashes++) {
            if (stage->on_failure == NEEDS_RESTORE) tn_take_snapshot(runtime_of(run), &run->undo);
            if (!is_rehearsal) start_injecting(stage->name);
            bool has_succeeded = stage->run(run);
            stop_injecting();
            if (is_rehearsal) hashes[1] = tn_hash(runtime_of(run));
            if (!has_succeeded && !shortage_here()) complain("it fails with memory to spare");
            if (has_succeeded || shortage_here()) judge(run, stage, has_succeeded, hashes[0], hashes[1]);
            if (!has_succeeded || shortage_here()) return;
        }
    }
}

static void end_life(trial *run) {
    tn_snapshot_free(run->snapshot);
    tn_snapshot_free(run->undo);
    tn_play_free(run->play);
    tn_knowledge_free(run->knowledge);
    *run = (trial){.desc = run->desc, .later_knowledge = run->later_knowledge};
}

int main(int count, char **arguments) {
    // It takes the dungeon past its title, and then swings the sword.
    test_files *files = test_files_new();
    test_files_put(files, "input", "0.02 choose 1\n0.06 press attack\n0.07 release attack\n0.09 press attack\n");
    trial run = {
        .desc = {
            .content = {.paths = (const char *const *)arguments + 1, .path_count = count - 1, .file_system = tn_disk()},
            .scripts.most_bytes = 2 << 20, // small, since ASan takes time for every byte of it
            .input = "input",
            .saves = "saves",
            .allocator = failing_allocator(),
            .log = {hear, &run},
            .file_system = test_file_system(files), // so that no fork writes over another's save
        }};
    run.later_knowledge = bake_later(run.desc);
    uint64_t hashes[MOST_TURNS] = {0};
    live(&run, hashes, true);
    end_life(&run);
    live(&run, hashes, false);
    end_life(&run);
    tn_knowledge_free(run.later_knowledge);
    test_files_free(files);
    if (bytes_in_use()) complain("memory leaked");
    finish();
}
