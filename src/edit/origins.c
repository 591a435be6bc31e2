// Where scenes are written.
#include "origins.h"

#include "bake/baking.h"

#define KEEP(origins, array, ...) \
    ((origins)->is_incomplete |= !tn_array_push((origins)->arena.allocator, &(origins)->array, __VA_ARGS__))

static const char *copy_of(tn_origins *origins, const char *text) {
    const char *copy = tn_arena_string(&origins->arena, text, strlen(text));
    origins->is_incomplete |= !copy;
    return copy ? copy : "";
}

// A later layer of one name replaces an earlier.
static void forget_layer(tn_origins *origins, uint32_t first, const char *layer) {
    for (uint32_t i = first; i < origins->legend.count; i++) {
        if (strcmp(origins->legend.items[i].layer, layer) == 0) origins->legend.items[i].scene = "";
    }
}

// Each tile gets its number among the scene's legend tiles, from 1.
static void note_legend(tn_origins *origins, tn_legend_entry entry, const tn_node *legend, uint32_t *tiles) {
    bool has_blank = false;
    for (uint32_t i = 0; i < tn_node_count(legend); i++) {
        bool is_blank = tn_node_value(legend, i)->kind == TN_NODE_SCALAR;
        entry.character = copy_of(origins, tn_node_text(tn_node_key(legend, i)));
        entry.cell = is_blank ? 0 : ++*tiles;
        has_blank |= is_blank || strcmp(entry.character, " ") == 0;
        KEEP(origins, legend, entry);
    }
    if (!has_blank) KEEP(origins, legend, (tn_legend_entry){entry.scene, entry.layer, " ", 0});
}

static void note_layers(tn_origins *origins, const tn_baking *bake, const tn_definition *scene, const char *name) {
    uint32_t first = origins->legend.count;
    uint32_t tiles = 0;
    for (const tn_entry *entry = &scene->entry; entry; entry = entry->next) {
        const tn_node *layers = tn_node_find(entry->body, "$tiles");
        for (uint32_t i = 0; layers && i < tn_node_count(layers); i++) {
            const char *layer = copy_of(origins, tn_node_text(tn_node_key(layers, i)));
            const tn_node *legend = tn_node_find(tn_node_value(layers, i), "legend");
            forget_layer(origins, first, layer);
            if (legend) note_legend(origins, (tn_legend_entry){.scene = name, .layer = layer}, legend, &tiles);
        }
    }
    // The bake numbers legend tiles in the order written, after any map's, and keeps a record of each.
    tn_range records = bake->catalog.scenes.items[scene->id].tiles;
    for (uint32_t i = first; i < origins->legend.count && tiles <= records.count; i++) {
        uint32_t *cell = &origins->legend.items[i].cell;
        if (*cell) *cell = bake->catalog.tiles.items[records.first + records.count - tiles + *cell - 1].id;
    }
}

static bool is_on_disk(const tn_baking *bake, const tn_package *package, const char *path) {
    for (uint32_t i = package->files.first; i < package->files.first + package->files.count; i++) {
        if (strcmp(bake->files.items[i].path, path) == 0) return !bake->files.items[i].memory;
    }
    return false;
}

static void look(void *user, const tn_baking *bake) {
    tn_origins *origins = user;
    if (bake->errors) return;
    for (uint32_t i = 0; i < bake->document.sources.count; i++) {
        KEEP(origins, paths, copy_of(origins, bake->document.sources.items[i]->path));
    }
    for (uint32_t i = 0; i < bake->scenes.count; i++) {
        const tn_definition *scene = &bake->scenes.items[i];
        const char *name = copy_of(origins, scene->name->text);
        for (const tn_entry *entry = &scene->entry; entry; entry = entry->next) {
            const tn_source *source = tn_source_of(&bake->document, entry->key->place);
            const tn_package *package = &bake->packages.items[entry->package];
            const char *path = copy_of(origins, source ? source->path : "");
            KEEP(origins, scenes,
                 (tn_scene_origin){name, path, entry->is_patch, is_on_disk(bake, package, path),
                                   package->kind == TN_LOOSE_PACKAGE});
        }
        note_layers(origins, bake, scene, name);
    }
}

static void pass_on_errors(void *user, const tn_diagnostic *diagnostic) {
    const tn_log *log = user;
    if (diagnostic->severity == TN_ERROR) tn_send_diagnostic(*log, diagnostic);
}

tn_knowledge *tn_find_origins(const tn_origins_desc *desc, tn_origins *origins) {
    tn_log log = desc->log;
    origins->arena.allocator = desc->allocator;
    if (!desc->content) {
        tn_fail(&log, TN_PACK_IS_FINAL, "this game does not run from its content files, so it has none to change");
        return NULL;
    }
    tn_bake_desc content = *desc->content;
    content.why = NULL;
    content.progress = (tn_progress){0};
    content.allocator = *desc->allocator;
    content.log = (tn_log){pass_on_errors, &log};
    tn_knowledge *knowledge =
        tn_bake_watched(&content, &(tn_bake_watch){desc->drafts, desc->draft_count, look, origins});
    if (!knowledge || !origins->is_incomplete) return knowledge;
    tn_fail(&log, TN_OUT_OF_MEMORY, "memory ran out while finding the scenes' files");
    tn_knowledge_free(knowledge);
    return NULL;
}

void tn_free_origins(tn_origins *origins) {
    const tn_allocator *allocator = origins->arena.allocator;
    if (!allocator) return;
    tn_array_free(allocator, &origins->scenes);
    tn_array_free(allocator, &origins->legend);
    tn_array_free(allocator, &origins->paths);
    tn_arena_free(&origins->arena);
    *origins = (tn_origins){0};
}
