// What each machine's screen shows of a game for several, through a painter and the public headers alone.
#include "support/memory_files.h"
#include "support/test.h"

#include <tenet/draw.h>
#include <tenet/play.h>

#include <stdlib.h>
#include <string.h>

enum { SOFA = 0, FIRST = 0xFE, SECOND = 0xFD, SPECTATOR = 0xFF };

static const char script[] =
    "function on_player_joined(event)\n"
    "  local hero = spawn('hero', event.player * 1000, 0, {ForPlayer = {player = event.player}})\n"
    "  spawn('card', {Label = {text = 'card ' .. event.player}}):set_parent(hero)\n"
    "end\n"
    "function ask(player) print(choose{'Yes', 'No', player = player}) end\n";

typedef struct screen {
    heard diagnostics;
    gathered printed;
    test_files *files;
    tn_play *play;
    tn_painter *painter;
    tn_draw_list list;
} screen;

static void frame(screen *ours) {
    assert_int_equal(tn_play_tick(ours->play, 0), TN_OK);
    tn_paint_desc desc = {.fraction = 1};
    assert_int_equal(tn_paint(ours->painter, ours->play->runtime, &desc, &ours->list), TN_OK);
}

static void run(screen *ours, const char *code) {
    assert_int_equal(tn_run_lua(ours->play->scripts, tn_writer(ours->play->runtime, NULL), code, false), TN_OK);
    frame(ours);
}

static screen *switch_on(uint32_t remote_players) {
    static const char *const folder = "game";
    screen *ours = calloc(1, sizeof *ours);
    if (!ours) abort();
    ours->files = test_files_new();
    test_files_put(ours->files, "game/tenet.yaml",
                   "{name: game, format: 2, players: 3, requires: [stage], input: {jump: [Space, player2.Return]}}");
    test_files_put(
        ours->files, "game/content/a.yaml",
        "beings: {hero: {Position: {}, CameraFocus: {}, ForPlayer: {}, Sprite: {}},\n"
        "  card: {Position: {x: 99, y: 99}, OnScreen: {}, Label: {}}, eye: {Position: {}, CameraFocus: {}}}");
    test_files_put(ours->files, "game/scripts/main.lua", script);
    tn_log log = log_into(&ours->diagnostics);
    tn_file_system files = test_file_system(ours->files);
    ours->play = tn_play_new(&(tn_play_desc){.content = {.paths = &folder, .path_count = 1},
                                             .scripts.print = output_into(&ours->printed),
                                             .log = log,
                                             .file_system = files,
                                             .players = 2});
    assert_silent(&ours->diagnostics);
    ours->painter = tn_painter_new(&(tn_painter_desc){.log = log, .options = {"settings.txt", files, NULL, 0}});
    tn_pace pace = tn_pace_of(ours->play->runtime);
    pace.remote_players = remote_players;
    tn_set_pace(ours->play->runtime, pace);
    frame(ours);
    return ours;
}

static void switch_off(screen *ours, const char *printed) {
    assert_string_equal(ours->printed.text ? ours->printed.text : "", printed);
    assert_silent(&ours->diagnostics);
    tn_painter_free(ours->painter);
    tn_play_free(ours->play);
    test_files_free(ours->files);
    free(ours->printed.text);
    free(ours);
}

static bool shows(const screen *ours, const char *text) {
    for (int i = 0; i < ours->list.line_count; i++) {
        if (strcmp(ours->list.lines[i].text, text) == 0) return true;
    }
    return false;
}

static float middle_of(const screen *ours) {
    return (float)((ours->list.viewport.width / 2.0 - ours->list.world.x) / ours->list.world.scale);
}

static bool tap(screen *ours, const char *source, int pad) {
    bool is_taken =
        tn_work_menus(ours->painter, ours->play->runtime, &(tn_menu_input){source, .value = 1, .player = pad});
    frame(ours);
    return is_taken;
}

