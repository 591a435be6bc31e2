// What the terrain does to a body: platforms carry it and push it, and nothing keeps it inside.
#include "travel.h"

static bool has_moved(const tn_convex *piece) {
    return piece->moved.x != 0 || piece->moved.y != 0;
}

// What it meets meanwhile takes none of its own speed. It returns whether it was stopped.
static bool shove(tn_traveller *body, tn_entity platform, tn_xy way) {
    tn_traveller shoved = *body;
    shoved.ignored = platform;
    shoved.stands = shoved.drops = shoved.climbs = false;
    tn_travel(&shoved, way);
    bool fell_short = way.y > 0 && shoved.box.centre.y - body->box.centre.y < way.y - body->box.skin;
    body->box = shoved.box;
    body->hazard = shoved.hazard;
    body->harm_source = shoved.harm_source;
    return shoved.blocked_side || shoved.hit_ceiling || fell_short;
}

// ---- Carrying ----

typedef struct ride {
    tn_entity floor;
    tn_xy way;
} ride;

static void find_ride(void *user, const tn_convex *piece) {
    ride *found = user;
    if (tn_same(piece->entity, found->floor)) found->way = piece->moved;
}

static void carry(tn_traveller *body, tn_entity floor) {
    ride found = {.floor = floor};
    if (floor.bits) tn_visit_terrain(body->terrain, tn_grown(tn_zone_of(&body->box), 1), find_ride, &found);
    if (found.way.x != 0 || found.way.y != 0) (void)shove(body, floor, found.way);
}

// ---- Pushing ----

typedef struct push {
    tn_box start; // the body, as the step began
    tn_xy gone;   // since then
    double time;
    tn_entity pusher;
    bool is_one_way;
    tn_xy way;
} push;

// As the platform sees it, it stood still and the body came at it.
static void find_push(void *user, const tn_convex *piece) {
    push *first = user;
    if (!has_moved(piece) || !(piece->matter.traits & TN_STOPS)) return;
    tn_box box = first->start;
    box.centre = (tn_xy){box.centre.x + piece->moved.x, box.centre.y + piece->moved.y};
    tn_xy way = {first->gone.x - piece->moved.x, first->gone.y - piece->moved.y};
    tn_impact impact;
    if (!tn_meets_piece(&box, way, piece, &impact)) return;
    tn_xy normal = impact.normal;
    double depth = (impact.time - 1) * (normal.x * way.x + normal.y * way.y);
    bool is_sooner =
        impact.time < first->time || (impact.time == first->time && piece->entity.bits < first->pusher.bits);
    if (depth < box.skin / 2 || !is_sooner) return;
    first->time = impact.time;
    first->pusher = piece->entity;
    first->is_one_way = piece->matter.traits & TN_ONE_WAY;
    first->way = fabs(normal.y) > 0.5 ? (tn_xy){0, depth / normal.y} : (tn_xy){depth / normal.x, 0};
}

// Returns the platform that pushed it against something, or none.
static tn_entity be_pushed(tn_traveller *body, tn_box start) {
    enum { MOST_PUSHES = 8 };
    for (int pushes = 1;; pushes++) {
        push first = {start, {body->box.centre.x - start.centre.x, body->box.centre.y - start.centre.y}, .time = 1};
        tn_visit_terrain(body->terrain, tn_swept(tn_zone_of(&start), first.gone), find_push, &first);
        if (!first.pusher.bits) return first.pusher;
        // Two that close on it pass it back and forth.
        if (shove(body, first.pusher, first.way) || pushes == MOST_PUSHES)
            return first.is_one_way ? (tn_entity){0} : first.pusher;
    }
}

// ---- Getting out ----

typedef struct burial {
    tn_box box;
    tn_xy direction;
    double distance; // that takes it out of all that it is in
    bool is_in_any, is_in_still;
} burial;

static void find_burial(void *user, const tn_convex *piece) {
    burial *found = user;
    if ((piece->matter.traits & (TN_STOPS | TN_ONE_WAY)) != TN_STOPS) return;
    if (tn_depth_in(&found->box, piece) <= found->box.skin) return;
    found->distance = tn_greater(found->distance, tn_way_out(&found->box, found->direction, piece));
    found->is_in_any = true;
    found->is_in_still |= !has_moved(piece);
}

static burial burial_of(const tn_traveller *body, tn_box box, tn_xy direction) {
    burial found = {.box = box, .direction = direction};
    tn_visit_terrain(body->terrain, tn_zone_of(&box), find_burial, &found);
    return found;
}

// How far it is to open space, or INFINITY.
static double distance_out(const tn_traveller *body, tn_xy direction, bool digs, double nearest) {
    enum { MOST_PIECES_CROSSED = 64 };
    const double rounding = 1e-9;
    tn_box box = body->box;
    double distance = 0;
    for (int i = 0; i < MOST_PIECES_CROSSED && distance < nearest; i++) {
        burial found = burial_of(body, box, direction);
        if (!found.is_in_any) return distance;
        tn_xy way = {direction.x * found.distance, direction.y * found.distance};
        tn_stop stop = tn_first_stop(body->terrain, (tn_trace){box, way, .drops = true});
        if (!digs && stop.impact.time < 1 - rounding) break;
        box.centre = (tn_xy){box.centre.x + way.x, box.centre.y + way.y};
        distance += found.distance;
    }
    return INFINITY;
}

// Returns how far it had to go, or INFINITY.
static double take_way_out(tn_traveller *body, bool digs) {
    static const tn_xy directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    double nearest = INFINITY;
    tn_xy way = {0};
    for (const tn_xy *direction = directions; direction < directions + 4; direction++) {
        double distance = distance_out(body, *direction, digs, nearest);
        if (distance >= nearest) continue;
        nearest = distance;
        way = (tn_xy){direction->x * distance, direction->y * distance};
    }
    body->box.centre = (tn_xy){body->box.centre.x + way.x, body->box.centre.y + way.y};
    return nearest;
}

bool tn_yield_to_terrain(tn_traveller *body, tn_entity floor, tn_entity *crusher) {
    tn_box start = body->box;
    carry(body, floor);
    *crusher = be_pushed(body, start);
    burial found = burial_of(body, body->box, (tn_xy){0, -1});
    if (!found.is_in_any) return true;
    double distance = take_way_out(body, false);
    // It goes through more walls only as a last resort, and never for a moving platform.
    if (!isfinite(distance) && found.is_in_still) distance = take_way_out(body, true);
    // One that is caught only by an edge slips out.
    if (distance <= body->step) *crusher = (tn_entity){0};
    return isfinite(distance);
}
