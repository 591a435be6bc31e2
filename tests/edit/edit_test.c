// Edits to a running game: what they change, what they refuse, and taking them back.
#include "workshop.h"

#include "base/memory.h"

#include <tenet/kit.h>

#include <math.h>
#include <stdlib.h>

static const char level[] = "scenes:\n"
                            "  cave:\n"
                            "    $tiles: {floor: {legend: {'#': {solid: true}, '.': {}}, rows: ['#.', '..']}}\n"
                            "    one: {$being: bat}\n"
                            "    box: {$being: chest, Link: {to: one, all: [one, box]}}\n"
                            "    big bat: {$being: bat, $parent: box}\n";

TEST(every_type_is_set_read_and_undone) {
    static const char *const cases[][3] = {
        {"note", "007, not 7", "\"007, not 7\"\n"},
        {"note", "\"a \\\"b\\\"\\n\"", "\"a \\\"b\\\"\\n\"\n"},
        {"mood", "cross", "\"cross\"\n"},
        {"open", "yes", "true\n"},
        {"aim", "1.5, -2", "[1.5, -2]\n"},
        {"prize", "bat", "\"bat\"\n"},
        {"coins", "[3, 4]", "[3, 4]\n"},
        {"loot", "[{item: chest}]", "[{\"item\": \"chest\", \"count\": 1}]\n"},
        {"wands", "[{most: 3}]", "[{\"left\": 3, \"now\": 3, \"most\": 3}]\n"},
    };
    workshop *shop = open_workshop(level);
    uint64_t before = tn_hash(shop->runtime);
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "set box Bag.%s %s", cases[i][0], cases[i][1]);
        edit(shop, line);
        (void)snprintf(line, sizeof line, "get box Bag.%s", cases[i][0]);
        assert_prints(shop, line, cases[i][2]);
    }
    uint64_t after = tn_hash(shop->runtime);
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) edit(shop, "undo");
    assert_int_equal(tn_hash(shop->runtime), before);
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) edit(shop, "redo");
    assert_int_equal(tn_hash(shop->runtime), after);
    close_workshop(shop);
}

TEST(a_deletion_ends_links_at_once_and_undo_brings_all_back) {
    workshop *shop = open_workshop("aspects:\n"
                                   "  Fans: {of: list of link}\n"
                                   "  Hunts: {whom: {type: link, when_gone: revoke}, zeal: integer}\n"
                                   "  Held: {by: {type: link, when_gone: destroy}}\n"
                                   "scenes:\n"
                                   "  cave:\n"
                                   "    bard: {$being: none}\n"
                                   "    lute: {$being: none, Held: {by: bard}}\n"
                                   "    peg: {$being: none, $parent: lute}\n"
                                   "    wolf: {$being: none, Hunts: {whom: peg, zeal: 3}, Fans: {of: [lute, wolf]}}\n");
    const tn_step *reader = tn_reader(shop->runtime, NULL);
    tn_shape fans = tn_find_shape(shop->knowledge, "Fans");
    edit(shop, "delete bard");
    assert_false(tn_find_entity(reader, "peg").bits);
    assert_null(tn_look_by_shape(reader, tn_find_entity(reader, "wolf"), tn_find_shape(shop->knowledge, "Hunts")));
    assert_prints(shop, "get wolf Fans.of", "[\"wolf\"]\n");
    tn_single_step(shop->runtime);
    edit(shop, "undo");
    assert_prints(shop, "get lute Held.by", "\"bard\"\n");
    assert_prints(shop, "get wolf Hunts.whom", "\"peg\"\n");
    assert_prints(shop, "get wolf Hunts.zeal", "3\n");
    assert_int_equal(tn_linked_by_shape(reader, tn_find_entity(reader, "lute"), fans, "of", NULL, 0), 1);
    tn_single_step(shop->runtime);
    edit(shop, "set wolf Fans.of [peg]");
    assert_int_equal(tn_linked_by_shape(reader, tn_find_entity(reader, "lute"), fans, "of", NULL, 0), 0);
    assert_int_equal(tn_linked_by_shape(reader, tn_find_entity(reader, "peg"), fans, "of", NULL, 0), 1);
    close_workshop(shop);
}

