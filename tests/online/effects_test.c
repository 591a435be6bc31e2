// What a match does outside its state: prints, errors, saves, the profile, and the report of a desync.
#include "party.h"

#include <stdlib.h>
#include <string.h>

// The guest presses fire in tick 31, and the host hears of it some ticks after it has run that.
static party *start_duel(const char *script, int64_t last_tick) {
    party *all = new_party(script, last_tick);
    all->net.latency = 0.1;
    add_host(all, 2);
    peer *guest = add_peer(all);
    test_files_put(guest->files, "input", "0.5 press fire");
    guest->desc.input = "input";
    enter(all, guest, (tn_match_desc){0});
    return all;
}

static bool has_file(const peer *one, const char *path) {
    return test_files_text(one->files, path) != NULL;
}

TEST(only_confirmed_ticks_print_and_fail_and_each_once) {
    party *all = start_duel("function on_update()\n"
                            "  if tick() < 31 or tick() > 33 then return end\n"
                            "  print(held('fire', 2) and 'true' or 'guessed')\n"
                            "  if not held('fire', 2) then quit() end\n"
                            "  error('in tick ' .. tick())\n"
                            "end",
                            60);
    play_out(all);
    for (peer *one = all->peers; one < all->peers + 2; one++) {
        assert_int_equal(one->match->confirmed_tick, 60);
        assert_contains(printed_by(one), "from 1\ntrue\ntrue\ntrue\n");
        assert_null(strstr(printed_by(one), "guessed"));
        assert_int_equal(one->log.items[0].line, 5);
        assert_heard(&one->log, TN_SCRIPT_ERROR, "in tick 31");
        leave(one);
        assert_heard(&one->log, TN_SCRIPT_ERROR, "happened 3 times");
    }
    free_party(all);
}

TEST(a_quit_ends_every_peer_at_its_tick) {
    party *all = start_duel("function on_update() if pressed('fire', 2) then quit() end end", 0);
    play_out(all);
    assert_int_equal(all->peers->match->confirmed_tick, 31);
    assert_same_game(&all->peers[0], &all->peers[1]);
    free_party(all);
}

TEST(the_host_saves_the_confirmed_tick_and_all_see_its_list) {
    party *all = start_duel("function on_update()\n"
                            "  if pressed('fire', 2) then save_game('slot', 'shot') load_game('slot') end\n"
                            "  if tick() == 90 then print(list_saves()[1].label) end\n"
                            "end\n"
                            "function on_load_failed(event) print('no load of ' .. event.name) end",
                            90);
    play_out(all);
    peer *host = all->peers;
    assert_heard(&host->log, TN_WRONG_PLACE, "cannot be loaded in a match");
    assert_contains(printed_by(host), "no load of slot\nshot\n");
    assert_string_equal(printed_by(host), printed_by(&all->peers[1]));
    assert_false(has_file(&all->peers[1], "game/saves/slot.save"));

    leave(host);
    assert_int_equal(tn_play_request(host->play, &(tn_request){.kind = TN_LOAD_REQUEST, .name = "slot"}), TN_OK);
    assert_int_equal(tn_reader(host->play->runtime, NULL)->tick, 31);
    assert_int_equal(
        tn_run_lua(host->play->scripts, tn_writer(host->play->runtime, NULL), "assert(held('fire', 2))", false), TN_OK);
    free_party(all);
}

static int wins_in_profile(peer *one) {
    leave(one);
    tn_play_free(one->play);
    one->play = tn_play_new(&one->desc);
    size_t start = one->printed.size;
    tn_run_lua(one->play->scripts, tn_writer(one->play->runtime, NULL), "print(resource('Record').wins)", false);
    return (int)strtol(one->printed.text + start, NULL, 10);
}

static peer *with_wins(peer *one, const char *line) {
    one->play = tn_play_new(&one->desc);
    tn_run_lua(one->play->scripts, tn_writer(one->play->runtime, NULL), line, false);
    tn_play_free(one->play);
    one->play = NULL;
    return one;
}

TEST(a_match_has_the_hosts_profile_and_never_writes_a_guests) {
    party *all = new_party("function on_player_joined()\n"
                           "  resource('Record').wins = resource('Record').wins + 1\n"
                           "  print('wins: ' .. resource('Record').wins)\n"
                           "end",
                           90);
    peer *host = enter(all, with_wins(add_peer(all), "resource('Record').wins = 10"), (tn_match_desc){0});
    play_for(all, 0.3);
    peer *guest = enter(all, with_wins(add_peer(all), "resource('Record').wins = 500"), (tn_match_desc){0});
    play_out(all);
    assert_contains(printed_by(guest), "wins: 12");
    assert_int_equal(wins_in_profile(host), 12);
    assert_int_equal(wins_in_profile(guest), 500);
    free_party(all);
}

TEST(what_would_change_one_peer_alone_is_refused) {
    party *all = start_duel("", 90);
    play_for(all, 1);
    for (peer *one = all->peers; one < all->peers + 2; one++) {
        tn_runtime *runtime = one->play->runtime;
        const tn_status refusals[] = {tn_play_rewind(one->play, 1),
                                      tn_play_reload(one->play, NULL),
                                      tn_play_load(one->play, &(tn_load_desc){.path = "save"}),
                                      tn_play_tick(one->play, 0),
                                      tn_load(runtime, &(tn_load_desc){.path = "save"}),
                                      tn_single_step(runtime).status,
                                      tn_push_player(runtime, 3, true),
                                      tn_play_request(one->play, &(tn_request){.kind = TN_LOAD_REQUEST, .name = "a"})};
        for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
            assert_int_equal(refusals[i], TN_WRONG_PLACE);
            assert_contains(one->log.items[i].message, "a match");
        }
        one->log = (heard){0};
    }
    play_out(all);
    assert_same_game(&all->peers[0], &all->peers[1]);
    free_party(all);
}

