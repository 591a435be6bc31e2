// Collecting garbage so that no script can tell.
//
// A weak table would show when the collector ran, and that differs from run to run. Lua has no hook for the moment when
// a metatable gains a __mode. So its collector is stopped and we step it, and for as long as a step takes, no script's
// metatable has one. Lua still collects by itself when the heap is full.
#ifndef TN_SCRIPT_COLLECTOR_H
#define TN_SCRIPT_COLLECTOR_H

#include "machine.h"

void tn_lua_prepare_collector(lua_State *lua);
// As lua_setmetatable, for a metatable that a script can reach. It may raise an error.
void tn_lua_set_metatable(lua_State *lua, int index);
// The same in two parts, for a caller that sets the metatable at `index` in some other way.
void tn_lua_note_metatable(lua_State *lua, int index);
// Makes one of the registry's tables forget each key that nothing else holds.
void tn_lua_weaken_keys(lua_State *lua, int which);

#endif
