// A painter's life, and the steps of one frame.
#include "painter.h"

#include <tenet/kit.h>

#include <math.h>

tn_painter *tn_painter_new(const tn_painter_desc *desc) {
    tn_painter_desc given = desc ? *desc : (tn_painter_desc){0};
    tn_painter *painter = tn_allocate(&given.allocator, sizeof *painter);
    if (!painter) {
        tn_fail(&given.log, TN_OUT_OF_MEMORY, "out of memory while making a painter");
        return NULL;
    }
    painter->canvas =
        (tn_canvas){.allocator = given.allocator, .log = given.log, .texts.allocator = &painter->canvas.allocator};
    tn_menus *menus = &painter->menus;
    *menus = (tn_menus){.settings = {.allocator = &painter->canvas.allocator,
                                     .log = given.log,
                                     .file_system = given.options.file_system,
                                     .path = given.options.file},
                        .mods = given.options.mods,
                        .mod_count = given.options.mods ? given.options.mod_count : 0,
                        .owes_fullscreen = true,
                        .texts.allocator = &painter->canvas.allocator};
    if (tn_read_settings(&menus->settings)) return painter;
    tn_painter_free(painter);
    tn_fail(&given.log, TN_OUT_OF_MEMORY, "out of memory while reading the player's settings");
    return NULL;
}

void tn_reload_painter(tn_painter *painter) {
    if (!painter) return;
    tn_canvas_free(&painter->canvas);
    painter->menus.has_bindings = false;
    painter->menus.cue = (Audible_ref){0};
}

void tn_painter_free(tn_painter *painter) {
    if (!painter) return;
    tn_allocator allocator = painter->canvas.allocator;
    tn_free_menus(&painter->menus);
    tn_canvas_free(&painter->canvas);
    tn_array_free(&allocator, &painter->sounds);
    tn_array_free(&allocator, &painter->drawables);
    tn_array_free(&allocator, &painter->heights);
    tn_array_free(&allocator, &painter->blank_layers);
    tn_array_free(&allocator, &painter->patches);
    tn_map_free(&allocator, &painter->patches_by_place);
    tn_release(&allocator, painter, sizeof *painter);
}

static tn_rectangle viewport_for(const tn_game_info *game, const tn_paint_desc *desc) {
    if (!desc->width) return (tn_rectangle){0, 0, game->screen_width, game->screen_height};
    if (desc->fills_output) return (tn_rectangle){0, 0, desc->width, desc->height};
    double scale = fmin((double)desc->width / game->screen_width, (double)desc->height / game->screen_height);
    int width = (int)fmax(round(game->screen_width * scale), 1);
    int height = (int)fmax(round(game->screen_height * scale), 1);
    return (tn_rectangle){(desc->width - width) / 2, (desc->height - height) / 2, width, height};
}

static void begin_frame(tn_painter *painter, const tn_knowledge *knowledge, const tn_paint_desc *desc,
                        tn_draw_list *list) {
    tn_game_info game = tn_describe_game(knowledge);
    list->viewport = viewport_for(&game, desc);
    tn_begin_frame(&painter->canvas, list->viewport.width, list->viewport.height);
    painter->canvas.assets = tn_asset_file_system(knowledge);
    float scale = fmaxf((float)list->viewport.width / (float)game.screen_width,
                        (float)list->viewport.height / (float)game.screen_height);
    painter->world = painter->screen = (tn_projection){.scale = scale};
}

static bool is_good_size(const tn_paint_desc *desc) {
    if (desc->width == 0 && desc->height == 0) return true;
    return desc->width >= 1 && desc->height >= 1 && desc->width <= TN_MOST_FRAME_SIDE &&
           desc->height <= TN_MOST_FRAME_SIDE;
}

// A frame that fails as the last one did would say so sixty times a second.
static tn_log log_for(const tn_painter *painter, tn_status status) {
    return status == painter->status ? tn_log_nowhere() : painter->canvas.log;
}

static void paint_menus(tn_painter *painter, const tn_runtime *runtime, const tn_paint_desc *desc, tn_draw_list *list) {
    tn_menus *menus = &painter->menus;
    menus->is_fullscreen = desc->is_fullscreen;
    menus->layout.origin = (tn_point){(float)list->viewport.x, (float)list->viewport.y};
    list->has_menu = !desc->free_view && tn_make_menu_page(menus, runtime);
    if (list->has_menu) tn_draw_menu_page(menus, &painter->canvas, painter->screen.scale);

    // The host has the manifests' bindings already, until the player changes one.
    if (menus->settings.rebindings.count || menus->bindings.count)
        tn_update_bindings(menus, tn_reader(runtime, NULL)->knowledge);
    if (menus->owes_bindings && menus->has_bindings) {
        list->bindings = menus->bindings.items;
        list->binding_count = (int)menus->bindings.count;
    }
    if (menus->owes_fullscreen) list->fullscreen = menus->settings.fullscreen;
    tn_canvas_check(&painter->canvas, !menus->lacked_memory);
    menus->owes_bindings = menus->owes_fullscreen = menus->lacked_memory = false;
}

static tn_status paint(tn_painter *painter, const tn_runtime *runtime, const tn_paint_desc *desc, tn_draw_list *list) {
    if (!is_good_size(desc)) {
        tn_log log = log_for(painter, TN_PAST_LIMIT);
        return tn_fail(&log, TN_PAST_LIMIT, "a frame's sides are from 1 to %d pixels, not %d by %d", TN_MOST_FRAME_SIDE,
                       desc->width, desc->height);
    }
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    bool is_staged = tn_has_package(knowledge, "stage");
    begin_frame(painter, knowledge, desc, list);
    painter->view = is_staged ? tn_reader(runtime, TN_VIEW_WORLD) : NULL;
    if (painter->view) {
        tn_paint_scene(painter, desc, list);
        tn_list_sounds(painter, list);
    }
    paint_menus(painter, runtime, desc, list);
    tn_list_canvas(&painter->canvas, list);
    list->world = painter->world;
    list->screen = painter->screen;
    if (is_staged && !painter->view) {
        tn_log log = log_for(painter, TN_BAD_ARGUMENT);
        return tn_fail(&log, TN_BAD_ARGUMENT, "drawing a game needs tn_add_kit, and its presentation world kept");
    }
    if (!painter->canvas.failed) return TN_OK;
    tn_log log = log_for(painter, TN_OUT_OF_MEMORY);
    return tn_fail(&log, TN_OUT_OF_MEMORY, "out of memory while drawing a frame");
}

tn_status tn_paint(tn_painter *painter, const tn_runtime *runtime, const tn_paint_desc *desc, tn_draw_list *list) {
    if (list) *list = (tn_draw_list){.background = {0, 0, 0, 255}};
    if (!painter) return TN_BAD_ARGUMENT;
    painter->view = NULL;
    if (!runtime || !desc || !list) {
        return tn_fail(&painter->canvas.log, TN_BAD_ARGUMENT, "tn_paint needs a runtime, a descriptor and a list");
    }
    painter->status = paint(painter, runtime, desc, list);
    return painter->status;
}
