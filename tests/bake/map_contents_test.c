// What a Tiled map holds besides its looks: properties, classes, sizes and walls.
#include "trial.h"

#include "bake/polygons/convex.h"

#include <tenet/emit.h>
#include <tenet/kit.h>
#include <tenet/math.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const tn_scene scene = {1};

#define GAME(format) "== g/tenet.yaml\n{name: g, format: " #format "}\n" SHAPES
#define SHAPES                                                                                                 \
    "== g/content/a.yaml\n"                                                                                    \
    "aspects: {Door: {kind: a | b | c = a, kinds: list of a | b | c, number: integer = 1, note: text = old,\n" \
    "  tags: list of integer, v: {type: vector2, default: [1, 1]}, to: entity, art: asset = none}}\n"          \
    "beings: {door: {Door: {number: 20, v: [7, 8]}}, exit: {Collider: {width: 4, offset: [1, 1]}}}\n"
#define MAP(contents) \
    "== g/content/m.tmx\n<map width='2' height='2' tilewidth='16' tileheight='16'>\n" contents "</map>\n"
#define OBJECTS(objects) MAP("<objectgroup>\n" objects "</objectgroup>")
#define DOOR(properties) \
    OBJECTS("<object id='1' name='d' type='door'><properties>\n" properties "</properties></object>")
#define JSON_DOOR(properties)                                                                                      \
    "== g/content/m.json\n{\"height\": 1, \"tilewidth\": 16, \"tileheight\": 16, \"layers\": [{\"type\": "         \
    "\"objectgroup\", \"objects\": [{\"id\": 1, \"name\": \"d\", \"type\": \"door\", \"properties\": [" properties \
    "]}]}]}\n"
#define PROJECT(types) "== g/g.tiled-project\n{\"propertyTypes\": [" types "]}\n"
#define TILES(tiles) "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='8'>" tiles "</tileset>\n"
#define LAYER(attributes, inside) \
    "<layer " attributes " width='1' height='1'>" inside "<data encoding='csv'>1</data></layer>\n"
#define SOLID(value) "<properties><property name='solid' type='bool' value='" #value "'/></properties>"
#define SLOPE "<objectgroup><object x='0' y='16'><polygon points='0,0 16,-16 16,0'/></object></objectgroup>"

static trial *try_game(const char *files, const char *said) {
    tn_bake_desc desc = {0};
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    trial *tried = try_with(files, desc);
    assert_said(tried, said);
    return tried;
}

#define assert_game(files, said, values)      \
    do {                                      \
        trial *tried = try_game(files, said); \
        assert_values(tried, values);         \
        end_trial(tried);                     \
    } while (0)

// ---- Properties that set fields ----

TEST(a_list_fills_a_list_in_both_syntaxes) {
    assert_game(
        GAME(1) DOOR("<property name='Door.tags' type='list'><item type='int' value='4'/><item>5</item></property>"),
        "", "m/d.Door.tags = [4, 5]");
    assert_game(GAME(1) JSON_DOOR(
                    "{\"name\": \"Door.tags\", \"type\": \"list\", \"value\": [{\"type\": \"int\", \"value\": 4}]}"),
                "", "m/d.Door.tags = [4]");
}

#define ENUMS                                                                           \
    PROJECT("{\"name\": \"K\", \"type\": \"enum\", \"values\": [\"c\", \"b\", \"a\"]}," \
            "{\"name\": \"F\", \"type\": \"enum\", \"valuesAsFlags\": true, \"values\": [\"c\", \"b\", \"a\"]}")
#define ENUM(field, type, value) \
    "<property name='Door." field "' type='int' propertytype='" type "' value='" #value "'/>"
#define EACH_ENUM DOOR(ENUM("kind", "K", 0) ENUM("kinds", "F", 6) ENUM("number", "K", 2) ENUM("note", "K", 1))

