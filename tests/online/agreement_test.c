// Peers come to one game, whatever the network does.
#include "party.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void spoil(network *net, uint64_t seed) {
    *net = (network){.loss = 0.1, .repeats = 0.05, .latency = 0.03, .jitter = 0.04, .chance = {seed}};
}

static int64_t tick_of(const peer *one) {
    return tn_reader(one->play->runtime, NULL)->tick;
}

// Plays alone, from a recording or from scripted input, and must come to what `like` has.
static peer *play_alone(peer *alone, const peer *like) {
    alone->play = tn_play_new(&alone->desc);
    assert_non_null(alone->play);
    while (tn_is_playing(alone->play) && tick_of(alone) < tick_of(like))
        assert_int_equal(tn_play_tick(alone->play, 0), TN_OK);
    assert_same_game(alone, like);
    return alone;
}

static void assert_replays(party *all, peer *one) {
    gathered recording = {0};
    leave(one);
    assert_int_equal(tn_write_recording(one->play->runtime, output_into(&recording)), TN_OK);
    peer *alone = add_peer(all);
    alone->desc.replay = (tn_load_desc){"recording", recording.text, recording.size, false};
    assert_string_equal(printed_by(play_alone(alone, one)), printed_by(one));
    free(recording.text);
}

// ---- A crowd on a bad network ----

enum { CROWD_TICKS = 720 };

typedef struct crowd {
    int taps[MOST_PEERS];
    double may_tap_at[MOST_PEERS];
} crowd;

// Taps lie far enough apart that no two fall in one tick, even while the game waits.
static void fidget(party *all, peer *one) {
    crowd *hands = all->user;
    ptrdiff_t index = one - all->peers;
    if (one->match->player < 0 || tick_of(one) > CROWD_TICKS - 30) return;
    if (roll(&all->net) < 0.03)
        tn_push_axis(one->play->runtime, 0, tn_find_axis(one->play->knowledge, "run"), (float)roll(&all->net));
    bool has_joined = tn_has_player(tn_reader(one->play->runtime, NULL), one->match->player);
    if (!has_joined) hands->may_tap_at[index] = (double)tick_of(one) + 60; // nor is that the last to have the number
    if ((double)tick_of(one) < hands->may_tap_at[index] || roll(&all->net) > 0.05) return;
    hands->may_tap_at[index] = (double)tick_of(one) + 2;
    hands->taps[index]++;
    press_fire(one, true);
    press_fire(one, false);
}

static peer *add_to_crowd(party *all, tn_match_desc desc) {
    static const double rates[] = {60, 144, 30, 59.94, 75};
    peer *one = add_peer(all);
    one->frame_seconds = 1 / rates[all->count % 5];
    one->clock_error = (roll(&all->net) - 0.5) / 100;
    one->desc.record = all->count % 8 == 2;
    desc.input_delay = all->count % 4;
    ((crowd *)all->user)->may_tap_at[all->count - 1] = INFINITY;
    return enter(all, one, desc);
}

// Each tap is one line, and the last tells how many there were.
static void assert_all_taps_count(const party *all, const peer *one) {
    char start[32];
    (void)snprintf(start, sizeof start, ": %d has ", one->match->player + 1);
    const char *last = NULL;
    for (const char *at = printed_by(all->peers); (at = strstr(at, start)); at++) last = at;
    assert_non_null(last);
    const crowd *hands = all->user;
    assert_int_equal(strtol(strstr(last, "from ") + strlen("from "), NULL, 10), hands->taps[one - all->peers]);
}

static void play_in_a_crowd(uint64_t seed) {
    party *all = new_party("", CROWD_TICKS);
    spoil(&all->net, seed);
    all->before_frame = fidget;
    all->user = &(crowd){0};
    peer *host = add_to_crowd(all, (tn_match_desc){.players = 5});
    for (int i = 1; i < 5; i++) add_to_crowd(all, (tn_match_desc){0});
    for (int i = 5; i < 9; i++) {
        play_for(all, 0.5 + roll(&all->net) / 2);
        add_to_crowd(all, (tn_match_desc){.spectates = i == 6});
    }
    play_for(all, 1.5);
    peer *leaver = &all->peers[2];
    peer *lost = &all->peers[3];
    leave(leaver);
    lost->socket->is_cut = true;
    play_for(all, 6);
    add_to_crowd(all, (tn_match_desc){0});
    add_to_crowd(all, (tn_match_desc){0});
    play_out(all);

    assert_heard(&lost->log, TN_DISCONNECTED, "the host has been silent for 5 s");
    assert_int_equal(tick_of(host), CROWD_TICKS);
    for (int player = 0; player < TN_MOST_PLAYERS; player++)
        assert_true(tn_has_player(tn_reader(host->play->runtime, NULL), player));
    for (peer *one = all->peers; one < all->peers + all->count; one++) {
        assert_contains(printed_by(host), printed_by(one));
        if (one == leaver || one == lost) continue;
        assert_int_equal(one->match->status, TN_OK);
        assert_true(one->match->ticks_run_again > 0);
        assert_same_game(one, host);
        if (one->match->player >= 0) assert_all_taps_count(all, one);
    }
    assert_replays(all, &all->peers[1]);
    assert_replays(all, &all->peers[9]);
    free_party(all);
}

TEST(eight_peers_agree_through_loss_repeats_jitter_joins_and_leaves) {
    const char *more = getenv("TENET_ONLINE_SEEDS"); // NOLINT(concurrency-mt-unsafe): there is one thread
    for (long seed = more ? strtol(more, NULL, 10) : 1; seed > 0; seed--) play_in_a_crowd((uint64_t)seed);
}

