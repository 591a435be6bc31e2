// Objects, functions and modules, through saves and reloads. Each case is a habit of people's libraries.
#include "playing.h"

#include "script/persist/saving.h"

#include <stdlib.h>

static const char counter[] = "local Counter = {} Counter.__index = Counter\n"
                              "function Counter.new(n) return setmetatable({n = n or 0, past = {}}, Counter) end\n"
                              "function Counter:up() self.n = self.n + 1 self.past[self.n] = true return self.n end\n"
                              "function Counter.__add(a, b) return Counter.new(a.n + b.n) end\n"
                              "return Counter";

static void write_in_format(const char *script, int format) {
    write_game(script);
    put_scratch_file("game/scripts/counter.lua", counter);
    if (format == 2) put_scratch_file("game/tenet.yaml", "name: game\nformat: 2\ntick_rate: 10\n");
}

static void save_and_load(playing *game) {
    gathered save = {0};
    assert_int_equal(tn_save(game->runtime, output_into(&save)), TN_OK);
    assert_int_equal(tn_load(game->runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
    free(save.text);
}

// A game that is saved and loaded after each of four ticks prints this, and has the hashes of one that never is.
static void expect_to_last(const char *script, const char *printed) {
    for (int format = 1; format <= 2; format++) {
        write_in_format(script, format);
        playing *steady = start_game(NULL);
        playing *loaded = start_game(NULL);
        for (int tick = 0; tick < 4; tick++) {
            run_ticks(steady, 1);
            run_ticks(loaded, 1);
            save_and_load(loaded);
            assert_silent(&loaded->log);
            assert_int_equal(tn_hash(loaded->runtime), tn_hash(steady->runtime));
        }
        assert_printed(steady, printed);
        assert_printed(loaded, printed);
        end_game(loaded);
        end_game(steady);
    }
}

TEST(an_instance_keeps_its_class_wherever_that_is_named) {
    expect_to_last(
        "local Counter = require 'counter' state = state or {c = Counter.new()}\n"
        "function on_update() print((state.c + state.c).n, state.c:up(), getmetatable(state.c) == Counter) end",
        "0\t1\ttrue\n2\t2\ttrue\n4\t3\ttrue\n6\t4\ttrue\n");
    // No function holds this local, and the file ends in a tail call.
    expect_to_last("local Bell = {} Bell.__index = Bell function Bell:ring() return 'ding' end\n"
                   "state = state or {bell = setmetatable({}, Bell)}\n"
                   "function on_update() print(state.bell:ring()) end return (function() end)()",
                   "ding\nding\nding\nding\n");
    expect_to_last("do local hidden = {__len = function() return 7 end}\n"
                   "function make() return setmetatable({}, hidden) end end\n"
                   "function on_start() state = {it = make()} end function on_update() print(#state.it) end",
                   "7\n7\n7\n7\n");
}

TEST(a_metatable_made_for_each_instance_is_saved_as_data) {
    expect_to_last("local Dog = {} function Dog:bark() self.n = self.n + 1 return self.n end\n"
                   "state = state or {} state.dog = state.dog or setmetatable({n = 0}, {__index = Dog})\n"
                   "local dog = state.dog\n"
                   "function on_update() print(dog:bark(), getmetatable(dog).__index == Dog) end",
                   "1\ttrue\n2\ttrue\n3\ttrue\n4\ttrue\n");
}

TEST(a_class_may_be_a_value_and_be_made_by_a_factory) {
    expect_to_last("local function class() local methods = {} methods.__index = methods\n"
                   "  return setmetatable({__methods = methods}, {__newindex = methods,\n"
                   "    __call = function(c) return setmetatable({class = c}, methods) end}) end\n"
                   "local Cat = class() function Cat:say() return 'mew' end local Counter = require 'counter'\n"
                   "function on_start() state = {cat = Cat(), c = Counter.new(), kind = Counter} end\n"
                   "function on_update() print(state.cat:say(), state.cat.class == Cat, state.c:up(),\n"
                   "  state.kind == Counter) end",
                   "mew\ttrue\t1\ttrue\nmew\ttrue\t2\ttrue\nmew\ttrue\t3\ttrue\nmew\ttrue\t4\ttrue\n");
}

TEST(functions_last_as_values_and_as_keys) {
    expect_to_last("local function one() return 1 end local list = {function() return 2 end}\n"
                   "function on_start() state = {a = one, b = list[1], c = math.abs, by = {[one] = 'x'}} end\n"
                   "function on_update() print(state.a() + state.b() + state.c(-3), state.by[one]) end",
                   "6\tx\n6\tx\n6\tx\n6\tx\n");
}

TEST(tables_as_keys_keep_their_order) {
    expect_to_last("function on_start() local a, b, c = {'a'}, {'b'}, {'c'}\n"
                   "  state = {first = {c, b}, last = a, set = setmetatable({[b] = 1, [c] = 1}, {__mode = 'k'})} end\n"
                   "function on_update() if tick() == 3 then state.set[state.last] = 1 state.set[{'d'}] = 1 end\n"
                   "  local text = '' for key in pairs(state.set) do text = text .. key[1] end print(text) end",
                   "bc\nbc\nabcd\nabcd\n");
}

TEST(a_table_of_the_top_level_that_play_put_in_state_stays_one_table) {
    expect_to_last("local Menu = {chosen = 0} function Menu:update() self.chosen = self.chosen + 1 end\n"
                   "local hero = require('counter').new() state = state or {mode = Menu}\n"
                   "function on_start() state.hero = hero end\n"
                   "function on_update() state.mode:update() hero:up()\n"
                   "  print(state.mode == Menu, Menu.chosen, state.hero.n) end",
                   "true\t1\t1\ntrue\t2\t2\ntrue\t3\t3\ntrue\t4\t4\n");
}

TEST(data_with_underscores_in_its_keys_is_no_class) {
    expect_to_last("local room = {__tags = {}, n = 0} function on_start() state = {room = room} end\n"
                   "function on_update() state.room.n = state.room.n + 1 print(state.room.n) end",
                   "1\n2\n3\n4\n");
}

TEST(a_top_level_can_use_the_objects_that_it_loaded) {
    expect_to_last("local Box = {} Box.__index = Box function Box:size() return self.n end\n"
                   "function Box.__add(a, b) return a.n + b.n end local function five() return 5 end\n"
                   "state = state or {a = setmetatable({n = 1}, Box), b = setmetatable({n = 2}, Box), f = five}\n"
                   "local f = state.f local sum = state.a:size() + (state.b + state.b) + f()\n"
                   "function on_update() print(sum, f()) end",
                   "10\t5\n10\t5\n10\t5\n10\t5\n");
}

TEST(a_sequence_takes_functions_and_objects_and_changes_them_once) {
    expect_to_last("function after(s, fn) wait(s) fn() end local function boom() print('boom') end\n"
                   "function count(c) while true do print(c:up()) wait(0.1) end end\n"
                   "function on_start() state = {c = require('counter').new()}\n"
                   "  start(after, 0.2, boom) start(count, state.c) end",
                   "1\n2\nboom\n3\n4\n");
}

TEST(a_sequence_may_go_by_the_fields_that_it_changes) {
    expect_to_last("function job(c) while c.n < 3 do local n = c:up() wait(0.1) print(n) end end\n"
                   "function on_start() start(job, require('counter').new()) end",
                   "1\n2\n3\n");
}

TEST(an_object_that_a_sequence_made_is_the_one_in_state) {
    expect_to_last("local Counter = require 'counter' state = {}\n"
                   "function job() local c = Counter.new() local box = {c} state.c = c\n"
                   "  while true do wait(0.1) box[1]:up() print(c == state.c, c.n) end end\n"
                   "function on_start() start(job) end function on_update() state.c:up() end",
                   "true\t3\ntrue\t5\ntrue\t7\n");
}

TEST(an_instance_may_hold_a_callable_table_of_its_library) {
    put_scratch_file("game/scripts/clock.lua",
                     "local Clock = {} Clock.__index = Clock\n"
                     "Clock.ease = setmetatable({}, {__call = function() return 'eased' end})\n"
                     "function Clock.new() return setmetatable({ease = Clock.ease}, Clock) end return Clock");
    expect_to_last(
        "state = state or {clock = require('clock').new()} function on_update() print(state.clock.ease()) end",
        "eased\neased\neased\neased\n");
}

TEST(what_play_made_is_an_error_that_names_its_place) {
    playing *game = start_game("function after(s, fn) wait(s) fn() end\n"
                               "function on_start() kept = function() end\n"
                               "  state = {box = setmetatable({}, {__call = kept})} end");
    run_ticks(game, 1);
    end_game(fork_by_save(game));
    assert_heard(&game->log, TN_UNSAVED_VALUE,
                 "getmetatable(state.box).__call holds a function (game/scripts/main.lua:2)");
    tn_run_lua(game->scripts, tn_writer(game->runtime, NULL), "state.box = nil start(after, 1, kept)", false);
    assert_int_equal(tn_save_file(game->runtime, "late.save"), TN_OK);
    assert_heard(&game->log, TN_UNSAVED_VALUE, "the sequence after: arguments[2] holds a function");
    end_game(game);
}

static void write_version(const char *class_name, int version) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "%s = {} local C = %s C.__index = C function C:get() return %d end\n"
                   "local orc = {hp = %d, roar = function() return %d end} function f() return %d end\n"
                   "function on_start() state = {c = setmetatable({}, C), f = f, kind = orc} end\n"
                   "function on_update() print(state.c.get and state.c:get(), state.f(), state.kind.hp,\n"
                   "  state.kind.roar(), state.kind == orc) end",
                   class_name, class_name, version, version, version, version);
    write_in_format(script, 2);
}

