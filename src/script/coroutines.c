// The `coroutine` library. None is ever closed: Lua would run its __close handlers where no hook can stop them.
#include "journal.h"
#include "sequences.h"

#include <lualib.h>

// Moves the arguments to the coroutine, and its results or its error back. Returns their count, or -1 for an error.
static int transfer(lua_State *lua, lua_State *coroutine, int count) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (tn_lua_is_sequence_thread(coroutine)) tn_lua_raise(lua, "a sequence cannot be resumed; it wakes by itself");
    if (!lua_checkstack(coroutine, count)) tn_lua_raise(lua, "too many arguments to resume");
    lua_xmove(lua, coroutine, count);
    entry->thread = coroutine;
    int outcome = lua_resume(coroutine, lua, count, &count);
    entry->thread = lua;
    tn_lua_pass_doom(lua, outcome);
    if (outcome != LUA_OK && outcome != LUA_YIELD) {
        lua_xmove(coroutine, lua, 1);
        tn_lua_journal_failure(lua);
        return -1;
    }
    if (!lua_checkstack(lua, count + 1)) {
        lua_pop(coroutine, count);
        tn_lua_raise(lua, "too many results to resume");
    }
    lua_xmove(coroutine, lua, count);
    return count;
}

static int resume(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    int count = transfer(lua, lua_tothread(lua, 1), lua_gettop(lua) - 1);
    lua_pushboolean(lua, count >= 0);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

static int resume_wrapped(lua_State *lua) {
    int count = transfer(lua, lua_tothread(lua, lua_upvalueindex(1)), lua_gettop(lua));
    return count < 0 ? lua_error(lua) : count;
}

static int create(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(lua);
    tn_lua_start_counting(coroutine);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    return 1;
}

static int wrap(lua_State *lua) {
    create(lua);
    lua_pushcclosure(lua, resume_wrapped, 1);
    return 1;
}

static int yield(lua_State *lua) {
    return tn_lua_is_sequence_thread(lua) ? tn_lua_wait_a_tick(lua) : lua_yield(lua, lua_gettop(lua));
}

void tn_lua_add_coroutines(lua_State *lua) {
    static const luaL_Reg own[] = {
        {"create", create}, {"resume", resume}, {"wrap", wrap}, {"yield", yield}, {NULL, NULL}};
    luaopen_coroutine(lua);
    luaL_setfuncs(lua, own, 0);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "close");
    lua_setfield(lua, -2, "coroutine");
}
