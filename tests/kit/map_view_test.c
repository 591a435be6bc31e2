// What Tiled shows, the game shows. A map here has 4 by 4 cells of 8 pixels, and so has the screen.
#include "support/memory_files.h"
#include "support/test.h"

#include "draw/rasterizer.h"
#include "knowledge/pack/format.h"

#include "kit.h"

#include <tenet/kit.h>
#include <tenet/pack.h>
#include <tenet/tenet.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = 8, SIDE = 4 * CELL, BRIGHT = 'z', DARK = '!' };

// The tiles are 1 red, 2 green, 3 blue, and 4 red on the left and green on the right.
#define SHEET "<image source='../assets/sheet.png' width='32' height='8'/>"
#define TILESET(more) \
    "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='4' columns='4'>" SHEET more "</tileset>"
#define MAP_WITH(attributes, body) \
    "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8' " attributes ">" body "</map>"
#define MAP(layers) MAP_WITH("", TILESET("") layers) // NOLINT(bugprone-macro-parentheses): texts are joined
// Only its top row has tiles.
#define LAYER(attributes, row) \
    "<layer width='4' height='4' " attributes "><data encoding='csv'>" row ",0,0,0,0,0,0,0,0,0,0,0,0</data></layer>"
#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define FLIPPED_4 "2147483652"

static const char beings[] =
    "patches: {stage_style: {StageStyle: {background: [0, 0, 0]}}}\n"
    "beings:\n"
    "  orc: {Position: {}, Sprite: {sheet: sheet.png, width: 8, frame: 3}}\n"
    "  walker: {Position: {}, Orientation: {}, Sprite: {sheet: sheet.png, width: 8, frame: 3}}\n"
    "  imp: {Position: {}, Sprite: {sheet: sheet.png, width: 8, frame: 2}}\n"
    "  eye: {Position: {}, CameraFocus: {confined: false}}\n"
    "  mark: {Position: {}}\n";

typedef struct show {
    heard diagnostics;
    test_files *files;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_painter *painter;
    tn_draw_list list;
    tn_colour pixels[SIDE * SIDE];
} show;

// A PPM, which can be all letters.
static void put_sheet(test_files *files) {
    char sheet[sizeof "P6 32 8 255 " + (size_t)SIDE * CELL * 3] = "P6 32 8 255 ";
    char *channels = sheet + strlen(sheet);
    for (int i = 0; i < SIDE * CELL * 3; i++) {
        int x = i / 3 % SIDE;
        int lit = x < 3 * CELL ? x / CELL : x % CELL >= CELL / 2;
        channels[i] = (char)(i % 3 == lit ? BRIGHT : DARK);
    }
    test_files_put(files, "game/assets/sheet.png", sheet);
}

static void play(show *game, int ticks) {
    for (int i = 0; i < ticks; i++) tn_single_step(game->runtime);
    assert_int_equal(tn_paint(game->painter, game->runtime, &(tn_paint_desc){.fraction = 1}, &game->list), TN_OK);
    tn_rasterize(&game->list, game->pixels);
}

// It plays from a pack, so all that is shown has been through one.
static show *open_in(int format, const char *map, const char *more) {
    show *game = calloc(1, sizeof *game);
    if (!game) abort();
    char manifest[128];
    (void)snprintf(manifest, sizeof manifest, "{name: game, requires: [kit], screen: [32, 32], scene: m, format: %d}",
                   format);
    game->files = test_files_new();
    test_files_put(game->files, "game/tenet.yaml", manifest);
    test_files_put(game->files, "game/content/beings.yaml", beings);
    test_files_put(game->files, "game/content/m.tmx", map);
    if (more) test_files_put(game->files, "game/content/more.yaml", more);
    put_sheet(game->files);
    tn_log log = log_into(&game->diagnostics);
    tn_file_system files = test_file_system(game->files);
    tn_bake_desc bake = {.paths = (const char *[]){"game"}, .path_count = 1, .log = log, .file_system = files};
    bake.builtins = tn_kit_packages(&bake.builtin_count);
    tn_knowledge *baked = tn_bake(&bake);
    if (!baked) assert_silent(&game->diagnostics);
    assert_int_equal(tn_write_pack_to(&files, baked, "game/game.pack", log), TN_OK);
    tn_knowledge_free(baked);
    game->knowledge = tn_load_pack(&(tn_pack_desc){.path = "game/game.pack", .log = log, .file_system = files});
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = game->knowledge, .log = log});
    tn_add_kit(setup, NULL);
    game->runtime = tn_runtime_new(setup);
    game->painter = tn_painter_new(&(tn_painter_desc){.log = log});
    play(game, 1);
    return game;
}

