// Numbers and strings as the bytes of saves and recordings. Whole numbers are LEB128, and floats are their
// little-endian bits.
#ifndef TN_KNOWLEDGE_ENCODER_H
#define TN_KNOWLEDGE_ENCODER_H

#include "base/array.h"

// Set `allocator`. After memory runs out it takes nothing more.
typedef struct tn_encoder {
    const tn_allocator *allocator;
    tn_bytes bytes;
    bool failed;
} tn_encoder;

// `encoder` is a tn_encoder, so that this can be a tn_output's function.
bool tn_encode_bytes(void *encoder, const void *bytes, size_t size);
void tn_encode(tn_encoder *encoder, uint64_t number);
void tn_encode_signed(tn_encoder *encoder, int64_t number);
void tn_encode_bits(tn_encoder *encoder, uint64_t bits, size_t size);
void tn_encode_float(tn_encoder *encoder, float number);
// Its size, then its bytes.
void tn_encode_block(tn_encoder *encoder, const void *bytes, size_t size);
void tn_encode_string(tn_encoder *encoder, const char *text);

// Past the end, or after anything unsound, it is `damaged` and gives zeros.
typedef struct tn_decoder {
    const uint8_t *at, *end;
    bool damaged;
} tn_decoder;

uint64_t tn_decode(tn_decoder *decoder);
uint32_t tn_decode_below(tn_decoder *decoder, uint64_t limit);
// Of things that each take at least a byte.
uint32_t tn_decode_count(tn_decoder *decoder);
int64_t tn_decode_signed(tn_decoder *decoder);
uint64_t tn_decode_bits(tn_decoder *decoder, size_t size);
float tn_decode_float(tn_decoder *decoder);
tn_decoder tn_decode_block(tn_decoder *decoder);
// It lies in the decoder's bytes.
const char *tn_decode_string(tn_decoder *decoder);

#endif
