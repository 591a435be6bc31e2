// What scripts can do: entities, messages, systems, sensors, content, the stage's helpers, and a program's own calls.
#include "playing.h"

#include "script/vm/machine.h"

#include <tenet/decision.h>

TEST(fields_read_back_what_was_written) {
    expect_output("local e = spawn('rat', {Health = {max = 9.0}}) print(e.Health.max, e.Health.now, e:being())",
                  "9\t9\trat\n");
    expect_output("local k = spawn('rat').Kit k.wide, k.word, k.edge, k.way, k.prey = 9007199254740993, 'é', 'wrap', "
                  "{x = 1, y = 2}, 'rat' "
                  "k.loot = {{name = 'gem'}} print(k.wide, k.word, k.edge, k.way[1], k.way.y, k.prey, k.loot[1].count)",
                  "9007199254740993\té\twrap\t1.0\t2.0\trat\t1\n");
    expect_output(
        "local e, a, b = spawn('rat'), spawn('stone'), spawn('stone') e.Kit.aim, e.Kit.pack = a, {a, b} a:destroy() "
        "print(e.Kit.aim, #e.Kit.pack, e.Kit.pack[1] == b, b.Health, ({[b] = 1})[b])",
        "nil\t1\ttrue\tnil\t1\n");
    expect_output(
        "local e, c = spawn('stone'), spawn('rat') e:grant('Health', {max = 2}) c:set_parent(e) c:revoke('Kit') "
        "print(e.Health.now, e:children()[1] == c, c:parent() == e, c.Kit, c:claims('Beast'))",
        "2\ttrue\ttrue\tnil\ttrue\n");
    expect_output("resource('Score').points = 3 print(resource('Score').points, of('rat', 'Beast', 'Health').max, "
                  "beings('Beast')[1])",
                  "3\t4\trat\n");
}

TEST(entities_and_components_cost_no_allocation) {
    playing *game = start_game("local e function on_start() e = spawn('rat') end\n"
                               "function on_update() for _ = 1, 100 do e.Health.max = e.Health.max + 1 end end");
    lua_State *lua = game->scripts->vm->lua;
    lua_gc(lua, LUA_GCSTOP);
    run_ticks(game, 1);
    int before = lua_gc(lua, LUA_GCCOUNT) * 1024 + lua_gc(lua, LUA_GCCOUNTB);
    run_ticks(game, 10);
    assert_silent(&game->log);
    assert_int_equal(lua_gc(lua, LUA_GCCOUNT) * 1024 + lua_gc(lua, LUA_GCCOUNTB), before);
    end_game(game);
}

TEST(each_allocation_of_the_set_up_may_fail) {
    write_game("system{name = 'A', reads = {'Health'}, run = print} function on_poke() end");
    long refusals = 0;
    for (bool has_started = false; !has_started; refusals += !has_started) {
        ledger account = {.fail_at = refusals + 1};
        playing *game = new_game();
        game->allocator = allocator_with(&account);
        has_started = try_to_start(game);
        assert_int_equal(game->log.errors, !has_started);
        if (!has_started) assert_contains(game->log.items[0].message, "memory");
        end_game(game);
        assert_int_equal(account.live_bytes, 0);
    }
    assert_in_range(refusals, 4, 100);
}

