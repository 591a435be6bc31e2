// Tables that watch their use, and the one order of keys.
//
// A shared table is part of `state`, or an argument of a sequence: the journal hears of each read. A frozen one is a
// read-only copy of a message, a list or Knowledge. Both are hollow. Their contents lie in a second table, under a key
// that no script can make, so that every access reaches a metamethod.
#ifndef TN_SCRIPT_TABLES_H
#define TN_SCRIPT_TABLES_H

#include "machine.h"

typedef enum tn_lua_table_kind { TN_LUA_PLAIN, TN_LUA_SHARED, TN_LUA_FROZEN } tn_lua_table_kind;

// ---- hollow.c ----

void tn_lua_prepare_tables(lua_State *lua);
// Any other value counts as plain.
tn_lua_table_kind tn_lua_kind_of(lua_State *lua, int index);
// Pushes the table that raw access should use: a hollow one's contents, or else the value itself.
void tn_lua_push_contents(lua_State *lua, int index);
// Replaces the table on top of the stack with a hollow one that has it as contents. A frozen record takes the name of
// its shape, so that a wrong field is an error.
void tn_lua_enclose(lua_State *lua, tn_lua_table_kind kind, const char *shape);
// Pushes that name, or nil.
void tn_lua_push_shape_name(lua_State *lua, int frozen);
// Makes a plain table shared, with all that it reaches. Any other value, and one with a metatable, is left alone.
void tn_lua_share(lua_State *lua, int index);
// Makes a shared table plain again, which counts as a write.
void tn_lua_unshare(lua_State *lua, int index);

// ---- order.c ----

// Pushes an array of a plain table's keys: numbers, strings, flags, then entities, each kind ascending. Returns how
// many there are. Other keys are left out, and counted in `others`; with NULL for that, they are an error.
lua_Integer tn_lua_push_keys(lua_State *lua, int index, int *others);

#endif
