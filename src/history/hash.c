// The hash of a runtime's state, and where two states first differ.
//
// Entities and components are summed, so the order in which a store keeps them does not count. Spawn order does.
#include "base/hash.h"

#include "profile.h"
#include "world/dormancy.h"
#include "world/family.h"
#include "world/names.h"

#include <stdio.h>
#include <string.h>

static uint64_t hash_being(const tn_catalog *catalog, tn_being being) {
    return being.id < catalog->beings.count
               ? tn_hash_text(tn_catalog_text(catalog, catalog->beings.items[being.id].name))
               : 0;
}

static uint64_t hash_scene(const tn_catalog *catalog, tn_scene scene) {
    return tn_hash_text(tn_catalog_text(catalog, catalog->scenes.items[scene.id].name));
}

static uint64_t hash_value(const tn_runtime *runtime, tn_shape shape, const void *value) {
    return tn_hash_mix(runtime->facts[shape.id].name_hash, tn_hash_shape(&runtime->pool.dictionary, shape, value));
}

// ---- Entities ----

typedef struct summing {
    const tn_runtime *runtime;
    uint64_t sum;
} summing;

static void add_component(void *user, tn_shape shape, void *value) {
    summing *components = user;
    components->sum += hash_value(components->runtime, shape, value);
}

// All but its components.
static uint64_t hash_identity(const tn_runner *runner, uint32_t slot) {
    const tn_world *world = &runner->world;
    uint64_t hash = tn_hash_mix(slot, tn_tag_at(world, slot));
    if (tn_table_at(world, slot) == TN_DEAD_TABLE) return hash;
    hash = tn_hash_mix(tn_hash_mix(hash, tn_serial_at(world, slot)),
                       hash_being(&world->knowledge->catalog, tn_being_at(world, slot)));
    const tn_family *family = tn_family_at(world, slot);
    if (family && family->parent != TN_NO_SLOT) hash = tn_hash_mix(hash, tn_pair_key(family->parent, family->next));
    if (tn_is_dormant(world, slot) || tn_set_has(&world->late_starters, slot))
        hash = tn_hash_mix(hash + tn_rest_flags(world, slot),
                           hash_scene(&world->knowledge->catalog, tn_away_at(world, slot)));
    const tn_name *name = tn_name_at(world, slot);
    return name ? tn_hash_mix(hash, tn_hash_text(tn_text_in(&world->pool->dictionary, name->text))) : hash;
}

static uint64_t hash_slot(const tn_runner *runner, uint32_t slot) {
    summing components = {runner->runtime, 0};
    if (tn_table_at(&runner->world, slot) != TN_DEAD_TABLE)
        tn_visit_components(&runner->world, slot, add_component, &components);
    return tn_hash_mix(hash_identity(runner, slot), components.sum);
}

// ---- The rest ----

static uint64_t hash_message_queue(const tn_runtime *runtime, const tn_message_queue *queue) {
    uint64_t hash = 0;
    for (tn_queued_message message = {0}; tn_next_message(runtime, queue, &message);)
        hash = tn_hash_mix(hash, hash_value(runtime, message.shape, message.value));
    return hash;
}

// One that has its defaults adds nothing, so declaring a resource changes no hash.
static uint64_t hash_resources(const tn_runner *runner) {
    const tn_runtime *runtime = runner->runtime;
    uint64_t sum = 0;
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (!tn_is_resource(runtime, shape)) continue;
        uint64_t hash = hash_value(runtime, shape, tn_resource_in(runner, shape));
        if (hash != hash_value(runtime, shape, tn_shape_defaults(runtime->knowledge, shape))) sum += hash;
    }
    return sum;
}

uint64_t tn_hash_profile(const tn_runtime *runtime) {
    uint64_t hash = 0;
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (tn_is_in_profile(runtime->runners, shape))
            hash = tn_hash_mix(hash, hash_value(runtime, shape, tn_resource_in(runtime->runners, shape)));
    }
    return hash;
}

