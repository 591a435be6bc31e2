// Laying a menu's page out on a panel, and drawing it. Lengths are in heights of its font, so that it suits any screen.
#include "menus.h"

#include <math.h>

static const float title_size = 1.3F, value_size = 0.85F, note_size = 0.72F;
static const float least_width = 11, most_width = 34, bar_width = 7, column_gap = 2, inset = 0.7F;

typedef struct drawing {
    tn_canvas *canvas;
    const tn_menus *menus;
    const tn_menu_page *page;
    tn_menu_layout *layout;
    bool has_columns;  // texts lie on the left and values on the right; otherwise texts lie in the middle
    float left, width; // of the texts
} drawing;

static tn_text_style text_style(const drawing *on, float size, float align, const float tint[3]) {
    return (tn_text_style){.font = on->page->font,
                           .size = on->layout->size * size,
                           .wrap = on->width,
                           .align = align,
                           .tint = tn_colour_of(tint, 1)};
}

static tn_point measure(const drawing *on, const char *text, float size) {
    tn_text_style style = text_style(on, size, 0, on->page->style.text);
    return text && *text ? tn_measure_text(on->canvas, text, &style) : (tn_point){0};
}

// ---- Layout ----

// The widest and the tallest of the rows' texts, with their values.
static tn_point measure_rows(const drawing *on) {
    float size = on->layout->size;
    tn_point most = {0, size * 1.25F};
    for (uint32_t i = 0; i < on->page->rows.count; i++) {
        const tn_menu_row *row = &on->page->rows.items[i];
        tn_point text = measure(on, row->text, 1);
        float value = row->kind == TN_VOLUME_ROW ? bar_width * size : measure(on, row->value, value_size).x;
        most = (tn_point){fmaxf(most.x, text.x + (value > 0 ? column_gap * size + value : 0)), fmaxf(most.y, text.y)};
    }
    return most;
}

static void keep_marked_in_sight(tn_menu_cursor *cursor, int count, int in_sight) {
    if (!cursor->roams) {
        int ahead = in_sight > 2; // so that the next row shows before it is reached
        if (cursor->first > cursor->marked - ahead) cursor->first = cursor->marked - ahead;
        if (cursor->first <= cursor->marked + ahead - in_sight) cursor->first = cursor->marked + ahead - in_sight + 1;
    }
    if (cursor->first > count - in_sight) cursor->first = count - in_sight;
    if (cursor->first < 0) cursor->first = 0;
}

// Returns the height of the title, with the gap below it.
static float lay_out(drawing *on, float scale) {
    const tn_menu_page *page = on->page;
    const MenuStyle *style = &page->style;
    tn_menu_layout *layout = on->layout;
    tn_point frame = {(float)on->canvas->width, (float)on->canvas->height};
    float size = style->size > 0 ? style->size * scale : fmaxf(fminf(frame.x, frame.y) / 26, 7 * scale);
    layout->id = page->id;
    layout->size = size = fmaxf(roundf(fminf(size, fminf(frame.x, frame.y) / 6)), 1);
    layout->padding = size * 0.8F;
    float margin = size * 0.6F;
    float sides = 2 * (layout->padding + inset * size);

    on->width = fmaxf(fminf(frame.x - 2 * margin - sides, fmaxf(most_width * size, style->width * scale)), size);
    tn_point rows = measure_rows(on);
    tn_point title = measure(on, page->title, title_size);
    float wanted = fmaxf(fmaxf(rows.x, title.x), style->width > 0 ? style->width * scale - sides : least_width * size);
    // A note changes as the player moves, and the panel must not change with it.
    if (page->note) wanted = fmaxf(wanted, size * (page->kind == TN_CONTROLS_PAGE ? 24.0F : 15.0F));
    on->width = fminf(on->width, ceilf(wanted));

    float head = title.y > 0 ? title.y + size * 0.7F : 0;
    float foot = page->note ? size * note_size * 2 : 0;
    layout->row_height = ceilf(rows.y + size * 0.45F);
    float room = floorf((frame.y - 2 * (margin + layout->padding) - head - foot) / layout->row_height);
    float most_rows = page->kind == TN_CHOICE_PAGE ? fminf(room, (float)style->rows) : room;
    layout->rows_in_sight = (int)fmaxf(fminf(most_rows, (float)page->rows.count), 1);
    keep_marked_in_sight(page->cursor, (int)page->rows.count, layout->rows_in_sight);

    float width = on->width + sides;
    float height = 2 * layout->padding + head + (float)layout->rows_in_sight * layout->row_height + foot;
    // The rows matter more than the top of a title that is too long.
    float top = fminf(margin + (frame.y - 2 * margin - height) * style->place[1], frame.y - margin - height);
    layout->panel = tn_upright(roundf(margin + (frame.x - 2 * margin - width) * style->place[0]), roundf(top),
                               roundf(width), roundf(height));
    layout->top = roundf(layout->panel.corner.y + layout->padding + head);
    on->left = layout->panel.corner.x + sides / 2;
    layout->bar_width = fminf(bar_width * size, on->width / 2);
    layout->bar_left = on->left + on->width - layout->bar_width;
    return head;
}

// ---- Drawing ----

static void draw_pill(const drawing *on, tn_area area, tn_colour tint) {
    float corner = on->page->style.corner > 0 ? fminf(area.across.x, area.down.y) / 2 : 0;
    tn_draw_figure(on->canvas, (tn_figure){.corner = corner}, area, tint);
}

