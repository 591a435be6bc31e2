// Finding where Lua's tokens end.
#include "tokens.h"

#include <string.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool tn_lua_is_in_word(char character) {
    int small = character | 0x20;
    return (small >= 'a' && small <= 'z') || character == '_' || is_digit(character);
}

// The end of a long bracket that starts here, or NULL when none does.
static const char *skip_long(const char *at, const char *end) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') return NULL;
    for (at += level + 2; at < end; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']') return at + level + 2;
    }
    return end;
}

static const char *skip_comment(const char *at, const char *end) {
    const char *after = skip_long(at, end);
    if (after) return after;
    while (at < end && *at != '\n' && *at != '\r') at++;
    return at;
}

const char *tn_lua_skip_space(const char *at, const char *end) {
    static const char blanks[] = " \t\n\r\f\v";
    for (at += strspn(at, blanks); at[0] == '-' && at[1] == '-'; at += strspn(at, blanks))
        at = skip_comment(at + 2, end);
    return at;
}

static const char *skip_string(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote) at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at + (at < end);
}

static const char *skip_numeral(const char *at) {
    int exponent = at[0] == '0' && (at[1] | 0x20) == 'x' ? 'p' : 'e';
    while (tn_lua_is_in_word(*at) || *at == '.')
        at += (*at | 0x20) == exponent && (at[1] == '+' || at[1] == '-') ? 2 : 1;
    return at;
}

const char *tn_lua_skip_token(const char *at, const char *end) {
    static const char symbols[][4] = {"...", "..", "::", "//", "==", "~=", "<=", ">=", "<<", ">>"};
    if (at == end) return end;
    if (is_digit(at[*at == '.'])) return skip_numeral(at);
    if (*at == '"' || *at == '\'') return skip_string(at, end);
    if (tn_lua_is_in_word(*at)) {
        while (tn_lua_is_in_word(*at)) at++;
        return at;
    }
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        if (*at == symbols[i][0] && strncmp(at, symbols[i], strlen(symbols[i])) == 0) return at + strlen(symbols[i]);
    }
    const char *after = skip_long(at, end);
    return after ? after : at + 1;
}
