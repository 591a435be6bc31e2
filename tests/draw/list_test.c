// The draw list, as another renderer sees it: through the public headers, with a game whose files are in memory.
#include "support/memory_files.h"
#include "support/scratch.h"

#include <tenet/draw.h>
#include <tenet/kit.h>
#include <tenet/screenshot.h>
#include <tenet/tenet.h>

#include <stb_image.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 100, MOST_TEXTURES = 16 };

static const char content[] =
    "beings:\n"
    "  beep: {$concepts: [Audible], Sound: {file: beep.wav, volume: 0.5, wobble: 0.25}}\n"
    "  tune: {$concepts: [Audible], Sound: {file: tune.wav, volume: 2}}\n"
    "  flag: {Position: {x: 1000, y: 500}, CameraFocus: {confined: false}, Sprite: {sheet: flag.png, scale: 20}}\n"
    "  ring: {Position: {x: 1010, y: 510}, Sprite: {shape: circle, width: 30, outline: 3, opacity: 0.5}}\n"
    "  plank: {Position: {x: 950, y: 520}, Sprite: {sheet: flag.png, scale: 9, rotation: 31, flip_x: true}}\n"
    "  sign: {Position: {x: 1000, y: 470}, Label: {text: \"North\\ngate\", shadow: true}}\n"
    "  far_sign: {Position: {x: 0, y: 470}, Label: {text: Unseen}}\n"
    "scenes: {start: {flag: {$being: flag}, ring: {$being: ring}, plank: {$being: plank}, sign: {$being: sign},\n"
    "                 far_sign: {$being: far_sign}}}\n";

typedef struct texture {
    tn_colour *pixels;
    uint64_t version;
} texture;

typedef struct host {
    heard diagnostics;
    test_files *files;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_painter *painter;
    tn_draw_list list;
    texture textures[MOST_TEXTURES];
    int uploads, patches;
    tn_colour pixels[WIDTH * HEIGHT];
} host;

static host *open_host(bool omit_presentation) {
    host *open = calloc(1, sizeof *open);
    if (!open) abort();
    open->files = test_files_new();
    test_files_put(open->files, "game/tenet.yaml", "{name: game, requires: [stage], screen: [160, 100]}");
    test_files_put(open->files, "game/content/game.yaml", content);
    test_files_put(open->files, "game/assets/flag.png", "P6 2 1 255 z!!!z!"); // a PPM, which is all letters
    test_files_put(open->files, "game/assets/beep.wav", "beep");
    test_files_put(open->files, "game/assets/tune.wav", "tune");
    tn_log log = log_into(&open->diagnostics);
    tn_bake_desc bake = {
        .paths = (const char *[]){"game"}, .path_count = 1, .log = log, .file_system = test_file_system(open->files)};
    bake.builtins = tn_kit_packages(&bake.builtin_count);
    open->knowledge = tn_bake(&bake);
    assert_silent(&open->diagnostics);
    tn_setup *setup = tn_setup_new(
        &(tn_setup_desc){.knowledge = open->knowledge, .omit_presentation = omit_presentation, .log = log});
    tn_add_kit(setup, NULL);
    open->runtime = tn_runtime_new(setup);
    open->painter = tn_painter_new(&(tn_painter_desc){.log = log});
    tn_single_step(open->runtime);
    return open;
}

static void close_host(host *open) {
    assert_silent(&open->diagnostics);
    for (int i = 0; i < MOST_TEXTURES; i++) free(open->textures[i].pixels);
    tn_painter_free(open->painter);
    tn_runtime_free(open->runtime);
    tn_knowledge_free(open->knowledge);
    test_files_free(open->files);
    free(open);
}

static void paint(host *open) {
    assert_int_equal(tn_paint(open->painter, open->runtime, &(tn_paint_desc){.fraction = 1}, &open->list), TN_OK);
}

// ---- A renderer, which draws only from its own copies of the pictures ----

