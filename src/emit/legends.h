// A scene's tile layers, written back as rows and a legend. A Tiled map's layers stay Tiled's, and are left out.
#ifndef TN_EMIT_LEGENDS_H
#define TN_EMIT_LEGENDS_H

#include "base/json.h"
#include "knowledge/knowledge.h"

bool tn_has_legend_layers(const tn_catalog *catalog, tn_scene scene);
// Adds the member `$tiles` to a scene's object.
void tn_put_legend_layers(tn_json *json, const tn_knowledge *knowledge, tn_scene scene);

#endif