// ---- Desyncs ----

static void assert_desync_is_named(int tick, int64_t last_tick) {
    char script[256];
    (void)snprintf(script, sizeof script,
                   "local unsaved = 0\n"
                   "function on_start() unsaved = 7 end\n"
                   "function on_update()\n"
                   "  if tick() == %d then for e in query('Pawn') do e.Pawn.score = unsaved end end\n"
                   "end",
                   tick);
    party *all = new_party(script, last_tick);
    all->net.loss = 0.1;
    peer *host = add_host(all, 2);
    peer *founder = add_guest(all);
    play_for(all, 1);
    peer *late = enter(all, add_peer(all), (tn_match_desc){.desync_folder = "reports"});
    play_out(all);

    char text[64];
    (void)snprintf(text, sizeof text, "the host's at tick %d", tick);
    assert_contains(host->log.items[0].message, "player 3");
    assert_int_equal(host->log.errors, 0);
    assert_heard(&host->log, TN_DIVERGED, text);
    assert_contains(late->log.items[0].message, "Pawn.score of pawn");
    assert_contains(late->log.items[0].message, "is 0 here, and 7 on the host");
    assert_heard(&late->log, TN_DIVERGED, text);
    assert_int_equal(late->match->status, TN_DIVERGED);
    (void)snprintf(text, sizeof text, "reports/desync-%d-host.save", tick);
    assert_true(has_file(late, text));
    (void)snprintf(text, sizeof text, "reports/desync-%d-guest.save", tick);
    assert_true(has_file(late, text));
    assert_int_equal(host->match->confirmed_tick, last_tick);
    assert_same_game(founder, host);
    free_party(all);
}

TEST(a_guest_that_differs_names_the_first_tick_and_the_field) {
    assert_desync_is_named(106, 200);
    assert_desync_is_named(120, 200);
    assert_desync_is_named(128, 128);
    assert_desync_is_named(123, 128);
}

static void assert_lone_quit_is_a_desync(const char *script, const char *cause) {
    party *all = new_party(script, 120);
    peer *host = add_host(all, 1);
    play_for(all, 0.3);
    peer *guest = add_guest(all);
    play_out(all);
    assert_int_equal(host->match->status, TN_OK);
    assert_heard(&host->log, TN_DIVERGED, "at tick 70");
    assert_int_equal(guest->match->status, TN_DIVERGED);
    assert_null(strstr(guest->log.items[0].message, "tenet diff")); // which would show nothing
    assert_heard(&guest->log, TN_DIVERGED, cause);
    free_party(all);
}

TEST(a_quit_that_one_peer_alone_comes_to_is_a_desync) {
    assert_lone_quit_is_a_desync("local lives = 0 function on_start() lives = 3 end\n"
                                 "function on_update() if tick() == 70 and lives == 0 then quit() end end",
                                 "tick 70, where scripts call quit() here and keep playing on the host");
    assert_lone_quit_is_a_desync("local lives = 0 function on_start() lives = 3 end\n"
                                 "function on_update() if tick() == 70 and lives == 3 then quit() end end",
                                 "tick 70, where scripts keep playing here and call quit() on the host");
}

TEST(requests_past_the_limit_are_warned_of_and_a_quit_still_holds) {
    party *all = new_party("function on_update() for _ = 1, 100 do delete_save('a') end quit() end", 0);
    peer *host = add_peer(all);
    host->desc.ignore_saves = true;
    enter(all, host, (tn_match_desc){0});
    play_out(all);
    assert_int_equal(host->log.errors, 0);
    assert_heard(&host->log, TN_PAST_LIMIT, "this call is dropped");
    free_party(all);
}

TEST(a_choice_in_the_menu_of_another_names_the_player) {
    party *all = new_party("function ask() choose {player = 1, 'Yes', 'No'} end\n"
                           "function on_update() if tick() == 5 then start(ask) end end",
                           40);
    add_host(all, 2);
    peer *guest = add_peer(all);
    test_files_put(guest->files, "input", "0.3 choose 1");
    guest->desc.input = "input";
    enter(all, guest, (tn_match_desc){0});
    play_out(all);
    for (int i = 0; i < 2; i++) assert_heard(&all->peers[i].log, TN_BAD_CHOICE, "the choice 1 of player 2");
    free_party(all);
}

RUN_TESTS(CASE(only_confirmed_ticks_print_and_fail_and_each_once), CASE(a_quit_ends_every_peer_at_its_tick),
          CASE(the_host_saves_the_confirmed_tick_and_all_see_its_list),
          CASE(a_match_has_the_hosts_profile_and_never_writes_a_guests),
          CASE(what_would_change_one_peer_alone_is_refused),
          CASE(a_guest_that_differs_names_the_first_tick_and_the_field),
          CASE(a_quit_that_one_peer_alone_comes_to_is_a_desync),
          CASE(requests_past_the_limit_are_warned_of_and_a_quit_still_holds),
          CASE(a_choice_in_the_menu_of_another_names_the_player))
