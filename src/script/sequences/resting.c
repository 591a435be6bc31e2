// The sequences of entities that rest. They are parked, so their time stands still and no tick or message meets them.
//
// A game that disables nothing has no index of owners: it is made when it is first needed.
#include "sequences.h"

static lua_Integer slot_of(tn_entity entity) {
    return (lua_Integer)(entity.bits & TN_SLOT_MASK_);
}

static void index_owner(lua_State *lua, const tn_lua_sequence *sequence) {
    if (!sequence->owner.bits) return;
    tn_lua_push_registered(lua, TN_LUA_OWNED);
    if (lua_rawgeti(lua, -1, slot_of(sequence->owner)) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, slot_of(sequence->owner));
    }
    lua_pushboolean(lua, true);
    lua_rawseti(lua, -2, sequence->number);
    lua_pop(lua, 2);
}

bool tn_lua_rests(const tn_step *step, const tn_lua_sequence *sequence) {
    return sequence->owner.bits && !tn_enabled(step, sequence->owner);
}

void tn_lua_note_owner(lua_State *lua, const tn_lua_sequence *sequence) {
    const tn_step *step = tn_lua_step(lua);
    if (tn_lua_scripts(lua)->vm->knows_owners) index_owner(lua, sequence);
    if (tn_lua_rests(step, sequence) && tn_alive(step, sequence->owner)) tn_note_stirring(step, sequence->owner);
}

void tn_lua_forget_owner(lua_State *lua, const tn_lua_sequence *sequence) {
    if (!tn_lua_scripts(lua)->vm->knows_owners || !sequence->owner.bits) return;
    int top = lua_gettop(lua);
    tn_lua_push_registered(lua, TN_LUA_OWNED);
    if (lua_rawgeti(lua, top + 1, slot_of(sequence->owner)) == LUA_TTABLE) {
        lua_pushnil(lua);
        lua_rawseti(lua, top + 2, sequence->number);
    }
    lua_settop(lua, top);
}

bool tn_lua_park_if_resting(lua_State *lua, tn_lua_sequence *sequence) {
    const tn_step *step = tn_lua_step(lua);
    if (sequence->is_parked || sequence->wait == TN_LUA_WAITS_CHOICE || !tn_lua_rests(step, sequence))
        return sequence->is_parked;
    tn_lua_forget_waiter(lua, sequence);
    sequence->is_parked = true;
    if (sequence->wait == TN_LUA_WAITS_MESSAGE) tn_lua_scripts(lua)->vm->has_parked_waiters = true;
    if (tn_lua_is_frozen(sequence)) sequence->due -= tn_lua_now(lua, step, sequence);
    return true;
}

static void follow(lua_State *lua, tn_lua_sequence *sequence, bool only_waiters) {
    const tn_step *step = tn_lua_step(lua);
    if (!sequence || tn_lua_is_over(step, sequence)) return;
    if (only_waiters && (!sequence->is_parked || tn_lua_is_frozen(sequence))) return;
    if (!tn_lua_park_if_resting(lua, sequence) || tn_lua_rests(step, sequence)) return;
    if (tn_lua_is_frozen(sequence)) sequence->due += tn_lua_now(lua, step, sequence);
    sequence->is_parked = false;
    tn_lua_schedule(lua, sequence);
}

// For the table on top of the stack, whose keys are numbers of sequences, and which it pops. Their order reaches no
// result, since sleepers and waiters are woken in that of their numbers.
static void follow_each(lua_State *lua, bool only_waiters) {
    if (lua_istable(lua, -1)) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
            follow(lua, tn_lua_find_sequence(lua, lua_tointeger(lua, -2)), only_waiters);
    }
    lua_pop(lua, 1);
}

static void follow_stirrings(lua_State *lua, bool only_waiters) {
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    tn_stirrings stirred = tn_stirrings_of(tn_lua_step(lua));
    if (!stirred.is_all && !stirred.count) return;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    if (stirred.is_all) {
        follow_each(lua, only_waiters);
        return;
    }
    if (!vm->knows_owners) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) index_owner(lua, lua_touserdata(lua, -1));
        vm->knows_owners = true;
    }
    tn_lua_push_registered(lua, TN_LUA_OWNED);
    for (uint32_t i = 0; i < stirred.count; i++) {
        lua_rawgeti(lua, -1, stirred.slots[i]);
        follow_each(lua, only_waiters);
    }
    lua_pop(lua, 2);
}

void tn_lua_follow_resting(lua_State *lua) {
    follow_stirrings(lua, false);
    tn_clear_stirrings(tn_lua_step(lua));
}

void tn_lua_recall_waiters(lua_State *lua) {
    if (tn_lua_scripts(lua)->vm->has_parked_waiters) follow_stirrings(lua, true);
}
