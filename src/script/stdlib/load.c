// `load`, which compiles text for the file that calls it, and on that call's budget.
#include "libraries.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/journal.h"
#include "script/vm/operators.h"

enum { CHUNK = 1, NAME, MODE, GLOBALS, COST_OF_A_CHUNK = 100 };

static void join_pieces(lua_State *lua) {
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (;;) {
        lua_pushvalue(lua, CHUNK);
        lua_call(lua, 0, 1);
        if (!lua_isnil(lua, -1) && !lua_isstring(lua, -1)) luaL_error(lua, "reader function must return a string");
        if (!lua_tostring(lua, -1) || !lua_rawlen(lua, -1)) break;
        tn_lua_charge(lua, (double)lua_rawlen(lua, -1));
        luaL_addvalue(&text);
    }
    lua_pop(lua, 1);
    luaL_pushresult(&text);
    lua_replace(lua, CHUNK);
}

// It takes the chunk, its name and the mode. It is called protected, since its errors are the script's to handle.
static int compile(lua_State *lua) {
    if (lua_isfunction(lua, CHUNK)) join_pieces(lua);
    size_t size;
    const char *text = lua_tolstring(lua, CHUNK, &size);
    const char *name = lua_tostring(lua, NAME);
    tn_lua_charge(lua, COST_OF_A_CHUNK + (double)size);
    if (*text != LUA_SIGNATURE[0] && !strchr(lua_tostring(lua, MODE), 't')) {
        lua_pushfstring(lua, "attempt to load a text chunk (mode is '%s')", lua_tostring(lua, MODE));
        return lua_error(lua);
    }
    // Only the game's own files have names that start with '@'. Messages show the two alike.
    if (*name == '@') name = lua_pushfstring(lua, "=%s", name + 1);
    int outcome = tn_lua_load_text(lua, text, size, name);
    tn_lua_pass_abort(lua, outcome);
    return outcome == LUA_OK ? 1 : lua_error(lua);
}

// Its upvalue is the record of the file that it belongs to.
static int load(lua_State *lua) {
    const char *text = lua_tostring(lua, CHUNK);
    const char *mode = luaL_optstring(lua, MODE, "t");
    const char *name = luaL_optstring(lua, NAME, text ? text : "=(load)");
    if (!text) luaL_checktype(lua, CHUNK, LUA_TFUNCTION);
    if (lua_isnone(lua, GLOBALS)) {
        lua_settop(lua, MODE);
        lua_rawgeti(lua, lua_upvalueindex(1), TN_LUA_FILE_GLOBALS);
    }
    lua_pushcfunction(lua, compile);
    lua_pushvalue(lua, CHUNK);
    lua_pushstring(lua, name);
    lua_pushstring(lua, mode);
    int outcome = lua_pcall(lua, MODE, 1, 0);
    if (outcome != LUA_OK) {
        tn_lua_pass_abort(lua, outcome);
        tn_lua_journal_failure(lua);
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    lua_pushvalue(lua, GLOBALS);
    lua_setupvalue(lua, -2, 1);
    return 1;
}

void tn_lua_add_loading(lua_State *lua) {
    static const luaL_Reg functions[] = {{"load", load}, {"loadstring", load}, {NULL, NULL}};
    tn_lua_push_registered(lua, TN_LUA_FILE_FUNCTIONS);
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}
