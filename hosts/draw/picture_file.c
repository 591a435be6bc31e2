// Pictures' files, through stb_image.
#include "picture_file.h"

#include <stb_image.h>

#include <string.h>

// Every graphics card takes a texture of this side.
enum { MOST_SIDE = 8192 };

const char *tn_decode_picture(const tn_bytes *file, tn_decoded *decoded) {
    *decoded = (tn_decoded){0};
    int width = 0;
    int height = 0; // below 0 for a BMP whose rows run from the top
    if (!stbi_info_from_memory(file->items, (int)file->count, &width, &height, NULL) || width < 1 || height == 0)
        return "it is not a PNG, JPEG, BMP or GIF file, or it is damaged";
    if (width > MOST_SIDE || height > MOST_SIDE || height < -MOST_SIDE) return "a side is longer than 8192 pixels";
    decoded->pixels = stbi_load_from_memory(file->items, (int)file->count, &decoded->width, &decoded->height, NULL, 4);
    decoded->size = (size_t)decoded->width * (size_t)decoded->height * 4;
    return decoded->pixels ? NULL : "it is damaged or cut short";
}

void tn_free_decoded(tn_decoded *decoded) {
    stbi_image_free(decoded->pixels);
    *decoded = (tn_decoded){0};
}

// Past the end of any file but a PNG, the decoder reads zeros and says nothing. So a file is cut short if other bytes
// after its end change the picture.
static tn_status check_end(const tn_allocator *allocator, tn_bytes *file, const tn_decoded *whole) {
    enum { ADDED = 64 };
    if (file->count >= 4 && memcmp(file->items, "\x89PNG", 4) == 0) return TN_OK;
    if (!tn_array_extend(allocator, file, (size_t)file->count + ADDED)) return TN_OUT_OF_MEMORY;
    memset(file->items + file->count - ADDED, 0xFF, ADDED);
    tn_decoded again;
    bool is_same = !tn_decode_picture(file, &again) && again.size == whole->size &&
                   memcmp(again.pixels, whole->pixels, whole->size) == 0;
    tn_free_decoded(&again);
    return is_same ? TN_OK : TN_BAD_ASSET;
}

tn_status tn_check_picture(const tn_allocator *allocator, tn_bytes *file, int *width, int *height, const char **why) {
    tn_decoded decoded;
    *why = tn_decode_picture(file, &decoded);
    if (*why) return TN_BAD_ASSET;
    tn_status status = check_end(allocator, file, &decoded);
    if (status) *why = "it is cut short";
    *width = status ? 0 : decoded.width;
    *height = status ? 0 : decoded.height;
    tn_free_decoded(&decoded);
    return status;
}
