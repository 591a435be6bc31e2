// Any value as text that is the same in every run.
#ifndef TN_SCRIPT_TEXT_H
#define TN_SCRIPT_TEXT_H

#include "machine.h"

// As luaL_tolstring, but with no address and no sign on a NaN.
const char *tn_lua_push_text(lua_State *lua, int index, size_t *length);

#endif
