// Names and what they stand for. A name matches in any case of its ASCII letters, with spaces around it, and in any
// normal form.
#ifndef TN_BAKE_COMMON_NAMES_H
#define TN_BAKE_COMMON_NAMES_H

#include "baking.h"

// The fixed namespaces. Shapes share theirs with concepts.
enum { TN_SHAPE_SPACE, TN_BEING_SPACE, TN_SCENE_SPACE, TN_PACKAGE_SPACE, TN_FIXED_SPACES };

static inline uint32_t tn_new_space(tn_baking *bake) {
    return TN_FIXED_SPACES + bake->spaces++;
}

// `meaning` is not 0: it is usually 1 + an index.
bool tn_add_name(tn_baking *bake, uint32_t space, const tn_spelling *name, uint32_t meaning);
// 0 when the name means nothing.
uint32_t tn_look_up(tn_baking *bake, uint32_t space, const tn_spelling *typed);
uint32_t tn_look_up_text(tn_baking *bake, uint32_t space, tn_piece typed);

typedef enum tn_name_rule {
    TN_IDENTIFIER, // letters of any script, digits and _
    TN_PROPER_NAME // any text but `none` that does not start with $
} tn_name_rule;

// The name that `key` defines, without the spaces around it. NULL after reporting that `what` cannot have that name.
const tn_spelling *tn_new_name(tn_baking *bake, const tn_node *key, tn_name_rule rule, const char *what);
// Reports that `key` defines again what `earlier` did. `remedy` ends the message.
void tn_refuse_duplicate(tn_baking *bake, const tn_node *key, const tn_node *earlier, const char *remedy);
// Warns when `typed` is not exactly `name`.
void tn_check_spelling(tn_baking *bake, const tn_node *typed, const char *name);
// Adds the earlier names in `was`, which may be NULL, to the catalog's indexes. No two in one space may be the same.
tn_range tn_publish_earlier_names(tn_baking *bake, const tn_node *was, uint32_t space);

// Each of these finds what a scalar names, for `package` to use. It gives NULL after reporting why not.
tn_being_plan *tn_use_being(tn_baking *bake, const tn_node *name, uint32_t package);
tn_definition *tn_use_scene(tn_baking *bake, const tn_node *name, uint32_t package);
tn_shape_plan *tn_use_concept(tn_baking *bake, const tn_node *name, uint32_t package);
// Takes an aspect, and with `or_component` a component too.
tn_shape_plan *tn_use_aspect(tn_baking *bake, const tn_node *name, uint32_t package, bool or_component);
tn_field_plan *tn_use_field(tn_baking *bake, const tn_node *name, const tn_shape_plan *shape);
// As tn_use_being, but refuses an abstract one.
tn_being_plan *tn_use_concrete_being(tn_baking *bake, const tn_node *name, uint32_t package);

// These report nothing.
tn_shape_plan *tn_shape_named(tn_baking *bake, const tn_spelling *name);
tn_shape_plan *tn_builtin_shape(tn_baking *bake, const char *name);
tn_field_plan *tn_field_named(tn_baking *bake, const tn_shape_plan *shape, const tn_spelling *name);
tn_being_plan *tn_being_named(tn_baking *bake, const tn_spelling *name);
// What a misspelt name was probably meant to be.
const tn_shape_plan *tn_nearest_shape(tn_baking *bake, const tn_spelling *typed, bool concept);
const tn_field_plan *tn_nearest_field(const tn_shape_plan *shape, const tn_spelling *typed);
const tn_definition *tn_nearest_definition(tn_baking *bake, uint32_t space, const tn_spelling *typed);

// "; did you mean 'max'?", or "" for NULL.
tn_phrase tn_did_you_mean(const tn_spelling *name);

// Gives the concrete beings, or the scenes, their ids, in order of name. Fills the empty `by_id` with their indexes.
bool tn_number_definitions(tn_baking *bake, uint32_t space, tn_indexes *by_id);

static inline tn_definition *tn_definition_at(tn_baking *bake, uint32_t space, uint32_t index) {
    return space == TN_BEING_SPACE ? &bake->beings.items[index].definition : &bake->scenes.items[index];
}

#endif
