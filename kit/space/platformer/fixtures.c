// Making and searching the index of the entities that a body can meet.
#include "fixtures.h"

#include "bodies.h"

#include <tenet/math.h>

#include <stdlib.h>

tn_matter tn_matter_of(bool is_solid, const Platform *platform, const Ladder *ladder, const Hazard *hazard) {
    tn_matter matter = {.traits = is_solid ? TN_STOPS : 0};
    if (is_solid && platform && platform->one_way) matter.traits |= TN_ONE_WAY;
    if (ladder) matter.traits = TN_CLIMBABLE | TN_STOPS | TN_ONE_WAY;
    if (hazard) matter = (tn_matter){matter.traits | TN_HARMS, .hazard = *hazard};
    return matter;
}

// ---- Gathering ----

static tn_xy track(Platform *platform, Position at) {
    tn_xy moved = {(double)at.x - platform->last[0], (double)at.y - platform->last[1]};
    bool has_moved = platform->tracked && fabs(moved.x) + fabs(moved.y) < TN_FAR_AWAY;
    *platform = (Platform){platform->one_way, true, {at.x, at.y}};
    return has_moved ? moved : (tn_xy){0};
}

// Turns it about the middle of its box.
static void turn_piece(tn_convex *piece, const tn_box *box, float degrees) {
    if (!piece->corner_count) tn_slope_piece(piece, (Slope){1, 1}, 0);
    double sine = tn_sin(degrees * (TN_PI / 180));
    double cosine = tn_cos(degrees * (TN_PI / 180));
    if (fmodf(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    tn_vector corners[TN_MOST_CORNERS];
    for (int i = 0; i < piece->corner_count; i++) {
        tn_xy way = {piece->corners[i].x - box->centre.x, piece->corners[i].y - box->centre.y};
        corners[i] = (tn_vector){(float)(box->centre.x + way.x * cosine - way.y * sine),
                                 (float)(box->centre.y + way.x * sine + way.y * cosine)};
    }
    tn_shape_piece(piece, corners, piece->corner_count);
}

// A tile object is flipped and turned as its picture is. `slope` and `tile` may be NULL.
static void shape_box(tn_convex *piece, const tn_box *box, const Slope *slope, const TileImage *tile) {
    uint32_t flips = tile ? (tile->flip_x ? TN_TILE_FLIP_X : 0) | (tile->flip_y ? TN_TILE_FLIP_Y : 0) : 0;
    if (slope) tn_slope_piece(piece, *slope, flips);
    float degrees = tile && isfinite(tile->rotation) ? fmodf(tile->rotation, 360) : 0;
    if (degrees != 0) turn_piece(piece, box, degrees);
}

// Writes a piece like `like` for each of the outline's, and returns how many. A script may have spoilt it.
static uint32_t lay_outline(const tn_step *step, const MapOutline *outline, Position at, tn_convex like,
                            tn_convex *pieces) {
    int left = 0;
    int piece_count = 0;
    const tn_vector *next = tn_items_of(step, outline->corners, tn_vector, &left);
    const int32_t *counts = tn_items_of(step, outline->counts, int32_t, &piece_count);
    for (int i = 0; i < piece_count; left -= counts[i++]) {
        if (counts[i] < 2 || counts[i] > TN_MOST_CORNERS || counts[i] > left) return (uint32_t)i;
        tn_vector corners[TN_MOST_CORNERS];
        for (int corner = 0; corner < counts[i]; corner++, next++) {
            corners[corner] = (tn_vector){at.x + outline->offset[0] + next->x, at.y + outline->offset[1] + next->y};
            if (!(fabsf(corners[corner].x) + fabsf(corners[corner].y) < TN_FAR_AWAY)) return (uint32_t)i;
        }
        pieces[i] = like;
        tn_shape_piece(&pieces[i], corners, counts[i]);
    }
    return (uint32_t)piece_count;
}

static size_t most_pieces_in(const tn_step *step, const tn_batch *batch) {
    const MapOutline *outline = tn_read(batch, MapOutline);
    size_t most = (size_t)batch->count;
    for (int i = 0, count = 0; outline && i < batch->count; i++) {
        (void)tn_items_of(step, outline[i].counts, int32_t, &count);
        most += (size_t)count;
    }
    return most;
}

// Returns the new count. What moves by itself is ground only if it is a Platform.
static uint32_t gather(const tn_step *step, const tn_batch *batch, bool has_kit, tn_convex *pieces, uint32_t count) {
    const Position *at = tn_read(batch, Position);
    const Collider *collider = tn_read(batch, Collider);
    const Slope *slope = tn_read(batch, Slope);
    const Ladder *ladder = tn_read(batch, Ladder);
    const Hazard *hazard = tn_read(batch, Hazard);
    const MapOutline *outline = tn_read(batch, MapOutline);
    Platform *platform = tn_write(batch, Platform);
    bool is_terrain = (platform || slope || ladder || hazard) && !tn_read(batch, Motion);
    const TileImage *tile = is_terrain ? tn_read(batch, TileImage) : NULL;
    bool can_stop = platform || !(tn_read(batch, Motion) || (has_kit && tn_read(batch, Velocity)));
    for (int i = 0; (can_stop || ladder || hazard) && i < batch->count; i++) {
        tn_xy moved = platform ? track(&platform[i], at[i]) : (tn_xy){0};
        tn_matter matter = tn_matter_of(can_stop && collider[i].solid, TN_ROW(platform, i), ladder, TN_ROW(hazard, i));
        tn_box box;
        if (!matter.traits || !tn_box_of(at[i], &collider[i], &box)) continue;
        tn_entity entity = tn_entity_at(batch, i);
        matter.being = tn_being_of(step, entity);
        pieces[count] = (tn_convex){.bounds = tn_zone_of(&box), .matter = matter, .entity = entity, .moved = moved};
        if (outline) {
            count += lay_outline(step, &outline[i], at[i], pieces[count], &pieces[count]);
        } else {
            shape_box(&pieces[count++], &box, TN_ROW(slope, i), TN_ROW(tile, i));
        }
    }
    return count;
}

// ---- The tree ----

// The bits of the cell that holds a coordinate, with a gap after each.
static uint64_t spread_bits(double coordinate) {
    uint64_t bits = (uint64_t)tn_greater(tn_lesser(coordinate / 32 + 32768, 65535), 0);
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t one = *(const uint64_t *)first;
    uint64_t other = *(const uint64_t *)second;
    return (one > other) - (one < other);
}

static void sort(const tn_convex *pieces, uint64_t *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tn_zone at = pieces[i].bounds;
        order[i] = (spread_bits((at.left + at.right) / 2) | spread_bits((at.top + at.bottom) / 2) << 1) << 32 | i;
    }
    qsort(order, count, sizeof *order, compare_keys);
}

// Few fixtures move, and those slowly, so one sorting serves many steps. False when memory runs out.
static bool grow_tree(tn_fixtures *fixtures, uint32_t count, bool is_due) {
    uint32_t width = 1;
    while (width < count) width *= 2;
    const tn_convex *pieces = fixtures->pieces.items;
    uint64_t *order = tn_make_room(fixtures->allocator, &fixtures->order, count * sizeof *order);
    tn_zone *nodes = tn_make_room(fixtures->allocator, &fixtures->nodes, 2 * (size_t)width * sizeof *nodes);
    if (!order || !nodes) return false;
    if (is_due || count != fixtures->count) sort(pieces, order, count);
    const tn_zone nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < width; i++)
        nodes[width + i] = i < count ? tn_trail_of(&pieces[(uint32_t)order[i]]) : nowhere;
    for (size_t node = width - 1; node > 0; node--) nodes[node] = tn_joined(nodes[2 * node], nodes[2 * node + 1]);
    fixtures->count = count;
    fixtures->width = width;
    return true;
}

