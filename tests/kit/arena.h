// What the kit's tests share: the package in arena/, changed by a text of content and then played.
#ifndef TESTS_KIT_ARENA_H
#define TESTS_KIT_ARENA_H

#include "support/test.h"

#include "kit.h"

#include <tenet/kit.h>
#include <tenet/tenet.h>

// Starts the text of a change that places things in the arena.
#define PLACE(placements) "scene_patches: {arena: {" placements "}}\n"

typedef struct arena_desc {
    const char *change;
    const char *game; // a package to play in place of the arena
    bool all_pairs, no_avx2, omit_presentation;
    int threads;
    tn_allocator allocator;
    const tn_system_desc *system; // added after the kit's
} arena_desc;

typedef struct arena {
    heard diagnostics;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_step *game;
} arena;

// NULL when the bake refuses it.
tn_knowledge *bake_arena(const char *change, heard *diagnostics);

#define open_arena(...) open_arena_with((arena_desc){.change = __VA_ARGS__})
arena *open_arena_with(arena_desc desc);
// Asserts that nothing was reported.
void close_arena(arena *played);
void play(arena *played, int ticks);
void tilt_stick(arena *played, float x, float y);
tn_entity spawn_at(arena *played, const char *being, float x, float y);
int count_of(const arena *played, const char *being);

// A placement's component, which it must have.
#define part_of(played, name, T) ((T *)present(tn_edit((played)->game, tn_find_entity((played)->game, name), T)))
void *present(void *component);
bool is_there(const arena *played, const char *name);

#endif
