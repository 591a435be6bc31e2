// The window on SDL's dummy drivers, with made-up events and a virtual gamepad. tests/window has the real keys.
#include "support/scratch.h"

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

static booth *open_booth(const char *audio_driver) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, audio_driver, SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    put_scratch_file("game/tenet.yaml", "{name: game, requires: [stage], screen: [160, 100], "
                                        "input: {jump: [Space, pad.south]}, "
                                        "axes: {walk: [[A, D], pad.left_x], aim: [mouse.x]}}");
    put_scratch_file("game/content/game.yaml",
                     "beings:\n"
                     "  beep: {$concepts: [Audible], Sound: {file: beep.wav}}\n"
                     "  hiss: {$concepts: [Audible], Sound: {file: hiss.wav}}\n"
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
    tn_render(&window->screen, &window->scene.painter, window->viewport);
    SDL_SetRenderViewport(window->screen.renderer, NULL);
    SDL_Surface *picture = SDL_RenderReadPixels(window->screen.renderer, NULL);
    assert_int_equal(red_at(picture, 240 + 14, 100), 255);
    assert_int_equal(red_at(picture, 240 + 18, 100), window->scene.painter.background.red);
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

TEST(a_cue_is_queued_once_and_music_is_kept_ahead) {
    booth *open = open_booth("dummy");
    const tn_speakers *speakers = &open->window->speakers;
    assert_true(SDL_PauseAudioDevice(speakers->device));
    sound(open, "beep");
    int queued = 0;
    for (int i = 0; i < TN_VOICES; i++) queued += SDL_GetAudioStreamQueued(speakers->voices[i]);
    assert_int_equal(queued, WAV_SAMPLES);
    assert_int_equal(SDL_GetAudioStreamQueued(speakers->music), 2 * WAV_SAMPLES);
    sound(open, "hiss");
    assert_heard(&open->diagnostics, TN_BAD_ASSET, "cannot be played");
    assert_int_equal(SDL_GetAudioStreamQueued(speakers->music), 0);
    close_booth(open);
}

TEST(with_no_audio_device_it_plays_in_silence) {
    booth *open = open_booth("none");
    assert_int_equal(open->window->speakers.device, 0);
    sound(open, "beep");
    close_booth(open);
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
    const tn_painter *painter = &open->window->scene.painter;
    int green = 0;
    for (uint32_t i = 0; i < painter->quads.count; i++)
        green += memcmp(&painter->quads.items[i].tint, &(tn_colour){0, 255, 0, 255}, sizeof(tn_colour)) == 0;
    assert_int_equal(green, 1);
    tn_editor_free(editor);
    close_booth(open);
}

RUN_TESTS(SCRATCH_CASE(with_no_display_it_reports_unless_the_program_can_go_on),
          SCRATCH_CASE(the_level_editor_shows_each_tile_in_its_palette),
          SCRATCH_CASE(the_console_takes_the_keys_and_edits_a_line),
          SCRATCH_CASE(a_gamepad_plays_until_it_is_unplugged),
          SCRATCH_CASE(the_pointer_is_in_world_units_at_any_size_of_window),
          SCRATCH_CASE(the_picture_is_scaled_into_the_middle_of_the_window),
          SCRATCH_CASE(a_cue_is_queued_once_and_music_is_kept_ahead),
          SCRATCH_CASE(with_no_audio_device_it_plays_in_silence))
