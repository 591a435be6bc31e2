// Packages, load order, patches, conflicts, --set and --why.
#include "trial.h"

#include <stdlib.h>

#define GAME                                                                                                       \
    "== game/content/a.yaml\n"                                                                                     \
    "aspects: {Pack: {weight: number = 1, things: list of text}, Bow: {range: number = 1, arrows: integer = 5}}\n" \
    "beings:\n"                                                                                                    \
    "  mule: {Pack: {weight: 2, things: [a, b]}, Bow: {range: 9, arrows: 20}}\n"                                   \
    "  foal: {$prototype: mule}\n"                                                                                 \
    "scenes: {yard: {first: {$being: mule}, second: {$being: foal}}}\n"
#define MOD(name, content) "== " name "/content/a.yaml\n" content "\n"
#define MANIFEST(name, keys) "== " name "/tenet.yaml\nname: " name "\n" keys "\n"
#define PATCH(name, fields) MOD(name, "patches: {mule: {Pack: {" fields "}}}")

TEST(a_removed_item_leaves_the_variants_too) {
    assert_bakes(GAME PATCH("mod", "things: {$remove: [a]}"), "foal.Pack.things = [\"b\"]");
}

TEST(patches_of_mods_that_never_met_stack) {
    assert_bakes(GAME PATCH("one", "weight: 7") PATCH("two", "things: {$append: [c]}")
                     PATCH("three", "things: {$append: [d]}"),
                 "foal.Pack = {\"weight\": 7, \"things\": [\"a\", \"b\", \"c\", \"d\"]}");
    assert_bakes(GAME PATCH("one", "weight: {$add: 1}") PATCH("two", "weight: {$scale: 2}"), "foal.Pack.weight = 6");
}

TEST(two_mods_may_remove_the_same_thing) {
    assert_bakes(GAME PATCH("one", "things: {$remove: [a]}") PATCH("two", "things: {$remove: [a]}"),
                 "foal.Pack.things = [\"b\"]");
    assert_bakes(GAME MOD("one", "patches: {mule: {Bow: $remove}}") MOD("two", "patches: {foal: {Bow: $remove}}"),
                 "foal.Bow = none");
    assert_refused(GAME PATCH("one", "things: {$remove: [a]}") PATCH("two", "things: {$remove: [z]}"),
                   "two/content/a.yaml:1 error bad-operator: 'z'");
}

TEST(a_mod_does_not_break_a_removal_in_the_game) {
    assert_bakes(GAME
                 "== game/content/b.yaml\nbeings: {light: {$prototype: mule, Pack: {things: {$remove: [a]}}}}\n" PATCH(
                     "mod", "things: [z]"),
                 "light.Pack.things = [\"z\"]");
}

TEST(an_aspect_that_is_added_back_starts_from_its_defaults) {
    assert_bakes(GAME MOD("expansion", "patches: {foal: {Bow: $remove}}") MANIFEST("mod", "requires: [expansion]")
                     MOD("mod", "patches: {foal: {Bow: {range: 3}}}"),
                 "foal.Bow = {\"range\": 3, \"arrows\": 5}");
}

TEST(a_package_uses_only_what_it_reaches_in_any_order) {
#define TROLLS MOD("trolls", "beings: {troll: {Pack: {}}}")
#define BUFF MOD("buff", "patches: {troll: {Pack: {weight: 5}}}")
    const char *said = "buff/content/a.yaml:1 error missing-dependency: package 'trolls' ... `requires` or `after`";
    assert_refused(GAME TROLLS BUFF, said);
    assert_refused(GAME BUFF TROLLS, said);
    assert_bakes(GAME MANIFEST("buff", "after: [middle]") BUFF MANIFEST("middle", "requires: [trolls]") TROLLS,
                 "troll.Pack.weight = 5");
    assert_bakes(GAME MOD("buff", "patches: {troll: {$optional: true, Pack: {weight: 5}}}"), "troll.Pack = nobody");
    assert_refused(GAME MOD("buff", "patches: {mlue: {Pack: {}}}"),
                   "buff/content/a.yaml:1 error unknown-name: did you mean 'mule'?");
}

TEST(a_loop_in_the_load_order_is_one_error) {
    assert_refused(GAME MANIFEST("day", "after: [night]") MANIFEST("night", "after: [day]"),
                   "night/tenet.yaml:2 error cycle: night -> day -> night");
}

