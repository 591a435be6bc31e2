// Threads on Windows, whose locks and conditions need no closing.
#include "base/threading.h"
#include "base/threads.h"

#ifdef _WIN32

#include <process.h>
#include <windows.h>

static unsigned __stdcall enter_thread(void *argument) {
    const tn_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool tn_start_thread(tn_thread *thread) {
    thread->room[0] = _beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->room[0] != 0;
}

void tn_join_thread(tn_thread *thread) {
    HANDLE handle = (HANDLE)(uintptr_t)thread->room[0];
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

void tn_yield_thread(void) {
    SwitchToThread();
}

uint64_t tn_thread_number(void) {
    return GetCurrentThreadId();
}

void tn_open_mutex(tn_mutex *mutex) {
    InitializeSRWLock((void *)mutex);
}

void tn_close_mutex(tn_mutex *mutex) {
    (void)mutex;
}

void tn_lock_mutex(tn_mutex *mutex) {
    AcquireSRWLockExclusive((void *)mutex);
}

void tn_unlock_mutex(tn_mutex *mutex) {
    ReleaseSRWLockExclusive((void *)mutex);
}

void tn_open_wakeup(tn_wakeup *wakeup) {
    InitializeConditionVariable((void *)wakeup);
}

void tn_close_wakeup(tn_wakeup *wakeup) {
    (void)wakeup;
}

void tn_await_wakeup(tn_wakeup *wakeup, tn_mutex *mutex) {
    SleepConditionVariableSRW((void *)wakeup, (void *)mutex, INFINITE, 0);
}

void tn_wake_all(tn_wakeup *wakeup) {
    WakeAllConditionVariable((void *)wakeup);
}

#endif
