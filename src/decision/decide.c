// The Decision system. It changes nothing: it reads sensors, asks the evaluator, and publishes each choice to move.
#include "decisions.h"

// Agents wait in a crowd of their own state until it is full. States beyond this many share the places.
enum { CROWDS = 64 };

static void decide_for(const tn_decisions *decisions, tn_step *step, tn_agent_batch *crowd) {
    tn_lanes slots[TN_MOST_SOURCES];
    uint32_t next[TN_LANES];
    tn_read_sources(decisions, step, crowd, slots);
    tn_choose(decisions->catalog, crowd->state, slots, next);
    for (int i = 0; i < crowd->count; i++) {
        if (next[i] == crowd->state) continue;
        const StateChosen choice = {crowd->agents[i], decisions->catalog->states.items[next[i]].being};
        tn_publish(step, StateChosen, &choice);
    }
    crowd->count = 0;
}

void tn_decide(tn_step *step) {
    const tn_decisions *decisions = step->user;
    tn_agent_batch crowds[CROWDS];
    for (int i = 0; i < CROWDS; i++) crowds[i].count = 0;

    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Brain *brain = tn_read(&batch, Brain);
        const BrainMemory *memory = tn_read(&batch, BrainMemory);
        for (int i = 0; i < batch.count; i++) {
            tn_entity agent = tn_entity_at(&batch, i);
            if (brain[i].state.id != memory[i].state.id) {
                // Play wrote Brain.state, and that is this step's one change.
                tn_publish(step, StateChosen, &(StateChosen){agent, brain[i].state});
                continue;
            }
            uint32_t state = tn_state_of(decisions, brain[i].state);
            if (state == TN_NO_STATE) continue;
            tn_agent_batch *crowd = &crowds[state % CROWDS];
            if (crowd->count && crowd->state != state) decide_for(decisions, step, crowd);
            int lane = crowd->count++;
            crowd->state = state;
            crowd->agents[lane] = agent;
            crowd->time.of[lane] = brain[i].time;
            if (lane == TN_LANES - 1) decide_for(decisions, step, crowd);
        }
    }
    for (int i = 0; i < CROWDS; i++) {
        if (crowds[i].count) decide_for(decisions, step, &crowds[i]);
    }
}
