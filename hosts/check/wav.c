// Whether a WAV file is whole, and of a kind that the window plays. It reads only the chunks' headers.
#include "wav.h"

#include <stdbool.h>
#include <string.h>

enum { PCM = 1, MS_ADPCM = 2, FLOATS = 3, A_LAW = 6, MU_LAW = 7, IMA_ADPCM = 0x11, EXTENSIBLE = 0xFFFE };
enum { FILE_HEADER = 12, CHUNK_HEADER = 8, LEAST_FORMAT = 16, EXTENSIBLE_FORMAT = 40, MOST_CHANNELS = 8 };

static uint32_t little_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    while (size--) value = value << 8 | bytes[size];
    return value;
}

static const char *fault_in_format(const uint8_t *chunk, size_t size) {
    if (size < LEAST_FORMAT) return "its header is damaged";
    uint32_t encoding = little_endian(chunk, 2);
    uint32_t channels = little_endian(chunk + 2, 2);
    uint32_t rate = little_endian(chunk + 4, 4);
    uint32_t bits = little_endian(chunk + 14, 2);
    if (encoding == EXTENSIBLE && size >= EXTENSIBLE_FORMAT) encoding = little_endian(chunk + 24, 4);
    if (channels == 0 || rate == 0 || rate > INT32_MAX) return "its header is damaged";
    if (channels > MOST_CHANNELS) return "it has more than 8 channels";
    bool is_played = (encoding == PCM && bits >= 8 && bits <= 32 && bits % 8 == 0) ||
                     (encoding == FLOATS && bits == 32) || ((encoding == A_LAW || encoding == MU_LAW) && bits == 8) ||
                     ((encoding == MS_ADPCM || encoding == IMA_ADPCM) && bits == 4);
    return is_played ? NULL : "its samples are of a kind that cannot be played; save it as 16-bit PCM";
}

const char *tn_fault_in_wav(const uint8_t *bytes, size_t size) {
    // A program that writes into a pipe cannot go back to fill in the length, and leaves one at least this large.
    const uint32_t unknown_length = 0x7FFF0000;
    if (size < 4 || memcmp(bytes, "RIFF", 4) != 0 || (size >= FILE_HEADER && memcmp(bytes + 8, "WAVE", 4) != 0))
        return "it is not a WAV or Ogg Vorbis file";
    bool has_format = false;
    for (size_t at = FILE_HEADER; at + CHUNK_HEADER <= size;) {
        const uint8_t *chunk = bytes + at;
        uint32_t length = little_endian(chunk + 4, 4);
        bool is_data = memcmp(chunk, "data", 4) == 0;
        if (length > size - at - CHUNK_HEADER && !(is_data && length >= unknown_length)) break;
        if (is_data) return has_format ? NULL : "its header is damaged";
        if (!has_format && memcmp(chunk, "fmt ", 4) == 0) {
            const char *fault = fault_in_format(chunk + CHUNK_HEADER, length);
            if (fault) return fault;
            has_format = true;
        }
        at += CHUNK_HEADER + (size_t)length + length % 2;
    }
    return "it is cut short";
}
