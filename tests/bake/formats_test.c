// Each format as people save it, and the stated limits.
#include "trial.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <locale.h>
#include <stdlib.h>

static const tn_allocator heap = {0};

static const char *const samples[][2] = {
    {"a.yaml", "beings:\n  régent:\n    Stats: {hp: 9, speed: 1.5}\n"},
    {"a.JSON",
     "{\"$schema\": \"x\", // a note\n\"beings\": {\"régent\": {\"Stats\": {\"hp\": 9, \"speed\": 1.5,},},},}\n"},
    {"a.prefab", "# a note\n[régent]\n; another\nStats.hp = 9\nStats.speed=1.5\n"},
    {"a.csv", "name,Stats.hp,Stats.speed\nrégent,9,1.5\n"},
    {"Stats.tsv", "id\thp\tspeed\nrégent\t9\t1.5\n"},
};
static const char sample_values[] = "régent.Stats = {\"hp\": 9, \"speed\": 1.5}";

typedef enum encoding { UTF8, UTF8_MARKED, UTF16_LITTLE, UTF16_BIG, WINDOWS_1252, ENCODINGS } encoding;

static void put_character(tn_buffer *out, uint32_t character, encoding as) {
    char bytes[4] = {(char)character, (char)(character >> 8), (char)character};
    if (as == UTF16_LITTLE || as == UTF16_BIG) {
        tn_put_bytes(out, bytes + (as == UTF16_BIG), 2);
    } else {
        tn_put_bytes(out, bytes, as == WINDOWS_1252 ? 1 : tn_utf8_encode(character, bytes));
    }
}

static void try_saved_as(const char *path, const char *text, encoding as, const char *line_end) {
    tn_buffer saved = {.allocator = &heap};
    if (as != UTF8 && as != WINDOWS_1252) put_character(&saved, 0xFEFF, as);
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = tn_utf8_next(&text, end);
        if (character != '\n') put_character(&saved, character, as);
        for (const char *at = line_end; character == '\n' && *at; at++) put_character(&saved, (uint32_t)*at, as);
    }
    trial *tried = try_bytes(path, saved.text.items, saved.text.count);
    assert_values(tried, sample_values);
    if (as == WINDOWS_1252) assert_heard(&tried->said, TN_ENCODING, "Windows-1252");
    assert_silent(&tried->said);
    end_trial(tried);
    (void)tn_buffer_finish(&saved);
}

TEST(every_format_takes_every_encoding_and_line_end) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < TN_COUNT_OF(samples); i++) {
        for (encoding as = UTF8; as < ENCODINGS; as++) {
            for (size_t end = 0; end < TN_COUNT_OF(line_ends); end++)
                try_saved_as(samples[i][0], samples[i][1], as, line_ends[end]);
        }
    }
}

