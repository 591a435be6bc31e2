// Field values as JSON.
#include "value.h"

#include "base/number.h"

#include <inttypes.h>
#include <math.h>

static void put_string_or_null(tn_buffer *out, const char *text) {
    if (text) {
        tn_put_json_string(out, text);
    } else {
        tn_put(out, "null");
    }
}

// Play can overflow a number, and JSON has no way to write the result but as a string.
static void put_number(tn_buffer *out, float number) {
    if (isfinite(number)) {
        tn_put_number(out, number);
    } else {
        tn_put_json_string(out, tn_format_number(number).text);
    }
}

static void put_items(const tn_json_writer *writer, const tn_field_record *field, const void *at) {
    const tn_field_record *item = &writer->dictionary->catalog->fields.items[field->item];
    tn_slice slice = tn_items_in(writer->dictionary, field, at);
    tn_put(writer->out, "[");
    for (size_t i = 0; i < slice.count; i++) {
        if (i) tn_put(writer->out, ", ");
        tn_put_json_field(writer, item, (const char *)slice.items + i * slice.item_size);
    }
    tn_put(writer->out, "]");
}

static void put_vector(tn_buffer *out, const float *axes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tn_put(out, i ? ", " : "[");
        put_number(out, axes[i]);
    }
    tn_put(out, "]");
}

static const char *being_name(const tn_catalog *catalog, tn_being being) {
    bool known = being.id && being.id < catalog->beings.count;
    return known ? tn_catalog_text(catalog, catalog->beings.items[being.id].name) : NULL;
}

static const char *asset_path(const tn_catalog *catalog, tn_asset asset) {
    bool known = asset.id && asset.id < catalog->assets.count;
    return known ? tn_catalog_text(catalog, catalog->assets.items[asset.id].path) : NULL;
}

static void put_value(const tn_json_writer *writer, const tn_field_record *field, tn_value value) {
    tn_buffer *out = writer->out;
    const tn_catalog *catalog = writer->dictionary->catalog;
    switch (field->type) {
    case TN_NUMBER: put_number(out, value.number); break;
    case TN_INTEGER: tn_put_format(out, "%" PRId64, value.integer); break;
    case TN_FLAG: tn_put(out, value.flag ? "true" : "false"); break;
    case TN_TEXT: tn_put_json_string(out, tn_text_in(writer->dictionary, value.text)); break;
    case TN_VECTOR: put_vector(out, value.axes, tn_axis_count(field)); break;
    case TN_WORD: put_string_or_null(out, tn_word_in(catalog, field, value.word)); break;
    case TN_REF: put_string_or_null(out, being_name(catalog, value.being)); break;
    case TN_ASSET: put_string_or_null(out, asset_path(catalog, value.asset)); break;
    default:
        if (value.entity.bits) {
            writer->put_entity(writer, value.entity);
        } else {
            tn_put(out, "null");
        }
    }
}

void tn_put_json_field(const tn_json_writer *writer, const tn_field_record *field, const void *at) {
    if (field->type == TN_RECORD) {
        tn_put_json_shape(writer, field->record, at);
    } else if (field->type == TN_LIST || field->type == TN_BOUNDED) {
        put_items(writer, field, at);
    } else {
        put_value(writer, field, tn_read_value(field, at));
    }
}

void tn_put_json_shape(const tn_json_writer *writer, tn_shape shape, const void *bytes) {
    const tn_catalog *catalog = writer->dictionary->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    tn_put(writer->out, "{");
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        if (i) tn_put(writer->out, ", ");
        tn_put_json_string(writer->out, tn_catalog_text(catalog, field->name));
        tn_put(writer->out, ": ");
        tn_put_json_field(writer, field, (const char *)bytes + field->offset);
    }
    tn_put(writer->out, "}");
}
