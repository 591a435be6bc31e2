// Draws a painter's list into memory, with no display.
#ifndef TN_DRAW_CANVAS_H
#define TN_DRAW_CANVAS_H

#include "painter.h"

// `pixels` has room for the frame's width times its height. Each is opaque afterwards.
void tn_rasterize(const tn_painter *painter, tn_colour *pixels);

#endif