TEST(an_enum_kept_as_a_number_is_its_name_where_a_name_is_wanted) {
    assert_game(GAME(2) ENUMS EACH_ENUM, "",
                "m/d.Door.kind = \"c\"\nm/d.Door.kinds = [\"b\", \"a\"]\nm/d.Door.number = 2\nm/d.Door.note = \"b\"");
    assert_game(GAME(1) ENUMS EACH_ENUM, "", "m/d.Door.kind = \"c\"\nm/d.Door.note = \"1\"");
    assert_game(GAME(2) DOOR(ENUM("kind", "K", 1)),
                "g/content/m.tmx:4 warning ambiguous-value: no .tiled-project ... 'b'", "m/d.Door.kind = \"b\"");
}

#define FILES                                                                                                         \
    "== g/assets/cave/t.tsx\n<tileset><tile id='0'><properties><property name='Door.art' type='file' value='x.png'/>" \
    "</properties></tile></tileset>\n== g/assets/cave/x.png\n" MAP(                                                   \
        "<tileset firstgid='1' source='../assets/cave/t.tsx'/><objectgroup><object name='d' type='door' "             \
        "gid='1'/></objectgroup>")

TEST(a_file_is_relative_to_what_holds_it_unless_format_1_found_another) {
    assert_game(GAME(1) FILES, "", "m/d.Door.art = \"cave/x.png\"");
    assert_game(GAME(1) FILES "== g/assets/x.png\n", "", "m/d.Door.art = \"x.png\"");
    assert_game(GAME(2) FILES "== g/assets/x.png\n", "", "m/d.Door.art = \"cave/x.png\"");
    assert_game(GAME(2) "== g/art/x.png\n" DOOR("<property name='Door.art' type='file' value='../art/x.png'/>"), "",
                "m/d.Door.art = \"_maps/art/x.png\"");
}

#define UNSET                                                                                 \
    DOOR("<property name='Door.art' type='file' value=''/><property name='Door.v' value=''/>" \
         "<property name='Door.note' type='color' value=''/><property name='Door.to' type='object' value='0'/>")

TEST(an_unset_property_overrides_nothing) {
    assert_game(GAME(2) UNSET, "", "m/d.Door.v = [7, 8]\nm/d.Door.note = \"old\"\nm/d.Door.art = null");
    assert_game(GAME(1) UNSET, "", "m/d.Door.v = [7, 8]\nm/d.Door.note = \"\"");
}

#define CLASS(name, type, members) \
    "<property name='" name "' type='class' propertytype='" type "'><properties>" members "</properties></property>"
#define DOOR_CLASS(more)                                                                                              \
    PROJECT("{\"name\": \"D\", \"type\": \"class\", \"members\": [" more "{\"name\": \"number\", \"type\": \"int\", " \
            "\"value\": 3}, {\"name\": \"to\", \"type\": \"object\", \"value\": 0},"                                  \
            "{\"name\": \"note\", \"type\": \"string\", \"value\": \"usual\"}]}")

TEST(a_class_sets_an_aspect_or_a_vector_by_its_members) {
    assert_game(GAME(2) DOOR(CLASS("Door", "D", CLASS("v", "V", "<property name='Y' value='2'/>"))
                                 CLASS("fog", "F", "<property name='x'/>")),
                "", "m/d.Door.v = [7, 2]\nm/d.Door.number = 20");
    assert_game(GAME(1) DOOR(CLASS("Door", "D", "<property name='number' value='2'/>")), "", "m/d.Door.number = 20");
    assert_game(GAME(2) DOOR(CLASS("Label", "Label", "")), "", "m/d.Label.size = 12");
    end_trial(try_game(GAME(2) DOOR(CLASS("Door.v", "V", "<property name='z' value='2'/>")),
                       "g/content/m.tmx:4 error unknown-field: 'z' is no axis of Door.v, which has x, y"));
}

