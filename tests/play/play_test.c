// The library that plays a game, as a host uses it.
#include "support/memory_files.h"
#include "support/test.h"

#include <tenet/play.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct host {
    test_files *files;
    heard log;
    gathered printed;
    tn_play_desc desc;
    tn_play *play;
    int setups, steps;
} host;

static const char *const folder = "game";

static host *new_host(const char *script) {
    host *own = calloc(1, sizeof *own);
    assert_non_null(own);
    own->files = test_files_new();
    test_files_put(own->files, "game/tenet.yaml", "name: game\ntick_rate: 10\ninput: {jump: [Space]}\n");
    test_files_put(own->files, "game/content/rat.yaml",
                   "aspects: {Health: {now: integer = 1}}\nbeings: {rat: {Health: {}}}");
    test_files_put(own->files, "game/scripts/main.lua", script);
    own->desc = (tn_play_desc){.content = {.paths = &folder, .path_count = 1},
                               .scripts = {.print = output_into(&own->printed), .most_bytes = 4 << 20},
                               .user = own,
                               .log = log_into(&own->log),
                               .file_system = test_file_system(own->files)};
    return own;
}

static tn_play *start(host *own) {
    tn_play_free(own->play);
    own->play = tn_play_new(&own->desc);
    assert_silent(&own->log);
    assert_non_null(own->play);
    return own->play;
}

static void free_host(host *own) {
    tn_play_free(own->play);
    assert_silent(&own->log);
    test_files_free(own->files);
    free(own->printed.text);
    free(own);
}

static int64_t tick_of(const tn_play *play) {
    return tn_reader(play->runtime, NULL)->tick;
}

static void run_ticks(tn_play *play, int ticks) {
    for (int i = 0; i < ticks; i++) assert_int_equal(tn_play_tick(play, 0), TN_OK);
}

static const char *take_printed(host *own) {
    const char *text = own->printed.size ? own->printed.text : "";
    own->printed.size = 0;
    return text;
}

TEST(frames_stop_at_the_last_tick_and_at_a_quit) {
    host *own = new_host("function on_update() if tick() == 9 then quit() end end");
    tn_play *play = start(own);
    play->ticks_left = 5;
    assert_int_equal(tn_play_frame(play, 0.3).ticks, 3);
    assert_int_equal(tn_play_frame(play, 0.3).ticks, 2);
    assert_false(tn_is_playing(play));
    assert_int_equal(tn_play_frame(play, 0.3).ticks, 0);
    play->ticks_left = INT64_MAX;
    while (tn_is_playing(play)) tn_play_frame(play, 0.03);
    assert_true(play->has_quit);
    assert_int_equal(tick_of(play), 9);
    free_host(own);
}

TEST(a_tick_is_one_tick_at_any_frame_length_and_pace) {
    host *own = new_host("");
    tn_play *play = start(own);
    const double lengths[] = {0, 1e-300, 0.001, 0.1, 50};
    for (int i = 0; i < 20; i++) {
        tn_pace pace = tn_pace_of(play->runtime);
        pace.paused = i / 5 % 2;
        pace.time_scale = i < 10;
        tn_set_pace(play->runtime, pace);
        assert_int_equal(tn_play_tick(play, lengths[i % 5]), TN_OK);
        assert_int_equal(tick_of(play), i + 1);
        assert_int_equal(tn_pace_of(play->runtime).paused, pace.paused);
    }
    const double wrong[] = {-1, NAN, INFINITY};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tn_play_tick(play, wrong[i]), TN_BAD_ARGUMENT);
        assert_heard(&own->log, TN_BAD_ARGUMENT, "a finite time");
    }
    free_host(own);
}

TEST(a_rewind_plays_the_scripted_input_again) {
    host *own = new_host("function on_update() if pressed('jump') then print(tick()) spawn('rat') end end");
    test_files_put(own->files, "keys", "0.5 press jump\n");
    own->desc.input = "keys";
    tn_play *play = start(own);
    assert_int_equal(play->last_input_tick, 6);
    run_ticks(play, 2);
    assert_int_equal(play->past_ticks, 0);
    play->past_bytes = SIZE_MAX;
    run_ticks(play, 6);
    uint64_t hash = tn_hash(play->runtime);
    assert_int_equal(tn_play_rewind(play, 7), TN_OUT_OF_RANGE);
    assert_heard(&own->log, TN_OUT_OF_RANGE, "go back 6 ticks, and not 7");
    assert_int_equal(tn_play_rewind(play, 4), TN_OK);
    assert_int_equal(play->past_ticks, 2);
    run_ticks(play, 4);
    assert_int_equal(tn_hash(play->runtime), hash);
    assert_string_equal(take_printed(own), "6\n6\n");
    free_host(own);
}

