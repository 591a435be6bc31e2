// The scripts' part in hashes, snapshots and saves.
//
// Their part of a save is a row of values, in the form of encoding.h:
//
//     the format, the last sequence's number, and the time that sequences have stood still
//     for each file that has `state`: its key, and that table; then nil
//     the set of callbacks that are switched off
//     for each sequence: its number, and the values that put_sequence lists; then nil
#ifndef TN_SCRIPT_SAVING_H
#define TN_SCRIPT_SAVING_H

#include "sequences.h"

enum { TN_LUA_SAVE_FORMAT = 1 };

// ---- saving.c ----

void tn_lua_declare_state(tn_setup *setup, tn_scripts *scripts);
tn_status tn_lua_save(void *user, tn_step *game, tn_output output);
// Of the values of the local variables, in every function that the sequence is waiting in.
uint64_t tn_lua_hash_locals(lua_State *lua, const tn_lua_sequence *sequence);

// ---- loading.c ----

tn_status tn_lua_load(void *user, tn_step *game, const void *bytes, size_t size, bool drop_missing);
// Calls on_sequence_lost for one that a load could not bring back, and ends it.
void tn_lua_mourn(lua_State *lua, tn_lua_sequence *sequence);

#endif
