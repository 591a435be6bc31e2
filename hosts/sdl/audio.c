// The device, and which voice plays what. SDL converts and mixes the voices.
#include "audio.h"

#include "base/hash.h"
#include "base/report.h"

// Opened as the default, it follows the system from one device to the next.
static void open_device(tn_audio *audio) {
    audio->device = SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, NULL);
    if (!audio->device) return;
    tn_open_voice(&audio->music, audio->device);
    for (int i = 0; i < TN_VOICES; i++) tn_open_voice(&audio->voices[i], audio->device);
}

static void hold_music(tn_audio *audio) {
    if (!audio->music_is_held) audio->music_frame = tn_stop_voice(&audio->music, &audio->allocator);
    audio->music_is_held = true;
}

static void close_device(tn_audio *audio) {
    if (!audio->device) return;
    hold_music(audio);
    tn_close_voice(&audio->music, &audio->allocator);
    for (int i = 0; i < TN_VOICES; i++) tn_close_voice(&audio->voices[i], &audio->allocator);
    SDL_CloseAudioDevice(audio->device);
    audio->device = 0;
}

// A driver tells of each new device. Some do not start with none, and then nothing tells, so we ask again.
void tn_open_audio(tn_audio *audio) {
    enum { PAUSE = 3000 };
    audio->is_wanted = true;
    audio->has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO);
    audio->next_try = SDL_GetTicks() + PAUSE;
    if (audio->has_driver) open_device(audio);
}

void tn_handle_audio_event(tn_audio *audio, const SDL_Event *event) {
    bool has_gone = event->type == SDL_EVENT_AUDIO_DEVICE_REMOVED && event->adevice.which == audio->device;
    bool has_come = event->type == SDL_EVENT_AUDIO_DEVICE_ADDED && !event->adevice.recording;
    if (has_gone) close_device(audio);
    if ((has_gone || has_come) && audio->has_driver && !audio->device) open_device(audio);
}

void tn_forget_clips(tn_audio *audio) {
    hold_music(audio);
    for (int i = 0; i < TN_VOICES; i++) (void)tn_stop_voice(&audio->voices[i], &audio->allocator);
    for (uint32_t i = 0; i < audio->clips.count; i++) SDL_free(audio->clips.items[i].bytes);
    tn_array_free(&audio->allocator, &audio->clips);
    tn_map_free(&audio->allocator, &audio->clips_by_path);
}

void tn_close_audio(tn_audio *audio) {
    close_device(audio);
    tn_forget_clips(audio);
    if (audio->has_driver) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// A bad file is warned of once.
static tn_clip find_clip(tn_audio *audio, const tn_file_system *assets, const char *path) {
    uint64_t key = tn_hash_string(path);
    uint32_t known = tn_map_get(&audio->clips_by_path, key);
    if (!known) {
        if (!tn_array_push(&audio->allocator, &audio->clips, (tn_clip){0})) return (tn_clip){0};
        known = audio->clips.count;
        if (!tn_map_put(&audio->allocator, &audio->clips_by_path, key, known)) return (tn_clip){0};
        audio->clips.items[known - 1] = tn_read_clip(&audio->allocator, &audio->log, assets, path);
    }
    return audio->clips.items[known - 1];
}

// An idle voice, or else the one that is nearest its end.
static int spare_voice(const tn_audio *audio) {
    int spare = 0;
    double least = tn_seconds_left(&audio->voices[0]);
    for (int i = 1; i < TN_VOICES && least > 0; i++) {
        double left = tn_seconds_left(&audio->voices[i]);
        if (left >= least) continue;
        spare = i;
        least = left;
    }
    return spare;
}

static void start(tn_audio *audio, tn_voice *voice, const char *path, const tn_playing *playing) {
    if (tn_start_voice(voice, &audio->allocator, playing)) return;
    tn_report(&audio->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_OUT_OF_MEMORY, .file = path},
              "this sound cannot be played: memory ran out");
}

static void start_sound(tn_audio *audio, const tn_file_system *assets, const tn_sound *sound) {
    tn_playing playing = {find_clip(audio, assets, sound->file), .gain = sound->volume, .pitch = sound->pitch};
    if (playing.clip.frames) start(audio, &audio->voices[spare_voice(audio)], sound->file, &playing);
}

static void keep_music_going(tn_audio *audio, const tn_file_system *assets, const tn_sound *sound) {
    uint64_t key = sound->file ? tn_hash_string(sound->file) : 0;
    tn_playing playing = {.gain = sound->volume, .pitch = 1, .loops = true};
    if (key == audio->music_key && !audio->music_is_held) {
        if (audio->music.stream) SDL_SetAudioStreamGain(audio->music.stream, playing.gain);
        return;
    }
    if (key == audio->music_key) playing.first_frame = audio->music_frame;
    if (sound->file) playing.clip = find_clip(audio, assets, sound->file);
    audio->music_key = key;
    audio->music_is_held = false;
    start(audio, &audio->music, sound->file, &playing);
}

void tn_play_sounds(tn_audio *audio, const tn_file_system *assets, const tn_draw_list *list) {
    if (audio->is_wanted && !audio->has_driver && SDL_GetTicks() >= audio->next_try) tn_open_audio(audio);
    if (!audio->device) return;
    for (int i = 0; i < list->sound_count; i++) start_sound(audio, assets, &list->sounds[i]);
    keep_music_going(audio, assets, &list->music);
}