TEST(a_class_has_the_defaults_and_the_types_that_the_project_gives_it) {
    assert_game(GAME(2) DOOR_CLASS("") DOOR(CLASS("Door", "D", "") "<property name='Door.note' value='own'/>"), "",
                "m/d.Door.number = 3\nm/d.Door.note = \"own\"");
    assert_game(GAME(2) DOOR_CLASS("") JSON_DOOR(
                    "{\"name\": \"Door\", \"type\": \"class\", \"propertytype\": \"D\", \"value\": {\"to\": 1}}"),
                "", "m/d.Door.to = sibling 0");
    assert_game(GAME(2) DOOR_CLASS("{\"name\": \"$from_content\"},") DOOR(CLASS("Door", "D", "")), "",
                "m/d.Door.number = 20");
    end_trial(try_game(GAME(2) DOOR_CLASS("{\"name\": \"v\", \"type\": \"class\", \"propertyType\": \"D\"},")
                           DOOR(CLASS("Door", "D", "")),
                       "g/g.tiled-project:1 error past-limit: member of itself"));
}

#define OF_TILE                                                                                          \
    PROJECT("{\"name\": \"door\", \"type\": \"class\", \"useAs\": [\"tile\"], \"members\": [{\"name\": " \
            "\"Door.number\", \"type\": \"int\", \"value\": 3}]}")                                       \
    MAP(TILES("<tile id='0' type='door'/>") "<objectgroup><object name='d' gid='1'/></objectgroup>")

TEST(the_class_of_a_tile_brings_its_defaults_in_format_2) {
    assert_game(GAME(2) OF_TILE, "", "m/d.Door.number = 3");
    assert_game(GAME(1) OF_TILE, "", "m/d.Door.number = 20");
}

TEST(the_types_that_are_written_for_tiled_show_content_and_override_none_of_it) {
    trial *first = try_game(GAME(2) DOOR(""), "");
    assert_int_equal(tn_write_outputs(first->knowledge, &(tn_outputs_desc){.editor_files = "editor"}), TN_OK);
    char *types = scratch_file("editor/propertytypes.json").text;
    end_trial(first);
    assert_contains(types, "{\"name\": \"Door.number\", \"type\": \"int\", \"value\": 20}");
    assert_contains(types, "\"name\": \"Door.kind\", \"type\": \"enum\"");
    assert_contains(types, "\"name\": \"tint\", \"type\": \"color\", \"value\": \"#ffffffff\"");
    assert_null(strstr(types, "\"name\": \"stage_style\""));
    const char *game = GAME(2) "== g/content/later.yaml\npatches: {door: {Door: {number: 21}}}\n" JSON_DOOR(
        "{\"name\": \"Door\", \"type\": \"class\", \"propertytype\": \"Door\", \"value\": {\"to\": 1, \"kind\": "
        "\"c\"}}");
    size_t size = strlen(game) + strlen(types) + 100;
    char *files = malloc(size);
    (void)snprintf(files, size, "%s== g/g.tiled-project\n{\"propertyTypes\": %s}", game, types);
    assert_game(files, "", "m/d.Door.number = 21\nm/d.Door.to = sibling 0\nm/d.Door.kind = \"c\"");
    free(files);
    free(types);
}

// ---- The other properties ----

static tn_property property_of(const trial *tried, tn_property_holder holder, const char *which, const char *name) {
    return tn_find_property(tried->knowledge, tn_properties_of(tried->knowledge, scene, holder, which), name);
}

#define HAS(name, value) "<properties><property name='" name "' type='int' value='" #value "'/></properties>"

