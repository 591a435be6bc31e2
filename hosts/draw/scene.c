// A frame's camera, and the order in which things are drawn.
#include "painter.h"

#include <math.h>
#include <stdlib.h>

// From back to front. A map's layers lie among the first.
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
    ORDER_BY(first->height, second->height);
    ORDER_BY(first->pose->layer, second->pose->layer);
    ORDER_BY((uint32_t)first->object->order - 1, (uint32_t)second->object->order - 1); // so 0 comes last
    if (plane_of(first) != PANELS) ORDER_BY(first->foot, second->foot);
    ORDER_BY(first->pose->order, second->pose->order);
    ORDER_BY(first->kind, second->kind);
    return 0;
}

static float foot_of_sprite(tn_painter *painter, const Sprite *sprite) {
    tn_point middle;
    float height = tn_sprite_size(painter, sprite, &middle).y;
    float drop = middle.y + sprite->offset[1];
    return (height / 2 + (sprite->flip_y ? -drop : drop)) * sprite->scale;
}

static float foot_of(tn_painter *painter, const tn_drawable *drawable) {
    if (drawable->object->has_foot) return drawable->object->foot;
    switch (drawable->kind) {
    case TN_TILE_DRAWABLE: return ((const TileImage *)drawable->look)->height / 2;
    case TN_SPRITE_DRAWABLE: return foot_of_sprite(painter, drawable->look) * drawable->object->stretch[1];
    case TN_TEXT_DRAWABLE:
    case TN_METER_DRAWABLE:
    case TN_LABEL_DRAWABLE: break;
    }
    return 0;
}

// Where there is no stack, all is at one height, and what has no foot is sorted by its Position.
static void place_in_stack(tn_painter *painter, tn_drawable *drawable) {
    static const MapObject unplaced = {.stretch = {1, 1}};
    bool may_be_stacked = tn_has_map_shapes(painter) && !drawable->pose->panel_order;
    const MapObject *object = may_be_stacked ? tn_look(painter->view, drawable->entity, MapObject) : NULL;
    drawable->object = object ? object : &unplaced;
    drawable->foot = drawable->pose->to[1];
    if (!object || !(painter->stack || object->has_foot)) return;
    uint32_t found = (uint32_t)object->layer < painter->heights.count ? painter->heights.items[object->layer] : 0;
    drawable->layer = found ? &painter->stack[found - 1] : NULL;
    drawable->height = found ? found - 1 : painter->map->sprites_height;
    // Objects that Tiled has level may differ in the last digit of this sum.
    double foot = round((drawable->foot + foot_of(painter, drawable)) * 256) / 256;
    if (isfinite(foot)) drawable->foot = foot;
}

static void gather(tn_painter *painter, tn_drawable blank, const tn_type *look) {
    const tn_step *view = painter->view;
    tn_shape shape = tn_find_shape(view->knowledge, look->name);
    tn_query query;
    tn_query_desc desc = {.with = {{&ViewPose_type, look}}};
    if (tn_make_query(view->knowledge, &desc, painter->canvas.log, &query) != TN_OK) return;
    for (tn_batch batch = {0}; tn_next_in(view, &query, &batch);) {
        const ViewPose *poses = tn_read(&batch, ViewPose);
        for (int i = 0; i < batch.count; i++) {
            if (poses[i].hidden) continue;
            tn_drawable drawable = blank;
            drawable.pose = &poses[i];
            drawable.entity = tn_entity_at(&batch, i);
            drawable.look = tn_look_by_shape(view, drawable.entity, shape);
            place_in_stack(painter, &drawable);
            tn_canvas_check(&painter->canvas, tn_array_push(&painter->canvas.allocator, &painter->drawables, drawable));
        }
    }
}

static void gather_drawables(tn_painter *painter) {
    painter->drawables.count = 0;
    gather(painter, (tn_drawable){.kind = TN_TILE_DRAWABLE}, &TileImage_type);
    gather(painter, (tn_drawable){.kind = TN_SPRITE_DRAWABLE}, &Sprite_type);
    if (tn_has_map_shapes(painter)) gather(painter, (tn_drawable){.kind = TN_TEXT_DRAWABLE}, &TextBox_type);
    gather(painter, (tn_drawable){.kind = TN_METER_DRAWABLE}, &Meter_type);
    gather(painter, (tn_drawable){.kind = TN_LABEL_DRAWABLE}, &Label_type);
    if (painter->drawables.count) {
        qsort(painter->drawables.items, painter->drawables.count, sizeof(tn_drawable), compare_drawables);
    }
}

