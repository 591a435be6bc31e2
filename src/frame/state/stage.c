// Finding the stage's shapes, and listing the changed tiles of the scene that the game has come to.
#include "stage.h"

#include "world/dormancy.h"

#include <string.h>

// NULL unless it is as the stage declares it. A game without the stage may use the names for shapes of its own.
static const tn_field_record *stage_field(const tn_knowledge *knowledge, tn_shape shape, const char *name,
                                          tn_field_type type, size_t size) {
    const tn_catalog *catalog = &knowledge->catalog;
    if (!shape.id || !catalog->packages.items[catalog->shapes.items[shape.id].package].builtin) return NULL;
    const tn_field_record *field = tn_find_field(knowledge, shape, name);
    return field && field->type == type && field->size == size ? field : NULL;
}

static const tn_field_record *integer_field(const tn_knowledge *knowledge, tn_shape shape, const char *name) {
    return stage_field(knowledge, shape, name, TN_INTEGER, sizeof(int32_t));
}

bool tn_find_stage(const tn_runtime *runtime, tn_stage *found) {
    const tn_knowledge *knowledge = runtime->knowledge;
    tn_stage it = {.patch = tn_find_shape(knowledge, "TilePatch"),
                   .blank = tn_find_shape(knowledge, "BlankLayer"),
                   .changes = tn_find_shape(knowledge, "TileChanges"),
                   .image = tn_find_shape(knowledge, "TileImage")};
    it.layer = integer_field(knowledge, it.patch, "layer");
    it.column = integer_field(knowledge, it.patch, "column");
    it.row = integer_field(knowledge, it.patch, "row");
    it.cells = stage_field(knowledge, it.patch, "cells", TN_BOUNDED,
                           (1 + TN_TILE_PATCH_SIDE * TN_TILE_PATCH_SIDE) * sizeof(int32_t));
    it.blank_layer = integer_field(knowledge, it.blank, "layer");
    it.tile = integer_field(knowledge, it.image, "tile");
    it.entries = stage_field(knowledge, it.changes, "patches", TN_LIST, sizeof(tn_list));
    if (it.entries) it.entry = knowledge->catalog.fields.items[it.entries->item].record;
    it.entry_layer = integer_field(knowledge, it.entry, "layer");
    it.entry_column = integer_field(knowledge, it.entry, "column");
    it.entry_row = integer_field(knowledge, it.entry, "row");
    it.entry_patch = stage_field(knowledge, it.entry, "patch", TN_ENTITY, sizeof(tn_entity));
    it.layers = stage_field(knowledge, it.changes, "layers", TN_LIST, sizeof(tn_list));
    it.count = integer_field(knowledge, it.changes, "count");
    *found = it;
    return it.layer && it.column && it.row && it.cells && it.blank_layer && it.tile && it.entry_layer &&
           it.entry_column && it.entry_row && it.entry_patch && it.layers && it.count &&
           knowledge->catalog.fields.items[it.layers->item].type == TN_ENTITY &&
           tn_shape_record_of(knowledge, it.changes)->kind == TN_RESOURCE;
}

// In spawn order, which is that in which they were first listed.
static bool list_holders(const tn_world *world, tn_shape shape, tn_entity_list *list) {
    list->entities.count = 0;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (!tn_value_at(world, slot, shape) || tn_away_at(world, slot).id) continue;
        if (!tn_array_push(world->allocator, &list->entities, tn_entity_in(world, slot))) return false;
    }
    return tn_sort_by_spawn_order(world, list);
}

// Gives a list field these items, which are zero if NULL. An empty list has no `*copy`.
static bool replace_list(tn_pool *pool, uint8_t *field, tn_slice items, void **copy) {
    tn_list made = {0};
    bool is_made = !items.count || tn_pool_list(pool, items, &made, copy);
    memcpy(field, &made, sizeof made);
    return is_made;
}

static bool list_patches(tn_runner *runner, const tn_stage *stage, uint8_t *changes) {
    const tn_world *world = &runner->world;
    const tn_entity_list *patches = &runner->selected;
    uint32_t size = tn_shape_record_of(world->knowledge, stage->entry)->size;
    void *entries = NULL;
    if (!list_holders(world, stage->patch, &runner->selected) ||
        !replace_list(world->pool, changes + stage->entries->offset, (tn_slice){NULL, patches->entities.count, size},
                      &entries))
        return false;
    for (size_t i = 0; entries && i < patches->entities.count; i++) {
        uint8_t *entry = (uint8_t *)entries + i * size;
        const void *patch = tn_value_at(world, tn_slot_of(patches->entities.items[i]), stage->patch);
        *tn_integer_in(entry, stage->entry_layer) = *tn_integer_in(patch, stage->layer);
        *tn_integer_in(entry, stage->entry_column) = *tn_integer_in(patch, stage->column);
        *tn_integer_in(entry, stage->entry_row) = *tn_integer_in(patch, stage->row);
        memcpy(entry + stage->entry_patch->offset, &patches->entities.items[i], sizeof(tn_entity));
    }
    return true;
}

bool tn_list_tile_changes(tn_runtime *runtime) {
    tn_runner *runner = &runtime->runners[0];
    tn_stage stage;
    if (!tn_find_stage(runtime, &stage)) return true;
    uint8_t *changes = runner->resources + runtime->facts[stage.changes.id].resource_offset;
    int32_t *count = tn_integer_in(changes, stage.count);
    *count = *count % INT32_MAX + 1; // so that what was worked out from the lists is worked out again
    const tn_entity_list *layers = &runner->selected;
    return list_patches(runner, &stage, changes) && list_holders(&runner->world, stage.blank, &runner->selected) &&
           replace_list(&runtime->pool, changes + stage.layers->offset,
                        (tn_slice){layers->entities.items, layers->entities.count, sizeof(tn_entity)}, &(void *){NULL});
}
