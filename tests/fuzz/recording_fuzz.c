// A recording's contents. One that is refused changes nothing, and one that is taken can be played.
#include "fuzz.h"
#include "played.h"

static void try_recording(int format, const uint8_t *bytes, size_t size) {
    enum { MOST_TICKS = 12 };
    played game = begin_herons();
    seal(&game, TN_RECORDING_FILE, format, bytes, size);
    uint64_t before = tn_hash(game.runtime);
    if (tn_start_replay(game.runtime, &(tn_replay_desc){.recording = file_of(&game)}) != TN_OK)
        require(tn_hash(game.runtime) == before && !tn_is_replaying(game.runtime), "a refusal changes nothing");
    for (int i = 0; i < MOST_TICKS && tn_is_replaying(game.runtime); i++) tn_single_step(game.runtime);
    end(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (int format = 1; format <= TN_SAVE_FORMAT; format++) try_recording(format, bytes, size);
    return 0;
}
