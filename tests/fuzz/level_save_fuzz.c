// The contents of a save that has changed tiles, for a game whose loads follow the design.
#include "played.h"

#include <tenet/kit.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static tn_knowledge *knowledge;
    if (!knowledge) {
        tn_bake_desc desc = {.paths = (const char *[]){LEVEL_GAME}, .path_count = 1, .log = tn_log_to(stderr)};
        desc.builtins = tn_kit_packages(&desc.builtin_count);
        knowledge = tn_bake(&desc);
    }
    tn_setup *setup =
        tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .omit_presentation = true, .log = tn_log_nowhere()});
    tn_add_kit(setup, NULL);
    try_save((played){.runtime = tn_runtime_new(setup)}, TN_SAVE_FORMAT, bytes, size);
    return 0;
}
