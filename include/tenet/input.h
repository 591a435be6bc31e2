// Input: named actions and axes. The host pushes them in, and each step reads a snapshot. Players count from 0.
#ifndef TENET_INPUT_H
#define TENET_INPUT_H

#include "runtime.h"

enum { TN_MOST_PLAYERS = 8 };

// An id is one more than the `index` of its tn_binding.
// clang-format off
typedef struct tn_action { uint32_t id; } tn_action;
typedef struct tn_axis { uint32_t id; } tn_axis;
// clang-format on

// An action or an axis by its name. None when no manifest declares the name.
TN_API tn_action tn_find_action(const tn_knowledge *knowledge, const char *name);
TN_API tn_axis tn_find_axis(const tn_knowledge *knowledge, const char *name);
// The reverse. The Knowledge owns the name. NULL for none.
TN_API const char *tn_action_name(const tn_knowledge *knowledge, tn_action action);
TN_API const char *tn_axis_name(const tn_knowledge *knowledge, tn_axis axis);

// Call these on the thread that ticks. A press, a release or a movement reaches exactly one step of each world.

// The action stays down, or up, until the next push.
TN_API tn_status tn_push_action(tn_runtime *runtime, int player, tn_action action, bool down);
// The axis keeps this value until the next push.
TN_API tn_status tn_push_axis(tn_runtime *runtime, int player, tn_axis axis, float value);
// Adds to the axis for one step only, as a mouse or a wheel does.
TN_API tn_status tn_push_movement(tn_runtime *runtime, int player, tn_axis axis, float distance);

typedef enum tn_failure { TN_SAVE_FAILED, TN_LOAD_FAILED } tn_failure;
enum { TN_SAVE_NAME_SIZE = 64 };

// Says that a save or a load that the game asked for has failed. The main world's next step gets the event SaveFailed
// or LoadFailed, with this name. It is input, so a recording repeats it.
TN_API tn_status tn_push_failure(tn_runtime *runtime, tn_failure kind, const char *name);

// Any system may read input without declaring it. None reads as idle.

// Whether the action is down as the step starts.
TN_API bool tn_held(const tn_step *step, int player, tn_action action);
// Whether it went down, or up, since this world's last step. A quick tap does both.
TN_API bool tn_pressed(const tn_step *step, int player, tn_action action);
TN_API bool tn_released(const tn_step *step, int player, tn_action action);
// The value that was last pushed, plus the movements since this world's last step.
TN_API float tn_axis_value(const tn_step *step, int player, tn_axis axis);

#endif
