// The budget of format 2, whose charges are compiled into the text.
#include "playing.h"

#include "script/vm/machine.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

static tn_status call(playing *game, const char *function, tn_lua_value *result) {
    return tn_call_lua(game->scripts, tn_writer(game->runtime, NULL), &(tn_call_lua_desc){.function = function},
                       result);
}

static int64_t number_from(playing *game, const char *function) {
    tn_lua_value result;
    assert_int_equal(call(game, function, &result), TN_OK);
    return result.integer;
}

TEST(generated_programs_do_what_they_do_in_stock_lua) {
    gathered generator = scratch_file(SOURCE_FOLDER "/tests/script/programs.lua");
    playing *game = start_in_format(2, generator.text);
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    assert_int_equal(luaL_dostring(stock, generator.text), 0);
    for (int round = 0; round < 1000; round++, lua_settop(stock, 0)) {
        tn_lua_value ours;
        (void)call(game, "try", &ours);
        assert_silent(&game->log);
        assert_int_equal(luaL_dostring(stock, "return try()"), 0);
        assert_string_equal(ours.text, lua_tostring(stock, -1));
        assert_non_null(strstr(ours.text, " says "));
    }
    lua_close(stock);
    free(generator.text);
    end_game(game);
}

// How often the body runs before the budget is spent.
static int64_t turns_of(int format, const char *body) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "local n, t = 0, {x = 1, y = 2} local function add(a, b) return a + b end\n"
                   "local long = ('t.x = t.y + 1 '):rep(100)\n"
                   "local function chunk(text) return load('local t = ... ' .. text:gsub('LONG', long)) end\n"
                   "local skips, leaves = chunk('if not t then LONG end'), chunk('if t then return end LONG')\n"
                   "local runs, jumps = chunk('if t then LONG end'), chunk('goto on do LONG end ::on:: LONG')\n"
                   "function turns() return n end function spin() while true do n = n + 1 %s end end",
                   body);
    playing *game = start_in_format(format, script);
    assert_int_equal(call(game, "spin", NULL), TN_SCRIPT_OVERRAN);
    int64_t turns = number_from(game, "turns");
    end_game(game);
    return turns;
}

TEST(a_limit_allows_about_as_much_work_as_in_format_1) {
    static const char *const bodies[] = {
        "",
        "t.x = t.x + t.y * 0.5",
        "t.x = add(n, 1)",
        "for i = 1, 50 do t[i] = i * n end",
        "local i = 0 repeat i = i + 1 until i > 20 or t.x < 0 and t.y < 0",
        "if n % 3 == 0 then t.x = 1 elseif n % 3 == 1 then t.y = t.x + 1 else t.x = t.y - 1 end",
        "skips(t)",
        "leaves(t)",
        "runs(t)",
        "jumps(t)",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        int64_t counted = turns_of(1, bodies[i]);
        assert_in_range(turns_of(2, bodies[i]), counted / 3, counted * 3);
    }
}

