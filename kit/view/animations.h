// An animation, whether it was typed into a Sprite or is a tag of its sheet, and where it stands at a time.
//
// A beat is one showing of one frame. Beats count from 0 through all the passes, and are doubles since any rate is
// allowed.
#ifndef TN_KIT_ANIMATIONS_H
#define TN_KIT_ANIMATIONS_H

#include "kit.h"

#include <tenet/kit.h>

typedef struct tn_animation {
    int count;    // of its own frames; 0 when there is no such animation
    int cycle;    // after so many beats it is back at its start
    double beats; // in all; infinite for one that loops

    const int32_t *listed; // the frames of a typed one
    float rate;

    const tn_sprite_tag *tag;
    const tn_sprite_frame *frames; // of the tag's whole sheet
} tn_animation;

// The one that the Sprite names, in its form for the way that it faces. `facing` may be NULL.
tn_animation tn_find_animation(const tn_step *step, const Sprite *sprite, const Orientation *facing);

// The rest need an animation that has frames.

// It is `beats` once the animation has ended.
double tn_beat_at(const tn_animation *animation, double seconds);
// Which of its own frames shows at a beat. The last to show is held.
int tn_index_at(const tn_animation *animation, double beat);
// One of its own frames, as the sheet counts it.
int32_t tn_frame_of(const tn_animation *animation, int index);

#endif
