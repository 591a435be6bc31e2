// What a world's recent ticks have signalled to presentation, so that a tick that is run again adds only what is new.
// None of it is state.
#ifndef TN_FRAME_STATE_SHOWN_H
#define TN_FRAME_STATE_SHOWN_H

#include "message_queue.h"

enum {
    TN_SHOWN_TICKS = 1024, // a tick further back than this signals nothing when it is run again
    TN_SHOWN_ENTITIES = 4, // a signal's further entities count by their handles
};

typedef struct tn_shown_signal {
    int64_t tick;
    uint64_t hash;                      // of all but these entities
    uint64_t births[TN_SHOWN_ENTITIES]; // as the world has them: a serial above a being
    uint64_t first_redone;              // from this serial on, entities have been born anew since
    bool is_matched;                    // the present run of its tick has had it too
    bool is_owed;                       // it waits in `owed`
} tn_shown_signal;

typedef struct tn_shown {
    TN_ARRAY(tn_shown_signal) signals; // by tick
    tn_message_queue owed;             // the news of ticks that were run again, until a bridge next runs
    tn_bytes scratch;
} tn_shown;

#endif
