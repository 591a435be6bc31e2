// The pure evaluator, driven by content alone.
#include "minds.h"

#include <math.h>
#include <stdio.h>

#define SENSORS                                                                                                   \
    "beings:\n  sensor: {$abstract: true, $concepts: [Sensor]}\n  state: {$abstract: true, $concepts: [State]}\n" \
    "  a: {$prototype: sensor}\n  b: {$prototype: sensor}\n  c: {$prototype: sensor}\n"

static heard diagnostics;

static tn_knowledge *bake_cleanly(const char *yaml) {
    diagnostics = (heard){0};
    tn_knowledge *knowledge = bake_text(yaml, &diagnostics);
    assert_silent(&diagnostics);
    return knowledge;
}

TEST(a_plain_machine_follows_its_first_open_link) {
    tn_knowledge *knowledge = bake_cleanly(
        SENSORS
        "  shut: {$prototype: state, StateLinks: {links: [{to: open, when: a == 1}, {to: broken, when: a >= 1}]}}\n"
        "  open: {$prototype: state, StateLinks: {links: [{to: shut, when: a != 1}]}}\n"
        "  broken: {$prototype: state}\n");
    assert_string_equal(next_state(knowledge, "shut", {"a", 0}), "shut");
    assert_string_equal(next_state(knowledge, "shut", {"a", 1}), "open");
    assert_string_equal(next_state(knowledge, "shut", {"a", 2}), "broken");
    assert_string_equal(next_state(knowledge, "open", {"a", 0}), "shut");
    assert_string_equal(next_state(knowledge, "broken", {"a", 0}), "broken");
    assert_string_equal(next_state(knowledge, "open", {"a", NAN}), "open");
    tn_knowledge_free(knowledge);
}

TEST(pure_utility_takes_the_best_score_and_a_tie_stays) {
    tn_knowledge *knowledge = bake_cleanly(
        SENSORS
        "  mind: {$prototype: state, StateLinks: {links: [{to: eat}, {to: sleep}, {to: play}]}}\n"
        "  want: {$abstract: true, $prototype: state, StateGroup: {parent: mind}}\n"
        "  eat: {$prototype: want, Desirability: {weights: [{sensor: a, weight: 2}]}}\n"
        "  sleep: {$prototype: want, Desirability: {weights: [{sensor: b, weight: 1}, {sensor: a, weight: -1}]}}\n"
        "  play: {$prototype: want, Desirability: {priority: 1}}\n");
    assert_string_equal(next_state(knowledge, "play", {"a", 1}, {"b", 0}), "eat");
    assert_string_equal(next_state(knowledge, "eat", {"a", 1}, {"b", 4}), "sleep");
    assert_string_equal(next_state(knowledge, "eat", {"a", 0}, {"b", 0}), "play");
    assert_string_equal(next_state(knowledge, "play", {"a", 0.5F}, {"b", 0}), "play");
    assert_string_equal(next_state(knowledge, "sleep", {"a", 0.5F}, {"b", 0}), "eat");
    assert_string_equal(next_state(knowledge, "eat", {"a", NAN}, {"b", 9}), "play");
    tn_knowledge_free(knowledge);
}

TEST(hysteresis_and_min_time_settle_a_hybrid_and_a_tier_still_interrupts) {
    tn_knowledge *knowledge = bake_cleanly(
        SENSORS
        "  mind:\n    $prototype: state\n    StateGroup: {default: idle}\n"
        "    StateLinks: {links: [{to: flee, when: b < 0.25}, {to: chase, when: a < 80 until 120}, {to: idle}]}\n"
        "  idle: {$prototype: state, StateGroup: {parent: mind}}\n"
        "  chase: {$prototype: idle, Desirability: {priority: 1}, StateGroup: {min_time: 2}}\n"
        "  flee: {$prototype: idle, StateGroup: {tier: 1}}\n"
        "  asleep: {$prototype: state, StateLinks: {links: [{to: mind}]}}\n");
    assert_string_equal(next_state(knowledge, "idle", {"a", 100}, {"b", 1}), "idle");
    assert_string_equal(next_state(knowledge, "idle", {"a", 79}, {"b", 1}), "chase");
    assert_string_equal(next_state(knowledge, "chase", {"a", 100}, {"b", 1}), "chase");
    assert_string_equal(next_state(knowledge, "chase", {"a", 121}, {"b", 1}, {"chase", 2}), "idle");
    assert_string_equal(next_state(knowledge, "chase", {"a", 121}, {"b", 1}, {"chase", 1.9F}), "chase");
    assert_string_equal(next_state(knowledge, "chase", {"a", 1}, {"b", 0}, {"chase", 0}), "flee");
    assert_string_equal(next_state(knowledge, "asleep", {"a", 0}), "idle");
    tn_knowledge_free(knowledge);
}

TEST(steps_toward_a_goal_take_the_furthest_that_is_possible) {
    tn_knowledge *knowledge =
        bake_cleanly(SENSORS "  has_key: {$prototype: sensor}\n  door_open: {$prototype: sensor}\n"
                             "  escape: {$prototype: state, StateLinks: {links: [\n"
                             "    {to: leave, when: door_open == 1}, {to: unlock, when: has_key == 1}, {to: fetch}]}}\n"
                             "  fetch: {$prototype: state, StateGroup: {parent: escape}}\n"
                             "  unlock: {$prototype: fetch, Desirability: {priority: 1}}\n"
                             "  leave: {$prototype: fetch, Desirability: {priority: 2}}\n");
    assert_string_equal(next_state(knowledge, "fetch", {"has_key", 0}, {"door_open", 0}), "fetch");
    assert_string_equal(next_state(knowledge, "fetch", {"has_key", 1}, {"door_open", 0}), "unlock");
    assert_string_equal(next_state(knowledge, "unlock", {"has_key", 0}, {"door_open", 0}), "fetch");
    assert_string_equal(next_state(knowledge, "fetch", {"has_key", 0}, {"door_open", 1}), "leave");
    tn_knowledge_free(knowledge);
}

