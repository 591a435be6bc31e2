// The built-in task pool, on POSIX threads.
#include "threads.h"

#include "hash.h"
#include "system.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// Waves follow each other closely, and waking a sleeper costs as much as a small wave. So a thread looks this many
// times, for some tens of microseconds, before it sleeps.
enum { LOOKS_BEFORE_SLEEP = 40000 };

struct tn_workers {
    const tn_allocator *allocator;
    pthread_mutex_t lock;
    pthread_cond_t work_came, work_ended;

    // These change only under the lock. The atomic ones are also watched without it.
    void (*task)(void *context, int index);
    void *context;
    int task_count, next_task;
    atomic_int unfinished;
    atomic_uint round;
    bool stopping;

    int capacity, count;
    pthread_t threads[];
};

// The caller holds the lock.
static void do_tasks(tn_workers *workers) {
    while (workers->next_task < workers->task_count) {
        int index = workers->next_task++;
        pthread_mutex_unlock(&workers->lock);
        workers->task(workers->context, index);
        pthread_mutex_lock(&workers->lock);
        if (atomic_fetch_sub(&workers->unfinished, 1) == 1) pthread_cond_signal(&workers->work_ended);
    }
}

static void *work(void *argument) {
    tn_workers *workers = argument;
    for (unsigned round = 0;;) {
        for (int i = 0; i < LOOKS_BEFORE_SLEEP; i++) {
            if (atomic_load_explicit(&workers->round, memory_order_relaxed) != round) break;
        }
        pthread_mutex_lock(&workers->lock);
        while (workers->round == round) pthread_cond_wait(&workers->work_came, &workers->lock);
        round = workers->round;
        bool stopping = workers->stopping;
        do_tasks(workers);
        pthread_mutex_unlock(&workers->lock);
        if (stopping) return NULL;
    }
}

void tn_workers_run(void *workers, void (*task)(void *context, int index), void *context, int count) {
    tn_workers *pool = workers;
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->task_count = count;
    pool->next_task = 0;
    pool->unfinished = count;
    pool->round++;
    pthread_cond_broadcast(&pool->work_came);
    do_tasks(pool);
    pthread_mutex_unlock(&pool->lock);

    for (int i = 0; i < LOOKS_BEFORE_SLEEP; i++) {
        if (atomic_load_explicit(&pool->unfinished, memory_order_acquire) == 0) return;
    }
    pthread_mutex_lock(&pool->lock);
    while (pool->unfinished) pthread_cond_wait(&pool->work_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static size_t size_for(int capacity) {
    return sizeof(tn_workers) + (size_t)capacity * sizeof(pthread_t);
}

tn_workers *tn_workers_new(const tn_allocator *allocator, int count) {
    tn_workers *workers = tn_allocate(allocator, size_for(count));
    if (!workers) return NULL;
    workers->allocator = allocator;
    workers->capacity = count;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->work_came, NULL);
    pthread_cond_init(&workers->work_ended, NULL);
    while (workers->count < count && pthread_create(&workers->threads[workers->count], NULL, work, workers) == 0) {
        workers->count++;
    }
    return workers;
}

void tn_workers_free(tn_workers *workers) {
    if (!workers) return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    workers->round++;
    pthread_cond_broadcast(&workers->work_came);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->count; i++) pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->work_ended);
    pthread_cond_destroy(&workers->work_came);
    pthread_mutex_destroy(&workers->lock);
    tn_release(workers->allocator, workers, size_for(workers->capacity));
}

void tn_yield_thread(void) {
    (void)sched_yield();
}

int tn_core_count(void) {
    long count = tn_count_processors();
    return count > 1 ? (int)count : 1;
}

uint64_t tn_thread_number(void) {
    pthread_t self = pthread_self();
    return tn_hash_bytes(&self, sizeof self) >> 40;
}
