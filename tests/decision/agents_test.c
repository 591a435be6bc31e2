// Agents in a running game: entering and leaving states, grants, spawns, sensors and threads.
#include "minds.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Brain {
    tn_being state;
    float time;
} Brain;
typedef struct Mood {
    float value;
} Mood;
typedef struct Pace {
    float speed, stamina;
} Pace;
TN_DESCRIBE(Brain, TN_ASPECT, TN_FIELD_WITH(Brain, state, TN_REF, "State", NULL), TN_FIELD(Brain, time, TN_NUMBER));
TN_DESCRIBE(Mood, TN_ASPECT, TN_FIELD(Mood, value, TN_NUMBER));
TN_DESCRIBE(Pace, TN_ASPECT, TN_FIELD(Pace, speed, TN_NUMBER), TN_FIELD(Pace, stamina, TN_NUMBER));

static const char content[] =
    "aspects: {Mood: {value: number}, Pace: {speed: number, stamina: number}, Shield: {}}\n"
    "beings:\n"
    "  mood: {$concepts: [Sensor], Probe: {field: Mood.value}}\n"
    "  alarm: {$concepts: [Sensor]}\n"
    "  root:\n    $concepts: [State]\n    StateGroup: {default: calm}\n"
    "    StateLinks: {links: [{to: panic, when: alarm > 0}, {to: calm, when: mood == 0}, {to: fight, when: mood == "
    "1},\n"
    "      {to: lunge, when: mood == 2}]}\n"
    "  calm: {$concepts: [State], StateGroup: {parent: root}}\n"
    "  panic: {$prototype: calm, StateGroup: {tier: 1}, StateLinks: {links: [{to: calm, when: state_time >= 0.5}]}}\n"
    "  fight: {$prototype: calm, StateGroup: {default: circle}, Pace: {speed: 20}}\n"
    "  circle: {$concepts: [State], StateGroup: {parent: fight}}\n"
    "  lunge: {$prototype: circle, Pace: {speed: 90}, Shield: {}, SpawnOnEnter: {beings: [blade]}}\n"
    "  blade: {}\n"
    "  diary: {$concepts: [Behaviour]}\n"
    "  knight: {$concepts: [Agent], Brain: {state: root}, Mood: {value: 0}, Pace: {speed: 5, stamina: 9}, Script: "
    "{use: diary}}\n"
    "scenes: {yard: {hero: {$being: knight}}}\n";

typedef struct game {
    heard diagnostics;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_step *world;
    tn_entity hero;
    float alarm;
    atomic_int alarm_reads;
    char diary[256];
} game;

static float read_alarm(tn_step *step, tn_entity agent, void *user) {
    game *playing = user;
    playing->alarm_reads++;
    return tn_look(step, agent, Pace) ? playing->alarm : 0;
}

static void note(tn_step *step, char sign, tn_being state) {
    game *playing = step->user;
    size_t length = strlen(playing->diary);
    (void)snprintf(playing->diary + length, sizeof playing->diary - length, "%c%s ", sign,
                   tn_being_name(step->knowledge, state));
}

static void note_entry(tn_step *step, tn_entity self, tn_being state) {
    (void)self;
    note(step, '+', state);
}

static void note_exit(tn_step *step, tn_entity self, tn_being state) {
    (void)self;
    note(step, '-', state);
}

static game *start(int threads) {
    game *playing = calloc(1, sizeof *playing);
    playing->knowledge = bake_text(content, &playing->diagnostics);
    assert_silent(&playing->diagnostics);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){playing->knowledge, .threads = threads, .always_thread = true,
                                                    .log = log_into(&playing->diagnostics)});
    tn_add_decisions(setup, NULL);
    tn_add_sensor(setup,
                  &(tn_sensor_desc){.name = "alarm", .read = read_alarm, .user = playing, .reads = TN_TYPES(Pace)});
    tn_add_state_handler(setup, &(tn_state_handler_desc){"diary", note_entry, note_exit, playing});
    playing->runtime = tn_runtime_new(setup);
    assert_silent(&playing->diagnostics);
    playing->world = tn_writer(playing->runtime, NULL);
    playing->hero = tn_find_entity(playing->world, "hero");
    return playing;
}

static void finish(game *playing) {
    assert_silent(&playing->diagnostics);
    tn_runtime_free(playing->runtime);
    tn_knowledge_free(playing->knowledge);
    free(playing);
}

// Runs one tick in this mood, and gives the states that were left and entered.
static const char *tick_in_mood(game *playing, float mood) {
    tn_edit(playing->world, playing->hero, Mood)->value = mood;
    playing->diary[0] = '\0';
    assert_int_equal(tn_single_step(playing->runtime).status, TN_OK);
    return playing->diary;
}

static bool has_shield(const game *playing) {
    return tn_look_by_shape(playing->world, playing->hero, tn_find_shape(playing->knowledge, "Shield"));
}