TEST(requirements_must_be_met) {
#define LIBRARY MANIFEST("library", "version: 1.10.0")
    assert_bakes(MANIFEST("game", "requires: ['library >= 1.2']\nafter: [absent]") GAME LIBRARY,
                 "mule.Pack.weight = 2");
    assert_refused(MANIFEST("game", "requires: ['library >= 2']") LIBRARY,
                   "game/tenet.yaml:2 error package-version: 1.10.0");
    assert_refused(MANIFEST("game", "requires: [libary]") LIBRARY,
                   "game/tenet.yaml:2 error missing-package: did you mean 'library'?");
    assert_refused(MANIFEST("game", "requires: [games]"), "game/tenet.yaml:2 error missing-package: give its folder");
    assert_refused(MANIFEST("game", "format: 3"), "game/tenet.yaml:2 error later-format: format 3");
    assert_refused(MANIFEST("game", "tickrate: 30"), "game/tenet.yaml:2 error unknown-key: did you mean 'tick_rate'?");
}

TEST(unordered_patches_that_disagree_are_a_conflict) {
#define RIVALS PATCH("one", "weight: 3") PATCH("two", "weight: 4")
    assert_warned(GAME RIVALS, "two/content/a.yaml:1 warning patch-conflict: 'two' ... 'one' ... Pack.weight",
                  "foal.Pack.weight = 4");
    assert_refused(MANIFEST("game", "conflicts: error") GAME RIVALS,
                   "two/content/a.yaml:1 error patch-conflict: 'one'");
    assert_bakes(GAME MANIFEST("one", "after: [two]") RIVALS, "foal.Pack.weight = 3");
    assert_bakes(GAME PATCH("one", "weight: 3") PATCH("two", "weight: 3.0"), "foal.Pack.weight = 3");
    assert_refused(
        GAME PATCH("one", "weight: 3") "== one/content/b.yaml\npatches: {mule: {Pack: {weight: {$add: 1}}}}\n",
        "one/content/b.yaml:1 error patch-conflict: one/content/a.yaml:1");
}

TEST(a_second_definition_must_say_replace) {
    assert_refused(GAME MOD("mod", "beings: {mule: {}}"),
                   "mod/content/a.yaml:1 error duplicate-name: game/content/a.yaml:3");
    assert_bakes(GAME MOD("mod", "beings: {mule: {$replace: true, Pack: {}}}"),
                 "foal.Bow = none\nfoal.Pack.weight = 1");
    assert_refused(GAME MOD("mod", "beings: {mole: {$replace: true}}"),
                   "mod/content/a.yaml:1 error unknown-name: did you mean 'mule'?");
}

TEST(scene_patches_add_change_and_remove_placements) {
    assert_bakes(
        GAME MOD("mod",
                 "scene_patches: {yard: {first: $remove, second: {Bow: {range: {$add: 1}}}, third: {$being: mule}}}"),
        "yard/first.Bow = nobody\nyard/second.Bow.range = 10\nyard/third.Bow.range = 9");
    assert_refused(GAME MOD("mod", "scene_patches: {yard: {frist: $remove}}"),
                   "mod/content/a.yaml:1 error unknown-name: did you mean 'first'?");
}

TEST(a_mod_is_told_what_it_lacks_or_breaks) {
    assert_refused(GAME MOD("mod", "scene_patches: {yard: {frist: {Bow: {}}}}"),
                   "mod/content/a.yaml:1 error unknown-name: did you mean 'first'?");
    assert_refused(GAME MOD("mod", "patches: {foal: {$abstract: true}}"),
                   "mod/content/a.yaml:1 error abstract-being: game/content/a.yaml:5");
    assert_refused(GAME MOD("mod", "patches: {foal: {Position: {}}}"),
                   "mod/content/a.yaml:1 error unknown-name: add `stage` to `requires`");
}

TEST(why_gives_text_as_text) {
    gathered why = {0};
    tn_bake_desc desc = {.why = "mule", .why_output = output_into(&why)};
    end_trial(try_with(GAME PATCH("mod", "things: [\"\\e[2J\\nx\"]"), desc));
    assert_contains(why.text, "patched to [?[2J?x]");
    free(why.text);
}

TEST(a_later_package_may_only_widen_an_inferred_integer) {
#define INFERRING MANIFEST("game", "infer: true") MOD("game", "beings: {mule: {Pack: {weight: 2}}}")
    assert_bakes(INFERRING PATCH("mod", "weight: 3.5"), "mule.Pack.weight = 3.5");
    assert_refused(INFERRING PATCH("mod", "weight: heavy"),
                   "mod/content/a.yaml:1 error inference-conflict: game/content/a.yaml:1");
}

TEST(an_asset_lies_in_the_package_that_names_it) {
#define FACES \
    MOD("game", "aspects: {Look: {face: asset}}\nbeings: {cat: {Look: {face: cat.png}}}") "== game/assets/cat.png\n"
    assert_bakes(FACES MOD("mod", "beings: {kitten: {$prototype: cat}}"), "kitten.Look.face = \"cat.png\"");
    assert_refused(FACES MOD("mod", "beings: {lynx: {Look: {face: cat.png}}}"),
                   "mod/content/a.yaml:1 error missing-asset: mod/assets/cat.png");
    assert_refused(FACES MOD("mod", "beings: {lynx: {Look: {face: ../tenet.yaml}}}"),
                   "mod/content/a.yaml:1 error outside-package: assets/");
}

