// Keeping and running callbacks. Those that take only handles and numbers can raise no error on their way in, and
// so need no protection but their own.
#include "callbacks.h"

#include "values.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/handles.h"
#include "script/vm/tables.h"

#include <tenet/decision.h>

#include <math.h>

// ---- Keeping ----

static _Noreturn void run_out_of_memory(lua_State *lua) {
    tn_lua_abort(lua, TN_OUT_OF_MEMORY, "memory ran out while setting up the scripts");
}

void *tn_lua_game_alloc(lua_State *lua, size_t size) {
    void *block = tn_arena_allocate(&tn_lua_scripts(lua)->game->arena, size);
    if (!block) run_out_of_memory(lua);
    return block;
}

const char *tn_lua_pop_game_text(lua_State *lua) {
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    text = memcpy(tn_lua_game_alloc(lua, length + 1), text, length);
    lua_pop(lua, 1);
    return text;
}

tn_lua_callback *tn_lua_add_callback(lua_State *lua, tn_lua_callback callback) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_game *game = scripts->game;
    callback.scripts = scripts;
    callback.number = (int)game->callbacks.count + 1;
    lua_pushstring(lua, callback.name);
    callback.name = tn_lua_pop_game_text(lua);
    lua_pushfstring(lua, "%s:%s:%s", game->keys[callback.script], callback.holder ? callback.holder : "",
                    callback.name);
    callback.label = tn_lua_pop_game_text(lua);
    tn_lua_callback *kept = tn_lua_game_alloc(lua, sizeof *kept);
    *kept = callback;
    if (!tn_array_push(&scripts->desc.allocator, &game->callbacks, kept)) run_out_of_memory(lua);
    return kept;
}

// Replaces the value on top of the stack with its own under `key`, or with nil.
static int descend(lua_State *lua, const char *key) {
    tn_lua_push_contents(lua, -1);
    lua_pushstring(lua, key);
    if (lua_istable(lua, -2)) {
        lua_rawget(lua, -2);
    } else {
        lua_pushnil(lua);
        lua_replace(lua, -2);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return lua_type(lua, -1);
}

static bool push_holder(lua_State *lua, const tn_lua_callback *callback, const char *section) {
    tn_lua_push_from_file(lua, callback->script, TN_LUA_FILE_RESULT);
    descend(lua, section);
    descend(lua, callback->holder);
    lua_pushvalue(lua, -1);
    bool holds = descend(lua, callback->name) == LUA_TFUNCTION;
    lua_pop(lua, holds ? 1 : 2);
    return holds;
}

void tn_lua_push_home(lua_State *lua, const tn_lua_callback *callback) {
    if (callback->home == TN_LUA_IN_GLOBALS) {
        tn_lua_push_from_file(lua, callback->script, TN_LUA_FILE_GLOBALS);
    } else if (callback->home != TN_LUA_ON_BEING) {
        tn_lua_push_registered(lua, callback->home == TN_LUA_IN_SYSTEMS ? TN_LUA_SYSTEMS : TN_LUA_SENSORS);
    } else if (!push_holder(lua, callback, "beings") && !push_holder(lua, callback, "patches")) {
        lua_pushnil(lua);
    }
}

void tn_lua_link_callbacks(lua_State *lua) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    tn_lua_push_registered(lua, TN_LUA_CALLBACKS);
    for (uint32_t i = 0; i < game->callbacks.count; i++) {
        const tn_lua_callback *callback = game->callbacks.items[i];
        if (lua_getfield(lua, -2, callback->label) == LUA_TNIL) {
            lua_pop(lua, 1);
            tn_lua_push_home(lua, callback);
        }
        lua_rawseti(lua, -2, 2 * callback->number - 1);
        lua_pushstring(lua, callback->name);
        lua_rawseti(lua, -2, 2 * callback->number);
    }
    lua_pop(lua, 2);
}

// ---- Calling ----

