// Aseprite's sheets, and what animations tell the game. The image is grey, and each pixel's shade is a letter.
#include "arena.h"

#include "draw/rasterizer.h"
#include "support/memory_files.h"

#include <stdlib.h>

enum { SIDE = 8, MOST_TEXT = 4096 };

static const char image[] = "P5 6 3 255 abcdef"
                            "ghijkl"
                            "mnopqr";

#define BOX(x, y, w, h) "{'x': " #x ", 'y': " #y ", 'w': " #w ", 'h': " #h "}"
#define FRAME(part, kept, ms) \
    "{'frame': " part ", 'spriteSourceSize': " kept ", 'sourceSize': {'w': 4, 'h': 4}, 'duration': " #ms "}"
#define TRIMMED FRAME(BOX(0, 0, 2, 2), BOX(1, 0, 2, 2), 100)
#define SHARED FRAME(BOX(0, 0, 2, 2), BOX(2, 2, 2, 2), 200)
#define PADDED FRAME(BOX(2, 0, 4, 3), BOX(0, 3, 2, 1), 50)
#define SHEET(meta) "{'frames': [" TRIMMED ", " SHARED ", " PADDED "], 'meta': {'image': 'art.pgm', " meta "}}"
#define TAG(rest) "'frameTags': [{'name': 'go', 'from': 0, 'to': 2, " rest "}]"
#define PIVOT(frame, x, y) "{'frame': " #frame ", 'bounds': " BOX(1, 1, 2, 2) ", 'pivot': {'x': " #x ", 'y': " #y "}}"

typedef struct show_desc {
    const char *json;   // with ' for each double quote
    const char *sprite; // more of the puppet's Sprite
    int format, tick_rate;
    bool omit_presentation;
    tn_allocator allocator;
} show_desc;

typedef struct show {
    heard log;
    test_files *files;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    char news[MOST_TEXT]; // "TICK:FRAME " or "TICK:end " for each signal
} show;

static tn_knowledge *bake_show(test_files *files, show_desc desc, heard *log) {
    char text[MOST_TEXT];
    (void)snprintf(text, sizeof text, "%s", desc.json);
    for (char *quote; (quote = strchr(text, '\''));) *quote = '"';
    test_files_put(files, "game/assets/art/art.json", text);
    test_files_put(files, "game/assets/art/art.pgm", image);
    (void)snprintf(text, sizeof text, "{name: game, requires: [stage], screen: [8, 8], format: %d}",
                   desc.format ? desc.format : 2);
    test_files_put(files, "game/tenet.yaml", text);
    (void)snprintf(text, sizeof text,
                   "beings: {puppet: {Position: {}, CameraFocus: {}, Sprite: {sheet: art/art.json, %s}}}\n"
                   "scenes: {booth: {puppet: {$being: puppet}}}\n"
                   "patches: {stage_style: {StageStyle: {background: '#2e2e2e'}}}",
                   desc.sprite ? desc.sprite : "");
    test_files_put(files, "game/content/booth.yaml", text);
    tn_bake_desc bake = {.paths = (const char *[]){"game"},
                         .path_count = 1,
                         .file_system = test_file_system(files),
                         .allocator = desc.allocator,
                         .log = log_into(log)};
    bake.builtins = tn_kit_packages(&bake.builtin_count);
    return tn_bake(&bake);
}

static void hear_frame(tn_step *step, tn_entity self, const void *message) {
    (void)self;
    char *news = step->user;
    size_t used = strlen(news);
    (void)snprintf(news + used, MOST_TEXT - used, "%d:%d ", (int)step->tick, ((const AnimationFrame *)message)->frame);
}

static void hear_end(tn_step *step, tn_entity self, const void *message) {
    (void)self, (void)message;
    char *news = step->user;
    size_t used = strlen(news);
    (void)snprintf(news + used, MOST_TEXT - used, "%d:end ", (int)step->tick);
}

