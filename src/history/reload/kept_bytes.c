// Carrying the bytes that no field describes from one runtime to the next.
#include "kept_bytes.h"

#include "base/hash.h"
#include "history/envelope.h"
#include "knowledge/earlier_names.h"
#include "knowledge/undescribed.h"

#include <string.h>

typedef struct tn_kept_shape {
    tn_shape now;       // none when it has nothing to keep
    bool is_laid_anew;  // it had members that no field describes, and its layout has changed
    bool has_lost_some; // and the game has such a value
} tn_kept_shape;

// ---- Every value of a runtime ----

typedef struct value_tour {
    tn_kept_bytes *kept;
    void (*visit)(tn_kept_bytes *kept, uint64_t place, tn_shape shape, uint8_t *value);
    uint64_t place; // the same for a world's entity, resources or message in both runtimes
} value_tour;

static void tour_component(void *user, tn_shape shape, void *value) {
    const value_tour *tour = user;
    tour->visit(tour->kept, tour->place, shape, value);
}

static void tour_messages(value_tour tour, const tn_runtime *runtime, const tn_message_queue *queue) {
    for (tn_queued_message message = {0}; tn_next_message(runtime, queue, &message); tour.place++)
        tour.visit(tour.kept, tour.place, message.shape, message.value);
}

static void tour_values(value_tour tour, const tn_runtime *runtime) {
    enum { RESOURCES, ENTITIES, SIGNALS, EVENTS };
    TN_EACH_RUNNER(runner, runtime, true) {
        uint64_t name = tn_hash_string(runner->desc->name);
        for (uint32_t slot = 0; slot < runner->world.directory.record_count; slot++) {
            if (tn_table_at(&runner->world, slot) == TN_DEAD_TABLE) continue;
            tour.place = tn_hash_mix(name, ENTITIES) + tn_serial_at(&runner->world, slot);
            tn_visit_components(&runner->world, slot, tour_component, &tour);
        }
        for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
            if (tn_is_resource(runtime, shape))
                tour.visit(tour.kept, tn_hash_mix(name, RESOURCES), shape, tn_resource_in(runner, shape));
        }
        tour_messages((value_tour){tour.kept, tour.visit, tn_hash_mix(name, SIGNALS)}, runtime, &runner->later);
        tour_messages((value_tour){tour.kept, tour.visit, tn_hash_mix(name, EVENTS)}, runtime, &runner->posted);
    }
}

// ---- Keeping them ----

static const uint8_t *mask_of_shape(tn_kept_bytes *kept, const tn_knowledge *knowledge, tn_shape shape) {
    uint8_t *mask = tn_arena_allocate(&kept->arena, tn_shape_record_of(knowledge, shape)->size);
    if (mask) tn_mark_described(&knowledge->catalog, shape, mask);
    kept->has_failed |= !mask;
    return mask;
}

// A struct that marks none of its members gives nothing to go by.
static bool have_handles_moved(const tn_kept_bytes *kept, tn_shape old, tn_shape now) {
    uint64_t before = tn_hash_handle_places(&kept->from->knowledge->catalog, old);
    uint64_t after = tn_hash_handle_places(&kept->to->knowledge->catalog, now);
    return before && after && before != after;
}

static void match_kept_shape(tn_kept_bytes *kept, tn_shape old) {
    const tn_shape_record *record = tn_shape_record_of(kept->from->knowledge, old);
    tn_shape now = tn_shape_once_called(kept->to->knowledge, tn_shape_name(kept->from->knowledge, old));
    const uint8_t *mask = record->kind != TN_ITEM ? mask_of_shape(kept, kept->from->knowledge, old) : NULL;
    if (!mask || !memchr(mask, 0, record->size)) return;
    bool is_same_size = now.id && tn_shape_record_of(kept->to->knowledge, now)->size == record->size;
    const uint8_t *new_mask = is_same_size ? mask_of_shape(kept, kept->to->knowledge, now) : NULL;
    if (new_mask && memcmp(mask, new_mask, record->size) == 0 && !have_handles_moved(kept, old, now)) {
        kept->shapes[old.id].now = now;
        kept->masks[now.id] = mask;
    } else {
        kept->shapes[old.id].is_laid_anew = now.id && record->flags & (TN_SHAPE_HAS_HANDLES | TN_SHAPE_HAS_GAPS);
    }
}

static void keep_value(tn_kept_bytes *kept, uint64_t place, tn_shape shape, uint8_t *value) {
    tn_kept_shape *plan = &kept->shapes[shape.id];
    plan->has_lost_some |= plan->is_laid_anew;
    if (!plan->now.id || kept->has_failed) return;
    const tn_allocator *allocator = kept->from->allocator;
    kept->has_failed =
        !tn_map_put(allocator, &kept->places, tn_hash_mix(place, plan->now.id), kept->values.count + 1) ||
        !tn_array_append(allocator, &kept->values, value, tn_shape_record_of(kept->from->knowledge, shape)->size);
}

bool tn_keep_undescribed(tn_kept_bytes *kept) {
    kept->arena.allocator = kept->from->allocator;
    kept->shapes = tn_arena_allocate(&kept->arena, kept->from->shape_count * sizeof *kept->shapes);
    kept->masks = (const uint8_t **)tn_arena_allocate(&kept->arena, kept->to->shape_count * sizeof *kept->masks);
    if (!kept->shapes || !kept->masks) return false;
    for (tn_shape old = {1}; old.id < kept->from->shape_count; old.id++) match_kept_shape(kept, old);
    if (!kept->has_failed) tour_values((value_tour){kept, keep_value, 0}, kept->from);
    return !kept->has_failed;
}

// ---- Giving them back ----

static void return_value(tn_kept_bytes *kept, uint64_t place, tn_shape shape, uint8_t *value) {
    const uint8_t *mask = kept->masks[shape.id];
    uint32_t found = mask ? tn_map_get(&kept->places, tn_hash_mix(place, shape.id)) : 0;
    for (uint32_t at = 0; found && at < tn_shape_record_of(kept->to->knowledge, shape)->size; at++) {
        if (!mask[at]) value[at] = kept->values.items[found - 1 + at];
    }
}

void tn_return_undescribed(tn_kept_bytes *kept) {
    tour_values((value_tour){kept, return_value, 0}, kept->to);
    for (tn_shape old = {1}; old.id < kept->from->shape_count; old.id++) {
        if (!kept->shapes[old.id].has_lost_some) continue;
        tn_report_on(kept->to, NULL, TN_WARNING, TN_NO_PLACE,
                     "the struct %s has another layout now, so its members that no field describes have their defaults",
                     tn_shape_name(kept->from->knowledge, old));
    }
}

void tn_kept_bytes_free(tn_kept_bytes *kept) {
    tn_arena_free(&kept->arena);
    tn_array_free(kept->from->allocator, &kept->values);
    tn_map_free(kept->from->allocator, &kept->places);
}
