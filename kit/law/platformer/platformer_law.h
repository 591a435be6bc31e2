// The platformer's law. Each function adds its systems at this place in the order, and they are listed in that of a
// step.
#ifndef KIT_PLATFORMER_LAW_H
#define KIT_PLATFORMER_LAW_H

#include "terms.h"

// Steering gives a body its Moves.
tn_status tn_add_moves_law(tn_setup *setup);
// With the kit: the dead and the staggered make none.
tn_status tn_add_helpless_law(tn_setup *setup);
// Moves become a Motion, and that a Stride.
tn_status tn_add_stride_law(tn_setup *setup);
// Shuttles go along their paths.
tn_status tn_add_shuttle_law(tn_setup *setup);
// What it means that a body met ground, a ceiling, a wall or a hazard.
tn_status tn_add_meeting_law(tn_setup *setup);
// With the kit: a body shows it which way it faces and whose it is, and harm is a Hit.
tn_status tn_add_kit_body_law(tn_setup *setup);
// With the kit: a blow throws a body.
tn_status tn_add_throwing_law(tn_setup *setup);

#endif
