// One SDL stream for each voice and one for the music. SDL converts and mixes them.
#include "speakers.h"

#include "base/hash.h"
#include "base/report.h"

#include "kit.h"

static SDL_AudioStream *open_stream(SDL_AudioDeviceID device) {
    SDL_AudioStream *stream = SDL_CreateAudioStream(&(SDL_AudioSpec){SDL_AUDIO_S16, 1, 44100}, NULL);
    if (stream && SDL_BindAudioStream(device, stream)) return stream;
    SDL_DestroyAudioStream(stream);
    return NULL;
}

void tn_open_speakers(tn_speakers *speakers) {
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) return;
    speakers->device = SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, NULL);
    if (!speakers->device) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return;
    }
    speakers->music = open_stream(speakers->device);
    for (int i = 0; i < TN_VOICES; i++) speakers->voices[i] = open_stream(speakers->device);
}

void tn_forget_clips(tn_speakers *speakers) {
    for (uint32_t i = 0; i < speakers->clips.count; i++) SDL_free(speakers->clips.items[i].samples);
    tn_array_free(&speakers->allocator, &speakers->clips);
    tn_map_free(&speakers->allocator, &speakers->clips_by_path);
}

void tn_close_speakers(tn_speakers *speakers) {
    tn_forget_clips(speakers);
    if (!speakers->device) return;
    SDL_DestroyAudioStream(speakers->music);
    for (int i = 0; i < TN_VOICES; i++) SDL_DestroyAudioStream(speakers->voices[i]);
    SDL_CloseAudioDevice(speakers->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// NULL when there is nothing to play. A bad file is warned of once.
static const tn_clip *find_clip(tn_speakers *speakers, const char *path) {
    uint64_t key = tn_hash_string(path);
    uint32_t known = tn_map_get(&speakers->clips_by_path, key);
    if (!known) {
        if (!tn_array_push(&speakers->allocator, &speakers->clips, (tn_clip){0})) return NULL;
        known = speakers->clips.count;
        if (!tn_map_put(&speakers->allocator, &speakers->clips_by_path, key, known)) return NULL;
        tn_clip *clip = &speakers->clips.items[known - 1];
        if (!SDL_LoadWAV(path, &clip->format, &clip->samples, &clip->size)) {
            tn_diagnostic warning = {.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path};
            tn_report(&speakers->log, warning, "this sound cannot be played as a WAV file: %s", SDL_GetError());
        }
    }
    const tn_clip *clip = &speakers->clips.items[known - 1];
    return clip->samples && clip->size > 0 && clip->size <= INT32_MAX ? clip : NULL;
}

// An idle voice, or else the one that is nearest its end.
static SDL_AudioStream *spare_voice(const tn_speakers *speakers) {
    SDL_AudioStream *spare = NULL;
    for (int i = 0; i < TN_VOICES; i++) {
        SDL_AudioStream *voice = speakers->voices[i];
        if (voice && (!spare || SDL_GetAudioStreamQueued(voice) < SDL_GetAudioStreamQueued(spare))) spare = voice;
    }
    return spare;
}

static void play_cue(tn_speakers *speakers, const tn_knowledge *knowledge, Audible_ref cue) {
    const Sound *sound = tn_of(knowledge, cue, Audible, Sound);
    const char *path = sound ? tn_asset_file(knowledge, sound->file) : NULL;
    const tn_clip *clip = path ? find_clip(speakers, path) : NULL;
    SDL_AudioStream *voice = spare_voice(speakers);
    if (!clip || !voice) return;
    SDL_ClearAudioStream(voice);
    SDL_SetAudioStreamFormat(voice, &clip->format, NULL);
    SDL_SetAudioStreamGain(voice, sound->volume);
    SDL_SetAudioStreamFrequencyRatio(voice, 1 + (tn_random_fraction(&speakers->wobble) * 2 - 1) * sound->wobble);
    SDL_PutAudioStreamData(voice, clip->samples, (int)clip->size);
    SDL_FlushAudioStream(voice);
}

static void keep_music_going(tn_speakers *speakers, const tn_knowledge *knowledge, Audible_ref music) {
    const Sound *sound = tn_of(knowledge, music, Audible, Sound);
    const char *path = sound ? tn_asset_file(knowledge, sound->file) : NULL;
    uint64_t key = path ? tn_hash_string(path) : 0;
    if (key != speakers->music_key) SDL_ClearAudioStream(speakers->music);
    speakers->music_key = key;
    const tn_clip *clip = path ? find_clip(speakers, path) : NULL;
    if (!clip) return;
    SDL_SetAudioStreamGain(speakers->music, sound->volume);
    // A second is kept waiting, so a slow frame leaves no gap where the loop joins.
    int second = (int)SDL_AUDIO_BYTESIZE(clip->format.format) * clip->format.channels * clip->format.freq;
    for (int64_t queued = SDL_GetAudioStreamQueued(speakers->music); queued < second; queued += clip->size) {
        SDL_SetAudioStreamFormat(speakers->music, &clip->format, NULL);
        if (!SDL_PutAudioStreamData(speakers->music, clip->samples, (int)clip->size)) return;
    }
}

void tn_play_sounds(tn_speakers *speakers, const tn_step *view) {
    if (!speakers->device) return;
    const ViewSounds *sounds = tn_resource(view, ViewSounds);
    // A count that fell belongs to a view that was made anew.
    int64_t next = speakers->cues_played <= sounds->cue_count ? speakers->cues_played : 0;
    if (sounds->cue_count - next > sounds->cues.count) next = sounds->cue_count - sounds->cues.count;
    for (; next < sounds->cue_count; next++) {
        play_cue(speakers, view->knowledge, sounds->cues.items[next % sounds->cues.count]);
    }
    speakers->cues_played = sounds->cue_count;
    if (speakers->music) keep_music_going(speakers, view->knowledge, sounds->music);
}
