// Copies of the objects that a sequence can reach.
//
// No journal hears what a sequence does to a table that has a metatable of its own, or to what that holds. So a replay
// does it again, and needs copies: to start from the objects as they were, and to leave them as they were saved.
#ifndef TN_SCRIPT_COPIES_H
#define TN_SCRIPT_COPIES_H

#include "script/vm/sequence_record.h"

// Where a journal keeps the copies of its arguments as it began, if any was an object.
enum { TN_LUA_FIRST_COPIES = 0 };

// For a sequence that has its arguments, and a new journal.
void tn_lua_keep_first_copies(lua_State *lua, const tn_lua_sequence *sequence);
// Pushes a table that has, by each object that its arguments or its journal lead to, a copy of its fields.
void tn_lua_copy_objects(lua_State *lua, const tn_lua_sequence *sequence);
// The same, for the objects among the values of the table on top of the stack, which it replaces.
void tn_lua_copy_objects_among(lua_State *lua);
void tn_lua_put_objects_back(lua_State *lua, int copies);

#endif
