// The JSON writer: where commas and line breaks go, and what JSON cannot spell.
#include "support/test.h"

#include "base/json.h"

#include <math.h>

static void assert_written(tn_json *json, const char *expected) {
    assert_int_equal(json->depth, 0);
    assert_string_equal(tn_buffer_text(json->out), expected);
    assert_int_equal(tn_buffer_finish(json->out), TN_OK);
}

TEST(commas_go_between_values_at_every_depth) {
    tn_json json = {.out = &(tn_buffer){.allocator = &(tn_allocator){0}}};
    tn_json_begin_object(&json, NULL);
    tn_json_begin_array(&json, "a");
    tn_json_begin_object(&json, NULL);
    tn_json_end_object(&json);
    tn_json_begin_array(&json, NULL);
    tn_json_end_array(&json);
    tn_json_integer(&json, NULL, INT64_MIN);
    tn_json_end_array(&json);
    tn_json_bool(&json, "", true);
    tn_put(tn_json_value(&json, "other"), "[1]");
    tn_json_number(&json, "say \"b\"", 0.1F);
    tn_json_end_object(&json);
    assert_written(&json,
                   "{\"a\": [{}, [], -9223372036854775808], \"\": true, \"other\": [1], \"say \\\"b\\\"\": 0.1}");
}

TEST(a_break_comes_after_the_comma_and_counts_once) {
    tn_json json = {.out = &(tn_buffer){.allocator = &(tn_allocator){0}}};
    tn_json_begin_array(&json, NULL);
    for (int i = 0; i < 4; i++) {
        if (i % 2 == 0) tn_json_break(&json, 2);
        tn_json_integer(&json, NULL, i);
    }
    tn_json_break(&json, 0);
    tn_json_end_array(&json);
    assert_written(&json, "[\n  0, 1,\n  2, 3\n]");
}

TEST(what_json_cannot_spell_is_null) {
    tn_json json = {.out = &(tn_buffer){.allocator = &(tn_allocator){0}}};
    tn_json_begin_array(&json, NULL);
    tn_json_string(&json, NULL, NULL);
    tn_json_number(&json, NULL, NAN);
    tn_json_number(&json, NULL, -INFINITY);
    tn_json_string(&json, NULL, "");
    tn_json_end_array(&json);
    assert_written(&json, "[null, null, null, \"\"]");
}

TEST(lines_are_indented_by_their_depth) {
    tn_json json = {.out = &(tn_buffer){.allocator = &(tn_allocator){0}}};
    tn_json_begin_object(&json, NULL);
    tn_json_begin_array(tn_json_line(&json), "a");
    tn_json_bool(tn_json_line(&json), NULL, false);
    tn_json_end_array(tn_json_last_line(&json));
    tn_json_end_object(tn_json_last_line(&json));
    assert_written(&json, "{\n  \"a\": [\n    false\n  ]\n}");
}

TEST(a_string_that_could_not_be_built_fails_the_document) {
    tn_json json = {.out = &(tn_buffer){.allocator = &(tn_allocator){0}}};
    tn_allocator failing = allocator_with(&(ledger){.fail_at = 1});
    tn_buffer text = {.allocator = &failing};
    tn_put(&text, "lost");
    tn_json_built_string(&json, NULL, &text);
    assert_int_equal(tn_buffer_finish(json.out), TN_OUT_OF_MEMORY);
}

RUN_TESTS(CASE(lines_are_indented_by_their_depth), CASE(a_string_that_could_not_be_built_fails_the_document),
          CASE(commas_go_between_values_at_every_depth), CASE(a_break_comes_after_the_comma_and_counts_once),
          CASE(what_json_cannot_spell_is_null))
