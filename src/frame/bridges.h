// A bridge as it runs, with the counterparts that it keeps.
#ifndef TN_FRAME_BRIDGES_H
#define TN_FRAME_BRIDGES_H

#include "survey.h"

typedef struct tn_counterpart_pair {
    tn_entity source, counterpart;
    tn_being being; // the source's, since after a restore its handle may come back as another
    uint32_t unused;
} tn_counterpart_pair;

typedef struct tn_bridge {
    const tn_declared_bridge *declared;
    tn_context source, destination;
    tn_survey survey;
    bool keeps_counterparts;
    tn_set pairs;         // by the source's slot
    uint64_t versions[2]; // of its two worlds when the pairs were last right, + 1
} tn_bridge;

void tn_run_bridges(tn_realm *source);
// Runs the bridges to presentation worlds, or all of them, again and with no signals.
void tn_refresh_bridges(tn_runtime *runtime, bool all);

#endif
