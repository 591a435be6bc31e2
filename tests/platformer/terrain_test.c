// One-way platforms, slopes, ladders, moving platforms and hazards, and the kit's law beside them.
#include "course.h"

#include <math.h>

TEST(a_one_way_platform_is_jumped_through_stood_on_and_dropped_through) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        course *played = open_course("---\n---\n.@.\n###\n", .tick_rate = rate);
        hold_jump(played, true);
        play(played, rate);
        assert_float_equal(feet_of(played), 0, 0);
        assert_int_equal(played->bumps, 0);
        tilt(played, 0, 1);
        play(played, 2);
        for (int feet = 16; feet <= 48; feet += 32) {
            hold_jump(played, false);
            hold_jump(played, true);
            play(played, rate);
            assert_float_equal(feet_of(played), (float)feet, 0);
        }
        assert_int_equal(played->jumps, 1);
        close_course(played);
    }
}

TEST(slopes_are_run_up_and_down_at_full_speed_with_no_hop) {
    course *played = open_course("........./\\.......\n"
                                 "......ab###\\......\n"
                                 "@.../#######\\.....\n"
                                 "##################\n");
    for (int way = 1; way >= -1; way -= 2) {
        tilt(played, (float)way, 0);
        hero(played, Motion)->x = 100.0F * (float)way;
        float start = hero(played, Position)->x;
        float highest = INFINITY;
        for (int i = 0; i < 150; i++) {
            play(played, 1);
            assert_true(hero(played, Surroundings)->ground && !hero(played, Surroundings)->wall);
            highest = fminf(highest, feet_of(played));
        }
        assert_float_equal(hero(played, Position)->x, start + 250.0F * (float)way, 0.01);
        assert_float_equal(highest, 0, 1e-4);
    }
    close_course(played);
}

TEST(a_body_rests_on_a_slope_unless_it_is_too_steep) {
    static const char rows[] = "...@.\n.../#\n../##\n#####\n";
    course *played = open_course(rows);
    play(played, 60);
    assert_float_equal(hero(played, Position)->x, 56, 0);
    assert_float_equal(feet_of(played), 19, 1e-4);
    hero(played, Feet)->slope = 0.5F;
    tilt(played, 0, 0);
    play(played, 60);
    assert_float_equal(feet_of(played), 48, 0);
    tilt(played, 1, 0);
    play(played, 60);
    assert_true(feet_of(played) == 48 && hero(played, Surroundings)->wall_ahead);
    close_course(played);
}

TEST(a_low_edge_is_walked_over_and_a_higher_one_is_a_wall) {
    course *played = open_course("@.......\n########\n",
                                 .placements = "rug: {$being: none, Position: {x: 40, y: 15}, Collider: {height: 2}}, "
                                               "kerb: {$being: none, Position: {x: 88, y: 14}, Collider: {height: 4}}");
    tilt(played, 1, 0);
    play(played, 90);
    assert_float_equal(hero(played, Position)->x, 80 - 5, 0);
    assert_int_equal(played->landings, 0);
    close_course(played);
}

TEST(a_ladder_is_climbed_through_a_hole_stood_on_and_climbed_down) {
    course *played =
        open_course("#H#\n.H.\n.H.\n---\n", .placements = "hero: {$being: hero, Position: {x: 18, y: 41}}");
    tilt(played, 0, -1);
    play(played, 20);
    tilt(played, 0, 0);
    play(played, 20);
    assert_float_equal(feet_of(played), 48 - 20, 1e-3);
    tilt(played, 0, -1);
    play(played, 60);
    assert_true(feet_of(played) == 0 && !hero(played, Stance)->climbing);
    tilt(played, 0, 1);
    play(played, 90);
    assert_true(feet_of(played) == 48 && !hero(played, Stance)->climbing);
    tilt(played, 0, -1);
    play(played, 5);
    hold_jump(played, true);
    play(played, 2);
    assert_true(played->last_jump.from == Jumped_from_ladder && !hero(played, Stance)->climbing);
    close_course(played);
}

TEST(a_ladder_leads_down_through_a_one_way_platform_that_it_passes) {
    course *played =
        open_course(".@.\n---\n...\n###\n",
                    .placements = "rope: {$being: ladder, Position: {x: 24, y: 24}, Collider: {height: 48}}");
    tilt(played, 0, 1);
    play(played, 60);
    assert_float_equal(feet_of(played), 48, 0);
    close_course(played);
}

TEST(a_platform_carries_its_rider_in_every_direction) {
    for (int speed = 7; speed < 8000; speed *= 10) {
        course *played = open_course(".@.\n", .placements = "lift: {$being: lift, Position: {x: 20, y: 20}, "
                                                            "Shuttle: {loop: true, speed: 0}, Path: {points: "
                                                            "[[20, 20], [90, -30], [90, 300], [-200, 20]]}}");
        part_of(played, "lift", Shuttle)->speed = (float)speed;
        part_of(played, "lift", Platform)->one_way = speed == 70;
        for (int i = 0; i < 400; i++) {
            play(played, 1);
            assert_float_equal(hero(played, Position)->x, part_of(played, "lift", Position)->x + 4, 0.01);
            assert_float_equal(feet_of(played), part_of(played, "lift", Position)->y - 4, 0.001);
        }
        assert_int_equal(played->landings + played->crushes, 0);
        close_course(played);
    }
}

