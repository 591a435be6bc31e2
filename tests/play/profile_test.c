// What a player keeps from run to run: the profile, and the saves by name.
#include "support/memory_files.h"
#include "support/test.h"

#include <tenet/play.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct host {
    test_files *files;
    heard log;
    gathered printed;
    tn_play_desc desc;
    tn_play *play;
} host;

static const char *const folder = "game";
static const char profile_path[] = "game/saves/player.profile";
static const char counts_runs[] = "function on_start() resource('Record').runs = resource('Record').runs + 1 end";
static const char shows_saves[] =
    "function shown() local all = '' for _, s in ipairs(list_saves()) do all = all .. s.name .. '=' .. s.label .. ' ' "
    "end return all end\n";

static void declare(host *own, const char *content) {
    test_files_put(own->files, "game/content/all.yaml", content);
}

static void write_script(host *own, const char *script) {
    char whole[1024];
    (void)snprintf(whole, sizeof whole, "%s%s", shows_saves, script);
    test_files_put(own->files, "game/scripts/main.lua", whole);
}

static host *new_host(const char *script) {
    host *own = calloc(1, sizeof *own);
    assert_non_null(own);
    own->files = test_files_new();
    test_files_put(own->files, "game/tenet.yaml", "{name: game, format: 2, tick_rate: 10}");
    declare(own, "resources: {Record: {$profile: true, runs: integer, names: list of text}, Purse: {gold: integer}}");
    write_script(own, script);
    own->desc = (tn_play_desc){.content = {.paths = &folder, .path_count = 1},
                               .scripts = {.print = output_into(&own->printed), .most_bytes = 4 << 20},
                               .log = log_into(&own->log),
                               .file_system = test_file_system(own->files)};
    return own;
}

static void free_host(host *own) {
    tn_play_free(own->play);
    assert_silent(&own->log);
    test_files_free(own->files);
    free(own->printed.text);
    free(own);
}

static void run_ticks(host *own, int ticks) {
    for (int i = 0; i < ticks; i++) assert_int_equal(tn_play_tick(own->play, 0), TN_OK);
}

static void run_anew(host *own, int ticks) {
    tn_play_free(own->play);
    own->play = tn_play_new(&own->desc);
    assert_non_null(own->play);
    run_ticks(own, ticks);
}

static void type(host *own, const char *line) {
    assert_int_equal(tn_run_lua(own->play->scripts, tn_writer(own->play->runtime, NULL), line, false), TN_OK);
    assert_int_equal(tn_play_request(own->play, NULL), TN_OK);
}

static void assert_printed(host *own, const char *expected) {
    assert_string_equal(own->printed.text ? own->printed.text : "", expected);
    free(own->printed.text);
    own->printed = (gathered){0};
}

static void assert_prints(host *own, const char *line, const char *expected) {
    type(own, line);
    assert_printed(own, expected);
}

static tn_path_info describe(const host *own, const char *path) {
    return own->desc.file_system.describe(own->files, path);
}

static void assert_warned(host *own, tn_status status, const char *words) {
    assert_true(own->log.count > 0);
    for (int i = 0; i < own->log.count; i++) assert_int_equal(own->log.items[i].severity, TN_WARNING);
    own->log.count = 1; // the first gives the cause
    assert_heard(&own->log, status, words);
}

static int refuse_write(void *user, const char *path, const void *bytes, size_t size) {
    (void)user, (void)path, (void)bytes, (void)size;
    return ENOSPC;
}

// ---- The profile ----

TEST(the_profile_outlasts_runs_loads_and_reloads_and_a_save_has_none_of_it) {
    host *own = new_host(counts_runs);
    run_anew(own, 1);
    assert_int_equal(describe(own, profile_path).kind, TN_PATH_FILE);
    type(own, "resource('Purse').gold = 5 save_game('early')");
    type(own, "resource('Purse').gold = 9 resource('Record').names = {'Ann', 'Bo'} load_game('early')");
    const char *show = "print(resource('Record').runs, resource('Record').names[2], resource('Purse').gold)";
    run_ticks(own, 3);
    assert_prints(own, show, "1\tBo\t5\n");
    assert_int_equal(tn_play_reload(own->play, NULL), TN_OK);
    assert_prints(own, show, "1\tBo\t5\n");
    run_anew(own, 1);
    assert_prints(own, show, "2\tBo\t0\n");
    own->desc.load.path = "game/saves/early.save";
    run_anew(own, 1);
    assert_prints(own, show, "2\tBo\t5\n");
    own->desc.saves = "stranger";
    run_anew(own, 1);
    assert_prints(own, show, "0\tnil\t5\n");
    free_host(own);
}