static uint64_t hash_intervals(const tn_runner *runner) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < runner->slow_systems.count; i++) {
        const tn_context *system = tn_slow_system(runner, i);
        uint64_t seconds;
        memcpy(&seconds, &system->interval->seconds, sizeof seconds);
        sum += tn_hash_mix(tn_hash_mix(system->name_hash + system->interval->steps, seconds),
                           hash_message_queue(runner->runtime, &system->interval->signals));
    }
    return sum;
}

static uint64_t hash_runner(const tn_runner *runner) {
    const tn_world *world = &runner->world;
    uint64_t slots = 0;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) slots += hash_slot(runner, slot);
    uint64_t seconds = 0;
    if (runner->desc->group != TN_FIXED_UPDATE) memcpy(&seconds, &runner->seconds, sizeof seconds);
    uint64_t parts[] = {(uint64_t)runner->tick,
                        seconds,
                        world->next_serial,
                        world->started,
                        slots,
                        hash_resources(runner),
                        hash_message_queue(runner->runtime, &runner->later),
                        hash_message_queue(runner->runtime, &runner->posted)};
    uint64_t hash = tn_hash_string(runner->desc->name);
    for (size_t i = 0; i < TN_COUNT_OF(parts); i++) hash = tn_hash_mix(hash, parts[i]);
    return hash + tn_hash_watched(runner) + hash_intervals(runner);
}

static uint64_t hash_input(const tn_runtime *runtime) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    uint64_t sum = 0;
    for (size_t i = 0; i < tn_action_slots(runtime); i++) {
        if (runtime->held.actions[i])
            sum +=
                tn_hash_mix(tn_hash_text(tn_catalog_text(catalog, catalog->actions.items[i % catalog->actions.count])),
                            i / catalog->actions.count);
    }
    for (size_t i = 0; i < tn_axis_slots(runtime); i++) {
        if (runtime->held.axes[i] == 0) continue;
        sum += tn_hash_mix(tn_hash_text(tn_catalog_text(catalog, catalog->axes.items[i % catalog->axes.count])),
                           tn_hash_float(runtime->held.axes[i]) << 8 | i / catalog->axes.count);
    }
    return sum;
}

static uint64_t hash_library(const tn_state_desc *state) {
    return state->hash ? state->hash(state->user) : 0;
}

uint64_t tn_hash(const tn_runtime *runtime) {
    if (!runtime) return 0;
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    const tn_game_state *game_state = &runtime->game_state;
    uint64_t hash = hash_scene(catalog, game_state->scene);
    for (tn_scene scene = {1}; scene.id < catalog->scenes.count; scene.id++) {
        if (runtime->scene_marks[scene.id])
            hash += tn_hash_mix(hash_scene(catalog, scene), runtime->scene_marks[scene.id]);
    }
    hash = tn_hash_mix(hash, (game_state->scene_is_new ? 1U : 0) | (game_state->is_suspended ? 2U : 0));
    hash = tn_hash_mix(hash, game_state->has_used_chance ? game_state->seed + 1 : 0);
    hash = tn_hash_mix(hash, hash_input(runtime));
    if (game_state->players) hash = tn_hash_mix(hash, game_state->players);
    TN_EACH_STATE_RUNNER(runner, runtime) hash += hash_runner(runner);
    for (uint32_t i = 0; i < runtime->setup->states.count; i++) {
        const tn_state_desc *state = &runtime->setup->states.items[i];
        uint64_t own = hash_library(state);
        if (own) hash += tn_hash_mix(tn_hash_string(state->name), own);
    }
    return hash;
}

// ---- Differences ----

// NULL when they are the same.
static const char *differing_field(const tn_runner *one, const tn_runner *other, tn_shape shape, const uint8_t *first,
                                   const uint8_t *second) {
    const tn_field_record *field =
        tn_differing_field(&one->runtime->pool.dictionary, &other->runtime->pool.dictionary, shape, first, second);
    return field ? tn_catalog_text(&one->runtime->knowledge->catalog, field->name) : NULL;
}

