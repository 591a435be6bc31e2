// The runtime: all the state of one running game. One thread at a time may call what takes a `tn_runtime *`. While
// none does, any number may call what takes a `const tn_runtime *`, and use its readers.
#ifndef TENET_RUNTIME_H
#define TENET_RUNTIME_H

#include "setup.h"

typedef struct tn_runtime tn_runtime;

// Derives the schedule and spawns the first scene, or reports why not and returns NULL. It takes over `setup` either
// way.
TN_API tn_runtime *tn_runtime_new(tn_setup *setup);
// Ends a game and frees all that it holds. NULL is allowed. No destroy callback runs.
TN_API void tn_runtime_free(tn_runtime *runtime);

// ---- Time ----

typedef struct tn_frame {
    tn_status status;       // the first error in this frame; the rest of the frame still ran
    int ticks;              // how many fixed steps it ran
    float fraction;         // how far time has gone into the next one, from 0 to 1: draw this far between two poses
    double dropped_seconds; // time given up, because it would have taken too many ticks
    int dead_commands;      // commands that did nothing, because their entity had died
} tn_frame;

// Runs one frame: PreFrame, FixedUpdate as often as `seconds` calls for, Gameplay, then PostFrame.
TN_API tn_frame tn_tick(tn_runtime *runtime, double seconds);
// Runs one frame of exactly one tick, even when paused.
TN_API tn_frame tn_single_step(tn_runtime *runtime);

// How frames become ticks. None of it is state.
typedef struct tn_pace {
    bool paused;       // only presentation worlds step, with a dt of 0
    double time_scale; // 1 at first
    int most_ticks;    // in one frame; 8 at first
    int64_t last_tick; // if not 0, the main world goes no further
    bool unseen;       // presentation worlds and their bridges are skipped, as when a rollback catches up
    // A bit for each player who sits at another machine, from bit 0. This one's camera, panels and menus are the
    // others'.
    uint32_t remote_players;
} tn_pace;

// To change the pace, get it, change some fields, and set it. A value out of range is refused.
TN_API tn_pace tn_pace_of(const tn_runtime *runtime);
TN_API tn_status tn_set_pace(tn_runtime *runtime, tn_pace pace);

// ---- Between ticks ----

// A step through which the program reads a world, or changes it with effect at once. NULL names the main world. Each
// lasts as long as the runtime, so find it once. NULL when there is no such world, or it was omitted.
TN_API const tn_step *tn_reader(const tn_runtime *runtime, const char *world);
TN_API tn_step *tn_writer(tn_runtime *runtime, const char *world);

typedef enum tn_schedule_format { TN_SCHEDULE_TEXT, TN_SCHEDULE_JSON, TN_SCHEDULE_DOT } tn_schedule_format;

// Describes the groups, worlds, waves and bridges, and why each system waits for another.
TN_API tn_status tn_write_schedule(const tn_runtime *runtime, tn_schedule_format format, tn_output output);

#endif
