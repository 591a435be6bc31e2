// A Tiled map as a scene: its tilesets and its layers.
#include "map.h"
#include "base/hash.h"

#include <math.h>

enum { MOST_SIDE = 65535, MOST_CHUNK_PLACE = 1 << 29 };

// What a group hands down to the layers in it.
typedef struct setting {
    double x, y;
    uint32_t tint, flags;
} setting;

typedef struct layering {
    tn_map_reader *reader;
    tn_layer_record blank; // has the size of a cell
    tn_layer_plan **end;
    tn_layer_plan **over_objects; // the layers after the last object layer
    int object_layers;            // so far
    bool infinite;
} layering;

static void *allocate(tn_map_reader *reader, size_t size) {
    void *block = tn_document_allocate(reader->builder->document, size);
    reader->builder->failed |= !block;
    return block;
}

static int32_t read_size(tn_map_reader *reader, const tn_element *element, const char *name) {
    return (int32_t)tn_attribute_integer(reader->builder, element, name, 0, MOST_SIDE);
}

static bool is_off(const char *text) {
    bool flag = true;
    return tn_piece_as_flag(tn_piece_of(text), &flag) && !flag;
}

// A property such as `solid` counts unless it is false.
static bool has_property(const tn_element *element, const char *name) {
    for (const tn_element *child = element->first_child; child; child = child->next) {
        if (tn_is_named(child, "property") && tn_piece_is(tn_piece_of(tn_attribute_text(child, "name")), name)) {
            return !is_off(tn_attribute_text(child, "value"));
        }
    }
    return false;
}

const tn_attribute *tn_class_of(const tn_element *element) {
    for (; element; element = element->base) {
        for (const tn_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
            if ((strcmp(attribute->name, "class") == 0 || strcmp(attribute->name, "type") == 0) && attribute->value[0])
                return attribute;
        }
    }
    return NULL;
}

// ---- Tilesets ----

const tn_map_tileset *tn_tileset_of(const tn_map_reader *reader, uint32_t id) {
    for (uint32_t i = reader->tilesets.count; id && i > 0; i--) {
        if (reader->tilesets.items[i - 1].first_id <= id) return &reader->tilesets.items[i - 1];
    }
    return NULL;
}

static void note_id(tn_tiling *tiling, int64_t id) {
    if (id > tiling->last_id) tiling->last_id = (uint32_t)id;
}

static void read_tile(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *element) {
    tn_builder *builder = reader->builder;
    uint32_t id = set->first_id + (uint32_t)tn_attribute_integer(builder, element, "id", 0, TN_TILE_ID - set->first_id);
    tn_tile_plan *tile = reader->tiling->tiles;
    // Old JSON says a tile's properties apart from the rest of it.
    bool is_known = tn_map_get(&reader->tiles_by_id, id);
    while (is_known && tile->record.id != id) tile = tile->next;
    if (!is_known) {
        tile = allocate(reader, sizeof *tile);
        if (!tile || !tn_map_keep(reader, &reader->tiles, element)) return;
        *tile = (tn_tile_plan){.next = reader->tiling->tiles, .record.id = id};
        reader->tiling->tiles = tile;
        if (!tn_map_put(builder->document->allocator, &reader->tiles_by_id, id, reader->tiles.count))
            tn_builder_exhausted(builder);
    }
    note_id(reader->tiling, id);
    tile->record.solid |= has_property(element, "solid");
    const tn_attribute *class = tn_class_of(element);
    tn_node name = class ? tn_make_piece(builder, class->at, tn_piece_of(class->value)) : (tn_node){0};
    if (class) tile->class_name = tn_node_text(&name);
    if (!tn_attribute_of(element, "image")) return;
    tile->image = tn_find_map_image(reader, set->file.path, element);
    tile->record.width = read_size(reader, element, "imagewidth");
    tile->record.height = read_size(reader, element, "imageheight");
}

