// `pairs` and `next`, in an order that does not depend on addresses or on the seed of Lua's hashes.
#include "journal.h"
#include "tables.h"
#include "values.h"

#include <stdlib.h>

typedef enum key_kind { NUMBER_KEY, STRING_KEY, FLAG_KEY, ENTITY_KEY, OTHER_KEY } key_kind;

typedef struct key {
    key_kind kind;
    double number;
    int64_t whole; // settles what a double cannot: a wide integer, a flag, a handle, or the length of `text`
    const char *text;
    lua_Integer place;
} key;

static key key_at(lua_State *lua, int index) {
    size_t length;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: return (key){NUMBER_KEY, lua_tonumber(lua, index), lua_tointeger(lua, index), NULL, 0};
    case LUA_TBOOLEAN: return (key){.kind = FLAG_KEY, .whole = lua_toboolean(lua, index)};
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &length);
        return (key){.kind = STRING_KEY, .whole = (int64_t)length, .text = text};
    }
    default: {
        uint64_t bits = tn_lua_to_entity(lua, index).bits;
        return (key){.kind = bits ? ENTITY_KEY : OTHER_KEY, .whole = (int64_t)bits};
    }
    }
}

static int compare_keys(const void *first, const void *second) {
    const key *one = first;
    const key *other = second;
    if (one->kind != other->kind) return one->kind < other->kind ? -1 : 1;
    if (one->number != other->number) return one->number < other->number ? -1 : 1;
    int order =
        one->text ? memcmp(one->text, other->text, (size_t)(one->whole < other->whole ? one : other)->whole) : 0;
    return order ? order : (one->whole > other->whole) - (one->whole < other->whole);
}

static _Noreturn void refuse_key(lua_State *lua) {
    tn_lua_raise(lua, "only keys that are numbers, strings, flags or entities can be iterated, since others have no "
                      "order that every run repeats");
}

static void sort_keys(lua_State *lua, lua_Integer count) {
    key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -2, i + 1);
        keys[i] = key_at(lua, -1);
        keys[i].place = i + 1;
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, -3, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

lua_Integer tn_lua_push_keys(lua_State *lua, int index, int *others) {
    index = lua_absindex(lua, index);
    lua_Integer count = 0;
    bool is_sorted = true;
    key last = {0};
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_pop(lua, 1);
        key found = key_at(lua, -1);
        if (found.kind == OTHER_KEY) {
            if (!others) refuse_key(lua);
            ++*others;
            continue;
        }
        is_sorted &= !count || compare_keys(&last, &found) < 0;
        last = found;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    tn_lua_charge(lua, 4 * (double)count);
    if (!is_sorted) sort_keys(lua, count);
    return count;
}

// ---- pairs ----

static int list_keys(lua_State *lua) {
    tn_lua_push_contents(lua, 1);
    tn_lua_push_keys(lua, -1, NULL);
    return 1;
}

// Its upvalues are the table, its keys, and how many of those have been visited.
static int next_pair(lua_State *lua) {
    lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));
    bool is_plain = tn_lua_kind_of(lua, lua_upvalueindex(1)) == TN_LUA_PLAIN;
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++visited) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if ((is_plain ? lua_rawget : lua_gettable)(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, visited);
            lua_replace(lua, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

static int pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (tn_lua_kind_of(lua, 1) == TN_LUA_SHARED) {
        tn_lua_journal(lua, "pairs", list_keys, TN_LUA_READS_STATE);
    } else {
        list_keys(lua);
    }
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

// ---- next ----

// It can keep nothing between calls, so each one looks at every key.
static int find_next(lua_State *lua) {
    bool is_first = lua_isnil(lua, 2);
    key after = key_at(lua, 2);
    key best = {.kind = OTHER_KEY};
    double count = 0;
    tn_lua_push_contents(lua, 1);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 3); lua_pop(lua, 1)) {
        key found = key_at(lua, -2);
        if (found.kind == OTHER_KEY) refuse_key(lua);
        count++;
        if ((!is_first && compare_keys(&found, &after) <= 0) || compare_keys(&found, &best) >= 0) continue;
        best = found;
        lua_copy(lua, -2, 4);
    }
    tn_lua_charge(lua, count);
    if (best.kind == OTHER_KEY) return 1;
    lua_pushvalue(lua, 4);
    lua_rawget(lua, 3);
    return 2;
}

static int next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (tn_lua_kind_of(lua, 1) != TN_LUA_SHARED) return find_next(lua);
    return tn_lua_journal(lua, "next", find_next, TN_LUA_READS_STATE);
}

void tn_lua_add_iteration(lua_State *lua) {
    static const luaL_Reg functions[] = {{"pairs", pairs}, {"next", next}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
