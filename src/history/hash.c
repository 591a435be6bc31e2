// The hash of a runtime's state, and where two states first differ.
//
// Entities and components are summed, so the order in which a store keeps them does not count. Spawn order does.
#include "base/hash.h"

#include "history.h"
#include "world/family.h"
#include "world/names.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static uint64_t hash_number(float number) {
    uint32_t bits = UINT32_MAX;
    if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t hash_text(const char *text) {
    return text && *text ? tn_hash_string(text) : 0;
}

static uint64_t hash_being(const tn_catalog *catalog, tn_being being) {
    return being.id < catalog->beings.count ? hash_text(tn_catalog_text(catalog, catalog->beings.items[being.id].name))
                                            : 0;
}

static uint64_t hash_shape(const tn_dictionary *dictionary, tn_shape shape, const uint8_t *value) {
    const tn_catalog *catalog = dictionary->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        hash = tn_hash_mix(hash, tn_hash_field(dictionary, field, value + field->offset));
    }
    return hash;
}

uint64_t tn_hash_field(const tn_dictionary *dictionary, const tn_field_record *field, const uint8_t *at) {
    const tn_catalog *catalog = dictionary->catalog;
    uint64_t hash = 0;
    if (field->type == TN_RECORD) return hash_shape(dictionary, field->record, at);
    if (field->type == TN_LIST || field->type == TN_BOUNDED) {
        tn_slice items = tn_items_in(dictionary, field, at);
        for (size_t i = 0; i < items.count; i++) {
            hash = tn_hash_mix(hash + 1, tn_hash_field(dictionary, &catalog->fields.items[field->item],
                                                       (const uint8_t *)items.items + i * items.item_size));
        }
        return hash;
    }
    tn_value value = tn_read_value(field, at);
    switch (field->type) {
    case TN_NUMBER: return hash_number(value.number);
    case TN_INTEGER: return (uint64_t)value.integer;
    case TN_FLAG: return value.flag;
    case TN_TEXT: return hash_text(tn_text_in(dictionary, value.text));
    case TN_WORD: return hash_text(tn_word_in(catalog, field, value.word));
    case TN_REF: return hash_being(catalog, value.being);
    case TN_ENTITY: return value.entity.bits;
    case TN_ASSET:
        return value.asset.id < catalog->assets.count
                   ? hash_text(tn_catalog_text(catalog, catalog->assets.items[value.asset.id].path))
                   : 0;
    default:
        for (uint32_t i = 0; i < tn_axis_count(field); i++) hash = tn_hash_mix(hash, hash_number(value.axes[i]));
        return hash;
    }
}

static uint64_t hash_value(const tn_runtime *runtime, tn_shape shape, const void *value) {
    return tn_hash_mix(runtime->facts[shape.id].name_hash, hash_shape(&runtime->pool.dictionary, shape, value));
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
static uint64_t hash_identity(const tn_realm *realm, uint32_t slot) {
    const tn_world *world = &realm->world;
    uint64_t hash = tn_hash_mix(slot, tn_tag_at(world, slot));
    if (tn_table_at(world, slot) == TN_DEAD_TABLE) return hash;
    hash = tn_hash_mix(tn_hash_mix(hash, tn_serial_at(world, slot)),
                       hash_being(&world->knowledge->catalog, tn_being_at(world, slot)));
    const tn_family *family = tn_family_at(world, slot);
    if (family && family->parent != TN_NO_SLOT) hash = tn_hash_mix(hash, tn_pair_key(family->parent, family->next));
    const tn_name *name = tn_name_at(world, slot);
    return name ? tn_hash_mix(hash, hash_text(tn_text_in(&world->pool->dictionary, name->text))) : hash;
}

static uint64_t hash_slot(const tn_realm *realm, uint32_t slot) {
    summing components = {realm->runtime, 0};
    if (tn_table_at(&realm->world, slot) != TN_DEAD_TABLE)
        tn_visit_components(&realm->world, slot, add_component, &components);
    return tn_hash_mix(hash_identity(realm, slot), components.sum);
}

// ---- The rest ----

static uint64_t hash_mailbag(const tn_runtime *runtime, const tn_mailbag *bag) {
    uint64_t hash = 0;
    for (tn_letter letter = {0}; tn_next_letter(runtime, bag, &letter);)
        hash = tn_hash_mix(hash, hash_value(runtime, letter.shape, letter.value));
    return hash;
}

// One that has its defaults adds nothing, so declaring a resource changes no hash.
static uint64_t hash_resources(const tn_realm *realm) {
    const tn_runtime *runtime = realm->runtime;
    uint64_t sum = 0;
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (!tn_is_resource(runtime, shape)) continue;
        uint64_t hash = hash_value(runtime, shape, tn_resource_in(realm, shape));
        if (hash != hash_value(runtime, shape, tn_shape_defaults(runtime->knowledge, shape))) sum += hash;
    }
    return sum;
}

