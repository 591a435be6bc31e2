// What entering one state does to an agent, and how leaving undoes it: grants, and SpawnOnEnter.
#include "decisions.h"

#include "base/buffer.h"

// ---- Binding ----

// The part of a state's written fields that belongs to one aspect. They are ascending, so it is one run.
static void find_written(const tn_catalog *catalog, tn_range written, tn_state_grant *grant) {
    tn_range fields = catalog->shapes.items[grant->aspect.id].fields;
    for (uint32_t i = 0; i < written.count; i++) {
        const uint32_t *field = &catalog->indexes.items[written.first + i];
        if (*field < fields.first || *field >= fields.first + fields.count) continue;
        if (grant->written_count++ == 0) grant->written = field;
    }
}

static bool has_same_layout(const tn_catalog *catalog, tn_shape one, tn_shape other) {
    const tn_shape_record *first = &catalog->shapes.items[one.id];
    const tn_shape_record *second = &catalog->shapes.items[other.id];
    return first->size == second->size && first->fields.first == second->fields.first &&
           first->fields.count == second->fields.count;
}

static tn_status bind_grant(tn_decisions *decisions, uint32_t state, tn_shape aspect, const void *value) {
    const tn_catalog *catalog = decisions->catalog;
    const tn_being_record *being = &catalog->beings.items[catalog->states.items[state].being.id];
    tn_buffer name = {.allocator = &decisions->allocator};
    tn_put_held_name(&name, catalog, state, aspect);
    tn_state_grant grant = {aspect, tn_find_shape(decisions->knowledge, tn_buffer_text(&name)), value, NULL, 0};
    if (tn_buffer_finish(&name) != TN_OK) return TN_OUT_OF_MEMORY;
    if (!grant.held.id || !has_same_layout(catalog, aspect, grant.held)) {
        return tn_fail(&decisions->log, TN_DAMAGED_FILE, "the state '%s' grants %s, but has no place for its old value",
                       tn_catalog_text(catalog, being->name), tn_shape_name(decisions->knowledge, aspect));
    }
    find_written(catalog, being->written, &grant);
    return tn_array_push(&decisions->allocator, &decisions->grants, grant) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status bind_state(tn_decisions *decisions, uint32_t state, tn_effects *effects) {
    const tn_knowledge *knowledge = decisions->knowledge;
    const tn_catalog *catalog = decisions->catalog;
    tn_being being = catalog->states.items[state].being;
    const SpawnOnEnter *spawning = tn_being_aspect(knowledge, being, tn_shape_of(knowledge, SpawnOnEnter));
    if (spawning) {
        effects->spawns = tn_known_items(knowledge, spawning->beings, sizeof(tn_being), &effects->spawn_count);
        effects->attached = spawning->attached;
    }
    tn_row row = catalog->beings.items[being.id].row;
    tn_range parts = catalog->layouts.items[row.layout].parts;
    tn_status status = TN_OK;
    effects->grants.first = decisions->grants.count;
    for (uint32_t i = 0; i < parts.count && !status; i++) {
        tn_part part = catalog->parts.items[parts.first + i];
        if (!tn_is_granted(catalog, part.shape)) continue;
        status = bind_grant(decisions, state, part.shape, catalog->data.items + row.offset + part.offset);
    }
    effects->grants.count = decisions->grants.count - effects->grants.first;
    return status;
}

tn_status tn_bind_effects(tn_decisions *decisions) {
    const tn_catalog *catalog = decisions->catalog;
    uint32_t *state_of = tn_arena_allocate(&decisions->arena, catalog->beings.count * sizeof *state_of);
    tn_effects *effects = tn_arena_allocate(&decisions->arena, catalog->states.count * sizeof *effects);
    tn_status status = state_of && effects ? TN_OK : TN_OUT_OF_MEMORY;
    for (uint32_t being = 0; being < catalog->beings.count && !status; being++) state_of[being] = TN_NO_STATE;
    for (uint32_t state = 0; state < catalog->states.count && !status; state++) {
        state_of[catalog->states.items[state].being.id] = state;
        status = bind_state(decisions, state, &effects[state]);
    }
    decisions->state_of = state_of;
    decisions->effects = effects;
    return status == TN_OUT_OF_MEMORY ? tn_fail(&decisions->log, status, "memory ran out while binding states")
                                      : status;
}

// ---- Grants ----

static void copy_written(const tn_catalog *catalog, const tn_state_grant *grant, char *to, const char *from) {
    for (uint32_t i = 0; to && i < grant->written_count; i++) {
        const tn_field_record *field = &catalog->fields.items[grant->written[i]];
        memcpy(to + field->offset, from + field->offset, field->size);
    }
}

static void give(const tn_catalog *catalog, tn_step *step, tn_entity agent, const tn_state_grant *grant) {
    const void *own = tn_look_by_shape(step, agent, grant->aspect);
    if (!own) {
        tn_grant_by_shape(step, agent, grant->aspect, grant->value);
    } else if (tn_grant_by_shape(step, agent, grant->held, own) == TN_OK) {
        copy_written(catalog, grant, tn_edit_by_shape(step, agent, grant->aspect), grant->value);
    }
}

// An agent that holds no old value lacked the aspect. One that play has revoked meanwhile stays revoked.
static void take_back(const tn_catalog *catalog, tn_step *step, tn_entity agent, const tn_state_grant *grant) {
    const void *held = tn_look_by_shape(step, agent, grant->held);
    if (held) copy_written(catalog, grant, tn_edit_by_shape(step, agent, grant->aspect), held);
    tn_revoke_by_shape(step, agent, held ? grant->held : grant->aspect);
}

// ---- SpawnOnEnter ----

static void spawn_for(tn_step *step, tn_entity agent, tn_being state, tn_being being, bool attached) {
    const SpawnedByState origin = {agent, state, attached};
    tn_entity spawned = {0};
    const tn_spawn_desc desc = {
        .being = being,
        .parent = attached ? agent : (tn_entity){0},
        .overrides = {TN_OVERRIDE(step, SpawnedByState, &origin)},
        .entities = &spawned,
    };
    if (tn_spawn_with(step, &desc) != TN_OK) return;
    tn_publish(step, StateSpawned, &(StateSpawned){agent, spawned, state, attached});
}

static void end_attached(tn_step *step, tn_entity agent, tn_being state) {
    for (tn_entity child = tn_first_child_of(step, agent), next; child.bits; child = next) {
        next = tn_next_sibling_of(step, child);
        const SpawnedByState *origin = tn_look(step, child, SpawnedByState);
        if (origin && origin->attached && origin->state.id == state.id && tn_same(origin->agent, agent)) {
            tn_destroy(step, child);
        }
    }
}

// ---- One state ----

void tn_enter_state(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t state) {
    const tn_effects *effects = &decisions->effects[state];
    tn_being being = decisions->catalog->states.items[state].being;
    for (uint32_t i = 0; i < effects->grants.count; i++) {
        give(decisions->catalog, step, agent, &decisions->grants.items[effects->grants.first + i]);
    }
    for (int i = 0; i < effects->spawn_count; i++) spawn_for(step, agent, being, effects->spawns[i], effects->attached);
    tn_publish(step, StateCrossed, &(StateCrossed){agent, being, true});
}

void tn_leave_state(const tn_decisions *decisions, tn_step *step, tn_entity agent, uint32_t state) {
    const tn_effects *effects = &decisions->effects[state];
    tn_being being = decisions->catalog->states.items[state].being;
    end_attached(step, agent, being);
    for (uint32_t i = 0; i < effects->grants.count; i++) {
        take_back(decisions->catalog, step, agent, &decisions->grants.items[effects->grants.first + i]);
    }
    tn_publish(step, StateCrossed, &(StateCrossed){agent, being, false});
}
