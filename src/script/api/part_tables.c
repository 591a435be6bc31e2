// What makes a part a table.
//
// A part that was live when a sequence used it may be loose when that is replayed. So the two kinds have the same
// metamethods, and they differ only within the journal's calls.
#include "parts.h"

#include "knowledge/earlier_names.h"
#include "knowledge/entries.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/operators.h"
#include "script/vm/tables.h"
#include "script/vm/text.h"

enum { PART = 1, KEY, VALUE };

static bool is_live(lua_State *lua) {
    return tn_lua_kind_of(lua, PART) == TN_LUA_LIVE;
}

// ---- Reading and writing ----

static int read_key(lua_State *lua) {
    if (!is_live(lua)) return tn_lua_read_copy(lua);
    tn_lua_spot own = tn_lua_reach(lua, PART, TN_LUA_TO_READ);
    tn_lua_spot found = tn_lua_look_in(lua, PART, own, KEY, &(uint32_t){0});
    if (!found.at) return 0;
    // An entity that has died since the list was looked at keeps its number, and a loop over numbers still finds it.
    if (tn_lua_is_list(own.field) && !tn_field_has(own.field, TN_HAS_LENGTH) &&
        tn_field_has(found.field, TN_IS_ENTITY)) {
        tn_lua_push_entity(lua, tn_read_value(found.field, found.at).entity);
    } else {
        tn_lua_push_member(lua, PART, lua_gettop(lua), found);
    }
    return 1;
}

// A loose record still knows its fields, and a loose vector its axes.
static void respell_key(lua_State *lua, int contents) {
    if (lua_type(lua, KEY) != LUA_TSTRING) return;
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_lua_push_shape_name(lua, PART);
    tn_shape shape = lua_isnil(lua, -1) ? (tn_shape){0} : tn_shape_once_called(knowledge, lua_tostring(lua, -1));
    int axis = tn_lua_axis_of(lua_tostring(lua, KEY));
    if (shape.id) {
        const tn_field_record *field = tn_lua_check_field(lua, shape, tn_lua_check_name(lua, KEY));
        lua_pushstring(lua, tn_catalog_text(&knowledge->catalog, field->name));
        lua_replace(lua, KEY);
    } else if (axis && lua_rawgeti(lua, contents, axis) == LUA_TNUMBER) {
        lua_pushinteger(lua, axis);
        lua_replace(lua, KEY);
    }
    lua_settop(lua, contents);
}

static int write_key(lua_State *lua) {
    if (is_live(lua)) {
        tn_lua_write_part(lua, KEY, VALUE);
        return 0;
    }
    tn_lua_push_contents(lua, PART);
    respell_key(lua, VALUE + 1);
    lua_insert(lua, KEY);
    lua_rawset(lua, KEY);
    return 0;
}

