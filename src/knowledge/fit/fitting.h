// One call of tn_fit_knowledge in progress. Each stage reports its own mistakes, and leaves the first in `status`.
#ifndef TN_KNOWLEDGE_FIT_FITTING_H
#define TN_KNOWLEDGE_FIT_FITTING_H

#include "base/report.h"
#include "knowledge/contract.h"
#include "knowledge/value.h"

typedef struct tn_fitting {
    const tn_fit_desc *desc;
    const tn_catalog *base; // or NULL
    tn_catalog catalog;
    tn_status status;
    TN_ARRAY(const tn_type *) structs; // by shape of the base: what describes it, or NULL
    tn_map slices;                     // from an item's field and an old slice to the new one
} tn_fitting;

// ---- fitting.c ----

// Returns `succeeded`, and fails the fit if that is false.
bool tn_fit_has_room(tn_fitting *fit, bool succeeded);
#define tn_fit_keep(fit, array, ...) tn_fit_has_room(fit, tn_array_push(&(fit)->catalog.allocator, array, __VA_ARGS__))
// The message of the second starts "the struct Type.member ".
void tn_refuse_fit(tn_fitting *fit, tn_status status, const char *format, ...) TN_PRINTF(3, 4);
void tn_refuse_struct(tn_fitting *fit, const char *type, const char *member, const char *format, ...) TN_PRINTF(4, 5);

tn_text tn_fit_text(tn_fitting *fit, const char *text);
// Each gives none for a name that is absent, or NULL.
tn_shape tn_fitted_shape(const tn_fitting *fit, const char *name);
tn_concept tn_fitted_concept(const tn_fitting *fit, const char *name);

// ---- soundness.c ----

// Whether each description fits its member, and the struct is within the limits. All that follows counts on it.
bool tn_is_sound_struct(tn_fitting *fit, const tn_type *type);

// ---- gaps.c ----

// TN_SHAPE_HAS_HANDLES and TN_SHAPE_HAS_GAPS.
uint32_t tn_undescribed_flags(const tn_type *type);
// For the shape's `undescribed`.
tn_range tn_list_undescribed(tn_fitting *fit, const tn_type *type);

// ---- shapes.c ----

// Gives a shape of the base the struct's layout.
void tn_fit_shape(tn_fitting *fit, tn_shape shape, const tn_type *type);
tn_shape tn_add_described_shape(tn_fitting *fit, const tn_type *type, const char *name, tn_shape_kind kind);
void tn_check_shared_records(tn_fitting *fit);
void tn_watch_listed_shapes(tn_fitting *fit);

// ---- values.c ----

// Writes the struct's own defaults, or else those of the structs in it.
void tn_write_struct_defaults(const tn_type *type, uint8_t *to);
// Refuses an id or a handle in a value that the program made, which can stand for nothing yet.
void tn_refuse_ids(tn_fitting *fit, const char *shape, const tn_field_record *field, const uint8_t *at);
// Lays out the base's defaults and rows again.
void tn_move_base_values(tn_fitting *fit);

// ---- concepts.c ----

// Before the shapes, whose refs name them, and after, since they reveal shapes.
void tn_name_concepts(tn_fitting *fit);
void tn_fill_concepts(tn_fitting *fit);
// The shape of a type that `user` lists, whose kind is at most `last_kind`. None after a mistake.
tn_shape tn_listed_shape(tn_fitting *fit, const tn_type *type, tn_shape_kind last_kind, const char *user);

// ---- beings.c ----

void tn_add_declared_beings(tn_fitting *fit);

#endif
