// The values of fields, on their way between the game and Lua.
#ifndef TN_SCRIPT_VALUES_H
#define TN_SCRIPT_VALUES_H

#include "script/vm/machine.h"

// A value in the store, or on its way there.
typedef struct tn_lua_spot {
    tn_shape shape; // that has the field, or the list of which it is the item
    const tn_field_record *field;
    char *at;
} tn_lua_spot;

// Where a value is going, for a message. It starts from the first of three that is set, and may take one step.
typedef struct tn_lua_place {
    const struct tn_lua_place *outer;
    int owner; // on the stack: a component, a resource or a live part
    const char *shape;

    int key; // on the stack
    const char *name;
    lua_Integer number;
    bool is_key; // of the map that it starts from
} tn_lua_place;

// ---- fields.c: from the store to Lua ----

// `step` is NULL for Knowledge, whose entity fields read as nil.
void tn_lua_push_field(lua_State *lua, const tn_step *step, const tn_field_record *field, const void *at);
// As a frozen record.
void tn_lua_push_shape(lua_State *lua, const tn_step *step, tn_shape shape, const void *bytes);
// The same for a signal or an event, in which players count from 1.
void tn_lua_push_message(lua_State *lua, const tn_step *step, tn_shape shape, const void *bytes);

// ---- assignments.c: from Lua to the store. A value that does not fit is an error. ----

// Pushes a userdata, which the budget pays for, and returns it.
void *tn_lua_push_zeroed(lua_State *lua, size_t size);
// Changes nothing when it fails. With NULL for `place`, a message names the shape and the field.
void tn_lua_assign_at(lua_State *lua, int index, tn_lua_spot spot, const tn_lua_place *place);
// Pushes a userdata, and returns it: a copy of `base`, or of the defaults, with the fields that the argument names.
// That may be a table, a component of the same shape, or nil. `row` is the one that `base` started from.
void *tn_lua_push_assigned(lua_State *lua, int index, tn_shape shape, const void *base, tn_row_id row);
// The same for a spawn's overrides, whose maps are merged with those of `base` key by key.
void *tn_lua_push_overridden(lua_State *lua, int index, tn_shape shape, const void *base, tn_being being);

#endif
