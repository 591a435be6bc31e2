// A frame's camera, and the order in which things are drawn.
#include "scene.h"

#include <tenet/kit.h>

#include <math.h>
#include <stdlib.h>

// From back to front. Tile layers lie under the first and the second.
typedef enum plane { BODIES, CAPTIONS, PANELS } plane;

static plane plane_of(const tn_drawing *drawing) {
    if (drawing->pose->panel_order) return PANELS;
    return drawing->kind >= TN_METER_DRAWING ? CAPTIONS : BODIES;
}

#define ORDER_BY(one, other)                                   \
    do {                                                       \
        if ((one) != (other)) return (one) < (other) ? -1 : 1; \
    } while (0)

static int compare_drawings(const void *one, const void *other) {
    const tn_drawing *first = one;
    const tn_drawing *second = other;
    ORDER_BY(plane_of(first), plane_of(second));
    ORDER_BY(first->pose->panel_layer, second->pose->panel_layer);
    ORDER_BY(first->pose->panel_order, second->pose->panel_order);
    ORDER_BY(first->pose->layer, second->pose->layer);
    if (plane_of(first) != PANELS) ORDER_BY(first->pose->to[1], second->pose->to[1]);
    ORDER_BY(first->pose->order, second->pose->order);
    ORDER_BY(first->kind, second->kind);
    return 0;
}

static void gather(tn_scene_painter *painter, tn_drawing drawing, const tn_type *look) {
    const tn_step *view = painter->view;
    tn_shape shape = tn_find_shape(view->knowledge, look->name);
    tn_query query;
    tn_query_desc desc = {.with = {{&ViewPose_type, look}}};
    if (tn_make_query(view->knowledge, &desc, painter->painter.log, &query) != TN_OK) return;
    for (tn_batch batch = {0}; tn_next_in(view, &query, &batch);) {
        const ViewPose *poses = tn_read(&batch, ViewPose);
        for (int i = 0; i < batch.count; i++) {
            if (poses[i].hidden) continue;
            drawing.pose = &poses[i];
            drawing.entity = tn_entity_at(&batch, i);
            drawing.look = tn_look_by_shape(view, drawing.entity, shape);
            tn_painter_check(&painter->painter,
                             tn_array_push(&painter->painter.allocator, &painter->drawings, drawing));
        }
    }
}

static void gather_drawings(tn_scene_painter *painter) {
    painter->drawings.count = 0;
    gather(painter, (tn_drawing){.kind = TN_TILE_DRAWING}, &TileImage_type);
    gather(painter, (tn_drawing){.kind = TN_SPRITE_DRAWING}, &Sprite_type);
    gather(painter, (tn_drawing){.kind = TN_METER_DRAWING}, &Meter_type);
    gather(painter, (tn_drawing){.kind = TN_LABEL_DRAWING}, &Label_type);
    if (painter->drawings.count) {
        qsort(painter->drawings.items, painter->drawings.count, sizeof(tn_drawing), compare_drawings);
    }
}

static double between(float from, float to, float fraction) {
    return from + ((double)to - from) * fraction;
}

static tn_projection projection_at(const tn_scene_painter *painter, const ViewPose *pose, float fraction) {
    tn_projection at = painter->world;
    if (pose->panel_order) {
        at = painter->screen;
        at.x += pose->anchor[0] * (double)painter->painter.width;
        at.y += pose->anchor[1] * (double)painter->painter.height;
    }
    // The camera lies on a whole pixel too, so what it follows does not tremble.
    at.x += floor(between(pose->from[0], pose->to[0], fraction) * at.scale + 0.5);
    at.y += floor(between(pose->from[1], pose->to[1], fraction) * at.scale + 0.5);
    return at;
}