TEST(a_decimal_comma_locale_changes_nothing) {
    trial *before = try_bytes(samples[0][0], samples[0][1], strlen(samples[0][1]));
    char *expected = shown_by(before->knowledge);
    assert_int_equal(setenv("LOCPATH", LOCALES, 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    for (size_t i = 0; i < TN_COUNT_OF(samples); i++) {
        trial *tried = try_bytes(samples[i][0], samples[i][1], strlen(samples[i][1]));
        char *shown = shown_by(tried->knowledge);
        assert_string_equal(shown, expected);
        free(shown);
        end_trial(tried);
    }
    assert_bakes("== game/tenet.yaml\nname: game\ninfer: true\n== game/content/a.lua\n"
                 "return {beings = {a = {S = {x = 1.5, y = 1 / 3}}}}\n",
                 "a.S = {\"x\": 1.5, \"y\": 0.33333334}");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    free(expected);
    end_trial(before);
}

TEST(a_wide_integer_stays_exact) {
    assert_bakes("== a.json\n"
                 "{\"aspects\": {\"Id\": {\"n\": {\"type\": \"integer\", \"max\": 9223372036854775807}}},\n"
                 " \"beings\": {\"a\": {\"Id\": {\"n\": 9007199254740993}}, \"b\": {\"$prototype\": \"a\", \"Id\": "
                 "{\"n\": {\"$add\": 2}}}}}\n"
                 "== b.csv\n"
                 "name,Id.n,Guess.n\n"
                 "c,9007199254740993,9007199254740993\n",
                 "a.Id.n = 9007199254740993\nb.Id.n = 9007199254740995\nc.Id.n = 9007199254740993\nc.Guess.n = "
                 "9007199254740993");
}

TEST(yaml_has_anchors_merge_keys_and_several_documents) {
    assert_bakes(
        "== a.yaml\nbeings: {a: {S: &s {x: 1, y: 2}}, b: {S: {<<: *s, y: 3}}}\n---\nbeings: {c: {$prototype: b}}\n",
        "c.S = {\"x\": 1, \"y\": 3}");
    assert_refused("== a.yaml\nbeings:\n  a: {}\n  a: {}\n", "a.yaml:3 error duplicate-key: a.yaml:2");
    assert_refused("== a.yaml\nbeings:\n\ta: {}\n", "a.yaml:2 error syntax: a tab");
    assert_refused("== a.yaml\nbeings: {a: {S: {x: 1,5}}}\n", "a.yaml:1 error ambiguous-value: decimal point");
    assert_refused("== a.yaml\n<<<<<<< ours\n=======\n>>>>>>> theirs\n", "a.yaml:1 error syntax: merge conflict");
}

TEST(a_sheet_is_read_as_its_user_means_it) {
    const char *values = "rat.Stats = {\"hit_points\": 1200, \"speed\": 1.5}\nking.Stats.speed = 1.5";
#define SHEET(text) "== a.yaml\naspects: {Stats: {hit_points: integer, speed: number}}\n== stats.csv\n" text
    assert_bakes(
        SHEET("Bestiary;;;\n;;;\n Name ;$Prototype;Hit Points;STATS.speed\nrat;;1 200;1,5\n;;;\nking;RAT;9;\n"),
        values);
    assert_bakes(SHEET("sep=|\nbeing|$prototype|hit_points|speed\nrat||1200|1.5\nking|rat|9\n"), values);
    assert_bakes(SHEET("speed,name,hit_points,$prototype\n1.5,rat,\"1,200.0\",\n,\"king\",9,rat\n"), values);
    assert_bakes(SHEET("name;$prototype;hit_points;speed\nrat;;1.200;1,5\nking;rat;9;\nowl;;1;2.250,75\n"), values);
    assert_bakes(SHEET("name,hit_points,speed\nrat,\"1,200\",\"2,250.75\"\n"), "rat.Stats.hit_points = 1200");
    assert_warned(SHEET(""), "stats.csv:1 warning syntax: empty", "");
    assert_refused(SHEET("name,hit_points,speed\nrat,4,\"1,500\"\n"),
                   "stats.csv:2 error ambiguous-value: thousands or decimals");
    assert_refused(SHEET("name,hit_points,speed\nrat,4,1,5\n"), "stats.csv:2 error syntax: column 4 has no heading");
    assert_refused(SHEET("name,hit_points,speed\nrat,4,#REF!\n"), "stats.csv:2 error wrong-type: formula");
    assert_refused(SHEET("name,hit_points,sped\nrat,4,1\nbat,4,2\n"),
                   "stats.csv:1 error unknown-field: did you mean 'speed'?");
    assert_refused(SHEET("monster,speed\nrat,1\n"), "stats.csv:1 error missing-key: no header");
}

TEST(a_cell_is_read_by_the_type_of_its_field) {
    assert_bakes("== a.yaml\n"
                 "aspects: {S: {words: list of text, say: text, way: vector2, n: number = 2}}\n"
                 "== a.csv\n"
                 "name,S.words,S.say,S.way,S.n\n"
                 "a,\"x, y\",\"x, \"\"y\"\"\",\"(1, 2)\",{$scale: 2}\n"
                 "== a.prefab\n"
                 "[b : a]\n"
                 "S.words = {$append: [z]}\n"
                 "S.say = Room #5\n"
                 "S.n = 3 # a note\n",
                 "a.S = {\"words\": [\"x\", \"y\"], \"say\": \"x, \\\"y\\\"\", \"way\": [1, 2], \"n\": 4}\n"
                 "b.S = {\"words\": [\"x\", \"y\", \"z\"], \"say\": \"Room #5\", \"way\": [1, 2], \"n\": 3}");
}

#define LUA(text)                                                                                \
    "== game/content/a.yaml\naspects: {Id: {n: {type: integer, max: 9223372036854775807}}}\n== " \
    "game/content/b.lua\n" text "\n"

TEST(lua_content_is_checked_as_any_other) {
    assert_bakes(LUA("return {beings = {a = {Id = {n = 9007199254740993}}}}"), "a.Id.n = 9007199254740993");
    assert_bakes(LUA("return {beings = {a = {Id = {n = 6 / 2}}}}"), "a.Id.n = 3");
    assert_refused(LUA("return {beings = {\n a = {Id = {\n  n = 2.7}}}}"),
                   "game/content/b.lua:3 error wrong-type: whole number");
    assert_refused(LUA("local x\nreturn x.beings"), "game/content/b.lua:2 error script-error: nil");
    assert_refused(LUA("local t = {}\nt.beings = t\nreturn t"), "game/content/b.lua:1 error past-limit: 64");
    assert_refused(LUA("while true do end"), "game/content/b.lua:1 error script-overran: ");
}

TEST(lua_content_may_share_tables_within_the_limits) {
    assert_bakes(LUA("local id = {n = 7}\nreturn {beings = {a = {Id = id}, b = {Id = id}}}"), "a.Id.n = 7\nb.Id.n = 7");
    assert_refused(LUA("local t = {}\nfor i = 1, 60 do t = {a = t, b = t} end\nreturn t"),
                   "game/content/b.lua:2 error past-limit: 4000000");
    // Each of the two is shallow enough where it first comes.
    assert_refused(LUA("local function bury(t) for i = 1, 40 do t = {t} end return t end\n"
                       "local deep = bury({})\nreturn {deep, bury(deep)}"),
                   "game/content/b.lua:3 error past-limit: 64");
    assert_refused(LUA("local s, t = ('x'):rep(1 << 22), {}\nfor i = 1, 300 do t[i] = s end\nreturn t"),
                   "game/content/b.lua:1 error past-limit: 1073741824");
}

TEST(functions_are_left_out_of_the_flattened_document) {
    trial *tried = try_files(LUA("return {beings = {ghost = {on_touch = function() end}}}"));
    assert_values(tried, "ghost.Script.use = \"$ghost\"");
    char *flat = shown_by(tried->knowledge);
    trial *again = try_bytes("flat.json", flat, strlen(flat));
    assert_values(again, "ghost.Script.use = null");
    free(flat);
    end_trial(again);
    end_trial(tried);
}

// ---- Limits ----

// `first`, then `each` for every number from 1 to `count`, with that number for a '#' and the one before for a '@'.
static trial *try_repeated(const char *path, const char *first, const char *each, int count) {
    tn_buffer text = {.allocator = &heap};
    tn_put(&text, first);
    for (int i = 1; i <= count; i++) {
        for (const char *at = each; *at; at++) {
            if (*at == '#' || *at == '@') {
                tn_put_format(&text, "%d", i - (*at == '@'));
            } else {
                tn_put_bytes(&text, at, 1);
            }
        }
    }
    trial *tried = try_bytes(path, text.text.items, text.text.count);
    (void)tn_buffer_finish(&text);
    return tried;
}

static void assert_past_limit(trial *tried, const char *limit) {
    assert_heard(&tried->said, TN_PAST_LIMIT, limit);
    end_trial(tried);
}

static void assert_within_limit(trial *tried) {
    assert_silent(&tried->said);
    end_trial(tried);
}

TEST(nesting_and_aliases_are_limited) {
    assert_past_limit(try_repeated("a.yaml", "", "[", 10000), "64");
    assert_past_limit(try_repeated("a.yaml", "", "- ", 10000), "64");
    assert_past_limit(try_repeated("a.json", "", "{\"a\":", 10000), "64");
    assert_past_limit(try_repeated("a.prefab", "[a]\nS.x = {$add: ", "[", 10000), "64");
    assert_past_limit(try_repeated("a.tmx", "<map>", "<group>", 10000), "64");
    assert_past_limit(try_repeated("a.yaml", "a0: &a0 x\n", "a#: &a# [*a@, *a@]\n", 40), "1000000");
}

TEST(chains_and_children_are_limited) {
    assert_within_limit(try_repeated("a.prefab", "[b0]\n", "[b# : b@]\n", 256));
    assert_past_limit(try_repeated("a.prefab", "[b0]\n", "[b# : b@]\n", 257), "256");
    const char *nested = "  b#: {$children: {c: {$being: b@}}}\n";
    assert_within_limit(try_repeated("a.yaml", "beings:\n  b0: {}\n", nested, 256));
    assert_past_limit(try_repeated("a.yaml", "beings:\n  b0: {}\n", nested, 257), "256");
    const char *doubling = "  b#: {$children: {l: {$being: b@}, r: {$being: b@}}}\n";
    assert_within_limit(try_repeated("a.yaml", "beings:\n  b0: {}\n", doubling, 15));
    assert_past_limit(try_repeated("a.yaml", "beings:\n  b0: {}\n", doubling, 60), "65536");
}

TEST(a_file_is_limited_before_it_is_read) {
    assert_past_limit(try_bytes("a.yaml", "", (size_t)256 * 1024 * 1024 + 1), "256 MiB");
}

TEST(a_run_stops_at_a_hundred_errors) {
    trial *tried = try_repeated("a.yaml", "beings:\n", "  b#: {$prototype: missing_#}\n", 150);
    assert_int_equal(tried->said.errors, 100);
    assert_contains(tried->said.items[100].message, "there may be more");
    end_trial(tried);
}

static void note_progress(void *user, const char *stage, size_t done, size_t total) {
    size_t *merged = user;
    assert_true(done <= total);
    if (strcmp(stage, "merging") != 0) return;
    assert_true(done > *merged);
    *merged = done;
}

TEST(progress_rises_to_the_count_of_beings) {
    size_t merged = 0;
    end_trial(try_with("== a.prefab\n[a]\n[b]\n[c]\n", (tn_bake_desc){.progress = {note_progress, &merged}}));
    assert_int_equal(merged, 4); // with the built-in sensor
}

RUN_TESTS(SCRATCH_CASE(every_format_takes_every_encoding_and_line_end),
          SCRATCH_CASE(a_decimal_comma_locale_changes_nothing), SCRATCH_CASE(a_wide_integer_stays_exact),
          SCRATCH_CASE(yaml_has_anchors_merge_keys_and_several_documents),
          SCRATCH_CASE(a_sheet_is_read_as_its_user_means_it), SCRATCH_CASE(a_cell_is_read_by_the_type_of_its_field),
          SCRATCH_CASE(lua_content_is_checked_as_any_other),
          SCRATCH_CASE(lua_content_may_share_tables_within_the_limits),
          SCRATCH_CASE(functions_are_left_out_of_the_flattened_document), SCRATCH_CASE(nesting_and_aliases_are_limited),
          SCRATCH_CASE(chains_and_children_are_limited), SCRATCH_CASE(a_file_is_limited_before_it_is_read),
          SCRATCH_CASE(a_run_stops_at_a_hundred_errors), SCRATCH_CASE(progress_rises_to_the_count_of_beings))
