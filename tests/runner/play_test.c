// The runner, played with no window, from the pack and the libraries that its own program uses.
#include "support/test.h"
#include "view.h"

#include <math.h>
#include <stdlib.h>

enum { GROUND = 440 };

static struct {
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_step *game;
    controls bound;
    int landings;
} the;

static void count_landing(__attribute__((unused)) tn_step *step, __attribute__((unused)) tn_entity self,
                          __attribute__((unused)) const void *landing) {
    the.landings++;
}

static void start(tn_setup_desc desc) {
    tn_runtime_free(the.runtime);
    desc.knowledge = the.knowledge;
    desc.contract = &content_contract;
    desc.log = tn_log_to(stderr);
    tn_setup *setup = tn_setup_new(&desc);
    add_law(setup, &the.bound);
    add_view(setup);
    tn_add_handler(setup, &(tn_handler_desc){.message = &Landed_type, .run = count_landing});
    the.runtime = tn_runtime_new(setup);
    assert_non_null(the.runtime);
    the.game = tn_writer(the.runtime, NULL);
    the.landings = 0;
}

static int open_runner(__attribute__((unused)) void **state) {
    the.runtime = NULL;
    the.knowledge = tn_load_pack(&(tn_pack_desc){.path = PACK, .log = tn_log_to(stderr)});
    start((tn_setup_desc){0});
    return 0;
}

static int close_runner(__attribute__((unused)) void **state) {
    tn_runtime_free(the.runtime);
    tn_knowledge_free(the.knowledge);
    return 0;
}

#define RUNNER_CASE(name) cmocka_unit_test_setup_teardown(name, open_runner, close_runner)

static void play(int ticks) {
    for (int i = 0; i < ticks; i++) assert_int_equal(tn_single_step(the.runtime).status, TN_OK);
}

static void tap(tn_action action) {
    tn_push_action(the.runtime, 0, action, true);
    tn_push_action(the.runtime, 0, action, false);
}

static void steer(float direction) {
    tn_push_axis(the.runtime, 0, the.bound.run, direction);
}

static tn_entity named(const char *name) {
    return tn_find_entity(the.game, name);
}

static Position at(tn_entity runner) {
    return *tn_look(the.game, runner, Position);
}

// Returns how high she went. `*ticks` is how long she was in the air.
static float leap(tn_entity runner, int second_press, int *ticks) {
    float highest = 0;
    *ticks = 0;
    tn_push_action(the.runtime, 0, the.bound.jump, true);
    do {
        if (++*ticks == second_press) tn_push_action(the.runtime, 0, the.bound.jump, false);
        tn_push_action(the.runtime, 0, the.bound.jump, true);
        play(1);
        highest = fmaxf(highest, GROUND - at(runner).y);
    } while (at(runner).y < GROUND && *ticks < 1000);
    return highest;
}

TEST(a_jump_has_its_height_and_time_and_starts_only_from_the_ground) {
    int ticks = 0;
    assert_float_equal(leap(named("player"), 10, &ticks), (820.0 * 820 / (2 * 2200)), 0.2);
    assert_int_equal(ticks, 45); // 2 * 820 / 2200 seconds, rounded up
    play(5);                     // with the key still held
    assert_float_equal(at(named("player")).y, GROUND, 0);
}

TEST(a_double_jump_is_content_alone) {
    tn_entity ghost = tn_spawn(the.game, tn_find_being(the.knowledge, "leaping_ghost"));
    tn_edit(the.game, ghost, Input)->use = tn_ref(the.knowledge, Behaviour, being_keyboard);
    int ticks = 0;
    assert_float_equal(leap(ghost, 23, &ticks), (820.0 * 820 / 2200), 0.5);
}

TEST(the_nine_recipes_each_keep_their_edge_rule) {
    static const char *const recipes[3][3] = {{"player", "wrapping_player", "free_player"},
                                              {"stopping_ghost", "ghost", "free_ghost"},
                                              {"stopping_shadow", "wrapping_shadow", "shadow"}};
    for (int way = -1; way <= 1; way += 2) {
        start((tn_setup_desc){0});
        tn_entity lure = tn_spawn(the.game, (tn_being){0});
        tn_grant(the.game, lure, Position, &(Position){(float)way * 5000, GROUND});
        tn_entity runners[3][3];
        for (int edge = 0; edge < 3; edge++) {
            for (int input = 0; input < 3; input++)
                runners[input][edge] = tn_spawn(the.game, tn_find_being(the.knowledge, recipes[input][edge]));
            tn_edit(the.game, runners[1][edge], Haunt)->heading = way < 0 ? Haunt_heading_left : Haunt_heading_right;
            tn_edit(the.game, runners[2][edge], Follow)->leader = lure;
        }
        steer((float)way);
        play(120);
        // Each has run 720 from the middle. She stops 440 from it, and a lap is 1,200.
        for (int input = 0; input < 3; input++) {
            assert_float_equal(at(runners[input][0]).x, (480 + way * 440), 0.01);
            assert_float_equal(at(runners[input][1]).x, (480 + way * (720 - 1200)), 0.01);
            assert_float_equal(at(runners[input][2]).x, (480 + way * 720), 0.01);
        }
    }
}

TEST(the_shadow_closes_the_gap_and_jumps_when_her_leader_does) {
    play(60);
    float gap = at(named("player")).x - at(named("shadow")).x;
    assert_true(gap > 60 && gap <= 70);
    assert_int_equal(tn_look(the.game, named("shadow"), Pose)->stance, Pose_stance_standing);
    tap(the.bound.jump);
    play(2);
    assert_true(at(named("shadow")).y < GROUND);
    assert_int_equal(tn_look(the.game, named("shadow"), Pose)->stance, Pose_stance_jumping);
}

