// Tiled maps, and tile layers that a scene writes as rows and a legend.
#include "trial.h"

#include "base/buffer.h"

#include <tenet/emit.h>
#include <tenet/tiles.h>

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

static const tn_allocator heap = {0};
static const tn_scene only_scene = {1};

#define MAP(contents) "<map orientation='orthogonal' tilewidth='16' tileheight='16'>\n" contents "</map>\n"
#define JSON_MAP(contents) "{\"orientation\": \"orthogonal\", \"tilewidth\": 16, \"tileheight\": 16,\n" contents "}\n"
#define TILESET "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='8' columns='4'/>\n"
#define JSON_TILESET "\"tilesets\": [{\"firstgid\": 1, \"tilewidth\": 16, \"tileheight\": 16}],\n"
#define OBJECTS(objects) "== m.tmx\n" MAP(TILESET "<objectgroup>\n" objects "</objectgroup>\n")
#define BAT "== a.yaml\nbeings: {bat: {Life: {most: 3}}}\n"

static uint32_t cell_of(const trial *tried, int layer, int column, int row) {
    return tn_tile_cell(tried->knowledge, only_scene, layer, column, row);
}

static tn_tile tile_of(const trial *tried, uint32_t cell) {
    tn_tile tile;
    assert_true(tn_describe_tile(tried->knowledge, only_scene, cell, &tile));
    return tile;
}

// ---- Encodings ----

static size_t compress_as(const char *compression, const uint8_t *bytes, size_t size, uint8_t *packed, size_t room) {
    if (strcmp(compression, "zstd") == 0) return ZSTD_compress(packed, room, bytes, size, 1);
    if (!*compression) return memcpy(packed, bytes, size) ? size : 0;
    z_stream stream = {
        .next_in = (uint8_t *)bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)room};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, strcmp(compression, "gzip") ? 15 : 31, 8, Z_DEFAULT_STRATEGY),
                     Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(deflateEnd(&stream), Z_OK);
    return room - stream.avail_out;
}

static void put_base64(tn_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0U);
        tn_put_bytes(out, &digits[pair >> (10 - bit % 8) & 63], 1);
    }
    tn_put_bytes(out, "==", (3 - size % 3) % 3);
}

// A map whose layer `ground` is 2 by 2, and holds these bytes.
static trial *try_packed(bool as_json, const char *compression, const uint8_t *bytes, size_t size) {
    uint8_t packed[16384];
    tn_buffer data = {.allocator = &heap};
    tn_buffer map = {.allocator = &heap};
    put_base64(&data, packed, compress_as(compression, bytes, size, packed, sizeof packed));
    if (as_json) {
        tn_put_format(&map,
                      JSON_MAP(JSON_TILESET
                               "\"layers\": [{\"type\": \"tilelayer\", \"name\": \"ground\", \"width\": 2, "
                               "\"height\": 2, \"encoding\": \"base64\", \"compression\": \"%s\", \"data\": \"%s\"}]"),
                      compression, tn_buffer_text(&data));
    } else {
        tn_put_format(&map,
                      MAP(TILESET "<layer name='ground' width='2' height='2'>"
                                  "<data encoding='base64' compression='%s'>\n  %s\n</data></layer>"),
                      compression, tn_buffer_text(&data));
    }
    trial *tried = try_bytes(as_json ? "m.tmj" : "m.tmx", map.text.items, map.text.count);
    (void)tn_buffer_finish(&data);
    (void)tn_buffer_finish(&map);
    return tried;
}

static void assert_sample_cells(trial *tried) {
    assert_said(tried, "");
    assert_int_equal(cell_of(tried, 0, 0, 0), 1);
    assert_int_equal(cell_of(tried, 0, 1, 0), 0);
    assert_int_equal(cell_of(tried, 0, 0, 1), 2 | TN_TILE_FLIP_X);
    assert_int_equal(cell_of(tried, 0, 1, 1), 3);
    assert_int_equal(cell_of(tried, 0, 2, 0), 0);
    end_trial(tried);
}

static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};