TEST(each_mistake_says_what_and_where) {
    static const char *const mistakes[][2] = {
        {"spawn('rat').Health.mx = 1", "Health has no field 'mx'; did you mean 'max'?"},
        {"local _ = spawn('rat').Helth", "did you mean 'Health'?"},
        {"spawn('rat').Health.max = 2.5", "Health.max takes an integer, not 2.5"},
        {"spawn('rat').Health.max = 1 << 40", "32 bits"},
        {"spawn('rat').Kit.speed = 0/0", "a finite number"},
        {"spawn('rat').Kit.edge = 'free'", "stop | wrap"},
        {"spawn('rat').Kit.prey = 'stone'", "claims Beast"},
        {"spawn('rat').Kit.way[1] = 1", "read-only"},
        {"spawn('rat').Kit.word = '\\xff'", "UTF-8"},
        {"spawn('rat').hunger = 1", "only components"},
        {"spawn('rta')", "did you mean 'rat'?"},
        {"spawn('rat', 1, 2)", "needs Position"},
        {"local e = spawn('rat') e:destroy() local _ = e.Health", "gone"},
        {"spawn('rat').alive()", "colon"},
        {"about('rat', 'Health').max = 1", "read-only"},
        {"about('stone', 'Health')", "has no Health"},
        {"of('rat', 'Beast', 'Kit')", "does not reveal"},
        {"emit('Poke')", "is no event"},
        {"held('jmup')", "did you mean 'jump'?"},
        {"wait(1)", "only in a sequence"},
        {"save_game('../x')", "plain word"},
        {"system{name = 'Late', run = print}", "top level"},
        {"state = 'open'", "saved table"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        expect_error(mistakes[i][0], TN_SCRIPT_ERROR, mistakes[i][1]);
}

TEST(previous_values_and_a_main_world_that_is_not_fixed) {
    write_game("function nap() wait(0.25) print(tick()) end\n"
               "function on_start() state = {rat = spawn('rat')} start(nap) end\n"
               "function on_update() local rat = state.rat rat.Health.max = tick()\n"
               "  if tick() == 3 then print(rat:previous('Health').max) end end");
    put_scratch_file("game/tenet.yaml", "name: game\ntick_rate: 10\nworlds: {game: {group: Gameplay}}\n");
    playing *game = start_game(NULL);
    for (int frame = 0; frame < 8; frame++) tn_tick(game->runtime, 0.05);
    assert_silent(&game->log);
    assert_printed(game, "2\n6\n");
    end_game(game);
}

TEST(a_repeating_error_is_reported_once_with_its_callers) {
    playing *game = start_game("local function fail() error('no ' .. tick()) end\nfunction on_update()\nfail() end");
    run_ticks(game, 5);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "no 1 (called from line 3 of game/scripts/main.lua)");
    tn_play_free(game->play);
    game->play = NULL;
    assert_heard(&game->log, TN_SCRIPT_ERROR, "5 times");
    end_game(game);
}

static void expect_at_set_up(const char *script, bool starts, tn_status status, const char *words) {
    write_game(script);
    playing *game = new_game();
    assert_int_equal(try_to_start(game), starts);
    assert_int_equal(game->log.items[0].line, 2);
    assert_heard(&game->log, status, words);
    end_game(game);
}

TEST(a_top_level_only_defines_things) {
    expect_at_set_up("\nspawn('rat')", false, TN_SCRIPT_ERROR, "top level");
    expect_at_set_up("\nmath.random()", false, TN_SCRIPT_ERROR, "top level");
    expect_at_set_up("\nlocal = 1", false, TN_SYNTAX, "expected");
    expect_at_set_up("\nrequire 'main'", false, TN_SCRIPT_ERROR, "loop");
    expect_at_set_up("\nsystem{name = 'A', run = print, write = {}}", false, TN_SCRIPT_ERROR, "did you mean 'writes'?");
    expect_at_set_up("\nfunction on_door_opend() end", true, TN_UNKNOWN_CALLBACK, "did you mean 'on_door_opened'?");
}

TEST(functions_on_beings_are_inherited_one_by_one) {
    write_game("function on_start() publish('Poke', {target = spawn('wraith'), force = 2}) end");
    put_scratch_file("game/scripts/words.lua", "return {boo = 'boo'}");
    put_scratch_file(
        "game/content/ghosts.lua",
        "local words = require 'words'\n"
        "return {beings = {\n"
        "  ghost = {Persistent = {}, Kit = {wide = 9007199254740993, pack = {}},\n"
        "    on_spawn = function() print(words.boo) end, on_poke = function() print('ghost') end},\n"
        "  wraith = {['$prototype'] = 'ghost', on_poke = function(self, poke) print(self.Kit.wide, poke.force) end},\n"
        "}}");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_printed(game, "boo\n9007199254740993\t2\n");
    put_scratch_file("game/content/ghosts.lua",
                     "return {beings = {\n a = {Health = {max = 1}},\n b = {\n Health = {max = 'x'}}}}");
    assert_false(reload(game));
    assert_int_equal(game->log.items[0].line, 4);
    end_game(game);
}

static const char bat[] = "beings:\n  hurt: {$concepts: [Sensor]}\n"
                          "  rest: {$concepts: [State], StateLinks: {links: [{to: flee, when: hurt > 1}]}}\n"
                          "  flee: {$concepts: [State]}\n"
                          "  bat: {Health: {max: 4}, Brain: {state: rest}, Script: {use: bat.lua}}\n";

TEST(sensors_and_state_callbacks) {
    write_game("sensor('hurt', function(e) return e.Health.max - e.Health.now end)\n"
               "function on_start() state = {bat = spawn('bat')} end\n"
               "function on_update() if tick() == 3 then state.bat.Health.now = 1 end end");
    put_scratch_file("game/content/bat.yaml", bat);
    put_scratch_file("game/behaviours/bat.lua", "function on_enter(_, s) print(tick(), '+' .. s) end\n"
                                                "function on_exit(_, s) print(tick(), '-' .. s) end");
    playing *game = start_game(NULL);
    run_ticks(game, 4);
    assert_silent(&game->log);
    assert_printed(game, "1\t+rest\n3\t-rest\n3\t+flee\n");
    end_game(game);
}

// Plays one tick of a bat whose sensor does this, and then asks why, which must leave the game as it was.
static playing *play_and_explain(const char *action) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "sensor('hurt', function(e) %s return 0 end, {'Health'})\n"
                   "function doze() wait(9) end\n"
                   "function on_start() state = {list = {}, job = start(doze)} return spawn('bat') end\n"
                   "function find_bat() return query('Brain')() end",
                   action);
    write_game(script);
    put_scratch_file("game/content/bat.yaml", bat);
    put_scratch_file("game/behaviours/bat.lua", "");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    tn_step *writer = tn_writer(game->runtime, NULL);
    tn_lua_value agent;
    assert_int_equal(tn_call_lua(game->scripts, writer, &(tn_call_lua_desc){.function = "find_bat"}, &agent), TN_OK);
    uint64_t hash = tn_hash(game->runtime);
    assert_int_equal(tn_explain(writer, agent.entity, TN_EXPLANATION_TEXT, output_into(&game->printed)), TN_OK);
    assert_int_equal(tn_hash(game->runtime), hash);
    assert_int_equal(tn_next_request(game->scripts).kind, TN_NO_REQUEST);
    return game;
}

