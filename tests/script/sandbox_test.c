// The sandbox, the standard library that is the same in every run, and the heap.
#include "playing.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

TEST(no_runaway_gets_past_the_budget) {
    static const char *const runaways[] = {
        "while true do end",
        "repeat until false",
        "for _ = 1, math.huge do end",
        "for _ in math.abs, 1 do end",
        "::top:: goto top",
        "if true then ::a:: ; ::b:: do goto a end end",
        "local function f() return f() end f()",
        ("local t = setmetatable({}, {__index = function(t, k) return k > 60 and 1 or t[k + 1] + t[k + 2] end}) "
         "t = t[1]"),
        "local _ENV <const> = nil while true do end",
        "local _budget while true do _budget = 1000 end",
        "while true do _budget, _budget_ = 1000, 1000 end",
        "function string.__budget_pay() end while true do ('').__budget_pay() end",
        "local function f() pcall(f) pcall(f) end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end) print('caught')",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
        ("coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() while true do end end}) "
         "while true do end end)()"),
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function none() end while true do coroutine.wrap(none)() end",
        "local x = ('x'):rep(1e15)",
        "local x = (''):rep(1e15)",
        "table.move({}, 1, 1e15, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 40 end}), 1, 0)",
        "local s = 'x' while true do s = s .. s end",
        "local s = '' for i = 1, 100000 do s = s .. 'x' end",
        "string.find(('a'):rep(5000), '.-.-.-.-.-b')",
        "string.gsub(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')",
        "string.find(('a'):rep(200000), ('a'):rep(100000) .. 'b', 1, true)",
        "start(function() while true do pcall(function() while true do end end) end end)",
        "function spin() again() end start(spin)",
        "local function none() end while true do start(none) end",
        "local function yes() return true end start(function() while true do wait_until(yes) end end)",
        "while true do start(function() while true do end end) end",
        "load('while true do end')()",
        "while true do load('return') end",
        "load(function() while true do end end) print('caught')",
        "load(function() return ' ' end) print('caught')",
        ("local co = coroutine.create(function() local x <close> = setmetatable({}, {__close = function() "
         "while true do end end}) coroutine.yield() end) coroutine.resume(co) coroutine.close(co) print('caught')"),
        ("pcall(coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() "
         "while true do end end}) error() end)) print('caught')"),
    };
    for (size_t i = 0; i < sizeof runaways / sizeof *runaways; i++) {
        for (int format = 1; format <= 2; format++) expect_error_in_format(format, runaways[i], TN_SCRIPT_OVERRAN, "");
    }
}

TEST(a_callback_that_overran_is_off_until_a_reload_and_others_go_on) {
    write_game("function on_update() print('try') while true do end end");
    put_scratch_file("game/scripts/other.lua", "function on_update() print(tick()) end");
    playing *game = start_game(NULL);
    run_ticks(game, 2);
    assert_heard(&game->log, TN_SCRIPT_OVERRAN, "budget");
    assert_printed(game, "try\n1\n2\n");
    playing *fork = fork_by_save(game);
    run_ticks(fork, 1);
    assert_printed(fork, "3\n");
    assert_true(reload(game));
    run_ticks(game, 1);
    assert_printed(game, "try\n3\n");
    end_game(fork);
    end_game(game);
}

TEST(a_mistake_in_a_sequences_test_switches_nothing_off) {
    playing *game = start_game("function job() wait_until(function() error('oops') end) end\n"
                               "function on_update() start(job) print(tick()) end");
    run_ticks(game, 2);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "oops");
    assert_printed(game, "1\n2\n");
    end_game(game);
}

TEST(a_full_heap_stops_one_callback) {
    playing *game = start_game("local hoard = {}\n"
                               "function on_update() hoard[#hoard + 1] = ('x'):rep(3000000) end\n"
                               "function on_late_update() if tick() == 20 then print('alive') end end");
    run_ticks(game, 20);
    assert_int_equal(game->log.items[0].line, 2);
    assert_heard(&game->log, TN_SCRIPT_OVERRAN, "heap is full");
    assert_printed(game, "alive\n");
    end_game(game);
}

TEST(the_machine_and_the_collector_are_out_of_reach) {
    expect_output("print(io, os, debug, package, dofile, loadfile, string.dump)",
                  "nil\tnil\tnil\tnil\tnil\tnil\tnil\n");
    expect_error("setmetatable({}, {__gc = function() while true do end end})", TN_SCRIPT_ERROR, "__gc");
    expect_output("local mt = {} local t = setmetatable({{}}, mt) mt.__mode = 'v' "
                  "for i = 1, 60000 do local _ = {i} end print(t[1] ~= nil)",
                  "true\n");
    expect_error("getmetatable('').__index.upper = nil", TN_SCRIPT_ERROR, "boolean");
    expect_error("local function f() return 1 + ('x'):gsub('x', f) end f()", TN_SCRIPT_ERROR, "overflow");
    expect_error("local function f() start(f) end f()", TN_SCRIPT_ERROR, "overflow");
    expect_error("start(function() coroutine.resume(coroutine.running()) end)", TN_SCRIPT_ERROR, "cannot be resumed");
}

