// Sequences: coroutines that the tick wakes.
#ifndef TN_SCRIPT_SEQUENCES_H
#define TN_SCRIPT_SEQUENCES_H

#include "machine.h"

// Saves hold these numbers.
typedef enum tn_lua_wait {
    TN_LUA_WAITS_TIME,
    TN_LUA_WAITS_TICK, // and is then given dt
    TN_LUA_WAITS_TEST,
    TN_LUA_WAITS_MESSAGE,
    TN_LUA_HAS_MESSAGE, // which came while the game was suspended
    TN_LUA_IS_LOST,     // a load could not bring it back, and its script has yet to hear
    TN_LUA_STARTS_AGAIN,
} tn_lua_wait;

// A userdata in TN_LUA_SEQUENCES.
typedef struct tn_lua_sequence {
    int64_t number;
    tn_entity owner;
    lua_State *thread;
    int argument_count;
    tn_lua_wait wait;
    double due; // by tn_lua_now
    bool is_running, is_stopped;
    bool is_test; // it goes on while the game is suspended, and is not state

    bool has_journal, is_replaying, has_warned;
    uint64_t wait_signature;
    uint64_t open_call; // the signature of a call that has not returned
    lua_Integer journal_length, replayed;
    size_t journal_bytes;
} tn_lua_sequence;

// The number of a test, which takes none from the game.
enum { TN_LUA_TEST_SEQUENCE = -1 };

// Its user values.
enum {
    TN_LUA_THREAD = 1,
    TN_LUA_BODY,
    TN_LUA_BODY_FILE, // the key of the file that defines its function, or nil
    TN_LUA_BODY_NAME, // that function's global name, or nil
    TN_LUA_ARGUMENTS,
    TN_LUA_JOURNAL,
    TN_LUA_AWAITED, // a test, the name of a message, or the message that has come
    TN_LUA_PART_COUNT = TN_LUA_AWAITED
};

// ---- sequences.c ----

int tn_lua_push_part(lua_State *lua, const tn_lua_sequence *sequence, int part);
// Pops the value.
void tn_lua_set_part(lua_State *lua, const tn_lua_sequence *sequence, int part);

// NULL when it has ended.
tn_lua_sequence *tn_lua_find_sequence(lua_State *lua, int64_t number);
tn_lua_sequence *tn_lua_new_sequence(lua_State *lua, int64_t number, tn_entity owner);
void tn_lua_drop_sequence(lua_State *lua, tn_lua_sequence *sequence);
// Whether it was stopped, or its entity has died. Such a one may linger, but never runs again.
bool tn_lua_is_over(const tn_step *step, const tn_lua_sequence *sequence);
bool tn_lua_is_sequence_thread(lua_State *lua);

// Pops a function and its arguments, and runs the sequence with them as far as its first wait.
tn_status tn_lua_begin_sequence(lua_State *lua, tn_lua_sequence *sequence, int argument_count);
// Pops what its wait returns, and runs it to the next. The sequence may be gone afterwards.
void tn_lua_wake(lua_State *lua, tn_lua_sequence *sequence, int result_count);
// Runs it against its journal, from its name and arguments. False, with a mistake noted, when it does not come to rest
// at its saved wait.
bool tn_lua_replay(lua_State *lua, tn_lua_sequence *sequence);
// Each pushes a global function of the file that it came from, or else nil. The second takes the one it is named after.
int tn_lua_push_global_of(lua_State *lua, const tn_lua_sequence *sequence, const char *name);
int tn_lua_push_named_body(lua_State *lua, const tn_lua_sequence *sequence);

// `e:start`.
int tn_lua_start_owned(lua_State *lua);

// ---- waits.c ----

void tn_lua_add_waits(lua_State *lua);
// A bare coroutine.yield().
int tn_lua_wait_a_tick(lua_State *lua);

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
// Has the frame wake sequences.
void tn_lua_declare_waking(lua_State *lua);

// ---- testing.c ----

// Starts the test that tn_run_lua_test has asked for.
void tn_lua_start_test(lua_State *lua);

#endif
