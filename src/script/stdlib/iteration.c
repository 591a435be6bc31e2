// `pairs`, `ipairs` and `next`, in an order that every run repeats.
#include "libraries.h"

#include "script/vm/journal.h"
#include "script/vm/tables.h"

// Pushes a plain table with the keys of the first argument.
static void push_keys_of_part(lua_State *lua) {
    if (!tn_lua_ask_part(lua, TN_LUA_KEYS, 1)) lua_pushnil(lua);
    luaL_checktype(lua, -1, LUA_TTABLE); // a damaged journal may give anything
}

// ---- pairs ----

static int list_keys(lua_State *lua) {
    tn_lua_push_contents(lua, 1);
    // A journal would show whether two lists are one.
    if (tn_lua_scripts(lua)->entry->sequence && !lua_rawequal(lua, 1, -1)) {
        tn_lua_push_keys(lua, -1, NULL);
    } else {
        tn_lua_push_kept_keys(lua, -1);
    }
    return 1;
}

// Its upvalues are the table, its keys, and how many of those have been visited.
static int next_pair(lua_State *lua) {
    enum { TABLE = lua_upvalueindex(1), KEYS = lua_upvalueindex(2), VISITED = lua_upvalueindex(3) };
    for (lua_Integer visited = lua_tointeger(lua, VISITED) + 1;; visited++, lua_pop(lua, 3)) {
        lua_pushinteger(lua, visited);
        if (lua_rawgeti(lua, KEYS, visited) == LUA_TNIL) return 1;
        lua_copy(lua, -2, VISITED);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, TABLE) != LUA_TNIL) return 2;
        // Either the key has been removed, or this is a proxy.
        if (tn_lua_kind_of(lua, TABLE) == TN_LUA_PLAIN) continue;
        lua_copy(lua, -2, -1);
        if (lua_gettable(lua, TABLE) != LUA_TNIL) return 2;
    }
}

static int give_three(lua_State *lua, int outcome, lua_KContext unused) {
    (void)lua, (void)outcome, (void)unused;
    return 3;
}

static int pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, give_three);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    tn_lua_table_kind kind = tn_lua_kind_of(lua, 1);
    if (kind == TN_LUA_SHARED) {
        tn_lua_journal(lua, "pairs", list_keys, TN_LUA_READS_STATE);
    } else if (kind >= TN_LUA_LIVE) {
        if (tn_lua_ask_part(lua, TN_LUA_LOOP, 1)) return 1;
        push_keys_of_part(lua);
        tn_lua_push_keys(lua, -1, NULL);
    } else {
        list_keys(lua);
    }
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int ipairs(lua_State *lua) {
    return tn_lua_ask_part(lua, TN_LUA_LOOP, 1) ? 1 : tn_lua_call_stock(lua);
}

// ---- next ----

static int next_of_part(lua_State *lua) {
    lua_pushcfunction(lua, tn_lua_next_key);
    push_keys_of_part(lua);
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    if (lua_isnil(lua, -1)) return 1;
    lua_pushvalue(lua, -1);
    lua_gettable(lua, 1);
    return 2;
}

static int next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    tn_lua_table_kind kind = tn_lua_kind_of(lua, 1);
    if (kind >= TN_LUA_LIVE) return next_of_part(lua);
    if (kind != TN_LUA_SHARED) return tn_lua_next_key(lua);
    return tn_lua_journal(lua, "next", tn_lua_next_key, TN_LUA_READS_STATE);
}

void tn_lua_add_iteration(lua_State *lua) {
    static const luaL_Reg functions[] = {{"pairs", pairs}, {"next", next}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
    tn_lua_wrap(lua, "ipairs", ipairs);
}
