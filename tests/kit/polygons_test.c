// Walls that are polygons: the collision shapes of tiles, and solid objects.
#include "arena.h"

#include "base/buffer.h"
#include "support/scratch.h"

#include <math.h>

static const tn_allocator heap = {0};

// The tiles are a slope, a thin post, a ball, a box that overhangs its cell, and a whole wall.
static arena *open_map(const char *cells, const char *objects, const tn_system_desc *system) {
    tn_buffer map = {.allocator = &heap};
    tn_put_format(
        &map,
        "<map tilewidth='16' tileheight='16' infinite='1'><tileset firstgid='1' tilewidth='16' tileheight='16' "
        "tilecount='5'>"
        "<tile id='0'><objectgroup><object y='16'><polygon points='0,0 16,-16 16,0'/></object></objectgroup></tile>"
        "<tile id='1'><objectgroup><object x='1' width='1' height='16'/></objectgroup></tile>"
        "<tile id='2'><objectgroup><object x='2' y='4' width='12' height='10'><ellipse/></object></objectgroup></tile>"
        "<tile id='3'><objectgroup><object x='-9' y='12' width='6' height='20'/></objectgroup></tile>"
        "<tile id='4'><objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>"
        "<layer><data encoding='csv'>%s</data></layer>"
        "<objectgroup><properties><property name='solid' value='true'/></properties>%s</objectgroup></map>",
        cells, objects);
    put_scratch_file("g/tenet.yaml", "{name: g, format: 2, requires: [kit], scene: m}");
    put_scratch_file("g/content/m.tmx", tn_buffer_text(&map));
    (void)tn_buffer_finish(&map);
    arena *played =
        open_arena("beings: {puck: {Position: {}, Velocity: {}, Collider: {width: 6, height: 4}},"
                   " seeker: {$concepts: [Mobile], SpaceClaim: {radius: 3}, Seek: {}}, goal: {Position: {}}}",
                   .game = "g", .system = system);
    play(played, 1);
    return played;
}

static float between(tn_random *chance, float low, float high) {
    return low + tn_random_fraction(chance) * (high - low);
}

static tn_spot anywhere(tn_random *chance) {
    return (tn_spot){between(chance, -80, 80), between(chance, -80, 80)};
}

static arena *open_rubble(tn_random *chance, const tn_system_desc *system) {
    arena *played =
        open_map("<chunk x='0' y='0' width='2' height='2'>1,0,3,5</chunk>",
                 "<object x='-90' y='-90'><polyline points='0,0 180,3 177,180 -2,178 0,0'/></object>"
                 "<object x='-50' y='20' rotation='20'><polygon points='0,0 30,2 12,9 28,25 -3,20'/></object>"
                 "<object x='30' y='-60' width='40' height='0.5' rotation='-3'/>",
                 system);
    for (int i = 0; i < 16; i++) {
        uint32_t cell = (uint32_t)between(chance, 1, 6) | (uint32_t)between(chance, 0, 8) * TN_TILE_FLIP_DIAGONAL;
        assert_int_equal(tn_set_cell(played->game, 0, (int)between(chance, -5, 5), (int)between(chance, -5, 5), cell),
                         TN_OK);
    }
    return played;
}

static bool is_free(arena *played, Position at, float half_width, float half_height) {
    const tn_spot corners[] = {{at.x - half_width, at.y - half_height},
                               {at.x + half_width, at.y - half_height},
                               {at.x + half_width, at.y + half_height},
                               {at.x - half_width, at.y + half_height}};
    bool is_clear = fabsf(at.x) < 92 && fabsf(at.y) < 93;
    for (int i = 0; i < 4; i++) is_clear &= tn_sees(played->game, corners[i], corners[(i + 1) % 4]);
    return is_clear;
}

TEST(no_body_ends_in_a_wall_or_beyond_it_at_any_speed) {
    tn_random chance = {19};
    for (int round = 0; round < 6; round++) {
        arena *played = open_rubble(&chance, NULL);
        tn_spot start;
        do start = anywhere(&chance);
        while (!is_free(played, (Position){start.x, start.y}, 3, 2));
        tn_entity puck = spawn_at(played, "puck", start.x, start.y);
        Velocity push = {0};
        for (int tick = 0; tick < 400; tick++) {
            float speed = tick % 50 < 10 ? 9000 : 200;
            if (tick % 10 == 0)
                push = (Velocity){between(&chance, -speed, speed), tick % 30 ? between(&chance, -speed, speed) : 0};
            tn_grant(played->game, puck, Velocity, &push);
            play(played, 1);
            assert_true(is_free(played, *tn_look(played->game, puck, Position), 2.9F, 1.9F));
        }
        close_arena(played);
    }
}

