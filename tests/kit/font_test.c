// Fonts, whole and damaged, on a canvas whose files are in memory.
#include "support/memory_files.h"
#include "support/test.h"

#include "draw/canvas.h"
#include "draw/font_file.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *copy_of_font(size_t *size) {
    tn_memory_file font = tn_builtin_font();
    uint8_t *bytes = malloc(font.size);
    if (!bytes) abort();
    *size = font.size;
    return memcpy(bytes, font.bytes, font.size);
}

static size_t number_at(const uint8_t *bytes) {
    return (size_t)bytes[0] << 24 | (size_t)bytes[1] << 16 | (size_t)bytes[2] << 8 | bytes[3];
}

static uint8_t *table_of(uint8_t *font, const char *tag, size_t *size) {
    const uint8_t *entry = font + 12;
    while (memcmp(entry, tag, 4) != 0) entry += 16;
    *size = number_at(entry + 12);
    return font + number_at(entry + 8);
}

static void assert_refused(const void *bytes, size_t size, const char *reason) {
    const char *why = NULL;
    assert_int_equal(tn_check_font(&(tn_allocator){0}, bytes, size, &why), TN_BAD_ASSET);
    assert_contains(why, reason);
}

TEST(a_font_that_cannot_be_drawn_is_refused_with_its_cause) {
    size_t size;
    uint8_t *font = copy_of_font(&size);
    const char *why;
    assert_int_equal(tn_check_font(&(tn_allocator){0}, font, size, &why), TN_OK);
    assert_refused(font, 0, "empty");
    for (size_t cut = 3; cut < size - 4; cut += cut / 2) assert_refused(font, cut, "cut short");
    assert_refused(font, size - 4, "cut short");
    assert_refused("These words are not a font.", 27, "no TrueType");
    size_t length;
    uint8_t *outlines = table_of(font, "glyf", &length);
    memset(outlines, 0x7F, length / 2);
    assert_refused(font, size, "letters is damaged");
    memset(table_of(font, "cmap", &length), 0, 4);
    table_of(font, "post", &length)[1] = 3; // the version that has no names of glyphs to make one from
    assert_refused(font, size, "Unicode");
    free(font);
}

// Returns how much ink it took.
static long draw_letters(tn_font *font) {
    enum { MOST_SIDE = 256 };
    long ink = 0;
    for (uint32_t character = ' '; character < 0x100; character += 3) {
        uint32_t glyph = tn_font_glyph(font, character);
        float size = 20 + tn_font_advance(font, glyph) / 1000 + tn_font_kerning(font, glyph, glyph) / 1000;
        tn_glyph_box box;
        if (tn_outline_glyph(font, glyph, size, 0.25F, &box) || box.width > MOST_SIDE || box.height > MOST_SIDE)
            continue;
        uint8_t *coverage = calloc((size_t)box.width * (size_t)box.height + 1, 1);
        if (!coverage) abort();
        (void)tn_fill_glyph(font, box, coverage);
        for (int i = 0; i < box.width * box.height; i++) ink += coverage[i];
        free(coverage);
    }
    return ink;
}

TEST(damage_to_any_table_is_survived_with_no_leak) {
    const char *const tags[] = {"cmap", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp", "name", "post"};
    tn_random chance = {15};
    int refused = 0;
    int drawn = 0;
    for (size_t round = 0; round < 300; round++) {
        size_t size;
        size_t length;
        uint8_t *bytes = copy_of_font(&size);
        uint8_t *table = table_of(bytes, tags[round % (sizeof tags / sizeof *tags)], &length);
        for (int i = 0; i < 24; i++) {
            float place = tn_random_fraction(&chance) * (float)(length < 9000 ? length - 1 : 9000);
            table[(size_t)place] = (uint8_t)(tn_random_fraction(&chance) * 255);
        }
        ledger account = {0};
        tn_allocator allocator = allocator_with(&account);
        tn_font *font;
        const char *why;
        refused += tn_open_font(&allocator, bytes, size, &font, &why) == TN_BAD_ASSET;
        drawn += font && draw_letters(font) > 0;
        tn_close_font(font);
        assert_int_equal(account.live_bytes, 0);
        free(bytes);
    }
    assert_true(refused > 0 && drawn > 150);
}

TEST(the_built_in_font_stands_in_for_one_that_does_not_open) {
    heard diagnostics = {0};
    test_files *files = test_files_new();
    test_files_put(files, "bad.ttf", "These words are not a font.");
    tn_canvas canvas = {.log = log_into(&diagnostics), .assets = test_file_system(files)};
    canvas.texts.allocator = &canvas.allocator;
    float width = tn_measure_text(&canvas, "Hello", &(tn_text_style){.size = 2048}).x;
    assert_float_equal(width, 1714 + 1389 + 2 * 702 + 1407, 0.01F); // the font's own advances
    assert_true(tn_measure_text(&canvas, "AV", &(tn_text_style){.size = 20}).x <
                2 * tn_measure_text(&canvas, "A", &(tn_text_style){.size = 20}).x - 1);
    assert_silent(&diagnostics);
    for (int i = 0; i < 2; i++)
        assert_true(tn_measure_text(&canvas, "Hello", &(tn_text_style){.font = "bad.ttf", .size = 2048}).x == width);
    assert_heard(&diagnostics, TN_BAD_ASSET, "the built-in one takes its place");
    assert_silent(&diagnostics);
    tn_canvas_free(&canvas);
    test_files_free(files);
}

RUN_TESTS(CASE(a_font_that_cannot_be_drawn_is_refused_with_its_cause),
          CASE(damage_to_any_table_is_survived_with_no_leak),
          CASE(the_built_in_font_stands_in_for_one_that_does_not_open))
