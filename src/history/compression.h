// zstd frames. A build without zstd writes frames whose blocks are stored as they are, which any build can read, and
// reads only those.
#ifndef TN_HISTORY_COMPRESSION_H
#define TN_HISTORY_COMPRESSION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

size_t tn_most_compressed_size(size_t size);
// `frame` has that much room. Returns its size, or 0 when memory runs out.
size_t tn_compress(uint8_t *frame, const uint8_t *bytes, size_t size);

// Whether the frame says that it holds this many bytes.
bool tn_frame_holds(const uint8_t *frame, size_t frame_size, size_t size);
// Returns whether it held exactly `size`.
bool tn_decompress(uint8_t *bytes, size_t size, const uint8_t *frame, size_t frame_size);
// Ends the message about a frame that could not be read.
const char *tn_other_cause_of_refusal(void);

#endif
