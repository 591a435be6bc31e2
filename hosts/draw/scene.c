// A frame's camera, and the order in which things are drawn.
#include "painter.h"

#include <math.h>
#include <stdlib.h>

// From back to front. Tile layers lie under the first and the second.
typedef enum plane { BODIES, CAPTIONS, PANELS } plane;

static plane plane_of(const tn_drawable *drawable) {
    if (drawable->pose->panel_order) return PANELS;
    return drawable->kind >= TN_METER_DRAWABLE ? CAPTIONS : BODIES;
}

#define ORDER_BY(one, other)                                   \
    do {                                                       \
        if ((one) != (other)) return (one) < (other) ? -1 : 1; \
    } while (0)

static int compare_drawables(const void *one, const void *other) {
    const tn_drawable *first = one;
    const tn_drawable *second = other;
    ORDER_BY(plane_of(first), plane_of(second));
    ORDER_BY(first->pose->panel_layer, second->pose->panel_layer);
    ORDER_BY(first->pose->panel_order, second->pose->panel_order);
    ORDER_BY(first->pose->layer, second->pose->layer);
    if (plane_of(first) != PANELS) ORDER_BY(first->pose->to[1], second->pose->to[1]);
    ORDER_BY(first->pose->order, second->pose->order);
    ORDER_BY(first->kind, second->kind);
    return 0;
}

static void gather(tn_painter *painter, tn_drawable drawable, const tn_type *look) {
    const tn_step *view = painter->view;
    tn_shape shape = tn_find_shape(view->knowledge, look->name);
    tn_query query;
    tn_query_desc desc = {.with = {{&ViewPose_type, look}}};
    if (tn_make_query(view->knowledge, &desc, painter->canvas.log, &query) != TN_OK) return;
    for (tn_batch batch = {0}; tn_next_in(view, &query, &batch);) {
        const ViewPose *poses = tn_read(&batch, ViewPose);
        for (int i = 0; i < batch.count; i++) {
            if (poses[i].hidden) continue;
            drawable.pose = &poses[i];
            drawable.entity = tn_entity_at(&batch, i);
            drawable.look = tn_look_by_shape(view, drawable.entity, shape);
            tn_canvas_check(&painter->canvas, tn_array_push(&painter->canvas.allocator, &painter->drawables, drawable));
        }
    }
}

static void gather_drawables(tn_painter *painter) {
    painter->drawables.count = 0;
    gather(painter, (tn_drawable){.kind = TN_TILE_DRAWABLE}, &TileImage_type);
    gather(painter, (tn_drawable){.kind = TN_SPRITE_DRAWABLE}, &Sprite_type);
    gather(painter, (tn_drawable){.kind = TN_METER_DRAWABLE}, &Meter_type);
    gather(painter, (tn_drawable){.kind = TN_LABEL_DRAWABLE}, &Label_type);
    if (painter->drawables.count) {
        qsort(painter->drawables.items, painter->drawables.count, sizeof(tn_drawable), compare_drawables);
    }
}

static double between(float from, float to, float fraction) {
    return from + ((double)to - from) * fraction;
}

static tn_projection projection_at(const tn_painter *painter, const ViewPose *pose, float fraction) {
    tn_projection at = painter->world;
    if (pose->panel_order) {
        at = painter->screen;
        at.x += pose->anchor[0] * (double)painter->canvas.width;
        at.y += pose->anchor[1] * (double)painter->canvas.height;
    }
    // The camera lies on a whole pixel too, so what it follows does not tremble.
    at.x += floor(between(pose->from[0], pose->to[0], fraction) * at.scale + 0.5);
    at.y += floor(between(pose->from[1], pose->to[1], fraction) * at.scale + 0.5);
    return at;
}

// Returns the index of the first drawable of a later plane.
static uint32_t paint_plane(tn_painter *painter, uint32_t first, plane wanted, float fraction) {
    uint32_t i = first;
    for (; i < painter->drawables.count && plane_of(&painter->drawables.items[i]) == wanted; i++) {
        const tn_drawable *drawable = &painter->drawables.items[i];
        tn_projection at = projection_at(painter, drawable->pose, fraction);
        switch (drawable->kind) {
        case TN_TILE_DRAWABLE: tn_paint_tile_image(painter, drawable->look, at); break;
        case TN_SPRITE_DRAWABLE: tn_paint_sprite(painter, drawable->look, at); break;
        case TN_LABEL_DRAWABLE: tn_paint_label(painter, drawable->look, at); break;
        case TN_METER_DRAWABLE:
            tn_paint_meter(painter, drawable->look, tn_look(painter->view, drawable->entity, ViewGauge), at);
            break;
        }
    }
    return i;
}

static void aim_camera(tn_painter *painter, float fraction) {
    const ViewCamera *camera = tn_resource(painter->view, ViewCamera);
    const ViewShake *shake = tn_resource(painter->view, ViewShake);
    float scale = painter->screen.scale * camera->zoom;
    if (fabsf(scale - roundf(scale)) < 0.002F && scale > 0.5F) scale = roundf(scale);
    double x = between(camera->from[0], camera->to[0], fraction) + shake->offset[0];
    double y = between(camera->from[1], camera->to[1], fraction) + shake->offset[1];
    painter->world = (tn_projection){floor(painter->canvas.width / 2.0) - floor(x * scale + 0.5),
                                     floor(painter->canvas.height / 2.0) - floor(y * scale + 0.5), scale};
    // An odd size has half a pixel on each side of its middle, and so may what fills it.
    if (camera->whole_map) {
        painter->world.x = round(painter->canvas.width / 2.0 - x * scale);
        painter->world.y = round(painter->canvas.height / 2.0 - y * scale);
    }
    painter->scene = (tn_scene){(uint32_t)camera->scene};
}

void tn_paint_scene(tn_painter *painter, const tn_paint_desc *desc, tn_draw_list *list) {
    static const StageStyle plain = {.dialogue_size = 12};
    const tn_knowledge *knowledge = painter->view->knowledge;
    float fraction = desc->fraction;
    painter->style = tn_about(knowledge, tn_being_of_token(knowledge, being_stage_style), StageStyle);
    if (!painter->style) painter->style = &plain;
    list->background = tn_colour_of(painter->style->background, 1);
    aim_camera(painter, fraction);
    if (desc->free_view) painter->world = *desc->free_view;
    gather_drawables(painter);
    tn_gather_changed_tiles(painter);

    tn_paint_layers(painter, false);
    uint32_t next = paint_plane(painter, 0, BODIES, fraction);
    tn_paint_layers(painter, true);
    next = paint_plane(painter, next, CAPTIONS, fraction);
    if (desc->free_view) return;
    paint_plane(painter, next, PANELS, fraction);
    tn_paint_dialogue(painter);
}
