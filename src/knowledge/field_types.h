// The table of field types. A type's row says what it is called, and how it is laid out, compared, hashed, copied,
// converted, printed and saved. The rows are in types/, and docs/contributing.md says how to add one.
//
// Other code asks the row, and does not name types. Where a type has a spelling of its own, as in content and in Lua,
// the code switches on a tn_field_type with no default, so that the compiler names a missing case.
#ifndef TN_KNOWLEDGE_FIELD_TYPES_H
#define TN_KNOWLEDGE_FIELD_TYPES_H

#include "catalog.h"

#include "base/number.h"

#include <tenet/diagnostic.h>

// Packs and saves hold a type's number, so a new type goes at the end of tn_field_type.
#define TN_FIELD_TYPES(X)            \
    X(TN_NUMBER, tn_number_type)     \
    X(TN_INTEGER, tn_integer_type)   \
    X(TN_FLAG, tn_flag_type)         \
    X(TN_TEXT, tn_text_type)         \
    X(TN_VECTOR, tn_vector_type)     \
    X(TN_WORD, tn_word_type)         \
    X(TN_REF, tn_ref_type)           \
    X(TN_ENTITY, tn_entity_type)     \
    X(TN_ASSET, tn_asset_type)       \
    X(TN_LIST, tn_list_type)         \
    X(TN_BOUNDED, tn_bounded_type)   \
    X(TN_RECORD, tn_record_type)     \
    X(TN_LINK, tn_link_type)         \
    X(TN_MAP, tn_map_type)           \
    X(TN_PRECISE, tn_precise_type)   \
    X(TN_UNSIGNED, tn_unsigned_type) \
    X(TN_CHARS, tn_chars_type)       \
    X(TN_FIXED_ARRAY, tn_fixed_array_type)

// What code that serves every type needs to know of one.
enum {
    TN_IS_DECLARED = 1 << 0,     // content declares it by its name
    TN_IS_NUMERIC = 1 << 1,      // it is one number, which a default can follow
    TN_IS_WHOLE = 1 << 2,        // its numbers and its bounds are integers
    TN_IS_POOLED = 1 << 3,       // it is a 32-bit id of something that play can make
    TN_IS_ENTITY = 1 << 4,       // it is a handle in a world, and a link in a row
    TN_HAS_BOUNDS = 1 << 5,      // it takes a min and a max, $add and $scale
    TN_HAS_AXES = 1 << 6,        // it is several numbers, as many as its size tells
    TN_HAS_WORDS = 1 << 7,       // the field lists `words`
    TN_HAS_ROLE = 1 << 8,        // it is a being, and the field may give a `role`
    TN_HAS_ITEMS = 1 << 9,       // the field has an `item`
    TN_HAS_FIELDS = 1 << 10,     // the field has a `record`
    TN_MAY_BE_NONE = 1 << 11,    // the field can be TN_FIELD_OPTIONAL
    TN_CAN_BE_PROBED = 1 << 12,  // a sensor can read it
    TN_IS_LINK = 1 << 13,        // it is an entity that knows who names it, and the field may give a `when_gone`
    TN_HAS_KEYS = 1 << 14,       // its items are entries: records of a key and a value, in order of key
    TN_IS_UNSIGNED = 1 << 15,    // it is whole and never negative, so its `integer` is the bits of a uint64_t
    TN_HAS_CHARACTERS = 1 << 16, // it is of any size, and holds a text's own characters
    TN_HAS_LENGTH = 1 << 17,     // it always has as many items as its capacity, and each keeps its place
};

// One field's value. The field's type says which member counts.
typedef union tn_value {
    float number;
    double precise;
    int64_t integer;
    bool flag;
    float axes[4];
    int64_t word; // its value, which is its place unless the field is an enum
    tn_text text;
    tn_being being;
    tn_entity entity;
    tn_asset asset;
    tn_list list;
} tn_value;

// A number on its way from one type to another. An integer stays one, since a double would round it.
typedef struct tn_any_number {
    tn_bound as;
    bool is_integer;
} tn_any_number;

typedef struct tn_slice {
    const void *items;
    uint32_t count, item_size;
} tn_slice;

typedef struct tn_extent {
    uint32_t size, alignment;
} tn_extent;

// A value in a pack is sound if each piece of it, of the size of its alignment, is at most `limit` once masked.
typedef struct tn_bit_limit {
    uint64_t mask, limit;
} tn_bit_limit;

typedef struct tn_wording {
    char text[200];
} tn_wording;

// These are in value.h, value_parse.h and value_save.h.
struct tn_dictionary;
struct tn_value_printer;
struct tn_objection;
struct tn_site;
struct tn_saved_field;
struct tn_saved_string;
struct tn_value_loader;
struct tn_value_saver;

// A member of `sizes`, from 1 to 64 bytes.
#define TN_SIZE_BIT(bytes) (UINT64_C(1) << ((bytes)-1))
#define TN_INTEGER_SIZES (TN_SIZE_BIT(1) | TN_SIZE_BIT(2) | TN_SIZE_BIT(4) | TN_SIZE_BIT(8))

