// The game of a command line: a tn_play, and the tools that the command puts round it.
//
//     game playing = game_from(given, screen);
//     if (load_game(&playing) && start_game(&playing)) play_to_end(&playing, headless_frame);
//     end_game(&playing);
//
// Each step reports its own failure. Callbacks point at the game, so it must not move once it is loaded.
#ifndef CLI_GAME_GAME_H
#define CLI_GAME_GAME_H

#include "terminal/options.h"
#include "terminal/terminal.h"
#include "trace.h"
#include "watch.h"

#include "lobby/lobby.h"

#include <tenet/edit.h>

// How far the content is checked each time that it is read, beyond what the bake does.
typedef enum check_depth { CHECK_NOTHING, CHECK_VALUES, CHECK_ASSETS_TOO } check_depth;

typedef struct game {
    const options *given;
    terminal *screen;
    tn_play_desc desc;  // it follows from the flags, and a command may change it before start_game
    check_depth checks; // CHECK_VALUES, unless a command changes it before load_game

    tn_knowledge *knowledge;
    bool from_pack;
    tn_play *play;
    tn_lobby lobby; // only `tenet run` opens it
    // Copies of the play's. The inspector points at these, since it starts first so as to hear the first errors.
    tn_runtime *runtime;
    tn_bake_desc content;

    struct tn_window *window; // NULL when headless
    tn_buffer typed;          // the lines from its prompt that wait their turn, each terminated
    tn_buffer settings;       // the path of the player's
    bool is_typed;            // a person is at the console, and not a program
    tn_editor *editor;
    struct tn_inspector *inspector; // NULL without --inspect
    uint64_t next_tick_due;         // on the clock, for a headless game that is inspected
    trace timings;
    watch files;
} game;

game game_from(const options *given, terminal *screen);
// One that is set up whole and never played. What a script's top level prints is no result, so it goes to standard
// error.
game game_to_examine(const options *given, terminal *screen);

// Bakes the paths, or loads the pack, into `knowledge`.
bool load_game(game *playing);
// Makes `play`, with no tick run, and carries out --load, --replay and --record.
bool start_game(game *playing);
// Undoes start_game, however far it came.
void stop_game(game *playing);
// Frees all that the game holds.
void end_game(game *playing);

// Reads the content and the scripts again. After a failure the game is as it was.
bool reload_game(game *playing);
// Under --watch. The first never waits, and the second lets an edit in progress end.
void reload_if_edited(game *playing);
void reload_once_settled(game *playing);

int tick_rate_of(const game *playing);
// How many steps the main world has run.
int64_t tick_of(const game *playing);

#endif
