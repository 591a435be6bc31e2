// Field values, from the store or from Knowledge to Lua.
#include "values.h"

#include "knowledge/entries.h"
#include "script/vm/budget.h"
#include "script/vm/handles.h"
#include "script/vm/tables.h"

static void push_items(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    tn_slice items = tn_items_in(step ? tn_dictionary_of(step) : &(tn_dictionary){.catalog = catalog}, field, at);
    luaL_checkstack(lua, 8, NULL);
    tn_lua_charge(lua, items.count);
    lua_createtable(lua, (int)items.count, 0);
    lua_Integer count = 0;
    for (size_t i = 0; i < items.count; i++) {
        tn_lua_push_field(lua, step, &catalog->fields.items[field->item],
                          (const char *)items.items + i * items.item_size);
        if (lua_isnil(lua, -1) && !tn_field_has(field, TN_HAS_LENGTH)) {
            lua_pop(lua, 1);
        } else {
            lua_rawseti(lua, -2, ++count);
        }
    }
    tn_lua_proxy(lua, TN_LUA_FROZEN, NULL);
}

static void push_entries(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    tn_entry_fields fields = tn_entry_fields_of(catalog, field);
    tn_slice entries = tn_items_in(step ? tn_dictionary_of(step) : &(tn_dictionary){.catalog = catalog}, field, at);
    luaL_checkstack(lua, 8, NULL);
    tn_lua_charge(lua, entries.count);
    lua_createtable(lua, 0, (int)entries.count);
    for (size_t i = 0; i < entries.count; i++) {
        tn_lua_push_field(lua, step, fields.key, tn_item_at(entries, i) + fields.key->offset);
        if (lua_isnil(lua, -1)) { // C may have put none there
            lua_pop(lua, 1);
            continue;
        }
        tn_lua_push_field(lua, step, fields.value, tn_item_at(entries, i) + fields.value->offset);
        lua_rawset(lua, -3);
    }
    tn_lua_proxy(lua, TN_LUA_FROZEN, NULL);
}

static void push_vector(lua_State *lua, const tn_field_record *field, tn_value value) {
    lua_createtable(lua, (int)tn_axis_count(field), 0);
    for (uint32_t i = 0; i < tn_axis_count(field); i++) {
        lua_pushnumber(lua, value.axes[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    tn_lua_proxy(lua, TN_LUA_FROZEN, NULL);
}

// Lua pushes nil for a NULL string, which is what none gives. An enum that holds no word gives its number.
static void push_name(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at) {
    const tn_dictionary *dictionary =
        step ? tn_dictionary_of(step) : &(tn_dictionary){.catalog = &tn_lua_knowledge(lua)->catalog};
    const char *name = tn_type_of(field)->to_name(dictionary, field, at);
    if (name || !field->word_values) {
        lua_pushstring(lua, name);
    } else {
        lua_pushinteger(lua, tn_word_number(dictionary->catalog, field, tn_read_value(field, at).word));
    }
}

void tn_lua_push_field(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at) {
    switch ((tn_field_type)field->type) {
    case TN_NUMBER: lua_pushnumber(lua, tn_read_value(field, at).number); break;
    case TN_PRECISE: lua_pushnumber(lua, tn_read_value(field, at).precise); break;
    case TN_CHARS: lua_pushlstring(lua, at, tn_characters_in(field, at).count); break;
    case TN_UNSIGNED:
    case TN_INTEGER: lua_pushinteger(lua, tn_read_value(field, at).integer); break;
    case TN_FLAG: lua_pushboolean(lua, tn_read_value(field, at).flag); break;
    case TN_VECTOR: push_vector(lua, field, tn_read_value(field, at)); break;
    case TN_LINK:
    case TN_ENTITY: {
        tn_entity entity = tn_read_value(field, at).entity;
        tn_lua_push_entity(lua, step && tn_is_readable(step, entity) ? entity : (tn_entity){0});
        break;
    }
    case TN_LIST:
    case TN_FIXED_ARRAY:
    case TN_BOUNDED: push_items(lua, step, field, at); break;
    case TN_MAP: push_entries(lua, step, field, at); break;
    case TN_RECORD: tn_lua_push_shape(lua, step, field->record, at); break;
    case TN_TEXT:
    case TN_WORD:
    case TN_REF:
    case TN_ASSET: push_name(lua, step, field, at); break;
    }
}

void tn_lua_push_shape(lua_State *lua, const tn_step *step, tn_shape shape, const void *bytes) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    luaL_checkstack(lua, 8, NULL);
    lua_createtable(lua, 0, (int)fields.count);
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        tn_lua_push_field(lua, step, field, (const char *)bytes + field->offset);
        lua_setfield(lua, -2, tn_catalog_text(catalog, field->name));
    }
    tn_lua_proxy(lua, TN_LUA_FROZEN, tn_shape_name(knowledge, shape));
}

void tn_lua_push_message(lua_State *lua, const tn_step *step, tn_shape shape, const void *bytes) {
    uint32_t player;
    if (tn_is_player_event(step, shape)) {
        memcpy(&player, bytes, sizeof player);
        player++;
        bytes = &player;
    }
    tn_lua_push_shape(lua, step, shape, bytes);
}
