// Assembling a game from the command line: its content or pack, the kit, its scripts, and a runtime.
//
//     game playing = game_from(given, screen);
//     if (load_game(&playing) && start_game(&playing)) play_headless(&playing);
//     end_game(&playing);
//
// Each step reports its own failure. Callbacks point at the game, so it must not move once it is loaded.
#ifndef CLI_GAME_H
#define CLI_GAME_H

#include "options.h"
#include "past.h"
#include "scripted_input.h"
#include "terminal.h"
#include "trace.h"
#include "watch.h"

#include <tenet/edit.h>
#include <tenet/input.h>
#include <tenet/script.h>

// More ticks than any run has.
#define ENDLESS (INT64_MAX / 2)

// A save_game or a load_game that failed. It is input, so a tick that is run again gets it again.
typedef struct failed_request {
    int64_t tick; // that is to hear of it
    tn_failure kind;
    char name[TN_SAVE_NAME_SIZE];
} failed_request;

typedef struct game {
    const options *given;
    terminal *screen;
    tn_log log;

    // These follow from the flags, and a command may change them before start_game.
    tn_output print; // for scripts' `print`; standard output at first
    uint64_t seed;
    int threads;
    bool presentation; // keep the presentation worlds
    bool always_thread;
    bool is_rehearsal; // scripts' saves and loads are not carried out
    int64_t ticks_left;

    tn_knowledge *knowledge;
    bool from_pack;
    tn_runtime *runtime;
    tn_scripts *scripts; // made with the first set-up
    const tn_format_reader *lua_reader;
    struct tn_window *window; // NULL when headless
    tn_buffer typed;          // the lines from its prompt that wait their turn, each terminated
    scripted_input input;
    trace timings;
    watch files;
    past earlier;
    tn_bake_desc content; // for the tools, which bake it again
    tn_editor *editor;
    struct tn_inspector *inspector; // NULL without --inspect
    TN_ARRAY(failed_request) failures;
    void (*on_reload)(struct game *playing); // or NULL; the old Knowledge is freed after it
    bool follows_replay;
    bool is_typed; // a person is at the console, and not a program
    bool over;     // ends the frame loop, as a script's quit() does
} game;

game game_from(const options *given, terminal *screen);
// One that is set up whole and never played. What a script's top level prints is no result, so it goes to standard
// error.
game game_to_examine(const options *given, terminal *screen);

// Bakes the paths, or loads the pack, into `knowledge`.
bool load_game(game *playing);
// Makes `runtime`, with its first scene spawned and no tick run.
bool start_game(game *playing);
// Then carries out --load, --replay and --record.
bool resume_game(game *playing);
// Frees all that the game holds, however far it came.
void end_game(game *playing);

// The halves of those steps, for a reload or a second runtime. Each gives a new object, or NULL.
tn_knowledge *read_knowledge(game *playing);
tn_setup *make_setup(game *playing, const tn_knowledge *knowledge);

int tick_rate_of(const game *playing);
// How many steps the main world has run.
int64_t tick_of(const game *playing);

#endif
