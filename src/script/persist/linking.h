// Joining what lasts to the newest code, after a load or a reload.
//
// A load reads `state` before the top levels run, so at first each function and class in it is a stand-in, which knows
// only its path. A reload leaves the old ones there. Either way they are then replaced with what their paths lead to.
#ifndef TN_SCRIPT_LINKING_H
#define TN_SCRIPT_LINKING_H

#include "script/vm/sequence_record.h"

// Replaces the path on top of the stack with a stand-in of that type. A top level can already call or index it, once
// it has defined the real one.
void tn_lua_make_stand_in(lua_State *lua, int type);

// Pops a metatable or nil, and gives it to a plain table.
void tn_lua_give_metatable(lua_State *lua, int table);

// Pushes a new set of links, which gathers the values to replace.
void tn_lua_push_links(lua_State *lua);
// Pops a path. `is_as_defined` is for a table of data that a top level made: see tn_lua_is_as_defined.
void tn_lua_add_link(lua_State *lua, int links, int value, bool is_as_defined);
// Pops a table that came from a save, in which values are to be replaced.
void tn_lua_add_holder(lua_State *lua, int links);
// Replaces the value on top of the stack, if that has been linked.
void tn_lua_use_link(lua_State *lua, int links);
// Makes the replacements that have been added since the last call. A stand-in whose path leads nowhere becomes nil,
// and is reported with this severity. Returns whether there was none.
bool tn_lua_link(lua_State *lua, int links, tn_severity severity);

// For a reload, between running the files and giving new paths.
void tn_lua_link_reloaded(lua_State *lua);

// After a replay: an object that the sequence made and put in `state` gives way, in its locals, to the saved one.
void tn_lua_link_remade(lua_State *lua, int links, const tn_lua_sequence *sequence);

#endif
