// Stopping what has moved at walls, and at solid colliders that do not move.
#include "search.h"
#include "walls.h"

#include <tenet/message.h>

// A body at rest against a wall may lie this far inside it, by rounding, and still slide along it.
static const float skin = 0.02F;

typedef struct tn_obstacles {
    tn_bodies bodies;
} tn_obstacles;
TN_DESCRIBE_AS(tn_obstacles, "Obstacles", TN_RESOURCE, TN_NO_FIELDS);

static void find_obstacles(tn_step *step) {
    tn_bodies *bodies = &tn_edit_resource(step, tn_obstacles)->bodies;
    bool has_room = tn_start_bodies(step, bodies);
    for (tn_batch batch = {0}; has_room && tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const Collider *collider = tn_read(&batch, Collider);
        uint32_t traits = tn_can_be_hit(&batch) ? TN_CAN_BE_HIT : 0;
        for (int i = 0; i < batch.count; i++) {
            if (!collider[i].solid) continue;
            tn_body body = tn_body_of(tn_entity_at(&batch, i), at[i], &collider[i], NULL);
            body.traits |= traits;
            tn_add_body(bodies, body);
        }
    }
    if (!tn_sort_bodies(bodies) || !has_room)
        tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while obstacles were found");
}

// A box that moves along one axis. `along` and `aside` are its middle on that axis and on the other.
typedef struct sweep {
    bool is_vertical;
    float along, aside, half_along, half_aside;
    float distance;  // shortened by what it meets
    tn_vector slant; // if that is an edge that lies aslant, its normal in the world, which points back at the box
} sweep;

static bool is_wall_in_line(const tn_walls *walls, const tn_wall_layer *layer, const sweep *moving, int line, int first,
                            int last) {
    for (int other = first; other <= last; other++) {
        if (moving->is_vertical ? tn_is_wall(walls, layer, other, line) : tn_is_wall(walls, layer, line, other))
            return true;
    }
    return false;
}

static int clamp(int value, int first, int count) {
    return value < first ? first - 1 : value - first >= count ? first + count : value;
}

static void meet_walls(const tn_walls *walls, const tn_wall_layer *layer, sweep *moving) {
    const tn_tile_layer *grid = &layer->layer;
    float origins[] = {grid->x, grid->y};
    float sizes[] = {grid->cell_width, grid->cell_height};
    int firsts[] = {grid->first_column, grid->first_row};
    int counts[] = {grid->columns, grid->rows};
    int axis = moving->is_vertical;
    int way = moving->distance > 0 ? 1 : -1;
    float front = moving->along + (float)way * moving->half_along;
    int line = clamp(tn_cell_at(front - (float)way * skin, origins[axis], sizes[axis]), firsts[axis], counts[axis]);
    int end = clamp(tn_cell_at(front + moving->distance, origins[axis], sizes[axis]), firsts[axis], counts[axis]);
    if ((end - line) * way <= 0) return;
    float half = tn_most(moving->half_aside - skin, 0);
    int first = clamp(tn_cell_at(moving->aside - half, origins[!axis], sizes[!axis]), firsts[!axis], counts[!axis]);
    int last = clamp(tn_cell_at(moving->aside + half, origins[!axis], sizes[!axis]), firsts[!axis], counts[!axis]);
    while (line != end) {
        line += way;
        if (!is_wall_in_line(walls, layer, moving, line, first, last)) continue;
        moving->distance = origins[axis] + (float)(line + (way < 0)) * sizes[axis] - front;
        return;
    }
}

// Only the part of an edge that lies across the box's way can stop it. `ends` are measured from the middle of the box:
// x along its way, and y aside. Returns how far off that part starts, or INFINITY.
static float reach_edge(const tn_vector ends[2], float half, bool *is_aslant) {
    float nearest = INFINITY;
    if (tn_least(ends[0].y, ends[1].y) > half || tn_most(ends[0].y, ends[1].y) < -half) return nearest;
    for (int i = 0; i < 2; i++) {
        tn_vector end = ends[i];
        tn_vector edge = tn_minus(ends[!i], end);
        bool is_cut = fabsf(end.y) > half;
        if (is_cut) end.x += edge.x * ((copysignf(half, end.y) - end.y) / edge.y);
        if (end.x < nearest) *is_aslant = is_cut && edge.x != 0;
        nearest = tn_least(end.x, nearest);
    }
    return nearest;
}

static void meet_polygon(const tn_polygon *polygon, sweep *moving, float way) {
    int axis = moving->is_vertical;
    float nearest = INFINITY;
    tn_vector slant = {0};
    for (int i = 0; i < polygon->count; i++) {
        const float *start = polygon->points[i];
        const float *end = polygon->points[(i + 1) % polygon->count];
        const tn_vector ends[] = {{(start[axis] - moving->along) * way, start[!axis] - moving->aside},
                                  {(end[axis] - moving->along) * way, end[!axis] - moving->aside}};
        bool is_aslant = false;
        float distance = reach_edge(ends, tn_most(moving->half_aside - skin, 0), &is_aslant);
        if (distance >= nearest) continue;
        nearest = distance;
        slant = is_aslant ? tn_at_length((tn_vector){end[1] - start[1], start[0] - end[0]}, 1) : (tn_vector){0};
    }
    // On a slope, the skin of one axis lets the box sink in along the other.
    float room = nearest - moving->half_along;
    if (room <= -4 * skin || room >= moving->distance * way) return;
    moving->distance = tn_most(room, 0) * way;
    moving->slant = (axis ? slant.y : slant.x) * way > 0 ? tn_times(slant, -1) : slant;
}

