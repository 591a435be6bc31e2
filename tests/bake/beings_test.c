// Fields, prototypes, operators, inference, children and scenes, inside one package.
#include "trial.h"

#include <stdlib.h>

// A being `x` on line 3, whose one field is declared and written as given.
#define FIELD(type, value) "== a.yaml\naspects: {A: {f: " type "}}\nbeings:\n  x: {A: {f: " value "}}\n"

TEST(the_declared_type_reads_the_scalar) {
    assert_bakes(FIELD("number", "010"), "x.A.f = 10");
    assert_bakes(FIELD("number", "-1.5e2"), "x.A.f = -150");
    assert_bakes(FIELD("integer", "'7'"), "x.A.f = 7");
    assert_bakes(FIELD("text", "1.10"), "x.A.f = \"1.10\"");
    assert_bakes(FIELD("text", "no"), "x.A.f = \"no\"");
    assert_bakes(FIELD("flag", "ON"), "x.A.f = true");
    assert_bakes(FIELD("flag", "0"), "x.A.f = false");
    assert_bakes(FIELD("vector", "[1, 2, 3]"), "x.A.f = [1, 2, 3]");
    assert_bakes(FIELD("stop | wrap", "wrap"), "x.A.f = \"wrap\"");
    assert_bakes(FIELD("ref", "x"), "x.A.f = \"x\"");
    assert_bakes(FIELD("ref = none", "none"), "x.A.f = null");
    assert_bakes(FIELD("list of list of integer", "[[1], []]"), "x.A.f = [[1], []]");
    assert_bakes(FIELD("{type: list, of: {a: integer, b: integer = a}, capacity: 2}", "[{a: 4}]"),
                 "x.A.f = [{\"a\": 4, \"b\": 4}]");
}

TEST(a_value_that_does_not_fit_is_refused) {
    assert_refused(FIELD("integer", "2.7"), "a.yaml:3 error wrong-type: A.f takes a whole number, not '2.7'");
    assert_refused(FIELD("integer", "3000000000"), "a.yaml:3 error out-of-range: 2147483647");
    assert_refused(FIELD("number", "1e39"), "a.yaml:3 error out-of-range: cannot hold");
    assert_refused(FIELD("number", ".nan"), "a.yaml:3 error wrong-type: a number");
    assert_refused(FIELD("flag", "2"), "a.yaml:3 error wrong-type: true or false");
    assert_refused(FIELD("text", "[a]"), "a.yaml:3 error wrong-type: not a list");
    assert_refused(FIELD("vector2", "[1, 2, 3]"), "a.yaml:3 error wrong-type: 2 numbers");
    assert_refused(FIELD("stop | wrap", "warp"), "a.yaml:3 error wrong-type: did you mean 'wrap'?");
    assert_refused(FIELD("ref", "none"), "a.yaml:3 error wrong-type: = none");
    assert_refused(FIELD("{type: number, min: 1}", "0.5"), "a.yaml:3 error out-of-range: at least 1, not 0.5");
    assert_refused(FIELD("{type: list, of: text, capacity: 1}", "[a, b]"),
                   "a.yaml:3 error out-of-range: capacity of 1");
    assert_refused(FIELD("float", "1"), "a.yaml:1 error unknown-name: did you mean 'number'?");
    assert_refused(FIELD("text", "$remove"), "a.yaml:3 error bad-operator: a field cannot be removed");
}

