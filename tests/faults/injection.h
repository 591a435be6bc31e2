// Making each allocation fail. At each one the process forks: the parent goes on, and in the child it fails.
#ifndef TESTS_FAULTS_INJECTION_H
#define TESTS_FAULTS_INJECTION_H

#include <tenet/base.h>

typedef enum shortage {
    NO_SHORTAGE,     // this is the parent
    ALLOCATOR_FAILS, // once
    HEAP_IS_FULL,    // Lua's, until the injection ends, since Lua collects and tries again
} shortage;

tn_allocator failing_allocator(void);
long bytes_in_use(void);

// `stage` is for messages.
void start_injecting(const char *stage);
void stop_injecting(void);
shortage shortage_here(void);

void complain(const char *words);
// Waits for the children, and ends the process. It has failed if any process has complained or crashed.
_Noreturn void finish(void);

#endif
