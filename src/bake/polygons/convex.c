// Ears are clipped, and a piece takes the next ear too for as long as it stays convex.
#include "convex.h"

#include <string.h>

typedef struct ring {
    tn_map_point *corners;
    int count;
    bool is_ear[TN_MOST_CORNERS_TO_CUT];
} ring;

// Positive for a turn to the right.
static double turn(tn_map_point from, tn_map_point by, tn_map_point to) {
    return (by.x - from.x) * (to.y - by.y) - (by.y - from.y) * (to.x - by.x);
}

static bool same(tn_map_point one, tn_map_point other) {
    return one.x == other.x && one.y == other.y;
}

static tn_map_point corner(const ring *rest, int index) {
    return rest->corners[(index + rest->count) % rest->count];
}

static double turn_at(const ring *rest, int index) {
    return turn(corner(rest, index - 1), corner(rest, index), corner(rest, index + 1));
}

static bool is_ear(const ring *rest, int index) {
    tn_map_point before = corner(rest, index - 1);
    tn_map_point tip = corner(rest, index);
    tn_map_point after = corner(rest, index + 1);
    double bend = turn(before, tip, after);
    if (bend <= 0) return bend == 0;
    for (int i = 0; i < rest->count; i++) {
        tn_map_point other = rest->corners[i];
        if (same(other, before) || same(other, tip) || same(other, after)) continue;
        if (turn(before, tip, other) >= 0 && turn(tip, after, other) >= 0 && turn(after, before, other) >= 0)
            return false;
    }
    return true;
}

// Returns where the corner after it now lies.
static int clip(ring *rest, int index) {
    size_t later = (size_t)(--rest->count - index);
    memmove(rest->corners + index, rest->corners + index + 1, later * sizeof *rest->corners);
    memmove(rest->is_ear + index, rest->is_ear + index + 1, later * sizeof *rest->is_ear);
    int after = index % rest->count;
    int before = (after + rest->count - 1) % rest->count;
    rest->is_ear[before] = is_ear(rest, before);
    rest->is_ear[after] = is_ear(rest, after);
    return after;
}

static bool crosses_itself(const ring *whole) {
    for (int i = 0; i < whole->count; i++) {
        tn_map_point from = corner(whole, i);
        tn_map_point to = corner(whole, i + 1);
        for (int j = i + 2; j < whole->count; j++) {
            tn_map_point start = corner(whole, j);
            tn_map_point end = corner(whole, j + 1);
            if (turn(from, to, start) * turn(from, to, end) < 0 && turn(start, end, from) * turn(start, end, to) < 0)
                return true;
        }
    }
    return false;
}

// Drops repeated corners, and makes the rest run clockwise. Returns whether there is an area.
static bool tidy(ring *whole, int count) {
    for (int i = 0; i < count; i++) {
        if (!same(whole->corners[i], whole->corners[(i + 1) % count]))
            whole->corners[whole->count++] = whole->corners[i];
    }
    double area = 0;
    for (int i = 2; i < whole->count; i++) area += turn(whole->corners[0], whole->corners[i - 1], whole->corners[i]);
    for (int low = 0, high = whole->count - 1; area < 0 && low < high; low++, high--) {
        tn_map_point kept = whole->corners[low];
        whole->corners[low] = whole->corners[high];
        whole->corners[high] = kept;
    }
    return area != 0;
}

static void clip_piece(ring *rest, int tip, tn_piece_taker *take, void *user) {
    tn_map_point piece[TN_MOST_CORNERS] = {corner(rest, tip - 1), corner(rest, tip), corner(rest, tip + 1)};
    int count = 3;
    for (tip = clip(rest, tip); rest->count >= 3 && count < TN_MOST_CORNERS; tip = clip(rest, tip)) {
        tn_map_point next = corner(rest, tip + 1);
        if (!rest->is_ear[tip] || turn_at(rest, tip) <= 0 || turn(piece[count - 2], piece[count - 1], next) < 0 ||
            turn(next, piece[0], piece[1]) < 0)
            break;
        piece[count++] = next;
    }
    take(user, piece, count);
}

bool tn_cut_convex(tn_map_point *corners, int count, tn_piece_taker *take, void *user) {
    ring rest = {.corners = corners};
    if (count > TN_MOST_CORNERS_TO_CUT || !tidy(&rest, count) || crosses_itself(&rest)) return false;
    for (int i = 0; i < rest.count; i++) rest.is_ear[i] = is_ear(&rest, i);
    while (rest.count >= 3) {
        int tip = 0;
        while (tip < rest.count && !rest.is_ear[tip]) tip++;
        if (tip == rest.count) return false;
        if (turn_at(&rest, tip) > 0) {
            clip_piece(&rest, tip, take, user);
        } else {
            clip(&rest, tip);
        }
    }
    return true;
}
