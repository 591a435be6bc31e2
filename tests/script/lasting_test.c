// Sequences, and what lasts through reloads, snapshots and saves.
#include "playing.h"

#include "frame/state/runtime.h"
#include "script/persist/saving.h"

#include <math.h>
#include <stdlib.h>

TEST(each_wait_ends_when_it_should) {
    playing *game = start_game(
        "function timed() wait(0.3) print('time', tick()) print(coroutine.yield()) end\n"
        "function tested() wait_until(function() return tick() >= 2 end) print('test', tick()) end\n"
        "function told() print('told', wait_for('DoorOpened').n, tick()) end\n"
        "function counted(n) if n > 0 then wait(0.1) again(n - 1) end print('again', tick()) end\n"
        "function on_start() start(timed) start(tested) start(told) start(counted, 2) stop(start(timed)) end\n"
        "function on_update() if tick() == 6 then emit('DoorOpened', {n = 7}) end end");
    run_ticks(game, 7);
    assert_silent(&game->log);
    assert_printed(game, "test\t2\nagain\t3\ntime\t4\n0.1\ntold\t7\t6\n");
    end_game(game);
}

TEST(sequences_stand_still_while_the_game_is_suspended) {
    playing *game = start_game("function timed() wait(0.3) print(tick()) end\n"
                               "function told() print(wait_for('DoorOpened').n, tick()) end\n"
                               "function on_start() start(timed) start(told) end\n"
                               "function on_update() suspend(tick() >= 2 and tick() < 7)\n"
                               "  if tick() == 3 then emit('DoorOpened', {n = 1}) end end");
    run_ticks(game, 4);
    playing *fork = fork_by_save(game);
    run_ticks(fork, 6);
    assert_silent(&fork->log);
    assert_printed(fork, "1\t7\n9\n");
    end_game(fork);
    end_game(game);
}

TEST(a_sequence_never_resumes_for_the_next_in_its_slot) {
    playing *game = start_game("function doze() wait(0.5) print('woke') end\n"
                               "function on_update() for e in query('Health') do e:destroy() end\n"
                               "  for _ = 1, 100 do spawn('rat'):start(doze) end end");
    run_ticks(game, 20);
    assert_printed(game, "");
    assert_in_range(game->scripts->vm->sequence_count, 100, 700);
    end_game(game);
}

static const char busy[] =
    "state = state or {log = {}, ring = {}} state.ring.self = state.ring\n"
    "local steps = {{pause = 0.1}, {pause = 0.2}}\n"
    "function work(me, notes)\n"
    "  local mine = {count = 0, inner = {}} local inner = mine.inner\n"
    "  state.mine = mine\n"
    "  for _, step in ipairs(steps) do\n"
    "    state.step = step wait(step.pause)\n"
    "    mine.count, inner[#inner + 1] = mine.count + math.random(9), tick()\n"
    "    table.insert(notes, #notes) assert(mine == state.mine and notes == state.log)\n"
    "    for e in query('Health') do e.Health.now = e.Health.now + mine.count coroutine.yield() end\n"
    "    local kinds = beings('Beast') table.remove(kinds)\n"
    "    local ok = pcall(spawn, 'nobody')\n"
    "    for key in pairs(state.ring) do print(key, ok, #kinds, wait_for('DoorOpened').n) end\n"
    "    local health = me.Health wait_until(function() return health.now % 2 == 0 end)\n"
    "  end\n"
    "  again(me, notes)\n"
    "end\n"
    "function on_start() spawn('rat') local me = spawn('rat') me:start(work, me, state.log) end\n"
    "function on_update() for e in query('Health') do e.Health.now = e.Health.now + 1 end\n"
    "  if state.mine then state.mine.count = state.mine.count + 1 end\n"
    "  if tick() % 3 == 0 then post('DoorOpened', {n = tick()}) end end";

