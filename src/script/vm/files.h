// The files of Lua: their globals, `state` and `require`.
//
// A file's globals hold only what it defines. Behind them lies its layer, which holds `state` and gathers the library's
// names as they are used, with a copy of each of its tables. So no file can change what another sees.
#ifndef TN_SCRIPT_FILES_H
#define TN_SCRIPT_FILES_H

#include "machine.h"

// The places in a file's record, which is a table.
enum {
    TN_LUA_FILE_KEY = 1,
    TN_LUA_FILE_SCRIPT, // its index in the catalog; nil for the console
    TN_LUA_FILE_GLOBALS,
    TN_LUA_FILE_LAYER,
    TN_LUA_FILE_SOURCE, // as it last ran
    TN_LUA_FILE_PROGRESS,
    TN_LUA_FILE_RESULT,
    TN_LUA_FILE_REQUIRES, // a set of keys
    TN_LUA_FILE_TOUCHED,  // the set of the keys of those that its top level may have changed; see touches.h
    TN_LUA_FILE_LOCALS,   // those of its top level that hold tables or functions: by name, and their names in order
    TN_LUA_FILE_DEFINED,  // the set of the names of the global functions that its top level left
    TN_LUA_FILE_DECLARED, // see declarations.c
    TN_LUA_FILE_FRESHNESS,
};

typedef enum tn_lua_progress { TN_LUA_NOT_RUN, TN_LUA_RUNNING, TN_LUA_DONE, TN_LUA_FAILED } tn_lua_progress;

void tn_lua_prepare_files(lua_State *lua);

// Pushes a file's record, which is made if there is none.
void tn_lua_push_file(lua_State *lua, int script);
// Pushes one place of that record.
int tn_lua_push_from_file(lua_State *lua, int script, int place);
void tn_lua_set_in_file(lua_State *lua, int record, int place, int number);
int tn_lua_script_of_file(lua_State *lua, int record);
tn_lua_progress tn_lua_progress_of(lua_State *lua, int record);
// The script that has this key, or else the one that had it under an earlier name of its own or of its package.
int tn_lua_script_of_key(const tn_lua_game *game, const char *key);
// The same for the value on top of the stack, whose place the script's present key takes.
int tn_lua_renew_key(lua_State *lua);

#define TN_LUA_HOW_TO_RENAME "if it was renamed, say so in the manifest, as in `scripts: {new: {was: old}}`"

// Pushes a chunk whose globals are those of the record at `record`, or reports why not and pushes nothing.
bool tn_lua_compile(lua_State *lua, int record, const char *source, size_t size);
// The same for a script of the catalog.
bool tn_lua_compile_script(lua_State *lua, int script);

// Runs a script's top level, unless it has run or is running.
tn_lua_progress tn_lua_run_once(lua_State *lua, int script);
// 0 unless it has run since the latest load or reload began. The later its top level ended, the greater.
lua_Integer tn_lua_freshness(lua_State *lua, int script);
// Fills TN_LUA_FILE_LOCALS for each top level that is running, as far as it has come.
void tn_lua_keep_locals(lua_State *lua);

// Whether a script may use what a package defines. With no script, all is in sight.
bool tn_lua_can_see(const tn_catalog *catalog, int script, uint32_t package);
// The script that `require(name)` means in `from`, or TN_LUA_NO_SCRIPT.
int tn_lua_find_required(const tn_catalog *catalog, int from, const char *name);

static inline const char *tn_lua_source_of(const tn_catalog *catalog, uint32_t script) {
    return (const char *)catalog->data.items + catalog->scripts.items[script].source.first;
}

#endif