static show *open_map(const char *map) {
    return open_in(2, map, NULL);
}

static void close_map(show *game) {
    assert_silent(&game->diagnostics);
    tn_painter_free(game->painter);
    tn_runtime_free(game->runtime);
    tn_knowledge_free(game->knowledge);
    test_files_free(game->files);
    free(game);
}

static int colour_at(const show *game, int x, int y) {
    tn_colour pixel = game->pixels[y * SIDE + x];
    return pixel.red << 16 | pixel.green << 8 | pixel.blue;
}

typedef struct letters {
    char text[9];
} letters;

// A letter for each half of a cell along a row of pixels: R, G, B, a dot for black, and ? for any other colour.
static letters row_at(const show *game, int y) {
    letters row = {{0}};
    for (int i = 0; i < 8; i++) {
        int colour = colour_at(game, i * CELL / 2 + 2, y);
        row.text[i] = "?RGB."[(colour == 0x7A2121) + 2 * (colour == 0x217A21) + 3 * (colour == 0x21217A) + 4 * !colour];
    }
    return row;
}

#define assert_row(game, y, wanted) assert_string_equal(row_at(game, y).text, wanted)
#define assert_top_row(map, more, wanted)    \
    do {                                     \
        show *game_ = open_in(2, map, more); \
        assert_row(game_, 4, wanted);        \
        close_map(game_);                    \
    } while (0)

// ---- Order ----

#define ROOFED                                                                                              \
    MAP(LAYER("name='floor'", "3,3,3,3") OBJECTS("", "<object gid='1' x='0' y='8' width='24' height='8'/>") \
            LAYER("name='roof'", "0,2,2,0") OBJECTS("", "<object gid='1' x='16' y='8'/>"))

TEST(objects_lie_between_the_tile_layers) {
    assert_top_row(ROOFED, NULL, "RRGGRRBB");
}

TEST(format_1_keeps_its_own_order) {
    show *game = open_in(1, ROOFED, NULL);
    assert_row(game, 4, "RRRRRRBB");
    close_map(game);
}

TEST(a_patch_replaces_or_removes_a_layer_in_its_place) {
    assert_top_row(ROOFED, "scene_patches: {m: {$tiles: {floor: $remove}}}", "RRGGRR..");
    assert_top_row(ROOFED,
                   "scene_patches: {m: {$tiles: {roof: {cell: 8, rows: [x x], legend: {x: {color: '#217a21'}}}}}}",
                   "GGRRRRBB");
}

TEST(what_was_not_placed_joins_the_layer_of_the_beings) {
    const char *bolt =
        "scene_patches: {m: {bolt: {$being: imp, Position: {x: 16, y: 4}, Sprite: {scale: 4, layer: 9}}}}";
#define AROUND(lower, upper) \
    MAP(LAYER("", "1,1,1,1") OBJECTS("", lower) LAYER("", "2,0,0,0") OBJECTS("", upper) LAYER("", "0,2,0,0"))
    assert_top_row(AROUND("<object type='imp' y='30'/>", "<object type='mark'/>"), bolt, "GGGGBBBB");
    assert_top_row(AROUND("<object type='mark'/>", "<object type='imp' y='30'/>"), bolt, "BBGGBBBB");
    assert_top_row(AROUND("<object/>", "<object/>"), bolt, "BBGGBBBB");
    assert_top_row(AROUND("<properties><property name='sprites'/></properties>", "<object type='imp' y='30'/>"), bolt,
                   "GGGGBBBB");
}

