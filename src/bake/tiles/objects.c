// A Tiled map's objects, as placements.
#include "bake/read/flat.h"
#include "base/number.h"
#include "map.h"

#include <math.h>
#include <stdio.h>
#include <tenet/math.h>

typedef struct point {
    double x, y;
} point;

typedef struct placing {
    tn_map_reader *reader;
    tn_builder *builder;
    tn_map objects_by_id; // 1 + an index
    tn_settings settings;
    tn_map properties;      // those of the object in hand, by name
    TN_ARRAY(point) points; // of its polygon or polyline
    int sprites_layer;      // the object layer whose tiles sort among the sprites
} placing;

// ---- Templates ----

// A template numbers its tile by a tileset of its own, which the map also has under other numbers.
static uint32_t renumber(tn_map_reader *reader, tn_map_file template, uint32_t gid) {
    const tn_element *own = tn_child_named(template.root, "tileset");
    const tn_attribute *source = tn_attribute_of(own, "source");
    const char *path = source ? tn_follow_path(reader, template.path, source) : NULL;
    for (uint32_t i = 0; path && i < reader->tilesets.count; i++) {
        const tn_map_tileset *set = &reader->tilesets.items[i];
        if (!set->is_external || strcmp(set->file.path, path) != 0) continue;
        return gid - (uint32_t)tn_attribute_integer(reader->builder, own, "firstgid", 1, gid & TN_TILE_ID) +
               set->first_id;
    }
    tn_abandon(reader->builder, template.root->at, TN_BAD_MAP,
               "this template's tile is from a tileset that the map does not have");
    return 0;
}

void tn_note_object(tn_map_reader *reader, tn_element *element, tn_map_object object) {
    object.element = element;
    object.gid = (uint32_t)tn_attribute_integer(reader->builder, element, "gid", 0, UINT32_MAX);
    const tn_attribute *path = tn_attribute_of(element, "template");
    tn_map_file template = path ? tn_open_map_file(reader, "", path, "template") : (tn_map_file){0};
    element->base = tn_child_named(template.root, "object");
    if (template.root && !object.gid && tn_attribute_of(element->base, "gid")) {
        object.gid = renumber(reader, template,
                              (uint32_t)tn_attribute_integer(reader->builder, element->base, "gid", 1, UINT32_MAX));
    }
    (void)tn_map_keep(reader, &reader->objects, object);
}

// ---- Names ----

static void remember(placing *placer, tn_map *map, uint64_t key, uint32_t value) {
    if (!tn_map_put(placer->builder->document->allocator, map, key, value)) tn_builder_exhausted(placer->builder);
}

static tn_piece own_name(const tn_map_object *object) {
    return tn_trim(tn_piece_of(tn_attribute_text(object->element, "name")));
}

// `uses` counts the objects of each name.
static bool has_usable_name(const tn_map_object *object, const tn_map *uses) {
    tn_piece name = own_name(object);
    return tn_piece_length(name) && name.start[0] != '$' && !tn_piece_is(name, "none") &&
           tn_map_get(uses, tn_hash_any_case(name)) == 1;
}

static uint32_t id_of(placing *placer, uint32_t index) {
    const tn_element *element = placer->reader->objects.items[index].element;
    if (!tn_attribute_of(element, "id")) return index + 1;
    return (uint32_t)tn_attribute_integer(placer->builder, element, "id", 0, UINT32_MAX);
}

typedef struct short_name {
    char text[32];
} short_name;

static short_name numbered_name(uint32_t id) {
    short_name name;
    (void)snprintf(name.text, sizeof name.text, "object_%u", id);
    return name;
}

static void name_objects(placing *placer) {
    tn_map_reader *reader = placer->reader;
    tn_map uses = {0};
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        uint64_t key = tn_hash_any_case(own_name(&reader->objects.items[i]));
        remember(placer, &uses, key, tn_map_get(&uses, key) + 1);
    }
    // An object may not take the name that another falls back on.
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        if (has_usable_name(&reader->objects.items[i], &uses)) continue;
        remember(placer, &uses, tn_hash_any_case(tn_piece_of(numbered_name(id_of(placer, i)).text)), 2);
    }
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        tn_map_object *object = &reader->objects.items[i];
        uint32_t id = id_of(placer, i);
        remember(placer, &placer->objects_by_id, id, i + 1);
        tn_node at = object->element->at;
        at.flags = TN_NODE_FROM_MAP;
        short_name numbered = numbered_name(id);
        object->name = tn_make_piece(placer->builder, at,
                                     has_usable_name(object, &uses) ? own_name(object) : tn_piece_of(numbered.text));
    }
    tn_map_free(placer->builder->document->allocator, &uses);
}

