// Checking a description against the member that it describes.
#include "fitting.h"

#include <string.h>

enum { MOST_TYPE_DEPTH = 64 };

// A member, for messages: "Body" and "wheels". A struct within a struct is known by its own name.
typedef struct member_check {
    tn_fitting *fit;
    const char *holder, *name;
    int depth;
} member_check;

#define refuse_member(check, ...) (tn_refuse_struct((check).fit, (check).holder, (check).name, __VA_ARGS__), false)

static bool check_struct(member_check outer, const tn_type *type);

// What the member is an array of, if this type would misread it. An integer may stand for the bytes of small ones.
static const char *misread_elements(const tn_field *field, tn_field_type type) {
    if (type == TN_FIXED_ARRAY) return NULL;
    if (field->c_type_ == TN_C_DOUBLES_) return "doubles";
    if (tn_holds_parts(tn_field_types[type])) return NULL;
    if (field->c_type_ == TN_C_FLOATS_) return type == TN_VECTOR || type == TN_NUMBER ? NULL : "floats";
    if (tn_type_has(type, TN_IS_WHOLE | TN_HAS_WORDS) || type == TN_FLAG) return NULL;
    if (field->c_type_ == TN_C_CHARS_) return type == TN_CHARS ? NULL : "bytes";
    return field->c_type_ == TN_C_INTEGERS_ ? "integers" : NULL;
}

static bool check_c_type(member_check check, const tn_field *field, tn_field_type type) {
    const char *constant = tn_field_types[field->type]->constant;
    bool is_floating = type == TN_NUMBER || type == TN_PRECISE || type == TN_VECTOR;
    bool is_integer = field->c_type_ == TN_C_SIGNED_ || field->c_type_ == TN_C_UNSIGNED_;
    if (field->c_type_ == TN_C_FLOATING_ && (!is_floating || type == TN_VECTOR))
        return refuse_member(check, "is of a floating type, so it is a TN_NUMBER, and no %s", constant);
    if (is_integer && (is_floating || type == TN_CHARS))
        return refuse_member(check, "is of an integer type, so it is a TN_INTEGER, and no %s", constant);
    if (field->c_type_ == TN_C_SIGNED_ && type == TN_UNSIGNED)
        return refuse_member(check, "is of a signed type, so it is a TN_INTEGER, and no %s", constant);
    if (field->c_type_ == TN_C_POINTER_)
        return refuse_member(check, "is a pointer, and no %s; mark it with TN_NOT_STATE", constant);
    const char *elements = misread_elements(field, type);
    return !elements ||
           refuse_member(check, "is an array of %s, and no %s; describe it with TN_ARRAY_FIELD", elements, constant);
}

static bool check_size(member_check check, const tn_field *field, const tn_type_info *type) {
    if (tn_can_have_size(type, field->size)) return true;
    char sizes[40] = "";
    for (uint32_t size = 1; size <= 64; size++) {
        if (!(type->sizes & TN_SIZE_BIT(size))) continue;
        const char *joint = type->sizes >> (size - 1) == 1 ? " or " : ", ";
        (void)snprintf(sizes + strlen(sizes), sizeof sizes - strlen(sizes), "%s%u", *sizes ? joint : "", size);
    }
    return refuse_member(
        check, "has a size of %u, and that of a %s is %s%s", field->size, type->constant, *sizes ? sizes : "at least 1",
        field->size > sizeof(uint64_t) ? "; describe an array with TN_ARRAY_FIELD or TN_MATRIX_FIELD" : "");
}

static bool check_enum(member_check check, const tn_field *field, const tn_word *words) {
    if (!words->name) return refuse_member(check, "is an enum that has no words");
    for (const tn_word *word = words; word->name; word++) {
        if (!*word->name || *word->name == '#' || strchr(word->name, '|'))
            return refuse_member(check, "has the word '%s'; a word is not empty, and has no '|' or leading '#'",
                                 word->name);
        if (!tn_word_fits(field->size, word->value))
            return refuse_member(check, "has %u bits, which cannot hold %s, whose value is %lld", 8 * field->size,
                                 word->name, (long long)word->value);
        for (const tn_word *earlier = words; earlier < word; earlier++) {
            if (strcmp(earlier->name, word->name) == 0)
                return refuse_member(check, "has the word %s twice", word->name);
        }
    }
    return true;
}

static bool check_member(member_check check, const tn_field *field);

