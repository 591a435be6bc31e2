// The presentation world: a Figure for each runner, and a Puff and a thud for each landing. It needs no window.
#ifndef RUNNER_VIEW_H
#define RUNNER_VIEW_H

#include "law.h"

#define VIEW_WORLD "view"

// The sheet's frames.
enum { STANDING_FRAME, JUMPING_FRAME, FIRST_RUNNING_FRAME };

void add_view(tn_setup *setup);

// What the window is called. It says who steers the player.
const char *title_of(const tn_runtime *runtime);

#endif
