// Stands in for libFuzzer: gives a target each file of one folder, and fails if there is none.
#include "fuzz.h"

#include "base/buffer.h"
#include "base/file.h"

typedef struct replay {
    const char *folder;
    tn_log log;
    int tried, unread;
} replay;

static bool try_file(void *user, const char *name) {
    replay *run = user;
    const tn_allocator allocator = {0};
    tn_buffer path = {.allocator = &allocator};
    tn_bytes input = {0};
    tn_put_format(&path, "%s/%s", run->folder, name);
    if (tn_fs_read(NULL, &allocator, &run->log, tn_buffer_text(&path), INT32_MAX, &input) == TN_OK) {
        LLVMFuzzerTestOneInput(input.items, input.count);
        run->tried++;
    } else {
        run->unread++;
    }
    tn_array_free(&allocator, &input);
    (void)tn_buffer_finish(&path);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    replay run = {.folder = argv[1], .log = tn_log_to(stderr)};
    tn_status status = tn_fs_list(NULL, &run.log, run.folder, try_file, &run);
    printf("tried %d inputs\n", run.tried);
    return status != TN_OK || run.tried == 0 || run.unread > 0;
}
