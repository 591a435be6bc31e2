// Text built piece by piece. A failure sticks, so a writer checks once, at the end.
#ifndef TN_BASE_BUFFER_H
#define TN_BASE_BUFFER_H

#include "array.h"
#include "report.h"

// Set `allocator`. With `output` set too, the text flows there as it grows; without, it stays for tn_buffer_text.
typedef struct tn_buffer {
    const tn_allocator *allocator;
    tn_output output;
    TN_ARRAY(char) text;
    tn_status status;
} tn_buffer;

void tn_put_bytes(tn_buffer *buffer, const void *bytes, size_t size);
void tn_put(tn_buffer *buffer, const char *text);
// Not for floating-point values, which printf writes by the locale: tn_put_number is.
void tn_put_format(tn_buffer *buffer, const char *format, ...) TN_PRINTF(2, 3);
// The shortest form that reads back the same.
void tn_put_number(tn_buffer *buffer, float number);
// In quotes and escaped. Bytes that are not UTF-8 become U+FFFD, so the result is always valid JSON.
void tn_put_json_string(tn_buffer *buffer, const char *text);
void tn_put_json_characters(tn_buffer *buffer, const char *text, size_t length);
// Users' text, with '?' for each character that could steer a terminal or start a line.
void tn_put_as_text(tn_buffer *buffer, const char *text);
// An output that adds to the buffer, and gives up once that has failed.
tn_output tn_output_into(tn_buffer *buffer);

// What has been put so far, terminated. Good until the buffer next changes.
const char *tn_buffer_text(const tn_buffer *buffer);
void tn_buffer_clear(tn_buffer *buffer);
// Sends the rest to the output, if there is one, frees the memory, and returns the first failure.
tn_status tn_buffer_finish(tn_buffer *buffer);

#endif
