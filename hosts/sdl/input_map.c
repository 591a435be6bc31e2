// Each control remembers its source's value, and an action or an axis is pushed whenever one of its controls changes.
#include "input_map.h"
#include "wheel.h"

#include "input/settings.h"

#include "base/report.h"
#include "knowledge/knowledge.h"

#include <math.h>
#include <stdlib.h>

// A stick at rest is never quite centred.
static const float dead_zone = 0.2F;

static bool same_source(tn_input_source one, tn_input_source other) {
    return one.kind == other.kind && one.code == other.code;
}

static void keep_values(const tn_input_map *old, tn_control *control) {
    for (uint32_t i = 0; i < old->bound.count; i++) {
        if (!same_source(old->bound.items[i].source, control->source) || old->bound.items[i].seat != control->seat)
            continue;
        memcpy(control->values, old->bound.items[i].values, sizeof control->values);
    }
}

bool tn_rebind_inputs(tn_input_map *map, const tn_allocator *allocator, const tn_binding *bindings, int count) {
    tn_input_map next = *map;
    memset(&next.bound, 0, sizeof next.bound);
    if (!tn_array_reserve(allocator, &next.bound, (size_t)count)) return false;
    for (int i = 0; i < count; i++) {
        tn_control control = {.binding = bindings[i], .seat = tn_seat_of_source(bindings[i].source)};
        if (!tn_find_input_source(control.binding.source, &control.source)) continue;
        keep_values(map, &control);
        next.bound.items[next.bound.count++] = control;
    }
    tn_array_free(allocator, &map->bound);
    *map = next;
    return true;
}

void tn_warn_of_unknown_bindings(const tn_knowledge *knowledge, const tn_log *log) {
    const tn_catalog *catalog = &knowledge->catalog;
    for (int i = 0; i < tn_describe_game(knowledge).binding_count; i++) {
        tn_binding binding = tn_binding_at(knowledge, i);
        if (tn_find_input_source(binding.source, &(tn_input_source){0})) continue;
        tn_report(
            log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_UNKNOWN_BINDING}, TN_UNKNOWN_SOURCE,
            tn_catalog_text(catalog, (binding.is_axis ? catalog->axes.items : catalog->actions.items)[binding.index]),
            binding.source, tn_suggest_input_source(&(tn_suggestion){.typed = binding.source}));
    }
}

bool tn_bind_inputs(tn_input_map *map, const tn_allocator *allocator, const tn_knowledge *knowledge) {
    tn_bindings written = {0};
    bool is_bound = tn_list_bindings(&(tn_player_settings){.allocator = allocator}, knowledge, &written) &&
                    tn_rebind_inputs(map, allocator, written.items, (int)written.count);
    tn_array_free(allocator, &written);
    return is_bound;
}

void tn_free_input_map(tn_input_map *map, const tn_allocator *allocator) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if (map->pads[player]) SDL_CloseGamepad(map->pads[player]);
    }
    tn_array_free(allocator, &map->bound);
}

static bool is_in_match(const tn_runtime *runtime) {
    return tn_pace_of(runtime).remote_players != 0;
}

static float value_for(const tn_control *control, int player, bool has_all) {
    float value = control->values[player];
    for (int other = 0; has_all && other < TN_MOST_PLAYERS; other++) {
        if (fabsf(control->values[other]) > fabsf(value)) value = control->values[other];
    }
    return value;
}

