// Copying objects, and putting their fields back.
#include "copies.h"

#include "script/vm/tables.h"

static bool is_unwatched(lua_State *lua, int index) {
    return lua_istable(lua, index) && tn_lua_kind_of(lua, index) == TN_LUA_PLAIN && !tn_lua_is_class(lua, index);
}

// Pops a table. Each object in it that has no copy gets one, and joins the list that lies above `copies`.
static void copy_parts(lua_State *lua, int copies) {
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, key - 1); lua_settop(lua, key)) {
        for (int part = key; part <= key + 1; part++) {
            if (!is_unwatched(lua, part) || !tn_lua_add_to_set(lua, copies, part)) continue;
            lua_pushvalue(lua, part);
            lua_rawseti(lua, copies + 1, (lua_Integer)lua_rawlen(lua, copies + 1) + 1);
            lua_pushvalue(lua, part);
            lua_newtable(lua);
            tn_lua_copy_fields(lua, part, key + 3);
            lua_rawset(lua, copies);
        }
    }
    lua_pop(lua, 1);
}

static void copy_the_rest(lua_State *lua, int copies) {
    for (lua_Integer at = 1; lua_rawgeti(lua, copies + 1, at) != LUA_TNIL; at++) copy_parts(lua, copies);
    lua_settop(lua, copies);
}

void tn_lua_copy_objects(lua_State *lua, const tn_lua_sequence *sequence) {
    int copies = lua_gettop(lua) + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    for (int part = TN_LUA_ARGUMENTS; part <= TN_LUA_JOURNAL; part++, lua_settop(lua, copies + 1)) {
        if (tn_lua_push_part(lua, sequence, part) == LUA_TTABLE) copy_parts(lua, copies);
    }
    copy_the_rest(lua, copies);
}

void tn_lua_copy_objects_among(lua_State *lua) {
    int copies = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_rotate(lua, copies, -1);
    copy_parts(lua, copies);
    copy_the_rest(lua, copies);
}

void tn_lua_keep_first_copies(lua_State *lua, const tn_lua_sequence *sequence) {
    int top = lua_gettop(lua);
    bool has_object = false;
    tn_lua_push_part(lua, sequence, TN_LUA_ARGUMENTS);
    for (int i = 1; i <= sequence->argument_count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, top + 1, i);
        has_object |= is_unwatched(lua, -1);
    }
    if (has_object && tn_lua_push_part(lua, sequence, TN_LUA_JOURNAL) == LUA_TTABLE) {
        tn_lua_copy_objects(lua, sequence);
        lua_rawseti(lua, -2, TN_LUA_FIRST_COPIES);
    }
    lua_settop(lua, top);
}

void tn_lua_put_objects_back(lua_State *lua, int copies) {
    int object = lua_gettop(lua) + 1;
    int contents = object + 2;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (lua_pushnil(lua); lua_next(lua, copies); lua_settop(lua, object)) {
        // A damaged save may hold anything.
        if (!lua_istable(lua, object) || !lua_istable(lua, object + 1) || lua_rawequal(lua, object, copies) ||
            tn_lua_kind_of(lua, object + 1) != TN_LUA_PLAIN)
            continue;
        tn_lua_push_contents(lua, object);
        for (lua_pushnil(lua); lua_next(lua, contents); lua_rawset(lua, contents)) {
            lua_copy(lua, -2, -1);
            lua_pushnil(lua);
        }
        tn_lua_copy_fields(lua, object + 1, contents);
    }
}
