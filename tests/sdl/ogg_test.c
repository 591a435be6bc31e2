// Ogg Vorbis files, which the test encodes itself: checking them, and playing them through a voice.
#include "support/scratch.h"

#include "sdl/audio.h"
#include "sound/ogg_file.h"

#include <vorbis/vorbisenc.h>

#include <math.h>

// A whole number of periods, so that a loop with no gap is one unbroken tone. The long one is streamed.
enum { RATE = 8000, PERIOD = 37, SHORT = PERIOD * 301, LONG = PERIOD * 7101 };

static const tn_allocator heap;

static float tone(int64_t frame) {
    return 0.5F * sinf(2 * SDL_PI_F * (float)(frame % PERIOD) / PERIOD);
}

static void add_pages(tn_bytes *file, ogg_stream_state *stream) {
    for (ogg_page page; ogg_stream_flush_fill(stream, &page, 256);) {
        assert_true(tn_array_append(&heap, file, page.header, (size_t)page.header_len));
        assert_true(tn_array_append(&heap, file, page.body, (size_t)page.body_len));
    }
}

// Adds a recording that has the tone in its last channel but `silent_after`, and silence in the others.
static void encode(tn_bytes *file, int frames, int channels, int silent_after) {
    vorbis_info info;
    vorbis_comment comment = {0};
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    ogg_packet packets[3];
    vorbis_info_init(&info);
    assert_int_equal(vorbis_encode_init_vbr(&info, channels, RATE, 0.8F), 0);
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    ogg_stream_init(&stream, (int)file->count);
    vorbis_analysis_headerout(&state, &comment, &packets[0], &packets[1], &packets[2]);
    for (int i = 0; i < 3; i++) ogg_stream_packetin(&stream, &packets[i]);
    add_pages(file, &stream);
    for (int at = 0, count = 1; count; at += count) {
        count = SDL_min(frames - at, 2048);
        float **samples = vorbis_analysis_buffer(&state, count);
        for (int i = 0; i < count * channels; i++)
            samples[i / count][i % count] = i / count == channels - 1 - silent_after ? tone(at + i % count) : 0;
        vorbis_analysis_wrote(&state, count);
        while (vorbis_analysis_blockout(&state, &block) == 1) {
            vorbis_analysis(&block, packets);
            ogg_stream_packetin(&stream, packets);
        }
        add_pages(file, &stream);
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_info_clear(&info);
}

static const char *fault_in(const tn_bytes *file, size_t size) {
    const char *why = NULL;
    return tn_check_ogg(&heap, file->items, size, &why) ? why : "";
}

TEST(a_file_that_is_cut_or_spoilt_anywhere_fails_the_check) {
    tn_bytes file = {0};
    encode(&file, SHORT, 1, 0);
    assert_string_equal(fault_in(&file, file.count), "");
    for (uint32_t at = file.count - 1; at > 100; at -= 97) {
        assert_non_null(strstr(fault_in(&file, at), "cut short"));
        file.items[at] ^= 0x10;
        assert_string_not_equal(fault_in(&file, file.count), "");
        file.items[at] ^= 0x10;
    }
    encode(&file, SHORT, 1, 0);
    assert_string_equal(fault_in(&file, file.count), "");
    encode(&file, SHORT, 2, 0);
    assert_non_null(strstr(fault_in(&file, file.count), "differ in rate or channels"));
    memcpy(file.items + 28, "OpusHead", 8);
    assert_non_null(strstr(fault_in(&file, 64), "Opus"));
    tn_array_free(&heap, &file);
}

// The loudest sample of one side.
static float peak_of(int channels, int silent_after, int side) {
    tn_bytes file = {0};
    encode(&file, SHORT, channels, silent_after);
    tn_ogg *ogg = NULL;
    const char *why = NULL;
    assert_int_equal(tn_open_ogg(&heap, file.items, file.count, &ogg, &why), TN_OK);
    assert_int_equal(tn_describe_ogg(ogg).channels, 2);
    float samples[256][2];
    float peak = 0;
    for (int count; (count = tn_read_ogg(ogg, samples[0], 256)) != 0;) {
        for (int i = 0; i < count; i++) peak = fmaxf(peak, fabsf(samples[i][side]));
    }
    tn_close_ogg(&heap, ogg);
    tn_array_free(&heap, &file);
    return peak;
}

TEST(each_channel_keeps_its_side) {
    assert_float_equal(peak_of(2, 0, 0), 0, 0.1);
    assert_float_equal(peak_of(2, 0, 1), 0.5, 0.1);
    assert_float_equal(peak_of(3, 1, 0), 0.35, 0.1);
    assert_float_equal(peak_of(3, 1, 1), 0.35, 0.1);
    assert_float_equal(peak_of(3, 2, 1), 0, 0.1);
}

// Takes samples as the device would, and gives how many there were. Each must be the tone's.
static int64_t listen_to(const tn_voice *voice, int64_t first, int64_t wanted) {
    SDL_UnbindAudioStream(voice->stream);
    SDL_SetAudioStreamFormat(voice->stream, NULL, &(SDL_AudioSpec){SDL_AUDIO_F32, 1, RATE});
    float samples[500];
    int64_t heard_frames = 0;
    for (int size = 1; size > 0 && heard_frames < wanted;) {
        size = SDL_GetAudioStreamData(voice->stream, samples, sizeof samples);
        for (int i = 0; i < size / (int)sizeof *samples; i++)
            assert_float_equal(samples[i], tone(first + heard_frames++), 0.05);
    }
    return heard_frames;
}

static void play_file_of(int frames) {
    tn_bytes file = {0};
    encode(&file, frames, 1, 0);
    assert_true(SDL_SaveFile("tone.ogg", file.items, file.count));
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    heard diagnostics = {0};
    tn_audio audio = {.log = log_into(&diagnostics)};
    tn_open_audio(&audio);
    assert_true(SDL_PauseAudioDevice(audio.device));
    const tn_sound sound = {"tone.ogg", 1, 1};
    tn_play_sounds(&audio, NULL, &(tn_draw_list){.sounds = &sound, .sound_count = 1, .music = sound});
    assert_int_equal(audio.music.clip.size, frames == LONG ? file.count : (size_t)frames * sizeof(float));

    assert_int_equal(listen_to(&audio.voices[0], 0, 2 * (int64_t)frames), frames);
    assert_float_equal(tn_seconds_left(&audio.voices[0]), 0, 0);
    assert_true(listen_to(&audio.music, 0, frames * 5 / 2) >= frames * 5 / 2);
    assert_in_range(SDL_GetAudioStreamQueued(audio.music.stream), 0, RATE * sizeof(float) / 4);

    // A reload reads the file again, and the music goes on from where it was.
    int64_t reached = audio.music.frame;
    tn_forget_clips(&audio);
    tn_play_sounds(&audio, NULL, &(tn_draw_list){.music = sound});
    assert_int_equal(audio.music.frame, reached);
    assert_int_equal(listen_to(&audio.music, reached, 1000), 1000);
    assert_silent(&diagnostics);
    tn_close_audio(&audio);
    SDL_Quit();
    tn_array_free(&heap, &file);
}

TEST(a_short_file_plays_once_as_a_cue_and_with_no_gap_as_music) {
    play_file_of(SHORT);
}

TEST(a_long_file_does_too_and_is_never_decoded_whole) {
    play_file_of(LONG);
}

RUN_TESTS(SCRATCH_CASE(a_file_that_is_cut_or_spoilt_anywhere_fails_the_check),
          SCRATCH_CASE(each_channel_keeps_its_side),
          SCRATCH_CASE(a_short_file_plays_once_as_a_cue_and_with_no_gap_as_music),
          SCRATCH_CASE(a_long_file_does_too_and_is_never_decoded_whole))
