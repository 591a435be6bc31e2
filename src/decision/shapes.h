// The built-in shapes that decisions use, as C sees them.
#ifndef TN_DECISION_SHAPES_H
#define TN_DECISION_SHAPES_H

#include "knowledge/catalog.h"

typedef struct Brain {
    tn_being state;
    float time;
} Brain;

// An agent has this from its first step.
typedef struct BrainMemory {
    tn_being state; // the one that it has entered; Brain.state differs only when play has written that
    int32_t ticks;  // Brain.time, without a float's rounding
} BrainMemory;

// How long an agent had been in each ancestor that has a min_time, root first, when it entered its present state.
typedef struct ParentTimes {
    int32_t count;
    float seconds[TN_MOST_TIMED_PARENTS];
} ParentTimes;

typedef struct SpawnOnEnter {
    tn_list beings;
    bool attached;
} SpawnOnEnter;

typedef struct SpawnedByState {
    tn_entity agent;
    tn_being state;
    bool attached;
} SpawnedByState;

// From Decision to StateEntry.
typedef struct StateChosen {
    tn_entity agent;
    tn_being to;
} StateChosen;

typedef struct StateChanged {
    tn_entity target;
    tn_being from, to;
} StateChanged;

typedef struct StateCrossed {
    tn_entity target;
    tn_being state;
    bool entered;
} StateCrossed;

typedef struct StateSpawned {
    tn_entity target, spawned;
    tn_being state;
    bool attached;
} StateSpawned;

// The half of TN_DESCRIBE that tn_look and its kin need. The other half is a table of pointers, which is writable data.
#define TN_KEY(T)                                                       \
    TN_INLINE_ uint64_t T##_key_(void) {                                \
        return tn_key_(#T "\0\0\0\0\0\0\0", sizeof(#T) - 1, sizeof(T)); \
    }

TN_KEY(Brain)
TN_KEY(BrainMemory)
TN_KEY(ParentTimes)
TN_KEY(SpawnOnEnter)
TN_KEY(SpawnedByState)
TN_KEY(StateChosen)
TN_KEY(StateChanged)
TN_KEY(StateCrossed)
TN_KEY(StateSpawned)

#endif
