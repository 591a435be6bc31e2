// Lua content.
#include "content.h"

#include <tenet/script.h>

// A file given alone is a script, so the input is the content of a package that the map brings in.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const tn_memory_file map = TEXT_FILE("empty.tmx", "<map tilewidth='1' tileheight='1'/>");
    tn_memory_file files[] = {
        TEXT_FILE("tenet.yaml", "name: stage\ninfer: true\n"), SHAPES_FILE, {"content/a.lua", bytes, size}};
    files[1].path = "content/shapes.yaml";
    const tn_format_reader *reader = tn_lua_reader();
    return try_bake((tn_bake_desc){.files = &map,
                                   .file_count = 1,
                                   .builtins = &(tn_builtin_package){"stage", files, TN_COUNT_OF(files)},
                                   .builtin_count = 1,
                                   .readers = &reader,
                                   .reader_count = 1});
}
