// The matcher. It takes one item of the pattern at a time, and recurses only where it may have to come back.
#include "patterns.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"

#include <ctype.h>

enum { DEEPEST = 200, STEPS_BETWEEN_CHARGES = 4096, STEPS_FOR_AN_INSTRUCTION = 2 };

static void count_steps(tn_lua_matcher *matcher, ptrdiff_t steps) {
    matcher->steps += steps;
    if (matcher->steps < STEPS_BETWEEN_CHARGES) return;
    tn_lua_charge(matcher->lua, (double)matcher->steps / STEPS_FOR_AN_INSTRUCTION);
    matcher->steps = 0;
}

// ---- Single characters. Scripts run under the C locale, so these classes are ASCII's. ----

static bool is_in_class(unsigned char character, unsigned char letter) {
    bool is_in;
    switch (tolower(letter)) {
    case 'a': is_in = isalpha(character); break;
    case 'c': is_in = iscntrl(character); break;
    case 'd': is_in = isdigit(character); break;
    case 'g': is_in = isgraph(character); break;
    case 'l': is_in = islower(character); break;
    case 'p': is_in = ispunct(character); break;
    case 's': is_in = isspace(character); break;
    case 'u': is_in = isupper(character); break;
    case 'w': is_in = isalnum(character); break;
    case 'x': is_in = isxdigit(character); break;
    case 'z': is_in = character == 0; break;
    default: return character == letter;
    }
    return is_in == !isupper(letter);
}

// `set` is at its '[', and `end` just past its ']'.
static bool is_in_set(unsigned char character, const char *set, const char *end) {
    bool is_negated = set[1] == '^';
    const unsigned char *last = (const unsigned char *)end - 1;
    for (const unsigned char *at = (const unsigned char *)set + 1 + is_negated; at < last;) {
        bool is_range = at[0] != '%' && at[1] == '-' && at + 2 < last;
        bool is_in =
            at[0] == '%' ? is_in_class(character, at[1]) : at[0] <= character && character <= at[is_range ? 2 : 0];
        if (is_in) return !is_negated;
        at += is_range ? 3 : 1 + (at[0] == '%');
    }
    return is_negated;
}

static const char *end_of_item(tn_lua_matcher *matcher, const char *item) {
    const char *at = item + 1;
    if (*item == '%' && at == matcher->pattern_end) tn_lua_raise(matcher->lua, "malformed pattern (ends with '%%')");
    if (*item != '[') return at + (*item == '%');
    at += *at == '^';
    // The first character of a set stands for itself, even if it is ']'.
    for (const char *first = at; at < matcher->pattern_end; at += 1 + (*at == '%')) {
        if (*at != ']' || at == first) continue;
        count_steps(matcher, at - item);
        return at + 1;
    }
    tn_lua_raise(matcher->lua, "malformed pattern (missing ']')");
}

static bool fits(tn_lua_matcher *matcher, const char *at, const char *item, const char *end) {
    count_steps(matcher, 1 + (end - item) / 8);
    if (at == matcher->subject_end) return false;
    if (*item == '%') return is_in_class((unsigned char)*at, (unsigned char)item[1]);
    return *item == '[' ? is_in_set((unsigned char)*at, item, end) : *item == '.' || *item == *at;
}

// ---- Items that leave no choice. Each returns where the subject goes on, or NULL. ----

static const char *match_balanced(tn_lua_matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2) tn_lua_raise(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    if (at == matcher->subject_end || *at != pair[0]) return NULL;
    for (ptrdiff_t open = 1; ++at < matcher->subject_end;) {
        count_steps(matcher, 1);
        open += *at == pair[1] ? -1 : *at == pair[0];
        if (open == 0) return at + 1;
    }
    return NULL;
}

static const char *match_again(tn_lua_matcher *matcher, const char *at, int capture) {
    if (capture < 0 || capture >= matcher->capture_count || matcher->captures[capture].length == TN_LUA_OPEN_CAPTURE)
        tn_lua_raise(matcher->lua, "invalid capture index %%%d", capture + 1);
    ptrdiff_t length = matcher->captures[capture].length;
    if (length < 0 || length > matcher->subject_end - at) return NULL;
    count_steps(matcher, 1 + length / 16);
    return memcmp(at, matcher->captures[capture].start, (size_t)length) == 0 ? at + length : NULL;
}

