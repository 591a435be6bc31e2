// Plays the runner's law with no window, and takes the flags of `tenet run` that a check of saves and recordings needs.
#include "view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *flag(char **arguments, const char *name) {
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, name) == 0) return arguments[1];
    }
    return NULL;
}

static bool play(tn_runtime *runtime, controls bound, long ticks) {
    for (long i = 0; i < ticks; i++) {
        uint64_t tick = (uint64_t)tn_reader(runtime, NULL)->tick;
        tn_push_axis(runtime, 0, bound.run, tick % 100 < 70 ? 1.0F : -0.5F);
        tn_push_action(runtime, 0, bound.jump, tick % 45 < 10);
        tn_push_action(runtime, 0, bound.demo, tick == 200);
        if (tn_single_step(runtime).status) return false;
    }
    return true;
}

static bool obey(tn_runtime *runtime, controls bound, char **arguments) {
    const char *load = flag(arguments, "--load"), *save = flag(arguments, "--save");
    const char *replay = flag(arguments, "--replay"), *record = flag(arguments, "--record");
    const char *ticks = flag(arguments, "--ticks");
    if (load && tn_load(runtime, &(tn_load_desc){.path = load})) return false;
    if (replay && tn_start_replay(runtime, &(tn_replay_desc){.recording.path = replay})) return false;
    if (record && tn_start_recording(runtime)) return false;
    while (tn_is_replaying(runtime)) {
        if (tn_single_step(runtime).status) return false;
    }
    if (ticks && !play(runtime, bound, strtol(ticks, NULL, 10))) return false;
    if (save && tn_save_file(runtime, save)) return false;
    if (record && tn_write_recording_file(runtime, record)) return false;
    printf("hash: %016" PRIx64 "\n", tn_hash(runtime));
    return true;
}

// player run PACK [FLAG...]
int main(int count, char **arguments) {
    tn_knowledge *knowledge = count > 2 ? tn_load_pack(&(tn_pack_desc){.path = arguments[2]}) : NULL;
    if (!knowledge) return EXIT_FAILURE;
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .contract = &content_contract, .seed = 7});
    controls bound = {0};
    add_law(setup, &bound);
    add_view(setup);
    tn_runtime *runtime = tn_runtime_new(setup);
    bool played = runtime && obey(runtime, bound, arguments);
    tn_runtime_free(runtime);
    tn_knowledge_free(knowledge);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
