// The `table` library: a stable sort, and a charge for each item that C moves.
#include "machine.h"

#include <lualib.h>

static double length_of(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return (double)luaL_len(lua, 1);
}

static int insert(lua_State *lua) {
    if (lua_gettop(lua) == 3) tn_lua_charge(lua, length_of(lua) - (double)luaL_checkinteger(lua, 2));
    return tn_lua_call_stock(lua);
}

static int remove_item(lua_State *lua) {
    if (!lua_isnoneornil(lua, 2)) tn_lua_charge(lua, length_of(lua) - (double)luaL_checkinteger(lua, 2));
    return tn_lua_call_stock(lua);
}

static int move(lua_State *lua) {
    tn_lua_charge(lua, (double)luaL_checkinteger(lua, 3) - (double)luaL_checkinteger(lua, 2));
    return tn_lua_call_stock(lua);
}

static int charge_range(lua_State *lua, int first) {
    double last = lua_isnoneornil(lua, first + 1) ? length_of(lua) : (double)luaL_checkinteger(lua, first + 1);
    tn_lua_charge(lua, last - (double)luaL_optinteger(lua, first, 1));
    return tn_lua_call_stock(lua);
}

static int concatenate(lua_State *lua) {
    return charge_range(lua, 3);
}

static int unpack(lua_State *lua) {
    return charge_range(lua, 2);
}

// ---- Sorting, by merging runs back and forth between two scratch arrays ----

enum { SORTED = 1, ORDER, FROM, TO };

static bool comes_before(lua_State *lua, lua_Integer one, lua_Integer other) {
    bool has_order = !lua_isnil(lua, ORDER);
    lua_pushvalue(lua, ORDER);
    lua_rawgeti(lua, FROM, one);
    lua_rawgeti(lua, FROM, other);
    if (has_order) lua_call(lua, 2, 1);
    bool before = has_order ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, TO);
    return before;
}

static void merge(lua_State *lua, lua_Integer first, lua_Integer middle, lua_Integer end) {
    for (lua_Integer left = first, right = middle, at = first; at < end; at++) {
        bool takes_right = left == middle || (right < end && comes_before(lua, right, left));
        lua_rawgeti(lua, FROM, takes_right ? right++ : left++);
        lua_rawseti(lua, TO, at);
    }
}

static int sort(lua_State *lua) {
    double length = length_of(lua);
    if (!lua_isnoneornil(lua, ORDER)) luaL_checktype(lua, ORDER, LUA_TFUNCTION);
    if (length < 2) return 0;
    luaL_argcheck(lua, length < INT32_MAX, SORTED, "array too big");
    tn_lua_charge(lua, length);
    lua_Integer end = (lua_Integer)length + 1;
    lua_settop(lua, ORDER);
    lua_createtable(lua, (int)length, 0);
    lua_createtable(lua, (int)length, 0);
    for (lua_Integer i = 1; i < end; i++) {
        lua_geti(lua, SORTED, i);
        lua_rawseti(lua, FROM, i);
    }
    for (lua_Integer run = 1; run < end - 1; run *= 2, lua_insert(lua, FROM)) {
        tn_lua_charge(lua, length);
        for (lua_Integer at = 1; at < end; at += 2 * run)
            merge(lua, at, at + run < end ? at + run : end, at + 2 * run < end ? at + 2 * run : end);
    }
    for (lua_Integer i = 1; i < end; i++) {
        lua_rawgeti(lua, FROM, i);
        lua_seti(lua, SORTED, i);
    }
    return 0;
}

void tn_lua_add_tables(lua_State *lua) {
    luaopen_table(lua);
    tn_lua_wrap(lua, "insert", insert);
    tn_lua_wrap(lua, "remove", remove_item);
    tn_lua_wrap(lua, "move", move);
    tn_lua_wrap(lua, "concat", concatenate);
    tn_lua_wrap(lua, "unpack", unpack);
    lua_pushcfunction(lua, sort);
    lua_setfield(lua, -2, "sort");
    lua_setfield(lua, -2, "table");
}
