// The same state by every road: threads, snapshots, saves, replays, and two peers with a bad link between them.
#include "games.h"

#include <math.h>
#include <stdlib.h>

static const char rats[] = "aspects: {Body: {hp: integer = 1, speed: number = 1, note: text = none}, Tag: {}}\n"
                           "beings: {rat: {Body: {}, Tag: {}}}\n"
                           "scenes: {nest: {mother: {$being: rat}}}";

static tn_entity spawn_rat(played *game) {
    return tn_spawn(writer_of(game), tn_find_being(game->knowledge, "rat"));
}

// ---- The hash ----

TEST(threads_and_presentation_change_nothing_and_the_seed_does) {
    played plain = {.desc.omit_presentation = true};
    played threaded = {.desc = {.threads = 5, .always_thread = true}};
    played seeded = {.desc.seed = 1};
    played *games[] = {&plain, &threaded, &seeded};
    for (int i = 0; i < 3; i++) begin(games[i], NULL);
    for (int i = 0; i < 3; i++) run_ticks(games[i], 150);
    assert_same_state(&plain, &threaded); // only the second has drawn random numbers for its ripples
    assert_int_not_equal(tn_hash(plain.runtime), tn_hash(seeded.runtime));
    for (int i = 0; i < 3; i++) end(games[i]);
}

TEST(the_hash_takes_values_and_not_ids_or_bit_patterns) {
    played one = {0};
    played other = {0};
    begin(&one, rats);
    begin(&other, rats);
    (void)tn_make_text(writer_of(&one), "takes an id");
    *(tn_text *)field_of(&one, "mother", "Body.note") = tn_make_text(writer_of(&one), "made in play");
    assert_int_not_equal(tn_hash(one.runtime), tn_hash(other.runtime));
    *(tn_text *)field_of(&other, "mother", "Body.note") = tn_make_text(writer_of(&other), "made in play");
    *(float *)field_of(&one, "mother", "Body.speed") = NAN;
    *(float *)field_of(&other, "mother", "Body.speed") = -NAN;
    assert_same_state(&one, &other);
    end(&one);
    end(&other);
}

TEST(a_difference_is_named_by_entity_and_field) {
    played game = {0};
    begin(&game, rats);
    tn_runtime *twin = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = game.knowledge}));
    char place[256];
    *(int32_t *)field_of(&game, "mother", "Body.hp") = 2;
    assert_true(tn_find_difference(game.runtime, twin, place, sizeof place));
    assert_contains(place, "Body.hp of the entity 'mother'");
    tn_runtime_free(twin);
    end(&game);
}

// ---- Snapshots ----

TEST(after_a_rollback_even_new_handles_are_the_same) {
    played rolled = {0};
    played straight = {0};
    begin(&rolled, rats);
    begin(&straight, rats);
    tn_snapshot *snapshot = NULL;
    assert_int_equal(tn_take_snapshot(rolled.runtime, &snapshot), TN_OK);
    tn_destroy(writer_of(&rolled), spawn_rat(&rolled));
    assert_int_equal(tn_restore(rolled.runtime, snapshot), TN_OK);
    for (int i = 0; i < 3; i++) assert_true(tn_same(spawn_rat(&rolled), spawn_rat(&straight)));
    assert_same_state(&rolled, &straight);
    tn_snapshot_free(snapshot);
    end(&rolled);
    end(&straight);
}

TEST(a_destroyed_entity_returns_with_its_fieldless_aspect) {
    for (int sparse = 0; sparse < 2; sparse++) {
        played game = {0};
        begin(&game,
              sparse ? "aspects: {Tag: {$storage: sparse}}\nscenes: {nest: {mother: {$being: none, Tag: {}}}}" : rats);
        tn_snapshot *snapshot = NULL;
        assert_int_equal(tn_take_snapshot(game.runtime, &snapshot), TN_OK);
        tn_destroy(writer_of(&game), entity_of(&game, "mother"));
        run_ticks(&game, 1);
        assert_int_equal(tn_restore(game.runtime, snapshot), TN_OK);
        assert_component(&game, "mother", "Tag", "{}");
        tn_snapshot_free(snapshot);
        end(&game);
    }
}

