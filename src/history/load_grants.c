// An agent whose state grants other aspects than it did. Leaving a state undoes what that state grants now, so the
// agent is taken back to what it was under the old grants, and given the new.
#include "loading.h"

#include <string.h>

void tn_load_grant_counts(tn_loading *loading, tn_saved_entity *entity) {
    tn_saved_string *state = tn_load_string(loading);
    entity->design.state = tn_being_now(loading, state);
    loading->grants.count = 0;
    for (uint32_t left = *state->text ? tn_decode_count(&loading->in) : 0; left && !loading->in.damaged; left--) {
        tn_saved_grant grant = {.shape = tn_load_shape(loading, TN_ASPECT, TN_COMPONENT)};
        grant.count = tn_decode_below(&loading->in, TN_MOST_STATE_DEPTH + 1);
        tn_load_has_room(loading, tn_array_push(loading->runtime->allocator, &loading->grants, grant));
    }
}

static bool was_granted(const tn_loading *loading, tn_shape aspect) {
    for (uint32_t i = 0; i < loading->grants.count; i++) {
        if (loading->grants.items[i].shape->now.id == aspect.id) return true;
    }
    return false;
}

tn_design tn_design_for(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape) {
    bool is_held = loading->catalog->shapes.items[shape.id].flags & TN_SHAPE_HELD;
    return is_held || was_granted(loading, shape) ? entity->design : (tn_design){.row = entity->design.row};
}

static bool revoke(tn_world *world, uint32_t slot, tn_shape shape) {
    return !shape.id || !tn_value_at(world, slot, shape) || tn_remove_component(world, slot, shape);
}

// As entering each of those states would.
static bool give(tn_world *world, const tn_saved_entity *entity, tn_shape aspect) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    tn_granters granters;
    tn_find_granters(catalog, entity->design.state, aspect, &granters);
    for (uint32_t i = 0; i < granters.count; i++) {
        const uint8_t *granted = tn_part_in_row(catalog, granters.items[i]->row, aspect);
        bool has_own = tn_value_at(world, entity->slot, aspect) != NULL;
        tn_shape shape = has_own ? tn_held_shape(world->knowledge, aspect, i + 1) : aspect;
        if (!shape.id) continue;
        if (!tn_add_component(world, entity->slot, shape, has_own ? NULL : granted)) return false;
        if (!has_own) continue;
        uint8_t *own = tn_value_at(world, entity->slot, aspect);
        memcpy(tn_value_at(world, entity->slot, shape), own, catalog->shapes.items[aspect.id].size);
        tn_copy_granted(catalog, granters.items[i], aspect, own, granted);
    }
    return true;
}

static void read_grant(tn_loading *loading, tn_world *world, const tn_saved_entity *entity, tn_saved_grant grant) {
    tn_shape aspect = grant.shape->now;
    const tn_design own = {.row = entity->design.row};
    bool had_own = tn_decode(&loading->in);
    bool was_designed = tn_was_designed(loading, entity, aspect);
    bool is_designed = tn_part_in_row(loading->catalog, own.row, aspect) != NULL;
    bool is_gained = is_designed && !was_designed;
    bool is_lost = loading->desc->reloaded && was_designed && !is_designed;
    tn_granters granters;
    tn_find_granters(loading->catalog, entity->design.state, aspect, &granters);
    bool has_changed = world && aspect.id && (granters.count != grant.count || is_gained || is_lost);

    uint8_t *value = NULL;
    bool sound = true;
    for (uint32_t level = 1; has_changed && level <= grant.count; level++)
        sound = sound && revoke(world, entity->slot, tn_held_shape(world->knowledge, aspect, level));
    if (has_changed && ((had_own && !is_lost) || is_gained)) {
        sound = sound && tn_add_component(world, entity->slot, aspect, NULL) &&
                tn_fill_from_design(loading, world, entity->slot, aspect, own);
        value = sound ? tn_value_at(world, entity->slot, aspect) : NULL;
    } else if (has_changed) {
        sound = sound && revoke(world, entity->slot, aspect);
    }
    if (had_own) tn_load_value(loading, grant.shape, value, loading->desc->reloaded ? &own : NULL);
    tn_load_has_room(loading, sound && (!has_changed || give(world, entity, aspect)));
}

void tn_load_grants(tn_loading *loading, tn_world *world, const tn_saved_entity *entity) {
    for (uint32_t i = 0; i < loading->grants.count && !loading->in.damaged; i++)
        read_grant(loading, world, entity, loading->grants.items[i]);
    if (!world || !entity->design.state.id || loading->in.damaged) return;
    bool sound = tn_list_grants(loading->runtime, entity->design.state, &loading->wanted);
    for (uint32_t i = 0; sound && i < loading->wanted.count; i++) {
        tn_shape aspect = {loading->wanted.items[i]};
        sound = was_granted(loading, aspect) || give(world, entity, aspect);
    }
    tn_load_has_room(loading, sound);
}
