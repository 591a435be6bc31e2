// Files that are compressed and checksummed.
#include "envelope.h"

#include "base/file.h"
#include "base/hash.h"
#include "compression.h"

#include <string.h>

enum { WORD = 8, HEADER = 4 * WORD, MOST_BYTES = INT32_MAX };
// A label is one of zstd's skippable frames, so that its tools still read what follows the header.
enum { LABEL_MAGIC = 0x184D2A50, LABEL_NUMBERS = 2 * WORD, LABEL_ROOM = WORD + LABEL_NUMBERS + TN_SAVE_LABEL_SIZE };

static const char magics[][WORD + 1] = {"TENETSAV", "TENETREC", "TENETPRO"};
static const char nouns[][12] = {"save", "recording", "profile"};

tn_status tn_report_on(const tn_runtime *runtime, const char *path, tn_severity severity, tn_status status,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)tn_report_list(runtime->log, (tn_diagnostic){.severity = severity, .status = status, .file = path}, format,
                         arguments);
    va_end(arguments);
    return status;
}

// ---- Labels ----

static void put_label(tn_encoder *file, const tn_save_label *label) {
    tn_encode_bits(file, LABEL_MAGIC, sizeof(uint32_t));
    tn_encode_bits(file, LABEL_NUMBERS + strlen(label->text), sizeof(uint32_t));
    tn_encode_bits(file, label->rank, WORD);
    tn_encode_bits(file, (uint64_t)label->time, WORD);
    tn_encode_bytes(file, label->text, strlen(label->text));
}

// Where there is no sound label, it changes neither.
static void take_label(tn_decoder *file, tn_save_label *label) {
    tn_decoder in = *file;
    uint64_t magic = tn_decode_bits(&in, sizeof(uint32_t));
    uint64_t length = tn_decode_bits(&in, sizeof(uint32_t)) - LABEL_NUMBERS;
    tn_save_label read = {.rank = tn_decode_bits(&in, WORD)};
    read.time = (int64_t)tn_decode_bits(&in, WORD);
    if (in.damaged || magic != LABEL_MAGIC || length >= sizeof read.text || length > (uint64_t)(in.end - in.at)) return;
    memcpy(read.text, in.at, (size_t)length);
    file->at = in.at + length;
    *label = read;
}

bool tn_read_label(const tn_file_system *fs, const char *path, tn_save_label *label) {
    uint8_t start[HEADER + LABEL_ROOM];
    tn_path_info info = tn_fs_describe(fs, path);
    size_t size = info.kind == TN_PATH_FILE ? tn_fs_read_start(fs, path, start, sizeof start) : 0;
    if (size < HEADER || memcmp(start, magics[TN_SAVE_FILE], WORD) != 0) return false;
    *label = (tn_save_label){.rank = info.time > 0 ? (uint64_t)info.time * 1000000 : 0, .time = info.time};
    take_label(&(tn_decoder){start + HEADER, start + size, false}, label);
    return true;
}

// ---- Whole files ----

tn_status tn_seal(const tn_runtime *runtime, tn_envelope_kind kind, const tn_encoder *contents,
                  const tn_save_label *label, const char *path, tn_output output) {
    size_t room = tn_most_compressed_size(contents->bytes.count);
    tn_encoder file = {.allocator = runtime->allocator, .failed = contents->failed};
    file.failed = file.failed || !tn_array_reserve(file.allocator, &file.bytes, HEADER + LABEL_ROOM + room);
    file.bytes.count = file.failed ? 0 : HEADER; // which is written last, since it has the checksum of the rest
    if (label) put_label(&file, label);
    uint32_t start = file.bytes.count;
    size_t size = file.failed ? 0 : tn_compress(file.bytes.items + start, contents->bytes.items, contents->bytes.count);
    tn_status status;
    if (!size) {
        status = tn_report_on(runtime, path, TN_ERROR, TN_OUT_OF_MEMORY, "memory ran out while the %s was written",
                              nouns[kind]);
    } else {
        size += start - HEADER;
        file.bytes.count = 0;
        tn_encode_bytes(&file, magics[kind], WORD);
        tn_encode_bits(&file, TN_SAVE_FORMAT, WORD);
        tn_encode_bits(&file, contents->bytes.count, WORD);
        tn_encode_bits(&file, tn_hash_bytes(file.bytes.items + HEADER, size), WORD);
        if (path) {
            status =
                tn_fs_write(&runtime->setup->desc.file_system, runtime->log, path, file.bytes.items, HEADER + size);
        } else {
            status = output.write(output.user, file.bytes.items, HEADER + size)
                         ? TN_OK
                         : tn_fail(runtime->log, TN_CANNOT_WRITE, "the %s could not be written", nouns[kind]);
        }
    }
    tn_array_free(file.allocator, &file.bytes);
    return status;
}