// ---- Settings ----

static tn_node word(placing *placer, tn_node at, const char *text) {
    return tn_make_piece(placer->builder, at, tn_piece_of(text));
}

static tn_node number(placing *placer, tn_node at, double value) {
    return word(placer, at, tn_format_number((float)value).text);
}

// Whether the name may be that of a part of a record or a map, as "Pose.at.x" is.
static bool is_path(tn_piece name) {
    const char *dot = tn_piece_find(name, '.');
    const char *next = dot < name.end ? tn_piece_find((tn_piece){dot + 1, name.end}, '.') : dot;
    return next < name.end && tn_is_identifier((tn_piece){name.start, dot}) &&
           tn_is_identifier((tn_piece){dot + 1, next});
}

// The first to set a name counts: an object's property, then its template's, its tile's, and what the map implies.
static void set(placing *placer, tn_node at, tn_piece name, tn_node value) {
    uint64_t key = tn_hash_any_case(name);
    if (tn_map_get(&placer->properties, key)) return;
    remember(placer, &placer->properties, key, 1);
    const char *dot = tn_piece_find(name, '.');
    if (is_path(name)) { // it stays whole, for the merge to judge
        dot = name.end;
        at.flags |= TN_NODE_FROM_MAP;
    }
    tn_node field = dot < name.end ? tn_make_piece(placer->builder, at, (tn_piece){dot + 1, name.end}) : (tn_node){0};
    tn_note_setting(placer->builder, &placer->settings, tn_make_piece(placer->builder, at, (tn_piece){name.start, dot}),
                    field, value);
}

static tn_node value_of(placing *placer, const tn_element *property, bool may_be_foreign);

// Tiled writes only those members of a class that differ from its defaults.
static tn_node members_of(placing *placer, const tn_element *property, bool may_be_foreign) {
    tn_open_map(placer->builder, property->at);
    for (const tn_element *member = property->first_child; member && !placer->builder->failed; member = member->next) {
        const tn_attribute *name = tn_is_named(member, "property") ? tn_attribute_of(member, "name") : NULL;
        if (!name) continue;
        tn_node value = value_of(placer, member, may_be_foreign);
        tn_add_node(placer->builder, word(placer, name->at, name->value));
        tn_add_node(placer->builder, value);
    }
    tn_close(placer->builder);
    return tn_take_last(placer->builder);
}

static tn_node value_of(placing *placer, const tn_element *property, bool may_be_foreign) {
    const tn_attribute *value = tn_attribute_of(property, "value");
    const char *type = tn_attribute_text(property, "type");
    const char *text = value ? value->value : "";
    tn_node at = value ? value->at : property->at;
    if (strcmp(type, "class") == 0) return members_of(placer, property, may_be_foreign);
    if (strcmp(type, "object") == 0) {
        int64_t id = tn_attribute_integer(placer->builder, property, "value", 0, UINT32_MAX);
        uint32_t known = id ? tn_map_get(&placer->objects_by_id, (uint64_t)id) : 0;
        if (id && !known && !may_be_foreign)
            tn_complain(placer->builder, at, TN_UNKNOWN_NAME, "this map has no object with the id %s", text);
        return word(placer, at, known ? tn_node_text(&placer->reader->objects.items[known - 1].name) : "none");
    }
    char colour[sizeof "#RRGGBBAA"];
    if (strcmp(type, "color") == 0 && strlen(text) == strlen("#AARRGGBB")) {
        (void)snprintf(colour, sizeof colour, "#%.6s%.2s", text + 3, text + 1);
        text = colour;
    }
    if (strcmp(type, "file") == 0 && strstr(text, "assets/")) text = strstr(text, "assets/") + strlen("assets/");
    if (!may_be_foreign || strncmp(text, "{$", 2) == 0) return tn_make_cell(placer->builder, at, tn_piece_of(text));
    at.flags |= TN_NODE_CELL;
    return word(placer, at, text);
}

// Other tools name their properties "see p. 3", which can be no Aspect.field.
static bool is_override(tn_piece name) {
    const char *dot = tn_piece_find(name, '.');
    if (dot == name.end) return tn_piece_is(name, "$parent");
    tn_piece aspect = tn_trim((tn_piece){name.start, dot});
    tn_piece field = tn_trim((tn_piece){dot + 1, name.end});
    return tn_is_identifier(aspect) && tn_is_identifier(field);
}

