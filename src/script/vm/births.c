// Numbering objects as they are made.
#include "births.h"

#include "errors.h"
#include "tables.h"

// The heap's blocks are aligned to twice this, so an address shows whether a number lies before it.
enum { NUMBER_SIZE = sizeof(uint64_t) };

// Plain C functions have no block. Their numbers are kept in a table, and are all below this.
enum { FIRST_BIRTH = 1 << 16 };

static uint64_t next_birth(tn_lua_vm *vm) {
    return FIRST_BIRTH + ++vm->births;
}

void *tn_lua_resize_block(tn_scripts *scripts, void *block, size_t old_size, size_t new_size) {
    bool is_object = block ? (uintptr_t)block & NUMBER_SIZE
                           : old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD;
    if (!is_object) return tn_heap_resize(scripts->heap, block, new_size);
    uint64_t *number =
        tn_heap_resize(scripts->heap, block ? (uint64_t *)block - 1 : NULL, new_size ? new_size + NUMBER_SIZE : 0);
    if (number && !block) *number = next_birth(scripts->vm);
    return number ? number + 1 : NULL;
}

// NULL for a plain C function.
static uint64_t *number_of(lua_State *lua, int index) {
    if (lua_isthread(lua, index)) return (uint64_t *)lua_getextraspace(lua_tothread(lua, index)) - 1;
    if (lua_iscfunction(lua, index)) {
        if (!lua_getupvalue(lua, index, 1)) return NULL;
        lua_pop(lua, 1);
    }
    return (uint64_t *)(uintptr_t)lua_topointer(lua, index) - 1; // NOLINT(performance-no-int-to-ptr): it is our block
}

uint64_t tn_lua_birth_of(lua_State *lua, int index) {
    const uint64_t *number = number_of(lua, index);
    if (number) return *number;
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 4, NULL);
    tn_lua_push_registered(lua, TN_LUA_BUILT_INS);
    lua_pushvalue(lua, index);
    lua_Integer birth = lua_rawget(lua, -2) == LUA_TNIL ? 0 : lua_tointeger(lua, -1);
    if (!birth) {
        birth = ++tn_lua_scripts(lua)->vm->built_ins;
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, birth);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 2);
    return (uint64_t)birth;
}

void tn_lua_renew_birth(lua_State *lua, int index) {
    uint64_t *number = number_of(lua, index);
    if (number) *number = next_birth(tn_lua_scripts(lua)->vm);
    tn_lua_forget_orders(lua);
}

// Pops the table. It goes by name, since the functions' addresses differ from one build to another.
static void number_functions(lua_State *lua) {
    lua_Integer count = tn_lua_push_keys(lua, -1, NULL);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        int type = lua_rawget(lua, -3);
        if (type == LUA_TFUNCTION) (void)tn_lua_birth_of(lua, -1);
        if (type != LUA_TTABLE) continue;
        lua_pushvalue(lua, -1);
        number_functions(lua);
    }
    lua_pop(lua, 2);
}

// Pops an object that has just been made.
static void check_newest(lua_State *lua) {
    const uint64_t *number = number_of(lua, -1);
    if ((uintptr_t)number % (2 * (uintptr_t)NUMBER_SIZE) || *number != FIRST_BIRTH + tn_lua_scripts(lua)->vm->births)
        tn_lua_raise(lua, "Tenet cannot run on this build of Lua, where a %s does not start its block of memory",
                     luaL_typename(lua, -1));
    lua_pop(lua, 1);
}

void tn_lua_prepare_births(lua_State *lua) {
    lua_newtable(lua);
    check_newest(lua);
    lua_pushnil(lua);
    lua_pushcclosure(lua, tn_lua_error_handler, 1);
    check_newest(lua);
    lua_newthread(lua);
    check_newest(lua);

    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    number_functions(lua);
    tn_lua_push_registered(lua, TN_LUA_MEMBERS);
    number_functions(lua);
}
