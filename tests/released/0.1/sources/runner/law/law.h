// The runner's rules. They know the generated header and Tenet's core, and nothing else.
#ifndef RUNNER_LAW_H
#define RUNNER_LAW_H

#include "runner.h"

#include <tenet/tenet.h>

// The names that the rules use in play, bound once. It must outlive the runtime.
typedef struct controls {
    tn_axis run;
    tn_action jump, demo;
} controls;

void add_law(tn_setup *setup, controls *bound);

// The input slot: each writes her Intent.
void obey_keyboard(tn_step *step, tn_entity self);
void haunt(tn_step *step, tn_entity self);
void follow(tn_step *step, tn_entity self);
// The physics slot turns Intent into Motion and Position.
void run_and_jump(tn_step *step, tn_entity self);
// The graphics slot turns Motion into Pose.
void strike_pose(tn_step *step, tn_entity self);

void swap_demo_input(tn_step *step);

#endif
