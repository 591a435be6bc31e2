// A Tiled map's tilesets, and what they say of each tile.
#include "base/hash.h"
#include "map.h"

const tn_map_tileset *tn_tileset_of(const tn_map_reader *reader, uint32_t id) {
    for (uint32_t i = reader->tilesets.count; id && i > 0; i--) {
        if (reader->tilesets.items[i - 1].first_id <= id) return &reader->tilesets.items[i - 1];
    }
    return NULL;
}

void tn_note_tile_id(tn_tiling *tiling, int64_t id) {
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
        tile = tn_map_allocate(reader, sizeof *tile);
        if (!tile || !tn_map_keep(reader, &reader->tiles, element)) return;
        *tile = (tn_tile_plan){.next = reader->tiling->tiles, .record.id = id};
        reader->tiling->tiles = tile;
        if (!tn_map_put(builder->document->allocator, &reader->tiles_by_id, id, reader->tiles.count))
            tn_builder_exhausted(builder);
    }
    tn_note_tile_id(reader->tiling, id);
    tile->record.solid |= tn_has_property(element, "solid");
    const tn_attribute *class = tn_class_of(element);
    tn_node name = class ? tn_make_piece(builder, class->at, tn_piece_of(class->value)) : (tn_node){0};
    if (class) {
        tile->class_name = tn_node_text(&name);
        tile->class_at = name;
        tile->tileset = tn_make_piece(builder, class->at, tn_piece_of(tn_attribute_text(set->file.root, "name")));
        tile->id_in_tileset = id - set->first_id;
    }
    tn_read_tile_look(reader, set, element, tile);
}

void tn_read_tileset(tn_map_reader *reader, const tn_element *element) {
    tn_builder *builder = reader->builder;
    int64_t least = reader->tilesets.count ? reader->tilesets.items[reader->tilesets.count - 1].first_id + 1 : 1;
    const tn_attribute *source = tn_attribute_of(element, "source");
    tn_map_tileset set = {
        {element, ""}, (uint32_t)tn_attribute_integer(builder, element, "firstgid", least, TN_TILE_ID), source != NULL};
    if (source) set.file = tn_open_map_file(reader, "", source, "tileset");
    tn_tileset_plan *plan = tn_map_allocate(reader, sizeof *plan);
    if (builder->failed || !tn_map_keep(reader, &reader->tilesets, set)) return;
    const tn_element *root = set.file.root;
    const tn_element *offset = tn_child_named(root, "tileoffset");
    const char *name = tn_attribute_text(root, "name");
    plan->record = (tn_tileset_record){
        .first_id = set.first_id,
        .tile_width = tn_read_size(reader, root, "tilewidth"),
        .tile_height = tn_read_size(reader, root, "tileheight"),
        .columns = tn_read_size(reader, root, "columns"),
        .margin = tn_read_size(reader, root, "margin"),
        .spacing = tn_read_size(reader, root, "spacing"),
        .offset_x = (int32_t)tn_attribute_number(builder, offset, "x", 0),
        .offset_y = (int32_t)tn_attribute_number(builder, offset, "y", 0),
        .name_hash = *name ? (uint32_t)tn_hash_string(name) : 0,
        .tile_count = (uint32_t)tn_attribute_integer(builder, root, "tilecount", 0, TN_TILE_ID - set.first_id),
    };
    uint32_t clear_colour;
    if (tn_parse_colour(tn_attribute_text(root, "transparentcolor"), &clear_colour))
        plan->record.clear_colour = clear_colour;
    tn_read_tile_fitting(reader, root, &plan->record);
    plan->image = tn_read_map_image(reader, set.file.path, root);
    plan->next = reader->tiling->tilesets;
    reader->tiling->tilesets = plan;
    tn_note_tile_id(reader->tiling, set.first_id + plan->record.tile_count);
    for (const tn_element *tile = root->first_child; tile && !builder->failed; tile = tile->next) {
        if (tn_is_named(tile, "tile")) read_tile(reader, &set, tile);
    }
}
