// Draws a draw list into memory, with no display.
#ifndef TN_DRAW_RASTERIZER_H
#define TN_DRAW_RASTERIZER_H

#include <tenet/draw.h>

// `pixels` has room for the viewport's width times its height. Each is opaque afterwards.
void tn_rasterize(const tn_draw_list *list, tn_colour *pixels);

#endif
