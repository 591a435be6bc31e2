// Contact: what a Touch means to triggers and to pick-ups.
#include "law.h"
#include "terms.h"

#include <tenet/message.h>

// A target's touches come in a row, and in a crowd they are many. This is the last of the row that has `index`.
static int last_for_target(const Touch *touches, int count, int index) {
    while (index + 1 < count && tn_same(touches[index + 1].target, touches[index].target)) index++;
    return index;
}

static void set_off(tn_step *step) {
    int count;
    const Touch *touches = tn_signals(step, Touch, &count);
    for (int i = 0; i < count; i++) {
        const Touch *touch = &touches[i];
        Trigger *trigger = tn_edit(step, touch->target, Trigger);
        if (!trigger) i = last_for_target(touches, count, i);
        if (!trigger || (trigger->side.id && trigger->side.id != tn_side_of(step, touch->other))) continue;
        if (!trigger->occupied) tn_publish(step, Triggered, &(Triggered){touch->target, touch->other});
        trigger->occupied = trigger->touched = true;
    }
}

static void vacate(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Trigger *trigger = tn_write(&batch, Trigger);
        for (int i = 0; i < batch.count; i++) {
            if (trigger[i].occupied && !trigger[i].touched && !trigger[i].once) {
                trigger[i].occupied = false;
                tn_publish(step, Vacated, &(Vacated){tn_entity_at(&batch, i)});
            }
            trigger[i].touched = false;
        }
    }
}

static void collect(tn_step *step) {
    int count;
    const Touch *touches = tn_signals(step, Touch, &count);
    for (int i = 0; i < count; i++) {
        const Touch *touch = &touches[i];
        const Pickup *pickup = tn_look(step, touch->target, Pickup);
        if (!pickup) i = last_for_target(touches, count, i);
        if (!pickup || !tn_look(step, touch->other, Collector) || tn_look(step, touch->other, Dead)) continue;
        HealthPool *health = tn_edit(step, touch->other, HealthPool);
        if (health) health->current = tn_most(health->current, tn_least(health->current + pickup->heals, health->max));
        tn_publish(step, Collected, &(Collected){touch->other, tn_being_of(step, touch->target)});
        tn_destroy(step, touch->target);
    }
}

tn_status tn_add_contact_law(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Triggering", "The first to touch an empty trigger sets it off.", TN_RESOLUTION, .run = set_off,
         .reads = TN_TYPES(Side), .writes = TN_TYPES(Trigger), .consumes = TN_TYPES(Touch),
         .publishes = TN_TYPES(Triggered)},
        {"Vacating", "A trigger that nothing touches is empty again.", TN_RESOLUTION, .run = vacate,
         .writes = TN_TYPES(Trigger), .publishes = TN_TYPES(Vacated), .parallel = true},
        {"Collecting", "A collector takes each pick-up that it touches.", TN_RESOLUTION, .run = collect,
         .reads = TN_TYPES(Pickup, Collector, Dead), .writes = TN_TYPES(HealthPool), .consumes = TN_TYPES(Touch),
         .publishes = TN_TYPES(Collected), .destroys = true},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
