// Threads on POSIX.
#include "base/hash.h"
#include "base/threading.h"
#include "base/threads.h"

#ifndef _WIN32

#include <pthread.h>
#include <sched.h>
#include <string.h>

_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t) && sizeof(pthread_mutex_t) <= sizeof(tn_mutex) &&
                   sizeof(pthread_cond_t) <= sizeof(tn_wakeup),
               "threading.h leaves too little room");

static void *enter_thread(void *argument) {
    const tn_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool tn_start_thread(tn_thread *thread) {
    pthread_t handle;
    if (pthread_create(&handle, NULL, enter_thread, thread) != 0) return false;
    memcpy(thread->room, &handle, sizeof handle);
    return true;
}

void tn_join_thread(tn_thread *thread) {
    pthread_t handle;
    memcpy(&handle, thread->room, sizeof handle);
    pthread_join(handle, NULL);
}

void tn_yield_thread(void) {
    (void)sched_yield();
}

uint64_t tn_thread_number(void) {
    pthread_t self = pthread_self();
    return tn_hash_bytes(&self, sizeof self) >> 40;
}

void tn_open_mutex(tn_mutex *mutex) {
    pthread_mutex_init((void *)mutex, NULL);
}

void tn_close_mutex(tn_mutex *mutex) {
    pthread_mutex_destroy((void *)mutex);
}

void tn_lock_mutex(tn_mutex *mutex) {
    pthread_mutex_lock((void *)mutex);
}

void tn_unlock_mutex(tn_mutex *mutex) {
    pthread_mutex_unlock((void *)mutex);
}

void tn_open_wakeup(tn_wakeup *wakeup) {
    pthread_cond_init((void *)wakeup, NULL);
}

void tn_close_wakeup(tn_wakeup *wakeup) {
    pthread_cond_destroy((void *)wakeup);
}

void tn_await_wakeup(tn_wakeup *wakeup, tn_mutex *mutex) {
    pthread_cond_wait((void *)wakeup, (void *)mutex);
}

void tn_wake_all(tn_wakeup *wakeup) {
    pthread_cond_broadcast((void *)wakeup);
}

#endif
