// What scripts ask of Knowledge. None of it needs a world, so a file's top level may ask.
#include "api.h"
#include "values.h"

#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/files.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"

static const char *concept_name(const tn_catalog *catalog, tn_concept role) {
    return tn_catalog_text(catalog, catalog->concepts.items[role.id].name);
}

static bool reveals(const tn_catalog *catalog, tn_concept role, tn_shape aspect) {
    tn_range revealed = catalog->concepts.items[role.id].reveals;
    for (uint32_t i = 0; i < revealed.count; i++) {
        if (catalog->indexes.items[revealed.first + i] == aspect.id) return true;
    }
    return false;
}

static int push_aspect(lua_State *lua, tn_being being, tn_shape aspect) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const void *value = tn_being_aspect(knowledge, being, aspect);
    if (!value) tn_lua_raise(lua, "'%s' has no %s", tn_being_name(knowledge, being), tn_shape_name(knowledge, aspect));
    tn_lua_push_shape(lua, NULL, aspect, value);
    return 1;
}

static int of(lua_State *lua) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_being being = tn_lua_check_being(lua, tn_lua_check_name(lua, 1));
    tn_concept role = tn_lua_check_concept(lua, tn_lua_check_name(lua, 2));
    tn_shape aspect = tn_lua_check_shape(lua, tn_lua_check_name(lua, 3), TN_ASPECT, TN_ASPECT);
    if (!tn_claims(knowledge, being, role))
        tn_lua_raise(lua, "'%s' does not claim %s", lua_tostring(lua, 1), lua_tostring(lua, 2));
    if (!reveals(&knowledge->catalog, role, aspect))
        tn_lua_raise(lua, "%s does not reveal %s", lua_tostring(lua, 2), lua_tostring(lua, 3));
    return push_aspect(lua, being, aspect);
}

static int about(lua_State *lua) {
    const tn_catalog *catalog = &tn_lua_knowledge(lua)->catalog;
    tn_being being = tn_lua_check_being(lua, tn_lua_check_name(lua, 1));
    tn_shape aspect = tn_lua_check_shape(lua, tn_lua_check_name(lua, 2), TN_ASPECT, TN_ASPECT);
    int script = tn_lua_script_of_file(lua, lua_upvalueindex(1));
    tn_concept first = {0};
    for (tn_concept role = {1}; role.id < catalog->concepts.count; role.id++) {
        if (!reveals(catalog, role, aspect) ||
            !tn_lua_can_see(catalog, script, catalog->concepts.items[role.id].package))
            continue;
        if (first.id) {
            tn_lua_raise(lua, "both %s and %s reveal %s; say which with of(being, Concept, Aspect)",
                         concept_name(catalog, first), concept_name(catalog, role), lua_tostring(lua, 2));
        }
        first = role;
    }
    return push_aspect(lua, being, aspect);
}

// Its upvalue is the record of its file.
static int call_about(lua_State *lua) {
    return tn_lua_journal(lua, "about", about, TN_LUA_ACTS);
}

static int beings(lua_State *lua) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_concept role = tn_lua_check_concept(lua, tn_lua_check_name(lua, 1));
    tn_lua_charge(lua, knowledge->catalog.beings.count / 4.0);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (tn_being being = {1}; being.id < knowledge->catalog.beings.count; being.id++) {
        // The behaviours that the bake makes for functions written on beings start with '$'.
        if (!tn_claims(knowledge, being, role) || tn_being_name(knowledge, being)[0] == '$') continue;
        lua_pushstring(lua, tn_being_name(knowledge, being));
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

void tn_lua_add_knowledge_api(lua_State *lua) {
    static const luaL_Reg functions[] = {{"of", of}, {"beings", beings}, {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
    tn_lua_push_registered(lua, TN_LUA_FILE_FUNCTIONS);
    lua_pushcfunction(lua, call_about);
    lua_setfield(lua, -2, "about");
    lua_pop(lua, 1);
}