static uint64_t hash_realm(const tn_realm *realm) {
    const tn_world *world = &realm->world;
    uint64_t slots = 0;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) slots += hash_slot(realm, slot);
    uint64_t seconds = 0;
    if (realm->desc->group != TN_FIXED_UPDATE) memcpy(&seconds, &realm->seconds, sizeof seconds);
    uint64_t parts[] = {(uint64_t)realm->tick,
                        seconds,
                        world->next_serial,
                        world->started,
                        slots,
                        hash_resources(realm),
                        hash_mailbag(realm->runtime, &realm->later),
                        hash_mailbag(realm->runtime, &realm->posted)};
    uint64_t hash = tn_hash_string(realm->desc->name);
    for (size_t i = 0; i < TN_COUNT_OF(parts); i++) hash = tn_hash_mix(hash, parts[i]);
    return hash;
}

static uint64_t hash_input(const tn_runtime *runtime) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    uint64_t sum = 0;
    for (size_t i = 0; i < tn_action_slots(runtime); i++) {
        if (runtime->held.actions[i])
            sum += tn_hash_mix(hash_text(tn_catalog_text(catalog, catalog->actions.items[i % catalog->actions.count])),
                               i / catalog->actions.count);
    }
    for (size_t i = 0; i < tn_axis_slots(runtime); i++) {
        if (runtime->held.axes[i] == 0) continue;
        sum += tn_hash_mix(hash_text(tn_catalog_text(catalog, catalog->axes.items[i % catalog->axes.count])),
                           hash_number(runtime->held.axes[i]) << 8 | i / catalog->axes.count);
    }
    return sum;
}

uint64_t tn_hash(const tn_runtime *runtime) {
    if (!runtime) return 0;
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    const tn_course *course = &runtime->course;
    uint64_t hash = hash_text(tn_catalog_text(catalog, catalog->scenes.items[course->scene.id].name));
    hash = tn_hash_mix(hash, (course->scene_is_new ? 1U : 0) | (course->is_suspended ? 2U : 0));
    hash = tn_hash_mix(hash, course->has_used_chance ? course->seed + 1 : 0);
    hash = tn_hash_mix(hash, hash_input(runtime));
    TN_EACH_STATE_REALM(realm, runtime) hash += hash_realm(realm);
    for (uint32_t i = 0; i < runtime->setup->states.count; i++) {
        const tn_state_desc *state = &runtime->setup->states.items[i];
        uint64_t own = state->hash(state->user);
        if (own) hash += tn_hash_mix(tn_hash_string(state->name), own);
    }
    return hash;
}

// ---- Differences ----

// NULL when they are the same.
static const char *differing_field(const tn_realm *one, const tn_realm *other, tn_shape shape, const uint8_t *first,
                                   const uint8_t *second) {
    const tn_catalog *catalog = &one->runtime->knowledge->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        uint64_t hash = tn_hash_field(&one->runtime->pool.dictionary, field, first + field->offset);
        if (hash != tn_hash_field(&other->runtime->pool.dictionary, field, second + field->offset))
            return tn_catalog_text(catalog, field->name);
    }
    return NULL;
}

static void describe_entity(const tn_realm *one, const tn_realm *other, uint32_t slot, char *place, size_t size) {
    const tn_knowledge *knowledge = one->runtime->knowledge;
    const tn_realm *home =
        slot < one->world.directory.record_count && tn_table_at(&one->world, slot) != TN_DEAD_TABLE ? one : other;
    tn_entity entity = slot < home->world.directory.record_count ? tn_entity_in(&home->world, slot) : (tn_entity){0};
    const char *name = tn_entity_name(&home->reader.step, entity);
    const char *being = tn_catalog_text(
        &knowledge->catalog, knowledge->catalog.beings.items[tn_being_of(&home->reader.step, entity).id].name);
    char who[256];
    (void)snprintf(who, sizeof who, "the entity '%.100s' (%.100s%sid %llu)", name ? name : being, name ? being : "",
                   name && *being ? ", " : "", (unsigned long long)entity.bits);
    bool lives_in_both = tn_lives(&one->world, entity) && tn_lives(&other->world, entity);
    (void)snprintf(place, size, lives_in_both ? "the being, parent or name of %s" : "whether there is %s", who);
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

static bool describe_realm(const tn_realm *one, const tn_realm *other, char *place, size_t size) {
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
    return hash_realm(one) != hash_realm(other) &&
           snprintf(place, size, "the tick, or the queued messages, of the world '%s'", one->desc->name) >= 0;
}

bool tn_find_difference(const tn_runtime *one, const tn_runtime *other, char *place, size_t size) {
    if (tn_hash(one) == tn_hash(other)) return false;
    if (!place || !size) return true;
    (void)snprintf(place, size, "the scene, the seed or the input that is held");
    if (!one || !other || one->knowledge != other->knowledge) return true;
    TN_EACH_STATE_REALM(realm, one) {
        const tn_step *twin = tn_reader(other, realm->desc->name);
        if (twin && describe_realm(realm, tn_context_of(twin)->realm, place, size)) return true;
    }
    for (uint32_t i = 0; i < one->setup->states.count && i < other->setup->states.count; i++) {
        const tn_state_desc *first = &one->setup->states.items[i];
        const tn_state_desc *second = &other->setup->states.items[i];
        if (first->hash(first->user) == second->hash(second->user)) continue;
        (void)snprintf(place, size, "the state of %s", first->name);
        break;
    }
    return true;
}
