// Making files' globals, and running their top levels.
#include "files.h"

#include "journal.h"
#include "tables.h"
#include "values.h"

#include <stdlib.h>

typedef enum progress { NOT_RUN, RUNNING, DONE, FAILED } progress;

static int require(lua_State *lua);

// ---- Globals ----

static int fill_layer(lua_State *lua) {
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, 3);
    if (type == LUA_TNIL) return 1;
    if (type == LUA_TTABLE) {
        lua_newtable(lua);
        for (lua_pushnil(lua); lua_next(lua, 4); lua_rawset(lua, 5)) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
        }
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

static int set_state(lua_State *lua) {
    lua_rawset(lua, lua_upvalueindex(1));
    return 0;
}

// Its upvalue is the layer. `state` is never among the globals, so each assignment to it comes here.
static int define_global(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING || strcmp(lua_tostring(lua, 2), "state") != 0) {
        lua_rawset(lua, 1);
        return 0;
    }
    if (!lua_istable(lua, 3) && !lua_isnil(lua, 3))
        tn_lua_raise(lua, "the global `state` is this file's saved table, and cannot be a %s", luaL_typename(lua, 3));
    tn_lua_check_may_write_state(lua);
    tn_lua_share(lua, 3);
    lua_remove(lua, 1);
    return tn_lua_journal(lua, "state", set_state, TN_LUA_ACTS);
}

void tn_lua_prepare_files(lua_State *lua) {
    tn_lua_push_registered(lua, TN_LUA_LAYER_METATABLE);
    lua_pushcfunction(lua, fill_layer);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

static void make_globals(lua_State *lua, int record) {
    static const luaL_Reg own[] = {{"require", require}, {"about", tn_lua_about}, {NULL, NULL}};
    int globals = lua_gettop(lua) + 1;
    int layer = globals + 1;
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, record);
    luaL_setfuncs(lua, own, 1);
    lua_pushvalue(lua, globals);
    lua_setfield(lua, layer, "_G");
    tn_lua_push_registered(lua, TN_LUA_LAYER_METATABLE);
    lua_setmetatable(lua, layer);

    lua_createtable(lua, 0, 3);
    lua_pushvalue(lua, layer);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, layer);
    lua_pushcclosure(lua, define_global, 1);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, globals);
    lua_rawseti(lua, record, TN_LUA_FILE_LAYER);
    lua_rawseti(lua, record, TN_LUA_FILE_GLOBALS);
}

// ---- Records ----

static void set_number(lua_State *lua, int record, int place, int number) {
    lua_pushinteger(lua, number);
    lua_rawseti(lua, record, place);
}

static int number_in(lua_State *lua, int record, int place, int otherwise) {
    int number = lua_rawgeti(lua, record, place) == LUA_TNUMBER ? (int)lua_tointeger(lua, -1) : otherwise;
    lua_pop(lua, 1);
    return number;
}

int tn_lua_script_of_file(lua_State *lua, int record) {
    return number_in(lua, record, TN_LUA_FILE_SCRIPT, TN_LUA_NO_SCRIPT);
}

void tn_lua_push_file(lua_State *lua, int script) {
    const char *key = script == TN_LUA_NO_SCRIPT ? "console" : tn_lua_scripts(lua)->game->keys[script];
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_registered(lua, TN_LUA_FILES);
    if (lua_getfield(lua, -1, key) == LUA_TNIL) {
        int record = lua_gettop(lua);
        lua_createtable(lua, TN_LUA_FILE_DECLARED, 0);
        lua_replace(lua, record);
        lua_pushstring(lua, key);
        lua_rawseti(lua, record, TN_LUA_FILE_KEY);
        set_number(lua, record, TN_LUA_FILE_SCRIPT, script);
        make_globals(lua, record);
        lua_pushvalue(lua, record);
        lua_setfield(lua, record - 1, key);
    }
    lua_remove(lua, -2);
}

int tn_lua_push_from_file(lua_State *lua, int script, int place) {
    tn_lua_push_file(lua, script);
    int type = lua_rawgeti(lua, -1, place);
    lua_remove(lua, -2);
    return type;
}

int tn_lua_script_of_key(const tn_lua_game *game, const char *key) {
    for (uint32_t i = 0; i < game->knowledge->catalog.scripts.count; i++) {
        if (strcmp(game->keys[i], key) == 0) return (int)i;
    }
    return TN_LUA_NO_SCRIPT;
}

// ---- Running ----