#define open_show(...) open_show_with((show_desc){.json = __VA_ARGS__})
static show *open_show_with(show_desc desc) {
    show *played = present(calloc(1, sizeof *played));
    played->files = test_files_new();
    played->knowledge = bake_show(played->files, desc, &played->log);
    assert_silent(&played->log);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = played->knowledge,
                                                    .tick_rate = desc.tick_rate ? desc.tick_rate : 20,
                                                    .omit_presentation = desc.omit_presentation,
                                                    .log = log_into(&played->log)});
    tn_add_kit(setup, NULL);
    if (desc.format != 1) {
        tn_add_handler(setup, &(tn_handler_desc){&AnimationFrame_type, .run = hear_frame, .user = played->news});
        tn_add_handler(setup, &(tn_handler_desc){&AnimationEnded_type, .run = hear_end, .user = played->news});
    }
    played->runtime = tn_runtime_new(setup);
    assert_silent(&played->log);
    return played;
}

static void close_show(show *played) {
    assert_silent(&played->log);
    tn_runtime_free(played->runtime);
    tn_knowledge_free(played->knowledge);
    test_files_free(played->files);
    free(played);
}

// Plays on, and gives the frame that the view has after each tick.
static const char *frames_of(show *played, int ticks) {
    static char frames[MOST_TEXT];
    const tn_step *view = tn_reader(played->runtime, TN_VIEW_WORLD);
    tn_query query;
    tn_make_query(played->knowledge, &(tn_query_desc){.with = TN_TYPES(Sprite)}, tn_log_nowhere(), &query);
    for (int i = 0; i < ticks; i++) {
        tn_single_step(played->runtime);
        tn_batch batch = {0};
        assert_true(tn_next_in(view, &query, &batch));
        frames[i] = (char)('0' + tn_read(&batch, Sprite)->frame);
    }
    frames[ticks] = '\0';
    return frames;
}

// The four by four pixels round the puppet's Position, with a dot for the background. It closes the show.
static const char *picture_of(show *played) {
    static char letters[4 * 5];
    tn_single_step(played->runtime);
    tn_painter *painter = present(tn_painter_new(&(tn_painter_desc){.log = log_into(&played->log)}));
    tn_draw_list list;
    assert_int_equal(tn_paint(painter, played->runtime, &(tn_paint_desc){.fraction = 1}, &list), TN_OK);
    tn_colour pixels[SIDE * SIDE];
    tn_rasterize(&list, pixels);
    for (int i = 0; i < 4 * 5; i++) letters[i] = (char)(i % 5 == 4 ? ' ' : pixels[(2 + i / 5) * SIDE + 2 + i % 5].red);
    letters[4 * 5 - 1] = '\0';
    tn_painter_free(painter);
    close_show(played);
    return letters;
}

TEST(a_frame_is_drawn_where_it_lay_on_its_canvas) {
    assert_string_equal(picture_of(open_show(SHEET(""))), ".ab. .gh. .... ....");
    assert_string_equal(picture_of(open_show(SHEET(""), "frame: 1")), ".... .... ..ab ..gh");
    assert_string_equal(picture_of(open_show(SHEET(""), "frame: 2")), ".... .... .... jk..");
    assert_string_equal(picture_of(open_show(SHEET(""), "frame: 1, flip_x: true")), ".... .... ba.. hg..");
    assert_string_equal(picture_of(open_show(SHEET(""), "frame: 1", .format = 1)), ".... .... ..ab ..gh");
}

TEST(the_hash_form_keeps_the_order_of_the_file) {
    static const char hashed[] =
        "{'frames': {'walk 0': " TRIMMED ", 'idle 0': " SHARED "}, 'meta': {'image': 'C:\\\\Art\\\\art.pgm'}}";
    assert_string_equal(picture_of(open_show(hashed, "frame: 1")), ".... .... ..ab ..gh");
}

