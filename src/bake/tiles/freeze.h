// A scene's tile layers, from the document to the catalog.
#ifndef TN_BAKE_TILES_FREEZE_H
#define TN_BAKE_TILES_FREEZE_H

#include "bake/read/document.h"
#include "knowledge/catalog.h"

// How tile layers get ids for their images. `find` returns none after reporting why.
//
// With `file` NULL, `path` is a scalar to be treated as the value of an asset field. Otherwise it names an image of a
// Tiled map, which is known to lie at `file`; its text is then relative, has no "..", and is unique in its package.
typedef struct tn_asset_finder {
    tn_asset (*find)(void *user, const tn_node *path, const char *file);
    void *user;
} tn_asset_finder;

// Checks a scene's tile layers, adds them to the catalog, and sets all that `scene` says of tiles and of its look.
//
// `written` holds the value of the scene's `$tiles` key, if it has one, and then that of each of its patches, in load
// order. A later layer replaces an earlier one of the same name, and `LAYER: $remove` drops it. Returns false when it
// reported an error.
bool tn_freeze_tiles(tn_document *document, const tn_node *const *written, uint32_t count, tn_asset_finder assets,
                     tn_catalog *catalog, tn_scene_record *scene);

#endif
