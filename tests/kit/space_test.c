// Measurement. The arena is 320 by 128, and a wall from x = 160 to 176 parts it, but for a gap from y = 96 to 112.
#include "arena.h"

#include <math.h>

static float health_of(arena *played, const char *name) {
    return part_of(played, name, HealthPool)->current;
}

TEST(a_body_stops_at_a_wall_and_slides_along_it) {
    arena *played = open_arena(PLACE("hero: {$being: hero, Position: {x: 150, y: 70}}"));
    tilt_stick(played, 1, -1);
    play(played, 180);
    assert_float_equal(part_of(played, "hero", Position)->x, 156, 0.01F);
    assert_float_equal(part_of(played, "hero", Position)->y, 20, 0.01F);
    close_arena(played);
}

TEST(a_solid_collider_stops_a_body_until_it_is_a_trigger) {
    arena *played = open_arena(
        PLACE("hero: {$being: hero, Position: {x: 40, y: 56}}, door: {$being: door, Position: {x: 80, y: 56}}"));
    tilt_stick(played, 1, 0);
    play(played, 60);
    assert_float_equal(part_of(played, "hero", Position)->x, 68, 0.01F);
    part_of(played, "door", Collider)->solid = false;
    play(played, 60);
    assert_true(part_of(played, "hero", Position)->x > 100);
    close_arena(played);
}

// Each flies 1,000 pixels in a step, and must end where its own line first meets a wall.
TEST(a_fast_bullet_ends_at_the_first_wall_on_its_line) {
    enum { BULLETS = 360 };
    const tn_spot gun = {100, 60};
    arena *played = open_arena("{}");
    tn_entity bullets[BULLETS];
    for (int i = 0; i < BULLETS; i++) {
        bullets[i] = spawn_at(played, "bullet", gun.x, gun.y);
        double angle = i * 2 * TN_PI / BULLETS;
        tn_grant(played->game, bullets[i], Orientation, &(Orientation){(float)tn_cos(angle), (float)tn_sin(angle)});
    }
    play(played, 1);
    for (int i = 0; i < BULLETS; i++) {
        const Position *at = tn_look(played->game, bullets[i], Position);
        const Orientation *way = tn_look(played->game, bullets[i], Orientation);
        assert_non_null(tn_look(played->game, bullets[i], Dead));
        assert_true(fabsf((at->x - gun.x) * way->y - (at->y - gun.y) * way->x) < 3);
        bool aims_at_gap = way->x > 0 && gun.y + (160 - gun.x) * way->y / way->x > 95;
        assert_true(at->x > 15.9F && at->x < (aims_at_gap ? 304.1F : 160.1F) && at->y > 15.9F && at->y < 112.1F);
    }
    play(played, 1);
    assert_int_equal(count_of(played, "bullet"), 0);
    close_arena(played);
}

#define FIRING_LINE                                                                                         \
    "bullet: {$being: bullet, Position: {x: 20, y: 56}}, near: {$being: dummy, Position: {x: 70, y: 56}}, " \
    "far: {$being: dummy, Position: {x: 130, y: 56}}, sheltered: {$being: dummy, Position: {x: 190, y: 56}}, "

static void assert_left(const char *change, float near, float far) {
    arena *played = open_arena(change);
    play(played, 5);
    assert_float_equal(health_of(played, "near"), near, 0);
    assert_float_equal(health_of(played, "far"), far, 0);
    assert_float_equal(health_of(played, "sheltered"), 100, 0);
    assert_false(is_there(played, "bullet"));
    close_arena(played);
}

TEST(a_fast_bullet_hits_what_it_passes) {
    assert_left(PLACE(FIRING_LINE), 90, 100);
    assert_left(PLACE(FIRING_LINE) "patches: {bullet: {Projectile: {pierces: true}}}", 90, 90);
    assert_left(PLACE(FIRING_LINE "door: {$being: door, Position: {x: 44, y: 56}}"), 100, 100);
    assert_left(PLACE(FIRING_LINE "pot: {$being: pot, Position: {x: 44, y: 56}}"), 100, 100);
}

TEST(a_striker_counts_its_interval_for_each_target) {
    arena *played = open_arena(
        PLACE("fire: {$being: blow, Position: {x: 60, y: 56}, Lifespan: {seconds: 9}, StrikeDef: {knockback: 0}}, "
              "early: {$being: dummy, Position: {x: 54, y: 56}}, late: {$being: dummy, Position: {x: 130, y: 56}}"));
    play(played, 25);
    part_of(played, "late", Position)->x = 66;
    play(played, 30);
    assert_float_equal(health_of(played, "early"), 80, 0);
    assert_float_equal(health_of(played, "late"), 90, 0);
    play(played, 1);
    assert_float_equal(health_of(played, "late"), 80, 0);
    close_arena(played);
}

TEST(a_zone_touches_all_that_is_in_it) {
    arena *played = open_arena(
        PLACE("zone: {$being: door, Position: {x: 88, y: 64}, Collider: {width: 144, height: 96, solid: false}, "
              "Trigger: {side: heroes}}"));
    for (int i = 0; i < 150; i++) spawn_at(played, "door", 88, 64);
    tn_entity hero = spawn_at(played, "hero", 20, 20);
    play(played, 1);
    assert_true(part_of(played, "zone", Trigger)->occupied);
    tn_destroy(played->game, hero);
    play(played, 1);
    assert_false(part_of(played, "zone", Trigger)->occupied);
    close_arena(played);
}

