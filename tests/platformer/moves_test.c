// Running, jumping and falling.
#include "course.h"

#include <math.h>

static const char field[] = "..............................\n"
                            "..@...........................\n"
                            "##############################\n";

// Plays until the hero is on its way down, and returns how far it rose.
static float rise(course *played) {
    float start = feet_of(played);
    do play(played, 1);
    while (hero(played, Motion)->y < 0);
    return start - feet_of(played);
}

static void fall_until(course *played, float feet) {
    for (int i = 0; i < 600 && (hero(played, Motion)->y <= 0 || feet_of(played) < feet); i++) play(played, 1);
}

TEST(running_has_its_own_rates_on_the_ground_and_in_the_air) {
    course *played = open_course(field, .content = "patches: {hero: {Run: {acceleration: 600, friction: 1200, "
                                                   "air_acceleration: 120, air_friction: 60}}}");
    tilt(played, 1, 0);
    play(played, 5);
    assert_float_equal(hero(played, Motion)->x, 50, 1e-3);
    play(played, 30);
    assert_float_equal(hero(played, Motion)->x, 100, 0);
    tilt(played, 0, 0);
    hold_jump(played, true);
    play(played, 11);
    assert_float_equal(hero(played, Motion)->x, 100 - 20 - 10, 1e-3);
    tilt(played, -1, 0);
    play(played, 10);
    assert_float_equal(hero(played, Motion)->x, 70 - 20, 1e-3);
    assert_int_equal(hero(played, Motion)->facing, -1);
    close_course(played);
}

TEST(a_fall_reaches_its_top_speed_and_lands_once) {
    course *played = open_course(field);
    assert_int_equal(played->landings, 0);
    hero(played, Position)->y = -400;
    play(played, 40);
    assert_float_equal(hero(played, Motion)->y, 360, 0);
    play(played, 100);
    assert_float_equal(feet_of(played), 32, 0);
    assert_int_equal(played->landings, 1);
    assert_float_equal(played->last_landing.speed, 360, 0);
    close_course(played);
}

TEST(an_early_release_shortens_a_jump) {
    course *played = open_course(field);
    float lower = 0;
    for (int ticks = 1; ticks < 20; ticks += 6) {
        hold_jump(played, true);
        play(played, ticks);
        hold_jump(played, false);
        (void)rise(played);
        float height = 32 - feet_of(played);
        assert_true(height > lower && height < 52);
        lower = height;
        play(played, 60);
    }
    assert_int_equal(played->jumps, 4);
    close_course(played);
}

static int jumps_after_ledge(int ticks_late) {
    course *played = open_course("@...\n#...\n");
    tilt(played, 1, 0);
    while (hero(played, Surroundings)->ground) play(played, 1);
    play(played, ticks_late - 1);
    hold_jump(played, true);
    play(played, 1);
    int jumps = played->jumps;
    close_course(played);
    return jumps;
}

TEST(the_grace_after_a_ledge_lasts_its_time) {
    assert_int_equal(jumps_after_ledge(6), 1);
    assert_int_equal(jumps_after_ledge(7), 0);
}

TEST(a_press_waits_for_the_ground_but_not_for_long) {
    for (int early = 6; early <= 7; early++) {
        course *played = open_course(field);
        hero(played, Position)->y -= 6.0F * (float)early - 1;
        hero(played, Motion)->y = 360;
        *hero(played, Surroundings) = (Surroundings){0};
        hero(played, Stance)->grace = 0;
        hold_jump(played, true);
        play(played, 20);
        assert_int_equal(played->jumps, early == 6);
        close_course(played);
    }
}

TEST(air_jumps_are_counted_and_come_back_on_the_ground) {
    course *played = open_course(field, .content = "patches: {hero: {Jump: {air_jumps: 1}}}");
    for (int round = 1; round <= 2; round++) {
        for (int press = 0; press < 3; press++) {
            hold_jump(played, false);
            hold_jump(played, true);
            if (press < 2) assert_float_equal(rise(played), 52, 0.01);
        }
        play(played, 90);
        assert_int_equal(played->jumps, 2 * round);
        assert_int_equal(played->last_jump.from, Jumped_from_air);
    }
    close_course(played);
}

TEST(a_ceiling_ends_a_jump) {
    course *played = open_course("###\n...\n.@.\n###\n");
    hold_jump(played, true);
    assert_float_equal(rise(played), 32 - 14, 0);
    play(played, 40);
    assert_int_equal(played->bumps, 1);
    assert_int_equal(played->landings, 1);
    close_course(played);
}

static const char shaft[] = "#....#\n#....#\n#....#\n#....#\n#....#\n#...@#\n######\n";

TEST(a_wall_slows_a_fall_and_can_be_jumped_from) {
    course *played = open_course(shaft, .content = "patches: {hero: {WallSlide: {}, WallJump: {}}}");
    tilt(played, 1, 0);
    hold_jump(played, true);
    fall_until(played, 70);
    assert_true(hero(played, Stance)->sliding);
    assert_float_equal(hero(played, Motion)->y, 50, 0);
    hold_jump(played, false);
    hold_jump(played, true);
    play(played, 1 + 9);
    assert_int_equal(played->last_jump.from, Jumped_from_wall);
    assert_float_equal(hero(played, Motion)->x, -120, 0);
    assert_int_equal(hero(played, Motion)->facing, -1);
    play(played, 1);
    assert_true(hero(played, Motion)->x > -120);
    close_course(played);
}

TEST(without_those_options_a_wall_is_no_help) {
    course *played = open_course(shaft);
    tilt(played, 1, 0);
    hold_jump(played, true);
    fall_until(played, 55);
    assert_true(hero(played, Motion)->y > 100);
    hold_jump(played, false);
    hold_jump(played, true);
    play(played, 2);
    assert_int_equal(played->jumps, 1);
    close_course(played);
}

