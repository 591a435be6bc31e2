// Reading what a program says of its structs, in the catalog's terms.
#include "described.h"

#include <string.h>

const tn_field *tn_described_field(const tn_type *type, const char *name) {
    TN_EACH_STATE_FIELD(field, type) {
        if (strcmp(field->name, name) == 0) return field;
    }
    return NULL;
}

tn_field_type tn_described_type(const tn_field *field) {
    if (field->rows) return TN_FIXED_ARRAY;
    if (field->type == TN_INTEGER && field->c_type_ == TN_C_UNSIGNED_) return TN_UNSIGNED;
    if (field->type == TN_NUMBER && field->c_type_ == TN_C_FLOATING_ && field->size == sizeof(double))
        return TN_PRECISE;
    return field->type == TN_TEXT && field->c_type_ == TN_C_CHARS_ ? TN_CHARS : field->type;
}

tn_field tn_described_item(const tn_field *field) {
    tn_field item = *field;
    if (field->rows) {
        item.size /= field->rows;
        item.rows = field->columns;
        item.columns = 0;
    } else if (tn_plain_item(field->item)) {
        item = *tn_plain_item(field->item);
    } else {
        item = (tn_field){.type = TN_RECORD, .size = field->item->size, .item = field->item};
    }
    item.name = field->name;
    item.offset = 0;
    return item;
}

uint32_t tn_size_in_c(const tn_field_record *record, const tn_field *field) {
    tn_extent item = {tn_described_item(field).size, field->rows ? 1 : field->item->alignment};
    return tn_measure_field(record, item).size;
}

const tn_word *tn_described_words(const tn_field *field) {
    const tn_field *plain = field->item ? tn_plain_item(field->item) : NULL;
    return field->words || !plain ? field->words : plain->words;
}

const tn_field *tn_described_key(const tn_type *entry) {
    const tn_field *key = entry ? entry->fields : NULL;
    bool is_entry = key && key[0].name && strcmp(key[0].name, "key") == 0 && key[1].name &&
                    strcmp(key[1].name, "value") == 0 && !key[2].name && tn_is_field_type(key->type) && !key->rows;
    const tn_type_info *type = is_entry ? tn_field_types[key->type] : NULL;
    return type && type->order && tn_can_have_size(type, key->size) && (uint64_t)key->offset + key->size <= entry->size
               ? key
               : NULL;
}
