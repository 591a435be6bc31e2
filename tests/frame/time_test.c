// Frames and ticks: groups, input, bridges, scenes, pausing and suspending.
#include "game.h"

#include <tenet/bake.h>

#include <math.h>

static const double tick = 1.0 / 60;

static void tell_step(tn_step *step) {
    tell("%s%d:%ld", (const char *)step->user, (int)step->tick, lround(step->dt * 600.0));
}

static void add_teller(const char *world) {
    ADD_SYSTEM(.name = world, .world = world, .run = tell_step, .user = (void *)world);
}

TEST(a_frame_runs_a_world_in_each_group) {
    ADD_WORLD(.name = "post", .group = TN_POST_FRAME);
    ADD_WORLD(.name = "play", .group = TN_GAMEPLAY);
    ADD_WORLD(.name = "pre", .group = TN_PRE_FRAME);
    static const char *const worlds[] = {"post", "play", "pre", "game"};
    for (int i = 0; i < 4; i++) add_teller(worlds[i]);
    start();
    tn_frame frame = tn_tick(game.runtime, tick / 2);
    assert_story("pre1:5 play1:5 post1:5");
    assert_float_equal(frame.fraction, 0.5, 0.0001);
    assert_int_equal(tn_tick(game.runtime, 2 * tick).ticks, 2);
    assert_story("pre2:20 game1:10 game2:10 play2:20 post2:20");
}

TEST(the_only_world_may_be_in_gameplay) {
    const char *paths[] = {TESTS_FOLDER "/per_frame", TESTS_FOLDER "/game"};
    tn_setup_free(game.setup);
    game.setup = NULL;
    tn_knowledge_free(game.knowledge);
    game.knowledge = tn_bake(&(tn_bake_desc){.paths = paths, .path_count = 2, .log = tn_log_to(stderr)});
    set_up_again((tn_setup_desc){0});
    add_teller("game");
    start();
    tn_tick(game.runtime, tick / 10);
    tn_tick(game.runtime, 1);
    play(1);
    assert_story("game1:1 game2:600 game3:10");
}

TEST(a_second_is_sixty_ticks_at_any_frame_rate) {
    start();
    for (int rate = 8; rate <= 360; rate++) {
        int ticks = 0;
        for (int i = 0; i < rate; i++) ticks += tn_tick(game.runtime, 1.0 / rate).ticks;
        assert_int_equal(ticks, 60);
    }
    assert_int_equal(tn_ticks_in(game.writer, 0.51), 31);
    assert_int_equal(tn_ticks_in(game.writer, 0), 1);
}

static void check_the_step(tn_step *step) {
    assert_float_equal(step->dt, tick, 1e-9);
}

TEST(slow_ticks_and_a_jump_of_the_clock_are_capped) {
    ADD_SYSTEM(.name = "Check", .run = check_the_step);
    start();
    // Each tick costs two periods, which the next frame is asked to make up.
    tn_frame frame = {.ticks = 1};
    for (int i = 0; i < 6; i++) tell("%d", (frame = tn_tick(game.runtime, 2 * tick * frame.ticks)).ticks);
    assert_story("2 4 8 8 8 8");
    assert_float_equal(frame.dropped_seconds, (8 * tick), 1e-6);
    frame = tn_tick(game.runtime, 3600);
    assert_int_equal(frame.ticks, 8);
    assert_float_equal(frame.dropped_seconds, (3600 - 8 * tick), 1e-3);
    assert_int_equal(tn_tick(game.runtime, 1e30).ticks, 8);
    assert_int_equal(tn_tick(game.runtime, 0).ticks, 0);

    const double wrong[] = {-1, NAN, INFINITY};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tn_tick(game.runtime, wrong[i]).status, TN_BAD_ARGUMENT);
        assert_heard(&game.diagnostics, TN_BAD_ARGUMENT, "finite time");
    }
}

TEST(pause_single_step_and_time_scale) {
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true);
    add_teller("game");
    add_teller("view");
    start();
    tn_pace pace = tn_pace_of(game.runtime);
    pace.paused = true;
    tn_set_pace(game.runtime, pace);
    tn_tick(game.runtime, 1);
    play(1);
    assert_story("view1:0 game1:10 view2:10");
    pace.paused = false;
    pace.time_scale = 0.5;
    pace.last_tick = 3;
    tn_set_pace(game.runtime, pace);
    tn_tick(game.runtime, 2 * tick);
    tn_tick(game.runtime, 8 * tick);
    assert_story("game2:10 view3:10 game3:10 view4:40");
}

// ---- Each thing once ----

typedef struct tally {
    int presses, releases, hits, bells;
    float turned;
} tally;

static void count_all(tn_step *step) {
    tally *seen = step->user;
    tn_action fire = tn_find_action(step->knowledge, "fire");
    seen->presses += tn_pressed(step, 7, fire);
    seen->releases += tn_released(step, 7, fire);
    seen->turned += tn_axis_value(step, 7, tn_find_axis(step->knowledge, "turn"));
    assert_false(tn_pressed(step, 0, fire));
    int count = 0;
    tn_signals(step, Hit, &count);
    seen->hits += count;
}

