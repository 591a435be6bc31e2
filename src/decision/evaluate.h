// The evaluator. It is pure: it sees the catalog, a state and sensor values, and no world.
//
// It takes several agents that are in one state at a time, each in a lane. What depends only on the state is then
// worked out once for them all, and the rest is straight vector code with no branch to mispredict.
#ifndef TN_DECISION_EVALUATE_H
#define TN_DECISION_EVALUATE_H

#include "knowledge/states.h"

enum { TN_LANES = 16 };

// One slot's value for each agent. A lane with no agent may hold any value.
typedef struct tn_lanes {
    float of[TN_LANES];
} tn_lanes;

// Gives the state that each agent goes to, which is `state` where it stays. `slots` has tn_slot_count entries.
void tn_choose(const tn_catalog *catalog, uint32_t state, const tn_lanes *slots, uint32_t next[TN_LANES]);

// How one candidate fared, for the agent in the first lane.
typedef struct tn_verdict {
    bool gate_holds;
    bool too_soon; // a min_time keeps the agent from it
    bool stays;    // it counts as the current state
    bool wins;
    float score;
} tn_verdict;

tn_verdict tn_judge(const tn_catalog *catalog, uint32_t state, const tn_lanes *slots, uint32_t link);

#endif
