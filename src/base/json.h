// The JSON writer. It places every comma, colon, quote and bracket, and a failure sticks in its buffer.
#ifndef TN_BASE_JSON_H
#define TN_BASE_JSON_H

#include "buffer.h"

// Set `out`, and leave the rest zero. It writes one value there, on one line unless it is told to break one.
typedef struct tn_json {
    tn_buffer *out;
    int depth;      // how many objects and arrays are open
    bool has_items; // the innermost of them does
    bool breaks_line;
    int indent;
} tn_json;

// Each of these adds a value. `key` is its name in an object, and NULL in an array or at the top.

void tn_json_begin_object(tn_json *json, const char *key);
void tn_json_begin_array(tn_json *json, const char *key);
// NULL gives null.
void tn_json_string(tn_json *json, const char *key, const char *text);
// A string that was built in a buffer. It finishes that buffer, and takes on its failure.
void tn_json_built_string(tn_json *json, const char *key, tn_buffer *text);
void tn_json_integer(tn_json *json, const char *key, int64_t integer);
// In the shortest form that reads back the same. One that is not finite gives null.
void tn_json_number(tn_json *json, const char *key, float number);
void tn_json_bool(tn_json *json, const char *key, bool value);
// For a value that other code writes: returns the buffer, in which the caller must put exactly one.
tn_buffer *tn_json_value(tn_json *json, const char *key);

void tn_json_end_object(tn_json *json);
void tn_json_end_array(tn_json *json);

// The next value or closing bracket starts a line, with this many spaces.
void tn_json_break(tn_json *json, int indent);
// The same with two spaces for each level: one for a value, and one for a closing bracket. Both return `json`.
tn_json *tn_json_line(tn_json *json);
tn_json *tn_json_last_line(tn_json *json);

#endif
