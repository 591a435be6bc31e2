// Feeling round a body for ground, walls, ledges, ladders and hazards.
#include "travel.h"

// How far off a wall still counts, for a slide, a jump or a turn.
static const double arm = 1;

tn_stop tn_stop_of(const tn_traveller *body, tn_box box, tn_xy way) {
    return tn_first_stop(body->terrain, (tn_trace){box, way, body->ignored, body->drops});
}

// The rise of a surface that faces up, for each pixel across.
static double steepness_of(tn_stop stop) {
    return stop.is_hit && stop.impact.normal.y < 0 ? fabs(stop.impact.normal.x) / -stop.impact.normal.y : INFINITY;
}

bool tn_is_floor(const tn_traveller *body, tn_stop stop) {
    const double rounding = 1e-3;
    return steepness_of(stop) <= body->slope + rounding;
}

// ---- Hazards ----

typedef struct brush {
    tn_traveller *body;
    tn_box box;
} brush;

static bool is_worse(const tn_convex *piece, const tn_traveller *body) {
    Hazard one = piece->matter.hazard;
    Hazard other = body->hazard.hazard;
    if (!body->hazard.traits) return true;
    if (one.damage != other.damage) return one.damage > other.damage;
    if (!tn_same(piece->entity, body->harm_source)) return piece->entity.bits < body->harm_source.bits;
    return piece->matter.being.id < body->hazard.being.id;
}

static void find_hazard(void *user, const tn_convex *piece) {
    const brush *past = user;
    if (!(piece->matter.traits & TN_HARMS)) return;
    // A solid one harms what it has stopped, and any other must be entered.
    bool is_solid = (piece->matter.traits & (TN_STOPS | TN_ONE_WAY)) == TN_STOPS;
    bool is_floor = piece->matter.traits & TN_STOPS && past->body->stands;
    double least_depth = is_solid || is_floor ? -past->box.skin : past->box.skin;
    if (tn_depth_in(&past->box, piece) <= least_depth || !is_worse(piece, past->body)) return;
    past->body->hazard = piece->matter;
    past->body->harm_source = piece->entity;
}

void tn_feel_hazards(tn_traveller *body, tn_xy from) {
    tn_box box = body->box;
    tn_xy way = {box.centre.x - from.x, box.centre.y - from.y};
    box.centre = (tn_xy){from.x + way.x / 2, from.y + way.y / 2};
    box.half = (tn_xy){box.half.x + fabs(way.x) / 2, box.half.y + fabs(way.y) / 2};
    tn_visit_terrain(body->terrain, tn_grown(tn_zone_of(&box), box.skin), find_hazard, &(brush){body, box});
}

// ---- Ladders ----

typedef struct grip {
    tn_box hands;
    double half_width; // of the body
    double offset;     // INFINITY while there is no ladder
} grip;

static void find_ladder(void *user, const tn_convex *piece) {
    grip *found = user;
    if (!(piece->matter.traits & TN_CLIMBABLE) || tn_depth_in(&found->hands, piece) <= found->hands.skin) return;
    double offset = (piece->bounds.left + piece->bounds.right) / 2 - found->hands.centre.x;
    double spare = tn_greater((piece->bounds.right - piece->bounds.left) / 2 - found->half_width, 0);
    offset -= tn_greater(tn_lesser(offset, spare), -spare);
    if (fabs(offset) < fabs(found->offset) || (fabs(offset) == fabs(found->offset) && offset < found->offset))
        found->offset = offset;
}

// The middle half of its width holds on.
static double offset_to_ladder(const tn_traveller *body, tn_box box) {
    grip found = {box, box.half.x, INFINITY};
    found.hands.half.x /= 2;
    tn_visit_terrain(body->terrain, tn_zone_of(&found.hands), find_ladder, &found);
    return found.offset;
}

static tn_box under_feet(tn_box box) {
    box.centre.y += box.half.y + arm / 2;
    box.half.y = arm / 2;
    return box;
}

bool tn_has_ladder_below(const tn_traveller *body) {
    return isfinite(offset_to_ladder(body, under_feet(body->box)));
}

// ---- Walls and ledges ----

// An edge that it could walk over is no wall, and whatever has stopped it is one.
static bool has_wall(const tn_traveller *body, int side) {
    if (body->blocked_side == side) return true;
    tn_box box = body->box;
    double lift = body->stands ? tn_lesser(body->step, box.half.y) / 2 : 0;
    box.centre.y -= lift;
    box.half.y -= lift;
    tn_stop stop = tn_stop_of(body, box, (tn_xy){side * arm, 0});
    return stop.is_hit && !tn_is_floor(body, stop);
}

// On a slope a box stands on one corner, so the ground under the other may be lower by the slope across its width.
static bool has_ledge(const tn_traveller *body, int side) {
    double width = 2 * body->box.half.x + arm;
    double lift = body->step + arm * body->slope;
    tn_box toe = body->box;
    toe.centre.x += side * (toe.half.x + arm / 2);
    toe.centre.y -= lift;
    toe.half.x = arm / 2;
    double reach = lift + body->step + width * body->slope + toe.skin;
    tn_stop stop = tn_stop_of(body, toe, (tn_xy){0, reach});
    if (!tn_is_floor(body, stop)) return true;
    double steepness = tn_greater(steepness_of(stop), tn_lesser(steepness_of(body->floor), body->slope));
    return reach * stop.impact.time - lift > body->step + width * steepness;
}

Surroundings tn_feel_surroundings(const tn_traveller *body, int facing) {
    double beside = offset_to_ladder(body, body->box);
    double below = offset_to_ladder(body, under_feet(body->box));
    double offset = isfinite(beside) ? beside : below;
    Surroundings near = {.ground = body->stands,
                         .floor = body->stands ? body->floor.entity : (tn_entity){0},
                         .one_way = body->stands && body->floor.is_one_way,
                         .ceiling = body->hit_ceiling,
                         .blocked = body->blocked_side != 0,
                         .wall_ahead = has_wall(body, facing),
                         .ladder = isfinite(beside),
                         .ladder_below = isfinite(below),
                         .ladder_offset = isfinite(offset) ? (float)offset : 0};
    near.wall = near.wall_ahead ? facing : has_wall(body, -facing) ? -facing : 0;
    near.ledge_ahead = body->stands && !near.wall_ahead && has_ledge(body, facing);
    return near;
}
