// A Tiled map's layers, and what their groups hand down to them.
#include "base/hash.h"
#include "map.h"

#include <float.h>
#include <math.h>

enum { MOST_CHUNK_PLACE = 1 << 29 };

// What a group hands down to the layers in it.
typedef struct setting {
    double x, y, parallax[2];
    uint32_t tint, flags;
} setting;

typedef struct layering {
    tn_map_reader *reader;
    tn_layer_record blank; // has the size of a cell
    tn_layer_plan **end;
    tn_layer_plan **over_objects; // the layers after the last object layer
    uint32_t tile_layers;         // so far
    int object_layers;            // so far
    bool infinite;
} layering;

static uint32_t multiply_colours(uint32_t one, uint32_t other) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((one >> shift & 0xFF) * (other >> shift & 0xFF) + 127) / 255 << shift;
    return product;
}

// However deep the groups, a float holds it.
static double multiply_factors(double one, double other) {
    return fmin(fmax(one * other, -FLT_MAX), FLT_MAX);
}

static setting inherit(tn_map_reader *reader, setting outer, const tn_element *layer) {
    tn_builder *builder = reader->builder;
    outer.x += tn_attribute_number(builder, layer, "offsetx", 0);
    outer.y += tn_attribute_number(builder, layer, "offsety", 0);
    double opacity = fmin(1, fmax(0, tn_attribute_number(builder, layer, "opacity", 1)));
    outer.tint = multiply_colours(outer.tint, 0xFFFFFF00 | (uint32_t)lround(opacity * 255));
    outer.tint = multiply_colours(outer.tint, tn_read_tiled_colour(layer, "tintcolor", TN_OPAQUE_WHITE));
    outer.parallax[0] = multiply_factors(outer.parallax[0], tn_attribute_number(builder, layer, "parallaxx", 1));
    outer.parallax[1] = multiply_factors(outer.parallax[1], tn_attribute_number(builder, layer, "parallaxy", 1));
    if (tn_is_off(tn_attribute_text(layer, "visible"))) outer.flags |= TN_LAYER_HIDDEN;
    if (tn_has_property(layer, "solid")) outer.flags |= TN_LAYER_SOLID;
    if (tn_layer_has(reader, layer, "above")) outer.flags |= TN_LAYER_ABOVE;
    return outer;
}

static void stack(tn_map_reader *reader, const tn_element *layer, setting own, tn_stacked_kind kind, uint32_t number) {
    tn_stack_layer(reader, layer,
                   (tn_stacked_record){.kind = kind,
                                       .number = number,
                                       .flags = own.flags & TN_LAYER_ABOVE ? TN_STACKED_ABOVE : 0,
                                       .tint = own.tint,
                                       .parallax = {(float)own.parallax[0], (float)own.parallax[1]},
                                       .x = (float)own.x,
                                       .y = (float)own.y});
}

static void read_block(tn_map_reader *reader, tn_layer_plan *plan, const tn_element *layer, const tn_element *holder,
                       uint64_t *cells) {
    tn_builder *builder = reader->builder;
    uint64_t columns = (uint64_t)tn_attribute_integer(builder, holder, "width", 0, INT64_MAX);
    uint64_t rows = (uint64_t)tn_attribute_integer(builder, holder, "height", 0, INT64_MAX);
    tn_block_plan *block = builder->failed ? NULL : tn_new_block(builder->document, &holder->at, columns, rows, cells);
    builder->failed |= !block;
    if (!block || !tn_decode_cells(builder, layer, holder, block->cells, (size_t)(columns * rows))) return;
    if (holder != layer)
        block->column = (int32_t)tn_attribute_integer(builder, holder, "x", -MOST_CHUNK_PLACE, MOST_CHUNK_PLACE);
    if (holder != layer)
        block->row = (int32_t)tn_attribute_integer(builder, holder, "y", -MOST_CHUNK_PLACE, MOST_CHUNK_PLACE);
    block->next = plan->blocks;
    plan->blocks = block;
    uint32_t least = reader->tilesets.count ? reader->tilesets.items[0].first_id : UINT32_MAX;
    for (size_t i = 0; i < columns * rows; i++) {
        uint32_t id = block->cells[i] & TN_TILE_ID;
        tn_note_tile_id(reader->tiling, id);
        block->cells[i] &= id ? TN_TILE_ID | TN_TILE_FLIP_X | TN_TILE_FLIP_Y | TN_TILE_FLIP_DIAGONAL : 0;
        if (id && id < least)
            tn_abandon(builder, holder->at, TN_BAD_MAP, "the layer '%s' uses the tile %u, which is in no tileset",
                       tn_node_text(&plan->name), id);
    }
}

