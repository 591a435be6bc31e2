// Reading a file by its ending.
#ifndef TN_BAKE_PACKAGES_FORMATS_H
#define TN_BAKE_PACKAGES_FORMATS_H

#include "bake/read/document.h"

// Whether tn_read_document knows the ending of `file->path`, in any case. A map's .tsx, .tsj, .tx and .tj are not read
// by themselves.
bool tn_is_content_file(const tn_file_desc *file);
// Whether it is a Tiled map, and so brings in the `stage` package.
bool tn_is_map_file(const tn_file_system *fs, const char *path, const tn_memory_file *memory);

// Reads one file, and returns a list of its documents: one, except that YAML may have several and an empty file has
// none. Whatever the format, each is as in YAML: {beings: ...} for a sheet or a .prefab, {scenes: ...} for a map.
// Returns NULL when the file is too broken to use. A lesser mistake, such as a repeated key, is reported and left out.
const tn_node *tn_read_document(tn_document *document, const tn_file_desc *file);

#endif
