// Coming into a match and going out of it: refusals, leaves, strangers' packets, and memory that runs out.
#include "party.h"

#include <string.h>

static void assert_refused(party *all, peer *guest, const char *cause) {
    play_for(all, 0.3);
    assert_int_equal(guest->match->status, TN_REFUSED);
    assert_heard(&guest->log, TN_REFUSED, cause);
    assert_true(guest->socket->delivered < 10 * HEADER_BYTES); // so no state
}

TEST(a_guest_is_refused_with_the_cause) {
    party *all = new_party("", 0);
    all->manifest = "{name: game, format: 2, players: 2, input: {fire: [Space]}, axes: {run: [[A, D]]}}";
    peer *host = add_host(all, 1);
    char invite[128];
    (void)snprintf(invite, sizeof invite, "%s", host->match->invite);
    invite[strlen(invite) - 1] = invite[strlen(invite) - 1] == '0' ? '1' : '0';
    assert_refused(all, enter(all, add_peer(all), (tn_match_desc){.join = invite}), "token is wrong");

    peer *guest = add_peer(all);
    guest->desc.content.sets = (const char *[]){"pawn.Pawn.score=99"};
    guest->desc.content.set_count = 1;
    assert_refused(all, enter(all, guest, (tn_match_desc){0}), "other content");
    guest = add_peer(all);
    test_files_put(guest->files, "game/scripts/test.lua", "-- edited");
    assert_refused(all, enter(all, guest, (tn_match_desc){0}), "other content");
    guest = add_peer(all);
    guest->desc.setup.tick_rate = 30;
    assert_refused(all, enter(all, guest, (tn_match_desc){0}), "another tick rate");

    // Its hello is on its way, and the byte after the token is the protocol's number.
    guest = add_guest(all);
    tn_play_frame(guest->play, 0);
    parcel *hello = host->socket->inbox;
    while (hello->next) hello = hello->next;
    hello->bytes[17]++;
    assert_refused(all, guest, "another version");

    (void)snprintf(invite, sizeof invite, " invite: %s\r\n", host->match->invite);
    guest = enter(all, add_peer(all), (tn_match_desc){.join = invite});
    play_for(all, 0.5);
    assert_refused(all, add_guest(all), "the game is full");
    peer *spectator = enter(all, add_peer(all), (tn_match_desc){.spectates = true});
    play_for(all, 0.5);
    assert_int_equal(guest->match->player, 1);
    assert_int_equal(spectator->match->phase, TN_MATCH_PLAYING);
    free_party(all);
}

TEST(a_match_that_cannot_be_says_why) {
    party *all = new_party("", 0);
    all->manifest = "{name: game, format: 2}";
    peer *host = add_peer(all);
    test_files_put(host->files, "game/scripts/rules.lua", "");
    assert_null(enter(all, host, (tn_match_desc){0})->match);
    assert_heard(&host->log, TN_MISSING_KEY, "add `players: N`");

    all->manifest = "{name: game, format: 2, players: 2}";
    peer *guest = enter(all, add_peer(all), (tn_match_desc){.join = "127.0.0.1:7777"});
    assert_heard(&guest->log, TN_BAD_ARGUMENT, "ADDRESS:PORT/TOKEN");
    enter(all, guest, (tn_match_desc){.join = "127.0.0.1:7777/12ab"});
    assert_heard(&guest->log, TN_REFUSED, "32 hexadecimal digits");
    enter(all, guest, (tn_match_desc){.join = "nowhere/0123456789abcdef0123456789ABCDEF", .input_delay = 61});
    assert_heard(&guest->log, TN_OUT_OF_RANGE, "from 0 to 60 ticks");
    enter(all, guest, (tn_match_desc){.join = "nowhere/0123456789abcdef0123456789ABCDEF"});
    play_out(all);
    assert_heard(&guest->log, TN_DISCONNECTED, "no host answered at nowhere");
    free_party(all);
}

TEST(a_silent_guest_has_left_after_five_seconds_and_its_number_is_free) {
    party *all = new_party("", 0);
    peer *host = add_host(all, 3);
    peer *lost = add_guest(all);
    play_for(all, 0.2);
    peer *other = add_guest(all);
    play_for(all, 1);
    lost->next_frame_at += 6;
    press_fire(lost, true); // the host never hears of this, so it must never count
    play_for(all, 4.9);
    assert_null(strstr(printed_by(host), "left"));
    play_for(all, 2);
    assert_contains(printed_by(host), "left 2");
    assert_string_equal(printed_by(other), printed_by(host));
    assert_contains(printed_by(host), printed_by(lost));
    assert_heard(&lost->log, TN_DISCONNECTED, "heard nothing from this peer for 5 s");
    peer *next = add_guest(all);
    play_for(all, 1);
    assert_contains(printed_by(next), "joined 2");
    free_party(all);
}

