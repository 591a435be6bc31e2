// Lua's patterns, matched by code that counts its steps. The stock matcher cannot be stopped once it backtracks.
#ifndef TN_SCRIPT_PATTERNS_H
#define TN_SCRIPT_PATTERNS_H

#include "script/vm/machine.h"

enum { TN_LUA_MOST_CAPTURES = 32, TN_LUA_OPEN_CAPTURE = -1, TN_LUA_PLACE_CAPTURE = -2 };

// Set the first five, from Lua strings, and leave the rest zero.
typedef struct tn_lua_matcher {
    lua_State *lua;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    int capture_count, depth;
    int64_t steps; // not charged yet
    struct {
        const char *start;
        ptrdiff_t length; // or one of the two marks above
    } captures[TN_LUA_MOST_CAPTURES];
} tn_lua_matcher;

// The end of a match that starts at `at`, or NULL. A malformed pattern is an error.
const char *tn_lua_match(tn_lua_matcher *matcher, const char *at);

// Gives the table on top of the stack its find, match, gmatch and gsub.
void tn_lua_add_searches(lua_State *lua);

#endif