TEST(a_body_slides_up_a_slope_and_over_the_seams_between_its_tiles) {
    arena *played = open_map("<chunk x='1' y='0' width='3' height='3'>0,0,1, 0,1,5, 1,5,5</chunk>", "", NULL);
    tn_entity puck = spawn_at(played, "puck", 0, 45);
    for (int tick = 0; tick < 150; tick++) {
        tn_grant(played->game, puck, Velocity, &(Velocity){60, 0});
        play(played, 1);
    }
    const Position *at = tn_look(played->game, puck, Position);
    assert_true(at->x > 90 && at->y < -1.9F && at->y > -3);
    close_arena(played);
}

typedef struct sightings {
    tn_spot ends[400];
    bool is_clear[200];
} sightings;

static void look(tn_step *step) {
    sightings *seen = step->user;
    for (size_t i = 0; i < 200; i++) seen->is_clear[i] = tn_sees(step, seen->ends[2 * i], seen->ends[2 * i + 1]);
}

TEST(a_system_sees_what_exclusive_code_does) {
    tn_random chance = {7};
    sightings seen;
    for (int i = 0; i < 400; i++) seen.ends[i] = anywhere(&chance);
    tn_system_desc system = {"Looking", .run = look, .user = &seen,
                             .reads = TN_TYPES(TileChanges, TilePatch, BlankLayer)};
    arena *played = open_rubble(&chance, &system);
    play(played, 1);
    int clear = 0;
    for (size_t i = 0; i < 200; i++) {
        assert_int_equal(tn_sees(played->game, seen.ends[2 * i], seen.ends[2 * i + 1]), seen.is_clear[i]);
        clear += seen.is_clear[i];
    }
    assert_in_range(clear, 20, 180);
    close_arena(played);
}

TEST(each_stretch_of_a_path_is_clear) {
    tn_random chance = {3};
    arena *played = open_rubble(&chance, NULL);
    int detours = 0;
    for (int round = 0; round < 150; round++) {
        tn_spot from = anywhere(&chance);
        tn_spot to = anywhere(&chance);
        const tn_spot *points;
        int count = tn_find_path(played->game, from, to, &points);
        for (int i = 0; i < count; i++) assert_true(tn_sees(played->game, i ? points[i - 1] : from, points[i]));
        detours += count && !tn_sees(played->game, from, to);
    }
    assert_true(detours > 30);
    close_arena(played);
}

TEST(a_seeker_goes_round_a_thin_object_on_a_map_with_no_tiles) {
    arena *played = open_map("", "<object x='31' y='-48' width='2' height='96'/>", NULL);
    tn_entity seeker = spawn_at(played, "seeker", 8, 8);
    tn_edit(played->game, seeker, Seek)->target = spawn_at(played, "goal", 70, 8);
    play(played, 300);
    assert_true(fabsf(tn_look(played->game, seeker, Position)->x - 70) < 20);
    close_arena(played);
}

TEST(an_infinite_layer_grows_round_what_is_set_in_it) {
    arena *played = open_map("", "", NULL);
    assert_int_equal(tn_set_cell(played->game, 0, -1, 0, 5), TN_OK);
    assert_int_equal(tn_set_cell(played->game, 0, 5000, 100000, 5), TN_OK);
    tn_tile_layer layer = tn_live_layer_at(played->game, 0);
    assert_true(layer.first_column == -16 && layer.columns == 5024 && layer.rows == 100016);
    assert_false(tn_sees(played->game, (tn_spot){79990, 1600008}, (tn_spot){80020, 1600008}));
    tn_entity puck = spawn_at(played, "puck", 20, 8);
    tn_grant(played->game, puck, Velocity, &(Velocity){-6000, 0});
    play(played, 1);
    assert_true(tn_look(played->game, puck, Position)->x == 3);
    assert_int_equal(tn_set_cell(played->game, 0, INT32_MAX, 0, 5), TN_OUT_OF_RANGE);
    assert_heard(&played->diagnostics, TN_OUT_OF_RANGE, "limit");
    close_arena(played);
}

RUN_TESTS(SCRATCH_CASE(no_body_ends_in_a_wall_or_beyond_it_at_any_speed),
          SCRATCH_CASE(a_body_slides_up_a_slope_and_over_the_seams_between_its_tiles),
          SCRATCH_CASE(a_system_sees_what_exclusive_code_does), SCRATCH_CASE(each_stretch_of_a_path_is_clear),
          SCRATCH_CASE(a_seeker_goes_round_a_thin_object_on_a_map_with_no_tiles),
          SCRATCH_CASE(an_infinite_layer_grows_round_what_is_set_in_it))
