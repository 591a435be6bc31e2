// The `string` and `utf8` libraries. What allocates is charged by the heap, and the rest is charged here.
#include "patterns.h"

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

static int charge_results(lua_State *lua) {
    int count = tn_lua_call_stock(lua);
    tn_lua_charge(lua, count);
    return count;
}

static int charge_subject(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TSTRING) tn_lua_charge(lua, (double)lua_rawlen(lua, 1) / 16);
    return tn_lua_call_stock(lua);
}

void tn_lua_add_strings(lua_State *lua) {
    luaopen_string(lua);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    tn_lua_add_searches(lua);
    tn_lua_wrap(lua, "rep", repeat);
    tn_lua_wrap(lua, "format", format);
    tn_lua_wrap(lua, "byte", charge_results);
    tn_lua_wrap(lua, "unpack", charge_results);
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
