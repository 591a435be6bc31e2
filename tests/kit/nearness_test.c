// The searches for neighbours, against plain loops over every pair, and what they do in a heap.
#include "arena.h"

#include <math.h>
#include <stdlib.h>

// Nothing here has a Velocity unless it is a dummy, so it stays where it is put. The arena's walls are far to the left.
#define POSTS                                                                                                 \
    "beings:\n"                                                                                               \
    "  post: {$concepts: [Combatant], Position: {}, Collider: {shape: circle, radius: 5}, Side: {name: a}}\n" \
    "  rival: {$prototype: post, Side: {name: b}}\n"                                                          \
    "  twin: {$prototype: post}\n"

enum { MOST_TOUCHES = 1 << 16, EXPOSED = 16, HEAP = 120 };

static const arena_desc paths[] = {{.threads = 1}, {.no_avx2 = true}, {.all_pairs = true}, {.threads = 3}};
enum { PATH_COUNT = sizeof paths / sizeof *paths };

typedef struct witness {
    Touch touches[MOST_TOUCHES];
    int count;
} witness;

static void keep_touches(tn_step *step) {
    witness *seen = step->user;
    const Touch *touches = tn_signals(step, Touch, &seen->count);
    for (int i = 0; i < seen->count && i < MOST_TOUCHES; i++) seen->touches[i] = touches[i];
}

static arena *open_watched(arena_desc desc, witness *seen) {
    desc.change = POSTS;
    desc.system = &(tn_system_desc){.name = "Witness", .run = keep_touches, .user = seen, .consumes = TN_TYPES(Touch)};
    return open_arena_with(desc);
}

// None for `other` counts them all.
static int touches_of(const witness *seen, tn_entity target, tn_entity other) {
    assert_in_range(seen->count, 0, MOST_TOUCHES);
    int count = 0;
    for (const Touch *touch = seen->touches; touch < seen->touches + seen->count; touch++)
        count += tn_same(touch->target, target) && (!other.bits || tn_same(touch->other, other));
    return count;
}

// ---- Against every pair ----

enum { POST_COUNT = 400 };

typedef struct post {
    tn_entity entity;
    int x, y, offset, radius, claim, range;
    bool is_rival;
} post;

static int below(tn_random *chance, int limit) {
    return (int)(tn_random_fraction(chance) * (float)limit);
}

// Whole numbers make ties, but no two lie on one spot. Some are large, some see far, and the clusters share cells.
static post place_post(arena *played, tn_random *chance, int index) {
    post made = {.x = below(chance, 500) + (index % 3 - 1) * 4096, .y = index - POST_COUNT / 2};
    made.offset = index % 7 ? 0 : below(chance, 40) - 20;
    made.radius = below(chance, index % 23 ? 16 : 120);
    made.claim = below(chance, index % 29 ? 16 : 90);
    made.range = below(chance, index % 11 ? 90 : 9000);
    made.is_rival = index % 4 == 0;
    made.entity = spawn_at(played, made.is_rival ? "rival" : "post", (float)made.x, (float)made.y);
    Collider *collider = present(tn_edit(played->game, made.entity, Collider));
    collider->radius = (float)made.radius;
    collider->offset[0] = (float)made.offset;
    tn_grant(played->game, made.entity, SpaceClaim, &(SpaceClaim){.radius = (float)made.claim});
    tn_grant(played->game, made.entity, Crowding, NULL);
    tn_grant(played->game, made.entity, Awareness, &(Awareness){.range = (float)made.range});
    return made;
}

static void check_post(arena *played, const witness *seen, const post *posts, const post *self) {
    int touches = 0;
    double push = 0;
    const post *foe = NULL;
    double foe_distance = self->range;
    for (const post *other = posts; other < posts + POST_COUNT; other++) {
        if (other == self) continue;
        double across = self->x - other->x;
        double down = self->y - other->y;
        double distance = sqrt(across * across + down * down);
        if (hypot(across + self->offset - other->offset, down) <= self->radius + other->radius + 0.05) {
            assert_int_equal(touches_of(seen, self->entity, other->entity), 1);
            touches++;
        }
        if (self->claim && other->claim) push += across / distance * fmax(self->claim + other->claim - distance, 0) / 2;
        bool wins_tie = !foe || other->entity.bits < foe->entity.bits;
        if (other->is_rival != self->is_rival && (distance < foe_distance || (distance == foe_distance && wins_tie))) {
            foe = other;
            foe_distance = distance;
        }
    }
    assert_int_equal(touches_of(seen, self->entity, (tn_entity){0}), touches);
    assert_true(fabs(tn_look(played->game, self->entity, Crowding)->x - push) < 0.02);
    assert_int_equal(tn_look(played->game, self->entity, Awareness)->foe.bits, foe ? foe->entity.bits : 0);
}

