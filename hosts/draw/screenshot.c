// Writing a frame as a PNG.
#include "canvas.h"
#include "scene.h"

#include "base/file.h"

#include <tenet/kit.h>
#include <tenet/screenshot.h>

#include <stb_image_write.h>

#include <math.h>

enum { MOST_SIDE = 16384, MOST_ENLARGED_SIDE = 4096 };

// A map that the camera shrank to fit the screen gets a picture in which it has its own size.
static tn_rectangle natural_size(const tn_knowledge *knowledge, const tn_step *view) {
    tn_game_info game = tn_describe_game(knowledge);
    const ViewCamera *camera = view ? tn_resource(view, ViewCamera) : NULL;
    double scale = 1;
    if (camera && camera->whole_map) {
        scale = fmax(fmin(1.0 / camera->zoom, MOST_ENLARGED_SIDE / fmax(game.screen_width, game.screen_height)), 1);
    }
    return (tn_rectangle){0, 0, (int)lround(game.screen_width * scale), (int)lround(game.screen_height * scale)};
}

typedef struct png_file {
    const tn_screenshot_desc *desc;
    tn_status status;
} png_file;

// stb_image_write hands over the whole file at once.
static void write_png(void *context, void *bytes, int size) {
    png_file *file = context;
    file->status = tn_write_file(&file->desc->allocator, &file->desc->log, file->desc->path, bytes, (size_t)size);
}

static tn_status write_frame(const tn_painter *painter, const tn_screenshot_desc *desc) {
    size_t size = (size_t)painter->width * (size_t)painter->height * sizeof(tn_colour);
    tn_colour *pixels = painter->failed ? NULL : tn_allocate(&desc->allocator, size);
    png_file file = {desc, TN_OK};
    bool encoded = false;
    if (pixels) {
        tn_rasterize(painter, pixels);
        encoded = stbi_write_png_to_func(write_png, &file, painter->width, painter->height, 4, pixels, 0);
        tn_release(&desc->allocator, pixels, size);
    }
    return encoded ? file.status : tn_fail(&desc->log, TN_OUT_OF_MEMORY, "out of memory while drawing %s", desc->path);
}

tn_status tn_write_screenshot(const tn_runtime *runtime, const tn_screenshot_desc *desc) {
    if (!desc) return TN_BAD_ARGUMENT;
    if (!runtime || !desc->path) return tn_fail(&desc->log, TN_BAD_ARGUMENT, "a screenshot needs a runtime and a path");
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    bool staged = tn_has_package(knowledge, "stage");
    const tn_step *view = staged ? tn_reader(runtime, TN_VIEW_WORLD) : NULL;
    if (staged && !view) {
        return tn_fail(&desc->log, TN_BAD_ARGUMENT, "a screenshot needs tn_add_kit, and its presentation world kept");
    }
    tn_rectangle size = {0, 0, desc->width, desc->height};
    if (size.width == 0 && size.height == 0) size = natural_size(knowledge, view);
    if (size.width < 1 || size.height < 1 || size.width > MOST_SIDE || size.height > MOST_SIDE) {
        return tn_fail(&desc->log, TN_PAST_LIMIT, "a screenshot's sides are from 1 to %d pixels, not %d by %d",
                       MOST_SIDE, size.width, size.height);
    }
    if (desc->width) size = tn_fit_screen(knowledge, size.width, size.height);

    tn_scene_painter painter = {.painter = {.allocator = desc->allocator, .log = desc->log}};
    tn_paint_scene(&painter, runtime, size.width, size.height, 1);
    tn_status status = write_frame(&painter.painter, desc);
    tn_scene_painter_free(&painter);
    return status;
}