TEST(a_recording_has_the_profile_that_it_began_with_and_only_a_real_run_writes_one) {
    host *own = new_host(counts_runs);
    run_anew(own, 1);
    own->desc.record = true;
    run_anew(own, 2);
    assert_int_equal(tn_write_recording_file(own->play->runtime, "run.rec"), TN_OK);
    own->desc.record = false;
    run_anew(own, 1);
    uint64_t version = describe(own, profile_path).version;

    own->desc.replay.path = "run.rec";
    run_anew(own, 1);
    assert_prints(own, "print(resource('Record').runs)", "2\n");
    assert_int_equal(tn_play_reload(own->play, NULL), TN_OK); // which sets it free
    type(own, "resource('Record').runs = 50");
    own->desc.replay.path = NULL;
    for (int way = 0; way < 2; way++) {
        own->desc.ignore_profile = way == 0;
        own->desc.ignore_saves = way == 1;
        run_anew(own, 1);
        assert_prints(own, "print(resource('Record').runs)", "1\n");
    }
    run_anew(own, 0);
    assert_int_equal(describe(own, profile_path).version, version);
    free_host(own);
}

TEST(the_profile_migrates_and_nothing_in_it_is_destroyed) {
    host *own = new_host("");
    declare(own, "resources: {Old: {$profile: true, best: integer, gone: integer}, Mod: {$profile: true, n: integer}}");
    run_anew(own, 0);
    type(own, "resource('Old').best = 7 resource('Old').gone = 1 resource('Mod').n = 3");

    declare(own, "resources: {New: {$profile: true, $was: Old, lives: integer = 3, top: {type: number, was: best}}}");
    run_anew(own, 0);
    assert_int_equal(own->log.count, 3); // the field, the resource and the copy
    assert_int_equal(describe(own, own->log.items[2].file).kind, TN_PATH_FILE);
    assert_contains(own->log.items[1].message, "gone");
    assert_warned(own, TN_NO_PLACE, "Mod");
    assert_prints(own, "print(resource('New').top == 7, resource('New').lives) resource('New').top = 8", "true\t3\n");

    declare(own, "resources: {New: {$profile: true, top: number}, Mod: {$profile: true, n: integer}}");
    assert_int_equal(tn_play_reload(own->play, NULL), TN_OK);
    assert_prints(own, "print(resource('New').top == 8, resource('Mod').n)", "true\t3\n");
    free_host(own);
}

TEST(a_profile_that_is_damaged_anywhere_is_a_warning_and_is_never_lost) {
    host *own = new_host(counts_runs);
    run_anew(own, 1);
    const tn_file_system *fs = &own->desc.file_system;
    gathered whole = {0};
    assert_int_equal(fs->read(fs->user, profile_path, output_into(&whole)), 0);
    for (size_t size = 0; size < whole.size; size += 13) {
        assert_int_equal(fs->write(fs->user, profile_path, whole.text, size), 0);
        run_anew(own, 1);
        assert_int_equal(describe(own, own->log.items[1].file).kind, TN_PATH_FILE);
        assert_warned(own, TN_DAMAGED_FILE, "profile");
    }
    whole.text[8] = 99; // its format
    assert_int_equal(fs->write(fs->user, profile_path, whole.text, whole.size), 0);
    uint64_t version = describe(own, profile_path).version;
    run_anew(own, 1);
    assert_warned(own, TN_LATER_FORMAT, "later version");
    assert_int_equal(describe(own, profile_path).version, version);
    free(whole.text);
    free_host(own);
}

TEST(a_profile_that_always_changes_is_written_once_a_second_and_at_the_end) {
    host *own = new_host("function on_update() resource('Record').runs = tick() end");
    run_anew(own, 305);
    assert_in_range(describe(own, profile_path).version, 30, 42);
    run_anew(own, 0);
    assert_prints(own, "print(resource('Record').runs)", "305\n");

    own->desc.file_system.write = refuse_write;
    run_anew(own, 30);
    assert_int_equal(own->log.count, 1);
    assert_heard(&own->log, TN_CANNOT_WRITE, "");
    free_host(own);
}

TEST(no_failed_allocation_leaks_or_costs_the_player_the_profile) {
    host *own = new_host("function on_start() resource('Record').runs = #list_saves() save_game('slot', 'x') end");
    run_anew(own, 1);
    type(own, "resource('Record').names = {'Ann'}");
    tn_knowledge *knowledge = tn_read_game(&own->desc);
    own->desc.setup.knowledge = knowledge;
    for (long fail_at = 1, asked = 1; fail_at <= asked; fail_at++) {
        ledger account = {.fail_at = fail_at};
        tn_play_desc desc = own->desc;
        desc.allocator = allocator_with(&account);
        desc.log = tn_log_nowhere();
        desc.record = true;
        tn_play *play = tn_play_new(&desc);
        (void)tn_play_tick(play, 0);
        tn_play_free(play);
        assert_int_equal(account.live_bytes, 0);
        asked = account.allocations + (account.allocations >= fail_at);
        run_anew(own, 0);
        assert_prints(own, "print(resource('Record').names[1], shown()) resource('Record').runs = 9", "Ann\tslot=x \n");
    }
    free_host(own);
    tn_knowledge_free(knowledge);
}

