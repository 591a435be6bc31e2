// Fonts: which file has a letter, how wide that is, and what it looks like.
#ifndef TN_DRAW_FONT_H
#define TN_DRAW_FONT_H

#include "canvas.h"

typedef struct tn_glyph {
    uint32_t face; // 1 + an index in the canvas's faces; 0 when no font was found at all
    uint32_t index;
} tn_glyph;

// The style's own face, or else the built-in one.
uint32_t tn_face_for(tn_canvas *canvas, const tn_text_style *style);
// Looks in `face` first, and then in the built-in one.
tn_glyph tn_find_glyph(tn_canvas *canvas, uint32_t face, uint32_t character);

// How far the pen moves before `glyph` when it follows `before`, and how far after it.
float tn_kerning(const tn_canvas *canvas, tn_glyph before, tn_glyph glyph, float size);
float tn_advance(const tn_canvas *canvas, tn_glyph glyph, float size);
// `pen` is on the baseline.
void tn_draw_glyph(tn_canvas *canvas, tn_glyph glyph, float size, tn_point pen, tn_colour tint);

void tn_free_faces(tn_canvas *canvas);

#endif
