// From the stage's presentation world to a draw list.
#ifndef TN_DRAW_PAINTER_H
#define TN_DRAW_PAINTER_H

#include "canvas.h"
#include "menus.h"

#include "kit.h"

enum { TN_MOST_FRAME_SIDE = 32768 };

static inline tn_point tn_project(tn_projection projection, double x, double y) {
    return (tn_point){(float)(projection.x + x * projection.scale), (float)(projection.y + y * projection.scale)};
}

// Something to draw, and its turn.
typedef struct tn_drawable {
    const ViewPose *pose;
    const void *look; // the component that `kind` names
    tn_entity entity;
    enum { TN_TILE_DRAWABLE, TN_SPRITE_DRAWABLE, TN_METER_DRAWABLE, TN_LABEL_DRAWABLE } kind;
} tn_drawable;

struct tn_painter {
    tn_canvas canvas;
    tn_status status;            // of the last frame
    tn_projection world, screen; // likewise

    TN_ARRAY(tn_sound) sounds;
    int64_t cues_listed;
    tn_random wobble;
    tn_menus menus;

    // These point into the runtime, so they are good only until it next changes.
    const tn_step *view; // NULL when the frame is blank
    tn_scene scene;
    const StageStyle *style;
    TN_ARRAY(tn_drawable) drawables;
    TN_ARRAY(const BlankLayer *) blank_layers;
    TN_ARRAY(const TilePatch *) patches;
    tn_map patches_by_place;
};

// Each adds its part of the view to a frame that has begun. The quads and lines stay in the canvas.
void tn_paint_scene(tn_painter *painter, const tn_paint_desc *desc, tn_draw_list *list);
void tn_list_sounds(tn_painter *painter, tn_draw_list *list);

// ---- The parts of a frame. `at` has the entity's Position for its origin. ----

void tn_gather_changed_tiles(tn_painter *painter);
void tn_paint_layers(tn_painter *painter, bool above);
void tn_paint_tile_image(tn_painter *painter, const TileImage *image, tn_projection at);
void tn_paint_sprite(tn_painter *painter, const Sprite *sprite, tn_projection at);
// The size of its frame before any scale, and the way from the origin to that frame's middle.
tn_point tn_sprite_size(tn_painter *painter, const Sprite *sprite, tn_point *middle);
void tn_paint_meter(tn_painter *painter, const Meter *meter, const ViewGauge *gauge, tn_projection at);
void tn_paint_label(tn_painter *painter, const Label *label, tn_projection at);
void tn_paint_dialogue(tn_painter *painter);

// An area in units about the origin of `at`, turned clockwise about it and carried to the output.
tn_area tn_place_area(tn_area area, float degrees, tn_projection at);

#endif
