// The properties of a map, and of its tilesets, tiles and layers.
#include "base/hash.h"
#include "contents.h"

static tn_node name_of(tn_map_reader *reader, const tn_element *element) {
    return tn_make_piece(reader->builder, element->at, tn_piece_of(tn_attribute_text(element, "name")));
}

// On these, JSON's "type" is no class.
static tn_property_list properties_of(tn_map_reader *reader, const tn_element *element, const char *use) {
    return tn_with_defaults(reader, tn_own_properties(reader, element), tn_attribute_of(element, "class"), use);
}

static tn_property_list with_class(tn_map_reader *reader, tn_property_list list, const tn_element *element) {
    const tn_attribute *class = tn_attribute_of(element, "class");
    return class && class->value[0] ? tn_with_text_property(reader, list, "$class", class) : list;
}

tn_property_list tn_map_properties(tn_map_reader *reader, const tn_element *map) {
    return with_class(reader, properties_of(reader, map, "map"), map);
}

tn_property_list tn_layer_properties(tn_map_reader *reader, const tn_element *layer) {
    if (tn_is_named(layer, "map")) return (tn_property_list){0};
    uint64_t key = (uintptr_t)layer + 1; // apart from its own list's
    uint32_t known = tn_map_get(&reader->lists_by_element, key);
    if (known) return reader->lists.items[known - 1];
    tn_property_list own = properties_of(reader, layer, "layer");
    tn_property_list all = tn_inherit_properties(reader, own, tn_layer_properties(reader, layer->parent));
    if (tn_map_keep(reader, &reader->lists, all))
        tn_map_remember(reader, &reader->lists_by_element, key, reader->lists.count);
    return all;
}

bool tn_layer_has(tn_map_reader *reader, const tn_element *layer, const char *name) {
    for (const tn_element *child = layer->first_child; child; child = child->next) {
        if (tn_is_named(child, "property") && tn_piece_is(tn_piece_of(tn_attribute_text(child, "name")), name))
            return tn_has_property(layer, name);
    }
    const tn_element *class = tn_map_has(reader, TN_FORMAT_MAP_CLASSES)
                                  ? tn_custom_type(reader, tn_attribute_text(layer, "class"), "layer")
                                  : NULL;
    return class && tn_has_property(class, name);
}

tn_property_list tn_tile_properties(tn_map_reader *reader, const tn_element *tile) {
    return tn_with_defaults(reader, tn_own_properties(reader, tile), tn_class_of(tile), "tile");
}

const tn_element *tn_tile_element(const tn_map_reader *reader, uint32_t gid) {
    uint32_t known = tn_map_get(&reader->tiles_by_id, gid & TN_TILE_ID);
    return known ? reader->tiles.items[known - 1] : NULL;
}

// Scripts find a layer or a tileset by its name, which another may have too. `taken` has those so far.
static void note_named(tn_map_reader *reader, tn_map *taken, tn_property_holder kind, const tn_element *element,
                       tn_property_list properties) {
    if (!properties.count) return;
    tn_node name = name_of(reader, element);
    uint64_t key = tn_hash_mix(tn_hash_string(tn_node_text(&name)), kind);
    if (!tn_map_get(taken, key)) {
        tn_map_remember(reader, taken, key, 1);
        tn_note_holder(reader, kind, name, properties);
        return;
    }
    for (uint32_t i = 0; i < tn_own_properties(reader, element).count; i++) {
        const tn_property_plan *plan = tn_own_properties(reader, element).items[i];
        tn_piece own = tn_piece_of(plan->name);
        if (tn_piece_is(own, "solid") || tn_piece_is(own, "above") || tn_piece_is(own, "sprites")) continue;
        tn_warn_at(reader->builder->document, &plan->name_at, TN_DUPLICATE_NAME,
                   "no script can read the property '%s', since an earlier %s is also named '%s'; rename one",
                   plan->name, kind == TN_OF_LAYER ? "layer" : "tileset", tn_node_text(&name));
        return;
    }
}

