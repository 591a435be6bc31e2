// A save's contents, as they are read with no game to be compared.
#include "played.h"

#include "play/diff/compare.h"

static bool refuse_any(void *user, const char *place, const char *first, const char *second) {
    (void)user, (void)place, (void)first, (void)second;
    require(false, "a save does not differ from itself");
    return false;
}

static bool check_values(void *user, const char *place, const char *first, const char *second) {
    (void)user, (void)place;
    require(first || second, "one of the saves has the place");
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static played game;
    static tn_encoder start;
    if (!game.runtime) {
        game = begin_herons();
        start.allocator = game.runtime->allocator;
        require(tn_save(game.runtime, (tn_output){tn_encode_bytes, &start}) == TN_OK, "the game can be saved");
    }
    for (int format = 1; format <= TN_SAVE_FORMAT; format++) {
        game.file.bytes.count = 0;
        seal(&game, TN_SAVE_FILE, format, bytes, size);
        tn_comparison comparison = {.saves = {file_of(&game), file_of(&game)},
                                    .allocator = start.allocator,
                                    .log = game.runtime->log,
                                    .differs = refuse_any};
        if (tn_compare_saves(&comparison) != TN_OK) continue;
        comparison.saves[0] = (tn_load_desc){.bytes = start.bytes.items, .size = start.bytes.count};
        comparison.differs = check_values;
        require(tn_compare_saves(&comparison) == TN_OK, "it can be compared with another");
    }
    return 0;
}
