// Recordings and replays.
#include "games.h"

#include "knowledge/knowledge.h"

#include <stdlib.h>

static void start_recording(played *game) {
    assert_int_equal(tn_start_recording(game->runtime), TN_OK);
}

static void starve(void *user, const char *name) {
    *(float *)field_of(user, name, "Belly.fill") = 0.25F;
}

static void start_replay(played *game, gathered recording) {
    const tn_replay_desc desc = {{"run.rec", recording.text, recording.size, false}, starve, game};
    assert_int_equal(tn_start_replay(game->runtime, &desc), TN_OK);
    free(recording.text);
}

static void play_to_the_end(played *game) {
    while (tn_is_replaying(game->runtime)) tn_tick(game->runtime, 0.04);
}

static void assert_replays_to(played *recorded, uint64_t hash, int64_t tick) {
    played replayed = {.desc.seed = 1234};
    begin(&replayed, NULL);
    start_replay(&replayed, recording_of(recorded));
    play_to_the_end(&replayed);
    tn_single_step(replayed.runtime); // it stands still now
    assert_silent(&replayed.said);
    assert_int_equal(writer_of(&replayed)->tick, tick);
    assert_int_equal(tn_hash(replayed.runtime), hash);
    end(&replayed);
}

TEST(a_replay_repeats_seed_rate_input_edits_and_failures) {
    played game = {.desc = {.seed = 5, .tick_rate = 50}};
    begin(&game, NULL);
    start_recording(&game);
    run_ticks(&game, 20);
    assert_int_equal(tn_record_edit(game.runtime, "old_pike"), TN_OK);
    starve(&game, "old_pike");
    uint64_t unread = tn_hash(game.runtime);
    assert_int_equal(tn_push_failure(game.runtime, TN_SAVE_FAILED, "slot"), TN_OK);
    assert_int_equal(tn_hash(game.runtime), unread);
    tn_push_movement(game.runtime, 1, tn_find_axis(game.knowledge, "steer"), 7);
    run_ticks(&game, 20);
    assert_int_equal(*(int32_t *)field_of(&game, NULL, "Census.failures"), strlen("slot"));
    assert_replays_to(&game, tn_hash(game.runtime), 40);
    end(&game);
}

TEST(a_replay_warns_when_the_game_has_moved_to_another_format) {
    played recorded = {0};
    played moved = {0};
    begin(&recorded, NULL);
    start_recording(&recorded);
    begin(&moved, NULL);
    moved.knowledge->catalog.game.format = 2;
    start_replay(&moved, recording_of(&recorded));
    assert_heard(&moved.said, TN_VERSION_MISMATCH, "other content");
    end(&recorded);
    end(&moved);
}

TEST(a_recording_may_start_in_the_middle_and_a_load_or_a_reload_ends_it) {
    for (int by_reload = 0; by_reload < 2; by_reload++) {
        played game = {0};
        begin(&game, NULL);
        run_ticks(&game, 15);
        gathered save = save_of(&game);
        start_recording(&game);
        run_ticks(&game, 15);
        uint64_t hash = tn_hash(game.runtime);
        assert_int_equal(by_reload ? reload_with(&game, NULL) : load_into(&game, save, false), TN_OK);
        run_ticks(&game, 5);
        assert_replays_to(&game, hash, 30);
        free(save.text);
        end(&game);
    }
}

TEST(a_recording_starts_from_a_save_even_if_that_has_not_ticked) {
    played game = {0};
    begin(&game, NULL);
    starve(&game, "old_pike");
    gathered save = save_of(&game);
    assert_int_equal(load_into(&game, save, false), TN_OK);
    start_recording(&game);
    run_ticks(&game, 3);
    assert_replays_to(&game, tn_hash(game.runtime), 3);
    free(save.text);
    end(&game);
}

TEST(a_restore_cuts_a_recording_back_and_one_to_an_abandoned_future_ends_it) {
    played game = {0};
    tn_snapshot *early = NULL;
    tn_snapshot *abandoned = NULL;
    begin(&game, NULL);
    start_recording(&game);
    run_ticks(&game, 10);
    assert_int_equal(tn_take_snapshot(game.runtime, &early), TN_OK);
    run_ticks(&game, 5);
    assert_int_equal(tn_take_snapshot(game.runtime, &abandoned), TN_OK);
    assert_int_equal(tn_restore(game.runtime, early), TN_OK);
    tn_push_movement(game.runtime, 0, tn_find_axis(game.knowledge, "steer"), 3);
    run_ticks(&game, 10);
    uint64_t hash = tn_hash(game.runtime);
    assert_replays_to(&game, hash, 20);

    assert_int_equal(tn_restore(game.runtime, abandoned), TN_OK);
    run_ticks(&game, 2);
    assert_replays_to(&game, hash, 20);
    tn_snapshot_free(early);
    tn_snapshot_free(abandoned);
    end(&game);
}

