// A program's own functions, and the values that pass between it and Lua.
#ifndef TN_SCRIPT_NATIVES_H
#define TN_SCRIPT_NATIVES_H

#include "script/vm/machine.h"

// Gives the library those of the program's functions that this game has.
void tn_lua_install_natives(lua_State *lua);
void tn_lua_push_value(lua_State *lua, const tn_lua_value *value);
// What the result points at is kept alive by the table at `anchor`.
tn_lua_value tn_lua_read_value(lua_State *lua, int index, int anchor);

#endif