static void set_properties(placing *placer, const tn_element *element) {
    for (const tn_element *property = element ? element->first_child : NULL; property; property = property->next) {
        const tn_attribute *name = tn_is_named(property, "property") ? tn_attribute_of(property, "name") : NULL;
        if (!name) continue;
        tn_piece text = tn_trim(tn_piece_of(name->value));
        if (is_override(text) || is_path(text)) set(placer, name->at, text, value_of(placer, property, is_path(text)));
    }
}

// ---- Geometry ----

static void read_points(placing *placer, const tn_element *path) {
    for (const tn_element *child = path->first_child; child; child = child->next) {
        point corner = {tn_attribute_number(placer->builder, child, "x", 0),
                        tn_attribute_number(placer->builder, child, "y", 0)};
        (void)tn_map_keep(placer->reader, &placer->points, corner);
    }
    for (const char *text = tn_attribute_text(path, "points"); *text && !placer->builder->failed;
         text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        size_t comma = strcspn(text, ", ");
        point corner = {0};
        if (comma == length || tn_parse_double(text, comma, &corner.x) != TN_PARSED ||
            tn_parse_double(text + comma + 1, length - comma - 1, &corner.y) != TN_PARSED) {
            tn_abandon(placer->builder, path->at, TN_BAD_MAP, "'%.*s' is not a point", (int)length, text);
        }
        (void)tn_map_keep(placer->reader, &placer->points, corner);
        text += length;
    }
}

