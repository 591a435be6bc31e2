// Tidying a path, and finding a file whose name is stored in another normal form than it was written in.
#ifndef TN_BAKE_READ_PATHS_H
#define TN_BAKE_READ_PATHS_H

#include "document.h"

// Each name in `path`, from the offset `start` on, as the file system spells it. One that is there as written, or is
// not there in any form, stays as it is. The result lasts as long as the document and `path` do. NULL, reported, when
// memory runs out.
const char *tn_stored_path(tn_document *document, const char *path, size_t start);
// Drops each "." and each folder that ".." leaves, in place.
void tn_simplify_path(char *path);

#endif
