// The `table` library: a stable sort, and a charge for each item that C moves.
#include "libraries.h"

#include "script/vm/budget.h"
#include "script/vm/journal.h"
#include "script/vm/operators.h"
#include "script/vm/tables.h"

#include <lualib.h>

// As `#`, which is asked once, since a script's __len may count its calls.
static lua_Integer length_of(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return tn_lua_length(lua, 1);
}

// The journals in released saves have such calls measure a table of `state` twice.
static lua_Integer length_as_journalled(lua_State *lua) {
    if (tn_lua_is_journalling(lua) && tn_lua_kind_of(lua, 1) == TN_LUA_SHARED) (void)length_of(lua);
    return length_of(lua);
}

// The stock functions measure a table in the stock way.
static bool has_own_length(lua_State *lua) {
    return tn_lua_is_portable(lua) && lua_istable(lua, 1);
}

static int insert(lua_State *lua) {
    if (tn_lua_ask_part(lua, TN_LUA_INSERT, lua_gettop(lua))) return 0;
    if (lua_gettop(lua) == 2 && has_own_length(lua)) {
        lua_seti(lua, 1, (lua_Integer)((lua_Unsigned)length_of(lua) + 1));
        return 0;
    }
    if (lua_gettop(lua) != 3) return tn_lua_call_stock(lua);
    lua_Integer end = (lua_Integer)((lua_Unsigned)length_as_journalled(lua) + 1);
    lua_Integer place = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, (lua_Unsigned)place - 1 < (lua_Unsigned)end, 2, "position out of bounds");
    tn_lua_charge(lua, (double)end - 1 - (double)place);
    for (lua_Integer at = end; at > place; at--) {
        lua_geti(lua, 1, at - 1);
        lua_seti(lua, 1, at);
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int remove_item(lua_State *lua) {
    if (tn_lua_ask_part(lua, TN_LUA_REMOVE, lua_gettop(lua))) return 1;
    bool takes_last = lua_isnoneornil(lua, 2);
    if (takes_last && !has_own_length(lua)) return tn_lua_call_stock(lua);
    lua_Integer last = takes_last ? length_of(lua) : length_as_journalled(lua);
    lua_Integer place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (lua_Unsigned)place - 1 <= (lua_Unsigned)last, 2, "position out of bounds");
    tn_lua_charge(lua, (double)last - (double)place);
    lua_geti(lua, 1, place);
    for (; place < last; place++) {
        lua_geti(lua, 1, place + 1);
        lua_seti(lua, 1, place);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, place);
    return 1;
}

static int move(lua_State *lua) {
    lua_Integer first = luaL_checkinteger(lua, 2);
    lua_Integer last = luaL_checkinteger(lua, 3);
    lua_Integer to = luaL_checkinteger(lua, 4);
    // What the stock function refuses costs nothing.
    bool is_refused =
        last >= first && ((first <= 0 && last >= LUA_MAXINTEGER + first) || to > LUA_MAXINTEGER - (last - first));
    if (!is_refused) tn_lua_charge(lua, (double)last - (double)first);
    return tn_lua_call_stock(lua);
}

static int concatenate(lua_State *lua) {
    enum { BETWEEN_CHARGES = 256 };
    lua_Integer length = lua_isnoneornil(lua, 4) ? length_as_journalled(lua) : length_of(lua);
    size_t separator_size;
    const char *separator = luaL_optlstring(lua, 2, "", &separator_size);
    lua_Integer at = luaL_optinteger(lua, 3, 1);
    lua_Integer last = luaL_optinteger(lua, 4, length);
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    int64_t joined = 0;
    for (; at <= last; at++) {
        lua_geti(lua, 1, at);
        if (!lua_isstring(lua, -1))
            luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(lua, -1), at);
        tn_lua_settle_nan(lua, -1);
        luaL_addvalue(&out);
        if (at == last) break;
        luaL_addlstring(&out, separator, separator_size);
        if (++joined % BETWEEN_CHARGES == 0) tn_lua_charge(lua, BETWEEN_CHARGES);
    }
    tn_lua_charge(lua, (double)(joined % BETWEEN_CHARGES));
    luaL_pushresult(&out);
    return 1;
}

// Lua's stack bounds how many it can give, so they are charged afterwards.
static int unpack(lua_State *lua) {
    if (lua_isnoneornil(lua, 3) && tn_lua_is_journalling(lua) && tn_lua_kind_of(lua, 1) == TN_LUA_SHARED)
        (void)length_of(lua);
    if (lua_isnoneornil(lua, 3) && has_own_length(lua)) {
        lua_settop(lua, 2);
        lua_pushinteger(lua, length_of(lua));
    }
    int count = tn_lua_call_stock(lua);
    tn_lua_charge(lua, count - 1);
    return count;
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
    double length = (double)length_of(lua);
    if (length < 2) return 0;
    luaL_argcheck(lua, length < INT32_MAX, SORTED, "array too big");
    if (!lua_isnoneornil(lua, ORDER)) luaL_checktype(lua, ORDER, LUA_TFUNCTION);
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
    lua_copy(lua, FROM, ORDER);
    if (tn_lua_ask_part(lua, TN_LUA_ARRANGE, ORDER)) return 0;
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