// ---- Random gates, against their plain meaning ----

typedef struct gate {
    char text[2048];
    size_t length;
    tn_random random;
} gate;

enum { WORLDS = 27 }; // each of a, b and c is 0, 1 or 2

static float value_in(int world, uint32_t sensor) {
    int digit = (sensor == 0 ? world : sensor == 1 ? world / 3 : world / 9) % 3;
    return (float)digit;
}

static void put(gate *written, const char *text) {
    written->length +=
        (size_t)snprintf(written->text + written->length, sizeof written->text - written->length, "%s", text);
}

// Each of these writes a part of a gate, and returns a bit for each world in which it holds.
static uint32_t write_choice(gate *written, int depth);

static uint32_t write_comparison(gate *written) {
    static const char *const signs[] = {"<", "<=", ">", ">=", "==", "!="};
    uint32_t sensor = tn_random_below(&written->random, 3);
    uint32_t sign = tn_random_below(&written->random, 6);
    uint32_t threshold = tn_random_below(&written->random, 3);
    char text[32];
    (void)snprintf(text, sizeof text, "%c %s %u", "abc"[sensor], signs[sign], threshold);
    put(written, text);
    uint32_t holds = 0;
    for (int world = 0; world < WORLDS; world++) {
        float over = value_in(world, sensor) - (float)threshold;
        bool outcomes[] = {(over < 0), (over <= 0), (over > 0), (over >= 0), (over == 0), (over != 0)};
        holds |= (uint32_t)outcomes[sign] << world;
    }
    return holds;
}

static uint32_t write_term(gate *written, int depth) {
    uint32_t kind = tn_random_below(&written->random, depth ? 4 : 1);
    if (kind < 2) return write_comparison(written);
    put(written, kind == 2 ? "not " : "(");
    uint32_t holds = kind == 2 ? ~write_term(written, depth - 1) : write_choice(written, depth - 1);
    put(written, kind == 2 ? "" : ")");
    return holds;
}

static uint32_t write_choice(gate *written, int depth) {
    uint32_t any = 0;
    uint32_t all = write_term(written, depth);
    for (uint32_t more = tn_random_below(&written->random, 3); more; more--) {
        bool is_or = tn_random_below(&written->random, 2);
        put(written, is_or ? " or " : " and ");
        if (is_or) any |= all;
        all = (is_or ? UINT32_MAX : all) & write_term(written, depth);
    }
    return any | all;
}

TEST(a_random_gate_means_what_it_says) {
    for (uint64_t seed = 1; seed <= 100; seed++) {
        gate written = {.random = {seed}};
        uint32_t holds = write_choice(&written, 3);
        char yaml[4096];
        (void)snprintf(
            yaml, sizeof yaml,
            SENSORS
            "  no: {$prototype: state, StateLinks: {links: [{to: yes, when: '%s'}]}}\n  yes: {$prototype: state}\n",
            written.text);
        tn_knowledge *knowledge = bake_cleanly(yaml);
        for (int world = 0; world < WORLDS; world++) {
            const char *next = next_state(knowledge, "no", {"a", value_in(world, 0)}, {"b", value_in(world, 1)},
                                          {"c", value_in(world, 2)});
            if (strcmp(next, holds >> world & 1 ? "yes" : "no") != 0)
                fail_msg("'%s' is wrong in world %d", written.text, world);
        }
        tn_knowledge_free(knowledge);
    }
}

TEST(the_bake_refuses_unsound_states) {
    static const struct {
        const char *yaml;
        tn_status status;
        const char *words;
    } cases[] = {
        {SENSORS "  x: {$prototype: state, StateLinks: {links: [{to: x, when: aa > 1}]}}\n", TN_UNKNOWN_NAME, "aa"},
        {SENSORS "  x: {$prototype: state, StateLinks: {links: [{to: x, when: x > 1}]}}\n", TN_WRONG_ROLE, "Sensor"},
        {SENSORS "  x: {$prototype: state, StateLinks: {links: [{to: x, when: a >}]}}\n", TN_SYNTAX, "number"},
        {SENSORS "  x: {$prototype: state, StateLinks: {links: [{to: a}]}}\n", TN_WRONG_ROLE, "State"},
        {SENSORS
         "  x: {$prototype: state, StateGroup: {parent: y}}\n  y: {$prototype: state, StateGroup: {parent: x}}\n",
         TN_CYCLE, "parents"},
        {SENSORS "  x: {$prototype: state, StateGroup: {default: x}}\n", TN_CYCLE, "defaults"},
        {SENSORS "  x: {$prototype: sensor, Probe: {field: Brain.tim}}\n", TN_UNKNOWN_FIELD, "time"},
        {SENSORS "  x: {$prototype: sensor, Probe: {field: Brain.state}}\n", TN_WRONG_TYPE, "number"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        diagnostics = (heard){0};
        assert_null(bake_text(cases[i].yaml, &diagnostics));
        assert_int_equal(diagnostics.items[0].line >= 7, true);
        assert_heard(&diagnostics, cases[i].status, cases[i].words);
    }
}

RUN_TESTS(CASE(a_plain_machine_follows_its_first_open_link), CASE(pure_utility_takes_the_best_score_and_a_tie_stays),
          CASE(hysteresis_and_min_time_settle_a_hybrid_and_a_tier_still_interrupts),
          CASE(steps_toward_a_goal_take_the_furthest_that_is_possible), CASE(a_random_gate_means_what_it_says),
          CASE(the_bake_refuses_unsound_states))
