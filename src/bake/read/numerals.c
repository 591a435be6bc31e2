// Numbers as people and spreadsheets write them: 1,5 and 1 234,5 and 1,234.5. Where one could mean two, it says so.
#include "base/suggest.h"
#include "base/utf8.h"
#include "flat.h"

#include <inttypes.h>

// A number's text, in ASCII, and the marks among its digits.
typedef struct numeral {
    char text[sizeof((tn_spelled_number){0}).storage];
    int length;
    int first_digit, end; // of the digits and marks, between the sign and the exponent
    int marks, last_mark;
} numeral;

static char plain_form(uint32_t character) {
    if (character == 0x2212 || character == 0x2013) return '-';
    if (character == 0xA0 || character == 0x2009 || character == 0x202F || character == 0x2019) return ' ';
    if (character == '\'') return ' '; // between thousands, in Switzerland
    if (character >= 0xFF0B && character <= 0xFF19) return (char)(character - 0xFF10 + '0'); // full width
    return (char)(character < 0x80 ? character : '?');
}

static bool is_mark(char character) {
    return character == '.' || character == ',' || character == ' ';
}

static bool read_numeral(tn_piece text, numeral *number) {
    number->length = number->marks = number->last_mark = 0;
    while (text.start < text.end) {
        char character = plain_form(tn_utf8_next(&text.start, text.end));
        if (number->length + 1 == sizeof number->text || !strchr("0123456789+-., eE", character)) return false;
        number->text[number->length++] = character;
    }
    number->text[number->length] = '\0';
    int at = number->first_digit = number->text[0] == '-' || number->text[0] == '+';
    for (; tn_is_digit(number->text[at]) || is_mark(number->text[at]); at++) {
        if (!is_mark(number->text[at])) continue;
        number->marks++;
        number->last_mark = at;
    }
    number->end = at;
    if (number->text[at] == 'e' || number->text[at] == 'E') {
        at += 1 + (number->text[at + 1] == '-' || number->text[at + 1] == '+');
        if (!tn_is_digit(number->text[at])) return false;
        while (tn_is_digit(number->text[at])) at++;
    }
    return at == number->length && number->end - number->first_digit > number->marks;
}

// Whether the digits before `end` are in threes, with one kind of mark between them.
static bool is_in_thousands(const numeral *number, int end) {
    const char *text = number->text;
    if (end - number->first_digit < 5 || (end - number->first_digit) % 4 == 0 || text[number->first_digit] == '0') {
        return false;
    }
    for (int i = number->first_digit; i < end; i++) {
        if ((end - i) % 4 == 0 ? !is_mark(text[i]) || text[i] != text[end - 4] : !tn_is_digit(text[i])) return false;
    }
    return true;
}

// Whether the last mark could be the decimal one, and whether every mark could be between thousands.
static bool may_have_decimals(const numeral *number) {
    char mark = number->text[number->last_mark];
    if (number->marks == 0 || mark == ' ') return false;
    return number->marks == 1 ||
           (is_in_thousands(number, number->last_mark) && number->text[number->last_mark - 4] != mark);
}

static bool may_be_whole(const numeral *number) {
    return number->marks == 0 || (number->end == number->length && is_in_thousands(number, number->end));
}

uint8_t tn_decimal_mark_of(tn_piece text) {
    numeral number;
    if (!read_numeral(text, &number) || !may_have_decimals(&number) || may_be_whole(&number)) return 0;
    return (number.text[number.last_mark] == ',' ? TN_NODE_DECIMAL_COMMA : TN_NODE_DECIMAL_POINT) |
           (number.marks > 1 && number.text[number.last_mark - 4] != ' ' ? TN_NODE_GROUPED : 0);
}

// Why a number whose one mark has three digits after it cannot be read, or NULL when that mark is the decimal one.
static const char *doubt_about(char mark, uint8_t flags) {
    if (mark == '.') {
        return flags & TN_NODE_DECIMAL_COMMA
                   ? "its point may mark thousands or decimals, in a sheet with semicolons or decimal commas; write a "
                     "whole number with no mark, or add a 0 after the decimals"
                   : NULL;
    }
    return (flags & TN_NODE_DECIMAL_COMMA) && !(flags & TN_NODE_DECIMAL_POINT)
               ? NULL
               : "its comma may mark thousands or decimals; write a whole number with no mark, or use a decimal point";
}

static bool is_plain(const tn_spelling *spelling) {
    const char *text = spelling->text;
    while (tn_is_digit(*text) || *text == '-' || *text == '.') text++;
    return *text == '\0';
}

// YAML's 0x1F and 0o17.
static bool respell_in_decimal(tn_piece text, tn_spelled_number *number) {
    static const char digits[] = "0123456789abcdef";
    const char *at = text.start + (text.start < text.end && (*text.start == '-' || *text.start == '+'));
    if (text.end - at < 3 || at[0] != '0' || (at[1] != 'x' && at[1] != 'o')) return false;
    uint64_t base = at[1] == 'x' ? 16 : 8;
    uint64_t value = 0;
    for (at += 2; at < text.end; at++) {
        const char *digit = memchr(digits, tn_fold_case(*at), (size_t)base);
        if (!digit || value > UINT64_MAX / base) return false;
        value = value * base + (uint64_t)(digit - digits);
    }
    number->text = number->storage;
    number->length =
        (size_t)snprintf(number->storage, sizeof number->storage, "%s%" PRIu64, *text.start == '-' ? "-" : "", value);
    return true;
}

void tn_spell_number(const tn_node *scalar, tn_spelled_number *number) {
    number->text = tn_node_text(scalar);
    number->length = scalar->kind == TN_NODE_SCALAR ? scalar->spelling->length : 0;
    number->doubt = NULL;
    if (number->length == 0 || (!(scalar->flags & TN_NODE_DECIMAL_COMMA) && is_plain(scalar->spelling))) return;

    tn_piece text = tn_trim((tn_piece){number->text, number->text + number->length});
    number->text = text.start;
    number->length = tn_piece_length(text);
    numeral read;
    if (respell_in_decimal(text, number) || !read_numeral(text, &read)) return;
    bool decimals = may_have_decimals(&read);
    if (!decimals && !may_be_whole(&read)) return;
    char mark = read.text[read.last_mark];
    if (!(scalar->flags & TN_NODE_FROM_SHEET) && read.marks > (decimals && mark == '.')) {
        // Outside a sheet nobody's settings chose the marks, so it is more likely a slip, or text.
        if (!(scalar->flags & TN_NODE_QUOTED) && strchr(read.text, ',')) {
            number->doubt = "outside a sheet, a number takes a decimal point and no comma";
        }
        return;
    }
    uint8_t other_mark = mark == ',' ? TN_NODE_DECIMAL_POINT : TN_NODE_DECIMAL_COMMA;
    if (may_be_whole(&read) && scalar->flags & TN_NODE_GROUPED && scalar->flags & other_mark) decimals = false;
    if (decimals && may_be_whole(&read)) number->doubt = doubt_about(mark, scalar->flags);

    size_t length = 0;
    for (int i = 0; i < read.length; i++) {
        if (decimals && i == read.last_mark) {
            number->storage[length++] = '.';
        } else if (!is_mark(read.text[i])) {
            number->storage[length++] = read.text[i];
        }
    }
    number->storage[length] = '\0';
    number->text = number->storage;
    number->length = length;
}
