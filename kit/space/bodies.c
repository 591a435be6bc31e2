// The index of bodies.
#include "bodies.h"

#include <string.h>

enum { CELL = 32, MOST_SIDE = 4096 };
static const float far_away = 1e9F;

tn_body tn_body_of(tn_entity entity, Position at, const Collider *collider, const SpaceClaim *claim) {
    tn_body body = {.centre = TN_XY(at), .position = TN_XY(at), .entity = entity, .traits = TN_IS_ROUND};
    if (claim) {
        body.claim = tn_most(claim->radius, 0);
        body.half = (tn_vector){body.claim, body.claim};
        body.traits |= TN_CLAIMS_SPACE;
    }
    if (!collider) return body;
    bool is_round = collider->shape == Collider_shape_circle;
    body.centre = tn_plus(body.centre, (tn_vector){collider->offset[0], collider->offset[1]});
    body.half = is_round ? (tn_vector){collider->radius, collider->radius}
                         : (tn_vector){collider->width / 2, collider->height / 2};
    body.traits = (body.traits & TN_CLAIMS_SPACE) | TN_HAS_COLLIDER | (is_round ? TN_IS_ROUND : 0);
    return body;
}

// Each is a box with rounded corners, of which a circle and a plain box are the two extremes.
float tn_gap_between(const tn_body *one, const tn_body *other) {
    float radius = (one->traits & TN_IS_ROUND ? one->half.x : 0) + (other->traits & TN_IS_ROUND ? other->half.x : 0);
    tn_vector apart = tn_minus(one->centre, other->centre);
    tn_vector outside = {tn_most(fabsf(apart.x) - (one->half.x + other->half.x - radius), 0),
                         tn_most(fabsf(apart.y) - (one->half.y + other->half.y - radius), 0)};
    return tn_length(outside) - radius;
}

bool tn_add_body(tn_bodies *bodies, tn_body body) {
    // One that play has sent to infinity, or to NaN, touches nothing.
    if (!(fabsf(body.centre.x) + fabsf(body.centre.y) + fabsf(body.half.x) + fabsf(body.half.y) + body.claim <
          far_away))
        return true;
    size_t size = ((size_t)bodies->count + 1) * sizeof body;
    if (size > bodies->added.size && !tn_make_room(bodies->allocator, &bodies->added, size)) return false;
    ((tn_body *)bodies->added.items)[bodies->count++] = body;
    return true;
}

static int32_t cell_of(float coordinate) {
    float cell = tn_most(tn_least(coordinate, 2 * far_away), -2 * far_away) / CELL;
    int32_t whole = (int32_t)cell;
    return whole - ((float)whole > cell);
}

static float reach_of(const tn_body *body) {
    float claimed =
        body->claim + tn_most(fabsf(body->position.x - body->centre.x), fabsf(body->position.y - body->centre.y));
    return tn_most(tn_most(body->half.x, body->half.y), claimed);
}

bool tn_sort_bodies(tn_bodies *bodies) {
    bodies->side = 1;
    while (!bodies->all_pairs && bodies->side * bodies->side < bodies->count && bodies->side < MOST_SIDE)
        bodies->side *= 2;
    uint32_t large = bodies->side * bodies->side;
    uint32_t *starts = tn_make_room(bodies->allocator, &bodies->starts, ((size_t)large + 3) * sizeof *starts);
    tn_body *sorted = tn_make_room(bodies->allocator, &bodies->sorted, ((size_t)bodies->count + 1) * sizeof *sorted);
    if (!starts || !sorted) {
        bodies->count = 0;
        return false;
    }
    memset(starts, 0, ((size_t)large + 3) * sizeof *starts);
    tn_body *added = bodies->added.items;
    uint32_t mask = bodies->side - 1;
    bodies->reach = 0;
    bodies->traits = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        float reach = reach_of(&added[i]);
        added[i].cell = reach > CELL ? large
                                     : ((uint32_t)cell_of(added[i].centre.y) & mask) * bodies->side +
                                           ((uint32_t)cell_of(added[i].centre.x) & mask);
        if (reach <= CELL) bodies->reach = tn_most(bodies->reach, reach);
        bodies->traits |= added[i].traits;
        starts[added[i].cell + 2]++;
    }
    for (uint32_t cell = 2; cell < large + 3; cell++) starts[cell] += starts[cell - 1];
    for (uint32_t i = 0; i < bodies->count; i++) sorted[starts[added[i].cell + 1]++] = added[i];
    return true;
}

