// Writing a frame as a PNG.
#include "rasterizer.h"

#include "base/file.h"

#include "kit.h"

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
    file->status = tn_fs_write(&file->desc->file_system, &file->desc->log, file->desc->path, bytes, (size_t)size);
}

static tn_status write_frame(const tn_draw_list *list, const tn_screenshot_desc *desc) {
    size_t size = (size_t)list->viewport.width * (size_t)list->viewport.height * sizeof(tn_colour);
    tn_colour *pixels = tn_allocate(&desc->allocator, size);
    png_file file = {desc, TN_OK};
    bool encoded = false;
    if (pixels) {
        tn_rasterize(list, pixels);
        encoded = stbi_write_png_to_func(write_png, &file, list->viewport.width, list->viewport.height, 4, pixels, 0);
        tn_release(&desc->allocator, pixels, size);
    }
    return encoded ? file.status : tn_fail(&desc->log, TN_OUT_OF_MEMORY, "out of memory while drawing %s", desc->path);
}

tn_status tn_write_screenshot(const tn_runtime *runtime, const tn_screenshot_desc *desc) {
    if (!desc) return TN_BAD_ARGUMENT;
    if (!runtime || !desc->path) return tn_fail(&desc->log, TN_BAD_ARGUMENT, "a screenshot needs a runtime and a path");
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    const tn_step *view = tn_has_package(knowledge, "stage") ? tn_reader(runtime, TN_VIEW_WORLD) : NULL;
    tn_rectangle size = {0, 0, desc->width, desc->height};
    if (size.width == 0 && size.height == 0) size = natural_size(knowledge, view);
    if (size.width < 1 || size.height < 1 || size.width > MOST_SIDE || size.height > MOST_SIDE) {
        return tn_fail(&desc->log, TN_PAST_LIMIT, "a screenshot's sides are from 1 to %d pixels, not %d by %d",
                       MOST_SIDE, size.width, size.height);
    }

    tn_painter *painter = tn_painter_new(&(tn_painter_desc){.allocator = desc->allocator, .log = desc->log});
    if (!painter) return TN_OUT_OF_MEMORY;
    tn_paint_desc frame = {.width = size.width, .height = size.height, .fraction = 1, .fills_output = !desc->width};
    tn_draw_list list;
    tn_status status = tn_paint(painter, runtime, &frame, &list);
    if (status == TN_OK) status = write_frame(&list, desc);
    tn_painter_free(painter);
    return status;
}
