// What must hold in any level, with any tuning and at any speed. Each is tried on seeded cases.
#include "course.h"

#include <tenet/history.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Compile with a larger number for a longer search.
#ifndef SEEDS
#define SEEDS 8U
#endif

static const int tick_rates[] = {30, 60, 144};

static float between(tn_random *random, float low, float high) {
    return low + (high - low) * tn_random_fraction(random);
}

TEST(a_jump_reaches_its_stated_height_in_its_stated_time_at_any_tick_rate) {
    tn_random random = {1};
    for (int i = 0; i < 3; i++) {
        int rate = tick_rates[i];
        course *played = open_course("@\n#\n", .tick_rate = rate);
        for (unsigned trial = 0; trial < 4 * SEEDS; trial++) {
            Jump *jump = hero(played, Jump);
            float height = jump->height = between(&random, 2, 300);
            float time = jump->time = between(&random, 0.02F, 0.8F);
            *hero(played, Gravity) = (Gravity){between(&random, 1000, 4000), between(&random, 400, 900)};
            hold_jump(played, true);
            float highest = 0;
            int top_tick = 0;
            for (int tick = 1, landings = played->landings; played->landings == landings; tick++) {
                assert_true(tick < 3 * rate);
                play(played, 1);
                if (16 - feet_of(played) > highest) top_tick = tick;
                highest = fmaxf(highest, 16 - feet_of(played));
            }
            hold_jump(played, false);
            assert_float_equal(highest, height, 0.005);
            assert_float_equal((float)top_tick, time * (float)rate, 1.001);
        }
        close_course(played);
    }
}

// ---- A cave of random tiles, sealed, with a thin screen down its middle ----

enum { COLUMNS = 21, ROWS = 14, BODIES = 16 };

typedef struct cave {
    char rows[ROWS * (COLUMNS + 1) + 1];
    float corner;
    course *played;
    tn_entity bodies[BODIES]; // the even ones are left of the screen
    tn_random random;
} cave;

static const float screen_x = COLUMNS * CELL / 2.0F;

static char *cell_of(cave *level, int column, int row) {
    return &level->rows[row * (COLUMNS + 1) + column];
}

static void dig(cave *level) {
    static const char tiles[] = "####//\\\\ab--H^";
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            uint32_t pick = tn_random_below(&level->random, 70);
            char tile = (char)(pick < sizeof tiles - 1 && row > 2 ? tiles[pick] : '.');
            bool is_edge = row == 0 || row == ROWS - 1 || column == 0 || column == COLUMNS - 1;
            *cell_of(level, column, row) = (char)(is_edge ? '#' : tile);
        }
        *cell_of(level, COLUMNS, row) = '\n';
    }
}

static void open_cave(cave *level, uint64_t seed, int threads, bool has_lifts) {
    *level = (cave){.random = {seed}, .corner = seed % 4 == 3 ? -60000 : 0};
    dig(level);
    int at = (int)level->corner;
    char placements[1024];
    int length = snprintf(placements, sizeof placements,
                          "screen: {$being: none, Position: {x: %d, y: %d}, Collider: {width: 0, height: %d}}, ",
                          at + (int)screen_x, at + ROWS * CELL / 2, ROWS * CELL);
    for (int i = 0; has_lifts && i < 3; i++) {
        length += snprintf(placements + length, sizeof placements - (size_t)length,
                           "lift%d: {$being: lift, Position: {x: %d, y: %d}, Platform: {one_way: %d}, Shuttle: {speed: "
                           "%d}, Path: {points: [[%d, %d], [%d, %d], [%d, %d]]}}, ",
                           i, at + 40, at + 100 + 40 * i, i == 2, (int)between(&level->random, 20, i ? 200 : 3000),
                           at + 20, at + 200 - 50 * i, at + 320, at + 200 - 50 * i, at + 60 + 99 * i, at + 10);
    }
    level->played = open_course(level->rows, .placements = placements, .corner = level->corner,
                                .tick_rate = tick_rates[seed % 3], .threads = threads, .has_kit = seed % 2,
                                .content = "beings: {probe: {$concepts: [Body], Jump: {air_jumps: 2}, Climb: {}, "
                                           "WallSlide: {}, WallJump: {}, Gravity: {top_speed: 1e9}}}");
    tn_step *game = level->played->game;
    for (int i = 0; i < BODIES; i++) {
        tn_entity body = level->bodies[i] = tn_spawn(game, tn_find_being(level->played->knowledge, "probe"));
        Collider *box = tn_edit(game, body, Collider);
        box->width = i == 0 ? 0 : i == 1 ? CELL : between(&level->random, 1, 28);
        box->height = i == 0 ? 0 : i == 1 ? CELL : between(&level->random, 1, 28);
        float x = between(&level->random, 32, 150) + (i % 2 ? screen_x - 16 : 0);
        *tn_edit(game, body, Position) = (Position){level->corner + x, level->corner + 32};
        *tn_edit(game, body, Feet) = (Feet){between(&level->random, 0.3F, 2), between(&level->random, 0, 5)};
    }
}