TEST(operators_change_the_value_that_a_field_would_have) {
    assert_bakes(FIELD("number = 0.1", "{$add: 0.2}"), "x.A.f = 0.3");
    assert_bakes(FIELD("integer = 5", "{$scale: 0.5}"), "x.A.f = 3");
    assert_bakes(FIELD("integer = -5", "{$scale: 0.5}"), "x.A.f = -3");
    assert_bakes(FIELD("integer = 10", "{$scale: 1.15}"), "x.A.f = 12");
    assert_bakes(FIELD("{type: vector, default: [1, 2]}", "{$scale: 2}"), "x.A.f = [2, 4]");
    assert_bakes(FIELD("{type: vector, default: [1, 2]}", "{$add: [1, -1]}"), "x.A.f = [2, 1]");
    assert_bakes(FIELD("list of text", "{$append: [a]}"), "x.A.f = [\"a\"]");
    assert_bakes(FIELD("{type: list of number, default: [1, 2, 1]}", "{$remove: [1.0]}"), "x.A.f = [2]");
    assert_bakes(FIELD("{type: list, of: {a: text}, default: [{a: p}, {a: q}]}", "{$remove: [{a: p}]}"),
                 "x.A.f = [{\"a\": \"q\"}]");

    assert_refused(FIELD("number", "{$add: 1}"), "a.yaml:3 error bad-operator: no value to change");
    assert_refused(FIELD("integer = 1", "{$add: 0.5}"), "a.yaml:3 error wrong-type: whole number");
    assert_refused(FIELD("integer = 2000000000", "{$scale: 2}"), "a.yaml:3 error out-of-range: cannot hold");
    assert_refused(FIELD("{type: number, default: 5, max: 6}", "{$add: 2}"), "a.yaml:3 error out-of-range: at most 6");
    assert_refused(FIELD("text = a", "{$add: 1}"), "a.yaml:3 error bad-operator: a number or a vector");
    assert_refused(FIELD("number = 1", "{$append: [1]}"), "a.yaml:3 error bad-operator: a list");
    assert_refused(FIELD("number = 1", "{add: 1}"), "a.yaml:3 error unknown-key: did you mean '$add'?");
}

TEST(a_remove_that_finds_nothing_is_an_error) {
    assert_refused("== a.yaml\n"
                   "aspects: {Bag: {things: list of text}, Wings: {}}\n"
                   "concepts: {Flier: []}\n"
                   "beings:\n"
                   "  base: {Bag: {things: [rope]}, Wings: {}}\n"
                   "  item: {$prototype: base, Bag: {things: {$remove: [rope, rop]}}}\n"
                   "  aspect: {Wings: $remove}\n"
                   "  claim: {$concepts: {$remove: [Flier]}}\n"
                   "  child: {$children: {pet: $remove}}\n"
                   "  walker: {$prototype: base, Wings: $remove}\n"
                   "  again: {$prototype: walker, Wings: $remove}\n",
                   "a.yaml:5 error bad-operator: 'rop' is not in Bag.things\n"
                   "a.yaml:6 error bad-operator: no aspect 'Wings'\n"
                   "a.yaml:7 error bad-operator: no claim of 'Flier'\n"
                   "a.yaml:8 error bad-operator: no child 'pet'\n"
                   "a.yaml:10 error bad-operator: no aspect 'Wings'\n");
}

TEST(a_prototype_may_remove_what_another_brings) {
    assert_bakes("== a.yaml\n"
                 "beings:\n"
                 "  bird: {Wings: {span: 2}}\n"
                 "  grounded: {$abstract: true, Wings: $remove}\n"
                 "  kiwi: {$prototype: [bird, grounded]}\n",
                 "kiwi.Wings = none\ngrounded.Wings = nobody");
}

TEST(a_default_that_names_a_field_is_filled_last) {
    assert_bakes("== a.yaml\n"
                 "aspects: {Life: {most: integer, now: integer = most}}\n"
                 "beings:\n"
                 "  rat: {Life: {most: 4}}\n"
                 "  king: {$prototype: rat, Life: {most: 9}}\n"
                 "  hurt: {$prototype: king, Life: {now: {$add: -1}}}\n"
                 "scenes: {den: {old: {$being: rat, Life: {most: 2}}}}\n",
                 "rat.Life.now = 4\nking.Life.now = 9\nhurt.Life.now = 8\nden/old.Life.now = 2");
}

