// Why an agent does what it does: every candidate, with its sensor values, its gate's result and its score.
#include "decisions.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <math.h>

typedef struct explanation {
    const tn_catalog *catalog;
    tn_buffer out;
    bool json;
    uint32_t state;
    float time;
    const tn_lanes *slots;
} explanation;

// Content's text must not steer the terminal that shows it.
static void put_text(explanation *why, const char *text) {
    if (why->json) {
        tn_put_json_string(&why->out, text);
        return;
    }
    for (const char *end = text + strlen(text), *start = text; text < end; start = text) {
        uint32_t character = tn_utf8_next(&text, end);
        bool plain = character != TN_NOT_UTF8 && !tn_is_control(character);
        tn_put_bytes(&why->out, plain ? start : " ", plain ? (size_t)(text - start) : 1);
    }
}

static void put_being(explanation *why, const char *before, tn_being being) {
    tn_put(&why->out, before);
    put_text(why, tn_catalog_text(why->catalog, why->catalog->beings.items[being.id].name));
}

static void put_state(explanation *why, const char *before, uint32_t state) {
    put_being(why, before, why->catalog->states.items[state].being);
}

static void put_number(explanation *why, const char *before, float number) {
    tn_put(&why->out, before);
    if (why->json && !isfinite(number)) {
        tn_put(&why->out, "null");
    } else {
        tn_put_number(&why->out, number);
    }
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

static void put_readings(explanation *why, const tn_link_record *link, const char *before, const char *equals) {
    for (uint32_t slot = 0; slot < tn_slot_count(&why->catalog->states.items[why->state]); slot++) {
        if (!uses_slot(why->catalog, link, slot)) continue;
        put_being(why, before, tn_source_in(why->catalog, why->state, slot));
        put_number(why, equals, why->slots[slot].of[0]);
        before = ", ";
    }
}

static const char *outcome_of(tn_verdict verdict) {
    if (verdict.wins) return "wins";
    if (!verdict.gate_holds) return "gate fails";
    if (isnan(verdict.score)) return "no score";
    return verdict.too_soon ? "too soon" : "outranked";
}

static void put_candidate_as_text(explanation *why, const tn_link_record *link, tn_verdict verdict) {
    tn_put_format(&why->out, "  %-10s", outcome_of(verdict));
    put_state(why, "  ", link->target);
    tn_put_format(&why->out, ": tier %d", why->catalog->states.items[link->target].tier);
    put_number(why, ", score ", verdict.score);
    if (link->tests.count) tn_put(&why->out, ", when ");
    put_text(why, tn_catalog_text(why->catalog, link->gate));
    put_readings(why, link, "; ", " = ");
    tn_put(&why->out, "\n");
}

static void put_candidate_as_json(explanation *why, uint32_t owner, const tn_link_record *link, tn_verdict verdict) {
    put_state(why, "\n  {\"from\": ", owner);
    put_state(why, ", \"to\": ", link->target);
    tn_put(&why->out, ", \"when\": ");
    put_text(why, tn_catalog_text(why->catalog, link->gate));
    tn_put(&why->out, ", \"sensors\": {");
    put_readings(why, link, "", ": ");
    tn_put_format(&why->out, "}, \"gate\": %s, \"tier\": %d", verdict.gate_holds ? "true" : "false",
                  why->catalog->states.items[link->target].tier);
    put_number(why, ", \"score\": ", verdict.score);
    tn_put_format(&why->out, ", \"outcome\": \"%s\"}", outcome_of(verdict));
}

static void put_explanation(explanation *why) {
    const tn_state_record *states = why->catalog->states.items;
    uint32_t next[TN_LANES];
    tn_choose(why->catalog, why->state, why->slots, next);
    put_state(why, why->json ? "{\"state\": " : "In ", why->state);
    put_number(why, why->json ? ", \"time\": " : " for ", why->time);
    if (why->json || next[0] != why->state) put_state(why, why->json ? ", \"next\": " : " s, and goes to ", next[0]);
    if (!why->json && next[0] == why->state) tn_put(&why->out, " s, and stays");
    tn_put(&why->out, why->json ? ", \"candidates\": [" : ".\n");

    const char *separator = "";
    for (uint32_t owner = why->state; owner != TN_NO_STATE; owner = states[owner].parent) {
        for (uint32_t i = 0; i < states[owner].links.count; i++) {
            uint32_t link = states[owner].links.first + i;
            tn_verdict verdict = tn_judge(why->catalog, why->state, why->slots, link);
            if (why->json) {
                tn_put(&why->out, separator);
                put_candidate_as_json(why, owner, &why->catalog->links.items[link], verdict);
            } else {
                put_candidate_as_text(why, &why->catalog->links.items[link], verdict);
            }
            separator = ",";
        }
    }
    if (why->json) tn_put(&why->out, "]}\n");
}

typedef struct sensing {
    const tn_decisions *decisions;
    const tn_crowd *crowd;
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
    tn_crowd alone = {decisions->catalog->states.items[state].entry, 1, {agent}, {{brain->time}}};
    tn_lanes slots[TN_MOST_SOURCES];
    // Asking why must not change the game, whatever a sensor tries.
    tn_run_as_reader(step, "a sensor", read_sources, &(sensing){decisions, &alone, slots});

    explanation why = {decisions->catalog,
                       {.allocator = &decisions->allocator, .output = output},
                       format == TN_EXPLANATION_JSON,
                       alone.state,
                       alone.time.of[0],
                       slots};
    put_explanation(&why);
    return tn_buffer_finish(&why.out);
}