TEST(an_old_save_and_a_reload_both_get_the_newest_code) {
    write_version("Thing", 1);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    write_version("Thing", 2);
    playing *fork = fork_by_save(game);
    assert_true(reload(game));
    assert_int_equal(tn_hash(fork->runtime), tn_hash(game->runtime));
    run_ticks(game, 1);
    run_ticks(fork, 1);
    assert_printed(game, "1\t1\t1\t1\ttrue\n2\t2\t2\t2\ttrue\n");
    assert_printed(fork, "2\t2\t2\t2\ttrue\n");
    save_and_load(game);
    assert_silent(&game->log);
    end_game(fork);

    write_version("Other", 3);
    fork = start_game(NULL);
    assert_int_equal(tn_load(fork->runtime, &(tn_load_desc){.path = "fork.save"}), TN_NO_PLACE);
    assert_contains(fork->log.items[0].message, "Thing of game/scripts/main.lua");
    assert_int_equal(tn_load(fork->runtime, &(tn_load_desc){.path = "fork.save", .drop_missing = true}), TN_OK);
    run_ticks(fork, 1);
    assert_printed(fork, "nil\t3\t3\t3\ttrue\n");
    end_game(fork);
    end_game(game);
}

TEST(a_sequence_may_be_any_function_that_has_a_path) {
    expect_to_last("local Counter = require 'counter' local Quest = {}\n"
                   "local function knock() wait(0.1) print('local') end\n"
                   "function Quest.ask(n) wait(0.1) print('field', n) if n < 2 then again(n + 1) end end\n"
                   "function Counter:climb() self:up() wait(0.3) print('method', self:up(), self == state.c) end\n"
                   "function on_start()\n"
                   "  state = {c = Counter.new()} start(knock) start(Quest.ask, 1) start(state.c.climb, state.c)\n"
                   "end",
                   "local\nfield\t1\nfield\t2\nmethod\t2\ttrue\n");
}

