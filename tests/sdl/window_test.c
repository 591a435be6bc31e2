// The window on SDL's dummy drivers, with made-up events and a virtual gamepad. tests/window has the real keys.
#include "support/scratch.h"

#include "draw/rasterizer.h"
#include "frame/binding.h"
#include "input/names.h"
#include "sdl/window.h"

#include <tenet/kit.h>
#include <tenet/tenet.h>

#include <stdio.h>
#include <stdlib.h>

enum { WAV_SAMPLES = 4000 };

typedef struct booth {
    heard diagnostics;
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    tn_window *window;
    char line[64]; // the last that was entered at the console
} booth;

static void keep_line(void *user, const char *line) {
    booth *open = user;
    (void)snprintf(open->line, sizeof open->line, "%s", line);
}

// Half a second of 8-bit mono at 8,000 Hz.
static void put_wav(const char *path) {
    static const char header[] = "RIFF\xC4\x0F\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0"
                                 "data\xA0\x0F\0\0";
    char bytes[sizeof header - 1 + WAV_SAMPLES] = {0};
    memcpy(bytes, header, sizeof header - 1);
    assert_true(SDL_SaveFile(path, bytes, sizeof bytes));
}

static void frame(booth *open) {
    double seconds;
    assert_true(tn_poll_window(open->window, open->runtime, &seconds));
    tn_single_step(open->runtime);
    tn_present_window(open->window, open->runtime, 1);
}

static void assert_named(const char *name, tn_input_source_kind kind, int code) {
    tn_input_source source;
    assert_true(tn_find_input_source(name, &source));
    assert_int_equal(source.kind, kind);
    assert_int_equal(source.code, code);
}

TEST(our_names_have_the_codes_that_events_carry) {
    for (int code = SDL_SCANCODE_A; code <= SDL_SCANCODE_ENDCALL; code++) {
        const char *name = SDL_GetScancodeName((SDL_Scancode)code);
        if (*name && code != SDL_SCANCODE_RETURN2) assert_named(name, TN_KEY_SOURCE, code);
    }
    assert_named("Left Windows", TN_KEY_SOURCE, SDL_SCANCODE_LGUI);
    assert_named("Right Option", TN_KEY_SOURCE, SDL_SCANCODE_RALT);
    assert_named("mouse.right", TN_MOUSE_BUTTON_SOURCE, SDL_BUTTON_RIGHT);
    assert_named("mouse.middle", TN_MOUSE_BUTTON_SOURCE, SDL_BUTTON_MIDDLE);
    assert_named("pad.north", TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_NORTH);
    assert_named("pad.start", TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_START);
    assert_named("pad.left_shoulder", TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER);
    assert_named("pad.dpad_right", TN_PAD_BUTTON_SOURCE, SDL_GAMEPAD_BUTTON_DPAD_RIGHT);
    assert_named("pad.right_y", TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_RIGHTY);
    assert_named("pad.right_trigger", TN_PAD_AXIS_SOURCE, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);
}

static booth *open_booth(const char *audio_driver) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, audio_driver, SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    put_scratch_file("game/tenet.yaml", "{name: game, format: 2, requires: [stage], screen: [160, 100], "
                                        "input: {jump: [Space, pad.south], next: [mouse.wheel_up, '`'], "
                                        "last: [mouse.wheel_down]}, "
                                        "axes: {walk: [[A, D], pad.left_x], aim: [mouse.x], zoom: [mouse.wheel]}}");
    put_scratch_file("game/content/game.yaml",
                     "beings:\n"
                     "  beep: {$concepts: [Audible], Sound: {file: beep.wav}}\n"
                     "  hiss: {$concepts: [Audible], Sound: {file: hiss.wav}}\n"
                     "  turret: {HoldsMouse: {}}\n"
                     "  eye: {Position: {x: 1000}, CameraFocus: {confined: false}, Sprite: {tint: [1, 0, 0]}}\n"
                     "scenes: {start: {eye: {$being: eye}, "
                     "$tiles: {ground: {at: [0, 900], legend: {g: {color: '#00FF00'}}, rows: [g]}}}}");
    put_scratch_file("game/assets/hiss.wav", "not a sound");
    put_wav("game/assets/beep.wav");

    booth *open = calloc(1, sizeof *open);
    if (!open) abort();
    tn_log log = log_into(&open->diagnostics);
    tn_bake_desc bake = {.paths = (const char *[]){"game"}, .path_count = 1, .log = log};
    bake.builtins = tn_kit_packages(&bake.builtin_count);
    open->knowledge = tn_bake(&bake);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = open->knowledge, .log = log});
    tn_add_kit(setup, NULL);
    open->runtime = tn_runtime_new(setup);
    assert_silent(&open->diagnostics);
    tn_window_desc desc = {.knowledge = open->knowledge, .on_line = keep_line, .user = open, .log = log};
    open->window = tn_window_new(&desc, NULL);
    assert_non_null(open->window);
    SDL_SetWindowSize(open->window->frame, 320, 200);
    frame(open);
    return open;
}