// Pushes a plain table with the part's keys. Its values mean nothing, and never lead a journal to copy more.
static int list_keys(lua_State *lua) {
    lua_settop(lua, PART);
    lua_newtable(lua);
    tn_lua_spot own = is_live(lua) ? tn_lua_reach(lua, PART, TN_LUA_TO_READ) : (tn_lua_spot){0};
    if (own.field && tn_lua_is_list(own.field)) {
        for (uint32_t i = 0, count = tn_lua_count_items(lua, PART, own); i < count; i++) {
            const tn_field_record *item = tn_lua_item_of(lua, own.field);
            if (tn_field_has(own.field, TN_HAS_LENGTH) && tn_lua_is_absent(lua, item, own.at + (size_t)i * item->size))
                continue;
            lua_pushboolean(lua, true);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (own.field && tn_field_has(own.field, TN_HAS_KEYS)) {
        const tn_step *step = tn_lua_step(lua);
        tn_entry_fields fields = tn_entry_fields_of(&step->knowledge->catalog, own.field);
        tn_slice entries = tn_lua_items_at(lua, own);
        for (uint32_t i = 0; i < entries.count; i++) {
            const uint8_t *entry = tn_item_at(entries, i);
            if (tn_lua_is_absent(lua, fields.key, entry + fields.key->offset) ||
                tn_lua_is_absent(lua, fields.value, entry + fields.value->offset))
                continue;
            tn_lua_push_field(lua, step, fields.key, entry + fields.key->offset);
            lua_pushboolean(lua, true);
            lua_rawset(lua, -3);
        }
    } else {
        tn_lua_push_settled(lua, PART);
        tn_lua_push_contents(lua, -1);
        for (lua_pushnil(lua); lua_next(lua, PART + 3); lua_rawset(lua, PART + 1)) {
            lua_copy(lua, -2, -1);
            lua_pushboolean(lua, true);
        }
        lua_settop(lua, PART + 1);
    }
    return 1;
}

static int measure(lua_State *lua) {
    tn_lua_spot own = is_live(lua) ? tn_lua_reach(lua, PART, TN_LUA_TO_READ) : (tn_lua_spot){0};
    if (own.field && tn_lua_is_list(own.field)) {
        lua_pushinteger(lua, tn_lua_count_items(lua, PART, own));
    } else if (own.field) {
        // A map may have integers for keys, and a vector has.
        lua_Integer length = 0;
        for (int key = lua_gettop(lua) + 1;; length++, lua_settop(lua, key - 1)) {
            lua_pushinteger(lua, length + 1);
            tn_lua_spot found = tn_lua_look_in(lua, PART, own, key, &(uint32_t){0});
            if (!found.at || tn_lua_is_absent(lua, found.field, found.at)) break;
        }
        tn_lua_charge(lua, (double)length);
        lua_pushinteger(lua, length);
    } else {
        tn_lua_push_contents(lua, PART);
        lua_pushinteger(lua, tn_lua_raw_length(lua, -1));
    }
    return 1;
}

// A journal has a nil only where it was pushed.
static int read_or_nil(lua_State *lua) {
    if (!read_key(lua)) lua_pushnil(lua);
    return 1;
}

// ---- Loops over entities. These close up as their entities die, so a loop goes by who was there at its start. ----

static int list_entities(lua_State *lua) {
    tn_lua_spot own = is_live(lua) ? tn_lua_reach(lua, PART, TN_LUA_TO_READ) : (tn_lua_spot){0};
    if (!own.field || !tn_lua_is_list(own.field) || tn_field_has(own.field, TN_HAS_LENGTH) ||
        !tn_field_has(tn_lua_item_of(lua, own.field), TN_IS_ENTITY))
        return 0;
    tn_lua_push_settled(lua, PART);
    tn_lua_push_contents(lua, -1);
    return 1;
}

static bool is_at(lua_State *lua, lua_Integer number) {
    enum { SOUGHT = 2 };
    lua_pushinteger(lua, number);
    if (is_live(lua)) {
        tn_lua_spot found =
            tn_lua_look_in(lua, PART, tn_lua_reach(lua, PART, TN_LUA_TO_READ), lua_gettop(lua), &(uint32_t){0});
        bool is_entity = found.at && tn_field_has(found.field, TN_IS_ENTITY);
        tn_lua_push_entity(lua, is_entity ? tn_read_value(found.field, found.at).entity : (tn_entity){0});
    } else {
        tn_lua_push_contents(lua, PART);
        lua_rawgeti(lua, -1, number);
    }
    bool is_there = lua_rawequal(lua, -1, SOUGHT);
    lua_settop(lua, SOUGHT + 1);
    return is_there;
}

// Takes a list, an entity and the number that it is likely to have. Gives its number, if it lives and is in the list.
static int find_entity(lua_State *lua) {
    if (!tn_is_readable(tn_lua_step(lua), tn_lua_to_entity(lua, 2))) return 0;
    lua_Integer likely = lua_tointeger(lua, 3);
    measure(lua);
    lua_Integer count = lua_tointeger(lua, -1);
    lua_settop(lua, 3);
    if (likely < 1 || likely > count) likely = count;
    for (lua_Integer tried = 0; tried < count; tried++) {
        lua_Integer number = tried < likely ? likely - tried : tried + 1;
        tn_lua_charge(lua, 1);
        if (!is_at(lua, number)) continue;
        lua_pushinteger(lua, number);
        return 1;
    }
    return 0;
}

static int next_entity(lua_State *lua) {
    enum { LIST = lua_upvalueindex(1), ENTITIES = lua_upvalueindex(2) };
    enum { VISITED = lua_upvalueindex(3), LAST = lua_upvalueindex(4) };
    for (;;) {
        lua_settop(lua, 0);
        lua_pushinteger(lua, lua_tointeger(lua, VISITED) + 1);
        lua_replace(lua, VISITED);
        lua_pushvalue(lua, LIST);
        if (lua_rawgeti(lua, ENTITIES, lua_tointeger(lua, VISITED)) == LUA_TNIL) return 1;
        lua_pushinteger(lua, lua_tointeger(lua, LAST) + 1);
        if (!tn_lua_journal(lua, "find item", find_entity, TN_LUA_ACTS)) continue;
        lua_copy(lua, -1, LAST);
        lua_pushvalue(lua, 2);
        return 2;
    }
}

// Gives an iterator, or nothing for a part of any other kind.
static int loop_over_entities(lua_State *lua) {
    lua_settop(lua, PART);
    if (!tn_lua_journal(lua, "entities", list_entities, TN_LUA_ACTS)) return 0;
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_pushvalue(lua, PART);
    lua_insert(lua, -2);
    lua_pushinteger(lua, 0);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_entity, 4);
    return 1;
}

// ---- Copying and printing. A loose part may hold anything, even itself. ----

static bool holds_values(lua_State *lua, int index) {
    return tn_lua_is_part(lua, index) || tn_lua_kind_of(lua, index) == TN_LUA_FROZEN;
}

static void check_depth(lua_State *lua, int depth) {
    if (depth == TN_LUA_DEEPEST_PART) tn_lua_raise(lua, "this table holds itself");
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
}

static void push_copy(lua_State *lua, int index, int depth) {
    check_depth(lua, depth);
    if (!holds_values(lua, index) || tn_lua_kind_of(lua, index) == TN_LUA_LIVE) {
        tn_lua_push_settled(lua, index);
        return;
    }
    int shape = lua_gettop(lua) + 1;
    tn_lua_push_shape_name(lua, index);
    tn_lua_push_contents(lua, index);
    lua_Integer count = tn_lua_push_keys(lua, shape + 1, NULL);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++, lua_rawset(lua, shape + 3)) {
        lua_rawgeti(lua, shape + 2, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, shape + 1);
        push_copy(lua, shape + 5, depth + 1);
        lua_remove(lua, -2);
    }
    tn_lua_proxy(lua, TN_LUA_LOOSE, lua_tostring(lua, shape));
    lua_replace(lua, shape);
    lua_settop(lua, shape);
}