TEST(guests_end_when_the_host_goes) {
    party *all = new_party("", 0);
    peer *host = add_host(all, 2);
    peer *guest = add_guest(all);
    play_for(all, 1);
    leave(host);
    play_for(all, 0.5);
    assert_false(tn_is_playing(guest->play));
    assert_heard(&guest->log, TN_DISCONNECTED, "the host has left");
    free_party(all);

    all = new_party("", 0);
    host = enter(all, add_peer(all), (tn_match_desc){.players = 3, .last_tick = 70});
    guest = add_guest(all);
    peer *early = enter(all, add_peer(all), (tn_match_desc){.last_tick = 40, .input_delay = 5});
    play_out(all);
    assert_int_equal(guest->match->status, TN_OK);
    assert_heard(&guest->log, TN_DISCONNECTED, "the host has ended the match, at tick 70");
    assert_same_game(guest, host);
    assert_int_equal(early->match->confirmed_tick, 40);
    assert_contains(printed_by(host), "41: left");
    free_party(all);
}

static void assert_ends_with_host(party *all, double seconds) {
    peer *host = enter(all, add_peer(all), (tn_match_desc){.players = 2, .input_delay = 10});
    peer *guest = enter(all, add_peer(all), (tn_match_desc){.input_delay = 12});
    play_for(all, seconds);
    press_fire(guest, true);
    play_for(all, 0.25);
    leave(host);
    play_out(all);
    assert_heard(&guest->log, TN_DISCONNECTED, "the host has left");
    assert_string_equal(printed_by(guest), printed_by(host));
    assert_same_game(guest, host);
    free_party(all);
}

TEST(no_guest_passes_the_tick_at_which_the_host_leaves) {
    for (int i = 0; i < 4; i++) {
        party *all = new_party("function on_update() print(tick()) end", 0);
        all->net.latency = 0.01 + 0.04 * i;
        assert_ends_with_host(all, 1);
    }
}

static void assert_leaves_at_its_tick(const char *script, bool do_all_leave) {
    party *all = new_party(script, 0);
    all->net.loss = 0.2;
    all->net.jitter = 0.05;
    all->input_delay = 10;
    peer *host = add_host(all, 2);
    peer *guest = add_guest(all);
    host->frame_seconds = 0.07; // several ticks
    host->play->serves_matches = guest->play->serves_matches = true;
    play_out(all);
    assert_int_equal(host->match->confirmed_tick, 30);
    assert_same_game(guest, host);
    assert_int_equal(host->play->match_request.kind, TN_LEAVE_REQUEST);
    assert_int_equal(guest->play->match_request.kind, do_all_leave ? TN_LEAVE_REQUEST : TN_NO_REQUEST);
    if (!do_all_leave) assert_heard(&guest->log, TN_DISCONNECTED, "the host has left, so the match ends at tick 30");
    free_party(all);
}

TEST(a_script_that_has_the_host_leave_ends_every_peer_at_that_tick) {
    assert_leaves_at_its_tick("function on_update() if tick() == 30 then leave_game(1) end end", false);
    assert_leaves_at_its_tick("function on_update() if tick() == 30 then leave_game() end end", true);
}

TEST(a_guest_that_died_while_it_waited_does_not_count_towards_the_start) {
    party *all = new_party("", 0);
    peer *host = add_host(all, 3);
    peer *dead = add_guest(all);
    play_for(all, 1);
    dead->socket->is_cut = true;
    leave(dead);
    add_guest(all);
    play_for(all, 6);
    assert_int_equal(host->match->phase, TN_MATCH_WAITING);
    add_guest(all);
    play_for(all, 1);
    assert_string_equal(printed_by(host), "1: joined 1\n1: joined 2\n1: joined 3\n");
    free_party(all);
}

TEST(tests_are_no_part_of_the_content_that_peers_compare) {
    party *all = new_party("state = {} function on_update() state.ticks = tick() end", 60);
    for (int i = 0; i < 3; i++) {
        peer *one = add_peer(all);
        test_files_put(one->files, "game/content/more.lua", "return {beings = {imp = {on_update = function() end}}}");
        if (i < 2) test_files_put(one->files, "game/tests/a.lua", i ? "wait(2) wait(3)" : "wait(1)");
        if (i == 1) test_files_put(one->files, "game/tests/pawn.lua", "wait(1)");
        enter(all, one, (tn_match_desc){0});
        play_for(all, 0.2);
    }
    play_out(all);
    for (int i = 1; i < 3; i++) assert_same_game(&all->peers[i], all->peers);
    free_party(all);
}

// ---- State that no save holds ----

static party *join_late(const char *script, double seconds) {
    party *all = new_party(script, 0);
    peer *host = add_host(all, 1);
    play_for(all, seconds);
    peer *guest = add_guest(all);
    play_for(all, 1);
    assert_int_equal(guest->match->status, TN_REFUSED);
    assert_string_equal(printed_by(host), "1: joined 1\n");
    assert_int_equal(host->log.errors, 0);
    return all;
}

