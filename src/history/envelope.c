// Numbers and strings as bytes, and files that are compressed and checksummed.
#include "envelope.h"

#include "base/file.h"
#include "base/hash.h"
#include "squeeze.h"

#include <math.h>
#include <string.h>

enum { FORMAT = 1, WORD = 8, HEADER = 4 * WORD, MOST_BYTES = INT32_MAX };

static const char magics[][WORD + 1] = {"TENETSAV", "TENETREC"};
static const char nouns[][12] = {"save", "recording"};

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

// ---- Files ----

tn_status tn_report_on(const tn_runtime *runtime, const char *path, tn_severity severity, tn_status status,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)tn_report_list(runtime->log, (tn_diagnostic){.severity = severity, .status = status, .file = path}, format,
                         arguments);
    va_end(arguments);
    return status;
}

tn_status tn_seal(const tn_runtime *runtime, tn_envelope_kind kind, const tn_encoder *contents, const char *path,
                  tn_output output) {
    size_t room = tn_most_squeezed_size(contents->bytes.count);
    tn_encoder file = {.allocator = runtime->allocator, .failed = contents->failed};
    file.failed = file.failed || !tn_array_reserve(file.allocator, &file.bytes, HEADER + room);
    size_t size = file.failed ? 0 : tn_squeeze(file.bytes.items + HEADER, contents->bytes.items, contents->bytes.count);
    tn_status status;
    if (!size) {
        status = tn_report_on(runtime, path, TN_ERROR, TN_OUT_OF_MEMORY, "memory ran out while the %s was written",
                              nouns[kind]);
    } else {
        tn_encode_bytes(&file, magics[kind], WORD);
        tn_encode_bits(&file, FORMAT, WORD);
        tn_encode_bits(&file, contents->bytes.count, WORD);
        tn_encode_bits(&file, tn_hash_bytes(file.bytes.items + HEADER, size), WORD);
        if (path) {
            status = tn_write_file(runtime->allocator, runtime->log, path, file.bytes.items, HEADER + size);
        } else {
            status = output.write(output.user, file.bytes.items, HEADER + size)
                         ? TN_OK
                         : tn_fail(runtime->log, TN_CANNOT_WRITE, "the %s could not be written", nouns[kind]);
        }
    }
    tn_array_free(file.allocator, &file.bytes);
    return status;
}

static tn_status open_envelope(const tn_runtime *runtime, tn_envelope_kind kind, const char *path, tn_decoder file,
                               tn_bytes *contents) {
    if (file.end - file.at < WORD || memcmp(file.at, magics[kind], WORD) != 0) {
        return tn_report_on(runtime, path, TN_ERROR, TN_DAMAGED_FILE, "this is not a Tenet %s, or its start is damaged",
                            nouns[kind]);
    }
    file.at += WORD;
    uint64_t format = tn_decode_bits(&file, WORD);
    uint64_t size = tn_decode_bits(&file, WORD);
    uint64_t checksum = tn_decode_bits(&file, WORD);
    size_t packed = (size_t)(file.end - file.at);
    if (format > FORMAT) {
        return tn_report_on(
            runtime, path, TN_ERROR, TN_LATER_FORMAT,
            "this %s has the format %llu, and this version reads up to %d; it is from a later version, or damaged",
            nouns[kind], (unsigned long long)format, FORMAT);
    }
    bool sound = !file.damaged && format && size && size <= MOST_BYTES && tn_hash_bytes(file.at, packed) == checksum &&
                 tn_frame_holds(file.at, packed, (size_t)size);
    if (sound && !tn_array_reserve(runtime->allocator, contents, (size_t)size)) {
        return tn_report_on(runtime, path, TN_ERROR, TN_OUT_OF_MEMORY, "memory ran out while the %s was read",
                            nouns[kind]);
    }
    if (!sound || !tn_unsqueeze(contents->items, (size_t)size, file.at, packed)) {
        return tn_report_on(runtime, path, TN_ERROR, TN_DAMAGED_FILE, "this %s is damaged or cut short%s", nouns[kind],
                            tn_other_cause_of_refusal());
    }
    contents->count = (uint32_t)size;
    return TN_OK;
}

tn_status tn_unseal(const tn_runtime *runtime, tn_envelope_kind kind, const tn_load_desc *desc, tn_bytes *contents) {
    if (!desc || (!desc->path && !desc->bytes))
        return tn_fail(runtime->log, TN_BAD_ARGUMENT, "a %s needs a path or bytes to be read from", nouns[kind]);
    tn_bytes file = {0};
    tn_status status =
        desc->bytes ? TN_OK : tn_read_file(runtime->allocator, runtime->log, desc->path, MOST_BYTES, &file);
    const uint8_t *bytes = desc->bytes ? desc->bytes : file.items;
    if (!status)
        status = open_envelope(runtime, kind, desc->path,
                               (tn_decoder){bytes, bytes + (desc->bytes ? desc->size : file.count), false}, contents);
    tn_array_free(runtime->allocator, &file);
    return status;
}
