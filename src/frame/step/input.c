// Input: what the devices hold now, what each world has not yet read, and what it reads in this step.
#include "step.h"

#include "frame/binding.h"

#include <math.h>
#include <string.h>

bool tn_make_controls(tn_runtime *runtime, tn_input_state *controls) {
    controls->actions = tn_lasting(runtime, tn_action_slots(runtime));
    controls->axes = tn_lasting(runtime, tn_axis_slots(runtime) * sizeof(float));
    return controls->actions && controls->axes;
}

void tn_copy_controls(const tn_runtime *runtime, tn_input_state to, tn_input_state from) {
    memcpy(to.actions, from.actions, tn_action_slots(runtime));
    memcpy(to.axes, from.axes, tn_axis_slots(runtime) * sizeof(float));
}

void tn_clear_controls(const tn_runtime *runtime, tn_input_state controls) {
    memset(controls.actions, 0, tn_action_slots(runtime));
    memset(controls.axes, 0, tn_axis_slots(runtime) * sizeof(float));
}

static void post_failures(tn_runner *runner) {
    static const struct {
        char name[12], field[8];
    } events[] = {{"SaveFailed", "name"}, {"LoadFailed", "name"}, {"MatchEnded", "reason"}};
    tn_runtime *runtime = runner->runtime;
    for (uint32_t i = 0; i < runtime->failures.count; i++) {
        const tn_failed_request *failure = &runtime->failures.items[i];
        tn_shape event = tn_find_shape(runtime->knowledge, events[failure->kind].name);
        const tn_field_record *field =
            event.id ? tn_find_field(runtime->knowledge, event, events[failure->kind].field) : NULL;
        if (!field || field->type != TN_TEXT) continue; // Knowledge that was not baked has no such event
        tn_value name = {0};
        uint8_t *value = tn_send(runtime, &runner->posted, event, NULL);
        if (!value || !tn_pool_text(&runtime->pool, failure->name, &name.text)) runner->world.out_of_memory = true;
        if (value) tn_write_value(field, value + field->offset, name);
    }
    runtime->failures.count = 0;
}

void tn_read_input(tn_runner *runner) {
    tn_runtime *runtime = runner->runtime;
    for (size_t i = 0, count = tn_action_slots(runtime); i < count; i++) {
        runner->controls.actions[i] = runtime->devices.actions[i] | runner->pending.actions[i];
        runner->pending.actions[i] = 0;
    }
    for (size_t i = 0, count = tn_axis_slots(runtime); i < count; i++) {
        runner->controls.axes[i] = runtime->devices.axes[i] + runner->pending.axes[i];
        runner->pending.axes[i] = 0;
    }
    if (runner->index != 0) return;
    tn_copy_controls(runtime, runtime->held, runtime->devices);
    post_failures(runner);
    tn_choices spent = runtime->choices;
    spent.count = 0;
    runtime->choices = runtime->pending_choices;
    runtime->pending_choices = spent;
}

// Where a player's action or axis lies, or -1.
static ptrdiff_t slot_of(int player, uint32_t id, uint32_t count) {
    return player >= 0 && player < TN_MOST_PLAYERS && id && id <= count ? (ptrdiff_t)((size_t)player * count + id - 1)
                                                                        : -1;
}

// ---- Pushing ----

static tn_status refuse_push(const tn_runtime *runtime, const char *function) {
    if (!runtime) return TN_BAD_ARGUMENT;
    return tn_fail(runtime->log, TN_BAD_ARGUMENT,
                   "%s takes a player from 0 to %d, a name that a manifest declares, and no value that is not finite",
                   function, TN_MOST_PLAYERS - 1);
}

tn_status tn_push_action(tn_runtime *runtime, int player, tn_action action, bool down) {
    ptrdiff_t slot = runtime ? slot_of(player, action.id, runtime->knowledge->catalog.actions.count) : -1;
    if (slot < 0) return refuse_push(runtime, "tn_push_action");
    if (tn_divert_push(runtime, (tn_push){TN_ACTION_PUSH, action.id, .value = down})) return TN_OK;
    if (runtime->devices.actions[slot] == (down ? TN_IS_HELD : 0)) return TN_OK;
    runtime->devices.actions[slot] = down ? TN_IS_HELD : 0;
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (!runner->is_omitted) runner->pending.actions[slot] |= down ? TN_WAS_PRESSED : TN_WAS_RELEASED;
    }
    return TN_OK;
}

tn_status tn_push_axis(tn_runtime *runtime, int player, tn_axis axis, float value) {
    ptrdiff_t slot = runtime ? slot_of(player, axis.id, runtime->knowledge->catalog.axes.count) : -1;
    if (slot < 0 || !isfinite(value)) return refuse_push(runtime, "tn_push_axis");
    if (tn_divert_push(runtime, (tn_push){TN_AXIS_PUSH, axis.id, .value = value})) return TN_OK;
    runtime->devices.axes[slot] = value;
    return TN_OK;
}

