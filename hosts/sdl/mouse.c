// Where the pointer is, how far it moved, and whether the window holds it. SDL makes the first finger a mouse too.
#include "window.h"

#include "knowledge/content_format.h"

static void set_mouse(tn_window *window, tn_runtime *runtime, tn_input_source_kind kind, int code, double value) {
    tn_set_input(&window->input_map, runtime, 0, (tn_input_source){kind, code}, (float)value);
}

// The pointer is over what the last frame showed. That changes when the camera moves, though the mouse lies still.
void tn_push_pointer(tn_window *window, tn_runtime *runtime) {
    tn_projection world = window->list.world;
    if (!window->has_pointer || !(world.scale > 0)) return;
    double density = SDL_GetWindowPixelDensity(window->frame);
    double x = window->pointer.x * density - window->list.viewport.x;
    double y = window->pointer.y * density - window->list.viewport.y;
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_WORLD_X, (x - world.x) / world.scale);
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_WORLD_Y, (y - world.y) / world.scale);
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_SCREEN_X, x / window->list.screen.scale);
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_SCREEN_Y, y / window->list.screen.scale);
}

void tn_follow_mouse(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN) {
        window->pointer = (tn_point){event->button.x, event->button.y};
        window->has_pointer = true;
    }
    if (event->type != SDL_EVENT_MOUSE_MOTION) return;
    window->pointer = (tn_point){event->motion.x, event->motion.y};
    window->has_pointer = true;
    // A finger that lands has not moved from where the last was lifted.
    bool is_landing = event->motion.which == SDL_TOUCH_MOUSEID && !event->motion.state;
    if (is_landing || !(window->list.screen.scale > 0)) return;
    double units = SDL_GetWindowPixelDensity(window->frame) / window->list.screen.scale;
    set_mouse(window, runtime, TN_MOVEMENT_SOURCE, TN_MOVED_X, event->motion.xrel * units);
    set_mouse(window, runtime, TN_MOVEMENT_SOURCE, TN_MOVED_Y, event->motion.yrel * units);
}

static bool game_asks_to_hold(const tn_runtime *runtime) {
    const tn_step *step = tn_reader(runtime, NULL);
    // A game of format 1 may have a shape of its own by this name.
    if (!tn_format_has((uint32_t)tn_describe_game(step->knowledge).format, TN_FORMAT_HOLDS_MOUSE)) return false;
    if (tn_suspended(step) || !tn_has_package(step->knowledge, "stage")) return false;
    tn_query holders;
    tn_batch batch = {0};
    return !tn_make_query(step->knowledge, &(tn_query_desc){.with = TN_TYPES(HoldsMouse)}, tn_log_nowhere(),
                          &holders) &&
           tn_next_in(step, &holders, &batch);
}

// SDL itself lets go while another window has the keyboard.
void tn_hold_mouse_as_asked(tn_window *window, const tn_runtime *runtime) {
    bool holds = !window->console.open && !window->free_view && !window->list.has_menu && game_asks_to_hold(runtime);
    if (holds != window->holds_mouse) SDL_SetWindowRelativeMouseMode(window->frame, holds);
    window->holds_mouse = holds;
}