TEST(a_claim_brings_all_that_its_concept_reveals) {
#define ROLES                                                          \
    "== a.yaml\n"                                                      \
    "aspects: {Worth: {coins: integer = 1}, Loot: {drop: ref Item}}\n" \
    "components: {Shine: {time: number}}\n"                            \
    "concepts: {Item: [Worth, Shine]}\n"                               \
    "beings:\n"                                                        \
    "  gem: {$concepts: [Item]}\n"
    assert_bakes(ROLES "  glass: {$prototype: gem, $concepts: {$remove: [Item]}}\n",
                 "gem.Worth.coins = 1\ngem.Shine.time = 0\nglass.Worth = none");
    assert_refused(ROLES "  x: {$prototype: gem, Worth: $remove}\n", "a.yaml:6 error wrong-role: Item");
    assert_refused(ROLES "  x: {Loot: {drop: x}}\n", "a.yaml:6 error wrong-role: claims Item, and 'x' does not");
    assert_refused(ROLES "  x: {Shine: {}}\n", "a.yaml:6 error wrong-kind: is a component");
    assert_refused(ROLES "  x: {$abstract: true, $concepts: [Item]}\n  y: {Loot: {drop: x}}\n",
                   "a.yaml:7 error abstract-being: a.yaml:6");
}

TEST(each_mistake_is_reported_once_and_all_in_one_run) {
    assert_refused("== a.yaml\n"
                   "aspects: {Life: {most: number}}\n"
                   "beings:\n"
                   "  typo: {Life: {mots: 1}}\n"
                   "  typo_2: {$prototype: typo}\n"
                   "  bare: {Life: {}}\n"
                   "  bare_2: {$prototype: bare}\n"
                   "  orphan: {$prototype: tpyo, Life: {}}\n"
                   "  orphan_2: {$prototype: orphan, Life: {most: {$add: 1}}}\n"
                   "  hen: {$prototype: egg}\n"
                   "  egg: {$prototype: hen}\n"
                   "  chick: {$prototype: hen}\n"
                   "  plain: {prototype: bare}\n"
                   "scenes: {den: {a: {$being: typo_2, Life: {}}, b: {$being: bare, Life: {}}}}\n",
                   "a.yaml:3 error unknown-field: did you mean 'most'?\n"
                   "a.yaml:5 error missing-field: Life.most\n"
                   "a.yaml:7 error unknown-name: did you mean 'typo'?\n"
                   "a.yaml:10 error cycle: hen\n"
                   "a.yaml:12 error unknown-key: did you mean '$prototype'?\n");
}

TEST(a_wrong_inherited_value_is_reported_where_it_was_set) {
    assert_refused("== game/content/base.yaml\n"
                   "aspects: {Life: {most: {type: number, min: 1}}}\n"
                   "beings: {base: {$abstract: true, Life: {most: 0}}}\n"
                   "== game/content/variants.yaml\n"
                   "beings: {a: {$prototype: base}, b: {$prototype: a}}\n",
                   "game/content/base.yaml:2 error out-of-range: at least 1");
}

TEST(a_broken_file_hides_no_other_mistake_and_causes_none) {
    assert_refused("== game/content/a.yaml\n"
                   "beings: {goblin: {\n"
                   "== game/content/b.yaml\n"
                   "beings:\n"
                   "  x: {$prototype: goblin}\n"
                   "  y: {$prototype: troll}\n",
                   "game/content/a.yaml:2 error syntax: YAML\ngame/content/b.yaml:3 error unknown-name: 'troll'");
}

TEST(inference_takes_the_narrowest_type_that_fits) {
    assert_bakes(
        "== a.yaml\n"
        "beings:\n"
        "  a: {S: {lit: true, count: 1, size: 1, way: [1, 0], word: no}}\n"
        "  b: {S: {size: 2.5, count: {$add: 2}}}\n",
        "b.S = {\"count\": 2, \"lit\": false, \"size\": 2.5, \"way\": [0, 0], \"word\": \"\"}\na.S.word = \"no\"");
    assert_refused("== a.yaml\nbeings:\n  a: {S: {v: 1}}\n  b: {S: {v: fast}}\n",
                   "a.yaml:3 error inference-conflict: text here, but a number at a.yaml:2");
    assert_refused("== a.yaml\nbeings:\n  a: {S: {v: [1, 2]}}\n  b: {S: {v: [1, 2, 3]}}\n",
                   "a.yaml:3 error inference-conflict: a.yaml:2");
    assert_warned("== a.yaml\nbeings:\n  a: {S: {speed: 1}}\n  b: {S: {sped: 2}}\n",
                  "a.yaml:3 warning similar-names: 'sped' ... 'speed'", "b.S.speed = 0");
    assert_refused("== game/content/a.yaml\nbeings: {a: {S: {v: 1}}}\n",
                   "game/content/a.yaml:1 error unknown-name: no aspect 'S'");
}

