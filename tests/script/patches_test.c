// Scripts and sequences, when a save meets a later version of its game.
#include "playing.h"

#include "script/vm/machine.h"

#include <stdlib.h>

static void put_manifest(const char *rest) {
    char text[512];
    (void)snprintf(text, sizeof text, "tick_rate: 10\n%s\n", rest);
    put_scratch_file("game/tenet.yaml", text);
}

static void put_main(const char *script) {
    put_scratch_file("game/scripts/main.lua", script);
}

static void save_and_end(playing *game) {
    assert_int_equal(tn_save_file(game->runtime, "old.save"), TN_OK);
    end_game(game);
}

static void play_and_save(int ticks) {
    playing *game = start_game(NULL);
    run_ticks(game, ticks);
    save_and_end(game);
}

static playing *load_game(void) {
    playing *game = start_game(NULL);
    assert_int_equal(tn_load(game->runtime, &(tn_load_desc){.path = "old.save"}), TN_OK);
    return game;
}

static void expect_after_load(int ticks, const char *printed) {
    playing *game = load_game();
    run_ticks(game, ticks);
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

// ---- Packages ----

static const char announcer[] = "function on_start() print('start', tick()) end\n"
                                "function on_upgrade(old) print('from', old, tick()) end\n"
                                "function on_update() print('update') end";

TEST(a_package_that_the_save_does_not_know_starts_once) {
    for (int ticks = 0; ticks < 3; ticks += 2) {
        write_game("");
        play_and_save(ticks);
        put_manifest("name: other\nformat: 2\nversion: 3");
        put_main(announcer);
        save_and_end(load_game()); // which has not ticked, so the call is still owed
        expect_after_load(2, ticks ? "start\t3\nupdate\nupdate\n" : "start\t1\nupdate\nupdate\n");
    }
}

TEST(on_upgrade_is_given_the_oldest_version_that_it_has_not_seen) {
    write_game(announcer);
    put_manifest("name: game\nformat: 2\nversion: 1.0");
    play_and_save(2);
    expect_after_load(1, "update\n");
    put_manifest("name: game\nformat: 2\nversion: 1.1");
    save_and_end(load_game());
    put_manifest("name: sequel\nwas: game\nformat: 2\nversion: 1.2");
    playing *game = load_game();
    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
    run_ticks(game, 2);
    assert_printed(game, "from\t1.0\t3\nupdate\nupdate\n");
    assert_int_equal(tn_restore(game->runtime, snapshot), TN_OK);
    run_ticks(game, 1);
    assert_printed(game, "from\t1.0\t3\nupdate\n");
    tn_snapshot_free(snapshot);
    save_and_end(game);
    expect_after_load(1, "update\n");
}

TEST(in_format_1_upgrade_may_be_an_event) {
    write_game("function on_upgrade(event) print(event.n) end function on_update() emit('Upgrade', {n = 4}) end");
    put_scratch_file("game/content/more.yaml", "events: {Upgrade: {n: integer}}");
    play_and_save(1);
    put_manifest("name: game\nversion: 2");
    expect_after_load(1, "4\n");
    put_manifest("name: game\nformat: 2");
    playing *game = new_game();
    assert_false(try_to_start(game));
    assert_heard(&game->log, TN_NAME_CLASH, "Upgrade and the built-in callback");
    end_game(game);
}

// ---- Earlier names ----

static const char counter[] = "state = state or {n = 0}\n"
                              "function job() wait(0.3) print('job', state.n) end\n"
                              "function on_start() start(job) end function on_update() state.n = state.n + 1 end";

TEST(a_renamed_script_keeps_its_state_and_its_sequences) {
    write_game(counter);
    playing *game = start_game(NULL);
    run_ticks(game, 2);
    assert_int_equal(tn_save_file(game->runtime, "old.save"), TN_OK);
    assert_int_equal(rename("game/scripts/main.lua", "game/scripts/tale.lua"), 0);
    put_manifest("name: sequel\nwas: [game]\nscripts: {tale: {was: [first, main]}}");
    expect_after_load(2, "job\t4\n");
    assert_true(reload(game));
    save_and_end(game);
    put_manifest("name: sequel");
    expect_after_load(2, "job\t4\n");
}

TEST(a_reload_that_drops_state_warns) {
    playing *game = start_game(counter);
    run_ticks(game, 1);
    assert_int_equal(rename("game/scripts/main.lua", "game/scripts/tale.lua"), 0);
    assert_true(reload(game));
    assert_heard(&game->log, TN_NO_PLACE, "drops the state of the script game/scripts/main.lua");
    end_game(game);
}

TEST(a_renamed_behaviour_stays_on_its_entities) {
    write_game("function on_start() spawn('pet') end");
    put_scratch_file("game/content/more.yaml", "beings: {pet: {Script: {use: old.lua}}}");
    put_scratch_file("game/behaviours/old.lua",
                     "state = {n = 0} function on_update() state.n = state.n + 1 print(state.n) end");
    play_and_save(2);
    assert_int_equal(rename("game/behaviours/old.lua", "game/behaviours/new.lua"), 0);
    put_scratch_file("game/content/more.yaml", "beings: {pet: {Script: {use: new.lua}}}");
    put_manifest("name: game\nscripts: {behaviours/new.lua: {was: old}}");
    expect_after_load(1, "3\n");
}

TEST(a_manifest_names_a_script_that_it_lacks) {
    write_game("");
    put_manifest("name: game\nscripts: {mian: {was: old}}");
    playing *game = new_game();
    assert_false(try_to_start(game));
    assert_heard(&game->log, TN_UNKNOWN_KEY, "scripts/main.lua");
    end_game(game);
}

TEST(contents_earlier_names_hold_in_state_and_in_journals) {
    write_game("function job() local e = spawn('elf') local m = e.Mana m.left = m.left + 1\n"
               "  state = {view = m, kind = e:being(), heard = wait_for('Rang')}\n"
               "  if e:being() == 'elf' then wait_for('Rang') end end\n"
               "function on_start() start(job) emit('Rang', {times = 2}) end");
    put_scratch_file("game/content/more.yaml", "aspects: {Mana: {left: integer = 1}}\n"
                                               "events: {Rang: {times: integer}}\nbeings: {elf: {Mana: {}}}");
    play_and_save(1);
    put_main("function job() local e = spawn('fay') local m = e.Magic m.rest = m.rest + 1\n"
             "  state = {view = m, kind = e:being(), heard = wait_for('Tolled')}\n"
             "  if e:being() == 'fay' then wait_for('Tolled') end\n"
             "  print(state.view == e.Magic, state.view.rest, spawn(state.kind):being(), state.heard.count) end\n"
             "function on_update() emit('Tolled', {count = 0}) end");
    put_scratch_file("game/content/more.yaml",
                     "aspects: {Magic: {$was: Mana, rest: {type: integer, default: 1, was: left}}}\n"
                     "events: {Tolled: {$was: Rang, count: {type: integer, was: times}}}\n"
                     "beings: {fay: {$was: elf, Magic: {}}}");
    expect_after_load(1, "true\t2\tfay\t2\n");
}

// ---- state ----

TEST(a_top_level_that_assigns_state_unread_keeps_the_saved_table) {
    const char *scripts[] = {
        "state = {n = 0} function on_update() state.n = state.n + 1 print(state.n) end",
        "local mine = {n = 0} state = mine function on_update() mine.n = mine.n + 1 print(state.n) end",
        "state = {n = 0} local mine = state function on_update() mine.n = mine.n + 1 print(state.n) end",
    };
    for (size_t i = 0; i < TN_COUNT_OF(scripts); i++) {
        write_game(scripts[i]);
        play_and_save(2);
        playing *game = load_game();
        run_ticks(game, 1);
        put_main(scripts[(i + 1) % TN_COUNT_OF(scripts)]);
        assert_true(reload(game));
        run_ticks(game, 1);
        assert_printed(game, "3\n4\n");
        end_game(game);
    }
    put_main("state = {was = state and state.n} function on_update() print(state.was, state.n) state = {n = 9} end");
    expect_after_load(2, "2\tnil\nnil\t9\n");
}

TEST(a_state_that_nearly_fills_the_heap_is_saved_and_loaded) {
    playing *game = start_game("state = {} function on_update()\n"
                               "  for _ = 1, tick() < 6 and 16000 or 0 do state[#state + 1] = {a = 1, b = 2} end\n"
                               "  if tick() == 6 then print(#state) end end");
    run_ticks(game, 5);
    assert_in_range(tn_heap_extent(game->scripts->heap), 20 << 20, 32 << 20);
    assert_silent(&game->log);
    save_and_end(game);
    expect_after_load(1, "80000\n");
}

// ---- Sequences ----

static void put_job(const char *format, const char *word) {
    char body[256];
    char script[512];
    (void)snprintf(body, sizeof body, "%.*s%s%s", (int)strcspn(format, "@"), format, word, strchr(format, '@') + 1);
    (void)snprintf(script, sizeof script,
                   "state = {} local hidden = 0 function job(e) %s wait(0.2) print('done') end\n"
                   "function on_start() hidden = 1 start(job, spawn('rat')) end",
                   body);
    put_main(script);
}

TEST(a_sequence_survives_edits_to_what_it_wrote) {
    const char *bodies[] = {
        "e.Kit.word = 'a@'",
        "e.Health.max = @",
        "state.line = 'a@'",
        "state.quest = {title = 'a@'}",
        "local line = 'a@' e.Kit.word = line",
        "for _, line in ipairs{'a@', 'b'} do print(line) e.Kit.word = line end",
        "local lines = {'a@'} e:grant('Kit', {word = lines[1]})",
        "emit('DoorOpened', {n = @})",
        "spawn('rat', {Kit = {word = 'a@'}})",
    };
    for (size_t i = 0; i < TN_COUNT_OF(bodies); i++) {
        write_game("");
        put_job(bodies[i], "1");
        play_and_save(1);
        put_job(bodies[i], "2");
        save_and_end(load_game());
        put_job(bodies[i], "1");
        expect_after_load(2, "done\n");
    }
}

TEST(an_edit_to_what_a_sequence_does_still_drops_it) {
    const char *edits[][3] = {
        {"e.Health.@ = 1", "max", "now"},
        {"spawn('@')", "rat", "stone"},
        {"@ e.Kit.word = 'a'", "", "tick()"},
        {"wait(@)", "1", "2"},
        {"local n = hidden e.Kit.word = '@'", "a", "b"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(edits); i++) {
        write_game("");
        put_job(edits[i][0], edits[i][1]);
        play_and_save(1);
        put_job(edits[i][0], edits[i][2]);
        playing *game = load_game();
        assert_heard(&game->log, TN_SEQUENCE_LOST, "job was dropped");
        end_game(game);
    }
}

TEST(a_typo_mended_by_a_reload_costs_a_later_save_nothing) {
    write_game("");
    put_job("e.Kit.word = '@'", "teh");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    put_job("e.Kit.word = '@'", "the");
    assert_true(reload(game));
    save_and_end(game);
    expect_after_load(2, "done\n");
}

// The heap is 32 MiB here, and these journals would take twice that.
TEST(endless_loops_run_on_and_cost_a_quest_nothing) {
    playing *game = start_game("state = {n = 0, text = ('x'):rep(500)}\n"
                               "function loop(e) while true do\n"
                               "  e.Kit.word = state.text for _ = 1, 20 do local _ = e.Kit.word end\n"
                               "  state.n = state.n + 1 coroutine.yield() end end\n"
                               "function quest() for _ = 1, 61 do coroutine.yield() end print('quest') end\n"
                               "function on_start() start(quest) for _ = 1, 100 do start(loop, spawn('rat')) end end\n"
                               "function on_late_update() if tick() == 60 then print(state.n) end end");
    run_ticks(game, 60);
    assert_printed(game, "6000\n");
    assert_int_equal(game->log.count, 1);
    assert_heard(&game->log, TN_SEQUENCE_LOST, "again()");
    assert_in_range(game->scripts->vm->journals_weight, 1, 8 << 20);
    save_and_end(game);
    game = load_game();
    run_ticks(game, 2);
    assert_printed(game, "quest\n");
    end_game(game);
}

// ---- Overruns ----

TEST(a_callback_that_overran_runs_again_once_its_code_has_changed) {
    write_game("local work = require 'work' function on_update() work() print('alive') end");
    put_scratch_file("game/scripts/work.lua", "return function() while tick() == 1 do end end");
    play_and_save(2);
    put_scratch_file("game/scripts/other.lua", "-- unrelated");
    assert_int_equal(rename("game/scripts/main.lua", "game/scripts/tale.lua"), 0);
    put_manifest("name: game\nscripts: {tale: {was: main}}");
    expect_after_load(1, "");
    save_and_end(load_game());
    put_scratch_file("game/scripts/work.lua", "return function() end");
    expect_after_load(1, "alive\n");
}

RUN_TESTS(SCRATCH_CASE(a_state_that_nearly_fills_the_heap_is_saved_and_loaded),
          SCRATCH_CASE(a_package_that_the_save_does_not_know_starts_once),
          SCRATCH_CASE(on_upgrade_is_given_the_oldest_version_that_it_has_not_seen),
          SCRATCH_CASE(in_format_1_upgrade_may_be_an_event),
          SCRATCH_CASE(a_renamed_script_keeps_its_state_and_its_sequences),
          SCRATCH_CASE(a_reload_that_drops_state_warns), SCRATCH_CASE(a_renamed_behaviour_stays_on_its_entities),
          SCRATCH_CASE(a_manifest_names_a_script_that_it_lacks),
          SCRATCH_CASE(contents_earlier_names_hold_in_state_and_in_journals),
          SCRATCH_CASE(a_top_level_that_assigns_state_unread_keeps_the_saved_table),
          SCRATCH_CASE(a_sequence_survives_edits_to_what_it_wrote),
          SCRATCH_CASE(an_edit_to_what_a_sequence_does_still_drops_it),
          SCRATCH_CASE(a_typo_mended_by_a_reload_costs_a_later_save_nothing),
          SCRATCH_CASE(endless_loops_run_on_and_cost_a_quest_nothing),
          SCRATCH_CASE(a_callback_that_overran_runs_again_once_its_code_has_changed))
