// Fills a draw list with pictures, shapes and text, and knows nothing of a game. Each becomes tinted quads, so a
// renderer that can draw those can draw everything. Places and sizes here are in the viewport's pixels.
#ifndef TN_DRAW_CANVAS_H
#define TN_DRAW_CANVAS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "base/report.h"

#include <tenet/bake.h>
#include <tenet/draw.h>

// What a draw list does not show of a picture.
typedef struct tn_bitmap {
    tn_colour *pixels;
    uint32_t silhouette; // the picture of its outline filled with white, once that was needed
} tn_bitmap;

// Picture 0 is one white pixel. Functions that find a picture give 0 when there is none.
enum { TN_WHITE_PICTURE = 0 };

typedef struct tn_region {
    uint32_t picture;
    tn_rectangle source;
} tn_region;

// Letters and curves are drawn once, at the size that they are shown, and kept on shared pages.
typedef struct tn_atlas_entry {
    tn_region region;
    int left, top; // a letter's corner, from the pen
} tn_atlas_entry;

typedef struct tn_atlas {
    TN_ARRAY(tn_atlas_entry) entries;
    tn_map by_key; // to 1 + an index in `entries`
    tn_indexes pages;
    uint32_t open_page;
    tn_rectangle shelf; // the used part of that page's last row of entries
} tn_atlas;

typedef struct tn_face tn_face;

// Set `allocator`, `log` and the allocator of `texts`, and leave the rest zero. When memory runs out a frame lacks
// something, and `failed` is set.
typedef struct tn_canvas {
    tn_allocator allocator;
    tn_log log;
    tn_file_system assets;
    bool failed;

    uint64_t frame; // counts from 1, and is the version of each picture that changes in it
    int width, height;
    tn_colour tint;          // multiplies that of each quad that is added; white at the start of a frame
    tn_blend blend;          // of each quad that is added
    TN_ARRAY(tn_quad) quads; // back to front
    TN_ARRAY(tn_text_line) lines;
    tn_arena texts; // of the lines

    TN_ARRAY(tn_picture) pictures;
    TN_ARRAY(tn_bitmap) bitmaps; // one for each picture
    tn_map pictures_by_path;
    tn_atlas atlas;
    TN_ARRAY(tn_face *) faces;
    tn_map faces_by_path;
} tn_canvas;

// Empties the list.
void tn_begin_frame(tn_canvas *canvas, int width, int height);
// Points the list at the quads, pictures and lines so far. Drawing more may move them.
void tn_list_canvas(const tn_canvas *canvas, tn_draw_list *list);
// Forgets every picture and font as well. The canvas can be used again.
void tn_canvas_free(tn_canvas *canvas);

// Returns `succeeded`, and remembers a failure.
static inline bool tn_canvas_check(tn_canvas *canvas, bool succeeded) {
    if (!succeeded) canvas->failed = true;
    return succeeded;
}

// Keeps 1 + `found` in the map, and returns `found`. A file that gave 0 while memory was short will be tried again.
static inline uint32_t tn_remember_file(tn_canvas *canvas, tn_map *files, uint64_t key, uint32_t found) {
    if (found || !canvas->failed) tn_canvas_check(canvas, tn_map_put(&canvas->allocator, files, key, found + 1));
    return found;
}

// ---- Areas and colours ----

static inline tn_area tn_upright(float x, float y, float width, float height) {
    return (tn_area){{x, y}, {width, 0}, {0, height}};
}

// A part of an area. The bounds are fractions of it.
tn_area tn_part_of(tn_area area, float left, float top, float right, float bottom);
// Each argument runs from 0 to 1, and is clamped.
tn_colour tn_colour_of(const float tint[3], float opacity);

// From 0xRRGGBBAA.
static inline tn_colour tn_unpack_colour(uint32_t colour) {
    return (tn_colour){(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
}

// ---- Pictures ----

// Reads a file the first time that it is asked for, and warns then if it cannot. NULL gives 0.
uint32_t tn_find_picture(tn_canvas *canvas, const char *path);
// The same with `clear_colour`, which is 0xRRGGBBAA, made see-through. A file that has bytes is not read.
uint32_t tn_find_picture_in(tn_canvas *canvas, tn_memory_file file, uint32_t clear_colour);
// A picture repeated so often across and down. 0 when memory runs out.
uint32_t tn_find_repeated_picture(tn_canvas *canvas, uint32_t picture, int across, int down);
uint32_t tn_find_silhouette(tn_canvas *canvas, uint32_t picture);
// Makes picture 0 if that is still to do. False when memory runs out.
bool tn_have_white_picture(tn_canvas *canvas);
// A clear picture.
uint32_t tn_add_picture(tn_canvas *canvas, int width, int height);
// Gives a picture's pixels, of which the caller may change those in `part`.
tn_colour *tn_edit_picture(tn_canvas *canvas, uint32_t index, tn_rectangle part);
void tn_free_pictures(tn_canvas *canvas);

// An upright area is moved to whole pixels, so that neighbours meet with no seam. What lies outside the picture or the
// frame is left out.
void tn_draw_region(tn_canvas *canvas, tn_region region, tn_area area, tn_colour tint);
void tn_draw_box(tn_canvas *canvas, tn_area area, tn_colour tint);

// ---- Shapes ----

typedef struct tn_figure {
    bool round;    // an ellipse, not a box
    float corner;  // a box's radius
    float outline; // 0 fills it
} tn_figure;

void tn_draw_figure(tn_canvas *canvas, tn_figure figure, tn_area area, tn_colour tint);

// ---- Text ----

typedef struct tn_text_style {
    const char *font; // a file; the built-in one when NULL, and for any letter that this one lacks
    float size;
    float wrap;  // the most that a line may measure; 0 for no limit
    float align; // the fraction of each line that lies left of its place
    tn_colour tint;
    bool is_shadow;
    float spacing;     // from one line to the next, in ems; 0 for the usual
    bool is_justified; // the spaces of a line that was wrapped widen to fill `wrap`
    bool is_unkerned;
    bool is_thickened; // each letter is drawn twice, a little apart, to stand for a bold one
} tn_text_style;

float tn_line_height(const tn_text_style *style);
// The width and height of a UTF-8 text.
tn_point tn_measure_text(tn_canvas *canvas, const char *text, const tn_text_style *style);
// `at.y` is the top of the first line.
void tn_draw_text(tn_canvas *canvas, const char *text, const tn_text_style *style, tn_point at);

#endif
