// The six-component entity of games/store, as both Tenet and its rivals hold it.
#ifndef BENCH_THINGS_H
#define BENCH_THINGS_H

#include "store_game.h"

// What a thing's components come to. Sums of these do not depend on the order of visits.
static inline uint64_t digest_thing(const Position *at, const Velocity *velocity, const Rotation *rotation,
                                    const Tint *tint, const Health *health, const Team *team) {
    float sum = at->x + at->z * 3 + velocity->x * 5 + velocity->z * 7 + rotation->w * 11 + tint->alpha * 13;
    return (uint64_t)sum + (uint64_t)(health->current * 17 + health->max * 19 + team->number * 23);
}

#ifndef __cplusplus
#include "support.h"

// A game of games/store, with `system` unless its `run` is NULL.
void open_store(game *playing, tn_system_desc system);
// The sum of digest_thing over the world.
uint64_t digest_things(void *playing);
#endif

#endif