TEST(every_encoding_gives_the_same_cells) {
    static const uint8_t cells[] = {1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0x80, 3, 0, 0, 0};
    for (size_t i = 0; i < 2 * TN_COUNT_OF(compressions); i++)
        assert_sample_cells(try_packed(i % 2, compressions[i / 2], cells, sizeof cells));
    assert_sample_cells(try_files("== m.tmx\n" MAP(
        TILESET "<layer width='2' height='2'><data encoding='csv'>\n1,0,\n2147483650,3\n</data></layer>")));
    assert_sample_cells(try_files("== m.tmx\n" MAP(TILESET "<layer width='2' height='2'><data><tile gid='1'/><tile/>"
                                                           "<tile gid='2147483650'/><tile gid='3'/></data></layer>")));
    assert_sample_cells(
        try_files("== m.tmj\n" JSON_MAP(JSON_TILESET "\"layers\": [{\"type\": \"tilelayer\", \"width\": 2, "
                                                     "\"height\": 2, \"data\": [1, 0, 2147483650, 3]}]")));
}

TEST(data_of_the_wrong_length_names_its_layer) {
    static const size_t sizes[] = {12, 17, 20, (size_t)1024 * 1024};
    uint8_t *zeros = calloc(sizes[3], 1);
    for (size_t i = 0; i < TN_COUNT_OF(compressions); i++) {
        for (size_t size = 0; size < TN_COUNT_OF(sizes) - !*compressions[i]; size++) {
            trial *tried = try_packed(size % 2, compressions[i], zeros, sizes[size]);
            assert_heard(&tried->said, TN_BAD_MAP, "'ground'");
            end_trial(tried);
        }
    }
    free(zeros);
    assert_refused("== m.tmx\n" MAP("<layer name='sea' width='2' height='2'><data encoding='csv'>0,0,0</data></layer>"),
                   "m.tmx:2 error bad-map: 'sea' ... 4 cells ... 3");
    assert_refused("== m.tmx\n" MAP("<layer width='4097' height='4096'/>"), "m.tmx:2 error past-limit: 16777216");
}

// ---- Layers and tilesets ----

TEST(an_infinite_map_keeps_every_tile_at_its_signed_place) {
    static const char *const maps[] = {
        "== m.tmx\n<map infinite='1' tilewidth='16' tileheight='16'>" TILESET
        "<layer width='9' height='9'><data encoding='csv'/></layer>\n"
        "<layer width='9' height='9'><data encoding='csv'>\n"
        "<chunk x='-32' y='-17' width='2' height='1'>1,2</chunk>\n"
        "<chunk x='1000000' y='2000000' width='1' height='2'>3,4</chunk>\n"
        "</data></layer></map>\n",
        "== m.tmj\n" JSON_MAP(JSON_TILESET
                              "\"infinite\": true, \"layers\": [{\"type\": \"tilelayer\", \"chunks\": []}, {\"type\": "
                              "\"tilelayer\", \"chunks\": [\n"
                              "{\"x\": -32, \"y\": -17, \"width\": 2, \"height\": 1, \"data\": [1, 2]},\n"
                              "{\"x\": 1000000, \"y\": 2000000, \"width\": 1, \"height\": 2, \"data\": [3, 4]}]}]\n")};
    for (size_t i = 0; i < TN_COUNT_OF(maps); i++) {
        trial *tried = try_files(maps[i]);
        assert_said(tried, "");
        assert_int_equal(cell_of(tried, 0, 0, 0), 0);
        assert_int_equal(cell_of(tried, 1, -32, -17), 1);
        assert_int_equal(cell_of(tried, 1, -31, -17), 2);
        assert_int_equal(cell_of(tried, 1, 0, 0), 0);
        assert_int_equal(cell_of(tried, 1, 1000000, 2000001), 4);
        end_trial(tried);
    }
}

TEST(groups_hand_down_offsets_opacity_and_properties) {
    trial *tried = try_files("== m.tmx\n" MAP(
        TILESET
        "<group offsetx='10' opacity='0.5'><properties><property name='solid' type='bool' value='true'/></properties>\n"
        "<group offsety='5' visible='0'>\n"
        "<layer name='wall' offsetx='1' width='1' height='1'><data encoding='csv'>1</data></layer>\n"
        "<objectgroup offsetx='100'><object id='1' name='spot' x='1' y='2'/></objectgroup>\n"
        "</group></group>\n"
        "<layer name='roof' width='1' height='1'><data encoding='csv'>1</data></layer>\n"));
    assert_values(tried, "m/spot.Position = {\"x\": 111, \"y\": 7}");
    tn_tile_layer wall = tn_tile_layer_at(tried->knowledge, only_scene, 0);
    tn_tile_layer roof = tn_tile_layer_at(tried->knowledge, only_scene, 1);
    assert_true(wall.x == 11 && wall.y == 5 && wall.solid && !wall.visible && !wall.above);
    assert_int_equal(wall.tint, 0xFFFFFF80);
    assert_true(roof.x == 0 && !roof.solid && roof.visible && roof.above);
    end_trial(tried);
}

