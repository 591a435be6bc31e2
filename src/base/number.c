// Numbers to and from text. The C library does the rounding, but is never shown a decimal point, which is the one
// thing that its locale changes.
#include "number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// 767 digits decide how any double rounds.
enum { MOST_DIGITS = 770, LARGEST_EXPONENT = 1000000000 };

// digits × 10^exponent, with no zero at either end of the digits.
typedef struct decimal {
    bool negative;
    int count;
    int64_t exponent;
    char digits[MOST_DIGITS + 32];
} decimal;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool read_sign(const char **at, const char *end) {
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static bool read_mantissa(const char **at, const char *end, decimal *number) {
    bool any_digit = false;
    bool past_point = false;
    for (; *at < end && (is_digit(**at) || (**at == '.' && !past_point)); ++*at) {
        if (**at == '.') {
            past_point = true;
            continue;
        }
        any_digit = true;
        number->exponent -= past_point;
        if (number->count == MOST_DIGITS) {
            // Of the digits beyond these, it only matters whether they are all zero.
            number->exponent++;
            if (**at != '0') number->digits[MOST_DIGITS - 1] = '1';
        } else if (number->count > 0 || **at != '0') {
            number->digits[number->count++] = **at;
        }
    }
    return any_digit;
}

static bool read_decimal(const char *at, size_t length, decimal *number) {
    const char *end = at + length;
    number->count = 0;
    number->exponent = 0;
    number->negative = read_sign(&at, end);
    if (!read_mantissa(&at, end, number)) return false;
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        bool negative = read_sign(&at, end);
        if (at == end) return false;
        int64_t exponent = 0;
        for (; at < end && is_digit(*at); at++) {
            if (exponent < LARGEST_EXPONENT) exponent = exponent * 10 + (*at - '0');
        }
        number->exponent += negative ? -exponent : exponent;
    }
    for (; number->count > 0 && number->digits[number->count - 1] == '0'; number->count--) number->exponent++;
    if (number->count == 0) number->exponent = 0;
    return at == end;
}

// The caller has checked that there are at most 19 digits.
static uint64_t mantissa_of(const decimal *number) {
    uint64_t mantissa = 0;
    for (int i = 0; i < number->count; i++) mantissa = mantissa * 10 + (uint64_t)(number->digits[i] - '0');
    return mantissa;
}

static const char *spell_without_point(decimal *number) {
    (void)snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "0e%lld",
                   (long long)number->exponent - 1);
    return number->digits;
}

tn_parsed tn_parse_float(const char *text, size_t length, float *number) {
    static const float powers_of_ten[] = {1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
    decimal read;
    if (!read_decimal(text, length, &read)) return TN_NOT_A_NUMBER;
    float size;
    if (read.count <= 7 && read.exponent >= -10 && read.exponent <= 10) {
        // Both operands are exact floats, so one operation rounds correctly. Nearly all content comes this way.
        float mantissa = (float)mantissa_of(&read);
        size = read.exponent < 0 ? mantissa / powers_of_ten[-read.exponent] : mantissa * powers_of_ten[read.exponent];
    } else {
        size = strtof(spell_without_point(&read), NULL);
    }
    if (isinf(size)) return TN_TOO_LARGE;
    *number = read.negative ? -size : size;
    return TN_PARSED;
}

tn_parsed tn_parse_double(const char *text, size_t length, double *number) {
    decimal read;
    if (!read_decimal(text, length, &read)) return TN_NOT_A_NUMBER;
    double size = strtod(spell_without_point(&read), NULL);
    if (isinf(size)) return TN_TOO_LARGE;
    *number = read.negative ? -size : size;
    return TN_PARSED;
}

tn_parsed tn_parse_integer(const char *text, size_t length, int64_t *integer) {
    decimal read;
    if (!read_decimal(text, length, &read)) return TN_NOT_A_NUMBER;
    if (read.exponent < 0) return TN_NOT_WHOLE;
    if (read.count + read.exponent > 19) return TN_TOO_LARGE;
    uint64_t size = mantissa_of(&read);
    for (int64_t i = 0; i < read.exponent; i++) size *= 10;
    if (size > (uint64_t)INT64_MAX + read.negative) return TN_TOO_LARGE;
    *integer = read.negative && size ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return TN_PARSED;
}

tn_parsed tn_parse_unsigned(const char *text, size_t length, uint64_t *integer) {
    decimal read;
    if (!read_decimal(text, length, &read)) return TN_NOT_A_NUMBER;
    if (read.exponent < 0) return TN_NOT_WHOLE;
    if (read.negative && read.count) return TN_TOO_LARGE;
    uint64_t size = 0;
    for (int64_t i = 0; i < read.count + read.exponent; i++) {
        uint64_t digit = i < read.count ? (uint64_t)(read.digits[i] - '0') : 0;
        if (size > (UINT64_MAX - digit) / 10) return TN_TOO_LARGE;
        size = size * 10 + digit;
    }
    *integer = size;
    return TN_PARSED;
}

static void round_to_digits(double size, int count, decimal *rounded) {
    char printed[48];
    (void)snprintf(printed, sizeof printed, "%.*e", count - 1, size);
    const char *exponent = strrchr(printed, 'e');
    rounded->count = 0;
    for (const char *at = printed; at < exponent; at++) {
        if (is_digit(*at)) rounded->digits[rounded->count++] = *at;
    }
    rounded->exponent = strtol(exponent + 1, NULL, 10) - (count - 1);
}

static tn_number_text format_shortest(double number, bool is_float) {
    if (isnan(number)) return (tn_number_text){"nan"};
    if (isinf(number)) return number < 0 ? (tn_number_text){"-inf"} : (tn_number_text){"inf"};

    decimal shortest;
    for (int count = 1; count <= 17; count++) {
        round_to_digits(fabs(number), count, &shortest);
        const char *text = spell_without_point(&shortest);
        if ((is_float ? (double)strtof(text, NULL) : strtod(text, NULL)) == fabs(number)) break;
    }

    tn_number_text result = {0};
    char *at = result.text;
    if (signbit(number)) *at++ = '-';
    int whole_digits = shortest.count + (int)shortest.exponent;
    bool scientific = whole_digits > 15 || whole_digits < -5;
    int point = scientific ? 1 : whole_digits;
    for (int i = point > 0 ? 0 : point - 1; i < shortest.count || i < point; i++) {
        if (i == point) *at++ = '.';
        *at++ = (char)(i >= 0 && i < shortest.count ? shortest.digits[i] : '0');
    }
    if (scientific) (void)snprintf(at, 16, "e%d", whole_digits - 1);
    return result;
}

tn_number_text tn_format_number(float number) {
    return format_shortest(number, true);
}

tn_number_text tn_format_double(double number) {
    return format_shortest(number, false);
}