TEST(names_match_in_any_case_with_a_warning) {
    assert_warned("== a.yaml\naspects: {Été: {größe: number}}\nbeings:\n  Old Rat: {Été: {größe: 1}}\n  b: "
                  "{$prototype: ' old rat'}\n",
                  "a.yaml:4 warning name-spelling: 'Old Rat'", "b.Été.größe = 1");
    assert_refused("== a.yaml\nbeings:\n  rat: {}\n  Rat: {}\n", "a.yaml:3 error duplicate-name: a.yaml:2");
    assert_warned("== a.yaml\nbeings: {a: {S: {x: 1}}, b: {$prototype: \"\\u3000a\\u200B\"}}\n",
                  "a.yaml:1 warning name-spelling: taken for 'a'", "b.S.x = 1");
    assert_refused("== a.yaml\nbeings: {none: {}}\n", "a.yaml:1 error bad-name: 'none'");
    assert_refused("== a.yaml\naspects: {A: {}}\nconcepts: {A: []}\n", "a.yaml:2 error duplicate-name: a.yaml:1");
    assert_refused("== a.yaml\naspects: {hit-points: {}}\n", "a.yaml:1 error bad-name: letters, digits and _");
}

TEST(beings_are_numbered_in_order_of_name) {
    static const char *const names[] = {
        "a_long_shared_start", "a_long_shared_start_10", "a_long_shared_start_9", "a_long_z", "b", "state_time", "é"};
    trial *tried = try_files("== a.prefab\n[é]\n[a_long_shared_start_9]\n[b]\n[a_long_z]\n[a_long_shared_start_10]\n"
                             "[a_long_shared_start]\n");
    for (uint32_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_string_equal(tn_being_name(tried->knowledge, (tn_being){i + 1}), names[i]);
    end_trial(tried);
}

#define AIMING                                \
    "== a.yaml\n"                             \
    "aspects: {Aim: {at: entity}, Tag: {}}\n" \
    "beings:\n"                               \
    "  gun: {Aim: {}, Tag: {}}\n"

TEST(entity_fields_name_placements_and_children) {
    assert_bakes(
        AIMING "  tank: {Aim: {at: top}, $children: {hull: {$being: gun}, top: {$being: gun}}}\n"
               "  wreck: {$prototype: tank, $children: {hull: $remove}}\n"
               "scenes:\n"
               "  field:\n"
               "    first: {$being: gun, Aim: {at: last}, Tag: $remove}\n"
               "    last: {$being: none, $parent: first}\n",
        "tank.Aim.at = child 1\nwreck.Aim.at = child 0\nfield/first.Aim.at = sibling 1\nfield/first.Tag = none");
    assert_refused(AIMING "scenes: {s: {near: {$being: gun, Aim: {at: naer}}}}\n",
                   "a.yaml:4 error unknown-name: did you mean 'near'?");
    assert_refused(AIMING "scenes: {s: {a: {Aim: {}}}}\n", "a.yaml:4 error missing-key: $being");
    assert_refused(AIMING "scenes: {s: {a: {$being: gun, $parent: b}, b: {$being: gun, $parent: a}}}\n",
                   "a.yaml:4 error cycle: $parents");
    assert_refused(AIMING "  doll: {$children: {inner: {$being: doll}}}\n", "a.yaml:4 error cycle: $children");
}

TEST(the_flattened_document_bakes_to_itself) {
    trial *first = try_files(
        "== game/content/a.yaml\n"
        "aspects:\n"
        "  All:\n"
        "    $storage: sparse\n"
        "    $was: Every\n"
        "    size: {type: number, min: 1, default: 2, doc: How \"big\", was: bulk}\n"
        "    most: integer = 3\n"
        "    now: integer = most\n"
        "    wide: {type: integer, max: 9007199254740999, default: 9007199254740993}\n"
        "    say: text = null\n"
        "    way: vector = [1, 2, 3]\n"
        "    kind: some | none = none\n"
        "    drop: ref Item = none\n"
        "    aim: entity\n"
        "    face: asset = face.png\n"
        "    slots: {type: list, of: {count: integer, owner: entity}, capacity: 3}\n"
        "components: {Burn: {time: number}}\n"
        "concepts: {Item: [Burn]}\n"
        "beings:\n"
        "  gem: {$concepts: [Item], $was: jewel}\n"
        "  chest:\n"
        "    All: {drop: gem, aim: lid, slots: [{count: 1, owner: lid}]}\n"
        "    $children: {lid: {$being: gem, All: {aim: $owner}}, lock: {$being: none, $parent: lid}}\n"
        "scenes:\n"
        "  vault:\n"
        "    $tiles:\n"
        "      floor: {rows: [\"#.é\", \" .\"], legend: {\"#\": {solid: true}, \".\": {sheet: face.png, frame: 3}, é: "
        "{}}}\n"
        "      roof: {rows: [o], legend: {x: {class: spare}, o: {color: \"#102030\"}}, cell: [8, 4], above: true}\n"
        "    box: {$being: chest, Burn: {time: 2}}\n"
        "== game/assets/face.png\n");
    assert_said(first, "");
    char *flat = shown_by(first->knowledge);
    assert_contains(flat, "\"abc\",\n            \" b \"");
    assert_contains(flat, "\"class\": \"spare\"");

    put_scratch_file("assets/face.png", "");
    trial *second = try_bytes("flat.json", flat, strlen(flat));
    assert_said(second, "");
    char *again = shown_by(second->knowledge);
    assert_string_equal(again, flat);
    free(flat);
    free(again);
    end_trial(first);
    end_trial(second);
}

TEST(the_flattened_document_has_the_built_in_beings_that_were_changed) {
    static const char manifest[] = "== game/tenet.yaml\n{name: game, requires: [kit]}\n== game/content/a.json\n";
    static const char changes[] = "{\"patches\": {\"state_time\": {\"Persistent\": {}}},\n"
                                  " \"beings\": {\"foe_distance\": {\"$replace\": true, \"$concepts\": \"Sensor\"}}}\n";
    char files[4096];
    (void)snprintf(files, sizeof files, "%s%s", manifest, changes);
    trial *first = try_files(files);
    char *flat = shown_by(first->knowledge);
    assert_null(strstr(flat, "foe_visible"));
    (void)snprintf(files, sizeof files, "%s%s", manifest, flat);
    assert_bakes(files, "state_time.Persistent = {}\nstate_time.Probe.field = \"Brain.time\"\n"
                        "foe_distance.Probe.field = \"\"");
    free(flat);
    end_trial(first);
}

RUN_TESTS(SCRATCH_CASE(the_declared_type_reads_the_scalar), SCRATCH_CASE(a_value_that_does_not_fit_is_refused),
          SCRATCH_CASE(operators_change_the_value_that_a_field_would_have),
          SCRATCH_CASE(a_remove_that_finds_nothing_is_an_error),
          SCRATCH_CASE(a_prototype_may_remove_what_another_brings),
          SCRATCH_CASE(a_default_that_names_a_field_is_filled_last),
          SCRATCH_CASE(a_claim_brings_all_that_its_concept_reveals),
          SCRATCH_CASE(each_mistake_is_reported_once_and_all_in_one_run),
          SCRATCH_CASE(a_wrong_inherited_value_is_reported_where_it_was_set),
          SCRATCH_CASE(a_broken_file_hides_no_other_mistake_and_causes_none),
          SCRATCH_CASE(inference_takes_the_narrowest_type_that_fits),
          SCRATCH_CASE(names_match_in_any_case_with_a_warning), SCRATCH_CASE(beings_are_numbered_in_order_of_name),
          SCRATCH_CASE(entity_fields_name_placements_and_children),
          SCRATCH_CASE(the_flattened_document_bakes_to_itself),
          SCRATCH_CASE(the_flattened_document_has_the_built_in_beings_that_were_changed))
