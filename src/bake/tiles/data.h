// What a Tiled map holds besides its looks and its placements: custom properties and walls. As the plans of tiling.h
// do, all of it lies in the document's memory.
#ifndef TN_BAKE_TILES_DATA_H
#define TN_BAKE_TILES_DATA_H

#include "bake/read/document.h"
#include "knowledge/catalog.h"

#include <tenet/tiles.h>

typedef struct tn_property_list {
    const struct tn_property_plan **items;
    uint32_t count;
} tn_property_list;

typedef struct tn_property_plan {
    tn_property_kind kind;
    const char *name, *text; // as in tn_property
    double number;
    tn_property_list parts;
    uint32_t own_parts; // the rest are its class's defaults
    uint32_t weight;    // how many values it has, at any depth
    uint32_t height;    // how deeply they nest
    tn_node name_at, at;
    const char *written; // what a field is given, unless its type asks for something else
    bool is_unset;       // a colour, a file or an object that was not chosen
    bool is_dangling;    // an object that the map does not have
    bool is_enum;        // kept as a number. With no project to name its values, `text` is NULL.
    tn_node asset;       // a file's name as an asset, or a null where `written` is that
    const char *file;    // where that asset lies, unless it is under assets/
} tn_property_plan;

typedef struct tn_polygon_plan {
    struct tn_polygon_plan *next;
    tn_corner corners[TN_MOST_CORNERS];
    uint32_t count;
    tn_solidity solidity;
    const char *class_name;
    const char *placement; // that it goes with, if a patch removes that; NULL for a tile's
    bool needs_no_being;   // it is a wall only if the placement's class turns out to be no being
    tn_property_list properties;
} tn_polygon_plan;

typedef struct tn_holder_plan {
    struct tn_holder_plan *next;
    tn_property_holder kind;
    tn_node name;
    tn_property_list properties;
} tn_holder_plan;

// ---- freeze_data.c. Set `document` and `catalog`. The document notes when memory runs out. ----

typedef struct tn_data_freezer {
    tn_document *document;
    tn_catalog *catalog;
    tn_map texts, lists; // where each already lies
} tn_data_freezer;

tn_range tn_freeze_properties(tn_data_freezer *freezer, tn_property_list list);
tn_range tn_freeze_polygons(tn_data_freezer *freezer, const tn_polygon_plan *first);
// Of the objects that are still among the scene's placements.
tn_range tn_freeze_objects(tn_data_freezer *freezer, const tn_polygon_plan *first, tn_range placements);
tn_range tn_freeze_holders(tn_data_freezer *freezer, const tn_holder_plan *first);
void tn_data_freezer_free(tn_data_freezer *freezer);

#endif