TEST(a_layer_that_is_above_lies_over_later_objects_and_a_child_stays_in_its_parents_layer) {
    assert_top_row(MAP("<group><properties><property name='above'/></properties>" LAYER(
                       "", "2,0,0,0") "</group>" OBJECTS("", "<object gid='1' x='0' y='8' width='16' height='8'/>")),
                   NULL, "GGRR....");
    assert_top_row(MAP(OBJECTS("", "<object name='post' type='mark'/>") LAYER("", "2,0,0,0")
                           OBJECTS("", "<object type='imp' y='30'/>")),
                   "scene_patches: {m: {flag: {$being: imp, $parent: post, Position: {x: 8, y: 4}}}}", "GGB.....");
}

TEST(objects_sort_by_their_foot_or_by_their_place_in_the_list) {
#define TALL_THEN_SHORT \
    "<object gid='1' x='0' y='12' width='8' height='40'/><object gid='2' x='0' y='8' width='16' height='8'/>"
    assert_top_row(MAP(OBJECTS("", TALL_THEN_SHORT)), NULL, "RRGG....");
    assert_top_row(MAP(OBJECTS("draworder='index'", TALL_THEN_SHORT)), NULL, "GGGG....");
    // The middle of the imp is higher than the tile's foot, and its bottom is lower.
    assert_top_row(
        MAP(OBJECTS("", "<object type='imp' x='4' y='6'/><object gid='2' x='0' y='8' width='16' height='8'/>")), NULL,
        "BBGG....");
}

TEST(tiles_that_overlap_follow_the_render_order) {
#define WIDE(order)                                                                                              \
    MAP_WITH("renderorder='" order "'", "<tileset firstgid='1' tilewidth='16' tileheight='8' columns='2'>" SHEET \
                                        "</tileset>" LAYER("", "1,2,0,0"))
    assert_top_row(WIDE("right-down"), NULL, "RRBBRG..");
    assert_top_row(WIDE("left-up"), NULL, "RRGGRG..");
}

// ---- Layers ----

#define IMAGE_LAYER(attributes) "<imagelayer " attributes ">" SHEET "</imagelayer>"

TEST(an_image_layer_is_drawn_in_its_turn_and_repeats_both_ways) {
    assert_top_row(MAP(LAYER("", "3,3,3,3") IMAGE_LAYER("offsetx='8'") LAYER("", "0,0,0,1")), NULL, "BBRRGGRR");
    show *game = open_map(MAP(IMAGE_LAYER("offsetx='1000' repeatx='1'")));
    assert_row(game, 4, "RGRRGGBB");
    assert_row(game, 12, "........");
    close_map(game);
    game = open_map(MAP(IMAGE_LAYER("offsetx='8' offsety='-77' repeaty='1'")));
    assert_row(game, 0, "..RRGGBB");
    assert_row(game, 31, "..RRGGBB");
    close_map(game);
}

TEST(parallax_multiplies_through_groups_and_counts_from_the_origin) {
#define SEEN_FROM(x) OBJECTS("", "<object type='eye' x='" #x "' y='16'/>")
    assert_top_row(MAP(LAYER("parallaxx='0.5'", "1,2,3,0") SEEN_FROM(32)), NULL, "RRGGBB..");
    assert_top_row(
        MAP("<group parallaxx='0.5'>" OBJECTS("parallaxx='0.5'", "<object gid='1' y='8'/>") "</group>" SEEN_FROM(32)),
        NULL, "..RR....");
    assert_top_row(MAP_WITH("parallaxoriginx='8'", TILESET("") IMAGE_LAYER("parallaxx='0'") SEEN_FROM(500)), NULL,
                   "..RRGGBB");
    // With the whole map in view there is no camera to measure from.
    assert_top_row(MAP(LAYER("parallaxx='0.5'", "1,2,3,0")), NULL, "RRGGBB..");
}

