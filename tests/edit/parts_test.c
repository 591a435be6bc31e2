// Edits of records, maps, precise numbers and colours, and how they are written back.
#include "workshop.h"

#include "base/memory.h"

#define HEAD "scenes:\n  cave:\n"

static workshop *open_with_parts(const char *level) {
    put_scratch_file("game/content/parts.yaml",
                     "records: {Pool: {most: integer = 10, left: integer = most}}\n"
                     "aspects:\n"
                     "  Stats:\n"
                     "    values: {type: map, key: attack | guard | luck, of: integer, max: 9}\n"
                     "    notes: map of text\n"
                     "    spells: {type: map, key: integer, of: Pool}\n"
                     "    pals: map of entity\n"
                     "    mana: Pool\n"
                     "    age: {type: number, precise: true, default: 0}\n"
                     "    tint: vector3 = '#000'\n"
                     "beings: {squire: {Stats: {values: {attack: 4, guard: 2}}}}\n");
    return open_workshop(level);
}

TEST(a_path_leads_into_a_record_or_a_map_and_undo_restores_it) {
    workshop *shop = open_with_parts(HEAD "    a: {$being: squire}\n    b: {$being: squire}\n");
    uint64_t start = tn_hash(shop->runtime);
    static const char *const lines[][3] = {
        {"set a Stats.values.Luck 3", "get a Stats.values", "{\"attack\": 4, \"guard\": 2, \"luck\": 3}\n"},
        {"set a Stats.values.guard $remove", "get a Stats.values", "{\"attack\": 4, \"luck\": 3}\n"},
        {"set a Stats.values {\"guard\": 1}", "get a Stats.values", "{\"guard\": 1}\n"},
        {"set a Stats.mana.most 20", "get a Stats.mana.left", "20\n"},
        {"set a Stats.mana left: 5", "get a Stats.mana", "{\"most\": 20, \"left\": 5}\n"},
        {"set a Stats.spells.-2.most 3", "get a Stats.spells", "{\"-2\": {\"most\": 3, \"left\": 3}}\n"},
        {"set a \"Stats.notes.a. b\" c", "get a Stats.notes", "{\"a. b\": \"c\"}\n"},
        {"set a Stats.pals {x: b, y: null}", "get a Stats.pals", "{\"x\": \"b\", \"y\": null}\n"},
        {"set a Stats.age 16777217.1", "get a Stats.age", "16777217.1\n"},
        {"set a Stats.tint #ff0033", "get a Stats.tint", "[1, 0, 0.2]\n"},
        {"set a Stats.tint $remove", "get a Stats.tint", "[0, 0, 0]\n"},
        {"set a Stats.mana.left $remove", "get a Stats.mana", "{\"most\": 20, \"left\": 20}\n"},
        {"set a Stats.mana $remove", "get a Stats.mana", "{\"most\": 10, \"left\": 10}\n"},
        {"set a Stats.spells.-2.most $remove", "get a Stats.spells.-2", "{\"most\": 10, \"left\": 10}\n"},
        {"set a Stats.notes $remove", "get a Stats.notes", "{}\n"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) {
        edit(shop, lines[i][0]);
        assert_prints(shop, lines[i][1], lines[i][2]);
    }
    assert_prints(shop, "get b Stats.values", "{\"attack\": 4, \"guard\": 2}\n");
    uint64_t edited = tn_hash(shop->runtime);
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) edit(shop, "undo");
    assert_int_equal(tn_hash(shop->runtime), start);
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) edit(shop, "redo");
    assert_int_equal(tn_hash(shop->runtime), edited);
    close_workshop(shop);
}

TEST(a_bad_part_changes_nothing) {
    workshop *shop = open_with_parts(HEAD "    a: {$being: squire}\n");
    uint64_t start = tn_hash(shop->runtime);
    static const struct {
        const char *line;
        tn_status status;
        const char *words;
    } mistakes[] = {
        {"set a Stats.values.atack 1", TN_WRONG_TYPE, "did you mean 'attack'"},
        {"set a Stats.values.luck 10", TN_OUT_OF_RANGE, "Stats.values.luck must be at most 9"},
        {"set a Stats.values {guard: x}", TN_WRONG_TYPE, "Stats.values.guard takes"},
        {"set a Stats.spells.3.most x", TN_WRONG_TYPE, "Stats.spells.3.most takes"},
        {"set a Stats.spells {4: {left: x}}", TN_WRONG_TYPE, "Stats.spells.4.left takes"},
        {"set a Stats.spells.3000000000.most 1", TN_OUT_OF_RANGE, "an integer key runs from"},
        {"set a Stats.spells.3.most 3000000000", TN_OUT_OF_RANGE, "unless its min or max"},
        {"set a Stats.values.luck $remove", TN_UNKNOWN_KEY, "has no key 'luck'"},
        {"get a Stats.values.luck", TN_UNKNOWN_KEY, "has no key 'luck'"},
        {"set a Stats.mana.mots 1", TN_UNKNOWN_FIELD, "did you mean 'most'"},
        {"set a Stats.notes.\"two words\" x", TN_SYNTAX, "round the whole path"},
        {"set a Stats.values.guard {$add: 1}", TN_WRONG_TYPE, "operators are for content"},
        {"set a Stats.age.x 1", TN_UNKNOWN_FIELD, "no record or map"},
        {"set a Stats.notes {$replace: true}", TN_BAD_OPERATOR, "starts with $"},
        {"set a Stats.spells {1: {}, 01: {}}", TN_DUPLICATE_KEY, "one key twice"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(mistakes); i++) {
        assert_int_equal(try_edit(shop, mistakes[i].line), mistakes[i].status);
        assert_heard(&shop->diagnostics, mistakes[i].status, mistakes[i].words);
    }
    assert_int_equal(tn_hash(shop->runtime), start);
    close_workshop(shop);
}

TEST(an_edit_of_a_part_that_runs_out_of_memory_changes_nothing) {
    static const char *const lines[] = {"set a Stats.spells.1.most 3", "set a Stats.values luck: 1, attack: 2",
                                        "set a Stats.values.luck $remove", "set a Stats.mana most: 3"};
    workshop *shop = open_with_parts(HEAD "    a: {$being: squire}\n");
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) {
        uint64_t before = tn_hash(shop->runtime);
        for (long skipped = 1;; skipped++) {
            shop->account.fail_at = shop->account.allocations + skipped;
            if (try_edit(shop, lines[i]) == TN_OK) break;
            assert_heard(&shop->diagnostics, TN_OUT_OF_MEMORY, "memory");
            assert_int_equal(tn_hash(shop->runtime), before);
        }
        assert_int_not_equal(tn_hash(shop->runtime), before);
    }
    close_workshop(shop);
}

