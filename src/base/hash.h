// Hashing that gives the same value on every platform.
#ifndef TN_BASE_HASH_H
#define TN_BASE_HASH_H

#include <tenet/math.h>

// XXH3.
uint64_t tn_hash_bytes(const void *bytes, size_t size);
uint64_t tn_hash_string(const char *text);

// Folds `value` into a running hash. The order of the values matters.
static inline uint64_t tn_hash_mix(uint64_t hash, uint64_t value) {
    tn_random mixer = {(hash << 23 | hash >> 41) * 0xD6E8FEB86659FD93U + value};
    return tn_random_bits(&mixer);
}

#endif
