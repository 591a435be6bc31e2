// What a script can do does not depend on how its text spells it: previous values, sensors' reads, and wait_for.
#include "playing.h"

// Each tick's update sets Health.max to ten times the tick, and from the third on it then runs `ask`.
static void write_asker(const char *ask) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "function on_start() state = {rat = spawn('rat')} end\n"
                   "function on_update() local e = state.rat e['Hea' .. 'lth'].max = 10 * tick()\n"
                   "  if tick() >= 3 then %s end end\n",
                   ask);
    write_game(script);
}

static void expect_ticks(playing *game, int ticks, const char *printed) {
    run_ticks(game, ticks);
    assert_silent(&game->log);
    assert_printed(game, printed);
}

static void type_line(playing *game, const char *line) {
    assert_int_equal(tn_run_lua(game->scripts, tn_writer(game->runtime, NULL), line, true), TN_OK);
}

TEST(previous_is_exact_from_its_first_use_however_it_is_called) {
    static const char *const asks[] = {
        "print(e:previous('Health').max)",           "print(e.previous(e, 'Health').max)",
        "print(e['previous'](e, 'Health').max)",     "print(e : previous ('Hea' .. 'lth').max)",
        "print(e['\\112revious'](e, 'Health').max)", "print(require('helper')(e).max)",
    };
    for (size_t i = 0; i < sizeof asks / sizeof *asks; i++) {
        write_asker(asks[i]);
        if (strstr(asks[i], "helper"))
            put_scratch_file("game/scripts/helper.lua", "return function(e) return e.previous(e, 'Health') end");
        playing *game = start_game(NULL);
        expect_ticks(game, 4, "20\n30\n");
        end_game(game);
    }
}

TEST(previous_follows_grants_deaths_and_reused_slots_in_either_storage) {
    static const char *const manifests[] = {"name: game\n", "name: game\nworlds: {game: {storage: sparse}}\n"};
    for (size_t i = 0; i < sizeof manifests / sizeof *manifests; i++) {
        write_game(
            "local function was(e, name, field) local value = e:previous(name) return value and value[field] end\n"
            "function on_start() a, b = spawn('rat'), spawn('rat', {Health = {max = 9}}) c = spawn('stone') end\n"
            "function on_update()\n"
            "  if tick() == 1 then a:destroy() b:revoke('Kit') c:grant('Health', {max = 2}) end\n"
            "  if tick() == 2 then d = spawn('rat', {Health = {max = 5}}) end\n"
            "  print(was(a, 'Health', 'max'), was(b, 'Health', 'max'), was(b, 'Kit', 'word'),\n"
            "        was(c, 'Health', 'max'), d and was(d, 'Health', 'max')) end");
        put_scratch_file("game/tenet.yaml", manifests[i]);
        playing *game = start_game(NULL);
        expect_ticks(game, 3, "4\t9\thi\tnil\tnil\nnil\t9\tnil\t2\tnil\nnil\t9\tnil\t2\t5\n");
        end_game(game);
    }
}

TEST(a_method_name_made_in_play_is_exact_from_the_next_step_whatever_the_comments_say) {
    static const char *const asks[] = {
        "print(e['prev' .. 'ious'](e, 'Health').max)",
        "local previous = 'the previous one' print(e['prev' .. 'ious'](e, 'Health').max) --[[e:previous('Health')]]",
    };
    for (size_t i = 0; i < sizeof asks / sizeof *asks; i++) {
        write_asker(asks[i]);
        playing *game = start_game(NULL);
        expect_ticks(game, 5, "30\n30\n40\n");
        end_game(game);
    }
}

TEST(rollback_and_saves_agree_whichever_tick_first_asks) {
    static const char *const rest[] = {"30\n30\n40\n", "30\n30\n40\n", "30\n30\n40\n", "30\n40\n", "40\n"};
    for (int before = 0; before < 5; before++) {
        write_asker("state.seen = e['prev' .. 'ious'](e, 'Health').max print(state.seen)");
        playing *game = start_game(NULL);
        run_ticks(game, before);
        game->printed.size = 0;
        tn_snapshot *snapshot = NULL;
        assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
        playing *fork = fork_by_save(game);
        expect_ticks(game, 5 - before, rest[before]);
        expect_ticks(fork, 5 - before, rest[before]);
        assert_int_equal(tn_restore(game->runtime, snapshot), TN_OK);
        expect_ticks(game, 5 - before, rest[before]);
        assert_int_equal(tn_hash(game->runtime), tn_hash(fork->runtime));
        tn_snapshot_free(snapshot);
        end_game(fork);
        end_game(game);
    }
}

