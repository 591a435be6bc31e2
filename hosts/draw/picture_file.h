// Decoding a picture's file.
#ifndef TN_DRAW_PICTURE_FILE_H
#define TN_DRAW_PICTURE_FILE_H

#include "base/array.h"

#include <tenet/diagnostic.h>

enum { TN_MOST_PICTURE_FILE_SIZE = 256 * 1024 * 1024 };

typedef struct tn_decoded {
    uint8_t *pixels; // red, green, blue and alpha, from the top left
    size_t size;
    int width, height;
} tn_decoded;

// Gives why it cannot, or else NULL, and then the caller frees `decoded`.
const char *tn_decode_picture(const tn_bytes *file, tn_decoded *decoded);
void tn_free_decoded(tn_decoded *decoded);

// Whether the whole picture can be drawn, and if so its size. With TN_BAD_ASSET, `*why` is a constant such as "it is
// cut short". Bytes may be added to `file`.
tn_status tn_check_picture(const tn_allocator *allocator, tn_bytes *file, int *width, int *height, const char **why);

#endif
