// The order of keys, which does not depend on addresses or on the seed of Lua's hashes.
#include "births.h"
#include "budget.h"
#include "collector.h"
#include "handles.h"
#include "tables.h"

#include "base/hash.h"
#include "knowledge/content_format.h"

#include <stdlib.h>

typedef enum key_kind { NUMBER_KEY, STRING_KEY, FLAG_KEY, ENTITY_KEY, VIEW_KEY, PART_KEY, OBJECT_KEY, NO_KEY } key_kind;

typedef struct key {
    key_kind kind;
    double number;
    int64_t whole; // settles what a double cannot: a wide integer, a flag, a handle, a birth, or the length of `text`
    const char *text;
    lua_Integer place;
} key;

enum { COST_OF_A_KEY = 4, FEW_KEYS = 16 };

void tn_lua_prepare_keys(lua_State *lua) {
    tn_lua_weaken_keys(lua, TN_LUA_ORDERS);
    tn_lua_weaken_keys(lua, TN_LUA_WALKS);
}

// A view's number depends on which components were used first, so it goes by its name. An entity fits in a double.
static key key_of_handle(lua_State *lua, tn_lua_handle handle) {
    if (!handle.view) return (key){.kind = ENTITY_KEY, .whole = (int64_t)handle.entity.bits};
    const char *name = tn_lua_view_name(lua, handle.view);
    return (key){VIEW_KEY, (double)handle.entity.bits, (int64_t)strlen(name), name, 0};
}

// When a live part was made depends on the collector, so it goes by a hash of its place.
static key key_of_part(lua_State *lua, int index) {
    uint64_t hash = 0;
    luaL_checkstack(lua, 8, NULL);
    lua_pushvalue(lua, index);
    for (int depth = 0; depth < TN_LUA_DEEPEST_PART && tn_lua_kind_of(lua, -1) == TN_LUA_LIVE; depth++) {
        tn_lua_push_contents(lua, -1);
        bool is_named = lua_rawgeti(lua, -1, TN_LUA_PART_KEY) == LUA_TSTRING;
        hash = tn_hash_mix(hash, is_named ? tn_hash_string(lua_tostring(lua, -1)) : (uint64_t)lua_tointeger(lua, -1));
        lua_rawgeti(lua, -2, TN_LUA_PART_OWNER);
        lua_replace(lua, -4);
        lua_pop(lua, 2);
    }
    tn_lua_handle owner = tn_lua_to_handle(lua, -1);
    lua_pop(lua, 1);
    if (owner.view) hash = tn_hash_mix(hash, tn_hash_string(tn_lua_view_name(lua, owner.view)));
    return (key){PART_KEY, (double)owner.entity.bits, (int64_t)(hash >> 1), NULL, 0};
}

static key key_at(lua_State *lua, int index) {
    size_t length;
    switch (lua_type(lua, index)) {
    case LUA_TNIL: return (key){.kind = NO_KEY};
    case LUA_TNUMBER: return (key){NUMBER_KEY, lua_tonumber(lua, index), lua_tointeger(lua, index), NULL, 0};
    case LUA_TBOOLEAN: return (key){.kind = FLAG_KEY, .whole = lua_toboolean(lua, index)};
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &length);
        return (key){.kind = STRING_KEY, .whole = (int64_t)length, .text = text};
    }
    case LUA_TUSERDATA:
    case LUA_TLIGHTUSERDATA: return key_of_handle(lua, tn_lua_to_handle(lua, index));
    default:
        if (tn_lua_kind_of(lua, index) == TN_LUA_LIVE) return key_of_part(lua, index);
        return (key){.kind = OBJECT_KEY, .whole = (int64_t)tn_lua_birth_of(lua, index)};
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

// ---- Listing ----

static void sort_keys(lua_State *lua, lua_Integer count) {
    int list = lua_gettop(lua);
    key few[FEW_KEYS];
    key *keys = count <= FEW_KEYS ? few : lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, i + 1);
        keys[i] = key_at(lua, -1);
        keys[i].place = i + 1;
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, list, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, list);
    lua_settop(lua, list);
}

