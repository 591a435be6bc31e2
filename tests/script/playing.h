// A game of Lua in the scratch folder `game`, with a small budget and heap so that a runaway ends soon.
#ifndef TESTS_SCRIPT_PLAYING_H
#define TESTS_SCRIPT_PLAYING_H

#include "support/scratch.h"

#include <tenet/play.h>

typedef struct playing {
    heard log;
    gathered printed;
    tn_play *play;
    const tn_knowledge *knowledge; // these three are the play's
    tn_scripts *scripts;
    tn_runtime *runtime;
    tn_allocator allocator;                     // of the scripts
    void (*add_functions)(tn_scripts *scripts); // each may be NULL
    void (*add_systems)(tn_setup *setup);
} playing;

// Writes the package, with shapes that all the tests share, and this as scripts/main.lua.
void write_game(const char *script);
// False when the bake or the set-up refuses it.
bool try_to_start(playing *game);
// Writes and starts it. The test ends it with end_game.
playing *start_game(const char *script);
playing *start_in_format(int format, const char *script);
// Replaces the manifest that write_game wrote.
void write_format(int format);
playing *new_game(void);
void end_game(playing *game);

// Leaves the scripts' requests for the test to take.
void run_ticks(playing *game, int ticks);
bool reload(playing *game);
// Saves, and loads that into a new process's worth of objects.
playing *fork_by_save(playing *game);

// Asserts all that was printed since the last of these.
#define assert_printed(game, expected) check_printed(game, expected, __FILE__, __LINE__)
void check_printed(playing *game, const char *expected, const char *file, int line);

// Runs `body` in on_start, as line 1 of its file. The first asserts what it prints, and the second its one error.
void expect_output(const char *body, const char *printed);
void expect_error(const char *body, tn_status status, const char *words);
void expect_error_in_format(int format, const char *body, tn_status status, const char *words);

#endif
