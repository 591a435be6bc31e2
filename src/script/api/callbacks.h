// The scripts' functions that the frame calls: finding them, declaring them to a set-up, and running them.
#ifndef TN_SCRIPT_CALLBACKS_H
#define TN_SCRIPT_CALLBACKS_H

#include "script/vm/machine.h"

// Which table holds a callback.
typedef enum tn_lua_home { TN_LUA_IN_GLOBALS, TN_LUA_ON_BEING, TN_LUA_IN_SYSTEMS, TN_LUA_IN_SENSORS } tn_lua_home;

typedef struct tn_lua_callback {
    tn_scripts *scripts;
    int number; // from 1
    int script;
    tn_lua_home home;
    const char *holder; // TN_LUA_ON_BEING: its key in the script's content
    const char *name;
    const char *label; // tells it from all others, in a save too
    tn_shape message;
    bool follows_load; // it is a script's on_start or on_upgrade
} tn_lua_callback;

typedef enum tn_lua_hook {
    TN_LUA_ON_START,
    TN_LUA_ON_SCENE,
    TN_LUA_ON_UPDATE,
    TN_LUA_ON_LATE_UPDATE,
    TN_LUA_ON_SPAWN,
    TN_LUA_ON_DESTROY,
    TN_LUA_ON_ENTER,
    TN_LUA_ON_EXIT,
    TN_LUA_ON_SEQUENCE_LOST,
    TN_LUA_ON_UPGRADE,
    TN_LUA_HOOK_COUNT
} tn_lua_hook;

// The built-in callbacks of one script or behaviour. Each may be NULL.
typedef struct tn_lua_hooks {
    const tn_lua_callback *at[TN_LUA_HOOK_COUNT];
} tn_lua_hooks;

// ---- callbacks.c ----

// Zeroed memory, and a copy of the string on top of the stack, which is popped. They last as long as the game.
void *tn_lua_game_alloc(lua_State *lua, size_t size);
const char *tn_lua_pop_game_text(lua_State *lua);

// Takes `script`, `home`, `holder`, `name` and `message`.
tn_lua_callback *tn_lua_add_callback(lua_State *lua, tn_lua_callback callback);
// Pushes the table that holds it, or nil.
void tn_lua_push_home(lua_State *lua, const tn_lua_callback *callback);
// Ties the game's callbacks to this machine's tables.
void tn_lua_link_callbacks(lua_State *lua);

// Each has the frame call what it is given. `behaviour` is NULL for a script.
void tn_lua_declare_hooks(tn_setup *setup, const char *behaviour, tn_lua_hooks *hooks);
void tn_lua_declare_handler(tn_setup *setup, const char *behaviour, tn_lua_callback *callback);
// Calls it now, with `text` as its argument unless that is NULL.
void tn_lua_call_back(tn_step *step, const tn_lua_callback *callback, const char *text);
// For descriptors whose `user` is a tn_lua_callback.
void tn_lua_run_system(tn_step *step);
float tn_lua_read_sensor(tn_step *step, tn_entity agent, void *user);

// ---- discovery.c ----

const char *tn_lua_hook_name(tn_lua_hook hook);
// Declares the `on_` functions of every file and being, and warns of those that match nothing.
void tn_lua_discover_callbacks(lua_State *lua);

// ---- declarations.c ----

// What `system` takes. NULL after the last.
const char *tn_lua_system_key(size_t index);
// Makes the systems and sensors that the files declared the machine's. With a set-up, declares them to that as well.
void tn_lua_take_declarations(lua_State *lua);

#endif
