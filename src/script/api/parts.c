// Which table stands for which place.
//
// TN_LUA_PARTS has, by owner, a table of its parts by key. Both hold weakly, and each part holds the table that it is
// in.
#include "parts.h"

#include "knowledge/content_format.h"
#include "knowledge/entries.h"
#include "script/vm/births.h"
#include "script/vm/budget.h"
#include "script/vm/handles.h"
#include "script/vm/tables.h"

void tn_lua_prepare_parts(lua_State *lua) {
    tn_lua_push_registered(lua, TN_LUA_PARTS);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

// ---- The parts of an owner ----

static bool is_resource(lua_State *lua, int owner) {
    return tn_lua_is_handle(lua, owner) && !tn_lua_to_handle(lua, owner).entity.bits;
}

// A resource has one handle in every world.
static void push_owner_key(lua_State *lua, int owner, uint32_t world) {
    if (is_resource(lua, owner)) {
        lua_pushinteger(lua, (lua_Integer)tn_lua_to_handle(lua, owner).view << 32 | world);
    } else {
        lua_pushvalue(lua, owner);
    }
}

static uint32_t present_world(lua_State *lua) {
    return tn_world_index_of(tn_lua_step(lua));
}

// Pushes the table, or nil. Returns whether there is one.
static bool push_parts_of(lua_State *lua, int owner, uint32_t world) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tn_lua_push_registered(lua, TN_LUA_PARTS);
    push_owner_key(lua, owner, world);
    bool is_there = lua_rawget(lua, -2) != LUA_TNIL;
    lua_remove(lua, -2);
    return is_there;
}

static void enrol(lua_State *lua, int part, int owner, int key, uint32_t world) {
    int parts = lua_gettop(lua) + 1;
    if (!push_parts_of(lua, owner, world)) {
        tn_lua_push_registered(lua, TN_LUA_PARTS);
        push_owner_key(lua, owner, world);
        lua_createtable(lua, 0, 1);
        lua_getmetatable(lua, parts + 1);
        lua_setmetatable(lua, -2);
        lua_copy(lua, -1, parts);
        lua_rawset(lua, parts + 1);
    }
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, part);
    lua_rawset(lua, parts);
    lua_settop(lua, parts);
    lua_rawsetp(lua, part, tn_lua_private_key(TN_LUA_SIBLINGS));
}

bool tn_lua_push_known_part(lua_State *lua, int owner, int key) {
    if (!push_parts_of(lua, owner, present_world(lua))) return false;
    lua_pushvalue(lua, key);
    bool is_there = lua_rawget(lua, -2) != LUA_TNIL;
    lua_remove(lua, -2);
    return is_there;
}

void tn_lua_adopt_part(lua_State *lua, int part) {
    int address = lua_gettop(lua) + 1;
    tn_lua_push_contents(lua, part);
    int owner = lua_rawgeti(lua, address, TN_LUA_PART_OWNER);
    int key = lua_rawgeti(lua, address, TN_LUA_PART_KEY);
    lua_rawgeti(lua, address, TN_LUA_PART_WORLD);
    if (owner != LUA_TNIL && (key == LUA_TSTRING || lua_isinteger(lua, address + 2)))
        enrol(lua, part, address + 1, address + 2, (uint32_t)lua_tointeger(lua, -1));
    lua_settop(lua, address - 1);
}

// ---- Handing them out ----

static bool reads_as_part(const tn_step *step, const tn_field_record *field) {
    if (!tn_lua_has_parts(field)) return false;
    return tn_field_has(field, TN_HAS_KEYS | TN_HAS_FIELDS | TN_HAS_LENGTH) ||
           tn_format_has(step->knowledge->catalog.game.format, TN_FORMAT_LISTS_IN_PLACE);
}

static void push_new_part(lua_State *lua, int owner, int key) {
    lua_createtable(lua, TN_LUA_PART_WORLD, 0);
    lua_pushvalue(lua, owner);
    lua_rawseti(lua, -2, TN_LUA_PART_OWNER);
    lua_pushvalue(lua, key);
    lua_rawseti(lua, -2, TN_LUA_PART_KEY);
    if (is_resource(lua, owner)) {
        lua_pushinteger(lua, present_world(lua));
        lua_rawseti(lua, -2, TN_LUA_PART_WORLD);
    }
    tn_lua_proxy(lua, TN_LUA_LIVE, NULL);
    enrol(lua, lua_gettop(lua), owner, key, present_world(lua));
}

