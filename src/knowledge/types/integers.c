// The rows of integers and flags.
#include "shared.h"

#include <inttypes.h>
#include <math.h>

// ---- Integers, whose width is their field's size ----

static bool fits_32_bits(int64_t integer) {
    return integer >= INT32_MIN && integer <= INT32_MAX;
}

static bool fits_width(const tn_field_record *field, int64_t integer) {
    return field->size == sizeof(int64_t) || fits_32_bits(integer);
}

static tn_extent measure_integer(const tn_field_record *field, tn_extent part) {
    (void)part;
    bool is_wide = (field->flags & TN_FIELD_HAS_MIN && !fits_32_bits(field->min.integer)) ||
                   (field->flags & TN_FIELD_HAS_MAX && !fits_32_bits(field->max.integer));
    uint32_t size = is_wide ? sizeof(int64_t) : sizeof(int32_t);
    return (tn_extent){size, size};
}

static int64_t integer_at(const tn_field_record *field, const void *at) {
    if (field->size == sizeof(int32_t)) {
        int32_t narrow;
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    int64_t wide;
    memcpy(&wide, at, sizeof wide);
    return wide;
}

static tn_value read_integer(const tn_field_record *field, const void *at) {
    tn_value value = {.axes = {0}};
    value.integer = integer_at(field, at);
    return value;
}

static void write_integer(const tn_field_record *field, void *at, tn_value value) {
    if (field->size == sizeof(int32_t)) {
        memcpy(at, &(int32_t){(int32_t)value.integer}, sizeof(int32_t));
    } else {
        memcpy(at, &value.integer, sizeof value.integer);
    }
}

static uint64_t hash_integer(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)dictionary;
    return (uint64_t)integer_at(field, at);
}

static int order_integers(const tn_dictionary *dictionary, const tn_field_record *field, const void *at,
                          const void *other_at) {
    (void)dictionary;
    int64_t one = integer_at(field, at);
    int64_t other = integer_at(field, other_at);
    return (one > other) - (one < other);
}

static tn_parsed parse_integer(const tn_site *site, const char *text, size_t length, tn_value *value) {
    (void)site;
    return tn_parse_integer(text, length, &value->integer);
}

static tn_any_number integer_to_number(tn_value value) {
    return (tn_any_number){.as.integer = value.integer, .is_integer = true};
}

static tn_parsed integer_from_number(tn_any_number number, tn_value *value) {
    if (!number.is_integer) {
        if (number.as.number != floor(number.as.number)) return TN_NOT_WHOLE;
        if (number.as.number < -0x1p63 || number.as.number >= 0x1p63) return TN_TOO_LARGE;
    }
    value->integer = number.is_integer ? number.as.integer : (int64_t)number.as.number;
    return TN_PARSED;
}

static tn_number_text format_integer(tn_value value) {
    tn_number_text number;
    (void)snprintf(number.text, sizeof number.text, "%" PRId64, value.integer);
    return number;
}

static tn_status check_integer(const tn_site *site, tn_value value, tn_objection *objection) {
    const tn_field_record *field = site->field;
    bool low = field->flags & TN_FIELD_HAS_MIN && value.integer < field->min.integer;
    if (low || (field->flags & TN_FIELD_HAS_MAX && value.integer > field->max.integer))
        return tn_object_to_bound(*site, low, value, objection);
    return fits_width(field, value.integer) ? TN_OK : tn_object_to_size(*site, format_integer(value).text, objection);
}

static const char *integer_range(const tn_field_record *field) {
    return field->size == sizeof(int64_t)
               ? "it runs from -9223372036854775808 to 9223372036854775807"
               : "it runs from -2147483648 to 2147483647, unless its min or max is beyond those";
}

static void print_integer(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_put(printer->out, format_integer(read_integer(field, at)).text);
}

static void save_integer(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    tn_encode_signed(&saver->out, integer_at(field, at));
}

static void load_integer(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_value value = {.integer = tn_decode_signed(loader->in)};
    if (!saved->now) return;
    if (saved->now->type != saved->type) {
        tn_load_number(loader, saved, integer_to_number(value), to);
    } else if (!fits_width(saved->now, value.integer)) {
        tn_lose_large_value(loader, saved);
    } else if (to) {
        write_integer(saved->now, to, value);
    }
}

const tn_type_info tn_integer_type = {
    .traits = TN_IS_DECLARED | TN_IS_NUMERIC | TN_IS_WHOLE | TN_HAS_BOUNDS | TN_CAN_BE_PROBED,
    .name = "integer",
    .noun = "an integer",
    .constant = "TN_INTEGER",
    .c_type = "int",
    .lua_type = "integer",
    .takes = "a whole number",
    .sizes = TN_SIZE_BIT(sizeof(int32_t)) | TN_SIZE_BIT(sizeof(int64_t)),
    .measure = measure_integer,
    .read = read_integer,
    .write = write_integer,
    .same = tn_same_hashes,
    .hash = hash_integer,
    .order = order_integers,
    .parse = parse_integer,
    .to_number = integer_to_number,
    .from_number = integer_from_number,
    .format = format_integer,
    .check = check_integer,
    .range = integer_range,
    .print = print_integer,
    .save = save_integer,
    .load = load_integer,
};

// ---- Flags ----

static bool flag_at(const void *at) {
    return *(const unsigned char *)at != 0;
}

static tn_bit_limit flag_bits(const tn_catalog *catalog, const tn_field_record *field) {
    (void)catalog, (void)field;
    return (tn_bit_limit){0xFE, 0};
}

static tn_value read_flag(const tn_field_record *field, const void *at) {
    (void)field;
    tn_value value = {.axes = {0}};
    value.flag = flag_at(at);
    return value;
}

static void write_flag(const tn_field_record *field, void *at, tn_value value) {
    (void)field;
    memcpy(at, &value, sizeof(bool));
}

static uint64_t hash_flag(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)dictionary, (void)field;
    return flag_at(at);
}

static tn_parsed parse_flag(const tn_site *site, const char *text, size_t length, tn_value *value) {
    (void)site;
    return tn_parse_flag(text, length, &value->flag) ? TN_PARSED : TN_NOT_A_NUMBER;
}

static tn_any_number flag_to_number(tn_value value) {
    return (tn_any_number){.as.integer = value.flag, .is_integer = true};
}

static void print_flag(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    (void)field;
    tn_put(printer->out, flag_at(at) ? "true" : "false");
}

static void save_flag(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    (void)field;
    tn_encode(&saver->out, flag_at(at));
}

static void load_flag(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    (void)saved;
    bool flag = tn_decode(loader->in);
    if (to) *to = flag;
}

const tn_type_info tn_flag_type = {
    .traits = TN_IS_DECLARED | TN_CAN_BE_PROBED,
    .name = "flag",
    .noun = "a flag",
    .constant = "TN_FLAG",
    .c_type = "bool",
    .lua_type = "boolean",
    .takes = "true or false",
    .size = sizeof(bool),
    .sizes = TN_SIZE_BIT(sizeof(bool)),
    .sound_bits = flag_bits,
    .unsound = "a flag is neither true nor false",
    .read = read_flag,
    .write = write_flag,
    .same = tn_same_hashes,
    .hash = hash_flag,
    .parse = parse_flag,
    .to_number = flag_to_number,
    .print = print_flag,
    .save = save_flag,
    .load = load_flag,
};
