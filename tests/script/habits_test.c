// What libraries written for stock Lua and LuaJIT are in the habit of doing.
#include "playing.h"

// Enough garbage that the collector ends a cycle every tick or two.
#define CHURN "for i = 1, 3000 do local _ = {('x'):rep(100) .. i, {}, {}, {}} end "

TEST(weak_tables_hold_strongly_however_they_get_their_mode) {
    playing *game = start_game("local late, class = {}, {__mode = 'k'}\n"
                               "local values = setmetatable({{}}, {__mode = 'v'})\n"
                               "local keys = setmetatable({[{}] = 1}, class)\n"
                               "local both = setmetatable({[{}] = {}}, late)\n"
                               "rawset(late, '__' .. 'mode', 'kv')\n"
                               "function on_update() " CHURN "collectgarbage() collectgarbage('step')\n"
                               "  assert(class.__mode == 'k' and late.__mode == 'kv')\n"
                               "  if tick() == 40 then print(values[1], next(keys), next(both)) end end");
    run_ticks(game, 40);
    assert_printed(game, "table\ttable\ttable\ttable\n");
    end_game(game);
}

TEST(the_collector_answers_alike_whatever_the_heap_holds) {
    expect_output("local before = collectgarbage('count') collectgarbage('stop') " CHURN
                  "print(collectgarbage('count') - before, collectgarbage(), collectgarbage('step'))",
                  "0.0\t0\ttrue\n");
    expect_error("collectgarbage('sweep')", TN_SCRIPT_ERROR, "invalid option");
}

TEST(objects_as_keys_come_last_and_as_they_were_made) {
    expect_output("local made, set = {}, {z = 'z', [9] = 9, [true] = 't'} "
                  "for i = 1, 6 do made[i] = i % 3 == 0 and {} or i % 3 == 1 and function() return i end "
                  "or coroutine.create(print) end "
                  "for i = 6, 1, -1 do set[made[i]] = i end set[type] = 'y' set[assert] = 'a' "
                  "local a, b = '', '' for _, v in pairs(set) do a = a .. v end "
                  "for _, v in next, set do b = b .. v end print(a, b)",
                  "9ztay123456\t9ztay123456\n");
}

TEST(the_order_of_objects_does_not_follow_memory_that_is_used_again) {
    playing *game = start_game("local set, count = {}, 0\n"
                               "function on_update() " CHURN "\n"
                               "  for _ = 1, 5 do count = count + 1 set[{}] = count end\n"
                               "  local last = 0\n"
                               "  for key, n in pairs(set) do\n"
                               "    assert(n > last) last = n\n"
                               "    if (n + tick()) % 7 == 0 then set[key] = nil end\n"
                               "  end\n"
                               "  if tick() == 30 then print(last) end end");
    run_ticks(game, 30);
    assert_printed(game, "150\n");
    end_game(game);
}

TEST(the_order_of_objects_holds_through_a_rollback) {
    playing *game = start_game("local set = {}\n"
                               "function on_update() " CHURN "\n"
                               "  local older, newer = function() return set end, {}\n"
                               "  set[newer], set[older] = 't' .. tick(), 'f' .. tick()\n"
                               "  local seen = '' for _, name in pairs(set) do seen = seen .. name end\n"
                               "  if tick() == 5 then print(seen) end end");
    tn_snapshot *snapshot = NULL;
    run_ticks(game, 2);
    assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
    for (int run = 0; run < 2; run++) {
        run_ticks(game, 6);
        assert_printed(game, "f1t1f2t2f3t3f4t4f5t5\n");
        assert_int_equal(tn_restore(game->runtime, snapshot), TN_OK);
    }
    tn_snapshot_free(snapshot);
    end_game(game);
}

TEST(pairs_sees_each_change_to_a_table_that_it_has_walked) {
    expect_output("local t, seed = {}, 5 "
                  "for turn = 1, 150 do "
                  "  seed = (seed * 1103515245 + 12345) % 2147483648 "
                  "  local n = seed // 256 % 30 local key = n % 2 == 0 and n or 'k' .. n "
                  "  t[key] = not t[key] or nil "
                  "  local at for k in pairs(t) do at = next(t, at) assert(at == k) end assert(next(t, at) == nil) "
                  "end print('same')",
                  "same\n");
}

