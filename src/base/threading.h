// The system's threads, locks and conditions, from system/. Each has room for any system's own.
#ifndef TN_BASE_THREADING_H
#define TN_BASE_THREADING_H

#include <stdbool.h>
#include <stdint.h>

// clang-format off
typedef struct tn_mutex { uint64_t room[8]; } tn_mutex;
typedef struct tn_wakeup { uint64_t room[8]; } tn_wakeup; // a condition variable
// clang-format on

typedef struct tn_thread {
    void (*run)(void *argument);
    void *argument;
    uint64_t room[1];
} tn_thread;

// Calls its `run`. It must not move until it has been joined. False when the system has no thread to give.
bool tn_start_thread(tn_thread *thread);
void tn_join_thread(tn_thread *thread);

void tn_open_mutex(tn_mutex *mutex);
void tn_close_mutex(tn_mutex *mutex);
void tn_lock_mutex(tn_mutex *mutex);
void tn_unlock_mutex(tn_mutex *mutex);

void tn_open_wakeup(tn_wakeup *wakeup);
void tn_close_wakeup(tn_wakeup *wakeup);
// Lets go of the mutex while it sleeps. It may wake for no reason.
void tn_await_wakeup(tn_wakeup *wakeup, tn_mutex *mutex);
void tn_wake_all(tn_wakeup *wakeup);

#endif