// Returns the index of the first drawing of a later plane.
static uint32_t paint_plane(tn_scene_painter *painter, uint32_t first, plane wanted, float fraction) {
    uint32_t i = first;
    for (; i < painter->drawings.count && plane_of(&painter->drawings.items[i]) == wanted; i++) {
        const tn_drawing *drawing = &painter->drawings.items[i];
        tn_projection at = projection_at(painter, drawing->pose, fraction);
        switch (drawing->kind) {
        case TN_TILE_DRAWING: tn_paint_tile_image(painter, drawing->look, at); break;
        case TN_SPRITE_DRAWING: tn_paint_sprite(painter, drawing->look, at); break;
        case TN_LABEL_DRAWING: tn_paint_label(painter, drawing->look, at); break;
        case TN_METER_DRAWING:
            tn_paint_meter(painter, drawing->look, tn_look(painter->view, drawing->entity, ViewGauge), at);
            break;
        }
    }
    return i;
}

static void aim_camera(tn_scene_painter *painter, float fraction) {
    const ViewCamera *camera = tn_resource(painter->view, ViewCamera);
    const ViewShake *shake = tn_resource(painter->view, ViewShake);
    float scale = painter->screen.scale * camera->zoom;
    if (fabsf(scale - roundf(scale)) < 0.002F && scale > 0.5F) scale = roundf(scale);
    double x = between(camera->from[0], camera->to[0], fraction) + shake->offset[0];
    double y = between(camera->from[1], camera->to[1], fraction) + shake->offset[1];
    painter->world = (tn_projection){floor(painter->painter.width / 2.0) - floor(x * scale + 0.5),
                                     floor(painter->painter.height / 2.0) - floor(y * scale + 0.5), scale};
    // An odd size has half a pixel on each side of its middle, and so may what fills it.
    if (camera->whole_map) {
        painter->world.x = round(painter->painter.width / 2.0 - x * scale);
        painter->world.y = round(painter->painter.height / 2.0 - y * scale);
    }
    painter->scene = (tn_scene){(uint32_t)camera->scene};
}

tn_rectangle tn_fit_screen(const tn_knowledge *knowledge, int width, int height) {
    tn_game_info game = tn_describe_game(knowledge);
    double scale = fmin((double)width / game.screen_width, (double)height / game.screen_height);
    int fitted_width = (int)fmax(round(game.screen_width * scale), 1);
    int fitted_height = (int)fmax(round(game.screen_height * scale), 1);
    return (tn_rectangle){(width - fitted_width) / 2, (height - fitted_height) / 2, fitted_width, fitted_height};
}

void tn_paint_scene(tn_scene_painter *painter, const tn_runtime *runtime, int width, int height, float fraction) {
    const tn_knowledge *knowledge = tn_reader(runtime, NULL)->knowledge;
    tn_game_info game = tn_describe_game(knowledge);
    tn_begin_frame(&painter->painter, width, height);
    float scale = fmaxf((float)width / (float)game.screen_width, (float)height / (float)game.screen_height);
    painter->world = painter->screen = (tn_projection){.scale = scale};
    painter->view = tn_has_package(knowledge, "stage") ? tn_reader(runtime, TN_VIEW_WORLD) : NULL;
    if (!painter->view) return;

    static const StageStyle plain = {.dialogue_size = 12};
    painter->style = tn_about(knowledge, tn_being_of_token(knowledge, being_stage_style), StageStyle);
    if (!painter->style) painter->style = &plain;
    painter->painter.background = tn_colour_of(painter->style->background, 1);
    aim_camera(painter, fraction);
    if (painter->free_view) painter->world = *painter->free_view;
    gather_drawings(painter);
    tn_gather_changed_tiles(painter);

    tn_paint_layers(painter, false);
    uint32_t next = paint_plane(painter, 0, BODIES, fraction);
    tn_paint_layers(painter, true);
    next = paint_plane(painter, next, CAPTIONS, fraction);
    if (painter->free_view) return;
    paint_plane(painter, next, PANELS, fraction);
    tn_paint_dialogue(painter);
}

void tn_scene_painter_free(tn_scene_painter *painter) {
    const tn_allocator *allocator = &painter->painter.allocator;
    tn_array_free(allocator, &painter->drawings);
    tn_array_free(allocator, &painter->blank_layers);
    tn_array_free(allocator, &painter->patches);
    tn_map_free(allocator, &painter->patches_by_place);
    tn_painter_free(&painter->painter);
}
