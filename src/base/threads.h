// The built-in task pool, and what the rest of the library asks about threads.
#ifndef TN_BASE_THREADS_H
#define TN_BASE_THREADS_H

#include "memory.h"

typedef struct tn_workers tn_workers;

// Starts `count` threads, or as many as the system allows. `allocator` must outlive them. NULL when memory runs out.
tn_workers *tn_workers_new(const tn_allocator *allocator, int count);
// NULL is allowed.
void tn_workers_free(tn_workers *workers);

// Calls task(context, index) for each index below `count`, on the workers and on this thread, and waits for them all.
// `workers` is a tn_workers, so that this can stand in for an engine's own pool.
void tn_workers_run(void *workers, void (*task)(void *context, int index), void *context, int count);

// Lets another thread run, while this one waits for it.
void tn_yield_thread(void);
// At least 1.
int tn_core_count(void);
// The same number for the same thread.
uint64_t tn_thread_number(void);

#endif
