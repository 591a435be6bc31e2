// A runtime's state, seen whole. Call these between ticks, from any thread. Presentation worlds are left out.
#ifndef TENET_HISTORY_H
#define TENET_HISTORY_H

#include "runtime.h"

// Equal for equal state, on any machine, with any store and any number of threads. It allocates nothing.
TN_API uint64_t tn_hash(const tn_runtime *runtime);

// Writes every entity as JSON, in spawn order.
TN_API tn_status tn_dump(const tn_runtime *runtime, tn_output output);

#endif