static void make_noise(tn_step *step) {
    tn_publish(step, Hit, NULL);
    tn_post(step, Bell, NULL);
}

static void count_bell(tn_step *step, UNUSED tn_entity self, UNUSED const void *bell) {
    ((tally *)step->user)->bells++;
}

TEST(frames_of_none_one_and_five_ticks_see_each_thing_once) {
    tally seen[2] = {0};
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true);
    ADD_SYSTEM(.name = "Count", .run = count_all, .user = seen, .consumes = TN_TYPES(Hit));
    ADD_SYSTEM(.name = "Noise", .run = make_noise, .publishes = TN_TYPES(Hit));
    ADD_SYSTEM(.name = "See", .world = "view", .run = count_all, .user = seen + 1, .consumes = TN_TYPES(Hit));
    ADD_HANDLER(.message = &Bell_type, .run = count_bell, .user = seen);
    ADD_BRIDGE(.name = "Forward", .to = "view", .forwards = TN_TYPES(Hit));
    start();
    static const int ticks[] = {0, 1, 5, 0, 0, 5, 1};
    for (int i = 0; i < 7; i++) {
        bool taps = i == 0 || i == 2 || i == 4;
        tn_push_action(game.runtime, 7, tn_find_action(game.knowledge, "fire"), taps);
        tn_push_action(game.runtime, 7, tn_find_action(game.knowledge, "fire"), false);
        tn_push_movement(game.runtime, 7, tn_find_axis(game.knowledge, "turn"), 3);
        assert_int_equal(tn_tick(game.runtime, ticks[i] * tick).ticks, ticks[i]);
    }
    for (int i = 0; i < 2; i++)
        tell("%d,%d,%d,%d,%g", seen[i].presses, seen[i].releases, seen[i].hits, seen[i].bells, (double)seen[i].turned);
    assert_story("3,3,12,12,21 3,3,12,0,21");
}

// ---- Bridges ----

static void cast_shadows(tn_step *source, tn_step *destination) {
    for (tn_batch batch = {0}; tn_next(source, &batch);) {
        const Position *at = tn_read(&batch, Position);
        for (int i = 0; i < batch.count; i++) {
            game.cast[7] = tn_counterpart_of(source, tn_entity_at(&batch, i));
            tn_edit(destination, game.cast[7], Shadow)->x = at[i].x;
        }
    }
}

static void hit_the_first(tn_step *step) {
    tn_publish(step, Hit, &(Hit){game.cast[0], (int32_t)tn_random_below(tn_random_of(step), 100)});
}

static void tell_hits(tn_step *step) {
    int count = 0;
    const Hit *hits = tn_signals(step, Hit, &count);
    for (int i = 0; i < count; i++) tell(tn_alive(step, hits[i].target) ? "shadow" : "nobody");
    tn_random_bits(tn_random_of(step));
}

static void start_with_shadows(bool omitted) {
    set_up_again((tn_setup_desc){.omit_presentation = omitted});
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true);
    ADD_WORLD(.name = "other");
    ADD_SYSTEM(.name = "Hit", .run = hit_the_first, .publishes = TN_TYPES(Hit));
    ADD_SYSTEM(.name = "Tell", .world = "view", .run = tell_hits, .consumes = TN_TYPES(Hit));
    ADD_BRIDGE(.name = "Cast", .to = "view", .run = cast_shadows, .query.with = TN_TYPES(Position),
               .grants = TN_TYPES(Shadow), .forwards = TN_TYPES(Hit));
    ADD_BRIDGE(.name = "Copy", .to = "other", .query.role = "Living", .being = "crate");
    start();
    game.cast[0] = spawn(being_goblin);
}

TEST(a_counterpart_is_made_and_destroyed_with_its_source) {
    start_with_shadows(false);
    const tn_step *view = tn_reader(game.runtime, "view");
    tn_edit(game.writer, game.cast[0], Position)->x = 8;
    play(1);
    assert_float_equal(tn_look(view, game.cast[7], Shadow)->x, 8, 0);
    assert_int_equal(count_with(tn_reader(game.runtime, "other"), Health), 1);
    tn_revoke(game.writer, game.cast[0], Position);
    play(2);
    assert_int_equal(count_with(view, Shadow), 0);
    tn_destroy(game.writer, game.cast[0]);
    spawn(being_rock);
    play(1);
    assert_int_equal(count_with(view, Shadow), 1);
    assert_int_equal(count_with(tn_reader(game.runtime, "other"), Health), 0);
    assert_story("shadow nobody nobody nobody");
}

TEST(omitting_presentation_changes_no_state) {
    start_with_shadows(false);
    play(3);
    uint64_t hash = tn_hash(game.runtime);
    start_with_shadows(true);
    play(3);
    assert_null(tn_reader(game.runtime, "view"));
    assert_int_equal(tn_hash(game.runtime), hash);
}

