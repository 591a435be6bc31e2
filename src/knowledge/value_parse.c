// Whether a value fits a field, and the words for why not.
#include "value_parse.h"

#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LONGEST_QUOTE = 80 };

// The message starts with the field's name, as "Health.max ".
TN_PRINTF(4, 5)
static tn_status object(tn_site site, tn_objection *objection, tn_status status, const char *format, ...) {
    const tn_catalog *catalog = site.catalog;
    int used = snprintf(objection->message, sizeof objection->message, "%.100s.%.100s ",
                        tn_catalog_text(catalog, catalog->shapes.items[site.shape.id].name),
                        tn_catalog_text(catalog, site.field->name));
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(objection->message + used, sizeof objection->message - (size_t)used, format, arguments);
    va_end(arguments);
    return status;
}

typedef struct phrase {
    char text[200];
} phrase;

static phrase quoted(const char *text, size_t length) {
    size_t shown = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
    while (shown > 0 && shown < length && (text[shown] & 0xC0) == 0x80) shown--;
    phrase quote;
    (void)snprintf(quote.text, sizeof quote.text, "'%.*s%s'", (int)shown, text, shown < length ? "..." : "");
    return quote;
}

static phrase choice_of_words(tn_site site) {
    phrase choice = {"one of"};
    for (uint32_t i = 0; i < site.field->words.count; i++) {
        const char *word = tn_word_in(site.catalog, site.field, (int32_t)i);
        size_t used = strlen(choice.text);
        bool fits = used + strlen(word) + sizeof " |  | ..." < sizeof choice.text;
        (void)snprintf(choice.text + used, sizeof choice.text - used, "%s%s", i ? " | " : " ", fits ? word : "...");
        if (!fits) break;
    }
    return choice;
}

static phrase what_it_takes(tn_site site) {
    phrase vector;
    switch (site.field->type) {
    case TN_NUMBER: return (phrase){"a number"};
    case TN_INTEGER: return (phrase){"a whole number"};
    case TN_FLAG: return (phrase){"true or false"};
    case TN_TEXT: return (phrase){"text"};
    case TN_WORD: return choice_of_words(site);
    case TN_REF: return (phrase){"the name of a being"};
    case TN_ENTITY: return (phrase){"an entity"};
    case TN_ASSET: return (phrase){"the path of an asset"};
    case TN_RECORD: return (phrase){"a map of fields for each item"};
    case TN_VECTOR:
        (void)snprintf(vector.text, sizeof vector.text, "a list of %u numbers", tn_axis_count(site.field));
        return vector;
    default: return (phrase){"a list"};
    }
}

tn_status tn_object_to_type(tn_site site, const char *given, tn_objection *objection) {
    return object(site, objection, TN_WRONG_TYPE, "takes %s, not %s", what_it_takes(site).text, given);
}

tn_status tn_object_to_role(tn_site site, const char *being, tn_objection *objection) {
    return object(site, objection, TN_WRONG_ROLE, "takes a being that claims %s, and %s does not",
                  tn_catalog_text(site.catalog, site.catalog->concepts.items[site.field->role.id].name),
                  quoted(being, strlen(being)).text);
}

tn_status tn_object_to_field(const tn_catalog *catalog, tn_shape shape, const char *name, tn_objection *objection) {
    const tn_shape_record *record = &catalog->shapes.items[shape.id];
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < record->fields.count; i++) {
        tn_consider(&suggestion, tn_catalog_text(catalog, catalog->fields.items[record->fields.first + i].name));
    }
    (void)snprintf(objection->message, sizeof objection->message, "%.100s has no field %s%s",
                   tn_catalog_text(catalog, record->name), quoted(name, strlen(name)).text,
                   tn_suggestion_text(&suggestion));
    return TN_UNKNOWN_FIELD;
}

bool tn_same_but_case(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++) {
        if (!word[i] || tn_fold_case(text[i]) != tn_fold_case(word[i])) return false;
    }
    return !word[length];
}

bool tn_parse_flag(const char *text, size_t length, bool *flag) {
    static const char spellings[][6] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < TN_COUNT_OF(spellings); i++) {
        if (!tn_same_but_case(text, length, spellings[i])) continue;
        *flag = i % 2;
        return true;
    }
    return false;
}

static tn_status parse_word(tn_site site, const char *text, size_t length, tn_value *value, tn_objection *objection) {
    for (value->word = 0; (uint32_t)value->word < site.field->words.count; value->word++) {
        if (tn_same_but_case(text, length, tn_word_in(site.catalog, site.field, value->word))) return TN_OK;
    }
    char typed[LONGEST_QUOTE];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)(length < sizeof typed ? length : sizeof typed), text);
    tn_suggestion suggestion = {.typed = typed};
    for (uint32_t i = 0; i < site.field->words.count; i++) {
        tn_consider(&suggestion, tn_word_in(site.catalog, site.field, (int32_t)i));
    }
    return object(site, objection, TN_WRONG_TYPE, "takes %s, not %s%s", choice_of_words(site).text,
                  quoted(text, length).text, tn_suggestion_text(&suggestion));
}

