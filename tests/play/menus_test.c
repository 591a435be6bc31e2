// Menus and options as a player works them, through a painter and the public headers alone.
#include "support/memory_files.h"
#include "support/test.h"

#include <tenet/draw.h>
#include <tenet/math.h>
#include <tenet/play.h>

#include <stdlib.h>
#include <string.h>

static const char script[] =
    "function ask(menu) print(choose(menu)) end\n"
    "function short() start(ask, {title = 'Go?', 'Yes', {'Maybe', enabled = false}, 'No'}) end\n"
    "function long()\n"
    "  local menu = {cancel = true, style = 'red'}\n"
    "  for i = 1, 30 do menu[i] = 'Item ' .. i end\n"
    "  start(ask, menu)\n"
    "end\n"
    "function on_start() play_music('tune') end\n";

typedef struct player {
    heard diagnostics;
    gathered printed;
    test_files *files;
    tn_play *play;
    tn_painter *painter;
    tn_draw_list list;
} player;

static void paint(player *me) {
    tn_paint_desc desc = {.width = 800, .height = 360, .fraction = 1}; // with a bar on each side
    assert_int_equal(tn_paint(me->painter, me->play->runtime, &desc, &me->list), TN_OK);
}

static void frame(player *me) {
    assert_int_equal(tn_play_tick(me->play, 0), TN_OK);
    paint(me);
}

static tn_painter_desc painter_desc(player *me) {
    static const char *const mods[] = {"big swords", "slimes"};
    return (tn_painter_desc){.log = log_into(&me->diagnostics),
                             .options = {"saves/settings.txt", test_file_system(me->files), mods, 2}};
}

static void start_painter(player *me) {
    tn_painter_free(me->painter);
    tn_painter_desc desc = painter_desc(me);
    me->painter = tn_painter_new(&desc);
    paint(me);
}

static void run(player *me, const char *code) {
    assert_int_equal(tn_run_lua(me->play->scripts, tn_writer(me->play->runtime, NULL), code, false), TN_OK);
    frame(me);
}

static player *sit_down(void) {
    static const char *const folder = "game";
    player *me = calloc(1, sizeof *me);
    if (!me) abort();
    me->files = test_files_new();
    test_files_put(me->files, "game/tenet.yaml",
                   "{name: game, format: 2, requires: [stage], input: {jump: [Space, J, pad.south], fire: [F]},\n"
                   " axes: {move_x: [[A, D], pad.left_x]}}");
    test_files_put(me->files, "game/content/a.yaml",
                   "beings: {tune: {$concepts: [Audible], Sound: {file: a.wav, volume: 2}},\n"
                   "  red: {$prototype: menu_style, MenuStyle: {rows: 5, text: [1, 0, 0], move_sound: tune}}}");
    test_files_put(me->files, "game/assets/a.wav", "a");
    test_files_put(me->files, "game/scripts/main.lua", script);
    me->play = tn_play_new(&(tn_play_desc){.content = {.paths = &folder, .path_count = 1},
                                           .scripts.print = output_into(&me->printed),
                                           .log = log_into(&me->diagnostics),
                                           .file_system = test_file_system(me->files)});
    assert_silent(&me->diagnostics);
    start_painter(me);
    frame(me);
    return me;
}

static void get_up(player *me, const char *printed) {
    assert_string_equal(me->printed.text ? me->printed.text : "", printed);
    assert_silent(&me->diagnostics);
    tn_painter_free(me->painter);
    tn_play_free(me->play);
    test_files_free(me->files);
    free(me->printed.text);
    free(me);
}

static bool work(player *me, tn_menu_input input) {
    return tn_work_menus(me->painter, me->play->runtime, &input);
}

// Each word is a key or a button, and a frame follows each.
static void tap(player *me, const char *words) {
    for (char word[32]; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        (void)snprintf(word, sizeof word, "%.*s", (int)length, words);
        words += length;
        assert_true(work(me, (tn_menu_input){.source = word, .value = 1}));
        assert_false(work(me, (tn_menu_input){.source = word, .value = 0}));
        frame(me);
    }
}

static const tn_text_line *line_of(const player *me, const char *text) {
    for (int i = 0; i < me->list.line_count; i++) {
        if (strcmp(me->list.lines[i].text, text) == 0) return &me->list.lines[i];
    }
    return NULL;
}

static tn_point place_of(const player *me, const char *text) {
    const tn_text_line *line = line_of(me, text);
    if (!line) abort();
    return (tn_point){line->at.x + (float)me->list.viewport.x, line->at.y + (float)me->list.viewport.y - 2};
}

static void drag(player *me, tn_point from, tn_point to) {
    work(me, (tn_menu_input){.source = "mouse.left", .value = 1, .pointer = from});
    work(me, (tn_menu_input){.pointer = to});
    work(me, (tn_menu_input){.source = "mouse.left", .value = 0, .pointer = to});
    frame(me);
}

