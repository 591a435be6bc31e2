// Field values, from the store or from Knowledge to Lua.
#include "tables.h"
#include "values.h"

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
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
        } else {
            lua_rawseti(lua, -2, ++count);
        }
    }
    tn_lua_enclose(lua, TN_LUA_FROZEN, NULL);
}

static void push_vector(lua_State *lua, const tn_field_record *field, tn_value value) {
    lua_createtable(lua, (int)tn_axis_count(field), 0);
    for (uint32_t i = 0; i < tn_axis_count(field); i++) {
        lua_pushnumber(lua, value.axes[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    tn_lua_enclose(lua, TN_LUA_FROZEN, NULL);
}

// Lua pushes nil for a NULL string, which is what none gives.
static void push_named(lua_State *lua, const tn_step *step, const tn_field_record *field, tn_value value) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    if (field->type == TN_TEXT) {
        lua_pushstring(lua, step ? tn_text_of(step, value.text) : tn_known_text(knowledge, value.text));
    } else if (field->type == TN_WORD) {
        lua_pushstring(lua, tn_word_in(catalog, field, value.word));
    } else if (field->type == TN_REF) {
        lua_pushstring(lua, tn_being_name(knowledge, value.being));
    } else {
        bool is_known = value.asset.id && value.asset.id < catalog->assets.count;
        lua_pushstring(lua, is_known ? tn_catalog_text(catalog, catalog->assets.items[value.asset.id].path) : NULL);
    }
}

void tn_lua_push_field(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at) {
    switch ((tn_field_type)field->type) {
    case TN_NUMBER: lua_pushnumber(lua, tn_read_value(field, at).number); break;
    case TN_INTEGER: lua_pushinteger(lua, tn_read_value(field, at).integer); break;
    case TN_FLAG: lua_pushboolean(lua, tn_read_value(field, at).flag); break;
    case TN_VECTOR: push_vector(lua, field, tn_read_value(field, at)); break;
    case TN_ENTITY: {
        tn_entity entity = tn_read_value(field, at).entity;
        tn_lua_push_entity(lua, step && tn_is_readable(step, entity) ? entity : (tn_entity){0});
        break;
    }
    case TN_LIST:
    case TN_BOUNDED: push_items(lua, step, field, at); break;
    case TN_RECORD: tn_lua_push_shape(lua, step, field->record, at); break;
    default: push_named(lua, step, field, tn_read_value(field, at));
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
    tn_lua_enclose(lua, TN_LUA_FROZEN, tn_shape_name(knowledge, shape));
}