static void close_booth(booth *open) {
    assert_silent(&open->diagnostics);
    tn_window_free(open->window);
    tn_runtime_free(open->runtime);
    tn_knowledge_free(open->knowledge);
    free(open);
}

static void set_key(SDL_Scancode code, SDL_Keycode key, bool down) {
    SDL_KeyboardEvent event = {
        .type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = code, .key = key, .down = down};
    SDL_PushEvent(&(SDL_Event){.key = event});
}

static void type(const char *text) {
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
}

static float axis(const booth *open, const char *name) {
    return tn_axis_value(tn_reader(open->runtime, NULL), 0, tn_find_axis(open->knowledge, name));
}

static bool jumps(const booth *open) {
    return tn_held(tn_reader(open->runtime, NULL), 0, tn_find_action(open->knowledge, "jump"));
}

TEST(the_console_takes_the_keys_and_edits_a_line) {
    booth *open = open_booth("dummy");
    set_key(SDL_SCANCODE_A, SDLK_A, true);
    frame(open);
    assert_float_equal(axis(open, "walk"), -1, 0);

    set_key(SDL_SCANCODE_GRAVE, SDLK_GRAVE, true);
    type("`");
    set_key(SDL_SCANCODE_SPACE, SDLK_SPACE, true);
    type("cafèe");
    set_key(SDL_SCANCODE_LEFT, SDLK_LEFT, true);
    set_key(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE, true);
    type("é");
    set_key(SDL_SCANCODE_RETURN, SDLK_RETURN, true);
    frame(open);
    assert_string_equal(open->line, "cafée");
    assert_float_equal(axis(open, "walk"), 0, 0);
    assert_false(jumps(open));

    set_key(SDL_SCANCODE_UP, SDLK_UP, true);
    type("!");
    set_key(SDL_SCANCODE_RETURN, SDLK_RETURN, true);
    set_key(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE, true);
    set_key(SDL_SCANCODE_SPACE, SDLK_SPACE, true);
    frame(open);
    assert_string_equal(open->line, "cafée!");
    assert_true(jumps(open));
    close_booth(open);
}

static void tap_button(booth *open, SDL_Joystick *pad, SDL_GamepadButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_SetJoystickVirtualButton(pad, (int)button, down);
        frame(open);
        assert_false(jumps(open));
    }
}

TEST(a_gamepad_works_the_options_and_the_window_takes_up_a_new_binding) {
    booth *open = open_booth("dummy");
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    tn_show_options(open->runtime, true);
    frame(open);
    SDL_Joystick *pad = SDL_GetJoystickFromID(id);
    // Up past Back to Controls, and there past Back, Reset all and two actions to Jump.
    for (int page = 0; page < 2; page++) {
        for (int i = 0; i < (page ? 5 : 2); i++) tap_button(open, pad, SDL_GAMEPAD_BUTTON_DPAD_UP);
        tap_button(open, pad, SDL_GAMEPAD_BUTTON_SOUTH);
    }
    tap_button(open, pad, SDL_GAMEPAD_BUTTON_NORTH);
    for (int page = 0; page < 2; page++) tap_button(open, pad, SDL_GAMEPAD_BUTTON_EAST);
    assert_false(open->window->list.has_menu);
    tap_button(open, pad, SDL_GAMEPAD_BUTTON_SOUTH);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_NORTH, true);
    frame(open);
    assert_true(jumps(open));
    SDL_DetachVirtualJoystick(id);
    close_booth(open);
}

TEST(a_gamepad_plays_until_it_is_unplugged) {
    booth *open = open_booth("dummy");
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    frame(open);
    SDL_Joystick *pad = SDL_GetJoystickFromID(id);
    assert_non_null(pad);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 3000);
    frame(open);
    assert_float_equal(axis(open, "walk"), 0, 0);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
    frame(open);
    assert_float_equal(axis(open, "walk"), 1, 0);
    assert_true(jumps(open));
    SDL_DetachVirtualJoystick(id);
    frame(open);
    assert_float_equal(axis(open, "walk"), 0, 0);
    assert_false(jumps(open));
    close_booth(open);
}