TEST(a_sensor_changes_nothing) {
    static const char *const deeds[][2] = {
        {"state.seen = e", "cannot write state"},
        {"state = {}", "cannot write state"},
        {"table.insert(state.list, 1)", "cannot write state"},
        {"rawset(state, 'seen', 1)", "cannot write state"},
        {"setmetatable(state.list, {})", "cannot write state"},
        {"setmetatable({}, state.list)", "cannot write state"},
        {"stop(state.job)", "cannot stop a sequence"},
        {"e:start(doze)", "cannot start a sequence"},
        {"post('DoorOpened')", "cannot send a message"},
        {"suspend(true)", "cannot suspend"},
        {"load_scene('any')", "cannot change the scene"},
        {"quit()", "cannot make a request"},
        {"e.Health.now = e.Health.now + 1", "Health"},
        {"e:destroy()", "destroy"},
        {"spawn('rat')", "spawn"},
    };
    for (size_t i = 0; i < sizeof deeds / sizeof *deeds; i++) {
        playing *game = play_and_explain(deeds[i][0]);
        assert_int_equal(game->log.items[0].status, TN_SCRIPT_ERROR);
        assert_int_equal(game->log.items[0].line, 1);
        assert_contains(game->log.items[0].message, deeds[i][1]);
        end_game(game);
    }
    playing *game = play_and_explain("local own = {#state.list, math.random(), query('Health')()} own[1] = 2");
    assert_silent(&game->log);
    end_game(game);
}

