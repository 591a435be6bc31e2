// From the names that scripts write to ids.
#include "values.h"

const char *tn_lua_check_name(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING) luaL_typeerror(lua, index, "a name in quotes");
    size_t length;
    const char *name = lua_tolstring(lua, index, &length);
    if (strlen(name) != length) tn_lua_raise(lua, "a name cannot hold a zero byte");
    return name;
}

static _Noreturn void refuse(lua_State *lua, const char *what, tn_namespace kind, const char *name) {
    tn_lua_raise(lua, "there is no %s '%.200s'%s", what, name,
                 tn_suggest_name(tn_lua_knowledge(lua), kind, &(tn_suggestion){.typed = name}));
}

tn_shape tn_lua_check_shape(lua_State *lua, const char *name, tn_shape_kind first, tn_shape_kind last) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const char *wanted = last == TN_RESOURCE && first != last ? "component or resource" : tn_kind_name(last);
    tn_shape shape = tn_find_shape(knowledge, name);
    if (!shape.id && tn_find_concept(knowledge, name).id) tn_lua_raise(lua, "%s is a concept, and no %s", name, wanted);
    if (!shape.id) refuse(lua, wanted, TN_SHAPE_NAMES, name);
    tn_shape_kind kind = (tn_shape_kind)tn_shape_record_of(knowledge, shape)->kind;
    if (kind < first || kind > last) tn_lua_raise(lua, "the %s %s is no %s", tn_kind_name(kind), name, wanted);
    return shape;
}

const tn_field_record *tn_lua_check_field(lua_State *lua, tn_shape shape, const char *name) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_field_record *field = tn_find_field(knowledge, shape, name);
    if (field) return field;
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < fields.count; i++)
        tn_consider(&suggestion, tn_catalog_text(catalog, catalog->fields.items[fields.first + i].name));
    tn_lua_raise(lua, "%s has no field '%.200s'%s", tn_shape_name(knowledge, shape), name,
                 tn_suggestion_text(&suggestion));
}

tn_being tn_lua_check_being(lua_State *lua, const char *name) {
    tn_being being = tn_find_being(tn_lua_knowledge(lua), name);
    if (!being.id) refuse(lua, "being", TN_BEING_NAMES, name);
    return being;
}

tn_concept tn_lua_check_concept(lua_State *lua, const char *name) {
    tn_concept role = tn_find_concept(tn_lua_knowledge(lua), name);
    if (!role.id) refuse(lua, "concept", TN_CONCEPT_NAMES, name);
    return role;
}

tn_scene tn_lua_check_scene(lua_State *lua, const char *name) {
    tn_scene scene = tn_find_scene(tn_lua_knowledge(lua), name);
    if (!scene.id) refuse(lua, "scene", TN_SCENE_NAMES, name);
    return scene;
}

int tn_lua_axis_of(const char *name) {
    static const char axes[] = "xyzw";
    const char *found = name[0] && !name[1] ? strchr(axes, name[0]) : NULL;
    return found ? (int)(found - axes) + 1 : 0;
}
