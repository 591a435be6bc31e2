// The platformer's measurement: a body's Stride becomes its Position, its Surroundings, and the facts of its harm.
#include "travel.h"

#include "bodies.h"

#include <tenet/message.h>

// One body's components.
typedef struct parts {
    tn_entity entity;
    Position *at;
    Surroundings *near;
    const Collider *collider;
    Feet feet;
    Stride stride;
    int facing;
} parts;

// What an ordinary step asks about. Anything further is searched for when it is wanted.
static tn_zone neighbourhood_of(const tn_traveller *body, tn_xy way) {
    const double margin = 5;
    const double longest = 16;
    tn_zone area = tn_grown(tn_zone_of(&body->box), margin);
    if (body->stands) area.bottom += tn_lesser(2 * body->box.half.x * body->slope, 4 * longest);
    return fabs(way.x) + fabs(way.y) <= longest ? tn_swept(area, way) : area;
}

static void report_harm(tn_step *step, tn_entity entity, const tn_traveller *body, tn_entity crusher) {
    Hazard hazard = body->hazard.hazard;
    if (crusher.bits) tn_publish(step, Crushed, &(Crushed){entity, crusher});
    if (!body->hazard.traits) return;
    tn_publish(step, HazardTouch,
               &(HazardTouch){entity, body->harm_source, body->hazard.being, hazard.damage, hazard.interval});
}

static void move_body(tn_step *step, tn_terrain *terrain, const parts *own) {
    tn_xy way = {own->stride.x, own->stride.y};
    if (!isfinite(way.x + way.y)) way = (tn_xy){0};
    tn_traveller body = {terrain, .drops = own->stride.drops, .climbs = own->stride.climbs,
                         .stands = own->near->ground};
    if (!own->collider->solid || !tn_box_of(*own->at, own->collider, &body.box)) {
        *own->at = (Position){(float)(own->at->x + way.x), (float)(own->at->y + way.y)};
        *own->near = (Surroundings){0};
        return;
    }
    // A thinner box would slip between two tiles, whose skins it may enter.
    double least = 4 * body.box.skin;
    body.box.half = (tn_xy){tn_greater(body.box.half.x, least), tn_greater(body.box.half.y, least)};
    body.slope = tn_greater(tn_lesser(own->feet.slope, 8), 0);
    body.step = tn_lesser(tn_greater(own->feet.step, 0) + 2 * body.box.skin, TN_FAR_AWAY);
    tn_turn_terrain_to(terrain, own->entity, neighbourhood_of(&body, way));

    tn_entity crusher;
    bool is_free = tn_yield_to_terrain(&body, own->near->floor, &crusher);
    if (is_free) tn_travel(&body, way);
    body.drops = false;
    body.stands &= is_free;
    *own->near = tn_feel_surroundings(&body, own->facing);
    *own->at = (Position){(float)(body.box.centre.x - own->collider->offset[0]),
                          (float)(body.box.centre.y - own->collider->offset[1])};
    report_harm(step, own->entity, &body, crusher);
}

static void move_bodies(tn_step *step) {
    tn_terrain terrain;
    tn_open_terrain(&terrain, step);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Position *at = tn_write(&batch, Position);
        Surroundings *near = tn_write(&batch, Surroundings);
        const Collider *collider = tn_read(&batch, Collider);
        const Feet *feet = tn_read(&batch, Feet);
        const Stride *stride = tn_read(&batch, Stride);
        const Motion *motion = tn_read(&batch, Motion);
        for (int i = 0; i < batch.count; i++) {
            move_body(step, &terrain,
                      &(parts){tn_entity_at(&batch, i), &at[i], &near[i], &collider[i], feet[i], stride[i],
                               tn_facing_of(&motion[i])});
        }
    }
}

tn_status tn_add_travel_measures(tn_setup *setup) {
    tn_status status = tn_add_fixture_measure(setup);
    if (status) return status;
    return tn_add_system(
        setup, &(tn_system_desc){
                   "Travel", "A body is carried and pushed, goes as far as it can, and feels round it.", TN_MEASUREMENT,
                   .run = move_bodies, .reads = TN_TYPES(tn_walls, tn_fixtures, TileChanges, TilePatch, BlankLayer),
                   .writes = TN_TYPES(Position, Surroundings), .publishes = TN_TYPES(HazardTouch, Crushed),
                   .query.with = TN_TYPES(Position, Surroundings, Collider, Feet, Stride, Motion), .parallel = true,
                   .share_size = 256});
}
