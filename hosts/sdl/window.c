// Opening and closing the window, and showing a frame in it.
#include "window.h"
#include "without_console.h"

#include "base/file.h"
#include "draw/picture_file.h"

#include <math.h>

// Wayland's library prints an error when it is tried where it has nowhere to look.
static bool start_some_driver(void) {
#ifdef SDL_PLATFORM_LINUX
    bool may_be_wayland =
        SDL_getenv("XDG_RUNTIME_DIR") || SDL_getenv("WAYLAND_DISPLAY") || SDL_getenv("WAYLAND_SOCKET");
    if (!may_be_wayland && !SDL_GetHint(SDL_HINT_VIDEO_DRIVER)) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm");
        bool has_started = SDL_InitSubSystem(SDL_INIT_VIDEO);
        SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
        return has_started;
    }
#endif
    return SDL_InitSubSystem(SDL_INIT_VIDEO);
}

// Where there is no display SDL falls back on a driver that shows nothing. That is a window only for one who asked.
static bool start_video(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!start_some_driver()) return false;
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
    const char *name = tn_describe_game(knowledge).title;
    return name && *name ? name : "Tenet";
}

void tn_title_window(const tn_window *window, const char *suffix) {
    char *title = NULL;
    if (SDL_asprintf(&title, "%s%s", title_of(window->desc.knowledge), suffix) < 0) return;
    SDL_SetWindowTitle(window->frame, title);
    SDL_free(title);
}

static void show_icon(const tn_window *window) {
    const tn_window_desc *desc = &window->desc;
    const char *path = tn_asset_file(desc->knowledge, tn_describe_game(desc->knowledge).icon);
    if (!path) return;
    const tn_file_system assets = tn_asset_file_system(desc->knowledge);
    const tn_log nowhere = tn_log_nowhere();
    tn_bytes file = {0};
    tn_decoded icon = {0};
    const char *why = tn_fs_read(&assets, &desc->allocator, &nowhere, path, TN_MOST_PICTURE_FILE_SIZE, &file)
                          ? "it cannot be read"
                          : tn_decode_picture(&file, &icon);
    tn_array_free(&desc->allocator, &file);
    if (why) {
        tn_report(&desc->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path},
                  "the icon cannot be shown: %s", why);
        return;
    }
    SDL_Surface *surface = SDL_CreateSurfaceFrom(icon.width, icon.height, SDL_PIXELFORMAT_RGBA32, icon.pixels,
                                                 icon.width * (int)sizeof(tn_colour));
    if (surface) SDL_SetWindowIcon(window->frame, surface);
    SDL_DestroySurface(surface);
    tn_free_decoded(&icon);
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
    // It is hidden at first, because making a renderer may make the window again.
    window->frame = SDL_CreateWindow(title_of(desc->knowledge), size.width, size.height,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN);
    if (!window->frame || !tn_open_renderer(&window->renderer, window->frame, !desc->never_waits)) {
        return tn_fail(&desc->log, TN_HOST_FAILURE, "cannot open a window: %s", SDL_GetError());
    }
    show_icon(window);
    int chosen = window->painter->menus.settings.fullscreen;
    if (chosen ? chosen > 0 : tn_describe_game(desc->knowledge).fullscreen)
        SDL_SetWindowFullscreen(window->frame, true);
    SDL_ShowWindow(window->frame);
    if (window->console_calls) window->console_calls->watch_key(window, true);
    if (!desc->is_checked) tn_warn_of_unknown_bindings(desc->knowledge, &desc->log);
    if (!tn_bind_inputs(&window->input_map, &desc->allocator, desc->knowledge)) {
        return tn_fail(&desc->log, TN_OUT_OF_MEMORY, "out of memory while opening a window");
    }
    window->has_gamepads = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    if (tn_has_package(desc->knowledge, "stage")) tn_open_audio(&window->audio);
    return TN_OK;
}

static tn_window *refuse(const tn_window_desc *desc, tn_status status, const char *reason) {
    tn_fail(&desc->log, status, "cannot open a window: %s", reason);
    return NULL;
}

