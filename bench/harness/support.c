// What the cases share.
#include "support.h"

#include <tenet/kit.h>

#include <stdarg.h>
#include <stdlib.h>

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("tenet-bench: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    enum { LINE = 64 };
    size_t total = (count * size / LINE + 1) * LINE;
    void *block = aligned_alloc(LINE, total);
    if (!block) give_up("memory ran out");
    return memset(block, 0, total);
}

static void report_and_give_up(void *user, const tn_diagnostic *diagnostic) {
    (void)user;
    tn_print_diagnostic(diagnostic, tn_output_to(stderr), false);
    give_up("a case went wrong, so its time would mean nothing");
}

tn_log strict_log(void) {
    return (tn_log){report_and_give_up, NULL};
}

uint32_t *shuffled(uint32_t count) {
    uint32_t *order = allocate(count, sizeof *order);
    tn_random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = tn_random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

// ---- Games ----

tn_knowledge *bake_game(const char *name, const char *more) {
    scroll folder;
    open_scroll(&folder);
    put(&folder, "%s/%s", BENCH_GAMES, name);
    const char *path = text_of(&folder);
    tn_memory_file file = {"more.yaml", more, more ? strlen(more) : 0};
    tn_bake_desc desc = {.paths = &path, .path_count = 1, .files = &file, .file_count = !!more, .log = strict_log()};
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    tn_knowledge *knowledge = tn_bake(&desc);
    close_scroll(&folder);
    return knowledge;
}

tn_setup *set_up(const game *playing, tn_setup_desc desc) {
    desc.knowledge = playing->knowledge;
    desc.log = strict_log();
    return tn_setup_new(&desc);
}

void start_game(game *playing, tn_setup *setup) {
    playing->runtime = tn_runtime_new(setup);
    playing->writer = tn_writer(playing->runtime, NULL);
    playing->reader = tn_reader(playing->runtime, NULL);
}

void tick_game(void *playing) {
    if (tn_single_step(((game *)playing)->runtime).status) give_up("a tick failed");
}

void close_game(void *playing) {
    game *ending = playing;
    tn_runtime_free(ending->runtime);
    tn_knowledge_free(ending->knowledge);
}

void spawn_many(const game *playing, const char *being, int count, tn_entity *entities) {
    tn_spawn_desc desc = {.being = tn_find_being(playing->knowledge, being), .count = count, .entities = entities};
    if (!desc.being.id || tn_spawn_with(playing->writer, &desc)) give_up("could not spawn %s", being);
}

// ---- Memory ----

static void *resize_and_count(void *user, void *block, size_t old_size, size_t new_size) {
    ledger *counts = user;
    counts->held += new_size - old_size;
    if (counts->held > counts->most_held) counts->most_held = counts->held;
    if (!new_size) {
        free(block);
        return NULL;
    }
    counts->requests++;
    return realloc(block, new_size);
}

tn_allocator counting_allocator(ledger *counts) {
    return (tn_allocator){resize_and_count, counts};
}

void open_scroll(scroll *opened) {
    opened->stream = open_memstream(&opened->bytes, &opened->size);
    if (!opened->stream) give_up("memory ran out");
}

void put(scroll *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (vfprintf(text->stream, format, arguments) < 0) give_up("memory ran out");
    va_end(arguments);
}

const char *text_of(scroll *text) {
    if (fflush(text->stream) != 0) give_up("memory ran out");
    return text->bytes;
}

void close_scroll(scroll *opened) {
    (void)fclose(opened->stream);
    free(opened->bytes);
}
