// The canvas's fonts, and their letters in its atlas.
#include "font.h"

#include "atlas.h"
#include "font_file.h"

#include "base/file.h"
#include "base/hash.h"

#include <math.h>
#include <string.h>

struct tn_face {
    tn_bytes file; // empty for a font that lies in the program
    tn_font *font;
    bool has_warned; // of a damaged letter
    char path[];
};

static size_t size_of_face(const char *path) {
    return sizeof(tn_face) + strlen(path) + 1;
}

static void free_face(const tn_allocator *allocator, tn_face *face) {
    tn_close_font(face->font);
    tn_array_free(allocator, &face->file);
    tn_release(allocator, face, size_of_face(face->path));
}

static void warn(const tn_canvas *canvas, const char *path, const char *why, const char *outcome) {
    tn_diagnostic warning = {.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path};
    tn_report(&canvas->log, warning, "this font cannot be used, since %s; %s", why, outcome);
}

// A file with no bytes is read from its path. `outcome` is what a warning says will happen without it.
static uint32_t open_face(tn_canvas *canvas, tn_memory_file file, const char *outcome) {
    const tn_allocator *allocator = &canvas->allocator;
    tn_face *face = tn_allocate(allocator, size_of_face(file.path));
    if (!tn_canvas_check(canvas, face != NULL)) return 0;
    memcpy(face->path, file.path, strlen(file.path) + 1);
    tn_status status = TN_OK;
    if (!file.bytes) {
        const tn_log nowhere = tn_log_nowhere();
        status = tn_fs_read(&canvas->assets, allocator, &nowhere, file.path, TN_MOST_FONT_SIZE, &face->file);
        file.bytes = face->file.items;
        file.size = face->file.count;
    }
    const char *why = status == TN_PAST_LIMIT ? "it is larger than the limit of 64 MB" : "it cannot be read";
    if (!status) status = tn_open_font(allocator, file.bytes, file.size, &face->font, &why);
    if (!status && tn_array_push(allocator, &canvas->faces, face)) return canvas->faces.count;
    tn_canvas_check(canvas, status != TN_OK && status != TN_OUT_OF_MEMORY);
    if (!canvas->failed) warn(canvas, file.path, why, outcome);
    free_face(allocator, face);
    return 0;
}

// Tries a file once only. NULL is the built-in font.
static uint32_t find_face(tn_canvas *canvas, const char *path) {
    tn_map *files = &canvas->faces_by_path;
    uint64_t key = tn_hash_string(path ? path : "");
    uint32_t known = tn_map_get(files, key);
    if (known) return known - 1;
    if (!tn_canvas_check(canvas, tn_map_reserve(&canvas->allocator, files, files->count + 1))) return 0;
    uint32_t face = path ? open_face(canvas, (tn_memory_file){.path = path}, "the built-in one takes its place")
                         : open_face(canvas, tn_builtin_font(), "text that needs it is not drawn");
    return tn_remember_file(canvas, files, key, face);
}

uint32_t tn_face_for(tn_canvas *canvas, const tn_text_style *style) {
    uint32_t face = style->font ? find_face(canvas, style->font) : 0;
    return face ? face : find_face(canvas, NULL);
}

static tn_font *font_of(const tn_canvas *canvas, uint32_t face) {
    return canvas->faces.items[face - 1]->font;
}

static tn_glyph glyph_in(const tn_canvas *canvas, uint32_t face, uint32_t character) {
    return (tn_glyph){face, face ? tn_font_glyph(font_of(canvas, face), character) : 0};
}

tn_glyph tn_find_glyph(tn_canvas *canvas, uint32_t face, uint32_t character) {
    tn_glyph glyph = glyph_in(canvas, face, character);
    if (!glyph.index) glyph = glyph_in(canvas, find_face(canvas, NULL), character);
    return glyph.index ? glyph : (tn_glyph){face, 0};
}

