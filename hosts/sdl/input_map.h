// From keys, the mouse and gamepads to a game's actions and axes.
#ifndef TN_SDL_INPUT_MAP_H
#define TN_SDL_INPUT_MAP_H

#include "base/array.h"
#include "input/names.h"

#include <tenet/input.h>

#include <SDL3/SDL.h>

typedef struct tn_control {
    tn_binding binding;
    tn_input_source source;
    int seat;                      // of a key: the player whose it is
    float values[TN_MOST_PLAYERS]; // by player
} tn_control;

// The mouse is the first player's, and so are keys that name no other. Each gamepad takes the first player who has
// none. In a match they are all one player's.
typedef struct tn_input_map {
    TN_ARRAY(tn_control) bound;
    SDL_Gamepad *pads[TN_MOST_PLAYERS];
    float wheel; // the part of a notch that has tapped no action yet
} tn_input_map;

void tn_warn_of_unknown_bindings(const tn_knowledge *knowledge, const tn_log *log);
// Replaces the bindings, less those with unknown names. What is held stays held.
// False when memory runs out, and nothing has changed.
bool tn_bind_inputs(tn_input_map *map, const tn_allocator *allocator, const tn_knowledge *knowledge);
// The same with a player's own bindings, whose sources must outlive the map.
bool tn_rebind_inputs(tn_input_map *map, const tn_allocator *allocator, const tn_binding *bindings, int count);
void tn_free_input_map(tn_input_map *map, const tn_allocator *allocator);

// Pushes what an event means for the game. The pointer's place and movement need a camera, so the caller sets those.
void tn_handle_input_event(tn_input_map *map, tn_runtime *runtime, const SDL_Event *event);
void tn_set_input(tn_input_map *map, tn_runtime *runtime, int player, tn_input_source source, float value);
void tn_release_keys(tn_input_map *map, tn_runtime *runtime);
// Pushes every action and axis again, for a game whose held input was just replaced by a load or a rewind.
void tn_push_all_inputs(const tn_input_map *map, tn_runtime *runtime);

// With an id of 0, the first player who has no pad. -1 when there is no such player.
int tn_player_with_pad(const tn_input_map *map, SDL_JoystickID id);
// From -1 to 1, and 0 near the centre.
float tn_tilt_of(Sint16 raw);
// Up is away from the player, even where the system turns scrolling round.
float tn_turn_of(const SDL_MouseWheelEvent *wheel);

#endif
