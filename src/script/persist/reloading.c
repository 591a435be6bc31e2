// Which files must run again, once the game's scripts may have changed.
#include "reloading.h"

#include "script/vm/births.h"
#include "script/vm/files.h"
#include "script/vm/tables.h"
#include "script/vm/touches.h"

// Removes the key at `key` from a table that is being walked.
static void forget(lua_State *lua, int table, int key) {
    lua_pushvalue(lua, key);
    lua_pushnil(lua);
    lua_rawset(lua, table);
}

// Its code goes: the callbacks, the functions that its top level defined, and its copies of the library's tables.
static void mark_stale(lua_State *lua, int record) {
    int top = lua_gettop(lua);
    int key = top + 3;
    tn_lua_set_in_file(lua, record, TN_LUA_FILE_PROGRESS, TN_LUA_NOT_RUN);
    lua_rawgeti(lua, record, TN_LUA_FILE_GLOBALS);
    lua_rawgeti(lua, record, TN_LUA_FILE_DEFINED);
    for (lua_pushnil(lua); lua_next(lua, top + 1); lua_settop(lua, key)) {
        if (!lua_isfunction(lua, -1) || lua_type(lua, key) != LUA_TSTRING) continue;
        const char *name = lua_tostring(lua, key);
        if (strncmp(name, "on_", 3) == 0 || (lua_istable(lua, top + 2) && lua_getfield(lua, top + 2, name) != LUA_TNIL))
            forget(lua, top + 1, key);
    }
    lua_settop(lua, top);
    lua_rawgeti(lua, record, TN_LUA_FILE_LAYER);
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    for (lua_pushnil(lua); lua_next(lua, top + 1); lua_settop(lua, key)) {
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, top + 2) == LUA_TTABLE) forget(lua, top + 1, key);
    }
    lua_settop(lua, top);
}

// Marks each file that this one's top level changed. If this one has just run, those that have too are as they should
// be. Returns whether there was any.
static bool mark_touched(lua_State *lua, int files, int record) {
    bool has_run =
        tn_lua_progress_of(lua, record) == TN_LUA_DONE && tn_lua_script_of_file(lua, record) != TN_LUA_NO_SCRIPT;
    int touched = lua_gettop(lua) + 1;
    int other = touched + 3;
    bool has_marked = false;
    if (lua_rawgeti(lua, record, TN_LUA_FILE_TOUCHED) == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, touched); lua_settop(lua, touched + 1)) {
            if (lua_getfield(lua, files, lua_tostring(lua, touched + 1)) == LUA_TNIL ||
                tn_lua_progress_of(lua, other) != TN_LUA_DONE ||
                (has_run && lua_rawgeti(lua, other, TN_LUA_FILE_FRESHNESS) != LUA_TNIL))
                continue;
            mark_stale(lua, other);
            has_marked = true;
        }
    }
    lua_settop(lua, touched - 1);
    return has_marked;
}

static void warn_if_state_is_lost(lua_State *lua, int record, const char *key) {
    lua_rawgeti(lua, record, TN_LUA_FILE_LAYER);
    if (lua_getfield(lua, -1, "state") != LUA_TTABLE) return;
    tn_lua_push_contents(lua, -1);
    lua_pushnil(lua);
    if (!lua_next(lua, -2)) return;
    tn_report(&tn_lua_scripts(lua)->game->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE},
              "the reload drops the state of the script %s, which is gone; " TN_LUA_HOW_TO_RENAME, key);
}

static void match_records(lua_State *lua, int files) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int record = files + 3;
    lua_Integer count = tn_lua_push_keys(lua, files, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, files + 1)) {
        lua_rawgeti(lua, files + 1, i);
        const char *key = lua_tostring(lua, -1);
        lua_getfield(lua, files, key);
        if (tn_lua_script_of_file(lua, record) == TN_LUA_NO_SCRIPT) continue;
        int script = tn_lua_script_of_key(game, key);
        tn_lua_set_in_file(lua, record, TN_LUA_FILE_SCRIPT, script);
        if (script != TN_LUA_NO_SCRIPT && strcmp(game->keys[script], key) == 0) {
            if (lua_rawgeti(lua, record, TN_LUA_FILE_SOURCE) == LUA_TSTRING &&
                strcmp(lua_tostring(lua, -1), tn_lua_source_of(&game->knowledge->catalog, (uint32_t)script)) != 0)
                mark_stale(lua, record);
            continue;
        }
        lua_pushnil(lua);
        lua_setfield(lua, files, key);
        mark_touched(lua, files, record);
        if (script == TN_LUA_NO_SCRIPT || lua_getfield(lua, files, game->keys[script]) != LUA_TNIL) {
            warn_if_state_is_lost(lua, record, key);
            continue;
        }
        lua_pushstring(lua, game->keys[script]);
        lua_rawseti(lua, record, TN_LUA_FILE_KEY);
        lua_pushvalue(lua, record);
        lua_setfield(lua, files, game->keys[script]);
        mark_stale(lua, record);
    }
    lua_settop(lua, files);
}

// Marks each file that requires one which is gone or stale, and each that a stale one changed. Returns whether there
// was any.
static bool spread_staleness(lua_State *lua, int files) {
    bool has_spread = false;
    int record = files + 2;
    for (lua_pushnil(lua); lua_next(lua, files); lua_settop(lua, files + 1)) {
        bool has_run = tn_lua_progress_of(lua, record) == TN_LUA_DONE;
        if (!has_run || lua_rawgeti(lua, record, TN_LUA_FILE_FRESHNESS) != LUA_TNIL)
            has_spread |= mark_touched(lua, files, record);
        if (!has_run) continue;
        bool is_stale = false;
        lua_settop(lua, record);
        lua_rawgeti(lua, record, TN_LUA_FILE_REQUIRES);
        for (lua_pushnil(lua); lua_next(lua, record + 1); lua_settop(lua, record + 2)) {
            is_stale |= lua_getfield(lua, files, lua_tostring(lua, record + 2)) == LUA_TNIL ||
                        tn_lua_progress_of(lua, -1) != TN_LUA_DONE;
        }
        if (is_stale) mark_stale(lua, record);
        has_spread |= is_stale;
    }
    return has_spread;
}

bool tn_lua_run_files(lua_State *lua) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_registered(lua, TN_LUA_FILES);
    int files = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, files); lua_pop(lua, 1)) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, TN_LUA_FILE_FRESHNESS);
    }
    match_records(lua, files);
    lua_newtable(lua);
    tn_lua_scripts(lua)->vm->first_defined = tn_lua_birth_of(lua, -1);
    lua_pop(lua, 1);
    bool is_sound = true;
    // Only once a file has run is it known what it changes now. So there may be another round, with more files.
    for (bool is_first = true; is_sound && (spread_staleness(lua, files) || is_first); is_first = false) {
        while (spread_staleness(lua, files)) continue;
        for (int script = 0; script < (int)catalog->scripts.count; script++) {
            if (catalog->scripts.items[script].kind != TN_TEST_SCRIPT)
                is_sound &= tn_lua_run_once(lua, script) == TN_LUA_DONE;
        }
        tn_lua_note_touches(lua);
    }
    lua_pop(lua, 1);
    return is_sound;
}
