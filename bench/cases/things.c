// Worlds of things.
#include "things.h"

void open_store(game *playing, tn_system_desc system) {
    if (!playing->knowledge) playing->knowledge = bake_game("store", NULL);
    tn_setup *setup = set_up(playing, (tn_setup_desc){0});
    if (system.run) tn_add_system(setup, &system);
    start_game(playing, setup);
}

uint64_t digest_things(void *playing) {
    const game *store = playing;
    tn_query things;
    tn_query_desc desc = {.with = TN_TYPES(Position, Velocity, Rotation, Tint, Health, Team)};
    tn_make_query(store->knowledge, &desc, strict_log(), &things);
    uint64_t sum = 0;
    for (tn_batch batch = {0}; tn_next_in(store->reader, &things, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const Velocity *velocity = tn_read(&batch, Velocity);
        const Rotation *rotation = tn_read(&batch, Rotation);
        const Tint *tint = tn_read(&batch, Tint);
        const Health *health = tn_read(&batch, Health);
        const Team *team = tn_read(&batch, Team);
        for (int i = 0; i < batch.count; i++)
            sum += digest_thing(at + i, velocity + i, rotation + i, tint + i, health + i, team + i);
    }
    return sum;
}
