// What one runtime's decisions share: each sensor's provider and each state's grants, bound once at set-up. None of it
// is state. That lies in components alone, so hashes, snapshots and saves cover it.
#ifndef TN_DECISION_DECISIONS_H
#define TN_DECISION_DECISIONS_H

#include "evaluate.h"
#include "shapes.h"

#include "frame/binding.h"

#include <tenet/decision.h>

// A function of the program's, or else a field to read. With neither, it is the time in the current state.
typedef struct tn_provider {
    float (*read)(tn_step *step, tn_entity agent, void *user);
    void *user;
    tn_shape shape;
    const tn_field_record *field; // its offset is in the shape, though it may be a record's
} tn_provider;

typedef struct tn_state_grant {
    tn_shape aspect, held;
    const void *value;       // the state's own
    const uint32_t *written; // indexes of the fields that it copies onto an agent that has the aspect
    uint32_t written_count;
} tn_state_grant;

// What entering a state does.
typedef struct tn_effects {
    tn_range grants;
    const tn_being *spawns;
    int spawn_count;
    bool attached;
} tn_effects;

// An agent that is to change state.
typedef struct tn_move {
    uint64_t order; // in which it was spawned
    tn_entity agent;
    tn_being to;
} tn_move;

typedef struct tn_decisions {
    tn_allocator allocator;
    tn_log log;
    const tn_knowledge *knowledge;
    const tn_catalog *catalog;
    tn_arena arena;

    TN_ARRAY(tn_provider) providers;
    tn_map provider_of; // from a Sensor being to 1 + its index
    bool main_thread;   // some provider needs it

    const uint32_t *state_of;  // by being: a state's index, or TN_NO_STATE
    const tn_effects *effects; // by state
    TN_ARRAY(tn_state_grant) grants;

    tn_query brainless;      // agents whose Brain has been revoked
    TN_ARRAY(tn_move) moves; // scratch for the exclusive systems
} tn_decisions;

// C may have put any bits in a live field.
static inline uint32_t tn_state_of(const tn_decisions *decisions, tn_being being) {
    return being.id < decisions->catalog->beings.count ? decisions->state_of[being.id] : TN_NO_STATE;
}

// ---- setup.c ----

// NULL when the step's runtime has none.
const tn_decisions *tn_decisions_in(const tn_step *step);

// ---- sensors.c ----

// Agents in one state, who decide together.
typedef struct tn_agent_batch {
    uint32_t state;
    int count;
    tn_entity agents[TN_LANES];
    tn_lanes time;
} tn_agent_batch;

// Provides `state_time` and each sensor that has a Probe, and reports every sensor that is left with no provider.
tn_status tn_provide_the_rest(tn_decisions *decisions);
tn_status tn_provide(tn_decisions *decisions, const char *sensor, tn_provider provider);
// Fills the slots of the crowd's state, reading each source once for each agent.
void tn_read_sources(const tn_decisions *decisions, tn_step *step, const tn_agent_batch *crowd, tn_lanes *slots);

// ---- clock.c ----

void tn_advance_clocks(tn_step *step);
int32_t tn_whole_ticks(const tn_step *step, float seconds);
// How long an agent has been in `timed`, which has a min_time, after `time` seconds in its current state.
float tn_time_in(const tn_decisions *decisions, const tn_step *step, tn_entity agent, uint32_t timed, float time);
// Keeps that true across a move from `from` to `to`, whose lowest shared state is `shared`.
void tn_carry_times(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t from, uint32_t to,
                    uint32_t shared);

// ---- decide.c ----

void tn_decide(tn_step *step);

// ---- effects.c ----

tn_status tn_bind_effects(tn_decisions *decisions);
void tn_enter_state(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t state);
void tn_leave_state(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t state);

// ---- move.c ----

void tn_start_agents(tn_step *step);
void tn_move_agents(tn_step *step);

#endif
