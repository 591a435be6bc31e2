// The rows, with their targets.
#include "cases.h"
#include "support.h"

#ifdef BENCH_HAS_ENTT
#define ENTT(side) &entt_##side
#else
#define ENTT(side) NULL
#endif

// clang-format off
#define RACE(name, work, rival_name, target, tenet, rival, operations) \
    {name, work, target, rival_name, tenet, rival, operations, false, NULL, NULL}
#define THREADED_RACE(name, work, rival_name, target, tenet, rival, operations) \
    {name, work, target, rival_name, tenet, rival, operations, true, NULL, NULL}
#define COUNT(name, work, target, count, unit) {name, work, target, NULL, NULL, NULL, 0, false, count, unit}
// clang-format on

static const row rivals[] = {
    RACE("iterate", "position += velocity × dt, for each of 1M entities", "plain arrays", 1.05, &tenet_iterate,
         &array_iterate, MILLION),
    RACE("iterate_cpp", "the same, as a C++ lambda for each entity", "plain arrays", 1.05, &tenet_iterate_cpp,
         &array_iterate, MILLION),
    RACE("iterate_fragmented", "the same, over 256 combinations of components", "plain arrays, split alike", 1.15,
         &tenet_fragmented, &array_fragmented, MILLION),
    RACE("spawn", "100k beings, one call each", "EnTT, pools cached", 0.3, &tenet_spawn, ENTT(spawn), MANY),
    RACE("spawn_bulk", "100k beings in one call", "EnTT `create` and `insert`", 0.1, &tenet_spawn_bulk,
         ENTT(spawn_bulk), MANY),
    RACE("destroy", "100k in random order, from a system, with the commit", "EnTT's call on a range", 0.5,
         &tenet_destroy, ENTT(destroy), MANY),
    RACE("grant_revoke", "one sparse component, on each of 100k", "EnTT, pool cached", 0.75, &tenet_grant_revoke,
         ENTT(grant_revoke), MANY),
    RACE("look", "random handle to component, among 10k", "EnTT, pool cached", 1.0, &tenet_look, ENTT(look),
         FEW *PASSES),
    RACE("knowledge", "random ref to aspect field, through a lens", "`table[id].field`", 1.5, &tenet_knowledge,
         &table_knowledge, FEW *PASSES),
    THREADED_RACE("frame", "200 systems of one entity each, 2 threads allowed", "200 calls by pointer", 5, &tenet_frame,
                  &pointer_frame, FRAMES),
    THREADED_RACE("threads", "a parallel system on 2 threads", "the same on 1", 0.55, &two_threads, &one_thread, 1),
    RACE("events", "post 100k and drain them", "`entt::dispatcher`", 0.75, &tenet_events, ENTT(events), MANY),
    RACE("rollback", "snapshot and restore 100k entities", "`memcpy` of the components, both ways", 1.75,
         &tenet_rollback, &memcpy_rollback, MANY),
    RACE("net_rollback", "a frame of the dungeon in a match, which rolls back 8 ticks and runs a new one",
         "8 plain ticks", 1.3, &match_frames, &plain_ticks, 2 * MATCH_FRAMES),
    RACE("links", "point each of 100k links at a new one of 10k targets, then visit every target's sources",
         "intrusive lists in plain arrays", 3, &tenet_links, &array_links, MANY),
    RACE("watch_at_rest", "a tick that moves 100k entities, and writes none of their watched components",
         "the same, unwatched", 1.2, &watched_walkers, &unwatched_walkers, MANY),
    RACE("bake", "7,300 beings in YAML, chains 3 deep", "libyaml's event pass alone", 2, &tenet_bake, &libyaml_bake, 1),
    RACE("pack_load", "that catalog as a pack", "reading and checksumming the file", 2, &tenet_pack, &checksum_pack, 1),
    RACE("lua_callback", "an empty `on_update`, on each of 10k entities", "bare `lua_pcall`", 3, &tenet_lua_callback,
         &bare_lua_callback, FEW),
    RACE("lua_field", "read and write `e.Health.max`", "a binding by hand, keys interned", 1.5, &tenet_lua_field,
         &bare_lua_field, MANY),
    RACE("lua_behaviour", "10k `on_update`s that read two components, move, and turn at the edges",
         "the same on plain tables", 4, &tenet_lua_behaviour, &plain_lua_behaviour, FEW),
    RACE("lua_pairs", "`pairs` over an unchanged table of 1,000 string keys, for each key", "stock `pairs`", 3,
         &tenet_lua_pairs, &stock_lua_pairs, 100 * 1000),
    RACE("decide", "each of 100k agents, with 6 links and 3 C sensors", "the same machine as a C `switch`", 5,
         &tenet_decide, &switch_decide, MANY),
};