TEST(a_sequence_whose_path_is_gone_is_lost_by_that_name) {
    static const char rest[] = "function on_sequence_lost(name, n) print(name, n) end";
    char script[256];
    (void)snprintf(script, sizeof script,
                   "Quest = {ask = function() wait(9) end} function on_start() start(Quest.ask, 4) end %s", rest);
    playing *game = start_game(script);
    run_ticks(game, 1);
    write_game(rest);
    playing *fork = fork_by_save(game);
    assert_heard(&fork->log, TN_SEQUENCE_LOST, "the sequence Quest.ask was dropped");
    run_ticks(fork, 1);
    assert_printed(fork, "Quest.ask\t4\n");
    end_game(fork);
    end_game(game);
}

static uint64_t hash_with_a_sequence_of(const char *function, int format) {
    char script[128];
    (void)snprintf(script, sizeof script, "local function nap() wait(9) end function on_start() start(%s) end",
                   function);
    write_in_format(script, format);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    uint64_t hash = tn_hash(game->runtime);
    end_game(game);
    return hash;
}

// The first release gave no name to either.
TEST(only_format_2_hashes_the_path_of_a_sequence) {
    for (int format = 1; format <= 2; format++) {
        bool is_same =
            hash_with_a_sequence_of("nap", format) == hash_with_a_sequence_of("function() nap() end", format);
        assert_int_equal(is_same, format == 1);
    }
}

