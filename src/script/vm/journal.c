// Writing a journal, and answering from it.
#include "journal.h"

#include "budget.h"
#include "sequence_record.h"
#include "tables.h"

enum { VALUE_BYTES = 8, DEEPEST_COPIED = 32 };
// About what Lua's heap gives to a place in an array, to the head of a string or a table, and to a table's pair.
enum { SLOT_WEIGHT = 16, STRING_WEIGHT = 32, TABLE_WEIGHT = 64, PAIR_WEIGHT = 32 };

bool tn_lua_is_journalling(lua_State *lua) {
    const tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    return sequence && sequence->has_journal;
}

bool tn_lua_is_replaying(lua_State *lua) {
    const tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    return sequence && sequence->is_replaying;
}

// ---- Results ----

// A list that the API gave is the script's to change, so the journal keeps a copy. Returns about how many bytes it is.
static size_t push_copy(lua_State *lua, int index, int depth) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    if (!tn_lua_is_bare_table(lua, index) || depth == DEEPEST_COPIED) {
        lua_pushvalue(lua, index);
        return VALUE_BYTES + (lua_type(lua, index) == LUA_TSTRING ? (size_t)lua_rawlen(lua, index) : 0);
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

// A frozen table is not copied, but the journal keeps it alive.
static size_t weigh(lua_State *lua, int index, int depth) {
    if (lua_type(lua, index) == LUA_TSTRING) return STRING_WEIGHT + (size_t)lua_rawlen(lua, index);
    if (!lua_istable(lua, index) || depth == DEEPEST_COPIED) return 0;
    luaL_checkstack(lua, 8, NULL);
    tn_lua_table_kind kind = tn_lua_kind_of(lua, index);
    if (kind == TN_LUA_SHARED) return 0;
    if (tn_lua_is_part(lua, index)) return 3 * (size_t)TABLE_WEIGHT;
    if (kind == TN_LUA_PLAIN && lua_getmetatable(lua, index)) {
        lua_pop(lua, 1);
        return 0;
    }
    size_t weight = kind == TN_LUA_FROZEN ? 3 * TABLE_WEIGHT : TABLE_WEIGHT;
    tn_lua_push_contents(lua, index);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        weight += PAIR_WEIGHT + weigh(lua, lua_gettop(lua), depth + 1);
    lua_pop(lua, 1);
    return weight;
}

void tn_lua_drop_journal(lua_State *lua, tn_lua_sequence *sequence) {
    tn_lua_scripts(lua)->vm->journals_weight -= sequence->journal_weight;
    sequence->journal_weight = 0;
    sequence->has_journal = false;
    lua_pushnil(lua);
    tn_lua_set_part(lua, sequence, TN_LUA_JOURNAL);
}

void tn_lua_record(lua_State *lua, tn_lua_sequence *sequence, uint64_t signature, int count) {
    if (!sequence->has_journal) return;
    int first = lua_gettop(lua) - count + 1;
    luaL_checkstack(lua, 8, NULL);
    tn_lua_push_part(lua, sequence, TN_LUA_JOURNAL);
    lua_Integer length = sequence->journal_length;
    lua_pushinteger(lua, (lua_Integer)(signature | ((uint64_t)count & TN_LUA_COUNT_BITS)));
    lua_rawseti(lua, -2, ++length);
    sequence->journal_bytes += VALUE_BYTES;
    size_t weight = SLOT_WEIGHT;
    for (int i = 0; i < count; i++) {
        weight += SLOT_WEIGHT + weigh(lua, first + i, 0);
        sequence->journal_bytes += push_copy(lua, first + i, 0);
        lua_rawseti(lua, -2, ++length);
    }
    sequence->journal_length = length;
    lua_pop(lua, 1);
    sequence->journal_weight += weight;
    tn_lua_scripts(lua)->vm->journals_weight += weight;
    if (sequence->journal_bytes > TN_LUA_MOST_JOURNAL_BYTES || count > TN_LUA_COUNT_BITS)
        tn_lua_drop_journal(lua, sequence);
}

int tn_lua_recall(lua_State *lua, tn_lua_sequence *sequence, const tn_lua_signed_call *made) {
    tn_lua_push_part(lua, sequence, TN_LUA_JOURNAL);
    int journal = lua_gettop(lua);
    // The replay of a long life is one call, so each step of it earns the budget and the time anew.
    tn_lua_renew_entry(tn_lua_scripts(lua), tn_lua_scripts(lua)->entry);
    while (sequence->replayed < sequence->journal_length) {
        lua_rawgeti(lua, journal, ++sequence->replayed);
        uint64_t call = (uint64_t)lua_tointeger(lua, -1);
        int count = (int)(call & TN_LUA_COUNT_BITS);
        lua_pop(lua, 1);
        sequence->replayed += count;
        if (!tn_lua_is_same_call(lua, sequence, made, call)) {
            if (call & TN_LUA_IS_STATE_READ) continue;
            tn_lua_abort(lua, TN_SEQUENCE_LOST, "it makes another call here than it made before the save");
        }
        luaL_checkstack(lua, count + 1, NULL);
        for (lua_Integer at = sequence->replayed - count + 1; at <= sequence->replayed; at++) {
            lua_rawgeti(lua, journal, at);
            push_copy(lua, -1, 0);
            lua_remove(lua, -2);
        }
        lua_remove(lua, journal);
        if (call & TN_LUA_HAS_FAILED && count) return lua_error(lua);
        if (sequence->is_edited && count) tn_lua_renew_result(lua, made);
        return count;
    }
    lua_pop(lua, 1);
    return -1;
}

// ---- Calls ----

int tn_lua_journal_call(lua_State *lua, const char *name, lua_CFunction function, tn_lua_call_kind kind) {
    tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    tn_lua_signed_call call = sequence->has_journal ? tn_lua_sign(lua, name, kind) : (tn_lua_signed_call){.name = name};
    if (sequence->is_replaying) {
        int recalled = tn_lua_recall(lua, sequence, &call);
        if (recalled < 0) tn_lua_abort(lua, TN_SEQUENCE_LOST, "it makes a call here, where it was waiting in the save");
        return recalled;
    }
    sequence->open_call = call.signature;
    int count = function(lua);
    tn_lua_check_fault(lua);
    sequence->open_call = 0;
    tn_lua_record(lua, sequence, call.signature, count);
    return count;
}

void tn_lua_journal_failure(lua_State *lua) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    entry->fault.status = TN_OK;
    if (!entry->sequence || !entry->sequence->open_call) return;
    uint64_t signature = entry->sequence->open_call;
    entry->sequence->open_call = 0;
    tn_lua_record(lua, entry->sequence, signature | TN_LUA_HAS_FAILED, 1);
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
