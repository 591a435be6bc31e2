// `^`, `#` and `..` in format 2, for which a script's text is rewritten.
#include "playing.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static void expect_in_format(int format, const char *script, const char *printed) {
    playing *game = start_in_format(format, script);
    run_ticks(game, 3);
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

// Each operand is an object that spells out what is done to it, so a result shows how its expression was parsed.
static const char generator[] =
    "local mt, seed = {}, 11\n"
    "local function show(v) return getmetatable(v) == mt and v[1] or tostring(v):match('^[^:]*') "
    "end\n"
    "local function node(...) return setmetatable({table.concat{...}}, mt) end\n"
    "for op in ('add sub mul div idiv mod pow concat bxor bor shl unm bnot len call index'):gmatch('%a+') do\n"
    "  mt['__' .. op] = function(a, b) return node(op, '(', show(a), ',', show(b), ')') end end\n"
    "local function pick(list) seed = seed * 6364136223846793005 + 1 return list[(seed >> 33) % #list + 1] end\n"
    "local leaves = {'a', 'b', 'a', 'b', 'a.x', 'g', 'up', 'none', 'plain.x', '2', '...', 'a\"#^\"', 'b[[..]]', "
    "'a:m{}',\n"
    "  '\"\\\\\"..\"', 'a(1e-2)', 'b(0x.8p+1)', 'a(.5)', 'b[ [=[]]#]=] ]', 'two()'}\n"
    "local forms = {'@^@', '@ ^ @', '@ .. @', '@ .. @ .. @', '#@', '#@', '- @', '~@', 'not @', '@+@', '@ - @', '@*@',\n"
    "  '@//@', '@ ~ @', '@|@', '@<<@', '@ and @', '@ or @', '@ ~= @', '(@)', 'a(@, @)', 'b[ @ ]', 'a{@; k = @, [ @ ] = "
    "1}',\n"
    "  '@ --[[ # ]] ^ -- ..\\n @', '@^2', '(function(...) if a then do return @ end end end)(b)'}\n"
    "local function make(depth) if depth == 0 then return ' ' .. pick(leaves) .. ' ' end\n"
    "  return (pick(forms):gsub('@', function() return make(pick{depth - 1, depth - 1, 0}) end)) end\n"
    "local endings = {'return v', '\\n(two)() return v', 'for _ = 1, #\"x\" do return v end', '::l:: return(v)'}\n"
    "function try() local code = 'local up = nil return function(a, b, ...) local none <close> = nil local v = '\n"
    "    .. make(pick{1, 2, 3}) .. ' ' .. pick(endings) .. ' end'\n"
    "  local env = {plain = {}, two = function() return node('1st'), node('2nd') end}\n"
    "  local ok, v = pcall(assert(load(code, '=c', 't', env))(), node('a'), node('b'), node('c'), node('d'))\n"
    "  v = ok and show(v) or v:gsub('^c:%d+: ', ''):gsub(' %(.*', '')\n"
    "  return code .. ' gives ' .. v end\n";

TEST(generated_expressions_give_the_results_and_errors_of_stock_lua) {
    playing *game = start_in_format(2, generator);
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    assert_int_equal(luaL_dostring(stock, generator), 0);
    for (int round = 0; round < 1500; round++, lua_settop(stock, 0)) {
        tn_lua_value ours;
        tn_step *writer = tn_writer(game->runtime, NULL);
        (void)tn_call_lua(game->scripts, writer, &(tn_call_lua_desc){.function = "try"}, &ours);
        assert_silent(&game->log);
        assert_int_equal(luaL_dostring(stock, "return try()"), 0);
        assert_string_equal(ours.text, lua_tostring(stock, -1));
    }
    lua_close(stock);
    end_game(game);
}

TEST(an_error_names_its_operand) {
    expect_in_format(2,
                     "local up, t = nil, {}\n"
                     "local function say(fn) print(select(2, pcall(fn)):match('attempt to (.*)')) end\n"
                     "say(function() return 'a' .. up .. 'b' end) say(function(x) return #x end)\n"
                     "say(function() return 3 ^ missing end) say(function() return 'a' .. 'b' .. t.name end)",
                     "concatenate a nil value (upvalue 'up')\nget length of a nil value (local 'x')\n"
                     "perform arithmetic on a nil value (global 'missing')\nconcatenate a nil value (field 'name')\n");
}

