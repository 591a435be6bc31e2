// An agent: the states that it can reach, and how it weighs them now.
#include "inspector.h"

#include "frame/binding.h"
#include "knowledge/states.h"

#include <tenet/decision.h>

enum { MOST_STATES = 64 };

typedef struct graph {
    const tn_catalog *catalog;
    uint32_t states[MOST_STATES], count;
} graph;

static void include(graph *reached, uint32_t state) {
    for (uint32_t i = 0; i < reached->count; i++) {
        if (reached->states[i] == state) return;
    }
    if (state != TN_NO_STATE && reached->count < MOST_STATES) reached->states[reached->count++] = state;
}

static void explore(graph *reached) {
    for (uint32_t i = 0; i < reached->count; i++) {
        const tn_state_record *state = &reached->catalog->states.items[reached->states[i]];
        include(reached, state->parent);
        include(reached, state->entry);
        for (uint32_t link = 0; link < state->links.count; link++) {
            include(reached, reached->catalog->links.items[state->links.first + link].target);
        }
    }
}

static const char *name_of(const tn_knowledge *knowledge, uint32_t state) {
    return state == TN_NO_STATE ? NULL : tn_being_name(knowledge, knowledge->catalog.states.items[state].being);
}

static void put_state(tn_json *json, const tn_knowledge *knowledge, uint32_t index) {
    const tn_state_record *state = &knowledge->catalog.states.items[index];
    tn_json_begin_object(json, NULL);
    tn_json_string(json, "name", name_of(knowledge, index));
    tn_json_string(json, "parent", name_of(knowledge, state->parent));
    tn_json_begin_array(json, "links");
    for (uint32_t i = 0; i < state->links.count; i++) {
        tn_json_string(json, NULL, name_of(knowledge, knowledge->catalog.links.items[state->links.first + i].target));
    }
    tn_json_end_array(json);
    tn_json_end_object(json);
}

static uint32_t state_of(const tn_step *step, tn_entity agent) {
    tn_field_place place;
    if (tn_locate_field(step->knowledge, "Brain.state", tn_log_nowhere(), &place)) return TN_NO_STATE;
    const char *brain = tn_look_by_shape(step, agent, place.shape);
    tn_being state = {0};
    if (brain) memcpy(&state, brain + place.offset, sizeof state);
    return tn_find_state(&step->knowledge->catalog, state);
}

int tn_answer_agent(tn_question *question) {
    tn_entity agent;
    tn_step *step = tn_asked_entity(question, &agent);
    graph reached = {.catalog = &question->knowledge->catalog};
    if (step) include(&reached, state_of(step, agent));
    tn_json *json = &question->json;
    tn_json_begin_object(json, NULL);
    tn_buffer *out = tn_json_value(json, "explanation");
    if (!reached.count || tn_explain(step, agent, TN_EXPLANATION_JSON, tn_output_into(out))) {
        return tn_decline(question, TN_HTTP_NOT_FOUND, "This entity is not an agent in a state.");
    }
    explore(&reached);
    (void)tn_sort_distinct(reached.states, reached.count);
    tn_json_begin_array(json, "states");
    for (uint32_t i = 0; i < reached.count; i++) put_state(json, question->knowledge, reached.states[i]);
    tn_json_end_array(json);
    tn_json_end_object(json);
    return TN_HTTP_OK;
}
