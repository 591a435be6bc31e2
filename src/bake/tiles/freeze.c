// Putting a scene's tile layers into the catalog.
#include "freeze.h"

#include "bake/read/formats.h"
#include "base/map.h"
#include "tiling.h"

#include <math.h>
#include <stdlib.h>

enum { CHUNK_SIDE = 16, MOST_CELLS_IN_ALL = 16 * TN_MOST_LAYER_CELLS };

tn_block_plan *tn_new_block(tn_document *document, const tn_node *at, uint64_t columns, uint64_t rows,
                            uint64_t *cells_so_far) {
    bool fits = columns <= TN_MOST_LAYER_CELLS && rows <= TN_MOST_LAYER_CELLS;
    if (!fits || (*cells_so_far += columns * rows) > TN_MOST_LAYER_CELLS) {
        tn_error_at(document, at, TN_PAST_LIMIT, "this tile layer has more cells than the limit of %d",
                    TN_MOST_LAYER_CELLS);
        return NULL;
    }
    document->cell_count += (size_t)(columns * rows);
    if (document->cell_count > MOST_CELLS_IN_ALL) {
        tn_error_at(document, at, TN_PAST_LIMIT, "all tile layers together have more cells than the limit of %d",
                    MOST_CELLS_IN_ALL);
        return NULL;
    }
    tn_block_plan *block = tn_document_allocate(document, sizeof *block + (size_t)(columns * rows) * sizeof(uint32_t));
    if (block) block->columns = (uint32_t)columns;
    if (block) block->rows = (uint32_t)rows;
    return block;
}

bool tn_parse_colour(const char *text, uint32_t *colour) {
    text += text[0] == '#';
    size_t length = strlen(text);
    *colour = 0;
    for (size_t i = 0; i < length; i++) {
        if (tn_hex_digit(text[i]) < 0) return false;
        *colour = *colour << 4 | (uint32_t)tn_hex_digit(text[i]);
    }
    if (length == 6) *colour = *colour << 8 | 0xFF;
    return length == 6 || length == 8;
}

typedef struct freezer {
    tn_document *document;
    tn_catalog *catalog;
    tn_asset_finder assets;
    tn_tiling tiling; // without its layers
    TN_ARRAY(const tn_layer_plan *) layers;
    tn_data_freezer data;
} freezer;

#define keep(freezer, array, ...) \
    (tn_array_push((freezer)->document->allocator, array, __VA_ARGS__) || tn_document_exhausted((freezer)->document))

static tn_text publish_text(freezer *freezing, const char *text) {
    uint32_t id = tn_intern(freezing->document->allocator, &freezing->catalog->texts, text, strlen(text));
    return (tn_text){id == TN_NOT_INTERNED ? tn_document_exhausted(freezing->document) : id};
}

static tn_asset find_image(freezer *freezing, const tn_image_plan *image) {
    if (image->path.kind != TN_NODE_SCALAR) return (tn_asset){0};
    tn_catalog *catalog = freezing->catalog;
    tn_asset asset = freezing->assets.find(freezing->assets.user, &image->path, image->file);
    if (!asset.id || !image->embedded || catalog->assets.items[asset.id].embedded.count) return asset;
    tn_range bytes = {.count = image->embedded_size};
    if (!tn_catalog_add_data(catalog, bytes.count, 1, &bytes.first))
        return (tn_asset){tn_document_exhausted(freezing->document)};
    memcpy(catalog->data.items + bytes.first, image->embedded, bytes.count);
    catalog->assets.items[asset.id].embedded = bytes;
    return asset;
}

// ---- Cells ----

static bool add_chunk(freezer *freezing, const tn_layer_record *layer, uint32_t column, uint32_t row,
                      const uint32_t *cells) {
    tn_catalog *catalog = freezing->catalog;
    return keep(freezing, &catalog->chunks, (tn_chunk_record){column, row, catalog->cells.count}) &&
           (tn_array_append(freezing->document->allocator, &catalog->cells, cells,
                            (size_t)layer->chunk_columns * layer->chunk_rows) ||
            tn_document_exhausted(freezing->document));
}

