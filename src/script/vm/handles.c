// Making and checking handles, and binding their views to the shapes of the present Knowledge.
#include "handles.h"

#include "budget.h"
#include "errors.h"

#include "knowledge/earlier_names.h"

// ---- What carries the bits ----

#ifdef TN_LUA_BOXES_HANDLES

typedef struct box {
    uint64_t bits;
    const struct box *self; // tells it from any other userdata
} box;

bool tn_lua_is_handle(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || lua_rawlen(lua, index) != sizeof(box)) return false;
    const box *found = lua_touserdata(lua, index);
    return found->self == found;
}

// The table of boxes has each under its bits, and their metatable under 0.
void tn_lua_push_bits(lua_State *lua, uint64_t bits) {
    luaL_checkstack(lua, 3, NULL);
    tn_lua_push_registered(lua, TN_LUA_BOXES);
    if (lua_rawgeti(lua, -1, (lua_Integer)bits) == LUA_TNIL) {
        lua_pop(lua, 1);
        box *made = lua_newuserdatauv(lua, sizeof *made, 0);
        *made = (box){bits, made};
        lua_rawgeti(lua, -2, 0);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)bits);
    }
    lua_remove(lua, -2);
}

static int push_given_bits(lua_State *lua) {
    tn_lua_push_bits(lua, (uint64_t)lua_tointeger(lua, 1));
    return 1;
}

static int refuse_call(lua_State *lua) {
    tn_lua_abort(lua, TN_SCRIPT_OVERRAN, TN_LUA_HEAP_IS_FULL);
}

void tn_lua_push_self(lua_State *lua, tn_entity entity) {
    lua_pushcfunction(lua, push_given_bits);
    lua_pushinteger(lua, (lua_Integer)entity.bits);
    if (lua_pcall(lua, 1, 1, 0) == LUA_OK) return;
    lua_pushcfunction(lua, refuse_call);
    lua_replace(lua, -3);
}

// The table holds its boxes weakly, so one that no script has is collected. Its own metatable keeps theirs.
void tn_lua_set_handle_metatable(lua_State *lua) {
    tn_lua_push_registered(lua, TN_LUA_BOXES);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, 0);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_pushvalue(lua, -3);
    lua_rawseti(lua, -2, 1);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}

#else

void tn_lua_set_handle_metatable(lua_State *lua) {
    lua_pushlightuserdata(lua, NULL);
    lua_insert(lua, -2);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

#endif

// ---- Checking ----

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
    tn_shape shape = tn_shape_once_called(knowledge, name);
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    tn_lua_scripts(lua)->vm->view_shapes[view] = (uint16_t)shape.id;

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
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    tn_lua_push_registered(lua, TN_LUA_VIEW_NAMES);
    if (lua_getfield(lua, -1, shape_name) == LUA_TNIL) {
        // A save may give an earlier name, and the two must be one view.
        tn_shape shape = tn_shape_once_called(tn_lua_knowledge(lua), shape_name);
        if (shape.id) shape_name = tn_shape_name(tn_lua_knowledge(lua), shape);
        lua_pop(lua, 1);
        lua_getfield(lua, -1, shape_name);
    }
    uint32_t view = (uint32_t)lua_tointeger(lua, -1);
    if (!view) {
        view = vm->view_count + 1;
        if (view == TN_LUA_MOST_VIEWS) tn_lua_raise(lua, "scripts can use at most %u kinds of component", view - 1);
        lua_pushstring(lua, shape_name);
        lua_rawseti(lua, -3, view);
        bind_view(lua, view);
        vm->view_count = view;
        lua_pushinteger(lua, view);
        lua_setfield(lua, -3, shape_name);
    }
    lua_pop(lua, 2);
    return view;
}

void tn_lua_rebind_views(lua_State *lua) {
    tn_lua_vm *vm = tn_lua_scripts(lua)->vm;
    vm->generation++;
    memset(&vm->shortcuts, 0, sizeof vm->shortcuts);
    for (uint32_t view = 1; view <= vm->view_count; view++) bind_view(lua, view);
}