static void report_syntax(lua_State *lua, int script) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const char *text = tn_lua_error_text(lua);
    scripts->mistake = (tn_lua_mistake){.is_noted = true, .script = script};
    for (const char *colon = strchr(text, ':'); colon && !scripts->mistake.line; colon = strchr(colon + 1, ':')) {
        char *end;
        long line = strtol(colon + 1, &end, 10);
        if (line <= 0 || end[0] != ':' || end[1] != ' ') continue;
        scripts->mistake.line = (int)line;
        text = end + 2;
    }
    (void)snprintf(scripts->mistake.message, sizeof scripts->mistake.message, "%s", text);
    tn_lua_report(scripts, TN_ERROR, TN_SYNTAX);
}

bool tn_lua_compile(lua_State *lua, int record, const char *source, size_t size) {
    lua_rawgeti(lua, record, TN_LUA_FILE_KEY);
    int outcome = luaL_loadbufferx(lua, source, size, lua_pushfstring(lua, "@%s", lua_tostring(lua, -1)), "t");
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    if (outcome == LUA_ERRMEM) tn_lua_pass_doom(lua, outcome);
    if (outcome != LUA_OK) {
        report_syntax(lua, tn_lua_script_of_file(lua, record));
        lua_pop(lua, 1);
        return false;
    }
    lua_rawgeti(lua, record, TN_LUA_FILE_GLOBALS);
    lua_setupvalue(lua, -2, 1);
    return true;
}

bool tn_lua_compile_script(lua_State *lua, int script) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    tn_lua_push_file(lua, script);
    int record = lua_gettop(lua);
    bool compiled = tn_lua_compile(lua, record, tn_lua_source_of(catalog, (uint32_t)script),
                                   catalog->scripts.items[script].source.count);
    lua_remove(lua, record);
    return compiled;
}

static progress run_once(lua_State *lua, int script) {
    tn_lua_push_file(lua, script);
    int record = lua_gettop(lua);
    progress reached = (progress)number_in(lua, record, TN_LUA_FILE_PROGRESS, NOT_RUN);
    if (reached == NOT_RUN) {
        set_number(lua, record, TN_LUA_FILE_PROGRESS, RUNNING);
        lua_pushstring(lua, tn_lua_source_of(&tn_lua_knowledge(lua)->catalog, (uint32_t)script));
        lua_rawseti(lua, record, TN_LUA_FILE_SOURCE);
        for (int place = TN_LUA_FILE_REQUIRES; place <= TN_LUA_FILE_DECLARED; place++) {
            lua_newtable(lua);
            lua_rawseti(lua, record, place);
        }
        tn_lua_game *game = tn_lua_scripts(lua)->game;
        int outer = game->defining;
        game->defining = script;
        reached = tn_lua_compile_script(lua, script) && tn_lua_run(lua, NULL, 0, 1) == TN_OK ? DONE : FAILED;
        game->defining = outer;
        if (reached == DONE) lua_rawseti(lua, record, TN_LUA_FILE_RESULT);
        set_number(lua, record, TN_LUA_FILE_PROGRESS, (int)reached);
    }
    lua_pop(lua, 1);
    return reached;
}

// ---- require ----

bool tn_lua_can_see(const tn_catalog *catalog, int script, uint32_t package) {
    if (script == TN_LUA_NO_SCRIPT || package == 0 || package == catalog->scripts.items[script].package) return true;
    tn_range reaches = catalog->packages.items[catalog->scripts.items[script].package].reaches;
    for (uint32_t i = 0; i < reaches.count; i++) {
        if (catalog->indexes.items[reaches.first + i] == package) return true;
    }
    return false;
}

// A folder may be written with '.' as well as with '/'.
static bool is_named(const char *script_name, const char *name) {
    for (; *name && (*name == *script_name || (*name == '.' && *script_name == '/')); name++) script_name++;
    return !*name && !*script_name;
}

int tn_lua_find_required(const tn_catalog *catalog, int from, const char *name) {
    int found = TN_LUA_NO_SCRIPT;
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        if (script->kind != TN_PLAIN_SCRIPT || !tn_lua_can_see(catalog, from, script->package)) continue;
        const char *script_name = tn_catalog_text(catalog, script->name);
        const char *package = tn_catalog_text(catalog, catalog->packages.items[script->package].name);
        bool is_own = from == TN_LUA_NO_SCRIPT || script->package == catalog->scripts.items[from].package;
        if (is_own && is_named(script_name, name)) return (int)i;
        size_t length = strlen(package);
        if (strncmp(name, package, length) == 0 && name[length] == '.' && is_named(script_name, name + length + 1))
            found = (int)i;
    }
    return found;
}

