// Bringing a game's entities into line with its scene, and with its beings' `$children`, as they are designed now.
//
// The section "placements" lists those that the game was played with. One that is listed has been spawned already, even
// if it has died since, and any other is new.
#include "loading.h"
#include "world/family.h"
#include "world/materialize.h"

#include <string.h>

// ---- Saving ----

static void save_group(tn_value_saver *saver, tn_text name, tn_range placements) {
    const tn_catalog *catalog = saver->dictionary->catalog;
    tn_save_string(saver, tn_catalog_text(catalog, name));
    tn_encode(&saver->out, placements.count);
    for (uint32_t i = 0; i < placements.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[placements.first + i];
        tn_save_string(saver, tn_catalog_text(catalog, placement->name));
        tn_save_string(saver, tn_catalog_text(catalog, catalog->beings.items[placement->being.id].name));
    }
}

static void save_children(const tn_world *world, tn_value_saver *saver, tn_map *listed) {
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (tn_table_at(world, slot) == TN_DEAD_TABLE) continue;
        tn_being being = tn_being_at(world, slot);
        const tn_being_record *record = &world->knowledge->catalog.beings.items[being.id];
        if (!record->children.count || tn_map_get(listed, being.id)) continue;
        saver->out.failed |= !tn_map_put(world->allocator, listed, being.id, 1);
        save_group(saver, record->name, record->children);
    }
}

void tn_save_scene_placements(tn_value_saver *saver, tn_scene scene) {
    const tn_scene_record *record = &saver->dictionary->catalog->scenes.items[scene.id];
    save_group(saver, record->name, record->placements);
}

void tn_save_placements(tn_runtime *runtime, tn_value_saver *saver) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    tn_encode(&saver->out, !runtime->game_state.scene.id && !catalog->game.first_scene.id);
    tn_save_scene_placements(saver, runtime->game_state.scene);
    tn_map listed = {0};
    TN_EACH_RUNNER(runner, runtime, saver->for_reload) save_children(&runner->world, saver, &listed);
    tn_map_free(runtime->allocator, &listed);
}

// ---- Loading ----

const tn_placement_record *tn_placement_now(const tn_loading *loading, tn_name group, const char *name,
                                            const tn_saved_string *being) {
    group.text.id = tn_interner_find(&loading->catalog->texts, name, strlen(name));
    const tn_placement_record *placement = tn_find_placement(loading->runtime, &loading->placements, group);
    bool is_gone = !being->being.id && *being->text;
    return placement && !is_gone && placement->being.id == being->being.id ? placement : NULL;
}

static uint64_t key_of(const tn_loading *loading, const tn_placement_record *placement) {
    return (uint64_t)(placement - loading->catalog->placements.items);
}

static void load_group(tn_loading *loading, tn_name group) {
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const char *name = tn_load_string(&loading->values)->text;
        tn_saved_string *being = tn_load_string(&loading->values);
        (void)tn_being_now(&loading->values, being);
        const tn_placement_record *placement = tn_placement_now(loading, group, name, being);
        if (placement)
            tn_load_has_room(loading,
                             tn_map_put(loading->runtime->allocator, &loading->spawned, key_of(loading, placement), 1));
    }
}

const char *tn_load_scene_placements(tn_loading *loading) {
    const char *scene = tn_load_string(&loading->values)->text;
    load_group(loading, (tn_name){.scene = tn_find_scene(loading->runtime->knowledge, scene)});
    return scene;
}

void tn_load_placements(tn_loading *loading) {
    loading->had_no_scene = tn_decode_below(&loading->in, 2);
    (void)tn_load_scene_placements(loading);
    while (loading->in.at < loading->in.end && !loading->in.damaged) {
        tn_being owner = tn_being_now(&loading->values, tn_load_string(&loading->values));
        load_group(loading, (tn_name){.owner = owner, .is_child = true});
    }
}

// ---- Following the design ----

typedef struct following {
    tn_loading *loading;
    tn_world *world;
    uint32_t owner; // the entity whose `$children` are in hand
} following;

static bool is_new(const void *user, const tn_placement_record *placement) {
    const tn_loading *loading = ((const following *)user)->loading;
    return !tn_map_get(&loading->spawned, key_of(loading, placement));
}

static uint32_t find_child(const void *user, const tn_placement_record *placement) {
    const following *follow = user;
    return tn_placed_child(follow->world, follow->owner, placement);
}

static bool follow_scene(following *follow) {
    tn_game_state *game = &follow->loading->runtime->game_state;
    tn_scene first_scene = follow->loading->catalog->game.first_scene;
    if (follow->loading->had_no_scene && first_scene.id) {
        game->scene = first_scene;
        game->scene_is_new = true;
    }
    tn_placement_filter filter = {.takes = is_new, .user = follow};
    bool sound = !game->scene.id || tn_materialize_scene(follow->world, game->scene, filter);
    for (filter.away.id = 1; sound && filter.away.id < follow->loading->catalog->scenes.count; filter.away.id++) {
        if (tn_is_scene_away(follow->loading->runtime, filter.away))
            sound = tn_materialize_scene(follow->world, filter.away, filter);
    }
    return sound;
}

static bool follow_children(following *follow, uint32_t slot) {
    const tn_catalog *catalog = follow->loading->catalog;
    tn_range children = catalog->beings.items[tn_being_at(follow->world, slot).id].children;
    follow->owner = slot;
    for (uint32_t i = 0; i < children.count; i++) {
        if (is_new(follow, &catalog->placements.items[children.first + i]))
            return tn_materialize_children(follow->world, slot, (tn_placement_filter){is_new, follow, find_child, {0}});
    }
    return true;
}

static bool follow_parent(tn_world *world, tn_placed_entity placed) {
    if (!tn_lives(world, placed.entity)) return true;
    uint32_t slot = tn_slot_of(placed.entity);
    uint32_t parent = tn_designed_parent(world, slot, placed.placement);
    if (parent != TN_NO_SLOT) return tn_attach(world, slot, parent) != TN_OUT_OF_MEMORY;
    if (tn_parent_at(world, slot) != TN_NO_SLOT) tn_detach(world, slot);
    return true;
}

bool tn_follow_placements(tn_loading *loading, tn_runner *runner) {
    following follow = {loading, &runner->world, TN_NO_SLOT};
    tn_world *world = follow.world;
    uint64_t first_new = world->next_serial;
    bool sound = runner->index != 0 || follow_scene(&follow);
    for (uint32_t slot = 0; sound && slot < world->directory.record_count; slot++) {
        if (tn_table_at(world, slot) != TN_DEAD_TABLE && tn_serial_at(world, slot) < first_new)
            sound = follow_children(&follow, slot);
    }
    for (uint32_t i = 0; sound && i < loading->under_designed_parents.count; i++)
        sound = follow_parent(world, loading->under_designed_parents.items[i]);
    return sound;
}
