// Format 2, in which no cap changes what is hit, touched or noticed. A model that tests every pair says what must be.
#include "arena.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { BODIES = 180, RADIUS = 5, TICKS = 14 };

static const arena_desc paths[] = {{.threads = 1}, {.no_avx2 = true}, {.all_pairs = true}, {.threads = 3}};

typedef struct body {
    tn_entity entity;
    int x, y, sight;
    bool is_rival, strikes;
    int range, targets, interval; // the last in ticks
    int spares_until[BODIES];
} body;

typedef struct model {
    body bodies[BODIES];
    unsigned char hits[BODIES][BODIES], touches[BODIES][BODIES]; // as the kit published them in the last step
    int most_hits;                                               // by one striker in one step
} model;

static int index_of(const model *all, tn_entity entity) {
    int index = 0;
    while (index < BODIES - 1 && !tn_same(all->bodies[index].entity, entity)) index++;
    return index;
}

static void note_signals(tn_step *step) {
    model *all = step->user;
    memset(all->hits, 0, sizeof all->hits);
    memset(all->touches, 0, sizeof all->touches);
    int count;
    for (const Hit *hit = tn_signals(step, Hit, &count); count--; hit++)
        all->hits[index_of(all, hit->source)][index_of(all, hit->target)]++;
    for (const Touch *touch = tn_signals(step, Touch, &count); count--; touch++)
        all->touches[index_of(all, touch->target)][index_of(all, touch->other)]++;
}

static int below(tn_random *chance, int limit) {
    return (int)(tn_random_fraction(chance) * (float)limit);
}

// Over half lie in one heap. Whole numbers make ties, and leave no doubt at the edge of a range.
static void move_body(arena *played, tn_random *chance, body *moved) {
    int spread = below(chance, 5) < 3 ? 6 : 160;
    moved->x = below(chance, spread);
    moved->y = below(chance, spread);
    tn_grant(played->game, moved->entity, Position, &(Position){(float)moved->x, (float)moved->y});
}

static void make_body(arena *played, tn_random *chance, body *made) {
    static const int limits[] = {0, 0, 0, 1, 5, 12, 13, 40, 70};
    made->is_rival = below(chance, 3) == 0;
    made->entity = spawn_at(played, made->is_rival ? "rival" : "post", 0, 0);
    move_body(played, chance, made);
    made->sight = below(chance, 60);
    tn_grant(played->game, made->entity, Awareness, &(Awareness){.range = (float)made->sight});
    made->strikes = below(chance, 3) == 0;
    if (!made->strikes) return;
    made->range = below(chance, below(chance, 2) ? 20 : 150);
    made->targets = limits[below(chance, sizeof limits / sizeof *limits)];
    made->interval = 1 + below(chance, 6);
    StrikeDef def = {
        .range = (float)made->range, .interval = ((float)made->interval - 0.25F) / 60, .targets = made->targets};
    tn_grant(played->game, made->entity, StrikeDef, &def);
    tn_grant(played->game, made->entity, Struck, NULL);
}

static int square_between(const body *one, const body *other) {
    return (one->x - other->x) * (one->x - other->x) + (one->y - other->y) * (one->y - other->y);
}

// Of those within `range` that it does not spare at `tick`. Handles rise with the index, so the first wins a tie.
static int nearest_foe(const model *all, const body *self, int range, int tick) {
    int nearest = -1;
    int least = range * range + 1;
    for (int i = 0; i < BODIES; i++) {
        int square = square_between(self, &all->bodies[i]);
        if (all->bodies[i].is_rival == self->is_rival || self->spares_until[i] > tick || square >= least) continue;
        nearest = i;
        least = square;
    }
    return nearest;
}

static void check_hits(model *all, int index, int tick) {
    body *self = &all->bodies[index];
    unsigned char expected[BODIES] = {0};
    int left = !self->strikes ? 0 : self->targets ? self->targets : BODIES;
    for (int i = 0; i < BODIES; i++) left -= self->spares_until[i] > tick;
    for (int dealt = 1; dealt <= left; dealt++) {
        int target = nearest_foe(all, self, self->range + RADIUS, tick);
        if (target < 0) break;
        expected[target] = 1;
        self->spares_until[target] = tick + self->interval;
        if (dealt > all->most_hits) all->most_hits = dealt;
    }
    assert_memory_equal(all->hits[index], expected, BODIES);
}

static void check_body(const arena *played, model *all, int index, int tick) {
    const int touching = 4 * RADIUS * RADIUS + 1; // with the slack of 0.05 px
    const body *self = &all->bodies[index];
    for (int i = 0; i < BODIES; i++)
        assert_int_equal(all->touches[index][i], i != index && square_between(self, &all->bodies[i]) <= touching);
    int foe = nearest_foe(all, self, self->sight, INT32_MAX);
    assert_int_equal(tn_look(played->game, self->entity, Awareness)->foe.bits,
                     foe < 0 ? 0 : all->bodies[foe].entity.bits);
    check_hits(all, index, tick);
}

