// The one typed reader and writer of field values. C code may have put any bits in a live field, so nothing here
// trusts an id or a count.
#ifndef TN_KNOWLEDGE_VALUE_H
#define TN_KNOWLEDGE_VALUE_H

#include "catalog.h"

#include "base/buffer.h"

// One field's value. The field's type says which member counts.
typedef union tn_value {
    float number;
    int64_t integer;
    bool flag;
    float axes[4];
    int32_t word;
    tn_text text;
    tn_being being;
    tn_entity entity;
    tn_asset asset;
    tn_list list;
} tn_value;

// `at` is the field's own address. Bounded lists and records are not values: walk their items and fields.
tn_value tn_read_value(const tn_field_record *field, const void *at);
void tn_write_value(const tn_field_record *field, void *at, tn_value value);

static inline uint32_t tn_axis_count(const tn_field_record *vector) {
    return vector->size / (uint32_t)sizeof(float);
}

static inline bool tn_is_numeric(uint32_t type) {
    return type == TN_NUMBER || type == TN_INTEGER;
}

typedef struct tn_slice {
    const void *items;
    uint32_t count, item_size;
} tn_slice;

// A text or list id with this bit was made in play, and the rest of it is an index into `made`.
#define TN_MADE_IN_PLAY 0x80000000U
// Marks a made text, whose items are its terminated characters, so that it is never taken for a list.
enum { TN_TEXT_ITEM_SIZE = 0 };

// What the ids in values stand for.
typedef struct tn_dictionary {
    const tn_catalog *catalog;
    TN_ARRAY(tn_slice) made;
} tn_dictionary;

// An id that stands for nothing reads as empty.
const char *tn_text_in(const tn_dictionary *dictionary, tn_text text);
tn_slice tn_list_in(const tn_dictionary *dictionary, tn_list list, size_t item_size);
// The items of a TN_LIST or TN_BOUNDED field.
tn_slice tn_items_in(const tn_dictionary *dictionary, const tn_field_record *field, const void *at);
// NULL when the field has no such word.
const char *tn_word_in(const tn_catalog *catalog, const tn_field_record *field, int32_t word);

// Where the items of a TN_BOUNDED field start, from the field's own address. Small items leave up to three bytes of
// padding after them, as in a C struct.
static inline size_t tn_bounded_items_offset(const tn_catalog *catalog, const tn_field_record *field) {
    return (field->size - (size_t)field->capacity * catalog->fields.items[field->item].size) & ~(size_t)3;
}

// Calls `visit` for each value that lies in a struct's own bytes, with its offset from `bytes`. It goes into bounded
// lists and records. A TN_LIST is visited as one value, and the visitor may walk its items with tn_walk_field.
typedef struct tn_walk {
    const tn_catalog *catalog;
    void (*visit)(const struct tn_walk *walk, const tn_field_record *field, size_t offset);
    const unsigned char *bytes;
    void *user;
} tn_walk;

void tn_walk_shape(const tn_walk *walk, tn_shape shape, size_t offset);
void tn_walk_field(const tn_walk *walk, const tn_field_record *field, size_t offset);

// Values as JSON: numbers in their shortest form, refs and words by name, and none as null.
typedef struct tn_json_writer {
    tn_buffer *out;
    const tn_dictionary *dictionary;
    void (*put_entity)(const struct tn_json_writer *writer, tn_entity entity); // only for one that is not none
    const void *user;
} tn_json_writer;

void tn_put_json_shape(const tn_json_writer *writer, tn_shape shape, const void *bytes);
void tn_put_json_field(const tn_json_writer *writer, const tn_field_record *field, const void *at);

#endif