static void read_tileset(tn_map_reader *reader, const tn_element *element) {
    tn_builder *builder = reader->builder;
    int64_t least = reader->tilesets.count ? reader->tilesets.items[reader->tilesets.count - 1].first_id + 1 : 1;
    const tn_attribute *source = tn_attribute_of(element, "source");
    tn_map_tileset set = {
        {element, ""}, (uint32_t)tn_attribute_integer(builder, element, "firstgid", least, TN_TILE_ID), source != NULL};
    if (source) set.file = tn_open_map_file(reader, "", source, "tileset");
    tn_tileset_plan *plan = allocate(reader, sizeof *plan);
    if (builder->failed || !tn_map_keep(reader, &reader->tilesets, set)) return;
    const tn_element *root = set.file.root;
    const tn_element *offset = tn_child_named(root, "tileoffset");
    const char *name = tn_attribute_text(root, "name");
    plan->record = (tn_tileset_record){
        .first_id = set.first_id,
        .tile_width = read_size(reader, root, "tilewidth"),
        .tile_height = read_size(reader, root, "tileheight"),
        .columns = read_size(reader, root, "columns"),
        .margin = read_size(reader, root, "margin"),
        .spacing = read_size(reader, root, "spacing"),
        .offset_x = (int32_t)tn_attribute_number(builder, offset, "x", 0),
        .offset_y = (int32_t)tn_attribute_number(builder, offset, "y", 0),
        .name_hash = *name ? (uint32_t)tn_hash_string(name) : 0,
        .tile_count = (uint32_t)tn_attribute_integer(builder, root, "tilecount", 0, TN_TILE_ID - set.first_id),
    };
    uint32_t clear_colour;
    if (tn_parse_colour(tn_attribute_text(root, "transparentcolor"), &clear_colour))
        plan->record.clear_colour = clear_colour;
    plan->image = tn_find_map_image(reader, set.file.path, root);
    plan->next = reader->tiling->tilesets;
    reader->tiling->tilesets = plan;
    note_id(reader->tiling, set.first_id + plan->record.tile_count);
    for (const tn_element *tile = root->first_child; tile && !builder->failed; tile = tile->next) {
        if (tn_is_named(tile, "tile")) read_tile(reader, &set, tile);
    }
}

// ---- Layers ----

static uint32_t multiply_colours(uint32_t one, uint32_t other) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((one >> shift & 0xFF) * (other >> shift & 0xFF) + 127) / 255 << shift;
    return product;
}

static setting inherit(tn_builder *builder, setting outer, const tn_element *layer) {
    outer.x += tn_attribute_number(builder, layer, "offsetx", 0);
    outer.y += tn_attribute_number(builder, layer, "offsety", 0);
    double opacity = fmin(1, fmax(0, tn_attribute_number(builder, layer, "opacity", 1)));
    outer.tint = multiply_colours(outer.tint, 0xFFFFFF00 | (uint32_t)lround(opacity * 255));
    const char *written = tn_attribute_text(layer, "tintcolor");
    uint32_t tint;
    // Tiled writes the alpha first.
    if (tn_parse_colour(written, &tint))
        outer.tint = multiply_colours(outer.tint, strlen(written) > strlen("#RRGGBB") ? tint << 8 | tint >> 24 : tint);
    if (is_off(tn_attribute_text(layer, "visible"))) outer.flags |= TN_LAYER_HIDDEN;
    if (has_property(layer, "solid")) outer.flags |= TN_LAYER_SOLID;
    if (has_property(layer, "above")) outer.flags |= TN_LAYER_ABOVE;
    return outer;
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
        note_id(reader->tiling, id);
        block->cells[i] &= id ? TN_TILE_ID | TN_TILE_FLIP_X | TN_TILE_FLIP_Y | TN_TILE_FLIP_DIAGONAL : 0;
        if (id && id < least)
            tn_abandon(builder, holder->at, TN_BAD_MAP, "the layer '%s' uses the tile %u, which is in no tileset",
                       tn_node_text(&plan->name), id);
    }
}

static void read_tile_layer(layering *layers, const tn_element *element, setting own) {
    tn_map_reader *reader = layers->reader;
    tn_layer_plan *plan = allocate(reader, sizeof *plan);
    if (!plan) return;
    plan->name = tn_make_piece(reader->builder, element->at, tn_piece_of(tn_attribute_text(element, "name")));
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
    uint64_t cells = 0;
    if (!plan->infinite) read_block(reader, plan, element, element, &cells);
    for (const tn_element *chunk = element->first_child; chunk && !reader->builder->failed; chunk = chunk->next) {
        if (tn_is_named(chunk, "chunk")) read_block(reader, plan, element, chunk, &cells);
    }
}

static void read_objects(layering *layers, const tn_element *group, setting own) {
    tn_map_reader *reader = layers->reader;
    tn_map_object handed_down = {.x = own.x, .y = own.y, .layer = layers->object_layers++};
    handed_down.opacity = own.flags & TN_LAYER_HIDDEN ? 0 : (own.tint & 0xFF) / 255.0;
    if (reader->tiling->layers && tn_child_named(group, "object")) layers->over_objects = layers->end;
    for (tn_element *object = group->first_child; object && !reader->builder->failed; object = object->next) {
        if (tn_is_named(object, "object")) tn_note_object(reader, object, handed_down);
    }
}

