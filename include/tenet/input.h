// Input: named actions and axes. The host pushes them in, and each step reads a snapshot. Players count from 0.
#ifndef TENET_INPUT_H
#define TENET_INPUT_H

#include "runtime.h"

enum { TN_MOST_PLAYERS = 8 };

// An id is one more than the `index` of its tn_binding.
// clang-format off
typedef struct tn_action { uint32_t id; } tn_action;
typedef struct tn_axis { uint32_t id; } tn_axis;
// clang-format on

// An action or an axis by its name. None when no manifest declares the name.
TN_API tn_action tn_find_action(const tn_knowledge *knowledge, const char *name);
TN_API tn_axis tn_find_axis(const tn_knowledge *knowledge, const char *name);
// The reverse. The Knowledge owns the name. NULL for none.
TN_API const char *tn_action_name(const tn_knowledge *knowledge, tn_action action);
TN_API const char *tn_axis_name(const tn_knowledge *knowledge, tn_axis axis);

// Call these on the thread that ticks. A press, a release or a movement reaches exactly one step of each world.

// The action stays down, or up, until the next push.
TN_API tn_status tn_push_action(tn_runtime *runtime, int player, tn_action action, bool down);
// The axis keeps this value until the next push.
TN_API tn_status tn_push_axis(tn_runtime *runtime, int player, tn_axis axis, float value);
// Adds to the axis for one step only, as a mouse or a wheel does.
TN_API tn_status tn_push_movement(tn_runtime *runtime, int player, tn_axis axis, float distance);

// A player joins the game or leaves it, which needs `players` in the manifest. The main world's next step emits
// PlayerJoined or PlayerLeft before its updates. It is input, so a recording repeats it. A leave also releases all that
// the player held. To join one who is in, or to have one leave who is not, does nothing.
TN_API tn_status tn_push_player(tn_runtime *runtime, int player, bool is_in);

typedef enum tn_failure { TN_SAVE_FAILED, TN_LOAD_FAILED, TN_MATCH_ENDED } tn_failure;
enum { TN_SAVE_NAME_SIZE = 64, TN_SAVE_LABEL_SIZE = 256 };

// Says that a save or a load that the game asked for has failed. The main world's next step gets the event SaveFailed
// or LoadFailed, with this name. MatchEnded gets it as its `reason`. It is input, so a recording repeats it.
TN_API tn_status tn_push_failure(tn_runtime *runtime, tn_failure kind, const char *name);

enum { TN_MOST_MENU_ENTRIES = 1000 };

typedef struct tn_menu_entry {
    const char *text;
    bool is_greyed; // it is shown, and cannot be chosen
} tn_menu_entry;

// What a script's `choose` asks. Entries are numbered from 1.
typedef struct tn_menu {
    uint64_t id; // differs from that of the menu before it
    const char *title;
    const tn_menu_entry *entries;
    int count;         // 0 when no menu is open
    int selected;      // the entry to mark at first
    const char *style; // the being whose MenuStyle it has, or NULL
    bool can_cancel;
    bool is_answered; // a choice has been pushed, and no step has read it yet
} tn_menu;

// The menu that this player may answer, for a host that shows menus in its own way. The runtime owns what it points to,
// until the game next changes.
TN_API tn_menu tn_open_menu(const tn_runtime *runtime, int player);
// Answers it in the main world's next step, with an entry's number, or with 0 to cancel. It is input, so a recording
// repeats it. A choice that the menu does not allow is then a warning, and changes nothing.
TN_API tn_status tn_push_choice(tn_runtime *runtime, int player, int number);

// Any system may read input without declaring it. None reads as idle.

// Whether the player has joined, and has not left since.
TN_API bool tn_has_player(const tn_step *step, int player);
// Whether the player sits at this machine, as the pace's `remote_players` says. That must never reach the state, so it
// is only for readers, presentation worlds and the bridges to them. Anywhere else it is an error, and false.
TN_API bool tn_is_local_player(const tn_step *step, int player);
// Whether the action is down as the step starts.
TN_API bool tn_held(const tn_step *step, int player, tn_action action);
// Whether it went down, or up, since this world's last step. A quick tap does both.
TN_API bool tn_pressed(const tn_step *step, int player, tn_action action);
TN_API bool tn_released(const tn_step *step, int player, tn_action action);
// The value that was last pushed, plus the movements since this world's last step.
TN_API float tn_axis_value(const tn_step *step, int player, tn_axis axis);

#endif