static _Noreturn void refuse_required(lua_State *lua, const tn_catalog *catalog, const char *name) {
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const char *known = tn_catalog_text(catalog, catalog->scripts.items[i].name);
        if (catalog->scripts.items[i].kind == TN_PLAIN_SCRIPT && strcmp(known, name) != 0)
            tn_consider(&suggestion, known);
    }
    tn_lua_raise(lua,
                 "there is no script '%.200s' in this package's scripts/, nor, as \"package.name\", in one that it "
                 "requires%s",
                 name, tn_suggestion_text(&suggestion));
}

// Its upvalue is the record of the file that it belongs to.
static int require(lua_State *lua) {
    const char *name = tn_lua_check_name(lua, 1);
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    int script = tn_lua_find_required(catalog, tn_lua_script_of_file(lua, lua_upvalueindex(1)), name);
    if (script == TN_LUA_NO_SCRIPT) refuse_required(lua, catalog, name);
    if (lua_rawgeti(lua, lua_upvalueindex(1), TN_LUA_FILE_REQUIRES) == LUA_TTABLE) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, game->keys[script]);
    }
    progress reached = run_once(lua, script);
    if (reached == FAILED) tn_lua_doom_quietly(lua, TN_SCRIPT_ERROR);
    if (reached == RUNNING)
        tn_lua_raise(lua, "'%s' is required while it is still loading: files require each other in a loop", name);
    if (tn_lua_push_from_file(lua, script, TN_LUA_FILE_RESULT) == LUA_TNIL) lua_pushboolean(lua, true);
    return 1;
}

// ---- Reload ----

static void mark_stale(lua_State *lua, int record) {
    set_number(lua, record, TN_LUA_FILE_PROGRESS, NOT_RUN);
    lua_rawgeti(lua, record, TN_LUA_FILE_GLOBALS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_isfunction(lua, -1) || lua_type(lua, -2) != LUA_TSTRING ||
            strncmp(lua_tostring(lua, -2), "on_", 3) != 0)
            continue;
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
}

static void match_records(lua_State *lua, int files) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int record = files + 2;
    for (lua_pushnil(lua); lua_next(lua, files); lua_settop(lua, files + 1)) {
        if (tn_lua_script_of_file(lua, record) == TN_LUA_NO_SCRIPT) continue;
        int script = tn_lua_script_of_key(game, lua_tostring(lua, files + 1));
        set_number(lua, record, TN_LUA_FILE_SCRIPT, script);
        if (script == TN_LUA_NO_SCRIPT) {
            lua_pushvalue(lua, files + 1);
            lua_pushnil(lua);
            lua_rawset(lua, files);
        } else if (lua_rawgeti(lua, record, TN_LUA_FILE_SOURCE) == LUA_TSTRING &&
                   strcmp(lua_tostring(lua, -1), tn_lua_source_of(&game->knowledge->catalog, (uint32_t)script)) != 0) {
            mark_stale(lua, record);
        }
    }
}

// Marks each file that requires one which is gone or stale. Returns whether there was any.
static bool spread_staleness(lua_State *lua, int files) {
    bool has_spread = false;
    int record = files + 2;
    for (lua_pushnil(lua); lua_next(lua, files); lua_settop(lua, files + 1)) {
        if (number_in(lua, record, TN_LUA_FILE_PROGRESS, NOT_RUN) != DONE) continue;
        bool is_stale = false;
        lua_rawgeti(lua, record, TN_LUA_FILE_REQUIRES);
        for (lua_pushnil(lua); lua_next(lua, record + 1); lua_settop(lua, record + 2)) {
            is_stale |= lua_getfield(lua, files, lua_tostring(lua, record + 2)) == LUA_TNIL ||
                        number_in(lua, -1, TN_LUA_FILE_PROGRESS, NOT_RUN) != DONE;
        }
        if (is_stale) mark_stale(lua, record);
        has_spread |= is_stale;
    }
    return has_spread;
}

bool tn_lua_run_files(lua_State *lua) {
    tn_lua_push_registered(lua, TN_LUA_FILES);
    match_records(lua, lua_gettop(lua));
    while (spread_staleness(lua, lua_gettop(lua))) continue;
    lua_pop(lua, 1);

    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    bool is_sound = true;
    for (int script = 0; script < (int)catalog->scripts.count; script++) {
        if (catalog->scripts.items[script].kind != TN_TEST_SCRIPT) is_sound &= run_once(lua, script) == DONE;
    }
    return is_sound;
}
