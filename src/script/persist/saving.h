// The scripts' part in hashes, snapshots and saves.
//
// Their part of a save is a row of values, in the form of encoding.h:
//
//     the format, the last sequence's number, and the time that sequences have stood still
//     for each file that has `state`: its key, and that table; then nil
//     the set of callbacks that are switched off
//     since format 2: the sources that each of those came from, and the callbacks that are owed; see updates.h
//     since format 2: what play has added elsewhere for all of that; see additions.h
//     for each sequence: its number, and the values that put_sequence lists; then nil
//     true, if play has asked for previous values that the scripts gave no sign of needing; otherwise nothing
#ifndef TN_SCRIPT_SAVING_H
#define TN_SCRIPT_SAVING_H

#include "script/vm/sequence_record.h"

enum { TN_LUA_SAVE_FORMAT = 2 };

// ---- saving.c ----

void tn_lua_declare_state(tn_setup *setup, tn_scripts *scripts);
tn_status tn_lua_save(void *user, tn_step *game, tn_output output);
// As tn_lua_protect, past the heap's limit: a walk of the state needs memory of its own, and play may have left none.
tn_status tn_lua_protect_with_room(tn_scripts *scripts, tn_step *step, lua_CFunction work, void *data);

typedef struct tn_lua_locals {
    uint64_t whole, without_texts;
} tn_lua_locals;

// Of the values of the local variables, in every function that the sequence is waiting in.
tn_lua_locals tn_lua_hash_locals(lua_State *lua, const tn_lua_sequence *sequence);

// ---- loading.c ----

tn_status tn_lua_load(void *user, tn_step *game, const void *bytes, size_t size, bool drop_missing);

#endif