TEST(a_snapshot_of_another_game_or_from_before_a_load_or_a_reload_is_refused) {
    played game = {0};
    played other = {0};
    begin(&game, rats);
    begin(&other, rats);
    gathered save = save_of(&game);
    tn_snapshot *snapshot = NULL;
    for (int way = 0; way < 3; way++) {
        assert_int_equal(tn_take_snapshot(way ? game.runtime : other.runtime, &snapshot), TN_OK);
        if (way) assert_int_equal(way == 1 ? load_into(&game, save, false) : reload_with(&game, rats), TN_OK);
        assert_int_equal(tn_restore(game.runtime, snapshot), TN_BAD_ARGUMENT);
        assert_heard(&game.said, TN_BAD_ARGUMENT, "before a load or a reload");
    }
    tn_snapshot_free(snapshot);
    free(save.text);
    end(&game);
    end(&other);
}

// ---- Any mix of them ----

enum { LONG_RUN = 400, KEPT = 4 };

static void go_through_a_save(played *game, bool in_a_new_runtime) {
    gathered save = save_of(game);
    if (in_a_new_runtime) end(game);
    game->desc.seed++; // the save's own seed counts
    if (in_a_new_runtime) begin(game, NULL);
    assert_int_equal(load_into(game, save, false), TN_OK);
    free(save.text);
}

// A new runtime's cache is cold, and snapshots are restored forward as well as back.
TEST(any_mix_of_rollbacks_saves_and_reloads_keeps_to_the_plain_run) {
    uint64_t hashes[LONG_RUN + 20];
    played game = {0};
    begin(&game, NULL);
    for (int tick = 0; tick < LONG_RUN + 20; tick++, run_ticks(&game, 1)) hashes[tick] = tn_hash(game.runtime);
    end(&game);

    begin(&game, NULL);
    run_ticks(&game, 1);
    tn_snapshot *kept[KEPT] = {0};
    tn_random chance = {7};
    while (writer_of(&game)->tick < LONG_RUN) {
        uint32_t move = tn_random_below(&chance, 16);
        tn_snapshot **snapshot = &kept[tn_random_below(&chance, KEPT)];
        for (int i = 0; move < 3 && i < KEPT; i++) {
            tn_snapshot_free(kept[i]);
            kept[i] = NULL;
        }
        if (move < 2) go_through_a_save(&game, move == 0);
        if (move == 2) assert_int_equal(reload_with(&game, NULL), TN_OK);
        if (move >= 3 && move < 10) assert_int_equal(tn_take_snapshot(game.runtime, snapshot), TN_OK);
        if (move >= 10 && *snapshot) assert_int_equal(tn_restore(game.runtime, *snapshot), TN_OK);
        assert_int_equal(tn_hash(game.runtime), hashes[writer_of(&game)->tick]);
        run_ticks(&game, (int)tn_random_below(&chance, 8));
    }
    assert_int_equal(tn_hash(game.runtime), hashes[writer_of(&game)->tick]);
    for (int i = 0; i < KEPT; i++) tn_snapshot_free(kept[i]);
    end(&game);
}

// ---- Rollback netcode ----

enum { MATCH = 240, RING = 16, IN_FLIGHT = 64 };

// Each packet repeats all the input so far, so a lost one needs no asking for again.
typedef struct packet {
    int arrival; // the frame
    int last_tick;
} packet;

typedef struct peer {
    played game;
    int player, tick;
    int confirmed; // the other player's input is known as far as this tick
    int rollbacks;
    pond_input guessed[MATCH + 1];
    uint64_t hashes[MATCH + 1];
    tn_snapshot *ring[RING]; // each from before its tick
    packet inbox[IN_FLIGHT];
} peer;

