// What a row of the benchmark is: two sides that are timed against each other, or one figure that is counted.
#ifndef BENCH_ROW_H
#define BENCH_ROW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// One way to do a row's work. Each function is given the side's own state, which starts as `size` zero bytes.
typedef struct side {
    size_t size;
    void (*open)(void *state);       // may be NULL
    void (*prepare)(void *state);    // before each round, untimed; may be NULL
    void (*work)(void *state);       // what is timed
    uint64_t (*result)(void *state); // after each round; the two sides must agree
    void (*close)(void *state);      // may be NULL
} side;

typedef struct row {
    const char *name, *work;
    double target; // the most that the ratio, or the figure, may be; negative when there is none

    const char *rival_name;
    const side *tenet, *rival; // `rival` is NULL when this build lacks it
    double operations;         // in one round
    bool uses_threads;         // so it is timed by the wall, and not by this thread's own clock

    double (*count)(void); // instead of the sides
    const char *unit;
} row;

enum { NO_TARGET = -1 };

typedef struct section {
    const char *title;
    const row *rows;
    size_t count;
} section;

typedef struct outcome {
    bool was_run;
    double tenet_ns, rival_ns; // for each operation, in the best round
    double figure;             // their ratio, or what was counted
} outcome;

// Ends the program if the two sides ever disagree.
outcome measure(const row *measured);

// This thread's own time, in nanoseconds.
double thread_time(void);

#endif
