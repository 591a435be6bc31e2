// What the targets for content share: bake some files, and hold whatever bakes to the bake's promises.
#ifndef TESTS_FUZZ_CONTENT_H
#define TESTS_FUZZ_CONTENT_H

#include "fuzz.h"

#include "knowledge/knowledge.h"
#include "knowledge/pack/format.h"

#include <tenet/bake.h>
#include <tenet/pack.h>

#define TEXT_FILE(path, text) ((tn_memory_file){path, text, sizeof(text) - 1})

// Shapes for the formats that cannot declare any, and for what a map's objects are given.
#define SHAPES_FILE                                                                                                 \
    TEXT_FILE(                                                                                                      \
        "shapes.yaml",                                                                                              \
        "aspects:\n"                                                                                                \
        "  Stats: {hp: integer = 1, speed: number = 1, lit: flag = no, say: text = hi, edge: stop | wrap = stop}\n" \
        "  Links: {way: {type: vector2, default: [0, 0]}, aim: entity, drops: list of ref Item}\n"                  \
        "  Path: {points: list of vector2}\n"                                                                       \
        "  Parts: {at: Spot, age: {type: number, precise: true, default: 0}, tint: vector4 = '#fff',\n"             \
        "          spots: map of Spot, ranks: {type: map, key: integer, of: {type: map, key: a | b, of: ref}}}\n"   \
        "records: {Spot: {x: number = 0, y: number = x, tags: list of text}}\n"                                     \
        "concepts: {Item: [Stats]}\n"                                                                               \
        "beings: {gem: {$concepts: [Item]}}\n")

static inline bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

// Printing it runs the code that cuts a source line and places a caret.
static inline void print_to_nowhere(void *user, const tn_diagnostic *diagnostic) {
    (void)user;
    tn_print_diagnostic(diagnostic, (tn_output){.write = discard}, false);
}

static inline bool append(void *user, const void *bytes, size_t size) {
    tn_put_bytes(user, bytes, size);
    return true;
}

static inline void check_pack(const tn_knowledge *knowledge) {
    tn_bytes pack = {0};
    require(tn_make_pack(&knowledge->catalog, &pack) == TN_OK, "what bakes can be packed");
    tn_knowledge *loaded =
        tn_load_pack(&(tn_pack_desc){.bytes = pack.items, .size = pack.count, .log = tn_log_to(stderr)});
    require(loaded, "a pack that the bake made loads");
    tn_knowledge_free(loaded);
    tn_array_free(&knowledge->catalog.allocator, &pack);
}

static inline void check_flattened(const tn_knowledge *knowledge) {
    const tn_allocator heap = {0};
    tn_buffer flat = {.allocator = &heap};
    require(tn_write_content(knowledge, (tn_output){.write = append, .user = &flat}) == TN_OK, "it can be shown");
    tn_memory_file file = {"flat.json", flat.text.items, flat.text.count};
    tn_knowledge *again = tn_bake(&(tn_bake_desc){.files = &file, .file_count = 1, .log = tn_log_to(stderr)});
    require(again, "the flattened document bakes");
    tn_knowledge_free(again);
    (void)tn_buffer_finish(&flat);
}

static inline int try_bake(tn_bake_desc desc) {
    desc.log = (tn_log){.report = print_to_nowhere};
    tn_knowledge *knowledge = tn_bake(&desc);
    if (knowledge) check_pack(knowledge);
    if (knowledge && knowledge->catalog.assets.count <= 1) check_flattened(knowledge);
    tn_knowledge_free(knowledge);
    return 0;
}

// Bakes the input as the file `path`, beside SHAPES_FILE.
static inline int try_as_file(const char *path, const uint8_t *bytes, size_t size) {
    const tn_memory_file files[] = {SHAPES_FILE, {path, bytes, size}};
    return try_bake((tn_bake_desc){.files = files, .file_count = 2});
}

#endif