// By the budget, and not by the clock that backs it up.
TEST(each_kind_of_endless_loop_is_stopped_wherever_it_runs) {
    static const char *const loops[] = {
        "while true do end",
        "repeat until false",
        "repeat goto on ::on:: until false",
        "for _ = 1, math.huge do end",
        "::top:: if tick then goto top end",
        "::one:: goto other ::other:: do goto one end",
        "local function f() return f() end f()",
        "local f, g function f() return g() end function g() return f() end f()",
        "local function f(n) if n < 99 then f(n + 1) f(n + 1) end end f(1)",
        "local t = setmetatable({}, {__call = function(self) return self() end}) t()",
    };
    static const char *const places[][2] = {
        {"", ""},
        {"pcall(function()", "end)"},
        {"xpcall(error, function()", "end)"},
        {"coroutine.wrap(function() coroutine.wrap(function()", "end)() end)()"},
        {"coroutine.resume(coroutine.create(function() pcall(function()", "end) end))"},
        {"table.sort({1, 2}, function()", "end)"},
        {"local _ = ('a'):gsub('a', function()", "end)"},
        {"local _ = #setmetatable({}, {__len = function()", "end})"},
        {"for _ = 1, (function()", "end)() do end"},
        {"load[[", "]]()"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(loops) * TN_COUNT_OF(places); i++) {
        const char *const *place = places[i % TN_COUNT_OF(places)];
        char body[256];
        (void)snprintf(body, sizeof body, "%s %s %s print('went on')", place[0], loops[i / TN_COUNT_OF(places)],
                       place[1]);
        expect_error_in_format(2, body, TN_SCRIPT_OVERRAN, "budget");
    }
}

// One that never rests walks the whole stack again and again, and a deep recursion then meets the clock first.
TEST(the_collector_rests_after_a_cycle_when_the_program_sets_no_limit) {
    playing *game = start_in_format(2, "local kept = ('x'):rep(2000000)\n"
                                       "function on_update() for _ = 1, 2000 do local _ = {kept} end end");
    game->scripts->desc.most_bytes = 0;
    int64_t longest_rest = 0;
    for (int tick = 0; tick < 40; tick++) {
        run_ticks(game, 1);
        if (game->scripts->vm->allowance > longest_rest) longest_rest = game->scripts->vm->allowance;
    }
    assert_silent(&game->log);
    assert_true(longest_rest > 1000000);
    end_game(game);
}

TEST(an_overrun_comes_at_one_place_whatever_ran_before) {
    playing *game = start_in_format(2, "local n, junk = 0, {}\n"
                                       "function on_update() for i = 1, tick() * 37 do junk[i % 9] = {i} end end\n"
                                       "function spin() n = 0 while true do n = n + 1 junk[1] = {n, n, n} end end\n"
                                       "function turns() return n end");
    int64_t first = 0;
    for (int i = 0; i < 4; i++) {
        assert_int_equal(call(game, "spin", NULL), TN_SCRIPT_OVERRAN);
        if (!first) first = number_from(game, "turns");
        assert_int_equal(number_from(game, "turns"), first);
        run_ticks(game, 1);
        if (i == 1) assert_int_equal(tn_save_file(game->runtime, "a.save"), TN_OK);
        if (i == 2) assert_int_equal(tn_load(game->runtime, &(tn_load_desc){.path = "a.save"}), TN_OK);
    }
    end_game(game);
}

TEST(each_update_in_a_row_has_a_whole_budget) {
    write_game("function on_start() for _ = 1, 4 do spawn('worker') end end");
    write_format(2);
    put_scratch_file("game/behaviours/work.lua",
                     "function on_update() local n = 0 for _ = 1, 300000 do n = n + 1 end print(n) end");
    put_scratch_file("game/content/worker.yaml", "beings: {worker: {Script: {use: work.lua}}}\n");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_silent(&game->log);
    assert_printed(game, "300000\n300000\n300000\n300000\n");
    end_game(game);
}

TEST(an_overrun_names_the_line_of_its_loop) {
    playing *game = start_in_format(2, "function on_start()\n local n = 0\n while true do\n n = n + 1\n end\nend");
    run_ticks(game, 1);
    assert_int_equal(game->log.items[0].line, 3);
    assert_heard(&game->log, TN_SCRIPT_OVERRAN, "budget");
    end_game(game);
}

TEST(charges_take_no_local_and_one_upvalue) {
    playing *game = start_in_format(
        2, "local function names(letter, count) local all = {}\n"
           "  for i = 1, count do all[i] = letter .. i end return table.concat(all, ',') end\n"
           "local function holding(count) return load('local ' .. names('a', 200) .. ' return function() local '\n"
           "  .. names('b', count - 200) .. ' return function() return {' .. names('a', 200) .. ','\n"
           "  .. names('b', count - 200) .. '} end end') end\n"
           "function on_start() print(#holding(254)()()(), select(2, holding(255)):match('too many upvalues')) end");
    run_ticks(game, 1);
    assert_printed(game, "0\ttoo many upvalues\n");
    end_game(game);
}

TEST(a_reload_into_another_format_leaves_no_code_uncounted) {
    for (int format = 1; format <= 2; format++) {
        playing *game = start_in_format(format, "function spin() while true do end end");
        write_game("function spin() while #{1} .. 2 ^ 3 == '18.0' do end end");
        write_format(3 - format);
        assert_true(reload(game));
        assert_int_equal(call(game, "spin", NULL), TN_SCRIPT_OVERRAN);
        assert_heard(&game->log, TN_SCRIPT_OVERRAN, "budget");
        end_game(game);
    }
}

TEST(a_coroutine_that_yields_while_a_limit_stops_it_never_runs_again) {
    for (int format = 1; format <= 2; format++) {
        playing *game = start_in_format(
            format, "local co = coroutine.create(function() pcall(function()\n"
                    "  local _ <close> = setmetatable({}, {__close = coroutine.yield}) while true do end end)\n"
                    "  print('went on') end)\n"
                    "function go() print(coroutine.resume(co)) end");
        assert_int_equal(call(game, "go", NULL), TN_SCRIPT_OVERRAN);
        assert_int_equal(call(game, "go", NULL), TN_OK);
        assert_printed(game, "false\tthis coroutine was stopped at a limit\n");
        end_game(game);
    }
}

TEST(saves_and_reloads_do_not_see_the_counter) {
    write_game("local tools = require 'tools' local Local = {} Local.__index = Local\n"
               "function Local.say() print('said') end for _ = 1, 77 do tools.none() end\n"
               "state = {} function on_start() state.it = setmetatable({}, Local) end\n"
               "function on_update() state.it.say() end");
    write_format(2);
    put_scratch_file("game/scripts/tools.lua", "print('tools') return {none = function() end}");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_printed(game, "tools\nsaid\n");
    playing *fork = fork_by_save(game);
    assert_int_equal(tn_hash(fork->runtime), tn_hash(game->runtime));
    // Calling a module is no change to it, so it need not run again.
    put_scratch_file("game/scripts/main.lua", "require 'tools' local Local = {say = function() print('new') end}\n"
                                              "Local.__index = Local function on_update() state.it.say() end");
    assert_true(reload(game));
    run_ticks(game, 1);
    assert_silent(&game->log);
    assert_printed(game, "new\n");
    end_game(fork);
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(generated_programs_do_what_they_do_in_stock_lua),
          SCRATCH_CASE(a_limit_allows_about_as_much_work_as_in_format_1),
          SCRATCH_CASE(each_kind_of_endless_loop_is_stopped_wherever_it_runs),
          SCRATCH_CASE(the_collector_rests_after_a_cycle_when_the_program_sets_no_limit),
          SCRATCH_CASE(an_overrun_comes_at_one_place_whatever_ran_before),
          SCRATCH_CASE(each_update_in_a_row_has_a_whole_budget), SCRATCH_CASE(an_overrun_names_the_line_of_its_loop),
          SCRATCH_CASE(charges_take_no_local_and_one_upvalue),
          SCRATCH_CASE(a_reload_into_another_format_leaves_no_code_uncounted),
          SCRATCH_CASE(a_coroutine_that_yields_while_a_limit_stops_it_never_runs_again),
          SCRATCH_CASE(saves_and_reloads_do_not_see_the_counter))
