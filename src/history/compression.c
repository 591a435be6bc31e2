// Compression, with zstd or without.
#include "compression.h"

#ifndef TN_WITHOUT_ZSTD
#include <zstd.h>

size_t tn_most_compressed_size(size_t size) {
    return ZSTD_compressBound(size);
}

size_t tn_compress(uint8_t *frame, const uint8_t *bytes, size_t size) {
    enum { QUICK_LEVEL = 1 };
    size_t frame_size = ZSTD_compress(frame, ZSTD_compressBound(size), bytes, size, QUICK_LEVEL);
    return ZSTD_isError(frame_size) ? 0 : frame_size;
}

bool tn_frame_holds(const uint8_t *frame, size_t frame_size, size_t size) {
    return ZSTD_getFrameContentSize(frame, frame_size) == size;
}

bool tn_decompress(uint8_t *bytes, size_t size, const uint8_t *frame, size_t frame_size) {
    return ZSTD_decompress(bytes, size, frame, frame_size) == size;
}

const char *tn_other_cause_of_refusal(void) {
    return "";
}

#else
#include <string.h>

enum { FRAME_HEADER = 9, BLOCK_HEADER = 3, BLOCK = 128 * 1024 };

static size_t stored_size(size_t size) {
    return FRAME_HEADER + size + (size ? (size + BLOCK - 1) / BLOCK : 1) * BLOCK_HEADER;
}

size_t tn_most_compressed_size(size_t size) {
    return stored_size(size);
}

// The magic number, a byte that says "one segment, with a size of four bytes", and that size.
static void write_frame_header(uint8_t *header, size_t size) {
    static const uint8_t start[] = {0x28, 0xB5, 0x2F, 0xFD, 0xA0};
    memcpy(header, start, sizeof start);
    for (size_t i = 0; i < FRAME_HEADER - sizeof start; i++) header[sizeof start + i] = (uint8_t)(size >> 8 * i);
}

// Its size, above two bits of 0 for "stored" and one that marks the last. Returns the size.
static size_t write_block_header(uint8_t *header, size_t left) {
    size_t size = left < BLOCK ? left : BLOCK;
    for (size_t i = 0; i < BLOCK_HEADER; i++) header[i] = (uint8_t)((size << 3 | (size == left)) >> 8 * i);
    return size;
}

size_t tn_compress(uint8_t *frame, const uint8_t *bytes, size_t size) {
    write_frame_header(frame, size);
    frame += FRAME_HEADER;
    size_t done = 0;
    do {
        size_t block = write_block_header(frame, size - done);
        if (block) memcpy(frame + BLOCK_HEADER, bytes + done, block);
        frame += BLOCK_HEADER + block;
        done += block;
    } while (done < size);
    return stored_size(size);
}

bool tn_frame_holds(const uint8_t *frame, size_t frame_size, size_t size) {
    uint8_t header[FRAME_HEADER];
    write_frame_header(header, size);
    return frame_size == stored_size(size) && memcmp(frame, header, sizeof header) == 0;
}

bool tn_decompress(uint8_t *bytes, size_t size, const uint8_t *frame, size_t frame_size) {
    if (!tn_frame_holds(frame, frame_size, size)) return false;
    frame += FRAME_HEADER;
    for (size_t done = 0; done < size;) {
        uint8_t header[BLOCK_HEADER];
        size_t block = write_block_header(header, size - done);
        if (memcmp(frame, header, sizeof header) != 0) return false;
        memcpy(bytes + done, frame + BLOCK_HEADER, block);
        frame += BLOCK_HEADER + block;
        done += block;
    }
    return true;
}

const char *tn_other_cause_of_refusal(void) {
    return ", or it is compressed, and this build of Tenet has no zstd";
}

#endif
