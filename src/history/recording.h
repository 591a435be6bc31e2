// The contents of a recording.
//
//     recording   the content's hash, the seed, the tick rate, the first scene, an image or nothing, the names of the
//                 actions, of the axes and of the worlds, and then entries to the end
//     step        TN_STEP_ENTRY + the world's index, dt, the actions and the axes that are not idle
//     hash        TN_HASH_ENTRY, the hash after the main world's step
//     failure     TN_FAILURE_ENTRY, a tn_failure and a name, before the step that hears of it
//     choice      TN_STEP_ENTRY + the count of worlds + TN_CHOICE_ENTRY, a player and a number, before its step
//     edit        TN_EDIT_ENTRY, its text
//     saves       TN_STEP_ENTRY + the count of worlds + TN_SAVES_ENTRY, a block with the list, whenever it has changed
//     profile     TN_STEP_ENTRY + the count of worlds + TN_PROFILE_ENTRY, a block; only ever the first entry
//     players     TN_STEP_ENTRY + the count of worlds + TN_PLAYERS_ENTRY, a bit for each who leaves, and for each who
//     joins
#ifndef TN_HISTORY_RECORDING_H
#define TN_HISTORY_RECORDING_H

#include "image.h"

enum { TN_HASH_ENTRY, TN_EDIT_ENTRY, TN_FAILURE_ENTRY, TN_STEP_ENTRY };
// These came later, and are numbered after the worlds' steps so that the first format's entries keep their numbers.
enum { TN_CHOICE_ENTRY, TN_SAVES_ENTRY, TN_PROFILE_ENTRY, TN_PLAYERS_ENTRY, TN_LATER_ENTRY_COUNT };

uint64_t tn_hash_content(const tn_knowledge *knowledge);
// Whether a recording was started, and has not been ended by a load or a reload.
bool tn_is_recording(const tn_runtime *runtime);

// replay.c's halves of tn_recording_mark and tn_cut_recording. The second returns false when it is not that replay's.
tn_bookmark tn_replay_mark(const tn_runtime *runtime);
bool tn_wind_replay(tn_runtime *runtime, tn_bookmark mark);

#endif