static point middle_of(const point *points, uint32_t count) {
    point least = points[0];
    point most = points[0];
    for (uint32_t i = 1; i < count; i++) {
        least = (point){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (point){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    return (point){(least.x + most.x) / 2, (least.y + most.y) / 2};
}

// Where a tile object's x and y lie on it, from 0 to 1 across and down.
static point anchor_of(const tn_map_tileset *tileset) {
    const char *alignment = tn_attribute_text(tileset->file.root, "objectalignment");
    if (!*alignment || strcmp(alignment, "unspecified") == 0) return (point){0, 1};
    point anchor = {0.5, 0.5};
    if (strstr(alignment, "left")) anchor.x = 0;
    if (strstr(alignment, "right")) anchor.x = 1;
    if (strstr(alignment, "top")) anchor.y = 0;
    if (strstr(alignment, "bottom")) anchor.y = 1;
    return anchor;
}

// An object turns clockwise about its x and y.
static point to_world(tn_builder *builder, const tn_map_object *object, point local) {
    const double half_turn = 3.14159265358979323846;
    double degrees = fmod(tn_attribute_number(builder, object->element, "rotation", 0), 360);
    double sine = tn_sin((float)(degrees * half_turn / 180));
    double cosine = tn_cos((float)(degrees * half_turn / 180));
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (point){
        object->x + tn_attribute_number(builder, object->element, "x", 0) + local.x * cosine - local.y * sine,
        object->y + tn_attribute_number(builder, object->element, "y", 0) + local.x * sine + local.y * cosine};
}

static void set_path(placing *placer, const tn_map_object *object) {
    tn_node at = object->element->at;
    tn_open_list(placer->builder, at);
    for (uint32_t i = 0; i < placer->points.count; i++) {
        point corner = to_world(placer->builder, object, placer->points.items[i]);
        tn_open_list(placer->builder, at);
        tn_add_node(placer->builder, number(placer, at, corner.x));
        tn_add_node(placer->builder, number(placer, at, corner.y));
        tn_close(placer->builder);
    }
    tn_close(placer->builder);
    set(placer, at, tn_piece_of("Path.points"), tn_take_last(placer->builder));
}

// Returns the tile's middle, from the object's x and y.
static point set_tile(placing *placer, const tn_map_object *object, const tn_map_tileset *tileset,
                      const tn_element *tile) {
    tn_builder *builder = placer->builder;
    tn_node at = object->element->at;
    double width = tn_attribute_number(builder, tile, "imagewidth",
                                       tn_attribute_number(builder, tileset->file.root, "tilewidth", 0));
    double height = tn_attribute_number(builder, tile, "imageheight",
                                        tn_attribute_number(builder, tileset->file.root, "tileheight", 0));
    // Older maps give 0 for a tile object that keeps its tile's size.
    double own_width = tn_attribute_number(builder, object->element, "width", 0);
    double own_height = tn_attribute_number(builder, object->element, "height", 0);
    if (own_width != 0) width = own_width;
    if (own_height != 0) height = own_height;
    char id[16];
    (void)snprintf(id, sizeof id, "%u", object->gid & TN_TILE_ID);
    set(placer, at, tn_piece_of("TileImage.tile"), word(placer, at, id));
    set(placer, at, tn_piece_of("TileImage.width"), number(placer, at, fabs(width)));
    set(placer, at, tn_piece_of("TileImage.height"), number(placer, at, fabs(height)));
    set(placer, at, tn_piece_of("TileImage.rotation"),
        number(placer, at, tn_attribute_number(builder, object->element, "rotation", 0)));
    set(placer, at, tn_piece_of("TileImage.flip_x"), word(placer, at, object->gid & TN_TILE_FLIP_X ? "true" : "false"));
    set(placer, at, tn_piece_of("TileImage.flip_y"), word(placer, at, object->gid & TN_TILE_FLIP_Y ? "true" : "false"));
    set(placer, at, tn_piece_of("TileImage.layer"), number(placer, at, object->layer - placer->sprites_layer));
    bool visible = true;
    (void)tn_piece_as_flag(tn_piece_of(tn_attribute_text(object->element, "visible")), &visible);
    set(placer, at, tn_piece_of("TileImage.opacity"), number(placer, at, visible ? object->opacity : 0));
    point anchor = anchor_of(tileset);
    return (point){(0.5 - anchor.x) * width, (0.5 - anchor.y) * height};
}

static void add_placement(placing *placer, const tn_map_object *object) {
    tn_builder *builder = placer->builder;
    const tn_element *element = object->element;
    const tn_map_tileset *tileset = tn_tileset_of(placer->reader, object->gid & TN_TILE_ID);
    uint32_t known = tn_map_get(&placer->reader->tiles_by_id, object->gid & TN_TILE_ID);
    const tn_element *tile = known ? placer->reader->tiles.items[known - 1] : NULL;
    if (object->gid && !tileset)
        tn_abandon(builder, element->at, TN_BAD_MAP, "this object's tile, %u, is in no tileset",
                   object->gid & TN_TILE_ID);
    const tn_attribute *class = tn_class_of(element) ? tn_class_of(element) : tn_class_of(tile);
    tn_map_clear(&placer->properties);
    if (class)
        set(placer, class->at, tn_piece_of("$being"),
            word(placer, (tn_node){.place = class->at.place, .width = class->at.width, .flags = TN_NODE_FROM_MAP},
                 class->value));
    set_properties(placer, element);
    set_properties(placer, element->base);
    set_properties(placer, tile);

    const tn_element *path =
        tn_child_named(element, "polygon") ? tn_child_named(element, "polygon") : tn_child_named(element, "polyline");
    point middle = {tn_attribute_number(builder, element, "width", 0) / 2,
                    tn_attribute_number(builder, element, "height", 0) / 2};
    placer->points.count = 0;
    if (path) read_points(placer, path);
    if (path) set_path(placer, object);
    if (placer->points.count) middle = middle_of(placer->points.items, placer->points.count);
    if (tileset) middle = set_tile(placer, object, tileset, tile);
    middle = to_world(builder, object, middle);
    set(placer, element->at, tn_piece_of("Position.x"), number(placer, element->at, middle.x));
    set(placer, element->at, tn_piece_of("Position.y"), number(placer, element->at, middle.y));
    tn_add_node(builder, object->name);
    tn_add_settings(builder, &placer->settings, element->at);
}

static int first_layer_with_a_class(const tn_map_reader *reader) {
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        if (tn_class_of(reader->objects.items[i].element)) return reader->objects.items[i].layer;
    }
    return 0;
}

void tn_add_placements(tn_map_reader *reader) {
    const tn_allocator *allocator = reader->builder->document->allocator;
    placing placer = {.reader = reader, .builder = reader->builder, .sprites_layer = first_layer_with_a_class(reader)};
    name_objects(&placer);
    for (uint32_t i = 0; i < reader->objects.count && !reader->builder->failed; i++)
        add_placement(&placer, &reader->objects.items[i]);
    tn_map_free(allocator, &placer.objects_by_id);
    tn_map_free(allocator, &placer.properties);
    tn_array_free(allocator, &placer.points);
    tn_settings_free(allocator, &placer.settings);
}
