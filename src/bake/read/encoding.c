// From other encodings to UTF-8, by iconv, or by Windows' own calls.
#include "encoding.h"

#include "base/memory.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD };

#ifdef _WIN32
#include <windows.h>

static tn_status convert(const tn_allocator *allocator, tn_encoding from, char *bytes, size_t size, tn_bytes *text) {
    int count = (int)(from == TN_WINDOWS_1252 ? size : size / 2);
    if (from != TN_WINDOWS_1252 && size % 2) return TN_ENCODING;
    wchar_t *wide = tn_allocate(allocator, (size_t)count * sizeof *wide);
    if (!wide) return TN_OUT_OF_MEMORY;
    if (from == TN_WINDOWS_1252) {
        count = MultiByteToWideChar(1252, 0, bytes, count, wide, count);
        for (int i = 0; i < count; i++) wide[i] = wide[i] >= 0x80 && wide[i] < 0xA0 ? REPLACEMENT : wide[i];
    } else if (from == TN_UTF16_BIG) {
        _swab(bytes, (char *)wide, (int)size);
    } else {
        memcpy(wide, bytes, size);
    }
    text->count = (uint32_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, (char *)text->items,
                                                (int)text->capacity - 1, NULL, NULL);
    tn_release(allocator, wide, (from == TN_WINDOWS_1252 ? size : size / 2) * sizeof *wide);
    return text->count ? TN_OK : TN_ENCODING;
}

#else
#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>

static tn_status convert(const tn_allocator *allocator, tn_encoding from, char *bytes, size_t size, tn_bytes *text) {
    (void)allocator;
    static const char names[][16] = {"UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
    iconv_t converter = iconv_open("UTF-8", names[from]);
    if ((intptr_t)converter == -1) return errno == ENOMEM ? TN_OUT_OF_MEMORY : TN_CANNOT_READ;
    char *end = (char *)text->items;
    size_t room = text->capacity - 1;
    while (iconv(converter, &bytes, &size, &end, &room) == (size_t)-1 && from == TN_WINDOWS_1252) {
        size_t written = tn_utf8_encode(REPLACEMENT, end);
        end += written;
        room -= written;
        bytes++;
        size--;
    }
    (void)iconv_close(converter);
    text->count = (uint32_t)(end - (char *)text->items);
    return size ? TN_ENCODING : TN_OK;
}

#endif

tn_status tn_to_utf8(const tn_allocator *allocator, tn_encoding from, char *bytes, size_t size, tn_bytes *text) {
    // A byte of Windows-1252, or a pair of UTF-16, takes at most three in UTF-8.
    size_t units = from == TN_WINDOWS_1252 ? size : size / 2;
    if (!tn_array_reserve(allocator, text, 3 * units + 1)) return TN_OUT_OF_MEMORY;
    return size ? convert(allocator, from, bytes, size, text) : TN_OK;
}
