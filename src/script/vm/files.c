// Making files' globals, and running their top levels.
#include "files.h"

#include "budget.h"
#include "collector.h"
#include "errors.h"
#include "journal.h"
#include "names.h"
#include "operators.h"
#include "tables.h"
#include "touches.h"

#include "knowledge/earlier_names.h"

#include <stdlib.h>

// ---- Globals ----

static bool is_state_key(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING && strcmp(lua_tostring(lua, index), "state") == 0;
}

// While a top level runs, the `state` that a load or a reload has kept lies aside until it is read. Its key there is
// the layer itself, which no script can reach.
static void put_state_aside(lua_State *lua, int layer) {
    lua_pushvalue(lua, layer);
    lua_pushliteral(lua, "state");
    lua_rawget(lua, layer);
    lua_rawset(lua, layer);
    lua_pushnil(lua);
    lua_setfield(lua, layer, "state");
}

static int push_state_aside(lua_State *lua, int layer) {
    lua_pushvalue(lua, layer);
    return lua_rawget(lua, layer);
}

// Pushes what lay aside, or nil.
static void bring_state_back(lua_State *lua, int layer) {
    if (push_state_aside(lua, layer) == LUA_TNIL) return;
    lua_pushvalue(lua, -1);
    lua_setfield(lua, layer, "state");
    lua_pushvalue(lua, layer);
    lua_pushnil(lua);
    lua_rawset(lua, layer);
}

static int fill_layer(lua_State *lua) {
    if (is_state_key(lua, 2)) {
        bring_state_back(lua, 1);
        return 1;
    }
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, 3);
    if (type == LUA_TNIL) return 1;
    lua_pushvalue(lua, 4);
    if (lua_rawget(lua, 1) != LUA_TNIL) return 0; // see tn_lua_yield_later_names
    lua_pop(lua, 1);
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
    if (!is_state_key(lua, 2)) {
        lua_rawset(lua, 1);
        return 0;
    }
    if (!lua_istable(lua, 3) && !lua_isnil(lua, 3))
        tn_lua_raise(lua, "the global `state` is this file's saved table, and cannot be a %s", luaL_typename(lua, 3));
    tn_lua_check_may_write_state(lua);
    // A top level that has not read the kept table gives a new game's, as if it said `state = state or {...}`.
    if (push_state_aside(lua, lua_upvalueindex(1)) != LUA_TNIL && !lua_isnil(lua, 3)) {
        tn_lua_join(lua, 3, 4);
        return 0;
    }
    if (!lua_isnil(lua, 4)) bring_state_back(lua, lua_upvalueindex(1));
    lua_settop(lua, 3);
    tn_lua_share(lua, 3);
    lua_remove(lua, 1);
    return tn_lua_journal(lua, "state", set_state, TN_LUA_ACTS);
}

static void keep_locals_of(lua_State *lua, const lua_Debug *frame, int script) {
    int locals = lua_gettop(lua) + 2;
    lua_Integer count = 0;
    tn_lua_push_file(lua, script);
    lua_newtable(lua);
    const char *name;
    for (int i = 1; (name = lua_getlocal(lua, frame, i)); i++, lua_settop(lua, locals)) {
        if (name[0] == '(' || (!lua_istable(lua, -1) && !lua_isfunction(lua, -1))) continue;
        lua_setfield(lua, locals, name);
        lua_pushstring(lua, name);
        lua_rawseti(lua, locals, ++count);
    }
    lua_rawseti(lua, locals - 1, TN_LUA_FILE_LOCALS);
    lua_pop(lua, 1);
}

void tn_lua_keep_locals(lua_State *lua) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    lua_Debug frame;
    for (int level = 1; game->defining != TN_LUA_NO_SCRIPT && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        int script = tn_lua_is_top_level(lua, &frame) ? tn_lua_script_of_source(game, frame.source) : TN_LUA_NO_SCRIPT;
        if (script != TN_LUA_NO_SCRIPT) keep_locals_of(lua, &frame, script);
    }
}

// A top level's locals are gone once it returns. But it closes its globals just before that: see run_top_level.
static int close_globals(lua_State *lua) {
    tn_lua_keep_locals(lua);
    return 0;
}

