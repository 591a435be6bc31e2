// Spawning, granting, revoking and destroying, and the drafts that stand in for them until memory may move.
#include "changes.h"

#include "dormancy.h"
#include "family.h"
#include "names.h"
#include "slots.h"
#include "storage.h"
#include "tracking.h"

// ---- Drafts ----

static tn_pending_entity *draft_at(const tn_world *world, uint32_t slot) {
    tn_pending_entity *drafts = tn_table_at(world, slot) == TN_HELD_TABLE ? world->held.items : world->newborn.items;
    return &drafts[tn_row_at(world, slot)];
}

void *tn_drafted_value(const tn_world *world, uint32_t slot, tn_shape shape) {
    if (tn_table_at(world, slot) == TN_DEAD_TABLE) return NULL;
    const tn_pending_entity *draft = draft_at(world, slot);
    for (const tn_pending_component *change = draft->changes; change; change = change->next) {
        if (change->shape.id == shape.id) return change->value;
    }
    if (!draft->bytes) return tn_stored_value(world, slot, draft->table, draft->row, shape);
    const tn_part *part = tn_layout_part(&world->knowledge->catalog, draft->layout, shape);
    return part ? draft->bytes + part->offset : NULL;
}

static bool hold(tn_world *world, uint32_t slot) {
    tn_pending_entity draft = {.slot = slot, .table = tn_table_at(world, slot), .row = tn_row_at(world, slot)};
    if (!tn_array_push(world->allocator, &world->held, draft)) return false;
    tn_point_record(world, slot, world->held.count - 1, TN_HELD_TABLE);
    world->is_unsettled = true;
    return true;
}

// A NULL value revokes.
static bool draft_change(tn_world *world, uint32_t slot, tn_shape shape, const void *value) {
    if (tn_table_at(world, slot) >= TN_BARE_TABLE && !hold(world, slot)) return false;
    tn_pending_entity *draft = draft_at(world, slot);
    tn_arena *arena = draft->bytes ? &world->step_arena : &world->hold_arena;
    void *copy = value ? tn_arena_copy(arena, value, world->homes[shape.id].size) : NULL;
    if (value && !copy) return false;

    tn_pending_component **link = &draft->changes;
    while (*link && (*link)->shape.id != shape.id) link = &(*link)->next;
    if (!*link) *link = tn_arena_allocate(arena, sizeof **link);
    if (!*link) return false;
    (*link)->shape = shape;
    (*link)->value = copy;
    return true;
}

static bool must_draft(const tn_world *world, uint32_t slot) {
    return world->holding || tn_table_at(world, slot) < TN_BARE_TABLE;
}

// ---- Spawning, granting and revoking ----

static bool add_newborn(tn_world *world, uint32_t slot, uint32_t layout, const uint8_t *bytes) {
    const tn_layout_record *record = &world->knowledge->catalog.layouts.items[layout];
    tn_pending_entity draft = {.slot = slot, .layout = layout, .spawner = world->spawner};
    size_t alignment = record->alignment > TN_BLOCK_ALIGNMENT ? record->alignment : TN_BLOCK_ALIGNMENT;
    draft.bytes = tn_arena_allocate(&world->step_arena, tn_align_up(record->size + 1, alignment));
    if (!draft.bytes || world->newborn.count == TN_MOST_SLOTS) return false;
    if (!tn_array_push(world->allocator, &world->newborn, draft)) return false;
    if (bytes) memcpy(draft.bytes, bytes, record->size);
    tn_point_record(world, slot, world->newborn.count - 1, TN_NURSERY_TABLE);
    return true;
}

uint32_t tn_add_entity(tn_world *world, tn_being being, tn_row row) {
    uint32_t slot = tn_take_slot(world, being);
    if (slot == TN_NO_SLOT) return slot;
    const uint8_t *bytes = row.layout ? world->knowledge->catalog.data.items + row.offset : NULL;
    if (world->in_step ? add_newborn(world, slot, row.layout, bytes) : tn_store_row(world, slot, row.layout, bytes)) {
        if (world->trackers.count) tn_track_birth(world, slot);
        return slot;
    }
    world->live_count--;
    tn_return_slot(world, slot);
    return TN_NO_SLOT;
}

static void touch(const tn_world *world, uint32_t slot, tn_shape shape) {
    if (world->homes[shape.id].tracker) tn_touch(world, world->homes[shape.id].tracker, slot);
}