TEST(scripted_input_finds_an_action_however_its_accent_is_stored) {
    host *own = new_host("function on_update() if pressed('lanc\xC3\xA9') then print(tick()) end end");
    test_files_put(own->files, "game/tenet.yaml", "name: game\ninput: {lanc\xC3\xA9: [Space]}\n");
    test_files_put(own->files, "keys", "0 press lance\xCC\x81\n");
    own->desc.input = "keys";
    run_ticks(start(own), 1);
    assert_string_equal(take_printed(own), "1\n");
    free_host(own);
}

TEST(a_failed_request_is_heard_once_however_the_game_is_rewound) {
    host *own = new_host("function on_update() if tick() == 2 then load_game('none') end end\n"
                         "function on_load_failed(event) print(tick(), event.name) end");
    tn_play *play = start(own);
    play->past_bytes = SIZE_MAX;
    run_ticks(play, 4);
    uint64_t hash = tn_hash(play->runtime);
    assert_string_equal(take_printed(own), "3\tnone\n");
    assert_silent(&own->log);
    for (int back = 2; back <= 4; back++) {
        assert_int_equal(tn_play_rewind(play, back), TN_OK);
        run_ticks(play, back);
        assert_string_equal(take_printed(own), "3\tnone\n");
        assert_int_equal(tn_hash(play->runtime), hash);
    }
    free_host(own);
}

TEST(saves_go_to_their_folder_unless_they_are_ignored_or_replayed) {
    host *own = new_host("function on_start() save_game('slot') end");
    own->desc.record = own->desc.ignore_saves = true;
    run_ticks(start(own), 2);
    assert_int_equal(tn_write_recording_file(own->play->runtime, "run.rec"), TN_OK);
    own->desc.record = own->desc.ignore_saves = false;
    own->desc.replay.path = "run.rec";
    for (tn_play *play = start(own); tn_is_playing(play);) tn_play_frame(play, 0.1);
    assert_int_equal(tick_of(own->play), 2);
    assert_null(test_files_text(own->files, "game/saves/slot.save"));

    own->desc.replay.path = NULL;
    run_ticks(start(own), 1);
    assert_non_null(test_files_text(own->files, "game/saves/slot.save"));
    own->desc.saves = "far/away";
    run_ticks(start(own), 1);
    assert_non_null(test_files_text(own->files, "far/away/slot.save"));
    free_host(own);
}

TEST(a_hosts_request_keeps_to_the_names_that_a_script_may_use) {
    host *own = new_host("");
    tn_play *play = start(own);
    tn_request wrong[] = {{.kind = TN_SAVE_REQUEST, .name = "../up"},
                          {.kind = TN_LOAD_REQUEST, .name = ""},
                          {.kind = TN_NO_REQUEST, .name = "a"},
                          {.kind = TN_SAVE_REQUEST, .name = ""}};
    memset(wrong[3].name, 'a', sizeof wrong[3].name);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(tn_play_request(play, &wrong[i]), TN_BAD_ARGUMENT);
        assert_heard(&own->log, TN_BAD_ARGUMENT, "letters, digits");
    }
    assert_int_equal(tn_run_lua(play->scripts, tn_writer(play->runtime, NULL), "quit()", false), TN_OK);
    assert_int_equal(tn_play_request(play, NULL), TN_OK);
    assert_true(play->has_quit);
    free_host(own);
}

static void count_step(tn_step *step) {
    ((host *)step->user)->steps++;
}

static void add_counter(tn_setup *setup, void *user) {
    ((host *)user)->setups++;
    tn_add_system(setup, &(tn_system_desc){.name = "Count", .run = count_step, .user = user});
}

TEST(a_reload_brings_the_hosts_systems_and_a_failed_one_changes_nothing) {
    host *own = new_host("function on_update() print('old') end");
    own->desc.add_systems = add_counter;
    tn_play *play = start(own);
    play->past_bytes = SIZE_MAX;
    run_ticks(play, 1);
    test_files_put(own->files, "game/content/bad.yaml", "beings: {bat: {$prototype: nothing}}");
    assert_int_equal(tn_play_reload(play, NULL), TN_UNKNOWN_NAME);
    assert_heard(&own->log, TN_UNKNOWN_NAME, "nothing");
    assert_int_equal(play->past_ticks, 1);
    run_ticks(play, 1);

    const tn_knowledge *old = play->knowledge;
    test_files_put(own->files, "game/content/bad.yaml", "beings: {bat: {}}");
    test_files_put(own->files, "game/scripts/main.lua", "function on_update() print('new') end");
    assert_int_equal(tn_play_reload(play, NULL), TN_OK);
    assert_int_equal(tn_find_being(old, "bat").id, 0);
    assert_int_not_equal(tn_find_being(play->knowledge, "bat").id, 0);
    assert_int_equal(play->past_ticks, 0);
    assert_int_equal(tn_play_reload(play, play->knowledge), TN_OK);
    run_ticks(play, 1);
    assert_string_equal(take_printed(own), "old\nold\nnew\n");
    assert_int_equal(own->setups, 3);
    assert_int_equal(own->steps, 3);
    free_host(own);
}

