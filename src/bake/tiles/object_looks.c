// What a Tiled object looks like, as settings of its placement.
#include "placing.h"

#include <math.h>
#include <stdio.h>

// Where a tile object's x and y lie on it, from 0 to 1 across and down.
static tn_map_point anchor_of(const tn_map_tileset *tileset) {
    const char *alignment = tn_attribute_text(tileset->file.root, "objectalignment");
    if (!*alignment || strcmp(alignment, "unspecified") == 0) return (tn_map_point){0, 1};
    tn_map_point anchor = {0.5, 0.5};
    if (strstr(alignment, "left")) anchor.x = 0;
    if (strstr(alignment, "right")) anchor.x = 1;
    if (strstr(alignment, "top")) anchor.y = 0;
    if (strstr(alignment, "bottom")) anchor.y = 1;
    return anchor;
}

static bool is_visible(const tn_map_object *object) {
    return !object->is_hidden && !tn_is_off(tn_attribute_text(object->element, "visible"));
}

static double own_opacity(tn_map_reader *reader, const tn_map_object *object) {
    double opacity = fmin(fmax(tn_attribute_number(reader->builder, object->element, "opacity", 1), 0), 1);
    return opacity < 1 && tn_map_shows(reader, object->element->at, TN_MAP_OBJECT_OPACITY) ? opacity : 1;
}

static void set_flag(tn_placer *placer, tn_node at, const char *name, bool flag) {
    tn_set_word(placer, at, name, flag ? "true" : "false");
}

static void set_vector(tn_placer *placer, tn_node at, const char *name, const double *axes, int count) {
    tn_open_list(placer->builder, at);
    for (int i = 0; i < count; i++) tn_add_node(placer->builder, tn_number_node(placer, at, axes[i]));
    tn_close(placer->builder);
    tn_set(placer, at, name, tn_take_last(placer->builder));
}

static void imply_word(tn_placer *placer, tn_node at, const char *name, const char *text) {
    tn_imply(placer, at, name, tn_word_node(placer, at, text));
}

// ---- Tiles ----

// Whatever turns a sprite to face its way would undo a flip, so a flipped being starts out facing left.
static void pass_tile_to_sprite(tn_placer *placer, const tn_map_object *object, tn_map_point size, tn_map_point own) {
    tn_node at = object->element->at;
    if (own.x >= 1 && own.y >= 1 && (size.x != own.x || size.y != own.y))
        set_vector(placer, at, "MapObject.stretch", (const double[]){fabs(size.x / own.x), fabs(size.y / own.y)}, 2);
    if (object->gid & TN_TILE_FLIP_Y) imply_word(placer, at, "Sprite.flip_y", "true");
    if (!(object->gid & TN_TILE_FLIP_X)) return;
    set_flag(placer, at, "MapObject.flipped", true);
    imply_word(placer, at, "Sprite.flip_x", "true");
    imply_word(placer, at, "Orientation.x", "-1");
    imply_word(placer, at, "Orientation.y", "0");
    imply_word(placer, at, "Motion.facing", "-1");
}

tn_map_point tn_set_tile_image(tn_placer *placer, const tn_map_object *object, const tn_map_tileset *tileset,
                               const tn_element *tile) {
    tn_builder *builder = placer->builder;
    tn_node at = object->element->at;
    tn_map_point own = tn_tile_size(placer->reader, tileset, tile);
    tn_map_point size = {tn_attribute_number(builder, object->element, "width", 0),
                         tn_attribute_number(builder, object->element, "height", 0)};
    // Older maps give 0 for a tile object that keeps its tile's size.
    if (size.x == 0) size.x = own.x;
    if (size.y == 0) size.y = own.y;
    char id[16];
    (void)snprintf(id, sizeof id, "%u", object->gid & TN_TILE_ID);
    tn_set_word(placer, at, "TileImage.tile", id);
    tn_set_number(placer, at, "TileImage.width", fabs(size.x));
    tn_set_number(placer, at, "TileImage.height", fabs(size.y));
    tn_set_number(placer, at, "TileImage.rotation", tn_attribute_number(builder, object->element, "rotation", 0));
    set_flag(placer, at, "TileImage.flip_x", object->gid & TN_TILE_FLIP_X);
    set_flag(placer, at, "TileImage.flip_y", object->gid & TN_TILE_FLIP_Y);
    double opacity = is_visible(object) ? own_opacity(placer->reader, object) : 0;
    if (tn_is_shown_as_tiled(placer->reader)) {
        pass_tile_to_sprite(placer, object, size, own);
    } else { // with no stack, the tile itself carries its layer's place and opacity
        tn_set_number(placer, at, "TileImage.layer", object->layer - placer->sprites_layer);
        opacity *= object->opacity;
        if (object->order > 1) tn_map_shows(placer->reader, at, TN_MAP_DRAW_ORDER);
    }
    tn_set_number(placer, at, "TileImage.opacity", opacity);
    tn_map_point anchor = anchor_of(tileset);
    return (tn_map_point){(0.5 - anchor.x) * size.x, (0.5 - anchor.y) * size.y};
}

