// Maps, records, precise numbers and colours in content, and what a variant or a patch can do to a field.
#include "trial.h"

#include <stdlib.h>

#define SHAPES                                                                        \
    "== game/content/shapes.yaml\n"                                                   \
    "records:\n"                                                                      \
    "  Pool: {most: integer = 10, now: number = most}\n"                              \
    "  Zone: {name: text, pool: Pool}\n"                                              \
    "aspects:\n"                                                                      \
    "  Stats:\n"                                                                      \
    "    values: {type: map, key: luck | attack | guard, of: integer, max: 50}\n"     \
    "    notes: {type: map of text, default: {home: cave}}\n"                         \
    "    levels: {type: map, key: integer, of: list of text}\n"                       \
    "    feuds: {type: map, key: ref, of: {type: map, key: a | b, of: Pool}}\n"       \
    "  Pose:\n"                                                                       \
    "    at: {type: record, of: {x: number = 0, y: number = 0}, default: {y: 9}}\n"   \
    "    mana: Pool\n"                                                                \
    "    age: {type: number, precise: true, default: 0.1}\n"                          \
    "    tint: vector3 = '#f00'\n"                                                    \
    "    tags: list of text\n"                                                        \
    "  Home: {zone: Zone}\n"                                                          \
    "beings:\n"                                                                       \
    "  squire:\n"                                                                     \
    "    Stats: {values: {attack: 4, guard: 2}, levels: {10: [a], -1: [b], 9: []}}\n" \
    "    Pose: {at: {x: 1, y: 2}, mana: {most: 20}, age: 7, tags: [walks, bleeds]}\n"

#define KNIGHT(body) SHAPES "== game/content/a.yaml\nbeings: {knight: {$prototype: squire, " body "}}\n"

TEST(a_map_is_inherited_key_by_key_and_kept_in_order) {
    assert_bakes(KNIGHT("Stats: {values: {attack: {$add: 1, $scale: 2}, guard: $remove, luck: 1}, notes: {b: x, a: y}, "
                        "levels: {10: {$append: [c]}, 2: {$append: [d]}}, feuds: {squire: {b: {most: 3}}}}"),
                 "squire.Stats.values = {\"attack\": 4, \"guard\": 2}\n"
                 "knight.Stats.values = {\"luck\": 1, \"attack\": 9}\n"
                 "knight.Stats.notes = {\"a\": \"y\", \"b\": \"x\", \"home\": \"cave\"}\n"
                 "knight.Stats.levels = {\"-1\": [\"b\"], \"2\": [\"d\"], \"9\": [], \"10\": [\"a\", \"c\"]}\n"
                 "knight.Stats.feuds = {\"squire\": {\"b\": {\"most\": 3, \"now\": 3}}}");
    assert_bakes(KNIGHT("Stats: {values: {$replace: true, luck: 3}, notes: {home: $remove, b: '$remove'}}"),
                 "knight.Stats.values = {\"luck\": 3}\nknight.Stats.notes = {\"b\": \"$remove\"}");
}

TEST(a_record_is_inherited_field_by_field_and_its_fields_follow) {
    assert_bakes(KNIGHT("Pose: {at: {x: {$add: 2}, y: $remove}, mana: {most: {$scale: 2}, now: {$scale: 0.5}}}, "
                        "Home: {zone: {name: keep}}"),
                 "squire.Pose.mana = {\"most\": 20, \"now\": 20}\n"
                 "knight.Pose.at = {\"x\": 3, \"y\": 9}\n"
                 "knight.Pose.mana = {\"most\": 40, \"now\": 20}\n"
                 "knight.Home.zone = {\"name\": \"keep\", \"pool\": {\"most\": 10, \"now\": 10}}");
}

TEST(two_operators_apply_in_one_order_and_a_removed_field_has_its_default) {
    assert_bakes(KNIGHT("Pose: {age: {$add: 0.1, $scale: 2}, tags: {$append: [walks], $remove: [walks]}}"),
                 "knight.Pose.age = 14.1\nknight.Pose.tags = [\"bleeds\", \"walks\"]");
    assert_bakes(KNIGHT("Pose: {age: $remove, at: $remove, tags: $remove}, Stats: {values: $remove}"),
                 "knight.Pose.age = 0.1\nknight.Pose.at = {\"x\": 0, \"y\": 9}\nknight.Pose.tags = []\n"
                 "knight.Stats.values = {}");
    assert_bakes("== a.yaml\naspects: {H: {max: integer, now: integer = max}}\n"
                 "beings: {a: {H: {max: 5, now: 1}}, b: {$prototype: a, H: {max: 8, now: $remove}}}\n"
                 "scenes: {s: {p: {$being: a, H: {now: $remove}}}}",
                 "b.H.now = 8\ns/p.H.now = 5");
}

