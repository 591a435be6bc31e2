// How a Tiled map and its layers look.
#include "base/hash.h"
#include "map.h"

#include <stdio.h>

bool tn_map_shows(tn_map_reader *reader, tn_node at, tn_map_feature feature) {
    static const char names[][48] = {
        [TN_MAP_BACKGROUND] = "background colour",
        [TN_MAP_RENDER_ORDER] = "render order",
        [TN_MAP_DRAW_ORDER] = "manual draw order",
        [TN_MAP_IMAGE_LAYERS] = "image layers",
        [TN_MAP_PARALLAX] = "parallax",
        [TN_MAP_BLEND_MODES] = "blend modes",
        [TN_MAP_OBJECT_TINTS] = "tints of object layers",
        [TN_MAP_OBJECT_OPACITY] = "opacity of single objects",
        [TN_MAP_TEXT] = "text objects",
        [TN_MAP_ANIMATIONS] = "tile animations",
        [TN_MAP_IMAGE_PARTS] = "tiles that are parts of images",
        [TN_MAP_TILE_FITTING] = "tilerendersize and fillmode",
        [TN_MAP_EMBEDDED_IMAGES] = "embedded images",
    };
    if (tn_is_shown_as_tiled(reader)) return true;
    if (!(reader->unshown & 1U << feature)) {
        tn_warn_at(reader->builder->document, &at, TN_UNSUPPORTED_MAP,
                   "this map's %s will not show unless the game's manifest says `format: 2`", names[feature]);
    }
    reader->unshown |= 1U << feature;
    return false;
}

uint32_t tn_read_choice(tn_map_reader *reader, const tn_element *element, const char *name, const char *words) {
    const tn_attribute *attribute = tn_attribute_of(element, name);
    if (!attribute || !attribute->value[0]) return 0;
    const char *word = words;
    for (uint32_t place = 0; *word; place++) {
        size_t length = strcspn(word, " ");
        if (tn_piece_is((tn_piece){word, word + length}, attribute->value)) return place;
        word += length + (word[length] == ' ');
    }
    tn_warn_at(reader->builder->document, &attribute->at, TN_UNSUPPORTED_MAP,
               "the %s '%.40s' is not known, so it is taken as '%.*s'", name, attribute->value,
               (int)strcspn(words, " "), words);
    return 0;
}

uint32_t tn_read_tiled_colour(const tn_element *element, const char *name, uint32_t otherwise) {
    const char *written = tn_attribute_text(element, name);
    uint32_t colour;
    if (!tn_parse_colour(written, &colour)) return otherwise;
    return strlen(written) > strlen("#RRGGBB") ? colour << 8 | colour >> 24 : colour;
}

// It is named after its bytes, so that the maps that share it hold it once.
static tn_image_plan read_embedded_image(tn_map_reader *reader, const tn_attribute *data) {
    tn_bytes bytes = {.items = tn_map_allocate(reader, strlen(data->value) / 4 * 3 + 3)};
    if (!bytes.items) return (tn_image_plan){0};
    if (!tn_decode_base64(data->value, &bytes) || !bytes.count) {
        tn_abandon(reader->builder, data->at, TN_BAD_MAP, "this embedded image is damaged, or is not in base64");
        return (tn_image_plan){0};
    }
    char name[48];
    (void)snprintf(name, sizeof name, "_maps/embedded/%016llx",
                   (unsigned long long)tn_hash_bytes(bytes.items, bytes.count));
    tn_node path = tn_make_piece(reader->builder, data->at, tn_piece_of(name));
    return (tn_image_plan){path, tn_node_text(&path), bytes.items, bytes.count};
}

tn_image_plan tn_read_map_image(tn_map_reader *reader, const char *holder, const tn_element *element) {
    const tn_attribute *data = tn_attribute_text(element, "image")[0] ? NULL : tn_attribute_of(element, "imagedata");
    return data && tn_map_shows(reader, data->at, TN_MAP_EMBEDDED_IMAGES) ? read_embedded_image(reader, data)
                                                                          : tn_find_map_image(reader, holder, element);
}

static bool may_tiles_overlap(tn_map_reader *reader, const tn_element *map) {
    for (const tn_tileset_plan *set = reader->tiling->tilesets; set; set = set->next) {
        if (set->record.tile_width > tn_read_size(reader, map, "tilewidth") ||
            set->record.tile_height > tn_read_size(reader, map, "tileheight") || set->record.offset_x ||
            set->record.offset_y) {
            return true;
        }
    }
    return false;
}

void tn_read_map_look(tn_map_reader *reader, const tn_element *map) {
    tn_map_look *look = &reader->tiling->look;
    uint32_t background = tn_read_tiled_colour(map, "backgroundcolor", 0);
    if (background && tn_map_shows(reader, map->at, TN_MAP_BACKGROUND)) look->background = background;
    uint32_t order = tn_read_choice(reader, map, "renderorder", "right-down left-down right-up left-up");
    if (order && may_tiles_overlap(reader, map)) tn_map_shows(reader, map->at, TN_MAP_RENDER_ORDER);
    if (!tn_is_shown_as_tiled(reader)) return;
    look->render_order = order;
    look->parallax_origin[0] = (float)tn_attribute_number(reader->builder, map, "parallaxoriginx", 0);
    look->parallax_origin[1] = (float)tn_attribute_number(reader->builder, map, "parallaxoriginy", 0);
}

static void read_image_layer(tn_map_reader *reader, const tn_element *layer, tn_stacked_plan *plan) {
    plan->image = tn_read_map_image(reader, "", layer);
    plan->record.clear_colour = tn_read_tiled_colour(layer, "transparentcolor", 0);
    if (tn_is_on(layer, "repeatx")) plan->record.flags |= TN_STACKED_REPEATS_X;
    if (tn_is_on(layer, "repeaty")) plan->record.flags |= TN_STACKED_REPEATS_Y;
    if (tn_attribute_of(layer, "offsetx")) return;
    // Before Tiled 0.15 these were its offset.
    plan->record.x += (float)tn_attribute_number(reader->builder, layer, "x", 0);
    plan->record.y += (float)tn_attribute_number(reader->builder, layer, "y", 0);
}

void tn_stack_layer(tn_map_reader *reader, const tn_element *layer, tn_stacked_record record) {
    record.blend = tn_read_choice(reader, layer, "mode",
                                  "normal add multiply screen overlay darken lighten color-dodge color-burn "
                                  "hard-light soft-light difference exclusion");
    if (record.blend) tn_map_shows(reader, layer->at, TN_MAP_BLEND_MODES);
    if (record.parallax[0] != 1 || record.parallax[1] != 1) tn_map_shows(reader, layer->at, TN_MAP_PARALLAX);
    if (record.kind == TN_STACKED_IMAGE) tn_map_shows(reader, layer->at, TN_MAP_IMAGE_LAYERS);
    if (record.kind == TN_STACKED_OBJECTS && (record.tint | 0xFF) != TN_OPAQUE_WHITE)
        tn_map_shows(reader, layer->at, TN_MAP_OBJECT_TINTS);
    tn_stacked_plan *plan = tn_is_shown_as_tiled(reader) ? tn_map_allocate(reader, sizeof *plan) : NULL;
    if (!plan) return;
    plan->record = record;
    if (tn_layer_has(reader, layer, "sprites")) plan->record.flags |= TN_STACKED_SPRITES;
    if (record.kind == TN_STACKED_IMAGE) read_image_layer(reader, layer, plan);
    *(reader->top_of_stack ? &reader->top_of_stack->next : &reader->tiling->stack) = plan;
    reader->top_of_stack = plan;
}
