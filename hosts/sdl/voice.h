// Plays one clip at a time. SDL's own thread asks it for samples, so a slow frame leaves no gap.
#ifndef TN_SDL_VOICE_H
#define TN_SDL_VOICE_H

#include "clip.h"

// It must not move while it is open.
typedef struct tn_voice {
    SDL_AudioStream *stream; // NULL when it is shut. Its lock guards the rest.
    tn_clip clip;            // borrowed until the voice is stopped
    struct tn_ogg *decoder;  // for a clip that is streamed
    int64_t frame;           // the next to give
    bool loops;
} tn_voice;

// It stays shut when SDL has no memory for it, and a shut voice is silent.
void tn_open_voice(tn_voice *voice, SDL_AudioDeviceID device);
void tn_close_voice(tn_voice *voice, const tn_allocator *allocator);

typedef struct tn_playing {
    tn_clip clip;
    int64_t first_frame; // past the end, it starts from 0
    float gain, pitch;
    bool loops;
} tn_playing;

// Replaces what it was playing. False when memory runs out, and then it is silent.
bool tn_start_voice(tn_voice *voice, const tn_allocator *allocator, const tn_playing *playing);
// Gives the frame that it had reached.
int64_t tn_stop_voice(tn_voice *voice, const tn_allocator *allocator);
// Until the end of its clip, at the recorded speed.
double tn_seconds_left(const tn_voice *voice);

#endif
