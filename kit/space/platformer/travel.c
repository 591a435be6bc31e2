// A body goes along one axis and then the other, in short stairs. Each leg is traced whole, so no speed skips a wall.
#include "travel.h"

static const double longest_stair = 4;
// Past this many the stairs grow longer, so that a wild speed takes no endless time.
static const double most_stairs = 1024;
// The surfaces that may turn one leg, before it counts as stopped.
enum { MOST_TURNS = 16 };

// A time below 0 lifts it out of the ground, as far as a ceiling allows.
static void go_to_stop(tn_traveller *body, tn_xy way, double time) {
    way = (tn_xy){way.x * time, way.y * time};
    if (time < 0) way.y *= tn_stop_of(body, body->box, way).impact.time;
    body->box.centre = (tn_xy){body->box.centre.x + way.x, body->box.centre.y + way.y};
}

static tn_stop advance(tn_traveller *body, tn_xy way) {
    tn_stop stop = tn_stop_of(body, body->box, way);
    go_to_stop(body, way, stop.impact.time);
    return stop;
}

// Puts it on the ground, if that is within reach below.
static bool settle(tn_traveller *body, double reach) {
    tn_stop stop = tn_stop_of(body, body->box, (tn_xy){0, reach});
    if (!tn_is_floor(body, stop)) return false;
    go_to_stop(body, (tn_xy){0, reach}, stop.impact.time);
    body->floor = stop;
    return true;
}

// Up, a little way on, and down. It returns how far on that took it, which is 0 for a wall.
static double step_over(tn_traveller *body, double across) {
    tn_xy before = body->box.centre;
    double on = copysign(4 * body->box.skin, across);
    (void)advance(body, (tn_xy){0, -body->step});
    bool is_clear = !advance(body, (tn_xy){on, 0}).is_hit;
    if (is_clear && settle(body, before.y - body->box.centre.y + body->box.skin)) return on;
    body->box.centre = before;
    return 0;
}

// False when a wall stops it.
static bool go_across(tn_traveller *body, double across) {
    tn_xy way = {across, 0};
    for (int turns = 0; turns < MOST_TURNS; turns++) {
        tn_stop stop = advance(body, way);
        if (!stop.is_hit) return true;
        double left = way.x * (1 - stop.impact.time);
        tn_xy normal = stop.impact.normal;
        if (tn_is_floor(body, stop)) {
            way = (tn_xy){left, -left * normal.x / normal.y};
        } else if (normal.y > 0 && way.y < 0) {
            way = (tn_xy){left, 0}; // it has overshot a slope's top, under a low roof
        } else {
            double gained = body->stands ? step_over(body, left) : 0;
            if (gained == 0) return false;
            if (fabs(gained) >= fabs(left)) return true;
            way = (tn_xy){left - gained, 0};
        }
    }
    return false;
}

// True when it lands. Between two steep faces it is wedged, and stands on them.
static bool go_down(tn_traveller *body, double down) {
    tn_xy way = {0, down};
    for (int turns = 0; turns < MOST_TURNS; turns++) {
        tn_stop stop = advance(body, way);
        if (!stop.is_hit) return false;
        double left = way.y * (1 - stop.impact.time);
        tn_xy normal = stop.impact.normal;
        body->floor = stop;
        if (stop.is_one_way && body->climbs && tn_has_ladder_below(body)) {
            body->drops = true;
            way = (tn_xy){0, left};
        } else if (tn_is_floor(body, stop) || normal.y >= 0 || normal.x * way.x < 0) {
            return true;
        } else {
            way = (tn_xy){-left * normal.y / normal.x, left};
        }
    }
    return true;
}

// What has stopped it along an axis takes that part out of the stair.
static void take_stair(tn_traveller *body, tn_xy *stair) {
    tn_xy from = body->box.centre;
    if (stair->y < 0 && advance(body, (tn_xy){0, stair->y}).is_hit) {
        body->hit_ceiling = true;
        stair->y = 0;
    }
    // On the ground it keeps to a slope that falls away, and does not hop down it.
    double cling = fabs(stair->x) * body->slope + body->step;
    if (stair->x != 0 && !go_across(body, stair->x)) {
        body->blocked_side = stair->x < 0 ? -1 : 1;
        stair->x = 0;
    }
    body->stands = body->stands && !body->climbs && settle(body, cling);
    if (!body->stands && stair->y > 0) body->stands = go_down(body, stair->y);
    tn_feel_hazards(body, from);
}

void tn_travel(tn_traveller *body, tn_xy way) {
    int stairs = 1 + (int)tn_lesser(tn_greater(fabs(way.x), fabs(way.y)) / longest_stair, most_stairs);
    tn_xy stair = {way.x / stairs, way.y / stairs};
    bool drops = body->drops;
    body->stands &= way.y >= 0;
    for (int i = 0; i < stairs; i++) {
        take_stair(body, &stair);
        body->drops = drops;
        if (stair.x == 0 && (stair.y == 0 || body->stands)) break;
    }
    bool goes_through = body->climbs && way.y > 0;
    if (!body->stands && way.y >= 0 && !goes_through) body->stands = settle(body, body->box.skin);
}
