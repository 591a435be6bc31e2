// How a Tiled tile looks: its own image or a part of it, its animation, and how it is fitted to a cell.
#include "map.h"

// Tiled takes a rectangle with no area for the whole image.
static bool is_part(tn_map_reader *reader, const tn_element *tile) {
    if (tn_attribute_number(reader->builder, tile, "width", 0) <= 0 ||
        tn_attribute_number(reader->builder, tile, "height", 0) <= 0) {
        return false;
    }
    bool is_whole = strcmp(tn_attribute_text(tile, "width"), tn_attribute_text(tile, "imagewidth")) == 0 &&
                    strcmp(tn_attribute_text(tile, "height"), tn_attribute_text(tile, "imageheight")) == 0 &&
                    tn_attribute_number(reader->builder, tile, "x", 0) == 0 &&
                    tn_attribute_number(reader->builder, tile, "y", 0) == 0;
    return !is_whole && tn_map_shows(reader, tile->at, TN_MAP_IMAGE_PARTS);
}

static bool has_own_image(const tn_element *tile) {
    return tn_attribute_of(tile, "image") || tn_attribute_of(tile, "imagedata");
}

tn_map_point tn_tile_size(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *tile) {
    tn_builder *builder = reader->builder;
    if (has_own_image(tile) && is_part(reader, tile))
        return (tn_map_point){tn_read_size(reader, tile, "width"), tn_read_size(reader, tile, "height")};
    return (tn_map_point){
        tn_attribute_number(builder, tile, "imagewidth", tn_attribute_number(builder, set->file.root, "tilewidth", 0)),
        tn_attribute_number(builder, tile, "imageheight",
                            tn_attribute_number(builder, set->file.root, "tileheight", 0))};
}

static void read_own_image(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *element,
                           tn_tile_plan *tile) {
    tn_tile_record *record = &tile->record;
    tile->image = tn_read_map_image(reader, set->file.path, element);
    record->is_part = is_part(reader, element);
    record->width = tn_read_size(reader, element, record->is_part ? "width" : "imagewidth");
    record->height = tn_read_size(reader, element, record->is_part ? "height" : "imageheight");
    record->part_x = record->is_part ? tn_read_size(reader, element, "x") : 0;
    record->part_y = record->is_part ? tn_read_size(reader, element, "y") : 0;
}

// Tiled never leaves a frame whose duration is 0, so those after it are not kept.
static void read_animation(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *animation,
                           tn_tile_plan *tile) {
    size_t most = 0;
    for (const tn_element *frame = animation->first_child; frame; frame = frame->next) most++;
    if (!most || !tn_map_shows(reader, animation->at, TN_MAP_ANIMATIONS)) return;
    tn_tile_frame_record *frames = tn_map_allocate(reader, most * sizeof *frames);
    if (!frames) return;
    uint32_t count = 0;
    uint32_t end = 0;
    for (const tn_element *frame = animation->first_child; frame && end != TN_HELD_FOR_EVER; frame = frame->next) {
        if (!tn_is_named(frame, "frame")) continue;
        int64_t id = tn_attribute_integer(reader->builder, frame, "tileid", 0, TN_TILE_ID - set->first_id);
        int64_t duration = tn_attribute_integer(reader->builder, frame, "duration", 0, INT32_MAX);
        end = duration && end + duration < TN_HELD_FOR_EVER ? end + (uint32_t)duration : TN_HELD_FOR_EVER;
        frames[count++] = (tn_tile_frame_record){set->first_id + (uint32_t)id, end};
    }
    tile->frames = frames;
    tile->record.frames.count = count;
}

void tn_read_tile_look(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *element,
                       tn_tile_plan *tile) {
    const tn_element *animation = tn_child_named(element, "animation");
    if (animation) read_animation(reader, set, animation, tile);
    if (has_own_image(element)) read_own_image(reader, set, element, tile);
}

void tn_read_tile_fitting(tn_map_reader *reader, const tn_element *tileset, tn_tileset_record *record) {
    uint32_t size = tn_read_choice(reader, tileset, "tilerendersize", "tile grid");
    uint32_t fill = tn_read_choice(reader, tileset, "fillmode", "stretch preserve-aspect-fit");
    if (!(size || fill) || !tn_map_shows(reader, tileset->at, TN_MAP_TILE_FITTING)) return;
    record->takes_cell_size = size;
    record->keeps_proportions = fill;
}