TEST(precise_numbers_keep_their_digits_and_colours_are_vectors) {
    assert_bakes(KNIGHT("Pose: {age: 16777217.000001, tint: '#00FF33'}"),
                 "knight.Pose.age = 16777217.000001\nknight.Pose.tint = [0, 1, 0.2]\nsquire.Pose.tint = [1, 0, 0]");
    assert_bakes("== a.yaml\naspects: {C: {a: vector4, b: vector4, c: vector}}\n"
                 "beings: {x: {C: {a: '#000000', b: '#ffffff33', c: '#00f'}}}",
                 "x.C = {\"a\": [0, 0, 0, 1], \"b\": [1, 1, 1, 0.2], \"c\": [0, 0, 1]}");
}

TEST(each_format_can_spell_them) {
    assert_bakes(SHAPES "== game/tenet.yaml\n{name: game, format: 2}\n"
                        "== game/content/a.csv\n"
                        "name,$prototype,Stats.values.Luck,Stats.values.guard,Stats.notes,Pose.at,Pose.tint\n"
                        "row,squire,3,$remove,\"a: x, b.c: y\",{x: 5},#0000ff\n"
                        "== game/content/b.prefab\n[pre : squire]\nStats.feuds.squire.a.most = 2\nStats.notes.b.c = z\n"
                        "== game/content/c.json\n"
                        "{\"beings\": {\"js\": {\"$prototype\": \"squire\", \"Pose\": {\"age\": \"$remove\"},"
                        " \"Stats\": {\"notes\": {\"home\": \"$remove\"}}}}}\n"
                        "== game/content/d.tmx\n"
                        "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
                        "<objectgroup name='o'><object id='1' name='p' type='squire'><properties>"
                        "<property name='Pose.at.y' value='6'/><property name='editor.ui.colour' value='x'/>"
                        "<property name='Pose.tint' type='color' value='#ff00ff00'/>"
                        "</properties></object></objectgroup></map>\n",
                 "row.Stats.values = {\"luck\": 3, \"attack\": 4}\n"
                 "row.Stats.notes = {\"a\": \"x\", \"b.c\": \"y\", \"home\": \"cave\"}\n"
                 "row.Pose.at = {\"x\": 5, \"y\": 2}\nrow.Pose.tint = [0, 0, 1]\n"
                 "pre.Stats.feuds = {\"squire\": {\"a\": {\"most\": 2, \"now\": 2}}}\n"
                 "pre.Stats.notes = {\"b.c\": \"z\", \"home\": \"cave\"}\n"
                 "js.Pose.age = 0.1\njs.Stats.notes = {}\n"
                 "d/p.Pose.at = {\"x\": 1, \"y\": 6}\nd/p.Pose.tint = [0, 1, 0]");
    const char *sets[] = {"squire.Stats.values.luck=5", "squire.Pose.mana.most={$add: 1}"};
    trial *tried = try_with(SHAPES, (tn_bake_desc){.sets = sets, .set_count = 2});
    assert_values(tried, "squire.Stats.values = {\"luck\": 5, \"attack\": 4, \"guard\": 2}\n"
                         "squire.Pose.mana = {\"most\": 21, \"now\": 21}");
    end_trial(tried);
}

