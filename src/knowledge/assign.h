// The one rule for assigning, which docs/content.md states. Each caller sets the fields that it was given, in its own
// spelling, and then tn_fill_defaults gives a value to each follower: a field whose default names another.
#ifndef TN_KNOWLEDGE_ASSIGN_H
#define TN_KNOWLEDGE_ASSIGN_H

#include "value_parse.h"

// Why a follower could not take its value.
typedef struct tn_refusal {
    const tn_field_record *field;
    uint32_t adjustments; // how many of the field's were begun
    tn_status status;
    tn_objection objection;
} tn_refusal;

typedef struct tn_assignment {
    const tn_catalog *catalog;
    tn_shape shape;
    void *value;        // with the given fields set
    const void *before; // the value before that; NULL when it is new, so that no follower has a value of its own
    tn_row_id row;      // that the value started from, or none
    bool is_bounded;    // min and max bind, as they do for content and the editor

    // Asked of followers only, each after the field that it names.
    bool (*is_given)(void *user, const tn_field_record *field);
    // The field is left as it was. This may be NULL, and need not return.
    void (*refuse)(void *user, const tn_refusal *refusal);
    void *user;
} tn_assignment;

// Returns false if a value was refused. It allocates nothing.
bool tn_fill_defaults(const tn_assignment *assignment);

// In `followers`, each after the field that it names.
static inline tn_range tn_followers_of(const tn_catalog *catalog, tn_shape shape) {
    return shape.id < catalog->followers_by_shape.count ? catalog->followers_by_shape.items[shape.id] : (tn_range){0};
}

// Applies TN_ADD or TN_SCALE to an integer, a number or one axis of a vector (in `number`). Only what is added to an
// integer is `operand.integer`. Does not check the bounds, since a later operator may bring the value back.
tn_status tn_apply_arithmetic(tn_site site, tn_verb verb, tn_bound operand, tn_value *value, tn_objection *objection);
// The number that the designer wrote, as near as a double comes: 0.1, not 0.100000001490116.
double tn_number_as_written(const tn_field_record *field, tn_value value);

// ---- Filling a catalog. Each returns false when memory runs out. ----

// Once the shape's fields have their `default_field`.
bool tn_index_followers(tn_catalog *catalog, tn_shape shape);
// Those of one field in one row are added together, in the order in which they apply.
bool tn_add_adjustment(tn_catalog *catalog, tn_adjustment_record adjustment);
// Builds both indexes anew, from the tables.
bool tn_index_defaults(tn_catalog *catalog);

#endif
