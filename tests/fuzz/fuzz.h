// What every fuzz target defines.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// Tries one input, and returns 0. A fault is a crash.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void require(bool holds, const char *promise) {
    if (holds) return;
    (void)fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

#endif
