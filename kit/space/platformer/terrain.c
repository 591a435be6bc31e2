// Asking the map and the fixtures as one.
#include "terrain.h"

#include <string.h>

void tn_open_terrain(tn_terrain *terrain, const tn_step *step) {
    terrain->step = step;
    terrain->walls = tn_resource(step, tn_walls);
    terrain->fixtures = tn_resource(step, tn_fixtures);
    memset(terrain->tiles, 0, sizeof terrain->tiles);
}

typedef struct filter {
    const tn_terrain *terrain;
    tn_zone area;
    tn_piece_visitor *visit;
    void *user;
} filter;

static void pass_on(void *user, const tn_convex *piece) {
    const filter *asked = user;
    const tn_terrain *terrain = asked->terrain;
    bool is_own = piece->entity.bits && (tn_same(piece->entity, terrain->self) ||
                                         tn_same(tn_parent_of(terrain->step, piece->entity), terrain->self));
    if (!is_own && tn_zones_meet(tn_trail_of(piece), asked->area)) asked->visit(asked->user, piece);
}

static void search(tn_terrain *terrain, tn_zone area, tn_piece_visitor *visit, void *user) {
    filter asked = {terrain, area, visit, user};
    tn_visit_map(terrain, area, pass_on, &asked);
    tn_visit_fixtures(terrain->fixtures, area, pass_on, &asked);
}

static void keep(void *user, const tn_convex *piece) {
    tn_terrain *terrain = user;
    if (terrain->nearby_count < TN_MOST_NEARBY) terrain->nearby[terrain->nearby_count] = *piece;
    terrain->nearby_count += terrain->nearby_count <= TN_MOST_NEARBY;
}

void tn_turn_terrain_to(tn_terrain *terrain, tn_entity self, tn_zone area) {
    terrain->self = self;
    terrain->nearby_area = area;
    terrain->nearby_count = 0;
    search(terrain, area, keep, terrain);
}

static bool holds(tn_zone outer, tn_zone inner) {
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

void tn_visit_terrain(tn_terrain *terrain, tn_zone area, tn_piece_visitor *visit, void *user) {
    if (terrain->nearby_count > TN_MOST_NEARBY || !holds(terrain->nearby_area, area)) {
        search(terrain, area, visit, user);
        return;
    }
    for (const tn_convex *piece = terrain->nearby; piece < terrain->nearby + terrain->nearby_count; piece++) {
        if (tn_zones_meet(tn_trail_of(piece), area)) visit(user, piece);
    }
}

// ---- Tracing ----

typedef struct tracing {
    tn_trace trace;
    tn_stop first;
} tracing;

static bool comes_before(const tn_stop *one, const tn_stop *other) {
    if (one->impact.time != other->impact.time) return one->impact.time < other->impact.time;
    if (one->impact.normal.y != other->impact.normal.y) return one->impact.normal.y < other->impact.normal.y;
    if (one->impact.normal.x != other->impact.normal.x) return one->impact.normal.x < other->impact.normal.x;
    if (one->is_one_way != other->is_one_way) return other->is_one_way;
    return one->entity.bits < other->entity.bits;
}

static void try_piece(void *user, const tn_convex *piece) {
    tracing *state = user;
    const tn_trace *trace = &state->trace;
    tn_stop stop = {true, .is_one_way = piece->matter.traits & TN_ONE_WAY, .entity = piece->entity};
    if (!(piece->matter.traits & TN_STOPS) || (stop.is_one_way && trace->drops)) return;
    if (piece->entity.bits && tn_same(piece->entity, trace->ignored)) return;
    if (tn_meets_piece(&trace->box, trace->way, piece, &stop.impact) && comes_before(&stop, &state->first))
        state->first = stop;
}

tn_stop tn_first_stop(tn_terrain *terrain, tn_trace trace) {
    tracing state = {trace, {.impact.time = 1}};
    tn_visit_terrain(terrain, tn_swept(tn_zone_of(&trace.box), trace.way), try_piece, &state);
    return state.first;
}