// An action is 1 while any of its controls is down. An axis is the sum of its keys and sticks, from -1 to 1.
static float value_of(const tn_input_map *map, const tn_runtime *runtime, int player, tn_binding target) {
    float sum = 0;
    float pointer = 0;
    for (uint32_t i = 0; i < map->bound.count; i++) {
        const tn_control *control = &map->bound.items[i];
        if (control->binding.is_axis != target.is_axis || control->binding.index != target.index) continue;
        float value = value_for(control, player, is_in_match(runtime)) * control->binding.scale;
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
    if (is_in_match(runtime)) player = 0;
    if (target.is_axis) {
        tn_push_axis(runtime, player, (tn_axis){id}, value);
    } else {
        tn_push_action(runtime, player, (tn_action){id}, value != 0);
    }
}

// Whoever picks up a pad, or finds their keys, joins by pressing any action.
static void let_in(tn_runtime *runtime, int player) {
    if (!is_in_match(runtime) && player < tn_describe_game(tn_reader(runtime, NULL)->knowledge).players)
        tn_push_player(runtime, player, true);
}

static void set_value(tn_input_map *map, tn_runtime *runtime, int player, tn_control *control, float value) {
    if (control->values[player] == value) return;
    float before = value_of(map, runtime, player, control->binding);
    control->values[player] = value;
    float after = value_of(map, runtime, player, control->binding);
    if (after != before) push(runtime, player, control->binding, after);
    if (player > 0 && after > before && !control->binding.is_axis) let_in(runtime, player);
}

// An axis takes a movement as it is, and an action is tapped `taps` times.
static void move(tn_input_map *map, tn_runtime *runtime, int code, float amount, int taps) {
    for (uint32_t i = 0; i < map->bound.count; i++) {
        tn_control *control = &map->bound.items[i];
        if (!same_source(control->source, (tn_input_source){TN_MOVEMENT_SOURCE, code})) continue;
        if (control->binding.is_axis && amount != 0) {
            tn_axis axis = {(uint32_t)control->binding.index + 1};
            tn_push_movement(runtime, 0, axis, amount * control->binding.scale);
        }
        for (int tap = 0; !control->binding.is_axis && tap < taps; tap++) {
            set_value(map, runtime, 0, control, 1);
            set_value(map, runtime, 0, control, 0);
        }
    }
}

float tn_turn_of(const SDL_MouseWheelEvent *wheel) {
    return wheel->direction == SDL_MOUSEWHEEL_FLIPPED ? -wheel->y : wheel->y;
}

static void turn_wheel(tn_input_map *map, tn_runtime *runtime, const SDL_MouseWheelEvent *wheel) {
    float turn = tn_turn_of(wheel);
    int taps = abs(tn_whole_notches(&map->wheel, turn));
    move(map, runtime, TN_WHEEL, turn, taps);
    move(map, runtime, turn > 0 ? TN_WHEEL_UP : TN_WHEEL_DOWN, fabsf(turn), taps);
}

void tn_set_input(tn_input_map *map, tn_runtime *runtime, int player, tn_input_source source, float value) {
    if (source.kind == TN_MOVEMENT_SOURCE) {
        move(map, runtime, source.code, value, value != 0);
        return;
    }
    for (uint32_t i = 0; i < map->bound.count; i++) {
        tn_control *control = &map->bound.items[i];
        if (same_source(control->source, source))
            set_value(map, runtime, control->seat ? control->seat : player, control, value);
    }
}

static void release(tn_input_map *map, tn_runtime *runtime, int player, tn_input_source_kind kind) {
    for (uint32_t i = 0; i < map->bound.count; i++) {
        tn_control *control = &map->bound.items[i];
        if (control->source.kind == kind) set_value(map, runtime, control->seat ? control->seat : player, control, 0);
    }
}

void tn_release_keys(tn_input_map *map, tn_runtime *runtime) {
    release(map, runtime, 0, TN_KEY_SOURCE);
}

void tn_push_all_inputs(const tn_input_map *map, tn_runtime *runtime) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        for (uint32_t i = 0; i < map->bound.count; i++) {
            if (player != map->bound.items[i].seat && !map->pads[player]) continue;
            tn_binding target = map->bound.items[i].binding;
            push(runtime, player, target, value_of(map, runtime, player, target));
        }
    }
}

// ---- Gamepads ----

int tn_player_with_pad(const tn_input_map *map, SDL_JoystickID id) {
    for (int player = 0; player < TN_MOST_PLAYERS; player++) {
        if ((map->pads[player] ? SDL_GetGamepadID(map->pads[player]) : 0) == id) return player;
    }
    return -1;
}

static void plug_in(tn_input_map *map, SDL_JoystickID id) {
    int player = tn_player_with_pad(map, 0);
    if (player >= 0 && tn_player_with_pad(map, id) < 0) map->pads[player] = SDL_OpenGamepad(id);
}

static void unplug(tn_input_map *map, tn_runtime *runtime, SDL_JoystickID id) {
    int player = tn_player_with_pad(map, id);
    if (player < 0) return;
    release(map, runtime, player, TN_PAD_BUTTON_SOURCE);
    release(map, runtime, player, TN_PAD_AXIS_SOURCE);
    SDL_CloseGamepad(map->pads[player]);
    map->pads[player] = NULL;
}

static void set_on_pad(tn_input_map *map, tn_runtime *runtime, SDL_JoystickID id, tn_input_source source, float value) {
    int player = tn_player_with_pad(map, id);
    if (player >= 0) tn_set_input(map, runtime, player, source, value);
}

float tn_tilt_of(Sint16 raw) {
    float tilt = fminf(fabsf((float)raw) / SDL_JOYSTICK_AXIS_MAX, 1);
    return tilt <= dead_zone ? 0 : copysignf((tilt - dead_zone) / (1 - dead_zone), (float)raw);
}

void tn_handle_input_event(tn_input_map *map, tn_runtime *runtime, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (event->key.repeat) break;
        tn_set_input(map, runtime, 0, (tn_input_source){TN_KEY_SOURCE, (int)event->key.scancode}, event->key.down);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        tn_set_input(map, runtime, 0, (tn_input_source){TN_MOUSE_BUTTON_SOURCE, event->button.button},
                     event->button.down);
        break;
    case SDL_EVENT_MOUSE_WHEEL: turn_wheel(map, runtime, &event->wheel); break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        set_on_pad(map, runtime, event->gbutton.which, (tn_input_source){TN_PAD_BUTTON_SOURCE, event->gbutton.button},
                   event->gbutton.down);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        set_on_pad(map, runtime, event->gaxis.which, (tn_input_source){TN_PAD_AXIS_SOURCE, event->gaxis.axis},
                   tn_tilt_of(event->gaxis.value));
        break;
    case SDL_EVENT_GAMEPAD_ADDED: plug_in(map, event->gdevice.which); break;
    case SDL_EVENT_GAMEPAD_REMOVED: unplug(map, runtime, event->gdevice.which); break;
    default: break;
    }
}
