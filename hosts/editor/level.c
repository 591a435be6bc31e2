// Opening and closing the level editor, and giving it its events and its turn to draw.
#include "level.h"

#include <math.h>

enum { FIRST_SNAP = 8 };

static void set_title(const tn_level_editor *level) {
    tn_title_window(level->window, level->is_open ? " (editing)" : "");
}

static void toggle(tn_level_editor *level, tn_runtime *runtime) {
    tn_window *window = level->window;
    tn_pace pace = tn_pace_of(runtime);
    level->is_open = !level->is_open;
    if (level->is_open) {
        level->was_paused = pace.paused;
        level->palette.knowledge = NULL;
        // It starts from what the camera shows, which only a frame can tell.
        if (!window->list.viewport.width) tn_present_window(window, runtime, 0);
        level->view = window->list.world;
        level->view.x += window->list.viewport.x;
        level->view.y += window->list.viewport.y;
        tn_release_keys(&window->input_map, runtime);
        SDL_StartTextInput(window->frame);
    } else {
        SDL_StopTextInput(window->frame);
    }
    level->gesture = TN_NO_GESTURE;
    level->has_edited = false;
    tn_show_message(level, TN_PLAIN_TONE, "");
    set_title(level);
    window->free_view = level->is_open ? &level->view : NULL;
    pace.paused = level->is_open || level->was_paused;
    (void)tn_set_pace(runtime, pace);
}

// One click on the window's cross can send two events.
static bool holds_back_closing(tn_level_editor *level, tn_runtime *runtime, uint64_t now) {
    const uint64_t one_click = 200 * SDL_NS_PER_MS;
    if (!tn_has_unwritten_edits(level->editor)) return false;
    if (level->warned_at) return now - level->warned_at < one_click;
    if (!level->is_open) toggle(level, runtime);
    level->warned_at = now;
    tn_show_message(level, TN_WARNING_TONE,
                    "Some edits are not saved. Ctrl+S saves them; close the window again to drop them.");
    return true;
}

static bool take_event(void *user, tn_runtime *runtime, const SDL_Event *event) {
    tn_level_editor *level = user;
    const tn_step *step = tn_reader(runtime, NULL);
    if (!tn_has_package(step->knowledge, "stage")) return false;
    if (event->type == SDL_EVENT_QUIT || event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
        return holds_back_closing(level, runtime, event->common.timestamp);
    }
    if (event->type == SDL_EVENT_KEY_DOWN && event->key.scancode == SDL_SCANCODE_F1) {
        if (!event->key.repeat) toggle(level, runtime);
        return true;
    }
    if (!level->is_open) return false;
    tn_refresh_palette(level, step);
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN: tn_press_editor_key(level, step, &event->key); return true;
    case SDL_EVENT_TEXT_INPUT: tn_type_into_search(&level->palette, event->text.text); return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_WHEEL: tn_use_editor_mouse(level, step, event); return true;
    // The game hears of a release too, since it may have heard of the press.
    case SDL_EVENT_MOUSE_BUTTON_UP: tn_use_editor_mouse(level, step, event); return false;
    default: return false;
    }
}

static void paint(void *user, const tn_runtime *runtime) {
    tn_level_editor *level = user;
    tn_window *window = level->window;
    if (!level->is_open || !window->painter->view) return;
    // The console ends text input when it shuts.
    if (!SDL_TextInputActive(window->frame)) SDL_StartTextInput(window->frame);
    level->unit = fmaxf(SDL_GetWindowDisplayScale(window->frame), 1);
    const tn_step *step = tn_reader(runtime, NULL);
    if (level->palette.knowledge != step->knowledge) set_title(level); // a reload puts the game's own back
    tn_refresh_palette(level, step);
    tn_paint_gizmos(level, step);
    tn_paint_editor_panels(level, step);
}

static void release(void *user) {
    tn_level_editor *level = user;
    const tn_allocator *allocator = &level->window->desc.allocator;
    tn_array_free(allocator, &level->palette.brushes);
    (void)tn_buffer_finish(&level->brush_name);
    tn_release(allocator, level, sizeof *level);
}

tn_status tn_add_level_editor(tn_window *window, tn_editor *editor) {
    if (!window) return TN_BAD_ARGUMENT;
    const tn_window_desc *desc = &window->desc;
    if (!editor || window->overlay.user) {
        return tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_add_level_editor needs an editor, and a window that has none");
    }
    tn_level_editor *level = tn_allocate(&desc->allocator, sizeof *level);
    if (!level) return tn_fail(&desc->log, TN_OUT_OF_MEMORY, "out of memory while adding the level editor");
    *level = (tn_level_editor){
        .window = window, .editor = editor, .unit = 1, .snap = FIRST_SNAP, .brush_name.allocator = &desc->allocator};
    window->overlay = (tn_overlay){take_event, paint, release, level};
    return TN_OK;
}