// Pushes its function and returns the thread, or returns NULL when it has none now.
static lua_State *find(const tn_lua_callback *callback) {
    if (!callback) return NULL;
    lua_State *lua = tn_lua_thread(callback->scripts);
    if (callback->scripts->entry && !lua_checkstack(lua, LUA_MINSTACK)) return NULL;
    tn_lua_push_registered(lua, TN_LUA_CALLBACKS);
    bool is_on = lua_rawgeti(lua, -1, 2 * callback->number - 1) == LUA_TTABLE;
    lua_rawgeti(lua, -2, 2 * callback->number);
    if (is_on && lua_rawget(lua, -2) == LUA_TFUNCTION) {
        lua_copy(lua, -1, -3);
        lua_pop(lua, 2);
        return lua;
    }
    lua_pop(lua, 3);
    return NULL;
}

static int switch_off(lua_State *lua) {
    const tn_lua_callback *callback = lua_touserdata(lua, 1);
    tn_lua_push_registered(lua, TN_LUA_CALLBACKS);
    lua_pushboolean(lua, true);
    lua_rawseti(lua, -2, 2 * callback->number - 1);
    // A game with no window must reach the same state.
    if (callback->home == TN_LUA_IN_SYSTEMS && tn_is_presentation(tn_lua_step(lua))) return 0;
    tn_lua_push_registered(lua, TN_LUA_SWITCHED_OFF);
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, callback->label);
    return 0;
}

static bool settle(tn_step *step, const tn_lua_callback *callback, tn_status status) {
    if (status == TN_SCRIPT_OVERRAN) {
        tn_lua_callback copy = *callback;
        tn_lua_protect(callback->scripts, step, switch_off, &copy);
    }
    return status == TN_OK;
}

static bool run(lua_State *lua, tn_step *step, const tn_lua_callback *callback, int argument_count, int result_count) {
    return settle(step, callback, tn_lua_run(lua, step, argument_count, result_count));
}

static const tn_lua_callback *callback_at(const tn_step *step, tn_lua_hook hook) {
    return ((const tn_lua_hooks *)step->user)->at[hook];
}

static void call_plainly(tn_step *step, tn_lua_hook hook, tn_entity self) {
    const tn_lua_callback *callback = callback_at(step, hook);
    lua_State *lua = find(callback);
    if (!lua) return;
    if (self.bits) tn_lua_push_self(lua, self);
    run(lua, step, callback, self.bits != 0, 0);
}

static void call_with_dt(tn_step *step, const tn_lua_callback *callback) {
    lua_State *lua = find(callback);
    if (!lua) return;
    lua_pushnumber(lua, tn_lua_dt(step));
    run(lua, step, callback, 1, 0);
}

// All the updates in a row that are Lua's.
typedef struct update_row {
    tn_lua_hook hook;
    tn_entity first;
    const tn_lua_callback *latest; // the one to blame for an error
} update_row;

// Each function is still found by its name, since the call before may have assigned another.
static int run_updates(lua_State *lua) {
    enum { CALLBACKS = 2, HOME, NAME };
    update_row *row = lua_touserdata(lua, 1);
    const tn_scripts *scripts = tn_lua_scripts(lua);
    tn_lua_entry *entry = scripts->entry;
    tn_step *step = entry->step;
    const double dt = tn_lua_dt(step);
    const tn_lua_callback *callback = NULL;
    bool is_on = false;
    tn_lua_push_registered(lua, TN_LUA_CALLBACKS);
    for (tn_entity self = row->first; self.bits; self = tn_next_update(step)) {
        if (callback != callback_at(step, row->hook)) {
            row->latest = callback = callback_at(step, row->hook);
            lua_settop(lua, CALLBACKS);
            is_on = lua_rawgeti(lua, CALLBACKS, 2 * callback->number - 1) == LUA_TTABLE;
            lua_rawgeti(lua, CALLBACKS, 2 * callback->number);
        }
        lua_pushvalue(lua, NAME);
        if (is_on && lua_rawget(lua, HOME) == LUA_TFUNCTION) {
            tn_lua_push_self(lua, self);
            lua_pushnumber(lua, dt);
            tn_lua_renew_entry(scripts, entry);
            tn_lua_count_anew(scripts, lua);
            lua_call(lua, 2, 0);
        } else {
            lua_pop(lua, 1);
        }
    }
    return 0;
}

