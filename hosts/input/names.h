// The names that a manifest's bindings may use. They need no window, so that any build can check them.
#ifndef TN_INPUT_NAMES_H
#define TN_INPUT_NAMES_H

#include "base/suggest.h"

typedef enum tn_input_source_kind {
    TN_KEY_SOURCE,
    TN_MOUSE_BUTTON_SOURCE,
    TN_POINTER_SOURCE,  // a place, in any range
    TN_MOVEMENT_SOURCE, // adds up, for one step
    TN_PAD_BUTTON_SOURCE,
    TN_PAD_AXIS_SOURCE
} tn_input_source_kind;

// The codes of the pointer's and the movements' sources. The others' are SDL's, and a test holds them to that.
enum { TN_WORLD_X, TN_WORLD_Y, TN_SCREEN_X, TN_SCREEN_Y, TN_MOVED_X, TN_MOVED_Y, TN_WHEEL, TN_WHEEL_UP, TN_WHEEL_DOWN };

typedef struct tn_input_source {
    tn_input_source_kind kind;
    int code;
} tn_input_source;

// Players may share a keyboard: "player2.Left" is a key for the one in seat 1. Any name without such a start gives 0.
int tn_seat_of_source(const char *name);
const char *tn_without_seat(const char *name);

// False when nothing has that name.
bool tn_find_input_source(const char *name, tn_input_source *source);
// The reverse, which is static. NULL when it has no name.
const char *tn_name_input_source(tn_input_source source);
// The message about an unknown name. It takes the action or axis, the name, and the end that the next function gives.
#define TN_UNKNOWN_SOURCE "%s is bound to '%s', which is no key, button or axis%s"
// That end, for the name that is the suggestion's `typed`.
const char *tn_suggest_input_source(tn_suggestion *suggestion);

#endif