static bool check_items(member_check check, const tn_field *field, tn_field_type type) {
    if (!field->rows && !field->item) return refuse_member(check, "does not describe its item");
    if (!field->rows && !check_struct(check, field->item)) return false;
    if (tn_type_has(type, TN_HAS_KEYS) && !tn_described_key(field->item))
        return refuse_member(check, "is a map, whose entry needs the fields `key` and `value`, in that order");
    tn_field item = tn_described_item(field);
    if (!field->rows && item.size != field->item->size)
        return refuse_member(check, "has items of %u bytes, of which %u are described", field->item->size, item.size);
    if (field->rows && !check_member(check, &item)) return false;
    if (type == TN_FIXED_ARRAY && (!field->size || field->size % (field->rows ? field->rows : item.size)))
        return refuse_member(check, "has a size of %u, which is no whole number of its items", field->size);
    if (type == TN_BOUNDED && field->size < tn_size_in_c(&(tn_field_record){.type = type, .capacity = 1}, field))
        return refuse_member(check, "has a size of %u, which is too small for a count and one item", field->size);
    return true;
}

static bool check_member(member_check check, const tn_field *field) {
    if (!tn_is_field_type(field->type))
        return refuse_member(check, "has %d for a type, which is no tn_field_type", (int)field->type);
    if (field->columns && !field->rows) return refuse_member(check, "has columns, and no rows");
    tn_field_type type = tn_described_type(field);
    const tn_type_info *row = tn_field_types[type];
    if (!field->rows && !check_c_type(check, field, type)) return false;
    if (!tn_holds_parts(row) && !check_size(check, field, row)) return false;
    if (row->traits & TN_HAS_WORDS && tn_described_words(field))
        return check_enum(check, field, tn_described_words(field));
    if (row->traits & TN_HAS_ITEMS) return check_items(check, field, type);
    if (!(row->traits & TN_HAS_FIELDS)) return true;
    if (!field->item || tn_plain_item(field->item))
        return refuse_member(check, "is a record, so it needs the type of its struct, as in &Vec3_type");
    if (field->item->size != field->size)
        return refuse_member(check, "has a size of %u, and the struct that describes it has %u", field->size,
                             field->item->size);
    return check_struct(check, field->item);
}

static bool check_extent(member_check check, const tn_type *type) {
    if (check.depth > MOST_TYPE_DEPTH)
        return refuse_member(check, "nests deeper than the limit of %d levels; does it hold itself?", MOST_TYPE_DEPTH);
    if (!type->size || type->size > TN_MOST_SHAPE_SIZE)
        return refuse_member(check, "has a size of %u, and the limits are 1 and %d", type->size, TN_MOST_SHAPE_SIZE);
    if (!type->alignment || type->alignment > TN_MOST_ALIGNMENT || type->alignment & (type->alignment - 1))
        return refuse_member(check, "has an alignment of %u, which must be a power of two up to the limit of %d",
                             type->alignment, TN_MOST_ALIGNMENT);
    return type->size % type->alignment == 0 ||
           refuse_member(check, "has a size of %u, which its alignment of %u does not divide", type->size,
                         type->alignment);
}

static bool check_place(member_check check, const tn_type *type, const tn_field *field) {
    if ((uint64_t)field->offset + field->size > type->size)
        return refuse_member(check, "ends beyond the %u bytes of its struct", type->size);
    for (const tn_field *other = type->fields; other < field; other++) {
        if (strcmp(other->name, field->name) == 0) return refuse_member(check, "is described twice");
        bool overlaps = field->offset < other->offset + other->size && other->offset < field->offset + field->size;
        if (overlaps && other->is_not_state != field->is_not_state)
            return refuse_member(check, "shares bytes with %s, and only one of them is state", other->name);
    }
    return true;
}

static bool check_struct(member_check outer, const tn_type *type) {
    member_check check = {outer.fit, type->name, "", outer.depth + 1};
    if (!type->name || !*type->name) check = (member_check){outer.fit, outer.holder, outer.name, outer.depth + 1};
    if (!check_extent(check, type)) return false;
    for (const tn_field *field = type->fields; field && field->name; field++) {
        if (*field->name) check.name = field->name;
        if (!check_place(check, type, field) || (!field->is_not_state && !check_member(check, field))) return false;
    }
    return true;
}

bool tn_is_sound_struct(tn_fitting *fit, const tn_type *type) {
    return check_struct((member_check){fit, type->name, "", 0}, type);
}
