// Finding out, from its name, when an `on_` function is to be called.
#include "callbacks.h"

#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"

enum { FOR_SCRIPTS = 1, FOR_BEHAVIOURS = 2 };

static const struct {
    char name[20];
    int users;
} built_in[TN_LUA_HOOK_COUNT] = {
    [TN_LUA_ON_START] = {"on_start", FOR_SCRIPTS},
    [TN_LUA_ON_SCENE] = {"on_scene", FOR_SCRIPTS},
    [TN_LUA_ON_UPDATE] = {"on_update", FOR_SCRIPTS | FOR_BEHAVIOURS},
    [TN_LUA_ON_LATE_UPDATE] = {"on_late_update", FOR_SCRIPTS | FOR_BEHAVIOURS},
    [TN_LUA_ON_SPAWN] = {"on_spawn", FOR_BEHAVIOURS},
    [TN_LUA_ON_DESTROY] = {"on_destroy", FOR_BEHAVIOURS},
    [TN_LUA_ON_ENTER] = {"on_enter", FOR_BEHAVIOURS},
    [TN_LUA_ON_EXIT] = {"on_exit", FOR_BEHAVIOURS},
    [TN_LUA_ON_SEQUENCE_LOST] = {"on_sequence_lost", FOR_SCRIPTS | FOR_BEHAVIOURS},
    [TN_LUA_ON_UPGRADE] = {"on_upgrade", FOR_SCRIPTS},
};

typedef struct discovery {
    lua_State *lua;
    tn_lua_game *game;
    int meanings;          // a table on the stack: by callback name, a message's shape, or the text of a clash
    const char *behaviour; // NULL for a script
    tn_lua_hooks *hooks;
} discovery;

static const char *push_callback_name(lua_State *lua, const char *message) {
    luaL_Buffer name;
    luaL_buffinit(lua, &name);
    luaL_addstring(&name, "on_");
    for (const char *at = message; *at; at++) {
        bool follows_small = at > message && ((at[-1] >= 'a' && at[-1] <= 'z') || (at[-1] >= '0' && at[-1] <= '9'));
        if (follows_small && *at != tn_fold_case(*at)) luaL_addchar(&name, '_');
        luaL_addchar(&name, tn_fold_case(*at));
    }
    luaL_pushresult(&name);
    return lua_tostring(lua, -1);
}

const char *tn_lua_hook_name(tn_lua_hook hook) {
    return built_in[hook].name;
}

static tn_lua_hook hook_named(const char *name) {
    tn_lua_hook hook = TN_LUA_ON_START;
    while (hook < TN_LUA_HOOK_COUNT && strcmp(tn_lua_hook_name(hook), name) != 0) hook++;
    return hook;
}

static void push_meanings(lua_State *lua, const tn_knowledge *knowledge) {
    lua_newtable(lua);
    int meanings = lua_gettop(lua);
    for (tn_shape shape = {1}; shape.id < knowledge->catalog.shapes.count; shape.id++, lua_settop(lua, meanings)) {
        uint32_t kind = tn_shape_record_of(knowledge, shape)->kind;
        if (kind != TN_SIGNAL && kind != TN_EVENT) continue;
        const char *message = tn_shape_name(knowledge, shape);
        const char *name = push_callback_name(lua, message);
        int known = lua_getfield(lua, meanings, name);
        if (known == LUA_TNUMBER) {
            lua_pushfstring(lua, "%s and %s", tn_shape_name(knowledge, (tn_shape){(uint32_t)lua_tointeger(lua, -1)}),
                            message);
        } else if (hook_named(name) != TN_LUA_HOOK_COUNT && hook_named(name) != TN_LUA_ON_UPGRADE) {
            lua_pushfstring(lua, "%s and the built-in callback", message);
        } else if (known == LUA_TNIL) {
            lua_pushinteger(lua, shape.id);
        }
        lua_setfield(lua, meanings, name);
    }
}

static void warn_unknown(const discovery *search, int function, const char *name) {
    lua_State *lua = search->lua;
    tn_suggestion suggestion = {.typed = name};
    for (tn_lua_hook hook = TN_LUA_ON_START; hook < TN_LUA_HOOK_COUNT; hook++) {
        if (built_in[hook].users & (search->behaviour ? FOR_BEHAVIOURS : FOR_SCRIPTS))
            tn_consider(&suggestion, built_in[hook].name);
    }
    for (lua_pushnil(lua); lua_next(lua, search->meanings); lua_pop(lua, 1))
        tn_consider(&suggestion, lua_tostring(lua, -2));
    if (strcmp(name, "on_player_joined") == 0 || strcmp(name, "on_player_left") == 0) {
        tn_lua_blame_function(lua, function, "%s is never called, since " TN_LACKS_PLAYERS, name);
    } else if (hook_named(name) == TN_LUA_HOOK_COUNT) {
        tn_lua_blame_function(lua, function, "%s matches no callback, signal or event, so it is never called%s", name,
                              tn_suggestion_text(&suggestion));
    } else if (hook_named(name) == TN_LUA_ON_UPGRADE && !search->behaviour) {
        tn_lua_blame_function(lua, function, "%s is never called, since the manifest lacks `format: 2`", name);
    } else {
        tn_lua_blame_function(lua, function, "%s is a callback only in %s, so it is never called here", name,
                              search->behaviour ? "scripts/" : "a behaviour");
    }
    tn_lua_report(search->game->scripts, TN_WARNING, TN_UNKNOWN_CALLBACK);
}

