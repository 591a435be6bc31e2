// Proxies, and all of shared and frozen tables.
#include "budget.h"
#include "errors.h"
#include "journal.h"
#include "names.h"
#include "operators.h"
#include "tables.h"

#include "knowledge/earlier_names.h"

#define CONTENTS tn_lua_private_key(TN_LUA_CONTENTS)
#define SHAPE_NAME tn_lua_private_key(TN_LUA_SHAPE_NAME)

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

void tn_lua_push_metatable_of(lua_State *lua, tn_lua_table_kind kind) {
    static const int metatables[] = {[TN_LUA_SHARED] = TN_LUA_SHARED_METATABLE,
                                     [TN_LUA_FROZEN] = TN_LUA_FROZEN_METATABLE,
                                     [TN_LUA_LIVE] = TN_LUA_LIVE_METATABLE,
                                     [TN_LUA_LOOSE] = TN_LUA_LOOSE_METATABLE};
    tn_lua_push_registered(lua, metatables[kind]);
}

void tn_lua_make_proxy(lua_State *lua, int table, tn_lua_table_kind kind, const char *shape) {
    lua_rawsetp(lua, table, CONTENTS);
    tn_lua_push_metatable_of(lua, kind);
    lua_setmetatable(lua, table);
    if (!shape) return;
    lua_pushstring(lua, shape);
    lua_rawsetp(lua, table, SHAPE_NAME);
}

void tn_lua_proxy(lua_State *lua, tn_lua_table_kind kind, const char *shape) {
    lua_createtable(lua, 0, shape || kind == TN_LUA_LIVE ? 2 : 1);
    lua_insert(lua, -2);
    tn_lua_make_proxy(lua, lua_gettop(lua) - 1, kind, shape);
}

bool tn_lua_ask_part(lua_State *lua, const char *member, int count) {
    if (!tn_lua_is_part(lua, 1)) return false;
    int top = lua_gettop(lua);
    luaL_checkstack(lua, count + 2, NULL);
    luaL_getmetafield(lua, 1, member);
    for (int i = 1; i <= count; i++) lua_pushvalue(lua, i);
    lua_call(lua, count, LUA_MULTRET);
    return lua_gettop(lua) > top;
}

// ---- Objects and classes ----

void tn_lua_mark_built_in(lua_State *lua) {
    lua_pushinteger(lua, TN_LUA_PLAIN);
    lua_rawsetp(lua, -2, SHAPE_NAME);
}

bool tn_lua_push_own_metatable(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) return false;
    bool is_own = lua_rawgetp(lua, -1, SHAPE_NAME) == LUA_TNIL;
    lua_pop(lua, is_own ? 1 : 2);
    return is_own;
}

bool tn_lua_has_weak_keys(lua_State *lua, int index) {
    if (!tn_lua_push_own_metatable(lua, index)) return false;
    lua_pushliteral(lua, "__mode");
    bool is_weak = lua_rawget(lua, -2) == LUA_TSTRING && strchr(lua_tostring(lua, -1), 'k');
    lua_pop(lua, 2);
    return is_weak;
}

static bool has_served_as_metatable(lua_State *lua, int table) {
    tn_lua_push_registered(lua, TN_LUA_METATABLES);
    lua_pushvalue(lua, table);
    bool has_served = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return has_served;
}

static bool has_index(lua_State *lua, int table) {
    lua_pushliteral(lua, "__index");
    bool is_there = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_there;
}

bool tn_lua_is_class(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || tn_lua_kind_of(lua, index) != TN_LUA_PLAIN) return false;
    index = lua_absindex(lua, index);
    if (has_served_as_metatable(lua, index)) return true;
    int top = lua_gettop(lua);
    bool has_metatable = lua_getmetatable(lua, index);
    bool is_class = false;
    for (lua_pushnil(lua); !is_class && lua_next(lua, index); lua_pop(lua, 1)) {
        if ((!lua_istable(lua, -1) && !lua_isfunction(lua, -1)) || lua_type(lua, -2) != LUA_TSTRING) continue;
        const char *key = lua_tostring(lua, -2);
        // Plain data has such names too, as in what some level editors write.
        is_class = strncmp(key, "__", 2) == 0 && (lua_isfunction(lua, -1) || strcmp(key, "__index") == 0 ||
                                                  (has_metatable && has_index(lua, lua_gettop(lua))));
    }
    lua_settop(lua, top);
    return is_class;
}

// Lua reads a metatable raw, so the instances of a class would lose their methods if it became a proxy.
bool tn_lua_is_bare_table(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return false;
    if (!lua_getmetatable(lua, index)) return !tn_lua_is_class(lua, index);
    lua_pop(lua, 1);
    return false;
}

// ---- Sharing ----

