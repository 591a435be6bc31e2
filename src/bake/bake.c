// The bake from end to end.
#include "bake/merge/merge.h"
#include "bake/merge/stages.h"
#include "bake/packages/stages.h"
#include "bake/shapes/stages.h"
#include "bake/source_map/records.h"
#include "bake/states/stages.h"
#include "program.h"

static void run_stages(tn_baking *bake) {
    void (*const stages[])(tn_baking *) = {
        tn_find_packages,   tn_order_packages, tn_read_packages,      tn_gather_definitions,
        tn_declare_shapes,  tn_infer_types,    tn_lay_out_shapes,     tn_find_prototypes,
        tn_settle_defaults, tn_resolve_beings, tn_resolve_placements, tn_choose_sprites_layers,
        tn_check_uses,      tn_compile_states, tn_apply_manifests,    tn_publish_tests,
    };
    for (size_t i = 0; i < TN_COUNT_OF(stages) && !tn_stopped(bake); i++) stages[i](bake);
}

// Frees all but the catalog.
static void free_plans(tn_baking *bake) {
    const tn_allocator *from = bake->allocator;
    for (uint32_t i = 0; i < bake->declared.count; i++) {
        tn_array_free(from, &bake->declared.items[i]->fields);
        tn_array_free(from, &bake->declared.items[i]->inferrers);
    }
    for (uint32_t i = 0; i < bake->groups.count; i++) tn_array_free(from, &bake->groups.items[i]->members);
    tn_array_free(from, &bake->diagnostics);
    tn_array_free(from, &bake->unread);
    tn_array_free(from, &bake->first_meanings);
    tn_array_free(from, &bake->packages);
    tn_array_free(from, &bake->files);
    tn_array_free(from, &bake->documents);
    tn_array_free(from, &bake->declared);
    tn_array_free(from, &bake->beings);
    tn_array_free(from, &bake->scenes);
    tn_array_free(from, &bake->being_patches);
    tn_array_free(from, &bake->scene_patches);
    tn_array_free(from, &bake->beings_by_id);
    tn_array_free(from, &bake->changes);
    tn_array_free(from, &bake->cells);
    tn_array_free(from, &bake->kept);
    tn_array_free(from, &bake->refs);
    tn_array_free(from, &bake->unmatched_removals);
    tn_array_free(from, &bake->groups);
    tn_array_free(from, &bake->asset_places);
    tn_array_free(from, &bake->binding_places);
    tn_free_row_sources(from, &bake->row_sources);
    tn_free_merger(bake);
    tn_map *maps[] = {&bake->said,           &bake->other_meanings, &bake->scripts_by_place, &bake->assets_by_path,
                      &bake->slices_by_hash, &bake->used_removals,  &bake->groups_by_change};
    for (size_t i = 0; i < TN_COUNT_OF(maps); i++) tn_map_free(from, maps[i]);
    tn_map_free(from, &bake->sprite_sheets);
    tn_graph_free(bake, &bake->prototypes);
    tn_arena_free(&bake->arena);
    tn_document_free(&bake->document);
}

static bool is_sound_file(const tn_memory_file *file) {
    return file->path && (file->bytes || file->size == 0);
}

static bool is_sound_array(const void *items, int count) {
    return count == 0 || (count > 0 && items);
}

static bool is_sound(const tn_bake_desc *desc) {
    bool sound = is_sound_array(desc->paths, desc->path_count) && is_sound_array(desc->files, desc->file_count) &&
                 is_sound_array(desc->builtins, desc->builtin_count) && is_sound_array(desc->sets, desc->set_count) &&
                 is_sound_array(desc->readers, desc->reader_count) && (!desc->why || desc->why_output.write);
    for (int i = 0; sound && i < desc->path_count; i++) sound = desc->paths[i];
    for (int i = 0; sound && i < desc->set_count; i++) sound = desc->sets[i];
    for (int i = 0; sound && i < desc->reader_count; i++) sound = desc->readers[i];
    for (int i = 0; sound && i < desc->file_count; i++) sound = is_sound_file(&desc->files[i]);
    for (int i = 0; sound && i < desc->builtin_count; i++) {
        const tn_builtin_package *package = &desc->builtins[i];
        sound = package->name && is_sound_array(package->files, package->file_count);
        for (int file = 0; sound && file < package->file_count; file++) sound = is_sound_file(&package->files[file]);
    }
    return sound;
}

static bool explain(const tn_bake_desc *desc, const tn_knowledge *knowledge, tn_being being) {
    tn_buffer out = {.allocator = &desc->allocator};
    tn_explain_being(&out, knowledge, being);
    tn_status status = out.status;
    if (!status && !desc->why_output.write(desc->why_output.user, out.text.items, out.text.count))
        status = TN_CANNOT_WRITE;
    (void)tn_buffer_finish(&out);
    if (status)
        tn_fail(&desc->log, status, "the explanation of '%s' could not be written%s", desc->why,
                status == TN_OUT_OF_MEMORY ? ", since memory ran out" : "");
    return !status;
}

// Takes over the catalog and the map, which may be NULL.
static tn_knowledge *freeze(tn_baking *bake, tn_source_map *map) {
    const tn_bake_desc *desc = bake->desc;
    tn_knowledge *knowledge = bake->errors ? NULL : tn_knowledge_freeze(&bake->catalog, &desc->log);
    tn_catalog_free(&bake->catalog);
    if (!knowledge) {
        tn_source_map_free(map);
        return NULL;
    }
    knowledge->sources = map;
    knowledge->free_sources = tn_source_map_free;
    if (desc->why && !explain(desc, knowledge, bake->explained)) {
        tn_knowledge_free(knowledge);
        return NULL;
    }
    if (!desc->keep_sources) {
        tn_source_map_free(map);
        knowledge->sources = NULL;
    }
    return knowledge;
}

static tn_knowledge *bake_packages(const tn_bake_desc *desc) {
    tn_baking bake = {.desc = desc, .allocator = &desc->allocator};
    bake.document =
        (tn_document){.allocator = bake.allocator, .log = tn_holding_log(&bake), .file_system = &desc->file_system};
    bake.arena.allocator = bake.allocator;
    bake.maps_sources = desc->keep_sources || desc->why;
    if (!tn_catalog_init(&bake.catalog, desc->allocator)) tn_exhausted(&bake);
    bake.catalog.file_system = desc->file_system;
    run_stages(&bake);
    tn_source_map *map = bake.maps_sources && !bake.errors && !tn_stopped(&bake) ? tn_take_source_map(&bake) : NULL;
    tn_release_diagnostics(&bake);
    free_plans(&bake);
    return freeze(&bake, map);
}

tn_knowledge *tn_bake(const tn_bake_desc *desc) {
    if (!desc) return NULL;
    if (!is_sound(desc)) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_bake was given a NULL or a negative count where it needs a value");
        return NULL;
    }
    return desc->program ? tn_bake_with_program(desc, bake_packages) : bake_packages(desc);
}
