// A file of scripted input, read and then played for a few ticks.
#include "fuzz.h"

#include <tenet/play.h>

typedef struct file {
    const uint8_t *bytes;
    size_t size;
} file;

static tn_path_info describe(void *user, const char *path) {
    (void)path;
    return (tn_path_info){.kind = TN_PATH_FILE, .size = ((const file *)user)->size};
}

static int read_file(void *user, const char *path, tn_output output) {
    const file *input = user;
    (void)path;
    if (input->size) (void)output.write(output.user, input->bytes, input->size);
    return 0;
}

static void count_errors(void *user, const tn_diagnostic *diagnostic) {
    *(int *)user += diagnostic->severity == TN_ERROR;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static tn_knowledge *knowledge;
    if (!knowledge) knowledge = tn_bake(&(tn_bake_desc){.paths = (const char *[]){INPUT_GAME}, .path_count = 1});
    require(knowledge, "the game bakes");
    int errors = 0;
    tn_play *play = tn_play_new(&(tn_play_desc){
        .setup.knowledge = knowledge,
        .scripts.most_bytes = 1 << 20, // small, since ASan takes time for every byte of it
        .input = "input",
        .log = {count_errors, &errors},
        .file_system = {.describe = describe, .read = read_file, .list = tn_disk().list, .user = &(file){bytes, size}},
    });
    require(!play == (errors > 0), "input is refused exactly when it has an error");
    for (int i = 0; play && i < 4; i++) tn_play_tick(play, 0);
    require(!play || !errors, "input that was taken can be played");
    tn_play_free(play);
    return 0;
}