TEST(a_save_at_every_tick_changes_nothing) {
    playing *steady = start_game(busy);
    playing *loaded = start_game(NULL);
    for (int tick = 0; tick < 40; tick++) {
        run_ticks(steady, 1);
        run_ticks(loaded, 1);
        gathered save = {0};
        assert_int_equal(tn_save(loaded->runtime, output_into(&save)), TN_OK);
        assert_int_equal(tn_load(loaded->runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
        free(save.text);
        assert_silent(&loaded->log);
        assert_int_equal(tn_hash(loaded->runtime), tn_hash(steady->runtime));
    }
    assert_contains(steady->printed.text, "self\tfalse\t0\t");
    assert_printed(loaded, steady->printed.text);
    end_game(loaded);
    end_game(steady);
}

TEST(a_restore_takes_running_sequences_back) {
    playing *game = start_game(busy);
    tn_snapshot *snapshot = NULL;
    run_ticks(game, 5);
    assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
    run_ticks(game, 20);
    uint64_t later = tn_hash(game->runtime);
    assert_int_equal(tn_restore(game->runtime, snapshot), TN_OK);
    run_ticks(game, 20);
    assert_int_equal(tn_hash(game->runtime), later);
    tn_snapshot_free(snapshot);
    end_game(game);
}

static void expect_lost(const char *definition, const char *heard_in_play, const char *reason, const char *printed) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "local hidden = 0\n%s\nfunction on_start() hidden = 1 start(job, 7) end\n"
                   "function on_sequence_lost(name, n) print(name, n) end",
                   definition);
    playing *game = start_game(script);
    run_ticks(game, 2);
    if (heard_in_play) assert_heard(&game->log, TN_SEQUENCE_LOST, heard_in_play);
    assert_silent(&game->log);
    playing *fork = fork_by_save(game);
    assert_heard(&fork->log, TN_SEQUENCE_LOST, reason);
    run_ticks(fork, 20);
    assert_printed(fork, printed);
    end_game(fork);
    end_game(game);
}

TEST(a_sequence_that_would_resume_wrongly_is_dropped) {
    expect_lost("function job() local n = hidden wait(1) print(n) end", NULL, "local variables", "job\t7\n");
    expect_lost("function job() spawn('rat').Health.max = hidden wait(1) end", NULL, "another call", "job\t7\n");
    expect_lost("function job() wait(1 + hidden) end", NULL, "something else", "job\t7\n");
    expect_lost("function job() if hidden == 1 then wait(1) end end", NULL, "ends before", "job\t7\n");
    expect_lost("function job(n) start(function() wait(1) end, n) end", "no name", "no name", "nil\t7\n");
    expect_lost("function job() for _ = 1, 70000 do tick() end wait(1) end", "1 MiB", "1 MiB", "job\t7\n");
}

TEST(a_save_names_what_it_leaves_out_and_refuses_to_lose_a_scripts_state) {
    write_game("function on_start() state = {box = {open = function() end}, wide = 9007199254740993} end\n"
               "function on_update() print(state.wide, state.box.open) end");
    playing *game = start_game(NULL);
    run_ticks(game, 1);
    playing *fork = fork_by_save(game);
    assert_heard(&game->log, TN_UNSAVED_VALUE, "state.box.open holds a function");
    assert_int_equal(tn_hash(fork->runtime), tn_hash(game->runtime));
    run_ticks(fork, 1);
    assert_printed(fork, "9007199254740993\tnil\n");
    end_game(fork);

    assert_int_equal(remove("game/scripts/main.lua"), 0);
    fork = start_game(NULL);
    assert_int_equal(tn_load(fork->runtime, &(tn_load_desc){.path = "fork.save"}), TN_NO_PLACE);
    assert_contains(fork->log.items[0].message, "game/scripts/main.lua");
    assert_int_equal(tn_load(fork->runtime, &(tn_load_desc){.path = "fork.save", .drop_missing = true}), TN_OK);
    end_game(fork);
    end_game(game);
}

// Past the checksum: each byte of the scripts' own part is changed in turn.
TEST(damage_in_the_scripts_part_is_refused_or_harmless) {
    playing *game = start_game(busy);
    run_ticks(game, 4);
    tn_step *writer = tn_writer(game->runtime, NULL);
    gathered part = {0};
    assert_int_equal(tn_lua_save(game->scripts, writer, output_into(&part)), TN_OK);
    int refusals = 0;
    for (size_t at = 0; at < part.size; at += 3) {
        char flip = (char)(1 << at % 8);
        part.text[at] = (char)(part.text[at] ^ flip);
        bool is_refused = tn_lua_load(game->scripts, writer, part.text, part.size, true) != TN_OK;
        if (!is_refused) run_ticks(game, 1);
        refusals += is_refused;
        game->log.count = 0;
        part.text[at] = (char)(part.text[at] ^ flip);
    }
    assert_in_range(refusals, 10, part.size / 3);
    assert_int_equal(tn_lua_load(game->scripts, writer, part.text, part.size - 1, true), TN_DAMAGED_FILE);
    free(part.text);
    end_game(game);
}