static tn_status object_to_size(tn_site site, const char *given, tn_objection *objection) {
    const char *room = "a number holds up to about 3.4e38";
    if (site.field->type == TN_INTEGER) {
        room = site.field->size == sizeof(int64_t)
                   ? "it runs from -9223372036854775808 to 9223372036854775807"
                   : "it runs from -2147483648 to 2147483647, unless its min or max is beyond those";
    }
    return object(site, objection, TN_OUT_OF_RANGE, "cannot hold %s: %s", given, room);
}

tn_status tn_parse_scalar(tn_site site, const char *text, size_t length, tn_value *value, tn_objection *objection) {
    *value = (tn_value){.axes = {0}};
    tn_parsed parsed = TN_NOT_A_NUMBER;
    switch (site.field->type) {
    case TN_NUMBER:
    case TN_VECTOR: parsed = tn_parse_float(text, length, &value->number); break;
    case TN_INTEGER: parsed = tn_parse_integer(text, length, &value->integer); break;
    case TN_FLAG: parsed = tn_parse_flag(text, length, &value->flag) ? TN_PARSED : TN_NOT_A_NUMBER; break;
    case TN_WORD: return parse_word(site, text, length, value, objection);
    default: break;
    }
    if (parsed == TN_PARSED) return TN_OK;
    if (parsed == TN_TOO_LARGE) return object_to_size(site, quoted(text, length).text, objection);
    return tn_object_to_type(site, quoted(text, length).text, objection);
}

tn_status tn_convert_number(tn_site site, double number, tn_value *value, tn_objection *objection) {
    *value = (tn_value){.axes = {0}};
    uint32_t type = site.field->type;
    // Past this, a double rounds to a float's infinity.
    const double float_limit = 0x1.ffffffp127;
    float shown = fabs(number) >= float_limit ? copysignf(INFINITY, number < 0 ? -1.0F : 1.0F) : (float)number;
    bool numeric = type == TN_NUMBER || type == TN_VECTOR || (type == TN_INTEGER && number == floor(number));
    if (!numeric || isnan(number)) return tn_object_to_type(site, tn_format_number(shown).text, objection);
    if (type == TN_INTEGER ? number < -0x1p63 || number >= 0x1p63 : isinf(shown)) {
        return object_to_size(site, isinf(shown) ? "so large a value" : tn_format_number(shown).text, objection);
    }
    if (type == TN_INTEGER) {
        value->integer = (int64_t)number;
    } else {
        value->number = shown;
    }
    return TN_OK;
}

static tn_status check_integer(tn_site site, int64_t integer, tn_objection *objection) {
    const tn_field_record *field = site.field;
    bool low = field->flags & TN_FIELD_HAS_MIN && integer < field->min.integer;
    if (low || (field->flags & TN_FIELD_HAS_MAX && integer > field->max.integer)) {
        return object(site, objection, TN_OUT_OF_RANGE, "must be at %s %" PRId64 ", not %" PRId64,
                      low ? "least" : "most", low ? field->min.integer : field->max.integer, integer);
    }
    if (field->size == sizeof(int64_t) || (integer >= INT32_MIN && integer <= INT32_MAX)) return TN_OK;
    char given[24];
    (void)snprintf(given, sizeof given, "%" PRId64, integer);
    return object_to_size(site, given, objection);
}

tn_status tn_check_bounds(tn_site site, tn_value value, tn_objection *objection) {
    const tn_field_record *field = site.field;
    if (field->type == TN_INTEGER) return check_integer(site, value.integer, objection);
    if (field->type != TN_NUMBER && field->type != TN_VECTOR) return TN_OK;
    for (uint32_t i = 0; i < tn_axis_count(field); i++) {
        bool low = field->flags & TN_FIELD_HAS_MIN && value.axes[i] < field->min.number;
        if (!low && !(field->flags & TN_FIELD_HAS_MAX && value.axes[i] > field->max.number)) continue;
        return object(site, objection, TN_OUT_OF_RANGE, "must be at %s %s, not %s", low ? "least" : "most",
                      tn_format_number((float)(low ? field->min.number : field->max.number)).text,
                      tn_format_number(value.axes[i]).text);
    }
    return TN_OK;
}

tn_status tn_parse_ref(const tn_knowledge *knowledge, tn_site site, const char *name, tn_value *value,
                       tn_objection *objection) {
    *value = (tn_value){.axes = {0}};
    value->being = tn_find_being(knowledge, name);
    if (!value->being.id) {
        tn_suggestion suggestion = {.typed = name};
        return object(site, objection, TN_UNKNOWN_NAME, "takes the name of a being, and there is no %s%s",
                      quoted(name, strlen(name)).text, tn_suggest_name(knowledge, TN_BEING_NAMES, &suggestion));
    }
    bool fits = !site.field->role.id || tn_claims(knowledge, value->being, site.field->role);
    return fits ? TN_OK : tn_object_to_role(site, name, objection);
}
