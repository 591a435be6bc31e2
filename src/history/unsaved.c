// The bytes of a program's structs that no field describes, and the warnings that keep them from being lost unheard.
#include "base/hash.h"
#include "envelope.h"
#include "history.h"
#include "knowledge/undescribed.h"
#include "world/selection.h"

#include <string.h>

static void mark_described_field(const tn_catalog *catalog, const tn_field_record *field, uint8_t *mask) {
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        tn_mark_described(catalog, field->record, mask);
    } else if (tn_type_of(field)->place_items) {
        const tn_field_record *item = &catalog->fields.items[field->item];
        tn_slice items = tn_items_in(&(tn_dictionary){.catalog = catalog}, field, mask);
        size_t first = (size_t)((const uint8_t *)items.items - mask);
        memset(mask, 1, first);
        for (size_t i = 0; i < field->capacity; i++) mark_described_field(catalog, item, mask + first + i * item->size);
    } else {
        memset(mask, 1, field->size);
    }
}

void tn_mark_described(const tn_catalog *catalog, tn_shape shape, uint8_t *mask) {
    tn_range fields = catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        mark_described_field(catalog, field, mask + field->offset);
    }
}

void tn_warn_of_gaps(tn_runtime *runtime, tn_shape shape, const uint8_t *value) {
    const tn_shape_record *record = tn_shape_record_of(runtime->knowledge, shape);
    if (!(record->flags & TN_SHAPE_HAS_GAPS)) return;
    uint64_t key = tn_hash_mix(runtime->facts[shape.id].name_hash, TN_SHAPE_HAS_GAPS);
    if (tn_map_get(&runtime->reported, key)) return;
    if (!(tn_undescribed_in_use(&runtime->knowledge->catalog, shape, value) & TN_SHAPE_HAS_GAPS)) return;
    (void)tn_map_put(runtime->allocator, &runtime->reported, key, 1); // at worst it is reported again
    tn_report_on(runtime, NULL, TN_WARNING, TN_NO_PLACE,
                 "the struct %s has members that no field describes, so a save leaves them out; describe them, or mark "
                 "them with TN_NOT_STATE; if they are only padding, zero it",
                 tn_shape_name(runtime->knowledge, shape));
}

void tn_warn_of_unheard_handles(const tn_runtime *runtime, const char *path) {
    TN_EACH_STATE_RUNNER(runner, runtime) {
        for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
            const tn_shape_record *record = tn_shape_record_of(runtime->knowledge, shape);
            if (!(record->flags & TN_SHAPE_HAS_HANDLES) || record->kind > TN_COMPONENT ||
                runner->world.homes[shape.id].followed)
                continue;
            const uint32_t *slots;
            if (!tn_next_run(&runner->world, &(tn_selection){.with = {shape}, .with_count = 1}, &(tn_cursor){0},
                             &slots))
                continue;
            tn_report_on(
                runtime, path, TN_WARNING, TN_NO_PLACE,
                "the members of %s that are not state now have their defaults, and no cache follows it to make "
                "them again",
                tn_shape_name(runtime->knowledge, shape));
        }
    }
}