static void meddle(tn_lua_call *call) {
    tn_play *play = ((host *)call->user)->play;
    assert_int_equal(tn_play_frame(play, 1).status, TN_WRONG_PLACE);
    assert_int_equal(tn_play_tick(play, 1), TN_WRONG_PLACE);
    assert_int_equal(tn_play_request(play, NULL), TN_WRONG_PLACE);
    assert_int_equal(tn_play_load(play, &(tn_load_desc){.path = "any"}), TN_WRONG_PLACE);
    assert_int_equal(tn_play_reload(play, NULL), TN_WRONG_PLACE);
    assert_int_equal(tn_play_rewind(play, 1), TN_WRONG_PLACE);
    tn_play_free(play);
}

static void add_meddle(tn_scripts *scripts, void *user) {
    tn_add_lua_function(scripts, &(tn_lua_function_desc){.name = "meddle", .run = meddle, .user = user});
}

TEST(nothing_may_be_called_from_inside_a_frame) {
    host *own = new_host("function on_start() meddle() end");
    own->desc.add_functions = add_meddle;
    tn_play_tick(start(own), 0);
    assert_int_equal(own->log.errors, 7);
    own->log = (heard){0};
    run_ticks(own->play, 1);
    assert_int_equal(tick_of(own->play), 2);
    free_host(own);
}

TEST(a_recorded_edit_that_the_host_cannot_repeat_is_an_error) {
    host *own = new_host("");
    own->desc.record = true;
    tn_record_edit(start(own)->runtime, "wave a wand");
    run_ticks(own->play, 1);
    assert_int_equal(tn_write_recording_file(own->play->runtime, "run.rec"), TN_OK);
    own->desc.replay.path = "run.rec";
    assert_null(tn_play_new(&own->desc));
    assert_heard(&own->log, TN_BAD_ARGUMENT, "its own start");
    own->desc.record = false;
    tn_play_tick(start(own), 0);
    assert_heard(&own->log, TN_UNKNOWN_NAME, "wave a wand");
    free_host(own);
}

TEST(no_game_is_an_error_and_no_play_is_harmless) {
    heard *log = calloc(1, sizeof *log);
    assert_null(tn_play_new(&(tn_play_desc){.log = log_into(log)}));
    assert_heard(log, TN_BAD_ARGUMENT, "content.paths");
    free(log);
    assert_false(tn_is_playing(NULL));
    assert_int_equal(tn_play_frame(NULL, 1).status, TN_BAD_ARGUMENT);
    assert_int_equal(tn_play_reload(NULL, NULL), TN_BAD_ARGUMENT);
    tn_play_free(NULL);
}

// `make faults` goes through a whole life of the dungeon. This covers the library's own reading, and its replay.
TEST(opening_survives_each_allocation_failing) {
    host *own = new_host("");
    own->desc.record = true;
    run_ticks(start(own), 1);
    assert_int_equal(tn_write_recording_file(own->play->runtime, "run.rec"), TN_OK);
    own->desc.record = false;
    own->desc.replay.path = "run.rec";
    for (long failing = 1, asked = 1; failing <= asked; failing++) {
        ledger account = {.fail_at = failing};
        own->desc.allocator = allocator_with(&account);
        tn_play *play = tn_play_new(&own->desc);
        if (!play) assert_int_equal(own->log.items[0].status, TN_OUT_OF_MEMORY);
        own->log = (heard){0};
        asked = play ? account.allocations : failing + 1;
        tn_play_free(play);
        assert_int_equal(account.live_bytes, 0);
    }
    free_host(own);
}

RUN_TESTS(CASE(frames_stop_at_the_last_tick_and_at_a_quit), CASE(a_tick_is_one_tick_at_any_frame_length_and_pace),
          CASE(a_rewind_plays_the_scripted_input_again),
          CASE(scripted_input_finds_an_action_however_its_accent_is_stored),
          CASE(a_failed_request_is_heard_once_however_the_game_is_rewound),
          CASE(saves_go_to_their_folder_unless_they_are_ignored_or_replayed),
          CASE(a_hosts_request_keeps_to_the_names_that_a_script_may_use),
          CASE(a_reload_brings_the_hosts_systems_and_a_failed_one_changes_nothing),
          CASE(nothing_may_be_called_from_inside_a_frame),
          CASE(a_recorded_edit_that_the_host_cannot_repeat_is_an_error),
          CASE(no_game_is_an_error_and_no_play_is_harmless), CASE(opening_survives_each_allocation_failing))
