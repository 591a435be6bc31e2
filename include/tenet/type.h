// The values that fields hold, and how a C struct is described to the library.
//
// `tenet bake --header` writes a struct and its description for every shape. Without the generator, describe your own:
//
//     typedef struct Position { float x, y; } Position;
//     TN_DESCRIBE(Position, TN_ASPECT, TN_FIELD(Position, x, TN_NUMBER), TN_FIELD(Position, y, TN_NUMBER));
//
// Bytes that no field describes start as zero, move with the entity, and are outside hashes and saves.
#ifndef TENET_TYPE_H
#define TENET_TYPE_H

#include "base.h"

#include <string.h>

// Handles. Zero is none, and each is its own type, so that mixing them up does not compile.
// clang-format off
typedef struct tn_entity { uint64_t bits; } tn_entity; // a live thing; the top 12 bits are zero
typedef struct tn_being { uint32_t id; } tn_being;     // an entry in the catalog
typedef struct tn_shape { uint32_t id; } tn_shape;     // an aspect, component, resource, signal or event
typedef struct tn_concept { uint32_t id; } tn_concept; // a role that beings claim
typedef struct tn_scene { uint32_t id; } tn_scene;
typedef struct tn_text { uint32_t id; } tn_text;       // zero is the empty text
typedef struct tn_asset { uint32_t id; } tn_asset;
typedef struct tn_list { uint32_t id; } tn_list;       // a read-only slice; zero is the empty list
typedef struct tn_entries { tn_list list; } tn_entries; // a map: its entries, in order of key
// clang-format on

typedef enum tn_shape_kind {
    TN_ASPECT,    // beings carry it, and so do entities
    TN_COMPONENT, // only entities carry it
    TN_RESOURCE,  // one value for a whole world
    TN_SIGNAL,    // a fact that lasts one step
    TN_EVENT,     // a message for listeners
    TN_ITEM       // a record, an item of a list or an entry of a map
} tn_shape_kind;

typedef enum tn_field_type {
    TN_NUMBER,  // float
    TN_INTEGER, // int32_t or int64_t
    TN_FLAG,    // bool
    TN_TEXT,    // tn_text
    TN_VECTOR,  // float[2], float[3] or float[4]
    TN_WORD,    // int32_t: the word's place among the field's words
    TN_REF,     // tn_being, or a struct that holds only one
    TN_ENTITY,  // tn_entity
    TN_ASSET,   // tn_asset
    TN_LIST,    // tn_list
    TN_BOUNDED, // a list with a capacity: struct { int32_t count; T items[capacity]; }
    TN_RECORD,  // a struct
    TN_LINK,    // tn_entity, which tn_linked finds from its far end
    TN_MAP,     // tn_entries, each a struct whose described fields are `key` and then `value`
    TN_PRECISE  // double
} tn_field_type;

typedef struct tn_field {
    const char *name;
    tn_field_type type;
    uint32_t offset, size;
    // TN_WORD: the words in order, as "stop|wrap|free". TN_REF: the concept, or NULL. TN_LINK: its `when_gone`, or
    // NULL, which counts only where content does not declare the shape.
    const char *detail;
    const struct tn_type *item; // a record's struct, a map's entry or a list's item; see TN_DESCRIBE_ITEM
} tn_field;

typedef struct tn_type {
    const char *name;
    tn_shape_kind kind;       // counts only where content does not declare this name
    uint32_t size, alignment; // both 0 for a shape that is only named, by TN_NAMED
    const tn_field *fields;   // ends with one whose name is NULL
} tn_type;

#ifdef __cplusplus
#define TN_ALIGNMENT_OF_(T) alignof(T)
#else
#define TN_ALIGNMENT_OF_(T) _Alignof(T)
#endif

// clang-format off
#define TN_FIELD(T, member, type) TN_FIELD_WITH(T, member, type, NULL, NULL)
// For a word, a ref, a list, a map or a record: `detail` and `item` are as in tn_field.
#define TN_FIELD_WITH(T, member, type, detail, item) TN_FIELD_AS(T, member, #member, type, detail, item)
// The same, where content knows the member by another name.
#define TN_FIELD_AS(T, member, name, type, detail, item)                                                               \
    {name, type, offsetof(T, member), sizeof(((T *)NULL)->member), detail, item}
