// The row of arrays of char. What follows the zero that ends the text is no part of the value.
#include "shared.h"

tn_slice tn_characters_in(const tn_field_record *field, const void *at) {
    const char *end = memchr(at, 0, field->size);
    return (tn_slice){at, end ? (uint32_t)(end - (const char *)at) : field->size, 1};
}

void tn_write_characters(const tn_field_record *field, void *at, const char *text, size_t length) {
    memcpy(at, text, length);
    memset((char *)at + length, 0, field->size - length);
}

static tn_extent measure_characters(const tn_field_record *field, tn_extent part) {
    (void)part;
    return (tn_extent){field->size, 1};
}

static bool same_characters(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                            const void *at, const void *other_at) {
    (void)one, (void)other;
    return strncmp(at, other_at, field->size) == 0;
}

static uint64_t hash_characters(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    (void)dictionary;
    uint32_t length = tn_characters_in(field, at).count;
    return length ? tn_hash_bytes(at, length) : 0;
}

static void print_characters(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_put_json_characters(printer->out, at, tn_characters_in(field, at).count);
}

// A save says whether the array was full, so that no load takes away a zero that C counts on.
static void save_characters(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    uint32_t length = tn_characters_in(field, at).count;
    tn_save_characters(saver, at, length);
    tn_encode(&saver->out, length == field->size);
}

static void load_characters(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_saved_string *text = tn_load_string(loader);
    bool was_full = tn_decode(loader->in);
    const tn_field_record *now = saved->now;
    if (!was_full || !now || now->type != saved->type || strlen(text->text) != now->size) {
        tn_give_saved_name(loader, saved, text, to);
    } else if (to) {
        memcpy(to, text->text, now->size);
    }
}

const tn_type_info tn_chars_type = {
    .traits = TN_HAS_CHARACTERS,
    .name = "text",
    .noun = "an array of char",
    .constant = "TN_CHARS",
    .c_type = "char",
    .lua_type = "string",
    .takes = "text",
    .alignment = 1,
    .measure = measure_characters,
    .same = same_characters,
    .hash = hash_characters,
    .print = print_characters,
    .save = save_characters,
    .load = load_characters,
    .loads_from = 1U << TN_TEXT | 1U << TN_WORD,
};
