// The scripts' part of a save. One that is taken can be played, and what is saved after that can be loaded.
#include "fuzz.h"

#include "history/envelope.h"
#include "script/persist/saving.h"

#include <tenet/bake.h>
#include <tenet/decision.h>

typedef struct workshop {
    tn_scripts *scripts;
    tn_runtime *runtime;
    tn_snapshot *start;
} workshop;

// The seeds are what the scripts of these games save after 1 and after 3 ticks.
static workshop open_workshop(const char *const *paths, int count) {
    const tn_knowledge *knowledge =
        tn_bake(&(tn_bake_desc){.paths = paths, .path_count = count, .log = tn_log_to(stderr)});
    workshop game = {.scripts = tn_scripts_new(&(tn_scripts_desc){.most_instructions = 100000, .most_bytes = 1 << 20})};
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_nowhere()});
    tn_add_decisions(setup, NULL);
    tn_add_scripts(setup, game.scripts);
    game.runtime = tn_runtime_new(setup);
    for (int i = 0; i < 3; i++) require(game.runtime && tn_single_step(game.runtime).status == TN_OK, "the game plays");
    require(tn_take_snapshot(game.runtime, &game.start) == TN_OK, "there is memory");
    return game;
}

static void try_in(workshop game, const uint8_t *bytes, size_t size) {
    static const tn_allocator heap = {0};
    require(tn_restore(game.runtime, game.start) == TN_OK, "the game goes back");
    tn_step *writer = tn_writer(game.runtime, NULL);
    if (tn_lua_load(game.scripts, writer, bytes, size, true) != TN_OK) return;
    for (int i = 0; i < 2; i++) tn_single_step(game.runtime);
    (void)tn_hash(game.runtime);

    tn_encoder part = {.allocator = &heap};
    require(tn_lua_save(game.scripts, writer, (tn_output){tn_encode_bytes, &part}) == TN_OK, "it can be saved");
    // The top level of a script may fail on a `state` that it never made, but the bytes must be sound.
    require(tn_lua_load(game.scripts, writer, part.bytes.items, part.bytes.count, true) != TN_DAMAGED_FILE,
            "that save is sound");
    tn_array_free(&heap, &part.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static workshop first;
    static workshop second;
    if (!first.runtime) first = open_workshop((const char *[]){WORKSHOP}, 1);
    if (!second.runtime) second = open_workshop((const char *[]){SCRIPT_GAME, WORKSHOP}, 2);
    try_in(first, bytes, size);
    try_in(second, bytes, size);
    return 0;
}
