// Names from Lua 5.1, which libraries written for LuaJIT still use. Each gives one result on every machine.
#include "libraries.h"

#include <math.h>

// A function of its own, and no second name for its upvalue, so that a message names the same one in every run.
static int forward(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int common_logarithm(lua_State *lua) {
    luaL_checknumber(lua, 1);
    lua_settop(lua, 1);
    lua_pushinteger(lua, 10);
    return forward(lua);
}

static int split_exponent(lua_State *lua) {
    double number = luaL_checknumber(lua, 1);
    int exponent = 0;
    lua_pushnumber(lua, isfinite(number) ? frexp(number, &exponent) : number);
    lua_pushinteger(lua, exponent);
    return 2;
}

static int join_exponent(lua_State *lua) {
    double number = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, ldexp(number, (int)fmax(-4096, fmin(4096, (double)luaL_checkinteger(lua, 2)))));
    return 1;
}

void tn_lua_add_older_names(lua_State *lua) {
    static const luaL_Reg exponents[] = {{"frexp", split_exponent}, {"ldexp", join_exponent}, {NULL, NULL}};
    lua_getfield(lua, -1, "table");
    lua_getfield(lua, -1, "unpack");
    lua_pushcclosure(lua, forward, 1);
    lua_setfield(lua, -3, "unpack");

    lua_getfield(lua, -2, "math");
    lua_getfield(lua, -1, "atan");
    lua_pushcclosure(lua, forward, 1);
    lua_setfield(lua, -2, "atan2");
    lua_getfield(lua, -1, "log");
    lua_pushcclosure(lua, common_logarithm, 1);
    lua_setfield(lua, -2, "log10");
    luaL_setfuncs(lua, exponents, 0);
    lua_pop(lua, 2);
}