TEST(a_power_that_a_float_can_hold_is_exact) {
    expect_in_format(2,
                     "for base = -40, 40 do local whole, n = 1, 0\n"
                     "  while n < 54 and math.abs(whole) <= 1 << 53 do\n"
                     "    assert(base ^ n == whole and base ^ -n == 1 / whole and math.pow(base, -n) == 1 / whole)\n"
                     "    whole, n = whole * base, n + 1 end end\n"
                     "for n = 1, 99 do assert(n ^ 0.5 == math.sqrt(n) and 2 ^ -n == 0.5 ^ n) end\n"
                     "print(2 ^ 3 ^ 2, -2 ^ 2, '2' ^ '3', 2 ^ 1023 == 0x1p1023, 2 ^ -1074 == 0x1p-1074, (-8) ^ 0.5)",
                     "512.0\t-4.0\t8.0\ttrue\ttrue\tnan\n");
}

TEST(a_length_is_a_border_that_depends_on_the_contents_alone) {
    expect_in_format(2,
                     "state = {}\n"
                     "function on_start() for _ = 1, 150 do\n"
                     "  local grown, shrunk = {}, {}\n"
                     "  for i = 1, 32 do shrunk[i] = i end\n"
                     "  for i = 32, 1, -1 do if math.random(3) == 1 then grown[i] = i else shrunk[i] = nil end end\n"
                     "  local n = #grown\n"
                     "  assert(n == #shrunk and n == rawlen(shrunk) and n == select('#', table.unpack(shrunk)))\n"
                     "  assert((n == 0 or grown[n]) and not grown[n + 1])\n"
                     "  table.insert(shrunk, 'new') assert(shrunk[n + 1] == 'new')\n"
                     "  state.kept = grown assert(#state.kept == n)\n"
                     "  local last = shrunk[#shrunk] assert(table.remove(shrunk) == last)\n"
                     "end print(#{1, nil, 3}, #{nil, nil, nil, nil, 5}, #{1, 2, nil}, #{[6] = 1}) end",
                     "3\t5\t2\t0\n");
}

TEST(a_nan_has_no_sign_in_format_2_alone) {
    static const char script[] = "local n = 0 / 0\n"
                                 "print(n .. '' == -n .. '', table.concat{n} == table.concat{-n},\n"
                                 "  string.pack('d', n) == string.pack('d', -n),\n"
                                 "  ('a'):gsub('a', n) == ('a'):gsub('a', {a = -n}))";
    expect_in_format(2, script, "true\ttrue\ttrue\ttrue\n");
    expect_in_format(1, script, "false\tfalse\tfalse\tfalse\n");
}

TEST(a_metamethod_may_yield_and_lines_stay_where_they_were) {
    expect_in_format(2,
                     "local y = coroutine.yield\n"
                     "local t = setmetatable({}, {__len = y, __pow = y, __concat = y})\n"
                     "local go = coroutine.wrap(function() print(#t, t ^ 3, 'a' .. 'b' .. t .. 'c' .. 'd') end)\n"
                     "go() go(1) go(2) go('x')\n"
                     "print(select(2, pcall(function() local s = 'a' ..\n'b'\nreturn #s.x end)):match(':%d+:.*'))",
                     "1\t2\tabx\n:7: attempt to get length of a nil value (field 'x')\n");
}

RUN_TESTS(SCRATCH_CASE(generated_expressions_give_the_results_and_errors_of_stock_lua),
          SCRATCH_CASE(an_error_names_its_operand), SCRATCH_CASE(a_power_that_a_float_can_hold_is_exact),
          SCRATCH_CASE(a_length_is_a_border_that_depends_on_the_contents_alone),
          SCRATCH_CASE(a_nan_has_no_sign_in_format_2_alone),
          SCRATCH_CASE(a_metamethod_may_yield_and_lines_stay_where_they_were))
