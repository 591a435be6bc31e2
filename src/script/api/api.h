// What scripts are given of the game. Each tn_lua_add_ function adds to the table on top of the stack.
#ifndef TN_SCRIPT_API_H
#define TN_SCRIPT_API_H

#include "script/vm/machine.h"

void tn_lua_add_world_api(lua_State *lua);
void tn_lua_add_game_api(lua_State *lua);
void tn_lua_add_requests(lua_State *lua);
void tn_lua_add_knowledge_api(lua_State *lua);
void tn_lua_add_declarations(lua_State *lua);
// The methods of entities.
void tn_lua_add_methods(lua_State *lua);
// press, release, set_axis, pick and open_menu, which only tests have.
void tn_lua_add_test_input(lua_State *lua);

// Gives handles their metatable.
void tn_lua_prepare_entities(lua_State *lua);
// The entity whose method is running.
tn_entity tn_lua_self(lua_State *lua);

#endif