TEST(the_background_tints_and_opacities_show) {
    show *game = open_map(MAP_WITH(
        "backgroundcolor='#80ff0000'",
        TILESET("") "<group tintcolor='#00ffff'>" OBJECTS(
            "", "<object gid='1' y='8'/><object type='imp' "
                "x='12' y='4'/>") "</group>" OBJECTS("opacity='0.5'", "<object gid='2' x='16' y='8' opacity='0.5'/>")));
    assert_int_equal(colour_at(game, 30, 30), 0x800000);
    assert_int_equal(colour_at(game, 4, 4), 0x002121);
    assert_int_equal(colour_at(game, 12, 4), 0x00217A);
    assert_int_equal(colour_at(game, 20, 4), 0x691E08);
    close_map(game);
}

// The colours are those that Qt's painter gives for the red tile over this background.
TEST(each_blend_mode_gives_its_colour) {
    static const struct {
        const char *name;
        int colour;
    } modes[] = {{"normal", 0x7A2121},     {"add", 0xAAE1FF},         {"multiply", 0x17191F},
                 {"screen", 0x94C9F2},     {"overlay", 0x2E91E5},     {"darken", 0x302121},
                 {"lighten", 0x7AC0F0},    {"color-dodge", 0x5CDDFF}, {"color-burn", 0x00008B},
                 {"hard-light", 0x2E323E}, {"soft-light", 0x2E9CE5},  {"difference", 0x4A9FCF},
                 {"exclusion", 0x7DB0D4}};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        char map[1024];
        (void)snprintf(map, sizeof map,
                       MAP_WITH("backgroundcolor='#30c0f0'", TILESET("") LAYER("mode='%s'", "1,0,0,0")), modes[i].name);
        show *game = open_map(map);
        for (int shift = 0; shift < 24; shift += 8)
            assert_in_range(abs((colour_at(game, 4, 4) >> shift & 0xFF) - (modes[i].colour >> shift & 0xFF)), 0, 1);
        close_map(game);
    }
}

// ---- Tiles ----

TEST(an_animation_loops_in_layers_and_objects_and_stops_at_a_frame_of_no_duration) {
    show *game = open_map(MAP_WITH(
        "", TILESET("<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='50'/>"
                    "</animation></tile><tile id='1'><animation><frame tileid='1' duration='100'/>"
                    "<frame tileid='0' duration='0'/><frame tileid='2' duration='1'/></animation></tile>")
                LAYER("", "1,2,0,0") OBJECTS("", "<object gid='1' x='24' y='8'/>")));
    play(game, 4);
    assert_row(game, 4, "GGGG..GG");
    play(game, 1);
    assert_row(game, 4, "BBRR..BB");
    play(game, 3);
    assert_row(game, 4, "GGRR..GG");
    close_map(game);
}

#define PART(attributes, x, width)                                                                            \
    "<tileset firstgid='1' " attributes "><tile id='0' x='" #x "' y='0' width='" #width "' height='8'>" SHEET \
    "</tile></tileset>"

TEST(a_tile_may_be_a_part_of_an_image_and_be_fitted_to_its_cell) {
    assert_top_row(MAP_WITH("", PART("", 8, 16) LAYER("", "1,0,0,0") OBJECTS("", "<object gid='1' x='16' y='8'/>")),
                   NULL, "GGBBGGBB");
    show *game = open_map(MAP_WITH("", PART("tilerendersize='grid'", 8, 16) LAYER("", "1,0,0,0")));
    assert_row(game, 0, "GB......");
    close_map(game);
    game = open_map(
        MAP_WITH("", PART("tilerendersize='grid' fillmode='preserve-aspect-fit'", 8, 16) LAYER("", "1,0,0,0")));
    assert_row(game, 1, "........");
    assert_row(game, 2, "GB......");
    assert_row(game, 6, "........");
    close_map(game);
}

