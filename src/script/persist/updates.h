// What a load does about a game that has changed since its save: which scripts are owed on_start or on_upgrade, and
// which callbacks that overran get another chance.
#ifndef TN_SCRIPT_UPDATES_H
#define TN_SCRIPT_UPDATES_H

#include "script/vm/machine.h"

// At set-up. Has the frame make the calls that are owed, and follows what a reload has renamed.
void tn_lua_declare_updates(lua_State *lua);

// Pops a table such as TN_LUA_OWED, and makes it that, under the files' present keys.
void tn_lua_take_owed(lua_State *lua);
// Adds what is owed to each package that is new to the save, or of another version.
void tn_lua_owe_for_packages(lua_State *lua);

// Pushes a table that has, by the label of each callback that is switched off, a hash of each file that it came from.
void tn_lua_push_overrun_sources(lua_State *lua);
// Pops that, and the saved set of labels under it. Switches off those whose files are as they were.
void tn_lua_take_switched_off(lua_State *lua);

#endif
