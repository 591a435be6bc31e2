// The values that fields hold, and how a C struct is described to the library.
//
// `tenet bake --header` writes a struct and its description for every shape. Without the generator, describe your own:
//
//     typedef struct Position { float x, y; } Position;
//     TN_DESCRIBE(Position, TN_ASPECT, TN_FIELD(Position, x, TN_NUMBER), TN_FIELD(Position, y, TN_NUMBER));
//
// Bytes that no field describes move with the entity and outlast a reload, but no hash or save has them.
// docs/structs.md has every kind of member.
#ifndef TENET_TYPE_H
#define TENET_TYPE_H

#include "base.h"

#include <string.h>

#ifdef __cplusplus
extern "C++" {
#include <type_traits>
}
#endif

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

// TN_FIELD sees a member's C type, so TN_NUMBER serves for a double too, TN_INTEGER for an unsigned type, and TN_TEXT
// for an array of char.
typedef enum tn_field_type {
    TN_NUMBER,     // float
    TN_INTEGER,    // int8_t to int64_t
    TN_FLAG,       // bool
    TN_TEXT,       // tn_text
    TN_VECTOR,     // float[2], float[3] or float[4]
    TN_WORD,       // an enum or an integer of any size: the word's value, or else its place among the field's words
    TN_REF,        // tn_being, or a struct that holds only one
    TN_ENTITY,     // tn_entity
    TN_ASSET,      // tn_asset
    TN_LIST,       // tn_list
    TN_BOUNDED,    // a list with a capacity: struct { int32_t count; T items[capacity]; }
    TN_RECORD,     // a struct
    TN_LINK,       // tn_entity, which tn_linked finds from its far end
    TN_MAP,        // tn_entries, each a struct whose described fields are `key` and then `value`
    TN_PRECISE,    // double
    TN_UNSIGNED,   // uint8_t to uint64_t
    TN_CHARS,      // char[N]: text that ends at a zero, or at the end of the array
    TN_FIXED_ARRAY // T[N]
} tn_field_type;

// One of an enum's names.
typedef struct tn_word {
    const char *name;
    int64_t value;
} tn_word;

typedef struct tn_field {
    const char *name;
    tn_field_type type;
    uint32_t offset, size;
    // TN_WORD: the words in order, as "stop|wrap|free". TN_REF: the concept, or NULL. TN_LINK: its `when_gone`, or
    // NULL, which counts only where content does not declare the shape.
    const char *detail;
    const struct tn_type *item; // a record's struct, an enum, a map's entry or a list's item; see TN_DESCRIBE_ITEM

    // With `rows`, the member is an array [rows] or [rows][columns], and all but its name and place describe an
    // element.
    uint32_t rows, columns;
    const tn_word *words; // TN_WORD: in place of `detail`, words with their values; ends with one whose name is NULL
    bool is_not_state;    // see TN_NOT_STATE; `type` then means nothing
    uint8_t c_type_;
} tn_field;