// `at` is a field's own address. C code may have put any bits there, so no row trusts an id or a count.
typedef struct tn_type_info {
    uint32_t traits;

    // ---- What it is called ----
    const char *name;     // "number", in content and in the inspector
    const char *noun;     // "a number", where a struct is compared with content
    const char *constant; // "TN_NUMBER"
    const char *c_type;   // "float", in the generated header, which adds any axes, or a whole number's "32_t"
    const char *lua_type; // "number", in the annotations; NULL if they list its words, items or fields
    const char *takes;    // "a whole number", as in "Health.max takes ..."; NULL if `takes_for` says it
    tn_wording (*takes_for)(const struct tn_site *site);

    // ---- How it is laid out ----
    uint32_t size;      // unless `measure` says otherwise
    uint32_t alignment; // 0 for the field's size
    uint64_t sizes;     // all that a field can have; none if its parts or its characters lie in it
    // Optional. The room that a declared field takes. `part` is the room of its item or its record.
    tn_extent (*measure)(const tn_field_record *field, tn_extent part);
    // Optional, for a type that not all bits are a value of. `unsound` says so of a pack.
    tn_bit_limit (*sound_bits)(const tn_catalog *catalog, const tn_field_record *field);
    const char *unsound;

    // ---- How it is copied ----
    // A type whose parts or characters lie in it is no tn_value, and has neither of these.
    tn_value (*read)(const tn_field_record *field, const void *at);
    void (*write)(const tn_field_record *field, void *at, tn_value value);
    // With TN_HAS_ITEMS.
    tn_slice (*items)(const struct tn_dictionary *dictionary, const tn_field_record *field, const void *at);
    // For items that lie in the field. Makes it hold `count` blank ones, within its capacity, and returns the first.
    void *(*place_items)(const tn_catalog *catalog, const tn_field_record *field, void *at, uint32_t count);

    // ---- How it is compared and hashed: by value and by name, never by id ----
    // Each value has its own dictionary, of the same catalog.
    bool (*same)(const struct tn_dictionary *one, const struct tn_dictionary *other, const tn_field_record *field,
                 const void *at, const void *other_at);
    uint64_t (*hash)(const struct tn_dictionary *dictionary, const tn_field_record *field, const void *at);
    // For a type that can be a map's key. As strcmp, and it reads only the field's type and size.
    int (*order)(const struct tn_dictionary *dictionary, const tn_field_record *field, const void *at,
                 const void *other_at);

    // ---- How it is converted. A type has those that make sense for it. For axes, a value is one axis. ----
    tn_parsed (*parse)(const struct tn_site *site, const char *text, size_t length, tn_value *value);
    tn_any_number (*to_number)(tn_value value);
    // With TN_HAS_BOUNDS, as are the next three. It leaves the bounds and the field's width to `check`.
    tn_parsed (*from_number)(tn_any_number number, tn_value *value);
    tn_number_text (*format)(tn_value value);
    tn_status (*check)(const struct tn_site *site, tn_value value, struct tn_objection *objection); // of all its axes
    const char *(*range)(const tn_field_record *field); // ends the sentence "... cannot hold 1e99: "
    // For a type whose values are known by a name. NULL for none.
    const char *(*to_name)(const struct tn_dictionary *dictionary, const tn_field_record *field, const void *at);

    // ---- How it is printed: as one JSON value ----
    void (*print)(const struct tn_value_printer *printer, const tn_field_record *field, const void *at);

    // ---- How it is saved ----
    void (*save)(struct tn_value_saver *saver, const tn_field_record *field, const void *at);
    // Reads what `save` wrote, and writes it to `to` as the type of `saved->now`. `to` is NULL to pass over it.
    void (*load)(struct tn_value_loader *loader, const struct tn_saved_field *saved, uint8_t *to);
    // For a type that is saved as one name. Returns whether there is a value.
    bool (*load_name)(struct tn_value_loader *loader, const struct tn_saved_field *saved, struct tn_saved_string *name,
                      tn_value *value);
    uint64_t loads_from; // 1 << each other type whose saved values a field of this one can take
} tn_type_info;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define TN_DECLARE_ROW(type, row) extern const tn_type_info row;
#define TN_COUNT_ROW(type, row) +1
TN_FIELD_TYPES(TN_DECLARE_ROW)
enum { TN_FIELD_TYPE_COUNT = 0 TN_FIELD_TYPES(TN_COUNT_ROW) };
#undef TN_DECLARE_ROW
#undef TN_COUNT_ROW
// NOLINTEND(bugprone-macro-parentheses)

extern const tn_type_info *const tn_field_types[TN_FIELD_TYPE_COUNT];

// For a number from a program or a file. The functions below take only types that exist.
bool tn_is_field_type(uint32_t type);

static inline const tn_type_info *tn_type_of(const tn_field_record *field) {
    return tn_field_types[field->type];
}

// Whether it has any of these traits.
static inline bool tn_type_has(uint32_t type, uint32_t traits) {
    return (tn_field_types[type]->traits & traits) != 0;
}

static inline bool tn_field_has(const tn_field_record *field, uint32_t traits) {
    return tn_type_has(field->type, traits);
}

static inline bool tn_is_numeric(uint32_t type) {
    return tn_type_has(type, TN_IS_NUMERIC);
}

// Whether its items or its fields lie in its own bytes.
static inline bool tn_holds_parts(const tn_type_info *type) {
    return !type->sizes && !(type->traits & TN_HAS_CHARACTERS);
}

static inline bool tn_can_have_size(const tn_type_info *type, uint32_t size) {
    if (type->traits & TN_HAS_CHARACTERS) return size >= 1 && size <= TN_MOST_SHAPE_SIZE;
    return size >= 1 && size <= 64 && type->sizes & TN_SIZE_BIT(size);
}

// The room that a declared field takes. `part` is the room of its item or its record, if it has one.
tn_extent tn_measure_field(const tn_field_record *field, tn_extent part);
// The room of the item or the record of a field that is laid out already.
tn_extent tn_part_extent(const tn_catalog *catalog, const tn_field_record *field);

static inline uint32_t tn_field_alignment(const tn_catalog *catalog, const tn_field_record *field) {
    const tn_type_info *type = tn_type_of(field);
    if (tn_holds_parts(type)) return type->measure(field, tn_part_extent(catalog, field)).alignment;
    return type->alignment ? type->alignment : field->size;
}

#endif
