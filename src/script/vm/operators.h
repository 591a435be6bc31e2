// Lua's `^`, `#` and `..` as format 2 has them. Stock Lua leaves a power to the C library, a table's length to how the
// table happens to lie in memory, and the sign of a NaN to the processor. None of them has a hook, so the text of a
// script is rewritten to call functions in their place.
#ifndef TN_SCRIPT_OPERATORS_H
#define TN_SCRIPT_OPERATORS_H

#include "machine.h"

// The functions are methods of strings, which code can reach with no variable, whatever its _ENV is. Each takes the
// operands, and then their names for an error to give: "count,.speed,," is a variable, a field and something else.
#define TN_LUA_POWER "__operator_power"
#define TN_LUA_LENGTH "__operator_length"
#define TN_LUA_JOIN "__operator_join"

static inline bool tn_lua_is_portable(lua_State *lua) {
    return tn_lua_scripts(lua)->game->has_portable_operators;
}

// Call it once strings have their other methods.
void tn_lua_prepare_operators(lua_State *lua);
// As luaL_loadbufferx, for text that has a zero after it. It may raise a memory error.
int tn_lua_load_text(lua_State *lua, const char *text, size_t size, const char *name);

// These follow the game's format, so that the library agrees with the operators.
double tn_lua_power(lua_State *lua, double base, double exponent);
// As luaL_len and lua_rawlen.
lua_Integer tn_lua_length(lua_State *lua, int index);
lua_Integer tn_lua_raw_length(lua_State *lua, int index);
// For a value that is about to become text or bytes: takes the sign off a NaN.
void tn_lua_settle_nan(lua_State *lua, int index);

#endif