static void describe_entity(const tn_runner *one, const tn_runner *other, uint32_t slot, char *place, size_t size) {
    const tn_knowledge *knowledge = one->runtime->knowledge;
    const tn_runner *home =
        slot < one->world.directory.record_count && tn_table_at(&one->world, slot) != TN_DEAD_TABLE ? one : other;
    tn_entity entity = slot < home->world.directory.record_count ? tn_entity_in(&home->world, slot) : (tn_entity){0};
    const char *name = tn_entity_name(&home->reader.step, entity);
    const char *being = tn_catalog_text(
        &knowledge->catalog, knowledge->catalog.beings.items[tn_being_of(&home->reader.step, entity).id].name);
    char who[256];
    (void)snprintf(who, sizeof who, "the entity '%.100s' (%.100s%sid %llu)", name ? name : being, name ? being : "",
                   name && *being ? ", " : "", (unsigned long long)entity.bits);
    bool lives_in_both = tn_lives(&one->world, entity) && tn_lives(&other->world, entity);
    (void)snprintf(place, size, lives_in_both ? "the being, parent, name or rest of %s" : "whether there is %s", who);
    for (tn_shape shape = {1}; lives_in_both && shape.id < one->runtime->shape_count; shape.id++) {
        if (tn_shape_record_of(knowledge, shape)->kind > TN_COMPONENT) continue;
        const uint8_t *first = tn_value_at(&one->world, slot, shape);
        const uint8_t *second = tn_value_at(&other->world, slot, shape);
        const char *field = first && second ? differing_field(one, other, shape, first, second) : NULL;
        if (field) (void)snprintf(place, size, "%s.%s of %s", tn_shape_name(knowledge, shape), field, who);
        if (!first != !second) (void)snprintf(place, size, "whether %s has %s", who, tn_shape_name(knowledge, shape));
        if (field || !first != !second) return;
    }
}

static bool describe_runner(const tn_runner *one, const tn_runner *other, char *place, size_t size) {
    uint32_t counts[] = {one->world.directory.record_count, other->world.directory.record_count};
    for (uint32_t slot = 0; slot < counts[0] || slot < counts[1]; slot++) {
        if (slot < counts[0] && slot < counts[1] && hash_slot(one, slot) == hash_slot(other, slot)) continue;
        describe_entity(one, other, slot, place, size);
        return true;
    }
    for (tn_shape shape = {1}; shape.id < one->runtime->shape_count; shape.id++) {
        const char *field =
            tn_is_resource(one->runtime, shape)
                ? differing_field(one, other, shape, tn_resource_in(one, shape), tn_resource_in(other, shape))
                : NULL;
        if (field)
            return snprintf(place, size, "%s.%s, a resource", tn_shape_name(one->runtime->knowledge, shape), field) >=
                   0;
    }
    return hash_runner(one) != hash_runner(other) &&
           snprintf(place, size, "the tick, or the messages that are queued or owed, of the world '%s'",
                    one->desc->name) >= 0;
}

bool tn_find_difference(const tn_runtime *one, const tn_runtime *other, char *place, size_t size) {
    if (tn_hash(one) == tn_hash(other)) return false;
    if (!place || !size) return true;
    (void)snprintf(place, size, "the scene, the seed, the players or the input that is held");
    if (!one || !other || one->knowledge != other->knowledge) return true;
    TN_EACH_STATE_RUNNER(runner, one) {
        const tn_step *twin = tn_reader(other, runner->desc->name);
        if (twin && describe_runner(runner, tn_context_of(twin)->runner, place, size)) return true;
    }
    for (uint32_t i = 0; i < one->setup->states.count && i < other->setup->states.count; i++) {
        const tn_state_desc *first = &one->setup->states.items[i];
        const tn_state_desc *second = &other->setup->states.items[i];
        if (hash_library(first) == hash_library(second)) continue;
        (void)snprintf(place, size, "the state of %s", first->name);
        break;
    }
    return true;
}
