// Lua: calling a behaviour, reaching a field, and the two together. The rivals run the same scripts on a bare Lua
// state.
#include "cases.h"
#include "support.h"

#include <tenet/script.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdlib.h>

// ---- Counting what Lua allocates. Its heap is Tenet's own, so the linker sends lua_newstate through here. ----

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming): the linker's
lua_State *__real_lua_newstate(lua_Alloc resize, void *user);
lua_State *__wrap_lua_newstate(lua_Alloc resize, void *user);

static lua_State *newest_state;

lua_State *__wrap_lua_newstate(lua_Alloc resize, void *user) {
    return newest_state = __real_lua_newstate(resize, user);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming)

typedef struct heap_watch {
    lua_Alloc resize;
    void *user;
    ledger *counts;
} heap_watch;

static void *count_and_resize(void *user, void *block, size_t old_size, size_t new_size) {
    const heap_watch *watch = user;
    watch->counts->requests += new_size > 0;
    return watch->resize(watch->user, block, old_size, new_size);
}

// ---- Tenet ----

typedef struct scripted_game {
    game playing;
    tn_scripts *scripts;
    tn_entity entities[FEW];
    uint64_t returned;
} scripted_game;

static void start_scripted_game(scripted_game *scripted, const char *name, const char *being, tn_allocator allocator) {
    scripted->playing.knowledge = bake_game(name, NULL);
    scripted->scripts = tn_scripts_new(&(tn_scripts_desc){.allocator = allocator});
    tn_setup *setup = set_up(&scripted->playing, (tn_setup_desc){.allocator = allocator});
    tn_add_scripts(setup, scripted->scripts);
    start_game(&scripted->playing, setup);
    spawn_many(&scripted->playing, being, FEW, scripted->entities);
    tick_game(scripted);
}

static void open_scripted_game(void *state) {
    start_scripted_game(state, "scripted", "idler", (tn_allocator){0});
}

static uint64_t call_script(const scripted_game *scripted, tn_call_lua_desc desc) {
    tn_lua_value result = {0};
    if (tn_call_lua(scripted->scripts, scripted->playing.writer, &desc, &result)) give_up("%s failed", desc.function);
    return (uint64_t)result.integer;
}

// An empty callback leaves no trace, so this counts those whose behaviour has started.
static uint64_t count_idlers(void *state) {
    return call_script(state, (tn_call_lua_desc){.function = "count_idlers", .script = "behaviours/idle"});
}

static void raise_health_by(scripted_game *scripted, int times) {
    const tn_lua_value arguments[] = {{TN_LUA_ENTITY, .entity = scripted->entities[0]},
                                      {TN_LUA_INTEGER, .integer = times}};
    scripted->returned =
        call_script(scripted, (tn_call_lua_desc){.function = "raise_health", .arguments = arguments, .count = 2});
}

static void raise_health(void *state) {
    raise_health_by(state, MANY);
}

static uint64_t returned_by_script(void *state) {
    return ((scripted_game *)state)->returned;
}

static void open_roaming_game(void *state) {
    scripted_game *scripted = state;
    start_scripted_game(scripted, "roaming", "roamer", (tn_allocator){0});
    for (int i = 0; i < FEW; i++) {
        const tn_lua_value entity = {TN_LUA_ENTITY, .entity = scripted->entities[i]};
        call_script(scripted, (tn_call_lua_desc){
                                  .function = "place", .script = "behaviours/roam", .arguments = &entity, .count = 1});
    }
}

static uint64_t sum_places(void *state) {
    return call_script(state, (tn_call_lua_desc){.function = "sum_places", .script = "behaviours/roam"});
}

static void close_scripted_game(void *state) {
    scripted_game *scripted = state;
    tn_runtime_free(scripted->playing.runtime);
    tn_scripts_free(scripted->scripts);
    tn_knowledge_free(scripted->playing.knowledge);
}

