// The basic functions that scripts get. It is an allowlist: what is not named here does not exist.
#include "libraries.h"

#include "script/vm/budget.h"
#include "script/vm/collector.h"
#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/operators.h"
#include "script/vm/tables.h"
#include "script/vm/text.h"

#include <lualib.h>

// ---- Text ----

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
        (void)output.write(output.user, lua_tostring(lua, -1), (size_t)lua_rawlen(lua, -1));
    return 0;
}

// ---- Catching errors ----

static int finish_call(lua_State *lua, int outcome, lua_KContext kept) {
    if (outcome == LUA_OK || outcome == LUA_YIELD) return lua_gettop(lua) - (int)kept;
    tn_lua_pass_abort(lua, outcome);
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
    if (tn_lua_scripts(lua)->entry->aborted) return 1;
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

// ---- Metatables and raw access, none of which shows the inside of a proxy ----

static int get_metatable(lua_State *lua) {
    if (tn_lua_kind_of(lua, 1) == TN_LUA_PLAIN) return tn_lua_call_stock(lua);
    lua_pushnil(lua);
    return 1;
}

static void refuse_finalizer(lua_State *lua) {
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 2) != LUA_TNIL)
        tn_lua_raise(lua, "__gc is not available, since the collector runs at other times in each run");
    lua_pop(lua, 1);
}

static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    tn_lua_table_kind kind = tn_lua_kind_of(lua, 1);
    if (kind == TN_LUA_FROZEN) tn_lua_raise(lua, "a read-only table cannot have a metatable");
    if (tn_lua_is_part(lua, 1) || tn_lua_is_part(lua, 2))
        tn_lua_raise(lua, "a table that was read from a field cannot have or be a metatable");
    if (kind == TN_LUA_SHARED && lua_isnil(lua, 2)) {
        lua_pop(lua, 1);
        return 1;
    }
    if (lua_istable(lua, 2)) {
        if (tn_lua_kind_of(lua, 2) == TN_LUA_FROZEN) tn_lua_raise(lua, "a read-only table cannot be a metatable");
        if (tn_lua_kind_of(lua, 2) == TN_LUA_SHARED) tn_lua_unshare(lua, 2);
        refuse_finalizer(lua);
        tn_lua_note_metatable(lua, 2);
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
    if (!lua_istable(lua, 1)) return tn_lua_call_stock(lua);
    bool is_plain = tn_lua_kind_of(lua, 1) == TN_LUA_PLAIN;
    lua_pushinteger(lua, is_plain ? tn_lua_raw_length(lua, 1) : luaL_len(lua, 1));
    return 1;
}

// ---- The collector, which keeps its own pace ----

// Each option gives what it would in a stock Lua that has just started, and whose heap is empty.
static int collect_garbage(lua_State *lua) {
    enum { COLLECT, STOP, RESTART, COUNT, STEP, IS_RUNNING, SET_PAUSE, SET_MULTIPLIER, INCREMENTAL, GENERATIONAL };
    static const char *const options[] = {"collect",  "stop",       "restart",     "count",        "step", "isrunning",
                                          "setpause", "setstepmul", "incremental", "generational", NULL};
    switch (luaL_checkoption(lua, 1, "collect", options)) {
    case COUNT: lua_pushnumber(lua, 0); break;
    case STEP:
    case IS_RUNNING: lua_pushboolean(lua, true); break;
    case SET_PAUSE: lua_pushinteger(lua, 200); break;
    case SET_MULTIPLIER: lua_pushinteger(lua, 100); break;
    case INCREMENTAL:
    case GENERATIONAL: lua_pushliteral(lua, "incremental"); break;
    default: lua_pushinteger(lua, 0);
    }
    return 1;
}

void tn_lua_name_library(lua_State *lua) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    for (lua_pushnil(lua); lua_next(lua, -3); lua_pop(lua, 1)) {
        if (!lua_istable(lua, -1)) continue;
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -4, lua_tostring(lua, -3));
    }
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, LUA_GNAME);
    lua_pop(lua, 1);
}

void tn_lua_add_basics(lua_State *lua) {
    static const char stock[][16] = {"_VERSION", "assert", "error",  "getmetatable", "ipairs",   "rawequal", "rawget",
                                     "rawlen",   "rawset", "select", "setmetatable", "tonumber", "type"};
    static const luaL_Reg own[] = {{"pcall", protected_call},
                                   {"xpcall", handled_call},
                                   {"print", print},
                                   {"tostring", to_string},
                                   {"collectgarbage", collect_garbage},
                                   {NULL, NULL}};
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