// ---- Text ----

static void set_text_style(tn_placer *placer, tn_node at, const tn_element *text) {
    static const char aligns[][8] = {"left", "centre", "right", "justify"};
    static const char anchors[][8] = {"top", "centre", "bottom"};
    tn_map_reader *reader = placer->reader;
    tn_set_number(placer, at, "TextBox.size", fmax(tn_attribute_number(placer->builder, text, "pixelsize", 16), 1));
    tn_set_word(placer, at, "TextBox.align",
                aligns[tn_read_choice(reader, text, "halign", "left center right justify")]);
    tn_set_word(placer, at, "TextBox.anchor", anchors[tn_read_choice(reader, text, "valign", "top center bottom")]);
    set_flag(placer, at, "TextBox.wrap", tn_is_on(text, "wrap"));
    set_flag(placer, at, "TextBox.bold", tn_is_on(text, "bold"));
    set_flag(placer, at, "TextBox.italic", tn_is_on(text, "italic"));
    set_flag(placer, at, "TextBox.underline", tn_is_on(text, "underline"));
    set_flag(placer, at, "TextBox.strikeout", tn_is_on(text, "strikeout"));
    set_flag(placer, at, "TextBox.kerning", !tn_is_off(tn_attribute_text(text, "kerning")));

    const tn_attribute *family = tn_attribute_of(text, "fontfamily");
    bool has_file = tn_map_get(&placer->properties, tn_hash_any_case(tn_piece_of("TextBox.font")));
    if (!family || has_file || strcmp(family->value, "sans-serif") == 0 || strcmp(family->value, "Sans Serif") == 0)
        return;
    tn_warn_at(placer->builder->document, &family->at, TN_UNSUPPORTED_MAP,
               "the font family '%.60s' is not looked for on a player's machine, so the game's font is used; name a "
               "font's file in the property TextBox.font",
               family->value);
}

static void set_text_box(tn_placer *placer, const tn_map_object *object, const tn_element *text) {
    tn_builder *builder = placer->builder;
    const tn_element *element = object->element;
    tn_node at = element->at;
    tn_node words = tn_word_node(placer, at, tn_attribute_text(text, "text"));
    words.flags |= TN_NODE_QUOTED;
    tn_set(placer, at, "TextBox.text", words);
    tn_set_number(placer, at, "TextBox.width", fmax(tn_attribute_number(builder, element, "width", 0), 0));
    tn_set_number(placer, at, "TextBox.height", fmax(tn_attribute_number(builder, element, "height", 0), 0));
    tn_set_number(placer, at, "TextBox.rotation", tn_attribute_number(builder, element, "rotation", 0));
    uint32_t colour = tn_read_tiled_colour(text, "color", 0xFF);
    const double tint[] = {(colour >> 24) / 255.0, (colour >> 16 & 0xFF) / 255.0, (colour >> 8 & 0xFF) / 255.0};
    set_vector(placer, at, "TextBox.tint", tint, 3);
    tn_set_number(placer, at, "TextBox.opacity", (colour & 0xFF) / 255.0 * own_opacity(placer->reader, object));
    set_flag(placer, at, "TextBox.visible", is_visible(object));
    set_text_style(placer, at, text);
}

// ---- Any object ----

void tn_set_object_look(tn_placer *placer, const tn_map_object *object, double middle_y) {
    tn_builder *builder = placer->builder;
    tn_node at = object->element->at;
    const tn_element *text = tn_child_named(object->element, "text");
    if (text && tn_map_shows(placer->reader, text->at, TN_MAP_TEXT)) set_text_box(placer, object, text);
    if (!tn_is_shown_as_tiled(placer->reader)) return;
    tn_set_number(placer, at, "MapObject.layer", object->layer + 1);
    if (object->order) tn_set_number(placer, at, "MapObject.order", object->order);
    if (text || object->gid) {
        set_flag(placer, at, "MapObject.has_foot", true);
        tn_set_number(placer, at, "MapObject.foot",
                      object->y + tn_attribute_number(builder, object->element, "y", 0) - middle_y);
    }
    double rotation = tn_attribute_number(builder, object->element, "rotation", 0);
    double opacity = own_opacity(placer->reader, object);
    if (rotation != 0) tn_imply(placer, at, "Sprite.rotation", tn_number_node(placer, at, rotation));
    if (opacity < 1) tn_imply(placer, at, "Sprite.opacity", tn_number_node(placer, at, opacity));
    if (!is_visible(object)) imply_word(placer, at, "Sprite.visible", "false");
}
