// A scene's tile layers, written back as rows and a legend. A Tiled map's layers stay Tiled's, and are left out.
#ifndef TN_BAKE_EMIT_LEGENDS_H
#define TN_BAKE_EMIT_LEGENDS_H

#include "base/buffer.h"
#include "knowledge/knowledge.h"

bool tn_has_legend_layers(const tn_catalog *catalog, tn_scene scene);
// Puts the value of `$tiles`, in JSON, for a key that is indented by `indent` spaces.
void tn_put_legend_layers(tn_buffer *out, const tn_knowledge *knowledge, tn_scene scene, int indent);

#endif
