// Manifests. A map brings in the package called `stage`, which here is one whose manifest is the input.
#include "content.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const tn_memory_file map = TEXT_FILE("cave.tmx", "<map tilewidth='1' tileheight='1'/>");
    const tn_memory_file fuzzed = {"tenet.yaml", bytes, size};
    const tn_memory_file library = TEXT_FILE("tenet.yaml", "name: library\nversion: 1.2.0\ninput: {jump: [J]}\n");
    const tn_builtin_package packages[] = {{"stage", &fuzzed, 1}, {"library", &library, 1}};
    return try_bake((tn_bake_desc){.files = &map, .file_count = 1, .builtins = packages, .builtin_count = 2});
}
