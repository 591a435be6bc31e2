// What the machine keeps of each sequence. The journal writes to it, and sequences/ runs it.
#ifndef TN_SCRIPT_SEQUENCE_RECORD_H
#define TN_SCRIPT_SEQUENCE_RECORD_H

#include "machine.h"

// Saves hold these numbers.
typedef enum tn_lua_wait {
    TN_LUA_WAITS_TIME,
    TN_LUA_WAITS_TICK, // and is then given dt
    TN_LUA_WAITS_TEST,
    TN_LUA_WAITS_MESSAGE,
    TN_LUA_HAS_MESSAGE, // which came while the game was suspended
    TN_LUA_IS_LOST,     // a load could not bring it back, and its script has yet to hear
    TN_LUA_WAITS_CHOICE,
    TN_LUA_STARTS_AGAIN, // which is never saved
} tn_lua_wait;

// A save adds this to the wait of a sequence whose time stands still.
enum { TN_LUA_IS_PARKED = 32 };

// A userdata in TN_LUA_SEQUENCES.
typedef struct tn_lua_sequence {
    int64_t number;
    tn_entity owner;
    lua_State *thread;
    int argument_count;
    tn_lua_wait wait;
    double due;     // by tn_lua_now; at a menu, its place in their queue; while it is parked, the time that is left
    bool is_parked; // its entity rests, so it is neither a sleeper nor a waiter. One at a menu never is.
    bool is_running, is_stopped;
    bool is_test; // it goes on while the game is suspended, and is not state

    bool has_journal, is_replaying, has_warned;
    uint64_t wait_signature;
    uint64_t open_call; // the signature of a call that has not returned
    lua_Integer journal_length, replayed;
    size_t journal_bytes;  // about what it takes in a save
    size_t journal_weight; // and in the heap
    uint64_t edition;      // of the game that wrote the journal; see signatures.h
    bool is_edited;        // the game that replays it is another
} tn_lua_sequence;

// The number of a test, which takes none from the game.
enum { TN_LUA_TEST_SEQUENCE = -1 };

// Its user values.
enum {
    TN_LUA_THREAD = 1,
    TN_LUA_BODY,
    TN_LUA_BODY_FILE, // the key of the file that defines its function, or nil
    TN_LUA_BODY_NAME, // that function's global name there, or else its path, or nil
    TN_LUA_ARGUMENTS,
    TN_LUA_JOURNAL,
    TN_LUA_AWAITED, // a test, the name of a message, or the message that has come
    TN_LUA_MENU,    // the last that it opened
    TN_LUA_PART_COUNT = TN_LUA_MENU
};

// One that waits for a message has no time, so whether it is parked decides nothing.
static inline bool tn_lua_is_frozen(const tn_lua_sequence *sequence) {
    return sequence->is_parked && sequence->wait != TN_LUA_WAITS_MESSAGE;
}

int tn_lua_push_part(lua_State *lua, const tn_lua_sequence *sequence, int part);
// Pops the value.
void tn_lua_set_part(lua_State *lua, const tn_lua_sequence *sequence, int part);

// NULL when it has ended.
tn_lua_sequence *tn_lua_find_sequence(lua_State *lua, int64_t number);
tn_lua_sequence *tn_lua_new_sequence(lua_State *lua, int64_t number, tn_entity owner);
bool tn_lua_is_sequence_thread(lua_State *lua);
// Whether a sequence waits for this message. It raises no error, so it may be called from outside Lua.
bool tn_lua_is_awaited(lua_State *lua, const char *message);

#endif
