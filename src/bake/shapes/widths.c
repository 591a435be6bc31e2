// Reading the keys that give a field the width of a member of a C struct.
#include "widths.h"

#include "base/number.h"

#include <string.h>

static bool refuse_width(tn_baking *bake, const tn_node *node, const char *message) {
    tn_refuse(bake, node, TN_WRONG_TYPE, "%s", message);
    return false;
}

static bool read_length(tn_baking *bake, tn_field_record *list, const tn_node *length) {
    if (list->type != TN_LIST) return refuse_width(bake, length, "only a list with no capacity can have a length");
    if (!tn_read_count(bake, length, "length", TN_MOST_SHAPE_SIZE, &list->capacity)) return false;
    list->type = TN_FIXED_ARRAY;
    return true;
}

static bool read_bytes(tn_baking *bake, tn_field_record *text, const tn_node *bytes) {
    if (text->type != TN_TEXT || text->flags) return refuse_width(bake, bytes, "only a text can have `bytes`");
    if (!tn_read_count(bake, bytes, "bytes", TN_MOST_SHAPE_SIZE, &text->size)) return false;
    text->type = TN_CHARS;
    return true;
}

static bool read_unsigned(tn_baking *bake, tn_field_record *integer, const tn_node *flag) {
    if (!tn_read_flag(bake, flag, "unsigned")) return true;
    if (integer->type != TN_INTEGER) return refuse_width(bake, flag, "only an integer can be unsigned");
    integer->type = TN_UNSIGNED;
    return true;
}

static bool read_bits(tn_baking *bake, tn_field_record *field, const tn_node *bits) {
    uint32_t count = 0;
    if (!tn_field_has(field, TN_IS_WHOLE | TN_HAS_WORDS))
        return refuse_width(bake, bits, "only an integer or words can have `bits`");
    if (!tn_read_count(bake, bits, "bits", 64, &count)) return false;
    if (count % 8 || !tn_can_have_size(tn_type_of(field), count / 8))
        return refuse_width(bake, bits, "bits takes 8, 16, 32 or 64");
    field->size = count / 8;
    return true;
}

static bool read_word_value(tn_baking *bake, const tn_node *node, uint32_t size, int64_t *value) {
    tn_spelled_number spelled = {.text = ""};
    if (node->kind == TN_NODE_SCALAR) tn_spell_number(node, &spelled);
    if (!spelled.doubt && tn_parse_integer(spelled.text, spelled.length, value) == TN_PARSED &&
        tn_word_fits(size, *value))
        return true;
    tn_refuse(bake, node, TN_OUT_OF_RANGE, "the value of a word is a whole number of %u bits, not %s", 8 * size,
              tn_node_phrase(node).text);
    return false;
}

// With no `values`, each word's is its place.
static bool read_word_values(tn_baking *bake, tn_field_record *field, const tn_node *values, const tn_node *blamed) {
    uint32_t size = field->size ? field->size : sizeof(int32_t);
    if (!tn_field_has(field, TN_HAS_WORDS)) return refuse_width(bake, blamed, "only words can have `values`");
    if (values && (values->kind != TN_NODE_LIST || tn_node_count(values) != field->words.count))
        return refuse_width(bake, values, "values takes a list with one whole number for each word");
    if (!values && !tn_word_fits(size, field->words.count - 1))
        return refuse_width(bake, blamed, "there are more words than these bits can tell apart");
    uint32_t first = bake->catalog.indexes.count;
    for (uint32_t i = 0; i < field->words.count; i++) {
        int64_t value = i;
        if ((values && !read_word_value(bake, tn_node_item(values, i), size, &value)) ||
            !tn_keep(bake, &bake->catalog.indexes, (uint32_t)value) ||
            !tn_keep(bake, &bake->catalog.indexes, (uint32_t)((uint64_t)value >> 32)))
            return false;
    }
    field->word_values = first;
    return true;
}

bool tn_read_widths(tn_baking *bake, tn_field_plan *field, tn_field_plan *held, tn_widths given) {
    tn_field_record *record = &held->record;
    bool is_enum = given.values || (given.bits && tn_field_has(record, TN_HAS_WORDS));
    return (!given.length || read_length(bake, &field->record, given.length)) &&
           (!given.bytes || read_bytes(bake, record, given.bytes)) && read_unsigned(bake, record, given.is_unsigned) &&
           (!given.bits || read_bits(bake, record, given.bits)) &&
           (!is_enum || read_word_values(bake, record, given.values, given.values ? given.values : given.bits));
}

bool tn_gives_width(const tn_node *map) {
    static const tn_keyword counts[] = {"length", "bits", "bytes"};
    for (size_t i = 0; i < TN_COUNT_OF(counts); i++) {
        const tn_node *count = tn_node_find(map, counts[i]);
        if (count && count->kind == TN_NODE_SCALAR && !tn_node_text(count)[strspn(tn_node_text(count), "0123456789")])
            return true;
    }
    const tn_node *values = tn_node_find(map, "values");
    const tn_node *is_unsigned = tn_node_find(map, "unsigned");
    return (values && values->kind == TN_NODE_LIST) ||
           (is_unsigned && tn_piece_as_flag(tn_trimmed(is_unsigned), &(bool){0}));
}
