// TrueType fonts, through stb_truetype.
#include "font.h"

#include "atlas.h"

#include "base/file.h"
#include "base/hash.h"

#include <stb_truetype.h>

#include <math.h>
#include <string.h>

enum { MOST_FILE_SIZE = 64 * 1024 * 1024, PATH_SIZE = 72 };

struct tn_face {
    tn_bytes file;
    stbtt_fontinfo font;
};

// Where Debian, Fedora, Arch, macOS and Windows keep fonts. Those that cover the most scripts come last.
static const char proportional_fonts[][PATH_SIZE] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf",
    "/usr/share/fonts/liberation-sans/LiberationSans-Bold.ttf",
    "/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf",
    "/usr/share/fonts/noto/NotoSans-Bold.ttf",
    "/System/Library/Fonts/Supplemental/Arial Bold.ttf",
    "C:/Windows/Fonts/arialbd.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "C:/Windows/Fonts/msyh.ttc",
};

static const char monospaced_fonts[][PATH_SIZE] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
    "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
    "/usr/share/fonts/TTF/DejaVuSansMono.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationMono-Regular.ttf",
    "/System/Library/Fonts/Menlo.ttc",
    "C:/Windows/Fonts/consola.ttf",
};

static size_t big_endian(const uint8_t *bytes, int size) {
    size_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | bytes[i];
    return number;
}

// stb_truetype checks no bounds, so a file that was cut short, or is no font, must be refused before it reads one.
static bool holds_its_tables(const tn_bytes *file, int *start) {
    enum { HEADER_SIZE = 12, ENTRY_SIZE = 16 };
    if (file->count < HEADER_SIZE + ENTRY_SIZE) return false;
    *start = stbtt_GetFontOffsetForIndex(file->items, 0);
    if (*start < 0 || (uint32_t)*start > file->count - HEADER_SIZE) return false;
    size_t tables = big_endian(file->items + *start + 4, 2);
    if ((size_t)*start + HEADER_SIZE + tables * ENTRY_SIZE > file->count) return false;
    for (size_t i = 0; i < tables; i++) {
        const uint8_t *entry = file->items + *start + HEADER_SIZE + i * ENTRY_SIZE;
        if ((uint64_t)big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > file->count) return false;
    }
    return true;
}

static void free_face(const tn_allocator *allocator, tn_face *face) {
    tn_array_free(allocator, &face->file);
    tn_release(allocator, face, sizeof *face);
}

static uint32_t read_face(tn_painter *painter, const char *path) {
    const tn_allocator *allocator = &painter->allocator;
    tn_face *face = tn_allocate(allocator, sizeof *face);
    if (!tn_painter_check(painter, face != NULL)) return 0;
    const tn_log nowhere = tn_log_nowhere();
    tn_status status = tn_read_file(allocator, &nowhere, path, MOST_FILE_SIZE, &face->file);
    tn_painter_check(painter, status != TN_OUT_OF_MEMORY);
    int start = 0;
    bool sound = status == TN_OK && holds_its_tables(&face->file, &start) &&
                 stbtt_InitFont(&face->font, face->file.items, start);
    if (sound && tn_painter_check(painter, tn_array_push(allocator, &painter->faces, face)))
        return painter->faces.count;
    free_face(allocator, face);
    return 0;
}

// Tries a file once only. A system's font may well be absent, so only a game's own is worth a warning.
static uint32_t find_face(tn_painter *painter, const char *path, bool is_own) {
    uint64_t key = tn_hash_string(path);
    uint32_t known = tn_map_get(&painter->faces_by_path, key);
    if (known) return known - 1;
    if (!tn_painter_check(painter, tn_map_put(&painter->allocator, &painter->faces_by_path, key, 1))) return 0;
    uint32_t face = read_face(painter, path);
    if (!face && is_own && !painter->failed) {
        tn_diagnostic warning = {.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path};
        tn_report(&painter->log, warning, "this is not a whole TrueType or OpenType font, so the system's is used");
    }
    return tn_painter_check(painter, tn_map_put(&painter->allocator, &painter->faces_by_path, key, face + 1)) ? face
                                                                                                              : 0;
}

uint32_t tn_face_for(tn_painter *painter, const tn_text_style *style) {
    uint32_t face = style->font ? find_face(painter, style->font, true) : 0;
    for (size_t i = 0; !face && style->monospaced && i < TN_COUNT_OF(monospaced_fonts); i++) {
        face = find_face(painter, monospaced_fonts[i], false);
    }
    for (size_t i = 0; !face && i < TN_COUNT_OF(proportional_fonts); i++) {
        face = find_face(painter, proportional_fonts[i], false);
    }
    if (!face && !painter->lacks_fonts && !painter->failed) {
        painter->lacks_fonts = true;
        tn_report(&painter->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_BAD_ASSET},
                  "no font was found, so text is not drawn; install DejaVu Sans, or set stage_style's StageStyle.font");
    }
    return face;
}

