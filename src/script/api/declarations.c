// `system` and `sensor`. A file's record keeps a checked copy of what it declared, since a reload gives a new set-up
// the systems of files that do not run again. A sensor's copy is a system's, with `is_sensor` set.
#include "api.h"
#include "callbacks.h"

#include "decision/binding.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"

typedef enum key_kind { TEXT, FUNCTION, FLAG, COUNT, SYSTEMS, STORED, COMPONENTS, SIGNALS } key_kind;

static const struct {
    char name[12];
    key_kind kind;
} keys[] = {
    {"name", TEXT},        {"sentence", TEXT}, {"world", TEXT},          {"run", FUNCTION},
    {"reads", STORED},     {"writes", STORED}, {"previous", COMPONENTS}, {"publishes", SIGNALS},
    {"consumes", SIGNALS}, {"after", SYSTEMS}, {"spawns", FLAG},         {"destroys", FLAG},
    {"reparents", FLAG},   {"ordered", FLAG},  {"exclusive", FLAG},      {"every", COUNT},
};

const char *tn_lua_system_key(size_t index) {
    return index < TN_COUNT_OF(keys) ? keys[index].name : NULL;
}

// ---- Checking ----

// Replaces the name, or the list of them, on top of the stack with a new list.
static void check_names(lua_State *lua, const char *key, key_kind kind) {
    int given = lua_gettop(lua);
    bool is_list = lua_istable(lua, given);
    tn_lua_push_contents(lua, given);
    lua_Integer count = is_list ? tn_lua_push_keys(lua, -1, NULL) : 1;
    int most = kind == SYSTEMS ? TN_MOST_AFTER : TN_MOST_TYPES;
    if (count > most) tn_lua_raise(lua, "`%s` takes at most %d names", key, most);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        if (is_list) lua_rawgeti(lua, given + 1, i);
        if (!is_list) lua_pushvalue(lua, given);
        if (lua_type(lua, -1) != LUA_TSTRING) tn_lua_raise(lua, "`%s` takes a list of names in quotes", key);
        const char *name = tn_lua_respell_name(lua, -1);
        if (kind == SIGNALS) tn_lua_check_shape(lua, name, TN_SIGNAL, TN_SIGNAL);
        if (kind == STORED || kind == COMPONENTS)
            tn_lua_check_shape(lua, name, TN_ASPECT, kind == STORED ? TN_RESOURCE : TN_COMPONENT);
        lua_rawseti(lua, -2, i);
    }
    lua_replace(lua, given);
    lua_settop(lua, given);
}

// The value is on top of the stack.
static void check_key(lua_State *lua, const char *key) {
    static const int types[] = {
        [TEXT] = LUA_TSTRING, [FUNCTION] = LUA_TFUNCTION, [FLAG] = LUA_TBOOLEAN, [COUNT] = LUA_TNUMBER};
    tn_suggestion suggestion = {.typed = key};
    for (size_t i = 0; tn_lua_system_key(i); i++) {
        tn_consider(&suggestion, keys[i].name);
        if (strcmp(key, keys[i].name) != 0) continue;
        if (keys[i].kind >= SYSTEMS) {
            check_names(lua, key, keys[i].kind);
        } else if (lua_type(lua, -1) != types[keys[i].kind]) {
            tn_lua_raise(lua, "`%s` takes a %s, not a %s", key, lua_typename(lua, types[keys[i].kind]),
                         luaL_typename(lua, -1));
        } else if (keys[i].kind == COUNT && (lua_tointeger(lua, -1) < 1 || lua_tointeger(lua, -1) > TN_MOST_EVERY)) {
            tn_lua_raise(lua, "`%s` takes a whole number of ticks from 1 to %d, not %s", key, TN_MOST_EVERY,
                         lua_tostring(lua, -1));
        }
        return;
    }
    tn_lua_raise(lua, "a system has no key '%.100s'%s", key, tn_suggestion_text(&suggestion));
}

// False in the bake, which has no use for a declaration. The file runs again when the game starts.
static bool begin_declaration(lua_State *lua, const char *function) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    if (game->knowledge && game->defining == TN_LUA_NO_SCRIPT)
        tn_lua_raise(lua, "%s belongs at the top level of a script, since the schedule is fixed before play", function);
    return game->knowledge != NULL;
}

static int keep_declaration(lua_State *lua) {
    tn_lua_push_from_file(lua, tn_lua_scripts(lua)->game->defining, TN_LUA_FILE_DECLARED);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    return 0;
}

static int declare_system(lua_State *lua) {
    if (!begin_declaration(lua, "system")) return 0;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    tn_lua_push_contents(lua, 1);
    lua_Integer count = tn_lua_push_keys(lua, 2, NULL);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, 3, i) != LUA_TSTRING)
            tn_lua_raise(lua, "each part of a system has a key, as in name = \"Move\"");
        lua_pushvalue(lua, 5);
        lua_rawget(lua, 2);
        check_key(lua, lua_tostring(lua, 5));
        lua_rawset(lua, 4);
    }
    if (lua_getfield(lua, 4, "name") == LUA_TNIL || lua_getfield(lua, 4, "run") == LUA_TNIL)
        tn_lua_raise(lua, "a system needs a `name`, and a function to `run`");
    lua_settop(lua, 4);
    return keep_declaration(lua);
}