TEST(everything_on_a_map_keeps_its_properties) {
    trial *tried = try_game(
        GAME(1)
            MAP(HAS("a", 1)
                    TILES(HAS("a", 2) "<tile id='0'>" HAS("a", 3) "</tile>") "<group name='g' class='deep'>" HAS("b", 4)
                        LAYER("name='l'", HAS("a", 5)) "<objectgroup name='o'><object id='1' name='twin' gid='1'>" HAS(
                            "c", 6) "</object><object id='2' name='twin'/></objectgroup></group>"),
        "");
    assert_true(property_of(tried, TN_OF_MAP, NULL, "a").number == 1);
    assert_true(property_of(tried, TN_OF_TILESET, "t", "a").number == 2);
    assert_true(property_of(tried, TN_OF_LAYER, "l", "a").number == 5);
    assert_true(property_of(tried, TN_OF_LAYER, "o", "b").number == 4);
    assert_string_equal(property_of(tried, TN_OF_LAYER, "g", "$class").text, "deep");
    assert_int_equal(property_of(tried, TN_OF_LAYER, "l", "$class").kind, TN_NO_PROPERTY);
    assert_true(property_of(tried, TN_OF_OBJECT, "object_1", "a").number == 3);
    assert_int_equal(property_of(tried, TN_OF_OBJECT, "object_1", "c").kind, TN_INTEGER_PROPERTY);
    assert_string_equal(property_of(tried, TN_OF_OBJECT, "object_2", "$name").text, "twin");
    assert_int_equal(tn_tile_layer_at(tried->knowledge, scene, 0).properties.count, 2);
    assert_int_equal(tn_property_at(tried->knowledge, (tn_properties){UINT32_MAX, 9}, 2).kind, TN_NO_PROPERTY);
    end_trial(tried);
}

TEST(what_cannot_be_read_is_named) {
    end_trial(try_game(
        GAME(2) MAP(TILES("<wangsets><wangset>" HAS("damp", 1) "</wangset></wangsets>") LAYER("x='2'", "")),
        "g/content/m.tmx:2 warning unsupported-map: 'damp'\ng/content/m.tmx:3 warning unsupported-map: x and y"));
    end_trial(try_game(
        GAME(2) MAP("<objectgroup glow='1'>\n<object><star/></object><object><star/></object>\n</objectgroup>"),
        "g/content/m.tmx:2 warning unsupported-map: attribute 'glow' of this objectgroup\n"
        "g/content/m.tmx:3 warning unsupported-map: element 'star' of this object"));
    end_trial(try_game(GAME(2) JSON_DOOR("{\"name\": \"a\", \"type\": \"date\", \"hints\": [1]}"),
                       "g/content/m.json:1 warning unsupported-map: no type 'date'\n"
                       "g/content/m.json:1 warning unsupported-map: 'hints' of this property"));
    end_trial(try_game(GAME(2) DOOR("<property name='key' type='object' value='9'/>"),
                       "g/content/m.tmx:4 warning unknown-name: 'key' ... the id 9"));
    end_trial(try_game(GAME(2) MAP(TILES("") LAYER("name='l'", HAS("a", 1)) LAYER("name='l'", HAS("b", 1))),
                       "g/content/m.tmx:4 warning duplicate-name: 'b' ... named 'l'"));
    end_trial(try_game(
        GAME(1) MAP(TILES("<tile id='0'>" SLOPE "</tile>") "<objectgroup>" SOLID(true) "<object/></objectgroup>"),
        "g/content/m.tmx:2 warning unsupported-map: collision shapes are walls only with `format: 2`\n"
        "g/content/m.tmx:3 warning unsupported-map: objects of a solid layer"));
}

// ---- Objects and files ----

