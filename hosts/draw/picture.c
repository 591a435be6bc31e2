// Pictures: read from files, or made here.
#include "canvas.h"
#include "picture_file.h"

#include "base/file.h"
#include "base/hash.h"

#include <string.h>

static const tn_colour white = {255, 255, 255, 255};

static bool append_picture(tn_canvas *canvas, int width, int height) {
    uint32_t count = canvas->pictures.count + 1;
    if (!tn_array_reserve(&canvas->allocator, &canvas->pictures, count) ||
        !tn_array_reserve(&canvas->allocator, &canvas->bitmaps, count)) {
        return false;
    }
    tn_colour *pixels = tn_allocate(&canvas->allocator, (size_t)width * (size_t)height * sizeof *pixels);
    if (!pixels) return false;
    canvas->pictures.items[canvas->pictures.count++] =
        (tn_picture){.pixels = pixels, .width = width, .height = height, .version = canvas->frame};
    canvas->bitmaps.items[canvas->bitmaps.count++] = (tn_bitmap){.pixels = pixels};
    return true;
}

bool tn_have_white_picture(tn_canvas *canvas) {
    if (canvas->pictures.count) return true;
    if (!tn_canvas_check(canvas, append_picture(canvas, 1, 1))) return false;
    canvas->bitmaps.items[TN_WHITE_PICTURE].pixels[0] = white;
    return true;
}

uint32_t tn_add_picture(tn_canvas *canvas, int width, int height) {
    if (!tn_have_white_picture(canvas) || !tn_canvas_check(canvas, append_picture(canvas, width, height))) return 0;
    return canvas->pictures.count - 1;
}

static tn_rectangle around_both(tn_rectangle one, tn_rectangle other) {
    int left = one.x < other.x ? one.x : other.x;
    int top = one.y < other.y ? one.y : other.y;
    int right = one.x + one.width > other.x + other.width ? one.x + one.width : other.x + other.width;
    int bottom = one.y + one.height > other.y + other.height ? one.y + one.height : other.y + other.height;
    return (tn_rectangle){left, top, right - left, bottom - top};
}

tn_colour *tn_edit_picture(tn_canvas *canvas, uint32_t index, tn_rectangle part) {
    tn_picture *picture = &canvas->pictures.items[index];
    if (picture->version != canvas->frame) {
        picture->previous_version = picture->version;
        picture->version = canvas->frame;
        picture->changed = part;
    } else if (picture->previous_version) {
        picture->changed = around_both(picture->changed, part);
    }
    return canvas->bitmaps.items[index].pixels;
}

void tn_free_pictures(tn_canvas *canvas) {
    for (uint32_t i = 0; i < canvas->pictures.count; i++) {
        const tn_picture *picture = &canvas->pictures.items[i];
        tn_release(&canvas->allocator, canvas->bitmaps.items[i].pixels,
                   (size_t)picture->width * (size_t)picture->height * sizeof(tn_colour));
    }
    tn_array_free(&canvas->allocator, &canvas->pictures);
    tn_array_free(&canvas->allocator, &canvas->bitmaps);
    tn_map_free(&canvas->allocator, &canvas->pictures_by_path);
}

static uint32_t refuse(const tn_canvas *canvas, const char *path, const char *reason) {
    tn_diagnostic warning = {.severity = TN_WARNING, .status = TN_BAD_ASSET, .file = path};
    if (!canvas->failed) tn_report(&canvas->log, warning, "this image cannot be drawn: %s", reason);
    return 0;
}

static uint32_t decode(tn_canvas *canvas, const char *path, const tn_bytes *file) {
    tn_decoded decoded;
    const char *why = tn_decode_picture(file, &decoded);
    if (why) return refuse(canvas, path, why);
    uint32_t picture = tn_add_picture(canvas, decoded.width, decoded.height);
    if (picture) memcpy(canvas->bitmaps.items[picture].pixels, decoded.pixels, decoded.size);
    tn_free_decoded(&decoded);
    return picture;
}