static void update_texture(host *open, texture *own, const tn_picture *picture) {
    if (own->version == picture->version) return;
    tn_rectangle part = picture->changed;
    if (own->pixels && own->version == picture->previous_version) {
        open->patches++;
    } else {
        free(own->pixels);
        own->pixels = calloc((size_t)picture->width * (size_t)picture->height, sizeof(tn_colour));
        if (!own->pixels) abort();
        part = (tn_rectangle){0, 0, picture->width, picture->height};
        open->uploads++;
    }
    for (int y = part.y; y < part.y + part.height; y++) {
        int first = y * picture->width + part.x;
        memcpy(own->pixels + first, picture->pixels + first, (size_t)part.width * sizeof(tn_colour));
    }
    own->version = picture->version;
}

static uint8_t blended(uint8_t under, uint8_t texel, uint8_t tint, long alpha) {
    return (uint8_t)lround((double)(lround(texel * tint / 255.0) * alpha + under * (255 - alpha)) / 255);
}

static void draw_quad(host *open, const tn_quad *quad) {
    tn_area area = quad->area;
    double size = (double)area.across.x * area.down.y - (double)area.across.y * area.down.x;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            double x = column + 0.5 - area.corner.x;
            double y = row + 0.5 - area.corner.y;
            double u = (x * area.down.y - y * area.down.x) * (quad->source.width / size);
            double v = (y * area.across.x - x * area.across.y) * (quad->source.height / size);
            if (u < 0 || v < 0 || u >= quad->source.width || v >= quad->source.height) continue;
            int at = (quad->source.y + (int)v) * open->list.pictures[quad->picture].width + quad->source.x + (int)u;
            tn_colour texel = open->textures[quad->picture].pixels[at];
            long alpha = lround(texel.alpha * quad->tint.alpha / 255.0);
            tn_colour *pixel = &open->pixels[row * WIDTH + column];
            pixel->red = blended(pixel->red, texel.red, quad->tint.red, alpha);
            pixel->green = blended(pixel->green, texel.green, quad->tint.green, alpha);
            pixel->blue = blended(pixel->blue, texel.blue, quad->tint.blue, alpha);
        }
    }
}

static void assert_drawn_as_screenshot(host *open) {
    paint(open);
    open->uploads = open->patches = 0;
    assert_in_range(open->list.picture_count, 1, MOST_TEXTURES);
    for (int i = 0; i < open->list.picture_count; i++)
        update_texture(open, &open->textures[i], &open->list.pictures[i]);
    for (int i = 0; i < WIDTH * HEIGHT; i++) open->pixels[i] = open->list.background;
    for (int i = 0; i < open->list.quad_count; i++) draw_quad(open, &open->list.quads[i]);

    tn_screenshot_desc desc = {.path = "frame.png", .log = log_into(&open->diagnostics)};
    assert_int_equal(tn_write_screenshot(open->runtime, &desc), TN_OK);
    int width = 0;
    int height = 0;
    stbi_uc *expected = stbi_load(desc.path, &width, &height, NULL, 4);
    assert_true(expected && width == WIDTH && height == HEIGHT);
    assert_memory_equal(open->pixels, expected, sizeof open->pixels);
    stbi_image_free(expected);
}

static void edit(host *open, const char *entity, const char *path, float number) {
    tn_step *game = tn_writer(open->runtime, NULL);
    tn_field_place place;
    assert_int_equal(tn_locate_field(open->knowledge, path, log_into(&open->diagnostics), &place), TN_OK);
    memcpy((char *)tn_edit_by_shape(game, tn_find_entity(game, entity), place.shape) + place.offset, &number,
           sizeof number);
    tn_single_step(open->runtime);
}

// ---- Pictures ----

