// From the other encodings that files come in to UTF-8.
#ifndef TN_BAKE_READ_ENCODING_H
#define TN_BAKE_READ_ENCODING_H

#include "base/array.h"

#include <tenet/diagnostic.h>

typedef enum tn_encoding { TN_UTF16_LITTLE, TN_UTF16_BIG, TN_WINDOWS_1252 } tn_encoding;

// Fills the empty array `text`, which the caller frees whatever happens, and leaves room for a terminator.
// A byte that Windows-1252 leaves unused becomes U+FFFD. It reports nothing, and fails with TN_ENCODING
// for half of a UTF-16 character, with TN_CANNOT_READ if the system lacks the encoding, or with TN_OUT_OF_MEMORY.
tn_status tn_to_utf8(const tn_allocator *allocator, tn_encoding from, char *bytes, size_t size, tn_bytes *text);

#endif
