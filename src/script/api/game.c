// What scripts do with the game as a whole: messages, input and scenes.
#include "api.h"
#include "callbacks.h"
#include "values.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/sequence_record.h"

#include <tenet/input.h>

#include <math.h>

enum { MESSAGE_COST = 20 };

// ---- Messages ----

static int send_message(lua_State *lua, tn_shape_kind kind, tn_status (*verb)(tn_step *, tn_shape, const void *)) {
    tn_step *step = tn_lua_step(lua);
    tn_lua_check_not_sensing(lua, "send a message");
    tn_shape shape = tn_lua_check_shape(lua, tn_lua_check_name(lua, 1), kind, kind);
    lua_settop(lua, 2);
    tn_lua_charge(lua, MESSAGE_COST);
    void *message = tn_lua_push_assigned(lua, 2, shape, NULL, (tn_row_id){0});
    if (tn_is_player_event(step, shape)) --*(uint32_t *)message;
    verb(step, shape, message);
    if (verb == tn_emit_by_shape) tn_lua_end_epoch(lua);
    return 0;
}

static int publish(lua_State *lua) {
    return send_message(lua, TN_SIGNAL, tn_publish_by_shape);
}

static int emit(lua_State *lua) {
    return send_message(lua, TN_EVENT, tn_emit_by_shape);
}

static int post(lua_State *lua) {
    return send_message(lua, TN_EVENT, tn_post_by_shape);
}

// Its upvalues are the signal's name, how many have been visited, and how many there were at the start.
static int next_signal(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    tn_shape shape = tn_lua_check_shape(lua, lua_tostring(lua, lua_upvalueindex(1)), TN_SIGNAL, TN_SIGNAL);
    lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(2));
    int count;
    const char *values = tn_signals_by_shape(step, shape, &count);
    tn_lua_check_fault(lua);
    if (visited >= count || visited >= lua_tointeger(lua, lua_upvalueindex(3))) return 0;
    lua_pushinteger(lua, visited + 1);
    lua_replace(lua, lua_upvalueindex(2));
    tn_lua_push_shape(lua, step, shape, values + (size_t)visited * tn_shape_record_of(step->knowledge, shape)->size);
    return 1;
}

static int signals(lua_State *lua) {
    tn_shape shape = tn_lua_check_shape(lua, tn_lua_check_name(lua, 1), TN_SIGNAL, TN_SIGNAL);
    if (tn_lua_scripts(lua)->entry->sequence) tn_lua_raise(lua, "signals is for systems; a sequence uses wait_for");
    int count;
    tn_signals_by_shape(tn_lua_step(lua), shape, &count);
    tn_lua_check_fault(lua);
    lua_settop(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushinteger(lua, count);
    lua_pushcclosure(lua, next_signal, 3);
    return 1;
}

// ---- Input ----

static int check_player(lua_State *lua, int index) {
    lua_Integer player = luaL_optinteger(lua, index, 1);
    luaL_argcheck(lua, player >= 1 && player <= TN_MOST_PLAYERS, index, "players count from 1 to 8");
    return (int)player - 1;
}

static uint32_t check_control(lua_State *lua, bool is_axis) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    const char *name = tn_lua_check_name(lua, 1);
    uint32_t id = is_axis ? tn_find_axis(knowledge, name).id : tn_find_action(knowledge, name).id;
    if (id) return id;
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < (is_axis ? catalog->axes.count : catalog->actions.count); i++)
        tn_consider(&suggestion,
                    tn_catalog_text(catalog, is_axis ? catalog->axes.items[i] : catalog->actions.items[i]));
    tn_lua_raise(lua, "no manifest declares the %s '%.200s' under `input`%s", is_axis ? "axis" : "action", name,
                 tn_suggestion_text(&suggestion));
}

static int ask_action(lua_State *lua, bool (*question)(const tn_step *, int, tn_action)) {
    tn_action action = {check_control(lua, false)};
    lua_pushboolean(lua, question(tn_lua_step(lua), check_player(lua, 2), action));
    return 1;
}

static int held(lua_State *lua) {
    return ask_action(lua, tn_held);
}

static int pressed(lua_State *lua) {
    return ask_action(lua, tn_pressed);
}

static int released(lua_State *lua) {
    return ask_action(lua, tn_released);
}

static int axis(lua_State *lua) {
    tn_axis asked = {check_control(lua, true)};
    lua_pushnumber(lua, tn_axis_value(tn_lua_step(lua), check_player(lua, 2), asked));
    return 1;
}

static int has_player(lua_State *lua) {
    lua_pushboolean(lua, tn_has_player(tn_lua_step(lua), check_player(lua, 1)));
    return 1;
}

