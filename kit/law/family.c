// What one entity takes from another: a swing or an arrow from its agent, and a child from its parent.
#include "law.h"
#include "terms.h"

#include <tenet/message.h>

// A child that moves further than this in one step has jumped, as in its first step or when its parent does.
#define LONGEST_STRIDE 48.0F

// Puts an entity at an offset from its leader, facing the same way.
static void stand_by(tn_step *step, tn_entity entity, tn_entity leader, Attached offset) {
    const Position *from = tn_look(step, leader, Position);
    const Orientation *way = tn_look(step, leader, Orientation);
    Position *at = tn_edit(step, entity, Position);
    Orientation *facing = tn_edit(step, entity, Orientation);
    tn_vector ahead = way ? tn_at_length(TN_XY(*way), offset.ahead) : (tn_vector){0};
    if (from && at) *at = (Position){from->x + offset.x + ahead.x, from->y + offset.y + ahead.y};
    if (way && facing) *facing = *way;
}

static void place(tn_step *step) {
    int count;
    const StateSpawned *births = tn_signals(step, StateSpawned, &count);
    for (int i = 0; i < count; i++) {
        tn_entity agent = births[i].target;
        tn_entity spawned = births[i].spawned;
        const Attached *attached = tn_look(step, spawned, Attached);
        const Position *designed = tn_look(step, spawned, Position);
        if (designed) stand_by(step, spawned, agent, attached ? *attached : (Attached){designed->x, designed->y, 0});

        Side side = {{tn_side_of(step, agent)}};
        if (side.name.id && !tn_side_of(step, spawned)) tn_grant(step, spawned, Side, &side);
        Projectile *projectile = tn_edit(step, spawned, Projectile);
        if (projectile) projectile->owner = agent;
    }
}

static void follow_parent(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Attached *attached = tn_read(&batch, Attached);
        const Position *at = tn_read(&batch, Position);
        for (int i = 0; i < batch.count; i++) {
            tn_entity child = tn_entity_at(&batch, i);
            tn_entity parent = tn_parent_of(step, child);
            if (!parent.bits) continue;
            tn_vector was = TN_XY(at[i]);
            stand_by(step, child, parent, attached[i]);
            if (tn_length(tn_minus(TN_XY(at[i]), was)) > LONGEST_STRIDE) {
                tn_publish(step, Teleported, &(Teleported){child});
            }
        }
    }
}

tn_status tn_add_placing_law(tn_setup *setup) {
    return tn_add_system(setup, &(tn_system_desc){"Placing", "What a state spawns takes its agent's place and side.",
                                                  TN_RESOLUTION, .run = place, .reads = TN_TYPES(Attached),
                                                  .writes = TN_TYPES(Position, Orientation, Side, Projectile),
                                                  .consumes = TN_TYPES(StateSpawned)});
}

tn_status tn_add_following_law(tn_setup *setup) {
    return tn_add_system(setup, &(tn_system_desc){"Following", "An attached child follows its parent.", TN_CLOCKWORK,
                                                  .run = follow_parent, .writes = TN_TYPES(Position, Orientation),
                                                  .publishes = TN_TYPES(Teleported),
                                                  .query.with = TN_TYPES(Attached, Position), .ordered = true});
}