TEST(what_a_sequence_made_stays_one_table_however_deep_it_is_put) {
    static const char *const ways[] = {
        "local mine = Counter.new() state.box = {pet = mine} local function saved() return state.box.pet end",
        ("local mine = {n = 0} local c = Counter.new() c.bag = mine state.c = c\n"
         "local function saved() return state.c.bag end"),
        "local mine = Counter.new() state.old.friend = mine local function saved() return state.old.friend end",
    };
    for (size_t i = 0; i < TN_COUNT_OF(ways); i++) {
        char script[1024];
        (void)snprintf(script, sizeof script,
                       "local Counter = require 'counter' state = state or {old = Counter.new()}\n"
                       "function job() %s local own = {{mine}}\n"
                       "  for _ = 1, 3 do wait(0.1) mine.n = mine.n + 1 print(saved().n, own[1][1] == saved()) end\n"
                       "end function on_start() start(job) end",
                       ways[i]);
        expect_to_last(script, "1\ttrue\n2\ttrue\n3\ttrue\n");
    }
}

TEST(a_replay_leaves_alone_the_objects_that_it_reaches_by_name) {
    expect_to_last("local Counter = require 'counter' state = state or Counter.new()\n"
                   "function job() state:up() wait(9) end function on_start() start(job) end\n"
                   "function on_update() print(state.n) end",
                   "1\n1\n1\n1\n");
    expect_to_last("local score = require 'counter'.new() state = state or {score = score}\n"
                   "function job() score:up() wait(9) end function on_start() start(job) start(job) end\n"
                   "function on_update() print(state.score.n) end",
                   "2\n2\n2\n2\n");
}

static const char safes[] = "local secrets = setmetatable({}, {__mode = 'k'})\n"
                            "local Safe = {} Safe.__index = Safe\n"
                            "local function new(inner)\n"
                            "  local safe = setmetatable({}, Safe) secrets[safe] = {n = 0, inner = inner} return safe\n"
                            "end\n"
                            "function Safe:up()\n"
                            "  local my = secrets[self] my.n = my.n + 1 return my.inner and my.inner:up() or my.n\n"
                            "end\n";

TEST(a_weak_table_keeps_its_entries_for_saved_objects) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "%s function job(safe) wait(0.3) print('job', safe:up()) end\n"
                   "function on_start() state = {safe = new(new())} local own = new() own:up() start(job, own) end\n"
                   "function on_update() print(state.safe:up()) end",
                   safes);
    expect_to_last(script, "1\n2\n3\n4\njob\t2\n");
}

static void write_safes(int version) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "%s function on_start() state = {safe = new(new())} end\n"
                   "function on_update() print(%d, state.safe:up()) end",
                   safes, version);
    write_game(script);
}

TEST(a_weak_table_keeps_them_through_reloads_and_is_missed_when_gone) {
    write_safes(0);
    playing *game = start_game(NULL);
    for (int version = 1; version <= 3; version++) {
        run_ticks(game, 1);
        write_safes(version);
        assert_true(reload(game));
    }
    save_and_load(game);
    run_ticks(game, 1);
    assert_printed(game, "0\t1\n1\t2\n2\t3\n3\t4\n");
    write_game("Safe = {__index = {}}");
    playing *fork = fork_by_save(game);
    assert_heard(&fork->log, TN_NO_PLACE, "entries of secrets of game/scripts/main.lua");
    end_game(fork);
    end_game(game);
}

// Three ticks with a reload after each, and one more after a save and a load, print this.
static void expect_through_reloads(const char *script, const char *printed) {
    write_in_format(script, 2);
    playing *game = start_game(NULL);
    for (int version = 0; version < 3; version++) {
        run_ticks(game, 1);
        char edited[1024];
        (void)snprintf(edited, sizeof edited, "%s -- %d", script, version);
        put_scratch_file("game/scripts/main.lua", edited);
        assert_true(reload(game));
    }
    save_and_load(game);
    run_ticks(game, 1);
    assert_printed(game, printed);
    end_game(game);
}

