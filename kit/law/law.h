// The kit's law: what things do, and what the facts mean. It never asks how a fact was measured.
// Each function adds its systems at this place in the order of registration. They are listed in the order of a step.
#ifndef KIT_LAW_H
#define KIT_LAW_H

#include <tenet/setup.h>

// The dead stay for the rest of their step, so that its callbacks can read them, and go at the head of the next.
tn_status tn_add_burial_law(tn_setup *setup);
// The players' sticks, and providers for the Sensor beings that have a Gauge or an ActionProbe.
tn_status tn_add_senses_law(tn_setup *setup);
// What a state spawns starts from its agent.
tn_status tn_add_placing_law(tn_setup *setup);
// Steering gives an intent.
tn_status tn_add_steering_law(tn_setup *setup);
// An intent becomes a velocity, and that a position. `is_wide` picks the path of wide.h.
tn_status tn_add_motion_law(tn_setup *setup, bool is_wide);
// Children follow their parents, once those have come to rest.
tn_status tn_add_following_law(tn_setup *setup);
// What a Hit means.
tn_status tn_add_combat_law(tn_setup *setup);
// What a Touch means.
tn_status tn_add_contact_law(tn_setup *setup);
// How things end.
tn_status tn_add_ending_law(tn_setup *setup);

#endif
