// A sound's file, ready to be played.
#ifndef TN_SDL_CLIP_H
#define TN_SDL_CLIP_H

#include <tenet/diagnostic.h>
#include <tenet/files.h>

#include <SDL3/SDL.h>

typedef struct tn_clip {
    SDL_AudioSpec format;
    int64_t frames; // 0 when there is nothing to play
    Uint8 *bytes;   // its samples, or else the Ogg file; SDL_free frees them
    size_t size;
    bool is_streamed; // an Ogg file too long to keep decoded
} tn_clip;

// In bytes.
static inline int tn_frame_size(const tn_clip *clip) {
    return (int)SDL_AUDIO_BYTESIZE(clip->format.format) * clip->format.channels;
}

// A file that cannot be played is a warning, and gives an empty clip.
tn_clip tn_read_clip(const tn_allocator *allocator, const tn_log *log, const tn_file_system *assets, const char *path);

#endif