static void measure_blocks(const tn_block_plan *block, tn_layer_record *layer) {
    int64_t left = block->column;
    int64_t top = block->row;
    int64_t right = left;
    int64_t bottom = top;
    for (; block; block = block->next) {
        if (block->column < left) left = block->column;
        if (block->row < top) top = block->row;
        if ((int64_t)block->column + block->columns > right) right = (int64_t)block->column + block->columns;
        if ((int64_t)block->row + block->rows > bottom) bottom = (int64_t)block->row + block->rows;
    }
    layer->first_column = (int32_t)left;
    layer->first_row = (int32_t)top;
    layer->columns = (uint32_t)(right - left);
    layer->rows = (uint32_t)(bottom - top);
}

static int by_row_and_column(const void *first, const void *second) {
    const tn_chunk_record *one = first;
    const tn_chunk_record *other = second;
    if (one->row != other->row) return one->row < other->row ? -1 : 1;
    return (one->column > other->column) - (one->column < other->column);
}

// A map's own chunks may be of any size and lie anywhere, so their cells are dealt onto one grid.
static void deal_blocks(freezer *freezing, const tn_layer_plan *plan, tn_layer_record *layer) {
    tn_catalog *catalog = freezing->catalog;
    tn_map chunks = {0};
    layer->chunk_columns = layer->chunk_rows = CHUNK_SIDE;
    for (const tn_block_plan *block = plan->blocks; block; block = block->next) {
        for (uint32_t i = 0; i < block->columns * block->rows && !freezing->document->out_of_memory; i++) {
            if (!block->cells[i]) continue;
            uint32_t column = (uint32_t)(block->column - layer->first_column) + i % block->columns;
            uint32_t row = (uint32_t)(block->row - layer->first_row) + i / block->columns;
            uint64_t key = tn_pair_key(row / CHUNK_SIDE, column / CHUNK_SIDE);
            uint32_t known = tn_map_get(&chunks, key);
            if (!known && chunks.count == TN_MOST_LAYER_CELLS / (CHUNK_SIDE * CHUNK_SIDE)) {
                tn_error_at(freezing->document, &plan->name, TN_PAST_LIMIT,
                            "the 16 by 16 chunks that hold this layer's tiles have more cells than the limit of %d",
                            TN_MOST_LAYER_CELLS);
                tn_map_free(freezing->document->allocator, &chunks);
                return;
            }
            if (!known && !add_chunk(freezing, layer, column / CHUNK_SIDE, row / CHUNK_SIDE, NULL)) continue;
            if (!known) known = catalog->chunks.count;
            if (!tn_map_put(freezing->document->allocator, &chunks, key, known))
                tn_document_exhausted(freezing->document);
            catalog->cells.items[catalog->chunks.items[known - 1].first_cell + row % CHUNK_SIDE * CHUNK_SIDE +
                                 column % CHUNK_SIDE] = block->cells[i];
        }
    }
    tn_map_free(freezing->document->allocator, &chunks);
}

static void publish_layer(freezer *freezing, const tn_layer_plan *plan) {
    tn_catalog *catalog = freezing->catalog;
    tn_layer_record layer = plan->record;
    layer.name = publish_text(freezing, tn_node_text(&plan->name));
    layer.properties = tn_freeze_properties(&freezing->data, plan->properties);
    layer.chunks.first = catalog->chunks.count;
    if (plan->blocks) measure_blocks(plan->blocks, &layer);
    layer.chunk_columns = layer.columns;
    layer.chunk_rows = layer.rows;
    if (plan->infinite) {
        deal_blocks(freezing, plan, &layer);
    } else if (plan->blocks && layer.columns && layer.rows) {
        add_chunk(freezing, &layer, 0, 0, plan->blocks->cells);
    }
    layer.chunks.count = catalog->chunks.count - layer.chunks.first;
    if (layer.chunks.count)
        qsort(catalog->chunks.items + layer.chunks.first, layer.chunks.count, sizeof(tn_chunk_record),
              by_row_and_column);
    (void)keep(freezing, &catalog->layers, layer);
}

