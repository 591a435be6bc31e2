// The two exclusive systems that move agents: into their first state, and on to the one that they chose. Both go in
// spawn order, so that what states spawn and publish does not depend on how a store lays agents out.
#include "decisions.h"

#include "base/report.h"

#include <stdlib.h>

// The lowest state that both are within, or TN_NO_STATE.
static uint32_t shared_by(const tn_state_record *states, uint32_t one, uint32_t other) {
    while (one != other && one != TN_NO_STATE && other != TN_NO_STATE) {
        if (states[one].depth >= states[other].depth) {
            one = states[one].parent;
        } else {
            other = states[other].parent;
        }
    }
    return one == other ? one : TN_NO_STATE;
}

static void enter_from_the_top(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t state,
                               uint32_t shared) {
    if (state == shared) return;
    enter_from_the_top(decisions, step, agent, decisions->catalog->states.items[state].parent, shared);
    tn_enter_state(decisions, step, agent, state);
}

// Leaves `from`, enters `sent_to` through its default, and returns where that led. Either may be no state.
static tn_being cross(const tn_decisions *decisions, tn_step *step, tn_entity agent, tn_being from, tn_being sent_to) {
    const tn_state_record *states = decisions->catalog->states.items;
    uint32_t left = tn_state_of(decisions, from);
    uint32_t entered = tn_state_of(decisions, sent_to);
    if (entered != TN_NO_STATE) entered = states[entered].entry;
    if (entered != left) {
        uint32_t shared = shared_by(states, left, entered);
        tn_carry_times(decisions, step, agent, left, entered, shared);
        for (; left != shared; left = states[left].parent) tn_leave_state(decisions, step, agent, left);
        enter_from_the_top(decisions, step, agent, entered, shared);
    }
    return entered == TN_NO_STATE ? (tn_being){0} : states[entered].being;
}

static void start_agent(const tn_decisions *decisions, tn_step *step, tn_move move) {
    const Brain *designed = tn_look(step, move.agent, Brain);
    if (!designed) return;
    const BrainMemory blank = {.ticks = tn_whole_ticks(step, designed->time)};
    if (tn_grant(step, move.agent, BrainMemory, &blank) != TN_OK) return;
    tn_being first = cross(decisions, step, move.agent, (tn_being){0}, move.to);
    tn_edit(step, move.agent, Brain)->state = first;
    tn_edit(step, move.agent, BrainMemory)->state = first;
}

static void retire_agent(const tn_decisions *decisions, tn_step *step, tn_move move) {
    const BrainMemory *memory = tn_look(step, move.agent, BrainMemory);
    if (!memory) return;
    cross(decisions, step, move.agent, memory->state, (tn_being){0});
    tn_revoke(step, move.agent, BrainMemory);
}

// An agent that was attached to another's state may have ended with it just now.
static void move_agent(const tn_decisions *decisions, tn_step *step, tn_move move) {
    const BrainMemory *memory = tn_look(step, move.agent, BrainMemory);
    if (!memory || !tn_look(step, move.agent, Brain)) return;
    tn_being from = memory->state;
    tn_being to = cross(decisions, step, move.agent, from, move.to);
    Brain *brain = tn_edit(step, move.agent, Brain);
    brain->state = to;
    if (to.id == from.id) return;
    brain->time = 0;
    *tn_edit(step, move.agent, BrainMemory) = (BrainMemory){.state = to};
    tn_publish(step, StateChanged, &(StateChanged){move.agent, from, to});
}

// ---- In spawn order ----

static void queue_move(tn_decisions *decisions, tn_step *step, tn_entity agent, tn_being to) {
    if (tn_array_push(&decisions->allocator, &decisions->moves, (tn_move){tn_spawn_order_of(step, agent), agent, to})) {
        return;
    }
    tn_fail_frame(step, tn_fail(&decisions->log, TN_OUT_OF_MEMORY, "memory ran out, so an agent kept its state"));
}

static int by_order(const void *one, const void *other) {
    const tn_move *first = one;
    const tn_move *second = other;
    return (first->order > second->order) - (first->order < second->order);
}

static void make_moves(tn_decisions *decisions, tn_step *step,
                       void (*make)(const tn_decisions *decisions, tn_step *step, tn_move move)) {
    tn_move *moves = decisions->moves.items;
    uint32_t count = decisions->moves.count;
    if (count > 1) qsort(moves, count, sizeof *moves, by_order);
    for (uint32_t i = 0; i < count; i++) make(decisions, step, moves[i]);
    decisions->moves.count = 0;
}

void tn_start_agents(tn_step *step) {
    tn_decisions *decisions = step->user;
    for (tn_batch batch = {0}; tn_next_in(step, &decisions->brainless, &batch);) {
        for (int i = 0; i < batch.count; i++) queue_move(decisions, step, tn_entity_at(&batch, i), (tn_being){0});
    }
    make_moves(decisions, step, retire_agent);

    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Brain *brain = tn_read(&batch, Brain);
        for (int i = 0; i < batch.count; i++) queue_move(decisions, step, tn_entity_at(&batch, i), brain[i].state);
    }
    make_moves(decisions, step, start_agent);
}

void tn_move_agents(tn_step *step) {
    tn_decisions *decisions = step->user;
    int count = 0;
    const StateChosen *choices = tn_signals(step, StateChosen, &count);
    for (int i = 0; i < count; i++) queue_move(decisions, step, choices[i].agent, choices[i].to);
    make_moves(decisions, step, move_agent);
}
