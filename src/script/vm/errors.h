// Raising Lua errors, and turning them into diagnostics.
#ifndef TN_SCRIPT_ERRORS_H
#define TN_SCRIPT_ERRORS_H

#include "machine.h"

// Raises an error at the script's line. The format is printf's.
_Noreturn void tn_lua_raise(lua_State *lua, const char *format, ...) TN_PRINTF(2, 3);
// Keeps an error's text, place and callers, while the stack still shows them. Only the first is kept.
void tn_lua_note_error(lua_State *lua, const char *text);
// The same, at the line where a function begins. The format is printf's.
void tn_lua_blame_function(lua_State *lua, int function, const char *format, ...) TN_PRINTF(3, 4);
// The text of the error on top of the stack.
const char *tn_lua_error_text(lua_State *lua);
// The script whose chunk has this source, or TN_LUA_NO_SCRIPT.
int tn_lua_script_of_source(const tn_lua_game *game, const char *source);
// Reports and forgets the error that was noted. One that was reported before is only counted.
void tn_lua_report(tn_scripts *scripts, tn_severity severity, tn_status status);
// Says how often each repeated error came.
void tn_lua_report_repeats(tn_lua_game *game);
// As diagnostics name it.
const char *tn_lua_script_path(const tn_lua_game *game, int script);

#endif