#define SQUIRE(stats) HEAD "    a: {$being: squire" stats "}\n"

static const struct {
    const char *before, *lines[4], *after;
} rewrites[] = {
    {SQUIRE(""),
     {"set a Stats.values.luck 3", "set a Stats.values.guard $remove", "set a Stats.mana.most 20"},
     SQUIRE(", Stats: {values: {luck: 3, guard: $remove}, mana: {most: 20}}")},
    {SQUIRE(", Stats: {mana: {most: 3, left: 1}, age: 2}"),
     {"set a Stats.mana $remove", "set a Stats.age $remove", "set a Stats.values $remove"},
     SQUIRE(", Stats: {mana: {left: 10}, values: {attack: $remove, guard: $remove}}")},
    // As the inspector sends them: whole, with one part changed.
    {SQUIRE(""),
     {"set a Stats.values {\"attack\": 5}", "set a Stats.mana {\"most\": 10, \"left\": 1}"},
     SQUIRE(", Stats: {values: {attack: 5, guard: $remove}, mana: {left: 1}}")},
    {SQUIRE(", Stats: {values: {luck: 3, guard: $remove}}"),
     {"set a Stats.values.luck $remove", "set a Stats.values.guard 2"},
     SQUIRE("")},
    {SQUIRE(", Stats: {values: {$replace: true, attack: 1}}"),
     {"set a Stats.values.guard 2", "set a Stats.values.attack $remove"},
     SQUIRE(", Stats: {values: {$replace: true, guard: 2}}")},
    {SQUIRE(", Stats: {notes: {rope: a}}"),
     {"set a Stats.notes.Rope \"$remove\"", "set a \"Stats.notes.a: b\" c", "set a Stats.spells.1.most 2"},
     SQUIRE(", Stats: {notes: {rope: a, Rope: \"$remove\", \"a: b\": c}, spells: {1: {\"most\": 2, \"left\": 2}}}")},
    {SQUIRE(""),
     {"set a Stats.age 0.1", "set a Stats.pals.me a", "set a Stats.notes.x y", "set a Stats.notes {}"},
     SQUIRE(", Stats: {age: 0.1, pals: {me: a}}")},
    {SQUIRE("") "scene_patches: {cave: {a: {Stats: {values: {luck: 1, guard: 1}}}}}\n",
     {"set a Stats.values {attack: 4}"},
     SQUIRE("") "scene_patches: {cave: {a: {Stats: {values: {guard: $remove}}}}}\n"},
};

TEST(only_the_parts_that_were_edited_are_written) {
    for (size_t i = 0; i < TN_COUNT_OF(rewrites); i++) {
        workshop *shop = open_with_parts(rewrites[i].before);
        size_t count = 0;
        for (; count < 4 && rewrites[i].lines[count]; count++) edit(shop, rewrites[i].lines[count]);
        uint64_t edited = tn_hash(shop->runtime);
        edit(shop, "write");
        assert_file_holds(LEVEL, rewrites[i].after);
        while (count--) edit(shop, "undo");
        edit(shop, "write");
        assert_file_holds(LEVEL, rewrites[i].before);
        close_workshop(shop);

        shop = open_with_parts(rewrites[i].after);
        assert_int_equal(tn_hash(shop->runtime), edited);
        close_workshop(shop);
    }
}

TEST(what_play_did_to_other_parts_is_not_written) {
    workshop *shop = open_with_parts(SQUIRE(""));
    assert_true(tn_replay_edit(shop->editor, "set a Stats.values.attack 9"));
    assert_true(tn_replay_edit(shop->editor, "set a Stats.mana.left 1"));
    edit(shop, "set a Stats.values {attack: 9, guard: 3}");
    edit(shop, "set a Stats.mana.most 5");
    edit(shop, "write");
    assert_file_holds(LEVEL, SQUIRE(", Stats: {values: {guard: 3}, mana: {most: 5}}"));
    close_workshop(shop);
}

RUN_TESTS(SCRATCH_CASE(a_path_leads_into_a_record_or_a_map_and_undo_restores_it),
          SCRATCH_CASE(a_bad_part_changes_nothing),
          SCRATCH_CASE(an_edit_of_a_part_that_runs_out_of_memory_changes_nothing),
          SCRATCH_CASE(only_the_parts_that_were_edited_are_written),
          SCRATCH_CASE(what_play_did_to_other_parts_is_not_written))
