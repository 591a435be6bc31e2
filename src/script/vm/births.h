// The order in which tables, functions and coroutines were made, which is their order as keys.
//
// Lua tells its allocator what kind of object a new block is for. Each of these gets a serial number just before its
// block, so a snapshot takes that too. Only the order of the numbers means anything.
#ifndef TN_SCRIPT_BIRTHS_H
#define TN_SCRIPT_BIRTHS_H

#include "machine.h"

// Resizes a block of the heap, with the arguments of a lua_Alloc.
void *tn_lua_resize_block(tn_scripts *scripts, void *block, size_t old_size, size_t new_size);

// For a machine whose library is whole. It raises an error if this build of Lua keeps its objects in another way.
void tn_lua_prepare_births(lua_State *lua);

// Of a table, a function or a coroutine. The library's plain C functions come before all else.
uint64_t tn_lua_birth_of(lua_State *lua, int index);
// From now on it counts as the newest, unless it is a plain C function.
void tn_lua_renew_birth(lua_State *lua, int index);

#endif
