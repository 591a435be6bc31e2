// The contents of a recording.
//
//     recording   the content's hash, the seed, the tick rate, the first scene, an image or nothing, the names of the
//                 actions, of the axes and of the worlds, and then entries to the end
//     step        TN_STEP_ENTRY + the world's index, dt, the actions and the axes that are not idle
//     hash        TN_HASH_ENTRY, the hash after the main world's step
//     edit        TN_EDIT_ENTRY, its text
#ifndef TN_HISTORY_RECORDING_H
#define TN_HISTORY_RECORDING_H

#include "image.h"

enum { TN_HASH_ENTRY, TN_EDIT_ENTRY, TN_STEP_ENTRY };

uint64_t tn_hash_content(const tn_knowledge *knowledge);

#endif
