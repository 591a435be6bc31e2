// Tile layers as rows and a legend. The catalog keeps no characters, so each tile is given a new one.
#include "legends.h"

#include "base/utf8.h"

#include <tenet/tiles.h>

typedef struct writing {
    tn_buffer *out;
    const tn_knowledge *knowledge;
    tn_scene scene;
    int indent;
    tn_map characters; // 1 + a place in the legend of the layer at hand, by tile id
} writing;

static void put_character(tn_buffer *out, uint32_t index) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const uint32_t ideographs = 0x20000; // plenty, and none joins its neighbour as an accent would
    char bytes[4];
    tn_put_bytes(out, bytes,
                 tn_utf8_encode(index < sizeof plain - 1 ? (uint32_t)plain[index] : ideographs + index, bytes));
}

static void put_key(const writing *writer, const char *before, int depth, const char *key) {
    tn_put_format(writer->out, "%s\n%*s", before, writer->indent + depth * 2, "");
    tn_put_json_string(writer->out, key);
    tn_put(writer->out, ": ");
}

static void put_pair(const writing *writer, const char *key, float x, float y) {
    put_key(writer, ",", 2, key);
    tn_put(writer->out, "[");
    tn_put_number(writer->out, x);
    tn_put(writer->out, ", ");
    tn_put_number(writer->out, y);
    tn_put(writer->out, "]");
}

static void put_tile(const writing *writer, uint32_t id) {
    const tn_catalog *catalog = &writer->knowledge->catalog;
    tn_tile tile = {.class_name = ""};
    (void)tn_describe_tile(writer->knowledge, writer->scene, id, &tile);
    tn_put_format(writer->out,
                  "{\"solid\": %s, \"frame\": %d, \"color\": \"#%08x\", \"class\": ", tile.solid ? "true" : "false",
                  tile.index, tile.tint);
    tn_put_json_string(writer->out, tile.class_name);
    if (tile.image.id) {
        tn_put(writer->out, ", \"sheet\": ");
        tn_put_json_string(writer->out, tn_catalog_text(catalog, catalog->assets.items[tile.image.id].path));
    }
    tn_put(writer->out, "}");
}

// Tiles take their ids in the order of the legends, so listing them by id gives each its id again.
static void put_legend(writing *writer, uint32_t layer) {
    const tn_catalog *catalog = &writer->knowledge->catalog;
    tn_range tiles = catalog->scenes.items[writer->scene.id].tiles;
    uint32_t listed = 0;
    tn_map_clear(&writer->characters);
    put_key(writer, "{", 2, "legend");
    tn_put(writer->out, "{");
    for (uint32_t i = 0; i < tiles.count; i++) {
        const tn_tile_record *tile = &catalog->tiles.items[tiles.first + i];
        if (tile->legend != layer + 1) continue;
        tn_put_format(writer->out, "%s\n%*s\"", listed ? "," : "", writer->indent + 6, "");
        put_character(writer->out, listed);
        tn_put(writer->out, "\": ");
        put_tile(writer, tile->id);
        if (!tn_map_put(&catalog->allocator, &writer->characters, tile->id, ++listed))
            writer->out->status = TN_OUT_OF_MEMORY;
    }
    tn_put_format(writer->out, "\n%*s}", writer->indent + 4, "");
}

static void put_rows(const writing *writer, int index, const tn_tile_layer *layer) {
    put_key(writer, ",", 2, "rows");
    tn_put(writer->out, "[");
    for (int row = 0; row < layer->rows; row++) {
        tn_put_format(writer->out, "%s\n%*s\"", row ? "," : "", writer->indent + 6, "");
        for (int column = 0; column < layer->columns; column++) {
            uint32_t known =
                tn_map_get(&writer->characters, tn_tile_cell(writer->knowledge, writer->scene, index, column, row));
            if (known) {
                put_character(writer->out, known - 1);
            } else {
                tn_put(writer->out, " ");
            }
        }
        tn_put(writer->out, "\"");
    }
    tn_put_format(writer->out, "\n%*s]", writer->indent + 4, "");
}

static void put_layer(writing *writer, const char *before, uint32_t index) {
    tn_tile_layer layer = tn_tile_layer_at(writer->knowledge, writer->scene, (int)index);
    put_key(writer, before, 1, layer.name);
    put_legend(writer, index);
    put_rows(writer, (int)index, &layer);
    put_pair(writer, "cell", layer.cell_width, layer.cell_height);
    put_pair(writer, "at", layer.x, layer.y);
    if (layer.solid) tn_put(writer->out, ", \"solid\": true");
    if (layer.above) tn_put(writer->out, ", \"above\": true");
    if (!layer.visible) tn_put(writer->out, ", \"hidden\": true");
    tn_put_format(writer->out, "\n%*s}", writer->indent + 2, "");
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

void tn_put_legend_layers(tn_buffer *out, const tn_knowledge *knowledge, tn_scene scene, int indent) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range layers = catalog->scenes.items[scene.id].layers;
    writing writer = {.out = out, .knowledge = knowledge, .scene = scene, .indent = indent};
    const char *before = "{";
    for (uint32_t i = 0; i < layers.count; i++) {
        if (!is_legend_layer(&catalog->layers.items[layers.first + i])) continue;
        put_layer(&writer, before, i);
        before = ",";
    }
    tn_put_format(out, "\n%*s}", indent, "");
    tn_map_free(&catalog->allocator, &writer.characters);
}