// Gives each body new moves, and now and then a speed of up to a million pixels a second.
static void stir(cave *level, int tick) {
    tn_step *game = level->played->game;
    tn_random *random = &level->random;
    for (int i = 0; i < BODIES; i++) {
        tn_random mood = {(uint64_t)(tick / 25 * BODIES + i)};
        *tn_edit(game, level->bodies[i], Moves) =
            (Moves){between(&mood, -2, 2), between(&mood, -1, 1), tn_random_below(random, 20) == 0, tick % 30 < 20};
        if (tn_random_below(random, 30)) continue;
        float speed = (float)tn_pow(10, between(random, 2, 6));
        *tn_edit(game, level->bodies[i], Motion) =
            (Motion){between(random, -speed, speed), between(random, -speed, speed), 1};
    }
}

// How deep a box is in one cell, whose top left is at 0, 0. It shares no code with the kit.
static double depth_in_cell(char tile, double left, double top, double right, double bottom) {
    double high_left = tile == '#' || tile == '\\' ? 1 : tile == 'b' ? 0.5 : 0;
    double high_right = tile == '#' || tile == '/' || tile == 'b' ? 1 : tile == 'a' ? 0.5 : 0;
    if (high_left + high_right == 0) return 0;
    double rise = high_right - high_left;
    double ground = CELL * (1 - high_left) - rise * fmin(fmax(rise > 0 ? right : left, 0), CELL);
    return fmin(fmin(right, CELL - left), fmin(CELL - top, (bottom - ground) / hypot(1, rise)));
}

static void assert_in_the_open(cave *level, int index, uint64_t seed, int tick) {
    const Position *at = tn_look(level->played->game, level->bodies[index], Position);
    const Collider *box = tn_look(level->played->game, level->bodies[index], Collider);
    double left = (double)at->x - level->corner - box->width / 2;
    double top = (double)at->y - level->corner - box->height / 2;
    double depth = index % 2 ? screen_x - left : left + box->width - screen_x;
    if (!(left > 0 && top > 0 && left < (COLUMNS - 1) * CELL && top < (ROWS - 1) * CELL)) depth = INFINITY;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double x = left - column * CELL;
            double y = top - row * CELL;
            if (fabs(x) > 2 * CELL || fabs(y) > 2 * CELL) continue;
            depth = fmax(depth, depth_in_cell(*cell_of(level, column, row), x, y, x + box->width, y + box->height));
        }
    }
    if (depth > (level->corner == 0 ? 0.016 : 0.07))
        fail_msg("seed %d, tick %d: body %d is %g px in a wall\n%s", (int)seed, tick, index, depth, level->rows);
}

TEST(no_body_ends_a_tick_inside_a_wall_or_beyond_one) {
    int landings = 0;
    int crushes = 0;
    for (uint64_t trial = 0; trial <= 2 * SEEDS; trial++) {
        const uint64_t squeeze = 223; // a one-way lift takes a body into the ceiling
        uint64_t seed = trial < 2 * SEEDS ? trial : squeeze;
        cave level;
        open_cave(&level, seed, 1, trial >= SEEDS);
        for (int tick = 0; tick < 200; tick++) {
            stir(&level, tick);
            play(level.played, 1);
            for (int i = 0; i < BODIES; i++) assert_in_the_open(&level, i, seed, tick);
        }
        landings += level.played->landings;
        crushes += level.played->crushes;
        close_course(level.played);
    }
    assert_true(landings > 100 * (int)SEEDS && crushes > 0);
}

