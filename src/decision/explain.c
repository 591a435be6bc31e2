// Why an agent does what it does: every candidate, with its sensor values, its gate's result and its score.
#include "decisions.h"

#include "base/json.h"
#include "base/utf8.h"

#include <math.h>

typedef struct explanation {
    const tn_catalog *catalog;
    tn_buffer out;
    tn_json json;
    uint32_t state;
    float time;
    const tn_lanes *slots;
} explanation;

static const char *being_name(const explanation *why, tn_being being) {
    return tn_catalog_text(why->catalog, why->catalog->beings.items[being.id].name);
}

static const char *state_name(const explanation *why, uint32_t state) {
    return being_name(why, why->catalog->states.items[state].being);
}

static bool uses_slot(const tn_catalog *catalog, const tn_link_record *link, uint32_t slot) {
    for (uint32_t i = 0; i < link->tests.count; i++) {
        if (catalog->tests.items[link->tests.first + i].slot == slot) return true;
    }
    for (uint32_t i = 0; i < link->weights.count; i++) {
        if (catalog->weights.items[link->weights.first + i].slot == slot) return true;
    }
    return false;
}

static const char *outcome_of(tn_verdict verdict) {
    if (verdict.wins) return "wins";
    if (!verdict.gate_holds) return "gate fails";
    if (isnan(verdict.score)) return "no score";
    return verdict.too_soon ? "too soon" : "outranked";
}

typedef void candidate_writer(explanation *why, uint32_t owner, const tn_link_record *link, tn_verdict verdict);

static void put_candidates(explanation *why, candidate_writer *put) {
    const tn_state_record *states = why->catalog->states.items;
    for (uint32_t owner = why->state; owner != TN_NO_STATE; owner = states[owner].parent) {
        for (uint32_t i = 0; i < states[owner].links.count; i++) {
            uint32_t link = states[owner].links.first + i;
            put(why, owner, &why->catalog->links.items[link], tn_judge(why->catalog, why->state, why->slots, link));
        }
    }
}

// ---- Text ----

// Content's text must not steer the terminal that shows it.
static void put_text(explanation *why, const char *before, const char *text) {
    tn_put(&why->out, before);
    for (const char *end = text + strlen(text), *start = text; text < end; start = text) {
        uint32_t character = tn_utf8_next(&text, end);
        bool plain = character != TN_NOT_UTF8 && !tn_is_control(character);
        tn_put_bytes(&why->out, plain ? start : " ", plain ? (size_t)(text - start) : 1);
    }
}

static void put_number(explanation *why, const char *before, float number) {
    tn_put(&why->out, before);
    tn_put_number(&why->out, number);
}

static void put_candidate_as_text(explanation *why, uint32_t owner, const tn_link_record *link, tn_verdict verdict) {
    (void)owner;
    tn_put_format(&why->out, "  %-10s", outcome_of(verdict));
    put_text(why, "  ", state_name(why, link->target));
    tn_put_format(&why->out, ": tier %d", why->catalog->states.items[link->target].tier);
    put_number(why, ", score ", verdict.score);
    put_text(why, link->tests.count ? ", when " : "", tn_catalog_text(why->catalog, link->gate));
    const char *before = "; ";
    for (uint32_t slot = 0; slot < tn_slot_count(&why->catalog->states.items[why->state]); slot++) {
        if (!uses_slot(why->catalog, link, slot)) continue;
        put_text(why, before, being_name(why, tn_source_in(why->catalog, why->state, slot)));
        put_number(why, " = ", why->slots[slot].of[0]);
        before = ", ";
    }
    tn_put(&why->out, "\n");
}

static void put_as_text(explanation *why, uint32_t next) {
    put_text(why, "In ", state_name(why, why->state));
    put_number(why, " for ", why->time);
    if (next == why->state) {
        tn_put(&why->out, " s, and stays");
    } else {
        put_text(why, " s, and goes to ", state_name(why, next));
    }
    tn_put(&why->out, ".\n");
    put_candidates(why, put_candidate_as_text);
}

