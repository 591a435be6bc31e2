// The level editor's panels: the palette at the side, and the status at the bottom. Places here are in points.
#include "level.h"

#include "base/number.h"
#include "edit/words.h"

#include <math.h>

enum { MARGIN = 10, ICON = 24, TEXT_SIZE = 14, SMALL_TEXT_SIZE = 12, LONGEST_LABEL = 512 };

static const tn_colour panel = {24, 26, 36, 255};
static const tn_colour well = {14, 15, 22, 255};
static const tn_colour raised = {40, 44, 60, 255};
static const tn_colour chosen = {84, 70, 34, 255};
static const tn_colour accent = {255, 204, 84, 255};
static const tn_colour bright = {230, 232, 240, 255};
static const tn_colour dim = {146, 152, 174, 255};
static const tn_colour alarm = {255, 128, 120, 255};

typedef struct box {
    float x, y, width, height;
} box;

static void fill(tn_level_editor *level, box area, float corner, tn_colour colour) {
    float unit = level->unit;
    tn_draw_figure(&level->window->painter->canvas, (tn_figure){.corner = corner * unit},
                   tn_upright(area.x * unit, area.y * unit, area.width * unit, area.height * unit), colour);
}

// One line, in the middle of the box's height, and cut to its width. Returns how wide it came out.
static float label(tn_level_editor *level, box area, const char *text, tn_text_style style) {
    tn_canvas *canvas = &level->window->painter->canvas;
    style.size = (style.size > 0 ? style.size : TEXT_SIZE) * level->unit;
    char shown[LONGEST_LABEL + sizeof "..."];
    size_t length = SDL_utf8strlcpy(shown, text, LONGEST_LABEL);
    for (char *at = shown; (at = strchr(at, '\n'));) *at = ' ';
    float width = tn_measure_text(canvas, shown, &style).x;
    while (length > 0 && width > area.width * level->unit) {
        while (--length > 0 && (shown[length] & 0xC0) == 0x80) continue;
        memcpy(shown + length, "...", sizeof "...");
        width = tn_measure_text(canvas, shown, &style).x;
    }
    tn_point at = {(area.x + area.width * style.align) * level->unit,
                   (area.y + area.height / 2) * level->unit - tn_line_height(&style) / 2};
    tn_draw_text(canvas, shown, &style, (tn_point){roundf(at.x), roundf(at.y)});
    return width / level->unit;
}

// ---- The palette ----

static void paint_being_row(tn_level_editor *level, const tn_knowledge *knowledge, tn_being being, tn_point icon,
                            box text) {
    const Sprite *sprite = tn_look_of_being(knowledge, being);
    label(level, text, tn_being_name(knowledge, being), (tn_text_style){.tint = sprite ? bright : dim});
    if (!sprite) return;
    Sprite plain = *sprite;
    tn_point middle;
    tn_point size = tn_sprite_size(level->window->painter, &plain, &middle);
    plain.offset[0] = -middle.x;
    plain.offset[1] = -middle.y;
    plain.rotation = 0;
    plain.scale = plain.opacity = 1;
    plain.visible = true;
    float side = fmaxf(size.x, size.y);
    tn_paint_sprite(level->window->painter, &plain,
                    (tn_projection){icon.x, icon.y, ICON * level->unit / (side > 0 ? side : 16)});
}

static void paint_tile_row(tn_level_editor *level, const tn_knowledge *knowledge, tn_brush brush, tn_point icon,
                           box text) {
    tn_tile tile = {.class_name = "no tile"};
    tn_tile_layer layer = tn_tile_layer_at(knowledge, level->palette.scene, brush.layer);
    if (brush.cell && tn_describe_tile(knowledge, level->palette.scene, brush.cell, &tile)) {
        TileImage image = {.tile = (int32_t)brush.cell, .width = ICON, .height = ICON, .opacity = 1};
        tn_paint_tile_image(level->window->painter, &image, (tn_projection){icon.x, icon.y, level->unit});
    }
    label(level, text, brush.character, (tn_text_style){.tint = accent});
    char words[LONGEST_LABEL];
    const char *kind = *tile.class_name ? tile.class_name : tile.solid || layer.solid ? "solid" : "";
    (void)snprintf(words, sizeof words, "%s%s%s", layer.name, *kind ? ", " : "", kind);
    label(level, (box){text.x + 20, text.y, text.width - 20, text.height}, words, (tn_text_style){.tint = bright});
}

static void paint_rows(tn_level_editor *level, const tn_knowledge *knowledge, float height) {
    const tn_palette *palette = &level->palette;
    int count = (int)palette->brushes.count;
    int shown = tn_rows_shown(level);
    for (int i = palette->first_shown; i < count && i <= palette->first_shown + shown; i++) {
        tn_brush brush = palette->brushes.items[i];
        box row = {4, (float)(TN_LIST_TOP + (i - palette->first_shown) * TN_ROW_HEIGHT), TN_SIDEBAR_WIDTH - 14,
                   TN_ROW_HEIGHT};
        bool is_taken = tn_is_same_brush(brush, level->brush);
        if (is_taken || i == tn_row_under_pointer(level)) fill(level, row, 5, is_taken ? chosen : raised);
        tn_point icon = {(MARGIN + ICON / 2.0F) * level->unit, (row.y + row.height / 2) * level->unit};
        box text = {2 * MARGIN + ICON, row.y, row.width - 2 * MARGIN - ICON, row.height};
        if (brush.is_tile) paint_tile_row(level, knowledge, brush, icon, text);
        if (!brush.is_tile) paint_being_row(level, knowledge, brush.being, icon, text);
    }
    const char *nothing = *palette->search ? "Nothing matches." : "No layer is written as rows.";
    box first = {MARGIN, TN_LIST_TOP, TN_SIDEBAR_WIDTH - 2 * MARGIN, TN_ROW_HEIGHT};
    if (!count) label(level, first, nothing, (tn_text_style){.tint = dim});
    if (count <= shown) return;
    float each = (height - TN_LIST_TOP) / (float)count;
    box thumb = {TN_SIDEBAR_WIDTH - 7, TN_LIST_TOP + each * (float)palette->first_shown, 4,
                 fmaxf(each * (float)shown, 8)};
    fill(level, thumb, 2, raised);
}

