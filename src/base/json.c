// The JSON writer.
#include "json.h"

#include <inttypes.h>
#include <math.h>

void tn_json_break(tn_json *json, int indent) {
    json->breaks_line = true;
    json->indent = indent;
}

tn_json *tn_json_line(tn_json *json) {
    tn_json_break(json, 2 * json->depth);
    return json;
}

tn_json *tn_json_last_line(tn_json *json) {
    tn_json_break(json, 2 * (json->depth - 1));
    return json;
}

static void put_break(tn_json *json) {
    if (json->breaks_line) tn_put_format(json->out, "\n%*s", json->indent, "");
    json->breaks_line = false;
}

tn_buffer *tn_json_value(tn_json *json, const char *key) {
    if (json->has_items) tn_put(json->out, json->breaks_line ? "," : ", ");
    json->has_items = true;
    put_break(json);
    if (key) {
        tn_put_json_string(json->out, key);
        tn_put(json->out, ": ");
    }
    return json->out;
}

static void begin(tn_json *json, const char *key, const char *bracket) {
    tn_put(tn_json_value(json, key), bracket);
    json->has_items = false;
    json->depth++;
}

static void end(tn_json *json, const char *bracket) {
    put_break(json);
    tn_put(json->out, bracket);
    json->has_items = true;
    json->depth--;
}

void tn_json_begin_object(tn_json *json, const char *key) {
    begin(json, key, "{");
}

void tn_json_begin_array(tn_json *json, const char *key) {
    begin(json, key, "[");
}

void tn_json_end_object(tn_json *json) {
    end(json, "}");
}

void tn_json_end_array(tn_json *json) {
    end(json, "]");
}

void tn_json_string(tn_json *json, const char *key, const char *text) {
    tn_buffer *out = tn_json_value(json, key);
    if (text) {
        tn_put_json_string(out, text);
    } else {
        tn_put(out, "null");
    }
}

void tn_json_built_string(tn_json *json, const char *key, tn_buffer *text) {
    tn_json_string(json, key, tn_buffer_text(text));
    tn_status status = tn_buffer_finish(text);
    if (!json->out->status) json->out->status = status;
}

void tn_json_integer(tn_json *json, const char *key, int64_t integer) {
    tn_put_format(tn_json_value(json, key), "%" PRId64, integer);
}

void tn_json_number(tn_json *json, const char *key, float number) {
    tn_buffer *out = tn_json_value(json, key);
    if (isfinite(number)) {
        tn_put_number(out, number);
    } else {
        tn_put(out, "null");
    }
}

void tn_json_bool(tn_json *json, const char *key, bool value) {
    tn_put(tn_json_value(json, key), value ? "true" : "false");
}