TEST(a_class_keeps_the_metamethods_that_its_constructor_gave_it) {
    static const char script[] =
        "local Beast = {legs = 4}\n"
        "local function show(self) return self.name end\n"
        "function Beast:new(o) self.__index = self self.__tostring = show return setmetatable(o or {}, self) end\n"
        "local Bird = Beast:new{legs = 2}\n"
        "local Base = {eyes = 8} local Spider = setmetatable({}, Base) Spider.__index = Spider\n"
        "function on_start()\n"
        "  Base.__index = Base state = {Bird:new{name = 'tit'}, setmetatable({}, Spider)}\n"
        "end\n"
        "function on_update() print(state[1], state[1].legs, state[2].eyes) end";
    static const char printed[] = "tit\t2\t8\ntit\t2\t8\ntit\t2\t8\ntit\t2\t8\n";
    expect_to_last(script, printed);
    expect_through_reloads(script, printed);
}

TEST(a_reload_keeps_a_top_levels_object_one_with_that_in_state) {
    expect_through_reloads("local score = require 'counter'.new() state = state or {score = score}\n"
                           "function on_update() print(score:up(), state.score == score) end",
                           "1\ttrue\n2\ttrue\n3\ttrue\n4\ttrue\n");
}

TEST(a_reload_changes_nothing_that_a_top_level_only_took_from_state) {
    static const char *const makers[] = {"function(n) return {n = n, act = print} end", "require 'counter'.new"};
    for (size_t i = 0; i < TN_COUNT_OF(makers); i++) {
        char script[512];
        (void)snprintf(script, sizeof script,
                       "local new = %s state = state or {new(1), new(2)} local first = state[1]\n"
                       "function on_update() state[1], state[2] = state[2], state[1] print(state[1].n, state[2].n) end",
                       makers[i]);
        expect_through_reloads(script, "2\t1\n1\t2\n2\t1\n1\t2\n");
    }
}

TEST(what_play_wrote_before_a_reload_is_still_plays_after_it) {
    expect_through_reloads("local Menu = {item = 1, draw = print} state = state or {}\n"
                           "function on_start() state.mode = Menu Menu.item = 3 end\n"
                           "function on_update() print(state.mode.item, Menu.item) end",
                           "3\t3\n3\t3\n3\t3\n3\t3\n");
    // After a load the local names a saved object, which no top level defined.
    expect_to_last("state = state or {} local boss = state.boss or require 'counter'.new() boss.past = nil\n"
                   "function on_start() boss.n = 5 state.boss = boss end\n"
                   "function on_update() state.dead, state.boss = state.dead or boss, tick() < 2 and boss or nil\n"
                   "  print(state.dead.n) end",
                   "5\n5\n5\n5\n");
}

static void write_sword(int damage) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "local Item = {} Item.__index = Item local SWORD = setmetatable({damage = %d}, Item)\n"
                   "function on_start() state = {hand = SWORD} end\n"
                   "function on_update() print(state.hand == SWORD, SWORD.damage) end",
                   damage);
    write_game(script);
}

TEST(an_instance_that_play_left_alone_takes_its_newest_values) {
    write_sword(3);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    write_sword(4);
    assert_true(reload(game));
    run_ticks(game, 1);
    assert_printed(game, "true\t3\ntrue\t4\n");
    write_sword(5);
    playing *fork = fork_by_save(game);
    run_ticks(fork, 1);
    assert_printed(fork, "true\t5\n");
    end_game(fork);
    end_game(game);
}

TEST(a_new_game_and_a_load_give_a_function_the_same_path) {
    expect_to_last("local function walk() return 'on' end hero = {act = walk} state = state or {hero = hero}\n"
                   "function on_update() print(state.hero.act()) end",
                   "on\non\non\non\n");
    expect_to_last("Modes = {idle = {act = function() return 'z' end}} Hero = {mode = Modes.idle, hit = print}\n"
                   "state = state or {hero = Hero} function on_update() print(state.hero.mode.act()) end",
                   "z\nz\nz\nz\n");
}