void tn_lua_push_member(lua_State *lua, int owner, int key, tn_lua_spot spot) {
    const tn_step *step = tn_lua_step(lua);
    if (!reads_as_part(step, spot.field)) {
        tn_lua_push_field(lua, step, spot.field, spot.at);
    } else if (tn_lua_push_known_part(lua, owner, key)) {
        tn_lua_forget_shown(lua, lua_gettop(lua));
    } else {
        lua_pop(lua, 1);
        push_new_part(lua, owner, key);
    }
}

void tn_lua_push_field_of(lua_State *lua, int handle, tn_lua_spot spot) {
    lua_pushstring(lua, tn_catalog_text(&tn_lua_knowledge(lua)->catalog, spot.field->name));
    tn_lua_push_member(lua, handle, lua_gettop(lua), spot);
    lua_remove(lua, -2);
}

// ---- Moving ----

bool tn_lua_push_key_in(lua_State *lua, int part, int owner) {
    if (tn_lua_kind_of(lua, part) != TN_LUA_LIVE) {
        lua_pushnil(lua);
        return false;
    }
    tn_lua_push_contents(lua, part);
    lua_rawgeti(lua, -1, TN_LUA_PART_OWNER);
    bool is_owned = lua_rawequal(lua, -1, owner);
    lua_rawgeti(lua, -2, TN_LUA_PART_KEY);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return is_owned;
}

void tn_lua_renumber_part(lua_State *lua, int part, lua_Integer number) {
    tn_lua_push_contents(lua, part);
    lua_pushinteger(lua, number);
    lua_rawseti(lua, -2, TN_LUA_PART_KEY);
    lua_pop(lua, 1);
    tn_lua_adopt_part(lua, part);
    tn_lua_forget_orders(lua); // as a key, a live part goes by its place
}

void tn_lua_shift_parts(lua_State *lua, int list, lua_Integer first, lua_Integer last, int distance) {
    int parts = lua_gettop(lua) + 1;
    bool has_parts = push_parts_of(lua, list, 0);
    for (lua_Integer i = 0; has_parts && i <= last - first; i++, lua_settop(lua, parts)) {
        lua_Integer number = distance > 0 ? last - i : first + i;
        if (lua_rawgeti(lua, parts, number) == LUA_TNIL) continue;
        tn_lua_renumber_part(lua, parts + 1, number + distance);
        lua_pushnil(lua);
        lua_rawseti(lua, parts, number);
    }
    lua_pop(lua, 1);
}

// ---- Coming loose ----

static double loosen_top(lua_State *lua, tn_lua_spot spot);

// Pops a key, and sets it in the contents, which lie on top of their part or of nil. Returns how many values that made.
static double add_loose(lua_State *lua, const tn_field_record *field, const void *at) {
    int key = lua_gettop(lua);
    double count = 1;
    if (tn_lua_has_parts(field)) {
        if (lua_isnil(lua, key - 2)) lua_pushnil(lua);
        if (!lua_isnil(lua, key - 2)) tn_lua_push_known_part(lua, key - 2, key);
        count += loosen_top(lua, (tn_lua_spot){.field = field, .at = (char *)at});
    } else {
        tn_lua_push_field(lua, tn_lua_step(lua), field, at);
    }
    lua_rawset(lua, key - 1);
    return count;
}

static double add_loose_items(lua_State *lua, tn_lua_spot spot) {
    const tn_step *step = tn_lua_step(lua);
    tn_slice items = tn_lua_items_at(lua, spot);
    const tn_field_record *item = tn_lua_item_of(lua, spot.field);
    double count = 0;
    lua_Integer number = 0;
    for (uint32_t i = 0; i < items.count; i++) {
        const uint8_t *at = tn_item_at(items, i);
        if (tn_field_has(spot.field, TN_HAS_KEYS)) {
            tn_entry_fields entry = tn_entry_fields_of(&step->knowledge->catalog, spot.field);
            if (tn_lua_is_absent(lua, entry.key, at + entry.key->offset)) continue;
            tn_lua_push_field(lua, step, entry.key, at + entry.key->offset);
            count += add_loose(lua, entry.value, at + entry.value->offset);
        } else if (!tn_lua_is_absent(lua, item, at)) {
            lua_pushinteger(lua, ++number);
            count += add_loose(lua, item, at);
        } else if (tn_field_has(spot.field, TN_HAS_LENGTH)) {
            number++;
        }
    }
    return count;
}