static void clear_pixels(tn_canvas *canvas, uint32_t index, uint32_t colour) {
    const tn_picture *picture = &canvas->pictures.items[index];
    tn_colour *pixels = canvas->bitmaps.items[index].pixels;
    const tn_colour clear = tn_unpack_colour(colour);
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (memcmp(&pixels[i], &clear, sizeof clear) == 0) pixels[i] = (tn_colour){0};
    }
}

static uint32_t read_picture(tn_canvas *canvas, const char *path) {
    tn_bytes file = {0};
    const tn_log nowhere = tn_log_nowhere();
    tn_status status =
        tn_fs_read(&canvas->assets, &canvas->allocator, &nowhere, path, TN_MOST_PICTURE_FILE_SIZE, &file);
    uint32_t picture = 0;
    if (status == TN_OK) {
        picture = decode(canvas, path, &file);
    } else if (tn_canvas_check(canvas, status != TN_OUT_OF_MEMORY)) {
        refuse(canvas, path, "the file cannot be read");
    }
    tn_array_free(&canvas->allocator, &file);
    return picture;
}

uint32_t tn_find_picture(tn_canvas *canvas, const char *path) {
    return tn_find_picture_in(canvas, (tn_memory_file){.path = path}, 0);
}

uint32_t tn_find_picture_in(tn_canvas *canvas, tn_memory_file file, uint32_t clear_colour) {
    if (!file.path) return 0;
    tn_map *files = &canvas->pictures_by_path;
    uint64_t key = tn_hash_mix(tn_hash_string(file.path), clear_colour);
    uint32_t known = tn_map_get(files, key);
    if (known) return known - 1;
    if (!tn_canvas_check(canvas, tn_map_reserve(&canvas->allocator, files, files->count + 1))) return 0;
    tn_bytes bytes = {.items = (uint8_t *)file.bytes, .count = (uint32_t)file.size};
    uint32_t picture = file.bytes ? decode(canvas, file.path, &bytes) : read_picture(canvas, file.path);
    if (picture && clear_colour) clear_pixels(canvas, picture, clear_colour);
    return tn_remember_file(canvas, files, key, picture);
}

uint32_t tn_find_repeated_picture(tn_canvas *canvas, uint32_t picture, int across, int down) {
    if (across == 1 && down == 1) return picture;
    tn_map *files = &canvas->pictures_by_path;
    uint64_t key = tn_hash_mix(tn_hash_mix(picture, (uint64_t)across), (uint64_t)down);
    uint32_t known = tn_map_get(files, key);
    if (known) return known - 1;
    if (!tn_canvas_check(canvas, tn_map_reserve(&canvas->allocator, files, files->count + 1))) return 0;
    tn_picture one = canvas->pictures.items[picture];
    uint32_t repeated = tn_add_picture(canvas, one.width * across, one.height * down);
    if (!repeated) return 0;
    tn_colour *pixels = canvas->bitmaps.items[repeated].pixels;
    for (int row = 0; row < one.height * down; row++) {
        for (int i = 0; i < across; i++, pixels += one.width)
            memcpy(pixels, one.pixels + row % one.height * one.width, (size_t)one.width * sizeof *pixels);
    }
    return tn_remember_file(canvas, files, key, repeated);
}

uint32_t tn_find_silhouette(tn_canvas *canvas, uint32_t picture) {
    tn_picture original = canvas->pictures.items[picture];
    if (canvas->bitmaps.items[picture].silhouette) return canvas->bitmaps.items[picture].silhouette;
    uint32_t silhouette = tn_add_picture(canvas, original.width, original.height);
    if (!silhouette) return 0;
    tn_colour *pixels = canvas->bitmaps.items[silhouette].pixels;
    for (int i = 0; i < original.width * original.height; i++) {
        pixels[i] = white;
        pixels[i].alpha = original.pixels[i].alpha;
    }
    canvas->bitmaps.items[picture].silhouette = silhouette;
    return silhouette;
}