TEST(states_are_entered_from_the_root_down_and_left_in_reverse) {
    game *playing = start(1);
    assert_string_equal(tick_in_mood(playing, 2), "+root +calm -calm +fight +lunge ");
    assert_string_equal(tick_in_mood(playing, 1), "");
    assert_string_equal(tick_in_mood(playing, 0), "-lunge -fight +calm ");
    assert_string_equal(tick_in_mood(playing, 1), "-calm +fight +circle ");
    assert_string_equal(tick_in_mood(playing, 2), "-circle +lunge ");
    assert_int_equal(playing->alarm_reads, 5);
    finish(playing);
}

TEST(grants_stack_and_are_put_back_and_other_fields_are_untouched) {
    game *playing = start(1);
    tick_in_mood(playing, 1);
    assert_true(tn_look(playing->world, playing->hero, Pace)->speed == 20);
    assert_false(has_shield(playing));
    tick_in_mood(playing, 2);
    assert_true(tn_look(playing->world, playing->hero, Pace)->speed == 90);
    assert_true(has_shield(playing));
    tn_entity blade = tn_first_child_of(playing->world, playing->hero);
    assert_string_equal(tn_being_name(playing->knowledge, tn_being_of(playing->world, blade)), "blade");

    tn_edit(playing->world, playing->hero, Pace)->stamina = 3;
    tick_in_mood(playing, 0);
    assert_memory_equal(tn_look(playing->world, playing->hero, Pace), (&(Pace){5, 3}), sizeof(Pace));
    assert_false(has_shield(playing));
    assert_false(tn_alive(playing->world, blade));
    finish(playing);
}

TEST(time_in_a_state_counts_whole_ticks) {
    game *playing = start(1);
    playing->alarm = 1;
    assert_contains(tick_in_mood(playing, 9), "+panic");
    playing->alarm = 0;
    int ticks = 1;
    while (!*tick_in_mood(playing, 9) && ticks < 100) {
        assert_true(tn_look(playing->world, playing->hero, Brain)->time == (float)(ticks / 60.0));
        ticks++;
    }
    assert_int_equal(ticks, 30);
    finish(playing);
}

TEST(writing_the_state_moves_the_agent_there) {
    game *playing = start(1);
    tick_in_mood(playing, 9);
    tn_edit(playing->world, playing->hero, Brain)->state = tn_find_being(playing->knowledge, "fight");
    assert_string_equal(tick_in_mood(playing, 9), "-calm +fight +circle ");
    assert_true(tn_look(playing->world, playing->hero, Pace)->speed == 20);
    finish(playing);
}

TEST(an_explanation_gives_each_candidate) {
    game *playing = start(1);
    tick_in_mood(playing, 1);
    gathered text = {0};
    assert_int_equal(tn_explain(playing->world, playing->hero, TN_EXPLANATION_TEXT, output_into(&text)), TN_OK);
    static const char *const parts[] = {"circle", "panic", "alarm > 0", "mood == 1", "lunge"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) assert_contains(text.text, parts[i]);
    free(text.text);
    finish(playing);
}

TEST(a_sensor_with_no_provider_fails_the_set_up) {
    static heard diagnostics;
    tn_knowledge *knowledge = bake_text(content, &diagnostics);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){knowledge, .log = log_into(&diagnostics)});
    tn_add_decisions(setup, NULL);
    assert_null(tn_runtime_new(setup));
    assert_heard(&diagnostics, TN_NO_PROVIDER, "alarm");
    tn_knowledge_free(knowledge);
}

static uint64_t hash_of_a_crowd(int threads) {
    enum { CROWD = 9000 };
    static tn_entity crowd[CROWD];
    game *playing = start(threads);
    tn_spawn_with(playing->world,
                  &(tn_spawn_desc){tn_find_being(playing->knowledge, "knight"), CROWD, .entities = crowd});
    tn_random random = {7};
    for (int tick = 0; tick < 4; tick++) {
        for (int i = 0; i < CROWD; i++)
            tn_edit(playing->world, crowd[i], Mood)->value = (float)tn_random_below(&random, 4);
        tick_in_mood(playing, 0);
    }
    assert_int_equal(playing->alarm_reads, 4 * (CROWD + 1));
    uint64_t hash = tn_hash(playing->runtime);
    finish(playing);
    return hash;
}

TEST(a_crowd_decides_alike_on_any_number_of_threads) {
    assert_int_equal(hash_of_a_crowd(1), hash_of_a_crowd(4));
}

RUN_TESTS(CASE(states_are_entered_from_the_root_down_and_left_in_reverse),
          CASE(grants_stack_and_are_put_back_and_other_fields_are_untouched), CASE(time_in_a_state_counts_whole_ticks),
          CASE(writing_the_state_moves_the_agent_there), CASE(an_explanation_gives_each_candidate),
          CASE(a_sensor_with_no_provider_fails_the_set_up), CASE(a_crowd_decides_alike_on_any_number_of_threads))
