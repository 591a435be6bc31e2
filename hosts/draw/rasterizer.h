// Draws a draw list into memory, with no display.
#ifndef TN_DRAW_RASTERIZER_H
#define TN_DRAW_RASTERIZER_H

#include <tenet/draw.h>

// `pixels` has room for the viewport's width times its height. Each is opaque afterwards.
void tn_rasterize(const tn_draw_list *list, tn_colour *pixels);
// Draws `count` of the list's quads, from `first`, over the part of the viewport that `pixels` holds.
void tn_rasterize_over(const tn_draw_list *list, int first, int count, tn_rectangle part, tn_colour *pixels);
// The part of the viewport that those quads may change.
tn_rectangle tn_bounds_of_quads(const tn_draw_list *list, int first, int count);

#endif