TEST(only_a_resource_with_no_entities_joins_the_profile) {
    static const struct {
        const char *content;
        tn_status status;
    } wrong[] = {
        {"aspects: {A: {$profile: true}}", TN_WRONG_KIND},
        {"resources: {A: {$profile: often}}", TN_WRONG_TYPE},
        {"resources: {A: {who: entity, $profile: true}}", TN_WRONG_TYPE},
        {"resources: {A: {$profile: true, all: {type: list, of: {who: list of entity}}}}", TN_WRONG_TYPE},
    };
    host *own = new_host("");
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        declare(own, wrong[i].content);
        assert_null(tn_play_new(&own->desc));
        assert_heard(&own->log, wrong[i].status, "$profile");
    }
    free_host(own);
}

// ---- Saves by name ----

TEST(saves_are_listed_newest_first_with_their_labels) {
    host *own = new_host("");
    test_files_put(own->files, "game/saves/notes.save", "This is long enough, but is not a save at all.");
    run_anew(own, 1);
    assert_int_equal(tn_save_file(own->play->runtime, "game/saves/plain.save"), TN_OK);
    assert_int_equal(tn_save_file(own->play->runtime, "game/saves/no name.save"), TN_OK);
    type(own, "save_game('b', 'Tür') save_game('c') save_game('a', ('x'):rep(255)) save_game('d', 'gone')");
    assert_prints(own, "print(#list_saves()[2].label, math.type(list_saves()[1].time), #list_saves()[1].date)",
                  "255\tinteger\t16\n");
    type(own, "load_game('a') save_game('b', 'again') delete_save('a') delete_save('d') delete_save('never')");
    run_anew(own, 0);
    assert_prints(own, "print(shown())", "b=again c= plain= \n");
    assert_prints(own, "print((pcall(save_game, 'a', ('x'):rep(256))), (pcall(delete_save, '../a')))",
                  "false\tfalse\n");
    own->desc.ignore_profile = true;
    run_anew(own, 0);
    assert_prints(own, "print(shown())", "\n");
    free_host(own);
}

TEST(a_rewind_and_a_replay_see_each_list_at_its_own_tick) {
    host *own = new_host("state = {} function on_update() state.seen = shown() print(state.seen)\n"
                         "if tick() == 2 then save_game('b', '2') elseif tick() == 3 then delete_save('a') end end");
    const char *ticks[] = {"a=0 \na=0 \nb=2 a=0 \nb=2 \n", "a=0 \nb=2 a=0 \nb=2 \n", "b=2 a=0 \nb=2 \n", "b=2 \n"};
    run_anew(own, 0);
    type(own, "save_game('a', '0')");
    for (int way = 0; way < 2; way++) {
        own->desc.record = way == 0;
        run_anew(own, 0);
        own->play->past_bytes = SIZE_MAX;
        run_ticks(own, 4);
        assert_printed(own, ticks[0]);
        for (int back = 4; back > 0; back--) {
            assert_int_equal(tn_play_rewind(own->play, back), TN_OK);
            run_ticks(own, back);
            assert_printed(own, ticks[4 - back]);
        }
        if (way == 0) assert_int_equal(tn_write_recording_file(own->play->runtime, "run.rec"), TN_OK);
        own->desc.replay.path = "run.rec";
        own->desc.saves = "empty";
    }
    free_host(own);
}

TEST(a_failure_is_an_error_only_when_no_script_listens_for_it) {
    host *own = new_host("function try(name) load_game(name) print(wait_for('LoadFailed').name) end\n"
                         "function on_save_failed(event) print(event.name) end");
    test_files_put(own->files, "game/saves/bad.save", "nonsense");
    own->desc.file_system.write = refuse_write;
    own->desc.file_system.remove = NULL;
    run_anew(own, 1);
    type(own, "start(try, 'none')");
    run_ticks(own, 1);
    assert_silent(&own->log);
    type(own, "start(try, 'bad')");
    assert_warned(own, TN_DAMAGED_FILE, "save");
    type(own, "save_game('full') delete_save('bad')");
    assert_warned(own, TN_CANNOT_WRITE, "");
    run_ticks(own, 1);
    assert_printed(own, "none\nbad\nfull\nbad\n");

    assert_int_equal(tn_run_lua(own->play->scripts, tn_writer(own->play->runtime, NULL), "load_game('x')", false), 0);
    assert_int_equal(tn_play_request(own->play, NULL), TN_CANNOT_READ);
    assert_int_equal(own->log.items[0].severity, TN_ERROR);
    assert_heard(&own->log, TN_CANNOT_READ, "");
    free_host(own);
}

RUN_TESTS(CASE(the_profile_outlasts_runs_loads_and_reloads_and_a_save_has_none_of_it),
          CASE(a_recording_has_the_profile_that_it_began_with_and_only_a_real_run_writes_one),
          CASE(the_profile_migrates_and_nothing_in_it_is_destroyed),
          CASE(a_profile_that_is_damaged_anywhere_is_a_warning_and_is_never_lost),
          CASE(a_profile_that_always_changes_is_written_once_a_second_and_at_the_end),
          CASE(no_failed_allocation_leaks_or_costs_the_player_the_profile),
          CASE(only_a_resource_with_no_entities_joins_the_profile),
          CASE(saves_are_listed_newest_first_with_their_labels),
          CASE(a_rewind_and_a_replay_see_each_list_at_its_own_tick),
          CASE(a_failure_is_an_error_only_when_no_script_listens_for_it))
