// Stepping Lua's collector, with the scripts' weak tables made strong.
#include "collector.h"

// Lua's own pace is a step for each 8 KiB. With many metatables to look at, we take several steps at a time.
enum { BYTES_FOR_A_STEP = 8192, BYTES_FOR_A_METATABLE = 32, FIRST_ALLOWANCE = 64 * 1024 };

void tn_lua_weaken_keys(lua_State *lua, int which) {
    tn_lua_push_registered(lua, which);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void tn_lua_prepare_collector(lua_State *lua) {
    lua_gc(lua, LUA_GCSTOP);
    tn_lua_weaken_keys(lua, TN_LUA_METATABLES);
    tn_lua_scripts(lua)->vm->allowance = FIRST_ALLOWANCE;
}

void tn_lua_note_metatable(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return;
    index = lua_absindex(lua, index);
    tn_lua_push_registered(lua, TN_LUA_METATABLES);
    lua_pushvalue(lua, index);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void tn_lua_set_metatable(lua_State *lua, int index) {
    tn_lua_note_metatable(lua, -1);
    lua_setmetatable(lua, index);
}

// ---- A step. All that is written here goes to a key that exists, so nothing allocates. ----

typedef struct census {
    int64_t metatables, weak;
} census;

// Each mode waits in the table of metatables, which is at `all`, with the name "__mode" above it.
static census hide_modes(lua_State *lua, int all) {
    census found = {0};
    int metatable = all + 2;
    for (lua_pushnil(lua); lua_next(lua, all); lua_settop(lua, metatable)) {
        found.metatables++;
        lua_pushvalue(lua, metatable);
        lua_pushvalue(lua, all + 1);
        if (lua_rawget(lua, metatable) != LUA_TSTRING) continue;
        found.weak++;
        lua_rawset(lua, all);
        lua_pushvalue(lua, all + 1);
        lua_pushboolean(lua, false);
        lua_rawset(lua, metatable);
    }
    return found;
}

static void restore_modes(lua_State *lua, int all) {
    int metatable = all + 2;
    for (lua_pushnil(lua); lua_next(lua, all); lua_settop(lua, metatable)) {
        if (lua_type(lua, -1) != LUA_TSTRING) continue;
        lua_pushvalue(lua, all + 1);
        lua_insert(lua, -2);
        lua_rawset(lua, metatable);
        lua_pushvalue(lua, metatable);
        lua_pushboolean(lua, true);
        lua_rawset(lua, all);
    }
}

// Until the heap has doubled, as in stock Lua, but well before it is full.
static int64_t pause_after_cycle(lua_State *lua) {
    int64_t used = (int64_t)lua_gc(lua, LUA_GCCOUNT) * 1024;
    int64_t room = ((int64_t)(tn_lua_scripts(lua)->most_bytes / 2) - used / 2) / 2;
    return used < room ? used : room;
}

void tn_lua_collect(lua_State *lua) {
    if (!lua_checkstack(lua, 8)) return;
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    int all = lua_gettop(lua) + 1;
    tn_lua_push_registered(lua, TN_LUA_METATABLES);
    lua_pushliteral(lua, "__mode");
    census found = hide_modes(lua, all);
    int64_t interval = BYTES_FOR_A_STEP + found.metatables * BYTES_FOR_A_METATABLE;
    bool has_ended = false;
    for (int64_t owed = interval - vm->allowance; owed >= BYTES_FOR_A_STEP && !has_ended; owed -= BYTES_FOR_A_STEP)
        has_ended = lua_gc(lua, LUA_GCSTEP, 0);
    if (found.weak) restore_modes(lua, all);
    lua_settop(lua, all - 1);
    int64_t pause = has_ended ? pause_after_cycle(lua) : 0;
    vm->allowance = pause > interval ? pause : interval;
}