TEST(only_format_2_hashes_code) {
    static const char *const lines[] = {"state.f = math.abs", "setmetatable(state.t, require 'counter')",
                                        "state.t[{}] = 1"};
    for (int format = 1; format <= 2; format++) {
        write_in_format("state = {t = {}}", format);
        playing *game = start_game(NULL);
        for (size_t i = 0; i < TN_COUNT_OF(lines); i++) {
            uint64_t before = tn_hash(game->runtime);
            assert_int_equal(tn_run_lua(game->scripts, tn_writer(game->runtime, NULL), lines[i], false), TN_OK);
            assert_int_equal(tn_hash(game->runtime) == before, format == 1);
        }
        end_game(game);
    }
}

TEST(damage_among_objects_is_refused_or_harmless) {
    write_in_format(
        "local Counter = require 'counter' local Menu = {n = 1, f = print}\n"
        "local names = setmetatable({}, {__mode = 'k'}) local function job(c, f) names[c] = {f} wait(9) end\n"
        "function on_start() state = {c = Counter.new(), m = Menu, [Counter.up] = {[{}] = Counter},\n"
        "  w = setmetatable({}, {__index = Menu})} start(job, state.c, Counter.new) end",
        2);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    tn_step *writer = tn_writer(game->runtime, NULL);
    gathered part = {0};
    assert_int_equal(tn_lua_save(game->scripts, writer, output_into(&part)), TN_OK);
    int refusals = 0;
    for (size_t at = 0; at < part.size; at++) {
        char flip = (char)(1 << at % 3);
        part.text[at] = (char)(part.text[at] ^ flip);
        refusals += tn_lua_load(game->scripts, writer, part.text, part.size, true) != TN_OK;
        game->log.count = 0;
        part.text[at] = (char)(part.text[at] ^ flip);
    }
    assert_in_range(refusals, 10, part.size - 1);
    free(part.text);
    end_game(game);
}

// ---- Reloads ----

static void expect_after_reload(playing *game, const char *path, const char *text, const char *printed) {
    if (text) put_scratch_file(path, text);
    if (!text) assert_int_equal(remove(path), 0);
    assert_true(reload(game));
    run_ticks(game, 1);
    assert_printed(game, printed);
}

#define RULES                                                                                                          \
    "local hooks, list = {}, {} for i = 1, 999 do list[i] = {n = 1} end return {list = list, hooks = hooks, damage = " \
    "function() return 10 end}"
#define DOUBLE "local r = require 'rules' local old = r.damage r.damage = function() return old() * 2 end"
#define ADD "local r = require 'rules' local old = r.damage r.damage = function() return old() + 1 end"
#define HOOK "local r = require 'front'.rules r.list[500].n = r.list[500].n * 3 table.insert(r.hooks, print)"

TEST(a_file_that_changes_another_has_done_so_once) {
    write_game("local r = require 'rules' function on_update() print(r.damage(), r.list[500].n, #r.hooks) end");
    put_scratch_file("game/scripts/rules.lua", RULES);
    put_scratch_file("game/scripts/front.lua", "return {rules = require 'rules'}");
    put_scratch_file("game/scripts/x2.lua", DOUBLE);
    playing *game = start_game(NULL);
    expect_after_reload(game, "game/scripts/x2.lua", DOUBLE " -- edited", "20\t1\t0\n");
    expect_after_reload(game, "game/scripts/rules.lua", RULES " -- edited", "20\t1\t0\n");
    expect_after_reload(game, "game/scripts/x1.lua", ADD, "22\t1\t0\n");
    expect_after_reload(game, "game/scripts/x3.lua", HOOK, "22\t3\t1\n");
    expect_after_reload(game, "game/scripts/x3.lua", HOOK " -- edited", "22\t3\t1\n");
    expect_after_reload(game, "game/scripts/x2.lua", NULL, "11\t3\t1\n");
    expect_after_reload(game, "game/scripts/x1.lua", "", "10\t3\t1\n");
    end_game(game);
}

#define WRAPS                                                                       \
    "local abs, say = math.abs, print function math.abs(n) return abs(n) + 1 end\n" \
    "function print(...) say('>', ...) end local next_id = require 'ids'\n"         \
    "function on_update() print(math.abs(-1), gone ~= nil, next_id()) end\n"

