// What scripts do with entities: spawn, find, query, and each entity's methods.
#include "api.h"
#include "parts.h"

#include "knowledge/earlier_names.h"
#include "script/vm/budget.h"
#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"

#include "knowledge/assign.h"

enum { SPAWN_COST = 20 };

static tn_shape check_component(lua_State *lua, int index) {
    return tn_lua_check_shape(lua, tn_lua_check_name(lua, index), TN_ASPECT, TN_COMPONENT);
}

// ---- spawn ----

// Only where fields follow others can a mistake depend on what the being has.
static const void *value_to_check(const tn_step *step, tn_being being, tn_shape shape) {
    return tn_followers_of(&step->knowledge->catalog, shape).count ? tn_being_aspect(step->knowledge, being, shape)
                                                                   : NULL;
}

// Without an entity it only checks them, so that a mistake spawns nothing.
static void apply_overrides(lua_State *lua, int overrides, tn_being being, tn_entity entity) {
    tn_step *step = tn_lua_step(lua);
    tn_lua_push_values(lua, overrides);
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, keys)) {
        if (lua_rawgeti(lua, keys, i) != LUA_TSTRING)
            tn_lua_raise(lua, "overrides go by the names of components, as in {Health = {max = 5}}");
        tn_shape shape = check_component(lua, keys + 1);
        lua_rawget(lua, keys - 1);
        const void *base = entity.bits ? tn_look_by_shape(step, entity, shape) : value_to_check(step, being, shape);
        const void *value = tn_lua_push_overridden(lua, keys + 1, shape, base, being);
        if (entity.bits) tn_grant_by_shape(step, entity, shape, value);
    }
    lua_pop(lua, 2);
}

// Turns the arguments x and y into overrides, in x's place.
static void make_placing(lua_State *lua) {
    luaL_checknumber(lua, 3);
    if (!tn_find_shape(tn_lua_knowledge(lua), "Position").id)
        tn_lua_raise(lua, "spawn(being, x, y) needs Position; add stage to the manifest's `requires`");
    lua_createtable(lua, 0, 1);
    lua_createtable(lua, 0, 2);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, "x");
    lua_pushvalue(lua, 3);
    lua_setfield(lua, -2, "y");
    lua_setfield(lua, -2, "Position");
    lua_replace(lua, 2);
    lua_remove(lua, 3);
}

static int spawn(lua_State *lua) {
    tn_step *step = tn_lua_step(lua);
    tn_being being = tn_lua_check_being(lua, tn_lua_check_name(lua, 1));
    bool is_placed = lua_type(lua, 2) == LUA_TNUMBER;
    int given = is_placed ? 4 : 2;
    if (!lua_isnoneornil(lua, given)) luaL_checktype(lua, given, LUA_TTABLE);
    lua_settop(lua, given);
    if (is_placed) make_placing(lua);
    int last = lua_gettop(lua) - lua_isnil(lua, -1);
    for (int i = 2; i <= last; i++) apply_overrides(lua, i, being, (tn_entity){0});
    tn_lua_charge(lua, SPAWN_COST);
    tn_entity entity = tn_spawn(step, being);
    for (int i = 2; entity.bits && i <= last; i++) apply_overrides(lua, i, being, entity);
    tn_lua_push_entity(lua, entity);
    return 1;
}

static int find(lua_State *lua) {
    tn_lua_push_entity(lua, tn_find_entity(tn_lua_step(lua), tn_lua_check_name(lua, 1)));
    return 1;
}

static int resource(lua_State *lua) {
    const char *name = tn_lua_check_name(lua, 1);
    tn_lua_check_shape(lua, name, TN_RESOURCE, TN_RESOURCE);
    tn_lua_push_handle(lua, (tn_lua_handle){.view = tn_lua_view_of(lua, name)});
    return 1;
}

// ---- query ----

// A loop's upvalues are this, the entities that matched at its start, packed in a string, and then the names.
typedef struct loop {
    tn_filter filter;
    uint32_t generation; // of the filter's ids; 0 before they are found
    int name_count;
    lua_Integer visited;
} loop;

static void add_term(lua_State *lua, tn_filter *filter, const char *name) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_concept role = tn_find_concept(knowledge, name);
    if (role.id) {
        filter->roles[filter->role_count++] = role;
        return;
    }
    tn_suggestion suggestion = {.typed = name};
    if (!tn_find_shape(knowledge, name).id &&
        (tn_find_concept(knowledge, name).id || !tn_shape_once_called(knowledge, name).id)) {
        tn_suggest_name(knowledge, TN_CONCEPT_NAMES, &suggestion);
        tn_lua_raise(lua, "there is no component or concept '%.200s'%s", name,
                     tn_suggest_name(knowledge, TN_SHAPE_NAMES, &suggestion));
    }
    filter->with[filter->with_count++] = tn_lua_check_shape(lua, name, TN_ASPECT, TN_COMPONENT);
}

