// What joins a body to the kit's law, in a game that has both.
#include "platformer_law.h"

#include <tenet/message.h>

static void forbid_moves(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Moves *moves = tn_write(&batch, Moves);
        const StaggerTimer *stagger = tn_read(&batch, StaggerTimer);
        bool is_dead = tn_read(&batch, Dead);
        for (int i = 0; (stagger || is_dead) && i < batch.count; i++) {
            if (is_dead || stagger[i].seconds > 0) moves[i] = (Moves){0};
        }
    }
}

tn_status tn_add_helpless_law(tn_setup *setup) {
    return tn_add_system(setup,
                         &(tn_system_desc){"Helplessness", "The dead and the staggered make no moves.", TN_RESOLUTION,
                                           .run = forbid_moves, .writes = TN_TYPES(Moves),
                                           .query = {.with = TN_TYPES(Moves), .optional = TN_TYPES(StaggerTimer, Dead)},
                                           .parallel = true});
}

// ---- Before blows are measured ----

// Swings and arrows go by Orientation. With FaceFoe it is that which leads, so that an archer may aim upward.
static void orient(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Motion *motion = tn_write(&batch, Motion);
        Orientation *way = tn_write(&batch, Orientation);
        bool watches = tn_read(&batch, FaceFoe);
        for (int i = 0; i < batch.count; i++) {
            Orientation ahead = {(float)tn_facing_of(&motion[i]), 0};
            if (!way) {
                tn_grant(step, tn_entity_at(&batch, i), Orientation, &ahead);
            } else if (!watches) {
                way[i] = ahead;
            } else if (way[i].x != 0) {
                motion[i].facing = way[i].x < 0 ? -1 : 1;
            }
        }
    }
}

static void name_player(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const PlayerInput *input = tn_read(&batch, PlayerInput);
        Controlled *controlled = tn_write(&batch, Controlled);
        for (int i = 0; i < batch.count; i++) {
            if (controlled) controlled[i].player = input[i].player;
            if (!controlled) tn_grant(step, tn_entity_at(&batch, i), Controlled, &(Controlled){input[i].player, 1});
        }
    }
}

static bool can_be_hit(const tn_step *step, tn_entity entity) {
    return tn_look(step, entity, HealthPool) || tn_look(step, entity, Vulnerability) ||
           tn_look(step, entity, DestructibleConfig);
}

static void hit_the_harmed(tn_step *step) {
    int count;
    const Harmed *harms = tn_signals(step, Harmed, &count);
    for (const Harmed *harm = harms; count--; harm++) {
        // A tile has no Position to push away from.
        Hit hit = {harm->target, harm->source, harm->damage, {0, harm->source.bits ? 0 : -1}};
        if (can_be_hit(step, harm->target)) tn_publish(step, Hit, &hit);
    }
    const Crushed *crushes = tn_signals(step, Crushed, &count);
    for (int i = 0; i < count; i++) {
        HealthPool *health = tn_edit(step, crushes[i].target, HealthPool);
        if (health && !tn_look(step, crushes[i].target, Invincible)) health->current = 0;
    }
}

tn_status tn_add_kit_body_law(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Orienting", "A body's Orientation is the way it faces.", TN_CLOCKWORK, .run = orient,
         .writes = TN_TYPES(Motion, Orientation),
         .query = {.with = TN_TYPES(Motion), .optional = TN_TYPES(Orientation, FaceFoe)}, .parallel = true},
        {"Possession", "The kit's sensors read the input of a body's own player.", TN_CLOCKWORK, .run = name_player,
         .writes = TN_TYPES(Controlled), .query = {.with = TN_TYPES(PlayerInput), .optional = TN_TYPES(Controlled)},
         .parallel = true},
        {"Injury", "A hazard's harm is a Hit, and the crushed lose all their health.", TN_RESOLUTION,
         .run = hit_the_harmed, .reads = TN_TYPES(Vulnerability, DestructibleConfig, Invincible),
         .writes = TN_TYPES(HealthPool), .consumes = TN_TYPES(Harmed, Crushed), .publishes = TN_TYPES(Hit)},
    };
    return TN_ADD_SYSTEMS(setup, systems);
}

// ---- After they have counted ----

static void throw_back(tn_step *step) {
    int count;
    const Hurt *hurts = tn_signals(step, Hurt, &count);
    for (const Hurt *hurt = hurts; count--; hurt++) {
        const StaggerTimer *stagger = tn_look(step, hurt->target, StaggerTimer);
        Motion *motion = tn_edit(step, hurt->target, Motion);
        Stance *stance = tn_edit(step, hurt->target, Stance);
        if (!stagger || !motion || !stance || (stagger->push[0] == 0 && stagger->push[1] == 0)) continue;
        *motion = (Motion){stagger->push[0], stagger->push[1], motion->facing};
        stance->lock = stagger->seconds;
        stance->jumping = stance->climbing = false;
        stance->buffer = stance->grace = 0;
    }
}

tn_status tn_add_throwing_law(tn_setup *setup) {
    return tn_add_system(setup, &(tn_system_desc){"Throwing", "A body flies off at its knockback.", TN_RESOLUTION,
                                                  .run = throw_back, .reads = TN_TYPES(StaggerTimer),
                                                  .writes = TN_TYPES(Motion, Stance), .consumes = TN_TYPES(Hurt)});
}
