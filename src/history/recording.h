// The contents of a recording.
//
//     recording   the content's hash, the seed, the tick rate, the first scene, an image or nothing, the names of the
//                 actions, of the axes and of the worlds, and then entries to the end
//     step        TN_STEP_ENTRY + the world's index, dt, the actions and the axes that are not idle
//     hash        TN_HASH_ENTRY, the hash after the main world's step
//     failure     TN_FAILURE_ENTRY, a tn_failure and a name, before the step that hears of it
//     edit        TN_EDIT_ENTRY, its text
#ifndef TN_HISTORY_RECORDING_H
#define TN_HISTORY_RECORDING_H

#include "image.h"

enum { TN_HASH_ENTRY, TN_EDIT_ENTRY, TN_FAILURE_ENTRY, TN_STEP_ENTRY };

uint64_t tn_hash_content(const tn_knowledge *knowledge);

// replay.c's halves of tn_recording_mark and tn_cut_recording. The second returns false when it is not that replay's.
tn_bookmark tn_replay_mark(const tn_runtime *runtime);
bool tn_wind_replay(tn_runtime *runtime, tn_bookmark mark);

#endif
