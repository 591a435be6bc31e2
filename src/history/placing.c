// Bringing the entities of a reloaded game into line with its new scene and its beings' new `$children`.
#include "designs.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"

#include <string.h>

typedef struct comparison {
    const tn_runtime *from, *to;
    tn_map old_placements;
    const tn_map *new_placements;
    const tn_world *old_world;
    tn_world *world;
    tn_name group;  // the scene or the being whose placements are in hand, as the old Knowledge knew it
    uint32_t owner; // the entity of that being
} comparison;

static tn_text text_in(const tn_runtime *runtime, const char *text) {
    return (tn_text){tn_interner_find(&runtime->knowledge->catalog.texts, text, strlen(text))};
}

// One that the old content had too, with the same being, has been spawned already, even if it has died since.
static bool is_new(const void *user, const tn_placement_record *placement) {
    const comparison *both = user;
    const tn_catalog *old = &both->from->knowledge->catalog;
    const tn_catalog *now = &both->to->knowledge->catalog;
    tn_name placed = both->group;
    placed.text = text_in(both->from, tn_catalog_text(now, placement->name));
    const tn_placement_record *before = tn_find_placement(both->from, &both->old_placements, placed);
    if (!before) return true;
    const tn_being_record *being = &now->beings.items[placement->being.id];
    const char *earlier = tn_catalog_text(old, old->beings.items[before->being.id].name);
    return strcmp(tn_catalog_text(now, being->name), earlier) != 0 &&
           !tn_was_called(now, being->was, earlier, strlen(earlier));
}

static uint32_t find_child(const void *user, const tn_placement_record *placement) {
    const comparison *both = user;
    return tn_placed_child(both->world, both->owner, placement);
}

static bool has_come_over(const comparison *both, uint32_t slot) {
    return tn_table_at(both->old_world, slot) != TN_DEAD_TABLE && tn_table_at(both->world, slot) != TN_DEAD_TABLE &&
           tn_serial_at(both->old_world, slot) == tn_serial_at(both->world, slot);
}

static bool spawn_new_children(comparison *both, uint32_t slot) {
    if (!both->to->knowledge->catalog.beings.items[tn_being_at(both->world, slot).id].children.count) return true;
    both->owner = slot;
    both->group = (tn_name){.owner = tn_being_at(both->old_world, slot), .is_child = true};
    return tn_materialize_children(both->world, slot, (tn_placement_filter){is_new, both, find_child});
}

static const tn_placement_record *placement_of(const tn_runtime *runtime, const tn_map *index, const tn_world *world,
                                               uint32_t slot) {
    const tn_name *name = tn_name_at(world, slot);
    return name ? tn_find_placement(runtime, index, *name) : NULL;
}

static bool follow_parent(const comparison *both, uint32_t slot) {
    const tn_placement_record *before = placement_of(both->from, &both->old_placements, both->old_world, slot);
    const tn_placement_record *now = placement_of(both->to, both->new_placements, both->world, slot);
    if (!before || !now || tn_designed_parent(both->old_world, slot, before) != tn_parent_at(both->old_world, slot))
        return true;
    uint32_t parent = tn_designed_parent(both->world, slot, now);
    if (parent != TN_NO_SLOT) return tn_attach(both->world, slot, parent) != TN_OUT_OF_MEMORY;
    if (tn_parent_at(both->world, slot) != TN_NO_SLOT) tn_detach(both->world, slot);
    return true;
}

static bool follow_world(comparison *both) {
    uint32_t count = both->old_world->directory.record_count;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (has_come_over(both, slot) && !spawn_new_children(both, slot)) return false;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        if (has_come_over(both, slot) && !follow_parent(both, slot)) return false;
    }
    return true;
}

bool tn_follow_placements(const tn_runtime *from, tn_runtime *to, const tn_map *placements) {
    comparison both = {.from = from, .to = to, .new_placements = placements, .group.scene = from->course.scene};
    tn_scene first_scene = to->knowledge->catalog.game.first_scene;
    if (!from->course.scene.id && !from->knowledge->catalog.game.first_scene.id && first_scene.id) {
        to->course.scene = first_scene; // the game has just been given its first
        to->course.scene_is_new = true;
    }
    bool sound = tn_index_placements(from, &both.old_placements);
    if (sound && to->course.scene.id)
        sound =
            tn_materialize_scene(&to->realms[0].world, to->course.scene, (tn_placement_filter){is_new, &both, NULL});
    TN_EACH_STATE_REALM(realm, to) {
        const tn_step *old = tn_reader(from, realm->desc->name);
        if (!old || tn_context_of(old)->realm->desc->presentation) continue;
        both.old_world = &tn_context_of(old)->realm->world;
        both.world = &realm->world;
        sound = sound && follow_world(&both);
    }
    tn_map_free(from->allocator, &both.old_placements);
    return sound;
}