// Whether caches know of this component, or have a notice waiting. Of one in a draft they hear when it is stored.
static bool is_known_to_caches(const tn_world *world, uint32_t slot, tn_shape shape, const void *present) {
    uint32_t table = tn_table_at(world, slot);
    if (table >= TN_BARE_TABLE) return !tn_lies_dormant(world, slot);
    const tn_pending_entity *draft = draft_at(world, slot);
    return table == TN_HELD_TABLE && !world->tables.items[draft->table].is_dormant &&
           present == tn_stored_value(world, slot, draft->table, draft->row, shape);
}

bool tn_add_component(tn_world *world, uint32_t slot, tn_shape shape, const void *value) {
    touch(world, slot, shape);
    void *present = tn_value_at(world, slot, shape);
    if (present) {
        if (value && world->homes[shape.id].followed && is_known_to_caches(world, slot, shape, present))
            tn_notice_replacement(world, slot, shape, present);
        if (value) memmove(present, value, world->homes[shape.id].size);
        return true;
    }
    if (!value) value = tn_shape_defaults(world->knowledge, shape);
    return must_draft(world, slot) ? draft_change(world, slot, shape, value)
                                   : tn_store_component(world, slot, shape, value);
}

bool tn_remove_component(tn_world *world, uint32_t slot, tn_shape shape) {
    if (!tn_value_at(world, slot, shape)) return true;
    touch(world, slot, shape);
    return must_draft(world, slot) ? draft_change(world, slot, shape, NULL) : tn_unstore_component(world, slot, shape);
}

bool tn_follow_dormancy(tn_world *world, uint32_t slot) {
    if (tn_table_at(world, slot) < TN_BARE_TABLE) return true;
    return world->holding ? hold(world, slot) : tn_refile_entity(world, slot);
}

// ---- Destroying ----

typedef struct burial {
    tn_world *world;
    tn_pending_component *components;
    bool failed;
} burial;

static void bury_component(void *user, tn_shape shape, void *value) {
    burial *grave = user;
    tn_arena *arena = &grave->world->step_arena;
    tn_pending_component part = {grave->components, shape,
                                 tn_arena_copy(arena, value, grave->world->homes[shape.id].size)};
    grave->components = part.value ? tn_arena_copy(arena, &part, sizeof part) : NULL;
    if (!grave->components) grave->failed = true;
}

static bool deserves_grave(const tn_world *world, uint32_t slot) {
    for (uint32_t i = 0; i < world->slot_shapes.count; i++) {
        if (tn_value_at(world, slot, (tn_shape){world->slot_shapes.items[i]})) {
            return tn_has_started(world, slot);
        }
    }
    return false;
}

static void bury(tn_world *world, uint32_t slot, uint32_t parent) {
    burial grave = {.world = world};
    tn_visit_components(world, slot, bury_component, &grave);
    if (grave.failed || !tn_array_reserve(world->allocator, &world->graves, world->graves.count + 1) ||
        !tn_map_put(world->allocator, &world->graves_by_slot, slot, world->graves.count + 1)) {
        world->out_of_memory = true;
        return;
    }
    const tn_name *name = tn_name_at(world, slot);
    world->graves.items[world->graves.count++] = (tn_grave){tn_entity_in(world, slot), tn_entity_in(world, parent),
                                                            name ? name->text : (tn_text){0}, grave.components};
}

const tn_grave *tn_grave_of(const tn_world *world, tn_entity entity) {
    uint32_t found = tn_map_get(&world->graves_by_slot, tn_slot_of(entity));
    return found && tn_same(world->graves.items[found - 1].entity, entity) ? &world->graves.items[found - 1] : NULL;
}

void *tn_buried_value(const tn_grave *grave, tn_shape shape) {
    for (const tn_pending_component *part = grave->components; part; part = part->next) {
        if (part->shape.id == shape.id) return part->value;
    }
    return NULL;
}

// Drops the entity's draft and marks it dead. Returns the table in which its row still lies, or TN_DEAD_TABLE.
static uint32_t mark_dead(tn_world *world, uint32_t slot) {
    uint32_t table = tn_table_at(world, slot);
    uint32_t row = tn_row_at(world, slot);
    if (table < TN_BARE_TABLE) {
        tn_pending_entity *draft = draft_at(world, slot);
        draft->slot = TN_NO_SLOT;
        table = draft->table;
        row = draft->row;
    }
    tn_point_record(world, slot, row, TN_DEAD_TABLE);
    world->live_count--;
    return table;
}