TEST(each_body_obeys_its_own_player) {
    course *played =
        open_course(field, .placements = "other: {$being: hero, Position: {x: 40, y: 25}, PlayerInput: {player: 8}}");
    tn_push_axis(played->runtime, 7, tn_find_axis(played->knowledge, "move_x"), 1);
    hold_jump(played, true);
    play(played, 10);
    assert_true(part_of(played, "other", Position)->x > 45 && part_of(played, "other", Position)->y == 25);
    assert_true(hero(played, Position)->x == 40 && hero(played, Position)->y < 0);
    close_course(played);
}

// Returns how often it turned.
static int watch_walker(course *played, float left, float right) {
    int turns = 0;
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 0; i < 900; i++) {
        int facing = part_of(played, "walker", Motion)->facing;
        play(played, 1);
        turns += facing != part_of(played, "walker", Motion)->facing;
        least = fminf(least, part_of(played, "walker", Position)->x);
        most = fmaxf(most, part_of(played, "walker", Position)->x);
        assert_true(part_of(played, "walker", Surroundings)->ground);
    }
    assert_float_equal(least, left, 2);
    assert_float_equal(most, right, 2);
    return turns;
}

// The drop at the right is one cell, which a slope as wide as the walker could nearly be.
static const char hill[] = "#.....ab#\\...\n"
                           "#w../#####-..\n"
                           "#############\n";

TEST(a_patroller_crosses_slopes_and_turns_at_walls_and_ledges) {
    course *played = open_course(hill);
    assert_true(watch_walker(played, 16 + 6, 176 - 6) >= 4);
    close_course(played);
}

TEST(states_turn_a_walker_by_its_sensors) {
    course *played =
        open_course(hill, .content = "patches: {walker: {Patrol: $remove, $concepts: [Agent], "
                                     "Brain: {state: east}}}\n"
                                     "beings:\n"
                                     "  east: {$concepts: [State], Walk: {pace: 0.5}, StateLinks: {links: "
                                     "[{to: west, when: ledge_ahead > 0}]}}\n"
                                     "  west: {$concepts: [State], Walk: {pace: -0.5}, StateLinks: {links: "
                                     "[{to: east, when: wall_ahead > 0}]}}\n");
    assert_true(watch_walker(played, 16 + 6, 176 - 6) >= 4);
    close_course(played);
}

TEST(a_hopper_jumps_to_its_full_height_each_time_it_lands) {
    course *played = open_course(field, .content = "patches: {hero: {PlayerInput: $remove, Hop: {}}}");
    assert_float_equal(rise(played), 52, 0.01);
    play(played, 110);
    assert_int_equal(played->jumps, 4);
    close_course(played);
}

TEST(a_sprite_is_mirrored_to_the_way_that_its_body_faces) {
    for (int has_kit = 0; has_kit < 2; has_kit++) {
        course *played = open_course(field, .content = "patches: {hero: {Sprite: {}}}", .has_kit = has_kit);
        const tn_step *view = tn_reader(played->runtime, TN_VIEW_WORLD);
        tn_query sprites;
        tn_make_query(played->knowledge, &(tn_query_desc){.with = TN_TYPES(Sprite)}, tn_log_nowhere(), &sprites);
        for (int way = -1; way <= 1; way += 2) {
            tilt(played, (float)way, 0);
            play(played, 1);
            tn_batch batch = {0};
            assert_true(tn_next_in(view, &sprites, &batch));
            assert_int_equal(tn_read(&batch, Sprite)->flip_x, way < 0);
        }
        close_course(played);
    }
}

static float camera_x(const course *played) {
    return tn_resource(tn_reader(played->runtime, TN_VIEW_WORLD), ViewCamera)->to[0];
}

TEST(the_camera_rests_in_its_dead_zone_and_looks_ahead) {
    course *played = open_course(field, .content = "patches: {hero: {CameraFocus: {confined: false}, "
                                                   "CameraLead: {dead_zone: [20, 0], ahead: [30, 0]}}}");
    assert_float_equal(camera_x(played), 40 + 30, 0);
    hero(played, Position)->x -= 9;
    play(played, 10);
    assert_float_equal(camera_x(played), 40 + 30, 0);
    for (int way = 1; way >= -1; way -= 2) {
        tilt(played, (float)way, 0);
        play(played, 150);
        assert_float_equal(camera_x(played), hero(played, Position)->x + (float)way * (30 - 10), 0.1);
    }
    close_course(played);
}

RUN_TESTS(CASE(running_has_its_own_rates_on_the_ground_and_in_the_air),
          CASE(a_fall_reaches_its_top_speed_and_lands_once), CASE(an_early_release_shortens_a_jump),
          CASE(the_grace_after_a_ledge_lasts_its_time), CASE(a_press_waits_for_the_ground_but_not_for_long),
          CASE(air_jumps_are_counted_and_come_back_on_the_ground), CASE(a_ceiling_ends_a_jump),
          CASE(a_wall_slows_a_fall_and_can_be_jumped_from), CASE(without_those_options_a_wall_is_no_help),
          CASE(each_body_obeys_its_own_player), CASE(a_patroller_crosses_slopes_and_turns_at_walls_and_ledges),
          CASE(states_turn_a_walker_by_its_sensors), CASE(a_hopper_jumps_to_its_full_height_each_time_it_lands),
          CASE(a_sprite_is_mirrored_to_the_way_that_its_body_faces),
          CASE(the_camera_rests_in_its_dead_zone_and_looks_ahead))
