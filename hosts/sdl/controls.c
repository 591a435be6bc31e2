// Each control remembers its source's value, and an action or an axis is pushed whenever one of its controls changes.
#include "controls.h"

#include <math.h>

// A stick at rest is never quite centred.
static const float dead_zone = 0.2F;

static bool same_source(tn_source one, tn_source other) {
    return one.kind == other.kind && one.code == other.code;
}

static void keep_values(const tn_controls *old, tn_control *control) {
    for (uint32_t i = 0; i < old->bound.count; i++) {
        if (!same_source(old->bound.items[i].source, control->source)) continue;
        memcpy(control->values, old->bound.items[i].values, sizeof control->values);
    }
}

bool tn_bind_controls(tn_controls *controls, const tn_allocator *allocator, const tn_log *log,
                      const tn_knowledge *knowledge) {
    tn_controls next = *controls;
    memset(&next.bound, 0, sizeof next.bound);
    int count = tn_describe_game(knowledge).binding_count;
    if (!tn_array_reserve(allocator, &next.bound, (size_t)count)) return false;
    for (int i = 0; i < count; i++) {
        tn_control control = {.binding = tn_binding_at(knowledge, i)};
        uint32_t id = (uint32_t)control.binding.index + 1;
        const char *target = control.binding.is_axis ? tn_axis_name(knowledge, (tn_axis){id})
                                                     : tn_action_name(knowledge, (tn_action){id});
        if (!tn_parse_source(control.binding.source, target, log, &control.source)) continue;
        keep_values(controls, &control);
        next.bound.items[next.bound.count++] = control;
    }
    tn_array_free(allocator, &controls->bound);
    *controls = next;
    return true;
}

void tn_free_controls(tn_controls *controls, const tn_allocator *allocator) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if (controls->pads[player]) SDL_CloseGamepad(controls->pads[player]);
    }
    tn_array_free(allocator, &controls->bound);
}

// An action is 1 while any of its controls is down. An axis is the sum of its keys and sticks, from -1 to 1.
static float value_of(const tn_controls *controls, int player, tn_binding target) {
    float sum = 0;
    float pointer = 0;
    for (uint32_t i = 0; i < controls->bound.count; i++) {
        const tn_control *control = &controls->bound.items[i];
        if (control->binding.is_axis != target.is_axis || control->binding.index != target.index) continue;
        float value = control->values[player] * control->binding.scale;
        if (control->source.kind == TN_POINTER_SOURCE) {
            pointer += value;
        } else if (target.is_axis) {
            sum += value;
        } else if (fabsf(value) >= 0.5F) {
            return 1;
        }
    }
    return target.is_axis ? fminf(fmaxf(sum, -1), 1) + pointer : 0;
}

static void push(tn_runtime *runtime, int player, tn_binding target, float value) {
    uint32_t id = (uint32_t)target.index + 1;
    if (target.is_axis) {
        tn_push_axis(runtime, player, (tn_axis){id}, value);
    } else {
        tn_push_action(runtime, player, (tn_action){id}, value != 0);
    }
}

static void set_value(tn_controls *controls, tn_runtime *runtime, int player, tn_control *control, float value) {
    if (control->values[player] == value) return;
    float before = value_of(controls, player, control->binding);
    control->values[player] = value;
    float after = value_of(controls, player, control->binding);
    if (after != before) push(runtime, player, control->binding, after);
}

void tn_set_source(tn_controls *controls, tn_runtime *runtime, int player, tn_source source, float value) {
    for (uint32_t i = 0; i < controls->bound.count; i++) {
        tn_control *control = &controls->bound.items[i];
        if (!same_source(control->source, source)) continue;
        if (source.kind != TN_MOVEMENT_SOURCE) {
            set_value(controls, runtime, player, control, value);
        } else if (value != 0 && control->binding.is_axis) {
            tn_axis axis = {(uint32_t)control->binding.index + 1};
            tn_push_movement(runtime, player, axis, value * control->binding.scale);
        } else if (value != 0) {
            // As an action, a turn of the wheel is a tap.
            set_value(controls, runtime, player, control, 1);
            set_value(controls, runtime, player, control, 0);
        }
    }
}

static void release(tn_controls *controls, tn_runtime *runtime, int player, tn_source_kind kind) {
    for (uint32_t i = 0; i < controls->bound.count; i++) {
        tn_control *control = &controls->bound.items[i];
        if (control->source.kind == kind) set_value(controls, runtime, player, control, 0);
    }
}

void tn_release_keys(tn_controls *controls, tn_runtime *runtime) {
    release(controls, runtime, 0, TN_KEY_SOURCE);
}

void tn_restate_controls(const tn_controls *controls, tn_runtime *runtime) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        for (uint32_t i = 0; (player == 0 || controls->pads[player]) && i < controls->bound.count; i++) {
            tn_binding target = controls->bound.items[i].binding;
            push(runtime, player, target, value_of(controls, player, target));
        }
    }
}

// ---- Gamepads ----

// With an id of 0, the first player who has no pad. -1 when there is no such player.
static int player_with(const tn_controls *controls, SDL_JoystickID id) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if ((controls->pads[player] ? SDL_GetGamepadID(controls->pads[player]) : 0) == id) return player;
    }
    return -1;
}

static void plug_in(tn_controls *controls, SDL_JoystickID id) {
    int player = player_with(controls, 0);
    if (player >= 0 && player_with(controls, id) < 0) controls->pads[player] = SDL_OpenGamepad(id);
}

static void unplug(tn_controls *controls, tn_runtime *runtime, SDL_JoystickID id) {
    int player = player_with(controls, id);
    if (player < 0) return;
    release(controls, runtime, player, TN_PAD_BUTTON_SOURCE);
    release(controls, runtime, player, TN_PAD_AXIS_SOURCE);
    SDL_CloseGamepad(controls->pads[player]);
    controls->pads[player] = NULL;
}

static void set_on_pad(tn_controls *controls, tn_runtime *runtime, SDL_JoystickID id, tn_source source, float value) {
    int player = player_with(controls, id);
    if (player >= 0) tn_set_source(controls, runtime, player, source, value);
}

static float tilt_of(Sint16 raw) {
    float tilt = fminf(fabsf((float)raw) / SDL_JOYSTICK_AXIS_MAX, 1);
    return tilt <= dead_zone ? 0 : copysignf((tilt - dead_zone) / (1 - dead_zone), (float)raw);
}

void tn_handle_control_event(tn_controls *controls, tn_runtime *runtime, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (event->key.repeat) break;
        tn_set_source(controls, runtime, 0, (tn_source){TN_KEY_SOURCE, (int)event->key.scancode}, event->key.down);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        tn_set_source(controls, runtime, 0, (tn_source){TN_MOUSE_BUTTON_SOURCE, event->button.button},
                      event->button.down);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        tn_set_source(controls, runtime, 0, (tn_source){TN_MOVEMENT_SOURCE, TN_WHEEL}, event->wheel.y);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        set_on_pad(controls, runtime, event->gbutton.which, (tn_source){TN_PAD_BUTTON_SOURCE, event->gbutton.button},
                   event->gbutton.down);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        set_on_pad(controls, runtime, event->gaxis.which, (tn_source){TN_PAD_AXIS_SOURCE, event->gaxis.axis},
                   tilt_of(event->gaxis.value));
        break;
    case SDL_EVENT_GAMEPAD_ADDED: plug_in(controls, event->gdevice.which); break;
    case SDL_EVENT_GAMEPAD_REMOVED: unplug(controls, runtime, event->gdevice.which); break;
    default: break;
    }
}