TEST(a_replay_can_be_wound_back_and_names_the_tick_that_differs) {
    played game = {0};
    played replayed = {0};
    tn_snapshot *snapshot = NULL;
    begin(&game, NULL);
    begin(&replayed, NULL);
    start_recording(&game);
    run_ticks(&game, 30);
    start_replay(&replayed, recording_of(&game));
    for (int i = 0; i < 16; i++) tn_single_step(replayed.runtime);
    assert_int_equal(tn_take_snapshot(replayed.runtime, &snapshot), TN_OK);
    starve(&replayed, "old_pike");
    play_to_the_end(&replayed);
    assert_string_equal(replayed.said.items[0].file, "run.rec");
    assert_heard(&replayed.said, TN_DIVERGED, "at tick 17");

    assert_int_equal(tn_restore(replayed.runtime, snapshot), TN_OK);
    play_to_the_end(&replayed);
    assert_same_state(&game, &replayed);
    tn_snapshot_free(snapshot);
    end(&game);
    end(&replayed);
}

static void end_the_replay(void *user, const char *edit) {
    (void)edit;
    played *game = user;
    gathered save = save_of(game);
    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(game->runtime, &snapshot), TN_OK);
    assert_int_equal(load_into(game, save, false), TN_WRONG_PLACE);
    assert_heard(&game->said, TN_WRONG_PLACE, "tn_load was called from an edit");
    assert_int_equal(tn_restore(game->runtime, snapshot), TN_WRONG_PLACE);
    assert_int_equal(tn_start_recording(game->runtime), TN_WRONG_PLACE);
    assert_int_equal(tn_start_replay(game->runtime, &(tn_replay_desc){0}), TN_WRONG_PLACE);
    assert_int_equal(reload_with(game, NULL), TN_WRONG_PLACE);
    tn_snapshot_free(snapshot);
    free(save.text);
}

TEST(an_edit_cannot_end_the_replay_that_it_is_part_of) {
    played game = {0};
    played replayed = {0};
    begin(&game, NULL);
    begin(&replayed, NULL);
    start_recording(&game);
    assert_int_equal(tn_record_edit(game.runtime, "anything"), TN_OK);
    run_ticks(&game, 3);
    gathered recording = recording_of(&game);
    const tn_replay_desc desc = {{"run.rec", recording.text, recording.size, false}, end_the_replay, &replayed};
    assert_int_equal(tn_start_replay(replayed.runtime, &desc), TN_OK);
    play_to_the_end(&replayed);
    assert_int_equal(replayed.said.errors, 4);
    forget_diagnostics(&replayed);
    assert_same_state(&game, &replayed);
    free(recording.text);
    end(&game);
    end(&replayed);
}

TEST(a_damaged_recording_is_refused_and_the_game_is_untouched) {
    played game = {.desc.seed = 9};
    played other = {0};
    begin(&game, NULL);
    begin(&other, NULL);
    start_recording(&game);
    run_ticks(&game, 3);
    gathered recording = recording_of(&game);
    uint64_t hash = tn_hash(other.runtime);
    for (size_t at = 0; at < recording.size; at++) {
        recording.text[at] ^= 0x10;
        const tn_replay_desc desc = {.recording = {"run.rec", recording.text, recording.size, false}};
        assert_int_not_equal(tn_start_replay(other.runtime, &desc), TN_OK);
        assert_int_equal(other.said.errors, 1);
        forget_diagnostics(&other);
        recording.text[at] ^= 0x10;
    }
    assert_int_equal(load_into(&other, recording, false), TN_DAMAGED_FILE);
    assert_heard(&other.said, TN_DAMAGED_FILE, "not a Tenet save");
    assert_int_equal(tn_hash(other.runtime), hash);
    free(recording.text);
    end(&game);
    end(&other);
}

RUN_TESTS(CASE(a_replay_repeats_seed_rate_input_edits_and_failures),
          CASE(a_replay_warns_when_the_game_has_moved_to_another_format),
          CASE(a_recording_may_start_in_the_middle_and_a_load_or_a_reload_ends_it),
          CASE(a_recording_starts_from_a_save_even_if_that_has_not_ticked),
          CASE(a_restore_cuts_a_recording_back_and_one_to_an_abandoned_future_ends_it),
          CASE(a_replay_can_be_wound_back_and_names_the_tick_that_differs),
          CASE(an_edit_cannot_end_the_replay_that_it_is_part_of),
          CASE(a_damaged_recording_is_refused_and_the_game_is_untouched))
