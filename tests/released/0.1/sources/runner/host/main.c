// The runner's own main loop. It loads the pack that the build baked, so no parser is linked.
#include "picture.h"

#include <SDL3/SDL_main.h>

#include <stdlib.h>

typedef struct speaker {
    SDL_AudioStream *stream; // NULL where there is no sound
    Uint8 *thud;
    Uint32 thud_size;
    int32_t thuds_played;
} speaker;

// The runtime is one member of the game, beside its devices.
typedef struct game {
    tn_knowledge *knowledge;
    tn_runtime *runtime;
    controls controls;
    SDL_Window *window;
    SDL_Renderer *renderer;
    picture picture;
    speaker speaker;
    bool keys[SDL_SCANCODE_COUNT];
} game;

static bool start_runtime(game *runner) {
    char path[4096];
    const char *folder = SDL_GetBasePath();
    (void)SDL_snprintf(path, sizeof path, "%srunner.pack", folder ? folder : "");
    runner->knowledge = tn_load_pack(&(tn_pack_desc){.path = path, .log = tn_log_to(stderr)});
    if (!runner->knowledge) return false;

    tn_setup *setup = tn_setup_new(&(tn_setup_desc){
        .knowledge = runner->knowledge,
        .contract = &content_contract,
        .seed = SDL_GetPerformanceCounter(),
        .log = tn_log_to(stderr),
    });
    add_law(setup, &runner->controls);
    add_view(setup);
    runner->runtime = tn_runtime_new(setup);
    return runner->runtime != NULL;
}

static bool open_window(game *runner) {
    tn_game_info info = tn_describe_game(runner->knowledge);
    bool opened = SDL_Init(SDL_INIT_VIDEO) &&
                  SDL_CreateWindowAndRenderer(title_of(runner->runtime), info.screen_width, info.screen_height,
                                              SDL_WINDOW_RESIZABLE, &runner->window, &runner->renderer) &&
                  SDL_SetRenderLogicalPresentation(runner->renderer, info.screen_width, info.screen_height,
                                                   SDL_LOGICAL_PRESENTATION_LETTERBOX) &&
                  open_picture(&runner->picture, runner->renderer, runner->knowledge);
    if (opened) SDL_SetRenderVSync(runner->renderer, 1);
    if (!opened) SDL_Log("The runner cannot start: %s", SDL_GetError());
    return opened;
}

static void open_speaker(speaker *sound, const char *thud_file) {
    SDL_AudioSpec format;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) && SDL_LoadWAV(thud_file, &format, &sound->thud, &sound->thud_size)) {
        sound->stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, NULL, NULL);
    }
    if (!sound->stream || !SDL_ResumeAudioStreamDevice(sound->stream)) SDL_Log("No sound: %s", SDL_GetError());
}

// A new thud cuts the last one short, so that none is heard late.
static void play_thuds(speaker *sound, const tn_runtime *runtime) {
    int32_t thuds = tn_resource(tn_reader(runtime, VIEW_WORLD), Thuds)->count;
    if (sound->stream && thuds != sound->thuds_played) {
        SDL_ClearAudioStream(sound->stream);
        SDL_PutAudioStreamData(sound->stream, sound->thud, (int)sound->thud_size);
    }
    sound->thuds_played = thuds;
}

// The sum of the keys that are down, among those bound to the same action or axis as `changed`.
static float strength_of(const game *runner, tn_binding changed) {
    float sum = 0;
    for (int i = 0; i < tn_describe_game(runner->knowledge).binding_count; i++) {
        tn_binding binding = tn_binding_at(runner->knowledge, i);
        bool is_same = binding.is_axis == changed.is_axis && binding.index == changed.index;
        if (is_same && runner->keys[SDL_GetScancodeFromName(binding.source)]) sum += binding.scale;
    }
    return SDL_clamp(sum, -1.0F, 1.0F);
}

static void push_key(game *runner, SDL_Scancode key, bool down) {
    runner->keys[key] = down;
    for (int i = 0; i < tn_describe_game(runner->knowledge).binding_count; i++) {
        tn_binding binding = tn_binding_at(runner->knowledge, i);
        if (SDL_GetScancodeFromName(binding.source) != key) continue;
        uint32_t id = (uint32_t)binding.index + 1;
        if (binding.is_axis) {
            tn_push_axis(runner->runtime, 0, (tn_axis){id}, strength_of(runner, binding));
        } else {
            tn_push_action(runner->runtime, 0, (tn_action){id}, strength_of(runner, binding) > 0);
        }
    }
}

// False when the player quits.
static bool take_events(game *runner) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_key = event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP;
        if (event.type == SDL_EVENT_QUIT || (is_key && event.key.scancode == SDL_SCANCODE_ESCAPE)) return false;
        if (is_key && !event.key.repeat) push_key(runner, event.key.scancode, event.key.down);
    }
    return true;
}

static bool play(game *runner) {
    const Uint64 shortest_frame = SDL_NS_PER_SECOND / 240; // where the display sets no pace
    for (Uint64 last = SDL_GetTicksNS(); take_events(runner);) {
        Uint64 now = SDL_GetTicksNS();
        tn_frame frame = tn_tick(runner->runtime, (double)(now - last) / SDL_NS_PER_SECOND);
        if (frame.status) return false;
        last = now;

        const char *title = title_of(runner->runtime);
        if (SDL_strcmp(title, SDL_GetWindowTitle(runner->window)) != 0) SDL_SetWindowTitle(runner->window, title);
        play_thuds(&runner->speaker, runner->runtime);
        draw_picture(&runner->picture, runner->runtime, frame.fraction);
        Uint64 spent = SDL_GetTicksNS() - now;
        if (spent < shortest_frame) SDL_DelayNS(shortest_frame - spent);
    }
    return true;
}

int main(int count, char **arguments) {
    if (count > 1) {
        SDL_Log("%s takes no arguments", arguments[0]);
        return EXIT_FAILURE;
    }
    game runner = {0};
    bool played = start_runtime(&runner) && open_window(&runner);
    if (played) {
        open_speaker(&runner.speaker, tn_asset_file(runner.knowledge, runner.picture.art->thud));
        played = play(&runner);
    }
    SDL_DestroyAudioStream(runner.speaker.stream);
    SDL_free(runner.speaker.thud);
    if (runner.renderer) SDL_DestroyRenderer(runner.renderer);
    if (runner.window) SDL_DestroyWindow(runner.window);
    SDL_Quit();
    tn_runtime_free(runner.runtime);
    tn_knowledge_free(runner.knowledge);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