// A call from C allocates a little, so this holds a round's work to what one turn of its loop asks for.
static void check_that_fields_allocate_nothing(void) {
    ledger counts = {0};
    scripted_game *scripted = allocate(1, sizeof *scripted);
    start_scripted_game(scripted, "scripted", "idler", counting_allocator(&counts));
    heap_watch watch = {.counts = &counts};
    watch.resize = lua_getallocf(newest_state, &watch.user);
    lua_setallocf(newest_state, count_and_resize, &watch);
    lua_gc(newest_state, LUA_GCSTOP);
    raise_health_by(scripted, 1); // the first use of a component makes its view
    counts.requests = 0;
    raise_health_by(scripted, 1);
    size_t for_one = counts.requests;
    counts.requests = 0;
    raise_health_by(scripted, MANY);
    if (counts.requests != for_one)
        give_up("lua_field: %d turns allocate %zu times, and one turn %zu times", MANY, counts.requests, for_one);
    close_scripted_game(scripted);
    free(scripted);
}

static void open_checked_fields(void *state) {
    check_that_fields_allocate_nothing();
    open_scripted_game(state);
}

const side tenet_lua_callback = {sizeof(scripted_game), open_scripted_game, NULL, tick_game,
                                 count_idlers,          close_scripted_game};
const side tenet_lua_field = {sizeof(scripted_game), open_checked_fields, NULL,
                              raise_health,          returned_by_script,  close_scripted_game};
const side tenet_lua_behaviour = {sizeof(scripted_game), open_roaming_game, NULL, tick_game, sum_places,
                                  close_scripted_game};

// ---- A binding written by hand ----
//
// An entity keeps its component's object, so that reaching it allocates nothing. A key is known by the address of its
// string. The metatables are hidden, so a metamethod need not check whose it is.

typedef struct bound_entity {
    const void *health_key;
} bound_entity;

typedef struct bound_health {
    const void *current_key, *max_key;
    lua_Integer current, max;
} bound_health;

static const void *keep_key(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    const void *key = lua_topointer(lua, -1);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    return key;
}

static int index_entity(lua_State *lua) {
    const bound_entity *entity = lua_touserdata(lua, 1);
    if (lua_topointer(lua, 2) != entity->health_key) return 0;
    lua_getiuservalue(lua, 1, 1);
    return 1;
}

static lua_Integer *field_of_health(lua_State *lua) {
    bound_health *health = lua_touserdata(lua, 1);
    const void *key = lua_topointer(lua, 2);
    if (key == health->max_key) return &health->max;
    luaL_argcheck(lua, key == health->current_key, 2, "no such field");
    return &health->current;
}

static int index_health(lua_State *lua) {
    lua_pushinteger(lua, *field_of_health(lua));
    return 1;
}

static int assign_health(lua_State *lua) {
    *field_of_health(lua) = luaL_checkinteger(lua, 3);
    return 0;
}

// Leaves it on the stack.
static void *new_object(lua_State *lua, size_t size, const luaL_Reg *methods) {
    void *object = lua_newuserdatauv(lua, size, 1);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    return object;
}

// Its stack holds an entity, and then the function to call.
typedef struct bare_lua {
    lua_State *lua;
    uint64_t returned;
} bare_lua;

enum { ENTITY_AT = 1, FUNCTION_AT };

static void open_bare_lua(bare_lua *bare, const char *script, const char *function) {
    static const luaL_Reg entity_methods[] = {{"__index", index_entity}, {NULL, NULL}};
    static const luaL_Reg health_methods[] = {{"__index", index_health}, {"__newindex", assign_health}, {NULL, NULL}};
    lua_State *lua = bare->lua = luaL_newstate();
    if (!lua || luaL_dofile(lua, script)) give_up("cannot run %s", script);
    bound_entity *entity = new_object(lua, sizeof *entity, entity_methods);
    entity->health_key = keep_key(lua, "Health");
    bound_health *health = new_object(lua, sizeof *health, health_methods);
    *health = (bound_health){keep_key(lua, "current"), keep_key(lua, "max"), 70, 100};
    lua_setiuservalue(lua, ENTITY_AT, 1);
    lua_getglobal(lua, function);
}

static void open_bare_behaviour(void *state) {
    open_bare_lua(state, BENCH_GAMES "/scripted/behaviours/idle.lua", "on_update");
}

static void open_bare_fields(void *state) {
    open_bare_lua(state, BENCH_GAMES "/scripted/scripts/fields.lua", "raise_health");
}

