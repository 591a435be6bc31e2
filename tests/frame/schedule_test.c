// The order of systems, and the order of entities within one.
#include "game.h"

#include <stdlib.h>

static void assert_schedule_says(tn_schedule_format format, const char *words) {
    gathered document = {0};
    assert_int_equal(tn_write_schedule(game.runtime, format, output_into(&document)), TN_OK);
    assert_contains(document.text, words);
    free(document.text);
}

#define DECLARE(system, ...) ADD_SYSTEM(.name = (system), .run = do_nothing, __VA_ARGS__)

TEST(eight_systems_make_six_waves) {
    DECLARE("InputCapture", .writes = TN_TYPES(InputSnapshot));
    DECLARE("Friction", .writes = TN_TYPES(Velocity));
    DECLARE("Decision", .writes = TN_TYPES(Brain));
    DECLARE("SpeedClamp", .writes = TN_TYPES(Velocity));
    DECLARE("Movement", .reads = TN_TYPES(Velocity), .writes = TN_TYPES(Position), .sentence = "Things \"move\".",
            .kind = TN_CLOCKWORK);
    DECLARE("Overlap", .reads = TN_TYPES(Position), .publishes = TN_TYPES(Hit));
    DECLARE("Strike", .consumes = TN_TYPES(Hit), .writes = TN_TYPES(Health));
    DECLARE("Health", .reads = TN_TYPES(Health), .publishes = TN_TYPES(Death));
    start();
    assert_schedule_says(TN_SCHEDULE_JSON, "[[\"InputCapture\", \"Friction\", \"Decision\"], [\"SpeedClamp\"], "
                                           "[\"Movement\"], [\"Overlap\"], [\"Strike\"], [\"Health\"]]");
    assert_schedule_says(TN_SCHEDULE_TEXT, "Movement (clockwork): Things \"move\".");
    assert_schedule_says(TN_SCHEDULE_TEXT, "waits because SpeedClamp writes Velocity, which Movement reads");
    assert_schedule_says(TN_SCHEDULE_TEXT, "waits because Overlap publishes Hit, which Strike consumes");
    assert_schedule_says(TN_SCHEDULE_DOT, "tooltip=\"Things \\\"move\\\".\"");
}

TEST(hard_edges_outrank_the_order_of_registration) {
    DECLARE("Last", .after = {"Hears"});
    DECLARE("Hears", .consumes = TN_TYPES(Hit));
    DECLARE("Free", .reads = TN_TYPES(Health));
    DECLARE("Says", .publishes = TN_TYPES(Hit));
    start();
    assert_schedule_says(TN_SCHEDULE_JSON, "[[\"Free\", \"Says\"], [\"Hears\"], [\"Last\"]]");
}

TEST(spawners_conflict_and_a_destroyer_divides_the_waves) {
    DECLARE("Sows", .spawns = true);
    DECLARE("SowsToo", .spawns = true);
    DECLARE("Recalls", .previous = TN_TYPES(Position));
    DECLARE("Moves", .writes = TN_TYPES(Position));
    DECLARE("Reaps", .destroys = true);
    DECLARE("Scores", .writes = TN_TYPES(Score));
    DECLARE("Avoids", .query.without = TN_TYPES(Health));
    DECLARE("Heals", .writes = TN_TYPES(Health));
    DECLARE("Alone", .exclusive = true);
    start();
    assert_schedule_says(TN_SCHEDULE_JSON, "[[\"Sows\", \"Recalls\", \"Moves\"], [\"SowsToo\", \"Reaps\"], "
                                           "[\"Scores\", \"Avoids\"], [\"Heals\"], [\"Alone\"]]");
}

TEST(a_cycle_is_refused_with_the_reason_for_each_edge) {
    DECLARE("Bystander", .after = {"Strike"});
    DECLARE("Strike", .consumes = TN_TYPES(Hit));
    DECLARE("Overlap", .publishes = TN_TYPES(Hit), .after = {"Strike"});
    assert_refused(TN_CYCLE, "Strike waits for Overlap, because Overlap publishes Hit, which Strike consumes; "
                             "Overlap waits for Strike, because Overlap names Strike in `after`");
}

// ---- The convoy ----

enum { VEHICLES = 6, SPEED = 10, GAP = 3 };

