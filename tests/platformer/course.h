// What the platformer's tests share: the package in course/, played in a level that is given as rows of characters.
//
//     # wall   / \ slopes   a b the halves of a gentle slope   - one-way   H ladder   ^ hazard
//     @ and w  where the hero and a walker stand
#ifndef TESTS_PLATFORMER_COURSE_H
#define TESTS_PLATFORMER_COURSE_H

#include "support/test.h"

#include "kit.h"

#include <tenet/kit.h>
#include <tenet/tenet.h>

enum { CELL = 16 };

typedef struct course_desc {
    const char *rows;       // each ends with a line break
    const char *map;        // one of those in maps/, to play in place of them
    const char *placements; // more of them, as the inside of a YAML map
    const char *content;    // more of it
    float corner;           // both coordinates of the level's top left
    bool has_kit;
    int tick_rate, threads;
    tn_allocator allocator;
} course_desc;

typedef struct course {
    heard diagnostics;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_step *game;
    int jumps, landings, bumps, harms, crushes; // the signals so far
    Jumped last_jump;
    Landed last_landing;
} course;

#define open_course(...) open_course_with((course_desc){.rows = __VA_ARGS__})
course *open_course_with(course_desc desc);
// Asserts that nothing was reported.
void close_course(course *played);

void play(course *played, int ticks);
void tilt(course *played, float x, float y);
void hold_jump(course *played, bool is_down);

// A placement's component, which it must have.
#define part_of(played, name, T) ((T *)present(tn_edit((played)->game, tn_find_entity((played)->game, name), T)))
#define hero(played, T) part_of(played, "hero", T)
void *present(void *component);
// The y of the hero's soles.
float feet_of(const course *played);

#endif
