// Writing a scene back: which bytes change, and which file they go in.
#include "workshop.h"

#include "base/file.h"

#define HEAD "scenes:\n  cave:\n"
#define FLOOR HEAD "    $tiles:\n      f:\n        legend: {'#': {}, é: {}, \"'\": {}}\n        rows:"

typedef struct rewrite {
    const char *before, *lines[4], *after;
} rewrite;

static const rewrite placements[] = {
    {"\xEF\xBB\xBF# é\r\nscenes:\r\n  cave:\r\n    a: {$being: bat} # é\r\n    b:\r\n      $being: bat\r\n\r\n# "
     "end\r\n",
     {"move a 1 2", "set b Health.max 7", "spawn \"old: stone\" 3 4"},
     "\xEF\xBB\xBF# é\r\nscenes:\r\n  cave:\r\n    a: {$being: bat, Position: {x: 1, y: 2}} # é\r\n    b:\r\n"
     "      $being: bat\r\n      Health: {max: 7}\r\n"
     "    \"old: stone_1\": {$being: \"old: stone\", Position: {x: 3, y: 4}}\r\n\r\n# end\r\n"},
    {HEAD "    a:\n      $being: bat\n      Position:\n        x: 1.0 # left\n        y: 2.0",
     {"move a 9 9", "move a 5 2"},
     HEAD "    a:\n      $being: bat\n      Position:\n        x: 5 # left\n        y: 2.0"},
    {HEAD "    a: {$being: bat, Position: {x: 1, y: 2}, Health: {max: {$add: 1}}}\n",
     {"move a 0 3", "set a Health.max 5"},
     HEAD "    a: {$being: bat, Position: {y: 3}}\n"},
    {HEAD "    a: {$being: chest}\n    # stays\n    b:\n      $being: bat\n      $parent: a\n    c: {$being: bat}",
     {"delete a", "delete c", "spawn bat"},
     HEAD "    bat_1: {$being: bat}\n    # stays"},
    {"scenes: {cave: {a: {$being: bat}, b: {$being: chest}, c: {$being: bat}}}\n",
     {"delete a", "delete c", "set b Link.to b", "set b Bag.note a: b"},
     "scenes: {cave: {b: {$being: chest, Link: {to: b}, Bag: {note: \"a: b\"}}}}\n"},
    {"scenes:\n  cave: {}\n", {"spawn bat 0 8"}, "scenes:\n  cave: {bat_1: {$being: bat, Position: {y: 8}}}\n"},
    {HEAD "    a: {$being: bat}\n---\nscene_patches:\n  cave:\n    a: {Health: {max: 6}}\n",
     {"delete a"},
     HEAD "    a: {$being: bat}\n---\nscene_patches:\n  cave:\n    a: $remove\n"},
};

static const rewrite rows[] = {
    {FLOOR " | # note\r\n          é###\r\n          #\r\n\r\n          ##\r\n",
     {"paint f 1 0 é", "paint f 3 1 #", "paint f 1 2 é"},
     FLOOR " | # note\r\n          éé##\r\n          #  #\r\n           é\r\n          ##\r\n"},
    {FLOOR " |\n          ##\n          ##\n", {"paint f 0 0 none"}, FLOOR " |2\n           #\n          ##\n"},
    {FLOOR "\n        - éé\n        - 'éé'\n        - \"éé\"\n        - éé\n",
     {"paint f 0 0 #", "paint f 0 1 '", "paint f 1 2 none", "paint f 0 3 é"},
     FLOOR "\n        - \"#é\"\n        - \"'é\"\n        - \"é \"\n        - éé\n"},
};

// Undoing what was written, even after a reload, gives back the same bytes.
static void check_rewrite(const rewrite *test) {
    workshop *shop = open_workshop(test->before);
    size_t count = 0;
    for (; count < TN_COUNT_OF(test->lines) && test->lines[count]; count++) edit(shop, test->lines[count]);
    assert_true(tn_has_unwritten_edits(shop->editor));
    edit(shop, "write");
    assert_false(tn_has_unwritten_edits(shop->editor));
    assert_file_holds(LEVEL, test->after);
    reload_workshop(shop);
    while (count--) edit(shop, "undo");
    edit(shop, "write");
    assert_file_holds(LEVEL, test->before);
    close_workshop(shop);
}

TEST(only_the_edited_bytes_change) {
    for (size_t i = 0; i < TN_COUNT_OF(placements); i++) check_rewrite(&placements[i]);
    for (size_t i = 0; i < TN_COUNT_OF(rows); i++) check_rewrite(&rows[i]);
}

TEST(play_and_edits_that_cancel_are_not_written) {
    workshop *shop = open_workshop(HEAD "    a: {$being: bat, Position: {x: 1.0}}\n    b: {$being: bat}\n");
    tn_step *step = tn_writer(shop->runtime, NULL);
    tn_destroy(step, tn_find_entity(step, "b"));
    tn_spawn(step, tn_find_being(shop->knowledge, "bat"));
    assert_prints(shop, "write", "nothing has changed\n");
    static const char *const lines[] = {"set a Burning.seconds 2", "move a 5 5", "move a 1 0", "spawn bat 1 1",
                                        "delete bat_1"};
    for (size_t i = 0; i < TN_COUNT_OF(lines); i++) edit(shop, lines[i]);
    assert_prints(shop, "write", "nothing has changed\n");
    close_workshop(shop);
}