// ---- Tiles ----

// Both kinds of record start with the id that they are sorted by.
static int by_id(const void *first, const void *second) {
    uint32_t one = *(const uint32_t *)first;
    uint32_t other = *(const uint32_t *)second;
    return (one > other) - (one < other);
}

// 1 + its place among the layers that remain, or 0.
static uint32_t number_of(const freezer *freezing, const tn_layer_plan *layer) {
    uint32_t number = 0;
    for (uint32_t i = 0; layer && i < freezing->layers.count; i++) {
        number += freezing->layers.items[i] != NULL;
        if (freezing->layers.items[i] == layer) return number;
    }
    return 0;
}

static void publish_tiles(freezer *freezing, tn_scene_record *scene) {
    tn_catalog *catalog = freezing->catalog;
    scene->tilesets.first = catalog->tilesets.count;
    for (const tn_tileset_plan *plan = freezing->tiling.tilesets; plan; plan = plan->next) {
        tn_tileset_record record = plan->record;
        record.image = find_image(freezing, &plan->image);
        scene->tilesets.count += keep(freezing, &catalog->tilesets, record);
    }
    scene->tiles.first = catalog->tiles.count;
    for (const tn_tile_plan *plan = freezing->tiling.tiles; plan; plan = plan->next) {
        tn_tile_record record = plan->record;
        record.image = find_image(freezing, &plan->image);
        record.properties = tn_freeze_properties(&freezing->data, plan->properties);
        record.polygons = tn_freeze_polygons(&freezing->data, plan->polygons);
        record.frames.first = catalog->tile_frames.count;
        for (uint32_t i = 0; i < record.frames.count; i++) (void)keep(freezing, &catalog->tile_frames, plan->frames[i]);
        record.legend = number_of(freezing, plan->layer);
        record.class_name = publish_text(freezing, plan->class_name ? plan->class_name : "");
        scene->tiles.count += keep(freezing, &catalog->tiles, record);
    }
    if (scene->tilesets.count)
        qsort(catalog->tilesets.items + scene->tilesets.first, scene->tilesets.count, sizeof(tn_tileset_record), by_id);
    if (scene->tiles.count)
        qsort(catalog->tiles.items + scene->tiles.first, scene->tiles.count, sizeof(tn_tile_record), by_id);
}

// ---- How it is drawn ----

static void measure_reach(const tn_catalog *catalog, tn_scene_record *scene) {
    double side = 0;
    double offset = 0;
    for (uint32_t i = 0; i < scene->tilesets.count; i++) {
        const tn_tileset_record *set = &catalog->tilesets.items[scene->tilesets.first + i];
        side = fmax(side, fmax(set->tile_width, set->tile_height));
        offset = fmax(offset, fmax(abs(set->offset_x), abs(set->offset_y)));
    }
    for (uint32_t i = 0; i < scene->tiles.count; i++) {
        const tn_tile_record *tile = &catalog->tiles.items[scene->tiles.first + i];
        side = fmax(side, fmax(tile->width, tile->height));
    }
    scene->tile_reach = (uint32_t)fmin(side + offset, TN_MOST_TILE_REACH);
}

// A patch's layer takes the place of the one that it replaces, unless it is `above`.
static bool is_in_stack(const tn_layer_plan *plan) {
    return plan && !(plan->record.flags & TN_LAYER_LEGEND && plan->record.flags & TN_LAYER_ABOVE);
}

