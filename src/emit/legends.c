// Tile layers as rows and a legend. The catalog keeps no characters, so each tile is given a new one.
#include "legends.h"

#include "base/utf8.h"

#include <tenet/tiles.h>

typedef struct writing {
    tn_json *json;
    const tn_knowledge *knowledge;
    tn_scene scene;
    tn_map characters; // 1 + a place in the legend of the layer at hand, by tile id
} writing;

typedef struct character {
    char text[5];
} character;

static character character_at(uint32_t index) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const uint32_t ideographs = 0x20000; // plenty, and none joins its neighbour as an accent would
    character made = {{0}};
    tn_utf8_encode(index < sizeof plain - 1 ? (uint32_t)plain[index] : ideographs + index, made.text);
    return made;
}

static void put_pair(tn_json *json, const char *key, float x, float y) {
    tn_json_begin_array(tn_json_line(json), key);
    tn_json_number(json, NULL, x);
    tn_json_number(json, NULL, y);
    tn_json_end_array(json);
}

static void put_tile(const writing *writer, const char *key, uint32_t id) {
    const tn_catalog *catalog = &writer->knowledge->catalog;
    tn_json *json = writer->json;
    tn_tile tile = {.class_name = ""};
    (void)tn_describe_tile(writer->knowledge, writer->scene, id, &tile);
    char colour[16];
    (void)snprintf(colour, sizeof colour, "#%08x", tile.tint);
    tn_json_begin_object(tn_json_line(json), key);
    tn_json_bool(json, "solid", tile.solid);
    tn_json_integer(json, "frame", tile.index);
    tn_json_string(json, "color", colour);
    tn_json_string(json, "class", tile.class_name);
    if (tile.image.id)
        tn_json_string(json, "sheet", tn_catalog_text(catalog, catalog->assets.items[tile.image.id].path));
    tn_json_end_object(json);
}

// Tiles take their ids in the order of the legends, so listing them by id gives each its id again.
static void put_legend(writing *writer, uint32_t layer) {
    const tn_catalog *catalog = &writer->knowledge->catalog;
    tn_range tiles = catalog->scenes.items[writer->scene.id].tiles;
    uint32_t listed = 0;
    tn_map_clear(&writer->characters);
    tn_json_begin_object(tn_json_line(writer->json), "legend");
    for (uint32_t i = 0; i < tiles.count; i++) {
        const tn_tile_record *tile = &catalog->tiles.items[tiles.first + i];
        if (tile->legend != layer + 1) continue;
        put_tile(writer, character_at(listed).text, tile->id);
        if (!tn_map_put(&catalog->allocator, &writer->characters, tile->id, ++listed))
            writer->json->out->status = TN_OUT_OF_MEMORY;
    }
    tn_json_end_object(tn_json_last_line(writer->json));
}

static void put_rows(const writing *writer, int index, const tn_tile_layer *layer) {
    tn_json *json = writer->json;
    tn_json_begin_array(tn_json_line(json), "rows");
    for (int row = 0; row < layer->rows; row++) {
        tn_buffer text = {.allocator = json->out->allocator};
        for (int column = 0; column < layer->columns; column++) {
            uint32_t known =
                tn_map_get(&writer->characters, tn_tile_cell(writer->knowledge, writer->scene, index, column, row));
            character cell = known ? character_at(known - 1) : (character){" "};
            tn_put(&text, cell.text);
        }
        tn_json_built_string(tn_json_line(json), NULL, &text);
    }
    tn_json_end_array(tn_json_last_line(json));
}

static void put_layer(writing *writer, uint32_t index) {
    tn_json *json = writer->json;
    tn_tile_layer layer = tn_tile_layer_at(writer->knowledge, writer->scene, (int)index);
    tn_json_begin_object(tn_json_line(json), layer.name);
    put_legend(writer, index);
    put_rows(writer, (int)index, &layer);
    put_pair(json, "cell", layer.cell_width, layer.cell_height);
    put_pair(json, "at", layer.x, layer.y);
    if (layer.solid) tn_json_bool(json, "solid", true);
    if (layer.above) tn_json_bool(json, "above", true);
    if (!layer.visible) tn_json_bool(json, "hidden", true);
    tn_json_end_object(tn_json_last_line(json));
}

// A pack need not be trusted, and a layer that is one chunk is no larger than the pack.
static bool is_legend_layer(const tn_layer_record *layer) {
    return layer->flags & TN_LAYER_LEGEND && layer->chunks.count == 1 && layer->columns == layer->chunk_columns &&
           layer->rows == layer->chunk_rows;
}

bool tn_has_legend_layers(const tn_catalog *catalog, tn_scene scene) {
    tn_range layers = catalog->scenes.items[scene.id].layers;
    for (uint32_t i = 0; i < layers.count; i++) {
        if (is_legend_layer(&catalog->layers.items[layers.first + i])) return true;
    }
    return false;
}

void tn_put_legend_layers(tn_json *json, const tn_knowledge *knowledge, tn_scene scene) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range layers = catalog->scenes.items[scene.id].layers;
    writing writer = {.json = json, .knowledge = knowledge, .scene = scene};
    tn_json_begin_object(tn_json_line(json), "$tiles");
    for (uint32_t i = 0; i < layers.count; i++) {
        if (is_legend_layer(&catalog->layers.items[layers.first + i])) put_layer(&writer, i);
    }
    tn_json_end_object(tn_json_last_line(json));
    tn_map_free(&catalog->allocator, &writer.characters);
}