static void read_tile_layer(layering *layers, const tn_element *element, setting own) {
    tn_map_reader *reader = layers->reader;
    tn_layer_plan *plan = tn_map_allocate(reader, sizeof *plan);
    if (!plan) return;
    plan->name = tn_make_piece(reader->builder, element->at, tn_piece_of(tn_attribute_text(element, "name")));
    plan->element = element;
    plan->infinite = layers->infinite || tn_child_named(element, "chunk");
    plan->record = layers->blank;
    plan->record.x = (float)own.x;
    plan->record.y = (float)own.y;
    plan->record.tint = own.tint;
    plan->record.flags = own.flags;
    const char *id = tn_attribute_text(element, "id");
    plan->record.id = *id ? (uint32_t)tn_hash_string(id) : 0;
    *layers->end = plan;
    layers->end = &plan->next;
    stack(reader, element, own, TN_STACKED_TILES, layers->tile_layers++);
    uint64_t cells = 0;
    if (!plan->infinite) read_block(reader, plan, element, element, &cells);
    for (const tn_element *chunk = element->first_child; chunk && !reader->builder->failed; chunk = chunk->next) {
        if (tn_is_named(chunk, "chunk")) read_block(reader, plan, element, chunk, &cells);
    }
}

static void read_objects(layering *layers, const tn_element *group, setting own) {
    tn_map_reader *reader = layers->reader;
    tn_map_object handed_down = {.x = own.x, .y = own.y, .layer = layers->object_layers++};
    handed_down.opacity = (own.tint & 0xFF) / 255.0;
    handed_down.is_hidden = own.flags & TN_LAYER_HIDDEN;
    bool is_by_index = tn_read_choice(reader, group, "draworder", "topdown index");
    stack(reader, group, own, TN_STACKED_OBJECTS, (uint32_t)layers->object_layers);
    if (reader->tiling->layers && tn_child_named(group, "object")) layers->over_objects = layers->end;
    for (tn_element *object = group->first_child; object && !reader->builder->failed; object = object->next) {
        if (!tn_is_named(object, "object")) continue;
        handed_down.order += is_by_index;
        tn_note_object(reader, object, handed_down);
    }
}

static void read_image_layer(tn_map_reader *reader, const tn_element *layer, setting own) {
    bool has_image = tn_attribute_text(layer, "image")[0] || tn_attribute_of(layer, "imagedata");
    if (has_image && !(own.flags & TN_LAYER_HIDDEN)) stack(reader, layer, own, TN_STACKED_IMAGE, 0);
}

static void read_layers(layering *layers, const tn_element *group, setting outer) {
    tn_builder *builder = layers->reader->builder;
    for (const tn_element *layer = group->first_child; layer && !builder->failed; layer = layer->next) {
        if (tn_is_named(layer, "layer")) read_tile_layer(layers, layer, inherit(layers->reader, outer, layer));
        if (tn_is_named(layer, "group")) read_layers(layers, layer, inherit(layers->reader, outer, layer));
        if (tn_is_named(layer, "imagelayer"))
            read_image_layer(layers->reader, layer, inherit(layers->reader, outer, layer));
        if (tn_is_named(layer, "objectgroup")) read_objects(layers, layer, inherit(layers->reader, outer, layer));
    }
}

// A scene is as large as its layers, so a map of objects alone gets an empty one.
static void add_bounding_layer(layering *layers, const tn_element *map) {
    tn_layer_plan *plan = tn_map_allocate(layers->reader, sizeof *plan);
    if (!plan) return;
    plan->record = layers->blank;
    plan->record.columns = (uint32_t)tn_read_size(layers->reader, map, "width");
    plan->record.rows = (uint32_t)tn_read_size(layers->reader, map, "height");
    uint64_t cells = (uint64_t)plan->record.columns * plan->record.rows;
    if (cells && cells <= TN_MOST_LAYER_CELLS) *layers->end = plan;
}

void tn_read_layers(tn_map_reader *reader, const tn_element *map) {
    tn_builder *builder = reader->builder;
    layering layers = {.reader = reader, .end = &reader->tiling->layers, .infinite = tn_is_on(map, "infinite")};
    layers.blank.cell_width = (float)tn_attribute_integer(builder, map, "tilewidth", 1, TN_MOST_MAP_SIDE);
    layers.blank.cell_height = (float)tn_attribute_integer(builder, map, "tileheight", 1, TN_MOST_MAP_SIDE);
    read_layers(&layers, map, (setting){.parallax = {1, 1}, .tint = TN_OPAQUE_WHITE});
    if (!reader->tiling->layers) add_bounding_layer(&layers, map);
    for (tn_layer_plan *layer = layers.over_objects ? *layers.over_objects : NULL; layer; layer = layer->next)
        layer->record.flags |= TN_LAYER_ABOVE;
}
