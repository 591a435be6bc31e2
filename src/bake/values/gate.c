// The gate compiler, by recursive descent:
//
//     either     = both {"or" both}
//     both       = term {"and" term}
//     term       = "not" term | "(" either ")" | comparison
//     comparison = (SENSOR SIGN NUMBER | NUMBER SIGN SENSOR) ["until" NUMBER]
//
// The tests of any part lie side by side. Their ways out of the part are marked HOLDS or FAILS until what follows it
// shows where they lead.
#include "gate.h"

#include "base/number.h"
#include "base/report.h"
#include "base/suggest.h"

#include <string.h>

enum { HOLDS = TN_MOST_GATE_TESTS + 2, FAILS, ANY_OUTCOME = TN_IF_LESS | TN_IF_EQUAL | TN_IF_GREATER };

typedef struct parser {
    const char *text;
    tn_range token; // empty at the end of the text
    tn_gate *gate;
    tn_status status;
} parser;

// ---- Tokens: a bracket, a run of signs, or a word, which is a run of anything else ----

#define SPACES " \t\n\r"
#define SIGNS "<>=!&|~"

static void advance(parser *in) {
    const char *start = in->text + in->token.first + in->token.count;
    start += strspn(start, SPACES);
    size_t length = *start == '(' || *start == ')' ? 1 : strspn(start, SIGNS);
    if (length == 0) length = strcspn(start, SPACES SIGNS "()");
    in->token = (tn_range){(uint32_t)(start - in->text), (uint32_t)length};
}

static bool is(const parser *in, const char *word) {
    if (in->token.count != strlen(word)) return false;
    for (uint32_t i = 0; i < in->token.count; i++) {
        if (tn_fold_case(in->text[in->token.first + i]) != word[i]) return false;
    }
    return true;
}

static bool take(parser *in, const char *word) {
    if (!is(in, word)) return false;
    advance(in);
    return true;
}

static tn_parsed as_number(const parser *in, float *number) {
    return tn_parse_float(in->text + in->token.first, in->token.count, number);
}

// ---- Mistakes ----

TN_PRINTF(3, 4) static bool refuse(parser *in, tn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(in->gate->problem, sizeof in->gate->problem, format, arguments);
    va_end(arguments);
    in->gate->culprit = in->token;
    in->status = status;
    return false;
}

static const char *hint_for(const parser *in) {
    if (is(in, "=") || is(in, "===")) return "; write '=='";
    if (is(in, "~=") || is(in, "<>")) return "; write '!='";
    if (is(in, "=<") || is(in, "=>")) return "; write '<=' or '>='";
    if (is(in, "&&") || is(in, "&")) return "; write 'and'";
    if (is(in, "||") || is(in, "|")) return "; write 'or'";
    if (is(in, "true") || is(in, "false")) return "; a flag reads as 1 or 0";
    return is(in, "!") ? "; write 'not'" : "";
}

static bool expected(parser *in, const char *wanted) {
    if (in->token.count == 0) return refuse(in, TN_SYNTAX, "this gate ends where it needs %s", wanted);
    const char *found = in->text + in->token.first;
    int shown = in->token.count < 60 ? (int)in->token.count : 60;
    while ((found[shown] & 0xC0) == 0x80 && shown > 0) shown--;
    return refuse(in, TN_SYNTAX, "this gate has '%.*s' where it needs %s%s", shown, found, wanted, hint_for(in));
}

// ---- Comparisons ----

static bool read_number(parser *in, float *number) {
    tn_parsed parsed = as_number(in, number);
    if (parsed == TN_TOO_LARGE) return refuse(in, TN_OUT_OF_RANGE, "a number in this gate is too large");
    if (parsed != TN_PARSED) return expected(in, "a number");
    advance(in);
    return true;
}

static bool read_sensor(parser *in, tn_range *name) {
    float number = 0;
    bool is_word = in->token.count && !strchr(SIGNS "()", in->text[in->token.first]);
    bool is_taken = is(in, "and") || is(in, "or") || is(in, "not") || is(in, "until");
    if (!is_word || is_taken || as_number(in, &number) != TN_NOT_A_NUMBER) return expected(in, "a sensor");
    *name = in->token;
    advance(in);
    return true;
}

