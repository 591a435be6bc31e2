// The envelope that a file keeps a save or a recording in.
//
// A file is 8 bytes that say what it is, then the format, the size and the checksum of what follows, as little-endian
// 64-bit numbers, then a save's label if it has one, then one zstd frame. Inside is what a tn_encoder wrote.
#ifndef TN_HISTORY_ENVELOPE_H
#define TN_HISTORY_ENVELOPE_H

#include "history.h"
#include "knowledge/encoder.h"

// A recording may start from a save's contents, so the two are numbered together.
enum { TN_SAVE_FORMAT = 2 };

typedef enum tn_envelope_kind { TN_SAVE_FILE, TN_RECORDING_FILE, TN_PROFILE_FILE } tn_envelope_kind;

// What a list shows of a save. It lies at the file's start, so that the rest need not be read.
typedef struct tn_save_label {
    uint64_t rank; // higher for a later save, even if the clock has been set back
    int64_t time;  // in seconds since 1970
    char text[TN_SAVE_LABEL_SIZE];
} tn_save_label;

// False for a file that is no save. One with no label has an empty text, and the file's own time.
bool tn_read_label(const tn_file_system *fs, const char *path, tn_save_label *label);

// Writes to `path`, or with NULL to `output`. `label` may be NULL. These report their failures.
tn_status tn_seal(const tn_runtime *runtime, tn_envelope_kind kind, const tn_encoder *contents,
                  const tn_save_label *label, const char *path, tn_output output);

typedef struct tn_unsealed {
    tn_bytes bytes;
    uint32_t format;
} tn_unsealed;

// The caller frees the bytes, whatever happens.
tn_status tn_unseal(const tn_runtime *runtime, tn_envelope_kind kind, const tn_load_desc *desc, tn_unsealed *contents);

// What reading needs of a runtime, for a caller that has none.
typedef struct tn_envelope_source {
    const tn_file_system *file_system;
    const tn_allocator *allocator;
    const tn_log *log;
} tn_envelope_source;

tn_status tn_unseal_from(tn_envelope_source source, tn_envelope_kind kind, const tn_load_desc *desc,
                         tn_unsealed *contents);

// Reports about a file, whose `path` may be NULL. Returns `status`.
tn_status tn_report_on(const tn_runtime *runtime, const char *path, tn_severity severity, tn_status status,
                       const char *format, ...) TN_PRINTF(5, 6);

#endif
