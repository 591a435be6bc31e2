// What a language binding needs of decisions beyond the public API.
#ifndef TN_DECISION_BINDING_H
#define TN_DECISION_BINDING_H

#include <tenet/decision.h>

// Declares every component and resource as a read, for a sensor that cannot say which it needs.
void tn_let_sensors_read_all(tn_setup *setup);

#endif
