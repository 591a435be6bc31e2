// Numbers and strings as bytes.
#include "encoder.h"

#include <math.h>
#include <string.h>

// ---- Encoding ----

bool tn_encode_bytes(void *encoder, const void *bytes, size_t size) {
    tn_encoder *out = encoder;
    out->failed = out->failed || (size && !tn_array_append(out->allocator, &out->bytes, bytes, size));
    return !out->failed;
}

void tn_encode(tn_encoder *encoder, uint64_t number) {
    enum { LONGEST = 10 };
    encoder->failed = encoder->failed ||
                      !tn_array_reserve(encoder->allocator, &encoder->bytes, (size_t)encoder->bytes.count + LONGEST);
    if (encoder->failed) return;
    for (; number >= 0x80; number >>= 7) encoder->bytes.items[encoder->bytes.count++] = (uint8_t)(number | 0x80);
    encoder->bytes.items[encoder->bytes.count++] = (uint8_t)number;
}

// The sign goes in the lowest bit, so that small negative numbers are short too.
void tn_encode_signed(tn_encoder *encoder, int64_t number) {
    tn_encode(encoder, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

void tn_encode_bits(tn_encoder *encoder, uint64_t bits, size_t size) {
    encoder->failed =
        encoder->failed || !tn_array_reserve(encoder->allocator, &encoder->bytes, encoder->bytes.count + size);
    for (size_t i = 0; i < size && !encoder->failed; i++)
        encoder->bytes.items[encoder->bytes.count++] = (uint8_t)(bits >> 8 * i);
}

void tn_encode_float(tn_encoder *encoder, float number) {
    uint32_t bits = 0x7FC00000; // the one NaN
    if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    tn_encode_bits(encoder, bits, sizeof bits);
}

void tn_encode_block(tn_encoder *encoder, const void *bytes, size_t size) {
    tn_encode(encoder, size);
    tn_encode_bytes(encoder, bytes, size);
}

void tn_encode_string(tn_encoder *encoder, const char *text) {
    tn_encode_block(encoder, text, strlen(text) + 1);
}

// ---- Decoding ----

static uint32_t give_up(tn_decoder *decoder) {
    decoder->damaged = true;
    decoder->at = decoder->end;
    return 0;
}

uint64_t tn_decode(tn_decoder *decoder) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && decoder->at < decoder->end; shift += 7) {
        uint8_t byte = *decoder->at++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    return give_up(decoder);
}

uint32_t tn_decode_below(tn_decoder *decoder, uint64_t limit) {
    uint64_t number = tn_decode(decoder);
    return number < limit ? (uint32_t)number : give_up(decoder);
}

uint32_t tn_decode_count(tn_decoder *decoder) {
    uint64_t count = tn_decode(decoder);
    return count <= (uint64_t)(decoder->end - decoder->at) ? (uint32_t)count : give_up(decoder);
}

int64_t tn_decode_signed(tn_decoder *decoder) {
    uint64_t number = tn_decode(decoder);
    return number & 1 ? -(int64_t)(number >> 1) - 1 : (int64_t)(number >> 1);
}

uint64_t tn_decode_bits(tn_decoder *decoder, size_t size) {
    if ((size_t)(decoder->end - decoder->at) < size) return give_up(decoder);
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint64_t)*decoder->at++ << 8 * i;
    return bits;
}

float tn_decode_float(tn_decoder *decoder) {
    uint32_t bits = (uint32_t)tn_decode_bits(decoder, sizeof bits);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

tn_decoder tn_decode_block(tn_decoder *decoder) {
    uint32_t size = tn_decode_count(decoder);
    decoder->at += size;
    return (tn_decoder){decoder->at - size, decoder->at, decoder->damaged};
}

const char *tn_decode_string(tn_decoder *decoder) {
    tn_decoder block = tn_decode_block(decoder);
    if (block.at < block.end && block.end[-1] == '\0') return (const char *)block.at;
    give_up(decoder);
    return "";
}