static void call_bare_behaviour(void *state) {
    bare_lua *bare = state;
    bare->returned = 0;
    for (int i = 0; i < FEW; i++) {
        lua_pushvalue(bare->lua, FUNCTION_AT);
        lua_pushvalue(bare->lua, ENTITY_AT);
        lua_pushnumber(bare->lua, 1.0 / 60);
        bare->returned += lua_pcall(bare->lua, 2, 0, 0) == LUA_OK;
    }
}

static void raise_bare_health(void *state) {
    bare_lua *bare = state;
    lua_pushvalue(bare->lua, FUNCTION_AT);
    lua_pushvalue(bare->lua, ENTITY_AT);
    lua_pushinteger(bare->lua, MANY);
    if (lua_pcall(bare->lua, 2, 1, 0) != LUA_OK) give_up("%s", lua_tostring(bare->lua, -1));
    bare->returned = (uint64_t)lua_tointeger(bare->lua, -1);
    lua_pop(bare->lua, 1);
}

static uint64_t returned_by_bare_lua(void *state) {
    return ((bare_lua *)state)->returned;
}

static void close_bare_lua(void *state) {
    lua_close(((bare_lua *)state)->lua);
}

const side bare_lua_callback = {sizeof(bare_lua),    open_bare_behaviour,  NULL,
                                call_bare_behaviour, returned_by_bare_lua, close_bare_lua};
const side bare_lua_field = {sizeof(bare_lua),  open_bare_fields,     NULL,
                             raise_bare_health, returned_by_bare_lua, close_bare_lua};

// ---- The same behaviour on plain tables ----

static const char plain_roamers[] = "local roamers, count, update = {}, ..., on_update\n"
                                    "for i = 1, count do\n"
                                    "  roamers[i] = {Position = {x = 0, y = 0}, Velocity = {x = 0, y = 0}}\n"
                                    "  place(roamers[i])\n"
                                    "end\n"
                                    "return function(dt) for i = 1, count do update(roamers[i], dt) end end";

static void open_plain_roamers(void *state) {
    lua_State *lua = ((bare_lua *)state)->lua = luaL_newstate();
    if (!lua) give_up("cannot start Lua");
    luaL_openlibs(lua);
    if (luaL_dofile(lua, BENCH_GAMES "/roaming/behaviours/roam.lua") || luaL_loadstring(lua, plain_roamers))
        give_up("%s", lua_tostring(lua, -1));
    lua_pushinteger(lua, FEW);
    lua_call(lua, 1, 1);
}

static void update_plain_roamers(void *state) {
    lua_State *lua = ((bare_lua *)state)->lua;
    lua_pushvalue(lua, 1);
    lua_pushnumber(lua, 1.0 / 64);
    lua_call(lua, 1, 0);
}

static uint64_t sum_plain_places(void *state) {
    lua_State *lua = ((bare_lua *)state)->lua;
    lua_getglobal(lua, "sum_places");
    lua_call(lua, 0, 1);
    uint64_t sum = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return sum;
}

const side plain_lua_behaviour = {sizeof(bare_lua),     open_plain_roamers, NULL,
                                  update_plain_roamers, sum_plain_places,   close_bare_lua};

// ---- pairs, over one table many times ----

static void sum_prices(void *state) {
    scripted_game *scripted = state;
    scripted->returned = call_script(scripted, (tn_call_lua_desc){.function = "sum_prices"});
}

static void open_stock_pairs(void *state) {
    lua_State *lua = ((bare_lua *)state)->lua = luaL_newstate();
    if (lua) luaL_openlibs(lua);
    if (!lua || luaL_dofile(lua, BENCH_GAMES "/scripted/scripts/keys.lua")) give_up("cannot run keys.lua");
}

static void sum_stock_prices(void *state) {
    bare_lua *bare = state;
    lua_getglobal(bare->lua, "sum_prices");
    if (lua_pcall(bare->lua, 0, 1, 0) != LUA_OK) give_up("%s", lua_tostring(bare->lua, -1));
    bare->returned = (uint64_t)lua_tointeger(bare->lua, -1);
    lua_pop(bare->lua, 1);
}

const side tenet_lua_pairs = {sizeof(scripted_game), open_scripted_game, NULL, sum_prices,
                              returned_by_script,    close_scripted_game};
const side stock_lua_pairs = {sizeof(bare_lua), open_stock_pairs,     NULL,
                              sum_stock_prices, returned_by_bare_lua, close_bare_lua};