static int select_entities(lua_State *lua) {
    tn_filter filter = {0};
    for (int i = 1; i <= lua_gettop(lua); i++) add_term(lua, &filter, tn_lua_check_name(lua, i));
    uint32_t count;
    const tn_entity *entities = tn_select(tn_lua_step(lua), &filter, &count);
    tn_lua_check_fault(lua);
    lua_pushlstring(lua, (const char *)entities, count * sizeof *entities);
    return 1;
}

static tn_entity selected(lua_State *lua, lua_Integer place) {
    size_t size;
    const char *packed = lua_tolstring(lua, lua_upvalueindex(2), &size);
    tn_entity entity = {0};
    if (place > 0 && (size_t)place <= size / sizeof entity)
        memcpy(&entity, packed + (size_t)(place - 1) * sizeof entity, sizeof entity);
    return entity;
}

static int find_match(lua_State *lua) {
    loop *running = lua_touserdata(lua, lua_upvalueindex(1));
    uint32_t generation = tn_lua_scripts(lua)->vm->generation;
    if (running->generation != generation) {
        running->filter = (tn_filter){0};
        for (int i = 0; i < running->name_count; i++)
            add_term(lua, &running->filter, tn_lua_check_name(lua, lua_upvalueindex(3 + i)));
        running->generation = generation;
    }
    const tn_step *step = tn_lua_step(lua);
    lua_Integer place = running->visited + 1;
    for (tn_entity entity; (entity = selected(lua, place)).bits && !tn_still_matches(step, &running->filter, entity);)
        place++;
    lua_pushinteger(lua, place);
    return 1;
}

static int next_match(lua_State *lua) {
    loop *running = lua_touserdata(lua, lua_upvalueindex(1));
    tn_lua_journal(lua, "next match", find_match, TN_LUA_ACTS);
    running->visited = lua_tointeger(lua, -1);
    tn_lua_push_entity(lua, selected(lua, running->visited));
    return 1;
}

static int query(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_argcheck(lua, count <= TN_MOST_TYPES, count, "a query takes at most 16 names");
    tn_lua_journal(lua, "query", select_entities, TN_LUA_ACTS);
    luaL_checktype(lua, count + 1, LUA_TSTRING);
    lua_insert(lua, 1);
    *(loop *)lua_newuserdatauv(lua, sizeof(loop), 0) = (loop){.name_count = count};
    lua_insert(lua, 1);
    lua_pushcclosure(lua, next_match, count + 2);
    return 1;
}

// ---- Methods ----

tn_entity tn_lua_self(lua_State *lua) {
    tn_entity entity = tn_lua_to_entity(lua, 1);
    if (!entity.bits) tn_lua_raise(lua, "call an entity's methods with a colon, as in e:alive()");
    return entity;
}

static int alive(lua_State *lua) {
    lua_pushboolean(lua, tn_alive(tn_lua_step(lua), tn_lua_self(lua)));
    return 1;
}

static int destroy(lua_State *lua) {
    tn_destroy(tn_lua_step(lua), tn_lua_self(lua));
    return 0;
}

static int set_enabled(lua_State *lua, bool is_enabled) {
    tn_entity entity = tn_lua_self(lua);
    tn_lua_check_not_sensing(lua, "enable or disable an entity");
    if (!lua_isnone(lua, 2)) tn_lua_raise(lua, "e:enable() and e:disable() take no argument");
    tn_set_enabled(tn_lua_step(lua), entity, is_enabled);
    return 0;
}

static int enable(lua_State *lua) {
    return set_enabled(lua, true);
}

static int disable(lua_State *lua) {
    return set_enabled(lua, false);
}

static int enabled(lua_State *lua) {
    lua_pushboolean(lua, tn_enabled(tn_lua_step(lua), tn_lua_self(lua)));
    return 1;
}

// Fields that are not given keep the values that the entity has.
static int grant(lua_State *lua) {
    tn_step *step = tn_lua_step(lua);
    tn_entity entity = tn_lua_self(lua);
    tn_shape shape = check_component(lua, 2);
    const void *value = NULL;
    if (!lua_isnoneornil(lua, 3)) {
        const void *own = tn_look_by_shape(step, entity, shape);
        bool needs_row = own && tn_followers_of(&step->knowledge->catalog, shape).count;
        value = tn_lua_push_assigned(lua, 3, shape, own, needs_row ? tn_row_id_of(step, entity) : (tn_row_id){0});
    }
    tn_lua_check_fault(lua);
    tn_grant_by_shape(step, entity, shape, value);
    return 0;
}