// From the same dice each time.
static uint64_t play_on(cave *level, int ticks) {
    level->random = (tn_random){7};
    for (int tick = 0; tick < ticks; tick++) {
        stir(level, tick);
        play(level->played, 1);
    }
    return tn_hash(level->played->runtime);
}

TEST(a_rollback_a_save_and_more_threads_all_play_on_alike) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        cave level;
        cave other;
        open_cave(&level, seed, 1, true);
        open_cave(&other, seed, 4, true);
        (void)play_on(&level, 50);
        tn_snapshot *snapshot = NULL;
        gathered save = {0};
        assert_int_equal(tn_take_snapshot(level.played->runtime, &snapshot), TN_OK);
        assert_int_equal(tn_save(level.played->runtime, output_into(&save)), TN_OK);
        uint64_t hash = play_on(&level, 80);
        assert_int_equal(tn_restore(level.played->runtime, snapshot), TN_OK);
        assert_int_equal(play_on(&level, 80), hash);
        assert_int_equal(tn_load(other.played->runtime, &(tn_load_desc){.bytes = save.text, .size = save.size}), TN_OK);
        assert_int_equal(play_on(&other, 80), hash);
        tn_snapshot_free(snapshot);
        free(save.text);
        close_course(level.played);
        close_course(other.played);
    }
}

// ---- Seams ----

TEST(nothing_catches_on_the_seams_of_a_floor_a_wall_or_a_ceiling) {
    static const char rows[] = "##############\n#............#\n#............#\n#............#\n#............#\n"
                               "#............#\n#............#\n#@...........#\n#####--#######\n";
    tn_random random = {2};
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        float corner = seed % 2 ? floorf(between(&random, -9000, 9000)) : 0;
        int rate = tick_rates[seed % 3];
        course *played = open_course(rows, .corner = corner, .tick_rate = rate);
        *hero(played, Collider) = (Collider){.width = between(&random, 1, 16),
                                             .height = between(&random, 1, 14),
                                             .offset = {0, between(&random, -1, 0)},
                                             .solid = true};
        *hero(played, Feet) = (Feet){0};
        hero(played, Gravity)->top_speed = 1000;
        play(played, rate / 2);
        // Each leg presses into one side of the room as it slides along it.
        static const float legs[][2] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
        for (int leg = 0; leg < 4; leg++) {
            int axis = leg % 2;
            float speed = between(&random, 100, 900);
            *hero(played, Run) = (Run){0};
            hero(played, Gravity)->acceleration = 0;
            float *place = axis ? &hero(played, Position)->y : &hero(played, Position)->x;
            float start = *place;
            for (int tick = 0; tick < 2 * rate; tick++) {
                *hero(played, Motion) = (Motion){legs[leg][0] * speed, legs[leg][1] * speed, 1};
                play(played, 1);
                float gone = fabsf((axis ? hero(played, Position)->y : hero(played, Position)->x) - start);
                float expected = speed * (float)(tick + 1) / (float)rate;
                if (expected < (axis ? 96.0F : 170.0F)) assert_float_equal(gone, expected, 0.2);
            }
        }
        close_course(played);
    }
}

TEST(numbers_that_make_no_sense_move_nothing_through_a_wall) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, -1, 0};
    course *played = open_course("###\n#@#\n###\n");
    for (size_t i = 0; i < sizeof wild / sizeof *wild; i++) {
        *hero(played, Motion) = (Motion){wild[i], wild[i], 0};
        *hero(played, Feet) = (Feet){wild[i], wild[i]};
        *hero(played, Gravity) = (Gravity){wild[i], wild[i]};
        *hero(played, Moves) = (Moves){wild[i], wild[i], true, true};
        play(played, 3);
        assert_true(fabsf(hero(played, Position)->x - 24) <= 3 && fabsf(hero(played, Position)->y - 24) <= 1);
    }
    close_course(played);
}

RUN_TESTS(CASE(a_jump_reaches_its_stated_height_in_its_stated_time_at_any_tick_rate),
          CASE(no_body_ends_a_tick_inside_a_wall_or_beyond_one),
          CASE(a_rollback_a_save_and_more_threads_all_play_on_alike),
          CASE(nothing_catches_on_the_seams_of_a_floor_a_wall_or_a_ceiling),
          CASE(numbers_that_make_no_sense_move_nothing_through_a_wall))