typedef struct tn_type {
    const char *name;
    tn_shape_kind kind;       // counts only where content does not declare this name
    uint32_t size, alignment; // both 0 for a shape that is only named, by TN_NAMED
    const tn_field *fields;   // ends with one whose name is NULL

    // tn_fit_knowledge copies these. What content declares keeps content's defaults.
    const void *defaults; // a whole struct, or NULL for zero
    bool is_sparse;       // as `$storage: sparse`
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
    {name, type, offsetof(T, member), sizeof(TN_IN_(T, member)), detail, item, 0, 0, NULL, false,                      \
     TN_C_TYPE_(TN_IN_(T, member))}
// An array, and an array of arrays. `type` and `item` are those of an element.
#define TN_ARRAY_FIELD(T, member, type, item)                                                                          \
    {#member, type, offsetof(T, member), sizeof(TN_IN_(T, member)), NULL, item, TN_LENGTH_(TN_IN_(T, member)), 0,      \
     NULL, false, TN_C_TYPE_(TN_IN_(T, member)[0])}
#define TN_MATRIX_FIELD(T, member, type, item)                                                                         \
    {#member, type, offsetof(T, member), sizeof(TN_IN_(T, member)), NULL, item, TN_LENGTH_(TN_IN_(T, member)),         \
     TN_LENGTH_(TN_IN_(T, member)[0]), NULL, false, TN_C_TYPE_(TN_IN_(T, member)[0][0])}
// A pointer or a handle into the engine. No hash, save, dump or script has it. Snapshots and reloads keep it. A load
// leaves it alone in a resource, and gives it its default in a component, which a cache that follows then hears of.
#define TN_NOT_STATE(T, member)                                                                                        \
    {#member, TN_NUMBER, offsetof(T, member), TN_SIZE_OF_ANY_(T, member), NULL, NULL, 0, 0, NULL, true, 0}
// Ends an array of fields, and stands for the fields of a struct that has none.
#define TN_NO_FIELDS {NULL, TN_NUMBER, 0, 0, NULL, NULL, 0, 0, NULL, false, 0}

// For TN_DESCRIBE_ENUM.
#define TN_ENUMERATOR(value) {#value, (int64_t)(value)}
#define TN_ENUMERATOR_AS(name, value) {name, (int64_t)(value)}
// clang-format on

// Defines `T_type`, and lets `T` be given to macros such as tn_read. It belongs at file scope, usually in a header.
#define TN_DESCRIBE(T, kind, ...) TN_DESCRIBE_AS(T, #T, kind, __VA_ARGS__)
// The same, where content knows the shape by another name.
#define TN_DESCRIBE_AS(T, name, kind, ...) TN_DESCRIBE_(T, name, kind, (NULL, false), __VA_ARGS__)
// The same, with more members of its tn_type in brackets, as in (.defaults = &fresh, .is_sparse = true). C only.
#define TN_DESCRIBE_WITH(T, kind, more, ...) TN_DESCRIBE_(T, #T, kind, more, __VA_ARGS__)

// Defines `E_type` from each TN_ENUMERATOR, as the `item` of a TN_WORD. A value that has no name, such as two flags
// together, is kept as a number.
#define TN_DESCRIBE_ENUM(E, ...)                                  \
    static const tn_word E##_words_[] = {__VA_ARGS__, {NULL, 0}}; \
    TN_DESCRIBE_ITEM_(E, TN_WORD, NULL, NULL, E##_words_)

// Describes the item of a list that is no struct of fields, as one field whose name is "". T is a name of one word.
#define TN_DESCRIBE_ITEM(T, type, detail, item) TN_DESCRIBE_ITEM_(T, type, detail, item, NULL)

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
#define TN_UNWRAP_(...) __VA_ARGS__
#define TN_IN_(T, member) ((T *)NULL)->member // NOLINT(bugprone-macro-parentheses)
#define TN_LENGTH_(array) (sizeof(array) / sizeof((array)[0]))
#define TN_SIZE_OF_ANY_(T, member) sizeof(TN_IN_(T, member)) // NOLINT(bugprone-sizeof-expression): it may be a pointer

#define TN_DESCRIBE_(T, name, kind, more, ...)                                                                         \
    TN_ASSERT_PLAIN_(T)                                                                                                \
    TN_INLINE_ uint64_t T##_key_(void) {                                                                               \
        return tn_key_(name "\0\0\0\0\0\0\0", sizeof(name) - 1, sizeof(T));                                            \
    }                                                                                                                  \
    static const tn_field T##_fields_[] = {__VA_ARGS__, TN_NO_FIELDS};                                                 \
    TN_MAYBE_UNUSED_ static const tn_type T##_type = {name, kind, sizeof(T), TN_ALIGNMENT_OF_(T), T##_fields_,         \
                                                      TN_UNWRAP_ more}

#define TN_DESCRIBE_ITEM_(T, type, detail, item, words)                                                                \
    TN_ASSERT_PLAIN_(T)                                                                                                \
    static const tn_field T##_fields_[] = {                                                                            \
        {"", type, 0, sizeof(T), detail, item, 0, 0, words, false, TN_C_TYPE_(*(T *)NULL)}, TN_NO_FIELDS};             \
    TN_MAYBE_UNUSED_ static const tn_type T##_type = {"", TN_ITEM, sizeof(T), TN_ALIGNMENT_OF_(T), T##_fields_, NULL,  \
                                                      false}

// What the compiler can tell of a member, whatever its qualifiers. Plain char counts as signed on every machine.
enum {
    TN_C_OTHER_, TN_C_SIGNED_, TN_C_UNSIGNED_, TN_C_FLOATING_, TN_C_DOUBLES_, TN_C_CHARS_, TN_C_FLOATS_, TN_C_INTEGERS_,
    TN_C_POINTER_
};

