// Between SDL and the painter's menus: events go one way, and the player's settings come back.
#include "window.h"

static void set_source(tn_menu_input *input, tn_input_source_kind kind, int code, float value) {
    input->source = tn_name_input_source((tn_input_source){kind, code});
    input->value = value;
}

// False for an event that means nothing to a menu.
static bool translate(const tn_window *window, const SDL_Event *event, tn_menu_input *input) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        set_source(input, TN_KEY_SOURCE, (int)event->key.scancode, event->key.down);
        input->is_repeat = event->key.repeat;
        break;
    case SDL_EVENT_MOUSE_MOTION: input->pointer = (tn_point){event->motion.x, event->motion.y}; return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        set_source(input, TN_MOUSE_BUTTON_SOURCE, event->button.button, event->button.down);
        input->pointer = (tn_point){event->button.x, event->button.y};
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        // Rows scroll as the system's do, but a binding must mean the turn that the game will hear.
        set_source(input, TN_MOVEMENT_SOURCE, TN_WHEEL,
                   window->painter->menus.awaits_binding ? tn_turn_of(&event->wheel) : event->wheel.y);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        set_source(input, TN_PAD_BUTTON_SOURCE, event->gbutton.button, event->gbutton.down);
        input->player = tn_player_with_pad(&window->input_map, event->gbutton.which);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        set_source(input, TN_PAD_AXIS_SOURCE, event->gaxis.axis, tn_tilt_of(event->gaxis.value));
        input->player = tn_player_with_pad(&window->input_map, event->gaxis.which);
        break;
    default: break;
    }
    return input->source != NULL;
}

bool tn_menus_take(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    tn_menu_input input = {.pointer = window->pointer};
    if (window->free_view || !translate(window, event, &input)) return false;
    float density = SDL_GetWindowPixelDensity(window->frame);
    input.pointer = (tn_point){input.pointer.x * density, input.pointer.y * density};
    return tn_work_menus(window->painter, runtime, &input);
}

void tn_follow_options(tn_window *window) {
    const tn_draw_list *list = &window->list;
    if (list->fullscreen) SDL_SetWindowFullscreen(window->frame, list->fullscreen > 0);
    if (!list->bindings) return;
    if (!tn_rebind_inputs(&window->input_map, &window->desc.allocator, list->bindings, list->binding_count))
        tn_fail(&window->desc.log, TN_OUT_OF_MEMORY, "out of memory while binding input");
    window->input_is_stale = true;
}