typedef struct Score {
    int32_t points;
} Score;
TN_DESCRIBE(Score, TN_RESOURCE, TN_FIELD(Score, points, TN_INTEGER));

static void double_score(tn_step *step) {
    tn_edit_resource(step, Score)->points *= 2;
}

static void add_doubling(tn_setup *setup) {
    tn_add_system(
        setup, &(tn_system_desc){.name = "Double", .run = double_score, .writes = TN_TYPES(Score), .after = {"Add"}});
}

static void scale(tn_lua_call *call) {
    double factor = call->arguments[1].type ? call->arguments[1].number : 2;
    if (factor < 0) tn_lua_fail(call, "no negative factor");
    tn_lua_return(call, (tn_lua_value){TN_LUA_NUMBER, .number = (double)call->arguments[0].integer * factor});
}

static void add_scale(tn_scripts *scripts) {
    tn_add_lua_function(
        scripts, &(tn_lua_function_desc){.name = "scale", .parameters = "n: integer, by: number?", .run = scale});
}

TEST(lua_and_c_share_a_schedule_and_call_each_other) {
    write_game("system{name = 'Show', reads = {'Score'}, after = 'Double', run = function() "
               "print(resource('Score').points) end}\n"
               "system{name = 'Add', writes = {'Score', 'Kit'}, consumes = {'Poke'}, run = function()\n"
               "  for poke in signals('Poke') do resource('Score').points = poke.force poke.target.Kit.word = 'ow' .. "
               "poke.force end end}\n"
               "function on_start() publish('Poke', {target = spawn('rat'), force = 5}) end\n"
               "function sum(t) save_game('slot') return {total = scale(t[1] + t.more)} end");
    playing *game = new_game();
    game->add_functions = add_scale;
    game->add_systems = add_doubling;
    assert_true(try_to_start(game));
    run_ticks(game, 1);
    assert_printed(game, "10\n");

    tn_step *writer = tn_writer(game->runtime, NULL);
    const tn_lua_value items[] = {{TN_LUA_INTEGER, .integer = 1}, {TN_LUA_INTEGER, .integer = 2, .key = "more"}};
    const tn_lua_value table = {TN_LUA_TABLE, .items = items, .count = 2};
    tn_lua_value result;
    assert_int_equal(tn_call_lua(game->scripts, writer,
                                 &(tn_call_lua_desc){.function = "sum", .arguments = &table, .count = 1}, &result),
                     TN_OK);
    assert_string_equal(result.items[0].key, "total");
    assert_true(result.items[0].number == 6);
    tn_request request = tn_next_request(game->scripts);
    assert_string_equal(request.name, "slot");
    assert_int_equal(tn_next_request(game->scripts).kind, TN_NO_REQUEST);
    assert_int_equal(tn_run_lua(game->scripts, writer, "query('Kit')().Kit.word, type(sum)", true), TN_OK);
    assert_printed(game, "ow5\tfunction\n");
    assert_silent(&game->log);
    assert_int_not_equal(tn_run_lua(game->scripts, writer, "scale('x')", true), TN_OK);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "`n: integer`");
    assert_int_not_equal(tn_run_lua(game->scripts, writer, "scale(1, -1)", true), TN_OK);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "no negative factor");
    end_game(game);
}