TEST(a_cell_holds_pairs_as_people_type_them) {
#define SHEET \
    "== a.yaml\naspects: {A: {n: map of number, c: map of vector3, t: map of text}}\n== b.csv\nname;A.n;A.c;A.t\n"
    assert_bakes(SHEET "a;\"x: 1,5; y:2\";k: #00f, l: #f00;\"k: one, two\nl: 10:30\n\"\n"
                       "b;{x: 0,5};k: 1, 0, 1;{k: 'a: b'}\n",
                 "a.A.n = {\"x\": 1.5, \"y\": 2}\na.A.c = {\"k\": [0, 0, 1], \"l\": [1, 0, 0]}\n"
                 "a.A.t = {\"k\": \"one, two\", \"l\": \"10:30\"}\n"
                 "b.A = {\"n\": {\"x\": 0.5}, \"c\": {\"k\": [1, 0, 1]}, \"t\": {\"k\": \"a: b\"}}");
    assert_refused(SHEET "a;x: 1,5, y: 2;;\n", "b.csv:2 error syntax: '5' has no key");
    assert_refused(SHEET "a;x: 1, x: 2;;\n", "b.csv:2 error duplicate-key: x");
}

TEST(a_heading_keeps_the_spaces_of_a_key) {
    assert_bakes("== a.yaml\naspects: {A: {my_notes: map of text, w: {type: map, key: hit_points | b, of: integer},\n"
                 "  foes: {type: map, key: ref, of: {top_speed: integer}}}}\nbeings: {rat king: {}}\n"
                 "== b.csv\nname,A.my notes.old man,A.w.Hit  Points,A.foes.rat king.top speed\na,hi,2,3\n",
                 "a.A.my_notes = {\"old man\": \"hi\"}\na.A.w = {\"hit_points\": 2}\n"
                 "a.A.foes = {\"rat king\": {\"top_speed\": 3}}");
}

TEST(a_class_in_tiled_is_a_record) {
#define TMX(properties)                                                                                          \
    SHAPES "== game/content/d.tmx\n<map orientation='orthogonal' width='1' height='1' tilewidth='16' "           \
           "tileheight='16'><objectgroup name='o'><object id='1' name='p' type='squire'><properties>" properties \
           "</properties></object></objectgroup></map>\n"
    assert_bakes(TMX("<property name='Home.zone' type='class' propertytype='Zone'><properties>"
                     "<property name='name' value='keep'/><property name='pool' type='class'><properties>"
                     "<property name='most' type='int' value='3'/></properties></property></properties></property>"
                     "<property name='Pose.at' type='class' propertytype='Point'/>"),
                 "d/p.Home.zone = {\"name\": \"keep\", \"pool\": {\"most\": 3, \"now\": 3}}\n"
                 "d/p.Pose.at = {\"x\": 1, \"y\": 2}");
    assert_refused(TMX("<property name='Pose.att.x' value='1'/>"), "game/content/d.tmx:1 error unknown-field: att.x");
    assert_bakes(
        "== a.yaml\naspects: {L: {a: {type: record, of: {tint: vector4, in: map of integer}}}}\n"
        "== d.tmj\n{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, \"tilewidth\": 8, "
        "\"tileheight\": 8, \"layers\": [{\"type\": \"objectgroup\", \"objects\": [{\"id\": 1, \"name\": \"p\", "
        "\"properties\": [{\"name\": \"L.a\", \"type\": \"class\", "
        "\"value\": {\"tint\": \"#33ff0000\", \"in\": {\"tiles\": 2}}}]}]}]}",
        "d/p.L.a = {\"tint\": [1, 0, 0, 0.2], \"in\": {\"tiles\": 2}}");
}

TEST(in_json_a_text_can_be_removed_only_from_format_2) {
#define RENAMED                                                                   \
    "== game/content/a.json\n{\"aspects\": {\"N\": {\"is\": \"text = nobody\"}}," \
    " \"beings\": {\"a\": {\"N\": {\"is\": \"$remove\"}}}}\n"
    assert_bakes(RENAMED, "a.N.is = \"$remove\"");
    assert_bakes(RENAMED "== game/tenet.yaml\n{name: game, format: 2}", "a.N.is = \"nobody\"");
}

#define MOD(name, body) "== " name "/content/p.yaml\npatches: {squire: {" body "}}\n"

