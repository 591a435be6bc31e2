// Making the source map, and finding things in it.
#include "records.h"

static tn_field_source *map_fields(tn_baking *bake) {
    tn_field_source *fields = tn_scratch(bake, bake->catalog.fields.count * sizeof *fields);
    for (uint32_t at = 0; fields && at < bake->declared.count; at++) {
        const tn_shape_plan *shape = bake->declared.items[at];
        for (uint32_t i = 0; i < shape->fields.count; i++) {
            const tn_field_plan *field = shape->fields.items[i];
            fields[field->id] = (tn_field_source){field->key, field->written_default,
                                                  field->default_field ? field->default_field->id : 0};
        }
    }
    return fields;
}

static uint32_t *map_formats(tn_baking *bake) {
    const tn_document *document = &bake->document;
    uint32_t *formats = tn_scratch(bake, document->sources.count * sizeof *formats);
    for (uint32_t i = 0; formats && i < document->sources.count; i++) {
        const tn_source *source = document->sources.items[i];
        // A manifest was read before the packages were put in order, so it does not know its own.
        for (uint32_t at = 0; at < bake->packages.count; at++) {
            const tn_package *package = &bake->packages.items[at];
            bool is_manifest = package->manifest && tn_source_of(document, package->manifest->place) == source;
            if (is_manifest || at == source->package) formats[i] = package->format;
            if (is_manifest) break;
        }
    }
    return formats;
}

tn_source_map *tn_take_source_map(tn_baking *bake) {
    tn_source_map *map = tn_allocate(bake->allocator, sizeof *map);
    if (!map) {
        tn_exhausted(bake);
        return NULL;
    }
    map->allocator = *bake->allocator;
    map->arena.allocator = map->document.allocator = &map->allocator;
    map->fields = map_fields(bake);
    map->formats = map_formats(bake);
    tn_map_scenes(bake, &map->scenes);
    if (tn_stopped(bake)) {
        tn_source_map_free(map);
        return NULL;
    }
    map->first_shape = bake->merger.first_shape;
    map->first_concept = bake->merger.first_concept;
    map->changes = bake->changes;
    map->rows = bake->row_sources;
    map->arena = bake->arena;
    map->document = bake->document;
    map->asset_places = bake->asset_places;
    map->binding_places = bake->binding_places;
    bake->asset_places = bake->binding_places = (tn_indexes){0};
    bake->changes = (tn_content_changes){0};
    bake->row_sources = (tn_row_sources){0};
    bake->arena = (tn_arena){.allocator = bake->allocator};
    bake->document = (tn_document){.allocator = bake->allocator, .log = bake->document.log};
    // The bake's allocator, log and file system end with it.
    map->arena.allocator = map->document.allocator = map->document.arena.allocator = &map->allocator;
    map->document.log = tn_log_nowhere();
    map->document.file_system = NULL;
    return map;
}

void tn_source_map_free(tn_source_map *map) {
    if (!map) return;
    tn_allocator allocator = map->allocator;
    tn_array_free(&allocator, &map->scenes.origins);
    tn_array_free(&allocator, &map->scenes.legend);
    tn_array_free(&allocator, &map->scenes.classed_tiles);
    tn_array_free(&allocator, &map->changes);
    tn_array_free(&allocator, &map->asset_places);
    tn_array_free(&allocator, &map->binding_places);
    tn_free_row_sources(&allocator, &map->rows);
    tn_arena_free(&map->arena);
    tn_document_free(&map->document);
    tn_release(&allocator, map, sizeof *map);
}

const char *tn_mapped_text(const tn_source_map *map, const char *path) {
    for (uint32_t i = 0; i < map->document.sources.count; i++) {
        const tn_source *source = map->document.sources.items[i];
        if (strcmp(source->path, path) == 0) return source->text;
    }
    return NULL;
}

uint32_t tn_mapped_format(const tn_source_map *map, const char *path) {
    for (uint32_t i = 0; i < map->document.sources.count; i++) {
        if (strcmp(map->document.sources.items[i]->path, path) == 0) return map->formats[i];
    }
    return TN_FIRST_FORMAT;
}

tn_location tn_locate_asset(const tn_source_map *map, tn_asset asset) {
    return tn_locate(&map->document, map->asset_places.items[asset.id]);
}

tn_location tn_locate_binding(const tn_source_map *map, uint32_t binding) {
    return tn_locate(&map->document, map->binding_places.items[binding]);
}

const tn_scene_sources *tn_scene_sources_in(const tn_source_map *map) {
    return &map->scenes;
}

const tn_row_source *tn_being_source(const tn_source_map *map, tn_being being) {
    return &map->rows.beings.items[being.id];
}

const tn_row_source *tn_placement_source(const tn_source_map *map, uint32_t placement) {
    return &map->rows.placements.items[placement];
}

const tn_content_change *tn_last_change(const tn_source_map *map, const tn_row_source *row, uint32_t topic) {
    uint32_t low = row->topics.first;
    for (uint32_t high = low + row->topics.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t found = map->rows.topics.items[middle];
        if (found == topic) return &map->changes.items[map->rows.last_changes.items[middle]];
        if (found < topic) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

tn_location tn_locate_value(const tn_source_map *map, const tn_row_source *row, tn_shape shape, uint32_t field) {
    const tn_content_change *change = field ? tn_last_change(map, row, field) : NULL;
    if (change && change->verb == TN_FORGET) change = NULL;
    // The shapes that compiling states adds come after those that content can write.
    uint32_t presence = map->first_shape + shape.id;
    if (!change && presence < map->first_concept) change = tn_last_change(map, row, presence);
    return tn_locate(&map->document, (change ? change->node : row->key)->place);
}