static void declare_message(const discovery *search, int function, tn_lua_callback callback) {
    const tn_knowledge *knowledge = search->game->knowledge;
    const tn_field_record *target = tn_find_field(knowledge, callback.message, "target");
    bool is_signal = tn_shape_record_of(knowledge, callback.message)->kind == TN_SIGNAL;
    if (!search->behaviour || !is_signal || (target && tn_field_has(target, TN_IS_ENTITY))) {
        tn_lua_declare_handler(search->game->setup, search->behaviour, tn_lua_add_callback(search->lua, callback));
        return;
    }
    tn_lua_blame_function(search->lua, function,
                          "%s is never called: a behaviour hears only signals that have an entity field named target",
                          callback.name);
    tn_lua_report(search->game->scripts, TN_WARNING, TN_UNKNOWN_CALLBACK);
}

// Pushes what the name means, as `meanings` has it, and gives the hook. In format 1, a message may be called Upgrade.
static tn_lua_hook push_meaning(const discovery *search, const tn_lua_callback *callback) {
    lua_State *lua = search->lua;
    const tn_catalog *catalog = &search->game->knowledge->catalog;
    char room[TN_LUA_NAME_ROOM];
    int meaning = lua_getfield(lua, search->meanings, tn_lua_in_form(lua, callback->name, true, room));
    tn_lua_hook hook = hook_named(callback->name);
    if (hook != TN_LUA_ON_UPGRADE) return hook;
    uint32_t format = catalog->packages.items[catalog->scripts.items[callback->script].package].format;
    if (!tn_format_has(format, TN_FORMAT_ON_UPGRADE))
        return tn_format_has(catalog->game.format, TN_FORMAT_ON_UPGRADE) ? hook : TN_LUA_HOOK_COUNT;
    if (meaning == LUA_TNUMBER && !search->behaviour) {
        tn_shape message = {(uint32_t)lua_tointeger(lua, -1)};
        lua_pushfstring(lua, "%s and the built-in callback", tn_shape_name(search->game->knowledge, message));
    }
    return hook;
}

static void declare(const discovery *search, tn_lua_callback callback) {
    lua_State *lua = search->lua;
    int top = lua_gettop(lua);
    int function = top + 2;
    tn_lua_push_home(lua, &callback);
    lua_pushstring(lua, callback.name);
    if (lua_istable(lua, top + 1) && lua_rawget(lua, top + 1) == LUA_TFUNCTION) {
        tn_lua_hook hook = push_meaning(search, &callback);
        int meaning = lua_type(lua, -1);
        if (meaning == LUA_TSTRING) {
            tn_lua_blame_function(lua, function, "%s stands for both %s; rename one", callback.name,
                                  lua_tostring(lua, -1));
            tn_lua_report(search->game->scripts, TN_ERROR, TN_NAME_CLASH);
            tn_fail_setup(search->game->setup, TN_NAME_CLASH);
        } else if (meaning == LUA_TNUMBER) {
            callback.message.id = (uint32_t)lua_tointeger(lua, -1);
            declare_message(search, function, callback);
        } else if (hook < TN_LUA_HOOK_COUNT &&
                   built_in[hook].users & (search->behaviour ? FOR_BEHAVIOURS : FOR_SCRIPTS)) {
            callback.follows_load = hook == TN_LUA_ON_START || hook == TN_LUA_ON_UPGRADE;
            search->hooks->at[hook] = tn_lua_add_callback(lua, callback);
        } else {
            warn_unknown(search, function, callback.name);
        }
    }
    lua_settop(lua, top);
}

static void open_group(discovery *search, tn_being behaviour) {
    search->behaviour = tn_being_name(search->game->knowledge, behaviour);
    search->hooks = tn_lua_game_alloc(search->lua, sizeof *search->hooks);
}

static void discover_in_file(discovery *search, int script) {
    lua_State *lua = search->lua;
    open_group(search, search->game->knowledge->catalog.scripts.items[script].behaviour);
    tn_lua_push_from_file(lua, script, TN_LUA_FILE_GLOBALS);
    lua_Integer count = tn_lua_push_keys(lua, -1, &(int){0});
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING && strncmp(lua_tostring(lua, -1), "on_", 3) == 0)
            declare(search,
                    (tn_lua_callback){.script = script, .home = TN_LUA_IN_GLOBALS, .name = lua_tostring(lua, -1)});
    }
    lua_pop(lua, 2);
    tn_lua_declare_hooks(search->game->setup, search->behaviour, search->hooks);
}

static void discover_on_beings(discovery *search) {
    const tn_catalog *catalog = &search->game->knowledge->catalog;
    const tn_callback_record *records = catalog->callbacks.items;
    for (uint32_t i = 0; i < catalog->callbacks.count; i++) {
        if (i == 0 || records[i].behaviour.id != records[i - 1].behaviour.id) open_group(search, records[i].behaviour);
        declare(search, (tn_lua_callback){.script = (int)records[i].script,
                                          .home = TN_LUA_ON_BEING,
                                          .holder = tn_catalog_text(catalog, records[i].holder),
                                          .name = tn_catalog_text(catalog, records[i].name)});
        if (i + 1 == catalog->callbacks.count || records[i].behaviour.id != records[i + 1].behaviour.id)
            tn_lua_declare_hooks(search->game->setup, search->behaviour, search->hooks);
    }
}

void tn_lua_discover_callbacks(lua_State *lua) {
    tn_lua_game *game = tn_lua_scripts(lua)->game;
    const tn_catalog *catalog = &game->knowledge->catalog;
    push_meanings(lua, game->knowledge);
    discovery search = {.lua = lua, .game = game, .meanings = lua_gettop(lua)};
    for (int script = 0; script < (int)catalog->scripts.count; script++) {
        uint32_t kind = catalog->scripts.items[script].kind;
        if (kind == TN_PLAIN_SCRIPT || kind == TN_BEHAVIOUR_SCRIPT) discover_in_file(&search, script);
    }
    discover_on_beings(&search);
    lua_pop(lua, 1);
}
