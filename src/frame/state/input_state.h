// The state of every player's actions and axes.
#ifndef TN_FRAME_STATE_INPUT_STATE_H
#define TN_FRAME_STATE_INPUT_STATE_H

#include "context.h"

enum { TN_IS_HELD = 1, TN_WAS_PRESSED = 2, TN_WAS_RELEASED = 4 };

// Both by player, then by index.
typedef struct tn_input_state {
    uint8_t *actions;
    float *axes;
} tn_input_state;

#endif