TEST(a_bad_value_gets_the_message_of_the_bake) {
    static const char *const cases[][3] = {
        {"bat", "Health.max", "lots"},         {"bat", "Health.max", "2.5"},
        {"bat", "Health.max", "100"},          {"bat", "Health.mx", "3"},
        {"bat", "Position.x", "1e99"},         {"chest", "Bag.mood", "crass"},
        {"chest", "Bag.open", "maybe"},        {"chest", "Bag.aim", "[1, 2, 3]"},
        {"chest", "Bag.prize", "chest"},       {"chest", "Bag.coins", "[1,2,3]"},
        {"chest", "Bag.loot", "[{count: 2}]"}, {"chest", "Bag.loot", "[{item: none}]"},
    };
    workshop *shop = open_workshop(level);
    uint64_t before = tn_hash(shop->runtime);
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "%s.%s=%s", cases[i][0], cases[i][1], cases[i][2]);
        tn_bake_desc patched = shop->content;
        patched.sets = (const char *[]){line};
        patched.set_count = 1;
        assert_null(tn_bake(&patched));
        heard_diagnostic said = shop->diagnostics.items[0];
        assert_heard(&shop->diagnostics, said.status, "");

        (void)snprintf(line, sizeof line, "set %s %s %s", *cases[i][0] == 'b' ? "one" : "box", cases[i][1],
                       cases[i][2]);
        assert_int_equal(try_edit(shop, line), said.status);
        assert_heard(&shop->diagnostics, said.status, said.message);
        assert_int_equal(tn_hash(shop->runtime), before);
    }
    close_workshop(shop);
}

TEST(a_bad_line_changes_nothing) {
    static const struct {
        const char *line;
        tn_status status;
        const char *words;
    } cases[] = {
        {"set onne Health.max 3", TN_UNKNOWN_NAME, "did you mean 'one'"},
        {"delete #99999999", TN_STALE_HANDLE, "is gone"},
        {"set one Bag.open yes", TN_UNKNOWN_NAME, "has no Bag"},
        {"set one Health.max", TN_BAD_ARGUMENT, "set ENTITY Aspect.field VALUE"},
        {"set box Link.to nobody", TN_UNKNOWN_NAME, "'nobody'"},
        {"move one 3 far", TN_WRONG_TYPE, "Position.y takes a number"},
        {"spawn bta", TN_UNKNOWN_NAME, "did you mean 'bat'"},
        {"spawn bat 1 2 as ONE", TN_DUPLICATE_NAME, "'ONE'"},
        {"spawn bat as $x", TN_BAD_NAME, "start with $"},
        {"paint floor 2 0 #", TN_OUT_OF_RANGE, "from 0 to 1"},
        {"paint floor 0 0 ?", TN_UNKNOWN_NAME, "not in the legend"},
        {"explain one", TN_UNKNOWN_NAME, "has no Brain"},
        {"restore []", TN_UNKNOWN_NAME, "not an edit"},
        {"undo", TN_BAD_ARGUMENT, "nothing to undo"},
    };
    workshop *shop = open_workshop(level);
    uint64_t before = tn_hash(shop->runtime);
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        assert_int_equal(try_edit(shop, cases[i].line), cases[i].status);
        assert_heard(&shop->diagnostics, cases[i].status, cases[i].words);
        assert_int_equal(tn_hash(shop->runtime), before);
    }
    close_workshop(shop);
}

TEST(paint_takes_the_legend_of_the_running_game) {
    workshop *shop = open_workshop(level);
    shop->content.keep_sources = true;
    reload_workshop(shop);
    uint32_t wall = tn_live_cell(tn_reader(shop->runtime, NULL), 0, 0, 0);
    put_scratch_file(LEVEL, "scenes: {cave: {$tiles: {floor: {legend: {'~': {}, '#': {}}, rows: ['~#', '##']}}}}\n");
    edit(shop, "paint floor 1 1 #");
    assert_int_equal(tn_live_cell(tn_reader(shop->runtime, NULL), 0, 1, 1), wall);
    assert_int_equal(try_edit(shop, "paint floor 1 1 ~"), TN_UNKNOWN_NAME);
    assert_heard(&shop->diagnostics, TN_UNKNOWN_NAME, "not in the legend");
    reload_workshop(shop);
    edit(shop, "paint floor 1 1 ~");
    close_workshop(shop);
}

TEST(undoing_a_delete_brings_back_children_and_links) {
    workshop *shop = open_workshop(level);
    const tn_step *step = tn_reader(shop->runtime, NULL);
    char line[64];
    (void)snprintf(line, sizeof line, "set #%llu Health.max 9",
                   (unsigned long long)tn_first_child_of(step, tn_find_entity(step, "box")).bits);
    edit(shop, line);
    edit(shop, "delete one");
    edit(shop, "delete box");
    assert_prints(shop, "list", "");
    edit(shop, "undo");
    edit(shop, "undo");
    assert_prints(shop, "get box Link", "{\"to\": \"one\", \"all\": [\"one\", \"box\"]}\n");
    assert_int_equal(tn_parent_of(step, tn_find_entity(step, "big bat")).bits, tn_find_entity(step, "box").bits);

    // The child has a new handle, and the first edit still finds it.
    tn_entity lid = tn_first_child_of(step, tn_find_entity(step, "box"));
    const int32_t *health = tn_look_by_shape(step, lid, tn_find_shape(shop->knowledge, "Health"));
    assert_int_equal(*health, 9);
    edit(shop, "undo");
    assert_int_equal(*health, 5);
    close_workshop(shop);
}

