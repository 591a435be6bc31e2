// The palette: every being, or every tile of the scene's legends, that the search lets through.
#include "level.h"

#include "edit/search.h"
#include "edit/sources.h"

static void add(tn_level_editor *level, tn_brush brush) {
    if (!tn_array_push(&level->window->desc.allocator, &level->palette.brushes, brush)) {
        tn_show_message(level, TN_ERROR_TONE, "memory ran out, so the palette is not whole");
    }
}

const Sprite *tn_look_of_being(const tn_knowledge *knowledge, tn_being being) {
    bool is_lent = tn_claims(knowledge, being, tn_find_concept(knowledge, "State")) ||
                   tn_claims(knowledge, being, tn_find_concept(knowledge, "Behaviour"));
    return is_lent ? NULL : tn_being_aspect(knowledge, being, tn_shape_of(knowledge, Sprite));
}

// What a level is mostly made of comes first, and states, sensors and sounds come last.
static int rank_of(const tn_knowledge *knowledge, tn_being being) {
    bool is_seen = tn_look_of_being(knowledge, being);
    bool stands = tn_being_aspect(knowledge, being, tn_shape_of(knowledge, Position));
    bool passes = tn_being_aspect(knowledge, being, tn_find_shape(knowledge, "Lifespan")) ||
                  tn_being_aspect(knowledge, being, tn_shape_of(knowledge, OnScreen));
    if (is_seen) return passes ? 1 : 0;
    return stands ? 2 : 3;
}

static void add_beings(tn_level_editor *level, const tn_knowledge *knowledge) {
    const char *search = level->palette.search;
    uint32_t count = (uint32_t)tn_describe_game(knowledge).being_count;
    tn_being exact = tn_find_being(knowledge, search);
    if (exact.id) add(level, (tn_brush){.being = exact});
    for (int rank = 0; rank <= 3; rank++) {
        for (tn_being being = {1}; being.id <= count; being.id++) {
            if (being.id != exact.id && tn_text_holds(tn_being_name(knowledge, being), search) &&
                rank_of(knowledge, being) == rank) {
                add(level, (tn_brush){.being = being});
            }
        }
    }
}

static void add_tiles(tn_level_editor *level, const tn_knowledge *knowledge, tn_scene scene) {
    const tn_scene_sources *scenes = tn_running_scenes(level->editor, tn_log_nowhere());
    if (!scenes) tn_show_message(level, TN_ERROR_TONE, "The files have a mistake, so their legends cannot be read.");
    for (int layer = 0; scenes && layer < tn_tile_layer_count(knowledge, scene); layer++) {
        const char *name = tn_tile_layer_at(knowledge, scene, layer).name;
        for (uint32_t i = 0; i < scenes->legend.count; i++) {
            const tn_legend_entry *entry = &scenes->legend.items[i];
            if (strcmp(entry->scene, tn_scene_name(knowledge, scene)) != 0 || strcmp(entry->layer, name) != 0) continue;
            tn_tile tile = {0};
            (void)tn_describe_tile(knowledge, scene, entry->cell, &tile);
            const char *search = level->palette.search;
            tn_brush brush = {.is_tile = true, .layer = layer, .cell = entry->cell};
            (void)snprintf(brush.character, sizeof brush.character, "%s", entry->character);
            if (strcmp(brush.character, search) == 0 || tn_text_holds(name, search) ||
                tn_text_holds(tile.class_name, search)) {
                add(level, brush);
            }
        }
    }
}

void tn_refresh_palette(tn_level_editor *level, const tn_step *step) {
    tn_palette *palette = &level->palette;
    tn_scene scene = tn_scene_of(step);
    if (palette->knowledge == step->knowledge && palette->scene.id == scene.id) return;
    if (level->brush.being.id) level->brush.being = tn_find_being(step->knowledge, tn_buffer_text(&level->brush_name));
    if (palette->scene.id != scene.id || level->brush.layer >= tn_tile_layer_count(step->knowledge, scene)) {
        level->brush.is_tile = false;
    }
    palette->knowledge = step->knowledge;
    palette->scene = scene;
    palette->brushes.count = 0;
    if (palette->tab == TN_BEINGS_TAB) add_beings(level, step->knowledge);
    if (palette->tab == TN_TILES_TAB) add_tiles(level, step->knowledge, scene);
    tn_scroll_palette(level, 0);
}

static void start_over(tn_palette *palette) {
    palette->knowledge = NULL;
    palette->first_shown = 0;
}

void tn_show_tab(tn_level_editor *level, tn_tab tab) {
    level->palette.tab = tab;
    level->palette.search[0] = '\0';
    level->brush = (tn_brush){0};
    start_over(&level->palette);
}

void tn_type_into_search(tn_palette *palette, const char *text) {
    size_t length = strlen(palette->search);
    // The backquote is the console's key.
    if (*text == '`' || length + strlen(text) >= sizeof palette->search) return;
    memcpy(palette->search + length, text, strlen(text) + 1);
    start_over(palette);
}

void tn_erase_from_search(tn_palette *palette) {
    size_t length = strlen(palette->search);
    while (length > 0 && (palette->search[--length] & 0xC0) == 0x80) continue;
    palette->search[length] = '\0';
    start_over(palette);
}

void tn_scroll_palette(tn_level_editor *level, int rows) {
    tn_palette *palette = &level->palette;
    int last = (int)palette->brushes.count - tn_rows_shown(level);
    palette->first_shown = SDL_max(SDL_min(palette->first_shown + rows, last), 0);
}

int tn_row_under_pointer(const tn_level_editor *level) {
    float down = level->pointer.y / level->unit - TN_LIST_TOP;
    int index = level->palette.first_shown + (int)(down / TN_ROW_HEIGHT);
    return tn_points_at_sidebar(level) && down >= 0 && index < (int)level->palette.brushes.count ? index : -1;
}

void tn_take_brush(tn_level_editor *level, int index) {
    const tn_palette *palette = &level->palette;
    level->brush = index >= 0 && index < (int)palette->brushes.count ? palette->brushes.items[index] : (tn_brush){0};
    tn_buffer_clear(&level->brush_name);
    if (level->brush.being.id) tn_put(&level->brush_name, tn_being_name(palette->knowledge, level->brush.being));
}

bool tn_is_same_brush(tn_brush one, tn_brush other) {
    if (!one.is_tile || !other.is_tile) return one.is_tile == other.is_tile && one.being.id == other.being.id;
    return one.layer == other.layer && strcmp(one.character, other.character) == 0;
}
