// Whether a value fits a field, and the words for why not. The bake, scripts and the edit API share them.
#ifndef TN_KNOWLEDGE_VALUE_PARSE_H
#define TN_KNOWLEDGE_VALUE_PARSE_H

#include "knowledge.h"
#include "value.h"

// The field that a value is meant for. It may be the item of a list, at any depth, in that shape.
typedef struct tn_site {
    const tn_catalog *catalog;
    tn_shape shape;
    const tn_field_record *field;
} tn_site;

// Each function below returns a status and, unless it is TN_OK, fills this with a whole message.
typedef struct tn_objection {
    char message[512];
} tn_objection;

// Reads a number, an integer, a flag, a word or one axis of a vector (into `number`). Does not check the bounds.
tn_status tn_parse_scalar(tn_site site, const char *text, size_t length, tn_value *value, tn_objection *objection);

// Whether the field is a vector that can hold a colour, and the text is meant as one.
static inline bool tn_means_colour(const tn_field_record *vector, const char *text) {
    return *text == '#' && tn_axis_count(vector) > 2;
}

// Reads #rgb, #rgba, #rrggbb or #rrggbbaa as parts from 0 to 1. Does not check the bounds.
tn_status tn_parse_colour_axes(tn_site site, const char *text, tn_value *value, tn_objection *objection);

// Converts for a number field, an integer field or one axis of a vector (into `number`). An integer field takes 3.0
// and refuses 2.5. Does not check the bounds.
tn_status tn_convert_number(tn_site site, double number, tn_value *value, tn_objection *objection);

// Turns a value of the field `from` into one for the site's. Both are numeric. Does not check the bounds.
tn_status tn_convert_value(tn_site site, const tn_field_record *from, tn_value *value, tn_objection *objection);

// Checks `min`, `max` and the width of an integer. A value of a type that has no bounds passes.
tn_status tn_check_bounds(tn_site site, tn_value value, tn_objection *objection);

// Checks that a field that has characters has room for so many.
tn_status tn_check_characters(tn_site site, size_t length, tn_objection *objection);

// A `min` or a `max` of a field whose type has bounds, from text and to it.
tn_parsed tn_parse_bound(tn_site site, const char *text, size_t length, tn_bound *bound);
tn_number_text tn_format_bound(const tn_field_record *field, tn_bound bound);

// Finds the being for a ref field, and checks its role.
tn_status tn_parse_ref(const tn_knowledge *knowledge, tn_site site, const char *name, tn_value *value,
                       tn_objection *objection);

// "Health.max takes a number, not ...". `given` ends the sentence, as "a table" does. Returns TN_WRONG_TYPE.
tn_status tn_object_to_type(tn_site site, const char *given, tn_objection *objection);
// These say that a number is too large for the field, or beyond its `min` or its `max`. They return TN_OUT_OF_RANGE.
tn_status tn_object_to_size(tn_site site, const char *given, tn_objection *objection);
tn_status tn_object_to_bound(tn_site site, bool is_low, tn_value value, tn_objection *objection);
// Says that the being of this name lacks the field's role. Returns TN_WRONG_ROLE.
tn_status tn_object_to_role(tn_site site, const char *being, tn_objection *objection);
// Says that the shape has no such field, and suggests one. Returns TN_UNKNOWN_FIELD.
tn_status tn_object_to_field(const tn_catalog *catalog, tn_shape shape, const char *name, tn_objection *objection);

// Reads true/false, yes/no, on/off or 1/0, in any case.
bool tn_parse_flag(const char *text, size_t length, bool *flag);
// Whether `text` is `word`, but for the case of ASCII letters.
bool tn_same_but_case(const char *text, size_t length, const char *word);

#endif
