// A loop's end and start go into one stream with no flush between them, so even resampling runs across the join.
#include "voice.h"

#include "sound/ogg_file.h"

enum { PIECE = 1024 }; // frames

// How many frames it gave to the stream. 0 is the end of the clip.
static int give_piece(tn_voice *voice) {
    const tn_clip *clip = &voice->clip;
    int frame_size = tn_frame_size(clip);
    float decoded[2 * PIECE];
    const void *samples = decoded;
    int count = 0;
    if (voice->decoder) {
        count = tn_read_ogg(voice->decoder, decoded, PIECE);
    } else {
        samples = clip->bytes + voice->frame * frame_size;
        count = (int)SDL_min(clip->frames - voice->frame, PIECE);
    }
    voice->frame += count;
    return count && SDL_PutAudioStreamData(voice->stream, samples, count * frame_size) ? count : 0;
}

static bool go_to(tn_voice *voice, int64_t frame) {
    voice->frame = frame;
    return !voice->decoder || tn_seek_ogg(voice->decoder, frame);
}

// SDL holds the stream's lock.
static void SDLCALL feed(void *user, SDL_AudioStream *stream, int wanted, int total) {
    (void)total;
    tn_voice *voice = user;
    // What SDL wants leaves out the few frames that its resampler looks ahead.
    int64_t frames = wanted > 0 && voice->clip.frames ? wanted / tn_frame_size(&voice->clip) + 64 : 0;
    while (frames > 0) {
        int count = give_piece(voice);
        if (!count && voice->loops && go_to(voice, 0)) count = give_piece(voice);
        if (!count) {
            voice->clip.frames = 0;
            SDL_FlushAudioStream(stream);
            return;
        }
        frames -= count;
    }
}

void tn_open_voice(tn_voice *voice, SDL_AudioDeviceID device) {
    SDL_AudioStream *stream = SDL_CreateAudioStream(&(SDL_AudioSpec){SDL_AUDIO_S16, 1, 44100}, NULL);
    *voice = (tn_voice){.stream = stream};
    if (stream && SDL_SetAudioStreamGetCallback(stream, feed, voice) && SDL_BindAudioStream(device, stream)) return;
    SDL_DestroyAudioStream(stream);
    voice->stream = NULL;
}

void tn_close_voice(tn_voice *voice, const tn_allocator *allocator) {
    (void)tn_stop_voice(voice, allocator);
    SDL_DestroyAudioStream(voice->stream);
    voice->stream = NULL;
}

int64_t tn_stop_voice(tn_voice *voice, const tn_allocator *allocator) {
    if (!voice->stream) return 0;
    SDL_LockAudioStream(voice->stream);
    tn_ogg *decoder = voice->decoder;
    int64_t reached = voice->frame;
    voice->clip = (tn_clip){0};
    voice->decoder = NULL;
    voice->frame = 0;
    SDL_ClearAudioStream(voice->stream);
    SDL_UnlockAudioStream(voice->stream);
    tn_close_ogg(allocator, decoder);
    return reached;
}

bool tn_start_voice(tn_voice *voice, const tn_allocator *allocator, const tn_playing *playing) {
    const tn_clip *clip = &playing->clip;
    (void)tn_stop_voice(voice, allocator);
    if (!voice->stream || !clip->frames) return true;
    tn_ogg *decoder = NULL;
    const char *why = NULL;
    if (clip->is_streamed && tn_open_ogg(allocator, clip->bytes, clip->size, &decoder, &why)) return false;
    SDL_SetAudioStreamFormat(voice->stream, &clip->format, NULL);
    SDL_SetAudioStreamGain(voice->stream, playing->gain);
    SDL_SetAudioStreamFrequencyRatio(voice->stream, SDL_clamp(playing->pitch, 0.01F, 100)); // all that SDL takes

    SDL_LockAudioStream(voice->stream);
    voice->clip = *clip;
    voice->decoder = decoder;
    voice->loops = playing->loops;
    if (playing->first_frame > 0 && playing->first_frame < clip->frames) (void)go_to(voice, playing->first_frame);
    SDL_UnlockAudioStream(voice->stream);
    return true;
}

double tn_seconds_left(const tn_voice *voice) {
    if (!voice->stream) return 0;
    SDL_LockAudioStream(voice->stream);
    const tn_clip *clip = &voice->clip;
    int64_t frames = SDL_max(clip->frames - voice->frame, 0);
    int queued = SDL_GetAudioStreamQueued(voice->stream);
    if (queued > 0) frames += queued / tn_frame_size(clip);
    double seconds = frames ? (double)frames / clip->format.freq : 0;
    SDL_UnlockAudioStream(voice->stream);
    return seconds;
}
