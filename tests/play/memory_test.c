// The dungeon, played from memory, is the game that it is from the disk.
#include "support/memory_files.h"
#include "support/scratch.h"

#include <tenet/emit.h>
#include <tenet/play.h>
#include <tenet/screenshot.h>

#include <stdlib.h>

enum { TICKS = 240 };

typedef struct outcome {
    uint64_t hash;
    gathered picture;
} outcome;

static void play_for(tn_play *play, int ticks) {
    assert_non_null(play);
    play->ticks_left = ticks;
    while (tn_is_playing(play)) assert_int_equal(tn_play_frame(play, 1.0 / 50).status, TN_OK);
}

// Plays, records, saves, goes on, loads and draws. Then it replays the recording, and starts again from the save.
static outcome play_dungeon(tn_file_system files, const char *game, const char *input) {
    heard *log = calloc(1, sizeof *log);
    const tn_play_desc plain = {
        .content = {.paths = &game, .path_count = 1}, .saves = "slots", .log = log_into(log), .file_system = files};
    tn_play_desc desc = plain;
    desc.input = input;
    desc.record = true;
    tn_play *play = tn_play_new(&desc);
    play_for(play, TICKS);
    uint64_t saved = tn_hash(play->runtime);
    assert_int_equal(tn_write_recording_file(play->runtime, "run.rec"), TN_OK);
    assert_int_equal(tn_play_request(play, &(tn_request){.kind = TN_SAVE_REQUEST, .name = "one"}), TN_OK);
    play_for(play, 30);
    outcome result = {.hash = tn_hash(play->runtime)};
    assert_int_not_equal(result.hash, saved);
    assert_int_equal(tn_play_request(play, &(tn_request){.kind = TN_LOAD_REQUEST, .name = "one"}), TN_OK);
    play_for(play, 30);
    assert_int_equal(tn_hash(play->runtime), result.hash);
    const tn_screenshot_desc picture = {.path = "last.png", .log = plain.log, .file_system = files};
    assert_int_equal(tn_write_screenshot(play->runtime, &picture), TN_OK);
    assert_int_equal(files.read(files.user, "last.png", output_into(&result.picture)), 0);
    tn_play_free(play);

    desc = plain;
    desc.replay.path = "run.rec";
    play = tn_play_new(&desc);
    play_for(play, 2 * TICKS);
    assert_int_equal(tn_hash(play->runtime), saved);
    tn_play_free(play);

    desc = plain;
    desc.load.path = "slots/one.save";
    play = tn_play_new(&desc);
    assert_non_null(play);
    assert_int_equal(tn_hash(play->runtime), saved);
    tn_play_free(play);
    assert_silent(log);
    free(log);
    return result;
}

static void assert_same(outcome one, outcome other) {
    assert_int_equal(one.hash, other.hash);
    assert_int_equal(one.picture.size, other.picture.size);
    assert_memory_equal(one.picture.text, other.picture.text, one.picture.size);
}

static bool refuse_any(void *user, const char *name) {
    (void)user;
    fail_msg("'%s' reached the disk", name);
    return false;
}

TEST(the_dungeon_plays_with_no_disk_from_its_folder_and_from_its_pack) {
    const char *dungeon = SOURCE_FOLDER "/examples/dungeon";
    const char *input = SOURCE_FOLDER "/tests/dungeon/win.input";
    test_files *files = test_files_new();
    const tn_file_system memory = test_file_system(files);
    test_files_copy(files, dungeon, "game");
    test_files_copy(files, input, "keys");
    outcome from_memory = play_dungeon(memory, "game", "keys");
    assert_true(test_files_reads(files, "hero.png") > 0);

    tn_knowledge *knowledge = tn_read_game(
        &(tn_play_desc){.content = {.paths = (const char *[]){"game"}, .path_count = 1}, .file_system = memory});
    assert_int_equal(tn_write_outputs(knowledge, &(tn_outputs_desc){.pack = "shipped", .file_system = memory}), TN_OK);
    tn_knowledge_free(knowledge);
    outcome from_pack = play_dungeon(memory, "shipped", "keys");

    // The working folder began empty, so no path above could have been read from the disk.
    assert_int_equal(tn_disk().list(NULL, ".", (tn_name_visitor){refuse_any, NULL}), 0);
    outcome from_disk = play_dungeon(tn_disk(), dungeon, input);
    assert_same(from_memory, from_disk);
    assert_same(from_pack, from_disk);
    free(from_memory.picture.text);
    free(from_pack.picture.text);
    free(from_disk.picture.text);
    test_files_free(files);
}

RUN_TESTS(SCRATCH_CASE(the_dungeon_plays_with_no_disk_from_its_folder_and_from_its_pack))
