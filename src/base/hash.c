// Hashing of bytes. xxHash is compiled in, so a game has one library fewer to link.
#include "hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tn_hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes ? bytes : "", bytes ? size : 0);
}

uint64_t tn_hash_string(const char *text) {
    return tn_hash_bytes(text, strlen(text));
}
