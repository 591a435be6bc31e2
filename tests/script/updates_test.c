// Behaviours' updates, which run many to an entry. Each must still be a call of its own.
#include "playing.h"

#include <locale.h>

static void write_crowd(const char *on_start, const char *first, const char *second) {
    char script[256];
    (void)snprintf(script, sizeof script,
                   "function on_start() for i, being in ipairs{%s} do spawn(being, {Health = {max = i}}) end end",
                   on_start);
    write_game(script);
    put_scratch_file("game/content/crowd.yaml", "beings:\n"
                                                "  native: {$concepts: [Behaviour]}\n"
                                                "  a: {Health: {max: 0}, Script: {use: first.lua}}\n"
                                                "  b: {Health: {max: 0}, Script: {use: second.lua}}\n"
                                                "  all: {$prototype: a, Script: {also: [native, second.lua]}}\n");
    put_scratch_file("game/behaviours/first.lua", first);
    put_scratch_file("game/behaviours/second.lua", second);
}

static const char speak[] = "function on_update(self) print('second', self.Health.max) end";

TEST(each_has_a_whole_budget) {
    write_crowd("'a', 'a', 'a', 'a'", "function on_update(self) for _ = 1, 600000 do end print(self.Health.max) end",
                "");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_silent(&game->log);
    assert_printed(game, "1\n2\n3\n4\n");
    end_game(game);
}

TEST(a_mistake_stops_one_call) {
    write_crowd("'a', 'a', 'a', 'b'",
                "function on_update(self)\n assert(self.Health.max ~= 2, 'two') print(self.Health.max) end", speak);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_int_equal(game->log.items[0].line, 2);
    assert_heard(&game->log, TN_SCRIPT_ERROR, "two");
    assert_printed(game, "1\n3\nsecond\t4\n");
    end_game(game);
}

TEST(an_overrun_switches_off_one_callback_at_once) {
    write_crowd("'a', 'a', 'b', 'a', 'b'",
                "function on_update(self) print(self.Health.max) while self.Health.max == 2 do end end", speak);
    playing *game = start_game(NULL);
    run_ticks(game, 2);
    assert_heard(&game->log, TN_SCRIPT_OVERRAN, "budget");
    assert_printed(game, "1\n2\nsecond\t3\nsecond\t5\nsecond\t3\nsecond\t5\n");
    end_game(game);
}

TEST(the_next_call_sees_what_the_last_one_changed) {
    write_crowd(
        "'a', 'a', 'a', 'a', 'a', 'a'",
        "function on_update()\n"
        "  for e in query('Health') do\n"
        "    if e.Health.max == 2 then e:destroy() elseif e.Health.max == 3 then e.Script.use = 'second.lua' end\n"
        "  end\n"
        "  function on_update(self) print('new', self.Health.max) on_update = nil end\n"
        "end",
        speak);
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    assert_silent(&game->log);
    assert_printed(game, "second\t3\nnew\t4\n");
    end_game(game);
}

typedef struct witness {
    playing *game;
    locale_t locale; // the program's
} witness;

static witness watching;

static void update_natively(tn_step *step, tn_entity self) {
    (void)self;
    const witness *own = step->user;
    assert_ptr_equal(own, &watching);
    assert_true(uselocale((locale_t)0) == own->locale);
    assert_int_equal(tn_run_lua(own->game->scripts, step, "print('native')", false), TN_OK);
}

static void add_native(tn_setup *setup) {
    tn_add_behaviour(setup, &(tn_behaviour_desc){.being = "native", .on_update = update_natively, .user = &watching});
}

TEST(one_in_c_runs_in_its_turn_and_under_the_programs_locale) {
    write_crowd("'a', 'all', 'all', 'b'", "function on_update(self) print('first', self.Health.max) end", speak);
    playing *game = new_game();
    watching = (witness){game, uselocale((locale_t)0)};
    game->add_systems = add_native;
    assert_true(try_to_start(game));
    run_ticks(game, 1);
    assert_silent(&game->log);
    assert_printed(game, "first\t1\nfirst\t2\nnative\nsecond\t2\nfirst\t3\nnative\nsecond\t3\nsecond\t4\n");
    assert_true(uselocale((locale_t)0) == watching.locale);
    end_game(game);
}

static uint64_t hash_after_showing(const char *body, tn_status status) {
    char script[256];
    (void)snprintf(script, sizeof script,
                   "function nap() wait(9) end\n"
                   "system{name = 'Show', world = 'view', run = function() print('ran') %s end}",
                   body);
    write_game(script);
    put_scratch_file("game/tenet.yaml",
                     "name: game\nworlds: {game: {}, view: {group: PostFrame, presentation: true}}\n");
    playing *game = start_game(NULL);
    run_ticks(game, 2);
    if (status) assert_heard(&game->log, status, "");
    assert_printed(game, status == TN_SCRIPT_OVERRAN ? "ran\n" : "ran\nran\n");
    uint64_t hash = tn_hash(game->runtime);
    end_game(game);
    return hash;
}

TEST(nothing_that_presentation_does_is_state) {
    uint64_t untouched = hash_after_showing("", TN_OK);
    assert_int_equal(hash_after_showing("while true do end", TN_SCRIPT_OVERRAN), untouched);
    assert_int_equal(hash_after_showing("start(nap)", TN_SCRIPT_ERROR), untouched);
    assert_int_equal(hash_after_showing("math.random()", TN_OK), untouched);
}

RUN_TESTS(SCRATCH_CASE(nothing_that_presentation_does_is_state), SCRATCH_CASE(each_has_a_whole_budget),
          SCRATCH_CASE(a_mistake_stops_one_call), SCRATCH_CASE(an_overrun_switches_off_one_callback_at_once),
          SCRATCH_CASE(the_next_call_sees_what_the_last_one_changed),
          SCRATCH_CASE(one_in_c_runs_in_its_turn_and_under_the_programs_locale))