TEST(she_faces_the_way_she_last_ran_and_legs_keep_their_pace) {
    steer(-1);
    play(15);
    assert_float_equal(tn_look(the.game, named("player"), Pose)->phase, 3.5, 0.001);
    steer(0);
    play(1);
    assert_true(tn_look(the.game, named("player"), Pose)->faces_left);
    assert_float_equal(at(named("green")).x, (700 - 16 * 6 * 1.25), 0.01);
    assert_float_equal(at(named("red")).x, (150 + 16 * 6 * 0.8), 0.01);
}

TEST(tab_hands_the_player_to_the_red_ghost_and_back) {
    assert_contains(title_of(the.runtime), "keyboard");
    tap(the.bound.demo);
    play(1);
    steer(1);
    play(10);
    assert_contains(title_of(the.runtime), "demo, following");
    assert_float_equal(at(named("player")).x, 420, 0.01);
    tap(the.bound.demo);
    play(11);
    assert_contains(title_of(the.runtime), "keyboard");
    assert_float_equal(at(named("player")).x, (420 - 6 + 60), 0.01);
}

// Returns how many puffs are newer than `*newest`, and checks that no figure is drawn across the screen.
static int look_at_the_view(uint64_t *newest) {
    const tn_step *view = tn_reader(the.runtime, VIEW_WORLD);
    tn_query query;
    tn_make_query(the.knowledge, &(tn_query_desc){.optional = TN_TYPES(Puff, Figure)}, tn_log_to(stderr), &query);
    uint64_t seen = *newest;
    int puffs = 0;
    for (tn_batch batch = {0}; tn_next_in(view, &query, &batch);) {
        const Figure *figures = tn_read(&batch, Figure);
        for (int i = 0; i < batch.count; i++) {
            uint64_t order = tn_spawn_order_of(view, tn_entity_at(&batch, i));
            if (figures) assert_true(fabsf(figures[i].to[0] - figures[i].from[0]) < 8);
            puffs += tn_read(&batch, Puff) && order > seen;
            if (order > *newest) *newest = order;
        }
    }
    return puffs;
}

TEST(each_landing_raises_one_puff_at_any_frame_rate) {
    static const int rates[] = {30, 60, 144};
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        start((tn_setup_desc){.seed = 7});
        uint64_t newest = 0;
        int puffs = 0;
        for (int frame = 0; frame < 20 * rates[i]; frame++) {
            assert_int_equal(tn_tick(the.runtime, 1.0 / rates[i]).status, TN_OK);
            puffs += look_at_the_view(&newest);
        }
        // Three ghosts try 0.5 times a second for 20 seconds, and some tries come in the air.
        assert_in_range(the.landings, 12, 35);
        assert_int_equal(puffs, the.landings);
        assert_int_equal(tn_resource(tn_reader(the.runtime, VIEW_WORLD), Thuds)->count, the.landings);
        hashes[i] = tn_hash(the.runtime);
        assert_int_equal(hashes[i], hashes[0]);
    }
}

// ---- Determinism ----

static void play_tick_of_script(int tick) {
    steer((float)(tick / 50 % 3 - 1));
    if (tick % 37 == 0) tap(the.bound.jump);
    if (tick % 130 == 0) tap(the.bound.demo);
    play(1);
}

static void guess_wrong_and_roll_back(void) {
    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(the.runtime, &snapshot), TN_OK);
    play_tick_of_script(0);
    play(1);
    assert_int_equal(tn_restore(the.runtime, snapshot), TN_OK);
    tn_snapshot_free(snapshot);
}

static void continue_from_a_save(void) {
    gathered save = {0};
    assert_int_equal(tn_save(the.runtime, output_into(&save)), TN_OK);
    start((tn_setup_desc){.seed = 99});
    assert_int_equal(tn_load(the.runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
    free(save.text);
}

static uint64_t play_script(tn_setup_desc desc, void (*disturb)(void), int period) {
    start(desc);
    for (int tick = 1; tick <= 400; tick++) {
        if (disturb && tick % period == 0) disturb();
        play_tick_of_script(tick);
    }
    return tn_hash(the.runtime);
}

TEST(threads_rollbacks_saves_and_the_view_change_nothing) {
    uint64_t hash = play_script((tn_setup_desc){.seed = 3}, NULL, 0);
    assert_int_not_equal(play_script((tn_setup_desc){.seed = 4}, NULL, 0), hash);
    assert_int_equal(play_script((tn_setup_desc){.seed = 3, .threads = 4, .always_thread = true}, NULL, 0), hash);
    assert_int_equal(play_script((tn_setup_desc){.seed = 3, .omit_presentation = true}, NULL, 0), hash);
    assert_int_equal(play_script((tn_setup_desc){.seed = 3}, guess_wrong_and_roll_back, 1), hash);
    assert_int_equal(play_script((tn_setup_desc){.seed = 3}, continue_from_a_save, 23), hash);
}

RUN_TESTS(RUNNER_CASE(a_jump_has_its_height_and_time_and_starts_only_from_the_ground),
          RUNNER_CASE(a_double_jump_is_content_alone), RUNNER_CASE(the_nine_recipes_each_keep_their_edge_rule),
          RUNNER_CASE(the_shadow_closes_the_gap_and_jumps_when_her_leader_does),
          RUNNER_CASE(she_faces_the_way_she_last_ran_and_legs_keep_their_pace),
          RUNNER_CASE(tab_hands_the_player_to_the_red_ghost_and_back),
          RUNNER_CASE(each_landing_raises_one_puff_at_any_frame_rate),
          RUNNER_CASE(threads_rollbacks_saves_and_the_view_change_nothing))
