// Gates, scores and ranking, lane by lane. A mask is -1 for true and 0 for false, as vector comparisons give it.
#include "evaluate.h"

#include "knowledge/knowledge.h"

#include <tenet/decision.h>

#include <math.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): `lane` is a name that this declares
#define EACH_LANE(lane) for (int lane = 0; (lane) < TN_LANES; (lane)++)

enum { NO_LINK = -1 };

typedef struct masks {
    int32_t of[TN_LANES];
} masks;

// The agents' situation.
typedef struct question {
    const tn_catalog *catalog;
    uint32_t state;
    const tn_lanes *slots;
} question;

static inline int32_t mask(bool condition) {
    return -(int32_t)condition;
}

static inline int32_t pick(int32_t where, int32_t then, int32_t otherwise) {
    return (where & then) | (~where & otherwise);
}

// Each lane is at one test of the gate, and tests lead only forward, so one pass takes every lane to its end. A NaN in
// any test fails the gate, whatever the order in which they were written.
static inline masks run_gate(const question *asked, const tn_link_record *link) {
    bool in_target = tn_is_within(asked->catalog, asked->state, link->target);
    int32_t success = (int32_t)link->tests.count;
    masks at = {{0}};
    for (int32_t i = 0; i < success; i++) {
        const tn_test_record test = asked->catalog->tests.items[link->tests.first + (uint32_t)i];
        float threshold = in_target ? test.until : test.threshold;
        int32_t if_less = (int32_t)(test.comparison & TN_IF_LESS ? test.if_true : test.if_false);
        int32_t if_equal = (int32_t)(test.comparison & TN_IF_EQUAL ? test.if_true : test.if_false);
        int32_t if_greater = (int32_t)(test.comparison & TN_IF_GREATER ? test.if_true : test.if_false);
        const float *value = asked->slots[test.slot].of;
        EACH_LANE(lane) {
            int32_t next = if_equal ^ (mask(value[lane] < threshold) & (if_less ^ if_equal)) ^
                           (mask(value[lane] > threshold) & (if_greater ^ if_equal));
            at.of[lane] = pick(mask(at.of[lane] == i), next, at.of[lane]) | mask(isnan(value[lane]));
        }
    }
    EACH_LANE(lane) at.of[lane] = mask(at.of[lane] == success);
    return at;
}

static inline tn_lanes score_of(const question *asked, const tn_link_record *link) {
    tn_lanes score;
    float priority = asked->catalog->states.items[link->target].priority;
    EACH_LANE(lane) score.of[lane] = priority;
    for (uint32_t i = 0; i < link->weights.count; i++) {
        const tn_weight_record term = asked->catalog->weights.items[link->weights.first + i];
        EACH_LANE(lane) score.of[lane] += term.weight * asked->slots[term.slot].of[lane];
    }
    return score;
}

static bool stays(const question *asked, const tn_link_record *link) {
    return tn_is_within(asked->catalog, asked->state, link->target) ||
           asked->catalog->states.items[link->target].entry == asked->state;
}

// Shuts the link wherever it would take an agent out of a state before that state's min_time, unless its tier is
// higher. A parent is not left by a move among the states below it.
static inline void respect_min_times(const question *asked, const tn_link_record *link, masks *open) {
    const tn_state_record *states = asked->catalog->states.items;
    const tn_state_record *target = &states[link->target];
    for (uint32_t held = asked->state; held != TN_NO_STATE; held = states[held].parent) {
        float min_time = states[held].min_time;
        if (!(min_time > 0) || target->tier > states[held].tier) continue;
        if (held != asked->state && tn_is_within(asked->catalog, target->entry, held)) return;
        const float *time = asked->slots[states[held].first_slot].of;
        EACH_LANE(lane) open->of[lane] &= ~mask(time[lane] < min_time);
    }
}

// The best candidate so far.
typedef struct ranking {
    masks link, tier;
    tn_lanes score;
} ranking;

static inline void rank(const question *asked, uint32_t index, ranking *restrict best) {
    const tn_link_record *link = &asked->catalog->links.items[index];
    int32_t tier = asked->catalog->states.items[link->target].tier;
    int32_t takes_ties = mask(stays(asked, link));
    masks open = run_gate(asked, link);
    if (!takes_ties) respect_min_times(asked, link, &open);
    tn_lanes score = score_of(asked, link);
    EACH_LANE(lane) {
        float own = score.of[lane];
        float rival = best->score.of[lane];
        int32_t by_score = mask(own > rival) | (mask(own == rival) & takes_ties);
        int32_t better = mask(tier > best->tier.of[lane]) | (mask(tier == best->tier.of[lane]) & by_score);
        int32_t wins = open.of[lane] & ~mask(isnan(own)) & (better | mask(best->link.of[lane] == NO_LINK));
        best->link.of[lane] = pick(wins, (int32_t)index, best->link.of[lane]);
        best->tier.of[lane] = pick(wins, tier, best->tier.of[lane]);
        best->score.of[lane] = wins ? own : rival;
    }
}

// Each lane's winning link, or NO_LINK.
static masks find_winners(const question *asked) {
    const tn_state_record *states = asked->catalog->states.items;
    ranking best = {0};
    EACH_LANE(lane) best.link.of[lane] = NO_LINK;
    for (uint32_t owner = asked->state; owner != TN_NO_STATE; owner = states[owner].parent) {
        for (uint32_t i = 0; i < states[owner].links.count; i++) rank(asked, states[owner].links.first + i, &best);
    }
    return best.link;
}

void tn_choose(const tn_catalog *catalog, uint32_t state, const tn_lanes *slots, uint32_t next[TN_LANES]) {
    const question asked = {catalog, state, slots};
    masks winners = find_winners(&asked);
    EACH_LANE(lane) {
        const tn_link_record *link = winners.of[lane] == NO_LINK ? NULL : &catalog->links.items[winners.of[lane]];
        next[lane] = !link || stays(&asked, link) ? state : catalog->states.items[link->target].entry;
    }
}

tn_verdict tn_judge(const tn_catalog *catalog, uint32_t state, const tn_lanes *slots, uint32_t link) {
    const question asked = {catalog, state, slots};
    const tn_link_record *record = &catalog->links.items[link];
    masks open = {{mask(true)}};
    if (!stays(&asked, record)) respect_min_times(&asked, record, &open);
    return (tn_verdict){
        .gate_holds = run_gate(&asked, record).of[0],
        .too_soon = !open.of[0],
        .stays = stays(&asked, record),
        .wins = find_winners(&asked).of[0] == (int32_t)link,
        .score = score_of(&asked, record).of[0],
    };
}

tn_being tn_evaluate(const tn_knowledge *knowledge, tn_being state, const tn_reading *readings, int count) {
    uint32_t current = knowledge ? tn_find_state(&knowledge->catalog, state) : TN_NO_STATE;
    if (current == TN_NO_STATE) return state;
    const tn_catalog *catalog = &knowledge->catalog;

    tn_lanes slots[TN_MOST_SOURCES];
    for (uint32_t slot = 0; slot < tn_slot_count(&catalog->states.items[current]); slot++) {
        tn_being source = tn_source_in(catalog, current, slot);
        slots[slot] = (tn_lanes){{NAN}};
        for (int i = 0; readings && i < count; i++) {
            if (readings[i].source.id == source.id) slots[slot].of[0] = readings[i].value;
        }
    }
    uint32_t next[TN_LANES];
    tn_choose(catalog, current, slots, next);
    return catalog->states.items[next[0]].being;
}