TEST(a_path_leads_round_walls_and_follows_their_changes) {
    const tn_spot from = {136, 24};
    const tn_spot to = {200, 24};
    arena *played = open_arena("{}");
    const tn_spot *points;
    int count = tn_find_path(played->game, from, to, &points);
    assert_int_equal(count, 12);
    for (int i = 0; i < count; i++) assert_true(tn_sees(played->game, i ? points[i - 1] : from, points[i]));
    assert_false(tn_sees(played->game, from, to));
    assert_int_equal(tn_find_path(played->game, from, (tn_spot){296, 24}, &points), 0);
    assert_int_equal(tn_find_path(played->game, from, (tn_spot){NAN, 1e30F}, &points), 0);

    assert_int_equal(tn_set_cell(played->game, 0, 10, 1, 0), TN_OK);
    assert_true(tn_sees(played->game, from, to));
    assert_int_equal(tn_find_path(played->game, from, to, &points), 4);
    close_arena(played);
}

TEST(walls_that_memory_could_not_hold_are_reported_and_found_again) {
    const tn_spot from = {136, 24};
    const tn_spot to = {200, 24};
    ledger account = {0};
    arena *played = open_arena("{}", .allocator = allocator_with(&account));
    for (int allocation = 1; allocation <= 2; allocation++) {
        assert_int_equal(tn_set_cell(played->game, 0, 10, 1, 0), TN_OK);
        account.fail_at = account.allocations + allocation;
        assert_false(tn_sees(played->game, from, to));
        assert_heard(&played->diagnostics, TN_OUT_OF_MEMORY, "the walls");
        assert_true(tn_sees(played->game, from, to));
        assert_false(tn_sees(played->game, (tn_spot){136, 56}, (tn_spot){200, 56}));
    }
    close_arena(played);
}

TEST(a_path_leads_round_a_layer_that_lies_beside_the_first) {
    arena *played = open_arena(PLACE("$tiles: {annex: {at: [480, 0], legend: {x: {solid: true}}, rows: [x, x, x]}}"));
    const tn_spot *points;
    assert_int_equal(tn_find_path(played->game, (tn_spot){472, 24}, (tn_spot){504, 24}, &points), 6);
    close_arena(played);
}

TEST(a_crowd_finds_its_way_through_the_gap) {
    enum { SEEKERS = 40 };
    arena *played = open_arena(PLACE("one: {$being: door, Position: {x: 230, y: 30}, Collider: {solid: false}}, "
                                     "other: {$being: door, Position: {x: 260, y: 80}, Collider: {solid: false}}"));
    tn_entity seekers[SEEKERS];
    for (int i = 0; i < SEEKERS; i++) {
        int row = i / 10;
        seekers[i] = spawn_at(played, "dummy", (float)(30 + i % 10 * 12), (float)(24 + row * 12));
        tn_grant(played->game, seekers[i], Seek, &(Seek){tn_find_entity(played->game, i % 2 ? "one" : "other"), 1, 0});
    }
    play(played, 480);
    for (int i = 0; i < SEEKERS; i++) {
        const Position *at = tn_look(played->game, seekers[i], Position);
        const Position *goal = part_of(played, i % 2 ? "one" : "other", Position);
        assert_true(hypotf(at->x - goal->x, at->y - goal->y) < 32);
    }
    close_arena(played);
}

// Two sides hunt each other round the wall, among pots and bullets.
static uint64_t hash_of_brawl(arena_desc desc) {
    desc.change = "patches:\n"
                  "  imp: {$concepts: [Striker, Visual], StrikeDef: {damage: 20}, Seek: {}, CameraFocus: {lag: 1}}\n"
                  "  bullet: {Projectile: {speed: 300}}\n"
                  "beings: {elf: {$prototype: imp, Side: {name: elves}}}";
    arena *played = open_arena_with(desc);
    tn_random chance = {7};
    const char *const beings[] = {"imp", "elf", "pot", "bullet"};
    for (int i = 0; i < 120; i++) {
        float x = (i % 2 ? 186.0F : 26.0F) + tn_random_fraction(&chance) * 76;
        spawn_at(played, beings[i % 4], x, 26 + tn_random_fraction(&chance) * 76);
    }
    play(played, 300);
    assert_in_range(count_of(played, "imp") + count_of(played, "elf"), 1, 59);
    uint64_t hash = tn_hash(played->runtime);
    close_arena(played);
    return hash;
}

TEST(back_ends_paths_threads_and_presentation_give_one_hash) {
    uint64_t hash = hash_of_brawl((arena_desc){0});
    assert_int_equal(hash_of_brawl((arena_desc){.all_pairs = true}), hash);
    assert_int_equal(hash_of_brawl((arena_desc){.no_avx2 = true}), hash);
    assert_int_equal(hash_of_brawl((arena_desc){.omit_presentation = true}), hash);
    assert_int_equal(hash_of_brawl((arena_desc){.all_pairs = true, .omit_presentation = true, .threads = 3}), hash);
}

RUN_TESTS(CASE(a_body_stops_at_a_wall_and_slides_along_it), CASE(a_solid_collider_stops_a_body_until_it_is_a_trigger),
          CASE(a_fast_bullet_ends_at_the_first_wall_on_its_line), CASE(a_fast_bullet_hits_what_it_passes),
          CASE(a_striker_counts_its_interval_for_each_target), CASE(a_zone_touches_all_that_is_in_it),
          CASE(a_path_leads_round_walls_and_follows_their_changes),
          CASE(walls_that_memory_could_not_hold_are_reported_and_found_again),
          CASE(a_path_leads_round_a_layer_that_lies_beside_the_first), CASE(a_crowd_finds_its_way_through_the_gap),
          CASE(back_ends_paths_threads_and_presentation_give_one_hash))
