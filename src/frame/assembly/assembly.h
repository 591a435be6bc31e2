// Making a runtime from a set-up, for those who fill its worlds themselves.
#ifndef TN_FRAME_ASSEMBLY_ASSEMBLY_H
#define TN_FRAME_ASSEMBLY_ASSEMBLY_H

#include "frame/state/runtime.h"

// As tn_runtime_new, but with empty worlds: no scene is spawned, and no cache or bridge has run.
tn_runtime *tn_build_runtime(tn_setup *setup, tn_status *failure);

#endif
