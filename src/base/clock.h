// The clock. It may decide how work is done, and never what the result is.
#ifndef TN_BASE_CLOCK_H
#define TN_BASE_CLOCK_H

#include <stdint.h>

// Never goes back, and has no fixed origin.
uint64_t tn_nanoseconds(void);

#endif