// With `user` set, a trailer follows where the one ahead was at the start of the step.
static void tow(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Position *at = tn_write(&batch, Position);
        const After *hitch = tn_read(&batch, After);
        for (int i = 0; i < batch.count; i++) {
            if (!hitch) {
                at[i].x += SPEED * batch.dt;
            } else if (step->user) {
                at[i].x = tn_previous(step, hitch[i].entity, Position)->x - GAP;
            } else {
                at[i].x = tn_look(step, hitch[i].entity, Position)->x - GAP;
            }
        }
    }
}

static float lag_of_the_last_trailer(bool recalls, const int *spawn_order) {
    set_up_again((tn_setup_desc){0});
    ADD_SYSTEM(.name = "Tow", .run = tow, .user = recalls ? &game : NULL, .ordered = !recalls,
               .writes = TN_TYPES(Position), .previous = TN_TYPES(Position), .query.optional = TN_TYPES(After));
    start();
    for (int i = 0; i < VEHICLES; i++) game.cast[spawn_order[i]] = spawn(being_rock);
    for (int i = 1; i < VEHICLES; i++) {
        tn_grant(game.writer, game.cast[i], After, &(After){game.cast[i - 1]});
        tn_edit(game.writer, game.cast[i], Position)->x = (float)(-GAP * i);
    }
    play(60);
    float truck = tn_look(game.writer, game.cast[0], Position)->x;
    assert_float_equal(truck, SPEED, 0.001);
    return truck - GAP * (VEHICLES - 1) - tn_look(game.writer, game.cast[VEHICLES - 1], Position)->x;
}

TEST(the_convoy_lags_only_on_previous_values) {
    static const int orders[][VEHICLES] = {{0, 1, 2, 3, 4, 5}, {5, 4, 3, 2, 1, 0}, {3, 0, 5, 1, 4, 2}};
    for (int i = 0; i < 3; i++) {
        assert_float_equal(lag_of_the_last_trailer(false, orders[i]), 0, 0.001);
        assert_float_equal(lag_of_the_last_trailer(true, orders[i]), 0.833, 0.001);
    }
}

static void call_the_roll(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);)
        tell("%d", (int)tn_spawn_order_of(step, tn_entity_at(&batch, 0)));
}

TEST(parents_come_first_and_a_cycle_of_prerequisites_is_broken) {
    ADD_SYSTEM(.name = "Roll", .run = call_the_roll, .ordered = true, .reads = TN_TYPES(Position));
    start();
    for (int i = 1; i <= 4; i++) game.cast[i] = spawn(i % 2 ? being_cart : being_rock);
    tn_set_parent(game.writer, game.cast[1], game.cast[3]);
    play(1);
    assert_story("3 1 2 4");
    tn_grant(game.writer, game.cast[3], After, &(After){game.cast[1]});
    assert_int_equal(tn_single_step(game.runtime).status, TN_CYCLE);
    assert_heard(&game.diagnostics, TN_CYCLE, "form a cycle");
    assert_story("3 1 2 4");
}

static void note_timing(UNUSED void *user, const tn_timing *timing) {
    assert_true(timing->start && timing->start <= timing->end);
    if (timing->name[0] < 'a') tell("%s/%s/%d", timing->world, timing->name, (int)timing->tick);
}

TEST(a_tracer_hears_of_each_system_share_and_bridge) {
    set_up_again((tn_setup_desc){.tracer.record = note_timing, .threads = 2, .always_thread = true});
    ADD_WORLD(.name = "view", .group = TN_POST_FRAME, .presentation = true);
    DECLARE("Shares", .writes = TN_TYPES(Position), .parallel = true, .share_size = 1);
    DECLARE("Draws", .world = "view");
    ADD_BRIDGE(.name = "Shows", .to = "view");
    start();
    assert_story("game/Shows/0");
    spawn(being_rock);
    spawn(being_rock);
    play(1);
    assert_story("game/Shares/1 game/Shares/1 game/Shows/1 view/Draws/1");
    assert_schedule_says(TN_SCHEDULE_DOT, "w0 -> w1 [style=dashed, label=\"Shows\"]");
}

RUN_TESTS(GAME_CASE(eight_systems_make_six_waves), GAME_CASE(hard_edges_outrank_the_order_of_registration),
          GAME_CASE(spawners_conflict_and_a_destroyer_divides_the_waves),
          GAME_CASE(a_cycle_is_refused_with_the_reason_for_each_edge),
          GAME_CASE(the_convoy_lags_only_on_previous_values),
          GAME_CASE(parents_come_first_and_a_cycle_of_prerequisites_is_broken),
          GAME_CASE(a_tracer_hears_of_each_system_share_and_bridge))
