// Writing a journal, and answering from it.
#include "journal.h"

#include "sequences.h"
#include "tables.h"
#include "values.h"

#include "base/hash.h"

#include <math.h>

// The low bits of a call's integer.
enum { COUNT_MASK = 0xFF, HAS_FAILED = 0x100, IS_STATE_READ = 0x200, FLAG_MASK = 0x3FF };
enum { VALUE_BYTES = 8, DEEPEST_SIGNED = 3, DEEPEST_COPIED = 32 };

bool tn_lua_is_journalling(lua_State *lua) {
    const tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    return sequence && sequence->has_journal;
}

bool tn_lua_is_replaying(lua_State *lua) {
    const tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    return sequence && sequence->is_replaying;
}

// ---- Signatures ----

static uint64_t sign_value(lua_State *lua, int index, int depth);

// What is in `state` now says nothing of what was there then, so a table that is or may become shared is not opened.
static uint64_t sign_table(lua_State *lua, int index, int depth) {
    uint64_t sum = 0;
    if (depth == DEEPEST_SIGNED || tn_lua_kind_of(lua, index) != TN_LUA_PLAIN) return 0;
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        tn_lua_charge(lua, 1);
        sum += tn_hash_mix(sign_value(lua, -2, depth + 1), sign_value(lua, -1, depth + 1));
    }
    return sum;
}

static uint64_t sign_value(lua_State *lua, int index, int depth) {
    int type = lua_type(lua, index);
    uint64_t bits = 0;
    if (lua_isinteger(lua, index)) {
        bits = (uint64_t)lua_tointeger(lua, index);
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    } else if (type == LUA_TSTRING) {
        bits = tn_hash_bytes(lua_tostring(lua, index), lua_rawlen(lua, index));
    } else if (type == LUA_TLIGHTUSERDATA) {
        tn_lua_handle handle = tn_lua_to_handle(lua, index);
        bits = handle.entity.bits + (handle.view ? tn_hash_string(tn_lua_view_name(lua, handle.view)) : 0);
    } else {
        bits = type == LUA_TTABLE ? sign_table(lua, index, depth) : (uint64_t)lua_toboolean(lua, index);
    }
    return tn_hash_mix((uint64_t)type, bits);
}

uint64_t tn_lua_sign(lua_State *lua, const char *name, tn_lua_call_kind kind) {
    uint64_t hash = tn_hash_string(name);
    for (int i = 1; i <= lua_gettop(lua); i++) hash = tn_hash_mix(hash, sign_value(lua, i, 0));
    return (hash & ~(uint64_t)FLAG_MASK) | (kind == TN_LUA_READS_STATE ? IS_STATE_READ : 0);
}

// ---- Results ----

// A list that the API gave is the script's to change, so the journal keeps a copy. Returns about how many bytes it is.
static size_t push_copy(lua_State *lua, int index, int depth) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    bool has_metatable = lua_istable(lua, index) && lua_getmetatable(lua, index);
    if (has_metatable) lua_pop(lua, 1);
    if (!lua_istable(lua, index) || has_metatable || depth == DEEPEST_COPIED) {
        lua_pushvalue(lua, index);
        return VALUE_BYTES + (lua_type(lua, index) == LUA_TSTRING ? lua_rawlen(lua, index) : 0);
    }
    size_t size = VALUE_BYTES;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        tn_lua_charge(lua, 1);
        lua_pushvalue(lua, -2);
        size += push_copy(lua, -2, depth + 1);
        lua_rawset(lua, -5);
    }
    return size;
}

void tn_lua_record(lua_State *lua, tn_lua_sequence *sequence, uint64_t signature, int count) {
    if (!sequence->has_journal) return;
    int first = lua_gettop(lua) - count + 1;
    luaL_checkstack(lua, 8, NULL);
    tn_lua_push_part(lua, sequence, TN_LUA_JOURNAL);
    lua_Integer length = sequence->journal_length;
    lua_pushinteger(lua, (lua_Integer)(signature | ((uint64_t)count & COUNT_MASK)));
    lua_rawseti(lua, -2, ++length);
    sequence->journal_bytes += VALUE_BYTES;
    for (int i = 0; i < count; i++) {
        sequence->journal_bytes += push_copy(lua, first + i, 0);
        lua_rawseti(lua, -2, ++length);
    }
    sequence->journal_length = length;
    lua_pop(lua, 1);
    if (sequence->journal_bytes <= TN_LUA_MOST_JOURNAL_BYTES && count <= COUNT_MASK) return;
    sequence->has_journal = false;
    lua_pushnil(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_JOURNAL);
}

int tn_lua_recall(lua_State *lua, tn_lua_sequence *sequence, uint64_t signature) {
    tn_lua_push_part(lua, sequence, TN_LUA_JOURNAL);
    int journal = lua_gettop(lua);
    // The replay of a long life is one call, so each step of it earns the budget anew.
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    entry->budget = tn_lua_scripts(lua)->desc.most_instructions;
    while (sequence->replayed < sequence->journal_length) {
        lua_rawgeti(lua, journal, ++sequence->replayed);
        uint64_t call = (uint64_t)lua_tointeger(lua, -1);
        int count = (int)(call & COUNT_MASK);
        lua_pop(lua, 1);
        sequence->replayed += count;
        if ((call & ~(uint64_t)(COUNT_MASK | HAS_FAILED)) != signature) {
            if (call & IS_STATE_READ) continue;
            tn_lua_doom(lua, TN_SEQUENCE_LOST, "it makes another call here than it made before the save");
        }
        luaL_checkstack(lua, count + 1, NULL);
        for (lua_Integer at = sequence->replayed - count + 1; at <= sequence->replayed; at++) {
            lua_rawgeti(lua, journal, at);
            push_copy(lua, -1, 0);
            lua_remove(lua, -2);
        }
        lua_remove(lua, journal);
        return call & HAS_FAILED && count ? lua_error(lua) : count;
    }
    lua_pop(lua, 1);
    return -1;
}

// ---- Calls ----

int tn_lua_journal_call(lua_State *lua, const char *name, lua_CFunction function, tn_lua_call_kind kind) {
    tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    uint64_t signature = sequence->has_journal ? tn_lua_sign(lua, name, kind) : 0;
    if (sequence->is_replaying) {
        int recalled = tn_lua_recall(lua, sequence, signature);
        if (recalled < 0) tn_lua_doom(lua, TN_SEQUENCE_LOST, "it makes a call here, where it was waiting in the save");
        return recalled;
    }
    sequence->open_call = signature;
    int count = function(lua);
    tn_lua_check_fault(lua);
    sequence->open_call = 0;
    tn_lua_record(lua, sequence, signature, count);
    return count;
}

void tn_lua_journal_failure(lua_State *lua) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    entry->fault.status = TN_OK;
    if (!entry->sequence || !entry->sequence->open_call) return;
    uint64_t signature = entry->sequence->open_call;
    entry->sequence->open_call = 0;
    tn_lua_record(lua, entry->sequence, signature | HAS_FAILED, 1);
}

static int call_listed(lua_State *lua) {
    const luaL_Reg *listed = lua_touserdata(lua, lua_upvalueindex(1));
    return tn_lua_journal(lua, listed->name, listed->func, TN_LUA_ACTS);
}

void tn_lua_add_journalled(lua_State *lua, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        *(luaL_Reg *)lua_newuserdatauv(lua, sizeof *functions, 0) = *functions;
        lua_pushcclosure(lua, call_listed, 1);
        lua_setfield(lua, -2, functions->name);
    }
}
