// What the tests of decisions share: content from a string, and questions by name.
#ifndef TESTS_DECISION_MINDS_H
#define TESTS_DECISION_MINDS_H

#include "support/test.h"

#include <tenet/tenet.h>

// NULL when the bake refuses it.
tn_knowledge *bake_text(const char *yaml, heard *diagnostics);

typedef struct named_reading {
    const char *source;
    float value;
} named_reading;

// The name of the state that follows `state`, given readings such as {"fear", 1}.
#define next_state(knowledge, state, ...) evaluate_by_name(knowledge, state, (named_reading[]){__VA_ARGS__, {NULL, 0}})
const char *evaluate_by_name(const tn_knowledge *knowledge, const char *state, const named_reading *readings);

#endif
