// Lua's standard library, made safe and repeatable. Each part adds its functions to the table on top of the stack.
#ifndef TN_SCRIPT_LIBRARIES_H
#define TN_SCRIPT_LIBRARIES_H

#include "script/vm/machine.h"

void tn_lua_add_basics(lua_State *lua);
void tn_lua_add_coroutines(lua_State *lua);
void tn_lua_add_iteration(lua_State *lua);
void tn_lua_add_loading(lua_State *lua);
void tn_lua_add_math(lua_State *lua);
void tn_lua_add_strings(lua_State *lua);
void tn_lua_add_tables(lua_State *lua);
// After those.
void tn_lua_add_older_names(lua_State *lua);
// Last of all. It lets a message name a function that was called with no name, as by pcall.
void tn_lua_name_library(lua_State *lua);

#endif