// Adds those layers whose flag TN_STACKED_ABOVE is `above`.
static void publish_stack(freezer *freezing, tn_scene_record *scene, uint32_t above) {
    tn_catalog *catalog = freezing->catalog;
    uint32_t removed = 0; // tile layers, by patches
    for (const tn_stacked_plan *plan = freezing->tiling.stack; plan; plan = plan->next) {
        tn_stacked_record record = plan->record;
        if (record.kind == TN_STACKED_TILES) {
            const tn_layer_plan *layer = freezing->layers.items[record.number];
            removed += !layer;
            if (!is_in_stack(layer)) continue;
            record.number -= removed;
            catalog->layers.items[scene->layers.first + record.number].flags |= TN_LAYER_STACKED;
        }
        if ((record.flags & TN_STACKED_ABOVE) != above) continue;
        record.image = find_image(freezing, &plan->image);
        scene->stack.count += keep(freezing, &catalog->stacked, record);
    }
}

static void publish_look(freezer *freezing, tn_scene_record *scene) {
    const tn_map_look *look = &freezing->tiling.look;
    scene->background = look->background;
    scene->render_order = look->render_order;
    memcpy(scene->parallax_origin, look->parallax_origin, sizeof scene->parallax_origin);
    measure_reach(freezing->catalog, scene);
    scene->stack.first = freezing->catalog->stacked.count;
    publish_stack(freezing, scene, 0);
    scene->sprites_height = scene->stack.count;
    publish_stack(freezing, scene, TN_STACKED_ABOVE);
}

// ---- Layers by name ----

static void change_layer(freezer *freezing, const tn_node *name, const tn_node *body) {
    uint32_t at = 0;
    while (
        at < freezing->layers.count &&
        (!freezing->layers.items[at] || !tn_same_spelling(freezing->layers.items[at]->name.spelling, name->spelling)))
        at++;
    bool removes = tn_node_is(body, "$remove");
    const tn_layer_plan *layer =
        removes ? NULL : tn_read_legend_layer(freezing->document, name, body, &freezing->tiling);
    if (at < freezing->layers.count) {
        freezing->layers.items[at] = layer;
    } else if (removes) {
        tn_error_at(freezing->document, name, TN_UNKNOWN_NAME, "this scene has no tile layer '%s' to remove",
                    tn_node_text(name));
    } else {
        (void)keep(freezing, &freezing->layers, layer);
    }
}

static void gather_layers(freezer *freezing, const tn_node *written) {
    if (written->kind == TN_NODE_TILES) {
        freezing->tiling = *written->tiling;
        for (const tn_layer_plan *layer = written->tiling->layers; layer; layer = layer->next)
            (void)keep(freezing, &freezing->layers, layer);
    } else if (written->kind == TN_NODE_MAP) {
        for (uint32_t i = 0; i < tn_node_count(written); i++)
            change_layer(freezing, tn_node_key(written, i), tn_node_value(written, i));
    } else {
        tn_error_at(freezing->document, written, TN_WRONG_TYPE,
                    "$tiles takes a map of layers by name, each with `rows` and a `legend`");
    }
}

bool tn_freeze_tiles(tn_document *document, const tn_node *const *written, uint32_t count, tn_asset_finder assets,
                     tn_catalog *catalog, tn_scene_record *scene) {
    freezer freezing = {
        .document = document, .catalog = catalog, .assets = assets, .data = {document, .catalog = catalog}};
    uint32_t errors = document->error_count;
    for (uint32_t i = 0; i < count; i++) gather_layers(&freezing, written[i]);
    scene->layers.first = catalog->layers.count;
    for (uint32_t i = 0; i < freezing.layers.count; i++) {
        if (freezing.layers.items[i]) publish_layer(&freezing, freezing.layers.items[i]);
    }
    scene->layers.count = catalog->layers.count - scene->layers.first;
    publish_tiles(&freezing, scene);
    scene->polygons = tn_freeze_objects(&freezing.data, freezing.tiling.polygons, scene->placements);
    scene->shape_reach = freezing.tiling.shape_reach;
    scene->holders = tn_freeze_holders(&freezing.data, freezing.tiling.holders);
    tn_data_freezer_free(&freezing.data);
    if (!document->out_of_memory) publish_look(&freezing, scene);
    tn_array_free(document->allocator, &freezing.layers);
    return document->error_count == errors;
}
