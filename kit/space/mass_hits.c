// Hits, for the few strikers that have more targets than fit in their Struck, such as a bomb in a horde. The rest are
// kept in a list, and only the thread that ticks may make one.
#include "blows.h"

#include <stdlib.h>

typedef StruckMore_targets_item memory;

// Copies into `room` those that are not forgotten in this step. False when memory runs out.
static bool recall(const tn_step *step, const StruckMore *more, float dt, tn_blow *blow, tn_room *room) {
    int count;
    const memory *before = tn_items_of(step, more->targets, StruckMore_targets_item, &count);
    memory *kept = tn_make_room(tn_bodies_in(step)->allocator, room, (size_t)count * sizeof *kept);
    if (!kept) return false;
    for (int i = 0; i < count; i++) {
        float seconds = tn_run_down(before[i].seconds, dt);
        if (seconds > 0) kept[blow->more_count++] = (memory){before[i].target, seconds};
    }
    qsort(kept, (size_t)blow->more_count, sizeof *kept, tn_compare_struck);
    blow->more = kept;
    return true;
}

// Adds to those in `room`. False when memory runs out.
static bool strike_all(tn_step *step, tn_blow *blow, tn_room *room, tn_finds *finds) {
    if (tn_hits_left(blow) <= 0) return true;
    tn_search search;
    tn_search_near(&search, tn_bodies_in(step), TN_STRIKEABLE, tn_probe_for_blow(blow));
    tn_start_finds(finds, tn_hits_left(blow));
    const tn_find *targets = tn_find_targets(step, &search, 0, blow, finds);
    memory *kept = tn_make_room(finds->allocator, room, (size_t)(blow->more_count + finds->count) * sizeof *kept);
    if (!kept) return false;
    blow->more = kept;
    for (int i = 0; i < finds->count; i++) {
        if (!tn_deal_blow(step, blow, targets[i]))
            kept[blow->more_count++] = (memory){targets[i].body->entity, blow->def->interval};
    }
    return true;
}

static void find_mass_hits(tn_step *step) {
    tn_finds finds;
    tn_open_finds(&finds, tn_bodies_in(step));
    tn_room room = {0};
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const tn_strikers strikers = tn_strikers_of(&batch);
        StruckMore *more = tn_write(&batch, StruckMore);
        for (int i = 0; i < batch.count; i++) {
            tn_blow blow = tn_blow_of(step, &strikers, i);
            if (!recall(step, &more[i], batch.dt, &blow, &room) || !strike_all(step, &blow, &room, &finds)) {
                finds.ran_out = true;
            } else if (blow.more_count) {
                more[i].targets = tn_make_list(step, blow.more, sizeof *blow.more, blow.more_count);
            } else {
                tn_revoke(step, blow.striker, StruckMore);
            }
        }
    }
    tn_free_room(finds.allocator, &room);
    tn_close_finds(step, &finds);
}

tn_status tn_add_mass_hit_measure(tn_setup *setup) {
    return tn_add_system(setup,
                         &(tn_system_desc){"MassHitting", "A striker with many targets hits them all.", TN_MEASUREMENT,
                                           .run = find_mass_hits, .reads = TN_TYPES(Side, tn_crowd),
                                           .writes = TN_TYPES(Struck, StruckMore), .publishes = TN_TYPES(Hit),
                                           .query = {.with = TN_TYPES(Position, StrikeDef, Struck, StruckMore),
                                                     .without = TN_TYPES(Dead),
                                                     .optional = TN_TYPES(Projectile, Velocity, Side)},
                                           .main_thread = true});
}
