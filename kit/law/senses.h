// The players' sticks, for the law that steers by them.
#ifndef KIT_SENSES_H
#define KIT_SENSES_H

#include "terms.h"

#include <tenet/input.h>

// A cache of the two axes, so that no step looks for them by name.
typedef struct tn_stick {
    tn_axis x, y;
} tn_stick;
TN_DESCRIBE_AS(tn_stick, "StickAxes", TN_RESOURCE, TN_NO_FIELDS);

// Where a player's stick points, with a length of at most 1. `controlled` may be NULL. It reads tn_stick.
tn_vector tn_stick_of(const tn_step *step, const Controlled *controlled);

#endif