static int copy_of(lua_State *lua) {
    luaL_argexpected(lua, holds_values(lua, PART), PART, "a field's list, map, record or vector");
    push_copy(lua, PART, 0);
    return 1;
}

static void push_spelling(lua_State *lua, int index, int depth);

// Pushes `key = value`, or the value alone for the item that comes next in a list.
static void push_pair(lua_State *lua, int contents, lua_Integer place, int depth) {
    int key = lua_gettop(lua) + 1;
    lua_rawgeti(lua, contents + 1, place);
    lua_pushvalue(lua, key);
    lua_rawget(lua, contents);
    if (lua_type(lua, key) == LUA_TSTRING) {
        lua_pushfstring(lua, "%s = ", lua_tostring(lua, key));
    } else if (lua_isinteger(lua, key) && lua_tointeger(lua, key) == place) {
        lua_pushliteral(lua, "");
    } else {
        push_spelling(lua, key, depth + 1);
        lua_pushfstring(lua, "[%s] = ", lua_tostring(lua, -1));
    }
    push_spelling(lua, key + 1, depth + 1);
    lua_concat(lua, 2);
    lua_replace(lua, key);
    lua_settop(lua, key);
}

// No script's __tostring is asked, since this runs within a call of the journal.
static void push_spelling(lua_State *lua, int index, int depth) {
    check_depth(lua, depth);
    if (!holds_values(lua, index)) {
        if (lua_type(lua, index) == LUA_TSTRING) {
            lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index));
        } else if (lua_istable(lua, index)) {
            lua_pushliteral(lua, "table");
        } else {
            tn_lua_push_text(lua, index, NULL);
        }
        return;
    }
    int contents = lua_gettop(lua) + 2;
    tn_lua_push_settled(lua, index);
    tn_lua_push_contents(lua, -1);
    lua_Integer count = tn_lua_push_keys(lua, contents, NULL);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    luaL_addchar(&text, '{');
    for (lua_Integer i = 1; i <= count; i++) {
        if (i > 1) luaL_addstring(&text, ", ");
        push_pair(lua, contents, i, depth);
        luaL_addvalue(&text);
    }
    luaL_addchar(&text, '}');
    luaL_pushresult(&text);
    lua_replace(lua, contents - 1);
    lua_settop(lua, contents - 1);
}

static int spell(lua_State *lua) {
    push_spelling(lua, PART, 0);
    return 1;
}

// ---- The metatables ----

static int index_part(lua_State *lua) {
    return tn_lua_journal(lua, ".", read_or_nil, TN_LUA_ACTS);
}

static int assign_part(lua_State *lua) {
    return tn_lua_journal(lua, "=", write_key, TN_LUA_ACTS);
}

void tn_lua_add_parts(lua_State *lua) {
    static const luaL_Reg plain[] = {
        {"__index", index_part}, {"__newindex", assign_part}, {TN_LUA_LOOP, loop_over_entities}, {NULL, NULL}};
    static const luaL_Reg journalled[] = {{"__len", measure},
                                          {"__tostring", spell},
                                          {TN_LUA_KEYS, list_keys},
                                          {TN_LUA_INSERT, tn_lua_insert_item},
                                          {TN_LUA_REMOVE, tn_lua_remove_item},
                                          {TN_LUA_ARRANGE, tn_lua_arrange_items},
                                          {NULL, NULL}};
    static const luaL_Reg functions[] = {{"copy_of", copy_of}, {NULL, NULL}};
    tn_lua_prepare_parts(lua);
    for (tn_lua_table_kind kind = TN_LUA_LIVE; kind <= TN_LUA_LOOSE; kind++, lua_pop(lua, 1)) {
        tn_lua_push_metatable_of(lua, kind);
        luaL_setfuncs(lua, plain, 0);
        tn_lua_add_journalled(lua, journalled);
    }
    tn_lua_add_journalled(lua, functions);
}
