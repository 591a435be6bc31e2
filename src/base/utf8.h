// UTF-8, a character at a time.
#ifndef TN_BASE_UTF8_H
#define TN_BASE_UTF8_H

#include <tenet/base.h>

#define TN_NOT_UTF8 UINT32_MAX

// Reads the character at `*cursor`, which is before `end`, and moves past it. A byte that starts no valid sequence
// gives TN_NOT_UTF8, and is skipped alone.
uint32_t tn_utf8_next(const char **cursor, const char *end);
// Returns how many bytes it wrote.
size_t tn_utf8_encode(uint32_t character, char bytes[4]);
size_t tn_utf8_count(const char *text, size_t size);

// Whether a terminal might act on the character instead of showing it.
static inline bool tn_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

#endif
