// Opening and closing the window, and showing a frame in it.
#include "window.h"

#include <math.h>

// Where there is no display SDL falls back on a driver that shows nothing. That is a window only for one who asked.
static bool start_video(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *wanted = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    bool is_blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
    if (!is_blind || (wanted && *wanted)) return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

static void stop_video(void) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    // The program may be using other parts of SDL.
    if (!SDL_WasInit(0)) SDL_Quit();
}

static const char *title_of(const tn_knowledge *knowledge) {
    const char *name = tn_describe_game(knowledge).name;
    return name && *name ? name : "Tenet";
}

void tn_title_window(const tn_window *window, const char *suffix) {
    char title[256];
    (void)snprintf(title, sizeof title, "%.200s%s", title_of(window->desc.knowledge), suffix);
    SDL_SetWindowTitle(window->frame, title);
}

// The largest whole multiple of the logical screen that leaves some of the desktop in sight.
static tn_rectangle first_size(const tn_knowledge *knowledge) {
    tn_game_info game = tn_describe_game(knowledge);
    SDL_Rect desktop = {0, 0, 1600, 900};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &desktop);
    double scale = 0.85 * fmin((double)desktop.w / game.screen_width, (double)desktop.h / game.screen_height);
    if (scale >= 1) scale = floor(scale);
    return (tn_rectangle){0, 0, (int)fmax(game.screen_width * scale, 1), (int)fmax(game.screen_height * scale, 1)};
}

static tn_status open_devices(tn_window *window) {
    const tn_window_desc *desc = &window->desc;
    tn_rectangle size = first_size(desc->knowledge);
    if (!SDL_CreateWindowAndRenderer(title_of(desc->knowledge), size.width, size.height,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY, &window->frame,
                                     &window->screen.renderer)) {
        return tn_fail(&desc->log, TN_HOST_FAILURE, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetRenderVSync(window->screen.renderer, 1);
    if (!tn_bind_controls(&window->controls, &desc->allocator, &desc->log, desc->knowledge)) {
        return tn_fail(&desc->log, TN_OUT_OF_MEMORY, "out of memory while opening a window");
    }
    window->has_gamepads = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    if (tn_has_package(desc->knowledge, "stage")) tn_open_speakers(&window->speakers);
    return TN_OK;
}

static tn_window *refuse(const tn_window_desc *desc, tn_status status, const char *reason) {
    tn_fail(&desc->log, status, "cannot open a window: %s", reason);
    return NULL;
}

tn_window *tn_window_new(const tn_window_desc *desc, bool *is_headless) {
    if (is_headless) *is_headless = false;
    if (!desc) return NULL;
    if (!desc->knowledge) return refuse(desc, TN_BAD_ARGUMENT, "it needs Knowledge");
    if (!start_video()) {
        if (!is_headless) return refuse(desc, TN_NO_DISPLAY, "there is no display");
        *is_headless = true;
        return NULL;
    }
    tn_window *window = tn_allocate(&desc->allocator, sizeof *window);
    if (!window) {
        stop_video();
        return refuse(desc, TN_OUT_OF_MEMORY, "memory ran out");
    }
    window->desc = *desc;
    window->scene.painter = (tn_painter){.allocator = desc->allocator, .log = desc->log};
    window->speakers = (tn_speakers){.allocator = desc->allocator, .log = desc->log};
    if (open_devices(window) == TN_OK) return window;
    tn_window_free(window);
    return NULL;
}

void tn_window_free(tn_window *window) {
    if (!window) return;
    tn_allocator allocator = window->desc.allocator;
    if (window->overlay.release) window->overlay.release(window->overlay.user);
    tn_close_speakers(&window->speakers);
    tn_free_controls(&window->controls, &allocator);
    if (window->has_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    tn_forget_textures(&window->screen, &allocator);
    tn_scene_painter_free(&window->scene);
    if (window->screen.renderer) SDL_DestroyRenderer(window->screen.renderer);
    if (window->frame) SDL_DestroyWindow(window->frame);
    stop_video();
    tn_release(&allocator, window, sizeof *window);
}

void tn_reload_window(tn_window *window, const tn_knowledge *knowledge) {
    tn_window_desc *desc = &window->desc;
    desc->knowledge = knowledge;
    tn_title_window(window, "");
    tn_forget_textures(&window->screen, &desc->allocator);
    tn_scene_painter_free(&window->scene);
    tn_forget_clips(&window->speakers);
    if (!tn_bind_controls(&window->controls, &desc->allocator, &desc->log, knowledge)) {
        window->controls.bound.count = 0;
        tn_fail(&desc->log, TN_OUT_OF_MEMORY, "out of memory while binding input");
    }
    window->input_is_stale = true;
}

// A hidden window, and some drivers, do not wait for the display, and the loop would then take a whole core.
static void wait_out_frame(tn_window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->frame));
    double rate = mode && mode->refresh_rate >= 30 ? mode->refresh_rate : 60;
    uint64_t shortest = (uint64_t)(0.85e9 / rate);
    uint64_t spent = SDL_GetTicksNS() - window->presented_at;
    if (spent < shortest) SDL_DelayNS(shortest - spent);
    window->presented_at = SDL_GetTicksNS();
}

void tn_present_window(tn_window *window, const tn_runtime *runtime, float fraction) {
    int width = 1;
    int height = 1;
    SDL_GetRenderOutputSize(window->screen.renderer, &width, &height);
    window->viewport = tn_fit_screen(window->desc.knowledge, width, height);
    if (window->scene.free_view) window->viewport = (tn_rectangle){0, 0, width, height};
    tn_paint_scene(&window->scene, runtime, window->viewport.width, window->viewport.height, fraction);
    if (window->scene.view) tn_play_sounds(&window->speakers, window->scene.view);
    if (window->overlay.paint) window->overlay.paint(window->overlay.user, runtime);
    tn_paint_console(&window->console, &window->scene.painter, SDL_GetWindowDisplayScale(window->frame));
    tn_render(&window->screen, &window->scene.painter, window->viewport);
    SDL_RenderPresent(window->screen.renderer);
    wait_out_frame(window);
}

static bool write_to_console(void *user, const void *bytes, size_t size) {
    tn_write_to_console(user, bytes, size, TN_PLAIN_TONE);
    return true;
}

static void report_to_console(void *user, const tn_diagnostic *diagnostic) {
    tn_report_to_console(user, diagnostic);
}

tn_output tn_console_output(tn_window *window) {
    return (tn_output){write_to_console, &window->console};
}

tn_log tn_console_log(tn_window *window) {
    return (tn_log){report_to_console, &window->console};
}
