// Steering: each way in which a body comes to want to go somewhere.
#include "law.h"
#include "senses.h"

#include <tenet/message.h>

static Intent towards(tn_vector way, float pace) {
    tn_vector intent = tn_at_length(way, pace);
    return (Intent){intent.x, intent.y};
}

static void choose_heading(Wander *wander, tn_random random) {
    double angle = tn_random_fraction(&random) * 2 * TN_PI;
    bool rests = tn_random_fraction(&random) < wander->rest;
    wander->heading[0] = rests ? 0 : (float)tn_cos(angle);
    wander->heading[1] = rests ? 0 : (float)tn_sin(angle);
    wander->seconds = wander->interval * (0.5F + tn_random_fraction(&random));
}

static void wander(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Wander *wander = tn_write(&batch, Wander);
        Intent *intent = tn_write(&batch, Intent);
        for (int i = 0; i < batch.count; i++) {
            wander[i].seconds -= batch.dt;
            if (wander[i].seconds <= 0) choose_heading(&wander[i], tn_random_for(step, tn_entity_at(&batch, i)));
            intent[i] = (Intent){wander[i].heading[0] * wander[i].pace, wander[i].heading[1] * wander[i].pace};
        }
    }
}

// The way to the next point of a path, or zero at its end. A point within `stride` counts as reached.
static tn_vector way_along(tn_step *step, tn_entity self, FollowPath *follow, tn_vector at, float stride) {
    const Path *path = tn_look(step, follow->path.bits ? follow->path : self, Path);
    int count = 0;
    const tn_vector *points = path ? tn_items_of(step, path->points, tn_vector, &count) : NULL;
    for (int tried = 0; tried < count && follow->next >= 0 && follow->next < count; tried++) {
        tn_vector way = tn_minus(points[follow->next], at);
        if (tn_length(way) > stride) return way;
        if (++follow->next < count) continue;
        tn_publish(step, Arrived, &(Arrived){self});
        if (follow->loop) follow->next = 0;
    }
    return (tn_vector){0};
}

static void follow_path(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        FollowPath *follow = tn_write(&batch, FollowPath);
        Intent *intent = tn_write(&batch, Intent);
        const Position *at = tn_read(&batch, Position);
        const MovementProfile *profile = tn_read(&batch, MovementProfile);
        for (int i = 0; i < batch.count; i++) {
            float stride = 2 + profile[i].speed * batch.dt;
            intent[i] =
                towards(way_along(step, tn_entity_at(&batch, i), &follow[i], TN_XY(at[i]), stride), follow[i].pace);
        }
    }
}

static void seek(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Intent *intent = tn_write(&batch, Intent);
        const Seek *seek = tn_read(&batch, Seek);
        const Position *at = tn_read(&batch, Position);
        const Waypoint *waypoint = tn_read(&batch, Waypoint);
        const Awareness *awareness = tn_read(&batch, Awareness);
        for (int i = 0; i < batch.count; i++) {
            const Position *target = tn_place_of_target(step, seek[i].target, TN_ROW(awareness, i));
            if (!target) continue;
            tn_vector way = tn_minus(TN_XY(*target), TN_XY(at[i]));
            float pace = tn_length(way) > seek[i].gap ? seek[i].pace : 0;
            intent[i] = towards(waypoint[i].detour ? tn_minus(TN_XY(waypoint[i]), TN_XY(at[i])) : way, pace);
        }
    }
}

static void flee(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Intent *intent = tn_write(&batch, Intent);
        const Flee *flee = tn_read(&batch, Flee);
        const Position *at = tn_read(&batch, Position);
        const Awareness *awareness = tn_read(&batch, Awareness);
        for (int i = 0; i < batch.count; i++) {
            const Position *target = tn_place_of_target(step, flee[i].target, TN_ROW(awareness, i));
            if (target) intent[i] = towards(tn_minus(TN_XY(at[i]), TN_XY(*target)), flee[i].pace);
        }
    }
}

static void control(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Intent *intent = tn_write(&batch, Intent);
        const Controlled *controlled = tn_read(&batch, Controlled);
        for (int i = 0; i < batch.count; i++) {
            tn_vector tilt = tn_times(tn_stick_of(step, &controlled[i]), controlled[i].pace);
            intent[i] = (Intent){tilt.x, tilt.y};
        }
    }
}

static void dash(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Intent *restrict intent = tn_write(&batch, Intent);
        const Orientation *restrict facing = tn_read(&batch, Orientation);
        for (int i = 0; i < batch.count; i++) intent[i] = towards(TN_XY(facing[i]), 1);
    }
}

tn_status tn_add_steering_law(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Wander", "A wanderer strolls or stands, as the whim takes it.", TN_DECISION, .run = wander,
         .writes = TN_TYPES(Wander, Intent), .parallel = true},
        {"FollowPath", "A follower makes for each point of its path in turn.", TN_DECISION, .run = follow_path,
         .reads = TN_TYPES(Path), .writes = TN_TYPES(FollowPath, Intent), .publishes = TN_TYPES(Arrived),
         .query.with = TN_TYPES(FollowPath, Intent, Position, MovementProfile), .parallel = true},
        {"Seek", "A seeker makes for its target.", TN_DECISION, .run = seek, .writes = TN_TYPES(Intent),
         .query = {.with = TN_TYPES(Seek, Intent, Position, Waypoint), .optional = TN_TYPES(Awareness)},
         .parallel = true},
        {"Flee", "One who flees runs from its target.", TN_DECISION, .run = flee, .writes = TN_TYPES(Intent),
         .query = {.with = TN_TYPES(Flee, Intent, Position), .optional = TN_TYPES(Awareness)}, .parallel = true},
        {"Control", "A player's body goes where the stick points.", TN_INJECTION, .run = control,
         .reads = TN_TYPES(tn_stick), .writes = TN_TYPES(Intent), .query.with = TN_TYPES(Controlled, Intent),
         .parallel = true},
        {"Dash", "A dash goes straight on.", TN_DECISION, .run = dash, .reads = TN_TYPES(Dash, Orientation),
         .writes = TN_TYPES(Intent), .parallel = true},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