TEST(the_pointer_is_in_world_units_at_any_size_of_window) {
    booth *open = open_booth("dummy");
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 200, .y = 50}});
    frame(open);
    assert_float_equal(axis(open, "aim"), 1020, 0.01F);
    SDL_SetWindowSize(open->window->frame, 480, 200);
    frame(open);
    frame(open);
    assert_float_equal(axis(open, "aim"), 980, 0.01F);
    close_booth(open);
}

static uint8_t red_at(SDL_Surface *picture, int x, int y) {
    uint8_t red = 0;
    assert_true(SDL_ReadSurfacePixel(picture, x, y, &red, NULL, NULL, NULL));
    return red;
}

TEST(the_picture_is_scaled_into_the_middle_of_the_window) {
    booth *open = open_booth("dummy");
    tn_window *window = open->window;
    SDL_SetWindowSize(window->frame, 480, 200);
    frame(open);
    tn_render(&window->renderer, &window->list);
    SDL_SetRenderViewport(window->renderer.sdl, NULL);
    SDL_Surface *picture = SDL_RenderReadPixels(window->renderer.sdl, NULL);
    assert_int_equal(red_at(picture, 240 + 14, 100), 255);
    assert_int_equal(red_at(picture, 240 + 18, 100), window->list.background.red);
    assert_int_equal(red_at(picture, 70, 100), 0);
    SDL_DestroySurface(picture);
    close_booth(open);
}

static void sound(booth *open, const char *name) {
    tn_step *game = tn_writer(open->runtime, NULL);
    Audible_ref being = {tn_find_being(open->knowledge, name)};
    tn_publish(game, SoundCue, &(SoundCue){being});
    tn_edit_resource(game, PlayingMusic)->sound = being;
    frame(open);
    frame(open);
}

static double seconds_of_cues(const tn_audio *audio) {
    double seconds = 0;
    for (int i = 0; i < TN_VOICES; i++) seconds += tn_seconds_left(&audio->voices[i]);
    return seconds;
}

TEST(a_cue_plays_once_and_music_follows_the_game) {
    booth *open = open_booth("dummy");
    const tn_audio *audio = &open->window->audio;
    assert_true(SDL_PauseAudioDevice(audio->device));
    sound(open, "beep");
    assert_float_equal(seconds_of_cues(audio), 0.5, 0.001);
    assert_float_equal(tn_seconds_left(&audio->music), 0.5, 0.001);
    sound(open, "hiss");
    assert_heard(&open->diagnostics, TN_BAD_ASSET, "cannot be played");
    assert_float_equal(tn_seconds_left(&audio->music), 0, 0);
    close_booth(open);
}

TEST(with_no_audio_driver_it_is_silent_until_one_starts) {
    booth *open = open_booth("none");
    tn_audio *audio = &open->window->audio;
    sound(open, "beep");
    assert_int_equal(audio->device, 0);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    audio->next_try = 0;
    frame(open);
    assert_true(SDL_PauseAudioDevice(audio->device));
    assert_int_equal(audio->music.clip.frames, WAV_SAMPLES);
    close_booth(open);
}

TEST(an_audio_device_may_go_and_come) {
    booth *open = open_booth("dummy");
    tn_audio *audio = &open->window->audio;
    sound(open, "beep");
    SDL_AudioDeviceID first = audio->device;
    // With no driver, nothing takes the place of the one that goes.
    audio->has_driver = false;
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_EVENT_AUDIO_DEVICE_REMOVED, .which = first}});
    frame(open);
    audio->has_driver = true;
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_EVENT_AUDIO_DEVICE_ADDED, .which = 1, .recording = true}});
    frame(open);
    assert_int_equal(audio->device, 0);
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_EVENT_AUDIO_DEVICE_ADDED, .which = 1}});
    frame(open);
    assert_true(SDL_PauseAudioDevice(audio->device));
    assert_int_equal(audio->music.clip.frames, WAV_SAMPLES);
    close_booth(open);
}

static bool was_tapped(const booth *open, const char *name) {
    return tn_pressed(tn_reader(open->runtime, NULL), 0, tn_find_action(open->knowledge, name));
}

static void turn_wheel(booth *open, float turn, SDL_MouseWheelDirection direction) {
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = turn, .direction = direction}});
    frame(open);
}