// "P6 2 1 255 z!!!z!": a red pixel and a green one.
#define EMBEDDED "<image format='ppm'><data encoding='base64'>\n UDYgMiAxIDI1NSB6ISEheiE=\n</data></image>"

TEST(an_image_may_be_embedded) {
    assert_top_row(MAP_WITH("", "<tileset firstgid='1' tilewidth='1' tileheight='1' tilerendersize='grid'>" EMBEDDED
                                "</tileset><tileset firstgid='3' tilerendersize='grid'><tile id='0'>" EMBEDDED
                                "</tile></tileset>" LAYER("", "2,1,3,0")),
                   NULL, "GGRRRG..");
    show *game = open_map(MAP("<imagelayer repeatx='1' repeaty='1'>" EMBEDDED "</imagelayer>"));
    assert_int_equal(colour_at(game, 31, 31), 0x217A21);
    assert_int_equal(game->list.quad_count, 1);
    close_map(game);
}

TEST(a_tile_shows_however_far_it_reaches_from_its_cell) {
    assert_top_row(
        MAP_WITH("",
                 "<tileset firstgid='1' tilewidth='8' tileheight='8' columns='4'><tileoffset x='2000' y='-2000'/>" SHEET
                 "</tileset>" LAYER("offsetx='-2000' offsety='2000'", "1,2,0,0") SEEN_FROM(16)),
        NULL, "RRGG....");
}

TEST(an_infinite_layer_shows_what_play_sets_past_its_edge) {
    show *game =
        open_map(MAP_WITH("infinite='1'", TILESET("") "<layer><data encoding='csv'/></layer>" SEEN_FROM(-784)));
    assert_int_equal(tn_set_cell(tn_writer(game->runtime, NULL), 0, -99, 0, 3), TN_OK);
    play(game, 1);
    assert_row(game, 4, "..BB....");
    close_map(game);
}

TEST(a_tile_object_of_an_odd_size_lies_on_its_own_pixels) {
    show *game = open_map(MAP(OBJECTS("", "<object gid='1' x='3' y='8' width='5' height='5'/>")));
    assert_float_equal(game->list.quads[0].area.corner.x, 3, 0);
    assert_float_equal(game->list.quads[0].area.corner.y, 3, 0);
    close_map(game);
}

// ---- Beings ----

TEST(a_sprite_keeps_its_objects_flip_stretch_turn_and_visibility) {
    assert_top_row(MAP(OBJECTS("", "<object type='orc' gid='" FLIPPED_4 "' y='8' width='16' height='8'/>"
                                   "<object type='orc' gid='4' x='16' y='8' visible='0'/>"
                                   "<object type='orc' gid='4' x='32' y='0' rotation='180'/>")
                           OBJECTS("visible='0'", "<object type='imp' x='20' y='4'/>")),
                   NULL, "GGRR..GR");
}

TEST(a_flipped_being_starts_facing_left_and_can_turn_round) {
    show *game = open_map(MAP(OBJECTS("", "<object name='w' type='walker' gid='" FLIPPED_4 "' y='8'/>")));
    assert_row(game, 4, "GR......");
    tn_step *step = tn_writer(game->runtime, NULL);
    tn_edit(step, tn_find_entity(step, "w"), Orientation)->x = 1;
    play(game, 1);
    assert_row(game, 4, "RG......");
    close_map(game);
}

// ---- Text ----

#define TEXT(object, style, text)                                                                             \
    OBJECTS("", "<object x='0' y='8' width='32' height='16' " object "><text color='#ffffff' " style ">" text \
                "</text></object>")

