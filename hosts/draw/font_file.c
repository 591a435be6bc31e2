// Fonts through FreeType. Outlines are never hinted, so no program in a font is run, and text is the same everywhere.
#include "font_file.h"

#include "base/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include <math.h>
#include <string.h>

// Each font has a library of its own, so all that a failed opening has left half made goes with it.
struct tn_font {
    const tn_allocator *allocator;
    struct FT_MemoryRec_ memory;
    bool ran_out; // FreeType carries on after some failed allocations, with a part missing
    FT_Library library;
    FT_Face face;
};

static const FT_Int32 plain_outline = FT_LOAD_NO_SCALE | FT_LOAD_NO_AUTOHINT;

// ---- Memory. FreeType frees a block without giving its size, so that lies in front of it. ----

enum { PREFIX = 16 };

static void *resize_block(FT_Memory memory, long old_size, long size, void *block) {
    tn_font *font = memory->user;
    if (size < 0 || size > 2L * TN_MOST_FONT_SIZE) return NULL; // only a damaged font asks for so much
    size_t whole = (size_t)size + PREFIX;
    size_t before = 0;
    char *start = block ? (char *)block - PREFIX : NULL;
    if (start) memcpy(&before, start, sizeof before);
    (void)old_size;
    start = start ? tn_reallocate(font->allocator, start, before, whole) : tn_allocate(font->allocator, whole);
    font->ran_out |= !start;
    return start ? (char *)memcpy(start, &whole, sizeof whole) + PREFIX : NULL;
}

static void *allocate_block(FT_Memory memory, long size) {
    return resize_block(memory, 0, size, NULL);
}

static void free_block(FT_Memory memory, void *block) {
    const tn_font *font = memory->user;
    char *start = (char *)block - PREFIX;
    size_t whole;
    memcpy(&whole, start, sizeof whole);
    tn_release(font->allocator, start, whole);
}

static tn_status status_after(tn_font *font, FT_Error error) {
    bool ran_out = font->ran_out;
    font->ran_out = false;
    return ran_out ? TN_OUT_OF_MEMORY : error ? TN_BAD_ASSET : TN_OK;
}

// ---- Opening ----

static uint64_t big_endian(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | bytes[i];
    return number;
}

// FreeType passes over a table that lies beyond the end, and what is left may open.
static bool is_cut_short(const uint8_t *bytes, size_t size) {
    enum { TAG_SIZE = 4, HEADER_SIZE = 12, ENTRY_SIZE = 16 };
    bool is_collection = size >= HEADER_SIZE + TAG_SIZE && memcmp(bytes, "ttcf", TAG_SIZE) == 0;
    uint64_t start = is_collection ? big_endian(bytes + HEADER_SIZE, 4) : 0;
    if (start + HEADER_SIZE > size) return true;
    const uint8_t *header = bytes + start;
    if (big_endian(header, TAG_SIZE) != 0x10000 && memcmp(header, "OTTO", TAG_SIZE) != 0 &&
        memcmp(header, "true", TAG_SIZE) != 0)
        return false;
    uint64_t tables = big_endian(header + TAG_SIZE, 2);
    if (start + HEADER_SIZE + tables * ENTRY_SIZE > size) return true;
    for (uint64_t i = 0; i < tables; i++) {
        const uint8_t *entry = header + HEADER_SIZE + i * ENTRY_SIZE;
        if (big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > size) return true;
    }
    return false;
}

// Returns why it cannot, or NULL. FreeType's drivers for other formats never see the bytes.
static const char *open_face(tn_font *font, const void *bytes, size_t size) {
    static const char drivers[][sizeof "truetype"] = {"truetype", "cff"};
    if (size == 0) return "it is empty";
    if (size > TN_MOST_FONT_SIZE) return "it is larger than the limit of 64 MB";
    if (is_cut_short(bytes, size)) return "it is cut short";
    // Only some builds of FreeType unpack these, and a player's does not.
    if (memcmp(bytes, "wOF", 3) == 0) return "it is packed for the web, as WOFF; give its TrueType or OpenType file";
    if (FT_New_Library(&font->memory, &font->library)) return "FreeType did not start";
    FT_Add_Default_Modules(font->library);
    FT_Open_Args file = {.flags = FT_OPEN_MEMORY | FT_OPEN_DRIVER, .memory_base = bytes, .memory_size = (FT_Long)size};
    for (size_t i = 0; i < TN_COUNT_OF(drivers) && !font->face && !font->ran_out; i++) {
        file.driver = FT_Get_Module(font->library, drivers[i]);
        if (file.driver && FT_Open_Face(font->library, &file, 0, &font->face)) font->face = NULL;
    }
    if (!font->face) return "it is damaged, or is no TrueType or OpenType font";
    if (!FT_IS_SCALABLE(font->face) || !font->face->units_per_EM) return "it has no outlines";
    return font->face->charmap ? NULL : "it has no table of Unicode letters";
}

