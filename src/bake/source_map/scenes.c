// Where scenes are written, and what the characters of their legends stand for.
#include "bake/tiles/tiling.h"
#include "records.h"

// A later layer of one name replaces an earlier.
static void forget_layer(tn_scene_sources *scenes, uint32_t first, const char *layer) {
    for (uint32_t i = first; i < scenes->legend.count; i++) {
        if (strcmp(scenes->legend.items[i].layer, layer) == 0) scenes->legend.items[i].scene = "";
    }
}

// Each tile gets its number among the scene's legend tiles, from 1.
static void map_legend(tn_baking *bake, tn_scene_sources *scenes, tn_legend_entry entry, const tn_node *legend,
                       uint32_t *tiles) {
    bool has_blank = false;
    for (uint32_t i = 0; i < tn_node_count(legend); i++) {
        bool is_blank = tn_node_value(legend, i)->kind == TN_NODE_SCALAR;
        entry.character = tn_node_text(tn_node_key(legend, i));
        entry.at = tn_locate(&bake->document, tn_node_key(legend, i)->place);
        entry.cell = is_blank ? 0 : ++*tiles;
        has_blank |= is_blank || strcmp(entry.character, " ") == 0;
        (void)tn_keep(bake, &scenes->legend, entry);
    }
    if (!has_blank) (void)tn_keep(bake, &scenes->legend, (tn_legend_entry){entry.scene, entry.layer, .character = " "});
}

static void map_classes(tn_baking *bake, tn_scene_sources *scenes, const char *scene, const tn_tiling *tiling) {
    for (const tn_tile_plan *tile = tiling->tiles; tile; tile = tile->next) {
        if (!tile->class_name || tile->layer) continue;
        (void)tn_keep(bake, &scenes->classed_tiles,
                      (tn_classed_tile){scene, tn_node_text(&tile->tileset), tile->record.id, tile->id_in_tileset,
                                        tn_locate(&bake->document, tile->class_at.place)});
    }
}

static void map_layers(tn_baking *bake, tn_scene_sources *scenes, const tn_definition *scene) {
    tn_range records = bake->catalog.scenes.items[scene->id].tiles;
    uint32_t first = scenes->legend.count;
    uint32_t tiles = 0;
    for (const tn_entry *entry = &scene->entry; entry; entry = entry->next) {
        const tn_node *layers = tn_node_find(entry->body, "$tiles");
        if (layers && layers->kind == TN_NODE_TILES) map_classes(bake, scenes, scene->name->text, layers->tiling);
        for (uint32_t i = 0; layers && i < tn_node_count(layers); i++) {
            tn_legend_entry like = {.scene = scene->name->text, .layer = tn_node_text(tn_node_key(layers, i))};
            const tn_node *legend = tn_node_find(tn_node_value(layers, i), "legend");
            forget_layer(scenes, first, like.layer);
            if (legend) map_legend(bake, scenes, like, legend, &tiles);
        }
    }
    // The bake numbers legend tiles in the order written, after any map's, and keeps a record of each.
    for (uint32_t i = first; i < scenes->legend.count && tiles <= records.count; i++) {
        uint32_t *cell = &scenes->legend.items[i].cell;
        if (*cell) *cell = bake->catalog.tiles.items[records.first + records.count - tiles + *cell - 1].id;
    }
}

static bool is_on_disk(const tn_baking *bake, const tn_package *package, const char *path) {
    for (uint32_t i = package->files.first; i < package->files.first + package->files.count; i++) {
        if (strcmp(bake->files.items[i].path, path) == 0) return !bake->files.items[i].memory;
    }
    return false;
}

void tn_map_scenes(tn_baking *bake, tn_scene_sources *scenes) {
    for (uint32_t i = 0; i < bake->scenes.count; i++) {
        const tn_definition *scene = &bake->scenes.items[i];
        map_layers(bake, scenes, scene);
        for (const tn_entry *entry = &scene->entry; entry; entry = entry->next) {
            const tn_package *package = &bake->packages.items[entry->package];
            tn_location at = tn_locate(&bake->document, entry->key->place);
            if (!at.path) at.path = "";
            (void)tn_keep(bake, &scenes->origins,
                          (tn_scene_origin){scene->name->text, at, entry->is_patch, is_on_disk(bake, package, at.path),
                                            package->kind == TN_LOOSE_PACKAGE});
        }
    }
}
