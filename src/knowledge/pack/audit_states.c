// The audit of compiled states, their links and their gates.
#include "audit.h"

#include "knowledge/states.h"

static bool has_sound_sources(tn_audit *audit, const tn_state_record *state) {
    const tn_catalog *catalog = audit->catalog;
    if (!tn_within(state->sources, catalog->indexes.count) || !tn_spend(audit, state->sources.count) ||
        !tn_within((tn_range){state->first_slot, state->sources.count}, TN_MOST_SOURCES)) {
        return false;
    }
    for (uint32_t i = 0; i < state->sources.count; i++) {
        uint32_t source = catalog->indexes.items[state->sources.first + i];
        if (source == 0 || source >= catalog->beings.count) return false;
    }
    if (state->min_time <= 0) return true;
    return state->sources.count > 0 && catalog->indexes.items[state->sources.first] == state->being.id;
}

// Depth falls by one with each step upward, so parents cannot loop.
static bool has_sound_parent(const tn_catalog *catalog, const tn_state_record *state) {
    if (state->parent == TN_NO_STATE) return state->depth == 0 && state->first_slot == 0;
    if (state->parent >= catalog->states.count || state->depth == 0 || state->depth >= TN_MOST_STATE_DEPTH)
        return false;
    const tn_state_record *parent = &catalog->states.items[state->parent];
    return parent->depth == state->depth - 1 && state->first_slot == tn_slot_count(parent);
}

static bool is_sound_link(tn_audit *audit, const tn_link_record *link, uint32_t slot_count) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = link->target < catalog->states.count && tn_is_text(audit, link->gate) &&
                 tn_within(link->tests, catalog->tests.count) && link->tests.count <= TN_MOST_GATE_TESTS &&
                 tn_within(link->weights, catalog->weights.count) &&
                 tn_spend(audit, 1 + (uint64_t)link->tests.count + link->weights.count);
    for (uint32_t i = 0; sound && i < link->tests.count; i++) {
        const tn_test_record *test = &catalog->tests.items[link->tests.first + i];
        sound = test->slot < slot_count && test->if_true > i && test->if_true <= link->tests.count + 1 &&
                test->if_false > i && test->if_false <= link->tests.count + 1;
    }
    for (uint32_t i = 0; sound && i < link->weights.count; i++) {
        sound = catalog->weights.items[link->weights.first + i].slot < slot_count;
    }
    return sound;
}

static bool is_sound_state(tn_audit *audit, const tn_state_record *state, uint32_t lowest_being) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = state->being.id >= lowest_being && state->being.id < catalog->beings.count &&
                 state->entry < catalog->states.count && has_sound_parent(catalog, state) &&
                 has_sound_sources(audit, state) && tn_within(state->links, catalog->links.count);
    for (uint32_t i = 0; sound && i < state->links.count; i++) {
        sound = is_sound_link(audit, &catalog->links.items[state->links.first + i], tn_slot_count(state));
    }
    return sound;
}

static bool has_few_timed_parents(const tn_catalog *catalog, const tn_state_record *state) {
    uint32_t timed = 0;
    while (state->parent != TN_NO_STATE) {
        state = &catalog->states.items[state->parent];
        timed += state->min_time > 0;
    }
    return timed <= TN_MOST_TIMED_PARENTS;
}

bool tn_audit_states(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    const tn_state_record *states = catalog->states.items;
    bool sound = true;
    for (uint32_t i = 0; sound && i < catalog->states.count; i++) {
        sound = is_sound_state(audit, &states[i], i == 0 ? 1 : states[i - 1].being.id + 1);
    }
    for (uint32_t i = 0; sound && i < catalog->states.count; i++) sound = has_few_timed_parents(catalog, &states[i]);
    return tn_require(audit, sound, "a state, a link or a gate is unsound");
}
