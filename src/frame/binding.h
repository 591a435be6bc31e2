// What a language binding, or a layer above the frame, needs beyond the public API. It knows shapes by id, not by
// struct, and turns misuse into errors of its own.
#ifndef TN_FRAME_BINDING_H
#define TN_FRAME_BINDING_H

#include "base/report.h"
#include "knowledge/knowledge.h"
#include "knowledge/value.h"

#include <tenet/input.h>
#include <tenet/runtime.h>

// ---- Faults ----

typedef struct tn_fault {
    tn_status status; // the first since it was last set to TN_OK
    char message[512];
} tn_fault;

// From now on this step's misuse goes to `fault`, and not to the log or the frame's status. NULL ends that. Returns
// the catcher that it replaces. Not for a reader.
tn_fault *tn_catch_faults(tn_step *step, tn_fault *fault);

// Reports misuse, as the verbs do. Returns `status`.
tn_status tn_fault_in(const tn_step *step, tn_status status, const char *format, ...) TN_PRINTF(3, 4);

// Makes `status` the frame's, if it has none yet, for an error that the caller has reported itself.
void tn_fail_frame(tn_step *step, tn_status status);

// ---- The list of saves ----

// It is input, which stays as it is until the next push. A snapshot and a recording hold it, and a save does not. It is
// what a tn_encoder makes of each slot in turn: its name, its label and its date as strings, and its time, signed.
tn_status tn_push_save_list(tn_runtime *runtime, const uint8_t *list, size_t size);
const tn_bytes *tn_save_list_of(const tn_step *step);

// ---- Where a step is ----

tn_runtime *tn_runtime_of(const tn_step *step);
// The world that it acts on: 0 for the main one.
uint32_t tn_world_index_of(const tn_step *step);
bool tn_is_presentation(const tn_step *step);
// Whether this tick has been run before, and has had its effects, and was undone by a restore.
bool tn_is_rerun(const tn_step *step);
// Ends the frame with this tick, so that the host can do what the game has asked for. Only on the thread that ticks.
void tn_await_host(const tn_step *step);
int tn_tick_rate_of(const tn_step *step);
// Whether the world is in FixedUpdate.
bool tn_is_fixed(const tn_step *step);

// The seconds of all this world's steps, this one included.
double tn_seconds_of(const tn_step *step);

// Calls `work` with a step of its own on the same world, which can only read, and whose chance is not the game's. Its
// faults may be caught. `name` is for messages.
void tn_run_as_reader(const tn_step *step, const char *name, void (*work)(tn_step *step, void *user), void *user);

// ---- Values ----

// Stands for the texts and lists of content and of play. It lasts as long as the runtime.
const tn_dictionary *tn_dictionary_of(const tn_step *step);

// Makes a list of `room` zeroed items, where tn_make_list may be called, and returns the first, or NULL after a fault.
// Until any other code can have seen the list, the caller may change them, and give it a count from 1 to `room`.
void *tn_draft_list(tn_step *step, uint32_t item_size, uint32_t room, tn_list *list);
void tn_set_draft_count(tn_step *step, tn_list list, uint32_t count);

// The key by which tn_look and tn_edit know a shape, for a binding that takes their inline way.
uint64_t tn_shape_key(const tn_step *step, tn_shape shape);

// Like tn_alive, but also true for the dead entity whose own signal or destroy callback is running.
bool tn_is_readable(const tn_step *step, tn_entity entity);
// Whether it is alive, its being claims the concept, and it still has all that the concept reveals.
bool tn_plays_role(const tn_step *step, tn_entity entity, tn_concept role);
// The row of its placement, or else of its being.
tn_row_id tn_row_id_of(const tn_step *step, tn_entity entity);

// ---- Queries by id ----

typedef struct tn_filter {
    tn_shape with[TN_MOST_TYPES];
    tn_concept roles[TN_MOST_TYPES];
    uint32_t with_count, role_count;
} tn_filter;

// The entities that match, in spawn order and without the newborn. The runtime keeps the array until the next call,
// so copy it. Each shape counts as a read. Only on the thread that ticks. NULL after a fault, and never otherwise.
const tn_entity *tn_select(tn_step *step, const tn_filter *filter, uint32_t *count);
// Whether an entity that was selected still matches.
bool tn_still_matches(const tn_step *step, const tn_filter *filter, tn_entity entity);

// ---- Resting ----

// The slots of the entities for which tn_enabled may have changed. A handle's slot is its bits under TN_SLOT_MASK_.
// There may be more than did, so they must decide only where to look.
typedef struct tn_stirrings {
    const uint32_t *slots; // good until the world changes
    uint32_t count;
    bool is_all;
} tn_stirrings;

// Only on the thread that ticks.
tn_stirrings tn_stirrings_of(const tn_step *step);
void tn_note_stirring(const tn_step *step, tn_entity entity);
void tn_clear_stirrings(const tn_step *step);