float tn_kerning(const tn_canvas *canvas, tn_glyph before, tn_glyph glyph, float size) {
    if (!glyph.face || before.face != glyph.face) return 0;
    return tn_font_kerning(font_of(canvas, glyph.face), before.index, glyph.index) * size;
}

float tn_advance(const tn_canvas *canvas, tn_glyph glyph, float size) {
    return glyph.face ? tn_font_advance(font_of(canvas, glyph.face), glyph.index) * size : 0;
}

// Returns whether a glyph was read.
static bool check_glyph(tn_canvas *canvas, tn_glyph glyph, tn_status status) {
    tn_face *face = canvas->faces.items[glyph.face - 1];
    if (status == TN_BAD_ASSET && !face->has_warned) {
        face->has_warned = true;
        tn_report(&canvas->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = face->path},
                  "this font has damaged letters, which are not drawn");
    }
    return tn_canvas_check(canvas, status != TN_OUT_OF_MEMORY) && status == TN_OK;
}

// `size` and `shift` are in quarters of a pixel.
static const tn_atlas_entry *entry_for(tn_canvas *canvas, tn_glyph glyph, int size, int shift) {
    uint64_t key = (uint64_t)1 << 63 | (uint64_t)glyph.face << 40 | (uint64_t)glyph.index << 16 | (uint64_t)size << 2 |
                   (uint64_t)shift;
    const tn_atlas_entry *known = tn_find_in_atlas(canvas, key);
    if (known) return known;

    tn_font *font = font_of(canvas, glyph.face);
    tn_glyph_box box;
    if (!check_glyph(canvas, glyph, tn_outline_glyph(font, glyph.index, (float)size / 4, (float)shift / 4, &box)))
        return NULL;
    if (box.width <= 0 || box.height <= 0 || box.width > TN_MOST_ATLAS_ENTRY_SIDE ||
        box.height > TN_MOST_ATLAS_ENTRY_SIDE)
        return NULL;
    size_t area = (size_t)box.width * (size_t)box.height;
    uint8_t *coverage = tn_allocate(&canvas->allocator, area);
    if (!tn_canvas_check(canvas, coverage != NULL)) return NULL;
    tn_atlas_entry entry = {.region.source = {0, 0, box.width, box.height}, .left = box.left, .top = box.top};
    if (check_glyph(canvas, glyph, tn_fill_glyph(font, box, coverage)))
        known = tn_add_to_atlas(canvas, key, entry, coverage);
    tn_release(&canvas->allocator, coverage, area);
    return known;
}

void tn_draw_glyph(tn_canvas *canvas, tn_glyph glyph, float size, tn_point pen, tn_colour tint) {
    bool near_frame = pen.x > -2 * size && pen.x < (float)canvas->width + size && pen.y > -size &&
                      pen.y < (float)canvas->height + 2 * size;
    if (!glyph.face || !near_frame || size < 1) return;
    // Small letters are placed to a quarter of a pixel, or their spacing looks uneven. Huge ones are stretched.
    float x = size < 32 ? roundf(pen.x * 4) / 4 : roundf(pen.x);
    float stretch = fmaxf(size / 512, 1);
    const tn_atlas_entry *entry = entry_for(canvas, glyph, (int)roundf(size / stretch * 4), (int)((x - floorf(x)) * 4));
    if (!entry) return;
    tn_rectangle source = entry->region.source;
    tn_area area = tn_upright(floorf(x) + (float)entry->left * stretch, pen.y + (float)entry->top * stretch,
                              (float)source.width * stretch, (float)source.height * stretch);
    tn_draw_region(canvas, entry->region, area, tint);
}

void tn_free_faces(tn_canvas *canvas) {
    for (uint32_t i = 0; i < canvas->faces.count; i++) free_face(&canvas->allocator, canvas->faces.items[i]);
    tn_array_free(&canvas->allocator, &canvas->faces);
    tn_map_free(&canvas->allocator, &canvas->faces_by_path);
}
