// The `string` and `utf8` libraries. What allocates is charged by the heap, and the rest is charged here.
#include "libraries.h"
#include "patterns.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/operators.h"
#include "script/vm/text.h"

#include <lualib.h>
#include <math.h>

static int repeat(lua_State *lua) {
    size_t piece;
    size_t separator;
    luaL_checklstring(lua, 1, &piece);
    luaL_optlstring(lua, 3, "", &separator);
    // Even an empty piece costs a turn of the loop.
    tn_lua_charge(lua, (double)luaL_checkinteger(lua, 2) * (double)(piece + separator + 1) / 32);
    return tn_lua_call_stock(lua);
}

static int format(lua_State *lua) {
    size_t length;
    const char *at = luaL_checklstring(lua, 1, &length);
    const char *end = at + length;
    for (int argument = 2; argument <= lua_gettop(lua) && (at = memchr(at, '%', (size_t)(end - at)));) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (at == end) break;
        char conversion = *at++;
        if (conversion == '%') continue;
        if (conversion == 'p') tn_lua_raise(lua, "%%p is not available, since addresses differ from run to run");
        if (conversion == 's') {
            tn_lua_push_text(lua, argument, NULL);
            lua_replace(lua, argument);
        } else if (lua_type(lua, argument) == LUA_TNUMBER && isnan(lua_tonumber(lua, argument))) {
            lua_pushnumber(lua, copysign(NAN, 1));
            lua_replace(lua, argument);
        }
        argument++;
    }
    return tn_lua_call_stock(lua);
}

static int pack(lua_State *lua) {
    for (int argument = 2; argument <= lua_gettop(lua); argument++) tn_lua_settle_nan(lua, argument);
    return tn_lua_call_stock(lua);
}

static int charge_results(lua_State *lua) {
    int count = tn_lua_call_stock(lua);
    tn_lua_charge(lua, count);
    return count;
}

static int charge_subject(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TSTRING) tn_lua_charge(lua, (double)lua_rawlen(lua, 1) / 16);
    return tn_lua_call_stock(lua);
}

// ---- Methods that scripts add ----

// Pushes what the script's own `string` holds under the second argument, if that is anything.
static bool push_added(lua_State *lua, int script) {
    tn_lua_push_from_file(lua, script, TN_LUA_FILE_LAYER);
    lua_pushliteral(lua, "string");
    if (lua_rawget(lua, -2) == LUA_TTABLE) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, -2) != LUA_TNIL) return true;
    }
    lua_settop(lua, 2);
    return false;
}

// The file that asks comes first. Then come the others in their order, so that a library can add methods for its users.
static int find_added_method(lua_State *lua) {
    const tn_lua_game *game = tn_lua_scripts(lua)->game;
    lua_Debug asker;
    if (lua_type(lua, 2) != LUA_TSTRING || !lua_getstack(lua, 1, &asker)) return 0;
    lua_getinfo(lua, "S", &asker);
    if (push_added(lua, tn_lua_script_of_source(game, asker.source))) return 1;
    int count = game->knowledge ? (int)game->knowledge->catalog.scripts.count : 1;
    for (int script = 0; script < count; script++) {
        if (push_added(lua, script)) return 1;
    }
    return 0;
}

void tn_lua_add_strings(lua_State *lua) {
    luaopen_string(lua);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    tn_lua_add_searches(lua);
    tn_lua_wrap(lua, "rep", repeat);
    tn_lua_wrap(lua, "format", format);
    tn_lua_wrap(lua, "pack", pack);
    tn_lua_wrap(lua, "byte", charge_results);
    tn_lua_wrap(lua, "unpack", charge_results);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, find_added_method);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "string");

    // Methods come from this table, which no script can reach: each file gets a copy.
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);

    luaopen_utf8(lua);
    tn_lua_wrap(lua, "len", charge_subject);
    tn_lua_wrap(lua, "offset", charge_subject);
    tn_lua_wrap(lua, "codepoint", charge_results);
    lua_setfield(lua, -2, "utf8");
}