static int revoke(lua_State *lua) {
    tn_entity entity = tn_lua_self(lua);
    tn_revoke_by_shape(tn_lua_step(lua), entity, check_component(lua, 2));
    return 0;
}

static int being(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    lua_pushstring(lua, tn_being_name(step->knowledge, tn_being_of(step, tn_lua_self(lua))));
    return 1;
}

static int placement_name(lua_State *lua) {
    lua_pushstring(lua, tn_entity_name(tn_lua_step(lua), tn_lua_self(lua)));
    return 1;
}

static int claims(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    tn_being made_from = tn_being_of(step, tn_lua_self(lua));
    lua_pushboolean(lua, tn_claims(step->knowledge, made_from, tn_lua_check_concept(lua, tn_lua_check_name(lua, 2))));
    return 1;
}

static int parent(lua_State *lua) {
    tn_lua_push_entity(lua, tn_parent_of(tn_lua_step(lua), tn_lua_self(lua)));
    return 1;
}

static int set_parent(lua_State *lua) {
    tn_entity child = tn_lua_self(lua);
    tn_set_parent(tn_lua_step(lua), child, lua_isnoneornil(lua, 2) ? (tn_entity){0} : tn_lua_check_entity(lua, 2));
    return 0;
}

static int children(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    tn_entity child = tn_first_child_of(step, tn_lua_self(lua));
    lua_newtable(lua);
    for (lua_Integer i = 1; child.bits; i++, child = tn_next_sibling_of(step, child)) {
        tn_lua_charge(lua, 1);
        tn_lua_push_entity(lua, child);
        lua_rawseti(lua, -2, i);
    }
    return 1;
}

// Pushes what follows the shape in "Shape.field", with the field under its present name.
static tn_shape check_link(lua_State *lua, int index) {
    const char *name = tn_lua_check_name(lua, index);
    const char *dot = strchr(name, '.');
    if (!dot) tn_lua_raise(lua, "linked takes a component and its field, as in \"Likes.whom\", not '%.200s'", name);
    lua_pushlstring(lua, name, (size_t)(dot - name));
    tn_shape shape = check_component(lua, lua_gettop(lua));
    size_t length = strcspn(dot + 1, ".");
    lua_pushlstring(lua, dot + 1, length);
    const tn_field_record *field = tn_lua_check_field(lua, shape, tn_lua_check_name(lua, lua_gettop(lua)));
    lua_pushfstring(lua, "%s%s", tn_catalog_text(&tn_lua_knowledge(lua)->catalog, field->name), dot + 1 + length);
    return shape;
}

static int linked(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    tn_entity target = tn_lua_self(lua);
    tn_shape shape = check_link(lua, 2);
    const char *field = lua_tostring(lua, -1);
    tn_entity few[64];
    tn_entity *sources = few;
    int count = tn_linked_by_shape(step, target, shape, field, few, TN_COUNT_OF(few));
    tn_lua_check_fault(lua);
    tn_lua_charge(lua, count);
    if (count > (int)TN_COUNT_OF(few)) {
        sources = lua_newuserdatauv(lua, (size_t)count * sizeof *sources, 0);
        (void)tn_linked_by_shape(step, target, shape, field, sources, count);
    }
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        tn_lua_push_entity(lua, sources[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int previous(lua_State *lua) {
    const tn_step *step = tn_lua_step(lua);
    tn_entity entity = tn_lua_self(lua);
    tn_shape shape = check_component(lua, 2);
    const void *value = tn_previous_by_shape(step, entity, shape);
    if (value) tn_lua_push_shape(lua, step, shape, value);
    if (!value) lua_pushnil(lua);
    return 1;
}

void tn_lua_add_methods(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"alive", alive},       {"destroy", destroy},   {"grant", grant},         {"revoke", revoke},
        {"being", being},       {"claims", claims},     {"parent", parent},       {"set_parent", set_parent},
        {"children", children}, {"previous", previous}, {"name", placement_name}, {"linked", linked},
        {"enable", enable},     {"disable", disable},   {"enabled", enabled},     {NULL, NULL}};
    tn_lua_add_journalled(lua, methods);
}

void tn_lua_add_world_api(lua_State *lua) {
    static const luaL_Reg functions[] = {{"spawn", spawn}, {"find", find}, {"resource", resource}, {NULL, NULL}};
    tn_lua_add_journalled(lua, functions);
    lua_pushcfunction(lua, query);
    lua_setfield(lua, -2, "query");
}
