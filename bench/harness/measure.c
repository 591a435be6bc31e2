// Timing two sides against each other. Their rounds alternate, so that a slow spell of the machine falls on both.
#include "row.h"
#include "support.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { FEWEST_ROUNDS = 10, MOST_ROUNDS = 300 };
static const double enough_nanoseconds = 1e9;

static double time_by(clockid_t clock) {
    struct timespec now;
    if (clock_gettime(clock, &now) != 0) give_up("this system lacks a clock that the benchmark needs");
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double thread_time(void) {
    return time_by(CLOCK_THREAD_CPUTIME_ID);
}

typedef struct contestant {
    const side *way;
    void *state;
    double best;
} contestant;

static contestant enter(const side *way) {
    contestant entered = {way, allocate(1, way->size), INFINITY};
    if (way->open) way->open(entered.state);
    return entered;
}

static uint64_t run_round(contestant *runner, clockid_t clock) {
    if (runner->way->prepare) runner->way->prepare(runner->state);
    double start = time_by(clock);
    runner->way->work(runner->state);
    runner->best = fmin(runner->best, time_by(clock) - start);
    return runner->way->result(runner->state);
}

static void leave(contestant *runner) {
    if (runner->way->close) runner->way->close(runner->state);
    free(runner->state);
}

outcome measure(const row *measured) {
    if (measured->count) return (outcome){.was_run = true, .figure = measured->count()};
    if (!measured->rival) return (outcome){0};
    clockid_t clock = measured->uses_threads ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    contestant tenet = enter(measured->tenet);
    contestant rival = enter(measured->rival);
    // On a shared machine, two cores are seldom left alone at the same time.
    int patience = measured->uses_threads ? 5 : 1;
    double end = thread_time() + patience * enough_nanoseconds;
    for (int round = 0; round < FEWEST_ROUNDS || (round < patience * MOST_ROUNDS && thread_time() < end); round++) {
        uint64_t ours = run_round(&tenet, clock);
        uint64_t theirs = run_round(&rival, clock);
        if (ours == theirs) continue;
        give_up("%s: in round %d Tenet's result is %" PRIu64 " and the rival's is %" PRIu64, measured->name, round + 1,
                ours, theirs);
    }
    leave(&tenet);
    leave(&rival);
    return (outcome){true, tenet.best / measured->operations, rival.best / measured->operations,
                     tenet.best / rival.best};
}
