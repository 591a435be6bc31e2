// The state of every player's actions and axes.
#ifndef TN_FRAME_CONTROLS_H
#define TN_FRAME_CONTROLS_H

#include "context.h"

enum { TN_IS_HELD = 1, TN_WAS_PRESSED = 2, TN_WAS_RELEASED = 4 };

// Both by player, then by index.
typedef struct tn_controls {
    uint8_t *actions;
    float *axes;
} tn_controls;

bool tn_make_controls(tn_runtime *runtime, tn_controls *controls);
void tn_copy_controls(const tn_runtime *runtime, tn_controls to, tn_controls from);
void tn_clear_controls(const tn_runtime *runtime, tn_controls controls);
void tn_read_input(tn_realm *realm);

#endif
