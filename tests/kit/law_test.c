// The sentences of the kit's law that the other tests do not already lean on.
#include "arena.h"

#include <tenet/decision.h>

#include <math.h>
#include <stdlib.h>

TEST(intent_accelerates_to_the_clamp_and_friction_stops) {
    arena *played = open_arena(PLACE("hero: {$being: hero, Position: {x: 40, y: 40}}"));
    tilt_stick(played, 1, 1);
    play(played, 3);
    assert_float_equal(part_of(played, "hero", Velocity)->x, 30 / sqrtf(2), 0.01F);
    play(played, 20);
    assert_float_equal(part_of(played, "hero", Velocity)->y, 60 / sqrtf(2), 0.01F);
    tilt_stick(played, 0, 0);
    play(played, 7);
    assert_float_equal(part_of(played, "hero", Velocity)->x, 0, 0);
    assert_float_equal(part_of(played, "hero", Orientation)->y, 1 / sqrtf(2), 0.01F);
    close_arena(played);
}

TEST(bodies_on_one_spot_push_apart) {
    arena *played = open_arena(
        PLACE("one: {$being: dummy, Position: {x: 60, y: 60}}, other: {$being: dummy, Position: {x: 60, y: 60}}"));
    play(played, 60);
    const Position *one = part_of(played, "one", Position);
    const Position *other = part_of(played, "other", Position);
    assert_true(hypotf(one->x - other->x, one->y - other->y) >= 7.9F);
    close_arena(played);
}

// The count leaves a tail after the last whole vector, and the values reach from the least float to near the greatest.
static uint64_t hash_of_motion(bool no_avx2) {
    const float scales[] = {0, 1e-42F, 1e-20F, 1e-3F, 1, 70, 1e18F};
    enum { SCALES = sizeof scales / sizeof *scales };
    arena *played = open_arena("{}", .no_avx2 = no_avx2);
    tn_random chance = {5};
    for (int i = 0; i < SCALES * SCALES * SCALES; i++) {
        tn_entity body = spawn_at(played, "dummy", 1000 + 40 * (float)i, 1000);
        float part = tn_random_fraction(&chance) - 0.5F;
        tn_grant(played->game, body, Velocity, &(Velocity){scales[i % SCALES] * part, -scales[i % SCALES]});
        tn_grant(played->game, body, Intent,
                 &(Intent){-scales[i / SCALES % SCALES], scales[i / SCALES % SCALES] * part});
        tn_edit(played->game, body, MovementProfile)->speed = scales[i / SCALES / SCALES];
    }
    play(played, 3);
    uint64_t hash = tn_hash(played->runtime);
    close_arena(played);
    return hash;
}

TEST(motion_has_the_same_bits_with_and_without_avx2) {
    assert_int_equal(hash_of_motion(false), hash_of_motion(true));
}

// A blow strikes in every step for a second.
static float health_left(const char *change) {
    arena *played = open_arena(change);
    play(played, 60);
    float left = part_of(played, "target", HealthPool)->current;
    close_arena(played);
    return left;
}

#define BEATEN(overrides)                                                                                 \
    PLACE("blow: {$being: blow, Position: {x: 60, y: 60}, Side: {name: heroes}, Lifespan: {seconds: 9}, " \
          "StrikeDef: {damage: 1, interval: 0, knockback: 0}}, "                                          \
          "target: {$being: dummy, Position: {x: 60, y: 60}, " overrides "}")

TEST(a_hit_counts_only_in_an_opening_and_spares_its_side) {
    assert_float_equal(health_left(BEATEN("")), 40, 0);
    assert_float_equal(health_left(BEATEN("Side: {name: heroes}")), 100, 0);
    assert_float_equal(health_left(BEATEN("Vulnerability: {open: false}")), 100, 0);
    assert_float_equal(health_left(BEATEN("Vulnerability: {recovery: 0.25}")), 96, 0);
}

TEST(the_dead_drop_their_loot_once_and_go_unless_they_remain) {
    arena *played = open_arena(BEATEN("HealthPool: {max: 2}, Loot: {drops: [{being: door}, {being: pot, chance: 0}]}"));
    play(played, 10);
    assert_false(is_there(played, "target"));
    assert_int_equal(count_of(played, "door"), 1);
    assert_int_equal(count_of(played, "pot"), 0);
    close_arena(played);
    assert_float_equal(health_left(BEATEN("HealthPool: {max: 2, remains: true}")), 0, 0);
}

TEST(a_pickup_heals_one_collector_up_to_its_most) {
    arena *played = open_arena(
        PLACE("heart: {$being: door, Position: {x: 60, y: 60}, Collider: {solid: false}, Pickup: {heals: 30}}, "
              "one: {$being: dummy, Position: {x: 55, y: 60}, Collector: {}, HealthPool: {current: 80}}, "
              "other: {$being: dummy, Position: {x: 65, y: 60}, Collector: {}, HealthPool: {current: 80}}"));
    play(played, 2);
    assert_false(is_there(played, "heart"));
    assert_float_equal(part_of(played, "one", HealthPool)->current + part_of(played, "other", HealthPool)->current, 180,
                       0);
    close_arena(played);
}

TEST(a_follower_walks_its_path_and_its_child_keeps_up) {
    arena *played = open_arena(PLACE(
        "walker: {$being: dummy, Position: {x: 40, y: 40}, FollowPath: {}, Path: {points: [[80, 40], [80, 80]]}}, "
        "lamp: {$being: puff, $parent: walker, Lifespan: {seconds: 9}, Attached: {x: 3, ahead: 10}}"));
    play(played, 120);
    const Position *walker = part_of(played, "walker", Position);
    assert_true(hypotf(walker->x - 80, walker->y - 80) < 3);
    assert_int_equal(part_of(played, "walker", FollowPath)->next, 2);
    assert_float_equal(part_of(played, "lamp", Position)->y, walker->y + 10, 0.1F);
    close_arena(played);
}

TEST(an_explanation_reads_the_sensors_that_are_written_in_c) {
    arena *played = open_arena("patches:\n"
                               "  imp_brain: {StateLinks: {links: [{to: imp_chase, when: "
                               "health_fraction < 0.1 or own_speed > 1 or stick_tilt > 0}]}}\n" PLACE(
                                   "imp: {$being: imp, HealthPool: {current: 25}}"));
    play(played, 1);
    gathered why = {0};
    tn_entity imp = tn_find_entity(played->game, "imp");
    assert_int_equal(tn_explain(played->game, imp, TN_EXPLANATION_TEXT, output_into(&why)), TN_OK);
    assert_contains(why.text, "health_fraction = 0.25");
    free(why.text);
    close_arena(played);
}

RUN_TESTS(CASE(intent_accelerates_to_the_clamp_and_friction_stops), CASE(bodies_on_one_spot_push_apart),
          CASE(motion_has_the_same_bits_with_and_without_avx2),
          CASE(a_hit_counts_only_in_an_opening_and_spares_its_side),
          CASE(the_dead_drop_their_loot_once_and_go_unless_they_remain),
          CASE(a_pickup_heals_one_collector_up_to_its_most), CASE(a_follower_walks_its_path_and_its_child_keeps_up),
          CASE(an_explanation_reads_the_sensors_that_are_written_in_c))