static double between(float from, float to, float fraction) {
    return from + ((double)to - from) * fraction;
}

// The camera lies on a whole pixel, and so must what moves with it, or it would tremble. A map's object that stands
// still needs no rounding, and one of an odd size would be a pixel out for it.
static double pixel_along(int axis, const tn_drawable *drawable, float fraction, double scale) {
    const ViewPose *pose = drawable->pose;
    double pixel = between(pose->from[axis], pose->to[axis], fraction) * scale;
    return drawable->object->has_foot && pose->from[axis] == pose->to[axis] ? pixel : floor(pixel + 0.5);
}

static void paint_drawable(tn_painter *painter, const tn_drawable *drawable, float fraction) {
    const ViewPose *pose = drawable->pose;
    tn_projection at = tn_enter_layer(painter, drawable->layer);
    if (plane_of(drawable) != BODIES) tn_enter_layer(painter, NULL); // a caption only scrolls with its layer
    if (pose->panel_order) {
        at = painter->screen;
        at.x += pose->anchor[0] * (double)painter->canvas.width;
        at.y += pose->anchor[1] * (double)painter->canvas.height;
    }
    at.x += pixel_along(0, drawable, fraction, at.scale);
    at.y += pixel_along(1, drawable, fraction, at.scale);
    switch (drawable->kind) {
    case TN_TILE_DRAWABLE: tn_paint_tile_image(painter, drawable->look, at); break;
    case TN_SPRITE_DRAWABLE: tn_paint_stretched_sprite(painter, drawable->look, drawable->object->stretch, at); break;
    case TN_TEXT_DRAWABLE: tn_paint_text_box(painter, drawable->look, at); break;
    case TN_LABEL_DRAWABLE: tn_paint_label(painter, drawable->look, at); break;
    case TN_METER_DRAWABLE:
        tn_paint_meter(painter, drawable->look, tn_look(painter->view, drawable->entity, ViewGauge), at);
        break;
    }
}

// Paints from `first` on, as far as that height in that plane. Returns the index of the next drawable.
static uint32_t paint_up_to(tn_painter *painter, uint32_t first, plane wanted, uint32_t height, float fraction) {
    uint32_t i = first;
    for (; i < painter->drawables.count; i++) {
        const tn_drawable *drawable = &painter->drawables.items[i];
        if (plane_of(drawable) != wanted || drawable->height > height) break;
        paint_drawable(painter, drawable, fraction);
    }
    return i;
}

// Returns the index of the first drawable that is no body.
static uint32_t paint_world(tn_painter *painter, float fraction) {
    uint32_t next = 0;
    for (uint32_t height = 0; height <= painter->map->stack.count; height++) {
        if (height == painter->map->sprites_height) tn_paint_layers(painter, false);
        next = paint_up_to(painter, next, BODIES, height, fraction);
        if (height < painter->map->stack.count) tn_paint_stacked(painter, &painter->stack[height]);
    }
    tn_paint_layers(painter, true);
    tn_enter_layer(painter, NULL);
    return next;
}

// The map's colour lies over the game's.
static tn_colour background_of(const tn_painter *painter) {
    tn_colour own = tn_unpack_colour(painter->map->background);
    const uint8_t over[] = {own.red, own.green, own.blue};
    float alpha = (float)own.alpha / 255;
    float mixed[3];
    for (int i = 0; i < 3; i++) mixed[i] = painter->style->background[i] * (1 - alpha) + (float)over[i] / 255 * alpha;
    return tn_colour_of(mixed, 1);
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
    aim_camera(painter, fraction);
    if (desc->free_view) painter->world = *desc->free_view;
    tn_begin_map(painter, !desc->free_view && !tn_resource(painter->view, ViewCamera)->whole_map);
    list->background = background_of(painter);
    gather_drawables(painter);

    uint32_t next = paint_world(painter, fraction);
    next = paint_up_to(painter, next, CAPTIONS, UINT32_MAX, fraction);
    if (desc->free_view) return;
    paint_up_to(painter, next, PANELS, UINT32_MAX, fraction);
    tn_paint_dialogue(painter);
}
