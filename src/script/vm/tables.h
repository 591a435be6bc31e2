// Tables that watch their use, and the one order of keys.
//
// A shared table is part of `state`, or an argument of a sequence: the journal hears of each read. A frozen one is a
// read-only copy of a message, a list or Knowledge. A live one stands for a list, a map, a record or a
// vector in the store, and a loose one has done so; see api/parts.h. All are proxies. Their contents lie in a second
// table, under a key that no script can make, so that every access reaches a metamethod.
#ifndef TN_SCRIPT_TABLES_H
#define TN_SCRIPT_TABLES_H

#include "machine.h"
#include "table_kinds.h"

typedef enum tn_lua_private { TN_LUA_CONTENTS, TN_LUA_SHAPE_NAME, TN_LUA_SIBLINGS, TN_LUA_SHOWN } tn_lua_private;

// Handles of the last view, which is never given out.
static inline const void *tn_lua_private_key(tn_lua_private which) {
    return (const void *)(UINTPTR_MAX - which); // NOLINT(performance-no-int-to-ptr): a key, never followed
}

// The contents of a live part. Only that of a resource has a world.
enum { TN_LUA_PART_OWNER = 1, TN_LUA_PART_KEY, TN_LUA_PART_WORLD };
enum { TN_LUA_DEEPEST_PART = 512 };

// What the library asks of a part's metatable. Each takes the part first.
#define TN_LUA_KEYS "__keys"     // gives a plain table with the same keys
#define TN_LUA_LOOP "__loop"     // may give an iterator, for both `pairs` and `ipairs`
#define TN_LUA_INSERT "__insert" // these three may do the work of a function of `table`, and then give one value
#define TN_LUA_REMOVE "__remove"
#define TN_LUA_ARRANGE "__arrange" // takes the sorted items

// ---- proxies.c ----

void tn_lua_prepare_tables(lua_State *lua);
// Any other value counts as plain.
tn_lua_table_kind tn_lua_kind_of(lua_State *lua, int index);
// Pushes the table that raw access should use: a proxy's contents, or else the value itself.
void tn_lua_push_contents(lua_State *lua, int index);
// Replaces the table on top of the stack with a proxy that has it as contents. A frozen record takes the name of
// its shape, so that a wrong field is an error.
void tn_lua_proxy(lua_State *lua, tn_lua_table_kind kind, const char *shape);
// Pops the contents, and makes the table at that absolute index their proxy.
void tn_lua_make_proxy(lua_State *lua, int table, tn_lua_table_kind kind, const char *shape);
void tn_lua_push_metatable_of(lua_State *lua, tn_lua_table_kind kind);
// The __index of a frozen table, which suits a loose one too. It may give no result for nil.
int tn_lua_read_copy(lua_State *lua);
// If the first argument is a part, calls that member of its metatable on the first `count` arguments. Returns whether
// that gave a value, which is then pushed.
bool tn_lua_ask_part(lua_State *lua, const char *member, int count);
// Pushes that name, or nil.
void tn_lua_push_shape_name(lua_State *lua, int frozen);
// Whether it is a table with no metatable, and no class.
bool tn_lua_is_bare_table(lua_State *lua, int index);
// Whether it is a plain table that has served as a metatable or has a metamethod, or is an object that keeps a table of
// methods under a name that starts with two underscores.
bool tn_lua_is_class(lua_State *lua, int index);
// Pushes the metatable that a script gave a table, if there is one.
bool tn_lua_push_own_metatable(lua_State *lua, int index);
// Whether that metatable asks for weak keys.
bool tn_lua_has_weak_keys(lua_State *lua, int index);
// For the metatable on top of the stack, which is no script's.
void tn_lua_mark_built_in(lua_State *lua);
// Makes a bare table shared, with all that it reaches. Any other value is left alone.
void tn_lua_share(lua_State *lua, int index);
// Makes a plain table one with a shared one, whose contents it takes. Both indexes are absolute.
void tn_lua_join(lua_State *lua, int index, int shared);
// Makes a shared table plain again, which counts as a write.
void tn_lua_unshare(lua_State *lua, int index);

static inline bool tn_lua_is_part(lua_State *lua, int index) {
    return tn_lua_kind_of(lua, index) >= TN_LUA_LIVE;
}

// ---- Raw access to plain tables ----

static inline bool tn_lua_is_in_set(lua_State *lua, int set, int index) {
    lua_pushvalue(lua, index);
    bool is_there = lua_rawget(lua, set) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_there;
}

// Returns false if the value was in the set already.
static inline bool tn_lua_add_to_set(lua_State *lua, int set, int index) {
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -1);
    bool is_new = lua_rawget(lua, set) == LUA_TNIL;
    lua_pop(lua, is_new ? 1 : 2);
    if (is_new) lua_pushboolean(lua, true);
    if (is_new) lua_rawset(lua, set);
    return is_new;
}

static inline void tn_lua_copy_fields(lua_State *lua, int from, int into) {
    for (lua_pushnil(lua); lua_next(lua, from); lua_rawset(lua, into)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
}

// ---- keys.c ----

void tn_lua_prepare_keys(lua_State *lua);
// Pushes an array of a plain table's keys: numbers, strings, flags and entities, each kind ascending, then components
// and live parts, and then tables, functions and coroutines as they were made.
// Returns how many there are. With `others`, the keys after the entities are left out, and counted there.
lua_Integer tn_lua_push_keys(lua_State *lua, int index, int *others);
// The same with every key, for a table that may well be asked again. The array is kept, so nothing may change it.
void tn_lua_push_kept_keys(lua_State *lua, int index);
// Call it when a key's place in that order has changed.
void tn_lua_forget_orders(lua_State *lua);
// Lua's `next` in that order, for a call of exactly two arguments. The journal does not hear of it.
int tn_lua_next_key(lua_State *lua);

#endif
