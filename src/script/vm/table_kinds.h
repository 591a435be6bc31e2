// What a table is to a script. Saves hold these numbers, and are read where there is no Lua.
#ifndef TN_SCRIPT_TABLE_KINDS_H
#define TN_SCRIPT_TABLE_KINDS_H

// The two numbers that are missing stand for classes and functions in a save.
typedef enum tn_lua_table_kind {
    TN_LUA_PLAIN,
    TN_LUA_SHARED,
    TN_LUA_FROZEN,
    TN_LUA_LIVE = 5,
    TN_LUA_LOOSE
} tn_lua_table_kind;

#endif