// At either time, a sum could leave a wait due at once, again and again.
TEST(no_time_in_a_save_hangs_a_sequence) {
    playing *game = start_game("function never() print('asked') end function job() wait_until(never) end\n"
                               "function on_start() start(job) end");
    run_ticks(game, 1);
    tn_runner *runner = &game->runtime->runners[0];
    runner->tick = INT64_C(1) << 60;
    playing *fork = fork_by_save(game);
    run_ticks(fork, 1);
    assert_printed(fork, "asked\n");
    runner->seconds = INFINITY;
    assert_int_equal(tn_save_file(game->runtime, "late.save"), TN_OK);
    assert_int_equal(tn_load(fork->runtime, &(tn_load_desc){.path = "late.save"}), TN_DAMAGED_FILE);
    end_game(fork);
    end_game(game);
}

TEST(ten_reloads_leave_one_callback_and_deleting_it_leaves_none) {
    playing *game = start_game("");
    char script[128];
    for (int version = 0; version < 10; version++) {
        (void)snprintf(script, sizeof script, "function on_door_opened() print(%d) end", version);
        put_scratch_file("game/scripts/main.lua", script);
        assert_true(reload(game));
    }
    tn_run_lua(game->scripts, tn_writer(game->runtime, NULL), "emit('DoorOpened')", false);
    assert_printed(game, "9\n");
    put_scratch_file("game/scripts/main.lua", "");
    assert_true(reload(game));
    tn_run_lua(game->scripts, tn_writer(game->runtime, NULL), "emit('DoorOpened')", false);
    assert_silent(&game->log);
    assert_printed(game, "");
    end_game(game);
}

TEST(a_required_file_that_breaks_changes_nothing_and_loads_once_mended) {
    write_game("local words = require 'words' function on_update() print(words.hello) end");
    put_scratch_file("game/scripts/words.lua", "return {hello = 'old'}");
    put_scratch_file("game/scripts/zeal.lua",
                     "local n = 0 system{name = 'Count', run = function() n = n + 1 print(n) end}");
    playing *game = start_game(NULL);
    put_scratch_file("game/scripts/words.lua", "return {hello = 'ne");
    assert_false(reload(game));
    assert_heard(&game->log, TN_SYNTAX, "unfinished string");
    run_ticks(game, 1);
    put_scratch_file("game/scripts/words.lua", "return {hello = 'new'}");
    assert_true(reload(game));
    run_ticks(game, 1);
    assert_printed(game, "old\n1\nnew\n2\n");
    end_game(game);
}

TEST(a_running_sequence_keeps_its_body_and_its_handles_through_a_reload) {
    playing *game =
        start_game("function speak(n) print('old', n) end\n"
                   "function job() for e in query('Health') do local h = e.Health wait(0.1) speak(h.max) end end\n"
                   "function on_start() spawn('rat') spawn('rat') end\n"
                   "function on_update() if tick() == 1 then start(job) end end");
    run_ticks(game, 1);
    put_scratch_file("game/scripts/main.lua", "function speak(n) print('new', n) end function job() end");
    put_scratch_file("game/content/more.yaml", "aspects: {Aardvark: {a: number = 1}}");
    assert_true(reload(game));
    run_ticks(game, 3);
    assert_silent(&game->log);
    assert_printed(game, "new\t4\nnew\t4\n");
    end_game(game);
}

RUN_TESTS(SCRATCH_CASE(each_wait_ends_when_it_should), SCRATCH_CASE(sequences_stand_still_while_the_game_is_suspended),
          SCRATCH_CASE(a_sequence_never_resumes_for_the_next_in_its_slot),
          SCRATCH_CASE(a_save_at_every_tick_changes_nothing), SCRATCH_CASE(a_restore_takes_running_sequences_back),
          SCRATCH_CASE(a_sequence_that_would_resume_wrongly_is_dropped),
          SCRATCH_CASE(a_save_names_what_it_leaves_out_and_refuses_to_lose_a_scripts_state),
          SCRATCH_CASE(damage_in_the_scripts_part_is_refused_or_harmless),
          SCRATCH_CASE(no_time_in_a_save_hangs_a_sequence),
          SCRATCH_CASE(ten_reloads_leave_one_callback_and_deleting_it_leaves_none),
          SCRATCH_CASE(a_required_file_that_breaks_changes_nothing_and_loads_once_mended),
          SCRATCH_CASE(a_running_sequence_keeps_its_body_and_its_handles_through_a_reload))
