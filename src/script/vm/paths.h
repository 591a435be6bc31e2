// The names by which a save finds code again.
//
// When the top levels have run, each function and class that they lead to is given a path: the key of a file, and the
// steps from there. So what play makes later has none, wherever it is put. A path is a string, with a zero byte before
// each step. A step is a letter for its kind, and then a name or a number.
#ifndef TN_SCRIPT_PATHS_H
#define TN_SCRIPT_PATHS_H

#include "machine.h"

// Gives paths to what the files that have just run lead to.
void tn_lua_give_paths(lua_State *lua);
// Pushes the value's path, or nil. A table of plain data has none, unless the top level names it directly.
int tn_lua_push_path(lua_State *lua, int index);
// Pushes what the path at `path` leads to now, or nil.
int tn_lua_follow_path(lua_State *lua, int path);
// Whether the file in which the path begins has just run.
bool tn_lua_is_fresh_path(lua_State *lua, int path);
// Whether the value is a path, and not a plain name.
bool tn_lua_is_path(lua_State *lua, int index);
// Pushes its steps as Lua would spell them, such as "Door.open".
const char *tn_lua_spell_path(lua_State *lua, int path);
// Pushes the path as a message shows it, with its file.
const char *tn_lua_describe_path(lua_State *lua, int path);

// Whether a table holds a function itself, or has a metatable of a script's.
bool tn_lua_has_behaviour(lua_State *lua, int table);
// Whether a table has the very fields that its top level left in it. That is not asked of an object that holds other
// data, with which its own fields may have to agree.
bool tn_lua_is_as_defined(lua_State *lua, int table);
// Makes that so from now until it changes, or never so.
void tn_lua_set_as_defined(lua_State *lua, int table, bool is_as_defined);

// Pushes a table of the metamethods that play has added to a class with a path, if there are any.
bool tn_lua_push_added_metamethods(lua_State *lua, int class);
// Gives the value, if it is a plain table, those of them that it lacks. They count as play's.
void tn_lua_add_metamethods(lua_State *lua, int class, int added);

// Pushes a table that has each table in any file's `state`, except classes and what only they lead to. By each it has
// that file's freshness, or 0.
void tn_lua_push_tables_in_state(lua_State *lua);

#endif