static lua_Integer list_keys(lua_State *lua, int table, int *others, double cost_of_a_key) {
    lua_Integer count = 0;
    bool is_sorted = true;
    key last = {0};
    lua_createtable(lua, 4, 0); // most tables are small, and growing to fit them costs more than walking them
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        key found = key_at(lua, -1);
        if (others && found.kind > ENTITY_KEY) {
            ++*others;
            continue;
        }
        is_sorted = is_sorted && (!count || compare_keys(&last, &found) < 0);
        last = found;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    tn_lua_charge(lua, cost_of_a_key * (double)count);
    if (!is_sorted) sort_keys(lua, count);
    return count;
}

lua_Integer tn_lua_push_keys(lua_State *lua, int index, int *others) {
    return list_keys(lua, lua_absindex(lua, index), others, COST_OF_A_KEY);
}

// ---- Keeping a list. Nothing tells us when a table changes, but a look at each key is far quicker than a sort. ----

typedef struct identity {
    int type;
    uint64_t bits;
} identity;

// The keys in Lua's own order. Its user value is the sorted array, which keeps their addresses from being used again.
typedef struct kept_order {
    uint64_t renewals;
    lua_Integer count;
    identity keys[];
} kept_order;

static identity identity_at(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TBOOLEAN) return (identity){type, (uint64_t)lua_toboolean(lua, index)};
    if (type != LUA_TNUMBER) return (identity){type, (uintptr_t)lua_topointer(lua, index)};
    if (lua_isinteger(lua, index)) return (identity){LUA_NUMTYPES, (uint64_t)lua_tointeger(lua, index)};
    identity fraction = {type, 0};
    memcpy(&fraction.bits, &(double){lua_tonumber(lua, index)}, sizeof fraction.bits);
    return fraction;
}

// It may leave values on the stack.
static bool still_holds(lua_State *lua, int table, const kept_order *order) {
    int at = lua_gettop(lua) + 1;
    lua_pushnil(lua);
    for (lua_Integer i = 0; i < order->count; i++, lua_settop(lua, at)) {
        if (!lua_next(lua, table)) return false;
        identity found = identity_at(lua, at);
        if (found.bits != order->keys[i].bits || found.type != order->keys[i].type) return false;
    }
    return !lua_next(lua, table);
}

// The sorted array is on top of the stack, and stays there.
static void keep_order(lua_State *lua, int orders, int table, lua_Integer count) {
    lua_pushvalue(lua, table);
    kept_order *order = lua_newuserdatauv(lua, sizeof *order + (size_t)count * sizeof *order->keys, 1);
    order->renewals = tn_lua_scripts(lua)->vm->renewals;
    order->count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) order->keys[order->count++] = identity_at(lua, -2);
    lua_pushvalue(lua, -3);
    lua_setiuservalue(lua, -2, 1);
    lua_rawset(lua, orders);
}

// A list that was kept costs as much as a new one, since a load forgets them.
static void push_kept_keys(lua_State *lua, int table, double cost_of_a_key) {
    int orders = lua_gettop(lua) + 1;
    tn_lua_push_registered(lua, TN_LUA_ORDERS);
    lua_pushvalue(lua, table);
    lua_rawget(lua, orders);
    const kept_order *order = lua_touserdata(lua, -1);
    if (order && order->renewals == tn_lua_scripts(lua)->vm->renewals && still_holds(lua, table, order)) {
        tn_lua_charge(lua, cost_of_a_key * (double)order->count);
        lua_getiuservalue(lua, orders + 1, 1);
    } else {
        lua_Integer count = list_keys(lua, table, NULL, cost_of_a_key);
        if (order || count > FEW_KEYS / 2) keep_order(lua, orders, table, count);
    }
    lua_replace(lua, orders);
    lua_settop(lua, orders);
}

