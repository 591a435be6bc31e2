// What play has added to the top levels' tables, and saved objects cannot do without.
//
// A table with weak keys is Lua's way to give objects private fields, and a class library's register of its instances.
// Its entry for an object is part of that object. And many a class gets its metamethods only from its constructor, as
// with `self.__index = self`.
#ifndef TN_SCRIPT_ADDITIONS_H
#define TN_SCRIPT_ADDITIONS_H

#include "encoding.h"

typedef struct tn_lua_additions {
    int holders;      // on the stack: by key, a list of the weak tables that have it
    lua_Integer done; // how many of the encoder's tables have been seen to
} tn_lua_additions;

// Pushes what they need, which must stay on the stack.
tn_lua_additions tn_lua_find_additions(lua_State *lua);
// For the tables that were written since the last call: each addition as a path and a table of fields, then nil.
void tn_lua_put_additions(tn_lua_encoder *encoder, tn_lua_additions *additions);
// Reads that, once the top levels have run.
void tn_lua_take_additions(tn_lua_decoder *decoder);

#endif
