// One striker's blow in one step: whom it reaches, and whom it spares.
#ifndef KIT_BLOWS_H
#define KIT_BLOWS_H

#include "contacts.h"

enum { TN_ROOM_IN_STRUCK = sizeof((Struck *)NULL)->targets.items / sizeof(Struck_targets_item) };

typedef struct tn_blow {
    tn_entity striker, owner;
    uint32_t side;
    bool pierces;
    tn_vector centre; // where it is now
    tn_vector flown;  // to get there; it strikes all along that way
    const StrikeDef *def;
    Struck *struck;
    const StruckMore_targets_item *more; // in the order of tn_compare_struck
    int more_count;
} tn_blow;

// The columns of a batch of strikers. The last three may be NULL.
typedef struct tn_strikers {
    const tn_batch *batch;
    const Position *at;
    const StrikeDef *def;
    Struck *struck;
    const Side *side;
    const Projectile *projectile;
    const Velocity *velocity;
} tn_strikers;

TN_INLINE_ tn_strikers tn_strikers_of(const tn_batch *batch) {
    return (tn_strikers){batch,
                         tn_read(batch, Position),
                         tn_read(batch, StrikeDef),
                         tn_write(batch, Struck),
                         tn_read(batch, Side),
                         tn_read(batch, Projectile),
                         tn_read(batch, Velocity)};
}

TN_INLINE_ tn_blow tn_blow_of(const tn_step *step, const tn_strikers *all, int index) {
    tn_blow blow = {.striker = tn_entity_at(all->batch, index),
                    .side = tn_side_at(step, all->batch, all->side, index),
                    .centre = TN_XY(all->at[index]),
                    .def = &all->def[index],
                    .struck = &all->struck[index]};
    if (!all->projectile) return blow;
    blow.owner = all->projectile[index].owner;
    blow.pierces = all->projectile[index].pierces;
    if (all->velocity) blow.flown = tn_times(TN_XY(all->velocity[index]), all->batch->dt);
    return blow;
}

TN_INLINE_ tn_probe tn_probe_for_blow(const tn_blow *blow) {
    float range = tn_most(blow->def->range, 0);
    tn_vector half = tn_times(blow->flown, 0.5F);
    return (tn_probe){tn_minus(blow->centre, half), {range + fabsf(half.x), range + fabsf(half.y)}, .side = blow->side};
}

// How many more it may hit for now, where the kit is exact.
TN_INLINE_ int tn_hits_left(const tn_blow *blow) {
    return blow->def->targets > 0 ? blow->def->targets - blow->struck->targets.count - blow->more_count : TN_ALL_FINDS;
}

// A flight is cut into strides of about this length. One that does not pierce ends with the first that hits anything.
TN_INLINE_ float tn_stride_of(const tn_blow *blow) {
    return tn_most(blow->def->range, 4);
}

int tn_compare_struck(const void *first, const void *second);

// Those that the blow's probe meets and that it would hit, in that order. `finds` has been started, and gets their
// count.
const tn_find *tn_find_targets(const tn_step *step, tn_search *search, int probe, const tn_blow *blow, tn_finds *finds);
// Publishes the hit. Returns false when Struck has no room to remember it.
bool tn_deal_blow(tn_step *step, const tn_blow *blow, tn_find target);

// The system for strikers that have StruckMore.
tn_status tn_add_mass_hit_measure(tn_setup *setup);

#endif
