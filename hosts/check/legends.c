// The tiles of legends, whose frames the bake takes on trust.
#include "checking.h"

#include <tenet/tiles.h>

#include <string.h>

tn_location tn_locate_tile(const tn_checker *checker, const char *scene, uint32_t id) {
    if (!checker->knowledge->sources) return (tn_location){0};
    const tn_scene_sources *scenes = tn_scene_sources_in(checker->knowledge->sources);
    for (uint32_t i = 0; i < scenes->legend.count; i++) {
        const tn_legend_entry *entry = &scenes->legend.items[i];
        if (entry->cell == id && strcmp(entry->scene, scene) == 0) return entry->at;
    }
    return (tn_location){0};
}

static void check_tile(tn_checker *checker, tn_scene scene, uint32_t id) {
    tn_tile tile;
    if (!tn_describe_tile(checker->knowledge, scene, id, &tile) || tile.width < 1 || tile.height < 1) return;
    const tn_opened_asset *sheet = tn_check_asset(checker, tile.image, TN_AS_PICTURE, NULL, NULL, NULL);
    if (!sheet || !sheet->width) return;
    // A last row that is cut short is still drawn.
    int frames = sheet->width / tile.width * ((sheet->height - 1) / tile.height + 1);
    if (tile.index < frames) return;
    const char *name = tn_catalog_text(checker->catalog, checker->catalog->scenes.items[scene.id].name);
    tn_report_mistake(checker, (tn_blame){.at = tn_locate_tile(checker, name, id)}, TN_OUT_OF_RANGE,
                      "a tile of the scene '%s' has frame %d, and its sheet of %d by %d has room for %d of %d by %d",
                      name, tile.index, sheet->width, sheet->height, frames, tile.width, tile.height);
}

void tn_check_legends(tn_checker *checker) {
    const tn_catalog *catalog = checker->catalog;
    for (tn_scene scene = {1}; checker->assets && scene.id < catalog->scenes.count; scene.id++) {
        tn_range tiles = catalog->scenes.items[scene.id].tiles;
        for (uint32_t i = tiles.first; i < tiles.first + tiles.count; i++) {
            if (catalog->tiles.items[i].legend) check_tile(checker, scene, catalog->tiles.items[i].id);
        }
    }
}
