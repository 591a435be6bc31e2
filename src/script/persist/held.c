// Walking from a sequence's locals.
#include "held.h"

#include "script/vm/births.h"
#include "script/vm/budget.h"
#include "script/vm/tables.h"

enum { DEEPEST_COMPARED = 200 };

bool tn_lua_push_next_local(lua_State *lua, const tn_lua_sequence *sequence, tn_lua_local_cursor *at) {
    if (!lua_checkstack(sequence->thread, 1)) tn_lua_abort(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
    lua_Debug frame;
    for (; at->level < DEEPEST_COMPARED && lua_getstack(sequence->thread, at->level, &frame); at->level++) {
        for (const char *name; (name = lua_getlocal(sequence->thread, &frame, ++at->index)); lua_pop(lua, 1)) {
            lua_xmove(sequence->thread, lua, 1);
            // Lua's own names are in brackets. Of those, only a loop's counters hold anything that is still needed.
            if (name[0] != '(' || strcmp(name, "(for state)") == 0) return true;
        }
        at->index = 0;
    }
    return false;
}

// Breadth first. Its table on the stack is both the queue and the set of all that have been in it.
typedef struct walk {
    lua_State *lua;
    int queue;
    lua_Integer turn, count;
} walk;

// Pops a value.
static void offer(walk *along) {
    lua_State *lua = along->lua;
    if (lua_istable(lua, -1) && !tn_lua_is_class(lua, -1) && tn_lua_add_to_set(lua, along->queue, -1)) {
        lua_rawseti(lua, along->queue, ++along->count);
    } else {
        lua_pop(lua, 1);
    }
}

static walk start_walk(lua_State *lua, const tn_lua_sequence *sequence) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    walk along = {.lua = lua, .queue = lua_gettop(lua)};
    for (tn_lua_local_cursor at = {0}; tn_lua_push_next_local(lua, sequence, &at);) offer(&along);
    return along;
}

// Leaves the next table just above the queue.
static bool take_turn(walk *along) {
    lua_settop(along->lua, along->queue);
    return lua_rawgeti(along->lua, along->queue, ++along->turn) != LUA_TNIL;
}

static void go_into(walk *along) {
    lua_State *lua = along->lua;
    tn_lua_push_contents(lua, along->queue + 1);
    int contents = lua_gettop(lua);
    lua_Integer count = tn_lua_push_keys(lua, contents, NULL);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, contents + 1, i);
        lua_pushvalue(lua, -1);
        offer(along);
        lua_rawget(lua, contents);
        offer(along);
    }
}

void tn_lua_push_held(const tn_lua_encoder *encoder, const tn_lua_sequence *sequence) {
    lua_State *lua = encoder->lua;
    lua_newtable(lua);
    int held = lua_gettop(lua);
    for (walk along = start_walk(lua, sequence); take_turn(&along);) {
        if (tn_lua_has_written(encoder, -1)) {
            lua_rawseti(lua, held, along.turn);
        } else {
            go_into(&along);
        }
    }
    lua_settop(lua, held);
}

void tn_lua_match_held(lua_State *lua, const tn_lua_sequence *sequence, int held) {
    int remade = lua_gettop(lua) + 1;
    tn_lua_push_registered(lua, TN_LUA_REMADE);
    tn_lua_push_part(lua, sequence, TN_LUA_THREAD);
    uint64_t began = tn_lua_birth_of(lua, -1);
    for (walk along = start_walk(lua, sequence); take_turn(&along);) {
        if (lua_rawgeti(lua, held, along.turn) != LUA_TTABLE) {
            go_into(&along);
        } else if (tn_lua_kind_of(lua, -2) == TN_LUA_PLAIN && tn_lua_birth_of(lua, -2) > began) {
            lua_rawset(lua, remade); // the journal has joined those that are watched
        }
    }
    lua_settop(lua, remade - 1);
}