static uint64_t play_against_model(arena_desc desc, uint64_t seed) {
    model *all = present(calloc(1, sizeof *all));
    desc.change = "{}";
    desc.game = YARD;
    desc.system =
        &(tn_system_desc){.name = "Notes", .run = note_signals, .user = all, .consumes = TN_TYPES(Hit, Touch)};
    arena *played = open_arena_with(desc);
    tn_random chance = {seed};
    for (int i = 0; i < BODIES; i++) make_body(played, &chance, &all->bodies[i]);
    for (int tick = 0; tick < TICKS; tick++) {
        play(played, 1);
        for (int i = 0; i < BODIES; i++) check_body(played, all, i, tick);
        for (int i = 0; i < BODIES / 6; i++) move_body(played, &chance, &all->bodies[below(&chance, BODIES)]);
    }
    assert_true(all->most_hits > 64);
    uint64_t hash = tn_hash(played->runtime);
    close_arena(played);
    free(all);
    return hash;
}

TEST(every_path_hits_touches_and_notices_as_the_model_does) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint64_t hash = play_against_model(paths[0], seed);
        assert_int_equal(play_against_model(paths[seed], seed), hash);
    }
}

static int times_hit(const arena *played, tn_entity post) {
    const HealthPool *health = tn_look(played->game, post, HealthPool);
    return (int)(health->max - health->current);
}

TEST(a_bomb_hits_a_whole_heap_once_in_each_interval_and_then_forgets_it) {
    enum { HEAP = 100 };
    arena *played = open_arena("{}", .game = YARD);
    tn_entity heap[HEAP];
    for (int i = 0; i < HEAP; i++) heap[i] = spawn_at(played, "post", 0, 0);
    tn_entity bomb = spawn_at(played, "bomb", 0, 0);
    play(played, 1);
    for (int i = 0; i < HEAP; i++) assert_int_equal(times_hit(played, heap[i]), 1);
    play(played, 40);
    tn_grant(played->game, bomb, Position, &(Position){1000, 0});
    play(played, 40);
    for (int i = 0; i < HEAP; i++) assert_int_equal(times_hit(played, heap[i]), 2);
    assert_null(tn_look(played->game, bomb, StruckMore));
    close_arena(played);
}

// It flies 20,000 px in a step, past a row that it only grazes.
TEST(a_projectile_skips_nothing_at_any_speed) {
    enum { ROW = 90 };
    for (int pierces = 0; pierces < 2; pierces++) {
        arena *played = open_arena("{}", .game = YARD);
        tn_entity row[ROW];
        for (int i = 0; i < ROW; i++) row[i] = spawn_at(played, "post", 100 + 211 * (float)i, 5.9F);
        tn_entity aside = spawn_at(played, "post", 50, 6.2F);
        tn_entity shot = spawn_at(played, pierces ? "lance" : "arrow", 0, 0);
        tn_grant(played->game, shot, Orientation, &(Orientation){1, 0});
        play(played, 3);
        for (int i = 0; i < ROW; i++) assert_int_equal(times_hit(played, row[i]), pierces || i == 0);
        assert_int_equal(times_hit(played, aside), 0);
        close_arena(played);
    }
}

// The only gap in the wall between them is 70 cells down.
TEST(a_seeker_finds_a_way_of_any_length) {
    const tn_allocator heap = {0};
    tn_buffer text = {.allocator = &heap};
    tn_put(&text, "scenes: {maze: {hound: {$being: hound, Position: {x: 24, y: 24}},"
                  " post: {$being: post, Position: {x: 56, y: 24}},"
                  " $tiles: {ground: {legend: {'#': {solid: true}, '.': {}}, rows: ['#####', ");
    for (int row = 0; row < 70; row++) tn_put(&text, "'#.#.#', ");
    tn_put_bytes(&text, "'#...#', '#####']}}}}", sizeof "'#...#', '#####']}}}}");
    arena *played = open_arena(text.text.items, .game = YARD);
    play(played, 60);
    assert_true(part_of(played, "hound", Position)->y > 50);
    close_arena(played);
    (void)tn_buffer_finish(&text);
}

TEST(format_1_keeps_the_released_shapes) {
    heard said = {0};
    assert_null(bake_arena("patches: {blow: {StrikeDef: {targets: 13}}}", &said));
    close_arena(open_arena("aspects: {StruckMore: {times: integer}}"));
    close_arena(open_arena("patches: {bomb: {StrikeDef: {targets: 13}}}", .game = YARD));
}

RUN_TESTS(CASE(every_path_hits_touches_and_notices_as_the_model_does),
          CASE(a_bomb_hits_a_whole_heap_once_in_each_interval_and_then_forgets_it),
          CASE(a_projectile_skips_nothing_at_any_speed), CASE(a_seeker_finds_a_way_of_any_length),
          CASE(format_1_keeps_the_released_shapes))