tn_status tn_push_movement(tn_runtime *runtime, int player, tn_axis axis, float distance) {
    ptrdiff_t slot = runtime ? slot_of(player, axis.id, runtime->knowledge->catalog.axes.count) : -1;
    if (slot < 0 || !isfinite(distance)) return refuse_push(runtime, "tn_push_movement");
    if (tn_divert_push(runtime, (tn_push){TN_MOVEMENT_PUSH, axis.id, .value = distance})) return TN_OK;
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (!runner->is_omitted) runner->pending.axes[slot] += distance;
    }
    return TN_OK;
}

tn_status tn_lose_input(tn_runtime *runtime, const char *what) {
    if (!runtime->frame.status) runtime->frame.status = TN_OUT_OF_MEMORY;
    return tn_fail(runtime->log, TN_OUT_OF_MEMORY, "memory ran out while %s was pushed", what);
}

tn_status tn_push_failure(tn_runtime *runtime, tn_failure kind, const char *name) {
    if (!runtime) return TN_BAD_ARGUMENT;
    tn_failed_request failure = {.kind = kind};
    if (kind > TN_MATCH_ENDED || !name || strlen(name) >= sizeof failure.name) {
        return tn_fail(runtime->log, TN_BAD_ARGUMENT,
                       "tn_push_failure takes a tn_failure, and a name of at most %d bytes", TN_SAVE_NAME_SIZE - 1);
    }
    if (tn_divert_push(runtime, (tn_push){TN_FAILURE_PUSH, kind, .bytes = name, .size = strlen(name) + 1}))
        return TN_OK;
    memcpy(failure.name, name, strlen(name) + 1);
    return tn_array_push(runtime->allocator, &runtime->failures, failure) ? TN_OK : tn_lose_input(runtime, "a failure");
}

// ---- Reading ----

static bool has_flag(const tn_step *step, int player, tn_action action, int flag) {
    ptrdiff_t slot = step ? slot_of(player, action.id, step->knowledge->catalog.actions.count) : -1;
    return slot >= 0 && tn_context_of(step)->runner->controls.actions[slot] & flag;
}

bool tn_held(const tn_step *step, int player, tn_action action) {
    return has_flag(step, player, action, TN_IS_HELD);
}

bool tn_pressed(const tn_step *step, int player, tn_action action) {
    return has_flag(step, player, action, TN_WAS_PRESSED);
}

bool tn_released(const tn_step *step, int player, tn_action action) {
    return has_flag(step, player, action, TN_WAS_RELEASED);
}

float tn_axis_value(const tn_step *step, int player, tn_axis axis) {
    ptrdiff_t slot = step ? slot_of(player, axis.id, step->knowledge->catalog.axes.count) : -1;
    return slot < 0 ? 0 : tn_context_of(step)->runner->controls.axes[slot];
}

// ---- The list of saves ----

tn_status tn_push_save_list(tn_runtime *runtime, const uint8_t *list, size_t size) {
    if (tn_divert_push(runtime, (tn_push){TN_SAVE_LIST_PUSH, .bytes = list, .size = size})) return TN_OK;
    tn_bytes *kept = &runtime->save_list;
    if (size == kept->count && (!size || memcmp(list, kept->items, size) == 0)) return TN_OK;
    if (size && !tn_array_reserve(runtime->allocator, kept, size)) return tn_lose_input(runtime, "the list of saves");
    if (size) memcpy(kept->items, list, size);
    kept->count = (uint32_t)size;
    runtime->save_list_is_new = true;
    return TN_OK;
}

const tn_bytes *tn_save_list_of(const tn_step *step) {
    return &tn_runtime_of(step)->save_list;
}

// ---- Names ----

static uint32_t find_name(const tn_catalog *catalog, const tn_text *names, uint32_t count, const char *name) {
    for (uint32_t i = 0; name && i < count; i++) {
        if (strcmp(tn_catalog_text(catalog, names[i]), name) == 0) return i + 1;
    }
    return 0;
}

tn_action tn_find_action(const tn_knowledge *knowledge, const char *name) {
    const tn_catalog *catalog = knowledge ? &knowledge->catalog : NULL;
    return (tn_action){catalog ? find_name(catalog, catalog->actions.items, catalog->actions.count, name) : 0};
}

tn_axis tn_find_axis(const tn_knowledge *knowledge, const char *name) {
    const tn_catalog *catalog = knowledge ? &knowledge->catalog : NULL;
    return (tn_axis){catalog ? find_name(catalog, catalog->axes.items, catalog->axes.count, name) : 0};
}

const char *tn_action_name(const tn_knowledge *knowledge, tn_action action) {
    bool is_known = knowledge && action.id && action.id <= knowledge->catalog.actions.count;
    return is_known ? tn_catalog_text(&knowledge->catalog, knowledge->catalog.actions.items[action.id - 1]) : NULL;
}

const char *tn_axis_name(const tn_knowledge *knowledge, tn_axis axis) {
    bool is_known = knowledge && axis.id && axis.id <= knowledge->catalog.axes.count;
    return is_known ? tn_catalog_text(&knowledge->catalog, knowledge->catalog.axes.items[axis.id - 1]) : NULL;
}