// Makes the part on top of the stack loose, with those within it. For nil, it puts a new one in its place. Returns how
// many values they hold.
static double loosen_top(lua_State *lua, tn_lua_spot spot) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    int part = lua_gettop(lua);
    const char *shape = NULL;
    double count = 0;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    if (tn_field_has(spot.field, TN_HAS_FIELDS)) {
        shape = tn_shape_name(knowledge, spot.field->record);
        tn_range fields = tn_shape_record_of(knowledge, spot.field->record)->fields;
        for (uint32_t i = 0; i < fields.count; i++) {
            const tn_field_record *field = &catalog->fields.items[fields.first + i];
            lua_pushstring(lua, tn_catalog_text(catalog, field->name));
            count += add_loose(lua, field, spot.at + field->offset);
        }
    } else if (tn_field_has(spot.field, TN_HAS_AXES)) {
        for (uint32_t i = 0; i < tn_axis_count(spot.field); i++) {
            lua_pushnumber(lua, tn_read_value(spot.field, spot.at).axes[i]);
            lua_rawseti(lua, -2, i + 1);
        }
    } else {
        count = add_loose_items(lua, spot);
    }
    if (lua_isnil(lua, part)) {
        tn_lua_proxy(lua, TN_LUA_LOOSE, shape);
        lua_replace(lua, part);
        return count;
    }
    tn_lua_make_proxy(lua, part, TN_LUA_LOOSE, shape);
    tn_lua_renew_birth(lua, part); // to the one that a new table would have
    lua_pushnil(lua);
    lua_rawsetp(lua, part, tn_lua_private_key(TN_LUA_SIBLINGS));
    return count;
}

void tn_lua_loosen_part(lua_State *lua, int owner, int key, tn_lua_spot old) {
    if (!tn_lua_has_parts(old.field)) return;
    int top = lua_gettop(lua);
    if (tn_lua_push_known_part(lua, owner, key)) {
        push_parts_of(lua, owner, present_world(lua));
        lua_pushvalue(lua, key);
        lua_pushnil(lua);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
        loosen_top(lua, old);
    }
    lua_settop(lua, top);
}

void tn_lua_push_settled(lua_State *lua, int index) {
    if (tn_lua_kind_of(lua, index) != TN_LUA_LIVE) {
        lua_pushvalue(lua, index);
        return;
    }
    tn_lua_spot spot = tn_lua_reach(lua, lua_absindex(lua, index), TN_LUA_TO_READ);
    lua_pushnil(lua);
    tn_lua_charge(lua, loosen_top(lua, spot));
}

void tn_lua_push_values(lua_State *lua, int index) {
    tn_lua_push_settled(lua, index);
    tn_lua_push_contents(lua, -1);
    lua_remove(lua, -2);
}

// ---- Naming places ----

static void append_key(lua_State *lua, int key) {
    if (lua_type(lua, key) == LUA_TSTRING) {
        lua_pushfstring(lua, ".%s", lua_tostring(lua, key));
    } else {
        lua_pushfstring(lua, "[%I]", lua_tointeger(lua, key));
    }
    lua_concat(lua, 2);
}

static void push_name_of(lua_State *lua, int owner, int depth) {
    luaL_checkstack(lua, 8, NULL);
    if (depth == TN_LUA_DEEPEST_PART || tn_lua_kind_of(lua, owner) != TN_LUA_LIVE) {
        uint32_t view = tn_lua_to_handle(lua, owner).view;
        lua_pushstring(lua, view ? tn_lua_view_name(lua, view) : "?");
        return;
    }
    int address = lua_gettop(lua) + 1;
    tn_lua_push_contents(lua, owner);
    lua_rawgeti(lua, address, TN_LUA_PART_OWNER);
    lua_rawgeti(lua, address, TN_LUA_PART_KEY);
    push_name_of(lua, address + 1, depth + 1);
    append_key(lua, address + 2);
    lua_replace(lua, address);
    lua_settop(lua, address);
}

const char *tn_lua_push_place(lua_State *lua, const tn_lua_place *place) {
    luaL_checkstack(lua, 8, NULL);
    if (place->outer) {
        tn_lua_push_place(lua, place->outer);
    } else if (place->owner) {
        push_name_of(lua, place->owner, 0);
    } else {
        lua_pushstring(lua, place->shape);
    }
    if (place->key) {
        append_key(lua, place->key);
    } else if (place->name || place->number) {
        if (place->name) lua_pushfstring(lua, ".%s", place->name);
        if (!place->name) lua_pushfstring(lua, "[%I]", place->number);
        lua_concat(lua, 2);
    } else if (place->is_key) {
        lua_pushfstring(lua, "a key of %s", lua_tostring(lua, -1));
        lua_remove(lua, -2);
    }
    return lua_tostring(lua, -1);
}
