// A sequence's journal: the result of each call that it made to the API, and of each read of `state`.
//
// Lua cannot write out a coroutine. So a load runs the sequence's function again, and answers each call from the
// journal instead of making it. In the journal, a call is one integer, which holds a hash of its name and arguments and
// the count of its results, and then those results.
#ifndef TN_SCRIPT_JOURNAL_H
#define TN_SCRIPT_JOURNAL_H

#include "signatures.h"

enum { TN_LUA_MOST_JOURNAL_BYTES = 1024 * 1024 };

int tn_lua_journal_call(lua_State *lua, const char *name, lua_CFunction function, tn_lua_call_kind kind);

// Calls `function` on the running C function's own arguments, or answers for it from the journal. Either way, returns
// the count of the results on top of the stack. `function` may not run a script's code, except under a new entry.
static inline int tn_lua_journal(lua_State *lua, const char *name, lua_CFunction function, tn_lua_call_kind kind) {
    const tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (entry->sequence) return tn_lua_journal_call(lua, name, function, kind);
    int count = function(lua);
    if (entry->fault.status) tn_lua_check_fault(lua);
    return count;
}

// Adds functions to the table on top of the stack, each of which goes through the journal. Their names must be static.
void tn_lua_add_journalled(lua_State *lua, const luaL_Reg *functions);

bool tn_lua_is_journalling(lua_State *lua);
bool tn_lua_is_replaying(lua_State *lua);
// For what catches an error, which is on top of the stack: if a call raised it, the replay must raise it too.
void tn_lua_journal_failure(lua_State *lua);

// A wait is a call whose results come later.
void tn_lua_record(lua_State *lua, struct tn_lua_sequence *sequence, uint64_t signature, int count);
// Pushes the results and returns their count, or returns -1 at the end of the journal.
int tn_lua_recall(lua_State *lua, struct tn_lua_sequence *sequence, const tn_lua_signed_call *made);
// Frees it. The sequence goes on, but a save will lose it.
void tn_lua_drop_journal(lua_State *lua, struct tn_lua_sequence *sequence);

#endif