static void meet_polygons(const tn_walls *walls, sweep *moving) {
    float way = moving->distance > 0 ? 1 : -1;
    tn_vector low = {moving->along + tn_least(moving->distance, 0) - moving->half_along,
                     moving->aside - moving->half_aside};
    tn_vector high = {moving->along + tn_most(moving->distance, 0) + moving->half_along,
                      moving->aside + moving->half_aside};
    tn_polygon_search search = moving->is_vertical
                                   ? tn_polygons_near(walls, (tn_vector){low.y, low.x}, (tn_vector){high.y, high.x})
                                   : tn_polygons_near(walls, low, high);
    for (tn_polygon polygon; tn_next_polygon(&search, &polygon);) meet_polygon(&polygon, moving, way);
}

// What one body may be stopped by.
typedef struct barriers {
    const tn_step *step;
    const tn_walls *walls;
    const tn_bodies *obstacles;
    float most_stairs; // in one move. Past that they grow longer, so that a wild velocity takes no endless time.
    bool flies;        // a projectile enters what it can hit, and the hit spends it
} barriers;

static void meet_obstacles(const barriers *world, tn_entity self, sweep *moving) {
    float way = moving->distance > 0 ? 1 : -1;
    tn_vector middle = {moving->along + moving->distance / 2, moving->aside};
    tn_vector half = {moving->half_along + fabsf(moving->distance) / 2, moving->half_aside};
    tn_probe probe = {.centre = middle, .half = half};
    if (moving->is_vertical) probe = (tn_probe){.centre = {middle.y, middle.x}, .half = {half.y, half.x}};
    tn_search search;
    tn_search_near(&search, world->obstacles, TN_OVERLAPPING, probe);
    for (const tn_body *body; (body = tn_next_body(&search, 0));) {
        if (world->flies && body->traits & TN_CAN_BE_HIT) continue;
        tn_vector centre = moving->is_vertical ? (tn_vector){body->centre.y, body->centre.x} : body->centre;
        tn_vector size = moving->is_vertical ? (tn_vector){body->half.y, body->half.x} : body->half;
        float room = (centre.x - moving->along) * way - size.x - moving->half_along;
        bool is_in_the_way = room > -skin && fabsf(centre.y - moving->aside) < size.y + moving->half_aside - skin;
        if (is_in_the_way && room < moving->distance * way && !tn_same(tn_parent_of(world->step, body->entity), self))
            moving->distance = room * way;
    }
}

// How far the body can go along one axis. If a slanting edge stops it, that sets `slant`.
static float travel(const barriers *world, const tn_body *body, bool is_vertical, float distance, tn_vector *slant) {
    sweep moving = {false, body->centre.x, body->centre.y, body->half.x, body->half.y, distance, {0, 0}};
    if (is_vertical)
        moving = (sweep){true, body->centre.y, body->centre.x, body->half.y, body->half.x, distance, {0, 0}};
    if (distance == 0) return 0;
    for (int i = 0; i < world->walls->count && moving.distance * distance > 0; i++)
        meet_walls(world->walls, tn_wall_layer_at(world->walls, i), &moving);
    if (world->obstacles->count && moving.distance * distance > 0) meet_obstacles(world, body->entity, &moving);
    if (world->walls->has_polygons && moving.distance * distance > 0) meet_polygons(world->walls, &moving);
    if (!tn_is_zero(moving.slant)) *slant = moving.slant;
    return moving.distance;
}

typedef struct journey {
    tn_vector gone;
    tn_vector blocked; // 1 or -1 on each axis along which it was stopped
    tn_vector slant;   // the normal of a slope along which it slid, and by which alone it was stopped
} journey;

// Spends what is left of a stair along a slope. It first goes along the axis that leads away from it. Returns whether
// nothing was in the way.
static bool slide(const barriers *world, tn_body body, tn_vector left, tn_vector slant, journey *done) {
    tn_vector along = tn_minus(left, tn_times(slant, tn_dot(left, slant)));
    bool is_free = true;
    for (int turn = 0; turn < 2; turn++) {
        bool is_vertical = (along.y * slant.y > 0) != turn;
        float wanted = is_vertical ? along.y : along.x;
        float gone = travel(world, &body, is_vertical, wanted, &(tn_vector){0});
        tn_vector move = is_vertical ? (tn_vector){0, gone} : (tn_vector){gone, 0};
        body.centre = tn_plus(body.centre, move);
        done->gone = tn_plus(done->gone, move);
        is_free &= fabsf(gone - wanted) <= skin;
    }
    return is_free;
}