#define EXITS                                                                                                          \
    MAP(TILES(                                                                                                         \
        "<tile id='1'><objectgroup><object x='2' y='8' width='4' height='8'/></objectgroup></tile>") "<objectgroup><"  \
                                                                                                     "object "         \
                                                                                                     "name='a' "       \
                                                                                                     "type='exit' "    \
                                                                                                     "width='200' "    \
                                                                                                     "height='48' "    \
                                                                                                     "rotation='90'/>" \
                                                                                                     "<object "        \
                                                                                                     "name='b' "       \
                                                                                                     "type='exit' "    \
                                                                                                     "width='20' "     \
                                                                                                     "height='20'><"   \
                                                                                                     "ellipse/></"     \
                                                                                                     "object><object " \
                                                                                                     "name='c' "       \
                                                                                                     "type='exit'/>"   \
                                                                                                     "<object "        \
                                                                                                     "name='d' "       \
                                                                                                     "type='door' "    \
                                                                                                     "width='5' "      \
                                                                                                     "height='6'/"     \
                                                                                                     "><object "       \
                                                                                                     "name='e' "       \
                                                                                                     "type='exit' "    \
                                                                                                     "gid='1' "        \
                                                                                                     "width='48'/>"    \
                                                                                                     "<object "        \
                                                                                                     "name='f' "       \
                                                                                                     "type='exit' "    \
                                                                                                     "gid='"           \
                                                                                                     "2147483650'/>"   \
                                                                                                     "<object "        \
                                                                                                     "name='g' "       \
                                                                                                     "type='exit' "    \
                                                                                                     "width='9' "      \
                                                                                                     "height='9'"      \
                                                                                                     ">" HAS(          \
                                                                                                         "Collider."   \
                                                                                                         "height",     \
                                                                                                         3) "</"       \
                                                                                                            "object><" \
                                                                                                            "/objectg" \
                                                                                                            "roup>")

TEST(a_shape_sizes_the_collider_that_its_being_has) {
    assert_game(
        GAME(2) EXITS, "",
        "m/a.Collider.width = 48\nm/a.Collider.height = 200\nm/a.Collider.offset = [0, 0]\nm/a.MapShape.width = 200\n"
        "m/b.Collider.shape = \"circle\"\nm/b.Collider.radius = 10\nm/c.Collider.width = 4\nm/c.MapShape = none\n"
        "m/d.Collider = none\nm/d.MapShape.height = 6\nm/e.Collider.width = 12\nm/e.Collider.height = 16\n"
        "m/f.Collider.height = 8\nm/f.Collider.offset = [4, 4]\nm/g.Collider.width = 9\nm/g.Collider.height = 3");
    assert_game(GAME(1) OBJECTS("<object name='a' type='exit' width='200' height='48'/>"), "",
                "m/a.Collider.width = 4");
}

TEST(repeated_ids_get_names_of_their_own) {
    assert_game(GAME(1) OBJECTS("<object id='7' x='1'/><object id='7' x='2'/><object id='8' name='object_7_2' x='3'/>"),
                "", "m/object_7.Position.x = 1\nm/object_7_3.Position.x = 2\nm/object_7_2.Position.x = 3");
}

TEST(a_template_brings_its_tileset_and_an_empty_one_takes_no_ids) {
    assert_game(
        GAME(1) "== g/t.tx\n<template><tileset firstgid='1' source='t.json'/><object gid='2'/></template>\n"
                "== g/t.json\n{\"tilewidth\": 5, \"tilecount\": 2, \"tiles\": [{\"id\": 1, \"type\": \"door\"}]}\n" MAP(
                    "<tileset firstgid='1' tilecount='0'/>" TILES(
                        "") "<objectgroup><object name='d' template='../t.tx'/></objectgroup>"),
        "", "m/d.Door.number = 20\nm/d.TileImage.width = 5");
}

#define RULES(contents)                                          \
    "== g/content/r.tmx\n<map orientation='isometric'>" contents \
    "<layer name='input_a'/><layer name='output2_a'/></map>\n"

TEST(rule_maps_and_json_tilesets_are_no_scenes) {
    static const char *const games[] = {
        GAME(2) DOOR("") RULES(""), GAME(1) DOOR("") RULES("<tileset firstgid='1' source=':/automap-tiles.tsx'/>"),
        GAME(1) DOOR("") RULES("") "== g/rules.txt\ncontent/r.tmx\n",
        GAME(1) DOOR("") "== g/content/r.json\n{\"columns\": 1, \"tilewidth\": 16, \"type\": \"tileset\"}"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        trial *tried = try_game(games[i], "");
        assert_int_equal(tn_find_scene(tried->knowledge, "r").id, 0);
        end_trial(tried);
    }
    end_trial(try_game(GAME(1) RULES(""), "g/content/r.tmx:1 error unsupported-map: isometric"));
}

