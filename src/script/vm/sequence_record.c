// Making and finding the records of sequences.
#include "sequence_record.h"

static int push_sequence(lua_State *lua, int64_t number) {
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    int type = lua_rawgeti(lua, -1, number);
    lua_remove(lua, -2);
    return type;
}

int tn_lua_push_part(lua_State *lua, const tn_lua_sequence *sequence, int part) {
    push_sequence(lua, sequence->number);
    int type = lua_getiuservalue(lua, -1, part);
    lua_remove(lua, -2);
    return type;
}

void tn_lua_set_part(lua_State *lua, const tn_lua_sequence *sequence, int part) {
    push_sequence(lua, sequence->number);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, part);
    lua_pop(lua, 1);
}

tn_lua_sequence *tn_lua_find_sequence(lua_State *lua, int64_t number) {
    push_sequence(lua, number);
    tn_lua_sequence *sequence = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return sequence;
}

tn_lua_sequence *tn_lua_new_sequence(lua_State *lua, int64_t number, tn_entity owner) {
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    tn_lua_sequence *sequence = lua_newuserdatauv(lua, sizeof *sequence, TN_LUA_PART_COUNT);
    // Until it has begun it counts as stopped, in case memory runs out first.
    *sequence = (tn_lua_sequence){.number = number, .owner = owner, .is_stopped = true};
    lua_rawseti(lua, -2, number);
    lua_pop(lua, 1);
    tn_lua_scripts(lua)->vm->sequence_count++;
    return sequence;
}

bool tn_lua_is_sequence_thread(lua_State *lua) {
    return *(uintptr_t *)lua_getextraspace(lua) & TN_LUA_SEQUENCE_MARK;
}

bool tn_lua_is_awaited(lua_State *lua, const char *message) {
    int top = lua_gettop(lua);
    bool is_awaited = false;
    tn_lua_push_registered(lua, TN_LUA_SEQUENCES);
    for (lua_pushnil(lua); !is_awaited && lua_next(lua, top + 1); lua_settop(lua, top + 2)) {
        const tn_lua_sequence *sequence = lua_touserdata(lua, -1);
        is_awaited = sequence->wait == TN_LUA_WAITS_MESSAGE && !sequence->is_stopped &&
                     lua_getiuservalue(lua, -1, TN_LUA_AWAITED) == LUA_TSTRING &&
                     strcmp(lua_tostring(lua, -1), message) == 0;
    }
    lua_settop(lua, top);
    return is_awaited;
}
