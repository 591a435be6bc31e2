// libvorbisfile, reading from memory.
#include "ogg_file.h"

#include "base/array.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <string.h>

enum { MOST_CHANNELS = 8, MOST_RATE = 384000 };

struct tn_ogg {
    OggVorbis_File file;
    const uint8_t *bytes;
    size_t size, at;
    int channels; // of the file
    tn_ogg_info info;
    bool met_damage;
};

static size_t read_bytes(void *into, size_t size, size_t count, void *user) {
    tn_ogg *ogg = user;
    size_t left = size ? (ogg->size - ogg->at) / size : 0;
    if (count > left) count = left;
    memcpy(into, ogg->bytes + ogg->at, count * size);
    ogg->at += count * size;
    return count;
}

static int seek_bytes(void *user, ogg_int64_t offset, int whence) {
    tn_ogg *ogg = user;
    if (whence != SEEK_SET) offset += (ogg_int64_t)(whence == SEEK_END ? ogg->size : ogg->at);
    if (offset < 0 || offset > (ogg_int64_t)ogg->size) return -1;
    ogg->at = (size_t)offset;
    return 0;
}

static long tell_bytes(void *user) {
    return (long)((const tn_ogg *)user)->at;
}

bool tn_is_ogg(const uint8_t *bytes, size_t size) {
    return size >= 4 && memcmp(bytes, "OggS", 4) == 0;
}

// The first page holds one short packet, which names the codec.
static const char *why_unopened(const uint8_t *bytes, size_t size) {
    enum { FIRST_PACKET = 28, NAME = 7 };
    if (size < FIRST_PACKET + NAME) return "it is cut short";
    if (memcmp(bytes + FIRST_PACKET, "\1vorbis", NAME) == 0) return "its header is damaged or cut short";
    if (memcmp(bytes + FIRST_PACKET, "OpusHead", NAME) == 0) return "it holds Opus; save it as Ogg Vorbis";
    return "it is an Ogg file that holds no Vorbis; save it as Ogg Vorbis";
}

static const char *read_format(tn_ogg *ogg) {
    const vorbis_info *first = ov_info(&ogg->file, 0);
    for (int link = 1; link < ov_streams(&ogg->file); link++) {
        const vorbis_info *next = ov_info(&ogg->file, link);
        if (next->channels != first->channels || next->rate != first->rate)
            return "it joins recordings that differ in rate or channels";
    }
    if (first->channels > MOST_CHANNELS) return "it has more than 8 channels";
    if (first->rate > MOST_RATE) return "its rate is above 384,000 Hz";
    ogg->channels = first->channels;
    ogg->info = (tn_ogg_info){first->channels == 1 ? 1 : 2, (int)first->rate, ov_pcm_total(&ogg->file, -1)};
    return ogg->info.frames > 0 ? NULL : "it has no samples, or is cut short";
}

tn_status tn_open_ogg(const tn_allocator *allocator, const uint8_t *bytes, size_t size, tn_ogg **ogg,
                      const char **why) {
    *ogg = NULL;
    *why = "memory ran out";
    tn_ogg *opened = tn_allocate(allocator, sizeof *opened);
    if (!opened) return TN_OUT_OF_MEMORY;
    opened->bytes = bytes;
    opened->size = size;
    const ov_callbacks memory = {.read_func = read_bytes, .seek_func = seek_bytes, .tell_func = tell_bytes};
    *why = ov_open_callbacks(opened, &opened->file, NULL, 0, memory) ? why_unopened(bytes, size) : read_format(opened);
    if (*why) {
        tn_close_ogg(allocator, opened);
        return TN_BAD_ASSET;
    }
    *ogg = opened;
    return TN_OK;
}

void tn_close_ogg(const tn_allocator *allocator, tn_ogg *ogg) {
    if (!ogg) return;
    (void)ov_clear(&ogg->file);
    tn_release(allocator, ogg, sizeof *ogg);
}

tn_ogg_info tn_describe_ogg(const tn_ogg *ogg) {
    return ogg->info;
}

// Each channel goes to the left, the right or both, by the order that Vorbis gives each count of channels.
static void mix_to_stereo(float *const *channels, int count, size_t frames, float *samples) {
    static const char sides[][MOST_CHANNELS + 1] = {"LR", "LBR", "LRLR", "LBRLR", "LBRLRB", "LBRLRBB", "LBRLRLRB"};
    const float half_power = 0.7071F;
    memset(samples, 0, frames * 2 * sizeof *samples);
    for (int channel = 0; channel < count; channel++) {
        char side = sides[count - 2][channel];
        float left = side == 'B' ? half_power : (float)(side == 'L');
        float right = side == 'B' ? half_power : (float)(side == 'R');
        for (size_t i = 0; i < frames; i++) {
            samples[2 * i] += channels[channel][i] * left;
            samples[2 * i + 1] += channels[channel][i] * right;
        }
    }
}

int tn_read_ogg(tn_ogg *ogg, float *samples, int frames) {
    float **channels = NULL;
    long count = 0;
    while ((count = ov_read_float(&ogg->file, &channels, frames, NULL)) == OV_HOLE) ogg->met_damage = true;
    if (count < 0) ogg->met_damage = true;
    if (count <= 0) return 0;
    if (ogg->channels == 1) {
        memcpy(samples, channels[0], (size_t)count * sizeof *samples);
    } else {
        mix_to_stereo(channels, ogg->channels, (size_t)count, samples);
    }
    return (int)count;
}

bool tn_seek_ogg(tn_ogg *ogg, int64_t frame) {
    return ov_pcm_seek(&ogg->file, frame) == 0;
}

// The decoder takes a file whose first or last pages are spoilt for a shorter one. Each page has a checksum, and the
// last has a mark. What follows that, such as a tag, does no harm.
static tn_status walk_pages(const uint8_t *bytes, size_t size, bool *is_damaged, bool *has_end) {
    enum { PIECE = 65536 };
    ogg_sync_state pages;
    (void)ogg_sync_init(&pages);
    size_t at = 0;
    bool has_skipped = false;
    while (at < size) {
        size_t piece = size - at < PIECE ? size - at : PIECE;
        char *room = ogg_sync_buffer(&pages, (long)piece);
        if (!room) break;
        memcpy(room, bytes + at, piece);
        (void)ogg_sync_wrote(&pages, (long)piece);
        at += piece;
        ogg_page page;
        for (int found; (found = ogg_sync_pageout(&pages, &page)) != 0;) {
            has_skipped |= found < 0;
            if (found < 0) continue;
            *is_damaged |= has_skipped;
            *has_end = ogg_page_eos(&page) != 0;
        }
    }
    (void)ogg_sync_clear(&pages);
    return at < size ? TN_OUT_OF_MEMORY : TN_OK;
}

tn_status tn_check_ogg(const tn_allocator *allocator, const uint8_t *bytes, size_t size, const char **why) {
    enum { PIECE = 1024 };
    tn_ogg *ogg = NULL;
    tn_status status = tn_open_ogg(allocator, bytes, size, &ogg, why);
    if (status) return status;
    float samples[2 * PIECE];
    while (!ogg->met_damage && tn_read_ogg(ogg, samples, PIECE)) continue;
    bool is_damaged = ogg->met_damage;
    tn_close_ogg(allocator, ogg);

    bool has_end = false;
    *why = "memory ran out";
    if (walk_pages(bytes, size, &is_damaged, &has_end)) return TN_OUT_OF_MEMORY;
    *why = is_damaged ? "it is damaged" : has_end ? NULL : "it is cut short";
    return *why ? TN_BAD_ASSET : TN_OK;
}
