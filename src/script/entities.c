// `e.Health.max`: the metatable of all handles.
#include "values.h"

#include "journal.h"

// The upvalues of the metamethods.
#define MEMBERS lua_upvalueindex(1)
#define VIEW_FIELDS lua_upvalueindex(2)

tn_entity tn_lua_check_entity(lua_State *lua, int index) {
    tn_entity entity = tn_lua_to_entity(lua, index);
    if (!entity.bits) luaL_typeerror(lua, index, "entity");
    return entity;
}

// ---- Views ----

const char *tn_lua_view_name(lua_State *lua, uint32_t view) {
    tn_lua_push_registered(lua, TN_LUA_VIEW_NAMES);
    lua_rawgeti(lua, -1, view);
    const char *name = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return name;
}

static void bind_view(lua_State *lua, uint32_t view) {
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    const tn_catalog *catalog = &knowledge->catalog;
    const char *name = tn_lua_view_name(lua, view);
    tn_shape shape = tn_find_shape(knowledge, name);
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    tn_lua_scripts(lua)->kept->view_shapes[view] = (uint16_t)shape.id;

    tn_lua_push_registered(lua, TN_LUA_VIEW_FIELDS);
    lua_createtable(lua, 0, (int)record->fields.count);
    for (uint32_t i = record->fields.first; i < record->fields.first + record->fields.count; i++) {
        lua_pushinteger(lua, i);
        lua_setfield(lua, -2, tn_catalog_text(catalog, catalog->fields.items[i].name));
    }
    lua_rawseti(lua, -2, view);

    tn_lua_push_registered(lua, TN_LUA_MEMBERS);
    if (lua_getfield(lua, -1, name) != LUA_TFUNCTION) {
        if (shape.id && record->kind <= TN_COMPONENT) {
            lua_pushinteger(lua, view);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 3);
}

uint32_t tn_lua_view_of(lua_State *lua, const char *shape_name) {
    tn_lua_kept *kept = tn_lua_scripts(lua)->kept;
    tn_lua_push_registered(lua, TN_LUA_VIEW_NAMES);
    lua_getfield(lua, -1, shape_name);
    uint32_t view = (uint32_t)lua_tointeger(lua, -1);
    if (!view) {
        view = kept->view_count + 1;
        if (view == TN_LUA_MOST_VIEWS) tn_lua_raise(lua, "scripts can use at most %u kinds of component", view - 1);
        lua_pushstring(lua, shape_name);
        lua_rawseti(lua, -3, view);
        bind_view(lua, view);
        kept->view_count = view;
        lua_pushinteger(lua, view);
        lua_setfield(lua, -3, shape_name);
    }
    lua_pop(lua, 2);
    return view;
}

void tn_lua_rebind_views(lua_State *lua) {
    tn_lua_kept *kept = tn_lua_scripts(lua)->kept;
    kept->generation++;
    for (uint32_t view = 1; view <= kept->view_count; view++) bind_view(lua, view);
}

// ---- Reaching a field ----

static const char *key_name(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING)
        tn_lua_raise(lua, "a component or a field has a name, not a %s", luaL_typename(lua, 2));
    return tn_lua_check_name(lua, 2);
}

static _Noreturn void refuse_absent(lua_State *lua, const tn_step *step, tn_lua_handle handle) {
    tn_lua_check_fault(lua);
    const char *name = tn_lua_view_name(lua, handle.view);
    if (tn_is_readable(step, handle.entity)) tn_lua_raise(lua, "this entity no longer has %s", name);
    tn_lua_raise(lua, "this entity is gone, so it has no %s; ask with e:alive() first", name);
}

static tn_shape shape_of_view(lua_State *lua, uint32_t view) {
    tn_shape shape = {tn_lua_scripts(lua)->kept->view_shapes[view]};
    if (!shape.id) tn_lua_raise(lua, "the game no longer has %s", tn_lua_view_name(lua, view));
    return shape;
}

static const tn_field_record *field_of_key(lua_State *lua, const tn_step *step, uint32_t view, tn_shape shape) {
    lua_rawgeti(lua, VIEW_FIELDS, view);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) == LUA_TNIL) return tn_lua_check_field(lua, shape, key_name(lua));
    return &step->knowledge->catalog.fields.items[lua_tointeger(lua, -1)];
}