// What has not arrived is guessed to be the same as the last that has.
static void run_peer_tick(peer *self) {
    int tick = ++self->tick;
    tn_runtime *runtime = self->game.runtime;
    assert_int_equal(tn_take_snapshot(runtime, &self->ring[tick % RING]), TN_OK);
    self->guessed[tick] = pond_input_at(!self->player, tick < self->confirmed ? tick : self->confirmed);
    push_pond_input(runtime, self->player, pond_input_at(self->player, tick));
    push_pond_input(runtime, !self->player, self->guessed[tick]);
    assert_int_equal(tn_single_step(runtime).status, TN_OK);
    self->hashes[tick] = tn_hash(runtime);
}

static void run_again_from(peer *self, int tick) {
    int present = self->tick;
    tn_pace pace = tn_pace_of(self->game.runtime);
    pace.unseen = true;
    tn_set_pace(self->game.runtime, pace);
    assert_int_equal(tn_restore(self->game.runtime, self->ring[tick % RING]), TN_OK);
    for (self->tick = tick - 1; self->tick < present;) run_peer_tick(self);
    pace.unseen = false;
    tn_set_pace(self->game.runtime, pace);
    self->rollbacks++;
}

static void receive(peer *self, int frame) {
    int known = self->confirmed;
    for (int i = 0; i < IN_FLIGHT; i++) {
        if (self->inbox[i].arrival == frame && self->inbox[i].last_tick > self->confirmed)
            self->confirmed = self->inbox[i].last_tick;
    }
    for (int tick = known + 1; tick <= self->confirmed && tick <= self->tick; tick++) {
        pond_input real = pond_input_at(!self->player, tick);
        if (real.feed != self->guessed[tick].feed || real.steer != self->guessed[tick].steer)
            run_again_from(self, tick);
    }
}

TEST(two_peers_agree_on_every_confirmed_tick_over_a_link_with_delay_jitter_and_loss) {
    peer *peers = calloc(2, sizeof *peers);
    assert_non_null(peers);
    peers[1] = (peer){.player = 1, .game.desc = {.threads = 3, .always_thread = true}};
    played referee = {0};
    for (int i = 0; i < 2; i++) begin(&peers[i].game, NULL);
    begin(&referee, NULL);
    tn_random link = {99};
    for (int frame = 1, agreed = 0; agreed < MATCH; frame++) {
        assert_in_range(frame, 1, 2 * MATCH);
        for (int i = 0; i < 2; i++) {
            peer *self = &peers[i];
            receive(self, frame);
            if (self->tick < MATCH && self->tick - self->confirmed < RING) run_peer_tick(self);
            packet sent = {frame + 3 + (int)tn_random_below(&link, 6), self->tick};
            if (tn_random_below(&link, 5)) peers[!i].inbox[frame % IN_FLIGHT] = sent;
        }
        for (; agreed < peers[0].confirmed && agreed < peers[1].confirmed; agreed++) {
            run_ticks(&referee, 1);
            assert_int_equal(peers[0].hashes[agreed + 1], tn_hash(referee.runtime));
            assert_int_equal(peers[1].hashes[agreed + 1], tn_hash(referee.runtime));
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_true(peers[i].rollbacks > 10);
        for (int at = 0; at < RING; at++) tn_snapshot_free(peers[i].ring[at]);
        end(&peers[i].game);
    }
    end(&referee);
    free(peers);
}

RUN_TESTS(CASE(threads_and_presentation_change_nothing_and_the_seed_does),
          CASE(the_hash_takes_values_and_not_ids_or_bit_patterns), CASE(a_difference_is_named_by_entity_and_field),
          CASE(after_a_rollback_even_new_handles_are_the_same),
          CASE(a_destroyed_entity_returns_with_its_fieldless_aspect),
          CASE(a_snapshot_of_another_game_or_from_before_a_load_or_a_reload_is_refused),
          CASE(any_mix_of_rollbacks_saves_and_reloads_keeps_to_the_plain_run),
          CASE(two_peers_agree_on_every_confirmed_tick_over_a_link_with_delay_jitter_and_loss))
