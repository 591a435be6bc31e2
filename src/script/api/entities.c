// `e.Health.max`: the metatable of all handles.
#include "api.h"
#include "parts.h"

#include "script/vm/errors.h"
#include "script/vm/handles.h"
#include "script/vm/journal.h"
#include "script/vm/names.h"
#include "script/vm/tables.h"

#include <math.h>

// The upvalues of the metamethods.
#define MEMBERS lua_upvalueindex(1)
#define VIEW_FIELDS lua_upvalueindex(2)
#define SHORTCUT_NAMES lua_upvalueindex(3) // by place, so that no other string comes to lie at a key's address

// ---- Leaving shortcuts ----

// For the key at index 2, which names `shape` or one of its fields.
static void leave_shortcut(lua_State *lua, const tn_step *step, tn_shape shape, tn_lua_shortcut shortcut) {
    tn_lua_shortcuts *shortcuts = &tn_lua_scripts(lua)->vm->shortcuts;
    if (shortcuts->count == TN_LUA_SHORTCUT_PLACES * 3 / 4) memset(shortcuts, 0, sizeof *shortcuts);
    shortcut.name = lua_topointer(lua, 2);
    tn_lua_shortcut *place = tn_lua_find_shortcut(shortcuts, shortcut.view, shortcut.name);
    if (place->name) return;
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, SHORTCUT_NAMES, place - shortcuts->places + 1);
    shortcut.shape_key = tn_shape_key(step, shape);
    shortcut.size = tn_shape_record_of(step->knowledge, shape)->size;
    *place = shortcut;
    shortcuts->count++;
}

static tn_lua_shortcut_kind kind_of_field(const tn_field_record *field) {
    if (field->type == TN_INTEGER && field->size == sizeof(int32_t)) return TN_LUA_TO_INT32;
    if (tn_lua_has_parts(field)) return TN_LUA_TO_PART;
    return field->type == TN_NUMBER ? TN_LUA_TO_FLOAT : TN_LUA_TO_OTHER_FIELD;
}

// ---- The long way, which goes through the journal and names every mistake ----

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
    tn_shape shape = {tn_lua_scripts(lua)->vm->view_shapes[view]};
    if (!shape.id) tn_lua_raise(lua, "the game no longer has %s", tn_lua_view_name(lua, view));
    return shape;
}

static const tn_field_record *field_of_key(lua_State *lua, const tn_step *step, tn_lua_handle handle, tn_shape shape) {
    lua_rawgeti(lua, VIEW_FIELDS, handle.view);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) == LUA_TNIL) return tn_lua_check_field(lua, shape, key_name(lua));
    uint32_t index = (uint32_t)lua_tointeger(lua, -1);
    const tn_field_record *field = &step->knowledge->catalog.fields.items[index];
    const tn_lua_shortcut found = {
        .target = index, .offset = field->offset, .view = (uint16_t)handle.view, .kind = (uint8_t)kind_of_field(field)};
    if (handle.entity.bits) leave_shortcut(lua, step, shape, found);
    return field;
}

static int read_member(lua_State *lua, tn_entity entity) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, MEMBERS);
    tn_lua_handle handle = {entity, (uint32_t)lua_tointeger(lua, -1)};
    if (!handle.view) {
        tn_lua_check_shape(lua, key_name(lua), TN_ASPECT, TN_COMPONENT);
        handle.view = tn_lua_view_of(lua, key_name(lua));
    }
    const tn_step *step = tn_lua_step(lua);
    tn_shape shape = shape_of_view(lua, handle.view);
    leave_shortcut(lua, step, shape, (tn_lua_shortcut){.target = handle.view, .kind = TN_LUA_TO_COMPONENT});
    if (tn_look_by_shape(step, entity, shape)) {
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
    const tn_field_record *field = field_of_key(lua, step, handle, shape);
    const char *bytes =
        handle.entity.bits ? tn_look_by_shape(step, handle.entity, shape) : tn_resource_by_shape(step, shape);
    if (!bytes) refuse_absent(lua, step, handle);
    tn_lua_push_field_of(lua, 1, (tn_lua_spot){shape, field, (char *)bytes + field->offset});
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
    const tn_field_record *field = field_of_key(lua, step, handle, shape);
    char *bytes =
        handle.entity.bits ? tn_edit_by_shape(step, handle.entity, shape) : tn_edit_resource_by_shape(step, shape);
    if (!bytes) refuse_absent(lua, step, handle);
    tn_lua_assign_field_of(lua, 1, (tn_lua_spot){shape, field, bytes + field->offset}, 3);
    return 0;
}

// Games had components with these names before entities had such methods, and those keep their meaning.
static bool is_taken_by_component(lua_State *lua, const char *method) {
    static const char later[][8] = {"name", "linked", "enable", "disable", "enabled"};
    size_t at = 0;
    while (at < TN_COUNT_OF(later) && (*method != *later[at] || strcmp(method, later[at]) != 0)) at++;
    if (at == TN_COUNT_OF(later)) return false;
    const tn_knowledge *knowledge = tn_lua_knowledge(lua);
    tn_shape shape = tn_find_shape(knowledge, method);
    return shape.id && tn_shape_record_of(knowledge, shape)->kind <= TN_COMPONENT;
}

TN_OUT_OF_LINE static int index_slowly(lua_State *lua) {
    // A method is the same at any time, and no journal could hold it.
    if (!tn_lua_handle_of(tn_lua_bits_at(lua, 1)).view) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, MEMBERS) == LUA_TFUNCTION && !is_taken_by_component(lua, lua_tostring(lua, 2))) return 1;
        lua_pop(lua, 1);
    }
    return tn_lua_journal(lua, ".", read_field, TN_LUA_ACTS);
}