// %b, %f or %1. Moves `item` past it.
static const char *match_escape(tn_lua_matcher *matcher, const char *at, const char **item) {
    char letter = (*item)[1];
    const char *rest = *item + 2;
    if (letter == 'b') {
        at = match_balanced(matcher, at, rest);
        *item = rest + 2;
        return at;
    }
    *item = rest;
    if (letter != 'f') return match_again(matcher, at, letter - '1');
    if (*rest != '[') tn_lua_raise(matcher->lua, "missing '[' after '%%f' in pattern");
    *item = end_of_item(matcher, rest);
    unsigned char before = at == matcher->subject ? 0 : (unsigned char)at[-1];
    return !is_in_set(before, rest, *item) && is_in_set((unsigned char)*at, rest, *item) ? at : NULL;
}

// ---- Items that do ----

static const char *match_rest(tn_lua_matcher *matcher, const char *at, const char *item);

static const char *open_capture(tn_lua_matcher *matcher, const char *at, const char *item) {
    if (matcher->capture_count == TN_LUA_MOST_CAPTURES) tn_lua_raise(matcher->lua, "too many captures");
    bool is_place = item[1] == ')';
    matcher->captures[matcher->capture_count].start = at;
    matcher->captures[matcher->capture_count++].length = is_place ? TN_LUA_PLACE_CAPTURE : TN_LUA_OPEN_CAPTURE;
    const char *end = match_rest(matcher, at, item + 1 + is_place);
    if (!end) matcher->capture_count--;
    return end;
}

static const char *close_capture(tn_lua_matcher *matcher, const char *at, const char *item) {
    int capture = matcher->capture_count - 1;
    while (capture >= 0 && matcher->captures[capture].length != TN_LUA_OPEN_CAPTURE) capture--;
    if (capture < 0) tn_lua_raise(matcher->lua, "invalid pattern capture");
    matcher->captures[capture].length = at - matcher->captures[capture].start;
    const char *end = match_rest(matcher, at, item + 1);
    if (!end) matcher->captures[capture].length = TN_LUA_OPEN_CAPTURE;
    return end;
}

// `suffix` is at the item's '*', '+', '-' or '?'.
static const char *match_repeated(tn_lua_matcher *matcher, const char *at, const char *item, const char *suffix) {
    const char *end = NULL;
    if (*suffix == '-') {
        while (!(end = match_rest(matcher, at, suffix + 1)) && fits(matcher, at, item, suffix)) at++;
        return end;
    }
    ptrdiff_t count = 0;
    while ((*suffix != '?' || count == 0) && fits(matcher, at + count, item, suffix)) count++;
    for (; !end && count >= (*suffix == '+'); count--) end = match_rest(matcher, at + count, suffix + 1);
    return end;
}

static const char *match_items(tn_lua_matcher *matcher, const char *at, const char *item) {
    while (at && item != matcher->pattern_end) {
        if (*item == '(') return open_capture(matcher, at, item);
        if (*item == ')') return close_capture(matcher, at, item);
        if (*item == '$' && item + 1 == matcher->pattern_end) return at == matcher->subject_end ? at : NULL;
        if (*item == '%' && (item[1] == 'b' || item[1] == 'f' || isdigit((unsigned char)item[1]))) {
            at = match_escape(matcher, at, &item);
            continue;
        }
        const char *end = end_of_item(matcher, item);
        bool is_repeated = *end == '*' || *end == '+' || *end == '-' || *end == '?';
        bool first_fits = fits(matcher, at, item, end);
        if (is_repeated && first_fits) return match_repeated(matcher, at, item, end);
        if (!first_fits && (!is_repeated || *end == '+')) return NULL;
        at += first_fits;
        item = end + is_repeated;
    }
    return at;
}

static const char *match_rest(tn_lua_matcher *matcher, const char *at, const char *item) {
    if (++matcher->depth > DEEPEST) tn_lua_raise(matcher->lua, "pattern too complex");
    count_steps(matcher, 1);
    const char *end = match_items(matcher, at, item);
    matcher->depth--;
    return end;
}

const char *tn_lua_match(tn_lua_matcher *matcher, const char *at) {
    matcher->capture_count = 0;
    return match_rest(matcher, at, matcher->pattern);
}
