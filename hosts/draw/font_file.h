// Opening a font's bytes with FreeType. They may come from a mod, so nothing in them is trusted.
#ifndef TN_DRAW_FONT_FILE_H
#define TN_DRAW_FONT_FILE_H

#include <tenet/bake.h>

enum { TN_MOST_FONT_SIZE = 64 * 1024 * 1024 };

// DejaVu Sans Bold. In a build with TENET_EMBED_FONT off it has only a path, which is read as a game's files are.
tn_memory_file tn_builtin_font(void);

// Whether every letter of a font can be drawn. With TN_BAD_ASSET, `*why` is a constant such as "it is cut short".
tn_status tn_check_font(const tn_allocator *allocator, const void *bytes, size_t size, const char **why);

typedef struct tn_font tn_font;

// As tn_check_font, but it reads no letter yet. The allocator and the bytes must outlast the font.
tn_status tn_open_font(const tn_allocator *allocator, const void *bytes, size_t size, tn_font **font, const char **why);
// NULL is allowed.
void tn_close_font(tn_font *font);

// 0 when the font lacks it.
uint32_t tn_font_glyph(const tn_font *font, uint32_t character);
// Both are fractions of the em.
float tn_font_advance(const tn_font *font, uint32_t glyph);
float tn_font_kerning(const tn_font *font, uint32_t before, uint32_t glyph);

// In pixels from the pen, with y down.
typedef struct tn_glyph_box {
    int left, top, width, height;
} tn_glyph_box;

// Readies a glyph for tn_fill_glyph, with an em of `size` pixels, and moved right by `shift` of a pixel.
tn_status tn_outline_glyph(tn_font *font, uint32_t glyph, float size, float shift, tn_glyph_box *box);
// `coverage` is zeroed, and has a byte for each pixel of that box, row by row.
tn_status tn_fill_glyph(tn_font *font, tn_glyph_box box, uint8_t *coverage);

#endif
