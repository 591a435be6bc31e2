// How a journal tells one call from another.
//
// The signature of a call that writes or says something is two hashes: one of the whole call, and one that leaves out
// what is written. The second is enough where the game has been edited since, which a journal knows by its edition: a
// hash of the scripts that its package can see, and of content's earlier names.
#ifndef TN_SCRIPT_SIGNATURES_H
#define TN_SCRIPT_SIGNATURES_H

#include "sequence_record.h"

// A signature leaves its low bits to the journal, except for the last of these.
enum { TN_LUA_COUNT_BITS = 0xFF, TN_LUA_HAS_FAILED = 0x100, TN_LUA_IS_STATE_READ = 0x200 };

// The editions that no game has. The first is of the scripts' first save format, whose signatures are one hash each.
enum { TN_LUA_FIRST_EDITION, TN_LUA_MIXED_EDITION };

typedef enum tn_lua_call_kind {
    TN_LUA_ACTS,
    // A replay may pass over these: a constant that was put in `state` is shared before a save, and plain after it.
    TN_LUA_READS_STATE,
    // A function of the program's, such as `say`. Any argument but an entity may be what it says.
    TN_LUA_SAYS,
} tn_lua_call_kind;

// Its arguments are the first on the stack.
typedef struct tn_lua_signed_call {
    const char *name;
    tn_lua_call_kind kind;
    int argument_count;
    uint64_t signature;
} tn_lua_signed_call;

// Of the call whose arguments are all that the stack holds.
tn_lua_signed_call tn_lua_sign(lua_State *lua, const char *name, tn_lua_call_kind kind);
// Whether a call that the replay makes is the one that was saved, if need be under earlier names.
bool tn_lua_is_same_call(lua_State *lua, const tn_lua_sequence *sequence, const tn_lua_signed_call *call,
                         uint64_t saved);
// If the call gives beings' names, puts their present ones in the saved result on top of the stack.
void tn_lua_renew_result(lua_State *lua, const tn_lua_signed_call *call);
// A hash of the value on top of the stack, in which all texts and names are alike.
uint64_t tn_lua_hash_without_texts(lua_State *lua);

// Fills in one for each package.
void tn_lua_work_out_editions(const tn_catalog *catalog, uint64_t *editions);
uint64_t tn_lua_hash_source(const tn_catalog *catalog, uint32_t script);

#endif
