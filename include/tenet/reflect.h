// Reflection: what shapes, fields and beings there are, for tools and for bindings to other languages.
//
// Ids run from 1 with no gaps, so list shapes, concepts or beings by counting until a name is NULL. These functions
// allocate nothing, what they point at lasts as long as the Knowledge, and any thread may call them.
#ifndef TENET_REFLECT_H
#define TENET_REFLECT_H

#include "step.h"

// A field of a shape, or the item of a list, an array or a map. Zero is none.
typedef struct tn_field_id {
    uint32_t id;
} tn_field_id;

typedef struct tn_shape_info {
    const char *name, *doc; // a record with no name of its own is "Shape.field"
    tn_shape_kind kind;
    uint32_t size, alignment;
    const void *defaults;    // a whole value
    tn_field_id first_field; // the others have the ids that follow
    int field_count;
    bool is_sparse, is_watched;
} tn_shape_info;

// All zero for an id that is no shape's.
TN_API tn_shape_info tn_describe_shape(const tn_knowledge *knowledge, tn_shape shape);

typedef struct tn_field_info {
    const char *name, *doc;
    tn_field_type type;    // the exact one, such as TN_PRECISE or TN_UNSIGNED
    uint32_t offset, size; // from the start of the shape or the record; an item's offset is 0
    uint32_t capacity;     // of a TN_BOUNDED, or the length of a TN_FIXED_ARRAY
    int word_count;        // of a TN_WORD
    tn_field_id item;      // of a list, an array or a map
    tn_shape record;       // of a TN_RECORD
    tn_concept role;       // of a TN_REF; none takes any being
} tn_field_info;

// All zero for an id that is no field's.
TN_API tn_field_info tn_describe_field(const tn_knowledge *knowledge, tn_field_id field);
// `index` counts from 0. Past the last word, the name is NULL.
TN_API tn_word tn_word_at(const tn_knowledge *knowledge, tn_field_id field, int index);

// NULL for an id that is no concept's.
TN_API const char *tn_concept_name(const tn_knowledge *knowledge, tn_concept role);

// These two return how many there are, and put the first `capacity` of them, by ascending id, in the caller's
// `shapes`, which may be NULL for a capacity of 0.

// The aspects of a being, whose values tn_being_aspect gives.
TN_API int tn_aspects_of(const tn_knowledge *knowledge, tn_being being, tn_shape *shapes, int capacity);
// Those of an entity's components that the step may read, which for a reader, a writer or exclusive code is all. An
// entity that is gone has none. Call it on the thread that has the step.
TN_API int tn_components_of(const tn_step *step, tn_entity entity, tn_shape *shapes, int capacity);

#endif