static const stbtt_fontinfo *font_of(const tn_painter *painter, uint32_t face) {
    return &painter->faces.items[face - 1]->font;
}

static tn_glyph glyph_in(const tn_painter *painter, uint32_t face, uint32_t character) {
    return (tn_glyph){face, face ? stbtt_FindGlyphIndex(font_of(painter, face), (int)character) : 0};
}

tn_glyph tn_find_glyph(tn_painter *painter, uint32_t face, uint32_t character) {
    tn_glyph glyph = glyph_in(painter, face, character);
    for (size_t i = 0; !glyph.index && i < TN_COUNT_OF(proportional_fonts); i++) {
        glyph = glyph_in(painter, find_face(painter, proportional_fonts[i], false), character);
    }
    return glyph.index ? glyph : (tn_glyph){face, 0};
}

float tn_kerning(const tn_painter *painter, tn_glyph before, tn_glyph glyph, float size) {
    if (!glyph.face || before.face != glyph.face) return 0;
    const stbtt_fontinfo *font = font_of(painter, glyph.face);
    return (float)stbtt_GetGlyphKernAdvance(font, before.index, glyph.index) *
           stbtt_ScaleForMappingEmToPixels(font, size);
}

float tn_advance(const tn_painter *painter, tn_glyph glyph, float size) {
    if (!glyph.face) return 0;
    const stbtt_fontinfo *font = font_of(painter, glyph.face);
    int advance = 0;
    stbtt_GetGlyphHMetrics(font, glyph.index, &advance, NULL);
    return (float)advance * stbtt_ScaleForMappingEmToPixels(font, size);
}

// `size` and `shift` are in quarters of a pixel.
static const tn_stamp *stamp_for(tn_painter *painter, tn_glyph glyph, int size, int shift) {
    uint64_t key = (uint64_t)1 << 63 | (uint64_t)glyph.face << 40 | (uint64_t)glyph.index << 16 | (uint64_t)size << 2 |
                   (uint64_t)shift;
    const tn_stamp *known = tn_find_stamp(painter, key);
    if (known) return known;

    const stbtt_fontinfo *font = font_of(painter, glyph.face);
    float scale = stbtt_ScaleForMappingEmToPixels(font, (float)size / 4);
    tn_stamp stamp = {0};
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(font, glyph.index, scale, scale, (float)shift / 4, 0, &stamp.left, &stamp.top,
                                    &right, &bottom);
    int64_t width = (int64_t)right - stamp.left;
    int64_t height = (int64_t)bottom - stamp.top;
    if (width <= 0 || height <= 0 || width > TN_MOST_STAMP_SIDE || height > TN_MOST_STAMP_SIDE) return NULL;
    stamp.cutout.source = (tn_rectangle){0, 0, (int)width, (int)height};

    uint8_t *coverage = tn_allocate(&painter->allocator, (size_t)(width * height));
    if (!tn_painter_check(painter, coverage != NULL)) return NULL;
    stbtt_MakeGlyphBitmapSubpixel(font, coverage, (int)width, (int)height, (int)width, scale, scale, (float)shift / 4,
                                  0, glyph.index);
    known = tn_add_stamp(painter, key, stamp, coverage);
    tn_release(&painter->allocator, coverage, (size_t)(width * height));
    return known;
}

void tn_draw_glyph(tn_painter *painter, tn_glyph glyph, float size, tn_point pen, tn_colour tint) {
    bool near_frame = pen.x > -2 * size && pen.x < (float)painter->width + size && pen.y > -size &&
                      pen.y < (float)painter->height + 2 * size;
    if (!glyph.face || !near_frame || size < 1) return;
    // Small letters are placed to a quarter of a pixel, or their spacing looks uneven. Huge ones are stretched.
    float x = size < 32 ? roundf(pen.x * 4) / 4 : roundf(pen.x);
    float stretch = fmaxf(size / 512, 1);
    const tn_stamp *stamp = stamp_for(painter, glyph, (int)roundf(size / stretch * 4), (int)((x - floorf(x)) * 4));
    if (!stamp) return;
    tn_rectangle source = stamp->cutout.source;
    tn_area area = tn_upright(floorf(x) + (float)stamp->left * stretch, pen.y + (float)stamp->top * stretch,
                              (float)source.width * stretch, (float)source.height * stretch);
    tn_draw_cutout(painter, stamp->cutout, area, tint);
}

void tn_free_faces(tn_painter *painter) {
    for (uint32_t i = 0; i < painter->faces.count; i++) free_face(&painter->allocator, painter->faces.items[i]);
    tn_array_free(&painter->allocator, &painter->faces);
    tn_map_free(&painter->allocator, &painter->faces_by_path);
}
