// Reading WAV and Ogg Vorbis files, which are told apart by what they hold.
#include "clip.h"

#include "base/file.h"
#include "sound/ogg_file.h"

// Opening a decoder costs too much to do for each footstep, so about six seconds or less are decoded once.
enum { MOST_FILE_SIZE = 1024 * 1024 * 1024, MOST_DECODED_FRAMES = 1 << 18 };

// Each of these gives why it cannot, or NULL.

static const char *read_wav(const tn_bytes *file, tn_clip *clip) {
    if (file->count < 4 || memcmp(file->items, "RIFF", 4) != 0) return "it is not a WAV or Ogg Vorbis file";
    Uint32 size = 0;
    if (!SDL_LoadWAV_IO(SDL_IOFromConstMem(file->items, file->count), true, &clip->format, &clip->bytes, &size))
        return SDL_GetError();
    clip->size = size;
    clip->frames = size / (Uint32)tn_frame_size(clip);
    return NULL;
}

static const char *read_ogg(const tn_allocator *allocator, const tn_bytes *file, tn_clip *clip) {
    tn_ogg *ogg = NULL;
    const char *why = NULL;
    if (tn_open_ogg(allocator, file->items, file->count, &ogg, &why)) return why;
    tn_ogg_info info = tn_describe_ogg(ogg);
    clip->format = (SDL_AudioSpec){SDL_AUDIO_F32, info.channels, info.rate};
    clip->is_streamed = info.frames > MOST_DECODED_FRAMES;
    clip->size = clip->is_streamed ? file->count : (size_t)info.frames * (size_t)info.channels * sizeof(float);
    void *room = SDL_malloc(clip->size);
    clip->bytes = room;
    if (room && clip->is_streamed) {
        memcpy(room, file->items, file->count);
        clip->frames = info.frames;
    }
    for (int count = 1; room && count && clip->frames < info.frames; clip->frames += count)
        count = tn_read_ogg(ogg, (float *)room + clip->frames * info.channels, (int)(info.frames - clip->frames));
    tn_close_ogg(allocator, ogg);
    if (!room) return "memory ran out";
    return clip->frames ? NULL : "it is damaged";
}

tn_clip tn_read_clip(const tn_allocator *allocator, const tn_log *log, const tn_file_system *assets, const char *path) {
    const tn_log nowhere = tn_log_nowhere();
    tn_clip clip = {0};
    tn_bytes file = {0};
    const char *why = NULL;
    tn_status status = tn_fs_read(assets, allocator, &nowhere, path, MOST_FILE_SIZE, &file);
    if (status != TN_OK) {
        why = status == TN_OUT_OF_MEMORY ? "memory ran out" : "the file cannot be read, or is larger than 1 GiB";
    } else if (!file.count) {
        why = "it is empty";
    } else {
        why = tn_is_ogg(file.items, file.count) ? read_ogg(allocator, &file, &clip) : read_wav(&file, &clip);
    }
    if (why) {
        tn_report(log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path},
                  "this sound cannot be played: %s", why);
    }
    tn_array_free(allocator, &file);
    return clip;
}