static tn_rectangle inked(const show *game) {
    int low[2] = {SIDE, SIDE};
    int high[2] = {0, 0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int at[] = {i % SIDE, i / SIDE};
        for (int axis = 0; axis < 2 && game->pixels[i].red; axis++) {
            if (at[axis] < low[axis]) low[axis] = at[axis];
            if (at[axis] >= high[axis]) high[axis] = at[axis] + 1;
        }
    }
    return (tn_rectangle){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

TEST(text_keeps_to_its_box_and_its_alignment) {
    show *game = open_map(MAP(TEXT("", "pixelsize='8' halign='right' valign='bottom'", "H")));
    assert_int_equal(game->list.line_count, 1);
    assert_string_equal(game->list.lines[0].text, "H");
    assert_in_range(inked(game).x, 24, 27);
    assert_in_range(inked(game).y, 15, 17);
    close_map(game);

    game = open_map(MAP(TEXT("", "pixelsize='12' wrap='1' valign='center' underline='1'", "HH HH HH HH HH HH HH")));
    assert_in_range(inked(game).y, 8, 12);
    assert_in_range(inked(game).y + inked(game).height, 20, 24);
    close_map(game);
}

TEST(text_turns_with_its_object_and_lies_in_its_layer) {
    show *game = open_map(MAP(OBJECTS("", "<object x='16' y='0' width='32' height='10' rotation='90'>"
                                          "<text pixelsize='8' color='#ffffff'>HHHH</text></object>")));
    assert_in_range(inked(game).x, 6, 9);
    assert_in_range(inked(game).height, 22, 30);
    close_map(game);
    assert_top_row(
        MAP(OBJECTS("", "<object width='32' height='10'><text pixelsize='8' color='#ffffff'>HHHH</text></object>")
                LAYER("", "1,1,1,1")),
        NULL, "RRRRRRRR");
}

// ---- Warnings ----

static void assert_warns(int format, const char *map, const char *words) {
    show *game = open_in(format, map, NULL);
    assert_heard(&game->diagnostics, TN_UNSUPPORTED_MAP, words);
    close_map(game);
}

TEST(what_is_not_shown_is_named_once) {
    assert_warns(1, MAP(IMAGE_LAYER("") IMAGE_LAYER("")), "image layers");
    assert_warns(1, MAP(LAYER("parallaxy='2'", "0,0,0,0")), "parallax");
    assert_warns(1, MAP(TEXT("", "", "Hello")), "text objects");
    assert_warns(1, MAP_WITH("", PART("", 8, 16)), "parts of images");
    assert_warns(2, MAP(LAYER("mode='hue'", "0,0,0,0")), "'hue'");
    assert_warns(2, MAP(TEXT("", "fontfamily='Papyrus'", "Hello")), "'Papyrus'");
}

RUN_TESTS(CASE(objects_lie_between_the_tile_layers), CASE(format_1_keeps_its_own_order),
          CASE(a_patch_replaces_or_removes_a_layer_in_its_place),
          CASE(what_was_not_placed_joins_the_layer_of_the_beings),
          CASE(a_layer_that_is_above_lies_over_later_objects_and_a_child_stays_in_its_parents_layer),
          CASE(objects_sort_by_their_foot_or_by_their_place_in_the_list),
          CASE(tiles_that_overlap_follow_the_render_order),
          CASE(an_image_layer_is_drawn_in_its_turn_and_repeats_both_ways),
          CASE(parallax_multiplies_through_groups_and_counts_from_the_origin),
          CASE(the_background_tints_and_opacities_show), CASE(each_blend_mode_gives_its_colour),
          CASE(an_animation_loops_in_layers_and_objects_and_stops_at_a_frame_of_no_duration),
          CASE(a_tile_may_be_a_part_of_an_image_and_be_fitted_to_its_cell), CASE(an_image_may_be_embedded),
          CASE(a_tile_shows_however_far_it_reaches_from_its_cell),
          CASE(an_infinite_layer_shows_what_play_sets_past_its_edge),
          CASE(a_tile_object_of_an_odd_size_lies_on_its_own_pixels),
          CASE(a_sprite_keeps_its_objects_flip_stretch_turn_and_visibility),
          CASE(a_flipped_being_starts_facing_left_and_can_turn_round), CASE(text_keeps_to_its_box_and_its_alignment),
          CASE(text_turns_with_its_object_and_lies_in_its_layer), CASE(what_is_not_shown_is_named_once))
