// The bake: from designers' files to Knowledge. Link tenet::bake. A game that ships a pack does not need it.
#ifndef TENET_BAKE_H
#define TENET_BAKE_H

#include "contract.h"

// A file that lives in the program, not on disk.
typedef struct tn_memory_file {
    const char *path; // its ending picks the format
    const void *bytes;
    size_t size;
} tn_memory_file;

// A package that lives in the program, and loads only when something requires it. Its files' paths are as in a package
// folder: "tenet.yaml", "content/things.yaml".
typedef struct tn_builtin_package {
    const char *name;
    const tn_memory_file *files;
    int file_count;
} tn_builtin_package;

// Reads one more format. tn_lua_reader, in script.h, gives the one for Lua content.
typedef struct tn_format_reader tn_format_reader;

// Hears how far a bake has come, on the thread that bakes. `stage` is a word such as "reading", and `done` rises to
// `total` within each stage. `report` may be NULL.
typedef struct tn_progress {
    void (*report)(void *user, const char *stage, size_t done, size_t total);
    void *user;
} tn_progress;

// Every member may be left zero.
typedef struct tn_bake_desc {
    const char *const *paths; // package folders and single files; the first package is the game
    int path_count;
    const tn_memory_file *files; // more single files, after those
    int file_count;
    const tn_builtin_package *builtins; // those that may be required, such as tn_kit_packages gives
    int builtin_count;
    const char *const *sets; // last patches, each "BEING.Aspect.field=VALUE"
    int set_count;
    const tn_format_reader *const *readers; // beyond YAML, JSON, .prefab, sheets and Tiled maps
    int reader_count;
    const char *why;      // a being to explain: each field's value, and every file and line that shaped it
    tn_output why_output; // gets that explanation, if the bake succeeds
    tn_progress progress;
    tn_allocator allocator; // the Knowledge keeps it, so its `user` must outlive that
    tn_log log;             // gets every mistake, in order of file and line
    // Holds `paths`. The Knowledge keeps it, for its assets, and an editor writes to it.
    tn_file_system file_system;
    // The Knowledge keeps a source map: the text of each file, and where each value was written. The editor and the
    // inspector read it from the running game, and need no bake of their own. It is in no pack, save or hash.
    bool keep_sources;
    // What the program declares in C, as the built-in package "program", which content can require. The Knowledge is
    // then fitted to its structs. Its `base`, `allocator` and `log` are not used.
    const tn_fit_desc *program;
} tn_bake_desc;

// Reads, merges and checks content. Returns NULL when it reported an error. The caller frees the result with
// tn_knowledge_free, and `desc` need not outlive the call. Any number of bakes may run at once, on any threads.
TN_API tn_knowledge *tn_bake(const tn_bake_desc *desc);

// Writes what a program declares, without its `base`, as the package "program" in a folder on the disk. Given beside a
// game, that tells the `tenet` command what `tn_bake_desc.program` tells the bake. A file that would not change is left
// alone. Mistakes go to the descriptor's log. Any thread may call this.
TN_API tn_status tn_write_program_package(const tn_fit_desc *program, const char *folder);

// Writes the catalog as one flattened content document, in JSON, without what built-in packages define. Fails with
// TN_CANNOT_WRITE when the output does, or with TN_OUT_OF_MEMORY. Any thread may call this.
TN_API tn_status tn_write_content(const tn_knowledge *knowledge, tn_output output);

#endif