// ---- Behaviours ----

// Only for a behaviour's on_update or on_late_update, once it is done with `self`. If the call that comes next is to
// the same function, this begins it, gives the step its `user` and returns its `self`, so that a binding can prepare
// once for many calls. Otherwise it returns none, and the callback must return without using the step again.
tn_entity tn_next_update(tn_step *step);

// ---- Menus ----

typedef struct tn_choice {
    int player, number;
} tn_choice;

// What tn_open_menu asks.
typedef struct tn_menu_source {
    tn_menu (*find)(const void *user, int player);
    const void *user;
} tn_menu_source;

void tn_set_menu_source(tn_runtime *runtime, tn_menu_source source);
// Those that the main world's present step has read, in the order in which they were pushed.
const tn_choice *tn_choices_of(const tn_step *step, uint32_t *count);

// Whether the options screen is open. A script opens it and the player closes it, but it is not state.
void tn_show_options(tn_runtime *runtime, bool shows);
bool tn_shows_options(const tn_runtime *runtime);

// ---- Matches ----

typedef enum tn_push_kind {
    TN_ACTION_PUSH,
    TN_AXIS_PUSH,
    TN_MOVEMENT_PUSH,
    TN_CHOICE_PUSH,
    TN_FAILURE_PUSH,
    TN_SAVE_LIST_PUSH
} tn_push_kind;

// One call of a tn_push_ function, whose arguments have been checked.
typedef struct tn_push {
    tn_push_kind kind;
    uint32_t number; // an id, a choice or a tn_failure
    float value;
    const void *bytes; // a save's name with its terminator, or the list
    size_t size;
} tn_push;

// A runtime whose state other machines share. Only the match may change it, so all that is pushed goes to `take`.
typedef struct tn_sharing {
    void (*take)(void *user, tn_push push); // NULL outside a match
    void *user;
    bool is_acting;    // the match itself is calling
    bool holds_choice; // one of this machine's, which no step has read yet
} tn_sharing;

// Whether a match is running this tick, which it may undo. It holds back what the tick says and asks for until the tick
// is confirmed, so nothing may be left out as a repeat.
bool tn_is_provisional(const tn_runtime *runtime);
bool tn_is_shared(const tn_runtime *runtime);

// ---- Saves ----

typedef struct tn_saved_package {
    const char *name, *version;
} tn_saved_package;

// The packages of the game that was saved. There are none except while a library's `load` is running.
const tn_saved_package *tn_saved_packages(const tn_step *step, uint32_t *count);

// ---- Set-up ----

// A hook that comes before on_start, at the head of each step of the main world in which `*gate` is true.
typedef struct tn_gated_opening {
    const bool *gate;
    void (*run)(tn_step *step);
    void *user;
} tn_gated_opening;

void tn_set_gated_opening(tn_setup *setup, tn_gated_opening opening);

// When to keep every component's previous values, for a binding whose code need not declare them. Each costs a copy
// a step. While it catches a step's faults, tn_previous_by_shape gives it any component that the step may read. Where
// none were kept, that gives the present value and sets one of the last two flags.
typedef struct tn_previous_demand {
    bool in_main_world, in_every_world;
    bool was_asked; // it changes what later steps compute, so the binding must snapshot and save it
    bool was_asked_by_presentation;
} tn_previous_demand;

// The runtime uses `demand` where it lies, and reads it at the start of each step.
void tn_keep_previous_on_demand(tn_setup *setup, tn_previous_demand *demand);

// Adds a world's handler of a signal that is called, and costs anything, only while `*gate` is true.
tn_status tn_add_gated_handler(tn_setup *setup, const tn_handler_desc *desc, const bool *gate);

// Marks the set-up as failed, for a mistake that the caller has reported itself.
void tn_fail_setup(tn_setup *setup, tn_status status);

// A library's own part of a set-up, such as its registry of sensors.
typedef struct tn_extension {
    const char *name; // must outlive the runtime
    void *user;
    void (*finish)(tn_setup *setup, void *user); // at the head of tn_runtime_new, when all else has been declared
    void (*release)(void *user);
    void (*built)(tn_runtime *runtime, void *user); // once the set-up has become a runtime, whose worlds are empty
} tn_extension;

// `release` is called even when this fails.
tn_status tn_add_extension(tn_setup *setup, const tn_extension *extension);
// Its `user`, or NULL.
void *tn_find_extension(const tn_setup *setup, const char *name);
const tn_setup *tn_setup_of(const tn_step *step);

// Adds a read to a system that has been declared, and nothing to what it visits. With `main_thread`, the system stops
// being parallel.
tn_status tn_widen_system(tn_setup *setup, const char *system, const tn_type *read, bool main_thread);

// Whether it is PlayerJoined or PlayerLeft, whose one field is an int32_t that counts from 0.
bool tn_is_player_event(const tn_step *step, tn_shape shape);

#endif
