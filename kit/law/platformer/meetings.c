// What it means that a body met ground, a ceiling, a wall or a hazard.
#include "platformer_law.h"

#include <tenet/message.h>

static void stop(tn_step *step, tn_entity entity, const Surroundings *near, Motion *motion, Stance *stance) {
    if (near->blocked) motion->x = 0;
    if (near->ceiling) {
        tn_publish(step, BumpedHead, &(BumpedHead){entity, tn_most(-motion->y, 0)});
        motion->y = tn_most(motion->y, 0);
        stance->jumping = false;
    }
    if (near->ground) {
        if (stance->airborne) tn_publish(step, Landed, &(Landed){entity, tn_most(motion->y, 0)});
        motion->y = 0;
        stance->sliding = false;
    }
    stance->airborne = !near->ground && !stance->climbing;
}

static void land(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Motion *motion = tn_write(&batch, Motion);
        Stance *stance = tn_write(&batch, Stance);
        const Surroundings *near = tn_read(&batch, Surroundings);
        for (int i = 0; i < batch.count; i++) {
            stop(step, tn_entity_at(&batch, i), &near[i], &motion[i], &stance[i]);
            stance[i].immunity = tn_run_down(stance[i].immunity, batch.dt);
        }
    }
}

static void harm(tn_step *step) {
    int count;
    const HazardTouch *touches = tn_signals(step, HazardTouch, &count);
    for (const HazardTouch *touch = touches; count--; touch++) {
        Stance *stance = tn_edit(step, touch->target, Stance);
        if (!stance || stance->immunity > 0) continue;
        stance->immunity = touch->interval;
        tn_publish(step, Harmed, &(Harmed){touch->target, touch->source, touch->being, touch->damage});
    }
}

tn_status tn_add_meeting_law(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Landing", "Ground, a ceiling or a wall takes a body's speed.", TN_RESOLUTION, .run = land,
         .reads = TN_TYPES(Surroundings), .writes = TN_TYPES(Motion, Stance), .publishes = TN_TYPES(Landed, BumpedHead),
         .parallel = true},
        {"Harming", "A hazard harms a body once in each interval.", TN_RESOLUTION, .run = harm,
         .writes = TN_TYPES(Stance), .consumes = TN_TYPES(HazardTouch), .publishes = TN_TYPES(Harmed)},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