static void paint_sidebar(tn_level_editor *level, const tn_knowledge *knowledge, float height) {
    const tn_palette *palette = &level->palette;
    fill(level, (box){0, 0, TN_SIDEBAR_WIDTH, height}, 0, panel);
    for (tn_tab tab = TN_BEINGS_TAB; tab <= TN_TILES_TAB; tab++) {
        box area = {(float)tab * TN_SIDEBAR_WIDTH / 2, 0, TN_SIDEBAR_WIDTH / 2.0F, TN_TAB_HEIGHT};
        bool is_shown = tab == palette->tab;
        label(level, area, tab == TN_BEINGS_TAB ? "Beings" : "Tiles",
              (tn_text_style){.align = 0.5F, .tint = is_shown ? bright : dim});
        fill(level, (box){area.x, TN_TAB_HEIGHT - 2, area.width, 2}, 0, is_shown ? accent : raised);
    }
    box search = {MARGIN, TN_TAB_HEIGHT + 8, TN_SIDEBAR_WIDTH - 2 * MARGIN, 28};
    fill(level, search, 5, well);
    box typed = {search.x + 8, search.y, search.width - 16, search.height};
    float caret = label(level, typed, palette->search, (tn_text_style){.tint = bright});
    fill(level, (box){typed.x + caret, typed.y + 6, 1, typed.height - 12}, 0, accent);
    typed.x += 4;
    if (!*palette->search) label(level, typed, "Type to search", (tn_text_style){.tint = dim});
    paint_rows(level, knowledge, height);
}

// ---- The status ----

static void describe_work(const tn_level_editor *level, const tn_step *step, char *text, size_t size) {
    tn_gizmo gizmo;
    if (level->brush.is_tile) {
        tn_tile_layer layer = tn_tile_layer_at(step->knowledge, tn_scene_of(step), level->brush.layer);
        tn_point cell = tn_cell_under_pointer(level, layer);
        (void)snprintf(text, size, "Drag to paint %s, and right-drag to erase. Column %s, row %s", layer.name,
                       tn_format_number(cell.x + 0.0F).text, tn_format_number(cell.y + 0.0F).text);
    } else if (tn_gizmo_of(step, level->selected, &gizmo)) {
        const char *being = tn_being_name(step->knowledge, tn_being_of(step, gizmo.entity));
        (void)snprintf(text, size, "%s (%s) at %s, %s", tn_placement_name(step, gizmo.entity),
                       being ? being : "a marker", tn_format_number(gizmo.at.x).text,
                       tn_format_number(gizmo.at.y).text);
    } else {
        (void)snprintf(text, size, "%s",
                       level->brush.being.id ? "Click to place. Shift places it on top of another."
                                             : "Pick a being to place, or drag one in the level.");
    }
}

static void paint_status(tn_level_editor *level, const tn_step *step, box bar) {
    fill(level, bar, 0, panel);
    fill(level, (box){bar.x, bar.y, bar.width, 1}, 0, raised);
    box line = {bar.x + MARGIN, bar.y + 4, bar.width - 2 * MARGIN, 24};
    const char *scene = tn_scene_name(step->knowledge, tn_scene_of(step));
    bool is_unsaved = tn_has_unwritten_edits(level->editor);
    char text[LONGEST_LABEL];
    (void)snprintf(text, sizeof text, "%.60s, %s", scene ? scene : "no scene", is_unsaved ? "not saved" : "saved");
    box rest = line;
    rest.width -= MARGIN + label(level, line, text, (tn_text_style){.align = 1, .tint = is_unsaved ? accent : dim});
    describe_work(level, step, text, sizeof text);
    tn_colour tint = level->tone == TN_ERROR_TONE ? alarm : level->tone == TN_WARNING_TONE ? accent : bright;
    label(level, rest, *level->message ? level->message : text, (tn_text_style){.tint = tint});
    line.y += 22;
    (void)snprintf(text, sizeof text,
                   "F1 play    Ctrl+S save    Ctrl+Z undo    Ctrl+Y redo    Del delete    Esc let go    Tab tiles    "
                   "Ctrl+G snap: %d    Arrows pan    Wheel zoom",
                   (int)level->snap);
    label(level, line, text, (tn_text_style){.size = SMALL_TEXT_SIZE, .tint = dim});
}

void tn_paint_editor_panels(tn_level_editor *level, const tn_step *step) {
    const tn_canvas *canvas = &level->window->painter->canvas;
    float width = (float)canvas->width / level->unit;
    float height = (float)canvas->height / level->unit;
    paint_sidebar(level, step->knowledge, height);
    paint_status(level, step,
                 (box){TN_SIDEBAR_WIDTH, height - TN_STATUS_HEIGHT, width - TN_SIDEBAR_WIDTH, TN_STATUS_HEIGHT});
}
