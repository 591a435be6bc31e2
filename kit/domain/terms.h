// What the kit's shapes mean, where law and measurement must agree.
#ifndef KIT_TERMS_H
#define KIT_TERMS_H

#include "kit.h"
#include "plane.h"

#include <tenet/setup.h>

// An entity's side, or else its nearest ancestor's; 0 for none. It reads Side.
static inline uint32_t tn_side_of(const tn_step *step, tn_entity entity) {
    for (; entity.bits; entity = tn_parent_of(step, entity)) {
        const Side *side = tn_look(step, entity, Side);
        if (side) return side->name.id;
    }
    return 0;
}

static inline bool tn_are_allies(uint32_t side, uint32_t other_side) {
    return side && side == other_side;
}

// Where the target of a Seek or a Flee is, or NULL. `awareness` may be NULL. It reads Position.
static inline const Position *tn_place_of_target(const tn_step *step, tn_entity target, const Awareness *awareness) {
    if (!target.bits && awareness) target = awareness->foe;
    return target.bits ? tn_look(step, target, Position) : NULL;
}

// Games and mods were called "platformer" before the package was built in, so its name alone proves nothing.
static inline bool tn_has_platformer(const tn_knowledge *knowledge) {
    return tn_has_package(knowledge, "platformer") && tn_shape_of(knowledge, Surroundings).id &&
           tn_shape_of(knowledge, Stride).id && tn_shape_of(knowledge, ViewLead).id;
}

// -1 or 1, whatever a script has written.
static inline int tn_facing_of(const Motion *motion) {
    return motion->facing < 0 ? -1 : 1;
}

// A timer after one more step. It reaches 0 after the nearest whole number of steps.
TN_INLINE_ float tn_run_down(float seconds, float dt) {
    float left = seconds - dt;
    return left < dt / 2 ? 0 : left;
}

// The item of an optional column that belongs to one row of a batch, or NULL.
#define TN_ROW(column, index) ((column) ? &(column)[index] : NULL)

// Adds an array of systems in order, as far as the first that fails.
#define TN_ADD_SYSTEMS(setup, systems) tn_add_systems(setup, systems, sizeof(systems) / sizeof *(systems))

static inline tn_status tn_add_systems(tn_setup *setup, const tn_system_desc *systems, size_t count) {
    tn_status status = TN_OK;
    for (size_t i = 0; i < count && !status; i++) status = tn_add_system(setup, &systems[i]);
    return status;
}

#endif