TEST(a_map_may_ask_to_be_remembered_and_a_patch_may_say_otherwise) {
#define REMEMBERED(value) \
    "== m.tmx\n" MAP("<properties><property name='$remember' type='bool' value='" value "'/></properties>\n")
    static const char *const files[] = {REMEMBERED("false"), REMEMBERED("true"),
                                        REMEMBERED("true") "== p.yaml\nscene_patches: {m: {$remember: false}}\n"};
#undef REMEMBERED
    for (size_t i = 0; i < TN_COUNT_OF(files); i++) {
        trial *tried = try_files(files[i]);
        assert_said(tried, "");
        gathered shown = {0};
        assert_int_equal(tn_write_content(tried->knowledge, output_into(&shown)), TN_OK);
        assert_int_equal(strstr(shown.text, "\"$remember\": true") != NULL, i == 1);
        free(shown.text);
        end_trial(tried);
    }
}

TEST(a_path_is_relative_to_the_file_that_holds_it) {
#define CAVE_MAP(source) "== game/content/maps/m.tmx\n" MAP("<tileset firstgid='5' source='" source "'/>")
#define CAVE_TILESET                                                                                    \
    "== game/content/sets/cave.tsx\n"                                                                   \
    "<tileset tilewidth='8' tileheight='8' columns='2'><image source='art/cave.png' trans='ff00ff'/>\n" \
    "<tile id='1' type='lava'><properties><property name='solid' value='true'/></properties></tile></tileset>\n"
    trial *tried = try_files(CAVE_MAP("../sets/cave.tsx") CAVE_TILESET "== game/content/sets/art/cave.png\n");
    assert_said(tried, "");
    tn_tile lava = tile_of(tried, 6);
    assert_string_equal(tn_asset_file(tried->knowledge, lava.image), "game/content/sets/art/cave.png");
    assert_string_equal(lava.class_name, "lava");
    assert_int_equal(lava.clear_colour, 0xFF00FFFF);
    assert_true(lava.solid && lava.index == 1 && !tile_of(tried, 5).solid);
    end_trial(tried);

    assert_warned(CAVE_MAP("../sets/cave.tsx") CAVE_TILESET,
                  "game/content/sets/cave.tsx:1 warning missing-asset: art/cave.png", "");
    assert_refused(CAVE_MAP("cave.tsx"), "game/content/maps/m.tmx:2 error cannot-read: cave.tsx");
    assert_refused(CAVE_MAP("../../../cave.tsx") "== ./cave.tsx\n<tileset/>\n",
                   "game/content/maps/m.tmx:2 error outside-package: leaves the package");
}

TEST(a_map_that_is_not_orthogonal_is_refused_by_name) {
    assert_refused("== m.tmx\n<map orientation='isometric'/>\n", "m.tmx:1 error unsupported-map: isometric");
    assert_refused("== m.tmj\n{\"type\": \"map\", \"orientation\": \"staggered\"}\n",
                   "m.tmj:1 error unsupported-map: staggered");
}

// ---- Objects ----

TEST(class_and_type_name_the_same_being) {
    assert_bakes(
        BAT OBJECTS(
            "<object id='1' name='old' type='bat'/>\n"
            "<object id='2' name='new' class='bat'><properties><property name='Life.most' type='int' value='7'/>\n"
            "<property name='note' value='x'/><property name='see p. 3' value='x'/></properties></object>\n"),
        "m/old.Life.most = 3\nm/new.Life.most = 7");
    assert_bakes(BAT "== m.tmj\n" JSON_MAP(
                     "\"layers\": [{\"type\": \"objectgroup\", \"objects\": [\n"
                     "{\"id\": 1, \"name\": \"old\", \"type\": \"bat\", \"properties\": {\"Life.most\": 5}},\n"
                     "{\"id\": 2, \"name\": \"new\", \"class\": \"bat\", \"properties\": [{\"name\": \"Life.most\", "
                     "\"type\": \"int\", \"value\": 7}]}]}]\n"),
                 "m/old.Life.most = 5\nm/new.Life.most = 7");
}

