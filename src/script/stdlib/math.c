// The `math` library, with results that are the same on every machine, and chance that belongs to the runtime.
#include "libraries.h"

#include "script/vm/errors.h"
#include "script/vm/journal.h"
#include "script/vm/operators.h"

#include <lualib.h>
#include <math.h>

static int give(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static int sine(lua_State *lua) {
    return give(lua, tn_sin(luaL_checknumber(lua, 1)));
}

static int cosine(lua_State *lua) {
    return give(lua, tn_cos(luaL_checknumber(lua, 1)));
}

static int tangent(lua_State *lua) {
    double angle = luaL_checknumber(lua, 1);
    return give(lua, tn_sin(angle) / tn_cos(angle));
}

static int arc_sine(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, tn_atan2(x, sqrt((1 - x) * (1 + x))));
}

static int arc_cosine(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, tn_atan2(sqrt((1 - x) * (1 + x)), x));
}

static int arc_tangent(lua_State *lua) {
    double y = luaL_checknumber(lua, 1);
    return give(lua, tn_atan2(y, luaL_optnumber(lua, 2, 1)));
}

static int exponential(lua_State *lua) {
    return give(lua, tn_exp(luaL_checknumber(lua, 1)));
}

static int power(lua_State *lua) {
    double base = luaL_checknumber(lua, 1);
    return give(lua, tn_lua_power(lua, base, luaL_checknumber(lua, 2)));
}

static int logarithm(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return give(lua, tn_ln(x));
    double base = luaL_checknumber(lua, 2);
    double result = tn_ln(x) / tn_ln(base);
    // Counting digits with log(1000, 10) must give 3, and not just under.
    bool is_whole = fabs(result - round(result)) < 1e-9 && tn_pow(base, round(result)) == x;
    return give(lua, is_whole ? round(result) : result);
}

static int draw(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_argcheck(lua, count <= 2, 3, "math.random takes at most two arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = count ? luaL_checkinteger(lua, count) : 1;
    bool wants_bits = count == 1 && high == 0;
    luaL_argcheck(lua, wants_bits || low <= high, count, "interval is empty");
    tn_random *stream = tn_random_of(tn_lua_step(lua));
    uint64_t bits = tn_random_bits(stream);
    if (count == 0) return give(lua, (double)(bits >> 11) * 0x1p-53);
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    while (!wants_bits && (bits & mask) > span) bits = tn_random_bits(stream);
    lua_pushinteger(lua, (lua_Integer)(wants_bits ? bits : (bits & mask) + (uint64_t)low));
    return 1;
}

static int refuse_seed(lua_State *lua) {
    tn_lua_raise(lua, "the seed belongs to the game, so that a run can be repeated; give it with --seed");
}

void tn_lua_add_math(lua_State *lua) {
    static const luaL_Reg portable[] = {{"sin", sine},        {"cos", cosine},
                                        {"tan", tangent},     {"asin", arc_sine},
                                        {"acos", arc_cosine}, {"atan", arc_tangent},
                                        {"exp", exponential}, {"log", logarithm},
                                        {"pow", power},       {"randomseed", refuse_seed},
                                        {NULL, NULL}};
    static const luaL_Reg chance[] = {{"random", draw}, {NULL, NULL}};
    // Some builds of Lua keep these from version 5.2. The first five are the C library's.
    static const char dropped[][8] = {"atan2", "cosh", "sinh", "tanh", "log10", "frexp", "ldexp"};
    luaopen_math(lua);
    luaL_setfuncs(lua, portable, 0);
    tn_lua_add_journalled(lua, chance);
    for (size_t i = 0; i < TN_COUNT_OF(dropped); i++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, dropped[i]);
    }
    lua_setfield(lua, -2, "math");
}