TEST(mods_conflict_only_over_one_part) {
    assert_bakes(SHAPES MOD("one", "Stats: {values: {luck: 1, guard: $remove, attack: {$add: 1}}}, Pose: {at: {x: 7}}")
                     MOD("two", "Stats: {values: {guard: $remove, attack: {$add: 2}}}, Pose: {at: {y: 8}}"),
                 "squire.Stats.values = {\"luck\": 1, \"attack\": 7}\nsquire.Pose.at = {\"x\": 7, \"y\": 8}");
    assert_warned(SHAPES MOD("one", "Stats: {values: {luck: 1}}") MOD("two", "Stats: {values: {luck: 2}}"),
                  "two/content/p.yaml:1 warning patch-conflict: Stats.values.luck of",
                  "squire.Stats.values = {\"luck\": 2, \"attack\": 4, \"guard\": 2}");
    assert_warned(SHAPES MOD("one", "Stats: {values: {guard: $remove}}")
                      MOD("two", "Stats: {values: {guard: {$add: 1}}}"),
                  "two/content/p.yaml:1 warning patch-conflict: removes the key 'guard'",
                  "squire.Stats.values = {\"attack\": 4}");
    assert_refused(KNIGHT("Stats: {values: {guard: $remove}}}, "
                          "lord: {$prototype: knight, Stats: {values: {guard: {$add: 1}}}"),
                   "game/content/a.yaml:1 error bad-operator: $add has no value to change");
    assert_warned(SHAPES MOD("one", "Pose: {age: 1}") MOD("two", "Pose: {age: $remove}"),
                  "two/content/p.yaml:1 warning patch-conflict: Pose.age", "squire.Pose.age = 0.1");
}

TEST(mistakes_in_values_are_named) {
#define AT "game/content/a.yaml:1 error "
    assert_refused(KNIGHT("Stats: {values: {atack: 1}}"), AT "wrong-type: did you mean 'attack'");
    assert_refused(KNIGHT("Stats: {values: {luck: $remove}}"), AT "bad-operator: there is no key 'luck'");
    assert_refused(KNIGHT("Stats: {values: {luck: {$add: 1}}}"), AT "bad-operator: $add has no value to change");
    assert_refused(KNIGHT("Stats: {values: {attack: {$scale: 20}}}"), AT "out-of-range: at most 50");
    assert_refused(KNIGHT("Stats: {values: {$add: 1}}"), AT "bad-operator: write an operator under a key");
    assert_refused(KNIGHT("Stats: {levels: {1: [], 01: []}}"), AT "duplicate-key: the same key");
    assert_refused(KNIGHT("Stats: {values: [1]}"), AT "wrong-type: takes a map");
    assert_refused(KNIGHT("Pose: {at: {z: 1}}"), AT "unknown-field: Pose.at has no field 'z'");
    assert_refused(KNIGHT("Pose: {tint: '#12345'}"), AT "wrong-type: takes a colour");
    assert_refused(KNIGHT("Pose: {tint: '#ffffff80'}"), AT "wrong-type: vector4");
    assert_refused(KNIGHT("Home: {}"), AT "missing-field: Home.zone");
    assert_refused(KNIGHT("Home: {zone: {pool: {}}}"), AT "missing-field: 'name'");
}

TEST(a_field_is_located_through_records_but_not_through_maps) {
    trial *tried = try_files(SHAPES);
    tn_field_place place;
    assert_int_equal(tn_locate_field(tried->knowledge, "Pose.at.y", log_into(&tried->said), &place), TN_OK);
    assert_int_equal(tn_locate_field(tried->knowledge, "Stats.values.luck", log_into(&tried->said), &place),
                     TN_WRONG_TYPE);
    assert_heard(&tried->said, TN_WRONG_TYPE, "leads into a map");
    end_trial(tried);
}

TEST(mistakes_in_declarations_are_named) {
#define DECLARES(field) "== game/content/a.yaml\n{records: {Point: {}}, aspects: {A: {f: " field "}}}"
    assert_refused("== game/content/a.yaml\naspects:\n  A:\n    f: vector3 = #f00\n",
                   "game/content/a.yaml:3 error wrong-type: a colour in quotes");
    assert_refused(DECLARES("map"), AT "missing-key: `map of TYPE`");
    assert_refused(DECLARES("map of record"), AT "missing-key: the record 'f'");
    assert_refused(DECLARES("Piont"), AT "unknown-name: did you mean 'Point'");
    assert_refused(DECLARES("{type: map of text, key: number}"), AT "wrong-type: a key is text");
    assert_refused(DECLARES("{type: map of text, key: list of record}"), AT "wrong-type: a key is text");
    assert_refused(DECLARES("{type: list of text, key: text}"), AT "wrong-type: only a map");
    assert_refused(DECLARES("{type: integer, precise: true}"), AT "wrong-type: only a number");
    assert_refused("== game/content/a.yaml\nrecords: {A: {b: B}, B: {all: map of A}}", AT "cycle: would hold itself");

    char doubling[2048] = "== game/content/a.yaml\nrecords: {R0: {}";
    for (int i = 1; i <= 30; i++) {
        size_t used = strlen(doubling);
        (void)snprintf(doubling + used, sizeof doubling - used, ", R%d: {a: list of R%d, b: list of R%d}%s", i, i - 1,
                       i - 1, i == 30 ? "}" : "");
    }
    assert_refused(doubling, AT "past-limit: 65536 fields");
}

