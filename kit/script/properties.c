#include "properties.h"

#include <tenet/step.h>
#include <tenet/tiles.h>

#include <string.h>

enum { MOST_DEPTH = 16 }; // as deep as a table that is given to a script may be

static bool is_unset(tn_property property) {
    return !*property.text && (property.kind == TN_COLOUR_PROPERTY || property.kind == TN_FILE_PROPERTY ||
                               property.kind == TN_OBJECT_PROPERTY);
}

static bool make_table(tn_lua_call *call, tn_property whole, int depth, tn_lua_value *table);

// False after failing the call.
static bool make_value(tn_lua_call *call, tn_property property, int depth, tn_lua_value *value) {
    *value = (tn_lua_value){TN_LUA_TEXT, .text = property.text};
    if (property.kind == TN_FLAG_PROPERTY) *value = (tn_lua_value){TN_LUA_FLAG, .flag = property.number != 0};
    if (property.kind == TN_INTEGER_PROPERTY)
        *value = (tn_lua_value){TN_LUA_INTEGER, .integer = (int64_t)property.number};
    if (property.kind == TN_NUMBER_PROPERTY) *value = (tn_lua_value){TN_LUA_NUMBER, .number = property.number};
    return (property.kind != TN_CLASS_PROPERTY && property.kind != TN_LIST_PROPERTY) ||
           make_table(call, property, depth, value);
}

static bool make_table(tn_lua_call *call, tn_property whole, int depth, tn_lua_value *table) {
    if (depth == MOST_DEPTH) {
        tn_lua_fail(call, "these properties nest deeper than the limit of %d levels", MOST_DEPTH);
        return false;
    }
    tn_lua_value *items = tn_lua_scratch(call, (size_t)whole.parts.count * sizeof *items);
    *table = (tn_lua_value){TN_LUA_TABLE, .items = items};
    for (int i = 0; items && i < whole.parts.count; i++) {
        tn_property part = tn_property_at(call->step->knowledge, whole.parts, i);
        if (whole.kind != TN_LIST_PROPERTY && is_unset(part)) continue;
        if (!make_value(call, part, depth + 1, &items[table->count])) return false;
        items[table->count++].key = whole.kind == TN_LIST_PROPERTY ? NULL : part.name;
    }
    return items;
}

static tn_properties of_tile(const tn_step *step, int64_t id) {
    tn_tile tile = {0};
    if (id > 0 && id <= TN_TILE_ID) (void)tn_describe_tile(step->knowledge, tn_scene_of(step), (uint32_t)id, &tile);
    return tile.properties;
}

// A child, or an entity that came from another scene, may have the name of one of this map's objects.
static tn_properties of_entity(const tn_step *step, tn_entity entity) {
    const char *name = tn_entity_name(step, entity);
    if (!name || (tn_alive(step, entity) && !tn_same(tn_find_entity(step, name), entity))) return (tn_properties){0};
    return tn_properties_of(step->knowledge, tn_scene_of(step), TN_OF_OBJECT, name);
}

static bool find_properties(const tn_lua_call *call, tn_properties *found) {
    static const char holders[][8] = {
        [TN_OF_MAP] = "map", [TN_OF_LAYER] = "layer", [TN_OF_OBJECT] = "object", [TN_OF_TILESET] = "tileset"};
    const tn_step *step = call->step;
    const char *kind = call->arguments[0].type ? call->arguments[0].text : "map";
    const tn_lua_value *which = &call->arguments[1];
    if (which->type == TN_LUA_INTEGER) {
        *found = of_tile(step, which->integer);
        return strcmp(kind, "tile") == 0;
    }
    if (which->type == TN_LUA_ENTITY) {
        *found = of_entity(step, which->entity);
        return strcmp(kind, "object") == 0;
    }
    for (size_t holder = 0; holder < sizeof holders / sizeof *holders; holder++) {
        if (strcmp(kind, holders[holder]) != 0 || which->type != (holder == TN_OF_MAP ? TN_LUA_NIL : TN_LUA_TEXT))
            continue;
        *found = tn_properties_of(step->knowledge, tn_scene_of(step), (tn_property_holder)holder,
                                  which->type ? which->text : NULL);
        return true;
    }
    return false;
}

void tn_lua_map_properties(tn_lua_call *call) {
    tn_property all = {.kind = TN_CLASS_PROPERTY};
    tn_lua_value table;
    if (!find_properties(call, &all.parts)) {
        tn_lua_fail(call,
                    "map_properties takes nothing, or \"tile\" and an id, or \"object\" and an entity or a name, or "
                    "\"layer\" or \"tileset\" and a name");
    } else if (make_table(call, all, 0, &table)) {
        tn_lua_return(call, table);
    }
}
