// The basic functions that scripts get. It is an allowlist: what is not named here does not exist.
#include "journal.h"
#include "tables.h"
#include "values.h"

#include "base/clock.h"
#include "base/hash.h"

#include <lualib.h>
#include <math.h>

// ---- Text ----

const char *tn_lua_push_text(lua_State *lua, int index, size_t *length) {
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    bool has_address = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD || type == LUA_TUSERDATA;
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) {
        lua_pushliteral(lua, "nan");
    } else if (has_address && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        lua_pushstring(lua, lua_typename(lua, type));
    } else {
        if (has_address) lua_pop(lua, 1);
        return luaL_tolstring(lua, index, length);
    }
    return lua_tolstring(lua, -1, length);
}

static int to_string(lua_State *lua) {
    luaL_checkany(lua, 1);
    tn_lua_push_text(lua, 1, NULL);
    return 1;
}

static int print(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        tn_lua_push_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    luaL_pushresult(&line);
    tn_lua_charge(lua, 100);
    tn_output output = tn_lua_scripts(lua)->desc.print;
    if (output.write && !tn_lua_is_replaying(lua))
        (void)output.write(output.user, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    return 0;
}

// ---- Catching errors ----

static int finish_call(lua_State *lua, int outcome, lua_KContext kept) {
    if (outcome == LUA_OK || outcome == LUA_YIELD) return lua_gettop(lua) - (int)kept;
    tn_lua_pass_doom(lua, outcome);
    tn_lua_journal_failure(lua);
    lua_pushboolean(lua, false);
    lua_insert(lua, -2);
    return 2;
}

static int protected_call(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushboolean(lua, true);
    lua_insert(lua, 1);
    return finish_call(lua, lua_pcallk(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0, 0, finish_call), 0);
}

// The budget's error is raised in a hook, where a handler would run with no hook to stop it.
static int handle_error(lua_State *lua) {
    if (tn_lua_scripts(lua)->entry->doom) return 1;
    tn_lua_journal_failure(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

static int handled_call(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_error, 1);
    lua_pushboolean(lua, true);
    lua_remove(lua, 2);
    lua_rotate(lua, 1, 2);
    return finish_call(lua, lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 1, 1, finish_call), 1);
}

// ---- Metatables and raw access, none of which shows the inside of a hollow table ----

static int get_metatable(lua_State *lua) {
    if (tn_lua_kind_of(lua, 1) == TN_LUA_PLAIN) return tn_lua_call_stock(lua);
    lua_pushnil(lua);
    return 1;
}

static void refuse_metafield(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    if (lua_rawget(lua, 2) != LUA_TNIL)
        tn_lua_raise(lua, "%s is not available, since the collector runs at other times in each run", name);
    lua_pop(lua, 1);
}

static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    tn_lua_table_kind kind = tn_lua_kind_of(lua, 1);
    if (kind == TN_LUA_FROZEN) tn_lua_raise(lua, "a read-only table cannot have a metatable");
    if (kind == TN_LUA_SHARED && lua_isnil(lua, 2)) {
        lua_pop(lua, 1);
        return 1;
    }
    if (lua_istable(lua, 2)) {
        if (tn_lua_kind_of(lua, 2) == TN_LUA_FROZEN) tn_lua_raise(lua, "a read-only table cannot be a metatable");
        if (tn_lua_kind_of(lua, 2) == TN_LUA_SHARED) tn_lua_unshare(lua, 2);
        refuse_metafield(lua, "__gc");
        refuse_metafield(lua, "__mode");
    }
    if (kind == TN_LUA_SHARED) tn_lua_unshare(lua, 1);
    return tn_lua_call_stock(lua);
}

static int raw_get(lua_State *lua) {
    if (tn_lua_kind_of(lua, 1) == TN_LUA_PLAIN) return tn_lua_call_stock(lua);
    lua_settop(lua, 2);
    lua_gettable(lua, 1);
    return 1;
}

static int raw_set(lua_State *lua) {
    if (tn_lua_kind_of(lua, 1) == TN_LUA_PLAIN) return tn_lua_call_stock(lua);
    lua_settop(lua, 3);
    lua_settable(lua, 1);
    return 1;
}

static int raw_length(lua_State *lua) {
    if (tn_lua_kind_of(lua, 1) == TN_LUA_PLAIN) return tn_lua_call_stock(lua);
    lua_len(lua, 1);
    return 1;
}

// A metatable can gain a __mode after setmetatable has looked at it, and Lua has no hook for that. But its collector
// knows the key only by the address of one string, made when the machine was. Once that string's letters are replaced,
// every "__mode" that a script makes is another string, and means nothing.
static void retire_mode_key(lua_State *lua) {
    static const char key[] = "__mode";
    uint64_t unguessable = tn_hash_mix((uintptr_t)lua, tn_nanoseconds());
    uintptr_t letters = (uintptr_t)lua_pushlstring(lua, key, sizeof key - 1);
    lua_pop(lua, 1);
    memcpy((void *)letters, &unguessable, sizeof key - 1); // NOLINT(performance-no-int-to-ptr): they lie in our heap
}

void tn_lua_add_basics(lua_State *lua) {
    static const char stock[][16] = {"_VERSION", "assert", "error",  "getmetatable", "ipairs",   "rawequal", "rawget",
                                     "rawlen",   "rawset", "select", "setmetatable", "tonumber", "type"};
    static const luaL_Reg own[] = {
        {"pcall", protected_call}, {"xpcall", handled_call}, {"print", print}, {"tostring", to_string}, {NULL, NULL}};
    retire_mode_key(lua);
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    for (size_t i = 0; i < TN_COUNT_OF(stock); i++) {
        lua_getfield(lua, -1, stock[i]);
        lua_setfield(lua, -3, stock[i]);
    }
    lua_pop(lua, 1);
    luaL_setfuncs(lua, own, 0);
    tn_lua_wrap(lua, "getmetatable", get_metatable);
    tn_lua_wrap(lua, "setmetatable", set_metatable);
    tn_lua_wrap(lua, "rawget", raw_get);
    tn_lua_wrap(lua, "rawset", raw_set);
    tn_lua_wrap(lua, "rawlen", raw_length);
}
