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
    bool played = runtime && play(runtime, count, arguments);
    tn_runtime_free(runtime);
#ifndef WITHOUT_LUA
    tn_scripts_free(scripts);
#endif
    tn_knowledge_free(knowledge);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