tn_status tn_open_font(const tn_allocator *allocator, const void *bytes, size_t size, tn_font **font,
                       const char **why) {
    tn_font *made = *font = tn_allocate(allocator, sizeof *made);
    if (!made) return TN_OUT_OF_MEMORY;
    made->allocator = allocator;
    made->memory = (struct FT_MemoryRec_){made, allocate_block, free_block, resize_block};
    *why = open_face(made, bytes, size);
    tn_status status = status_after(made, *why != NULL);
    if (status == TN_OK) return TN_OK;
    tn_close_font(made);
    *font = NULL;
    return status;
}

void tn_close_font(tn_font *font) {
    if (!font) return;
    if (font->library) (void)FT_Done_Library(font->library);
    tn_release(font->allocator, font, sizeof *font);
}

tn_status tn_check_font(const tn_allocator *allocator, const void *bytes, size_t size, const char **why) {
    tn_font *font;
    tn_status status = tn_open_font(allocator, bytes, size, &font, why);
    for (FT_Long glyph = 0; status == TN_OK && glyph < font->face->num_glyphs; glyph++) {
        status = status_after(font, FT_Load_Glyph(font->face, (FT_UInt)glyph, plain_outline));
        if (status) *why = "one of its letters is damaged";
    }
    tn_close_font(font);
    return status;
}

// ---- Letters ----

uint32_t tn_font_glyph(const tn_font *font, uint32_t character) {
    return FT_Get_Char_Index(font->face, character);
}

float tn_font_advance(const tn_font *font, uint32_t glyph) {
    FT_Fixed advance = 0;
    if (FT_Get_Advance(font->face, glyph, plain_outline, &advance)) return 0;
    return (float)advance / (float)font->face->units_per_EM;
}

float tn_font_kerning(const tn_font *font, uint32_t before, uint32_t glyph) {
    FT_Vector kerning = {0};
    if (FT_Get_Kerning(font->face, before, glyph, FT_KERNING_UNSCALED, &kerning)) return 0;
    return (float)kerning.x / (float)font->face->units_per_EM;
}

tn_status tn_outline_glyph(tn_font *font, uint32_t glyph, float size, float shift, tn_glyph_box *box) {
    enum { PIXEL = 64, ONE = 0x10000, FURTHEST = 1 << 20 }; // FreeType's fixed points, and far within their range
    tn_status status = status_after(font, FT_Load_Glyph(font->face, glyph, plain_outline));
    if (status) return status;
    FT_Outline *outline = &font->face->glyph->outline;
    double scale = (double)size * PIXEL / font->face->units_per_EM;
    FT_BBox bounds;
    FT_Outline_Get_CBox(outline, &bounds);
    double reach =
        fmax(fmax(-(double)bounds.xMin, (double)bounds.xMax), fmax(-(double)bounds.yMin, (double)bounds.yMax));
    if (reach * scale > FURTHEST) return TN_BAD_ASSET;

    FT_Outline_Transform(outline, &(FT_Matrix){.xx = lround(scale * ONE), .yy = lround(scale * ONE)});
    FT_Outline_Translate(outline, lroundf(shift * PIXEL), 0);
    FT_Outline_Get_CBox(outline, &bounds);
    int left = (int)floor((double)bounds.xMin / PIXEL);
    int bottom = (int)floor((double)bounds.yMin / PIXEL);
    int top = (int)ceil((double)bounds.yMax / PIXEL);
    *box = (tn_glyph_box){left, -top, (int)ceil((double)bounds.xMax / PIXEL) - left, top - bottom};
    FT_Outline_Translate(outline, (FT_Pos)-left * PIXEL, (FT_Pos)-bottom * PIXEL);
    return TN_OK;
}

tn_status tn_fill_glyph(tn_font *font, tn_glyph_box box, uint8_t *coverage) {
    FT_Bitmap bitmap = {.rows = (unsigned)box.height,
                        .width = (unsigned)box.width,
                        .pitch = box.width,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    bitmap.buffer = coverage;
    return status_after(font, FT_Outline_Get_Bitmap(font->library, &font->face->glyph->outline, &bitmap));
}
