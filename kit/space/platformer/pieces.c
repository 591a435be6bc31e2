// A box against one convex piece. The piece is grown by the box, which leaves a point against a few half-planes.
#include "pieces.h"

#include "bodies.h"

bool tn_box_of(Position at, const Collider *collider, tn_box *box) {
    tn_vector half = tn_body_of((tn_entity){0}, at, collider, NULL).half;
    box->centre = (tn_xy){(double)at.x + collider->offset[0], (double)at.y + collider->offset[1]};
    box->half = (tn_xy){tn_most(half.x, 0), tn_most(half.y, 0)};
    // It must be several times what is lost when a Position is rounded to a float.
    double extent = fabs(box->centre.x) + fabs(box->centre.y) + box->half.x + box->half.y;
    box->skin = tn_greater(extent * 0x1p-21, 0x1p-6);
    return extent < TN_FAR_AWAY;
}

void tn_shape_piece(tn_convex *piece, const tn_vector *corners, int count) {
    double turn = 0;
    tn_zone bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        tn_vector from = corners[i];
        tn_vector to = corners[(i + 1) % count];
        turn += (double)from.x * to.y - (double)to.x * from.y;
        bounds = tn_joined(bounds, (tn_zone){from.x, from.y, from.x, from.y});
    }
    for (int i = 0; i < count; i++) piece->corners[i] = corners[turn < 0 ? count - 1 - i : i];
    piece->corner_count = count;
    piece->bounds = bounds;
}

void tn_slope_piece(tn_convex *piece, Slope slope, uint32_t flips) {
    tn_zone box = piece->bounds;
    tn_vector corners[] = {{0, 1 - slope.left}, {1, 1 - slope.right}, {1, 1}, {0, 1}};
    for (tn_vector *corner = corners; corner < corners + 4; corner++) {
        tn_vector part = flips & TN_TILE_FLIP_DIAGONAL ? (tn_vector){corner->y, corner->x} : *corner;
        if (flips & TN_TILE_FLIP_X) part.x = 1 - part.x;
        if (flips & TN_TILE_FLIP_Y) part.y = 1 - part.y;
        *corner = (tn_vector){(float)(box.left + (box.right - box.left) * part.x),
                              (float)(box.top + (box.bottom - box.top) * part.y)};
    }
    tn_shape_piece(piece, corners, 4);
}

typedef struct face {
    tn_xy normal;
    double gap; // between the box and its plane; below 0 behind it
} face;

enum { MOST_FACES = 4 + TN_MOST_CORNERS };

// Returns their number. The top comes first, so that it wins at a corner.
static int list_faces(const tn_box *box, const tn_convex *piece, face faces[MOST_FACES]) {
    tn_zone own = tn_zone_of(box);
    faces[0] = (face){{0, -1}, piece->bounds.top - own.bottom};
    faces[1] = (face){{0, 1}, own.top - piece->bounds.bottom};
    faces[2] = (face){{-1, 0}, piece->bounds.left - own.right};
    faces[3] = (face){{1, 0}, own.left - piece->bounds.right};
    int count = 4;
    for (int i = 0; i < piece->corner_count; i++) {
        tn_vector from = piece->corners[i];
        tn_vector to = piece->corners[(i + 1) % piece->corner_count];
        tn_xy edge = {(double)to.x - from.x, (double)to.y - from.y};
        if (edge.x == 0 || edge.y == 0) continue;
        double length = sqrt(edge.x * edge.x + edge.y * edge.y);
        tn_xy normal = {edge.y / length, -edge.x / length};
        double gap = normal.x * (box->centre.x - from.x) + normal.y * (box->centre.y - from.y);
        faces[count++] = (face){normal, gap - fabs(normal.x) * box->half.x - fabs(normal.y) * box->half.y};
    }
    return count;
}

bool tn_meets_piece(const tn_box *box, tn_xy way, const tn_convex *piece, tn_impact *impact) {
    face faces[MOST_FACES];
    int count = list_faces(box, piece, faces);
    double parallel = 1e-9 * (fabs(way.x) + fabs(way.y));
    double enters = -INFINITY;
    double leaves = INFINITY;
    const face *door = NULL;
    // Where the whole line of the way enters the piece and leaves it, a skin below its surface.
    for (const face *side = faces; side < faces + count; side++) {
        double closing = -(side->normal.x * way.x + side->normal.y * way.y);
        double room = side->gap + box->skin;
        if (fabs(closing) <= parallel) {
            if (room >= 0) return false;
        } else if (closing < 0) {
            leaves = tn_lesser(leaves, room / closing);
        } else if (room / closing > enters) {
            enters = room / closing;
            door = side;
        }
    }
    if (!door || enters >= leaves || leaves <= 0 || door->gap < -2 * box->skin) return false;
    double time = door->gap / -(door->normal.x * way.x + door->normal.y * way.y);
    bool faces_up = door->normal.y < -0.1;
    *impact = (tn_impact){faces_up && way.x == 0 ? time : tn_greater(time, 0), door->normal};
    return time < 1 && (faces_up || !(piece->matter.traits & TN_ONE_WAY));
}

double tn_depth_in(const tn_box *box, const tn_convex *piece) {
    face faces[MOST_FACES];
    double depth = INFINITY;
    for (int i = 0, count = list_faces(box, piece, faces); i < count; i++) depth = tn_lesser(depth, -faces[i].gap);
    return depth;
}

double tn_way_out(const tn_box *box, tn_xy direction, const tn_convex *piece) {
    face faces[MOST_FACES];
    double distance = INFINITY;
    for (int i = 0, count = list_faces(box, piece, faces); i < count; i++) {
        double opening = faces[i].normal.x * direction.x + faces[i].normal.y * direction.y;
        if (opening > 0) distance = tn_lesser(distance, -faces[i].gap / opening);
    }
    return distance;
}
