// Plays a draw list's sounds and music. While there is no audio device it does nothing.
#ifndef TN_SDL_AUDIO_H
#define TN_SDL_AUDIO_H

#include "voice.h"

#include "base/array.h"
#include "base/map.h"

#include <tenet/draw.h>

enum { TN_VOICES = 16 };

// Set `allocator` and `log`, and leave the rest zero. It must not move while it is open.
typedef struct tn_audio {
    tn_allocator allocator;
    tn_log log;

    bool is_wanted, has_driver;
    uint64_t next_try;        // when to look for a driver again, in SDL's milliseconds
    SDL_AudioDeviceID device; // 0 while there is none
    tn_voice voices[TN_VOICES];
    tn_voice music;
    uint64_t music_key; // the hash of the file that plays; 0 for none
    bool music_is_held; // it was stopped by a reload or a lost device, and goes on from `music_frame`
    int64_t music_frame;

    TN_ARRAY(tn_clip) clips;
    tn_map clips_by_path;
} tn_audio;

void tn_open_audio(tn_audio *audio);
void tn_close_audio(tn_audio *audio);
// Takes up a device that has come, and lets go of one that has gone.
void tn_handle_audio_event(tn_audio *audio, const SDL_Event *event);
// Starts the sounds, and keeps the music going.
void tn_play_sounds(tn_audio *audio, const tn_file_system *assets, const tn_draw_list *list);
// Sounds stop, and files are read again when they are next played. Music keeps its place.
void tn_forget_clips(tn_audio *audio);

#endif
