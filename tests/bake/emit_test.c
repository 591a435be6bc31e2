// The header and the editor files.
#include "trial.h"

#include <tenet/emit.h>

#include <stdlib.h>

// In a header's contract they would make a program refuse a mod that only changes what a state grants.
TEST(what_the_bake_makes_for_itself_is_in_no_output) {
    static const char *const outputs[] = {"game.h", "editor/content.schema.json", "editor/tenet.d.lua"};
    trial *tried = try_files("== game/content/a.yaml\n"
                             "aspects: {Pace: {speed: number}}\n"
                             "beings: {running: {$concepts: [State], Pace: {speed: 2}}}\n"
                             "== game/content/b.lua\n"
                             "return {beings = {ghost = {on_touch = function() end}}}\n");
    assert_int_not_equal(tn_find_shape(tried->knowledge, "Pace@1").id, 0);
    assert_int_not_equal(tn_find_being(tried->knowledge, "$ghost").id, 0);
    const tn_outputs_desc desc = {.header = "game.h", .editor_files = "editor"};
    assert_int_equal(tn_write_outputs(tried->knowledge, &desc), TN_OK);
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        char *text = scratch_file(outputs[i]).text;
        assert_contains(text, "\"Pace\"");
        assert_contains(text, "\"ghost\"");
        assert_null(strstr(text, "Pace@"));
        assert_null(strstr(text, "$ghost"));
        free(text);
    }
    end_trial(tried);
}

TEST(annotations_have_a_class_for_a_record_and_none_for_an_entry) {
    trial *tried =
        try_files("== a.yaml\naspects: {A: {m: map of text, l: {type: list, of: {key: text, value: text}}}}");
    assert_int_equal(tn_write_outputs(tried->knowledge, &(tn_outputs_desc){.editor_files = "editor"}), TN_OK);
    char *text = scratch_file("editor/tenet.d.lua").text;
    assert_contains(text, "---@field m table<string, string>");
    assert_contains(text, "---@class game.A.l");
    assert_null(strstr(text, "---@class game.A.m"));
    free(text);
    end_trial(tried);
}

TEST(a_clash_of_c_names_writes_nothing) {
    trial *tried = try_files("== a.prefab\n[ice troll]\n[ice_troll]\n");
    put_scratch_file("game.h", "as it was");
    const tn_outputs_desc desc = {.header = "game.h", .log = log_into(&tried->said)};
    assert_int_equal(tn_write_outputs(tried->knowledge, &desc), TN_NAME_CLASH);
    assert_heard(&tried->said, TN_NAME_CLASH, "being_ice_troll");
    assert_file_holds("game.h", "as it was");
    end_trial(tried);
}

RUN_TESTS(SCRATCH_CASE(what_the_bake_makes_for_itself_is_in_no_output),
          SCRATCH_CASE(annotations_have_a_class_for_a_record_and_none_for_an_entry),
          SCRATCH_CASE(a_clash_of_c_names_writes_nothing))
