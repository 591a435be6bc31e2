// The row of words. A plain field holds a word's place, and an enum its value. Both go by name where they can.
#include "shared.h"

#include "base/json.h"

#include <inttypes.h>

// Starts what a save holds for a value that is no word's, before the number. No word can start so.
#define NUMBER_MARK '#'

const char *tn_word_in(const tn_catalog *catalog, const tn_field_record *field, int32_t place) {
    if ((uint32_t)place >= field->words.count) return NULL;
    return tn_interned(&catalog->texts, catalog->indexes.items[field->words.first + (uint32_t)place]);
}

int64_t tn_word_value(const tn_catalog *catalog, const tn_field_record *field, uint32_t place) {
    if (!field->word_values) return place;
    const uint32_t *halves = catalog->indexes.items + field->word_values + 2 * (size_t)place;
    return (int64_t)((uint64_t)halves[1] << 32 | halves[0]);
}

static uint64_t held_bits(const tn_field_record *field, int64_t value) {
    return tn_bits_at(field, &value);
}

const char *tn_word_for(const tn_catalog *catalog, const tn_field_record *field, int64_t value) {
    if (!field->word_values) return tn_word_in(catalog, field, (int32_t)held_bits(field, value));
    for (uint32_t i = 0; i < field->words.count; i++) {
        if (held_bits(field, tn_word_value(catalog, field, i)) == held_bits(field, value))
            return tn_word_in(catalog, field, (int32_t)i);
    }
    return NULL;
}

static bool has_signed_words(const tn_catalog *catalog, const tn_field_record *field) {
    if (!field->word_values || field->flags & TN_FIELD_SIGNED_ENUM) return true;
    // A word of 64 bits from 2^63 on is held as a negative one.
    if (field->flags & TN_FIELD_UNSIGNED_ENUM && field->size == sizeof(uint64_t)) return false;
    for (uint32_t i = 0; i < field->words.count; i++) {
        if (tn_word_value(catalog, field, i) < 0) return true;
    }
    return false;
}

int64_t tn_word_number(const tn_catalog *catalog, const tn_field_record *field, int64_t value) {
    uint64_t bits = held_bits(field, value);
    return has_signed_words(catalog, field) ? tn_extend_sign(bits, field->size) : (int64_t)bits;
}

static const char *word_at(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_word_for(dictionary->catalog, field, tn_read_bits(field, at).word);
}

static int64_t word_number_at(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_word_number(dictionary->catalog, field, tn_read_bits(field, at).word);
}

static tn_wording choice_of_words(const tn_site *site) {
    tn_wording choice = {"one of"};
    for (uint32_t i = 0; i < site->field->words.count; i++) {
        const char *word = tn_word_in(site->catalog, site->field, (int32_t)i);
        size_t used = strlen(choice.text);
        bool fits = used + strlen(word) + sizeof " |  | ..." < sizeof choice.text;
        (void)snprintf(choice.text + used, sizeof choice.text - used, "%s%s", i ? " | " : " ", fits ? word : "...");
        if (!fits) break;
    }
    return choice;
}

static tn_extent measure_word(const tn_field_record *field, tn_extent part) {
    (void)part;
    uint32_t size = field->size ? field->size : sizeof(int32_t);
    return (tn_extent){size, size};
}

static tn_bit_limit word_places(const tn_catalog *catalog, const tn_field_record *field) {
    (void)catalog;
    return field->word_values ? (tn_bit_limit){0, 0} : (tn_bit_limit){UINT32_MAX, field->words.count - 1};
}

// What a plain field holds in place of a word is no value, so all such are the same. An enum's number goes by its
// bits, since compilers differ on its sign.
static uint64_t hash_word(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    const char *word = word_at(dictionary, field, at);
    return word || !field->word_values ? tn_hash_text(word) : tn_bits_at(field, at);
}

static bool parse_word_number(const tn_field_record *field, const char *text, size_t length, tn_value *value) {
    if (tn_parse_integer(text, length, &value->word) == TN_PARSED) return tn_word_fits(field->size, value->word);
    uint64_t bits;
    if (field->size != sizeof bits || tn_parse_unsigned(text, length, &bits) != TN_PARSED) return false;
    value->word = (int64_t)bits;
    return true;
}

// An enum's words may differ only in case, so the exact one comes first.
static tn_parsed parse_word(const tn_site *site, const char *text, size_t length, tn_value *value) {
    bool is_found = false;
    for (uint32_t i = 0; i < site->field->words.count; i++) {
        const char *word = tn_word_in(site->catalog, site->field, (int32_t)i);
        if (!tn_same_but_case(text, length, word) || (is_found && memcmp(text, word, length) != 0)) continue;
        value->word = tn_word_value(site->catalog, site->field, i);
        is_found = true;
    }
    if (!is_found && site->field->word_values) is_found = parse_word_number(site->field, text, length, value);
    return is_found ? TN_PARSED : TN_NOT_A_NUMBER;
}

static void print_word(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    const char *word = word_at(printer->dictionary, field, at);
    if (word || !field->word_values) {
        tn_json_string(&(tn_json){.out = printer->out}, NULL, word);
    } else if (has_signed_words(printer->dictionary->catalog, field)) {
        tn_put_format(printer->out, "%" PRId64, word_number_at(printer->dictionary, field, at));
    } else {
        tn_put_format(printer->out, "%" PRIu64, tn_bits_at(field, at));
    }
}

static void save_word(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    const char *word = word_at(saver->dictionary, field, at);
    int64_t number = word ? 0 : word_number_at(saver->dictionary, field, at);
    tn_number_text marked;
    if (!word && (field->word_values || number != -1)) {
        (void)snprintf(marked.text, sizeof marked.text, "%c%" PRId64, NUMBER_MARK, number);
        word = marked.text;
    }
    tn_save_string(saver, word);
}

static bool load_word(tn_value_loader *loader, const tn_saved_field *saved, tn_saved_string *name, tn_value *value) {
    const tn_catalog *catalog = &loader->knowledge->catalog;
    for (uint32_t i = 0; i < saved->now->words.count; i++) {
        value->word = tn_word_value(catalog, saved->now, i);
        if (strcmp(tn_word_in(catalog, saved->now, (int32_t)i), name->text) == 0) return true;
    }
    value->word = -1; // play had put no word there
    if (!*name->text) return true;
    if (*name->text == NUMBER_MARK && parse_word_number(saved->now, name->text + 1, strlen(name->text + 1), value))
        return true;
    tn_lose(loader, "%s.%s was saved as '%s', which is not one of its words now", saved->shape, saved->name,
            name->text);
    return false;
}

const tn_type_info tn_word_type = {
    .traits = TN_HAS_WORDS,
    .name = "word",
    .noun = "a word",
    .constant = "TN_WORD",
    .c_type = "int",
    .takes_for = choice_of_words,
    .sizes = TN_INTEGER_SIZES,
    .measure = measure_word,
    .sound_bits = word_places,
    .unsound = "a word is not among its field's",
    .read = tn_read_bits,
    .write = tn_write_bits,
    .same = tn_same_hashes,
    .hash = hash_word,
    .order = tn_order_bits,
    .parse = parse_word,
    .to_name = word_at,
    .print = print_word,
    .save = save_word,
    .load = tn_load_by_name,
    .load_name = load_word,
};