TEST(a_renderer_copies_only_what_changed_and_draws_the_screenshot) {
    host *open = open_host(false);
    assert_drawn_as_screenshot(open);
    assert_memory_equal(&open->pixels[45 * WIDTH + 65], (&(tn_colour){'z', '!', '!', 255}), sizeof(tn_colour));
    assert_int_equal(open->uploads, 3); // white, the flag and a page

    assert_drawn_as_screenshot(open);
    assert_int_equal(open->uploads + open->patches, 0);

    edit(open, "ring", "Sprite.width", 44);
    edit(open, "sign", "Label.size", 17);
    assert_drawn_as_screenshot(open);
    assert_true(open->uploads == 0 && open->patches == 1);

    // It misses a frame, and with that a change.
    edit(open, "ring", "Sprite.width", 50);
    paint(open);
    edit(open, "sign", "Label.size", 9);
    edit(open, "ring", "Sprite.width", 52);
    assert_drawn_as_screenshot(open);
    assert_true(open->uploads == 1 && open->patches == 0);
    close_host(open);
}

TEST(a_file_is_read_again_only_after_a_reload) {
    host *open = open_host(false);
    assert_drawn_as_screenshot(open);
    test_files_put(open->files, "game/assets/flag.png", "P6 1 3 255 !!z!!z!!z");
    int reads = test_files_reads(open->files, "flag.png");
    paint(open);
    assert_int_equal(test_files_reads(open->files, "flag.png"), reads);
    tn_reload_painter(open->painter);
    assert_drawn_as_screenshot(open);
    assert_int_equal(open->uploads, 3);
    assert_memory_equal(&open->pixels[45 * WIDTH + 75], (&(tn_colour){'!', '!', 'z', 255}), sizeof(tn_colour));
    close_host(open);
}

// ---- Text, sounds and places ----

TEST(the_lines_in_sight_name_their_quads) {
    host *open = open_host(false);
    paint(open);
    assert_int_equal(open->list.line_count, 4);
    int next = open->list.lines[0].first_quad;
    for (int i = 0; i < 4; i++) {
        const tn_text_line *line = &open->list.lines[i];
        assert_string_equal(line->text, i % 2 ? "gate" : "North");
        assert_int_equal(line->is_shadow, i < 2);
        assert_true(line->size == 12 && line->align == 0.5F && line->at.x == (i < 2 ? 81 : 80) && line->width > 12);
        assert_int_equal(line->first_quad, next);
        assert_int_equal(line->quad_count, strlen(line->text));
        next += line->quad_count;
    }
    assert_int_equal(next, open->list.quad_count);
    assert_float_equal(open->list.lines[3].at.y - open->list.lines[2].at.y, 15, 0.001F);
    close_host(open);
}

static void play(host *open, const char *name) {
    tn_being being = tn_find_being(open->knowledge, name);
    tn_step *game = tn_writer(open->runtime, NULL);
    tn_publish_by_shape(game, tn_find_shape(open->knowledge, "SoundCue"), &being);
    memcpy(tn_edit_resource_by_shape(game, tn_find_shape(open->knowledge, "PlayingMusic")), &being, sizeof being);
    tn_single_step(open->runtime);
}

TEST(each_sound_is_listed_once_in_order_and_music_in_every_frame) {
    host *open = open_host(false);
    paint(open);
    assert_true(open->list.sound_count == 0 && !open->list.music.file);
    play(open, "beep");
    play(open, "tune");
    paint(open);
    const tn_sound *sounds = open->list.sounds;
    assert_int_equal(open->list.sound_count, 2);
    assert_contains(sounds[0].file, "beep.wav");
    assert_true(sounds[0].volume == 0.5F && sounds[0].pitch != 1 && fabsf(sounds[0].pitch - 1) <= 0.25F);
    assert_true(sounds[1].volume == 2 && sounds[1].pitch == 1);
    assert_string_equal(test_files_text(open->files, sounds[1].file), "tune");

    tn_reload_painter(open->painter);
    paint(open);
    assert_int_equal(open->list.sound_count, 0);
    assert_contains(open->list.music.file, "tune.wav");
    assert_true(open->list.music.volume == 2 && open->list.music.pitch == 1);
    close_host(open);
}