TEST(a_pivot_is_the_origin_from_its_key_on) {
    static const char sheet[] = SHEET("'slices': [{'name': 'hand', 'keys': [" PIVOT(
        0, 0, 0) "]}, "
                 "{'name': 'origin', 'keys': [" PIVOT(1, 2, 1) ", " PIVOT(2, 0, 3) "]}]");
    assert_string_equal(picture_of(open_show(sheet)), "ab.. gh.. .... ....");
    assert_string_equal(picture_of(open_show(sheet, "frame: 1")), ".... .... .ab. .gh.");
    assert_string_equal(picture_of(open_show(sheet, "frame: 2")), ".... .jk. .... ....");
    assert_string_equal(picture_of(open_show(sheet, "flip_x: true")), "..ba ..hg .... ....");
}

// At 20 ticks a second the frames last 2, 4 and 1 ticks.
TEST(a_tag_plays_in_its_direction_as_often_as_it_says) {
    static const struct {
        const char *json, *frames, *news;
    } cases[] = {
        {SHEET(TAG("'direction': 'forward'")), "0011112001111200", "1:0 3:1 7:2 8:0 10:1 14:2 15:0 "},
        {SHEET(TAG("'direction': 'reverse', 'repeat': '2'")), "2111100211110000", "1:2 2:1 6:0 8:2 9:1 13:0 15:end "},
        {SHEET(TAG("'direction': 'pingpong'")), "0011112111100111", "1:0 3:1 7:2 8:1 12:0 14:1 "},
        {SHEET(TAG("'direction': 'pingpong', 'repeat': '1'")), "0011112222222222", "1:0 3:1 7:2 8:end "},
        {SHEET(TAG("'direction': 'pingpong_reverse', 'repeat': 2")), "2111100111122222",
         "1:2 2:1 6:0 8:1 12:2 13:end "},
        {SHEET("'frameTags': [{'name': 'go', 'from': 1, 'to': 1, 'direction': 'pingpong', 'repeat': '3'}]"),
         "1111111111111111", "1:1 5:1 9:1 13:end "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        show *played = open_show(cases[i].json, "animation: go");
        assert_string_equal(frames_of(played, 16), cases[i].frames);
        assert_string_equal(played->news, cases[i].news);
        close_show(played);

        played = open_show(cases[i].json, "animation: go", .omit_presentation = true);
        for (int tick = 0; tick < 16; tick++) tn_single_step(played->runtime);
        assert_string_equal(played->news, cases[i].news);
        close_show(played);

        // The view's own time starts before the first tick.
        played = open_show(cases[i].json, "animation: go", .format = 1);
        assert_string_equal(frames_of(played, 15), cases[i].frames + 1);
        close_show(played);
    }
}

TEST(a_sheet_with_no_tags_has_one_of_all_its_frames) {
    show *played = open_show(SHEET(""), "animation: all");
    assert_string_equal(frames_of(played, 9), "001111200");
    close_show(played);
}

TEST(a_typed_animation_comes_before_a_tag_and_tells_of_frames_that_are_never_seen) {
    show *played =
        open_show(SHEET(TAG("")), "animation: go, animations: [{name: go, frames: [2, 0, 1, 2], rate: 40, loop: no}]");
    assert_string_equal(frames_of(played, 4), "2122");
    assert_string_equal(played->news, "1:2 2:0 2:1 3:2 3:end ");
    close_show(played);
    played = open_show(SHEET(""), "animation: go, animations: [{name: go, frames: [0, 1], rate: 1e9}]");
    frames_of(played, 2);
    assert_int_equal(strlen(played->news), strlen("1:0 2:0 2:1 "));
    close_show(played);
}

TEST(an_animation_ends_on_time_at_any_tick_rate) {
    const int rates[] = {30, 60, 100, 144, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        show *played = open_show(SHEET(TAG("'repeat': '10'")), "animation: go", .tick_rate = rates[i]);
        frames_of(played, 4 * rates[i]);
        char end[32];
        (void)snprintf(end, sizeof end, " %d:end ", 1 + rates[i] * 7 / 2);
        assert_contains(played->news, end);
        close_show(played);
    }
}

TEST(a_save_and_a_snapshot_keep_an_animation_where_it_was) {
    show *played = open_show(SHEET(TAG("'repeat': '1'")), "animation: go");
    frames_of(played, 4);
    tn_snapshot *snapshot = NULL;
    gathered save = {0};
    assert_int_equal(tn_take_snapshot(played->runtime, &snapshot), TN_OK);
    assert_int_equal(tn_save(played->runtime, output_into(&save)), TN_OK);
    for (int round = 0; round < 3; round++) {
        if (round == 1) assert_int_equal(tn_restore(played->runtime, snapshot), TN_OK);
        if (round == 2)
            assert_int_equal(tn_load(played->runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
        played->news[0] = '\0';
        assert_string_equal(frames_of(played, 6), "112222");
        assert_string_equal(played->news, "7:2 8:end ");
    }
    free(save.text);
    tn_snapshot_free(snapshot);
    close_show(played);
}

TEST(revoking_the_clock_starts_an_animation_over) {
    show *played = open_show(SHEET(TAG("'repeat': '1'")), "animation: go");
    frames_of(played, 9);
    tn_step *game = tn_writer(played->runtime, NULL);
    tn_revoke(game, tn_find_entity(game, "puppet"), AnimationClock);
    assert_string_equal(frames_of(played, 9), "001111222");
    assert_contains(played->news, "8:end 10:0 12:1 16:2 17:end ");
    close_show(played);
}

TEST(an_animation_stands_still_in_a_suspended_game) {
    show *played = open_show(SHEET(TAG("")), "animation: go");
    frames_of(played, 4);
    tn_suspend(tn_writer(played->runtime, NULL), true);
    assert_string_equal(frames_of(played, 5), "11111");
    tn_suspend(tn_writer(played->runtime, NULL), false);
    assert_string_equal(frames_of(played, 3), "112");
    assert_string_equal(played->news, "1:0 3:1 12:2 ");
    close_show(played);
}

TEST(a_wrong_export_is_reported_once_in_its_own_file) {
    static const struct {
        const char *json;
        tn_status status;
        const char *words;
        bool bakes;
    } cases[] = {
        {"", TN_BAD_ASSET, "it is empty", false},
        {"{'frames': [" TRIMMED, TN_SYNTAX, "the file ends", false},
        {"{'layers': []}", TN_BAD_ASSET, "not the JSON that Aseprite exports", false},
        {"{'frames': {}}", TN_BAD_ASSET, "no frames", false},
        {"{'frames': [3, 4]}", TN_BAD_ASSET, "no 'frame'", false},
        {"{'frames': {'a': " TRIMMED ", 'a': " SHARED "}}", TN_DUPLICATE_KEY, "'a' is repeated", false},
        {"{'frames': [{'frame': {'x': 0}}]}", TN_BAD_ASSET, "no 'y'", false},
        {"{'frames': [{'frame': {}, 'rotated': true}]}", TN_BAD_ASSET, "rotated", false},
        {"{'frames': [" FRAME(BOX(0, 0, 2, 2), BOX(0, 0, 2, 2), 0) "]}", TN_BAD_ASSET, "'duration' takes", false},
        {"{'frames': [" TRIMMED "], 'meta': {'image': 'ark.pgm'}}", TN_MISSING_ASSET, "art/ark.pgm", false},
        {"{'frames': [" TRIMMED "], 'meta': {" TAG("") "}}", TN_BAD_ASSET, "Ignore Empty", false},
        {SHEET(TAG("'direction': 'up'")), TN_BAD_ASSET, "forward, reverse", false},
        {SHEET(TAG("'repeat': 'twice'")), TN_BAD_ASSET, "'repeat' takes", false},
        {SHEET("'frameTags': {}"), TN_BAD_ASSET, "a list for 'frameTags'", false},
        {SHEET(TAG("}, {'name': 'go', 'from': 0, 'to': 0")), TN_DUPLICATE_NAME, "two tags are called 'go'", true},
        {SHEET("'slices': [{'name': 'a', 'keys': [" PIVOT(0, 0, 0) "]}, {'name': 'b', 'keys': [" PIVOT(0, 1, 1) "]}]"),
         TN_AMBIGUOUS_VALUE, "that of 'a' is taken", true},
        {"{'frames': {'art (body) 0.ase': " TRIMMED ", 'art (hat) 0.ase': " SHARED "}, 'meta': {'image': 'art.pgm', "
         "'layers': [{'name': 'body'}, {'name': 'hat'}], 'frameTags': [{'name': 'go', 'from': 0, 'to': 0}]}}",
         TN_BAD_ASSET, "Split Layers", true},
        {"{'frames': {'a 1.ase': " TRIMMED ", 'a 10.ase': " SHARED ", 'a 2.ase': " SHARED
         "}, 'meta': {'image': 'art.pgm'}}",
         TN_BAD_ASSET, "follows 'a 10.ase', so the wrong frames may show; let no tool sort", true},
        {"{'frames': {'0': " TRIMMED ", '2': " SHARED ", '3': " SHARED "}, 'meta': {'image': 'art.pgm', " TAG("") "}}",
         TN_BAD_ASSET, "follows '0', so the wrong frames may show; export without Ignore Empty", true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        heard log = {0};
        test_files *files = test_files_new();
        tn_knowledge *knowledge = bake_show(files, (show_desc){.json = cases[i].json}, &log);
        assert_string_equal(log.items[0].file, "game/assets/art/art.json");
        assert_heard(&log, cases[i].status, cases[i].words);
        assert_int_equal(knowledge != NULL, cases[i].bakes);
        tn_knowledge_free(knowledge);
        test_files_free(files);
    }
}

TEST(a_bake_that_runs_out_of_memory_leaks_nothing) {
    test_files *files = test_files_new();
    tn_knowledge *knowledge = NULL;
    for (long turn = 1; !knowledge; turn++) {
        ledger account = {.fail_at = turn};
        heard *log = present(calloc(1, sizeof *log));
        show_desc desc = {SHEET(TAG("") ", 'slices': [{'keys': [" PIVOT(0, 0, 0) "]}]"),
                          .allocator = allocator_with(&account)};
        knowledge = bake_show(files, desc, log);
        assert_int_equal(log->items[0].status, knowledge ? TN_OK : TN_OUT_OF_MEMORY);
        assert_true(!knowledge || account.allocations < turn);
        tn_knowledge_free(knowledge);
        assert_int_equal(account.live_bytes, 0);
        free(log);
    }
    test_files_free(files);
}

RUN_TESTS(CASE(a_frame_is_drawn_where_it_lay_on_its_canvas), CASE(the_hash_form_keeps_the_order_of_the_file),
          CASE(a_pivot_is_the_origin_from_its_key_on), CASE(a_tag_plays_in_its_direction_as_often_as_it_says),
          CASE(a_sheet_with_no_tags_has_one_of_all_its_frames),
          CASE(a_typed_animation_comes_before_a_tag_and_tells_of_frames_that_are_never_seen),
          CASE(an_animation_ends_on_time_at_any_tick_rate), CASE(a_save_and_a_snapshot_keep_an_animation_where_it_was),
          CASE(revoking_the_clock_starts_an_animation_over), CASE(an_animation_stands_still_in_a_suspended_game),
          CASE(a_wrong_export_is_reported_once_in_its_own_file), CASE(a_bake_that_runs_out_of_memory_leaks_nothing))