// ---- JSON ----

static void put_candidate_as_json(explanation *why, uint32_t owner, const tn_link_record *link, tn_verdict verdict) {
    tn_json *json = &why->json;
    tn_json_break(json, 2);
    tn_json_begin_object(json, NULL);
    tn_json_string(json, "from", state_name(why, owner));
    tn_json_string(json, "to", state_name(why, link->target));
    tn_json_string(json, "when", tn_catalog_text(why->catalog, link->gate));
    tn_json_begin_object(json, "sensors");
    for (uint32_t slot = 0; slot < tn_slot_count(&why->catalog->states.items[why->state]); slot++) {
        if (!uses_slot(why->catalog, link, slot)) continue;
        tn_json_number(json, being_name(why, tn_source_in(why->catalog, why->state, slot)), why->slots[slot].of[0]);
    }
    tn_json_end_object(json);
    tn_json_bool(json, "gate", verdict.gate_holds);
    tn_json_integer(json, "tier", why->catalog->states.items[link->target].tier);
    tn_json_number(json, "score", verdict.score);
    tn_json_string(json, "outcome", outcome_of(verdict));
    tn_json_end_object(json);
}

static void put_as_json(explanation *why, uint32_t next) {
    tn_json *json = &why->json;
    tn_json_begin_object(json, NULL);
    tn_json_string(json, "state", state_name(why, why->state));
    tn_json_number(json, "time", why->time);
    tn_json_string(json, "next", state_name(why, next));
    tn_json_begin_array(json, "candidates");
    put_candidates(why, put_candidate_as_json);
    tn_json_end_array(json);
    tn_json_end_object(json);
    tn_put(&why->out, "\n");
}

// ---- Asking ----

typedef struct sensing {
    const tn_decisions *decisions;
    const tn_agent_batch *crowd;
    tn_lanes *slots;
} sensing;

static void read_sources(tn_step *step, void *user) {
    const sensing *asked = user;
    tn_read_sources(asked->decisions, step, asked->crowd, asked->slots);
}

tn_status tn_explain(tn_step *step, tn_entity agent, tn_explanation_format format, tn_output output) {
    if (!step || !output.write) return TN_BAD_ARGUMENT;
    const tn_log *log = &tn_describe_setup(tn_setup_of(step))->log;
    if (!tn_is_exclusive(step)) return tn_fail(log, TN_WRONG_PLACE, "only exclusive code or a writer may explain");
    if (!tn_alive(step, agent)) return tn_fail(log, TN_STALE_HANDLE, "there is nothing to explain: the entity is gone");
    const tn_decisions *decisions = tn_decisions_in(step);
    const Brain *brain = decisions ? tn_look(step, agent, Brain) : NULL;
    uint32_t state = brain ? tn_state_of(decisions, brain->state) : TN_NO_STATE;
    if (state == TN_NO_STATE) {
        return tn_fail(log, TN_WRONG_ROLE, "there is nothing to explain: the entity is not an agent in a state");
    }
    // Before its first step, an agent has yet to go through its state's default.
    tn_agent_batch alone = {decisions->catalog->states.items[state].entry, 1, {agent}, {{brain->time}}};
    tn_lanes slots[TN_MOST_SOURCES];
    // Asking why must not change the game, whatever a sensor tries.
    tn_run_as_reader(step, "a sensor", read_sources, &(sensing){decisions, &alone, slots});

    explanation why = {decisions->catalog, {.allocator = &decisions->allocator, .output = output},
                       {.out = &why.out},  alone.state,
                       alone.time.of[0],   slots};
    uint32_t next[TN_LANES];
    tn_choose(why.catalog, why.state, slots, next);
    if (format == TN_EXPLANATION_JSON) {
        put_as_json(&why, next[0]);
    } else {
        put_as_text(&why, next[0]);
    }
    return tn_buffer_finish(&why.out);
}
