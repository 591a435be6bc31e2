// The one list of what scripts can use.
#ifndef TN_SCRIPT_INSTALL_H
#define TN_SCRIPT_INSTALL_H

#include "script/vm/machine.h"

// A tn_scripts' `install`.
int tn_lua_install(lua_State *lua);

#endif