TEST(what_someone_else_wrote_is_kept) {
    workshop *shop = open_workshop(HEAD "    a: {$being: bat}\n    b: {$being: bat}\n");
    edit(shop, "move a 1 0");
    edit(shop, "move b 2 0");
    put_scratch_file(LEVEL, HEAD "    new: {$being: bat}\n    a: {$being: bat}\n");
    assert_int_equal(try_edit(shop, "write"), TN_OK);
    assert_int_equal(shop->diagnostics.warnings, 2);
    assert_contains(shop->diagnostics.items[0].message, "no 'b'");
    shop->diagnostics = (heard){0};
    assert_file_holds(LEVEL, HEAD "    new: {$being: bat}\n    a: {$being: bat, Position: {x: 1}}\n");

    put_scratch_file(LEVEL, HEAD "    a: {$being: bat, Position: {x: 8}} # mine\n");
    edit(shop, "set a Health.max 2");
    edit(shop, "write");
    assert_file_holds(LEVEL, HEAD "    a: {$being: bat, Position: {x: 8}, Health: {max: 2}} # mine\n");
    edit(shop, "undo");
    assert_int_equal(try_edit(shop, "undo"), TN_BAD_ARGUMENT);
    assert_heard(&shop->diagnostics, TN_BAD_ARGUMENT, "someone has changed");
    close_workshop(shop);
}

TEST(a_level_that_would_not_bake_is_not_written) {
    static const char level[] = HEAD "    a: {$being: bat}\n    b: {$being: chest, Link: {to: a}}\n";
    workshop *shop = open_workshop(level);
    edit(shop, "delete a");
    assert_int_equal(try_edit(shop, "write"), TN_CANNOT_WRITE);
    assert_contains(shop->diagnostics.items[0].message, "no placement 'a'");
    shop->diagnostics = (heard){0};
    assert_file_holds(LEVEL, level);
    edit(shop, "set b Link.to none");
    edit(shop, "write");
    assert_file_holds(LEVEL, HEAD "    b: {$being: chest}\n");
    close_workshop(shop);
}

TEST(what_an_anchor_shares_is_patched_from_beside) {
    static const char level[] = HEAD "    a: &bat {$being: bat, Position: {x: 1}}\n    b: *bat\n    c: {<<: *bat}\n";
    workshop *shop = open_workshop(level);
    edit(shop, "move a 2 0");
    edit(shop, "move c 1 3");
    edit(shop, "write");
    assert_file_holds(LEVEL, level);
    assert_file_holds("game/content/level.edits.yaml",
                      "scene_patches:\n  cave:\n    a: {Position: {x: 2}}\n    c: {Position: {y: 3}}\n");
    close_workshop(shop);
}

TEST(a_tiled_map_stays_as_it_is) {
    static const char map[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
        "<layer name='f' width='1' height='1'><data encoding='csv'>0</data></layer><objectgroup name='o'>"
        "<object id='1' name='a' type='bat' x='8' y='8'/><object id='2' type='bat' x='8' y='8'/></objectgroup></map>";
    static const char beside[] = "game/content/cave.edits.yaml";
    put_scratch_file("game/content/cave.tmx", map);
    workshop *shop = open_workshop("");
    assert_prints(shop, "write", "nothing has changed\n");
    assert_int_equal(tn_fs_kind(NULL, beside), TN_PATH_MISSING);
    assert_int_equal(try_edit(shop, "paint f 0 0 none"), TN_READ_ONLY);
    assert_heard(&shop->diagnostics, TN_READ_ONLY, "paint it in Tiled");
    edit(shop, "move a 0 8");
    edit(shop, "delete object_2");
    edit(shop, "spawn bat 4 4");
    edit(shop, "write");
    close_workshop(shop);

    shop = open_workshop("");
    assert_prints(shop, "list", "a  bat\nbat_1  bat\n");
    edit(shop, "delete bat_1");
    edit(shop, "move a 3 8");
    edit(shop, "write");
    assert_file_holds(beside, "scene_patches:\n  cave:\n    a: {Position: {x: 3}}\n    object_2: $remove\n");
    assert_file_holds("game/content/cave.tmx", map);
    close_workshop(shop);
}

RUN_TESTS(SCRATCH_CASE(only_the_edited_bytes_change), SCRATCH_CASE(play_and_edits_that_cancel_are_not_written),
          SCRATCH_CASE(what_someone_else_wrote_is_kept), SCRATCH_CASE(a_level_that_would_not_bake_is_not_written),
          SCRATCH_CASE(what_an_anchor_shares_is_patched_from_beside), SCRATCH_CASE(a_tiled_map_stays_as_it_is))
