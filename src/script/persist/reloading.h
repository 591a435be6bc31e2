// Bringing the files of Lua up to date with the game's scripts.
#ifndef TN_SCRIPT_RELOADING_H
#define TN_SCRIPT_RELOADING_H

#include "script/vm/machine.h"

// Runs the top level of each file that is new or edited, requires one that runs, or is changed by one that runs. False
// after reporting an error.
bool tn_lua_run_files(lua_State *lua);

#endif