static int read_member(lua_State *lua, tn_entity entity) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, MEMBERS);
    if (type == LUA_TFUNCTION) return 1;
    tn_lua_handle handle = {entity, (uint32_t)lua_tointeger(lua, -1)};
    if (type == LUA_TNIL) {
        tn_lua_check_shape(lua, key_name(lua), TN_ASPECT, TN_COMPONENT);
        handle.view = tn_lua_view_of(lua, key_name(lua));
    }
    const tn_step *step = tn_lua_step(lua);
    if (tn_look_by_shape(step, entity, shape_of_view(lua, handle.view))) {
        tn_lua_push_handle(lua, handle);
    } else {
        if (!tn_is_readable(step, entity)) refuse_absent(lua, step, handle);
        lua_pushnil(lua);
    }
    return 1;
}

static int read_field(lua_State *lua) {
    tn_lua_handle handle = tn_lua_to_handle(lua, 1);
    if (!handle.view) return read_member(lua, handle.entity);
    const tn_step *step = tn_lua_step(lua);
    tn_shape shape = shape_of_view(lua, handle.view);
    const tn_field_record *field = field_of_key(lua, step, handle.view, shape);
    const char *bytes =
        handle.entity.bits ? tn_look_by_shape(step, handle.entity, shape) : tn_resource_by_shape(step, shape);
    if (!bytes) refuse_absent(lua, step, handle);
    tn_lua_push_field(lua, step, field, bytes + field->offset);
    return 1;
}

static int write_field(lua_State *lua) {
    tn_lua_handle handle = tn_lua_to_handle(lua, 1);
    if (!handle.view) {
        tn_lua_raise(lua,
                     "an entity holds only components: set a field, as in e.Health.max = 5, or use "
                     "e:grant(\"%.100s\", {...}) or `state`",
                     key_name(lua));
    }
    tn_step *step = tn_lua_step(lua);
    tn_shape shape = shape_of_view(lua, handle.view);
    const tn_field_record *field = field_of_key(lua, step, handle.view, shape);
    char *bytes =
        handle.entity.bits ? tn_edit_by_shape(step, handle.entity, shape) : tn_edit_resource_by_shape(step, shape);
    if (!bytes) refuse_absent(lua, step, handle);
    tn_lua_assign_field(lua, 3, shape, field, bytes + field->offset);
    return 0;
}

// ---- Metamethods ----

static int index_handle(lua_State *lua) {
    // A method is the same at any time, and no journal could hold it.
    if (tn_lua_scripts(lua)->entry->sequence && !tn_lua_to_handle(lua, 1).view) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, MEMBERS) == LUA_TFUNCTION) return 1;
        lua_pop(lua, 1);
    }
    return tn_lua_journal(lua, ".", read_field, TN_LUA_ACTS);
}

static int assign_handle(lua_State *lua) {
    return tn_lua_journal(lua, "=", write_field, TN_LUA_ACTS);
}

static int describe_handle(lua_State *lua) {
    tn_lua_handle handle = tn_lua_to_handle(lua, 1);
    if (handle.view) lua_pushfstring(lua, handle.entity.bits ? "%s of " : "%s", tn_lua_view_name(lua, handle.view));
    if (handle.entity.bits) lua_pushfstring(lua, "entity %I", (lua_Integer)handle.entity.bits);
    lua_concat(lua, lua_gettop(lua) - 1);
    return 1;
}

static int copy_component(lua_State *lua) {
    tn_lua_handle handle = tn_lua_to_handle(lua, 1);
    if (!handle.view) tn_lua_raise(lua, "pairs takes a table or a component, not an entity");
    const tn_step *step = tn_lua_step(lua);
    tn_shape shape = shape_of_view(lua, handle.view);
    const void *bytes =
        handle.entity.bits ? tn_look_by_shape(step, handle.entity, shape) : tn_resource_by_shape(step, shape);
    if (!bytes) refuse_absent(lua, step, handle);
    tn_lua_push_shape(lua, step, shape, bytes);
    return 1;
}

static int visit_fields(lua_State *lua) {
    tn_lua_journal(lua, "fields", copy_component, TN_LUA_ACTS);
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    lua_getfield(lua, -1, "pairs");
    lua_pushvalue(lua, -3);
    lua_call(lua, 1, 3);
    return 3;
}

void tn_lua_prepare_entities(lua_State *lua) {
    static const luaL_Reg metamethods[] = {{"__index", index_handle},
                                           {"__newindex", assign_handle},
                                           {"__tostring", describe_handle},
                                           {"__pairs", visit_fields},
                                           {NULL, NULL}};
    lua_pushlightuserdata(lua, NULL);
    lua_newtable(lua);
    tn_lua_push_registered(lua, TN_LUA_MEMBERS);
    tn_lua_add_methods(lua);
    tn_lua_push_registered(lua, TN_LUA_VIEW_FIELDS);
    luaL_setfuncs(lua, metamethods, 2);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pushliteral(lua, "entity");
    lua_setfield(lua, -2, "__name");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