// ---- Against one machine ----

static peer *with_input(peer *one, const char *lines) {
    test_files_put(one->files, "input", lines);
    one->desc.input = "input";
    return one;
}

static void compare_with_one_machine(int delay, const char *both) {
    party *all = new_party("print('top level')", 90);
    spoil(&all->net, 7);
    all->input_delay = delay;
    peer *host = with_input(add_peer(all), "0.2 axis run 1\n0.5 press fire\n0.5 release fire\n");
    enter(all, host, (tn_match_desc){.players = 2});
    peer *guest = with_input(add_peer(all), "0.3 press fire\n0.4 release fire 2\n0.9 axis run -1\n1 press fire 1\n");
    enter(all, guest, (tn_match_desc){0});
    play_out(all);
    assert_heard(&guest->log, TN_WRONG_PLACE,
                 "is player 2 and can give no other input, so 1 of these lines is left out");

    peer *alone = with_input(add_peer(all), both);
    alone->desc.players = 2;
    alone->desc.setup.seed = host->desc.setup.seed;
    play_alone(alone, guest);
    assert_string_equal(printed_by(host), printed_by(alone));
    assert_string_equal(printed_by(guest), printed_by(alone));
    free_party(all);
}

TEST(a_match_is_the_same_input_on_one_machine_after_the_delay) {
    compare_with_one_machine(0, "0.2 axis run 1\n0.3 press fire 2\n0.4 release fire 2\n0.5 press fire\n"
                                "0.5 release fire\n0.9 axis run -1 2\n");
    compare_with_one_machine(6, "0.3 axis run 1\n0.4 press fire 2\n0.5 release fire 2\n0.6 press fire\n"
                                "0.6 release fire\n1.0 axis run -1 2\n");
}

TEST(a_match_starts_from_a_game_in_progress_with_those_who_came) {
    party *all = new_party("", 60);
    peer *host = add_peer(all);
    host->desc.players = 3;
    host->play = tn_play_new(&host->desc);
    for (int i = 0; i < 20; i++) tn_play_tick(host->play, 0);
    enter(all, host, (tn_match_desc){.players = 2});
    peer *guest = add_guest(all);
    play_out(all);
    assert_string_equal(printed_by(guest), "21: left 3\n");
    assert_same_game(guest, host);
    free_party(all);
}

TEST(a_large_state_reaches_a_late_joiner_through_loss) {
    party *all = new_party("function on_start()\n"
                           "  for _ = 1, 100 do\n"
                           "    local letters = {}\n"
                           "    for i = 1, 200 do letters[i] = string.pack('i8', math.random(1 << 62)) end\n"
                           "    state[#state + 1] = table.concat(letters)\n"
                           "  end\n"
                           "end\n"
                           "state = {}",
                           240);
    spoil(&all->net, 3);
    peer *host = add_host(all, 1);
    play_for(all, 0.5);
    peer *guest = add_guest(all);
    play_out(all);
    assert_true(guest->socket->delivered > 150000);
    assert_contains(printed_by(guest), "joined 2");
    assert_same_game(guest, host);
    free_party(all);
}

// ---- Time ----

static double time_shown(const peer *one) {
    return (double)tick_of(one) + one->frame.fraction;
}

// What a frame shows moves on by a frame's time, give or take a twentieth.
static void watch_for_stutter(party *all, peer *one) {
    double *shown = (double *)all->user + (one - all->peers);
    if (*shown > 0) assert_true(fabs((time_shown(one) - *shown) / (one->frame_seconds * 60) - 1) < 0.05);
    *shown = time_shown(one);
    assert_true(fabs(time_shown(one) - time_shown(all->peers)) < 2.5);
}

TEST(clocks_that_disagree_are_kept_together_without_stutter) {
    party *all = new_party("", 0);
    spoil(&all->net, 5);
    add_host(all, 3);
    add_guest(all)->clock_error = 0.01;
    add_guest(all)->clock_error = -0.01;
    all->peers[2].frame_seconds = 1.0 / 144;
    play_for(all, 3);
    int64_t first = tick_of(all->peers);
    all->user = (double[3]){0};
    all->before_frame = watch_for_stutter;
    play_for(all, 20);
    assert_in_range(tick_of(all->peers) - first, 20 * 60 - 1, 20 * 60 + 1);
    free_party(all);
}

TEST(peers_wait_for_one_that_lags_and_its_input_keeps_its_tick) {
    party *all = new_party("", 120);
    peer *host = add_host(all, 2);
    peer *guest = enter(all, with_input(add_peer(all), "1 press fire"), (tn_match_desc){0});
    play_for(all, 0.8);
    guest->next_frame_at += 4;
    play_for(all, 3.9);
    assert_in_range(tick_of(host) - tick_of(guest), 1, 15);
    play_out(all);
    assert_contains(printed_by(host), "61: 2 has");
    assert_null(strstr(printed_by(host), "left"));
    assert_same_game(guest, host);
    free_party(all);
}

RUN_TESTS(CASE(eight_peers_agree_through_loss_repeats_jitter_joins_and_leaves),
          CASE(a_match_is_the_same_input_on_one_machine_after_the_delay),
          CASE(a_match_starts_from_a_game_in_progress_with_those_who_came),
          CASE(a_large_state_reaches_a_late_joiner_through_loss),
          CASE(clocks_that_disagree_are_kept_together_without_stutter),
          CASE(peers_wait_for_one_that_lags_and_its_input_keeps_its_tick))