TEST(a_shuttle_rests_at_each_end_and_comes_back) {
    course *played = open_course(".\n", .placements = "lift: {$being: lift, Shuttle: {speed: 60, wait: 0.5}, "
                                                      "Path: {points: [[0, 0], [10, 0], [10, 20]]}}");
    static const float places[][2] = {{0, 0}, {0, 0}, {10, 5}, {10, 20}, {10, 20}, {10, 20}, {10, 5}, {0, 0}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        play(played, 15);
        assert_float_equal(part_of(played, "lift", Position)->x, places[i][0], 1.01);
        assert_float_equal(part_of(played, "lift", Position)->y, places[i][1], 1.01);
    }
    close_course(played);
}

static const char room[] = "#..........#\n#.....@....#\n############\n";
#define RAM "ram: {$being: none, Position: {x: 30, y: 16}, Collider: {width: 4, height: 32}, Platform: {}}"

TEST(a_platform_pushes_however_far_it_moves_and_crushes_against_a_wall) {
    course *played = open_course(room, .placements = RAM, .has_kit = true);
    part_of(played, "ram", Position)->x = 140;
    play(played, 1);
    assert_float_equal(hero(played, Position)->x, 140 + 2 + 5, 1e-4);
    assert_int_equal(played->crushes, 0);
    part_of(played, "ram", Position)->x = 165;
    play(played, 1);
    assert_int_equal(played->crushes, 1);
    assert_true(hero(played, Position)->x <= 176 - 5);
    assert_float_equal(hero(played, HealthPool)->current, 0, 0);
    close_course(played);
}

TEST(a_platform_that_is_not_tracked_sweeps_nothing_along) {
    course *played = open_course(room, .placements = RAM);
    part_of(played, "ram", Position)->x = 140;
    part_of(played, "ram", Platform)->tracked = false;
    play(played, 1);
    assert_float_equal(hero(played, Position)->x, 104, 0);
    close_course(played);
}

TEST(a_body_in_a_wall_takes_the_shortest_way_out) {
    course *played = open_course(room);
    assert_int_equal(tn_set_cell(played->game, 0, 6, 1, tn_live_cell(played->game, 0, 0, 0)), TN_OK);
    hero(played, Position)->x = 108;
    play(played, 1);
    assert_float_equal(hero(played, Position)->x, 112 + 5, 0);
    close_course(played);
}

TEST(a_hazard_harms_once_in_each_interval_and_at_any_speed) {
    course *played = open_course("@.^.........\n#########^##\n");
    hero(played, Run)->friction = 0;
    hero(played, Motion)->x = 6000;
    play(played, 1);
    assert_int_equal(played->harms, 1);
    hero(played, Motion)->x = 0;
    hero(played, Position)->x = 146; // on the brink of a pit of them
    play(played, 60);
    assert_int_equal(played->harms, 1);
    hero(played, Position)->x = 40;
    play(played, 61);
    assert_int_equal(played->harms, 4);
    close_course(played);
}

TEST(with_the_kit_a_hazard_hurts_and_a_pick_up_heals) {
    course *played = open_course("@.^.....\n########\n", .has_kit = true,
                                 .content = "patches: {hazard: {Hazard: {damage: 4, interval: 9}}}",
                                 .placements = "heart: {$being: heart, Position: {x: 100, y: 8}}");
    tilt(played, 1, 0);
    play(played, 18);
    assert_float_equal(hero(played, HealthPool)->current, 6, 0);
    assert_true(feet_of(played) < 16);
    play(played, 50);
    assert_float_equal(hero(played, HealthPool)->current, 8, 0);
    close_course(played);
}

TEST(a_blow_throws_a_body_whatever_it_intends) {
    course *played =
        open_course("#....@.....#\n############\n", .has_kit = true,
                    .placements = "brute: {$being: brute, Position: {x: 130, y: 10}, Motion: {facing: -1}}");
    tilt(played, 1, 0);
    for (int i = 0; i < 60 && hero(played, HealthPool)->current == 10; i++) play(played, 1);
    float struck_at = hero(played, Position)->x;
    hold_jump(played, true);
    play(played, 12);
    assert_float_equal(hero(played, HealthPool)->current, 7, 0);
    assert_float_equal(hero(played, Position)->x, struck_at - 24, 0.5);
    assert_int_equal(played->jumps, 0);
    assert_float_equal(part_of(played, "brute", Orientation)->x, -1, 0);
    close_course(played);
}

RUN_TESTS(CASE(a_one_way_platform_is_jumped_through_stood_on_and_dropped_through),
          CASE(slopes_are_run_up_and_down_at_full_speed_with_no_hop),
          CASE(a_body_rests_on_a_slope_unless_it_is_too_steep),
          CASE(a_low_edge_is_walked_over_and_a_higher_one_is_a_wall),
          CASE(a_ladder_is_climbed_through_a_hole_stood_on_and_climbed_down),
          CASE(a_ladder_leads_down_through_a_one_way_platform_that_it_passes),
          CASE(a_platform_carries_its_rider_in_every_direction), CASE(a_shuttle_rests_at_each_end_and_comes_back),
          CASE(a_platform_pushes_however_far_it_moves_and_crushes_against_a_wall),
          CASE(a_platform_that_is_not_tracked_sweeps_nothing_along), CASE(a_body_in_a_wall_takes_the_shortest_way_out),
          CASE(a_hazard_harms_once_in_each_interval_and_at_any_speed),
          CASE(with_the_kit_a_hazard_hurts_and_a_pick_up_heals), CASE(a_blow_throws_a_body_whatever_it_intends))
