// Drawing sprites, and meters, which may be rows of them.
#include "painter.h"

#include <tenet/sprites.h>

#include <math.h>

enum { SHAPE_SIDE = 16, MOST_ICONS = 100, ICONS_IN_A_ROW = 20 };

static const float unstretched[2] = {1, 1};

static tn_point turned(tn_point point, float cosine, float sine) {
    return (tn_point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

tn_area tn_place_area(tn_area area, float degrees, tn_projection at) {
    double radians = fmod(degrees, 360) * (TN_PI / 180);
    float cosine = (float)cos(radians);
    float sine = (float)sin(radians);
    // A quarter turn must be exact, to count as upright.
    if (fabsf(cosine) < 1e-6F) cosine = 0;
    if (fabsf(sine) < 1e-6F) sine = 0;
    tn_point corner = turned(area.corner, cosine, sine);
    return (tn_area){tn_project(at, corner.x, corner.y), turned(area.across, cosine * at.scale, sine * at.scale),
                     turned(area.down, cosine * at.scale, sine * at.scale)};
}

// A frame is a canvas, of which a trimmed one's picture covers only a part.
typedef struct sprite_frame {
    tn_region region;      // of the white picture, for a shape
    tn_point corner, size; // of that part, on the canvas
    tn_point canvas, origin;
} sprite_frame;

static sprite_frame whole_frame(tn_region region, float width, float height) {
    return (sprite_frame){region, {0, 0}, {width, height}, {width, height}, {width / 2, height / 2}};
}

static sprite_frame exported_frame(uint32_t picture, const tn_sprite_frame *frame) {
    return (sprite_frame){{picture, {frame->x, frame->y, frame->width, frame->height}},
                          {(float)frame->left, (float)frame->top},
                          {(float)frame->width, (float)frame->height},
                          {(float)frame->canvas_width, (float)frame->canvas_height},
                          {frame->origin_x, frame->origin_y}};
}

// Frames past the sheet's last count on from its first.
static sprite_frame frame_of(tn_painter *painter, const Sprite *sprite) {
    const tn_knowledge *knowledge = painter->view->knowledge;
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(knowledge, sprite->sheet);
    uint32_t image = tn_find_picture(&painter->canvas, tn_asset_file(knowledge, sheet.image));
    int frame = sprite->frame > 0 ? sprite->frame : 0;
    if (!image) {
        float width = sprite->width > 0 ? sprite->width : SHAPE_SIDE;
        return whole_frame((tn_region){0}, width, sprite->height > 0 ? sprite->height : width);
    }
    if (sheet.frame_count) return exported_frame(image, &sheet.frames[frame % sheet.frame_count]);
    const tn_picture *picture = &painter->canvas.pictures.items[image];
    int width = sprite->width >= 1 ? (int)fminf(sprite->width, (float)picture->width) : picture->width;
    int height = sprite->height >= 1 ? (int)fminf(sprite->height, (float)picture->height) : picture->height;
    int columns = picture->width / width;
    frame %= columns * (picture->height / height);
    return whole_frame((tn_region){image, {frame % columns * width, frame / columns * height, width, height}},
                       (float)width, (float)height);
}

static tn_area area_of(const Sprite *sprite, const sprite_frame *frame, const float stretch[2], tn_projection at) {
    float across = (sprite->flip_x ? -sprite->scale : sprite->scale) * stretch[0];
    float down = (sprite->flip_y ? -sprite->scale : sprite->scale) * stretch[1];
    tn_area area = tn_upright((sprite->offset[0] + (frame->corner.x - frame->origin.x)) * across,
                              (sprite->offset[1] + (frame->corner.y - frame->origin.y)) * down, frame->size.x * across,
                              frame->size.y * down);
    return tn_place_area(area, sprite->rotation, at);
}

tn_point tn_sprite_size(tn_painter *painter, const Sprite *sprite, tn_point *middle) {
    sprite_frame frame = frame_of(painter, sprite);
    *middle = (tn_point){frame.canvas.x / 2 - frame.origin.x, frame.canvas.y / 2 - frame.origin.y};
    return frame.canvas;
}

static void draw_frame(tn_canvas *painter, const Sprite *sprite, tn_region region, tn_area area, float scale) {
    tn_colour tint = tn_colour_of(sprite->tint, sprite->opacity);
    tn_colour flash = tn_colour_of((const float[]){1, 1, 1}, sprite->flash * sprite->opacity);
    if (region.picture == TN_WHITE_PICTURE) {
        scale *= sprite->scale;
        tn_figure figure = {sprite->shape == Sprite_shape_circle, sprite->corner * scale, sprite->outline * scale};
        tn_draw_figure(painter, figure, area, tint);
        tn_draw_figure(painter, figure, area, flash);
        return;
    }
    tn_draw_region(painter, region, area, tint);
    region.picture = flash.alpha ? tn_find_silhouette(painter, region.picture) : 0;
    if (region.picture) tn_draw_region(painter, region, area, flash);
}

void tn_paint_stretched_sprite(tn_painter *painter, const Sprite *sprite, const float stretch[2], tn_projection at) {
    if (!sprite->visible) return;
    sprite_frame frame = frame_of(painter, sprite);
    draw_frame(&painter->canvas, sprite, frame.region, area_of(sprite, &frame, stretch, at), at.scale);
}

void tn_paint_sprite(tn_painter *painter, const Sprite *sprite, tn_projection at) {
    tn_paint_stretched_sprite(painter, sprite, unstretched, at);
}

// ---- Meters ----

static float fraction_left_of(const Meter *meter) {
    return (float)meter->align / 2;
}

static void paint_bar(tn_canvas *painter, const Meter *meter, float filled, tn_projection at) {
    float rim = fminf(1, meter->height / 4);
    float left = -meter->width * fraction_left_of(meter);
    float top = -meter->height / 2;
    tn_area back = tn_upright(left - rim, top - rim, meter->width + 2 * rim, meter->height + 2 * rim);
    tn_draw_box(painter, tn_place_area(back, 0, at), (tn_colour){16, 14, 22, 220});
    tn_area bar = tn_upright(left, top, meter->width * filled, meter->height);
    tn_draw_box(painter, tn_place_area(bar, 0, at), tn_colour_of(meter->tint, 1));
}

// The first frame of the icon's animation "empty", or else the icon in the dark.
static Sprite spent_icon(const tn_knowledge *knowledge, Sprite icon) {
    int count = 0;
    const Sprite_animations_item *animations = tn_known_items(knowledge, icon.animations, sizeof *animations, &count);
    for (int i = 0; i < count; i++) {
        int frame_count = 0;
        const int32_t *frames = tn_known_items(knowledge, animations[i].frames, sizeof *frames, &frame_count);
        if (frame_count == 0 || strcmp(tn_known_text(knowledge, animations[i].name), "empty") != 0) continue;
        icon.frame = frames[0];
        return icon;
    }
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(knowledge, icon.sheet);
    for (int i = 0; i < sheet.tag_count; i++) {
        if (strcmp(tn_known_text(knowledge, sheet.tags[i].name), "empty") != 0) continue;
        icon.frame = sheet.tags[i].first;
        return icon;
    }
    for (int i = 0; i < 3; i++) icon.tint[i] *= 0.25F;
    return icon;
}

// Art is cut from the right, at a whole pixel. A shape shrinks.
static void paint_part_of_icon(tn_painter *painter, const Sprite *icon, float part, tn_projection at) {
    sprite_frame frame = frame_of(painter, icon);
    bool is_shape = frame.region.picture == TN_WHITE_PICTURE;
    if (!is_shape) {
        frame.size.x = fminf(ceilf(frame.canvas.x * part) - frame.corner.x, frame.size.x);
        if (frame.size.x <= 0) return;
        frame.region.source.width = (int)frame.size.x;
    }
    tn_area area = area_of(icon, &frame, unstretched, at);
    if (is_shape) area = tn_part_of(area, 0.5F - part / 2, 0.5F - part / 2, 0.5F + part / 2, 0.5F + part / 2);
    draw_frame(&painter->canvas, icon, frame.region, area, at.scale);
}

static void paint_icons(tn_painter *painter, const Meter *meter, const ViewGauge *gauge, tn_projection at) {
    const tn_knowledge *knowledge = painter->view->knowledge;
    const Sprite *icon = tn_of(knowledge, meter->icon, Icon, Sprite);
    if (!icon || !(meter->per_icon > 0)) return;
    Sprite spent = spent_icon(knowledge, *icon);
    float filled = gauge->value / meter->per_icon;
    int count = (int)fminf(fmaxf(ceilf(fmaxf(gauge->full / meter->per_icon, filled)), 0), MOST_ICONS);
    tn_point size = frame_of(painter, icon).canvas;
    tn_point pitch = {(size.x * icon->scale + 1) * at.scale, (size.y * icon->scale + 1) * at.scale};
    float left = -pitch.x * fminf((float)count, ICONS_IN_A_ROW) * fraction_left_of(meter);
    for (int i = 0; i < count; i++) {
        int row = i / ICONS_IN_A_ROW;
        tn_projection place = {at.x + left + pitch.x * ((float)(i % ICONS_IN_A_ROW) + 0.5F),
                               at.y + pitch.y * (float)row, at.scale};
        float part = fminf(filled - (float)i, 1);
        if (part < 1) tn_paint_sprite(painter, &spent, place);
        if (part > 0) paint_part_of_icon(painter, icon, part, place);
    }
}

void tn_paint_meter(tn_painter *painter, const Meter *meter, const ViewGauge *gauge, tn_projection at) {
    if (meter->hide_when_full && gauge->value >= gauge->full) return;
    at.x += meter->offset[0] * at.scale;
    at.y += meter->offset[1] * at.scale;
    if (meter->icon.being.id) {
        paint_icons(painter, meter, gauge, at);
    } else {
        paint_bar(&painter->canvas, meter, gauge->full > 0 ? fminf(fmaxf(gauge->value / gauge->full, 0), 1) : 0, at);
    }
}
