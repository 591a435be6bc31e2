// The stage that compiles states.
#ifndef TN_BAKE_STATES_STAGES_H
#define TN_BAKE_STATES_STAGES_H

#include "bake/common/baking.h"

// Turns the beings that are states into tables, and checks the sensors.
void tn_compile_states(tn_baking *bake);

#endif
