// The `coroutine` library, whose threads count against the budget of the call that runs them.
#include "libraries.h"

#include "script/sequences/sequences.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/sequence_record.h"

#include <lualib.h>

// An error from the hook leaves hooks off in its thread for good, so that is not safe to run again. Pushes why.
static bool was_stopped(lua_State *lua, lua_State *coroutine) {
    if (!(*(uintptr_t *)lua_getextraspace(coroutine) & TN_LUA_STOPPED_MARK)) return false;
    lua_pushliteral(lua, "this coroutine was stopped at a limit");
    return true;
}

// Moves the arguments to the coroutine, and its results or its error back. Returns their count, or -1 for an error.
static int transfer(lua_State *lua, lua_State *coroutine, int count) {
    tn_lua_entry *entry = tn_lua_scripts(lua)->entry;
    if (tn_lua_is_sequence_thread(coroutine)) tn_lua_raise(lua, "a sequence cannot be resumed; it wakes by itself");
    if (lua_status(coroutine) == LUA_YIELD && was_stopped(lua, coroutine)) return -1;
    if (!lua_checkstack(coroutine, count)) tn_lua_raise(lua, "too many arguments to resume");
    lua_xmove(lua, coroutine, count);
    entry->thread = coroutine;
    int outcome = lua_resume(coroutine, lua, count, &count);
    entry->thread = lua;
    if (entry->aborted) *(uintptr_t *)lua_getextraspace(coroutine) |= TN_LUA_STOPPED_MARK;
    tn_lua_pass_abort(lua, outcome);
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

// Runs the pending __close handlers of one that is dead or suspended. False, with the error pushed, if there is one.
static bool close_thread(lua_State *lua, lua_State *coroutine) {
    enum { DEEPEST_CLOSING = 16 }; // Lua before 5.4.6 does not count these among its nested C calls
    tn_scripts *scripts = tn_lua_scripts(lua);
    if (was_stopped(lua, coroutine)) return false;
    if (scripts->closing == DEEPEST_CLOSING) tn_lua_raise(lua, "C stack overflow");
    scripts->closing++;
    scripts->entry->thread = coroutine;
#if LUA_VERSION_RELEASE_NUM >= 50406
    int outcome = lua_closethread(coroutine, lua);
#else
    int outcome = lua_resetthread(coroutine);
#endif
    scripts->entry->thread = lua;
    scripts->closing--;
    tn_lua_pass_abort(lua, outcome);
    if (outcome == LUA_OK) return true;
    lua_xmove(coroutine, lua, 1);
    tn_lua_journal_failure(lua);
    return false;
}

static int close_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(lua, 1);
    if (tn_lua_is_sequence_thread(coroutine)) tn_lua_raise(lua, "a sequence cannot be closed; end it with stop");
    if (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &(lua_Debug){0}))
        tn_lua_raise(lua, "cannot close a %s coroutine", coroutine == lua ? "running" : "normal");
    lua_settop(lua, 1);
    lua_pushboolean(lua, close_thread(lua, coroutine));
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

static int resume_wrapped(lua_State *lua) {
    lua_State *coroutine = lua_tothread(lua, lua_upvalueindex(1));
    int count = transfer(lua, coroutine, lua_gettop(lua));
    if (count >= 0) return count;
    if (lua_status(coroutine) != LUA_OK && lua_status(coroutine) != LUA_YIELD) (void)close_thread(lua, coroutine);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        luaL_where(lua, 1);
        lua_insert(lua, -2);
        lua_concat(lua, 2);
    }
    return lua_error(lua);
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
    static const luaL_Reg own[] = {{"create", create}, {"resume", resume},         {"wrap", wrap},
                                   {"yield", yield},   {"close", close_coroutine}, {NULL, NULL}};
    luaopen_coroutine(lua);
    luaL_setfuncs(lua, own, 0);
    lua_setfield(lua, -2, "coroutine");
}