TEST(the_camera_and_the_panels_are_those_of_the_players_who_sit_here_and_the_state_is_the_same) {
    const struct {
        uint32_t remote_players;
        float middle;
        bool shows_first, shows_second;
    } machines[] = {{SOFA, 1500, true, true},
                    {FIRST, 1000, true, false},
                    {SECOND, 2000, false, true},
                    {SPECTATOR, 1500, false, false}};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        screen *ours = switch_on(machines[i].remote_players);
        assert_float_equal(middle_of(ours), machines[i].middle, 2);
        assert_true(machines[i].middle == 1500 ? ours->list.world.scale * 1000 < 640 : ours->list.world.scale == 1);
        assert_int_equal(shows(ours, "card 1"), machines[i].shows_first);
        assert_int_equal(shows(ours, "card 2"), machines[i].shows_second);
        run(ours, "spawn('eye', 5000, 0)");
        assert_float_equal(middle_of(ours), 5000, 2);
        if (!hash) hash = tn_hash(ours->play->runtime);
        assert_int_equal(tn_hash(ours->play->runtime), hash);
        switch_off(ours, "");
    }
}

TEST(a_menu_for_one_player_is_on_their_screen_alone) {
    const uint32_t machines[] = {FIRST, SECOND, SPECTATOR};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        screen *ours = switch_on(machines[i]);
        bool is_asked = machines[i] == SECOND;
        run(ours, "start(ask, 2)");
        assert_int_equal(ours->list.has_menu, is_asked);
        assert_false(shows(ours, "Player 2"));
        assert_int_equal(tap(ours, "pad.south", 0), is_asked);
        run(ours, "show_options(2)");
        assert_int_equal(shows(ours, "Options"), is_asked);
        switch_off(ours, is_asked ? "1\n" : "");
    }
}

TEST(on_one_screen_it_says_whom_it_asks_and_other_pads_play_on) {
    screen *ours = switch_on(SOFA);
    run(ours, "start(ask, 2)");
    assert_true(shows(ours, "Player 2"));
    assert_false(tap(ours, "pad.south", 0));
    assert_true(tap(ours, "Down", 0));
    assert_true(tap(ours, "pad.south", 1));
    run(ours, "start(ask)");
    assert_false(shows(ours, "Player 1"));
    assert_true(tap(ours, "pad.south", 1));
    switch_off(ours, "2\n1\n");
}

TEST(the_options_change_one_players_key_and_leave_the_others) {
    screen *ours = switch_on(SOFA);
    run(ours, "show_options()");
    const char *const taps[] = {"Up", "Up", "Return", "Down", "Return", "pad.north", "K"};
    for (size_t i = 0; i < sizeof taps / sizeof *taps; i++) assert_true(tap(ours, taps[i], 0));
    assert_true(shows(ours, "Player 2: Jump") && shows(ours, "K"));
    for (int start = 0; start < 2; start++) {
        assert_int_equal(ours->list.binding_count, 2);
        assert_string_equal(ours->list.bindings[0].source, "Space");
        assert_string_equal(ours->list.bindings[1].source, "player2.K");
        tn_painter_free(ours->painter);
        ours->painter =
            tn_painter_new(&(tn_painter_desc){.options = {"settings.txt", test_file_system(ours->files), NULL, 0}});
        frame(ours);
    }
    switch_off(ours, "");
}

TEST(the_state_may_not_ask_who_sits_here) {
    screen *ours = switch_on(FIRST);
    assert_true(tn_is_local_player(tn_reader(ours->play->runtime, NULL), 0));
    assert_false(tn_is_local_player(tn_writer(ours->play->runtime, NULL), 0));
    assert_heard(&ours->diagnostics, TN_WRONG_PLACE, "only for presentation");
    switch_off(ours, "");
}

RUN_TESTS(CASE(the_camera_and_the_panels_are_those_of_the_players_who_sit_here_and_the_state_is_the_same),
          CASE(a_menu_for_one_player_is_on_their_screen_alone),
          CASE(on_one_screen_it_says_whom_it_asks_and_other_pads_play_on),
          CASE(the_options_change_one_players_key_and_leave_the_others), CASE(the_state_may_not_ask_who_sits_here))
