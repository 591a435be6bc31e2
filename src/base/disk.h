// The disk as a file system. Nothing else in the library touches it.
#ifndef TN_BASE_DISK_H
#define TN_BASE_DISK_H

#include "array.h"

#include <tenet/files.h>

// As the disk's `read`, but straight into the array, which spares a large pack a copy. It stops once it has more than
// `most_bytes`, and leaves room for one byte more.
int tn_read_from_disk(const tn_allocator *allocator, const char *path, size_t most_bytes, tn_bytes *contents);

// As fopen for writing, for what is too long to write in one piece. Like the disk's `write`, it adds to an output such
// as /dev/stdout, and does not empty it.
FILE *tn_stream_to_disk(const char *path);

// Whether Windows keeps this name for a device, on whatever system this runs. The name ends at a dot or a slash.
bool tn_is_device_name(const char *name);

#endif