TEST(a_loop_on_next_walks_a_long_table_and_may_clear_it) {
    expect_output("local t, n = {}, 0 for i = 1, 5000 do t['k' .. i] = i end "
                  "for k, v in next, t do n = n + v t[k] = nil end print(n, next(t))",
                  "12502500\tnil\n");
}

TEST(load_compiles_text_in_the_callers_sandbox) {
    expect_output("x = 4 print(load('return x, io, ...')(5)) load('y = 6')() print(y)", "4\tnil\t5\n6\n");
    expect_output("print(load('return x, print', 'n', 't', {x = 1})()) print(loadstring('return 2')())", "1\tnil\n2\n");
    expect_output("local parts = {'return ', 1, '+ 2'} print(load(function() return table.remove(parts, 1) end)())",
                  "3\n");
    expect_output("print(load('x =', '=mine'))", "nil\tmine:1: unexpected symbol near <eof>\n");
    expect_output("print(load('\\27Lua', 'n', 'b'))", "nil\tattempt to load a binary chunk (mode is 't')\n");
    expect_error("load('error(\"inside\")')()", TN_SCRIPT_ERROR, "inside");
}

TEST(a_library_adds_methods_to_strings) {
    write_game("function string.mine() return 'main' end\n"
               "function on_start() print(('a'):twice(), ('a'):mine(), ('a').absent, ('a')[1]) end");
    put_scratch_file("game/scripts/extra.lua", "function string:twice() return self .. self end\n"
                                               "function string.mine() return 'extra' end\n"
                                               "function on_start() print(('a'):mine()) end");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_printed(game, "extra\naa\tmain\tnil\tnil\n");
    end_game(game);
}

TEST(names_from_lua_5_1_are_there) {
    expect_output("print(math.atan2(1, -1) == math.atan(1, -1), math.log10(1000), math.ldexp(math.frexp(12)), "
                  "unpack({1, 2}))",
                  "true\t3.0\t12.0\t1\t2\n");
}

TEST(a_library_may_probe_for_what_is_absent) {
    expect_output("print((pcall(require, 'ffi')), jit, love, setfenv, debug and debug.traceback, _G.load == load)",
                  "false\tnil\tnil\tnil\tnil\ttrue\n");
}

TEST(a_coroutine_may_yield_from_inside_the_librarys_calls) {
    expect_output("local t = setmetatable({}, {__pairs = function() coroutine.yield(1) return next, {} end}) "
                  "local f = coroutine.wrap(function() for _ in pairs(t) do end pcall(coroutine.yield, 2) "
                  "xpcall(coroutine.yield, print, 3) end) print(f(), f(), f())",
                  "1\t2\t3\n");
    expect_error("start(function() coroutine.close(coroutine.running()) end)", TN_SCRIPT_ERROR, "end it with stop");
}

RUN_TESTS(SCRATCH_CASE(weak_tables_hold_strongly_however_they_get_their_mode),
          SCRATCH_CASE(the_collector_answers_alike_whatever_the_heap_holds),
          SCRATCH_CASE(objects_as_keys_come_last_and_as_they_were_made),
          SCRATCH_CASE(the_order_of_objects_does_not_follow_memory_that_is_used_again),
          SCRATCH_CASE(the_order_of_objects_holds_through_a_rollback),
          SCRATCH_CASE(pairs_sees_each_change_to_a_table_that_it_has_walked),
          SCRATCH_CASE(a_loop_on_next_walks_a_long_table_and_may_clear_it),
          SCRATCH_CASE(load_compiles_text_in_the_callers_sandbox), SCRATCH_CASE(a_library_adds_methods_to_strings),
          SCRATCH_CASE(names_from_lua_5_1_are_there), SCRATCH_CASE(a_library_may_probe_for_what_is_absent),
          SCRATCH_CASE(a_coroutine_may_yield_from_inside_the_librarys_calls))