static void make_globals(lua_State *lua, int record) {
    int globals = lua_gettop(lua) + 1;
    int layer = globals + 1;
    lua_newtable(lua);
    lua_newtable(lua);
    tn_lua_push_registered(lua, TN_LUA_FILE_FUNCTIONS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_pushvalue(lua, record);
        lua_pushcclosure(lua, lua_tocfunction(lua, -2), 1);
        lua_setfield(lua, layer, lua_tostring(lua, -3));
    }
    lua_pop(lua, 1);
    lua_pushvalue(lua, globals);
    lua_setfield(lua, layer, "_G");
    tn_lua_push_registered(lua, TN_LUA_LAYER_METATABLE);
    lua_setmetatable(lua, layer);

    lua_createtable(lua, 0, 5);
    lua_pushvalue(lua, layer);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, layer);
    lua_pushcclosure(lua, define_global, 1);
    lua_setfield(lua, -2, "__newindex");
    lua_pushcfunction(lua, close_globals);
    lua_setfield(lua, -2, "__close");
    tn_lua_mark_built_in(lua);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, globals);
    lua_rawseti(lua, record, TN_LUA_FILE_LAYER);
    lua_rawseti(lua, record, TN_LUA_FILE_GLOBALS);
}

// ---- Records ----

void tn_lua_set_in_file(lua_State *lua, int record, int place, int number) {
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

tn_lua_progress tn_lua_progress_of(lua_State *lua, int record) {
    return (tn_lua_progress)number_in(lua, record, TN_LUA_FILE_PROGRESS, TN_LUA_NOT_RUN);
}

void tn_lua_push_file(lua_State *lua, int script) {
    const char *key = script == TN_LUA_NO_SCRIPT ? "console" : tn_lua_scripts(lua)->game->keys[script];
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_registered(lua, TN_LUA_FILES);
    if (lua_getfield(lua, -1, key) == LUA_TNIL) {
        int record = lua_gettop(lua);
        lua_createtable(lua, TN_LUA_FILE_FRESHNESS, 0);
        lua_replace(lua, record);
        lua_pushstring(lua, key);
        lua_rawseti(lua, record, TN_LUA_FILE_KEY);
        tn_lua_set_in_file(lua, record, TN_LUA_FILE_SCRIPT, script);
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

lua_Integer tn_lua_freshness(lua_State *lua, int script) {
    tn_lua_push_from_file(lua, script, TN_LUA_FILE_FRESHNESS);
    lua_Integer freshness = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return freshness;
}

int tn_lua_script_of_key(const tn_lua_game *game, const char *key) {
    for (uint32_t i = 0; i < game->knowledge->catalog.scripts.count; i++) {
        if (strcmp(game->keys[i], key) == 0) return (int)i;
    }
    const tn_catalog *catalog = &game->knowledge->catalog;
    const char *path = strchr(key, '/');
    uint32_t package = path ? tn_package_once_called(catalog, key, (size_t)(path++ - key)) : TN_NO_PACKAGE;
    int renamed = TN_LUA_NO_SCRIPT;
    for (uint32_t i = 0; path && i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        if (script->package != package) continue;
        if (strcmp(tn_catalog_text(catalog, script->path), path) == 0) return (int)i;
        if (tn_was_called(catalog, script->was, path, strlen(path))) renamed = (int)i;
    }
    return renamed;
}

int tn_lua_renew_key(lua_State *lua) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    int script =
        lua_type(lua, -1) == LUA_TSTRING ? tn_lua_script_of_key(game, lua_tostring(lua, -1)) : TN_LUA_NO_SCRIPT;
    if (script == TN_LUA_NO_SCRIPT) return script;
    lua_pop(lua, 1);
    lua_pushstring(lua, game->keys[script]);
    return script;
}

// ---- Running ----

static void report_syntax(lua_State *lua, int script) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const char *text = tn_lua_error_text(lua);
    scripts->error = (tn_lua_error){.is_noted = true, .script = script};
    for (const char *colon = strchr(text, ':'); colon && !scripts->error.line; colon = strchr(colon + 1, ':')) {
        char *end;
        long line = strtol(colon + 1, &end, 10);
        if (line <= 0 || end[0] != ':' || end[1] != ' ') continue;
        scripts->error.line = (int)line;
        text = end + 2;
    }
    (void)snprintf(scripts->error.message, sizeof scripts->error.message, "%s", text);
    tn_lua_report(scripts, TN_ERROR, TN_SYNTAX);
}

// A lua_Writer. Lua hands it each string of the code as a piece of its own.
static int find_previous(lua_State *lua, const void *piece, size_t size, void *is_found) {
    static const char method[] = "previous";
    (void)lua;
    if (size != sizeof method - 1 || memcmp(piece, method, size) != 0) return 0;
    *(bool *)is_found = true;
    return 1;
}

// By the time that e:previous is called, the step may have changed the component, so the copy must be made before
// anything asks for it. Copying in every game would slow them all. So it starts with code that can reach the method:
// the chunk on top of the stack, stripped of its comments and its variables' names, holds the method's name as a key.
static void foresee_previous(lua_State *lua, int script) {
    tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_knowledge *knowledge = scripts->game->knowledge;
    if (!knowledge) return;
    // A load compiles the game's scripts again, but not a test or a console's line.
    bool is_passing = script == TN_LUA_NO_SCRIPT || knowledge->catalog.scripts.items[script].kind == TN_TEST_SCRIPT;
    tn_previous_demand *demand = &scripts->vm->previous;
    if (!demand->in_main_world)
        lua_dump(lua, find_previous, is_passing ? &demand->was_asked : &demand->in_main_world, true);
}

// After a failure it pushes the message.
static bool try_to_compile(lua_State *lua, int record, const char *source, size_t size) {
    lua_rawgeti(lua, record, TN_LUA_FILE_KEY);
    int outcome = tn_lua_load_text(lua, source, size, lua_pushfstring(lua, "@%s", lua_tostring(lua, -1)));
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    if (outcome == LUA_ERRMEM) tn_lua_pass_abort(lua, outcome);
    if (outcome != LUA_OK) return false;
    lua_rawgeti(lua, record, TN_LUA_FILE_GLOBALS);
    lua_setupvalue(lua, -2, 1);
    foresee_previous(lua, tn_lua_script_of_file(lua, record));
    tn_lua_yield_later_names(lua, tn_lua_script_of_file(lua, record));
    return true;
}

bool tn_lua_compile(lua_State *lua, int record, const char *source, size_t size) {
    if (try_to_compile(lua, record, source, size)) return true;
    report_syntax(lua, tn_lua_script_of_file(lua, record));
    lua_pop(lua, 1);
    return false;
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

// Pushes what `require` calls a script, and its path. Every file runs whether it is required or not, so the name cannot
// be spelled as the caller did.
static int push_module_name(lua_State *lua, const tn_catalog *catalog, int script) {
    static const char init[] = ".init";
    const tn_script_record *record = &catalog->scripts.items[script];
    if (record->kind != TN_PLAIN_SCRIPT) return 0;
    const char *name = luaL_gsub(lua, tn_catalog_text(catalog, record->name), "/", ".");
    size_t length = strlen(name);
    if (length >= sizeof init && strcmp(name + length - (sizeof init - 1), init) == 0) {
        const char *folder = lua_pushlstring(lua, name, length - (sizeof init - 1));
        lua_remove(lua, tn_lua_find_required(catalog, script, folder) == script ? -2 : -1);
    }
    lua_pushstring(lua, tn_catalog_text(catalog, record->path));
    return 2;
}

// Pushes its result, if it succeeds.
static bool run_top_level(lua_State *lua, int record, int script) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    lua_pushliteral(lua, "local _tenet_top_level <close> = _ENV; ");
    lua_pushlstring(lua, tn_lua_source_of(catalog, (uint32_t)script), catalog->scripts.items[script].source.count);
    lua_concat(lua, 2);
    bool is_compiled = try_to_compile(lua, record, lua_tostring(lua, -1), (size_t)lua_rawlen(lua, -1));
    lua_remove(lua, -2);
    if (!is_compiled) lua_pop(lua, 1);
    // The text as it stands gives the true error, or may have room for no other local.
    if (!is_compiled && !tn_lua_compile_script(lua, script)) return false;
    return tn_lua_run(lua, NULL, push_module_name(lua, catalog, script), 1) == TN_OK;
}

static void note_definitions(lua_State *lua, int record) {
    int defined = lua_gettop(lua) + 1;
    lua_rawgeti(lua, record, TN_LUA_FILE_DEFINED);
    lua_rawgeti(lua, record, TN_LUA_FILE_GLOBALS);
    for (lua_pushnil(lua); lua_next(lua, defined + 1); lua_pop(lua, 1)) {
        if (lua_isfunction(lua, -1)) tn_lua_add_to_set(lua, defined, -2);
    }
    lua_settop(lua, defined - 1);
}

tn_lua_progress tn_lua_run_once(lua_State *lua, int script) {
    tn_lua_push_file(lua, script);
    int record = lua_gettop(lua);
    tn_lua_progress reached = tn_lua_progress_of(lua, record);
    if (reached == TN_LUA_NOT_RUN) {
        tn_lua_set_in_file(lua, record, TN_LUA_FILE_PROGRESS, TN_LUA_RUNNING);
        lua_pushstring(lua, tn_lua_source_of(&tn_lua_knowledge(lua)->catalog, (uint32_t)script));
        lua_rawseti(lua, record, TN_LUA_FILE_SOURCE);
        for (int place = TN_LUA_FILE_REQUIRES; place <= TN_LUA_FILE_DECLARED; place++) {
            lua_newtable(lua);
            lua_rawseti(lua, record, place);
        }
        tn_lua_game *game = tn_lua_scripts(lua)->game;
        int outer = game->defining;
        lua_rawgeti(lua, record, TN_LUA_FILE_LAYER);
        put_state_aside(lua, record + 1);
        game->defining = script;
        reached = run_top_level(lua, record, script) ? TN_LUA_DONE : TN_LUA_FAILED;
        game->defining = outer;
        if (reached == TN_LUA_DONE) lua_rawseti(lua, record, TN_LUA_FILE_RESULT);
        tn_lua_set_in_file(lua, record, TN_LUA_FILE_PROGRESS, (int)reached);
        lua_pushinteger(lua, (lua_Integer)tn_lua_scripts(lua)->vm->births);
        lua_rawseti(lua, record, TN_LUA_FILE_FRESHNESS);
        note_definitions(lua, record);
        bring_state_back(lua, record + 1);
    }
    lua_settop(lua, record - 1);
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
static bool is_named(const char *script_name, const char *name, const char *ending) {
    for (; *name && (*name == *script_name || (*name == '.' && *script_name == '/')); name++) script_name++;
    return !*name && strcmp(script_name, ending) == 0;
}

static int find_with_ending(const tn_catalog *catalog, int from, const char *name, const char *ending) {
    int found = TN_LUA_NO_SCRIPT;
    for (uint32_t i = 0; i < catalog->scripts.count; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        if (script->kind != TN_PLAIN_SCRIPT || !tn_lua_can_see(catalog, from, script->package)) continue;
        const char *script_name = tn_catalog_text(catalog, script->name);
        const char *package = tn_catalog_text(catalog, catalog->packages.items[script->package].name);
        bool is_own = from == TN_LUA_NO_SCRIPT || script->package == catalog->scripts.items[from].package;
        if (is_own && is_named(script_name, name, ending)) return (int)i;
        size_t length = strlen(package);
        if (strncmp(name, package, length) == 0 && name[length] == '.' &&
            is_named(script_name, name + length + 1, ending))
            found = (int)i;
    }
    return found;
}

int tn_lua_find_required(const tn_catalog *catalog, int from, const char *name) {
    int found = find_with_ending(catalog, from, name, "");
    return found == TN_LUA_NO_SCRIPT ? find_with_ending(catalog, from, name, "/init") : found;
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
    int from = tn_lua_script_of_file(lua, lua_upvalueindex(1));
    int script = tn_lua_find_required(catalog, from, name);
    char room[TN_LUA_NAME_ROOM];
    if (script == TN_LUA_NO_SCRIPT) script = tn_lua_find_required(catalog, from, tn_lua_in_form(lua, name, true, room));
    if (script == TN_LUA_NO_SCRIPT)
        script = tn_lua_find_required(catalog, from, tn_lua_in_form(lua, name, false, room));
    if (script == TN_LUA_NO_SCRIPT) refuse_required(lua, catalog, name);
    if (lua_rawgeti(lua, lua_upvalueindex(1), TN_LUA_FILE_REQUIRES) == LUA_TTABLE) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, game->keys[script]);
    }
    tn_lua_progress reached = tn_lua_run_once(lua, script);
    if (reached == TN_LUA_FAILED) tn_lua_abort_quietly(lua, TN_SCRIPT_ERROR);
    if (reached == TN_LUA_RUNNING)
        tn_lua_raise(lua, "'%s' is required while it is still loading: files require each other in a loop", name);
    if (game->defining != TN_LUA_NO_SCRIPT) tn_lua_watch_required(lua, script);
    if (tn_lua_push_from_file(lua, script, TN_LUA_FILE_RESULT) == LUA_TNIL) lua_pushboolean(lua, true);
    return 1;
}

void tn_lua_prepare_files(lua_State *lua) {
    tn_lua_weaken_keys(lua, TN_LUA_PATHS);
    tn_lua_weaken_keys(lua, TN_LUA_AS_DEFINED);
    tn_lua_weaken_keys(lua, TN_LUA_METAMETHODS);
    tn_lua_push_registered(lua, TN_LUA_LAYER_METATABLE);
    lua_pushcfunction(lua, fill_layer);
    lua_setfield(lua, -2, "__index");
    tn_lua_push_registered(lua, TN_LUA_FILE_FUNCTIONS);
    lua_pushcfunction(lua, require);
    lua_setfield(lua, -2, "require");
    lua_pop(lua, 2);
}
