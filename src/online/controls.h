// One player's input for one tick, as a record of what changed. So the guess for a record that has not come is an empty
// one, and only one that is not empty can call for a rollback.
#ifndef TN_ONLINE_CONTROLS_H
#define TN_ONLINE_CONTROLS_H

#include "frame/binding.h"
#include "knowledge/encoder.h"

typedef struct tn_own_action {
    bool is_down, was_down; // now, and as of the last record
    bool was_pressed, was_released;
} tn_own_action;

typedef struct tn_own_axis {
    float value, old_value, movement;
} tn_own_axis;

// What this machine has pushed since its last record. Set the allocator of `events`, and open it.
typedef struct tn_own_controls {
    TN_ARRAY(tn_own_action) actions;
    TN_ARRAY(tn_own_axis) axes;
    tn_encoder events; // choices, and a host's news of its saves, as a record holds them
    int choice_count;
    bool has_recorded;
} tn_own_controls;

// It starts from what player 0's devices hold. Free it even after a failure.
bool tn_open_own_controls(tn_own_controls *own, const tn_runtime *runtime);
void tn_free_own_controls(tn_own_controls *own);
void tn_gather_push(tn_own_controls *own, tn_push push);
// Keeps only what is held.
void tn_forget_taps(tn_own_controls *own);
// Adds a record of all that has been gathered to `record`.
void tn_take_record(tn_own_controls *own, tn_encoder *record);

// Whether a peer could have made it. Only a host's may speak of saves.
bool tn_is_sound_record(tn_decoder record, const tn_knowledge *knowledge, bool is_hosts);
// Pushes a sound one.
void tn_push_record(tn_decoder record, tn_runtime *runtime, int player);

#endif
