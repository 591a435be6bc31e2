// The one typed reader and writer of field values. C code may have put any bits in a live field, so nothing here
// trusts an id or a count.
#ifndef TN_KNOWLEDGE_VALUE_H
#define TN_KNOWLEDGE_VALUE_H

#include "field_types.h"

#include "base/buffer.h"
#include "base/hash.h"

#include <math.h>
#include <string.h>

// `at` is the field's own address. Bounded lists and records are not values: walk their items and fields.

static inline tn_value tn_read_value(const tn_field_record *field, const void *at) {
    return tn_type_of(field)->read(field, at);
}

static inline void tn_write_value(const tn_field_record *field, void *at, tn_value value) {
    tn_type_of(field)->write(field, at, value);
}

static inline uint32_t tn_axis_count(const tn_field_record *vector) {
    return vector->size / (uint32_t)sizeof(float);
}

// From here on, a double rounds to a float's infinity.
#define TN_FLOAT_LIMIT 0x1.ffffffp127

static inline float tn_as_float(tn_any_number number) {
    return number.is_integer ? (float)number.as.integer : (float)number.as.number;
}

static inline double tn_as_double(tn_any_number number) {
    return number.is_integer ? (double)number.as.integer : number.as.number;
}

// A text or list id with this bit was made in play, and the rest of it is an index into `made`.
#define TN_MADE_IN_PLAY 0x80000000U
// Marks a made text, whose items are its terminated characters, so that it is never taken for a list.
enum { TN_TEXT_ITEM_SIZE = 0 };

// What the ids in values stand for.
typedef struct tn_dictionary {
    const tn_catalog *catalog;
    TN_ARRAY(tn_slice) made;
    bool has_one_zero; // -0 hashes as 0 does
} tn_dictionary;

// An id that stands for nothing reads as empty.
const char *tn_text_in(const tn_dictionary *dictionary, tn_text text);
tn_slice tn_list_in(const tn_dictionary *dictionary, tn_list list, size_t item_size);

// ---- Whole numbers of each width ----

// Whether `size` bytes can hold it. Unsigned, it is the bits of a uint64_t.
static inline bool tn_fits_in(int64_t integer, uint32_t size, bool is_unsigned) {
    if (size >= sizeof integer) return true;
    int64_t count = INT64_C(1) << 8 * size;
    return is_unsigned ? integer >= 0 && integer < count : integer >= -count / 2 && integer < count / 2;
}

static inline bool tn_fits_width(const tn_field_record *field, int64_t integer) {
    return tn_fits_in(integer, field->size, tn_field_has(field, TN_IS_UNSIGNED));
}

// ---- Words. An enum is a field whose words have values. It may hold any other value too, as flags do. ----

// The word in that place, or NULL when the field has none there.
const char *tn_word_in(const tn_catalog *catalog, const tn_field_record *field, int32_t place);
int64_t tn_word_value(const tn_catalog *catalog, const tn_field_record *field, uint32_t place);
// The first word with this value, or NULL. Only the bits that the field holds count.
const char *tn_word_for(const tn_catalog *catalog, const tn_field_record *field, int64_t value);
// What those bits stand for. An enum is signed only if one of its words is negative.
int64_t tn_word_number(const tn_catalog *catalog, const tn_field_record *field, int64_t value);
// Whether the field has room for the number, signed or not.
static inline bool tn_word_fits(uint32_t size, int64_t number) {
    return tn_fits_in(number, size, false) || tn_fits_in(number, size, true);
}

// ---- Fields that have characters ----

// Without the zero that ends them, which a full array lacks.
tn_slice tn_characters_in(const tn_field_record *field, const void *at);
// They must fit.
void tn_write_characters(const tn_field_record *field, void *at, const char *text, size_t length);

// ---- Fields that have items ----

static inline tn_slice tn_items_in(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_type_of(field)->items(dictionary, field, at);
}

static inline bool tn_has_room_for(const tn_field_record *field, uint64_t count) {
    return !tn_type_of(field)->place_items || count <= field->capacity;
}

// For a field whose items lie in it, and has room for these. Makes it hold `count` blank items, and returns the first.
static inline void *tn_place_items(const tn_catalog *catalog, const tn_field_record *field, void *at, uint32_t count) {
    return tn_type_of(field)->place_items(catalog, field, at, count);
}

// What its items hold, through any depth of lists. A field with no items is its own.
const tn_field_record *tn_innermost_item(const tn_catalog *catalog, const tn_field_record *field);

// Copies a field, but leaves those bytes of its records that no field describes, such as an engine's handles.
void tn_copy_described(const tn_catalog *catalog, const tn_field_record *field, void *to, const void *from);

// ---- Comparing and hashing: by value and by name, never by id. Values that are the same hash alike. ----

// Each value has its own dictionary, of the same catalog. All NaNs are the same, and 0 is not the same as -0.
static inline bool tn_same_field(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                                 const void *at, const void *other_at) {
    return tn_type_of(field)->same(one, other, field, at, other_at);
}

// The first field in which two values of a shape differ, or NULL.
const tn_field_record *tn_differing_field(const tn_dictionary *one, const tn_dictionary *other, tn_shape shape,
                                          const void *bytes, const void *other_bytes);

static inline uint64_t tn_hash_field(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_type_of(field)->hash(dictionary, field, at);
}

uint64_t tn_hash_shape(const tn_dictionary *dictionary, tn_shape shape, const void *bytes);

static inline uint64_t tn_hash_float(float number) {
    uint32_t bits = UINT32_MAX;
    if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    return bits;
}

// NULL and the empty text give 0.
static inline uint64_t tn_hash_text(const char *text) {
    return text && *text ? tn_hash_string(text) : 0;
}

// ---- Walking ----

// Calls `visit` for each value that lies in a struct's own bytes, with its offset from `bytes`. It goes into bounded
// lists and records. A list is visited as one value, and the visitor may walk its items with tn_walk_items.
typedef struct tn_walk {
    const tn_catalog *catalog;
    void (*visit)(const struct tn_walk *walk, const tn_field_record *field, size_t offset);
    const unsigned char *bytes;
    void *user;
} tn_walk;

void tn_walk_shape(const tn_walk *walk, tn_shape shape, size_t offset);
void tn_walk_field(const tn_walk *walk, const tn_field_record *field, size_t offset);
// Walks `items`, which are those of the list `field` or a copy of them, as the walk's `bytes`.
void tn_walk_items(const tn_walk *walk, const tn_field_record *field, tn_slice items);

// ---- Printing ----

// Values as JSON: numbers in their shortest form, refs and words by name, and none as null.
typedef struct tn_value_printer {
    tn_buffer *out;
    const tn_dictionary *dictionary;
    void (*put_entity)(const struct tn_value_printer *printer, tn_entity entity); // only for one that is not none
    const void *user;
    bool replaces; // each map says `$replace`, so that as content it inherits no key
} tn_value_printer;

void tn_put_json_shape(const tn_value_printer *printer, tn_shape shape, const void *bytes);

static inline void tn_put_json_field(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_type_of(field)->print(printer, field, at);
}

#endif
