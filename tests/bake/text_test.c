// From bytes to text: other encodings, and accents that are joined to their letters or stored apart.
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#define JOINED "\xC3\xA9"
#define APART "e\xCC\x81"
#define NOTES                                                                                                    \
    "== g/content/shapes.yaml\naspects: {Note: {say: text = x, all: list of text, file: {type: asset, default: " \
    "none}}}\n"

#define try_literal(path, bytes) try_bytes(path, bytes, sizeof(bytes) - 1)

TEST(the_warning_points_at_the_first_bad_byte) {
    trial *tried = try_literal("a.yaml", "\xEF\xBB\xBF# " JOINED "\r\nbeings:\r\n  b: {N: {s: caf\xE9 \xE0}}\r\n");
    assert_said(tried, "a.yaml:3 warning encoding: Windows-1252");
    assert_int_equal(tried->said.items[0].column, 17);
    end_trial(tried);
}

TEST(windows_1252_has_its_own_signs_and_unused_bytes) {
    trial *tried = try_literal("a.yaml", "beings: {b: {N: {s: \x80\x81\x9C\x9D\xFF}}}");
    assert_values(tried, "b.N.s = \"€\uFFFDœ\uFFFDÿ\"");
    end_trial(tried);
}

TEST(utf16_takes_pairs_and_refuses_half_of_one) {
    trial *tried = try_literal("a.prefab", "\xFE\xFF\0[\0b\0]\0\n\0N\0.\0s\0=\xD8\x3D\xDE\x00");
    assert_values(tried, "b.N.s = \"\U0001F600\"");
    end_trial(tried);
    static const char *const halves[] = {"\xFF\xFE\x3D\xD8", "\xFF\xFE\x01\xDE", "\xFF\xFE\x3D\xD8\x41\x41",
                                         "\xFE\xFF\x41"};
    for (size_t i = 0; i < sizeof halves / sizeof *halves; i++) {
        tried = try_bytes("a.yaml", halves[i], strlen(halves[i]));
        assert_heard(&tried->said, TN_ENCODING, "half of a character");
        end_trial(tried);
    }
}

TEST(a_text_keeps_its_bytes_in_every_format) {
    assert_bakes(NOTES "== g/content/a.yaml\nbeings: {a: {Note: {say: " APART ", all: [" APART ", " JOINED "]}}}\n"
                       "== g/content/b.json\n{\"beings\": {\"b\": {\"Note\": {\"say\": \"e\\u0301\"}}}}\n"
                       "== g/content/c.prefab\n[c]\nNote.say = " APART "\n"
                       "== g/content/d.csv\nname,Note.say,Note.all\nd," APART "," APART "|x\n"
                       "== g/content/e.yaml\naspects: {Sign: {say: text = " APART "}}\nbeings: {e: {Sign: {}}}\n",
                 "a.Note.say = \"" APART "\"\na.Note.all = [\"" APART "\", \"" JOINED "\"]\nb.Note.say = \"" APART
                 "\"\nc.Note.say = \"" APART "\"\nd.Note.say = \"" APART "\"\nd.Note.all = [\"" APART
                 "\", \"x\"]\ne.Sign.say = \"" APART "\"");
}

TEST(a_name_matches_in_any_normal_form) {
    // Latin, Hangul, Bengali, the Angstrom sign, and two accents in either order.
    static const char *const twins[][2] = {{JOINED, APART},
                                           {"\uD55C", "\u1112\u1161\u11AB"},
                                           {"\u09CB", "\u09C7\u09BE"},
                                           {"\u00C5", "\u212B"},
                                           {"q\u0323\u0307", "q\u0307\u0323"}};
    for (size_t i = 0; i < 2 * (sizeof twins / sizeof *twins); i++) {
        const char *one = twins[i / 2][i % 2];
        const char *other = twins[i / 2][1 - i % 2];
        char files[256];
        (void)snprintf(files, sizeof files, "== a.yaml\nbeings: {%s: {N: {n: 4}}, b: {$prototype: %s}}\n", one, other);
        assert_bakes(files, "b.N.n = 4");
        (void)snprintf(files, sizeof files, "== a.yaml\nbeings: {%s: {}}\n== b.yaml\nbeings: {%s: {}}\n", one, other);
        assert_refused(files, "b.yaml:1 error duplicate-name: already defined");
    }
}

TEST(an_asset_is_found_however_its_name_is_stored) {
    static const char *const forms[] = {JOINED, APART};
    for (int mix = 0; mix < 4; mix++) {
        const char *stored = forms[mix & 1];
        char files[512];
        char values[128];
        (void)snprintf(files, sizeof files,
                       NOTES "== g/assets/%s/%s.txt\nx\n== g/content/a.yaml\nbeings: {a: {Note: {file: %s/%s.txt}}}\n",
                       stored, stored, forms[mix >> 1], forms[mix >> 1]);
        (void)snprintf(values, sizeof values, "a.Note.file = \"%s/%s.txt\"", stored, stored);
        assert_bakes(files, values);
    }
    assert_bakes(NOTES "== g/assets/" JOINED "\nx\n== g/assets/" APART "\ny\n== g/content/a.yaml\n"
                       "beings: {a: {Note: {file: " APART "}}, b: {Note: {file: " JOINED "}}}\n",
                 "a.Note.file = \"" APART "\"\nb.Note.file = \"" JOINED "\"");
}

// Sorting these would take hours.
TEST(a_heap_of_accents_is_left_alone) {
    enum { PAIRS = 500000 };
    static const char start[] = "[b]\nN.s = a";
    size_t size = strlen(start) + (size_t)4 * PAIRS;
    char *text = malloc(size);
    assert_non_null(text);
    memcpy(text, start, sizeof start);
    for (size_t at = strlen(start); at < size; at++) text[at] = "\xCC\x81\xCC\xA3"[(at - strlen(start)) % 4];
    trial *tried = try_bytes("a.prefab", text, size);
    assert_non_null(tried->knowledge);
    end_trial(tried);
    free(text);
}

RUN_TESTS(SCRATCH_CASE(the_warning_points_at_the_first_bad_byte),
          SCRATCH_CASE(windows_1252_has_its_own_signs_and_unused_bytes),
          SCRATCH_CASE(utf16_takes_pairs_and_refuses_half_of_one), SCRATCH_CASE(a_text_keeps_its_bytes_in_every_format),
          SCRATCH_CASE(a_name_matches_in_any_normal_form), SCRATCH_CASE(an_asset_is_found_however_its_name_is_stored),
          SCRATCH_CASE(a_heap_of_accents_is_left_alone))
