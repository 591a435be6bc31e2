// The callbacks that a load owes, and those that it switches on again.
#include "updates.h"

#include "knowledge/earlier_names.h"
#include "script/api/callbacks.h"
#include "script/sequences/sequences.h"
#include "script/vm/files.h"
#include "script/vm/signatures.h"

// ---- on_start and on_upgrade ----

static bool is_on_start(const tn_lua_callback *callback) {
    return strcmp(callback->name, tn_lua_hook_name(TN_LUA_ON_START)) == 0;
}

void tn_lua_take_owed(lua_State *lua) {
    int given = lua_gettop(lua);
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    vm->owes_callbacks = false;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, given); lua_settop(lua, given + 2)) {
        lua_pushvalue(lua, -2);
        if (tn_lua_renew_key(lua) == TN_LUA_NO_SCRIPT) continue;
        lua_insert(lua, -2);
        lua_rawset(lua, given + 1);
        vm->owes_callbacks = true;
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_OWED);
    lua_pop(lua, 1);
}

// NULL if the save does not know the package.
static const char *saved_version(const tn_step *game, uint32_t package) {
    const tn_catalog *catalog = &game->knowledge->catalog;
    const char *name = tn_catalog_text(catalog, catalog->packages.items[package].name);
    uint32_t count;
    const tn_saved_package *saved = tn_saved_packages(game, &count);
    const char *version = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(saved[i].name, name) == 0) return saved[i].version;
        if (tn_package_once_called(catalog, saved[i].name, strlen(saved[i].name)) == package)
            version = saved[i].version;
    }
    return version;
}

void tn_lua_owe_for_packages(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_step *game = tn_lua_step(lua);
    const tn_catalog *catalog = &game->knowledge->catalog;
    uint32_t saved_count;
    (void)tn_saved_packages(game, &saved_count);
    tn_lua_push_registered(lua, TN_LUA_OWED);
    int owed = lua_gettop(lua);
    for (uint32_t i = 0; saved_count && i < scripts->game->callbacks.count; i++, lua_settop(lua, owed)) {
        const tn_lua_callback *callback = scripts->game->callbacks.items[i];
        const char *key = scripts->game->keys[callback->script];
        // What an earlier load has left unpaid stands: the script's state is still that of the older version.
        if (!callback->follows_load || lua_getfield(lua, owed, key) != LUA_TNIL) continue;
        uint32_t package = catalog->scripts.items[callback->script].package;
        const char *old = saved_version(game, package);
        if (is_on_start(callback)) {
            // Tick 1 calls every on_start anyway.
            if (old || game->tick == 0) continue;
            lua_pushboolean(lua, true);
        } else {
            if (!old || strcmp(old, tn_catalog_text(catalog, catalog->packages.items[package].version)) == 0) continue;
            lua_pushstring(lua, old);
        }
        lua_setfield(lua, owed, key);
        scripts->vm->owes_callbacks = true;
    }
    lua_pop(lua, 1);
}

static int call_owed(lua_State *lua) {
    const tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_push_registered(lua, TN_LUA_OWED);
    int owed = lua_gettop(lua);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, TN_LUA_OWED);
    scripts->vm->owes_callbacks = false;
    for (uint32_t i = 0; i < scripts->game->callbacks.count; i++, lua_settop(lua, owed)) {
        const tn_lua_callback *callback = scripts->game->callbacks.items[i];
        if (!callback->follows_load) continue;
        int type = lua_getfield(lua, owed, scripts->game->keys[callback->script]);
        if (type == (is_on_start(callback) ? LUA_TBOOLEAN : LUA_TSTRING))
            tn_lua_call_back(tn_lua_step(lua), callback, lua_tostring(lua, -1));
    }
    return 0;
}

static void open_step(tn_step *step) {
    tn_lua_protect(step->user, step, call_owed, NULL);
}