void tn_lua_forget_orders(lua_State *lua) {
    tn_lua_scripts(lua)->vm->renewals++;
}

void tn_lua_push_kept_keys(lua_State *lua, int index) {
    push_kept_keys(lua, lua_absindex(lua, index), COST_OF_A_KEY);
}

// ---- next ----
//
// To find the key after another is to look at them all. So a walk of a long table lists them once, and keeps its place
// for the rest of the tick. It then misses keys that are added on the way, which Lua does not allow.

enum { AFTER = 2, CONTENTS, WALKS, FOUND };

// Its user value is the array of keys.
typedef struct walk {
    int64_t tick;
    lua_Integer place;
} walk;

static int64_t present_tick(lua_State *lua) {
    const tn_step *step = tn_lua_scripts(lua)->entry->step;
    return step ? step->tick : -1;
}

// In format 1, only where a walk or two would otherwise use up the whole budget.
static bool is_long(lua_State *lua, lua_Integer count) {
    const tn_knowledge *knowledge = tn_lua_scripts(lua)->game->knowledge;
    bool keeps_place = knowledge && tn_format_has(knowledge->catalog.game.format, TN_FORMAT_NEXT_LISTS_KEYS);
    return count > (keeps_place ? FEW_KEYS : 1000);
}

static void start_walk(lua_State *lua) {
    push_kept_keys(lua, CONTENTS, 0);
    lua_Integer place = 0;
    for (bool is_there = false; !is_there; lua_pop(lua, 1))
        is_there = lua_rawgeti(lua, -1, ++place) == LUA_TNIL || lua_rawequal(lua, -1, FOUND);
    lua_pushvalue(lua, CONTENTS);
    *(walk *)lua_newuserdatauv(lua, sizeof(walk), 1) = (walk){present_tick(lua), place};
    lua_pushvalue(lua, -3);
    lua_setiuservalue(lua, -2, 1);
    lua_rawset(lua, WALKS);
}

// Returns the count of results, or 0 if the table has no walk that stands at this key.
static int go_on_walking(lua_State *lua) {
    lua_pushvalue(lua, CONTENTS);
    if (lua_rawget(lua, WALKS) == LUA_TNIL) return 0;
    walk *walked = lua_touserdata(lua, -1);
    lua_getiuservalue(lua, -1, 1);
    int keys = lua_gettop(lua);
    lua_rawgeti(lua, keys, walked->place);
    bool stands_here = walked->tick == present_tick(lua) && lua_rawequal(lua, -1, AFTER);
    while (stands_here && lua_rawgeti(lua, keys, ++walked->place) != LUA_TNIL) {
        tn_lua_charge(lua, 1);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, CONTENTS) != LUA_TNIL) return 2;
        lua_settop(lua, keys);
    }
    lua_pushvalue(lua, CONTENTS);
    lua_pushnil(lua);
    lua_rawset(lua, WALKS);
    return stands_here;
}

int tn_lua_next_key(lua_State *lua) {
    tn_lua_push_contents(lua, 1);
    tn_lua_push_registered(lua, TN_LUA_WALKS);
    int results = go_on_walking(lua);
    if (results) return results;
    lua_settop(lua, WALKS);
    lua_pushnil(lua);
    key after = key_at(lua, AFTER);
    key best = {.kind = NO_KEY};
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, CONTENTS); lua_pop(lua, 1)) {
        key found = key_at(lua, -2);
        count++;
        if ((after.kind != NO_KEY && compare_keys(&found, &after) <= 0) || compare_keys(&found, &best) >= 0) continue;
        best = found;
        lua_copy(lua, -2, FOUND);
    }
    tn_lua_charge(lua, (double)count);
    if (best.kind == NO_KEY) return 1;
    if (after.kind != NO_KEY && is_long(lua, count)) start_walk(lua);
    lua_settop(lua, FOUND);
    lua_pushvalue(lua, FOUND);
    lua_rawget(lua, CONTENTS);
    return 2;
}
