// Every side and count, and the sizes that the two sides of a row share.
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "row.h"

#include <tenet/setup.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MILLION = 1000000,
    MANY = 100000,
    FEW = 10000,
    PASSES = 50,      // over work that is too short to time once
    LITTLE_PLAY = 20, // ticks
    SYSTEMS = 200,
    FRAMES = 500,
    MATCH_FRAMES = 240, // on each of two peers
    CATALOG_BEINGS = 7300,
};

// Ends with one whose title is NULL.
extern const section sections[];

// iterate.c
extern const side tenet_iterate, tenet_iterate_cpp, array_iterate, tenet_fragmented, array_fragmented;
// iterate_cpp.cpp
tn_setup *set_up_moving_in_cpp(const tn_setup_desc *desc);
// entities.c
extern const side tenet_spawn, tenet_spawn_in_system, tenet_spawn_bulk, tenet_destroy, tenet_grant_revoke, tenet_look;
double count_entity_bytes(void);
// tracking.c
extern const side tenet_links, array_links, watched_walkers, unwatched_walkers;
// entt.cpp
extern const side entt_spawn, entt_spawn_bulk, entt_destroy, entt_grant_revoke, entt_look, entt_events;
// events.c
extern const side tenet_events, tenet_events_in_system, tenet_events_flood, tenet_events_trickle;
// frame.c
extern const side tenet_frame, pointer_frame, two_threads, one_thread;
// history.c
extern const side tenet_rollback, memcpy_rollback, large_save, small_save;
// online.c
extern const side match_frames, plain_ticks;
double count_kilobytes_sent(void);
double count_kilobytes_received(void);
// catalog.c
extern const side tenet_knowledge, table_knowledge, tenet_bake, libyaml_bake, large_bake, tenet_pack, checksum_pack;
extern const side knowledge_with_gaps, tenet_large_pack, checksum_large_pack;
double count_bake_megabytes(void);
// lua.c
extern const side tenet_lua_callback, bare_lua_callback, tenet_lua_field, bare_lua_field;
extern const side tenet_lua_behaviour, plain_lua_behaviour;
extern const side tenet_lua_pairs, stock_lua_pairs;
// decide.c
extern const side tenet_decide, switch_decide;
// crowd.c
extern const side large_crowd, middling_crowd, wide_crowd, narrow_crowd, heaped_crowd, spread_crowd;

// ledges.c
extern const side many_ledges, few_ledges;
double count_steady_allocations(void);
double count_worst_tick(void);
// cliffs.c
extern const side easy_world, combined_world, varied_world, shrunk_world, deep_family, flat_family;

#ifdef __cplusplus
}
#endif

#endif
