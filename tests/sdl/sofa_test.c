// Several players at one window: whose keys and pads are whose.
#include "support/scratch.h"

#include "sdl/input_map.h"

#include <tenet/bake.h>
#include <tenet/tenet.h>

#include <stdlib.h>

typedef struct sofa {
    heard diagnostics;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_allocator allocator;
    tn_input_map map;
} sofa;

static void sit_down(sofa *us) {
    put_scratch_file("game/tenet.yaml", "{name: game, format: 2, players: 3, input: {jump: [Space, player2.Return, "
                                        "pad.south]}, axes: {walk: [[A, D], [player2.Left, player2.Right]]}}");
    tn_log log = log_into(&us->diagnostics);
    us->knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){"game"}, .path_count = 1, .log = log});
    us->runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = us->knowledge, .log = log}));
    assert_true(tn_bind_inputs(&us->map, &us->allocator, us->knowledge));
}

static void get_up(sofa *us) {
    assert_silent(&us->diagnostics);
    tn_free_input_map(&us->map, &us->allocator);
    tn_runtime_free(us->runtime);
    tn_knowledge_free(us->knowledge);
}

static void set_key(sofa *us, SDL_Scancode code, bool down) {
    SDL_KeyboardEvent key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = code, .down = down};
    tn_handle_input_event(&us->map, us->runtime, &(SDL_Event){.key = key});
    tn_single_step(us->runtime);
}

static void set_button(sofa *us, int pad, bool down) {
    tn_set_input(&us->map, us->runtime, pad, (tn_input_source){TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_SOUTH}, down);
    tn_single_step(us->runtime);
}

static float walk(const sofa *us, int player) {
    return tn_axis_value(tn_reader(us->runtime, NULL), player, tn_find_axis(us->knowledge, "walk"));
}

static bool jumps(const sofa *us, int player) {
    return tn_held(tn_reader(us->runtime, NULL), player, tn_find_action(us->knowledge, "jump"));
}

static bool is_in(const sofa *us, int player) {
    return tn_has_player(tn_reader(us->runtime, NULL), player);
}

TEST(each_has_their_own_keys_and_joins_by_pressing_an_action) {
    sofa us = {0};
    sit_down(&us);
    set_key(&us, SDL_SCANCODE_A, true);
    set_key(&us, SDL_SCANCODE_RIGHT, true);
    assert_true(walk(&us, 0) == -1 && walk(&us, 1) == 1 && !is_in(&us, 1));
    set_key(&us, SDL_SCANCODE_RETURN, true);
    assert_true(!jumps(&us, 0) && jumps(&us, 1) && is_in(&us, 1));
    set_button(&us, 2, true);
    set_button(&us, 3, true);
    assert_true(jumps(&us, 2) && is_in(&us, 2) && !is_in(&us, 3));

    tn_push_axis(us.runtime, 1, tn_find_axis(us.knowledge, "walk"), 0);
    tn_push_all_inputs(&us.map, us.runtime);
    tn_single_step(us.runtime);
    assert_true(walk(&us, 1) == 1);
    tn_release_keys(&us.map, us.runtime);
    tn_single_step(us.runtime);
    assert_true(walk(&us, 1) == 0 && !jumps(&us, 1));
    get_up(&us);
}

TEST(with_the_others_elsewhere_every_device_is_one_players) {
    sofa us = {0};
    sit_down(&us);
    tn_pace pace = tn_pace_of(us.runtime);
    pace.remote_players = ~1U;
    tn_set_pace(us.runtime, pace);
    set_key(&us, SDL_SCANCODE_RETURN, true);
    set_button(&us, 2, true);
    set_key(&us, SDL_SCANCODE_RETURN, false);
    assert_true(jumps(&us, 0) && !jumps(&us, 2) && !is_in(&us, 1) && !is_in(&us, 2));
    set_button(&us, 2, false);
    assert_false(jumps(&us, 0));
    get_up(&us);
}

RUN_TESTS(SCRATCH_CASE(each_has_their_own_keys_and_joins_by_pressing_an_action),
          SCRATCH_CASE(with_the_others_elsewhere_every_device_is_one_players))
