// The row of precise numbers, which are doubles.
#include "shared.h"

#include <math.h>

#define EXPONENT_BITS UINT64_C(0x7FF0000000000000)
#define THE_ONE_NAN UINT64_C(0x7FF8000000000000)

static tn_bit_limit finite_bits(const tn_catalog *catalog, const tn_field_record *field) {
    (void)catalog, (void)field;
    return (tn_bit_limit){EXPONENT_BITS, EXPONENT_BITS - 1};
}

static tn_value read_precise(const tn_field_record *field, const void *at) {
    (void)field;
    tn_value value = {.axes = {0}};
    memcpy(&value.precise, at, sizeof value.precise);
    return value;
}

static void write_precise(const tn_field_record *field, void *at, tn_value value) {
    (void)field;
    memcpy(at, &value.precise, sizeof value.precise);
}

static uint64_t bits_of(const tn_field_record *field, const void *at) {
    uint64_t bits = THE_ONE_NAN;
    if (!isnan(read_precise(field, at).precise)) memcpy(&bits, at, sizeof bits);
    return bits;
}

static uint64_t hash_precise(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return dictionary->has_one_zero && read_precise(field, at).precise == 0 ? 0 : bits_of(field, at);
}

static tn_parsed parse_precise(const tn_site *site, const char *text, size_t length, tn_value *value) {
    (void)site;
    return tn_parse_double(text, length, &value->precise);
}

static tn_any_number precise_to_number(tn_value value) {
    return (tn_any_number){.as.number = value.precise};
}

static tn_parsed precise_from_number(tn_any_number number, tn_value *value) {
    value->precise = tn_as_double(number);
    return TN_PARSED;
}

static tn_number_text format_precise(tn_value value) {
    return tn_format_double(value.precise);
}

static tn_status check_precise(const tn_site *site, tn_value value, tn_objection *objection) {
    const tn_field_record *field = site->field;
    bool low = field->flags & TN_FIELD_HAS_MIN && value.precise < field->min.number;
    bool high = field->flags & TN_FIELD_HAS_MAX && value.precise > field->max.number;
    return low || high ? tn_object_to_bound(*site, low, value, objection) : TN_OK;
}

static const char *precise_range(const tn_field_record *field) {
    (void)field;
    return "a precise number holds up to about 1.8e308";
}

static void print_precise(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    double number = read_precise(field, at).precise;
    (isfinite(number) ? tn_put : tn_put_json_string)(printer->out, tn_format_double(number).text);
}

static void save_precise(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    tn_encode_bits(&saver->out, bits_of(field, at), sizeof(double));
}

static void load_precise(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    uint64_t bits = tn_decode_bits(loader->in, sizeof bits);
    if (saved->now) tn_load_number(loader, saved, precise_to_number(read_precise(NULL, &bits)), to);
}

const tn_type_info tn_precise_type = {
    .traits = TN_IS_NUMERIC | TN_HAS_BOUNDS | TN_CAN_BE_PROBED,
    .name = "number",
    .noun = "a precise number",
    .constant = "TN_PRECISE",
    .c_type = "double",
    .lua_type = "number",
    .takes = "a number",
    .size = sizeof(double),
    .sizes = TN_SIZE_BIT(sizeof(double)),
    .sound_bits = finite_bits,
    .unsound = "a number is not finite",
    .read = read_precise,
    .write = write_precise,
    .same = tn_same_hashes,
    .hash = hash_precise,
    .parse = parse_precise,
    .to_number = precise_to_number,
    .from_number = precise_from_number,
    .format = format_precise,
    .check = check_precise,
    .range = precise_range,
    .print = print_precise,
    .save = save_precise,
    .load = load_precise,
    .loads_from = 1U << TN_NUMBER | 1U << TN_INTEGER | 1U << TN_UNSIGNED,
};
