// Zips, to and from memory. minizip takes its own memory from the C library.
#ifndef TN_ARCHIVE_ZIP_H
#define TN_ARCHIVE_ZIP_H

#include "bundle.h"

#include <tenet/diagnostic.h>

// The size holds for the zip, and for all of its files together once they are unpacked.
enum { TN_MOST_ZIP_SIZE = 256 * 1024 * 1024, TN_MOST_ZIP_FILES = 20000 };

// Adds a zip's files to the bundle, below `folder`, which is also what messages call it. Nothing in the zip is trusted:
// one that is damaged, is past a limit or has a path that leads out is refused. Some files may have been added by then.
tn_status tn_unzip(const tn_bytes *zip, const char *folder, tn_bundle *bundle, const tn_log *log);

// Fills the empty array `zip`, which the caller frees whatever happens. The same files give the same bytes, and the
// last are those of `comment`. False when memory runs out, or the zip would reach 4 GiB.
bool tn_zip(const tn_bundle *bundle, const char *comment, tn_bytes *zip);

#endif
