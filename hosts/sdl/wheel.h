// A touchpad, or a wheel that spins freely, turns by fractions of a notch.
#ifndef TN_SDL_WHEEL_H
#define TN_SDL_WHEEL_H

#include <math.h>

// Adds a turn to `*rest`, and takes out the whole notches. Turning back starts afresh.
static inline int tn_whole_notches(float *rest, float turn) {
    const float most = 1000;
    const float slack = 0.001F; // ten tenths may add up to just under 1
    if (*rest * turn < 0) *rest = 0;
    *rest = fminf(fmaxf(*rest + turn, -most), most);
    int notches = (int)(*rest + copysignf(slack, *rest));
    *rest -= (float)notches;
    return notches;
}

#endif