static void read_layers(layering *layers, const tn_element *group, setting outer) {
    tn_builder *builder = layers->reader->builder;
    for (const tn_element *layer = group->first_child; layer && !builder->failed; layer = layer->next) {
        if (tn_is_named(layer, "layer")) read_tile_layer(layers, layer, inherit(builder, outer, layer));
        if (tn_is_named(layer, "group")) read_layers(layers, layer, inherit(builder, outer, layer));
        if (tn_is_named(layer, "imagelayer") && tn_attribute_text(layer, "image")[0]) {
            tn_warn_at(builder->document, &layer->at, TN_UNSUPPORTED_MAP,
                       "the image layer '%s' is not drawn; place its image as a tile object",
                       tn_attribute_text(layer, "name"));
        }
        if (tn_is_named(layer, "objectgroup")) read_objects(layers, layer, inherit(builder, outer, layer));
    }
}

// A scene is as large as its layers, so a map of objects alone gets an empty one.
static void add_bounding_layer(layering *layers, const tn_element *map) {
    tn_layer_plan *plan = allocate(layers->reader, sizeof *plan);
    if (!plan) return;
    plan->record = layers->blank;
    plan->record.columns = (uint32_t)read_size(layers->reader, map, "width");
    plan->record.rows = (uint32_t)read_size(layers->reader, map, "height");
    uint64_t cells = (uint64_t)plan->record.columns * plan->record.rows;
    if (cells && cells <= TN_MOST_LAYER_CELLS) *layers->end = plan;
}

// ---- The whole ----

static void read_contents(tn_map_reader *reader, const tn_element *map) {
    tn_builder *builder = reader->builder;
    const tn_attribute *orientation = tn_attribute_of(map, "orientation");
    if (!tn_is_named(map, "map"))
        tn_abandon(builder, map->at, TN_BAD_MAP, "this file holds a %s, not a Tiled map", map->name);
    if (orientation && strcmp(orientation->value, "orthogonal") != 0) {
        tn_abandon(builder, orientation->at, TN_UNSUPPORTED_MAP, "this map is %s, and only orthogonal maps can be read",
                   orientation->value);
    }
    const char *infinite = tn_attribute_text(map, "infinite");
    layering layers = {.reader = reader, .end = &reader->tiling->layers, .infinite = *infinite && !is_off(infinite)};
    layers.blank.cell_width = (float)tn_attribute_integer(builder, map, "tilewidth", 1, MOST_SIDE);
    layers.blank.cell_height = (float)tn_attribute_integer(builder, map, "tileheight", 1, MOST_SIDE);
    for (const tn_element *child = map->first_child; child && !builder->failed; child = child->next) {
        if (tn_is_named(child, "tileset")) read_tileset(reader, child);
    }
    read_layers(&layers, map, (setting){.tint = TN_OPAQUE_WHITE});
    if (!reader->tiling->layers) add_bounding_layer(&layers, map);
    for (tn_layer_plan *layer = layers.over_objects ? *layers.over_objects : NULL; layer; layer = layer->next)
        layer->record.flags |= TN_LAYER_ABOVE;
}

static void add_scene(tn_map_reader *reader, const tn_element *map) {
    tn_node at = map->at;
    tn_builder *builder = reader->builder;
    tn_piece name = tn_stem_of(reader->file->path);
    tn_open_map(builder, at);
    tn_add_word(builder, at, "scenes");
    tn_open_map(builder, at);
    tn_add_scalar(builder, at, name.start, tn_piece_length(name));
    tn_open_map(builder, at);
    if (has_property(map, "$remember")) {
        tn_add_word(builder, at, "$remember");
        tn_add_word(builder, at, "true");
    }
    tn_add_word(builder, at, "$tiles");
    tn_add_node(builder, (tn_node){.tiling = reader->tiling, .place = at.place, .kind = TN_NODE_TILES});
    tn_add_placements(reader);
    for (int open = 3; open > 0; open--) tn_close(builder);
}

void tn_read_map(tn_builder *builder, const tn_source *source, const tn_file_desc *file) {
    const tn_allocator *allocator = builder->document->allocator;
    tn_map_reader reader = {.builder = builder, .file = file, .arena.allocator = allocator};
    reader.tiling = allocate(&reader, sizeof *reader.tiling);
    const tn_element *map = reader.tiling ? tn_read_elements(builder, &reader.arena, source) : NULL;
    if (map) read_contents(&reader, map);
    if (map && !builder->failed) add_scene(&reader, map);
    tn_array_free(allocator, &reader.files);
    tn_array_free(allocator, &reader.tilesets);
    tn_array_free(allocator, &reader.tiles);
    tn_array_free(allocator, &reader.objects);
    tn_map_free(allocator, &reader.tiles_by_id);
    tn_arena_free(&reader.arena);
}
