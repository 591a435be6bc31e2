// The rows of integers, signed and unsigned, and of flags.
#include "shared.h"

#include <inttypes.h>
#include <math.h>

// ---- Integers, whose width is their field's size ----

// One that was not given a width has the least of 32 bits and 64 that holds its bounds.
static tn_extent measure_integer(const tn_field_record *field, tn_extent part) {
    (void)part;
    bool is_unsigned = tn_field_has(field, TN_IS_UNSIGNED);
    bool is_wide = (field->flags & TN_FIELD_HAS_MIN && !tn_fits_in(field->min.integer, sizeof(int32_t), is_unsigned)) ||
                   (field->flags & TN_FIELD_HAS_MAX && !tn_fits_in(field->max.integer, sizeof(int32_t), is_unsigned));
    uint32_t size = is_wide ? sizeof(int64_t) : sizeof(int32_t);
    return field->size ? (tn_extent){field->size, field->size} : (tn_extent){size, size};
}

static int64_t integer_at(const tn_field_record *field, const void *at) {
    return tn_extend_sign(tn_bits_at(field, at), field->size);
}

static tn_value read_integer(const tn_field_record *field, const void *at) {
    tn_value value = {.axes = {0}};
    value.integer = integer_at(field, at);
    return value;
}

// It serves unsigned integers too, whose hashes are then the same as when they could be described only as signed.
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
    bool is_huge = tn_field_has(field, TN_IS_UNSIGNED) && value.integer < 0; // and so above any bound
    bool low = field->flags & TN_FIELD_HAS_MIN && !is_huge && value.integer < field->min.integer;
    if (low || (field->flags & TN_FIELD_HAS_MAX && (is_huge || value.integer > field->max.integer)))
        return tn_object_to_bound(*site, low, value, objection);
    if (tn_fits_width(field, value.integer)) return TN_OK;
    return tn_object_to_size(*site, tn_type_of(field)->format(value).text, objection);
}

static const char *integer_range(const tn_field_record *field) {
    switch (field->size) {
    case sizeof(int8_t): return "it runs from -128 to 127";
    case sizeof(int16_t): return "it runs from -32768 to 32767";
    case sizeof(int64_t): return "it runs from -9223372036854775808 to 9223372036854775807";
    default: return "it runs from -2147483648 to 2147483647, unless its min or max is beyond those";
    }
}

static void print_integer(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_put(printer->out, tn_type_of(field)->format(tn_read_value(field, at)).text);
}

static void save_integer(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    tn_encode_signed(&saver->out, integer_at(field, at));
}

static void load_integer(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_value value = {.integer = tn_decode_signed(loader->in)};
    const tn_field_record *now = saved->now;
    if (!now) return;
    if (now->flags & TN_FIELD_WAS_SIGNED && loader->lacks_unsigned && tn_fits_in(value.integer, now->size, false)) {
        if (to) tn_write_bits(now, to, value);
    } else {
        tn_load_number(loader, saved, integer_to_number(value), to);
    }
}

// What these rows share.
#define WHOLE_NUMBER                                                                                  \
    .name = "integer", .lua_type = "integer", .takes = "a whole number", .sizes = TN_INTEGER_SIZES,   \
    .measure = measure_integer, .write = tn_write_bits, .same = tn_same_hashes, .hash = hash_integer, \
    .check = check_integer, .print = print_integer

const tn_type_info tn_integer_type = {
    WHOLE_NUMBER,
    .traits = TN_IS_DECLARED | TN_IS_NUMERIC | TN_IS_WHOLE | TN_HAS_BOUNDS | TN_CAN_BE_PROBED,
    .noun = "an integer",
    .constant = "TN_INTEGER",
    .c_type = "int",
    .read = read_integer,
    .order = order_integers,
    .parse = parse_integer,
    .to_number = integer_to_number,
    .from_number = integer_from_number,
    .format = format_integer,
    .range = integer_range,
    .save = save_integer,
    .load = load_integer,
    .loads_from = 1U << TN_UNSIGNED,
};

// ---- Unsigned integers ----

static tn_parsed parse_unsigned(const tn_site *site, const char *text, size_t length, tn_value *value) {
    (void)site;
    uint64_t bits = 0;
    tn_parsed parsed = tn_parse_unsigned(text, length, &bits);
    value->integer = (int64_t)bits;
    return parsed;
}

static tn_any_number unsigned_to_number(tn_value value) {
    return value.integer >= 0 ? integer_to_number(value)
                              : (tn_any_number){.as.number = (double)(uint64_t)value.integer};
}

static tn_parsed unsigned_from_number(tn_any_number number, tn_value *value) {
    if (tn_as_double(number) < 0) return TN_TOO_LARGE;
    if (number.is_integer || !(number.as.number >= 0x1p63 && number.as.number < 0x1p64))
        return integer_from_number(number, value);
    value->integer = (int64_t)(uint64_t)number.as.number;
    return TN_PARSED;
}

static tn_number_text format_unsigned(tn_value value) {
    tn_number_text number;
    (void)snprintf(number.text, sizeof number.text, "%" PRIu64, (uint64_t)value.integer);
    return number;
}

static const char *unsigned_range(const tn_field_record *field) {
    switch (field->size) {
    case sizeof(uint8_t): return "it runs from 0 to 255";
    case sizeof(uint16_t): return "it runs from 0 to 65535";
    case sizeof(uint64_t): return "it runs from 0 to 18446744073709551615";
    default: return "it runs from 0 to 4294967295";
    }
}

static void save_unsigned(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    tn_encode(&saver->out, tn_bits_at(field, at));
}

static void load_unsigned(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_value value = {.integer = (int64_t)tn_decode(loader->in)};
    if (!saved->now) return;
    if (saved->now->type != saved->type || saved->now->size < sizeof(uint64_t)) {
        tn_load_number(loader, saved, unsigned_to_number(value), to);
    } else if (to) {
        tn_write_bits(saved->now, to, value);
    }
}

const tn_type_info tn_unsigned_type = {
    WHOLE_NUMBER,
    .traits = TN_IS_NUMERIC | TN_IS_WHOLE | TN_IS_UNSIGNED | TN_HAS_BOUNDS | TN_CAN_BE_PROBED,
    .noun = "an unsigned integer",
    .constant = "TN_UNSIGNED",
    .c_type = "uint",
    .read = tn_read_bits,
    .order = tn_order_bits,
    .parse = parse_unsigned,
    .to_number = unsigned_to_number,
    .from_number = unsigned_from_number,
    .format = format_unsigned,
    .range = unsigned_range,
    .save = save_unsigned,
    .load = load_unsigned,
    .loads_from = 1U << TN_INTEGER,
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
