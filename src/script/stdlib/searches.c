// string.find, match, gmatch and gsub, on the matcher that counts.
#include "patterns.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/operators.h"

typedef struct span {
    const char *start, *end; // `end` is NULL when nothing matched
} span;

static void open_matcher(tn_lua_matcher *matcher, lua_State *lua, int subject, int pattern) {
    size_t subject_length;
    size_t pattern_length;
    *matcher = (tn_lua_matcher){.lua = lua};
    matcher->subject = luaL_checklstring(lua, subject, &subject_length);
    matcher->pattern = luaL_checklstring(lua, pattern, &pattern_length);
    matcher->subject_end = matcher->subject + subject_length;
    matcher->pattern_end = matcher->pattern + pattern_length;
}

static bool take_anchor(tn_lua_matcher *matcher) {
    bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

// Of the third argument, counted from 0. It may lie past the end.
static lua_Integer start_offset(const tn_lua_matcher *matcher) {
    lua_Integer length = matcher->subject_end - matcher->subject;
    lua_Integer given = luaL_optinteger(matcher->lua, 3, 1);
    if (given > 0) return given - 1;
    return given == 0 || given < -length ? 0 : length + given;
}

// The first match from `offset` on that does not end at `last_end`, so that an empty one cannot follow another.
static span search(tn_lua_matcher *matcher, lua_Integer offset, bool is_anchored, const char *last_end) {
    span found = {0};
    for (; !found.end && offset <= matcher->subject_end - matcher->subject; offset++) {
        found = (span){matcher->subject + offset, tn_lua_match(matcher, matcher->subject + offset)};
        if (found.end == last_end) found.end = NULL;
        if (is_anchored) break;
    }
    tn_lua_charge(matcher->lua, (double)matcher->steps / 2);
    matcher->steps = 0;
    return found;
}

// With no capture in the pattern, the first is the whole match.
static void push_capture(const tn_lua_matcher *matcher, int index, span whole) {
    lua_State *lua = matcher->lua;
    if (index >= matcher->capture_count) {
        if (index) tn_lua_raise(lua, "invalid capture index %%%d", index + 1);
        lua_pushlstring(lua, whole.start, (size_t)(whole.end - whole.start));
        return;
    }
    ptrdiff_t length = matcher->captures[index].length;
    if (length == TN_LUA_OPEN_CAPTURE) tn_lua_raise(lua, "unfinished capture");
    if (length == TN_LUA_PLACE_CAPTURE) {
        lua_pushinteger(lua, matcher->captures[index].start - matcher->subject + 1);
    } else {
        lua_pushlstring(lua, matcher->captures[index].start, (size_t)length);
    }
}

static int push_captures(const tn_lua_matcher *matcher, span whole) {
    int count = matcher->capture_count ? matcher->capture_count : 1;
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++) push_capture(matcher, i, whole);
    return count;
}

static span search_plainly(const tn_lua_matcher *matcher, lua_Integer offset) {
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    for (; offset <= matcher->subject_end - matcher->subject - length; offset++) {
        const char *at = matcher->subject + offset;
        if (offset % 16 == 0) tn_lua_charge(matcher->lua, 1);
        if (length && *at != *matcher->pattern) continue;
        tn_lua_charge(matcher->lua, (double)length / 16);
        if (memcmp(at, matcher->pattern, (size_t)length) == 0) return (span){at, at + length};
    }
    return (span){0};
}

static bool is_plain(const tn_lua_matcher *matcher) {
    tn_lua_charge(matcher->lua, (double)(matcher->pattern_end - matcher->pattern) / 4);
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++) {
        if (*at && strchr("^$*+?.([%-", *at)) return false;
    }
    return true;
}

static int find(lua_State *lua) {
    tn_lua_matcher matcher;
    open_matcher(&matcher, lua, 1, 2);
    lua_Integer offset = start_offset(&matcher);
    bool is_literal = lua_toboolean(lua, 4) || is_plain(&matcher);
    span found = is_literal ? search_plainly(&matcher, offset) : search(&matcher, offset, take_anchor(&matcher), NULL);
    if (!found.end) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, found.start - matcher.subject + 1);
    lua_pushinteger(lua, found.end - matcher.subject);
    return 2 + (matcher.capture_count ? push_captures(&matcher, found) : 0);
}

static int match(lua_State *lua) {
    tn_lua_matcher matcher;
    open_matcher(&matcher, lua, 1, 2);
    lua_Integer offset = start_offset(&matcher);
    span found = search(&matcher, offset, take_anchor(&matcher), NULL);
    if (found.end) return push_captures(&matcher, found);
    lua_pushnil(lua);
    return 1;
}

// Its upvalues are the subject, the pattern, the offset to go on from, and whether a match ended there.
static int next_match(lua_State *lua) {
    tn_lua_matcher matcher;
    open_matcher(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    lua_Integer offset = lua_tointeger(lua, lua_upvalueindex(3));
    span found =
        search(&matcher, offset, false, lua_toboolean(lua, lua_upvalueindex(4)) ? matcher.subject + offset : NULL);
    if (!found.end) return 0;
    lua_pushinteger(lua, found.end - matcher.subject);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushboolean(lua, true);
    lua_replace(lua, lua_upvalueindex(4));
    return push_captures(&matcher, found);
}

static int each_match(lua_State *lua) {
    tn_lua_matcher matcher;
    open_matcher(&matcher, lua, 1, 2);
    lua_Integer offset = start_offset(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

// ---- gsub ----

static void add_expanded(const tn_lua_matcher *matcher, luaL_Buffer *out, span found) {
    size_t length;
    const char *at = lua_tolstring(matcher->lua, 3, &length);
    tn_lua_charge(matcher->lua, (double)length / 4);
    for (const char *end = at + length; at < end; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(out, *at);
        } else if (*at == '0') {
            tn_lua_charge(matcher->lua, (double)(found.end - found.start) / 16);
            luaL_addlstring(out, found.start, (size_t)(found.end - found.start));
        } else if (*at >= '1' && *at <= '9') {
            push_capture(matcher, *at - '1', found);
            luaL_addvalue(out);
        } else {
            tn_lua_raise(matcher->lua, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_replacement(const tn_lua_matcher *matcher, luaL_Buffer *out, span found) {
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, 3)) {
        tn_lua_settle_nan(lua, 3);
        add_expanded(matcher, out, found);
        return;
    }
    if (lua_istable(lua, 3)) {
        push_capture(matcher, 0, found);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(matcher, found), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, found.start, (size_t)(found.end - found.start));
    }
    if (!lua_isstring(lua, -1)) tn_lua_raise(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    tn_lua_settle_nan(lua, -1);
    luaL_addvalue(out);
}

static int substitute(lua_State *lua) {
    tn_lua_matcher matcher;
    open_matcher(&matcher, lua, 1, 2);
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string/function/table");
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    bool is_anchored = take_anchor(&matcher);
    const char *copied = matcher.subject;
    lua_Integer count = 0;
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    for (; count < most && !(is_anchored && count); count++) {
        span found = search(&matcher, copied - matcher.subject, is_anchored, count ? copied : NULL);
        if (!found.end) break;
        luaL_addlstring(&out, copied, (size_t)(found.start - copied));
        add_replacement(&matcher, &out, found);
        copied = found.end;
    }
    luaL_addlstring(&out, copied, (size_t)(matcher.subject_end - copied));
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

void tn_lua_add_searches(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"find", find}, {"match", match}, {"gmatch", each_match}, {"gsub", substitute}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