TEST(what_is_not_read_is_skipped_or_pointed_out) {
    assert_bakes(GAME "== game/content/.#a.yaml\n[\n== game/content/~$a.csv\n[\n== game/content/._a.yaml\n[\n"
                      "== game/content/a.yaml~\n[\n== game/content/notes.txt\n[\n== game/content/a.xlsx\n[\n",
                 "mule.Pack.weight = 2");
    assert_warned(GAME "== game/content/b.ymal\n", "game/content/b.ymal:0 warning unknown-format: not read", "");
    assert_warned(GAME "== game/content/b.csv.txt\n", "game/content/b.csv.txt:0 warning unknown-format: not read", "");
    assert_warned(GAME "== game/behaviors/b.lua\n", "game/behaviors:0 warning similar-names: 'behaviours'", "");

    trial *tried =
        try_with(GAME, (tn_bake_desc){.paths = (const char *[]){"gmae", "game/tenet.yaml"}, .path_count = 2});
    assert_said(tried, "gmae:0 error cannot-read: no such\ngame/tenet.yaml:0 error missing-package: give its folder");
    end_trial(tried);
    tried = try_with(GAME, (tn_bake_desc){.paths = (const char *[]){"game-1.0", "game.pack"}, .path_count = 2});
    assert_said(tried, "game-1.0:0 error cannot-read: no such\ngame.pack:0 error cannot-read: no such");
    end_trial(tried);
}

TEST(the_game_decides_the_settings_and_later_bindings_win) {
    trial *tried = try_files(MANIFEST("game", "tick_rate: 30\ninput: {jump: [Space], run: [R]}") GAME MANIFEST(
        "mod", "tick_rate: 90\ninput: {jump: [J]}") MOD("mod", "scenes: {cave: {}}"));
    assert_said(tried, "");
    tn_game_info game = tn_describe_game(tried->knowledge);
    assert_int_equal(game.tick_rate, 30);
    assert_string_equal(tn_scene_name(tried->knowledge, game.first_scene), "yard");
    assert_int_equal(game.binding_count, 2);
    assert_string_equal(tn_binding_at(tried->knowledge, 0).source, "J");
    end_trial(tried);
}

TEST(why_gives_every_line_that_shaped_a_value_in_order) {
    gathered why = {0};
    tn_bake_desc desc = {.sets = (const char *[]){"foal.Pack.weight={$add: 1}"},
                         .set_count = 1,
                         .why = "foal",
                         .why_output = output_into(&why)};
    trial *tried = try_with(GAME PATCH("mod", "weight: 5"), desc);
    assert_said(tried, "");
    assert_contains(why.text, "  Pack.weight = 6\n"
                              "      game/content/a.yaml:3  2  (overridden)\n"
                              "      mod/content/a.yaml:1  patched to 5\n"
                              "      --set foal.Pack.weight:1  patched to {$add: 1}\n");
    free(why.text);
    end_trial(tried);
}

TEST(every_allocation_may_fail) {
    put_scratch_file("game/tenet.yaml", "name: game\ninfer: true\ninput: {jump: [Space]}\n");
    put_scratch_file(
        "game/content/a.yaml",
        "aspects: {Pack: {things: list of text}}\n"
        "beings: {mule: &mule {Pack: {things: [a, b]}, $children: {c: {$being: none}}}, twin: {<<: *mule}}\n"
        "patches: {mule: {Pack: {things: {$remove: [a]}}}}\n"
        "scenes: {yard: {$tiles: {floor: {rows: [x], legend: {x: {}}}}, m: {$being: mule}}}\n");
    put_scratch_file("game/content/b.csv", "name,Size.way\nfoal,\"[1, 2]\"\n");
    put_scratch_file("game/content/c.prefab", "[colt : foal]\nSize.age = 2\n");
    put_scratch_file("game/content/d.json", "{\"beings\": {\"pony\": {}}}");
    tn_knowledge *knowledge = NULL;
    heard *said = malloc(sizeof *said);
    for (long fail_at = 1; !knowledge; fail_at++) {
        ledger account = {.fail_at = fail_at};
        said->count = said->errors = 0;
        knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){"game"},
                                            .path_count = 1,
                                            .allocator = allocator_with(&account),
                                            .log = log_into(said)});
        assert_int_equal(knowledge != NULL, account.allocations < fail_at);
        if (!knowledge) assert_heard(said, TN_OUT_OF_MEMORY, "memory");
        tn_knowledge_free(knowledge);
        assert_int_equal(account.live_bytes, 0);
    }
    free(said);
}

