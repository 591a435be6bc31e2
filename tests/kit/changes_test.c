// What a designer changes with content alone. Each is measured in the arena as it is, and again with the change.
#include "arena.h"

#define BLOW_AT(name, x, y) name ": {$being: blow, Position: {x: " #x ", y: " #y "}}, "
#define IMP_AND_HERO "imp: {$being: imp, Position: {x: 60, y: 56}}, hero: {$being: hero, Position: {x: 90, y: 56}}, "

// Plays half a second with the stick to the right, and takes one measure.
static float after(const char *change, float (*measure)(arena *)) {
    arena *played = open_arena(change);
    tilt_stick(played, 1, 0);
    play(played, 30);
    float measured = measure(played);
    close_arena(played);
    return measured;
}

static float hero_speed(arena *played) {
    return part_of(played, "hero", Velocity)->x;
}

static float imp_place(arena *played) {
    return part_of(played, "imp", Position)->x;
}

static float imp_health(arena *played) {
    return part_of(played, "imp", HealthPool)->current;
}

static float other_place(arena *played) {
    return part_of(played, "other", Position)->x;
}

static float sparkles(arena *played) {
    return (float)count_of(played, "sparkle");
}

static float doors(arena *played) {
    return (float)count_of(played, "door");
}

static float camera_place(arena *played) {
    return tn_resource(tn_reader(played->runtime, TN_VIEW_WORLD), ViewCamera)->to[0];
}

TEST(a_speed_is_retuned) {
    assert_float_equal(after(PLACE(IMP_AND_HERO), hero_speed), 60, 0.01F);
    assert_float_equal(after(PLACE(IMP_AND_HERO) "patches: {hero: {MovementProfile: {speed: 90}}}", hero_speed), 90,
                       0.01F);
}

TEST(a_state_is_added) {
    assert_true(after(PLACE(IMP_AND_HERO), imp_place) > 80);
    const char *cowardly =
        PLACE(IMP_AND_HERO) "beings: {imp_flee: {$prototype: imp_idle, Desirability: {priority: 2}, Flee: {}}}\n"
                            "patches: {imp_brain: {StateLinks: {links: {$append: [{to: imp_flee, when: foe_distance < "
                            "99}]}}}}";
    assert_true(after(cowardly, imp_place) < 40);
}

#define STRUCK_POT PLACE("pot: {$being: pot, Position: {x: 60, y: 56}}, " BLOW_AT("blow", 50, 56))
#define SPARKLE "beings: {sparkle: {$concepts: [Effect], Lifespan: {seconds: 2}}}\n"

TEST(an_effect_is_added) {
    assert_float_equal(after(STRUCK_POT SPARKLE, sparkles), 0, 0);
    assert_float_equal(after(STRUCK_POT SPARKLE "patches: {pot: {OnDestroy: {effect: sparkle}}}", sparkles), 1, 0);
}

#define STRUCK_IMPS                                                                                                   \
    PLACE("imp: {$being: imp, Position: {x: 60, y: 40}}, other: {$being: dummy, Position: {x: 60, y: 80}}, " BLOW_AT( \
        "blow", 52, 40) BLOW_AT("other_blow", 52, 80))

TEST(a_state_is_made_invulnerable) {
    assert_float_equal(after(STRUCK_IMPS, imp_health), 90, 0);
    assert_float_equal(after(STRUCK_IMPS "patches: {imp_idle: {Invincible: {}}}", imp_health), 100, 0);
}

TEST(one_defenders_knockback_is_changed) {
    const char *heavy = STRUCK_IMPS "patches: {imp: {Knockback: {scale: 0.5}}}";
    float slide = after(STRUCK_IMPS, imp_place) - 60;
    assert_true(slide > 10);
    assert_float_equal(after(heavy, imp_place) - 60, slide / 2, 0.05F);
    assert_float_equal(after(heavy, other_place) - 60, slide, 0.05F);
}

#define WATCHED \
    PLACE("hero: {$being: dummy, Position: {x: 100, y: 56}}, door: {$being: door, Position: {x: 220, y: 56}}")

TEST(the_camera_moves_to_another_entity) {
    assert_float_equal(after(WATCHED "patches: {dummy: {CameraFocus: {}}}", camera_place), 100, 0);
    assert_float_equal(after(WATCHED "patches: {door: {CameraFocus: {}}}", camera_place), 220, 0);
}

#define STRUCK_DOOR PLACE("door: {$being: door, Position: {x: 60, y: 56}}, " BLOW_AT("blow", 50, 56))

TEST(the_door_is_damaged_too) {
    assert_float_equal(after(STRUCK_DOOR, doors), 1, 0);
    assert_float_equal(after(STRUCK_DOOR "patches: {door: {$concepts: [Combatant]}}", doors), 0, 0);
}

TEST(a_breakable_with_no_effect_fails_the_bake) {
    heard diagnostics = {0};
    assert_null(bake_arena("beings: {vase: {$concepts: [Breakable]}}", &diagnostics));
    assert_int_equal(diagnostics.errors, 1);
    assert_contains(diagnostics.items[0].message, "OnDestroy");
}

RUN_TESTS(CASE(a_speed_is_retuned), CASE(a_state_is_added), CASE(an_effect_is_added),
          CASE(a_state_is_made_invulnerable), CASE(one_defenders_knockback_is_changed),
          CASE(the_camera_moves_to_another_entity), CASE(the_door_is_damaged_too),
          CASE(a_breakable_with_no_effect_fails_the_bake))
