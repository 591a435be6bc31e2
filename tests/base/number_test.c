// Numbers to and from text, and the portable sine and cosine, against the C library.
#include "support/test.h"

#include "base/number.h"

#include <tenet/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static tn_parsed parse_integer(const char *text, int64_t *integer) {
    return tn_parse_integer(text, strlen(text), integer);
}

TEST(numbers_print_in_their_shortest_form) {
    const struct {
        float number;
        const char *text;
    } cases[] = {{0, "0"},        {0.1F, "0.1"},       {-2.5F, "-2.5"},     {1200, "1200"},        {0.004F, "0.004"},
                 {1e20F, "1e20"}, {1.5e-9F, "1.5e-9"}, {-INFINITY, "-inf"}, {16777216, "16777216"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(tn_format_number(cases[i].number).text, cases[i].text);
    }
}

TEST(any_float_reads_back_with_the_same_bits) {
    tn_random random = {1};
    for (int i = 0; i < 20000; i++) {
        uint32_t bits = (uint32_t)tn_random_bits(&random);
        float number;
        memcpy(&number, &bits, sizeof number);
        if (!isfinite(number)) continue;
        tn_number_text printed = tn_format_number(number);
        float read;
        assert_int_equal(tn_parse_float(printed.text, strlen(printed.text), &read), TN_PARSED);
        assert_memory_equal(&read, &number, sizeof read);
    }
}

TEST(short_decimals_round_as_strtof_does) {
    tn_random random = {2};
    for (int i = 0; i < 20000; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%u.%03ue%d", tn_random_below(&random, 99999), tn_random_below(&random, 1000),
                       (int)tn_random_below(&random, 24) - 12);
        float read;
        assert_int_equal(tn_parse_float(text, strlen(text), &read), TN_PARSED);
        assert_true(read == strtof(text, NULL));
    }
}

TEST(what_is_no_number_is_refused) {
    const char *const texts[] = {"", "-", ".", "1e", "1e+", "1.2.3", "0x10", "nan", "1 ", "1,5"};
    float number;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_int_equal(tn_parse_float(texts[i], strlen(texts[i]), &number), TN_NOT_A_NUMBER);
    }
    assert_int_equal(tn_parse_float("1e39", 4, &number), TN_TOO_LARGE);
}

TEST(integers_are_exact_and_whole) {
    int64_t integer;
    assert_int_equal(parse_integer("9007199254740993", &integer), TN_PARSED);
    assert_true(integer == 9007199254740993);
    assert_int_equal(parse_integer("-9223372036854775808", &integer), TN_PARSED);
    assert_true(integer == INT64_MIN);
    assert_int_equal(parse_integer("010.0e1", &integer), TN_PARSED);
    assert_int_equal(integer, 100);
    assert_int_equal(parse_integer("9223372036854775808", &integer), TN_TOO_LARGE);
    assert_int_equal(parse_integer("2.5", &integer), TN_NOT_WHOLE);
}

TEST(sine_and_cosine_are_as_good_as_the_c_librarys) {
    tn_random random = {3};
    for (int i = 0; i < 20000; i++) {
        double radians = (tn_random_fraction(&random) - 0.5) * (i % 2 ? 20 : 1e6);
        assert_true(fabs(tn_sin(radians) - sin(radians)) < 4e-16);
        assert_true(fabs(tn_cos(radians) - cos(radians)) < 4e-16);
    }
    assert_true(isnan(tn_sin(INFINITY)));
}

RUN_TESTS(CASE(numbers_print_in_their_shortest_form), CASE(any_float_reads_back_with_the_same_bits),
          CASE(short_decimals_round_as_strtof_does), CASE(what_is_no_number_is_refused),
          CASE(integers_are_exact_and_whole), CASE(sine_and_cosine_are_as_good_as_the_c_librarys))