TEST(the_wheel_has_a_direction_and_fractions) {
    booth *open = open_booth("dummy");
    for (int i = 1; i <= 20; i++) {
        turn_wheel(open, 0.1F, SDL_MOUSEWHEEL_NORMAL);
        assert_float_equal(axis(open, "zoom"), 0.1F, 1e-6);
        assert_int_equal(was_tapped(open, "next"), i % 10 == 0);
        assert_false(was_tapped(open, "last"));
    }
    turn_wheel(open, 0.75F, SDL_MOUSEWHEEL_NORMAL);
    turn_wheel(open, 1, SDL_MOUSEWHEEL_FLIPPED);
    assert_float_equal(axis(open, "zoom"), -1, 0);
    assert_true(was_tapped(open, "last"));
    assert_false(was_tapped(open, "next"));
    close_booth(open);
}

static void tap_key(booth *open, SDL_Scancode key, int times) {
    for (int i = 0; i < 2 * times; i++) set_key(key, SDLK_UNKNOWN, i % 2 == 0);
    frame(open);
}

TEST(a_wheel_that_the_system_turns_round_works_what_it_was_bound_to) {
    booth *open = open_booth("dummy");
    tn_show_options(open->runtime, true);
    for (int page = 0; page < 2; page++) {
        tap_key(open, SDL_SCANCODE_UP, page ? 5 : 2);
        tap_key(open, SDL_SCANCODE_RETURN, 1);
    }
    turn_wheel(open, 1, SDL_MOUSEWHEEL_FLIPPED);
    tap_key(open, SDL_SCANCODE_ESCAPE, 2);
    turn_wheel(open, -1, SDL_MOUSEWHEEL_FLIPPED);
    assert_false(was_tapped(open, "jump"));
    turn_wheel(open, 1, SDL_MOUSEWHEEL_FLIPPED);
    assert_true(was_tapped(open, "jump"));
    close_booth(open);
}

TEST(the_consoles_key_types_nothing_whatever_its_letter) {
    booth *open = open_booth("dummy");
    set_key(SDL_SCANCODE_GRAVE, 0xB2, true);
    type("²");
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_GRAVE, .down = true, .repeat = true}});
    type("²");
    set_key(SDL_SCANCODE_GRAVE, 0xB2, false);
    set_key(SDL_SCANCODE_7, SDLK_7, true);
    type("`");
    set_key(SDL_SCANCODE_RETURN, SDLK_RETURN, true);
    frame(open);
    assert_string_equal(open->line, "`");
    close_booth(open);
}

TEST(with_no_console_its_key_is_the_games) {
    booth *open = open_booth("dummy");
    tn_window_desc desc = open->window->desc;
    desc.no_console = true;
    tn_window *window = tn_window_new(&desc, NULL);
    assert_non_null(window);
    tn_window_free(open->window);
    open->window = window;
    set_key(SDL_SCANCODE_GRAVE, SDLK_GRAVE, true);
    frame(open);
    assert_false(open->window->console.open);
    assert_true(was_tapped(open, "next"));
    close_booth(open);
}

TEST(the_mouse_is_held_while_the_game_asks_and_plays) {
    booth *open = open_booth("dummy");
    assert_false(open->window->holds_mouse);
    tn_spawn(tn_writer(open->runtime, NULL), tn_find_being(open->knowledge, "turret"));
    frame(open);
    assert_true(open->window->holds_mouse);
    for (int i = 0; i < 2; i++) {
        tn_suspend(tn_writer(open->runtime, NULL), i == 0);
        frame(open);
        assert_int_equal(open->window->holds_mouse, i == 1);
    }
    set_key(SDL_SCANCODE_GRAVE, SDLK_GRAVE, true);
    frame(open);
    assert_false(open->window->holds_mouse);
    close_booth(open);
}

static SDL_Surface *draw(tn_renderer *renderer, const tn_draw_list *list) {
    tn_render(renderer, list);
    SDL_SetRenderViewport(renderer->sdl, NULL);
    return SDL_RenderReadPixels(renderer->sdl, NULL);
}

static void assert_near_colours(SDL_Surface *drawn, int x, int y, tn_colour wanted) {
    tn_colour got;
    assert_true(SDL_ReadSurfacePixel(drawn, x, y, &got.red, &got.green, &got.blue, NULL));
    assert_in_range(abs(got.red - wanted.red), 0, 3);
    assert_in_range(abs(got.green - wanted.green), 0, 3);
    assert_in_range(abs(got.blue - wanted.blue), 0, 3);
}

