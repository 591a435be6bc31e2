// Entities, components and resources as Lua holds them.
#ifndef TN_SCRIPT_HANDLES_H
#define TN_SCRIPT_HANDLES_H

#include "machine.h"

// An entity, one of its components, or a resource, in 64 bits: the view goes in the twelve that an entity leaves free.
// A view stands for a shape's name, and so outlasts a reload.
typedef struct tn_lua_handle {
    tn_entity entity; // none for a resource
    uint32_t view;    // 0 for the entity itself
} tn_lua_handle;

enum { TN_LUA_ENTITY_BITS = 52 };

// ---- What carries the bits ----
//
// Where a pointer has room for them it is a light userdata, which costs no allocation. Elsewhere it is a box: a full
// userdata, of which there is one for each handle in use, so that no script can tell the two apart.
#if UINTPTR_MAX < UINT64_MAX && !defined(TN_LUA_BOXES_HANDLES)
#define TN_LUA_BOXES_HANDLES
#endif

#ifdef TN_LUA_BOXES_HANDLES

bool tn_lua_is_handle(lua_State *lua, int index);
void tn_lua_push_bits(lua_State *lua, uint64_t bits);
// Pushes the first argument of the function on top of the stack, and raises nothing. If the heap is full, it puts a
// function that says so in that one's place.
void tn_lua_push_self(lua_State *lua, tn_entity entity);

// The value is a handle.
static inline uint64_t tn_lua_bits_at(lua_State *lua, int index) {
    return *(const uint64_t *)lua_touserdata(lua, index);
}

#else

static inline bool tn_lua_is_handle(lua_State *lua, int index) {
    return lua_islightuserdata(lua, index);
}

static inline void tn_lua_push_bits(lua_State *lua, uint64_t bits) {
    lua_pushlightuserdata(lua, (void *)(uintptr_t)bits); // NOLINT(performance-no-int-to-ptr): a value, never followed
}

static inline void tn_lua_push_self(lua_State *lua, tn_entity entity) {
    tn_lua_push_bits(lua, entity.bits);
}

static inline uint64_t tn_lua_bits_at(lua_State *lua, int index) {
    return (uintptr_t)lua_touserdata(lua, index);
}

#endif

// Pops the metatable of all handles.
void tn_lua_set_handle_metatable(lua_State *lua);

// ---- Handles ----

// As lua_type, except that a handle is LUA_TLIGHTUSERDATA on every target.
static inline int tn_lua_type_at(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type == LUA_TUSERDATA && tn_lua_is_handle(lua, index) ? LUA_TLIGHTUSERDATA : type;
}

static inline tn_lua_handle tn_lua_handle_of(uint64_t bits) {
    return (tn_lua_handle){{bits & ((UINT64_C(1) << TN_LUA_ENTITY_BITS) - 1)}, (uint32_t)(bits >> TN_LUA_ENTITY_BITS)};
}

// Zero for any other value.
static inline tn_lua_handle tn_lua_to_handle(lua_State *lua, int index) {
    return tn_lua_handle_of(tn_lua_is_handle(lua, index) ? tn_lua_bits_at(lua, index) : 0);
}

static inline tn_entity tn_lua_to_entity(lua_State *lua, int index) {
    tn_lua_handle handle = tn_lua_to_handle(lua, index);
    return handle.view ? (tn_entity){0} : handle.entity;
}

// The zero handle is nil. It may allocate, and so raise an error.
static inline void tn_lua_push_handle(lua_State *lua, tn_lua_handle handle) {
    uint64_t bits = (uint64_t)handle.view << TN_LUA_ENTITY_BITS | handle.entity.bits;
    if (bits) {
        tn_lua_push_bits(lua, bits);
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
// After new Knowledge, whose ids may differ.
void tn_lua_rebind_views(lua_State *lua);

#endif