// Returns whether it holds a table that is still to be shared.
static bool make_proxy(lua_State *lua, int table) {
    bool has_more = false;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_rawset(lua, -4)) {
        has_more |= tn_lua_is_bare_table(lua, -1) || tn_lua_is_bare_table(lua, -2);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        tn_lua_charge(lua, 2);
    }
    // Only now, so that running out of memory above loses nothing.
    lua_pushvalue(lua, -1);
    tn_lua_make_proxy(lua, table, TN_LUA_SHARED, NULL);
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
        if (!tn_lua_is_bare_table(lua, -1) || !make_proxy(lua, found + 1)) continue;
        tn_lua_push_contents(lua, found + 1);
        lua_Integer keys = tn_lua_push_keys(lua, found + 2, NULL);
        for (lua_Integer i = 1; i <= keys; i++) {
            lua_rawgeti(lua, found + 3, i);
            if (tn_lua_is_bare_table(lua, -1)) {
                lua_pushvalue(lua, -1);
                lua_rawseti(lua, found, ++count);
            }
            lua_rawget(lua, found + 2);
            if (tn_lua_is_bare_table(lua, -1)) lua_rawseti(lua, found, ++count);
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
    if (!lua_istable(lua, saved)) return;
    if (tn_lua_push_own_metatable(lua, root)) {
        tn_lua_push_registered(lua, TN_LUA_REMADE);
        lua_pushvalue(lua, root);
        if (lua_rawgeti(lua, saved, 1) == LUA_TTABLE && !lua_rawequal(lua, -1, root)) lua_rawset(lua, -3);
    }
    if (!tn_lua_is_bare_table(lua, root)) return;
    share_all(lua, root);
    lua_Integer count = lua_rawlen(lua, saved) == lua_rawlen(lua, -1) ? (lua_Integer)lua_rawlen(lua, -1) : 1;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, saved + 1)) {
        lua_rawgeti(lua, saved + 1, i);
        lua_rawgeti(lua, saved, i);
        if (tn_lua_kind_of(lua, -1) != TN_LUA_SHARED) continue;
        tn_lua_push_contents(lua, -1);
        tn_lua_make_proxy(lua, saved + 2, TN_LUA_SHARED, NULL);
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
    } else if (tn_lua_is_bare_table(lua, index)) {
        share_all(lua, index);
    }
    lua_settop(lua, top);
}

void tn_lua_join(lua_State *lua, int index, int shared) {
    if (!tn_lua_is_bare_table(lua, index) || tn_lua_kind_of(lua, shared) != TN_LUA_SHARED) return;
    tn_lua_share(lua, index);
    tn_lua_push_contents(lua, shared);
    tn_lua_make_proxy(lua, index, TN_LUA_SHARED, NULL);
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
    lua_pushinteger(lua, tn_lua_raw_length(lua, -1));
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
    if (!lua_isnil(lua, 3)) tn_lua_share(lua, 2);
    tn_lua_share(lua, 3);
    return tn_lua_journal(lua, "write", write_contents, TN_LUA_ACTS);
}

static int are_one_table(lua_State *lua) {
    tn_lua_push_contents(lua, 1);
    tn_lua_push_contents(lua, 2);
    lua_pushboolean(lua, lua_rawequal(lua, -1, -2));
    return 1;
}

int tn_lua_read_copy(lua_State *lua) {
    read_contents(lua);
    if (!lua_isnil(lua, -1) || lua_type(lua, 2) != LUA_TSTRING) return 1;
    const char *key = lua_tostring(lua, 2);
    if (lua_rawgetp(lua, 1, SHAPE_NAME) == LUA_TSTRING) {
        tn_shape shape = tn_shape_once_called(tn_lua_knowledge(lua), lua_tostring(lua, -1));
        if (!shape.id) return 0;
        // The field may be there with its accents in another form, or in a saved copy under an earlier name.
        const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
        const tn_field_record *field = tn_lua_check_field(lua, shape, key);
        int type = lua_getfield(lua, 3, tn_catalog_text(catalog, field->name));
        for (uint32_t i = 0; type == LUA_TNIL && i < field->was.count; i++) {
            lua_pop(lua, 1);
            type = lua_getfield(lua, 3, tn_earlier_name(catalog, field->was, i));
        }
        return 1;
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

static void make_metatable(lua_State *lua, tn_lua_table_kind kind, const luaL_Reg *methods) {
    tn_lua_push_metatable_of(lua, kind);
    if (methods) luaL_setfuncs(lua, methods, 0);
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
        {"__index", tn_lua_read_copy}, {"__newindex", write_frozen}, {"__len", measure_contents}, {NULL, NULL}};
    make_metatable(lua, TN_LUA_SHARED, shared);
    make_metatable(lua, TN_LUA_FROZEN, frozen);
    make_metatable(lua, TN_LUA_LIVE, NULL);
    make_metatable(lua, TN_LUA_LOOSE, NULL);
}
