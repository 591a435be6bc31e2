// Sequences: coroutines that the tick wakes.
#ifndef TN_SCRIPT_SEQUENCES_H
#define TN_SCRIPT_SEQUENCES_H

#include "script/vm/signatures.h"

#define TN_LUA_JOURNAL_IS_TOO_LONG "its journal has grown past 1 MiB, or past its share of the heap"

// ---- sequences.c ----

void tn_lua_drop_sequence(lua_State *lua, tn_lua_sequence *sequence);
// Whether it was stopped, or its entity has died. Such a one may linger, but never runs again.
bool tn_lua_is_over(const tn_step *step, const tn_lua_sequence *sequence);

// Pops a function and its arguments, and runs the sequence with them as far as its first wait.
tn_status tn_lua_begin_sequence(lua_State *lua, tn_lua_sequence *sequence, int argument_count);
// Pops what its wait returns, and runs it to the next. The sequence may be gone afterwards.
void tn_lua_wake(lua_State *lua, tn_lua_sequence *sequence, int result_count);
// Runs it against its journal, from its name and arguments. False, with an error noted, when it does not come to rest
// at its saved wait.
bool tn_lua_replay(lua_State *lua, tn_lua_sequence *sequence);
// Each pushes a global function of the file that it came from, or else nil. The second takes the one it is named after.
int tn_lua_push_global_of(lua_State *lua, const tn_lua_sequence *sequence, const char *name);
int tn_lua_push_named_body(lua_State *lua, const tn_lua_sequence *sequence);
// Pushes its name as a script or a message is given it. With none, that is nil, and the result NULL.
const char *tn_lua_push_sequence_name(lua_State *lua, const tn_lua_sequence *sequence);

// Adds start, stop and the waits to the table on top of the stack, and gives entities their `start`.
void tn_lua_add_sequence_api(lua_State *lua);

// ---- waits.c ----

void tn_lua_add_waits(lua_State *lua);
// A bare coroutine.yield().
int tn_lua_wait_a_tick(lua_State *lua);
// The sequence that is running, which must be able to wait in `function`.
tn_lua_sequence *tn_lua_check_sequence(lua_State *lua, const char *function);
// In a replay: pushes what the wait gave and returns the count, or returns -1 if it is the wait that was saved.
int tn_lua_replay_wait(lua_State *lua, tn_lua_sequence *sequence, const tn_lua_signed_call *call);

// ---- menus.c ----

// Adds choose and show_options to the table on top of the stack.
void tn_lua_add_menus(lua_State *lua);
// These put the sequence's menu in the queue of those that are open, and take it out if it is there.
void tn_lua_open_menu(lua_State *lua, const tn_lua_sequence *sequence);
void tn_lua_close_menu(lua_State *lua, const tn_lua_sequence *sequence);
// For a tn_menu_source whose `user` is a tn_lua_game.
tn_menu tn_lua_find_menu(const void *user, int player);
// Wakes those that this step's choices answer. Until the step's last call, a choice waits for a menu to open.
void tn_lua_answer_menus(tn_scripts *scripts, tn_step *step, bool is_last);

// ---- waking.c ----

// The main world's time: ticks, or seconds where it is not fixed.
double tn_lua_time(const tn_step *step);
// That time, less what the sequence has stood still for.
double tn_lua_now(lua_State *lua, const tn_step *step, const tn_lua_sequence *sequence);
// When a wait of this long, begun now, is due. That is always later than now, however the sum is rounded.
double tn_lua_time_after(lua_State *lua, const tn_step *step, const tn_lua_sequence *sequence, double span);
// Enters a sequence that has come to a wait where it will be found again.
void tn_lua_schedule(lua_State *lua, tn_lua_sequence *sequence);
void tn_lua_forget_waiter(lua_State *lua, const tn_lua_sequence *sequence);
// After a reload, has each sequence know its file and its message by their present names.
void tn_lua_renew_sequences(lua_State *lua);
// Has the frame wake sequences.
void tn_lua_declare_waking(lua_State *lua);

// ---- resting.c ----

// Whether it has an entity, which is not enabled.
bool tn_lua_rests(const tn_step *step, const tn_lua_sequence *sequence);
// For a sequence that is starting, and for one that is ending.
void tn_lua_note_owner(lua_State *lua, const tn_lua_sequence *sequence);
void tn_lua_forget_owner(lua_State *lua, const tn_lua_sequence *sequence);
// Parks a sequence that is waiting, if its entity rests. Returns whether it is parked.
bool tn_lua_park_if_resting(lua_State *lua, tn_lua_sequence *sequence);
// Parks and brings back the sequences of the entities that have been disabled or enabled since the last call.
void tn_lua_follow_resting(lua_State *lua);
// Brings back only those that wait for a message, which may be done at any time.
void tn_lua_recall_waiters(lua_State *lua);

// ---- testing.c ----

// Starts the test that tn_run_lua_test has asked for.
void tn_lua_start_test(lua_State *lua);

#endif
