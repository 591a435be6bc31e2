// The game that the frame's tests play, and the story that its systems and callbacks tell of what they saw.
#ifndef TESTS_FRAME_GAME_H
#define TESTS_FRAME_GAME_H

#include "proving_ground.h"
#include "support/test.h"

#include <tenet/history.h>
#include <tenet/input.h>

#define UNUSED __attribute__((unused))

typedef struct fixture {
    tn_knowledge *knowledge;
    tn_setup *setup;
    tn_runtime *runtime;
    tn_step *writer; // of the main world
    heard diagnostics;
    char story[2048];
    tn_entity cast[8]; // whoever a test's systems need to know
} fixture;

extern fixture game;

// For RUN_TESTS: the test starts with an empty set-up, and must leave no diagnostic unclaimed.
#define GAME_CASE(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)
int open_game(void **state);
int close_game(void **state);

// Drops the set-up or the runtime, and starts another set-up. The Knowledge and the log are filled in.
void set_up_again(tn_setup_desc desc);
#define ADD_SYSTEM(...) tn_add_system(game.setup, &(tn_system_desc){__VA_ARGS__})
#define ADD_HOOKS(...) tn_add_hooks(game.setup, &(tn_hooks_desc){__VA_ARGS__})
#define ADD_WORLD(...) tn_add_world(game.setup, &(tn_world_desc){__VA_ARGS__})
#define ADD_BRIDGE(...) tn_add_bridge(game.setup, &(tn_bridge_desc){__VA_ARGS__})
#define ADD_BEHAVIOUR(...) tn_add_behaviour(game.setup, &(tn_behaviour_desc){__VA_ARGS__})
#define ADD_HANDLER(...) tn_add_handler(game.setup, &(tn_handler_desc){__VA_ARGS__})
void start(void);
// Asserts that the set-up is refused in these words, and starts another.
#define assert_refused(status, words) check_refused(status, words, __FILE__, __LINE__)
void check_refused(tn_status status, const char *words, const char *file, int line);

// Asserts that each frame is sound.
void play(int ticks);
tn_being being(tn_token token);
tn_entity spawn(tn_token token);
tn_query query_of(tn_query_desc desc);
int count_matches(const tn_step *step, tn_query_desc desc);
#define count_with(step, ...) count_matches(step, (tn_query_desc){.with = TN_TYPES(__VA_ARGS__)})
void do_nothing(tn_step *step);

// Adds a word to the story.
void tell(const char *format, ...) TN_PRINTF(1, 2);
// Asserts what has been told, and forgets it.
#define assert_story(expected)                     \
    do {                                           \
        assert_string_equal(game.story, expected); \
        game.story[0] = '\0';                      \
    } while (0)

#endif
