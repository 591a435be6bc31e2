// The annotations and the manual name all that scripts are given, and nothing else. This gathers the real names from a
// running machine, and reference.lua compares them.
#include "playing.h"

#include "script/api/api.h"
#include "script/api/callbacks.h"
#include "script/vm/files.h"

#include <tenet/emit.h>

#include <lualib.h>
#include <stdlib.h>

// To the set on top of the judge's stack.
static void add_name(lua_State *judge, const char *prefix, const char *name) {
    lua_pushfstring(judge, "%s%s", prefix, name);
    lua_pushboolean(judge, true);
    lua_rawset(judge, -3);
}

// Pops the machine's table.
static void add_names(lua_State *judge, lua_State *lua, const char *prefix) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *name = lua_tostring(lua, -2);
        if (strcmp(name, "_G") == 0) continue;
        add_name(judge, prefix, name);
        if (!lua_istable(lua, -1)) continue;
        char library[32];
        (void)snprintf(library, sizeof library, "%s.", name);
        lua_pushvalue(lua, -1);
        add_names(judge, lua, library);
    }
    lua_pop(lua, 1);
}

static int add_functions(lua_State *lua) {
    lua_State *judge = lua_touserdata(lua, 1);
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    add_names(judge, lua, "");
    tn_lua_push_from_file(lua, 0, TN_LUA_FILE_LAYER);
    tn_lua_add_test_input(lua);
    add_names(judge, lua, "");
    tn_lua_push_registered(lua, TN_LUA_MEMBERS);
    add_names(judge, lua, "Entity:");
    return 0;
}

static void push_real_names(lua_State *judge, tn_scripts *scripts) {
    lua_newtable(judge);
    lua_newtable(judge);
    assert_int_equal(tn_lua_protect(scripts, NULL, add_functions, judge), TN_OK);
    lua_setfield(judge, -2, "functions");
    lua_newtable(judge);
    for (tn_lua_hook hook = TN_LUA_ON_START; hook < TN_LUA_HOOK_COUNT; hook++)
        add_name(judge, "", tn_lua_hook_name(hook));
    lua_setfield(judge, -2, "callbacks");
    lua_newtable(judge);
    for (size_t i = 0; tn_lua_system_key(i); i++) add_name(judge, "", tn_lua_system_key(i));
    lua_setfield(judge, -2, "system_keys");
}

static void push_file(lua_State *judge, const char *path) {
    gathered file = scratch_file(path);
    lua_pushlstring(judge, file.text, file.size);
    free(file.text);
}

TEST(the_annotations_and_the_manual_match_the_api) {
    write_game("");
    put_scratch_file("game/tenet.yaml", "name: game\nrequires: [stage]\n");
    playing *game = start_game(NULL);
    assert_int_equal(tn_write_outputs(game->knowledge, &(tn_outputs_desc){.editor_files = "editor"}), TN_OK);
    lua_State *judge = luaL_newstate();
    luaL_openlibs(judge);
    assert_int_equal(luaL_loadfile(judge, SOURCE_FOLDER "/tests/script/reference.lua"), LUA_OK);
    push_real_names(judge, game->scripts);
    push_file(judge, "editor/tenet.d.lua");
    push_file(judge, SOURCE_FOLDER "/docs/lua.md");
    push_file(judge, SOURCE_FOLDER "/.luacheckrc");
    int outcome = lua_pcall(judge, 4, 1, 0);
    assert_string_equal(lua_tostring(judge, -1), "");
    assert_int_equal(outcome, LUA_OK);
    lua_close(judge);
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(the_annotations_and_the_manual_match_the_api))
