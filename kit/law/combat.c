// Combat: whether a Hit counts, and what one that counts does.
#include "law.h"
#include "terms.h"

#include <tenet/message.h>

static void recover(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Vulnerability *vulnerability = tn_write(&batch, Vulnerability);
        for (int i = 0; i < batch.count; i++) {
            vulnerability[i].recovering = tn_run_down(vulnerability[i].recovering, batch.dt);
        }
    }
}

static bool is_spared(const tn_step *step, const Hit *hit) {
    if (!tn_alive(step, hit->target)) return true;
    if (tn_look(step, hit->target, Invincible) || tn_look(step, hit->target, Dead)) return true;
    return tn_alive(step, hit->source) && tn_are_allies(tn_side_of(step, hit->source), tn_side_of(step, hit->target));
}

static void guard(tn_step *step) {
    int count;
    const Hit *hits = tn_signals(step, Hit, &count);
    for (const Hit *hit = hits; count--; hit++) {
        if (is_spared(step, hit)) continue;
        Vulnerability *vulnerability = tn_edit(step, hit->target, Vulnerability);
        if (vulnerability) {
            if (!vulnerability->open || vulnerability->recovering > 0) continue;
            vulnerability->recovering = vulnerability->recovery;
        }
        tn_publish(step, Hurt, &(Hurt){hit->target, hit->source, hit->damage, {hit->direction[0], hit->direction[1]}});
    }
}

static void strike(tn_step *step) {
    int count;
    const Hurt *hurts = tn_signals(step, Hurt, &count);
    for (int i = 0; i < count; i++) {
        HealthPool *health = tn_edit(step, hurts[i].target, HealthPool);
        if (health) health->current = tn_most(health->current - tn_most(hurts[i].damage, 0), 0);
    }
}

// A hit that names no direction pushes away from its source.
static tn_vector direction_of(const tn_step *step, const Hurt *hurt) {
    tn_vector direction = {hurt->direction[0], hurt->direction[1]};
    if (!tn_is_zero(direction) || !tn_alive(step, hurt->source)) return direction;
    const Position *from = tn_look(step, hurt->source, Position);
    const Position *to = tn_look(step, hurt->target, Position);
    return from && to ? tn_minus(TN_XY(*to), TN_XY(*from)) : direction;
}

static void knock_back(tn_step *step) {
    int count;
    const Hurt *hurts = tn_signals(step, Hurt, &count);
    for (const Hurt *hurt = hurts; count--; hurt++) {
        const Knockback *knockback = tn_look(step, hurt->target, Knockback);
        StaggerTimer *timer = tn_edit(step, hurt->target, StaggerTimer);
        if (!knockback || !timer) continue;
        const StrikeDef *blow = tn_look(step, hurt->source, StrikeDef);
        float speed = (blow ? blow->knockback : knockback->speed) * knockback->scale;
        tn_vector push = tn_at_length(direction_of(step, hurt), speed);
        *timer = (StaggerTimer){knockback->stagger, {push.x, push.y}};
    }
}

static void die(tn_step *step, tn_entity entity) {
    tn_grant(step, entity, Dead, NULL);
    tn_publish(step, Death, &(Death){entity});
}

static void wear(tn_step *step) {
    int count;
    const Hurt *hurts = tn_signals(step, Hurt, &count);
    for (int i = 0; i < count; i++) {
        DestructibleConfig *config = tn_edit(step, hurts[i].target, DestructibleConfig);
        if (!config || config->hits <= 0 || tn_look(step, hurts[i].target, HealthPool)) continue;
        if (--config->hits == 0) die(step, hurts[i].target);
    }
}

static void judge_health(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const HealthPool *health = tn_read(&batch, HealthPool);
        bool dead = tn_read(&batch, Dead);
        for (int i = 0; i < batch.count; i++) {
            if (!dead && health[i].current <= 0) die(step, tn_entity_at(&batch, i));
            if (dead && health[i].current > 0) tn_revoke(step, tn_entity_at(&batch, i), Dead);
        }
    }
}

tn_status tn_add_combat_law(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Recovery", "An opening that a hit closed comes back in time.", TN_CLOCKWORK, .run = recover,
         .writes = TN_TYPES(Vulnerability), .parallel = true},
        {"Guard", "A hit counts only in an opening, never while Invincible, and never on its own side.", TN_RESOLUTION,
         .run = guard, .reads = TN_TYPES(Side, Invincible, Dead), .writes = TN_TYPES(Vulnerability),
         .consumes = TN_TYPES(Hit), .publishes = TN_TYPES(Hurt)},
        {"Strike", "A hit that counts deals damage.", TN_RESOLUTION, .run = strike, .writes = TN_TYPES(HealthPool),
         .consumes = TN_TYPES(Hurt)},
        {"Knockback", "A hit that counts pushes and staggers, as the defender's data says.", TN_RESOLUTION,
         .run = knock_back, .reads = TN_TYPES(Knockback, StrikeDef, Position), .writes = TN_TYPES(StaggerTimer),
         .consumes = TN_TYPES(Hurt)},
        {"Wear", "What has no health to lose breaks after so many hits.", TN_RESOLUTION, .run = wear,
         .reads = TN_TYPES(HealthPool), .writes = TN_TYPES(DestructibleConfig, Dead), .consumes = TN_TYPES(Hurt),
         .publishes = TN_TYPES(Death)},
        {"Health", "At no health, Death is published.", TN_RESOLUTION, .run = judge_health, .writes = TN_TYPES(Dead),
         .publishes = TN_TYPES(Death), .query = {.with = TN_TYPES(HealthPool), .optional = TN_TYPES(Dead)},
         .parallel = true},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}