#ifdef __cplusplus
extern "C++" {
template <class M, bool = std::is_enum<M>::value> struct tn_c_type_of_ {
    using Element = typename std::remove_cv<typename std::remove_all_extents<M>::type>::type;
    static constexpr uint8_t value_ =
        std::is_pointer<Element>::value                    ? TN_C_POINTER_
        : std::is_same<Element, bool>::value               ? TN_C_OTHER_
        : std::is_floating_point<M>::value                 ? TN_C_FLOATING_
        : std::is_integral<M>::value                       ? std::is_signed<M>::value || std::is_same<Element, char>::value ? TN_C_SIGNED_ : TN_C_UNSIGNED_
        : std::is_same<Element, float>::value              ? TN_C_FLOATS_
        : std::is_floating_point<Element>::value           ? TN_C_DOUBLES_
        : !std::is_integral<Element>::value                ? TN_C_OTHER_
        : sizeof(Element) == 1 && std::rank<M>::value == 1 ? TN_C_CHARS_ : TN_C_INTEGERS_;
};
template <class M> struct tn_c_type_of_<M, true> : tn_c_type_of_<typename std::underlying_type<M>::type> {};
}
#define TN_C_TYPE_(value) tn_c_type_of_<typename std::remove_reference<decltype((value))>::type>::value_
#define TN_ASSERT_PLAIN_(T)                                                                                            \
    static_assert(std::is_trivially_destructible<T>::value && !std::is_polymorphic<T>::value,                          \
                  #T " is not plain data: Tenet copies it as bytes, so it may have no destructor, no virtual "         \
                     "function, and no member such as std::string or std::vector");
#else
#define TN_ASSERT_PLAIN_(T)
#ifdef __GNUC__
// An array is classed as a pointer too, but the comma changes its type. A float would set off -Wdouble-promotion.
#define TN_IS_POINTER_(value)                                                                                          \
    (__builtin_classify_type(_Generic((value), float: 0, default: (value))) == __builtin_classify_type((void *)0) &&   \
     __builtin_types_compatible_p(__typeof__(value), __typeof__(((void)0, (value)))))
#else
#define TN_IS_POINTER_(value) _Generic(&(value), void **: 1, char **: 1, const char **: 1, default: 0)
#endif
// NOLINTNEXTLINE(bugprone-macro-parentheses): E is a type
#define TN_ARRAYS_OF_(E, kind) E (*)[]: kind, const E (*)[]: kind, volatile E (*)[]: kind
#define TN_C_TYPE_(value)                                                                                              \
    _Generic((value), char: TN_C_SIGNED_, signed char: TN_C_SIGNED_, short: TN_C_SIGNED_, int: TN_C_SIGNED_,           \
             long: TN_C_SIGNED_, long long: TN_C_SIGNED_, unsigned char: TN_C_UNSIGNED_,                               \
             unsigned short: TN_C_UNSIGNED_, unsigned: TN_C_UNSIGNED_, unsigned long: TN_C_UNSIGNED_,                  \
             unsigned long long: TN_C_UNSIGNED_, float: TN_C_FLOATING_, double: TN_C_FLOATING_,                        \
             long double: TN_C_FLOATING_, default: TN_C_ARRAY_OR_POINTER_(value))
#define TN_C_ARRAY_OR_POINTER_(value)                                                                                  \
    _Generic(&(value), TN_ARRAYS_OF_(float, TN_C_FLOATS_), TN_ARRAYS_OF_(double, TN_C_DOUBLES_),                       \
             TN_ARRAYS_OF_(char, TN_C_CHARS_), TN_ARRAYS_OF_(signed char, TN_C_CHARS_),                                \
             TN_ARRAYS_OF_(unsigned char, TN_C_CHARS_), TN_ARRAYS_OF_(short, TN_C_INTEGERS_),                          \
             TN_ARRAYS_OF_(unsigned short, TN_C_INTEGERS_), TN_ARRAYS_OF_(int, TN_C_INTEGERS_),                        \
             TN_ARRAYS_OF_(unsigned, TN_C_INTEGERS_), TN_ARRAYS_OF_(long, TN_C_INTEGERS_),                             \
             TN_ARRAYS_OF_(unsigned long, TN_C_INTEGERS_), TN_ARRAYS_OF_(long long, TN_C_INTEGERS_),                   \
             TN_ARRAYS_OF_(unsigned long long, TN_C_INTEGERS_),                                                        \
             default: TN_IS_POINTER_(value) * TN_C_POINTER_)
#endif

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
