// What every fuzz target defines.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

// Tries one input, and returns 0. A fault is a crash.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
