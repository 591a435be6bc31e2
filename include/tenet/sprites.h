// Sprite sheets, as Aseprite describes them. They are Knowledge: read-only, and safe from any thread.
#ifndef TENET_SPRITES_H
#define TENET_SPRITES_H

#include "knowledge.h"

// A frame is a canvas, of which the image may hold only the part that is not empty. All is in pixels.
typedef struct tn_sprite_frame {
    int32_t x, y, width, height; // that part, in the image
    int32_t left, top;           // where it lies on the canvas
    int32_t canvas_width, canvas_height;
    float origin_x, origin_y; // on the canvas: the pivot, or else the middle
    int32_t milliseconds;     // at least 1
} tn_sprite_frame;

// An animation of the frames from `first` to `last`.
typedef struct tn_sprite_tag {
    tn_text name; // for tn_known_text
    int32_t first, last;
    int32_t is_reversed; // it starts at `last`
    int32_t is_pingpong; // each pass turns back from where the one before it ended
    int32_t passes;      // 0 for no end
} tn_sprite_tag;

typedef struct tn_sprite_sheet {
    tn_asset image;
    const tn_sprite_frame *frames;
    const tn_sprite_tag *tags;
    int frame_count, tag_count;
} tn_sprite_sheet;

// What a Sprite's `sheet` stands for. An asset that is not Aseprite's JSON is its own image, with no frames and no
// tags. The Knowledge owns the arrays.
TN_API tn_sprite_sheet tn_describe_sprite_sheet(const tn_knowledge *knowledge, tn_asset asset);

#endif
