// A bridge as it runs, with the counterparts that it keeps.
#ifndef TN_FRAME_STATE_BRIDGE_H
#define TN_FRAME_STATE_BRIDGE_H

#include "message_queue.h"
#include "query_cache.h"

typedef struct tn_counterpart_pair {
    tn_entity source, counterpart;
    tn_being being; // the source's, since after a restore its handle may come back as another
    uint32_t unused;
} tn_counterpart_pair;

typedef struct tn_bridge {
    const tn_declared_bridge *declared;
    tn_context source, destination;
    tn_query_cache query_cache;
    bool keeps_counterparts;
    const tn_message_queue *signals; // of the source, while it runs; NULL when it runs again on a step that it has seen
    tn_set pairs;                    // by the source's slot
    uint64_t versions[2];            // of its two worlds when the pairs were last right, + 1
} tn_bridge;

#endif