TEST(an_unknown_class_is_an_error_unless_inferring) {
    assert_warned(BAT OBJECTS("<object id='1' type='batt'/>"), "m.tmx:4 warning unknown-class: did you mean 'bat'?",
                  "m/object_1.Life = none");
    assert_refused("== game/content/m.tmx\n" MAP("<objectgroup><object id='1' type='bat'/></objectgroup>"),
                   "game/content/m.tmx:2 error unknown-class: 'bat'");
}

TEST(an_objects_position_is_its_centre) {
    assert_bakes(OBJECTS("<object id='1' name='box' x='10' y='20' width='4' height='8'/>\n"
                         "<object id='2' name='turned' x='10' y='20' width='4' height='8' rotation='90'/>\n"
                         "<object id='3' name='tile' gid='2' x='10' y='20' width='32' height='8'/>\n"
                         "<object id='4' name='sizeless' gid='2' x='10' y='20' width='0' height='0'/>\n"
                         "<object id='5' name='road' x='10' y='20'><polyline points='0,0 10,-4'/></object>\n"),
                 "m/box.Position = {\"x\": 12, \"y\": 24}\n"
                 "m/turned.Position = {\"x\": 6, \"y\": 22}\n"
                 "m/tile.Position = {\"x\": 26, \"y\": 16}\n"
                 "m/sizeless.Position = {\"x\": 18, \"y\": 12}\n"
                 "m/road.Path.points = [[10, 20], [20, 16]]\n");
}

TEST(a_flipped_tile_object_loses_its_flip_bits) {
    assert_bakes(
        OBJECTS("<object id='1' name='a' gid='2147483650'/><object id='2' name='b' gid='1073741827'/>"),
        "m/a.TileImage.tile = 2\nm/a.TileImage.flip_x = true\nm/b.TileImage.tile = 3\nm/b.TileImage.flip_y = true");
}

// With another file beside it the map is in format 1, where no stack holds a layer's opacity.
TEST(a_tile_object_is_as_visible_as_its_layer) {
    assert_bakes(
        BAT "== m.tmx\n" MAP(
            TILESET
            "<objectgroup visible='0'><object id='1' gid='1'/></objectgroup>"
            "<objectgroup opacity='0.2'><object id='2' gid='1'/><object id='3' gid='1' visible='0'/></objectgroup>"),
        "m/object_1.TileImage.opacity = 0\nm/object_2.TileImage.opacity = 0.2\nm/object_3.TileImage.opacity = 0");
}

TEST(object_layers_keep_their_order_around_the_beings) {
    assert_bakes(BAT "== m.tmx\n" MAP(TILESET "<objectgroup><object id='1' gid='1'/></objectgroup>"
                                              "<objectgroup><object id='2' gid='1' type='bat'/></objectgroup>"
                                              "<group><objectgroup><object id='3' gid='1'/></objectgroup></group>"),
                 "m/object_1.TileImage.layer = -1\nm/object_2.TileImage.layer = 0\nm/object_3.TileImage.layer = 1");
}

TEST(a_map_of_objects_alone_keeps_its_size) {
    trial *tried =
        try_files("== m.tmx\n<map width='30' height='20' tilewidth='8' tileheight='8'><objectgroup/></map>\n");
    assert_said(tried, "");
    assert_int_equal(tn_tile_layer_at(tried->knowledge, only_scene, 0).columns, 30);
    assert_int_equal(cell_of(tried, 0, 1, 1), 0);
    end_trial(tried);
}

TEST(an_object_with_no_name_of_its_own_is_named_by_its_id) {
    assert_bakes(
        OBJECTS("<object id='4' x='4'/><object id='5' name='twin' x='5'/><object id='6' name='twin' x='6'/>\n"
                "<object id='7' name='object_4' x='7'/>\n"),
        "m/object_4.Position.x = 4\nm/object_6.Position.x = 6\nm/object_7.Position.x = 7\nm/twin.Position = nobody");
}

