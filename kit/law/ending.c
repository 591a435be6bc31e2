// How things end, and what they leave.
#include "law.h"
#include "terms.h"

#include <tenet/message.h>

static void leave(tn_step *step, tn_being being, tn_entity where) {
    const Position *at = tn_look(step, where, Position);
    tn_spawn_desc desc = {.being = being};
    if (at) desc.overrides[0] = (tn_override)TN_OVERRIDE(step, Position, at);
    if (being.id) tn_spawn_with(step, &desc);
}

static void leave_effect(tn_step *step) {
    int count;
    const Death *deaths = tn_signals(step, Death, &count);
    for (int i = 0; i < count; i++) {
        const OnDestroy *on_destroy = tn_look(step, deaths[i].target, OnDestroy);
        if (on_destroy) leave(step, on_destroy->effect.being, deaths[i].target);
    }
}

static void drop_loot(tn_step *step) {
    int count;
    const Death *deaths = tn_signals(step, Death, &count);
    for (const Death *death = deaths; count--; death++) {
        const Loot *loot = tn_look(step, death->target, Loot);
        if (!loot) continue;
        int drop_count;
        const Loot_drops_item *drops = tn_items_of(step, loot->drops, Loot_drops_item, &drop_count);
        tn_random random = tn_random_for(step, death->target);
        for (int i = 0; i < drop_count; i++) {
            if (tn_random_fraction(&random) < drops[i].chance) leave(step, drops[i].being, death->target);
        }
    }
}

static void spend_projectiles(tn_step *step) {
    int count;
    const Hurt *hurts = tn_signals(step, Hurt, &count);
    for (int i = 0; i < count; i++) {
        const Projectile *projectile = tn_look(step, hurts[i].source, Projectile);
        if (projectile && !projectile->pierces) tn_grant(step, hurts[i].source, Dead, NULL);
    }
    const Bumped *bumps = tn_signals(step, Bumped, &count);
    for (int i = 0; i < count; i++) {
        if (tn_look(step, bumps[i].target, Projectile)) tn_grant(step, bumps[i].target, Dead, NULL);
    }
}

static void bury(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const HealthPool *health = tn_read(&batch, HealthPool);
        for (int i = 0; i < batch.count; i++) {
            bool stays = health && (health[i].remains || health[i].current > 0);
            if (!stays || tn_read(&batch, Projectile)) tn_destroy(step, tn_entity_at(&batch, i));
        }
    }
}

static void expire(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Lifespan *lifespan = tn_write(&batch, Lifespan);
        for (int i = 0; i < batch.count; i++) {
            lifespan[i].seconds = tn_run_down(lifespan[i].seconds, batch.dt);
            if (lifespan[i].seconds <= 0) tn_destroy(step, tn_entity_at(&batch, i));
        }
    }
}

tn_status tn_add_burial_law(tn_setup *setup) {
    return tn_add_system(setup, &(tn_system_desc){"Burial", "What died in the last step is removed.", TN_CLOCKWORK,
                                                  .run = bury, .query.with = TN_TYPES(Dead),
                                                  .query.optional = TN_TYPES(HealthPool, Projectile), .destroys = true,
                                                  .parallel = true});
}

tn_status tn_add_ending_law(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Breaking", "What breaks leaves its effect.", TN_RESOLUTION, .run = leave_effect,
         .reads = TN_TYPES(OnDestroy, Position), .consumes = TN_TYPES(Death), .spawns = true},
        {"Looting", "The dead drop their loot.", TN_RESOLUTION, .run = drop_loot, .reads = TN_TYPES(Loot, Position),
         .consumes = TN_TYPES(Death), .spawns = true},
        {"Spending", "A projectile is spent on a wall, or on what it hurts.", TN_RESOLUTION, .run = spend_projectiles,
         .reads = TN_TYPES(Projectile), .writes = TN_TYPES(Dead), .consumes = TN_TYPES(Hurt, Bumped)},
        {"Expiry", "Debris, swings and puffs end in time.", TN_CLOCKWORK, .run = expire, .writes = TN_TYPES(Lifespan),
         .destroys = true, .parallel = true},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
