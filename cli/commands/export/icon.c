// The game's icon, at any size.
#include "export.h"

#include "base/file.h"
#include "draw/picture_file.h"

#include <stb_image_write.h>

#include <stdlib.h>

enum { CHANNELS = 4, ALPHA = 3 };

// The mean of the pixels from (left, top) up to (right, bottom), and at least of the first. Outside the picture all is
// clear, and a clear pixel has no say in the colour.
static void blend(const tn_decoded *picture, int left, int top, int right, int bottom, uint8_t *result) {
    uint64_t sums[CHANNELS] = {0};
    uint64_t count = 0;
    for (int y = top; y == top || y < bottom; y++) {
        for (int x = left; x == left || x < right; x++) {
            count++;
            if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) continue;
            const uint8_t *pixel = picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * CHANNELS;
            for (int i = 0; i < ALPHA; i++) sums[i] += (uint64_t)pixel[i] * pixel[ALPHA];
            sums[ALPHA] += pixel[ALPHA];
        }
    }
    for (int i = 0; i < ALPHA; i++) result[i] = (uint8_t)(sums[ALPHA] ? sums[i] / sums[ALPHA] : 0);
    result[ALPHA] = (uint8_t)(sums[ALPHA] / count);
}

// A small picture keeps its hard edges, and one that is not square is put in the middle.
static void resize(const tn_decoded *picture, int side, uint8_t *pixels) {
    int span = picture->width > picture->height ? picture->width : picture->height;
    int left = (picture->width - span) / 2;
    int top = (picture->height - span) / 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++, pixels += CHANNELS) {
            blend(picture, left + x * span / side, top + y * span / side, left + (x + 1) * span / side,
                  top + (y + 1) * span / side, pixels);
        }
    }
}

// stb_image_write hands over the whole file at once.
static void keep_png(void *png, void *bytes, int size) {
    (void)tn_array_append(&heap, (tn_bytes *)png, bytes, (size_t)size);
}

bool draw_icon(const export_job *job, int side, tn_bytes *png) {
    const tn_knowledge *knowledge = job->source->knowledge;
    const char *path = tn_asset_file(knowledge, tn_describe_game(knowledge).icon);
    tn_bytes file = {0};
    tn_decoded picture = {0};
    tn_status status = tn_fs_read(NULL, &heap, job->log, path, TN_MOST_PICTURE_FILE_SIZE, &file);
    const char *fault = status ? NULL : tn_decode_picture(&file, &picture);
    tn_array_free(&heap, &file);
    if (fault) tn_report(job->log, (tn_diagnostic){.status = TN_BAD_ASSET, .file = path}, "this is no icon: %s", fault);
    if (status || fault) return false;

    uint8_t *pixels = calloc((size_t)side * (size_t)side, CHANNELS);
    if (pixels) {
        resize(&picture, side, pixels);
        (void)stbi_write_png_to_func(keep_png, png, side, side, CHANNELS, pixels, 0);
    }
    free(pixels);
    tn_free_decoded(&picture);
    return png->count || lack_memory(job);
}
