// The game's values as Lua holds them.
#ifndef TN_SCRIPT_VALUES_H
#define TN_SCRIPT_VALUES_H

#include "machine.h"

// ---- entities.c ----

// An entity, one of its components, or a resource. It is a light userdata, so it costs no allocation: the view goes in
// the twelve bits that an entity leaves free. A view stands for a shape's name, and so outlasts a reload.
typedef struct tn_lua_handle {
    tn_entity entity; // none for a resource
    uint32_t view;    // 0 for the entity itself
} tn_lua_handle;

enum { TN_LUA_ENTITY_BITS = 52 };

_Static_assert(sizeof(void *) == sizeof(uint64_t), "a handle must fit in a light userdata");

// Zero for any other value.
static inline tn_lua_handle tn_lua_to_handle(lua_State *lua, int index) {
    uint64_t bits = lua_islightuserdata(lua, index) ? (uintptr_t)lua_touserdata(lua, index) : 0;
    return (tn_lua_handle){{bits & ((UINT64_C(1) << TN_LUA_ENTITY_BITS) - 1)}, (uint32_t)(bits >> TN_LUA_ENTITY_BITS)};
}

static inline tn_entity tn_lua_to_entity(lua_State *lua, int index) {
    tn_lua_handle handle = tn_lua_to_handle(lua, index);
    return handle.view ? (tn_entity){0} : handle.entity;
}

// The zero handle is nil.
static inline void tn_lua_push_handle(lua_State *lua, tn_lua_handle handle) {
    uintptr_t bits = (uint64_t)handle.view << TN_LUA_ENTITY_BITS | handle.entity.bits;
    if (bits) {
        lua_pushlightuserdata(lua, (void *)bits); // NOLINT(performance-no-int-to-ptr): a value, never followed
    } else {
        lua_pushnil(lua);
    }
}

// Bits that no entity has, from C or from a damaged save, are nil too, and never a view.
static inline void tn_lua_push_entity(lua_State *lua, tn_entity entity) {
    tn_lua_push_handle(lua, (tn_lua_handle){entity.bits >> TN_LUA_ENTITY_BITS ? (tn_entity){0} : entity, 0});
}

tn_entity tn_lua_check_entity(lua_State *lua, int index);
uint32_t tn_lua_view_of(lua_State *lua, const char *shape_name);
const char *tn_lua_view_name(lua_State *lua, uint32_t view);

void tn_lua_prepare_entities(lua_State *lua);
// After new Knowledge, whose ids may differ.
void tn_lua_rebind_views(lua_State *lua);

// ---- names.c. Each raises an error, with a suggestion, for a name that is absent. ----

// An argument that is a string with no zero byte.
const char *tn_lua_check_name(lua_State *lua, int index);
// A shape of a kind from `first` to `last`.
tn_shape tn_lua_check_shape(lua_State *lua, const char *name, tn_shape_kind first, tn_shape_kind last);
const tn_field_record *tn_lua_check_field(lua_State *lua, tn_shape shape, const char *name);
tn_being tn_lua_check_being(lua_State *lua, const char *name);
tn_concept tn_lua_check_concept(lua_State *lua, const char *name);
tn_scene tn_lua_check_scene(lua_State *lua, const char *name);
// 1 to 4 for "x", "y", "z" and "w", and otherwise 0.
int tn_lua_axis_of(const char *name);

// ---- fields.c: from the store to Lua ----

// `step` is NULL for Knowledge, whose entity fields read as nil.
void tn_lua_push_field(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at);
// As a frozen record.
void tn_lua_push_shape(lua_State *lua, const tn_step *step, tn_shape shape, const void *bytes);

// ---- assignments.c: from Lua to the store. A value that does not fit is an error. ----

// Changes nothing when it fails. `shape` is for the message.
void tn_lua_assign_field(lua_State *lua, int index, tn_shape shape, const tn_field_record *field, void *at);
// Pushes a userdata, and returns it: a copy of `base`, or of the defaults, with the fields that the argument names.
// That may be a table, a component of the same shape, or nil.
void *tn_lua_push_assigned(lua_State *lua, int index, tn_shape shape, const void *base);

// ---- natives.c ----

// Gives the library those of the program's functions that this game has.
void tn_lua_install_natives(lua_State *lua);
// Whether the script names a function of the program's that reads this shape.
bool tn_lua_reads_through_native(const tn_scripts *scripts, int script, const char *shape);
void tn_lua_push_value(lua_State *lua, const tn_lua_value *value);
// What the result points at is kept alive by the table at `anchor`.
tn_lua_value tn_lua_read_value(lua_State *lua, int index, int anchor);

// ---- world_api.c ----

// Adds the methods of entities to the table on top of the stack.
void tn_lua_add_methods(lua_State *lua);

// ---- game_api.c ----

// The same for press, release and set_axis.
void tn_lua_add_test_input(lua_State *lua);

// ---- knowledge_api.c ----

// `about`, whose upvalue is the record of its file.
int tn_lua_about(lua_State *lua);

#endif