static tn_status open_envelope(tn_envelope_source source, tn_envelope_kind kind, const char *path, tn_decoder file,
                               tn_unsealed *contents) {
    if (file.end - file.at < WORD || memcmp(file.at, magics[kind], WORD) != 0) {
        return tn_report(source.log, (tn_diagnostic){.status = TN_DAMAGED_FILE, .file = path},
                         "this is not a Tenet %s, or its start is damaged", nouns[kind]);
    }
    file.at += WORD;
    uint64_t format = tn_decode_bits(&file, WORD);
    uint64_t size = tn_decode_bits(&file, WORD);
    uint64_t checksum = tn_decode_bits(&file, WORD);
    bool is_whole = !file.damaged && tn_hash_bytes(file.at, (size_t)(file.end - file.at)) == checksum;
    take_label(&file, &(tn_save_label){0});
    size_t packed = (size_t)(file.end - file.at);
    if (format > TN_SAVE_FORMAT) {
        return tn_report(
            source.log, (tn_diagnostic){.status = TN_LATER_FORMAT, .file = path},
            "this %s has the format %llu, and this version reads up to %d; it is from a later version, or damaged",
            nouns[kind], (unsigned long long)format, TN_SAVE_FORMAT);
    }
    bool sound = is_whole && format && size && size <= MOST_BYTES && tn_frame_holds(file.at, packed, (size_t)size);
    if (sound && !tn_array_reserve(source.allocator, &contents->bytes, (size_t)size)) {
        return tn_report(source.log, (tn_diagnostic){.status = TN_OUT_OF_MEMORY, .file = path},
                         "memory ran out while the %s was read", nouns[kind]);
    }
    if (!sound || !tn_decompress(contents->bytes.items, (size_t)size, file.at, packed)) {
        return tn_report(source.log, (tn_diagnostic){.status = TN_DAMAGED_FILE, .file = path},
                         "this %s is damaged or cut short%s", nouns[kind], tn_other_cause_of_refusal());
    }
    contents->bytes.count = (uint32_t)size;
    contents->format = (uint32_t)format;
    return TN_OK;
}

tn_status tn_unseal_from(tn_envelope_source source, tn_envelope_kind kind, const tn_load_desc *desc,
                         tn_unsealed *contents) {
    if (!desc || (!desc->path && !desc->bytes))
        return tn_fail(source.log, TN_BAD_ARGUMENT, "a %s needs a path or bytes to be read from", nouns[kind]);
    tn_bytes file = {0};
    tn_status status =
        desc->bytes ? TN_OK
                    : tn_fs_read(source.file_system, source.allocator, source.log, desc->path, MOST_BYTES, &file);
    const uint8_t *bytes = desc->bytes ? desc->bytes : file.items;
    if (!status)
        status = open_envelope(source, kind, desc->path,
                               (tn_decoder){bytes, bytes + (desc->bytes ? desc->size : file.count), false}, contents);
    tn_array_free(source.allocator, &file);
    return status;
}

tn_status tn_unseal(const tn_runtime *runtime, tn_envelope_kind kind, const tn_load_desc *desc, tn_unsealed *contents) {
    tn_envelope_source source = {&runtime->setup->desc.file_system, runtime->allocator, runtime->log};
    return tn_unseal_from(source, kind, desc, contents);
}
