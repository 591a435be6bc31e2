// Watching required files for changes.
#include "touches.h"

#include "budget.h"
#include "files.h"
#include "handles.h"
#include "tables.h"

#include "base/hash.h"

static uint64_t identity_of(lua_State *lua, int index) {
    uint64_t bits = (uintptr_t)lua_topointer(lua, index);
    if (lua_isboolean(lua, index)) bits = (uint64_t)lua_toboolean(lua, index);
    if (lua_type(lua, index) == LUA_TNUMBER) memcpy(&bits, &(double){lua_tonumber(lua, index)}, sizeof bits);
    return tn_hash_mix((uint64_t)lua_type(lua, index), bits);
}

lua_Integer tn_lua_fingerprint(lua_State *lua, int index) {
    uint64_t sum = 0;
    index = lua_absindex(lua, index);
    if (lua_isfunction(lua, index)) {
        for (int i = 1; lua_getupvalue(lua, index, i); i++, lua_pop(lua, 1))
            if (!tn_lua_is_counter(lua, index, i)) sum = tn_hash_mix(sum, identity_of(lua, -1));
        return (lua_Integer)sum;
    }
    tn_lua_push_contents(lua, index);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        sum += tn_hash_mix(identity_of(lua, -2), identity_of(lua, -1));
    lua_pop(lua, 1);
    if (!tn_lua_push_own_metatable(lua, index)) return (lua_Integer)sum;
    sum += identity_of(lua, -1);
    lua_pop(lua, 1);
    return (lua_Integer)sum;
}

// The watch is the set of what is watched, and as an array has three items for each: the value, its
// fingerprint, and the key of the file that led to it. This pops a value, and adds it unless it is part of `state`.
static void watch_value(lua_State *lua, int watch, int key) {
    bool is_code = lua_istable(lua, -1) ? tn_lua_kind_of(lua, -1) == TN_LUA_PLAIN
                                        : lua_isfunction(lua, -1) && !lua_iscfunction(lua, -1);
    if (!is_code || !tn_lua_add_to_set(lua, watch, -1)) {
        lua_pop(lua, 1);
        return;
    }
    lua_Integer count = (lua_Integer)lua_rawlen(lua, watch);
    lua_Integer reading = tn_lua_fingerprint(lua, -1);
    lua_rawseti(lua, watch, count + 1);
    lua_pushinteger(lua, reading);
    lua_rawseti(lua, watch, count + 2);
    lua_pushvalue(lua, key);
    lua_rawseti(lua, watch, count + 3);
}

static void watch_parts(lua_State *lua, int watch, int key) {
    int value = lua_gettop(lua);
    if (lua_isfunction(lua, value)) {
        for (int i = 1; lua_getupvalue(lua, value, i); i++) watch_value(lua, watch, key);
    } else {
        for (lua_pushnil(lua); lua_next(lua, value);) watch_value(lua, watch, key);
        if (tn_lua_push_own_metatable(lua, value)) watch_value(lua, watch, key);
    }
}

// What a file requires comes first, so that each value counts as the file's that made it.
static void watch_file(lua_State *lua, int watch, int script) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int key = lua_gettop(lua) + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushstring(lua, game->keys[script]);
    if (tn_lua_add_to_set(lua, watch, key) && tn_lua_push_from_file(lua, script, TN_LUA_FILE_REQUIRES) == LUA_TTABLE) {
        lua_Integer count = tn_lua_push_keys(lua, key + 1, NULL);
        for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
            lua_rawgeti(lua, key + 2, i);
            int required = tn_lua_script_of_key(game, lua_tostring(lua, -1));
            if (required != TN_LUA_NO_SCRIPT) watch_file(lua, watch, required);
        }
        lua_Integer next = (lua_Integer)lua_rawlen(lua, watch) + 1;
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_RESULT);
        watch_value(lua, watch, key);
        for (; lua_rawgeti(lua, watch, next) != LUA_TNIL; next += 3, lua_pop(lua, 1)) watch_parts(lua, watch, key);
    }
    lua_settop(lua, key - 1);
}

void tn_lua_watch_required(lua_State *lua, int required) {
    tn_lua_push_registered(lua, TN_LUA_WATCH);
    watch_file(lua, lua_gettop(lua), required);
    lua_pop(lua, 1);
}

// Adds the keys of all that a file requires, directly or not, to the set at `reached`.
static void reach(lua_State *lua, int reached, int script) {
    int required = lua_gettop(lua) + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (script != TN_LUA_NO_SCRIPT && tn_lua_push_from_file(lua, script, TN_LUA_FILE_REQUIRES) == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, required); lua_pop(lua, 1)) {
            if (tn_lua_add_to_set(lua, reached, -2))
                reach(lua, reached, tn_lua_script_of_key(tn_lua_scripts(lua)->game, lua_tostring(lua, -2)));
        }
    }
    lua_settop(lua, required - 1);
}

static void blame(lua_State *lua, int changed, int script) {
    int reached = lua_gettop(lua) + 1;
    lua_newtable(lua);
    reach(lua, reached, script);
    tn_lua_push_from_file(lua, script, TN_LUA_FILE_TOUCHED);
    for (lua_pushnil(lua); lua_next(lua, changed); lua_settop(lua, reached + 2)) {
        if (lua_getfield(lua, reached, lua_tostring(lua, -2)) != LUA_TNIL)
            tn_lua_add_to_set(lua, reached + 1, reached + 2);
    }
    lua_settop(lua, reached - 1);
}

void tn_lua_note_touches(lua_State *lua) {
    int watch = lua_gettop(lua) + 1;
    int changed = watch + 1;
    bool has_change = false;
    tn_lua_push_registered(lua, TN_LUA_WATCH);
    lua_newtable(lua);
    for (lua_Integer at = 1; lua_rawgeti(lua, watch, at) != LUA_TNIL; at += 3, lua_settop(lua, changed)) {
        lua_rawgeti(lua, watch, at + 1);
        lua_rawgeti(lua, watch, at + 2);
        if (tn_lua_fingerprint(lua, -3) != lua_tointeger(lua, -2)) has_change |= tn_lua_add_to_set(lua, changed, -1);
    }
    for (int script = 0; has_change && script < (int)tn_lua_knowledge(lua)->catalog.scripts.count; script++) {
        if (tn_lua_freshness(lua, script)) blame(lua, changed, script);
    }
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_WATCH);
    lua_settop(lua, watch - 1);
}