static void note_layers(tn_map_reader *reader, tn_map *taken, const tn_element *group) {
    for (const tn_element *layer = group->first_child; layer && !reader->builder->failed; layer = layer->next) {
        bool is_group = tn_is_named(layer, "group");
        if (!is_group && !tn_is_named(layer, "layer") && !tn_is_named(layer, "objectgroup") &&
            !tn_is_named(layer, "imagelayer"))
            continue;
        note_named(reader, taken, TN_OF_LAYER, layer, with_class(reader, tn_layer_properties(reader, layer), layer));
        if (is_group) note_layers(reader, taken, layer);
    }
}

static bool is_not_zero(const tn_element *element, const char *name) {
    return strpbrk(tn_attribute_text(element, name), "123456789");
}

static void fill_tile_layer(tn_map_reader *reader, tn_layer_plan *plan) {
    plan->properties = with_class(reader, tn_layer_properties(reader, plan->element), plan->element);
    if (is_not_zero(plan->element, "x") || is_not_zero(plan->element, "y")) {
        tn_warn_at(reader->builder->document, &plan->name, TN_UNSUPPORTED_MAP,
                   "the x and y of the layer '%s' are not read; give it an offset instead", tn_node_text(&plan->name));
    }
    if (plan->infinite) plan->record.flags |= TN_LAYER_INFINITE;
    if (!tn_map_has(reader, TN_FORMAT_MAP_WALLS)) return;
    tn_solidity solidity = tn_solidity_in(plan->properties);
    plan->record.flags &= ~(uint32_t)TN_LAYER_SOLID;
    if (solidity != TN_UNSAID) plan->record.flags |= solidity == TN_SOLID ? TN_LAYER_SOLID : TN_LAYER_PASSABLE;
}

static void fill_tile(tn_map_reader *reader, const tn_element *map, tn_tile_plan *plan) {
    const tn_element *tile = tn_tile_element(reader, plan->record.id);
    plan->properties = tn_tile_properties(reader, tile);
    plan->polygons = tn_read_tile_walls(reader, tile, plan->properties);
    if (plan->polygons) tn_note_shape_reach(reader, map, plan);
    if (!tn_map_has(reader, TN_FORMAT_MAP_WALLS)) return;
    plan->record.solid = tn_solidity_in(plan->properties) == TN_SOLID;
    plan->record.passable = tn_solidity_in(plan->properties) == TN_PASSABLE;
}

// Old JSON says a tile's properties apart from the rest of it, so the first mention inherits from the second.
static void join_mentions(tn_map_reader *reader, const tn_map_tileset *set) {
    for (tn_element *tile = set->file.root->first_child; tile; tile = tile->next) {
        if (!tn_is_named(tile, "tile")) continue;
        uint32_t id = set->first_id + (uint32_t)tn_attribute_integer(reader->builder, tile, "id", 0, TN_TILE_ID);
        tn_element *first = (tn_element *)tn_tile_element(reader, id);
        if (first && first != tile && first->parent == tile->parent && !first->base) first->base = tile;
    }
}

void tn_read_holders(tn_map_reader *reader, const tn_element *map) {
    tn_map taken = {0};
    tn_note_holder(reader, TN_OF_MAP, map->at, tn_map_properties(reader, map));
    for (uint32_t i = 0; i < reader->tilesets.count; i++) {
        const tn_element *root = reader->tilesets.items[i].file.root;
        if (tn_map_has(reader, TN_FORMAT_MAP_CLASSES)) join_mentions(reader, &reader->tilesets.items[i]);
        note_named(reader, &taken, TN_OF_TILESET, root,
                   with_class(reader, properties_of(reader, root, "tileset"), root));
    }
    note_layers(reader, &taken, map);
    tn_map_free(reader->builder->document->allocator, &taken);
    for (tn_layer_plan *layer = reader->tiling->layers; layer; layer = layer->next) {
        if (layer->element) fill_tile_layer(reader, layer);
    }
    for (tn_tile_plan *tile = reader->tiling->tiles; tile && !reader->builder->failed; tile = tile->next)
        fill_tile(reader, map, tile);
}