// It goes along one axis and then the other, so a long slanting move is cut into stairs that keep close to its line.
static journey go(const barriers *world, tn_body body, tn_vector move) {
    const float longest_stair = 2;
    int stairs = 1 + (int)tn_least(tn_least(fabsf(move.x), fabsf(move.y)) / longest_stair, world->most_stairs);
    tn_vector stair = tn_times(move, 1 / (float)stairs);
    tn_vector start = body.centre;
    // A point that came to rest on a wall's very edge would count as inside it, and could not slide.
    body.half = (tn_vector){tn_most(body.half.x, skin), tn_most(body.half.y, skin)};
    journey done = {0};
    for (int i = 0; i < stairs && (!world->flies || tn_is_zero(done.blocked)); i++) {
        tn_vector slant = {0};
        float across = travel(world, &body, false, stair.x, &slant);
        done.gone.x += across;
        body.centre.x = start.x + done.gone.x;
        float down = travel(world, &body, true, stair.y, &slant);
        done.gone.y += down;
        body.centre.y = start.y + done.gone.y;
        if (across != stair.x) done.blocked.x = copysignf(1, stair.x);
        if (down != stair.y) done.blocked.y = copysignf(1, stair.y);
        if (across == stair.x && down == stair.y) continue;
        tn_vector left = {stair.x - across, stair.y - down};
        bool slides = !tn_is_zero(slant) && !world->flies && slide(world, body, left, slant, &done);
        done.slant = slides ? slant : (tn_vector){0};
        body.centre = tn_plus(start, done.gone);
    }
    return done;
}

// A projectile's velocity says how far it did fly, for its hits are measured along that.
static tn_vector velocity_after(const barriers *world, const journey *done, tn_vector velocity, float dt) {
    if (world->flies) return (tn_vector){done->gone.x / dt, done->gone.y / dt};
    if (!tn_is_zero(done->slant))
        return tn_minus(velocity, tn_times(done->slant, tn_least(tn_dot(velocity, done->slant), 0)));
    return (tn_vector){done->blocked.x == 0 ? velocity.x : 0, done->blocked.y == 0 ? velocity.y : 0};
}

static void stop_bodies(tn_step *step) {
    barriers world = {step, tn_resource(step, tn_walls), &tn_resource(step, tn_obstacles)->bodies,
                      .most_stairs = tn_is_exact(step->knowledge) ? 65536 : 1024};
    for (tn_batch batch = {0}; (world.walls->count || world.obstacles->count) && tn_next(step, &batch);) {
        Position *at = tn_write(&batch, Position);
        Velocity *velocity = tn_write(&batch, Velocity);
        const Collider *collider = tn_read(&batch, Collider);
        const SpaceClaim *claim = tn_read(&batch, SpaceClaim);
        world.flies = tn_read(&batch, Projectile);
        for (int i = 0; i < batch.count; i++) {
            tn_vector move = tn_times(TN_XY(velocity[i]), batch.dt);
            bool is_trigger = collider && !collider[i].solid && !world.flies;
            if (tn_is_zero(move) || !isfinite(move.x + move.y) || is_trigger) continue;
            Position start = {at[i].x - move.x, at[i].y - move.y};
            tn_body body = tn_body_of(tn_entity_at(&batch, i), start, TN_ROW(collider, i), TN_ROW(claim, i));
            journey done = go(&world, body, move);
            if (tn_is_zero(done.blocked)) continue;
            at[i] = (Position){start.x + done.gone.x, start.y + done.gone.y};
            tn_vector left = velocity_after(&world, &done, TN_XY(velocity[i]), batch.dt);
            velocity[i] = (Velocity){left.x, left.y};
            tn_vector direction = tn_is_zero(done.slant) ? tn_at_length(done.blocked, 1) : tn_times(done.slant, -1);
            tn_publish(step, Bumped, &(Bumped){body.entity, {direction.x, direction.y}});
        }
    }
}

tn_status tn_add_stop_measures(tn_setup *setup, tn_kit_desc desc) {
    tn_add_body_cache(setup, &tn_obstacles_type, desc);
    tn_system_desc systems[] = {
        {"Obstacles", "Finds the solid colliders that do not move.", TN_MEASUREMENT, .run = find_obstacles,
         .writes = TN_TYPES(tn_obstacles),
         .query = {.with = TN_TYPES(Position, Collider),
                   .without = TN_TYPES(Velocity),
                   .optional = TN_TYPES(HealthPool, Vulnerability, DestructibleConfig)}},
        {"Stopping", "What has moved stops at walls and obstacles.", TN_MEASUREMENT, .run = stop_bodies,
         .reads = TN_TYPES(tn_walls, tn_obstacles), .writes = TN_TYPES(Position, Velocity),
         .publishes = TN_TYPES(Bumped), .query.optional = TN_TYPES(Collider, SpaceClaim, Projectile), .parallel = true},
    };
    if (tn_has_platformer(tn_describe_setup(setup)->knowledge))
        systems[0].query.without = (tn_types)TN_TYPES(Velocity, Motion);
    return TN_ADD_SYSTEMS(setup, systems);
}