TEST(each_blend_mode_is_drawn_as_a_screenshot_draws_it) {
    enum { SIDE = 24 };
    booth *open = open_booth("dummy");
    tn_forget_textures(&open->window->renderer);
    const tn_colour texels[] = {{250, 90, 10, 255}, {20, 200, 140, 120}, {90, 30, 220, 255}, {255, 255, 255, 0}};
    const tn_picture picture = {texels, 2, 2, .version = 1};
    for (tn_blend blend = TN_BLEND_NORMAL; blend <= TN_BLEND_EXCLUSION; blend++) {
        const tn_quad quads[] = {
            {0, {0, 0, 2, 2}, {{0, 0}, {SIDE, 0}, {0, SIDE}}, {255, 255, 255, 255}, TN_BLEND_NORMAL},
            {0, {0, 0, 2, 2}, {{4, 4}, {16, 0}, {0, 16}}, {255, 200, 255, 200}, blend},
            {0, {0, 0, 2, 2}, {{16, 16}, {16, 0}, {0, 16}}, {255, 255, 255, 255}, blend},
            {0, {0, 0, 1, 1}, {{8, 8}, {4, 0}, {0, 4}}, {255, 255, 255, 128}, TN_BLEND_NORMAL},
        };
        const tn_draw_list list = {{30, 10, SIDE, SIDE}, {60, 120, 180, 255}, quads, 4, .pictures = &picture};
        tn_colour wanted[SIDE * SIDE];
        tn_rasterize(&list, wanted);
        SDL_Surface *drawn = draw(&open->window->renderer, &list);
        for (int y = 2; y < SIDE; y += 4) {
            for (int x = 2; x < SIDE; x += 4) assert_near_colours(drawn, 30 + x, 10 + y, wanted[y * SIDE + x]);
        }
        SDL_DestroySurface(drawn);
    }
    close_booth(open);
}

TEST(a_lost_render_device_is_replaced) {
    booth *open = open_booth("dummy");
    tn_renderer *renderer = &open->window->renderer;
    SDL_SetBooleanProperty(SDL_GetRendererProperties(renderer->sdl), "test.is_lost", true);
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_RENDER_DEVICE_LOST});
    frame(open);
    assert_false(SDL_HasProperty(SDL_GetRendererProperties(renderer->sdl), "test.is_lost"));
    SDL_Surface *picture = draw(renderer, &open->window->list);
    assert_int_equal(red_at(picture, 160, 100), 255);
    SDL_DestroySurface(picture);
    close_booth(open);
}

TEST(a_picture_larger_than_a_texture_is_drawn_from_several) {
    enum { WIDTH = 11, HEIGHT = 7, SCALE = 8 };
    booth *open = open_booth("dummy");
    tn_renderer *renderer = &open->window->renderer;
    tn_forget_textures(renderer);
    renderer->most_side = 4;
    tn_colour pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] = (tn_colour){(uint8_t)(i + 1), 0, 0, 255};
    tn_picture picture = {pixels, WIDTH, HEIGHT, .version = 1};
    const tn_quad quad = {
        0, {1, 2, 9, 5}, {{0, 0}, {9 * SCALE, 0}, {0, 5 * SCALE}}, {255, 255, 255, 255}, TN_BLEND_NORMAL};
    const tn_draw_list list = {.viewport = {0, 0, 320, 200}, .quads = &quad, .quad_count = 1, .pictures = &picture};
    for (int pass = 0; pass < 2; pass++) {
        SDL_Surface *drawn = draw(renderer, &list);
        assert_int_equal(renderer->textures.items[0].parts.count, 6);
        for (int i = 0; i < 9 * 5; i++) {
            assert_int_equal(red_at(drawn, i % 9 * SCALE + SCALE / 2, i / 9 * SCALE + SCALE / 2),
                             pixels[(i / 9 + 2) * WIDTH + i % 9 + 1].red);
        }
        SDL_DestroySurface(drawn);
        // A change that lies across four textures.
        pixels[3 * WIDTH + 3].red = pixels[4 * WIDTH + 4].red = 200;
        picture = (tn_picture){pixels, WIDTH, HEIGHT, .version = 2, .previous_version = 1, .changed = {3, 3, 2, 2}};
    }
    close_booth(open);
}