// What find and run do, for a whole row under one entry and one protected call. A failure ends the row, and the frame
// starts the next.
static void update_each(tn_step *step, tn_lua_hook hook, tn_entity self) {
    update_row row = {hook, self, callback_at(step, hook)};
    tn_scripts *scripts = row.latest->scripts;
    lua_State *lua = tn_lua_thread(scripts);
    if (scripts->entry && !lua_checkstack(lua, LUA_MINSTACK)) return;
    const int handler = lua_gettop(lua) + 1;
    lua_pushcfunction(lua, tn_lua_error_handler);
    lua_pushcfunction(lua, run_updates);
    lua_pushlightuserdata(lua, &row);
    tn_lua_entry entry;
    tn_lua_enter(scripts, &entry, step, false);
    int outcome = lua_pcall(lua, 1, 0, handler);
    tn_lua_leave(scripts, &entry);
    if (outcome == LUA_ERRMEM && find(row.latest)) tn_lua_blame_function(lua, -1, TN_LUA_HEAP_IS_FULL);
    if (outcome != LUA_OK) settle(step, row.latest, tn_lua_report_failure(lua, &entry, outcome));
    lua_settop(lua, handler - 1);
}

// A call whose last argument must be allocated: a name, or else a message.
typedef struct delivery {
    const tn_lua_callback *callback;
    tn_entity self;
    const char *name;
    const void *message;
} delivery;

static int deliver(lua_State *lua) {
    const delivery *given = lua_touserdata(lua, 1);
    tn_step *step = tn_lua_step(lua);
    if (!find(given->callback)) return 0;
    if (given->self.bits) tn_lua_push_entity(lua, given->self);
    if (given->message) {
        tn_lua_push_message(lua, step, given->callback->message, given->message);
    } else {
        lua_pushstring(lua, given->name);
    }
    run(lua, step, given->callback, given->self.bits ? 2 : 1, 0);
    return 0;
}

static void call_with_name(tn_step *step, tn_lua_hook hook, tn_entity self, const char *name) {
    const tn_lua_callback *callback = callback_at(step, hook);
    if (callback) tn_lua_protect(callback->scripts, step, deliver, &(delivery){callback, self, name, NULL});
}

void tn_lua_call_back(tn_step *step, const tn_lua_callback *callback, const char *text) {
    if (text) {
        tn_lua_protect(callback->scripts, step, deliver, &(delivery){.callback = callback, .name = text});
        return;
    }
    lua_State *lua = find(callback);
    if (lua) run(lua, step, callback, 0, 0);
}

// ---- What the frame calls ----

static void script_start(tn_step *step) {
    call_plainly(step, TN_LUA_ON_START, (tn_entity){0});
}

static void script_scene(tn_step *step, tn_scene scene) {
    call_with_name(step, TN_LUA_ON_SCENE, (tn_entity){0}, tn_scene_name(step->knowledge, scene));
}

static void script_update(tn_step *step) {
    call_with_dt(step, callback_at(step, TN_LUA_ON_UPDATE));
}

static void script_late_update(tn_step *step) {
    call_with_dt(step, callback_at(step, TN_LUA_ON_LATE_UPDATE));
}

static void behaviour_spawn(tn_step *step, tn_entity self) {
    call_plainly(step, TN_LUA_ON_SPAWN, self);
}

static void behaviour_update(tn_step *step, tn_entity self) {
    update_each(step, TN_LUA_ON_UPDATE, self);
}

static void behaviour_late_update(tn_step *step, tn_entity self) {
    update_each(step, TN_LUA_ON_LATE_UPDATE, self);
}

static void behaviour_destroy(tn_step *step, tn_entity self) {
    call_plainly(step, TN_LUA_ON_DESTROY, self);
}

