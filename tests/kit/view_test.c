// What the view shows, judged by the pixels that are drawn. The screen is the arena's left half.
#include "arena.h"

#include "draw/rasterizer.h"

#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 128, BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };

#define SHOW(placements) PLACE("eye: {$being: door, Position: {x: 80, y: 64}, CameraFocus: {}}, " placements)
#define BOX(tint, x, y) "$being: door, Position: {x: " #x ", y: " #y "}, Collider: {solid: false}, Sprite: {tint: " tint

// The caller frees it.
static tn_colour *picture_of(arena *played, float fraction) {
    tn_painter *painter = present(tn_painter_new(&(tn_painter_desc){.log = log_into(&played->diagnostics)}));
    tn_colour *pixels = present(calloc((size_t)WIDTH * HEIGHT, sizeof *pixels));
    tn_paint_desc frame = {.width = WIDTH, .height = HEIGHT, .fraction = fraction, .fills_output = true};
    tn_draw_list list;
    assert_int_equal(tn_paint(painter, played->runtime, &frame, &list), TN_OK);
    tn_rasterize(&list, pixels);
    tn_painter_free(painter);
    return pixels;
}

static int colour_at(arena *played, int x, int y, float fraction) {
    tn_colour *pixels = picture_of(played, fraction);
    tn_colour pixel = pixels[y * WIDTH + x];
    free(pixels);
    return pixel.red << 16 | pixel.green << 8 | pixel.blue;
}

TEST(what_is_lower_is_in_front_unless_a_layer_says_otherwise) {
    arena *played = open_arena(SHOW("low: {" BOX("[1, 0, 0]}", 40, 44) "}, high: {" BOX("[0, 1, 0]}", 40, 40) "}"));
    play(played, 1);
    assert_int_equal(colour_at(played, 40, 42, 1), RED);
    part_of(played, "high", Sprite)->layer = 1;
    play(played, 1);
    assert_int_equal(colour_at(played, 40, 42, 1), GREEN);
    close_arena(played);
}

TEST(a_move_is_drawn_on_its_way_but_a_jump_is_not) {
    arena *played = open_arena(SHOW("box: {" BOX("[1, 0, 0]}", 30, 40) "}"));
    play(played, 1);
    part_of(played, "box", Position)->x = 70;
    play(played, 1);
    assert_int_equal(colour_at(played, 50, 40, 0.5F), RED);
    assert_int_equal(colour_at(played, 70, 40, 0.5F), BLACK);
    part_of(played, "box", Position)->x = 150;
    play(played, 1);
    assert_int_equal(colour_at(played, 110, 40, 0.5F), BLACK);
    assert_int_equal(colour_at(played, 150, 40, 0.5F), RED);
    close_arena(played);
}

TEST(a_changed_tile_shows) {
    arena *played = open_arena(SHOW(""));
    play(played, 1);
    assert_int_equal(colour_at(played, 40, 40, 1), BLACK);
    tn_set_cell(played->game, 0, 2, 2, tn_live_cell(played->game, 0, 0, 0));
    play(played, 1);
    assert_int_equal(colour_at(played, 40, 40, 1), BLUE);
    close_arena(played);
}

TEST(a_meter_on_screen_shows_how_full_its_source_is) {
    arena *played =
        open_arena(SHOW("hero: {$being: hero, HealthPool: {current: 25}}, "
                        "bar: {$being: door, Position: {y: -30}, OnScreen: {anchor: bottom}, "
                        "Meter: {field: HealthPool.current, source: hero, width: 40, align: left, tint: [0, 1, 0]}}"));
    play(played, 1);
    assert_int_equal(colour_at(played, 89, 98, 1), GREEN);
    assert_int_not_equal(colour_at(played, 91, 98, 1), GREEN);
    close_arena(played);
}

TEST(an_animation_plays_the_variant_for_the_way_that_it_faces) {
    arena *played =
        open_arena(SHOW("hero: {$being: hero, Position: {x: 40, y: 90}, Sprite: {animation: walk, animations: "
                        "[{name: walk, frames: [2, 1], rate: 6}, {name: walk_up, frames: [7]}]}}"));
    const tn_step *view = tn_reader(played->runtime, TN_VIEW_WORLD);
    tn_query query;
    tn_make_query(played->knowledge, &(tn_query_desc){.with = TN_TYPES(Sprite)}, tn_log_nowhere(), &query);
    const struct {
        float x, y;
        int frame;
        bool is_mirrored;
    } steps[] = {{1, 0, 1, false}, {-1, 0, 2, true}, {1, 0, 1, false}, {0, -1, 7, false}};
    play(played, 5);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        tilt_stick(played, steps[i].x, steps[i].y);
        play(played, 10);
        tn_batch batch = {0};
        assert_true(tn_next_in(view, &query, &batch));
        assert_int_equal(tn_read(&batch, Sprite)->frame, steps[i].frame);
        assert_int_equal(tn_read(&batch, Sprite)->flip_x, steps[i].is_mirrored);
    }
    close_arena(played);
}

// The sum of the green in a picture of one label.
static long ink_of(const char *change) {
    arena *played = open_arena(change);
    play(played, 1);
    tn_colour *pixels = picture_of(played, 1);
    long ink = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) ink += pixels[i].green;
    free(pixels);
    close_arena(played);
    return ink;
}

#define WRITE(words) SHOW("sign: {$being: door, Position: {x: 80, y: 64}, Label: {size: 24, text: " words "}}")

TEST(an_accent_is_drawn_over_its_letter) {
    long plain = ink_of(WRITE("e"));
    assert_in_range(ink_of(WRITE("é")), plain + plain / 20, plain + plain / 3);
}

static tn_status add_kit_for(const char *change, bool is_checked, heard *log) {
    tn_knowledge *knowledge = present(bake_arena(change, log));
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = log_into(log)});
    tn_status status = tn_add_kit(setup, &(tn_kit_desc){.is_checked = is_checked});
    tn_runtime_free(present(tn_runtime_new(setup)));
    tn_knowledge_free(knowledge);
    return status;
}

TEST(set_up_reports_wrong_names_unless_they_were_checked) {
    static const char sprite[] =
        "patches: {hero: {Sprite: {animation: wlak, animations: [{name: walk, frames: [0]}]}}}";
    heard log = {0};
    assert_int_equal(add_kit_for(sprite, false, &log), TN_UNKNOWN_NAME);
    assert_heard(&log, TN_UNKNOWN_NAME, "Sprite.animation of hero: 'wlak'");
    assert_int_equal(add_kit_for("patches: {hero: {Meter: {field: Position.z}}}", false, &log), TN_UNKNOWN_FIELD);
    assert_heard(&log, TN_UNKNOWN_FIELD, "Meter.field of hero");
    assert_int_equal(add_kit_for(sprite, true, &log), TN_OK);
    assert_silent(&log);
}

RUN_TESTS(CASE(set_up_reports_wrong_names_unless_they_were_checked),
          CASE(what_is_lower_is_in_front_unless_a_layer_says_otherwise),
          CASE(a_move_is_drawn_on_its_way_but_a_jump_is_not), CASE(a_changed_tile_shows),
          CASE(a_meter_on_screen_shows_how_full_its_source_is),
          CASE(an_animation_plays_the_variant_for_the_way_that_it_faces), CASE(an_accent_is_drawn_over_its_letter))
