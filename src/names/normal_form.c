// Unicode's normal forms, from utf8proc.
#include "normal_form.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

// As in Unicode's stream-safe text. Sorting a letter's accents takes time by the square of their number.
enum { MOST_ACCENTS = 30 };

static bool has_heap_of_accents(const char *text, size_t length) {
    int accents = 0;
    for (const char *end = text + length; text < end && accents <= MOST_ACCENTS;) {
        uint32_t character = tn_utf8_next(&text, end);
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)(character & INT32_MAX));
        accents = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? accents + 1 : 0;
    }
    return accents > MOST_ACCENTS;
}

// These are the two halves of utf8proc_map, which would take its memory from malloc.
void tn_put_normal_form(tn_buffer *out, const char *text, size_t length, tn_normal_form form) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    utf8proc_option_t options = UTF8PROC_STABLE | (form == TN_COMPOSED ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE);
    utf8proc_ssize_t count =
        has_heap_of_accents(text, length) ? 0 : utf8proc_decompose(bytes, (utf8proc_ssize_t)length, NULL, 0, options);
    if (count <= 0) {
        tn_put_bytes(out, text, length);
        return;
    }
    size_t size = ((size_t)count + 1) * sizeof(utf8proc_int32_t);
    utf8proc_int32_t *room = tn_allocate(out->allocator, size);
    if (!room) {
        out->status = TN_OUT_OF_MEMORY;
        return;
    }
    (void)utf8proc_decompose(bytes, (utf8proc_ssize_t)length, room, count, options);
    tn_put_bytes(out, room, (size_t)utf8proc_reencode(room, count, options));
    tn_release(out->allocator, room, size);
}

bool tn_text_field_holds_name(const char *package, const char *field) {
    return (strcmp(package, "stage") == 0 || strcmp(package, "kit") == 0) && strcmp(field, "text") != 0;
}