static void click(player *me, const char *text) {
    drag(me, place_of(me, text), place_of(me, text));
}

TEST(keys_and_pads_pass_over_greyed_entries_and_go_round) {
    player *me = sit_down();
    assert_false(work(me, (tn_menu_input){.source = "Down", .value = 1}));
    run(me, "short()");
    assert_true(me->list.has_menu && line_of(me, "Go?"));
    work(me, (tn_menu_input){.source = "Down", .value = 1, .is_repeat = true}); // it was held before the menu came
    tap(me, "Escape Down Return");
    assert_false(me->list.has_menu);
    run(me, "short()");
    tap(me, "pad.dpad_up pad.dpad_down pad.south");

    run(me, "short() short()");
    for (int tenths = 1; tenths <= 10; tenths++)
        work(me, (tn_menu_input){.source = "pad.left_y", .value = (float)tenths / 10});
    work(me, (tn_menu_input){.source = "Space", .value = 1});
    tap(me, "Space"); // in the same frame, so it must not answer the second menu
    assert_true(me->list.has_menu);
    get_up(me, "3\n1\n3\n");
}

TEST(a_long_menu_scrolls_and_has_its_style) {
    player *me = sit_down();
    run(me, "long()");
    assert_true(line_of(me, "Item 5") && !line_of(me, "Item 6"));
    assert_int_equal(line_of(me, "Item 5")->tint.green, 0);
    tap(me, "End");
    assert_int_equal(me->list.sound_count, 1);
    assert_true(line_of(me, "Item 26") && !line_of(me, "Item 25"));
    tap(me, "PageUp Return");

    run(me, "long()");
    for (int i = 0; i < 6; i++) work(me, (tn_menu_input){.source = "mouse.wheel", .value = -0.5F});
    paint(me);
    assert_true(line_of(me, "Item 4") && !line_of(me, "Item 3"));
    drag(me, place_of(me, "Item 8"), place_of(me, "Item 4"));
    assert_true(line_of(me, "Item 12") && !line_of(me, "Item 7"));
    click(me, "Item 12");

    run(me, "long()");
    drag(me, (tn_point){90, 5}, (tn_point){90, 5});
    get_up(me, "25\n12\nnil\n");
}

TEST(the_mouse_marks_and_picks_only_what_can_be_chosen) {
    player *me = sit_down();
    run(me, "short()");
    click(me, "Maybe");
    click(me, "Go?");
    drag(me, place_of(me, "Yes"), place_of(me, "No"));
    drag(me, (tn_point){0}, (tn_point){0});
    assert_false(work(me, (tn_menu_input){.pointer = place_of(me, "No")}));
    tap(me, "Return");
    get_up(me, "3\n");
}

static void assert_bindings(const player *me, const char *expected) {
    char text[256] = "";
    for (int i = 0; i < me->list.binding_count; i++) {
        tn_binding each = me->list.bindings[i];
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s ", each.scale < 0 ? "-" : "",
                       each.source);
    }
    assert_string_equal(text, expected);
}

TEST(options_lie_over_a_menu_and_are_kept_for_the_next_run) {
    player *me = sit_down();
    run(me, "short() show_options()");
    tap(me, "Left Left Left Left Left Down");
    assert_true(me->list.music.volume == 1);
    drag(me, (tn_point){place_of(me, "Off").x - 5, place_of(me, "Effects").y}, (tn_point){0, 0});
    click(me, "Full screen");
    assert_int_equal(me->list.fullscreen, 1);
    click(me, "Mods");
    tap(me, "Return Escape");

    click(me, "Controls");
    click(me, "Jump");
    tap(me, "Escape Return F");
    assert_non_null(line_of(me, "F is also Fire"));
    click(me, "Move left");
    tap(me, "Q Return");
    work(me, (tn_menu_input){.source = "pad.right_y", .value = 1});
    tap(me, "Escape Escape");
    assert_non_null(line_of(me, "Go?"));
    assert_string_equal(test_files_text(me->files, "saves/settings.txt"),
                        "music 50\neffects 0\nfullscreen on\naction jump = F\naxis- move_x = Q\n"
                        "axis- move_x = pad.right_y\nwithout big swords\n");

    start_painter(me);
    assert_true(me->list.music.volume == 1 && me->list.fullscreen == 1);
    assert_bindings(me, "pad.south F D F -Q -pad.right_y ");
    run(me, "show_options()");
    assert_true(!me->list.bindings && !me->list.fullscreen);
    click(me, "Controls");
    click(me, "Reset all");
    assert_bindings(me, "Space J pad.south F -A D pad.left_x ");
    get_up(me, "");
}