// ---- Walls ----

static double area_of(const tn_polygon *polygon) {
    double area = 0;
    for (int i = 0; i < polygon->count; i++) {
        const float *next = polygon->points[(i + 1) % polygon->count];
        area += ((double)polygon->points[i][0] * next[1] - (double)next[0] * polygon->points[i][1]) / 2;
    }
    return area;
}

static tn_polygon polygon_in(const trial *tried, int layer, uint32_t cell) {
    tn_tile_layer grid = tn_tile_layer_at(tried->knowledge, scene, layer);
    tn_polygon polygon;
    assert_true(tn_cell_polygon(tried->knowledge, scene, &grid, 1, 2, cell, 0, &polygon));
    assert_false(tn_cell_polygon(tried->knowledge, scene, &grid, 1, 2, cell, 1, &polygon));
    return polygon;
}

#define NESTED                                                                                                        \
    MAP(TILES("<tile id='1'>" SOLID(true) "</tile><tile id='2'>" SOLID(false) "</tile><tile id='3'>" SLOPE "</tile>") \
            LAYER("", "") "<group>" SOLID(true) LAYER("", "") LAYER("", SOLID(false)) "</group>")

TEST(the_nearest_solid_decides) {
    static const bool is_wall[][4] = {
        {false, true, false, true}, {true, true, false, true}, {false, true, false, false}};
    trial *tried = try_game(GAME(2) NESTED, "");
    for (uint32_t i = 0; i < 12; i++)
        assert_int_equal(polygon_in(tried, (int)i / 4, i % 4 + 1).solid, is_wall[i / 4][i % 4]);
    end_trial(tried);
    tried = try_game(GAME(1) NESTED, "g/content/m.tmx:2 warning unsupported-map: collision shapes");
    assert_true(polygon_in(tried, 2, 3).solid);
    assert_false(polygon_in(tried, 0, 4).solid);
    end_trial(tried);
}

TEST(a_collision_shape_is_flipped_with_its_cell_and_stays_clockwise) {
    trial *tried = try_game(
        GAME(2) MAP(TILES("<tile id='0'><objectgroup><object x='1' y='2' width='4' height='8'/></objectgroup></tile>")
                        LAYER("", "")),
        "");
    static const float middles[][2] = {{3, 6}, {6, 3}, {3, 10}, {6, 13}, {13, 6}, {10, 3}, {13, 10}, {10, 13}};
    for (uint32_t flips = 0; flips < 8; flips++) {
        tn_polygon polygon = polygon_in(tried, 0, 1 | flips * TN_TILE_FLIP_DIAGONAL);
        assert_true(area_of(&polygon) == 32);
        assert_true(polygon.points[0][0] + polygon.points[2][0] == 2 * (16 + middles[flips][0]));
        assert_true(polygon.points[0][1] + polygon.points[2][1] == 2 * (32 + middles[flips][1]));
    }
    end_trial(tried);
}

TEST(a_collision_shape_is_stretched_to_its_cell_with_its_tile) {
    trial *tried = try_game(
        GAME(2) MAP("<tileset firstgid='1' tilewidth='32' tileheight='64' tilerendersize='grid'><tile id='0'>" SLOPE
                    "</tile></tileset>" LAYER("", "")),
        "");
    tn_polygon polygon = polygon_in(tried, 0, 1);
    assert_true(area_of(&polygon) == 16);
    for (int i = 0; i < polygon.count; i++) assert_true(polygon.points[i][1] == 32 || polygon.points[i][1] == 36);
    end_trial(tried);
}

