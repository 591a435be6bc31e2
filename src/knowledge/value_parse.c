// Whether a value fits a field, and the words for why not.
#include "value_parse.h"

#include "base/number.h"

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

static tn_wording quoted(const char *text, size_t length) {
    size_t shown = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
    while (shown > 0 && shown < length && (text[shown] & 0xC0) == 0x80) shown--;
    tn_wording quote;
    (void)snprintf(quote.text, sizeof quote.text, "'%.*s%s'", (int)shown, text, shown < length ? "..." : "");
    return quote;
}

static tn_status object_to_type(tn_site site, const char *given, const char *hint, tn_objection *objection) {
    const tn_type_info *type = tn_type_of(site.field);
    return object(site, objection, TN_WRONG_TYPE, "takes %s, not %s%s",
                  type->takes_for ? type->takes_for(&site).text : type->takes, given, hint);
}

tn_status tn_object_to_type(tn_site site, const char *given, tn_objection *objection) {
    return object_to_type(site, given, "", objection);
}

static bool is_key(tn_site site) {
    const tn_catalog *catalog = site.catalog;
    if (strcmp(tn_catalog_text(catalog, site.field->name), "key") != 0) return false;
    for (uint32_t i = 0; i < catalog->fields.count; i++) {
        const tn_field_record *map = &catalog->fields.items[i];
        if (map->type == TN_MAP && map->item < catalog->fields.count &&
            catalog->fields.items[map->item].record.id == site.shape.id)
            return true;
    }
    return false;
}

tn_status tn_object_to_size(tn_site site, const char *given, tn_objection *objection) {
    // A map's `min` and `max` are its values', so nothing widens its keys.
    if (site.field->size == sizeof(int32_t) && is_key(site)) {
        return object(site, objection, TN_OUT_OF_RANGE,
                      "cannot hold %s: an integer key runs from -2147483648 to "
                      "2147483647; use text keys for more",
                      given);
    }
    return object(site, objection, TN_OUT_OF_RANGE, "cannot hold %s: %s", given,
                  tn_type_of(site.field)->range(site.field));
}

tn_status tn_check_characters(tn_site site, size_t length, tn_objection *objection) {
    if (length < site.field->size) return TN_OK;
    return object(site, objection, TN_OUT_OF_RANGE, "has room for %u bytes and the zero that ends them, not for %u",
                  site.field->size - 1, (unsigned)length);
}

tn_status tn_object_to_bound(tn_site site, bool is_low, tn_value value, tn_objection *objection) {
    return object(site, objection, TN_OUT_OF_RANGE, "must be at %s %s, not %s", is_low ? "least" : "most",
                  tn_format_bound(site.field, is_low ? site.field->min : site.field->max).text,
                  tn_type_of(site.field)->format(value).text);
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

static tn_status object_to_text(tn_site site, const char *text, size_t length, tn_objection *objection) {
    char typed[LONGEST_QUOTE];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)(length < sizeof typed ? length : sizeof typed), text);
    tn_suggestion suggestion = {.typed = typed};
    for (uint32_t i = 0; i < site.field->words.count; i++) {
        tn_consider(&suggestion, tn_word_in(site.catalog, site.field, (int32_t)i));
    }
    return object_to_type(site, quoted(text, length).text, tn_suggestion_text(&suggestion), objection);
}

tn_status tn_parse_scalar(tn_site site, const char *text, size_t length, tn_value *value, tn_objection *objection) {
    const tn_type_info *type = tn_type_of(site.field);
    *value = (tn_value){.axes = {0}};
    tn_parsed parsed = type->parse ? type->parse(&site, text, length, value) : TN_NOT_A_NUMBER;
    if (parsed == TN_PARSED) return TN_OK;
    if (parsed == TN_TOO_LARGE) return tn_object_to_size(site, quoted(text, length).text, objection);
    return object_to_text(site, text, length, objection);
}

tn_status tn_parse_colour_axes(tn_site site, const char *text, tn_value *value, tn_objection *objection) {
    static const char digits[] = "0123456789abcdef";
    size_t length = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + length] || (length != 3 && length != 4 && length != 6 && length != 8)) {
        return object(site, objection, TN_WRONG_TYPE, "takes a colour as #rrggbb or #rrggbbaa, not %s",
                      quoted(text, strlen(text)).text);
    }
    size_t width = length > 4 ? 2 : 1;
    *value = (tn_value){.axes = {1, 1, 1, 1}};
    for (size_t i = 0; i < length / width; i++) {
        ptrdiff_t high = strchr(digits, tn_fold_case(text[1 + i * width])) - digits;
        ptrdiff_t low = strchr(digits, tn_fold_case(text[(i + 1) * width])) - digits;
        value->axes[i] = (float)(high * 16 + low) / 255.0F;
    }
    if (tn_axis_count(site.field) == 4 || value->axes[3] == 1) return TN_OK;
    return object(site, objection, TN_WRONG_TYPE, "has no room for the opacity of %s; declare it as a vector4",
                  quoted(text, strlen(text)).text);
}

tn_status tn_convert_number(tn_site site, double number, tn_value *value, tn_objection *objection) {
    const tn_type_info *type = tn_type_of(site.field);
    *value = (tn_value){.axes = {0}};
    tn_parsed parsed = TN_NOT_A_NUMBER;
    if (type->from_number && !isnan(number))
        parsed = isinf(number) ? TN_TOO_LARGE : type->from_number((tn_any_number){.as.number = number}, value);
    if (parsed == TN_PARSED) return TN_OK;
    float shown = fabs(number) >= TN_FLOAT_LIMIT ? copysignf(INFINITY, number < 0 ? -1.0F : 1.0F) : (float)number;
    if (parsed != TN_TOO_LARGE) return tn_object_to_type(site, tn_format_number(shown).text, objection);
    return tn_object_to_size(site, isinf(shown) ? "so large a value" : tn_format_number(shown).text, objection);
}

tn_status tn_convert_value(tn_site site, const tn_field_record *from, tn_value *value, tn_objection *objection) {
    if (from->type == site.field->type) return TN_OK;
    return tn_convert_number(site, tn_as_double(tn_type_of(from)->to_number(*value)), value, objection);
}

tn_status tn_check_bounds(tn_site site, tn_value value, tn_objection *objection) {
    const tn_type_info *type = tn_type_of(site.field);
    return type->check ? type->check(&site, value, objection) : TN_OK;
}

tn_parsed tn_parse_bound(tn_site site, const char *text, size_t length, tn_bound *bound) {
    const tn_type_info *type = tn_type_of(site.field);
    tn_value value = {.axes = {0}};
    tn_parsed parsed = type->parse(&site, text, length, &value);
    *bound = type->to_number(value).as;
    return type->traits & TN_IS_UNSIGNED && value.integer < 0 ? TN_TOO_LARGE : parsed;
}

tn_number_text tn_format_bound(const tn_field_record *field, tn_bound bound) {
    const tn_type_info *type = tn_type_of(field);
    tn_value value = {.axes = {0}};
    if (type->from_number((tn_any_number){bound, tn_field_has(field, TN_IS_WHOLE)}, &value) == TN_PARSED)
        return type->format(value);
    return tn_format_number(bound.number < 0 ? -INFINITY : INFINITY);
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