void tn_lua_declare_updates(lua_State *lua) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_game *game = scripts->game;
    const tn_catalog *catalog = &game->knowledge->catalog;
    game->editions = tn_lua_game_alloc(lua, (catalog->packages.count + 1) * sizeof *game->editions);
    tn_lua_work_out_editions(catalog, game->editions);
    tn_lua_renew_sequences(lua);
    tn_lua_push_registered(lua, TN_LUA_OWED);
    tn_lua_take_owed(lua);
    tn_set_gated_opening(game->setup, (tn_gated_opening){&scripts->vm->owes_callbacks, open_step, scripts});
}

// ---- Callbacks that overran ----

static lua_Integer hash_of(lua_State *lua, int script) {
    return (lua_Integer)tn_lua_hash_source(&tn_lua_knowledge(lua)->catalog, (uint32_t)script);
}

// Pushes a table with the hash of the script, and of each that it requires however indirectly, by key.
static void push_sources(lua_State *lua, int first) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    lua_newtable(lua);
    int sources = lua_gettop(lua);
    lua_pushinteger(lua, first);
    // The scripts that are still to be visited lie on the stack.
    while (lua_gettop(lua) > sources) {
        int script = (int)lua_tointeger(lua, -1);
        bool is_new = script != TN_LUA_NO_SCRIPT && lua_getfield(lua, sources, game->keys[script]) == LUA_TNIL;
        lua_pop(lua, script == TN_LUA_NO_SCRIPT ? 1 : 2);
        if (!is_new) continue;
        lua_pushinteger(lua, hash_of(lua, script));
        lua_setfield(lua, sources, game->keys[script]);
        if (tn_lua_push_from_file(lua, script, TN_LUA_FILE_REQUIRES) == LUA_TTABLE) {
            for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
                luaL_checkstack(lua, LUA_MINSTACK, NULL);
                lua_pushinteger(lua, tn_lua_script_of_key(game, lua_tostring(lua, -2)));
                lua_insert(lua, -4);
            }
        }
        lua_pop(lua, 1);
    }
}

void tn_lua_push_overrun_sources(lua_State *lua) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    lua_newtable(lua);
    int all = lua_gettop(lua);
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    for (uint32_t i = 0; i < game->callbacks.count; i++, lua_settop(lua, all + 1)) {
        const tn_lua_callback *callback = game->callbacks.items[i];
        if (lua_getfield(lua, all + 1, callback->label) == LUA_TNIL) continue;
        push_sources(lua, callback->script);
        lua_setfield(lua, all, callback->label);
    }
    lua_settop(lua, all);
}

// For the table on top of the stack. The first save format has none, and then nothing is known to have changed.
static bool has_changed(lua_State *lua) {
    int sources = lua_gettop(lua);
    if (!lua_istable(lua, sources)) return false;
    bool is_changed = false;
    for (lua_pushnil(lua); lua_next(lua, sources); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        int script = tn_lua_renew_key(lua);
        is_changed |= script == TN_LUA_NO_SCRIPT || lua_tointeger(lua, -2) != hash_of(lua, script);
    }
    return is_changed;
}

// A label starts with its file's key and a colon. Pushes it with the present key.
static void push_present_label(lua_State *lua, const char *label) {
    for (const char *colon = strchr(label, ':'); colon; colon = strchr(colon + 1, ':')) {
        lua_pushlstring(lua, label, (size_t)(colon - label));
        if (tn_lua_renew_key(lua) != TN_LUA_NO_SCRIPT) {
            lua_pushstring(lua, colon);
            lua_concat(lua, 2);
            return;
        }
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, label);
}

void tn_lua_take_switched_off(lua_State *lua) {
    int sources = lua_gettop(lua);
    int labels = sources - 1;
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    for (lua_pushnil(lua); lua_next(lua, labels); lua_settop(lua, sources + 2)) {
        if (lua_type(lua, -2) != LUA_TSTRING) continue;
        const char *label = lua_tostring(lua, -2);
        lua_pushstring(lua, label);
        lua_rawget(lua, sources);
        if (has_changed(lua)) continue;
        push_present_label(lua, label);
        lua_pushboolean(lua, true);
        lua_rawset(lua, sources + 1);
    }
    lua_settop(lua, labels - 1);
}
