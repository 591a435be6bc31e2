// Which of the files that it requires a top level changes, as a mod does when it wraps one of the game's functions.
// Before such a file runs again those must too, or its change would be made twice. To look after each top level
// would cost a walk of a module for each of its users. So there is one look after them all, and a change counts as made
// by every file that could have made it.
#ifndef TN_SCRIPT_TOUCHES_H
#define TN_SCRIPT_TOUCHES_H

#include "machine.h"

// Notes how all that a file leads to stands now, unless that has been done.
void tn_lua_watch_required(lua_State *lua, int required);
// When the top levels have ended: fills TN_LUA_FILE_TOUCHED for those that ran, and ends the watch.
void tn_lua_note_touches(lua_State *lua);

// Of a table's own fields, or a function's upvalues. It depends on addresses, so it serves only to see a change.
lua_Integer tn_lua_fingerprint(lua_State *lua, int index);

#endif