TN_OUT_OF_LINE static int assign_slowly(lua_State *lua) {
    return tn_lua_journal(lua, "=", write_field, TN_LUA_ACTS);
}

// ---- The short way, for components. It makes every check, and leaves whatever fails one to the long way. ----

// A script's time goes mostly here, so what is rare is out of line, and little is kept across a call.

typedef struct access {
    tn_entity entity;
    const tn_lua_shortcut *shortcut;
    char *bytes; // of the whole component; NULL when there is no short way
} access;

static inline access take_shortcut(lua_State *lua, int right) {
    const void *name = lua_topointer(lua, 2);
    tn_lua_handle handle = tn_lua_handle_of(tn_lua_bits_at(lua, 1));
    const tn_scripts *scripts = tn_lua_scripts(lua);
    const tn_step *step = scripts->entry->step;
    access to = {handle.entity, tn_lua_find_shortcut(&scripts->vm->shortcuts, handle.view, name), NULL};
    if (TN_LIKELY_(to.shortcut->name) && TN_LIKELY_(step) && TN_LIKELY_(!scripts->entry->sequence))
        to.bytes = tn_reach_(step, to.entity, to.shortcut->shape_key, to.shortcut->size, right, "");
    return to;
}

TN_OUT_OF_LINE static void push_other(lua_State *lua, const tn_lua_shortcut *shortcut, char *at) {
    const tn_step *step = tn_lua_scripts(lua)->entry->step;
    const tn_field_record *field = &step->knowledge->catalog.fields.items[shortcut->target];
    if (shortcut->kind == TN_LUA_TO_PART) {
        tn_lua_push_member(lua, 1, 2, (tn_lua_spot){.field = field, .at = at});
    } else {
        tn_lua_push_field(lua, step, field, at);
    }
}

static int index_handle(lua_State *lua) {
    access to = take_shortcut(lua, TN_MAY_READ_);
    if (!TN_LIKELY_(to.bytes)) return index_slowly(lua);
    void *at = to.bytes + to.shortcut->offset;
    if (to.shortcut->kind == TN_LUA_TO_FLOAT) {
        lua_pushnumber(lua, *(const float *)at);
    } else if (to.shortcut->kind == TN_LUA_TO_COMPONENT) {
        tn_lua_push_handle(lua, (tn_lua_handle){to.entity, to.shortcut->target});
    } else if (to.shortcut->kind == TN_LUA_TO_INT32) {
        lua_pushinteger(lua, *(const int32_t *)at);
    } else {
        push_other(lua, to.shortcut, at);
    }
    return 1;
}

TN_OUT_OF_LINE static int assign_other(lua_State *lua, const tn_lua_shortcut *shortcut, char *at) {
    if (shortcut->kind == TN_LUA_TO_COMPONENT) return assign_slowly(lua);
    const tn_step *step = tn_lua_scripts(lua)->entry->step;
    const tn_field_record *field = &step->knowledge->catalog.fields.items[shortcut->target];
    tn_lua_assign_field_of(lua, 1, (tn_lua_spot){shape_of_view(lua, shortcut->view), field, at}, 3);
    return 0;
}

static int assign_handle(lua_State *lua) {
    access to = take_shortcut(lua, TN_MAY_WRITE_);
    if (!TN_LIKELY_(to.bytes)) return assign_slowly(lua);
    void *at = to.bytes + to.shortcut->offset;
    if (to.shortcut->kind == TN_LUA_TO_FLOAT && lua_type(lua, 3) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, 3);
        if (!TN_LIKELY_(fabs(number) < TN_FLOAT_LIMIT)) return assign_slowly(lua);
        *(float *)at = (float)number;
    } else if (to.shortcut->kind == TN_LUA_TO_INT32 && lua_isinteger(lua, 3)) {
        lua_Integer integer = lua_tointeger(lua, 3);
        if (!TN_LIKELY_(integer >= INT32_MIN && integer <= INT32_MAX)) return assign_slowly(lua);
        *(int32_t *)at = (int32_t)integer;
    } else {
        return assign_other(lua, to.shortcut, at);
    }
    return 0;
}

// ---- The other metamethods ----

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
    const char *bytes =
        handle.entity.bits ? tn_look_by_shape(step, handle.entity, shape) : tn_resource_by_shape(step, shape);
    if (!bytes) refuse_absent(lua, step, handle);
    const tn_catalog *catalog = &step->knowledge->catalog;
    tn_range fields = tn_shape_record_of(step->knowledge, shape)->fields;
    lua_createtable(lua, 0, (int)fields.count);
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        tn_lua_push_field_of(lua, 1, (tn_lua_spot){shape, field, (char *)bytes + field->offset});
        lua_setfield(lua, -2, tn_catalog_text(catalog, field->name));
    }
    tn_lua_proxy(lua, TN_LUA_FROZEN, tn_shape_name(step->knowledge, shape));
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
    // Lua looks up __index or __newindex at each access. In a table that never grows, the first keys are found first.
    lua_createtable(lua, 0, 32);
    tn_lua_push_registered(lua, TN_LUA_MEMBERS);
    tn_lua_add_methods(lua);
    tn_lua_push_registered(lua, TN_LUA_VIEW_FIELDS);
    lua_createtable(lua, TN_LUA_SHORTCUT_PLACES, 0);
    luaL_setfuncs(lua, metamethods, 3);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pushliteral(lua, "entity");
    lua_setfield(lua, -2, "__name");
    tn_lua_set_handle_metatable(lua);
}
