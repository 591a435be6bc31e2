// What a sequence calls to sleep.
#include "sequences.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/sequence_record.h"
#include "script/vm/tables.h"

#include <math.h>

// Where steps are not fixed, their seconds are floats, and a sum of them may fall just short.
static const double slack = 1e-6;

tn_lua_sequence *tn_lua_check_sequence(lua_State *lua, const char *function) {
    tn_lua_sequence *sequence = tn_lua_scripts(lua)->entry->sequence;
    if (!sequence)
        tn_lua_raise(lua, "%s works only in a sequence; put it in a function, and give that to start", function);
    if (sequence->thread != lua || !lua_isyieldable(lua))
        tn_lua_raise(lua, "%s cannot be used in a coroutine of its own, or in a function that the library calls",
                     function);
    return sequence;
}

int tn_lua_replay_wait(lua_State *lua, tn_lua_sequence *sequence, const tn_lua_signed_call *call) {
    int count = tn_lua_recall(lua, sequence, call);
    if (count >= 0) return count;
    if (!tn_lua_is_same_call(lua, sequence, call, sequence->wait_signature))
        tn_lua_abort(lua, TN_SEQUENCE_LOST, "it waits here for something else than it did in the save");
    sequence->is_replaying = false;
    return -1;
}

// What is awaited, if anything, is the one argument. The sequence's wake gives the results.
static int sleep_until(lua_State *lua, const char *function, tn_lua_wait wait, double seconds) {
    tn_lua_sequence *sequence = tn_lua_check_sequence(lua, function);
    tn_lua_signed_call call = tn_lua_sign(lua, function, TN_LUA_ACTS);
    if (sequence->is_replaying) {
        int count = tn_lua_replay_wait(lua, sequence, &call);
        if (count >= 0) return count;
    } else {
        const tn_step *step = tn_lua_step(lua);
        double span = tn_is_fixed(step) ? (double)tn_ticks_in(step, seconds) : fmax(seconds - slack, slack * slack);
        sequence->wait = wait;
        sequence->wait_signature = call.signature;
        sequence->due = tn_lua_time_after(lua, step, sequence, span);
    }
    if (sequence->wait == TN_LUA_WAITS_TEST || sequence->wait == TN_LUA_WAITS_MESSAGE) {
        lua_pushvalue(lua, 1);
        tn_lua_set_part(lua, sequence, TN_LUA_AWAITED);
    }
    return lua_yield(lua, 0);
}

static int wait_seconds(lua_State *lua) {
    double seconds = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, !isnan(seconds), 1, "a number of seconds cannot be NaN");
    lua_settop(lua, 1);
    return sleep_until(lua, "wait", TN_LUA_WAITS_TIME, seconds);
}

int tn_lua_wait_a_tick(lua_State *lua) {
    lua_settop(lua, 0);
    return sleep_until(lua, "coroutine.yield", TN_LUA_WAITS_TICK, 0);
}

static int try_test(lua_State *lua) {
    lua_pushvalue(lua, 1);
    tn_status status = tn_lua_run(lua, tn_lua_step(lua), 0, 1);
    if (status) tn_lua_abort_quietly(lua, status);
    lua_pushboolean(lua, lua_toboolean(lua, -1));
    return 1;
}

static int wait_until(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    tn_lua_check_sequence(lua, "wait_until");
    lua_settop(lua, 1);
    tn_lua_journal(lua, "test", try_test, TN_LUA_ACTS);
    if (lua_toboolean(lua, -1)) return 0;
    lua_settop(lua, 1);
    return sleep_until(lua, "wait_until", TN_LUA_WAITS_TEST, 0);
}

static int wait_for(lua_State *lua) {
    tn_shape message = tn_lua_check_shape(lua, tn_lua_check_name(lua, 1), TN_SIGNAL, TN_EVENT);
    lua_settop(lua, 0);
    lua_pushstring(lua, tn_shape_name(tn_lua_knowledge(lua), message));
    return sleep_until(lua, "wait_for", TN_LUA_WAITS_MESSAGE, 0);
}

static int again(lua_State *lua) {
    tn_lua_sequence *sequence = tn_lua_check_sequence(lua, "again");
    if (sequence->is_replaying)
        tn_lua_abort(lua, TN_SEQUENCE_LOST, "it starts again here, before the wait that was saved");
    tn_lua_charge(lua, 0);
    for (int i = 1; i <= lua_gettop(lua); i++) tn_lua_share(lua, i);
    sequence->wait = TN_LUA_STARTS_AGAIN;
    return lua_yield(lua, lua_gettop(lua));
}

void tn_lua_add_waits(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"wait", wait_seconds}, {"wait_until", wait_until}, {"wait_for", wait_for}, {"again", again}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
