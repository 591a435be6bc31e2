// The budget of one call, and the errors that no script can catch.
//
// A machine counts instructions in one of two ways, which it keeps for life. In format 1 it uses Lua's count hook,
// under which Lua traces every instruction. In format 2, rewriting.c puts charges in the text. They take from a
// counter, an upvalue that all functions share, and call TN_LUA_PAY when that runs out. The hook is then set only to
// interrupt.
#ifndef TN_SCRIPT_BUDGET_H
#define TN_SCRIPT_BUDGET_H

#include "machine.h"

// ---- The counter ----

// A method of strings, as the operators are. A script that calls it only pays sooner.
#define TN_LUA_PAY "__budget_pay"
int tn_lua_pay(lua_State *lua);

// For a new machine. It makes the counter, if the game's format has one.
void tn_lua_prepare_counter(lua_State *lua);
// For the top level on top of the stack. Its upvalues are _ENV, then the counter, and then the counter again, which
// marks it: no other function has that twice.
void tn_lua_join_counter(lua_State *lua);
// The upvalue must exist. The counter's value is no part of any script's state.
bool tn_lua_is_counter(lua_State *lua, int function, int upvalue);
// Whether the frame runs a whole chunk. It has been through lua_getinfo with "S".
bool tn_lua_is_top_level(lua_State *lua, lua_Debug *frame);
// Takes from the entry's budget what the counter has lost, and fills that again. It raises nothing.
void tn_lua_read_counter(const tn_scripts *scripts, tn_lua_entry *entry);

// ---- The budget ----

// Readies a thread that is new, or whose entry is.
void tn_lua_start_counting(lua_State *lua);
// For an entry that has been renewed: forgets the instructions that are not yet paid for.
void tn_lua_count_anew(const tn_scripts *scripts, lua_State *lua);
// Takes a nested call's cost from the script that led to it, and goes on counting for that.
void tn_lua_pass_on_cost(const tn_scripts *scripts, const tn_lua_entry *ended);
// Takes work that C does from the budget, in instructions, and raises the error that nothing catches once it is spent.
void tn_lua_charge(lua_State *lua, double cost);
// Raises an error that nothing catches. The call fails with `status`.
_Noreturn void tn_lua_abort(lua_State *lua, tn_status status, const char *reason);
// The same, for a failure that has been reported.
_Noreturn void tn_lua_abort_quietly(lua_State *lua, tn_status status);
// Whom to blame for LUA_ERRMEM: the script, if the heap is at its limit, and otherwise the program's memory.
tn_status tn_lua_full_heap_status(const tn_scripts *scripts);
// For what catches errors: raises again one that may not be caught.
void tn_lua_pass_abort(lua_State *lua, int outcome);
// A lua_Alloc, whose user is the tn_scripts.
void *tn_lua_allocate(void *user, void *block, size_t old_size, size_t new_size);

#endif
