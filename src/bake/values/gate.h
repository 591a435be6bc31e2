// A gate, such as "fear > 0.5 and not (near < 80 until 120)", compiled to tests that lead on to one another.
#ifndef TN_BAKE_VALUES_GATE_H
#define TN_BAKE_VALUES_GATE_H

#include "knowledge/catalog.h"

#include <tenet/diagnostic.h>

enum { TN_MOST_GATE_NESTING = 64 };

typedef struct tn_gate {
    uint32_t count;
    tn_test_record tests[TN_MOST_GATE_TESTS]; // in the order written, with their slots still to be chosen
    tn_range sensors[TN_MOST_GATE_TESTS];     // the bytes of the text that name each test's sensor

    // After a failure.
    tn_range culprit; // bytes of the text; none at its end
    char problem[256];
} tn_gate;

// Looks up no name and allocates nothing. A blank text has no tests, and always holds.
tn_status tn_compile_gate(const char *text, tn_gate *gate);

#endif
