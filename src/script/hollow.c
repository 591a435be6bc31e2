// Shared and frozen tables.
#include "tables.h"

#include "journal.h"
#include "values.h"

// Handles of the last view, which is never given out.
static const void *private_key(uintptr_t which) {
    return (const void *)(UINTPTR_MAX - which); // NOLINT(performance-no-int-to-ptr): a key, never followed
}

#define CONTENTS private_key(0)
#define SHAPE_NAME private_key(1)

tn_lua_table_kind tn_lua_kind_of(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) return TN_LUA_PLAIN;
    lua_rawgetp(lua, -1, SHAPE_NAME);
    tn_lua_table_kind kind = (tn_lua_table_kind)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return kind;
}

void tn_lua_push_contents(lua_State *lua, int index) {
    if (lua_istable(lua, index)) {
        if (lua_rawgetp(lua, index, CONTENTS) != LUA_TNIL) return;
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, index);
}

void tn_lua_push_shape_name(lua_State *lua, int frozen) {
    lua_rawgetp(lua, frozen, SHAPE_NAME);
}

// Pops the contents.
static void set_contents(lua_State *lua, int table, tn_lua_table_kind kind) {
    lua_rawsetp(lua, table, CONTENTS);
    tn_lua_push_registered(lua, kind == TN_LUA_SHARED ? TN_LUA_SHARED_METATABLE : TN_LUA_FROZEN_METATABLE);
    lua_setmetatable(lua, table);
}

void tn_lua_enclose(lua_State *lua, tn_lua_table_kind kind, const char *shape) {
    lua_createtable(lua, 0, shape ? 2 : 1);
    lua_insert(lua, -2);
    set_contents(lua, lua_gettop(lua) - 1, kind);
    if (!shape) return;
    lua_pushstring(lua, shape);
    lua_rawsetp(lua, -2, SHAPE_NAME);
}

// ---- Sharing ----

static bool is_bare_table(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return false;
    if (!lua_getmetatable(lua, index)) return true;
    lua_pop(lua, 1);
    return false;
}

// Returns whether it holds a table that is still to be shared.
static bool hollow_out(lua_State *lua, int table) {
    bool has_more = false;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_rawset(lua, -4)) {
        has_more |= is_bare_table(lua, -1);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        tn_lua_charge(lua, 2);
    }
    // Only now, so that running out of memory above loses nothing.
    lua_pushvalue(lua, -1);
    set_contents(lua, table, TN_LUA_SHARED);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, table)) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
    }
    lua_pop(lua, 1);
    return has_more;
}

// Pushes an array of the table and of each one that it shared with it, in an order that every run repeats.
static void share_all(lua_State *lua, int root) {
    lua_Integer count = 1;
    lua_createtable(lua, 1, 0);
    int found = lua_gettop(lua);
    lua_pushvalue(lua, root);
    lua_rawseti(lua, found, 1);
    for (lua_Integer next = 1; next <= count; next++, lua_settop(lua, found)) {
        lua_rawgeti(lua, found, next);
        if (!is_bare_table(lua, -1) || !hollow_out(lua, found + 1)) continue;
        tn_lua_push_contents(lua, found + 1);
        lua_Integer keys = tn_lua_push_keys(lua, found + 2, &(int){0});
        for (lua_Integer i = 1; i <= keys; i++) {
            lua_rawgeti(lua, found + 3, i);
            lua_rawget(lua, found + 2);
            if (is_bare_table(lua, -1)) lua_rawseti(lua, found, ++count);
            lua_settop(lua, found + 3);
        }
    }
}

static int share_and_list(lua_State *lua) {
    share_all(lua, lua_upvalueindex(1));
    return 1;
}

static int share_in_sequence(lua_State *lua) {
    return tn_lua_journal(lua, "share", share_and_list, TN_LUA_ACTS);
}

// A sequence that is run again makes its tables again. Each gets the contents of the one that the save holds, which
// makes the two one table.
static void join_saved(lua_State *lua, int root) {
    int saved = lua_gettop(lua);
    if (!is_bare_table(lua, root) || !lua_istable(lua, saved)) return;
    share_all(lua, root);
    lua_Integer count = lua_rawlen(lua, saved) == lua_rawlen(lua, -1) ? (lua_Integer)lua_rawlen(lua, -1) : 1;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, saved + 1)) {
        lua_rawgeti(lua, saved + 1, i);
        lua_rawgeti(lua, saved, i);
        if (tn_lua_kind_of(lua, -1) != TN_LUA_SHARED) continue;
        tn_lua_push_contents(lua, -1);
        set_contents(lua, saved + 2, TN_LUA_SHARED);
    }
}

