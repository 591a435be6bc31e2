// Text built piece by piece.
#include "buffer.h"

#include "number.h"
#include "utf8.h"

#include <string.h>

enum { FLUSH_SIZE = 32 * 1024 };

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

tn_output tn_output_to(FILE *stream) {
    return (tn_output){write_to_stream, stream};
}

static void flush(tn_buffer *buffer) {
    if (!buffer->output.write || buffer->status || buffer->text.count == 0) return;
    if (!buffer->output.write(buffer->output.user, buffer->text.items, buffer->text.count)) {
        buffer->status = TN_CANNOT_WRITE;
    }
    tn_buffer_clear(buffer);
}

// Lengthens the text by `size` bytes, and returns them for the caller to fill.
static char *extend(tn_buffer *buffer, size_t size) {
    if (buffer->text.count >= FLUSH_SIZE) flush(buffer);
    if (buffer->status) return NULL;
    if (!tn_array_reserve(buffer->allocator, &buffer->text, buffer->text.count + size + 1)) {
        buffer->status = TN_OUT_OF_MEMORY;
        return NULL;
    }
    char *room = buffer->text.items + buffer->text.count;
    room[size] = '\0';
    buffer->text.count += (uint32_t)size;
    return room;
}

void tn_put_bytes(tn_buffer *buffer, const void *bytes, size_t size) {
    char *room = size ? extend(buffer, size) : NULL;
    if (room) memcpy(room, bytes, size);
}

void tn_put(tn_buffer *buffer, const char *text) {
    tn_put_bytes(buffer, text, strlen(text));
}

void tn_put_format(tn_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = length > 0 ? extend(buffer, (size_t)length) : NULL;
    if (!room) return;
    va_start(arguments, format);
    (void)vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void tn_put_number(tn_buffer *buffer, float number) {
    tn_put(buffer, tn_format_number(number).text);
}

void tn_put_json_string(tn_buffer *buffer, const char *text) {
    tn_put_json_characters(buffer, text, strlen(text));
}

void tn_put_json_characters(tn_buffer *buffer, const char *text, size_t length) {
    tn_put(buffer, "\"");
    for (const char *end = text + length; text < end;) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        if (character == '"' || character == '\\') {
            tn_put_format(buffer, "\\%c", (char)character);
        } else if (character == '\n') {
            tn_put(buffer, "\\n");
        } else if (character == TN_NOT_UTF8) {
            tn_put(buffer, "\\ufffd");
        } else if (tn_is_control(character)) {
            tn_put_format(buffer, "\\u%04x", (unsigned)character);
        } else {
            tn_put_bytes(buffer, start, (size_t)(text - start));
        }
    }
    tn_put(buffer, "\"");
}

void tn_put_as_text(tn_buffer *buffer, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        bool is_safe = character != TN_NOT_UTF8 && !tn_is_control(character);
        tn_put_bytes(buffer, is_safe ? start : "?", is_safe ? (size_t)(text - start) : 1);
    }
}

static bool add_output(void *buffer, const void *bytes, size_t size) {
    tn_put_bytes(buffer, bytes, size);
    return ((tn_buffer *)buffer)->status == TN_OK;
}

tn_output tn_output_into(tn_buffer *buffer) {
    return (tn_output){add_output, buffer};
}

const char *tn_buffer_text(const tn_buffer *buffer) {
    return buffer->text.count ? buffer->text.items : "";
}

void tn_buffer_clear(tn_buffer *buffer) {
    buffer->text.count = 0;
}

tn_status tn_buffer_finish(tn_buffer *buffer) {
    flush(buffer);
    tn_array_free(buffer->allocator, &buffer->text);
    return buffer->status;
}