static int declare_sensor(lua_State *lua) {
    if (!begin_declaration(lua, "sensor")) return 0;
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_being being = tn_lua_check_being(lua, tn_lua_respell_name(lua, 1));
    if (!tn_claims(knowledge, being, tn_find_concept(knowledge, "Sensor")))
        tn_lua_raise(lua, "'%s' does not claim Sensor", lua_tostring(lua, 1));
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 3)) check_names(lua, "reads", STORED);
    lua_newtable(lua);
    lua_insert(lua, 1);
    lua_setfield(lua, 1, "reads");
    lua_setfield(lua, 1, "run");
    lua_setfield(lua, 1, "name");
    lua_pushboolean(lua, true);
    lua_setfield(lua, 1, "is_sensor");
    return keep_declaration(lua);
}

void tn_lua_add_declarations(lua_State *lua) {
    static const luaL_Reg functions[] = {{"system", declare_system}, {"sensor", declare_sensor}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}

// ---- Declaring. The copy is on top of the stack, and keeps these strings alive. ----

static const char *text_under(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    const char *text = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return text;
}

static bool flag_under(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static int count_under(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    int count = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return count;
}

static const char *name_under(lua_State *lua, const char *key, int index) {
    int top = lua_gettop(lua);
    if (lua_getfield(lua, top, key) == LUA_TTABLE) lua_rawgeti(lua, -1, index + 1);
    const char *name = lua_tostring(lua, -1);
    lua_settop(lua, top);
    return name;
}

static tn_types types_under(lua_State *lua, const char *key) {
    tn_types types = {0};
    for (int i = 0; i < TN_MOST_TYPES && name_under(lua, key, i); i++) {
        tn_type *type = tn_lua_game_alloc(lua, sizeof *type);
        type->name = name_under(lua, key, i);
        types.items[i] = type;
    }
    return types;
}

static void add_system(lua_State *lua, const tn_lua_game *game, int script) {
    tn_system_desc desc = {
        .name = text_under(lua, "name"),
        .sentence = text_under(lua, "sentence"),
        .world = text_under(lua, "world"),
        .run = tn_lua_run_system,
        .reads = types_under(lua, "reads"),
        .writes = types_under(lua, "writes"),
        .previous = types_under(lua, "previous"),
        .publishes = types_under(lua, "publishes"),
        .consumes = types_under(lua, "consumes"),
        .spawns = flag_under(lua, "spawns"),
        .destroys = flag_under(lua, "destroys"),
        .reparents = flag_under(lua, "reparents"),
        .ordered = flag_under(lua, "ordered"),
        .exclusive = flag_under(lua, "exclusive"),
        .main_thread = true,
        .every = count_under(lua, "every"),
    };
    for (int i = 0; i < TN_MOST_AFTER; i++) desc.after[i] = name_under(lua, "after", i);
    desc.user =
        tn_lua_add_callback(lua, (tn_lua_callback){.script = script, .home = TN_LUA_IN_SYSTEMS, .name = desc.name});
    tn_add_system(game->setup, &desc);
}

static void add_sensor(lua_State *lua, const tn_lua_game *game, int script) {
    tn_sensor_desc desc = {.name = text_under(lua, "name"),
                           .read = tn_lua_read_sensor,
                           .reads = types_under(lua, "reads"),
                           .main_thread = true};
    desc.user =
        tn_lua_add_callback(lua, (tn_lua_callback){.script = script, .home = TN_LUA_IN_SENSORS, .name = desc.name});
    tn_add_sensor(game->setup, &desc);
    if (!flag_under(lua, "reads")) tn_let_sensors_read_all(game->setup);
}

static void take_declaration(lua_State *lua, const tn_lua_game *game, int script) {
    bool is_sensor = flag_under(lua, "is_sensor");
    const char *name = text_under(lua, "name");
    tn_previous_demand *demand = &game->scripts->vm->previous;
    if (text_under(lua, "world")) demand->in_every_world = demand->in_main_world;
    tn_lua_push_registered(lua, is_sensor ? TN_LUA_SENSORS : TN_LUA_SYSTEMS);
    bool is_repeat = lua_getfield(lua, -1, name) != LUA_TNIL;
    lua_getfield(lua, -3, "run");
    if (is_repeat && game->setup) {
        tn_lua_blame_function(lua, -1, "the %s '%s' is declared twice", is_sensor ? "sensor" : "system", name);
        tn_lua_report(game->scripts, TN_ERROR, TN_DUPLICATE_NAME);
        tn_fail_setup(game->setup, TN_DUPLICATE_NAME);
    }
    lua_setfield(lua, -3, name);
    lua_pop(lua, 2);
    if (game->setup && !is_repeat) (is_sensor ? add_sensor : add_system)(lua, game, script);
}

void tn_lua_take_declarations(lua_State *lua) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    const tn_catalog *catalog = &game->knowledge->catalog;
    for (int which = TN_LUA_SYSTEMS; which <= TN_LUA_SENSORS; which++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, which);
    }
    for (int script = 0; script < (int)catalog->scripts.count; script++) {
        if (catalog->scripts.items[script].kind == TN_TEST_SCRIPT) continue;
        tn_lua_push_from_file(lua, script, TN_LUA_FILE_DECLARED);
        for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TTABLE; i++, lua_pop(lua, 1))
            take_declaration(lua, game, script);
        lua_pop(lua, 2);
    }
}
