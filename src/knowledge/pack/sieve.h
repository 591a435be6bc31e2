// A sieve checks a row of one layout several words at a time, with no look at its fields. For most types of field, the
// sound values are those that stay within a limit once masked. The others are deep, and are checked one by one.
#ifndef TN_KNOWLEDGE_PACK_SIEVE_H
#define TN_KNOWLEDGE_PACK_SIEVE_H

#include "audit.h"

#include <string.h>

enum { TN_SIEVE_LANES = 4 };

typedef struct tn_sieve_piece {
    uint32_t masks[TN_SIEVE_LANES], limits[TN_SIEVE_LANES]; // no limit has its top bit
} tn_sieve_piece;

// Its zero value passes nothing.
typedef struct tn_sieve {
    const tn_sieve_piece *pieces;
    const struct tn_deep_field *deep;
    uint32_t piece_count, deep_count;
    uint32_t offset_limit; // from here on, the last piece would reach past the data
    uint32_t misalignment; // the bits that a row's offset may not have
    bool is_made;
} tn_sieve;

// The layout has been audited. A very large one gets a sieve that passes nothing. False when memory runs out.
bool tn_make_sieve(tn_audit *audit, uint32_t layout, tn_sieve *sieve);

// If so, the row lies in the data, and all but its deep fields are sound. If not, it may be sound all the same.
static inline bool tn_sieve_passes(const tn_sieve *sieve, const uint8_t *data, uint32_t offset) {
    if (offset >= sieve->offset_limit || offset & sieve->misalignment) return false;
    uint32_t excess[TN_SIEVE_LANES] = {0};
    const uint8_t *at = data + offset;
    for (const tn_sieve_piece *piece = sieve->pieces; piece < sieve->pieces + sieve->piece_count; piece++) {
        uint32_t words[TN_SIEVE_LANES];
        memcpy(words, at, sizeof words);
        at += sizeof words;
        for (int lane = 0; lane < TN_SIEVE_LANES; lane++) {
            uint32_t word = words[lane] & piece->masks[lane];
            excess[lane] |= word | (piece->limits[lane] - word);
        }
    }
    uint64_t halves[2];
    memcpy(halves, excess, sizeof halves);
    return ((halves[0] | halves[1]) & 0x8000000080000000U) == 0;
}

bool tn_audit_deep_fields(tn_audit *audit, const tn_sieve *sieve, const uint8_t *row, tn_linkable links);

#endif
