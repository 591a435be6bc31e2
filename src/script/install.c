// All that a new machine is given.
#include "install.h"

#include "script/api/api.h"
#include "script/api/parts.h"
#include "script/sequences/sequences.h"
#include "script/stdlib/libraries.h"
#include "script/vm/births.h"
#include "script/vm/files.h"
#include "script/vm/operators.h"
#include "script/vm/tables.h"

int tn_lua_install(lua_State *lua) {
    tn_lua_prepare_tables(lua);
    tn_lua_prepare_keys(lua);
    tn_lua_prepare_entities(lua);
    tn_lua_prepare_files(lua);
    tn_lua_push_registered(lua, TN_LUA_LIBRARY);
    tn_lua_add_basics(lua);
    tn_lua_add_coroutines(lua);
    tn_lua_add_iteration(lua);
    tn_lua_add_loading(lua);
    tn_lua_add_math(lua);
    tn_lua_add_strings(lua);
    tn_lua_prepare_operators(lua);
    tn_lua_add_tables(lua);
    tn_lua_add_older_names(lua);
    tn_lua_add_world_api(lua);
    tn_lua_add_parts(lua);
    tn_lua_add_game_api(lua);
    tn_lua_add_requests(lua);
    tn_lua_add_knowledge_api(lua);
    tn_lua_add_sequence_api(lua);
    tn_lua_add_declarations(lua);
    tn_lua_name_library(lua);
    tn_lua_prepare_births(lua);
    return 0;
}
