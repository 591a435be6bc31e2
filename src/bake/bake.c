// The bake from end to end, and the memory that its stages share.
#include "merge.h"
#include "stages.h"

#include <string.h>

enum { PROGRESS_STRIDE = 1024 };

bool tn_exhausted(tn_baking *bake) {
    (void)tn_document_exhausted(&bake->document);
    return false;
}

void *tn_scratch(tn_baking *bake, size_t size) {
    void *block = tn_arena_allocate(&bake->arena, tn_align_up(size, sizeof(uint64_t)));
    if (!block) tn_exhausted(bake);
    return block;
}

const char *tn_scratch_text(tn_baking *bake, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = tn_scratch(bake, size);
    if (!text) return NULL;
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool tn_remember(tn_baking *bake, tn_map *map, uint64_t key, uint32_t value) {
    return tn_map_put(bake->allocator, map, key, value) || tn_exhausted(bake);
}

tn_text tn_publish_text(tn_baking *bake, const char *text) {
    uint32_t id = tn_intern(bake->allocator, &bake->catalog.texts, text, strlen(text));
    if (id != TN_NOT_INTERNED) return (tn_text){id};
    tn_exhausted(bake);
    return (tn_text){0};
}

tn_range tn_publish_ids(tn_baking *bake, const tn_indexes *ids) {
    tn_range range;
    if (!tn_catalog_add_ids(&bake->catalog, ids->items, ids->count, &range)) tn_exhausted(bake);
    return range;
}

void tn_show_progress(const tn_baking *bake, const char *stage, size_t done, size_t total) {
    const tn_progress *progress = &bake->desc->progress;
    bool due = total < PROGRESS_STRIDE || done % (total / PROGRESS_STRIDE * 8) == 0 || done == total;
    if (progress->report && due) progress->report(progress->user, stage, done, total);
}

static void run_stages(tn_baking *bake) {
    void (*const stages[])(tn_baking *) = {
        tn_find_packages,      tn_order_packages, tn_read_packages,  tn_gather_definitions, tn_declare_shapes,
        tn_survey_uses,        tn_lay_out_shapes, tn_trace_lineage,  tn_settle_defaults,    tn_resolve_beings,
        tn_resolve_placements, tn_check_uses,     tn_compile_states, tn_apply_manifests,
    };
    for (size_t i = 0; i < TN_COUNT_OF(stages) && !tn_stopped(bake); i++) stages[i](bake);
}

// Frees all but the catalog and the explanation.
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
    tn_array_free(from, &bake->idle_removals);
    tn_array_free(from, &bake->groups);
    tn_free_merger(bake);
    tn_map *maps[] = {&bake->said,           &bake->other_meanings, &bake->scripts_by_place, &bake->assets_by_path,
                      &bake->slices_by_hash, &bake->used_removals,  &bake->groups_by_change};
    for (size_t i = 0; i < TN_COUNT_OF(maps); i++) tn_map_free(from, maps[i]);
    tn_graph_free(bake, &bake->lineage);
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

tn_knowledge *tn_bake(const tn_bake_desc *desc) {
    return tn_bake_watched(desc, &(tn_bake_watch){0});
}

tn_knowledge *tn_bake_watched(const tn_bake_desc *desc, const tn_bake_watch *watch) {
    if (!desc) return NULL;
    if (!is_sound(desc)) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_bake was given a NULL or a negative count where it needs a value");
        return NULL;
    }
    tn_baking bake = {.desc = desc, .watch = watch, .allocator = &desc->allocator};
    bake.document = (tn_document){.allocator = bake.allocator, .log = tn_holding_log(&bake)};
    bake.arena.allocator = bake.explanation.allocator = bake.allocator;
    if (!tn_catalog_init(&bake.catalog, desc->allocator)) tn_exhausted(&bake);
    run_stages(&bake);
    if (bake.explanation.status) tn_exhausted(&bake);
    tn_release_diagnostics(&bake);
    if (watch->look) watch->look(watch->user, &bake);
    free_plans(&bake);

    tn_knowledge *knowledge = bake.errors ? NULL : tn_knowledge_freeze(&bake.catalog, &desc->log);
    tn_catalog_free(&bake.catalog);
    const tn_buffer *why = &bake.explanation;
    if (knowledge && desc->why && !desc->why_output.write(desc->why_output.user, why->text.items, why->text.count)) {
        tn_fail(&desc->log, TN_CANNOT_WRITE, "the explanation of '%s' could not be written", desc->why);
        tn_knowledge_free(knowledge);
        knowledge = NULL;
    }
    (void)tn_buffer_finish(&bake.explanation);
    return knowledge;
}
