// The stages that settle shapes and concepts.
#ifndef TN_BAKE_SHAPES_STAGES_H
#define TN_BAKE_SHAPES_STAGES_H

#include "bake/common/baking.h"

// Reads the declarations of shapes.
void tn_declare_shapes(tn_baking *bake);
// Settles what declarations leave to use: inferred aspects, and the axes of vectors.
void tn_infer_types(tn_baking *bake);
// Numbers shapes and concepts, and lays out their fields.
void tn_lay_out_shapes(tn_baking *bake);

#endif
