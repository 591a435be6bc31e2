// The saved tables that a sequence's locals lead to.
//
// A replay makes the sequence's tables again. One that the sequence had put in an object, or in `state`, would then be
// two: its own and the save's. So a save lists which of them it holds, by their turn in a walk that a replay repeats.
#ifndef TN_SCRIPT_HELD_H
#define TN_SCRIPT_HELD_H

#include "encoding.h"

#include "script/vm/sequence_record.h"

// Pushes the next named local of a waiting sequence, or returns false. `at` starts zeroed.
typedef struct tn_lua_local_cursor {
    int level, index;
} tn_lua_local_cursor;
bool tn_lua_push_next_local(lua_State *lua, const tn_lua_sequence *sequence, tn_lua_local_cursor *at);

// Pushes that list, of the tables that the encoder has written.
void tn_lua_push_held(const tn_lua_encoder *encoder, const tn_lua_sequence *sequence);
// After a replay, notes in TN_LUA_REMADE which table of the list at `held` each one that it made stands for.
void tn_lua_match_held(lua_State *lua, const tn_lua_sequence *sequence, int held);

#endif