TEST(a_layer_is_solid_or_above_by_its_class) {
    trial *tried =
        try_game(GAME(2) PROJECT("{\"name\": \"roof\", \"type\": \"class\", \"useAs\": [\"layer\"], \"members\": "
                                 "[{\"name\": \"above\", \"value\": true}, {\"name\": \"solid\", \"value\": true}]}")
                     MAP(TILES("") LAYER("class='roof'", "") LAYER("class='roof'", SOLID(false))),
                 "");
    assert_true(tn_tile_layer_at(tried->knowledge, scene, 0).solid);
    assert_true(tn_tile_layer_at(tried->knowledge, scene, 1).above);
    assert_false(tn_tile_layer_at(tried->knowledge, scene, 1).solid);
    end_trial(tried);
}

TEST(a_map_survives_the_failure_of_each_allocation) {
    put_scratch_file("g/tenet.yaml", "{name: g, format: 2, infer: true}");
    put_scratch_file("g/g.tiled-project",
                     "{\"propertyTypes\": [{\"name\": \"K\", \"values\": [\"a\"]}, {\"name\": \"D\", \"type\": "
                     "\"class\", \"members\": [{\"name\": \"n\", \"value\": 1}]}]}");
    put_scratch_file(
        "g/content/m.tmx",
        "<map tilewidth='16' tileheight='16'>" HAS("a", 1) TILES("<tile id='0'>" SOLID(true) SLOPE "</tile>")
            LAYER("", HAS("b", 1)) "<objectgroup>" SOLID(true) "<object gid='1'><properties>" ENUM("kind", "K", 0)
                CLASS("Door", "D",
                      "") "<property name='f' type='file' value='m.tmx'/></properties></object></objectgroup></map>");
    for (long at = 1, count = 1; at <= count; at++) {
        ledger account = {.fail_at = at};
        heard *said = calloc(1, sizeof *said);
        tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){"g"},
                                                          .path_count = 1,
                                                          .allocator = allocator_with(&account),
                                                          .log = log_into(said)});
        tn_polygon polygon;
        assert_true(knowledge ? tn_scene_polygon(knowledge, scene, 0, &polygon) : said->errors > 0);
        count = account.allocations >= at ? at + 1 : 0;
        if (!count) assert_silent(said);
        tn_knowledge_free(knowledge);
        free(said);
        assert_int_equal(account.live_bytes, 0);
    }
}

static void assert_walls(const char *files, double area, int lines) {
    trial *tried = try_game(files, "");
    tn_polygon polygon;
    for (int i = 0; tn_scene_polygon(tried->knowledge, scene, i, &polygon); i++) {
        area -= area_of(&polygon);
        lines -= polygon.count == 2;
    }
    assert_true(fabs(area) < 0.1);
    assert_int_equal(lines, 0);
    end_trial(tried);
}

#define WALLS(solid, objects) \
    GAME(2) MAP(TILES("<tile id='1'>" SLOPE "</tile>") "<objectgroup>" solid objects "</objectgroup>")

TEST(the_objects_of_a_solid_layer_are_walls_of_their_own_shapes) {
    assert_walls(
        WALLS(SOLID(true),
              "<object width='2' height='3'/><object name='gone' gid='2'/>") "== g/content/p.yaml\nscene_patches: {m: "
                                                                             "{gone: $remove}}",
        6, 0);
    assert_walls(WALLS(SOLID(true), "<object width='10' height='3' rotation='30'/><object><point/></object>"), 30, 0);
    assert_walls(WALLS(SOLID(true), "<object width='20' height='10'><ellipse/></object>"), 153.07, 0);
    assert_walls(WALLS(SOLID(true), "<object width='20' height='10'><capsule/></object>"), 176.54, 0);
    assert_walls(WALLS(SOLID(true), "<object><polyline points='0,0 5,0 5,5'/></object>"), 0, 2);
    assert_walls(WALLS(SOLID(true), "<object gid='1' width='32'/><object gid='2'/>"), 512 + 128, 0);
    assert_walls(WALLS(SOLID(true), "<object width='9' height='9'>" SOLID(false) "</object>"), 0, 0);
    assert_walls(WALLS("", "<object gid='2' width='32'/><object gid='2' type='door'/><object gid='1'/>"), 256, 0);
    end_trial(try_game(WALLS(SOLID(true), "<object><polygon points='0,0 9,9 9,0 0,8'/></object>"),
                       "g/content/m.tmx:3 warning unsupported-map: only the edge"));
}