TEST(counterparts_follow_a_restore_and_signals_are_not_forwarded_twice) {
    start_with_shadows(false);
    const tn_step *view = tn_reader(game.runtime, "view");
    tn_snapshot *before = NULL;
    tn_snapshot *after = NULL;
    tn_take_snapshot(game.runtime, &before);
    tn_entity rock = spawn(being_rock);
    play(1);
    tn_entity shadow_of_rock = game.cast[7];
    tn_take_snapshot(game.runtime, &after);
    uint64_t hash = tn_hash(game.runtime);

    tn_restore(game.runtime, before);
    assert_int_equal(count_with(view, Shadow), 1);
    assert_int_equal(spawn(being_cart).bits, rock.bits);
    play(2);
    tn_entity shadow_of_cart = game.cast[7];
    assert_story("shadow shadow");

    tn_restore(game.runtime, after);
    assert_int_equal(tn_hash(game.runtime), hash);
    assert_int_equal(count_with(view, Shadow), 2);
    assert_false(tn_alive(view, shadow_of_rock) || tn_alive(view, shadow_of_cart));
    tn_snapshot_free(before);
    tn_snapshot_free(after);
}

// ---- Scenes, and suspending ----

static void tell_scene(tn_step *step, tn_scene scene) {
    tell("%s", tn_scene_name(step->knowledge, scene));
}

static void go_down(tn_step *step) {
    if (step->tick != 2) return;
    tn_change_scene(step, tn_find_scene(step->knowledge, "cellar"));
    tn_suspend(step, true);
    tn_edit_resource(step, Score)->points++;
    game.cast[0] = tn_spawn(step, being(being_rock));
    assert_true(tn_alive(step, tn_find_entity(step, "keeper")));
}

static void tell_update(tn_step *step, UNUSED tn_entity self) {
    tell("actor:%ld", lround(step->dt * 600.0));
}

TEST(changing_scene_keeps_only_the_persistent) {
    set_up_again((tn_setup_desc){.scene = "yard"});
    ADD_HOOKS(.on_scene = tell_scene, .on_update = go_down);
    ADD_BEHAVIOUR(.being = "acting", .on_destroy = tell_update);
    start();
    tn_entity hero = tn_find_entity(game.writer, "hero");
    tn_set_parent(game.writer, hero, tn_find_entity(game.writer, "keeper"));
    play(3);
    assert_story("yard cellar");
    assert_int_equal(tn_find_entity(game.writer, "hero").bits, hero.bits);
    assert_float_equal(tn_look(game.writer, hero, Position)->x, 1, 0);
    assert_int_equal(tn_parent_of(game.writer, tn_find_entity(game.writer, "sword")).bits, hero.bits);
    assert_int_equal(count_matches(game.writer, (tn_query_desc){0}), 3);
    assert_false(tn_suspended(game.writer) || tn_alive(game.writer, game.cast[0]));
    assert_int_equal(tn_resource(game.writer, Score)->points, 6);
}

static void work_the_menu(tn_step *step) {
    tell("menu:%ld", lround(step->dt * 600.0));
    tn_publish(step, Hit, NULL);
    tn_post(step, Bell, NULL);
    if (step->tick == 2 || step->tick == 4) tn_suspend(step, step->tick == 2);
}

TEST(suspending_stops_systems_and_behaviours_and_loses_no_signal) {
    tally seen = {0};
    ADD_HOOKS(.on_update = work_the_menu);
    ADD_BEHAVIOUR(.being = "acting", .on_spawn = tell_update, .on_update = tell_update);
    ADD_SYSTEM(.name = "Count", .run = count_all, .user = &seen, .consumes = TN_TYPES(Hit));
    ADD_HANDLER(.message = &Bell_type, .run = count_bell, .user = &seen);
    start();
    play(2);
    spawn(being_actor);
    play(1);
    assert_story("menu:10 menu:10 menu:0");
    assert_int_equal(seen.hits, 1);
    assert_int_equal(seen.bells, 3);
    play(1);
    assert_story("menu:0 actor:10 actor:10");
    assert_int_equal(seen.hits, 4);
}

RUN_TESTS(GAME_CASE(a_frame_runs_a_world_in_each_group), GAME_CASE(the_only_world_may_be_in_gameplay),
          GAME_CASE(a_second_is_sixty_ticks_at_any_frame_rate),
          GAME_CASE(slow_ticks_and_a_jump_of_the_clock_are_capped), GAME_CASE(pause_single_step_and_time_scale),
          GAME_CASE(frames_of_none_one_and_five_ticks_see_each_thing_once),
          GAME_CASE(a_counterpart_is_made_and_destroyed_with_its_source),
          GAME_CASE(omitting_presentation_changes_no_state),
          GAME_CASE(counterparts_follow_a_restore_and_signals_are_not_forwarded_twice),
          GAME_CASE(changing_scene_keeps_only_the_persistent),
          GAME_CASE(suspending_stops_systems_and_behaviours_and_loses_no_signal))