TEST(a_file_starts_over_and_one_that_it_only_uses_does_not) {
    write_game(WRAPS "function gone() end");
    put_scratch_file("game/scripts/ids.lua", "local n = 0 return function() n = n + 1 return n end");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    expect_after_reload(game, "game/scripts/main.lua", WRAPS, ">\t2\ttrue\t1\n>\t2\tfalse\t2\n");
    end_game(game);
}

// ---- Modules ----

TEST(a_module_gets_its_name_and_a_folder_its_init) {
    write_game("print(require 'geo', require 'geo.init', require 'both', require 'both/init')");
    put_scratch_file("game/scripts/geo/init.lua", "return ... .. '+' .. require(... .. '.shapes')");
    put_scratch_file("game/scripts/geo/shapes.lua", "return (...)");
    put_scratch_file("game/scripts/both.lua", "return (...)");
    put_scratch_file("game/scripts/both/init.lua", "return (...)");
    put_scratch_file("game/content/early.lua", "assert(require 'geo' == 'geo+geo.shapes') return {}");
    playing *game = start_game(NULL);
    assert_printed(game, "geo+geo.shapes\tgeo+geo.shapes\tboth\tboth.init\n");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(an_instance_keeps_its_class_wherever_that_is_named),
          SCRATCH_CASE(a_metatable_made_for_each_instance_is_saved_as_data),
          SCRATCH_CASE(a_class_may_be_a_value_and_be_made_by_a_factory),
          SCRATCH_CASE(functions_last_as_values_and_as_keys), SCRATCH_CASE(tables_as_keys_keep_their_order),
          SCRATCH_CASE(a_table_of_the_top_level_that_play_put_in_state_stays_one_table),
          SCRATCH_CASE(data_with_underscores_in_its_keys_is_no_class),
          SCRATCH_CASE(a_top_level_can_use_the_objects_that_it_loaded),
          SCRATCH_CASE(a_sequence_takes_functions_and_objects_and_changes_them_once),
          SCRATCH_CASE(a_sequence_may_go_by_the_fields_that_it_changes),
          SCRATCH_CASE(an_object_that_a_sequence_made_is_the_one_in_state),
          SCRATCH_CASE(an_instance_may_hold_a_callable_table_of_its_library),
          SCRATCH_CASE(what_play_made_is_an_error_that_names_its_place),
          SCRATCH_CASE(an_old_save_and_a_reload_both_get_the_newest_code), SCRATCH_CASE(only_format_2_hashes_code),
          SCRATCH_CASE(a_sequence_may_be_any_function_that_has_a_path),
          SCRATCH_CASE(a_sequence_whose_path_is_gone_is_lost_by_that_name),
          SCRATCH_CASE(only_format_2_hashes_the_path_of_a_sequence),
          SCRATCH_CASE(what_a_sequence_made_stays_one_table_however_deep_it_is_put),
          SCRATCH_CASE(a_replay_leaves_alone_the_objects_that_it_reaches_by_name),
          SCRATCH_CASE(a_weak_table_keeps_its_entries_for_saved_objects),
          SCRATCH_CASE(a_weak_table_keeps_them_through_reloads_and_is_missed_when_gone),
          SCRATCH_CASE(a_class_keeps_the_metamethods_that_its_constructor_gave_it),
          SCRATCH_CASE(a_reload_keeps_a_top_levels_object_one_with_that_in_state),
          SCRATCH_CASE(a_reload_changes_nothing_that_a_top_level_only_took_from_state),
          SCRATCH_CASE(what_play_wrote_before_a_reload_is_still_plays_after_it),
          SCRATCH_CASE(an_instance_that_play_left_alone_takes_its_newest_values),
          SCRATCH_CASE(a_new_game_and_a_load_give_a_function_the_same_path),
          SCRATCH_CASE(damage_among_objects_is_refused_or_harmless),
          SCRATCH_CASE(a_file_that_changes_another_has_done_so_once),
          SCRATCH_CASE(a_file_starts_over_and_one_that_it_only_uses_does_not),
          SCRATCH_CASE(a_module_gets_its_name_and_a_folder_its_init))