void tn_lua_share(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return;
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    if (tn_lua_is_journalling(lua)) {
        lua_pushvalue(lua, index);
        lua_pushcclosure(lua, share_in_sequence, 1);
        lua_call(lua, 0, 1);
        if (tn_lua_is_replaying(lua)) join_saved(lua, index);
    } else if (is_bare_table(lua, index)) {
        share_all(lua, index);
    }
    lua_settop(lua, top);
}

void tn_lua_unshare(lua_State *lua, int index) {
    tn_lua_check_may_write_state(lua);
    tn_lua_push_contents(lua, index);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, index)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pushnil(lua);
    lua_rawsetp(lua, index, CONTENTS);
    lua_pushnil(lua);
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

// ---- Metamethods ----

static int read_contents(lua_State *lua) {
    lua_rawgetp(lua, 1, CONTENTS);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

static int write_contents(lua_State *lua) {
    lua_rawgetp(lua, 1, CONTENTS);
    lua_insert(lua, 2);
    lua_rawset(lua, 2);
    return 0;
}

static int measure_contents(lua_State *lua) {
    lua_rawgetp(lua, 1, CONTENTS);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, -1));
    return 1;
}

static int read_shared(lua_State *lua) {
    return tn_lua_journal(lua, "read", read_contents, TN_LUA_READS_STATE);
}

static int measure_shared(lua_State *lua) {
    return tn_lua_journal(lua, "#", measure_contents, TN_LUA_READS_STATE);
}

static int write_shared(lua_State *lua) {
    tn_lua_check_may_write_state(lua);
    tn_lua_share(lua, 3);
    return tn_lua_journal(lua, "write", write_contents, TN_LUA_ACTS);
}

static int are_one_table(lua_State *lua) {
    tn_lua_push_contents(lua, 1);
    tn_lua_push_contents(lua, 2);
    lua_pushboolean(lua, lua_rawequal(lua, -1, -2));
    return 1;
}

static int read_frozen(lua_State *lua) {
    read_contents(lua);
    if (!lua_isnil(lua, -1) || lua_type(lua, 2) != LUA_TSTRING) return 1;
    const char *key = lua_tostring(lua, 2);
    if (lua_rawgetp(lua, 1, SHAPE_NAME) == LUA_TSTRING) {
        tn_shape shape = tn_find_shape(tn_lua_knowledge(lua), lua_tostring(lua, -1));
        if (shape.id) tn_lua_check_field(lua, shape, key);
        return 0;
    }
    int axis = tn_lua_axis_of(key);
    if (axis) lua_rawgeti(lua, 3, axis);
    return axis != 0;
}

static int write_frozen(lua_State *lua) {
    if (lua_rawgetp(lua, 1, SHAPE_NAME) == LUA_TSTRING)
        tn_lua_raise(lua, "this %s is read-only", lua_tostring(lua, -1));
    tn_lua_raise(lua, "this is a read-only copy; to change a list or a vector, assign a whole table to its field");
}

static void make_metatable(lua_State *lua, int which, tn_lua_table_kind kind, const luaL_Reg *methods) {
    tn_lua_push_registered(lua, which);
    luaL_setfuncs(lua, methods, 0);
    lua_pushinteger(lua, kind);
    lua_rawsetp(lua, -2, SHAPE_NAME);
    lua_pop(lua, 1);
}

void tn_lua_prepare_tables(lua_State *lua) {
    static const luaL_Reg shared[] = {{"__index", read_shared},
                                      {"__newindex", write_shared},
                                      {"__len", measure_shared},
                                      {"__eq", are_one_table},
                                      {NULL, NULL}};
    static const luaL_Reg frozen[] = {
        {"__index", read_frozen}, {"__newindex", write_frozen}, {"__len", measure_contents}, {NULL, NULL}};
    make_metatable(lua, TN_LUA_SHARED_METATABLE, TN_LUA_SHARED, shared);
    make_metatable(lua, TN_LUA_FROZEN_METATABLE, TN_LUA_FROZEN, frozen);
}