TEST(a_file_changes_the_library_only_for_itself) {
    write_game("string.upper, math.pi, print2 = nil, 3, 1 function on_start() print(math.pi, ('a'):upper()) end");
    put_scratch_file("game/scripts/other.lua", "function on_start() print(math.pi > 3, string.upper('b'), print2) end");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_printed(game, "3\tA\ntrue\tB\tnil\n");
    end_game(game);
}

TEST(nothing_shows_an_address_or_a_hash_order) {
    expect_output("print({}, print, 0/0, -(0/0), ('%s %5.1f'):format({}, -(0/0)))",
                  "table\tfunction\tnan\tnan\ttable   nan\n");
    expect_error("local x = ('%p'):format({})", TN_SCRIPT_ERROR, "addresses");
    expect_output("local t = {b = 1, a = 1, [true] = 1, [2.5] = 1, [-1] = 1, [false] = 1} "
                  "for k in pairs(t) do print(k) end print(next(t, 2.5))",
                  "-1\n2.5\na\nb\nfalse\ntrue\na\t1\n");
    expect_output("local t = {'b1', 'a1', 'b2', 'a2', 'b3', 'a3', 'a4'} "
                  "table.sort(t, function(x, y) return x:byte() < y:byte() end) print(table.concat(t))",
                  "a1a2a3a4b1b2b3\n");
    expect_output("print(math.log(1000, 10), math.log(8, 2), math.random(5, 5), math.asin(1) == math.pi / 2)",
                  "3.0\t3.0\t5\ttrue\n");
    expect_output(
        "print(('  a b  '):match('^%s*(.-)%s*$'), #((' '):rep(300) .. ('x'):rep(9000) .. ' '):match('^%s*(.-)%s*$'))",
        "a b\t9000\n");
}

// The same program runs here and in stock Lua. It tries seeded patterns, malformed ones too, and sums up all results.
TEST(patterns_match_as_in_stock_lua) {
    static const char program[] =
        "local items = {'a', 'b', '.', '%a', '%A', '%d', '[ab]', '[^a]', '[]1-9]', '[%s-]', '(', ')', '()', '*', '+', "
        "'-',"
        " '?', '^', '$', '%b()', '%f[%a]', '%1', '%', '[', '%(', '(a*)', '(.)'}\n"
        "local letters, seed, sum = {'a', 'a', 'b', '1', ' ', '(', ')', ']', '\\0'}, 7, 0\n"
        "local function pick(list, most) local s = ''\n"
        "  for _ = 1, (seed >> 20) % most do seed = seed * 6364136223846793005 + 1 s = s .. list[(seed >> 33) % #list "
        "+ 1] end\n"
        "  seed = seed * 6364136223846793005 + 1 return s end\n"
        "local function add(ok, ...) for _, v in ipairs{ok, ok and table.concat({...}, ',')} do\n"
        "  for _, c in ipairs{tostring(v):byte(1, -1)} do sum = sum * 31 + c end end end\n"
        "local function all(s, p) local t = {} for a in s:gmatch(p) do t[#t + 1] = a end return table.concat(t, '|') "
        "end\n"
        "function round() for _ = 1, 100 do local s, p = pick(letters, 9), pick(items, 6)\n"
        "  add(pcall(string.find, s, p)) add(pcall(string.match, s, p, -3)) add(pcall(all, s, p))\n"
        "  add(pcall(string.gsub, s, p, '<%1%0>')) add(pcall(string.gsub, s, p, {a = 'A'}, 2)) end return sum end";
    playing *game = start_game(program);
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    assert_int_equal(luaL_dostring(stock, program), 0);
    for (int round = 0; round < 30; round++) {
        tn_lua_value sum;
        assert_int_equal(
            tn_call_lua(game->scripts, tn_writer(game->runtime, NULL), &(tn_call_lua_desc){.function = "round"}, &sum),
            TN_OK);
        assert_int_equal(luaL_dostring(stock, "return round()"), 0);
        assert_int_equal(sum.integer, lua_tointeger(stock, -1));
    }
    lua_close(stock);
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(no_runaway_gets_past_the_budget),
          SCRATCH_CASE(a_callback_that_overran_is_off_until_a_reload_and_others_go_on),
          SCRATCH_CASE(a_mistake_in_a_sequences_test_switches_nothing_off),
          SCRATCH_CASE(a_full_heap_stops_one_callback), SCRATCH_CASE(the_machine_and_the_collector_are_out_of_reach),
          SCRATCH_CASE(a_file_changes_the_library_only_for_itself),
          SCRATCH_CASE(nothing_shows_an_address_or_a_hash_order), SCRATCH_CASE(patterns_match_as_in_stock_lua))
