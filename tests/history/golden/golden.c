// Plays a pack of the pond, with the herons or without, and prints its hash. It is built many ways by
// scripts/golden-test, and each must print what hashes.txt says.
//
//     golden PACK THREADS LAST_TICK [SAVE_TO_WRITE [SAVE_TO_LOAD]]
#include "../pond.h"

#include <tenet/pack.h>
#include <tenet/script.h>

#include <inttypes.h>
#include <stdlib.h>

static bool play(tn_runtime *runtime, int count, char **arguments) {
    if (count > 5 && tn_load(runtime, &(tn_load_desc){.path = arguments[5]}) != TN_OK) return false;
    if (!play_pond(runtime, (int)(strtol(arguments[3], NULL, 10) - tn_reader(runtime, NULL)->tick))) return false;
    if (count > 4 && tn_save_file(runtime, arguments[4]) != TN_OK) return false;
    return printf("%016" PRIx64 "\n", tn_hash(runtime)) > 0;
}

// The pond spawns one at a time. Spawning many is other code, which must hold where `size_t` has 32 bits too.
static bool spawns_many_in_order(const tn_knowledge *knowledge) {
    enum { BOATS = 1000 };
    tn_entity boats[BOATS];
    tn_runtime *runtime = tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = knowledge}));
    tn_step *writer = tn_writer(runtime, NULL);
    tn_spawn_desc fleet = {.being = tn_find_being(knowledge, "boat"), .count = BOATS, .entities = boats};
    bool holds = tn_spawn_with(writer, &fleet) == TN_OK;
    for (int i = 1; holds && i < BOATS; i++)
        holds = tn_spawn_order_of(writer, boats[i]) == tn_spawn_order_of(writer, boats[i - 1]) + 1;
    if (!holds) (void)fputs("golden: boats that were spawned together are out of order\n", stderr);
    tn_runtime_free(runtime);
    return holds;
}

int main(int count, char **arguments) {
    if (count < 4) return 2;
    tn_log log = tn_log_to(stderr);
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = arguments[1], .log = log});
    if (!knowledge) return EXIT_FAILURE;
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge,
                                                    .seed = 2024,
                                                    .threads = (int)strtol(arguments[2], NULL, 10),
                                                    .always_thread = true,
                                                    .log = log});
    add_pond(setup);
#ifndef WITHOUT_LUA
    tn_scripts *scripts = tn_has_package(knowledge, "herons") ? tn_scripts_new(NULL) : NULL;
    if (scripts) tn_add_scripts(setup, scripts);
#endif
    tn_runtime *runtime = tn_runtime_new(setup);
    bool played = runtime && spawns_many_in_order(knowledge) && play(runtime, count, arguments);
    tn_runtime_free(runtime);
#ifndef WITHOUT_LUA
    tn_scripts_free(scripts);
#endif
    tn_knowledge_free(knowledge);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
