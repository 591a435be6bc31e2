// Plays the view's cues and music. With no audio device it does nothing.
#ifndef TN_SDL_SPEAKERS_H
#define TN_SDL_SPEAKERS_H

#include "base/array.h"
#include "base/map.h"

#include <tenet/step.h>

#include <SDL3/SDL.h>

enum { TN_VOICES = 16 };

typedef struct tn_clip {
    SDL_AudioSpec format;
    Uint8 *samples; // NULL for a file that could not be read
    Uint32 size;
} tn_clip;

// Set `allocator` and `log`, and leave the rest zero.
typedef struct tn_speakers {
    tn_allocator allocator;
    tn_log log;

    SDL_AudioDeviceID device;
    SDL_AudioStream *voices[TN_VOICES];
    SDL_AudioStream *music;
    uint64_t music_key; // the hash of the file that plays; 0 for none
    int64_t cues_played;
    tn_random wobble;

    TN_ARRAY(tn_clip) clips;
    tn_map clips_by_path;
} tn_speakers;

void tn_open_speakers(tn_speakers *speakers);
void tn_close_speakers(tn_speakers *speakers);
// Starts the cues that are new since the last call, and keeps the music going.
void tn_play_sounds(tn_speakers *speakers, const tn_step *view);
// Files are read again when they are next played.
void tn_forget_clips(tn_speakers *speakers);

#endif