tn_window *tn_make_window(const tn_window_desc *desc, const tn_console_calls *console_calls, bool *is_headless) {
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
    window->console_calls = console_calls;
    window->painter =
        tn_painter_new(&(tn_painter_desc){.allocator = desc->allocator, .log = desc->log, .options = desc->options});
    window->renderer.allocator = desc->allocator;
    window->audio = (tn_audio){.allocator = desc->allocator, .log = desc->log};
    if (window->painter && open_devices(window) == TN_OK) return window;
    tn_window_free(window);
    return NULL;
}

tn_window *tn_window_without_console(const tn_window_desc *desc, bool *is_headless) {
    return tn_make_window(desc, NULL, is_headless);
}

void tn_window_free(tn_window *window) {
    if (!window) return;
    tn_allocator allocator = window->desc.allocator;
    if (window->overlay.release) window->overlay.release(window->overlay.user);
    tn_close_audio(&window->audio);
    tn_free_input_map(&window->input_map, &allocator);
    if (window->has_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    if (window->console_calls) window->console_calls->watch_key(window, false);
    tn_close_renderer(&window->renderer);
    tn_painter_free(window->painter);
    if (window->frame) SDL_DestroyWindow(window->frame);
    stop_video();
    tn_release(&allocator, window, sizeof *window);
}

void tn_reload_window(tn_window *window, const tn_knowledge *knowledge) {
    tn_window_desc *desc = &window->desc;
    desc->knowledge = knowledge;
    tn_title_window(window, "");
    show_icon(window);
    tn_forget_textures(&window->renderer);
    tn_reload_painter(window->painter);
    tn_forget_clips(&window->audio);
    if (!desc->is_checked) tn_warn_of_unknown_bindings(knowledge, &desc->log);
    if (!tn_bind_inputs(&window->input_map, &desc->allocator, knowledge)) {
        window->input_map.bound.count = 0;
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

// A driver that is being replaced takes a while to come back, and the game goes on meanwhile.
static bool has_renderer(tn_window *window) {
    if (window->renderer.sdl) return true;
    if (SDL_GetTicksNS() < window->next_renderer_at) return false;
    bool is_back = tn_open_renderer(&window->renderer, window->frame, !window->desc.never_waits);
    if (!is_back && !window->next_renderer_at) {
        tn_report(&window->desc.log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_HOST_FAILURE},
                  "the graphics device was lost, and nothing is drawn until it is back: %s", SDL_GetError());
    }
    window->next_renderer_at = is_back ? 0 : SDL_GetTicksNS() + SDL_NS_PER_SECOND;
    return is_back;
}

void tn_present_window(tn_window *window, const tn_runtime *runtime, float fraction) {
    tn_paint_desc frame = {.fraction = fraction, .fills_output = window->free_view, .free_view = window->free_view};
    SDL_GetWindowSizeInPixels(window->frame, &frame.width, &frame.height);
    frame.width = SDL_clamp(frame.width, 1, TN_MOST_FRAME_SIDE);
    frame.height = SDL_clamp(frame.height, 1, TN_MOST_FRAME_SIDE);
    frame.is_fullscreen = SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN;
    (void)tn_paint(window->painter, runtime, &frame, &window->list);
    tn_follow_options(window);
    tn_canvas *canvas = &window->painter->canvas;
    tn_play_sounds(&window->audio, &canvas->assets, &window->list);

    // The window's own parts go over the game, in the same list.
    if (window->overlay.paint) window->overlay.paint(window->overlay.user, runtime);
    tn_paint_banner(&window->banner, canvas);
    if (window->console_calls)
        window->console_calls->paint(&window->console, canvas, SDL_GetWindowDisplayScale(window->frame));
    tn_list_canvas(canvas, &window->list);
    if (has_renderer(window)) {
        tn_render(&window->renderer, &window->list);
        SDL_RenderPresent(window->renderer.sdl);
    }
    if (!window->desc.never_waits) wait_out_frame(window);
}