void tn_reset_to_grid(void *bodies, void *user) {
    tn_bodies *index = bodies;
    index->allocator = user;
    index->count = 0;
}

void tn_reset_to_all_pairs(void *bodies, void *user) {
    tn_reset_to_grid(bodies, user);
    ((tn_bodies *)bodies)->all_pairs = true;
}

void tn_release_bodies(void *bodies, void *user) {
    tn_bodies *index = bodies;
    tn_free_room(user, &index->added);
    tn_free_room(user, &index->sorted);
    tn_free_room(user, &index->starts);
}

// ---- Searching ----

static uint32_t cells_across(const tn_bodies *bodies, float centre, float half, uint32_t *first) {
    float reach = half + bodies->reach + 1; // the 1 covers rounding, and the slack with which bodies touch
    int64_t low = cell_of(centre - reach);
    int64_t count = cell_of(centre + reach) - low + 1;
    *first = (uint32_t)low & (bodies->side - 1);
    return count < 1 ? 0 : count < bodies->side ? (uint32_t)count : bodies->side;
}

tn_search tn_search_near(const tn_bodies *bodies, tn_vector centre, tn_vector half) {
    tn_search search = {.bodies = bodies};
    if (!bodies->count) return search;
    search.has_large = true;
    search.columns = cells_across(bodies, centre.x, half.x, &search.column);
    search.rows = cells_across(bodies, centre.y, half.y, &search.row);
    return search;
}

// A row's cells lie side by side, so it is one stretch of bodies, or two where it wraps.
bool tn_search_on(tn_search *search) {
    const tn_bodies *bodies = search->bodies;
    const uint32_t *starts = bodies->starts.items;
    while (search->rows || search->has_large) {
        uint32_t first = bodies->side * bodies->side;
        uint32_t count = 1;
        if (!search->rows) {
            search->has_large = false;
        } else {
            uint32_t column = search->wrapped ? 0 : search->column;
            count = search->wrapped ? search->wrapped : search->columns;
            search->wrapped = column + count > bodies->side ? column + count - bodies->side : 0;
            count -= search->wrapped;
            first = search->row * bodies->side + column;
            if (!search->wrapped) search->row = (search->row + 1) & (bodies->side - 1);
            if (!search->wrapped) search->rows--;
        }
        search->next = (const tn_body *)bodies->sorted.items + starts[first];
        search->end = (const tn_body *)bodies->sorted.items + starts[first + count];
        if (search->next < search->end) return true;
    }
    return false;
}

// ---- Fetching ahead ----

static void fetch(const void *address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

// Where a cell starts must arrive before its bodies can be asked for, so that is fetched from twice as far ahead.
void tn_expect_searches(const tn_bodies *bodies, const Position *places, int count, float half) {
    enum { FITS_IN_CACHE = 16384, AHEAD = 3, MOST_CELLS = 6 };
    if (bodies->count < FITS_IN_CACHE || count <= 2 * AHEAD || !(half < MOST_CELLS * CELL)) return;
    const uint32_t *starts = bodies->starts.items;
    const tn_body *sorted = bodies->sorted.items;
    uint32_t mask = bodies->side - 1;
    float reach = tn_most(half, 0) + bodies->reach;
    uint32_t cells = (uint32_t)(2 * reach / CELL) + 2;
    uint32_t far_column = (uint32_t)cell_of(places[2 * AHEAD].x - reach) & mask;
    uint32_t far_row = (uint32_t)cell_of(places[2 * AHEAD].y - reach);
    uint32_t column = (uint32_t)cell_of(places[AHEAD].x - reach) & mask;
    uint32_t row = (uint32_t)cell_of(places[AHEAD].y - reach);
    for (uint32_t i = 0; i < cells; i++) {
        fetch(&starts[((far_row + i) & mask) * bodies->side + far_column]);
        uint32_t first = starts[((row + i) & mask) * bodies->side + column];
        for (uint32_t body = first; body < first + cells && body < bodies->count; body++) fetch(&sorted[body]);
    }
}
