// The built-in task pool.
#include "threads.h"

#include "system.h"
#include "threading.h"

#include <stdatomic.h>

// Waves follow each other closely, and waking a sleeper costs as much as a small wave. So a thread looks this many
// times, for some tens of microseconds, before it sleeps.
enum { LOOKS_BEFORE_SLEEP = 40000 };

struct tn_workers {
    const tn_allocator *allocator;
    tn_mutex lock;
    tn_wakeup work_came, work_ended;

    // These change only under the lock. The atomic ones are also watched without it.
    void (*task)(void *context, int index);
    void *context;
    int task_count, next_task;
    atomic_int unfinished;
    atomic_uint round;
    bool stopping;

    int capacity, count;
    tn_thread threads[];
};

// The caller holds the lock.
static void do_tasks(tn_workers *workers) {
    while (workers->next_task < workers->task_count) {
        int index = workers->next_task++;
        tn_unlock_mutex(&workers->lock);
        workers->task(workers->context, index);
        tn_lock_mutex(&workers->lock);
        if (atomic_fetch_sub(&workers->unfinished, 1) == 1) tn_wake_all(&workers->work_ended);
    }
}

static void work(void *argument) {
    tn_workers *workers = argument;
    for (unsigned round = 0;;) {
        for (int i = 0; i < LOOKS_BEFORE_SLEEP; i++) {
            if (atomic_load_explicit(&workers->round, memory_order_relaxed) != round) break;
        }
        tn_lock_mutex(&workers->lock);
        while (workers->round == round) tn_await_wakeup(&workers->work_came, &workers->lock);
        round = workers->round;
        bool stopping = workers->stopping;
        do_tasks(workers);
        tn_unlock_mutex(&workers->lock);
        if (stopping) return;
    }
}

void tn_workers_run(void *workers, void (*task)(void *context, int index), void *context, int count) {
    tn_workers *pool = workers;
    tn_lock_mutex(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->task_count = count;
    pool->next_task = 0;
    pool->unfinished = count;
    pool->round++;
    tn_wake_all(&pool->work_came);
    do_tasks(pool);
    tn_unlock_mutex(&pool->lock);

    for (int i = 0; i < LOOKS_BEFORE_SLEEP; i++) {
        if (atomic_load_explicit(&pool->unfinished, memory_order_acquire) == 0) return;
    }
    tn_lock_mutex(&pool->lock);
    while (pool->unfinished) tn_await_wakeup(&pool->work_ended, &pool->lock);
    tn_unlock_mutex(&pool->lock);
}

static size_t size_for(int capacity) {
    return sizeof(tn_workers) + (size_t)capacity * sizeof(tn_thread);
}

tn_workers *tn_workers_new(const tn_allocator *allocator, int count) {
    tn_workers *workers = tn_allocate(allocator, size_for(count));
    if (!workers) return NULL;
    workers->allocator = allocator;
    workers->capacity = count;
    tn_open_mutex(&workers->lock);
    tn_open_wakeup(&workers->work_came);
    tn_open_wakeup(&workers->work_ended);
    for (; workers->count < count; workers->count++) {
        workers->threads[workers->count] = (tn_thread){.run = work, .argument = workers};
        if (!tn_start_thread(&workers->threads[workers->count])) break;
    }
    return workers;
}

void tn_workers_free(tn_workers *workers) {
    if (!workers) return;
    tn_lock_mutex(&workers->lock);
    workers->stopping = true;
    workers->round++;
    tn_wake_all(&workers->work_came);
    tn_unlock_mutex(&workers->lock);
    for (int i = 0; i < workers->count; i++) tn_join_thread(&workers->threads[i]);
    tn_close_wakeup(&workers->work_ended);
    tn_close_wakeup(&workers->work_came);
    tn_close_mutex(&workers->lock);
    tn_release(workers->allocator, workers, size_for(workers->capacity));
}

int tn_core_count(void) {
    long count = tn_count_processors();
    return count > 1 ? (int)count : 1;
}
