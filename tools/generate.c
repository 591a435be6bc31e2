// tenet-generate: the bake, as a step in a build. The `tenet` command can do the same, but it links the kit, which is
// itself built on a generated header.
#include "builtin_files.h"

#include <tenet/bake.h>
#include <tenet/emit.h>
#include <tenet/script.h>

#include <stdlib.h>
#include <string.h>

enum { WRONG_CALL = 2 };

// Returns how many arguments were options and their values.
static int read_options(int count, char **arguments, tn_outputs_desc *outputs) {
    int used = 0;
    for (; used + 1 < count; used += 2) {
        const char *value = arguments[used + 1];
        if (strcmp(arguments[used], "--header") == 0) {
            outputs->header = value;
        } else if (strcmp(arguments[used], "--prefix") == 0) {
            outputs->prefix = value;
        } else if (strcmp(arguments[used], "--pack") == 0) {
            outputs->pack = value;
        } else if (strcmp(arguments[used], "--editor-files") == 0) {
            outputs->editor_files = value;
        } else {
            break;
        }
    }
    return used;
}

int main(int count, char **arguments) {
    tn_outputs_desc outputs = {.log = tn_log_to(stderr)};
    int first_path = 1 + read_options(count - 1, arguments + 1, &outputs);
    if (first_path >= count || arguments[first_path][0] == '-') {
        (void)fputs("usage: tenet-generate [--header FILE] [--prefix P] [--pack FILE] [--editor-files DIR] PATH...\n",
                    stderr);
        return WRONG_CALL;
    }
#ifdef READS_LUA
    const tn_format_reader *reader = tn_lua_reader();
#else
    const tn_format_reader *reader = NULL;
#endif
    tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){
        .paths = (const char *const *)arguments + first_path,
        .path_count = count - first_path,
        .builtins = builtins,
        .builtin_count = BUILTIN_COUNT,
        .readers = &reader,
        .reader_count = reader != NULL,
        .log = outputs.log,
    });
    bool is_sound = knowledge != NULL;
#ifdef READS_LUA
    if (is_sound && outputs.pack) is_sound = tn_check_scripts(knowledge, outputs.log) == TN_OK;
#endif
    bool written = is_sound && tn_write_outputs(knowledge, &outputs) == TN_OK;
    tn_knowledge_free(knowledge);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
