// Pictures: read from files, or made here.
#include "painter.h"

#include "base/file.h"
#include "base/hash.h"

#include <stb_image.h>

#include <string.h>

// Every graphics card takes a texture of this side.
enum { MOST_SIDE = 8192, MOST_FILE_SIZE = 256 * 1024 * 1024 };

static const tn_colour white = {255, 255, 255, 255};

static bool append_picture(tn_painter *painter, int width, int height) {
    if (!tn_array_reserve(&painter->allocator, &painter->pictures, painter->pictures.count + 1)) return false;
    tn_colour *pixels = tn_allocate(&painter->allocator, (size_t)width * (size_t)height * sizeof *pixels);
    if (!pixels) return false;
    painter->pictures.items[painter->pictures.count++] =
        (tn_picture){.pixels = pixels, .width = width, .height = height, .new_bottom = height};
    return true;
}

bool tn_have_white_picture(tn_painter *painter) {
    if (painter->pictures.count) return true;
    if (!tn_painter_check(painter, append_picture(painter, 1, 1))) return false;
    painter->pictures.items[TN_WHITE_PICTURE].pixels[0] = white;
    return true;
}

uint32_t tn_add_picture(tn_painter *painter, int width, int height) {
    if (!tn_have_white_picture(painter) || !tn_painter_check(painter, append_picture(painter, width, height))) return 0;
    return painter->pictures.count - 1;
}

static uint32_t refuse(const tn_painter *painter, const char *path, const char *reason) {
    tn_diagnostic warning = {.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path};
    tn_report(&painter->log, warning, "this image cannot be drawn: %s", reason);
    return 0;
}

static uint32_t decode(tn_painter *painter, const char *path, const tn_bytes *file) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(file->items, (int)file->count, &width, &height, NULL) || width < 1 || height < 1) {
        return refuse(painter, path, "it is not a PNG, JPEG, BMP or GIF file, or it is damaged");
    }
    if (width > MOST_SIDE || height > MOST_SIDE) return refuse(painter, path, "a side is longer than 8192 pixels");
    stbi_uc *pixels = stbi_load_from_memory(file->items, (int)file->count, &width, &height, NULL, 4);
    if (!pixels) return refuse(painter, path, "it is damaged");
    uint32_t picture = tn_add_picture(painter, width, height);
    if (picture) memcpy(painter->pictures.items[picture].pixels, pixels, (size_t)width * (size_t)height * 4);
    stbi_image_free(pixels);
    return picture;
}

static void clear_pixels(const tn_picture *picture, uint32_t colour) {
    const tn_colour clear = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (memcmp(&picture->pixels[i], &clear, sizeof clear) == 0) picture->pixels[i] = (tn_colour){0};
    }
}

uint32_t tn_find_picture(tn_painter *painter, const char *path) {
    return tn_find_keyed_picture(painter, path, 0);
}

uint32_t tn_find_keyed_picture(tn_painter *painter, const char *path, uint32_t clear_colour) {
    if (!path) return 0;
    uint64_t key = tn_hash_mix(tn_hash_string(path), clear_colour);
    uint32_t known = tn_map_get(&painter->pictures_by_path, key);
    if (known) return known - 1;
    if (!tn_painter_check(painter, tn_map_put(&painter->allocator, &painter->pictures_by_path, key, 1))) return 0;

    tn_bytes file = {0};
    const tn_log nowhere = tn_log_nowhere();
    tn_status status = tn_read_file(&painter->allocator, &nowhere, path, MOST_FILE_SIZE, &file);
    uint32_t picture = 0;
    if (status == TN_OK) {
        picture = decode(painter, path, &file);
        if (picture && clear_colour) clear_pixels(&painter->pictures.items[picture], clear_colour);
    } else if (tn_painter_check(painter, status != TN_OUT_OF_MEMORY)) {
        refuse(painter, path, "the file cannot be read");
    }
    tn_array_free(&painter->allocator, &file);
    bool kept = tn_map_put(&painter->allocator, &painter->pictures_by_path, key, picture + 1);
    return tn_painter_check(painter, kept) ? picture : 0;
}

uint32_t tn_find_silhouette(tn_painter *painter, uint32_t picture) {
    tn_picture original = painter->pictures.items[picture];
    if (original.silhouette) return original.silhouette;
    uint32_t silhouette = tn_add_picture(painter, original.width, original.height);
    if (!silhouette) return 0;
    tn_colour *pixels = painter->pictures.items[silhouette].pixels;
    for (int i = 0; i < original.width * original.height; i++) {
        pixels[i] = white;
        pixels[i].alpha = original.pixels[i].alpha;
    }
    painter->pictures.items[picture].silhouette = silhouette;
    return silhouette;
}
