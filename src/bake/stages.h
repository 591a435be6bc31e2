// The stages of a bake, in the order in which they run.
#ifndef TN_BAKE_STAGES_H
#define TN_BAKE_STAGES_H

#include "baking.h"

// Lists the files of each package, reads the manifests, and brings in the built-in packages that they require.
void tn_find_packages(tn_baking *bake);
// Puts the packages in load order, and works out what each may use.
void tn_order_packages(tn_baking *bake);
// Reads content into documents, and scripts into the catalog.
void tn_read_packages(tn_baking *bake);
// Gives every definition its name, and every patch its target.
void tn_gather_definitions(tn_baking *bake);
// Reads the declarations of shapes.
void tn_declare_shapes(tn_baking *bake);
// Settles what declarations leave to use: inferred aspects, and the axes of vectors.
void tn_survey_uses(tn_baking *bake);
// Numbers shapes and concepts, and lays out their fields.
void tn_lay_out_shapes(tn_baking *bake);
// Finds each being's prototypes, and numbers the beings.
void tn_trace_lineage(tn_baking *bake);
// Reads each field's default.
void tn_settle_defaults(tn_baking *bake);
// Merges each being, and writes its row.
void tn_resolve_beings(tn_baking *bake);
// Writes the rows of scenes' placements, and of beings' children.
void tn_resolve_placements(tn_baking *bake);
// Checks what could not be told before every being was merged.
void tn_check_uses(tn_baking *bake);
// Turns the beings that are states into tables, and checks the sensors.
void tn_compile_states(tn_baking *bake);
// Writes what the manifests say into the catalog.
void tn_apply_manifests(tn_baking *bake);

#endif
