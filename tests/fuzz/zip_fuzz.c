// A mod's zip.
#include "fuzz.h"

#include "archive/zip.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const tn_allocator heap = {0};
    const tn_log nowhere = tn_log_nowhere();
    tn_bytes zip = {0};
    tn_bundle files = {.allocator = &heap};
    if (tn_array_append(&heap, &zip, bytes, size)) (void)tn_unzip(&zip, "mod.zip", &files, &nowhere);
    for (uint32_t i = 0; i < files.files.count; i++) {
        const char *path = files.files.items[i].path;
        require(strncmp(path, "mod.zip/", strlen("mod.zip/")) == 0 && !strstr(path, "/../"), "no file lies outside");
    }
    tn_free_bundle(&files);
    tn_array_free(&heap, &zip);
    return 0;
}