TEST(a_template_gives_what_its_object_leaves_out) {
    assert_bakes(
        BAT
        "== m.tmx\n" MAP(TILESET "<tileset firstgid='9' source='set.tsj'/>\n"
                                 "<objectgroup><object id='1' name='a' template='kinds/bat.tx' x='0' y='8'/>\n"
                                 "<object id='2' name='b' template='kinds/bat.tj'>\n"
                                 "<properties><property name='Life.most' "
                                 "value='9'/></properties></object></objectgroup>\n") "== ./set.tsj\n"
                                                                                      "{\"type\": \"tileset\", "
                                                                                      "\"tilewidth\": 8, "
                                                                                      "\"tileheight\": 8}\n"
                                                                                      "== ./kinds/bat.tx\n"
                                                                                      "<template><tileset firstgid='1' "
                                                                                      "source='../set.tsj'/><object "
                                                                                      "type='bat' gid='2' width='8' "
                                                                                      "height='8'>\n"
                                                                                      "<properties><property "
                                                                                      "name='Life.most' "
                                                                                      "value='5'/></properties></"
                                                                                      "object></template>\n"
                                                                                      "== ./kinds/bat.tj\n"
                                                                                      "{\"type\": \"template\", "
                                                                                      "\"object\": {\"type\": \"bat\", "
                                                                                      "\"width\": 6, \"properties\": "
                                                                                      "[{\"name\": \"Life.most\", "
                                                                                      "\"value\": 5}]}}\n",
        "m/a.Life.most = 5\nm/a.TileImage.tile = 10\nm/a.Position.y = 4\nm/b.Life.most = 9\nm/b.Position.x = 3");
}

// ---- Rows and a legend ----

#define ROOM(layer) "== a.yaml\nscenes: {room: {$tiles: {floor: " layer "}}}\n"

TEST(a_scene_may_write_its_tiles_as_rows) {
    trial *tried =
        try_files(ROOM("{rows: ['#.', ' é'], legend: {'#': {solid: true}, .: none, é: {class: pool}}, cell: 8}"));
    assert_said(tried, "");
    assert_true(tile_of(tried, cell_of(tried, 0, 0, 0)).solid);
    assert_int_equal(cell_of(tried, 0, 1, 0) | cell_of(tried, 0, 0, 1), 0);
    assert_string_equal(tile_of(tried, cell_of(tried, 0, 1, 1)).class_name, "pool");
    assert_true(tn_tile_layer_at(tried->knowledge, only_scene, 0).cell_height == 8);
    end_trial(tried);

    assert_refused(ROOM("{rows: [ab, bb], legend: {a: {}}}"),
                   "a.yaml:1 error unknown-name: 'b', in row 0 and column 1");
    assert_refused(ROOM("{rows: [a], legend: {a: {soild: true}}}"),
                   "a.yaml:1 error unknown-key: did you mean 'solid'?");
}

RUN_TESTS(SCRATCH_CASE(every_encoding_gives_the_same_cells), SCRATCH_CASE(data_of_the_wrong_length_names_its_layer),
          SCRATCH_CASE(an_infinite_map_keeps_every_tile_at_its_signed_place),
          SCRATCH_CASE(groups_hand_down_offsets_opacity_and_properties),
          SCRATCH_CASE(a_map_may_ask_to_be_remembered_and_a_patch_may_say_otherwise),
          SCRATCH_CASE(a_path_is_relative_to_the_file_that_holds_it),
          SCRATCH_CASE(a_map_that_is_not_orthogonal_is_refused_by_name),
          SCRATCH_CASE(class_and_type_name_the_same_being), SCRATCH_CASE(an_unknown_class_is_an_error_unless_inferring),
          SCRATCH_CASE(an_objects_position_is_its_centre), SCRATCH_CASE(a_flipped_tile_object_loses_its_flip_bits),
          SCRATCH_CASE(a_tile_object_is_as_visible_as_its_layer),
          SCRATCH_CASE(object_layers_keep_their_order_around_the_beings),
          SCRATCH_CASE(a_map_of_objects_alone_keeps_its_size),
          SCRATCH_CASE(an_object_with_no_name_of_its_own_is_named_by_its_id),
          SCRATCH_CASE(a_template_gives_what_its_object_leaves_out), SCRATCH_CASE(a_scene_may_write_its_tiles_as_rows))