TEST(undo_puts_back_what_no_edit_could_set) {
    workshop *shop = open_workshop(level);
    tn_step *step = tn_writer(shop->runtime, NULL);
    *(int32_t *)tn_edit_by_shape(step, tn_find_entity(step, "one"), tn_find_shape(shop->knowledge, "Health")) = -3;
    *(float *)tn_edit_by_shape(step, tn_find_entity(step, "one"), tn_find_shape(shop->knowledge, "Position")) =
        -INFINITY;
    uint64_t before = tn_hash(shop->runtime);
    edit(shop, "set one Health.max 1");
    tn_join_next_edit(shop->editor);
    edit(shop, "move one 1 2");
    edit(shop, "undo");
    assert_int_equal(tn_hash(shop->runtime), before);
    close_workshop(shop);
}

static void replay_edit(void *editor, const char *line) {
    assert_true(tn_replay_edit(editor, line));
}

TEST(undoing_a_delete_brings_back_what_rested_where_it_was) {
    workshop *shop = open_workshop("aspects: {Bound: {to: {type: link, when_gone: destroy}}}\n"
                                   "scenes:\n"
                                   "  road: {}\n"
                                   "  level:\n"
                                   "    $remember: true\n"
                                   "    hero: {$being: none, Persistent: {}}\n"
                                   "    ward: {$being: none, Bound: {to: hero}}\n");
    tn_step *writer = tn_writer(shop->runtime, NULL);
    tn_scene start = tn_find_scene(shop->knowledge, "level");
    tn_change_scene(writer, start);
    tn_set_enabled(writer, tn_find_entity(writer, "hero"), false);
    tn_change_scene(writer, tn_find_scene(shop->knowledge, "road"));
    edit(shop, "delete hero");
    assert_prints(shop, "list level", "");
    edit(shop, "undo");
    assert_prints(shop, "list", "hero  none  (resting)\n");
    tn_change_scene(writer, start);
    assert_prints(shop, "list", "hero  none  (resting)\nward  none\n");
    close_workshop(shop);
}

TEST(a_recording_holds_the_edits) {
    static const char *const lines[] = {"spawn \"old: stone\" -4 2.5", "delete box", "undo", "paint floor 1 1 #",
                                        "set one Health.max 7",        "undo",       "redo", "move \"big bat\" 3 4"};
    workshop *shop = open_workshop(level);
    assert_int_equal(tn_start_recording(shop->runtime), TN_OK);
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) {
        edit(shop, lines[i]);
        tn_single_step(shop->runtime);
    }
    uint64_t played = tn_hash(shop->runtime);
    assert_int_equal(tn_write_recording_file(shop->runtime, "run.rec"), TN_OK);
    close_workshop(shop);

    shop = open_workshop(level);
    assert_int_equal(tn_start_replay(shop->runtime, &(tn_replay_desc){{.path = "run.rec"}, replay_edit, shop->editor}),
                     0);
    assert_int_equal(try_edit(shop, "delete one"), TN_WRONG_PLACE);
    assert_heard(&shop->diagnostics, TN_WRONG_PLACE, "replay");
    static const char *const unrecorded[] = {"write", "undo", "redo", "list", "get one", "explain one"};
    for (size_t i = 0; i < TN_COUNT_OF(unrecorded); i++) assert_false(tn_replay_edit(shop->editor, unrecorded[i]));
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) tn_single_step(shop->runtime);
    assert_int_equal(tn_hash(shop->runtime), played);
    close_workshop(shop);
}

TEST(an_edit_that_runs_out_of_memory_changes_nothing) {
    static const char *const lines[] = {"set box Bag.loot [{item: bat}]", "spawn chest 1 2", "delete box"};
    workshop *shop = open_workshop(level);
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

RUN_TESTS(SCRATCH_CASE(every_type_is_set_read_and_undone),
          SCRATCH_CASE(a_deletion_ends_links_at_once_and_undo_brings_all_back),
          SCRATCH_CASE(a_bad_value_gets_the_message_of_the_bake), SCRATCH_CASE(a_bad_line_changes_nothing),
          SCRATCH_CASE(undoing_a_delete_brings_back_children_and_links),
          SCRATCH_CASE(undo_puts_back_what_no_edit_could_set),
          SCRATCH_CASE(undoing_a_delete_brings_back_what_rested_where_it_was),
          SCRATCH_CASE(a_recording_holds_the_edits), SCRATCH_CASE(paint_takes_the_legend_of_the_running_game),
          SCRATCH_CASE(an_edit_that_runs_out_of_memory_changes_nothing))