TEST(built_in_content_of_a_later_format_is_only_for_such_games) {
    static const char first[] = "aspects: {Bell: {pitch: integer = 1}}\nbeings: {bell: {Bell: {}}}\n";
    static const char later[] = "aspects: {Bell: {pitch: integer = 2}, Rope: {feet: integer = 9}}\n";
    const tn_memory_file files[] = {{"format2/content/a.yaml", later, sizeof later - 1},
                                    {"content/z.yaml", first, sizeof first - 1},
                                    {"tenet.yaml", "name: tower", strlen("name: tower")}};
    const tn_bake_desc desc = {.builtins = &(tn_builtin_package){"tower", files, 3}, .builtin_count = 1};
    // The game's format decides, and not that of the package which asks for it.
    trial *tried = try_with("== game/tenet.yaml\nname: game\nformat: 2\n"
                            "== mod/tenet.yaml\nname: mod\nrequires: [game, tower]\n"
                            "== mod/content/a.yaml\nbeings: {b: {Rope: {}}}\n",
                            desc);
    assert_values(tried, "bell.Bell.pitch = 2\nb.Rope.feet = 9");
    end_trial(tried);
    tried = try_with("== game/tenet.yaml\nname: game\nrequires: [tower]\n"
                     "== game/content/a.yaml\naspects: {Rope: {feet: integer = 3}}\nbeings: {b: {Rope: {}}}\n",
                     desc);
    assert_values(tried, "bell.Bell.pitch = 1\nb.Rope.feet = 3");
    end_trial(tried);
}

TEST(only_the_game_gives_the_title_the_icon_and_full_screen) {
    trial *tried = try_files(GAME MANIFEST("game", "title: The Mule's Way\nicon: mule.png\nfullscreen: true") //
                             "== game/assets/mule.png\n" MANIFEST("mod", "title: Another\nfullscreen: false"));
    tn_game_info game = tn_describe_game(tried->knowledge);
    assert_string_equal(game.title, "The Mule's Way");
    assert_non_null(strstr(tn_asset_file(tried->knowledge, game.icon), "game/assets/mule.png"));
    assert_true(game.fullscreen);
    end_trial(tried);

    tried = try_files(GAME MANIFEST("game", "icon: mule.png") "== game/mule.png\n");
    game = tn_describe_game(tried->knowledge);
    assert_string_equal(game.title, "game");
    assert_non_null(strstr(tn_asset_file(tried->knowledge, game.icon), "game/mule.png"));
    assert_false(game.fullscreen);
    end_trial(tried);

    assert_refused(GAME MANIFEST("game", "icon: mule.png"), "game/tenet.yaml:2 error missing-asset: mule.png");
    assert_refused(GAME MANIFEST("game", "icon: ../game/tenet.yaml"), "game/tenet.yaml:2 error outside-package: ");
    assert_refused(GAME MANIFEST("game", "title: [a]"), "game/tenet.yaml:2 error wrong-type: title");
}

RUN_TESTS(SCRATCH_CASE(only_the_game_gives_the_title_the_icon_and_full_screen),
          SCRATCH_CASE(built_in_content_of_a_later_format_is_only_for_such_games),
          SCRATCH_CASE(a_removed_item_leaves_the_variants_too), SCRATCH_CASE(patches_of_mods_that_never_met_stack),
          SCRATCH_CASE(two_mods_may_remove_the_same_thing), SCRATCH_CASE(a_mod_does_not_break_a_removal_in_the_game),
          SCRATCH_CASE(an_aspect_that_is_added_back_starts_from_its_defaults),
          SCRATCH_CASE(a_package_uses_only_what_it_reaches_in_any_order),
          SCRATCH_CASE(a_loop_in_the_load_order_is_one_error), SCRATCH_CASE(requirements_must_be_met),
          SCRATCH_CASE(unordered_patches_that_disagree_are_a_conflict),
          SCRATCH_CASE(a_second_definition_must_say_replace),
          SCRATCH_CASE(scene_patches_add_change_and_remove_placements),
          SCRATCH_CASE(a_mod_is_told_what_it_lacks_or_breaks), SCRATCH_CASE(why_gives_text_as_text),
          SCRATCH_CASE(a_later_package_may_only_widen_an_inferred_integer),
          SCRATCH_CASE(an_asset_lies_in_the_package_that_names_it),
          SCRATCH_CASE(what_is_not_read_is_skipped_or_pointed_out),
          SCRATCH_CASE(the_game_decides_the_settings_and_later_bindings_win),
          SCRATCH_CASE(why_gives_every_line_that_shaped_a_value_in_order), SCRATCH_CASE(every_allocation_may_fail))