void tn_visit_fixtures(const tn_fixtures *fixtures, tn_zone area, tn_piece_visitor *visit, void *user) {
    const tn_zone *nodes = fixtures->nodes.items;
    const uint64_t *order = fixtures->order.items;
    const tn_convex *pieces = fixtures->pieces.items;
    for (uint32_t node = fixtures->count ? 1 : 0; node;) {
        bool meets = tn_zones_meet(nodes[node], area);
        if (meets && node < fixtures->width) {
            node *= 2;
            continue;
        }
        if (meets) visit(user, &pieces[(uint32_t)order[node - fixtures->width]]);
        // Up from each second child, and then across. Above the root is 0.
        while (node & 1) node /= 2;
        node += node != 0;
    }
}

// ---- The system ----

static void find_fixtures(tn_step *step, bool has_kit) {
    enum { STEPS_BETWEEN_SORTS = 64 };
    tn_fixtures *fixtures = tn_edit_resource(step, tn_fixtures);
    size_t most = 0;
    for (tn_batch batch = {0}; tn_next(step, &batch);) most += most_pieces_in(step, &batch);
    tn_convex *pieces = tn_make_room(fixtures->allocator, &fixtures->pieces, most * sizeof *pieces);
    uint32_t count = 0;
    for (tn_batch batch = {0}; pieces && tn_next(step, &batch);) count = gather(step, &batch, has_kit, pieces, count);
    if (pieces && grow_tree(fixtures, count, step->tick % STEPS_BETWEEN_SORTS == 0)) return;
    fixtures->count = 0;
    tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while platforms were indexed");
}

static void find_stage_fixtures(tn_step *step) {
    find_fixtures(step, false);
}

static void find_kit_fixtures(tn_step *step) {
    find_fixtures(step, true);
}

static void forget_fixtures(void *cache, void *allocator) {
    tn_fixtures *fixtures = cache;
    fixtures->allocator = allocator;
    fixtures->count = 0;
}

static void release_fixtures(void *cache, void *allocator) {
    tn_fixtures *fixtures = cache;
    tn_free_room(allocator, &fixtures->pieces);
    tn_free_room(allocator, &fixtures->order);
    tn_free_room(allocator, &fixtures->nodes);
}

tn_status tn_add_fixture_measure(tn_setup *setup) {
    tn_add_cache(setup, &(tn_cache_desc){.type = &tn_fixtures_type,
                                         .user = tn_allocator_of(setup),
                                         .reset = forget_fixtures,
                                         .release = release_fixtures});
    tn_system_desc system = {
        "Fixtures",
        "Indexes platforms, ladders, hazards and solid colliders, and notes how platforms have moved.",
        TN_MEASUREMENT,
        .run = find_stage_fixtures,
        .writes = TN_TYPES(tn_fixtures, Platform),
        .query = {.with = TN_TYPES(Position, Collider),
                  .optional = TN_TYPES(Platform, Slope, Ladder, Hazard, MapOutline, TileImage, Motion)}};
    if (tn_has_package(tn_describe_setup(setup)->knowledge, "kit")) {
        system.run = find_kit_fixtures;
        system.query.optional =
            (tn_types)TN_TYPES(Platform, Slope, Ladder, Hazard, MapOutline, TileImage, Motion, Velocity);
    }
    return tn_add_system(setup, &system);
}
