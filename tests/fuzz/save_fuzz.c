// A save's contents. One that is refused changes nothing, and one that is taken can be played and saved again.
#include "fuzz.h"
#include "played.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    played game = begin_with_file(TN_SAVE_FILE, bytes, size);
    uint64_t before = tn_hash(game.runtime);
    tn_load_desc file = file_of(&game);
    if (tn_load(game.runtime, &file) != TN_OK) {
        require(tn_hash(game.runtime) == before, "a refusal changes nothing");
    } else {
        for (int i = 0; i < 2; i++) tn_single_step(game.runtime);
        game.file.bytes.count = 0;
        require(tn_save(game.runtime, (tn_output){tn_encode_bytes, &game.file}) == TN_OK, "it can be saved");
        file = file_of(&game);
        require(tn_load(game.runtime, &file) == TN_OK, "that save loads");
    }
    end(&game);
    return 0;
}