static int push_player(lua_State *lua, bool is_in) {
    int most = tn_describe_game(tn_lua_knowledge(lua)).players;
    if (!most) tn_lua_raise(lua, "nobody can join or leave, since " TN_LACKS_PLAYERS);
    lua_Integer player = luaL_checkinteger(lua, 1);
    if (player < 1 || player > most)
        tn_lua_raise(lua, "there is no player %lld, since the manifest has `players: %d`", (long long)player, most);
    tn_push_player(tn_runtime_of(tn_lua_step(lua)), (int)player - 1, is_in);
    return 0;
}

static int join(lua_State *lua) {
    return push_player(lua, true);
}

static int leave(lua_State *lua) {
    return push_player(lua, false);
}

static int push_action(lua_State *lua, bool down) {
    tn_action action = {check_control(lua, false)};
    tn_push_action(tn_runtime_of(tn_lua_step(lua)), check_player(lua, 2), action, down);
    return 0;
}

static int press(lua_State *lua) {
    return push_action(lua, true);
}

static int release(lua_State *lua) {
    return push_action(lua, false);
}

static int set_axis(lua_State *lua) {
    tn_axis pushed = {check_control(lua, true)};
    double value = luaL_checknumber(lua, 2);
    luaL_argcheck(lua, fabs(value) < 0x1p127, 2, "an axis takes a finite number");
    tn_push_axis(tn_runtime_of(tn_lua_step(lua)), check_player(lua, 3), pushed, (float)value);
    return 0;
}

static int pick(lua_State *lua) {
    lua_Integer number = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, number >= 0 && number <= TN_MOST_MENU_ENTRIES, 1, "entries count from 1, and 0 cancels");
    tn_push_choice(tn_runtime_of(tn_lua_step(lua)), check_player(lua, 2), (int)number);
    return 0;
}

// The entries' texts, and the title.
static int open_menu(lua_State *lua) {
    tn_menu menu = tn_open_menu(tn_runtime_of(tn_lua_step(lua)), check_player(lua, 1));
    if (!menu.count) lua_pushnil(lua);
    if (!menu.count) return 1;
    lua_createtable(lua, menu.count, 1);
    for (int i = 0; i < menu.count; i++) {
        lua_pushstring(lua, menu.entries[i].text);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushstring(lua, menu.title);
    lua_setfield(lua, -2, "title");
    return 1;
}

void tn_lua_add_test_input(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"press", press},         {"release", release}, {"set_axis", set_axis}, {"pick", pick},
        {"open_menu", open_menu}, {"join", join},       {"leave", leave},       {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
}

// ---- The course of the game ----

static int tick(lua_State *lua) {
    lua_pushinteger(lua, tn_lua_step(lua)->tick);
    return 1;
}

static int load_scene(lua_State *lua) {
    tn_lua_check_not_sensing(lua, "change the scene");
    tn_scene scene = tn_lua_check_scene(lua, tn_lua_check_name(lua, 1));
    tn_change_scene(tn_lua_step(lua), scene);
    return 0;
}

static int forget_scene(lua_State *lua) {
    tn_lua_check_not_sensing(lua, "forget a scene");
    tn_scene scene = tn_lua_check_scene(lua, tn_lua_check_name(lua, 1));
    tn_forget_scene(tn_lua_step(lua), scene);
    return 0;
}

static int remembers_scene(lua_State *lua) {
    tn_scene scene = tn_lua_check_scene(lua, tn_lua_check_name(lua, 1));
    lua_pushboolean(lua, tn_remembers_scene(tn_lua_step(lua), scene));
    return 1;
}

static int suspend(lua_State *lua) {
    tn_lua_check_not_sensing(lua, "suspend the game");
    luaL_checktype(lua, 1, LUA_TBOOLEAN);
    tn_suspend(tn_lua_step(lua), lua_toboolean(lua, 1));
    return 0;
}

void tn_lua_add_game_api(lua_State *lua) {
    static const luaL_Reg functions[] = {{"publish", publish},
                                         {"emit", emit},
                                         {"post", post},
                                         {"held", held},
                                         {"pressed", pressed},
                                         {"released", released},
                                         {"axis", axis},
                                         {"has_player", has_player},
                                         {"tick", tick},
                                         {"suspend", suspend},
                                         {"load_scene", load_scene},
                                         {"forget_scene", forget_scene},
                                         {"remembers_scene", remembers_scene},
                                         {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
    lua_pushcfunction(lua, signals);
    lua_setfield(lua, -2, "signals");
}