static void behaviour_enter(tn_step *step, tn_entity self, tn_being state) {
    call_with_name(step, TN_LUA_ON_ENTER, self, tn_being_name(step->knowledge, state));
}

static void behaviour_exit(tn_step *step, tn_entity self, tn_being state) {
    call_with_name(step, TN_LUA_ON_EXIT, self, tn_being_name(step->knowledge, state));
}

static void hear(tn_step *step, tn_entity self, const void *message) {
    const tn_lua_callback *callback = step->user;
    tn_lua_protect(callback->scripts, step, deliver, &(delivery){callback, self, NULL, message});
}

void tn_lua_run_system(tn_step *step) {
    lua_State *lua = find(step->user);
    if (!lua) return;
    // One with an `every` is given several ticks at once.
    bool counts_ticks = step->dt > 0 && tn_is_fixed(step);
    lua_pushnumber(lua, counts_ticks ? (double)tn_ticks_in(step, step->dt) / tn_tick_rate_of(step) : step->dt);
    run(lua, step, step->user, 1, 0);
}

float tn_lua_read_sensor(tn_step *step, tn_entity agent, void *user) {
    const tn_lua_callback *callback = user;
    lua_State *lua = find(callback);
    if (!lua) return NAN;
    tn_lua_push_self(lua, agent);
    bool was_sensing = callback->scripts->is_sensing;
    callback->scripts->is_sensing = true;
    bool has_read = run(lua, step, callback, 1, 1);
    callback->scripts->is_sensing = was_sensing;
    if (!has_read) return NAN;
    int type = lua_type(lua, -1);
    double reading = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    if (type == LUA_TBOOLEAN) reading = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    if (type != LUA_TNUMBER && type != LUA_TBOOLEAN && type != LUA_TNIL && find(callback)) {
        tn_lua_blame_function(lua, -1, "the sensor '%s' returns a %s, where a number is needed", callback->name,
                              lua_typename(lua, type));
        lua_pop(lua, 1);
        tn_fail_frame(step, TN_SCRIPT_ERROR);
        tn_lua_report(callback->scripts, TN_ERROR, TN_SCRIPT_ERROR);
    }
    return (float)reading;
}

// ---- Declaring ----

void tn_lua_declare_hooks(tn_setup *setup, const char *behaviour, tn_lua_hooks *hooks) {
    const tn_lua_callback *const *at = hooks->at;
    if (!behaviour) {
        tn_add_hooks(setup, &(tn_hooks_desc){
                                .user = hooks,
                                .on_start = script_start,
                                .on_scene = script_scene,
                                .on_update = at[TN_LUA_ON_UPDATE] ? script_update : NULL,
                                .on_late_update = at[TN_LUA_ON_LATE_UPDATE] ? script_late_update : NULL,
                            });
        return;
    }
    tn_add_behaviour(setup, &(tn_behaviour_desc){
                                .being = behaviour,
                                .user = hooks,
                                .on_spawn = at[TN_LUA_ON_SPAWN] ? behaviour_spawn : NULL,
                                .on_update = at[TN_LUA_ON_UPDATE] ? behaviour_update : NULL,
                                .on_late_update = at[TN_LUA_ON_LATE_UPDATE] ? behaviour_late_update : NULL,
                                .on_destroy = at[TN_LUA_ON_DESTROY] ? behaviour_destroy : NULL,
                            });
    if (at[TN_LUA_ON_ENTER] || at[TN_LUA_ON_EXIT])
        tn_add_state_handler(setup, &(tn_state_handler_desc){behaviour, behaviour_enter, behaviour_exit, hooks});
}

void tn_lua_declare_handler(tn_setup *setup, const char *behaviour, tn_lua_callback *callback) {
    const char *name = tn_shape_name(tn_describe_setup(setup)->knowledge, callback->message);
    tn_add_handler(
        setup, &(tn_handler_desc){.message = TN_NAMED(name), .behaviour = behaviour, .run = hear, .user = callback});
}