TEST(every_path_finds_what_a_test_of_every_pair_does) {
    witness *seen = present(calloc(1, sizeof *seen));
    for (int path = 0; path < PATH_COUNT; path++) {
        arena *played = open_watched(paths[path], seen);
        tn_random chance = {3};
        post posts[POST_COUNT];
        for (int i = 0; i < POST_COUNT; i++) posts[i] = place_post(played, &chance, i);
        play(played, 1);
        assert_true(seen->count > POST_COUNT);
        for (int i = 0; i < POST_COUNT; i++) check_post(played, seen, posts, &posts[i]);
        close_arena(played);
    }
    free(seen);
}

TEST(a_body_at_no_real_place_touches_nothing) {
    const float places[] = {NAN, INFINITY, -3e38F, 5e9F};
    witness *seen = present(calloc(1, sizeof *seen));
    for (int path = 0; path < PATH_COUNT; path++) {
        arena *played = open_watched(paths[path], seen);
        spawn_at(played, "post", 0, 0);
        for (size_t i = 0; i < sizeof places / sizeof *places; i++) spawn_at(played, "rival", places[i], places[i]);
        play(played, 1);
        assert_int_equal(seen->count, 0);
        close_arena(played);
    }
    free(seen);
}

TEST(a_floor_may_be_as_good_as_endless) {
    for (int path = 0; path < PATH_COUNT; path++) {
        arena_desc desc = paths[path];
        desc.change = PLACE("floor: {$being: door, Position: {y: 2000}, Collider: {width: 1e9}},"
                            "hero: {$being: hero, Position: {y: 1980}}");
        arena *played = open_arena_with(desc);
        tilt_stick(played, 0, 1);
        play(played, 60);
        assert_true(fabsf(part_of(played, "hero", Position)->y - 1988) < 0.1F);
        close_arena(played);
    }
}

static uint64_t hash_of_wild_values(arena_desc desc) {
    const float values[] = {NAN, -NAN, INFINITY, -3e38F, 1e20F, 9e8F, -4e8F, -5, 0, 1e-44F};
    desc.change = "{}";
    arena *played = open_arena_with(desc);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        for (int field = 0; field < 7; field++) {
            tn_entity imp = spawn_at(played, "imp", 1000 + 3 * (float)field, 1000);
            spawn_at(played, "hero", 1000, 1000 + (float)i);
            Collider *collider = tn_edit(played->game, imp, Collider);
            float *fields[] = {&tn_edit(played->game, imp, Position)->x,
                               &tn_edit(played->game, imp, Velocity)->y,
                               &tn_edit(played->game, imp, MovementProfile)->speed,
                               &tn_edit(played->game, imp, SpaceClaim)->radius,
                               &tn_edit(played->game, imp, Awareness)->range,
                               &collider->width,
                               &collider->offset[1]};
            *fields[field] = values[i];
        }
    }
    play(played, 5);
    uint64_t hash = tn_hash(played->runtime);
    close_arena(played);
    return hash;
}

TEST(wild_values_give_the_same_bits_on_every_path) {
    uint64_t hash = hash_of_wild_values(paths[0]);
    for (int path = 1; path < PATH_COUNT; path++) assert_int_equal(hash_of_wild_values(paths[path]), hash);
}

// ---- Heaps ----

static void heap_up(arena *played, const char *being, tn_entity *heap) {
    for (int i = 0; i < HEAP; i++) heap[i] = spawn_at(played, being, 1000, 1000);
}

