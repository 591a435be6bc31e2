// Convex pieces of terrain, and an upright box among them.
//
// The box may lie a `skin` deep in a piece, and only a way that would take it deeper is stopped. So the edge between
// two tiles, which is level with both, catches nothing. What is stopped comes to rest on the true surface.
#ifndef KIT_PIECES_H
#define KIT_PIECES_H

#include "space.h"

// Sums are in doubles, so that a body that rests on a tile has the very Position that a designer would work out.
typedef struct tn_xy {
    double x, y;
} tn_xy;

typedef struct tn_zone {
    double left, top, right, bottom;
} tn_zone;

enum { TN_STOPS = 1, TN_ONE_WAY = 2, TN_CLIMBABLE = 4, TN_HARMS = 8 };

// What a piece is, whatever its shape.
typedef struct tn_matter {
    uint32_t traits;
    tn_being being;
    Hazard hazard;
} tn_matter;

typedef struct tn_convex {
    tn_zone bounds;
    tn_matter matter;
    tn_entity entity;                   // none for a part of the map
    tn_xy moved;                        // in this step, to where it is now
    int corner_count;                   // 0 when it fills its bounds
    tn_vector corners[TN_MOST_CORNERS]; // clockwise on the screen
} tn_convex;

typedef struct tn_box {
    tn_xy centre, half;
    double skin;
} tn_box;

// Unlike fmin and fmax, these choose between 0 and -0 in the same way everywhere.
static inline double tn_lesser(double one, double other) {
    return one < other ? one : other;
}

static inline double tn_greater(double one, double other) {
    return one > other ? one : other;
}

static inline tn_zone tn_joined(tn_zone one, tn_zone other) {
    return (tn_zone){tn_lesser(one.left, other.left), tn_lesser(one.top, other.top), tn_greater(one.right, other.right),
                     tn_greater(one.bottom, other.bottom)};
}

static inline tn_zone tn_zone_of(const tn_box *box) {
    return (tn_zone){box->centre.x - box->half.x, box->centre.y - box->half.y, box->centre.x + box->half.x,
                     box->centre.y + box->half.y};
}

// All that it covers as it goes that way.
static inline tn_zone tn_swept(tn_zone area, tn_xy way) {
    *(way.x < 0 ? &area.left : &area.right) += way.x;
    *(way.y < 0 ? &area.top : &area.bottom) += way.y;
    return area;
}

static inline tn_zone tn_grown(tn_zone area, double margin) {
    return (tn_zone){area.left - margin, area.top - margin, area.right + margin, area.bottom + margin};
}

static inline bool tn_zones_meet(tn_zone one, tn_zone other) {
    return one.left <= other.right && other.left <= one.right && one.top <= other.bottom && other.top <= one.bottom;
}

// Where the piece has been in this step.
static inline tn_zone tn_trail_of(const tn_convex *piece) {
    return tn_swept(piece->bounds, (tn_xy){-piece->moved.x, -piece->moved.y});
}

// A circle counts as its box. False for one that play has sent too far away, or to NaN, which meets nothing.
bool tn_box_of(Position at, const Collider *collider, tn_box *box);

typedef void tn_piece_visitor(void *user, const tn_convex *piece);

// Gives it these corners, in either order, and the bounds of them.
void tn_shape_piece(tn_convex *piece, const tn_vector *corners, int count);
// Cuts a piece that fills its bounds. `flips` are a cell's.
void tn_slope_piece(tn_convex *piece, Slope slope, uint32_t flips);

typedef struct tn_impact {
    double time;  // as a fraction of the way; a little below 0 lifts a box that has sunk into ground
    tn_xy normal; // out of the piece
} tn_impact;

// Whether the piece stops the box before the end of its way. One that the box is well inside does not.
bool tn_meets_piece(const tn_box *box, tn_xy way, const tn_convex *piece, tn_impact *impact);
// How far the box is inside the piece; below 0 when they are apart.
double tn_depth_in(const tn_box *box, const tn_convex *piece);
// How far a box that is inside the piece must go in this direction to be out of it.
double tn_way_out(const tn_box *box, tn_xy direction, const tn_convex *piece);

#endif