static void add_area(void *sum, const tn_map_point *corners, int count) {
    assert_in_range(count, 3, TN_MOST_CORNERS);
    for (int i = 0; i < count; i++) {
        tn_map_point from = corners[i];
        tn_map_point by = corners[(i + 1) % count];
        tn_map_point to = corners[(i + 2) % count];
        assert_true((by.x - from.x) * (to.y - by.y) >= (by.y - from.y) * (to.x - by.x));
        *(double *)sum += from.x * by.y - by.x * from.y;
    }
}

// Corners on a coarse grid often lie in line with each other, as they do on a map.
TEST(convex_pieces_cover_any_polygon_exactly) {
    tn_random chance = {19};
    for (int round = 0; round < 2000; round++) {
        tn_map_point corners[48];
        int side = 2 + round % 22;
        for (int i = 0; i < side; i++) {
            double x = (round % 2 ? i : -i);
            corners[i] = (tn_map_point){x, floorf(tn_random_fraction(&chance) * 4) + x};
            corners[2 * side - 1 - i] = (tn_map_point){x, corners[i].y + 1 + floorf(tn_random_fraction(&chance) * 3)};
        }
        double whole = 0;
        for (int i = 0; i < 2 * side; i++)
            whole += corners[i].x * corners[(i + 1) % (2 * side)].y - corners[(i + 1) % (2 * side)].x * corners[i].y;
        double pieces = 0;
        assert_true(tn_cut_convex(corners, 2 * side, add_area, &pieces));
        assert_true(pieces == fabs(whole));
    }
}

RUN_TESTS(SCRATCH_CASE(a_collision_shape_is_stretched_to_its_cell_with_its_tile),
          SCRATCH_CASE(a_layer_is_solid_or_above_by_its_class),
          SCRATCH_CASE(a_map_survives_the_failure_of_each_allocation),
          SCRATCH_CASE(a_list_fills_a_list_in_both_syntaxes),
          SCRATCH_CASE(an_enum_kept_as_a_number_is_its_name_where_a_name_is_wanted),
          SCRATCH_CASE(a_file_is_relative_to_what_holds_it_unless_format_1_found_another),
          SCRATCH_CASE(an_unset_property_overrides_nothing),
          SCRATCH_CASE(a_class_sets_an_aspect_or_a_vector_by_its_members),
          SCRATCH_CASE(a_class_has_the_defaults_and_the_types_that_the_project_gives_it),
          SCRATCH_CASE(the_class_of_a_tile_brings_its_defaults_in_format_2),
          SCRATCH_CASE(the_types_that_are_written_for_tiled_show_content_and_override_none_of_it),
          SCRATCH_CASE(everything_on_a_map_keeps_its_properties), SCRATCH_CASE(what_cannot_be_read_is_named),
          SCRATCH_CASE(a_shape_sizes_the_collider_that_its_being_has),
          SCRATCH_CASE(repeated_ids_get_names_of_their_own),
          SCRATCH_CASE(a_template_brings_its_tileset_and_an_empty_one_takes_no_ids),
          SCRATCH_CASE(rule_maps_and_json_tilesets_are_no_scenes), SCRATCH_CASE(the_nearest_solid_decides),
          SCRATCH_CASE(a_collision_shape_is_flipped_with_its_cell_and_stays_clockwise),
          SCRATCH_CASE(the_objects_of_a_solid_layer_are_walls_of_their_own_shapes),
          SCRATCH_CASE(convex_pieces_cover_any_polygon_exactly))