TEST(a_few_stand_for_a_heap_but_hide_nothing_else) {
    witness *seen = present(calloc(1, sizeof *seen));
    for (int path = 0; path < PATH_COUNT; path++) {
        arena *played = open_watched(paths[path], seen);
        tn_entity heap[HEAP];
        heap_up(played, "post", heap);
        tn_entity twin = spawn_at(played, "twin", 1000, 1000);
        tn_entity zone = spawn_at(played, "rival", 1000, 1000);
        tn_edit(played->game, zone, Collider)->radius = 20;
        play(played, 1);
        assert_int_equal(touches_of(seen, twin, (tn_entity){0}), EXPOSED + 1);
        assert_int_equal(touches_of(seen, zone, (tn_entity){0}), HEAP + 1);
        for (int i = 0; i < HEAP; i++) {
            assert_int_equal(touches_of(seen, heap[i], twin), 1);
            assert_in_range(touches_of(seen, heap[i], (tn_entity){0}), EXPOSED + 1, EXPOSED + 2);
        }
        close_arena(played);
    }
    free(seen);
}

TEST(each_of_a_heap_is_exposed_in_its_turn) {
    witness *seen = present(calloc(1, sizeof *seen));
    arena *played = open_watched(paths[0], seen);
    tn_entity heap[HEAP];
    heap_up(played, "post", heap);
    tn_entity twin = spawn_at(played, "twin", 1000, 1000);
    int turns[HEAP] = {0};
    for (int tick = 0; tick <= HEAP / EXPOSED; tick++) {
        play(played, 1);
        for (const Touch *touch = seen->touches; touch < seen->touches + seen->count; touch++) {
            for (int i = 0; tn_same(touch->target, twin) && i < HEAP; i++) turns[i] += tn_same(touch->other, heap[i]);
        }
    }
    for (int i = 0; i < HEAP; i++) assert_in_range(turns[i], 1, 2);
    close_arena(played);
    free(seen);
}

TEST(a_blow_on_a_heap_hits_as_many_as_it_may) {
    arena *played = open_arena(POSTS);
    tn_entity heap[HEAP];
    heap_up(played, "post", heap);
    spawn_at(played, "blow", 1000, 1000);
    play(played, 2);
    assert_int_equal(count_of(played, "post"), HEAP - 12);
    close_arena(played);
}

TEST(a_trigger_stays_occupied_by_one_of_a_heap) {
    for (int path = 0; path < PATH_COUNT; path++) {
        arena_desc desc = paths[path];
        desc.change = POSTS PLACE("plate: {$being: door, Position: {x: 1017, y: 1000}, Trigger: {}}");
        arena *played = open_arena_with(desc);
        tn_entity heap[HEAP];
        heap_up(played, "post", heap);
        spawn_at(played, "post", 1006, 1000);
        for (int tick = 0; tick <= HEAP / EXPOSED; tick++) {
            play(played, 1);
            assert_true(part_of(played, "plate", Trigger)->occupied);
        }
        close_arena(played);
    }
}

static uint64_t hash_of_spreading(arena_desc desc) {
    desc.change = "{}";
    arena *played = open_arena_with(desc);
    tn_entity heap[HEAP];
    heap_up(played, "dummy", heap);
    play(played, 90);
    for (int i = 0; i < HEAP; i++) {
        const Position *one = tn_look(played->game, heap[i], Position);
        int overlaps = 0;
        for (int j = 0; j < i; j++) {
            const Position *other = tn_look(played->game, heap[j], Position);
            overlaps += hypotf(one->x - other->x, one->y - other->y) < 2;
        }
        assert_in_range(overlaps, 0, 1);
    }
    uint64_t hash = tn_hash(played->runtime);
    close_arena(played);
    return hash;
}

TEST(a_heap_spreads_out_to_the_same_bits_on_every_path) {
    uint64_t hash = hash_of_spreading(paths[0]);
    for (int path = 1; path < PATH_COUNT; path++) assert_int_equal(hash_of_spreading(paths[path]), hash);
}

RUN_TESTS(CASE(every_path_finds_what_a_test_of_every_pair_does), CASE(a_body_at_no_real_place_touches_nothing),
          CASE(a_floor_may_be_as_good_as_endless), CASE(wild_values_give_the_same_bits_on_every_path),
          CASE(a_trigger_stays_occupied_by_one_of_a_heap), CASE(a_few_stand_for_a_heap_but_hide_nothing_else),
          CASE(each_of_a_heap_is_exposed_in_its_turn), CASE(a_blow_on_a_heap_hits_as_many_as_it_may),
          CASE(a_heap_spreads_out_to_the_same_bits_on_every_path))