TEST(the_viewport_keeps_the_screens_shape_and_the_projection_finds_the_world) {
    host *open = open_host(false);
    const tn_draw_list *list = &open->list;
    tn_paint_desc desc = {.width = 480, .height = 200, .fraction = 1};
    assert_int_equal(tn_paint(open->painter, open->runtime, &desc, &open->list), TN_OK);
    assert_memory_equal(&list->viewport, (&(tn_rectangle){80, 0, 320, 200}), sizeof(tn_rectangle));
    assert_true(list->screen.scale == 2 && (160 - list->world.x) / list->world.scale == 1000);

    desc.fills_output = true;
    desc.free_view = &(tn_projection){100, -400, 1};
    assert_int_equal(tn_paint(open->painter, open->runtime, &desc, &open->list), TN_OK);
    assert_memory_equal(&list->viewport, (&(tn_rectangle){0, 0, 480, 200}), sizeof(tn_rectangle));
    assert_int_equal(list->line_count, 2);
    assert_string_equal(list->lines[1].text, "Unseen");
    close_host(open);
}

// ---- Failures ----

TEST(a_mistake_gives_a_blank_frame_and_one_report) {
    host *open = open_host(true);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tn_paint(open->painter, open->runtime, &(tn_paint_desc){0}, &open->list), TN_BAD_ARGUMENT);
    }
    assert_heard(&open->diagnostics, TN_BAD_ARGUMENT, "presentation world");
    assert_true(open->list.viewport.width == WIDTH && open->list.quad_count == 0);
    assert_int_equal(tn_paint(open->painter, open->runtime, &(tn_paint_desc){.width = 9}, &open->list), TN_PAST_LIMIT);
    assert_heard(&open->diagnostics, TN_PAST_LIMIT, "not 9 by 0");
    assert_int_equal(tn_paint(open->painter, NULL, &(tn_paint_desc){0}, &open->list), TN_BAD_ARGUMENT);
    assert_heard(&open->diagnostics, TN_BAD_ARGUMENT, "needs a runtime");
    close_host(open);
}

TEST(after_any_allocation_fails_the_next_frame_is_whole) {
    host *open = open_host(false);
    play(open, "beep");
    paint(open);
    int whole = open->list.quad_count;
    tn_paint_desc desc = {.fraction = 1};
    for (long fail_at = 1, made = 1; made >= fail_at - 1; fail_at++) {
        ledger account = {.fail_at = fail_at};
        tn_painter *painter = tn_painter_new(
            &(tn_painter_desc){.allocator = allocator_with(&account), .log = log_into(&open->diagnostics)});
        tn_status status = painter ? tn_paint(painter, open->runtime, &desc, &open->list) : TN_OUT_OF_MEMORY;
        made = account.allocations;
        assert_int_equal(status, made >= fail_at ? TN_OUT_OF_MEMORY : TN_OK);
        if (status) assert_heard(&open->diagnostics, TN_OUT_OF_MEMORY, "out of memory");
        if (painter) assert_int_equal(tn_paint(painter, open->runtime, &desc, &open->list), TN_OK);
        if (painter) assert_int_equal(open->list.quad_count, whole);
        if (painter) assert_int_equal(open->list.pictures[open->list.quads[0].picture].width, 2);
        tn_painter_free(painter);
        assert_int_equal(account.live_bytes, 0);
    }
    close_host(open);
}

RUN_TESTS(SCRATCH_CASE(a_renderer_copies_only_what_changed_and_draws_the_screenshot),
          SCRATCH_CASE(a_file_is_read_again_only_after_a_reload), CASE(the_lines_in_sight_name_their_quads),
          CASE(each_sound_is_listed_once_in_order_and_music_in_every_frame),
          CASE(the_viewport_keeps_the_screens_shape_and_the_projection_finds_the_world),
          CASE(a_mistake_gives_a_blank_frame_and_one_report), CASE(after_any_allocation_fails_the_next_frame_is_whole))
