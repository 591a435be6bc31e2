// The rows of numbers and vectors.
#include "shared.h"

#include "base/json.h"

#include <math.h>

#define EXPONENT_BITS 0x7F800000U

static float float_at(const void *at, uint32_t axis) {
    float number;
    memcpy(&number, (const char *)at + axis * sizeof number, sizeof number);
    return number;
}

static tn_bit_limit finite_bits(const tn_catalog *catalog, const tn_field_record *field) {
    (void)catalog, (void)field;
    return (tn_bit_limit){EXPONENT_BITS, EXPONENT_BITS - 1};
}

static tn_parsed parse_float(const tn_site *site, const char *text, size_t length, tn_value *value) {
    (void)site;
    return tn_parse_float(text, length, &value->number);
}

static tn_any_number float_to_number(tn_value value) {
    return (tn_any_number){.as.number = value.number};
}

static tn_parsed float_from_number(tn_any_number number, tn_value *value) {
    if (!number.is_integer && isfinite(number.as.number) && fabs(number.as.number) >= TN_FLOAT_LIMIT)
        return TN_TOO_LARGE;
    value->number = tn_as_float(number);
    return TN_PARSED;
}

static tn_number_text format_float(tn_value value) {
    return tn_format_number(value.number);
}

static tn_status check_floats(const tn_site *site, tn_value value, tn_objection *objection) {
    const tn_field_record *field = site->field;
    for (uint32_t i = 0; i < tn_axis_count(field); i++) {
        bool low = field->flags & TN_FIELD_HAS_MIN && value.axes[i] < field->min.number;
        if (!low && !(field->flags & TN_FIELD_HAS_MAX && value.axes[i] > field->max.number)) continue;
        return tn_object_to_bound(*site, low, (tn_value){.number = value.axes[i]}, objection);
    }
    return TN_OK;
}

static const char *float_range(const tn_field_record *field) {
    (void)field;
    return "a number holds up to about 3.4e38";
}

// Play can overflow a number, and JSON has no way to write the result but as a string.
static void print_float(tn_buffer *out, float number) {
    if (isfinite(number)) {
        tn_put_number(out, number);
    } else {
        tn_put_json_string(out, tn_format_number(number).text);
    }
}

// ---- Numbers ----

static uint64_t hash_float(const tn_dictionary *dictionary, float number) {
    return tn_hash_float(dictionary->has_one_zero && number == 0 ? 0 : number);
}

static uint64_t hash_number(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)field;
    return hash_float(dictionary, float_at(at, 0));
}

static void print_number(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    (void)field;
    print_float(printer->out, float_at(at, 0));
}

static void save_number(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    (void)field;
    tn_encode_float(&saver->out, float_at(at, 0));
}

static void load_number(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    float number = tn_decode_float(loader->in);
    if (saved->now && saved->now->type != saved->type) {
        tn_load_number(loader, saved, (tn_any_number){.as.number = number}, to);
    } else if (to) {
        memcpy(to, &number, sizeof number);
    }
}

const tn_type_info tn_number_type = {
    .traits = TN_IS_DECLARED | TN_IS_NUMERIC | TN_HAS_BOUNDS | TN_CAN_BE_PROBED,
    .name = "number",
    .noun = "a number",
    .constant = "TN_NUMBER",
    .c_type = "float",
    .lua_type = "number",
    .takes = "a number",
    .size = sizeof(float),
    .sizes = TN_SIZE_BIT(sizeof(float)),
    .sound_bits = finite_bits,
    .unsound = "a number is not finite",
    .read = tn_read_32_bits,
    .write = tn_write_32_bits,
    .same = tn_same_hashes,
    .hash = hash_number,
    .parse = parse_float,
    .to_number = float_to_number,
    .from_number = float_from_number,
    .format = format_float,
    .check = check_floats,
    .range = float_range,
    .print = print_number,
    .save = save_number,
    .load = load_number,
    .loads_from = 1U << TN_INTEGER | 1U << TN_UNSIGNED | 1U << TN_PRECISE,
};

// ---- Vectors ----

static tn_wording vector_takes(const tn_site *site) {
    tn_wording wording;
    uint32_t axes = tn_axis_count(site->field);
    (void)snprintf(wording.text, sizeof wording.text, "a list of %u numbers%s", axes,
                   axes > 2 ? ", or a colour in quotes such as \"#ff8000\"" : "");
    return wording;
}

// One whose axes nothing has told has two.
static tn_extent measure_vector(const tn_field_record *field, tn_extent part) {
    (void)part;
    return (tn_extent){field->size ? field->size : sizeof(float[2]), sizeof(float)};
}

static tn_value read_vector(const tn_field_record *field, const void *at) {
    tn_value value = {.axes = {0}};
    memcpy(&value, at, field->size);
    return value;
}

static void write_vector(const tn_field_record *field, void *at, tn_value value) {
    memcpy(at, &value, field->size);
}

static bool same_vectors(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                         const void *at, const void *other_at) {
    (void)one, (void)other;
    for (uint32_t i = 0; i < tn_axis_count(field); i++) {
        if (tn_hash_float(float_at(at, i)) != tn_hash_float(float_at(other_at, i))) return false;
    }
    return true;
}

static uint64_t hash_vector(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < tn_axis_count(field); i++)
        hash = tn_hash_mix(hash, hash_float(dictionary, float_at(at, i)));
    return hash;
}

static void print_vector(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_json json = {.out = printer->out};
    tn_json_begin_array(&json, NULL);
    for (uint32_t i = 0; i < tn_axis_count(field); i++) print_float(tn_json_value(&json, NULL), float_at(at, i));
    tn_json_end_array(&json);
}

static void save_vector(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    for (uint32_t i = 0; i < tn_axis_count(field); i++) tn_encode_float(&saver->out, float_at(at, i));
}

static void load_axes_as_items(tn_value_loader *loader, tn_saved_field vector, uint8_t *to) {
    tn_saved_field axis = vector;
    axis.type = TN_NUMBER;
    axis.now = &loader->knowledge->catalog.fields.items[vector.now->item];
    vector.parts = &axis;
    tn_load_items(loader, &vector, vector.axes, to);
}

// Axes that it has gained are zero.
static void load_vector(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    if (saved->now && tn_field_has(saved->now, TN_HAS_ITEMS)) {
        load_axes_as_items(loader, *saved, to);
        return;
    }
    tn_value value = {.axes = {0}};
    for (uint32_t i = 0; i < saved->axes; i++) value.axes[i] = tn_decode_float(loader->in);
    if (to && saved->now) write_vector(saved->now, to, value);
}

const tn_type_info tn_vector_type = {
    .traits = TN_IS_DECLARED | TN_HAS_BOUNDS | TN_HAS_AXES,
    .name = "vector",
    .noun = "a vector",
    .constant = "TN_VECTOR",
    .c_type = "float",
    .lua_type = "number[]",
    .takes_for = vector_takes,
    .alignment = sizeof(float),
    .sizes = TN_SIZE_BIT(sizeof(float[2])) | TN_SIZE_BIT(sizeof(float[3])) | TN_SIZE_BIT(sizeof(float[4])),
    .measure = measure_vector,
    .sound_bits = finite_bits,
    .unsound = "a number is not finite",
    .read = read_vector,
    .write = write_vector,
    .same = same_vectors,
    .hash = hash_vector,
    .parse = parse_float,
    .to_number = float_to_number,
    .from_number = float_from_number,
    .format = format_float,
    .check = check_floats,
    .range = float_range,
    .print = print_vector,
    .save = save_vector,
    .load = load_vector,
};