// Ends an array of fields, and stands for the fields of a struct that has none.
#define TN_NO_FIELDS {NULL, TN_NUMBER, 0, 0, NULL, NULL}
// clang-format on

// Defines `T_type`, and lets `T` be given to macros such as tn_read. It belongs at file scope, usually in a header.
#define TN_DESCRIBE(T, kind, ...) TN_DESCRIBE_AS(T, #T, kind, __VA_ARGS__)
// The same, where content knows the shape by another name.
#define TN_DESCRIBE_AS(T, name, kind, ...)                                  \
    TN_INLINE_ uint64_t T##_key_(void) {                                    \
        return tn_key_(name "\0\0\0\0\0\0\0", sizeof(name) - 1, sizeof(T)); \
    }                                                                       \
    static const tn_field T##_fields_[] = {__VA_ARGS__, TN_NO_FIELDS};      \
    TN_MAYBE_UNUSED_ static const tn_type T##_type = {name, kind, sizeof(T), TN_ALIGNMENT_OF_(T), T##_fields_}

// Describes the item of a list that is no struct of fields, as one field whose name is "". T is a name of one word.
#define TN_DESCRIBE_ITEM(T, type, detail, item)                                                   \
    static const tn_field T##_fields_[] = {{"", type, 0, sizeof(T), detail, item}, TN_NO_FIELDS}; \
    TN_MAYBE_UNUSED_ static const tn_type T##_type = {"", TN_ITEM, sizeof(T), TN_ALIGNMENT_OF_(T), T##_fields_}

// A shape that C has no struct for, as an item of a tn_types. C only.
#define TN_NAMED(shape_name) (&(const tn_type){.name = (shape_name)})

enum { TN_MOST_TYPES = 16 };

// The shapes in one line of a declaration. Fill it with TN_TYPES(Position, Velocity).
typedef struct tn_types {
    const tn_type *items[TN_MOST_TYPES];
} tn_types;

// clang-format off
#define TN_TYPES(...) {{TN_EXPAND_(TN_ADDRESSES_(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(__VA_ARGS__))}}

// ---- Private from here on ----

#define TN_EXPAND_(x) x
#define TN_ADDRESSES_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) TN_ADDRESSES_##count##_
#define TN_ADDRESSES_1_(T) &T##_type
#define TN_ADDRESSES_2_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_1_(__VA_ARGS__))
#define TN_ADDRESSES_3_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_2_(__VA_ARGS__))
#define TN_ADDRESSES_4_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_3_(__VA_ARGS__))
#define TN_ADDRESSES_5_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_4_(__VA_ARGS__))
#define TN_ADDRESSES_6_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_5_(__VA_ARGS__))
#define TN_ADDRESSES_7_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_6_(__VA_ARGS__))
#define TN_ADDRESSES_8_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_7_(__VA_ARGS__))
#define TN_ADDRESSES_9_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_8_(__VA_ARGS__))
#define TN_ADDRESSES_10_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_9_(__VA_ARGS__))
#define TN_ADDRESSES_11_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_10_(__VA_ARGS__))
#define TN_ADDRESSES_12_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_11_(__VA_ARGS__))
#define TN_ADDRESSES_13_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_12_(__VA_ARGS__))
#define TN_ADDRESSES_14_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_13_(__VA_ARGS__))
#define TN_ADDRESSES_15_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_14_(__VA_ARGS__))
#define TN_ADDRESSES_16_(T, ...) &T##_type, TN_EXPAND_(TN_ADDRESSES_15_(__VA_ARGS__))
// clang-format on

// A struct's name and size as one number. Compilers fold it to a constant, so a type is found with no global to hold
// its id and no string to compare. `name` is padded with zeros to a multiple of 8 bytes.
TN_INLINE_ uint64_t tn_key_(const char *name, size_t length, size_t size) {
    uint64_t key = size * 0x9E3779B97F4A7C15U;
    for (size_t at = 0; at < length; at += 8) {
        uint64_t word;
        memcpy(&word, name + at, 8);
        key = (key ^ word) * 0xD6E8FEB86659FD93U;
        key ^= key >> 32;
    }
    return key ? key : 1;
}

#endif