static const row growth[] = {
    COUNT("entity_bytes", "memory for each of 1M entities, 68 bytes of it components", 96, count_entity_bytes, " B"),
    COUNT("steady_allocations", "allocations in 100 ticks of a settled crowd", 0, count_steady_allocations, ""),
    COUNT("net_sent", "a guest's second, with headers, among four who move two axes in every tick", 6,
          count_kilobytes_sent, " kB"),
    COUNT("net_received", "the same, on its way in", 6, count_kilobytes_received, " kB"),
    RACE("bake_growth", "bake 73,000 beings", "7,300 beings", 13, &large_bake, &tenet_bake, 1),
    COUNT("bake_peak", "the most memory held while baking 73,000 beings", 100, count_bake_megabytes, " MB"),
    RACE("crowd_growth", "a kit tick of 100k agents that steer, collide, decide and hit", "10k, as densely", 13,
         &large_crowd, &middling_crowd, 1),
    RACE("ledges_growth", "a platformer tick of 10k walkers, each on its own platform", "1,000", 13, &many_ledges,
         &few_ledges, 1),
    RACE("save_growth", "save and load 1M entities", "100k entities", 13, &large_save, &small_save, 1),
};

static const row cliffs[] = {
    RACE("spawn_in_system", "100k beings, one call each, with the commit", "EnTT, pools cached", NO_TARGET,
         &tenet_spawn_in_system, ENTT(spawn), MANY),
    RACE("events_in_system", "post 100k from a system, and drain them", "`entt::dispatcher`", NO_TARGET,
         &tenet_events_in_system, ENTT(events), MANY),
    RACE("event_flood", "a million events in one tick", "the same over 100 ticks", NO_TARGET, &tenet_events_flood,
         &tenet_events_trickle, MILLION),
    RACE("knowledge_with_gaps", "as `knowledge`, where some beings lack the aspect", "`table[id].field`", NO_TARGET,
         &knowledge_with_gaps, &table_knowledge, FEW *PASSES),
    RACE("large_pack_load", "73,000 beings as a pack", "reading and checksumming the file", NO_TARGET,
         &tenet_large_pack, &checksum_large_pack, 1),
    RACE("many_combinations", "a tick of 10k entities in 4,096 combinations, 100 of them replaced",
         "in one combination", NO_TARGET, &combined_world, &easy_world, LITTLE_PLAY),
    RACE("many_types", "the same with 1,000 sparse component types in use", "with none", NO_TARGET, &varied_world,
         &easy_world, LITTLE_PLAY),
    RACE("once_huge", "the same in a world that once held 1M", "one that never did", NO_TARGET, &shrunk_world,
         &easy_world, LITTLE_PLAY),
    RACE("deep_family", "build, visit in order and destroy a parent chain 10k deep", "10k children of one parent",
         NO_TARGET, &deep_family, &flat_family, 1),
    RACE("one_cell", "a kit tick of 1,000 agents on one spot, where every pair overlaps", "spread out", NO_TARGET,
         &heaped_crowd, &spread_crowd, 1),
    RACE("avx2", "a kit tick of 10k agents, with AVX2 where the processor has it", "with `no_avx2`", NO_TARGET,
         &wide_crowd, &narrow_crowd, 1),
    COUNT("worst_tick", "the slowest of 90 kit ticks of 10k agents, over the median", NO_TARGET, count_worst_tick, ""),
};

const section sections[] = {
    {"Against rivals", rivals, COUNT_OF(rivals)},
    {"Growth and memory", growth, COUNT_OF(growth)},
    {"Awkward shapes of work", cliffs, COUNT_OF(cliffs)},
    {NULL, NULL, 0},
};