TEST(the_console_has_previous_values_and_signals) {
    write_asker("publish('Poke', {force = tick()})");
    playing *game = start_game(NULL);
    run_ticks(game, 2);
    type_line(game, "state.rat:previous('Health').max");
    type_line(game, "local _ = start(function() print(wait_for('Poke').force) end)");
    run_ticks(game, 2);
    type_line(game, "state.rat:previous('Health').max, state.rat.Health.max");
    expect_ticks(game, 0, "20\n3\n30\t40\n");
    end_game(game);
}

TEST(a_gameplay_test_has_previous_values_in_its_first_tick) {
    write_asker("");
    put_scratch_file("game/tests/first.lua", "for e in query('Health') do print(e:previous('Health').max) end");
    playing *game = start_game(NULL);
    assert_int_equal(tn_run_lua_test(game->scripts, game->runtime, 0, 5), TN_OK);
    assert_printed(game, "4\n");
    end_game(game);
}

TEST(a_system_has_the_previous_values_of_what_it_declares_and_of_no_more) {
    write_asker("end end system{name = 'Look', reads = {'Health'}, run = function() if tick() == 3 then\n"
                "  local was = require('helper') print(was(state.rat, 'Health').max, (pcall(was, state.rat, 'Kit')))\n"
                "  end end} do do");
    put_scratch_file("game/scripts/helper.lua", "return function(e, name) return e:previous(name) end");
    playing *game = start_game(NULL);
    expect_ticks(game, 3, "20\tfalse\n");
    end_game(game);
}

TEST(a_sensor_with_no_list_reads_anything) {
    write_game("sensor('hurt', require('helper'))\n"
               "function on_start() spawn('bat') end");
    put_scratch_file("game/scripts/helper.lua",
                     "return function(e) print(e['Hea' .. 'lth'].max, resource('Sco' .. 're').points) return 0 end");
    put_scratch_file("game/content/bat.yaml",
                     "beings:\n"
                     "  hurt: {$concepts: [Sensor]}\n"
                     "  rest: {$concepts: [State], StateLinks: {links: [{to: flee, when: hurt > 0}]}}\n"
                     "  flee: {$concepts: [State]}\n"
                     "  bat: {Health: {max: 7}, Brain: {state: rest}}\n");
    playing *game = start_game(NULL);
    expect_ticks(game, 1, "7\t0\n");
    end_game(game);
}

TEST(a_wait_by_a_name_made_in_play_hears_signals_through_saves_and_rollback) {
    write_game("function listen() print(_G['wait' .. '_for']('Poke').force) end\n"
               "function on_update() if tick() == 2 then start(listen) end\n"
               "  if tick() ~= 2 then publish('Poke', {force = tick()}) end end");
    for (int before = 1; before <= 2; before++) {
        playing *game = start_game(NULL);
        run_ticks(game, before);
        tn_snapshot *snapshot = NULL;
        assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
        playing *fork = fork_by_save(game);
        expect_ticks(game, 3, "3\n");
        expect_ticks(fork, 3, "3\n");
        assert_int_equal(tn_restore(game->runtime, snapshot), TN_OK);
        expect_ticks(game, 3, "3\n");
        tn_snapshot_free(snapshot);
        end_game(fork);
        end_game(game);
    }
}

TEST(the_first_wait_hears_the_signal_whose_handler_began_it) {
    playing *game = start_game("function listen() print(wait_for('Poke').force) end\n"
                               "function on_poke(poke) if poke.force == 2 then start(listen) end end\n"
                               "function on_start() for i = 1, 3 do publish('Poke', {force = i}) end end");
    expect_ticks(game, 1, "2\n");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(previous_is_exact_from_its_first_use_however_it_is_called),
          SCRATCH_CASE(previous_follows_grants_deaths_and_reused_slots_in_either_storage),
          SCRATCH_CASE(a_method_name_made_in_play_is_exact_from_the_next_step_whatever_the_comments_say),
          SCRATCH_CASE(rollback_and_saves_agree_whichever_tick_first_asks),
          SCRATCH_CASE(the_console_has_previous_values_and_signals),
          SCRATCH_CASE(a_gameplay_test_has_previous_values_in_its_first_tick),
          SCRATCH_CASE(a_system_has_the_previous_values_of_what_it_declares_and_of_no_more),
          SCRATCH_CASE(a_sensor_with_no_list_reads_anything),
          SCRATCH_CASE(a_wait_by_a_name_made_in_play_hears_signals_through_saves_and_rollback),
          SCRATCH_CASE(the_first_wait_hears_the_signal_whose_handler_began_it))
