// How long an agent has been in its state, and in the states above it.
#include "decisions.h"

enum { MOST_TICKS = INT32_MAX - 1 };

static int32_t ticks_at_rate(float seconds, int rate) {
    double ticks = (double)seconds * rate + 0.5;
    if (!(ticks >= 1)) return 0;
    return ticks < MOST_TICKS ? (int32_t)ticks : MOST_TICKS;
}

int32_t tn_whole_ticks(const tn_step *step, float seconds) {
    return tn_is_fixed(step) ? ticks_at_rate(seconds, tn_tick_rate_of(step)) : 0;
}

void tn_advance_clocks(tn_step *step) {
    bool fixed = tn_is_fixed(step);
    int rate = tn_tick_rate_of(step);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Brain *restrict brain = tn_write(&batch, Brain);
        BrainMemory *restrict memory = tn_write(&batch, BrainMemory);
        if (!fixed) {
            for (int i = 0; i < batch.count; i++) brain[i].time += batch.dt;
            continue;
        }
        for (int i = 0; i < batch.count; i++) {
            int32_t ticks = memory[i].ticks;
            // Play may set the time, as to start a wait over. The count then goes on from there.
            bool in_step = brain[i].time == (float)ticks / (float)rate && ticks < MOST_TICKS;
            memory[i].ticks = (TN_LIKELY_(in_step) ? ticks : ticks_at_rate(brain[i].time, rate)) + 1;
            brain[i].time = (float)memory[i].ticks / (float)rate;
        }
    }
}

// How many states from this one upward have a min_time.
static int count_timed(const tn_catalog *catalog, uint32_t state) {
    int count = 0;
    for (; state != TN_NO_STATE; state = catalog->states.items[state].parent) {
        count += catalog->states.items[state].min_time > 0;
    }
    return count;
}

// Whole ticks add up exactly, and their seconds do not.
static float add_times(const tn_step *step, float one, float other) {
    if (!tn_is_fixed(step)) return one + other;
    return (float)((int64_t)tn_whole_ticks(step, one) + tn_whole_ticks(step, other)) / (float)tn_tick_rate_of(step);
}

// `place` counts the timed states from the root. The current state itself lies just past the end of the list.
static float time_at(const tn_step *step, const ParentTimes *times, int place, float time) {
    bool is_parent = times && place < times->count && place < TN_MOST_TIMED_PARENTS;
    return is_parent ? add_times(step, times->seconds[place], time) : time;
}

float tn_time_in(const tn_decisions *decisions, const tn_step *step, tn_entity agent, uint32_t timed, float time) {
    return time_at(step, tn_look(step, agent, ParentTimes), count_timed(decisions->catalog, timed) - 1, time);
}

void tn_carry_times(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t from, uint32_t to,
                    uint32_t shared) {
    const tn_catalog *catalog = decisions->catalog;
    ParentTimes times = {.count = to == TN_NO_STATE ? 0 : count_timed(catalog, catalog->states.items[to].parent)};
    if (times.count == 0) {
        if (count_timed(catalog, from) && tn_look(step, agent, ParentTimes)) tn_revoke(step, agent, ParentTimes);
        return;
    }
    const ParentTimes *before = tn_look(step, agent, ParentTimes);
    const Brain *brain = tn_look(step, agent, Brain);
    int kept = count_timed(catalog, shared);
    for (int place = 0; brain && place < kept && place < times.count; place++) {
        times.seconds[place] = time_at(step, before, place, brain->time);
    }
    tn_grant(step, agent, ParentTimes, &times);
}
