// UTF-8, a character at a time.
#include "utf8.h"

static size_t encoded_size(uint32_t character) {
    if (character < 0x80) return 1;
    if (character < 0x800) return 2;
    return character < 0x10000 ? 3 : 4;
}

uint32_t tn_utf8_next(const char **cursor, const char *end) {
    const unsigned char *bytes = (const unsigned char *)*cursor;
    size_t available = (size_t)(end - *cursor);
    ++*cursor;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return TN_NOT_UTF8;

    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (size > available) return TN_NOT_UTF8;
    uint32_t character = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return TN_NOT_UTF8;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (surrogate || character > 0x10FFFF || encoded_size(character) != size) return TN_NOT_UTF8;
    *cursor += size - 1;
    return character;
}

size_t tn_utf8_encode(uint32_t character, char bytes[4]) {
    size_t size = encoded_size(character);
    for (size_t i = size - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(size == 1 ? character : (0xFF00U >> size & 0xFF) | character);
    return size;
}

size_t tn_utf8_count(const char *text, size_t size) {
    size_t count = 0;
    for (const char *end = text + size; text < end; count++) tn_utf8_next(&text, end);
    return count;
}
