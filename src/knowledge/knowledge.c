// Reading Knowledge. Every id that a caller gives is checked.
#include "knowledge.h"

#include "value.h"

#include "base/file.h"
#include "base/hash.h"

#include <string.h>

static uint32_t find(const tn_knowledge *knowledge, tn_namespace kind, const char *name) {
    return name ? tn_map_get(&knowledge->names[kind], tn_hash_string(name)) : 0;
}

tn_being tn_find_being(const tn_knowledge *knowledge, const char *name) {
    return name ? tn_being_of_token(knowledge, (tn_token){tn_hash_string(name)}) : (tn_being){0};
}

tn_shape tn_find_shape(const tn_knowledge *knowledge, const char *name) {
    return (tn_shape){find(knowledge, TN_SHAPE_NAMES, name)};
}

tn_concept tn_find_concept(const tn_knowledge *knowledge, const char *name) {
    return (tn_concept){find(knowledge, TN_CONCEPT_NAMES, name)};
}

tn_scene tn_find_scene(const tn_knowledge *knowledge, const char *name) {
    return (tn_scene){find(knowledge, TN_SCENE_NAMES, name)};
}

tn_being tn_being_of_token(const tn_knowledge *knowledge, tn_token token) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_id_search candidates = {.table = &catalog->beings_by_name, .hash = token.hash};
    for (;;) {
        uint32_t id = tn_next_candidate(&candidates);
        if (id == 0 || id >= catalog->beings.count) return (tn_being){0};
        uint32_t name = catalog->beings.items[id].name.id;
        uint64_t hash = tn_hash_bytes(tn_interned(&catalog->texts, name), tn_interned_length(&catalog->texts, name));
        if (hash == token.hash) return (tn_being){id};
    }
}

const tn_field_record *tn_find_field(const tn_knowledge *knowledge, tn_shape shape, const char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        if (strcmp(tn_catalog_text(catalog, field->name), name) == 0) return field;
    }
    return NULL;
}

const char *tn_kind_name(tn_shape_kind kind) {
    static const char names[][10] = {"aspect", "component", "resource", "signal", "event", "list item"};
    return names[kind];
}

static const tn_being_record *being_record(const tn_knowledge *knowledge, tn_being being) {
    return being.id && being.id < knowledge->catalog.beings.count ? &knowledge->catalog.beings.items[being.id] : NULL;
}

const char *tn_being_name(const tn_knowledge *knowledge, tn_being being) {
    const tn_being_record *record = being_record(knowledge, being);
    return record ? tn_catalog_text(&knowledge->catalog, record->name) : NULL;
}

const char *tn_scene_name(const tn_knowledge *knowledge, tn_scene scene) {
    const tn_catalog *catalog = &knowledge->catalog;
    if (!scene.id || scene.id >= catalog->scenes.count) return NULL;
    return tn_catalog_text(catalog, catalog->scenes.items[scene.id].name);
}

bool tn_claims(const tn_knowledge *knowledge, tn_being being, tn_concept role) {
    const tn_being_record *record = being_record(knowledge, being);
    return record && tn_range_holds(&knowledge->catalog, record->claims, role.id);
}

const void *tn_being_aspect(const tn_knowledge *knowledge, tn_being being, tn_shape aspect) {
    const tn_being_record *record = being_record(knowledge, being);
    const tn_part *part = record ? tn_layout_part(&knowledge->catalog, record->row.layout, aspect) : NULL;
    if (!part || tn_shape_record_of(knowledge, aspect)->kind != TN_ASPECT) return NULL;
    return knowledge->catalog.data.items + record->row.offset + part->offset;
}

const char *tn_known_text(const tn_knowledge *knowledge, tn_text text) {
    return tn_text_in(&(tn_dictionary){.catalog = &knowledge->catalog}, text);
}

const void *tn_known_items(const tn_knowledge *knowledge, tn_list list, size_t item_size, int *count) {
    tn_slice slice = tn_list_in(&(tn_dictionary){.catalog = &knowledge->catalog}, list, item_size);
    *count = (int)slice.count;
    return slice.items;
}

const char *tn_asset_file(const tn_knowledge *knowledge, tn_asset asset) {
    const tn_catalog *catalog = &knowledge->catalog;
    if (!asset.id || asset.id >= catalog->asset_files.count || catalog->assets.items[asset.id].embedded.count)
        return NULL;
    return tn_interned(&catalog->paths, catalog->asset_files.items[asset.id]);
}

tn_sprite_sheet tn_describe_sprite_sheet(const tn_knowledge *knowledge, tn_asset asset) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_asset_record *record = &catalog->assets.items[asset.id < catalog->assets.count ? asset.id : 0];
    if (record->frames.count == 0) return (tn_sprite_sheet){.image = asset};
    return (tn_sprite_sheet){
        .image = record->image,
        .frames = catalog->sprite_frames.items + record->frames.first,
        .tags = record->tags.count ? catalog->sprite_tags.items + record->tags.first : NULL,
        .frame_count = (int)record->frames.count,
        .tag_count = (int)record->tags.count,
    };
}

tn_file_system tn_asset_file_system(const tn_knowledge *knowledge) {
    return tn_fs_or_disk(&knowledge->catalog.file_system);
}

tn_game_info tn_describe_game(const tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    return (tn_game_info){
        .name = tn_catalog_text(catalog, catalog->game.name),
        .tick_rate = (int)catalog->game.tick_rate,
        .screen_width = (int)catalog->game.screen_width,
        .screen_height = (int)catalog->game.screen_height,
        .first_scene = catalog->game.first_scene,
        .being_count = (int)catalog->beings.count - 1,
        .scene_count = (int)catalog->scenes.count - 1,
        .action_count = (int)catalog->actions.count,
        .axis_count = (int)catalog->axes.count,
        .binding_count = (int)catalog->bindings.count,
        .format = (int)catalog->game.format,
        .title = tn_catalog_text(catalog, catalog->game.title.id ? catalog->game.title : catalog->game.name),
        .icon = catalog->game.icon,
        .fullscreen = catalog->game.fullscreen,
        .players = (int)catalog->game.players,
    };
}

tn_binding tn_binding_at(const tn_knowledge *knowledge, int index) {
    const tn_catalog *catalog = &knowledge->catalog;
    if ((uint32_t)index >= catalog->bindings.count) return (tn_binding){.source = ""};
    const tn_binding_record *record = &catalog->bindings.items[index];
    return (tn_binding){record->is_axis != 0, (int)record->index, tn_catalog_text(catalog, record->source),
                        record->scale};
}

bool tn_has_package(const tn_knowledge *knowledge, const char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    for (uint32_t i = 0; name && i < catalog->packages.count; i++) {
        if (strcmp(tn_catalog_text(catalog, catalog->packages.items[i].name), name) == 0) return true;
    }
    return false;
}