// It is made smaller where it would be wider than `room`.
static void draw_one_line(const drawing *on, const char *text, tn_text_style style, tn_point middle, float room) {
    style.wrap = 0;
    float width = tn_measure_text(on->canvas, text, &style).x;
    if (width > room) style.size = fmaxf(floorf(style.size * room / width), 1);
    tn_draw_text(on->canvas, text, &style, (tn_point){middle.x, middle.y - tn_line_height(&style) / 2});
}

static void draw_volume(const drawing *on, float level, float middle, const float tint[3]) {
    const tn_menu_layout *layout = on->layout;
    float thickness = fmaxf(roundf(layout->size * 0.3F), 1);
    float knob = roundf(layout->size * 0.8F);
    tn_area bar = tn_upright(layout->bar_left, middle - thickness / 2, layout->bar_width, thickness);
    draw_pill(on, bar, tn_colour_of(tint, 0.25F));
    bar.across.x *= level;
    draw_pill(on, bar, tn_colour_of(tint, 1));
    draw_pill(on, tn_upright(bar.corner.x + bar.across.x - knob / 2, middle - knob / 2, knob, knob),
              tn_colour_of(tint, 1));
}

static void draw_row(const drawing *on, int index, float top) {
    const MenuStyle *style = &on->page->style;
    const tn_menu_row *row = &on->page->rows.items[index];
    float size = on->layout->size;
    float middle = top + on->layout->row_height / 2;
    const float *tint = row->is_greyed ? style->greyed : style->text;
    bool is_marked = index == on->page->cursor->marked && !row->is_greyed;
    if (is_marked) {
        tn_area band = tn_upright(on->left - inset * size, top, on->width + 2 * inset * size, on->layout->row_height);
        tn_draw_figure(on->canvas, (tn_figure){.corner = style->corner * size * 0.7F}, band,
                       tn_colour_of(style->accent, 1));
        tint = style->panel;
    }
    tn_text_style words = text_style(on, 1, on->has_columns ? 0 : 0.5F, tint);
    tn_point extent = tn_measure_text(on->canvas, row->text, &words);
    tn_draw_text(on->canvas, row->text, &words, (tn_point){on->left + on->width * words.align, middle - extent.y / 2});
    if (row->kind == TN_VOLUME_ROW) draw_volume(on, row->level, middle, is_marked ? tint : style->accent);
    if (!row->value) return;
    draw_one_line(on, is_marked && on->menus->awaits_binding ? "…" : row->value,
                  text_style(on, value_size, 1, is_marked ? tint : style->border),
                  (tn_point){on->left + on->width, middle}, on->width - extent.x - size / 2);
}

static void draw_scroll_bar(const drawing *on) {
    const tn_menu_layout *layout = on->layout;
    float count = (float)on->page->rows.count;
    float in_sight = (float)layout->rows_in_sight;
    if (count <= in_sight) return;
    float thickness = fmaxf(roundf(layout->size * 0.22F), 1);
    float x = layout->panel.corner.x + layout->panel.across.x - (layout->padding + thickness) / 2 - thickness / 4;
    float length = in_sight * layout->row_height;
    float thumb = fmaxf(length * in_sight / count, layout->size);
    float down = (length - thumb) * (float)on->page->cursor->first / (count - in_sight);
    draw_pill(on, tn_upright(x, layout->top, thickness, length), tn_colour_of(on->page->style.text, 0.15F));
    draw_pill(on, tn_upright(x, layout->top + down, thickness, thumb), tn_colour_of(on->page->style.text, 0.8F));
}

void tn_draw_menu_page(tn_menus *menus, tn_canvas *canvas, float scale) {
    const tn_menu_page *page = &menus->page;
    const MenuStyle *style = &page->style;
    const tn_menu_layout *layout = &menus->layout;
    drawing on = {canvas, menus, page, &menus->layout, .has_columns = page->kind != TN_CHOICE_PAGE};
    float head = lay_out(&on, scale);
    float size = layout->size;
    float middle = on.left + on.width / 2;

    tn_draw_box(canvas, tn_upright(0, 0, (float)canvas->width, (float)canvas->height),
                tn_colour_of((const float[]){0, 0, 0}, style->veil));
    tn_figure shape = {.corner = style->corner * size};
    tn_draw_figure(canvas, shape, layout->panel, tn_colour_of(style->panel, style->opacity));
    shape.outline = fmaxf(roundf(size / 12), 1);
    tn_draw_figure(canvas, shape, layout->panel, tn_colour_of(style->border, style->opacity));
    if (head > 0) {
        tn_text_style title = text_style(&on, title_size, 0.5F, style->accent);
        tn_draw_text(canvas, page->title, &title, (tn_point){middle, layout->top - head});
        tn_draw_box(canvas, tn_upright(on.left, layout->top - size * 0.42F, on.width, fmaxf(roundf(size / 24), 1)),
                    tn_colour_of(style->border, 0.3F));
    }
    for (int i = 0; i < layout->rows_in_sight; i++)
        draw_row(&on, page->cursor->first + i, layout->top + (float)i * layout->row_height);
    draw_scroll_bar(&on);
    if (!page->note) return;
    float bottom = layout->top + (float)layout->rows_in_sight * layout->row_height;
    draw_one_line(&on, page->note,
                  text_style(&on, note_size, 0.5F, menus->awaits_binding ? style->accent : style->border),
                  (tn_point){middle, bottom + size * note_size * 1.4F}, on.width);
}