TEST(the_flattened_document_bakes_to_itself) {
#define VARIANT KNIGHT("Stats: {notes: {home: $remove}, feuds: {knight: {a: {}}}}")
    static const char files[] =
        VARIANT "aspects:\n"
                "  Deep:\n"
                "    a: {type: list of map, key: x | y, of: list of number, precise: true, min: 0.1}\n"
                "    b: {type: map, of: {type: list of Pool, capacity: 2}}\n"
                "    c: {type: map of list, of: {type: text = a}, default: {k: [{}]}}\n"
                "scenes: {s: {p: {$being: squire, Stats: {values: {guard: $remove}}, Deep: {c: {k: $remove}}}}}";
    trial *first = try_files(files);
    assert_said(first, "");
    char *shown = shown_by(first->knowledge);
    trial *second = try_bytes("flat.json", shown, strlen(shown));
    assert_said(second, "");
    char *again = shown_by(second->knowledge);
    assert_string_equal(shown, again);
    free(shown);
    free(again);
    end_trial(first);
    end_trial(second);
}

TEST(every_allocation_may_fail) {
    static const char yaml[] = "records: {P: {most: integer = 1, now: number = most, tags: list of text}}\n"
                               "aspects: {A: {m: {type: map, key: a | b, of: P}, r: P}}\n"
                               "beings:\n"
                               "  x: {A: {m: {a: {tags: [t]}, b: {}}, r: {most: 2}}}\n"
                               "  y: {$prototype: x, A: {m: {a: {tags: {$remove: [t], $append: [u]}}, b: $remove}}}\n"
                               "  fear: {$concepts: [Sensor], Probe: {field: A.r.now}}\n";
    static const char sheet[] = "name,A.m.a.most,A.r\nz,3,\"most: 4, now: 5\"\n";
    const tn_memory_file files[] = {{"a.yaml", yaml, sizeof yaml - 1}, {"b.csv", sheet, sizeof sheet - 1}};
    tn_knowledge *knowledge = NULL;
    for (long fail_at = 1; !knowledge; fail_at++) {
        ledger account = {.fail_at = fail_at};
        knowledge = tn_bake(&(tn_bake_desc){
            .files = files, .file_count = 2, .allocator = allocator_with(&account), .log = tn_log_nowhere()});
        assert_int_equal(knowledge != NULL, account.allocations < fail_at);
        tn_knowledge_free(knowledge);
        assert_int_equal(account.live_bytes, 0);
    }
}

RUN_TESTS(CASE(every_allocation_may_fail), SCRATCH_CASE(a_map_is_inherited_key_by_key_and_kept_in_order),
          SCRATCH_CASE(a_record_is_inherited_field_by_field_and_its_fields_follow),
          SCRATCH_CASE(two_operators_apply_in_one_order_and_a_removed_field_has_its_default),
          SCRATCH_CASE(precise_numbers_keep_their_digits_and_colours_are_vectors),
          SCRATCH_CASE(each_format_can_spell_them), SCRATCH_CASE(a_cell_holds_pairs_as_people_type_them),
          SCRATCH_CASE(a_heading_keeps_the_spaces_of_a_key), SCRATCH_CASE(a_class_in_tiled_is_a_record),
          SCRATCH_CASE(in_json_a_text_can_be_removed_only_from_format_2),
          SCRATCH_CASE(mods_conflict_only_over_one_part), SCRATCH_CASE(mistakes_in_values_are_named),
          SCRATCH_CASE(a_field_is_located_through_records_but_not_through_maps),
          SCRATCH_CASE(mistakes_in_declarations_are_named), SCRATCH_CASE(the_flattened_document_bakes_to_itself))
