// Terrain from Tiled: collision shapes, solid objects, classes and properties.
#include "course.h"

#include <math.h>

// Runs on as far as `end` at full speed, with its feet on the ground, and returns the highest that they were.
static float run_to(course *played, float end) {
    float highest = INFINITY;
    while (hero(played, Position)->x < end) {
        float before = hero(played, Position)->x;
        play(played, 1);
        assert_true(hero(played, Surroundings)->ground);
        assert_float_equal(hero(played, Position)->x - before, 100.0F / 60, 1e-3);
        highest = fminf(highest, feet_of(played));
    }
    assert_float_equal(feet_of(played), 64, 0);
    return highest;
}

TEST(tiles_flipped_or_not_a_concave_polygon_and_a_polyline_all_make_slopes) {
    course *played = open_course(NULL, .map = "hills");
    tilt(played, 1, 0);
    hero(played, Motion)->x = 100;
    assert_float_equal(run_to(played, 120), 32, 1e-4);
    assert_float_equal(run_to(played, 270), 31, 1e-4);
    assert_float_equal(run_to(played, 420), 30, 1e-4);
    close_course(played);
}

TEST(one_way_is_a_property_of_a_layer_or_of_an_object_or_else_a_class) {
    // Under a shaped tile, a plain one, a shape far from its tile, an object with the property, and one with the class.
    static const float places[] = {8, 40, 88, 220, 320};
    course *played = open_course(NULL, .map = "shelves");
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        hero(played, Position)->x = places[i];
        for (int drops = 0; drops < 2; drops++) {
            tilt(played, 0, (float)drops);
            hold_jump(played, false);
            hold_jump(played, true);
            play(played, 60);
            assert_float_equal(feet_of(played), (drops ? 64.0F : 32.0F), 0);
        }
    }
    close_course(played);
}

TEST(a_ladder_of_shaped_tiles_holds_a_body_only_at_its_top) {
    course *played = open_course(NULL, .map = "rungs");
    hero(played, Jump)->height = 40;
    hold_jump(played, true);
    play(played, 60);
    assert_float_equal(feet_of(played), 64, 0);
    tilt(played, 0, -1);
    play(played, 70);
    assert_true(feet_of(played) == 16 && hero(played, Surroundings)->ground);
    close_course(played);
}

TEST(a_hazard_harms_only_where_its_shape_is) {
    course *played = open_course(NULL, .map = "rungs");
    hero(played, Position)->x = 30;
    play(played, 5);
    assert_int_equal(played->harms, 0);
    tilt(played, 1, 0);
    play(played, 10);
    assert_int_equal(played->harms, 1);
    close_course(played);
}

RUN_TESTS(CASE(tiles_flipped_or_not_a_concave_polygon_and_a_polyline_all_make_slopes),
          CASE(one_way_is_a_property_of_a_layer_or_of_an_object_or_else_a_class),
          CASE(a_ladder_of_shaped_tiles_holds_a_body_only_at_its_top), CASE(a_hazard_harms_only_where_its_shape_is))
