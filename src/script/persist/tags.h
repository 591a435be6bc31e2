// The numbers that say what follows in a save's Lua values; see encoding.h.
#ifndef TN_SCRIPT_TAGS_H
#define TN_SCRIPT_TAGS_H

#include "script/vm/table_kinds.h"

#include <tenet/base.h>

enum {
    TN_LUA_NIL_TAG,
    TN_LUA_FALSE_TAG,
    TN_LUA_TRUE_TAG,
    TN_LUA_INTEGER_TAG,
    TN_LUA_FLOAT_TAG,
    TN_LUA_STRING_TAG,
    TN_LUA_HANDLE_TAG,
    TN_LUA_TABLE_TAG,
    TN_LUA_LOST_TAG,
    TN_LUA_ORDER_TAG,      // before a value: the numbers of the tables so far, from the oldest, and then 0
    TN_LUA_METATABLE_TAG,  // for a key: a value follows
    TN_LUA_MADE_TAG,       // for a key: a top level made this table, and its path follows
    TN_LUA_AS_DEFINED_TAG, // the same, where play has changed none of its fields
};

// Among the kinds of tables.
enum { TN_LUA_CLASS_KIND = TN_LUA_FROZEN + 1, TN_LUA_FUNCTION_KIND };

// Whether the name of a shape follows a table's kind.
static inline bool tn_lua_has_shape(uint64_t kind) {
    return kind == TN_LUA_FROZEN || kind == TN_LUA_LOOSE;
}

#endif