TEST(an_unknown_binding_is_a_warning_unless_it_was_checked) {
    booth *open = open_booth("dummy");
    put_scratch_file("other/tenet.yaml", "{name: other, input: {jump: [Spcae]}}");
    tn_knowledge *other = tn_bake(&(tn_bake_desc){.paths = (const char *[]){"other"}, .path_count = 1});
    for (int is_checked = 0; is_checked <= 1; is_checked++) {
        tn_window_free(open->window);
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
        SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
        tn_window_desc desc = {.knowledge = other, .log = log_into(&open->diagnostics), .is_checked = is_checked};
        open->window = tn_window_new(&desc, NULL);
        if (!is_checked) assert_heard(&open->diagnostics, TN_UNKNOWN_BINDING, "jump is bound to 'Spcae'");
        tn_reload_window(open->window, other);
        if (!is_checked) assert_heard(&open->diagnostics, TN_UNKNOWN_BINDING, "did you mean 'Space'");
        assert_silent(&open->diagnostics);
    }
    close_booth(open);
    tn_knowledge_free(other);
}

TEST(with_no_display_it_reports_unless_the_program_can_go_on) {
    booth *open = open_booth("dummy");
    tn_window_free(open->window);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "none", SDL_HINT_OVERRIDE);
    tn_window_desc desc = {.knowledge = open->knowledge, .log = log_into(&open->diagnostics)};
    bool is_headless = false;
    open->window = tn_window_new(&desc, &is_headless);
    assert_true(is_headless && !open->window);
    assert_silent(&open->diagnostics);
    assert_null(tn_window_new(&desc, NULL));
    assert_heard(&open->diagnostics, TN_NO_DISPLAY, "no display");
    close_booth(open);
}

TEST(the_level_editor_shows_each_tile_in_its_palette) {
    booth *open = open_booth("dummy");
    tn_bake_desc content = {.paths = (const char *[]){"game"}, .path_count = 1};
    content.builtins = tn_kit_packages(&content.builtin_count);
    tn_editor *editor = tn_editor_new(&(tn_editor_desc){.runtime = &open->runtime, .content = &content});
    assert_int_equal(tn_add_level_editor(open->window, editor), TN_OK);
    set_key(SDL_SCANCODE_F1, SDLK_F1, true);
    set_key(SDL_SCANCODE_TAB, SDLK_TAB, true);
    frame(open);
    const tn_draw_list *list = &open->window->list;
    int green = 0;
    for (int i = 0; i < list->quad_count; i++)
        green += memcmp(&list->quads[i].tint, &(tn_colour){0, 255, 0, 255}, sizeof(tn_colour)) == 0;
    assert_int_equal(green, 1);
    tn_editor_free(editor);
    close_booth(open);
}

RUN_TESTS(SCRATCH_CASE(an_unknown_binding_is_a_warning_unless_it_was_checked),
          SCRATCH_CASE(with_no_display_it_reports_unless_the_program_can_go_on),
          SCRATCH_CASE(the_level_editor_shows_each_tile_in_its_palette),
          SCRATCH_CASE(our_names_have_the_codes_that_events_carry),
          SCRATCH_CASE(the_console_takes_the_keys_and_edits_a_line),
          SCRATCH_CASE(a_gamepad_works_the_options_and_the_window_takes_up_a_new_binding),
          SCRATCH_CASE(a_gamepad_plays_until_it_is_unplugged),
          SCRATCH_CASE(the_pointer_is_in_world_units_at_any_size_of_window),
          SCRATCH_CASE(the_picture_is_scaled_into_the_middle_of_the_window),
          SCRATCH_CASE(a_cue_plays_once_and_music_follows_the_game),
          SCRATCH_CASE(with_no_audio_driver_it_is_silent_until_one_starts),
          SCRATCH_CASE(an_audio_device_may_go_and_come), SCRATCH_CASE(the_wheel_has_a_direction_and_fractions),
          SCRATCH_CASE(a_wheel_that_the_system_turns_round_works_what_it_was_bound_to),
          SCRATCH_CASE(the_consoles_key_types_nothing_whatever_its_letter),
          SCRATCH_CASE(with_no_console_its_key_is_the_games),
          SCRATCH_CASE(the_mouse_is_held_while_the_game_asks_and_plays),
          SCRATCH_CASE(each_blend_mode_is_drawn_as_a_screenshot_draws_it), CASE(a_lost_render_device_is_replaced),
          SCRATCH_CASE(a_picture_larger_than_a_texture_is_drawn_from_several))
