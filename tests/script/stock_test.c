// The sandbox's library gives what stock Lua's does. stock.lua makes the calls, in both.
#include "playing.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

TEST(generated_calls_give_the_stock_results_and_messages) {
    gathered program = scratch_file(SOURCE_FOLDER "/tests/script/stock.lua");
    playing *game = start_game(program.text);
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    lua_gc(stock, LUA_GCSTOP); // so that its weak tables hold too
    assert_int_equal(luaL_loadbuffer(stock, program.text, program.size, "@game/scripts/main.lua"), LUA_OK);
    lua_call(stock, 0, 0);
    int differences = 0;
    for (int round = 0; round < 8000; round++, lua_pop(stock, 1)) {
        tn_lua_value ours;
        assert_int_equal(
            tn_call_lua(game->scripts, tn_writer(game->runtime, NULL), &(tn_call_lua_desc){.function = "round"}, &ours),
            TN_OK);
        lua_getglobal(stock, "round");
        lua_call(stock, 0, 1);
        if (strcmp(ours.text, lua_tostring(stock, -1)) != 0 && differences++ < 30)
            print_message("ours:  %s\nstock: %s\n", ours.text, lua_tostring(stock, -1));
    }
    lua_close(stock);
    free(program.text);
    end_game(game);
    assert_int_equal(differences, 0);
}

RUN_TESTS(SCRATCH_CASE(generated_calls_give_the_stock_results_and_messages))
