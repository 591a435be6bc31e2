// The draw list, and what fills it. A frame is a list of tinted quads, each cut from a picture, so a host that can draw
// those can draw everything. Places and sizes here are in the output's pixels.
#ifndef TN_DRAW_PAINTER_H
#define TN_DRAW_PAINTER_H

#include "base/array.h"
#include "base/map.h"
#include "base/report.h"

// clang-format off
typedef struct tn_point { float x, y; } tn_point;
typedef struct tn_rectangle { int x, y, width, height; } tn_rectangle;
typedef struct tn_colour { uint8_t red, green, blue, alpha; } tn_colour; // not premultiplied
// clang-format on

// A parallelogram. A picture's top left goes to `corner`, and its rows run along `across`.
typedef struct tn_area {
    tn_point corner, across, down;
} tn_area;

typedef struct tn_picture {
    tn_colour *pixels;
    int width, height;
    uint32_t silhouette;     // the picture of its outline filled with white, once that was needed
    int new_top, new_bottom; // the rows that changed; a host that keeps a copy sets both to 0
} tn_picture;

// Picture 0 is one white pixel. Functions that find a picture give 0 when there is none.
enum { TN_WHITE_PICTURE = 0 };

typedef struct tn_cutout {
    uint32_t picture;
    tn_rectangle source;
} tn_cutout;

typedef struct tn_quad {
    tn_cutout cutout;
    tn_area area;
    tn_colour tint;
} tn_quad;

// Letters and curves are drawn once, at the size that they are shown, and kept on shared pages.
typedef struct tn_stamp {
    tn_cutout cutout;
    int left, top; // a letter's corner, from the pen
} tn_stamp;

typedef struct tn_atlas {
    TN_ARRAY(tn_stamp) stamps;
    tn_map by_key; // to 1 + an index in `stamps`
    tn_indexes pages;
    uint32_t open_page;
    tn_rectangle shelf; // the used part of that page's last row of stamps
} tn_atlas;

typedef struct tn_face tn_face;

// Set `allocator` and `log`, and leave the rest zero. When memory runs out a frame lacks something, and `failed` is
// set.
typedef struct tn_painter {
    tn_allocator allocator;
    tn_log log;
    bool failed;

    int width, height;
    tn_colour background;
    TN_ARRAY(tn_quad) quads; // back to front

    TN_ARRAY(tn_picture) pictures;
    tn_map pictures_by_path;
    tn_atlas atlas;
    TN_ARRAY(tn_face *) faces;
    tn_map faces_by_path;
    bool lacks_fonts;
} tn_painter;

// Empties the list.
void tn_begin_frame(tn_painter *painter, int width, int height);
// Forgets every picture and font as well. The painter can be used again.
void tn_painter_free(tn_painter *painter);

// Returns `succeeded`, and remembers a failure.
static inline bool tn_painter_check(tn_painter *painter, bool succeeded) {
    if (!succeeded) painter->failed = true;
    return succeeded;
}

// ---- Areas and colours ----

static inline tn_area tn_upright(float x, float y, float width, float height) {
    return (tn_area){{x, y}, {width, 0}, {0, height}};
}

// A part of an area. The bounds are fractions of it.
tn_area tn_part_of(tn_area area, float left, float top, float right, float bottom);
// Each argument runs from 0 to 1, and is clamped.
tn_colour tn_colour_of(const float tint[3], float opacity);

// ---- Pictures ----

// Reads a file the first time that it is asked for, and warns then if it cannot. NULL gives 0.
uint32_t tn_find_picture(tn_painter *painter, const char *path);
// The same with `clear_colour`, which is 0xRRGGBBAA, made see-through.
uint32_t tn_find_keyed_picture(tn_painter *painter, const char *path, uint32_t clear_colour);
uint32_t tn_find_silhouette(tn_painter *painter, uint32_t picture);
// Makes picture 0 if that is still to do. False when memory runs out.
bool tn_have_white_picture(tn_painter *painter);
// A clear picture.
uint32_t tn_add_picture(tn_painter *painter, int width, int height);

// An upright area is moved to whole pixels, so that neighbours meet with no seam. What lies outside the picture or the
// frame is left out.
void tn_draw_cutout(tn_painter *painter, tn_cutout cutout, tn_area area, tn_colour tint);
void tn_draw_box(tn_painter *painter, tn_area area, tn_colour tint);

// ---- Shapes ----

typedef struct tn_figure {
    bool round;    // an ellipse, not a box
    float corner;  // a box's radius
    float outline; // 0 fills it
} tn_figure;

void tn_draw_figure(tn_painter *painter, tn_figure figure, tn_area area, tn_colour tint);

// ---- Text ----

typedef struct tn_text_style {
    const char *font; // a file; one of the system's when NULL, and for any letter that this one lacks
    bool monospaced;  // which of the system's
    float size;
    float wrap;  // the most that a line may measure; 0 for no limit
    float align; // the fraction of each line that lies left of its place
    tn_colour tint;
} tn_text_style;

float tn_line_height(const tn_text_style *style);
// The width and height of a UTF-8 text.
tn_point tn_measure_text(tn_painter *painter, const char *text, const tn_text_style *style);
// `at.y` is the top of the first line.
void tn_draw_text(tn_painter *painter, const char *text, const tn_text_style *style, tn_point at);

#endif
