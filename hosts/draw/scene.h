// From the stage's presentation world to a draw list.
#ifndef TN_DRAW_SCENE_H
#define TN_DRAW_SCENE_H

#include "painter.h"

#include "kit.h"

#include <tenet/runtime.h>

// Carries points of the world, or of the logical screen, to the output. Doubles keep a far place exact.
typedef struct tn_projection {
    double x, y; // where the origin lands
    float scale;
} tn_projection;

static inline tn_point tn_project(tn_projection projection, double x, double y) {
    return (tn_point){(float)(projection.x + x * projection.scale), (float)(projection.y + y * projection.scale)};
}

// Something to draw, and its turn.
typedef struct tn_drawing {
    const ViewPose *pose;
    const void *look; // the component that `kind` names
    tn_entity entity;
    enum { TN_TILE_DRAWING, TN_SPRITE_DRAWING, TN_METER_DRAWING, TN_LABEL_DRAWING } kind;
} tn_drawing;

// Set the painter's allocator and log, and leave the rest zero. It keeps its memory from frame to frame.
typedef struct tn_scene_painter {
    tn_painter painter;
    tn_projection world, screen;    // of the last frame
    const tn_projection *free_view; // if set, stands in for the camera, and what lies on the screen is left out

    const tn_step *view;
    tn_scene scene;
    const StageStyle *style;
    TN_ARRAY(tn_drawing) drawings;
    TN_ARRAY(const BlankLayer *) blank_layers;
    TN_ARRAY(const TilePatch *) patches;
    tn_map patches_by_place;
} tn_scene_painter;

// The largest part of an output that has the logical screen's shape, in its middle.
tn_rectangle tn_fit_screen(const tn_knowledge *knowledge, int width, int height);

// Starts a frame of this size, and draws the game `fraction` of the way from its last tick but one to its last. The
// frame is blank for a game with no stage.
void tn_paint_scene(tn_scene_painter *painter, const tn_runtime *runtime, int width, int height, float fraction);
void tn_scene_painter_free(tn_scene_painter *painter);

// ---- The parts of a frame. `at` has the entity's Position for its origin. ----

void tn_gather_changed_tiles(tn_scene_painter *painter);
void tn_paint_layers(tn_scene_painter *painter, bool above);
void tn_paint_tile_image(tn_scene_painter *painter, const TileImage *image, tn_projection at);
void tn_paint_sprite(tn_scene_painter *painter, const Sprite *sprite, tn_projection at);
void tn_paint_meter(tn_scene_painter *painter, const Meter *meter, const ViewGauge *gauge, tn_projection at);
void tn_paint_label(tn_scene_painter *painter, const Label *label, tn_projection at);
void tn_paint_dialogue(tn_scene_painter *painter);

// An area in units about the origin of `at`, turned clockwise about it and carried to the output.
tn_area tn_place_area(tn_area area, float degrees, tn_projection at);

#endif
