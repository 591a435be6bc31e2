// From the stage's presentation world to a draw list.
#ifndef TN_DRAW_PAINTER_H
#define TN_DRAW_PAINTER_H

#include "canvas.h"
#include "menus.h"

#include "knowledge/catalog.h"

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
    const MapObject *object;        // never NULL
    const tn_stacked_record *layer; // its object layer, or NULL
    uint32_t height;                // in the scene's stack
    double foot;                    // the y that it is sorted by
    enum { TN_TILE_DRAWABLE, TN_SPRITE_DRAWABLE, TN_TEXT_DRAWABLE, TN_METER_DRAWABLE, TN_LABEL_DRAWABLE } kind;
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
    const tn_scene_record *map; // of that scene
    const tn_stacked_record *stack;
    tn_indexes heights; // by MapObject.layer: 1 + that object layer's place in the stack, or 0
    bool has_parallax;
    uint64_t milliseconds; // for which its tiles have been animated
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

void tn_paint_sprite(tn_painter *painter, const Sprite *sprite, tn_projection at);
// The size of its frame before any scale, and the way from the origin to that frame's middle.
tn_point tn_sprite_size(tn_painter *painter, const Sprite *sprite, tn_point *middle);
// `stretch` multiplies its width and its height.
void tn_paint_stretched_sprite(tn_painter *painter, const Sprite *sprite, const float stretch[2], tn_projection at);
void tn_paint_meter(tn_painter *painter, const Meter *meter, const ViewGauge *gauge, tn_projection at);
void tn_paint_label(tn_painter *painter, const Label *label, tn_projection at);
void tn_paint_dialogue(tn_painter *painter);

// The file of a font that may be none, or NULL for the built-in one.
const char *tn_font_file(const tn_painter *painter, tn_asset own);

// ---- The scene's map, in map/ ----

// Whether the stage has MapObject, TextBox and ViewTileClock.
bool tn_has_map_shapes(const tn_painter *painter);
// Call it before the rest. With `has_parallax` off, each layer lies where the map has it.
void tn_begin_map(tn_painter *painter, bool has_parallax);
// Sets the canvas's tint and blend mode to those of a layer, or to none for NULL, and returns how it sees the world.
tn_projection tn_enter_layer(tn_painter *painter, const tn_stacked_record *layer);
// A layer of tiles or of an image.
void tn_paint_stacked(tn_painter *painter, const tn_stacked_record *layer);
// The tile layers that are in no stack.
void tn_paint_layers(tn_painter *painter, bool above);
void tn_paint_tile_image(tn_painter *painter, const TileImage *image, tn_projection at);
void tn_paint_text_box(tn_painter *painter, const TextBox *box, tn_projection at);

// An area in units about the origin of `at`, turned clockwise about it and carried to the output.
tn_area tn_place_area(tn_area area, float degrees, tn_projection at);

#endif
