// The catalog that these tests read.
#ifndef TESTS_KNOWLEDGE_SAMPLE_H
#define TESTS_KNOWLEDGE_SAMPLE_H

#include "support/scratch.h"

#include <tenet/knowledge.h>

// Writes the package `game` into the working folder, and bakes it. The test frees the result.
tn_knowledge *bake_sample(tn_allocator allocator);

#endif
