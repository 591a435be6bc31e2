// Drawing labels and the dialogue box.
#include "painter.h"

#include <math.h>

const char *tn_font_file(const tn_painter *painter, tn_asset own) {
    return tn_asset_file(painter->view->knowledge, own.id ? own : painter->style->font);
}

void tn_paint_label(tn_painter *painter, const Label *label, tn_projection at) {
    const char *text = tn_text_of(painter->view, label->text);
    if (!text || !*text || !(label->opacity > 0)) return;
    tn_text_style style = {
        .font = tn_font_file(painter, label->font),
        .size = label->size * at.scale,
        .wrap = label->width * at.scale,
        .align = (float)label->align / 2,
    };
    tn_point place = tn_project(at, label->offset[0], label->offset[1]);
    place.y -= tn_measure_text(&painter->canvas, text, &style).y / 2;
    if (label->shadow) {
        float drop = fmaxf(roundf(style.size / 14), 1);
        tn_text_style shadow = style;
        shadow.is_shadow = true;
        shadow.tint = tn_colour_of((const float[]){0.03F, 0.02F, 0.06F}, label->opacity * 0.8F);
        tn_draw_text(&painter->canvas, text, &shadow, (tn_point){place.x + drop, place.y + drop});
    }
    style.tint = tn_colour_of(label->tint, label->opacity);
    tn_draw_text(&painter->canvas, text, &style, place);
}

void tn_paint_dialogue(tn_painter *painter) {
    tn_canvas *canvas = &painter->canvas;
    const ViewDialogue *line = tn_resource(painter->view, ViewDialogue);
    const char *name = tn_text_of(painter->view, line->name);
    const char *text = tn_text_of(painter->view, line->text);
    if (!name || !text || !*text) return;

    float size = painter->style->dialogue_size * painter->screen.scale;
    float padding = size * 0.8F;
    float width = fminf((float)canvas->width - 2 * padding, size * 40);
    tn_text_style style = {.font = tn_font_file(painter, (tn_asset){0}), .size = size, .wrap = width - 2 * padding};
    float name_height = *name ? tn_measure_text(canvas, name, &style).y + size * 0.2F : 0;
    float height = name_height + tn_measure_text(canvas, text, &style).y + 2 * padding;
    tn_area box =
        tn_upright(((float)canvas->width - width) / 2, (float)canvas->height - padding - height, width, height);

    tn_draw_figure(canvas, (tn_figure){.corner = size / 2}, box, (tn_colour){20, 18, 34, 236});
    tn_draw_figure(canvas, (tn_figure){.corner = size / 2, .outline = size / 10}, box, (tn_colour){214, 200, 170, 255});
    style.tint = (tn_colour){255, 208, 110, 255};
    tn_draw_text(canvas, name, &style, (tn_point){box.corner.x + padding, box.corner.y + padding});
    style.tint = (tn_colour){244, 240, 232, 255};
    tn_draw_text(canvas, text, &style, (tn_point){box.corner.x + padding, box.corner.y + padding + name_height});
}
