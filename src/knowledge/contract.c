// Checking a program's described structs against the shapes that content declares.
#include "contract.h"

#include "value.h"

#include "base/report.h"

#include <string.h>

enum { MOST_REPORTED = 100 };

typedef struct comparison {
    const tn_knowledge *knowledge;
    const tn_log *log;
    tn_shape shape;
} comparison;

TN_PRINTF(2, 3) static tn_status mismatch(const comparison *with, const char *format, ...) {
    char difference[TN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(difference, sizeof difference, format, arguments);
    va_end(arguments);
    return tn_fail(with->log, TN_STRUCT_MISMATCH,
                   "the program's struct for %s does not match the content: %s; generate the header again, or fit the "
                   "content to the struct",
                   tn_shape_name(with->knowledge, with->shape), difference);
}

static const char *type_name(uint32_t type) {
    return tn_is_field_type(type) ? tn_field_types[type]->noun : "of no known type";
}

static tn_status compare_enum(const comparison *with, const char *name, const tn_word *words,
                              const tn_field_record *declared) {
    const tn_catalog *catalog = &with->knowledge->catalog;
    for (uint32_t i = 0; i < declared->words.count || words[i].name; i++) {
        const char *word = tn_word_in(catalog, declared, (int32_t)i);
        if (!word || !words[i].name || strcmp(word, words[i].name) != 0) {
            return mismatch(with, "word %u of '%s' is %s in C, and %s in content", i + 1, name,
                            words[i].name ? words[i].name : "missing", word ? word : "missing");
        }
        if (words[i].value == tn_word_value(catalog, declared, i)) continue;
        return mismatch(with, "the word %s of '%s' is %lld in C, and %lld in content", word, name,
                        (long long)words[i].value, (long long)tn_word_value(catalog, declared, i));
    }
    return TN_OK;
}

static tn_status compare_words(const comparison *with, const char *name, const char *words,
                               const tn_field_record *declared) {
    const char *rest = words;
    for (uint32_t i = 0; i < declared->words.count; i++) {
        const char *word = tn_word_in(&with->knowledge->catalog, declared, (int32_t)i);
        size_t length = strcspn(rest, "|");
        if (length != strlen(word) || memcmp(rest, word, length) != 0) {
            return mismatch(with, "'%s' has the words %s in C, but word %u is '%s' in content", name, words, i + 1,
                            word);
        }
        rest += length + (rest[length] != '\0');
    }
    return *rest ? mismatch(with, "'%s' has the words %s in C, but content lacks %s", name, words, rest) : TN_OK;
}

static tn_status compare_role(const comparison *with, const char *name, const char *role, tn_concept declared) {
    const tn_catalog *catalog = &with->knowledge->catalog;
    const char *wanted = tn_catalog_text(catalog, catalog->concepts.items[declared.id].name);
    if (strcmp(role, wanted) == 0) return TN_OK;
    return mismatch(with, "'%s' refers to %s in C, and to %s in content", name, *role ? role : "any being",
                    *wanted ? wanted : "any being");
}

static tn_status compare_struct(const comparison *with, const tn_type *type, tn_shape shape);

static tn_status compare_capacity(const comparison *with, const char *name, const tn_field *field,
                                  const tn_field_record *declared) {
    if (field->size == tn_size_in_c(declared, field)) return TN_OK;
    return mismatch(with, "'%s' has room for %u items in content, and for another number in C", name,
                    declared->capacity);
}

static tn_status compare_field(const comparison *with, const char *name, const tn_field *field,
                               const tn_field_record *declared) {
    if (!tn_is_described_as(field, declared->type)) {
        return mismatch(with, "'%s' is %s in C, and %s in content", name, type_name(tn_described_type(field)),
                        type_name(declared->type));
    }
    if (tn_field_has(declared, TN_HAS_FIELDS)) {
        tn_status status = field->item ? compare_struct(with, field->item, declared->record)
                                       : mismatch(with, "the record '%s' does not describe its struct", name);
        if (status) return status;
    }
    if (tn_field_has(declared, TN_HAS_ITEMS)) {
        if (!field->item && !field->rows) return mismatch(with, "the list '%s' does not describe its item", name);
        tn_field item = tn_described_item(field);
        tn_status status = compare_field(with, name, &item, &with->knowledge->catalog.fields.items[declared->item]);
        if (status) return status;
        if (tn_type_of(declared)->place_items) return compare_capacity(with, name, field, declared);
    }
    if (field->size != declared->size) {
        return mismatch(with, "'%s' takes %u bytes in C, and %u in content", name, field->size, declared->size);
    }
    if (tn_field_has(declared, TN_HAS_WORDS) && tn_described_words(field))
        return compare_enum(with, name, tn_described_words(field), declared);
    if (tn_field_has(declared, TN_HAS_WORDS) && field->detail)
        return compare_words(with, name, field->detail, declared);
    if (tn_field_has(declared, TN_HAS_ROLE) && field->detail)
        return compare_role(with, name, field->detail, declared->role);
    return TN_OK;
}

static tn_status compare_names(const comparison *with, const tn_type *type, tn_range declared) {
    const tn_catalog *catalog = &with->knowledge->catalog;
    for (uint32_t i = 0; i < declared.count; i++) {
        const char *name = tn_catalog_text(catalog, catalog->fields.items[declared.first + i].name);
        if (!tn_described_field(type, name)) return mismatch(with, "it lacks the field '%s'", name);
    }
    TN_EACH_STATE_FIELD(field, type) {
        if (!tn_find_field(with->knowledge, with->shape, field->name)) {
            return mismatch(with, "content has no field '%s'", field->name);
        }
    }
    return TN_OK;
}

static tn_status compare_layout(const comparison *with, const tn_type *type, const tn_shape_record *declared) {
    TN_EACH_STATE_FIELD(field, type) {
        uint32_t offset = tn_find_field(with->knowledge, with->shape, field->name)->offset;
        if (field->offset == offset) continue;
        return mismatch(with, "'%s' is at offset %u in C, and at %u in content", field->name, field->offset, offset);
    }
    if (type->size == declared->size && type->alignment <= declared->alignment) return TN_OK;
    return mismatch(with, "it takes %u bytes aligned to %u in C, and %u aligned to %u in content", type->size,
                    type->alignment, declared->size, declared->alignment);
}

static tn_status compare_struct(const comparison *with, const tn_type *type, tn_shape shape) {
    comparison inner = {with->knowledge, with->log, shape};
    const tn_shape_record *declared = tn_shape_record_of(with->knowledge, shape);
    tn_status status = compare_names(&inner, type, declared->fields);
    TN_EACH_STATE_FIELD(field, type) {
        if (!status)
            status = compare_field(&inner, field->name, field, tn_find_field(with->knowledge, shape, field->name));
    }
    return status ? status : compare_layout(&inner, type, declared);
}

tn_status tn_check_type(const tn_knowledge *knowledge, const tn_type *type, const tn_log *log, tn_shape *shape) {
    *shape = (tn_shape){0};
    if (!type || !type->name) return tn_fail(log, TN_BAD_ARGUMENT, "a type has no name");
    tn_shape found = tn_find_shape(knowledge, type->name);
    if (!found.id) {
        tn_suggestion suggestion = {.typed = type->name};
        return tn_fail(log, TN_UNKNOWN_NAME, "the program uses '%s', and content declares no such shape%s", type->name,
                       tn_suggest_name(knowledge, TN_SHAPE_NAMES, &suggestion));
    }
    comparison with = {.knowledge = knowledge, .log = log};
    tn_status status = type->size ? compare_struct(&with, type, found) : TN_OK;
    if (!status) *shape = found;
    return status;
}

static tn_status check_being(const tn_knowledge *knowledge, const char *name, const tn_log *log) {
    if (!name) return tn_fail(log, TN_BAD_ARGUMENT, "a being in the contract has no name");
    if (tn_find_being(knowledge, name).id) return TN_OK;
    tn_suggestion suggestion = {.typed = name};
    return tn_fail(log, TN_UNKNOWN_NAME, "the program's header names the being '%s', which content no longer has%s",
                   name, tn_suggest_name(knowledge, TN_BEING_NAMES, &suggestion));
}

tn_status tn_check_contract(const tn_knowledge *knowledge, const tn_contract *contract, const tn_log *log) {
    if (!contract) return TN_OK;
    tn_status first = TN_OK;
    int reported = 0;
    for (int i = 0; i < contract->type_count + contract->being_count && reported < MOST_REPORTED; i++) {
        tn_shape shape;
        tn_status status = i < contract->type_count
                               ? tn_check_type(knowledge, contract->types[i], log, &shape)
                               : check_being(knowledge, contract->beings[i - contract->type_count], log);
        reported += status != TN_OK;
        if (!first) first = status;
    }
    return first;
}

tn_being tn_being_in_role_(const tn_knowledge *knowledge, tn_being being, uint64_t role_hash) {
    tn_concept role = {tn_map_get(&knowledge->names[TN_CONCEPT_NAMES], role_hash)};
    return tn_claims(knowledge, being, role) ? being : (tn_being){0};
}
