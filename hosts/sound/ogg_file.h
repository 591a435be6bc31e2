// Decoding an Ogg Vorbis file that is in memory, a piece at a time. It needs no window, so any build can check one.
#ifndef TN_SOUND_OGG_FILE_H
#define TN_SOUND_OGG_FILE_H

#include <tenet/diagnostic.h>

// Any one thread at a time may use it.
typedef struct tn_ogg tn_ogg;

typedef struct tn_ogg_info {
    int channels;   // 1 or 2, since more are mixed down
    int rate;       // frames a second
    int64_t frames; // at least 1
} tn_ogg_info;

// Whether the file says that it is one, whatever its name.
bool tn_is_ogg(const uint8_t *bytes, size_t size);

// The bytes must last until the caller closes `*ogg`. On failure, `*why` is a constant such as "it is cut short".
tn_status tn_open_ogg(const tn_allocator *allocator, const uint8_t *bytes, size_t size, tn_ogg **ogg, const char **why);
// NULL is allowed.
void tn_close_ogg(const tn_allocator *allocator, tn_ogg *ogg);
tn_ogg_info tn_describe_ogg(const tn_ogg *ogg);

// Decodes up to `frames`, with their channels interleaved, and gives how many. It passes over damage, so 0 is the end.
int tn_read_ogg(tn_ogg *ogg, float *samples, int frames);
bool tn_seek_ogg(tn_ogg *ogg, int64_t frame);

// Whether all of the file is there, and can be played. `why` is as above.
tn_status tn_check_ogg(const tn_allocator *allocator, const uint8_t *bytes, size_t size, const char **why);

#endif