static void end_entity(tn_world *world, uint32_t slot, uint32_t parent, tn_farewell farewell) {
    bool buried = farewell == TN_WITH_GRAVES && deserves_grave(world, slot);
    if (buried) bury(world, slot, parent);
    if (world->names.slots.count) tn_forget_name(world, slot);
    if (tn_has_rested(world)) tn_forget_dormancy(world, slot);
    if (world->trackers.count) tn_track_death(world, slot);
    tn_ending ending = {slot, mark_dead(world, slot)};

    // Removing a row frees no memory, so with no room to remember it, doing it now is still safe.
    bool lingers = buried || world->in_step;
    if (lingers && !tn_array_reserve(world->allocator, &world->endings, world->endings.count + 1)) {
        world->out_of_memory = true;
        lingers = false;
    }
    if (ending.table != TN_DEAD_TABLE && !(lingers && world->holding)) {
        tn_unstore_entity(world, slot, ending.table);
        ending.table = TN_DEAD_TABLE;
    }
    if (lingers) {
        world->endings.items[world->endings.count++] = ending;
        world->is_unsettled = true;
    } else {
        tn_return_slot(world, slot);
    }
}

void tn_remove_entity(tn_world *world, uint32_t slot, tn_farewell farewell) {
    if (!tn_family_at(world, slot)) {
        end_entity(world, slot, TN_NO_SLOT, farewell);
        return;
    }
    // Parents end before their children. Those still to end are chained as siblings, so depth costs no stack.
    uint32_t parent = tn_parent_at(world, slot);
    tn_unlink(world, slot);
    for (; slot != TN_NO_SLOT; parent = TN_NO_SLOT) {
        uint32_t next = tn_dissolve_family(world, slot);
        end_entity(world, slot, parent, farewell);
        slot = next;
    }
}

// ---- Settling and committing ----

static void apply_changes(tn_world *world, uint32_t slot, const tn_pending_component *change) {
    for (; change; change = change->next) {
        const tn_home *home = &world->homes[change->shape.id];
        void *stored = tn_value_at(world, slot, change->shape);
        bool done = true;
        if (stored && change->value) {
            // It was revoked and granted again.
            if (tn_is_followed_at(world, slot, change->shape)) tn_notice_loss(world, slot, change->shape, stored);
            memcpy(stored, change->value, home->size);
            if (tn_is_followed_at(world, slot, change->shape)) tn_notice_gain(world, slot, change->shape);
        } else if (stored) {
            done = tn_unstore_component(world, slot, change->shape);
        } else if (change->value) {
            done = tn_store_component(world, slot, change->shape, change->value);
        }
        if (!done) world->out_of_memory = true;
    }
    if (tn_is_dormant(world, slot) != tn_lies_dormant(world, slot) && !tn_refile_entity(world, slot))
        world->out_of_memory = true;
}

void tn_settle(tn_world *world) {
    for (; world->settled_endings < world->endings.count; world->settled_endings++) {
        tn_ending ending = world->endings.items[world->settled_endings];
        if (ending.table != TN_DEAD_TABLE) tn_unstore_entity(world, ending.slot, ending.table);
    }
    for (uint32_t i = 0; i < world->held.count; i++) {
        const tn_pending_entity *draft = &world->held.items[i];
        if (draft->slot == TN_NO_SLOT) continue;
        tn_point_record(world, draft->slot, draft->row, draft->table);
        apply_changes(world, draft->slot, draft->changes);
    }
    world->held.count = 0;
    world->is_unsettled = false;
    tn_arena_reset(&world->hold_arena);
}

void tn_deliver_newborn(tn_world *world) {
    for (uint32_t i = 0; i < world->newborn.count; i++) {
        tn_pending_entity draft = world->newborn.items[i];
        if (draft.slot == TN_NO_SLOT) continue;
        if (tn_store_row(world, draft.slot, draft.layout, draft.bytes)) {
            if (draft.changes || tn_has_rested(world)) apply_changes(world, draft.slot, draft.changes);
        } else {
            world->out_of_memory = true;
            tn_remove_entity(world, draft.slot, TN_NO_GRAVES);
        }
    }
    world->newborn.count = 0;
}

void tn_commit(tn_world *world) {
    tn_settle(world);
    tn_deliver_newborn(world);
    for (uint32_t i = 0; i < world->endings.count; i++) tn_return_slot(world, world->endings.items[i].slot);
    world->endings.count = world->settled_endings = 0;
    for (uint32_t i = 0; i < world->graves.count; i++) {
        tn_map_remove(&world->graves_by_slot, tn_slot_of(world->graves.items[i].entity));
    }
    world->graves.count = 0;
    tn_arena_reset(&world->step_arena);
}
