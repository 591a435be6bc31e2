// A profile's contents. Whatever is taken from them can be written, and reads back the same.
#include "fuzz.h"

#include "history/profile.h"

#include <tenet/bake.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const path = PROFILE_GAME;
    static tn_knowledge *knowledge;
    if (!knowledge) knowledge = tn_bake(&(tn_bake_desc){.paths = &path, .path_count = 1, .log = tn_log_to(stderr)});
    tn_runtime *runtime =
        tn_runtime_new(tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = tn_log_nowhere()}));
    require(runtime != NULL, "the game starts");
    tn_encoder out = {.allocator = runtime->allocator};
    (void)tn_read_profile(runtime, &(tn_profile_reading){.bytes = {bytes, bytes + size, false}, .unknown = &out});

    uint64_t hash = tn_hash_profile(runtime);
    tn_write_profile(runtime, &out);
    tn_reset_profile(runtime);
    tn_profile_reading again = {.bytes = {out.bytes.items, out.bytes.items + out.bytes.count, false}};
    require(tn_read_profile(runtime, &again) == TN_OK && tn_hash_profile(runtime) == hash, "it reads back the same");
    tn_array_free(out.allocator, &out.bytes);
    tn_runtime_free(runtime);
    return 0;
}
