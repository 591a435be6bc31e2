// What the targets for saves and recordings share: a game, and a file whose checksum is right whatever it holds.
#ifndef TESTS_FUZZ_PLAYED_H
#define TESTS_FUZZ_PLAYED_H

#include "fuzz.h"

#include "history/envelope.h"

#include <tenet/bake.h>
#include <tenet/decision.h>
#include <tenet/script.h>

typedef struct played {
    tn_scripts *scripts;
    tn_runtime *runtime;
    tn_encoder file;
} played;

static inline played begin_herons(void) {
    static const char *const paths[] = {HISTORY_TESTS "/pond", HISTORY_TESTS "/herons"};
    static tn_knowledge *knowledge;
    if (!knowledge) knowledge = tn_bake(&(tn_bake_desc){.paths = paths, .path_count = 2, .log = tn_log_to(stderr)});
    // A small heap, since ASan takes time for every byte of it.
    const tn_scripts_desc limits = {.most_instructions = 100000, .most_bytes = 1 << 20};
    played game = {.scripts = tn_scripts_new(&limits)};
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_nowhere()});
    tn_add_decisions(setup, NULL);
    tn_add_scripts(setup, game.scripts);
    game.runtime = tn_runtime_new(setup);
    return game;
}

static inline void seal(played *game, tn_envelope_kind kind, int format, const uint8_t *bytes, size_t size) {
    enum { FORMAT_AT = 8 }; // which the checksum does not cover
    static const tn_allocator heap = {0};
    game->file.allocator = &heap;
    tn_encoder contents = {.allocator = &heap};
    require(game->runtime && tn_encode_bytes(&contents, bytes, size) &&
                tn_seal(game->runtime, kind, &contents, NULL, NULL, (tn_output){tn_encode_bytes, &game->file}) == TN_OK,
            "the input can be sealed");
    game->file.bytes.items[FORMAT_AT] = (uint8_t)format;
    tn_array_free(&heap, &contents.bytes);
}

static inline tn_load_desc file_of(const played *game) {
    return (tn_load_desc){.bytes = game->file.bytes.items, .size = game->file.bytes.count, .drop_missing = true};
}

static inline void end(played *game) {
    tn_array_free(game->file.allocator, &game->file.bytes);
    tn_runtime_free(game->runtime);
    tn_scripts_free(game->scripts);
}

// One that is refused changes nothing, and one that is taken can be played and saved again. It ends the game.
static inline void try_save(played game, int format, const uint8_t *bytes, size_t size) {
    seal(&game, TN_SAVE_FILE, format, bytes, size);
    uint64_t before = tn_hash(game.runtime);
    tn_load_desc file = file_of(&game);
    if (tn_load(game.runtime, &file) != TN_OK) {
        require(tn_hash(game.runtime) == before, "a refusal changes nothing");
    } else {
        for (int i = 0; i < 2; i++) tn_single_step(game.runtime);
        game.file.bytes.count = 0;
        require(tn_save(game.runtime, (tn_output){tn_encode_bytes, &game.file}) == TN_OK, "it can be saved");
        file = file_of(&game);
        require(tn_load(game.runtime, &file) == TN_OK, "that save loads");
    }
    end(&game);
}

#endif