TEST(a_sensor_sees_what_a_callback_does) {
    write_game("sensor('hurt', function(e) print('sensor', sees(e, {x = 40, y = 8})) return 0 end)\n"
               "function on_start() state = {bat = spawn('bat', 8, 8)} blank_layer('walls', 3, 2, 16, 16, {solid = "
               "true}) end\n"
               "function on_update() set_tile('walls', 1, 0, tick() % 2) print(sees(state.bat, {x = 40, y = 8})) end\n"
               "system{name = 'Stray', run = function() if tick() == 3 then path({0, 0}, {9, 9}) end end}");
    put_scratch_file("game/tenet.yaml", "name: game\nrequires: [stage]\n");
    put_scratch_file("game/content/bat.yaml", bat);
    put_scratch_file("game/behaviours/bat.lua", "");
    playing *game = start_game(NULL);
    run_ticks(game, 3);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "may search for a path");
    assert_printed(game, "false\nsensor\tfalse\ntrue\nsensor\ttrue\nfalse\nsensor\tfalse\n");
    end_game(game);
}

TEST(the_stage_helpers) {
    write_game(
        "function on_start() state = {a = spawn('rat', 8, 8), b = spawn('rat', 40, 8), c = spawn('elder', 9, 8)}\n"
        "  blank_layer('walls', 3, 2, 16, 16, {solid = true}) set_tile('walls', 1, 0, 1) end\n"
        "function on_update() local a, b, c = state.a, state.b, state.c\n"
        "  print(tile_at('walls', 1, 0), tile_at('walls', -1, 1 << 40), sees(a, b), sees(a, {x = 8, y = 24}), #path(a, "
        "b) > 1)\n"
        "  print(within(50, 8, 99, 'Beast')[1] == b, #within(0, 8, 9))\n"
        "  say(c, 'hello') set_animation(c, 'nod') print(resource('SpokenLine').text, c.Sprite.animation)\n"
        "  say(a, 'hello') end");
    put_scratch_file("game/tenet.yaml", "name: game\nrequires: [stage]\n");
    put_scratch_file("game/content/elder.yaml", "beings: {elder: {Dialogue: {lines: [{tag: hello, text: Hi}]},\n"
                                                "  Sprite: {animations: [{name: nod, frames: [0]}]}}}");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "say needs a Dialogue, which 'rat' lacks");
    assert_printed(game, "1\t0\tfalse\ttrue\ttrue\ntrue\t2\nHi\tnod\n");
    end_game(game);
}

TEST(a_gameplay_test_presses_keys_and_outlasts_a_pause) {
    write_game("function on_update() if pressed('jump') then suspend(true) resource('Score').points = tick() end end");
    put_scratch_file("game/tests/a.lua", "press('jump') wait(1) assert(resource('Score').points == 2)");
    put_scratch_file("game/tests/b.lua", "\nwait_for('DoorOpened')");
    playing *game = start_game(NULL);
    assert_int_equal(tn_run_lua_test(game->scripts, game->runtime, 0, 50), TN_OK);
    assert_int_equal(tn_run_lua_test(game->scripts, game->runtime, 1, 50), TN_TEST_FAILED);
    assert_int_equal(game->log.items[0].line, 2);
    assert_heard(&game->log, TN_TEST_FAILED, "still waits");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(previous_values_and_a_main_world_that_is_not_fixed),
          SCRATCH_CASE(entities_and_components_cost_no_allocation),
          SCRATCH_CASE(each_allocation_of_the_set_up_may_fail), SCRATCH_CASE(fields_read_back_what_was_written),
          SCRATCH_CASE(each_mistake_says_what_and_where),
          SCRATCH_CASE(a_repeating_error_is_reported_once_with_its_callers),
          SCRATCH_CASE(a_top_level_only_defines_things), SCRATCH_CASE(functions_on_beings_are_inherited_one_by_one),
          SCRATCH_CASE(sensors_and_state_callbacks), SCRATCH_CASE(a_sensor_changes_nothing),
          SCRATCH_CASE(lua_and_c_share_a_schedule_and_call_each_other), SCRATCH_CASE(the_stage_helpers),
          SCRATCH_CASE(a_sensor_sees_what_a_callback_does),
          SCRATCH_CASE(a_gameplay_test_presses_keys_and_outlasts_a_pause))