TEST(a_guest_that_cannot_be_given_the_state_hears_why_and_is_never_announced) {
    party *all = join_late("state = {} function on_start() local n = 3 state.f = function() return n end end", 0.2);
    leave(all->peers);
    assert_int_equal(all->peers->log.count, 1);
    assert_heard(&all->peers->log, TN_UNSAVED_VALUE, "state.f holds a function");
    assert_heard(&all->peers[1].log, TN_REFUSED, "state.f holds a function");
    free_party(all);

    all = join_late("function spin() while true do for _ = 1, 2000 do tick() end coroutine.yield() end end\n"
                    "function on_start() start(spin) end",
                    1);
    assert_heard(&all->peers->log, TN_SEQUENCE_LOST, "spin");
    heard *log = &all->peers[1].log;
    assert_contains(log->items[log->count - 1].message, "cannot join");
    assert_contains(log->items[log->count - 1].message, "the sequence spin");
    *log = (heard){0};
    free_party(all);
}

// ---- Junk ----

static void send_junk(party *all, peer *one) {
    static uint8_t junk[4 * TN_MOST_PACKET_BYTES];
    for (int i = 0; one == all->peers && i < 100; i++) {
        size_t size = 1 + tn_random_below(&all->net.chance, i % 10 ? 60 : sizeof junk);
        for (size_t at = 0; at < size && at < 60; at++) junk[at] = (uint8_t)tn_random_below(&all->net.chance, 256);
        junk[0] %= 5;
        // Some of it comes from the guest's own connection, cut too short to be anything or too long to be read.
        bool is_guests = size > TN_MOST_PACKET_BYTES || (size < 8 && junk[0] != 2);
        deliver(&all->net, is_guests ? 1 : 100 + i, 0, junk, size);
    }
}

static long play_amid(void (*trouble)(party *, peer *), uint64_t *hash) {
    party *all = new_party("", 120);
    all->before_frame = trouble;
    peer *host = add_host(all, 2);
    peer *guest = add_guest(all);
    play_for(all, 1.5);
    long held = host->memory.live_bytes;
    play_out(all);
    assert_same_game(guest, host);
    *hash = tn_hash(host->play->runtime);
    free_party(all);
    return held;
}

TEST(a_flood_of_junk_changes_nothing_and_takes_no_memory) {
    uint64_t hashes[2];
    long usual = play_amid(NULL, &hashes[0]);
    assert_in_range(play_amid(send_junk, &hashes[1]), usual - 4096, usual + 4096);
    assert_int_equal(hashes[0], hashes[1]);
}

// ---- Memory ----

// Returns whether that allocation was reached.
static bool fail_allocation(int victim, long number) {
    party *all = new_party("function on_update() if tick() == 20 then print('late') end end", 32);
    all->net.latency = 0.01;
    for (int i = 0; i < 2; i++) {
        peer *one = add_peer(all);
        one->play = tn_play_new(&one->desc);
        if (i == victim) one->memory.fail_at = one->memory.allocations + number;
        if (i == 0 || all->peers->match) enter(all, one, (tn_match_desc){0});
        play_for(all, 0.05);
    }
    play_out(all);
    peer *host = &all->peers[0];
    peer *guest = &all->peers[1];
    if (host->match && guest->match && !host->log.count && !guest->log.count) assert_same_game(guest, host);
    bool was_reached = all->peers[victim].memory.allocations >= all->peers[victim].memory.fail_at;
    for (peer *one = host; one <= guest; one++) {
        for (int i = 0; i < one->log.count; i++) assert_int_not_equal(one->log.items[i].status, TN_DIVERGED);
        one->memory.fail_at = 0;
        leave(one);
        one->log = (heard){0};
    }
    free_party(all);
    return was_reached;
}

TEST(memory_that_runs_out_never_leaks_or_makes_a_peer_differ) {
    for (int victim = 0; victim < 2; victim++) {
        long number = 1;
        while (fail_allocation(victim, number)) number++;
        assert_true(number > 20);
    }
}

RUN_TESTS(CASE(a_guest_is_refused_with_the_cause), CASE(a_match_that_cannot_be_says_why),
          CASE(a_silent_guest_has_left_after_five_seconds_and_its_number_is_free), CASE(guests_end_when_the_host_goes),
          CASE(no_guest_passes_the_tick_at_which_the_host_leaves),
          CASE(a_script_that_has_the_host_leave_ends_every_peer_at_that_tick),
          CASE(a_guest_that_died_while_it_waited_does_not_count_towards_the_start),
          CASE(tests_are_no_part_of_the_content_that_peers_compare),
          CASE(a_guest_that_cannot_be_given_the_state_hears_why_and_is_never_announced),
          CASE(a_flood_of_junk_changes_nothing_and_takes_no_memory),
          CASE(memory_that_runs_out_never_leaks_or_makes_a_peer_differ))
