// Cutting a polygon into convex pieces.
#ifndef TN_BAKE_POLYGONS_CONVEX_H
#define TN_BAKE_POLYGONS_CONVEX_H

#include <tenet/tiles.h>

enum { TN_MOST_CORNERS_TO_CUT = 2048 };

typedef struct tn_map_point {
    double x, y;
} tn_map_point;

// A piece has 3 to TN_MOST_CORNERS corners, clockwise when y points down.
typedef void tn_piece_taker(void *user, const tn_map_point *corners, int count);

// Spoils `corners`, which may run either way. Returns false when the polygon has no area, crosses itself or has too
// many corners. Some pieces may have been given by then, but none that lies outside it.
bool tn_cut_convex(tn_map_point *corners, int count, tn_piece_taker *take, void *user);

#endif
