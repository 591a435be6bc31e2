// What the cases share. A benchmark has no use for a failure, so each of these ends the program instead.
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <tenet/bake.h>
#include <tenet/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

void give_up(const char *format, ...) TN_PRINTF(1, 2) __attribute__((noreturn));

// Zeroed, and aligned for vector code. Release it with free.
void *allocate(size_t count, size_t size);

// Prints any diagnostic, and gives up.
tn_log strict_log(void);

// The numbers below `count`, in a random order that is the same at every call. The caller frees them.
uint32_t *shuffled(uint32_t count);

// ---- Games ----

// Start the struct of a side with one, and close_game can close it.
typedef struct game {
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_step *writer;
    const tn_step *reader;
} game;

// Bakes a package in bench/games, and after it `more`, which is YAML or NULL.
tn_knowledge *bake_game(const char *name, const char *more);
// Fills in the Knowledge and the log.
tn_setup *set_up(const game *playing, tn_setup_desc desc);
void start_game(game *playing, tn_setup *setup);
void tick_game(void *playing);
void close_game(void *playing);

// `entities` may be NULL.
void spawn_many(const game *playing, const char *being, int count, tn_entity *entities);

// ---- Memory ----

typedef struct ledger {
    size_t held, most_held, requests;
} ledger;

// For one thread only.
tn_allocator counting_allocator(ledger *counts);

// A text or a file that is built in memory. Print to `stream`, and `bytes` is good once it is flushed.
typedef struct scroll {
    FILE *stream;
    char *bytes;
    size_t size;
} scroll;

void open_scroll(scroll *opened);
void put(scroll *text, const char *format, ...) TN_PRINTF(2, 3);
// Flushes it.
const char *text_of(scroll *text);
void close_scroll(scroll *opened);

#ifdef __cplusplus
}
#endif

#endif