TEST(each_trigger_takes_one_direction_of_an_axis) {
    player *me = sit_down();
    run(me, "show_options()");
    click(me, "Controls");
    tap(me, "Return pad.left_trigger Down Return pad.right_trigger");
    assert_bindings(me, "Space J pad.south F -A D pad.left_x -pad.left_trigger pad.right_trigger ");
    get_up(me, "");
}

TEST(a_settings_file_that_a_person_edited_is_read_as_far_as_it_can_be) {
    player *me = sit_down();
    test_files_put(
        me->files, "saves/settings.txt",
        "\xEF\xBB\xBF# mine\r\n\r\n  music\t25 \r\neffects 900\r\naction gone = G\r\naction fire = left_shift");
    start_painter(me);
    assert_int_equal(me->diagnostics.items[0].line, 4);
    assert_int_equal(me->diagnostics.errors, 0);
    assert_heard(&me->diagnostics, TN_SYNTAX, "left out");
    assert_true(me->list.music.volume == 0.5F);
    assert_bindings(me, "Space J pad.south -A D pad.left_x Left Shift ");

    static const char *const parts[] = {"music", "axis-", "axis+", "action", "without", "fullscreen", "on",
                                        " = ",   " ",     " ",     " ",      "\n",      "\n",         "\r",
                                        "\xFF",  "-1",    "7",     "jump",   "move_x",  "mouse.x",    "Q"};
    tn_random random = {1};
    for (int round = 0; round < 300; round++) {
        char text[512] = "";
        for (int i = 0; i < 30; i++) {
            const char *part = parts[tn_random_below(&random, sizeof parts / sizeof *parts)];
            memcpy(text + strlen(text), part, strlen(part) + 1);
        }
        test_files_put(me->files, "saves/settings.txt", text);
        start_painter(me);
        assert_true(me->diagnostics.errors == 0 && me->list.music.volume >= 0 && me->list.music.volume <= 2);
        me->diagnostics.count = me->diagnostics.warnings = 0;
    }
    get_up(me, "");
}

TEST(any_allocation_may_fail_in_the_options) {
    player *me = sit_down();
    static const char *const keys[] = {"Left", "Up", "Up", "Return", "Return", "Escape", "Up", "Return", "Return", "Z"};
    for (long fail_at = 1, made = 1; made >= fail_at - 1; fail_at++) {
        test_files_put(me->files, "saves/settings.txt", "action jump = Q\nwithout slimes\n");
        run(me, "show_options()");
        ledger account = {.fail_at = fail_at};
        tn_painter_desc desc = painter_desc(me);
        desc.allocator = allocator_with(&account);
        tn_painter *painter = tn_painter_new(&desc);
        for (size_t i = 0; painter && i < sizeof keys / sizeof *keys; i++)
            tn_work_menus(painter, me->play->runtime, &(tn_menu_input){.source = keys[i], .value = 1});
        if (painter) tn_paint(painter, me->play->runtime, &(tn_paint_desc){.width = 64, .height = 36}, &me->list);
        tn_painter_free(painter);
        made = account.allocations;
        assert_int_equal(account.live_bytes, 0);
        assert_int_equal(me->diagnostics.count > 0, made >= fail_at);
        me->diagnostics.count = me->diagnostics.errors = me->diagnostics.warnings = 0;
    }
    get_up(me, "");
}

TEST(a_tick_that_has_no_memory_for_its_choice_fails) {
    player *me = sit_down();
    test_files_put(me->files, "keys", "0 choose 3");
    for (long spared = 0, has_failed = true; has_failed; spared++) {
        ledger account = {0};
        tn_play *play = tn_play_new(&(tn_play_desc){.setup.knowledge = me->play->knowledge,
                                                    .input = "keys",
                                                    .allocator = allocator_with(&account),
                                                    .log = tn_log_nowhere(),
                                                    .file_system = test_file_system(me->files)});
        assert_int_equal(tn_run_lua(play->scripts, tn_writer(play->runtime, NULL), "short()", false), TN_OK);
        account.fail_at = account.allocations + spared + 1;
        assert_true(tn_play_tick(play, 0) == TN_OUT_OF_MEMORY || !tn_open_menu(play->runtime, 0).count);
        has_failed = account.allocations >= account.fail_at;
        tn_play_free(play);
        assert_int_equal(account.live_bytes, 0);
    }
    get_up(me, "");
}

RUN_TESTS(CASE(keys_and_pads_pass_over_greyed_entries_and_go_round), CASE(a_long_menu_scrolls_and_has_its_style),
          CASE(the_mouse_marks_and_picks_only_what_can_be_chosen),
          CASE(options_lie_over_a_menu_and_are_kept_for_the_next_run),
          CASE(each_trigger_takes_one_direction_of_an_axis),
          CASE(a_settings_file_that_a_person_edited_is_read_as_far_as_it_can_be),
          CASE(any_allocation_may_fail_in_the_options), CASE(a_tick_that_has_no_memory_for_its_choice_fails))
