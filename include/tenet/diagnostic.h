// How the library says that something is wrong: a status for the program, and a diagnostic for the person.
#ifndef TENET_DIAGNOSTIC_H
#define TENET_DIAGNOSTIC_H

#include "base.h"

// Every status and its stable code. docs/diagnostics.md explains each, and a test keeps the two in step. A later
// version adds its own at the end, so TN_STATUS_COUNT grows and no other value changes.
#define TN_STATUSES(X)                             \
    /* Anywhere */                                 \
    X(TN_OK, "ok")                                 \
    X(TN_OUT_OF_MEMORY, "out-of-memory")           \
    X(TN_BAD_ARGUMENT, "bad-argument")             \
    X(TN_PAST_LIMIT, "past-limit")                 \
    X(TN_CANNOT_READ, "cannot-read")               \
    X(TN_CANNOT_WRITE, "cannot-write")             \
    X(TN_UNKNOWN_NAME, "unknown-name")             \
    X(TN_DUPLICATE_NAME, "duplicate-name")         \
    X(TN_CYCLE, "cycle")                           \
    /* Content */                                  \
    X(TN_SYNTAX, "syntax")                         \
    X(TN_ENCODING, "encoding")                     \
    X(TN_UNKNOWN_FORMAT, "unknown-format")         \
    X(TN_DUPLICATE_KEY, "duplicate-key")           \
    X(TN_UNKNOWN_KEY, "unknown-key")               \
    X(TN_MISSING_KEY, "missing-key")               \
    X(TN_UNKNOWN_FIELD, "unknown-field")           \
    X(TN_MISSING_FIELD, "missing-field")           \
    X(TN_WRONG_TYPE, "wrong-type")                 \
    X(TN_OUT_OF_RANGE, "out-of-range")             \
    X(TN_AMBIGUOUS_VALUE, "ambiguous-value")       \
    X(TN_WRONG_ROLE, "wrong-role")                 \
    X(TN_ABSTRACT_BEING, "abstract-being")         \
    X(TN_BAD_NAME, "bad-name")                     \
    X(TN_NAME_SPELLING, "name-spelling")           \
    X(TN_SIMILAR_NAMES, "similar-names")           \
    X(TN_INFERENCE_CONFLICT, "inference-conflict") \
    X(TN_BAD_OPERATOR, "bad-operator")             \
    X(TN_PATCH_CONFLICT, "patch-conflict")         \
    X(TN_MISSING_PACKAGE, "missing-package")       \
    X(TN_PACKAGE_VERSION, "package-version")       \
    X(TN_MISSING_DEPENDENCY, "missing-dependency") \
    X(TN_MISSING_ASSET, "missing-asset")           \
    X(TN_OUTSIDE_PACKAGE, "outside-package")       \
    /* Maps, packs and generated files */          \
    X(TN_BAD_MAP, "bad-map")                       \
    X(TN_UNSUPPORTED_MAP, "unsupported-map")       \
    X(TN_UNKNOWN_CLASS, "unknown-class")           \
    X(TN_DAMAGED_FILE, "damaged-file")             \
    X(TN_LATER_FORMAT, "later-format")             \
    X(TN_PACK_IS_FINAL, "pack-is-final")           \
    X(TN_NAME_CLASH, "name-clash")                 \
    X(TN_INFERRED_INTEGER, "inferred-integer")     \
    X(TN_STRUCT_MISMATCH, "struct-mismatch")       \
    /* Set-up and play */                          \
    X(TN_VERSION_MISMATCH, "version-mismatch")     \
    X(TN_UNDECLARED_ACCESS, "undeclared-access")   \
    X(TN_READ_ONLY, "read-only")                   \
    X(TN_STALE_HANDLE, "stale-handle")             \
    X(TN_FOREIGN_HANDLE, "foreign-handle")         \
    X(TN_WRONG_PLACE, "wrong-place")               \
    X(TN_WRONG_KIND, "wrong-kind")                 \
    X(TN_NO_PROVIDER, "no-provider")               \
    /* Scripts */                                  \
    X(TN_SCRIPT_ERROR, "script-error")             \
    X(TN_SCRIPT_OVERRAN, "script-overran")         \
    X(TN_UNKNOWN_CALLBACK, "unknown-callback")     \
    X(TN_SEQUENCE_LOST, "sequence-lost")           \
    X(TN_UNSAVED_VALUE, "unsaved-value")           \
    X(TN_TEST_FAILED, "test-failed")               \
    /* History */                                  \
    X(TN_NO_PLACE, "no-place")                     \
    X(TN_DIVERGED, "diverged")                     \
    /* The host */                                 \
    X(TN_NO_DISPLAY, "no-display")                 \
    X(TN_HOST_FAILURE, "host-failure")             \
    X(TN_UNKNOWN_BINDING, "unknown-binding")       \
    X(TN_BAD_ASSET, "bad-asset")                   \
    X(TN_BAD_CHOICE, "bad-choice")                 \
    /* Online */                                   \
    X(TN_REFUSED, "refused")                       \
    X(TN_DISCONNECTED, "disconnected")             \
    /* C++ and bindings */                         \
    X(TN_UNCAUGHT_EXCEPTION, "uncaught-exception")

#define TN_STATUS_NAME_(name, code) name,
typedef enum tn_status { TN_STATUSES(TN_STATUS_NAME_) TN_STATUS_COUNT } tn_status;

typedef enum tn_severity { TN_ERROR, TN_WARNING } tn_severity;

// Its strings last until the log's `report` returns.
typedef struct tn_diagnostic {
    tn_severity severity;
    tn_status status;
    const char *message;
    const char *file;        // NULL when no file is at fault
    int line, column;        // from 1, with columns in characters; 0 when unknown
    int width;               // how many characters to underline
    const char *source_line; // UTF-8, not terminated; NULL when there is none to show
    size_t source_line_size;
} tn_diagnostic;

// Where diagnostics go. The zero value prints them to standard error. `report` is called only on the thread that called
// the library.
typedef struct tn_log {
    void (*report)(void *user, const tn_diagnostic *diagnostic);
    void *user;
} tn_log;

// Any thread may call these, and none allocates.

// A log that prints to `stream`, without colour. The caller keeps the stream open and closes it.
TN_API tn_log tn_log_to(FILE *stream);
// A log that drops everything, for a call whose failure is expected.
TN_API tn_log tn_log_nowhere(void);

// Gives a diagnostic to a log, which may be the zero one. It is how one log passes on to another.
TN_API void tn_send_diagnostic(tn_log log, const tn_diagnostic *diagnostic);

// Writes a diagnostic as a compiler would, with its source line and a caret.
TN_API void tn_print_diagnostic(const tn_diagnostic *diagnostic, tn_output output, bool colour);

// The code that a diagnostic shows in brackets, such as "unknown-field". The string is static.
TN_API const char *tn_status_code(tn_status status);

#endif
