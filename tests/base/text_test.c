// UTF-8, buffers, hashes, suggestions and printed diagnostics.
#include "support/test.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(every_character_but_a_surrogate_reads_back) {
    for (uint32_t character = 0; character <= 0x10FFFF; character += character < 0x11000 ? 1 : 255) {
        char bytes[4];
        const char *end = bytes + tn_utf8_encode(character, bytes);
        const char *cursor = bytes;
        bool surrogate = character >= 0xD800 && character <= 0xDFFF;
        assert_int_equal(tn_utf8_next(&cursor, end), surrogate ? TN_NOT_UTF8 : character);
        assert_ptr_equal(cursor, surrogate ? bytes + 1 : end);
    }
}

TEST(a_byte_that_starts_no_character_is_skipped_alone) {
    const char *const broken[] = {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xE2\x82", "\xC3(", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < TN_COUNT_OF(broken); i++) {
        const char *cursor = broken[i];
        assert_int_equal(tn_utf8_next(&cursor, cursor + strlen(cursor)), TN_NOT_UTF8);
        assert_ptr_equal(cursor, broken[i] + 1);
    }
    assert_int_equal(tn_utf8_count("größe", strlen("größe")), 5);
}

TEST(any_text_becomes_a_valid_json_string) {
    tn_buffer out = {.allocator = &(tn_allocator){0}};
    tn_put_json_string(&out, "é \"a\\b\"\n\033\xFF");
    assert_string_equal(tn_buffer_text(&out), "\"é \\\"a\\\\b\\\"\\n\\u001b\\ufffd\"");
    assert_int_equal(tn_buffer_finish(&out), TN_OK);
}

TEST(a_buffer_with_an_output_stays_small) {
    gathered document = {0};
    tn_buffer out = {.allocator = &(tn_allocator){0}, .output = output_into(&document)};
    for (int i = 0; i < 50000; i++) tn_put_format(&out, "%07d\n", i);
    assert_true(out.text.capacity < 100000);
    assert_int_equal(tn_buffer_finish(&out), TN_OK);
    assert_int_equal(document.size, 400000);
    assert_string_equal(document.text + 400000 - 8, "0049999\n");
    free(document.text);
}

static bool refuse(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return false;
}

TEST(a_buffers_failure_sticks) {
    ledger account = {.fail_at = 1};
    tn_allocator allocator = allocator_with(&account);
    tn_buffer out = {.allocator = &allocator};
    tn_put(&out, "lost");
    tn_put(&out, "and so is this");
    assert_string_equal(tn_buffer_text(&out), "");
    assert_int_equal(tn_buffer_finish(&out), TN_OUT_OF_MEMORY);

    out = (tn_buffer){.allocator = &allocator, .output.write = refuse};
    tn_put(&out, "unwanted");
    assert_int_equal(tn_buffer_finish(&out), TN_CANNOT_WRITE);
}

// Tokens in generated headers, and packs' checksums, depend on these never changing.
TEST(hashes_are_those_of_xxh3) {
    assert_int_equal(tn_hash_bytes(NULL, 0), 0x2D06800538D394C2U);
    assert_int_equal(tn_hash_string("abc"), 0x78AF5F94892F3950U);
    assert_int_not_equal(tn_hash_mix(tn_hash_mix(0, 1), 2), tn_hash_mix(tn_hash_mix(0, 2), 1));
}

TEST(slips_count_swaps_as_one_and_ignore_case) {
    assert_int_equal(tn_slips_between("speed", "SPEED", 2), 0);
    assert_int_equal(tn_slips_between("speed", "sped", 2), 1);
    assert_int_equal(tn_slips_between("speed", "spede", 2), 1);
    assert_int_equal(tn_slips_between("speed", "spade", 3), 2);
    assert_int_equal(tn_slips_between("speed", "health", 2), 3);
}

TEST(the_order_of_offers_does_not_change_a_suggestion) {
    const char *const names[] = {"mix", "regen", "max", "mix"};
    for (size_t first = 0; first < 2; first++) {
        tn_suggestion suggestion = {.typed = "mx"};
        for (size_t i = first; i < first + 3; i++) tn_consider(&suggestion, names[i]);
        assert_string_equal(tn_suggestion_text(&suggestion), "; did you mean 'max'?");
    }
    tn_suggestion far = {.typed = "colour"};
    tn_consider(&far, "max");
    assert_string_equal(tn_suggestion_text(&far), "");
}

static char *printed(const char *message, const char *source, int column) {
    gathered document = {0};
    tn_diagnostic diagnostic = {TN_ERROR, TN_UNKNOWN_FIELD, message, "a.yaml", 14, column, 2, source, strlen(source)};
    tn_print_diagnostic(&diagnostic, output_into(&document), false);
    return document.text;
}

TEST(a_caret_counts_characters_and_text_cannot_steer_the_terminal) {
    char *text = printed("no \033[2J field", "\tgröße: {mx: 2}", 10);
    assert_string_equal(text, "a.yaml:14:10: error: no ?[2J field [unknown-field]\n"
                              "   14 |  größe: {mx: 2}\n"
                              "      |          ^~\n");
    free(text);
}

TEST(a_long_line_is_cut_around_the_caret) {
    char source[1001] = "";
    memset(source, '.', 1000);
    source[599] = 'X';
    char *text = printed("here", source, 600);
    const char *excerpt = strstr(text, "   14 | ");
    const char *caret_line = strchr(excerpt, '\n') + 1;
    assert_int_equal(caret_line - excerpt, 8 + 200 + 1);
    assert_int_equal(strchr(excerpt, 'X') - excerpt, strchr(caret_line, '^') - caret_line);
    free(text);
}

static void keep_message(void *user, const tn_diagnostic *diagnostic) {
    (void)snprintf(user, TN_MESSAGE_SIZE, "%s", diagnostic->message);
}

TEST(a_long_message_is_cut_between_characters) {
    char accents[2 * TN_MESSAGE_SIZE + 1] = "";
    for (size_t i = 0; i < TN_MESSAGE_SIZE; i++) tn_utf8_encode(0xE9, accents + 2 * i);
    char message[TN_MESSAGE_SIZE];
    assert_int_equal(tn_fail(&(tn_log){keep_message, message}, TN_SYNTAX, "x%s", accents), TN_SYNTAX);
    assert_string_equal(message + strlen(message) - strlen("é..."), "é...");
}

TEST(a_zeroed_log_prints_to_standard_error_and_one_to_nowhere_does_not) {
    FILE *caught = tmpfile();
    assert_non_null(caught);
    int standard_error = dup(STDERR_FILENO);
    assert_true(standard_error >= 0 && dup2(fileno(caught), STDERR_FILENO) >= 0);
    const tn_log nowhere = tn_log_nowhere();
    tn_fail(&nowhere, TN_CYCLE, "unheard");
    tn_send_diagnostic(nowhere, &(tn_diagnostic){.status = TN_CYCLE, .message = "unheard"});
    tn_fail(&(tn_log){0}, TN_SYNTAX, "heard");
    assert_true(dup2(standard_error, STDERR_FILENO) >= 0 && close(standard_error) == 0);

    char text[64] = "";
    assert_true(fseek(caught, 0, SEEK_SET) == 0 && fread(text, 1, sizeof text - 1, caught) > 0);
    assert_string_equal(text, "error: heard [syntax]\n");
    (void)fclose(caught);
}

RUN_TESTS(CASE(every_character_but_a_surrogate_reads_back), CASE(a_byte_that_starts_no_character_is_skipped_alone),
          CASE(any_text_becomes_a_valid_json_string), CASE(a_buffer_with_an_output_stays_small),
          CASE(a_buffers_failure_sticks), CASE(hashes_are_those_of_xxh3),
          CASE(slips_count_swaps_as_one_and_ignore_case), CASE(the_order_of_offers_does_not_change_a_suggestion),
          CASE(a_caret_counts_characters_and_text_cannot_steer_the_terminal), CASE(a_long_line_is_cut_around_the_caret),
          CASE(a_long_message_is_cut_between_characters),
          CASE(a_zeroed_log_prints_to_standard_error_and_one_to_nowhere_does_not))