static bool read_sign(parser *in, uint32_t *comparison) {
    // Each lies at the index that its TN_IF_ bits make.
    static const char signs[ANY_OUTCOME][3] = {"", "<", "==", "<=", ">", "!=", ">="};
    for (*comparison = 1; *comparison < ANY_OUTCOME; ++*comparison) {
        if (take(in, signs[*comparison])) return true;
    }
    return expected(in, "a comparison, such as '> 0'");
}

static uint32_t mirrored(uint32_t comparison) {
    return (comparison & TN_IF_EQUAL) | (comparison & TN_IF_LESS ? TN_IF_GREATER : 0) |
           (comparison & TN_IF_GREATER ? TN_IF_LESS : 0);
}

static bool read_comparison(parser *in) {
    tn_gate *gate = in->gate;
    if (gate->count == TN_MOST_GATE_TESTS) {
        return refuse(in, TN_PAST_LIMIT, "this gate is past the limit of %d comparisons", TN_MOST_GATE_TESTS);
    }
    tn_test_record test = {.if_true = HOLDS, .if_false = FAILS};
    tn_range *sensor = &gate->sensors[gate->count];
    if (as_number(in, &test.threshold) == TN_NOT_A_NUMBER) {
        if (!read_sensor(in, sensor) || !read_sign(in, &test.comparison)) return false;
        if (!read_number(in, &test.threshold)) return false;
    } else {
        if (!read_number(in, &test.threshold) || !read_sign(in, &test.comparison)) return false;
        if (!read_sensor(in, sensor)) return false;
        test.comparison = mirrored(test.comparison);
    }
    test.until = test.threshold;
    if (take(in, "until") && !read_number(in, &test.until)) return false;
    gate->tests[gate->count++] = test;
    return true;
}

// ---- Joining them ----

// In the tests from `first` on, sends the ways out that are marked HOLDS and FAILS to these places.
static void redirect(tn_gate *gate, uint32_t first, uint32_t holds, uint32_t fails) {
    for (uint32_t i = first; i < gate->count; i++) {
        uint32_t *ways[] = {&gate->tests[i].if_true, &gate->tests[i].if_false};
        for (size_t way = 0; way < TN_COUNT_OF(ways); way++) {
            if (*ways[way] >= HOLDS) *ways[way] = *ways[way] == HOLDS ? holds : fails;
        }
    }
}

static bool read_either(parser *in, int depth);

static bool read_term(parser *in, int depth) {
    if (depth > TN_MOST_GATE_NESTING) {
        return refuse(in, TN_PAST_LIMIT, "this gate nests past the limit of %d levels", TN_MOST_GATE_NESTING);
    }
    uint32_t first = in->gate->count;
    if (take(in, "not")) {
        if (!read_term(in, depth + 1)) return false;
        redirect(in->gate, first, FAILS, HOLDS);
        return true;
    }
    if (!take(in, "(")) return read_comparison(in);
    return read_either(in, depth + 1) && (take(in, ")") || expected(in, "'and', 'or' or ')'"));
}

static bool read_both(parser *in, int depth) {
    uint32_t first = in->gate->count;
    while (read_term(in, depth)) {
        if (!take(in, "and")) return true;
        redirect(in->gate, first, in->gate->count, FAILS);
    }
    return false;
}

static bool read_either(parser *in, int depth) {
    uint32_t first = in->gate->count;
    while (read_both(in, depth)) {
        if (!take(in, "or")) return true;
        redirect(in->gate, first, HOLDS, in->gate->count);
    }
    return false;
}

tn_status tn_compile_gate(const char *text, tn_gate *gate) {
    parser in = {.text = text, .gate = gate};
    gate->count = 0;
    advance(&in);
    if (in.token.count && read_either(&in, 0) && in.token.count) expected(&in, "'and' or 'or'");
    redirect(gate, 0, gate->count, gate->count + 1);
    return in.status;
}
