// From keys, the mouse and gamepads to a game's actions and axes.
#ifndef TN_SDL_CONTROLS_H
#define TN_SDL_CONTROLS_H

#include "base/array.h"
#include "base/report.h"

#include <tenet/input.h>

#include <SDL3/SDL.h>

typedef enum tn_source_kind {
    TN_KEY_SOURCE,
    TN_MOUSE_BUTTON_SOURCE,
    TN_POINTER_SOURCE,  // a place, in any range
    TN_MOVEMENT_SOURCE, // adds up, for one step
    TN_PAD_BUTTON_SOURCE,
    TN_PAD_AXIS_SOURCE
} tn_source_kind;

// The codes of the pointer's and the movements' sources. The others' are SDL's.
enum { TN_WORLD_X, TN_WORLD_Y, TN_SCREEN_X, TN_SCREEN_Y, TN_MOVED_X, TN_MOVED_Y, TN_WHEEL };

typedef struct tn_source {
    tn_source_kind kind;
    int code;
} tn_source;

// Reads a binding's name, or warns of it and returns false. `target` is the action or the axis that it is bound to.
bool tn_parse_source(const char *name, const char *target, const tn_log *log, tn_source *source);

typedef struct tn_control {
    tn_binding binding;
    tn_source source;
    float values[TN_MOST_PLAYERS];
} tn_control;

// The keyboard and the mouse are the first player's. Each gamepad takes the first player who has none.
typedef struct tn_controls {
    TN_ARRAY(tn_control) bound;
    SDL_Gamepad *pads[TN_MOST_PLAYERS];
} tn_controls;

// Replaces the bindings. What is held stays held. False when memory runs out, and nothing has changed.
bool tn_bind_controls(tn_controls *controls, const tn_allocator *allocator, const tn_log *log,
                      const tn_knowledge *knowledge);
void tn_free_controls(tn_controls *controls, const tn_allocator *allocator);

// Pushes what an event means for the game. The pointer's place and movement need a camera, so the caller sets those.
void tn_handle_control_event(tn_controls *controls, tn_runtime *runtime, const SDL_Event *event);
void tn_set_source(tn_controls *controls, tn_runtime *runtime, int player, tn_source source, float value);
void tn_release_keys(tn_controls *controls, tn_runtime *runtime);
// Pushes every action and axis again, for a game whose held input was just replaced by a load or a rewind.
void tn_restate_controls(const tn_controls *controls, tn_runtime *runtime);

#endif
