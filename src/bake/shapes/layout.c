// Numbering shapes and concepts, and laying out fields as a C compiler would.
#include "bake/common/names.h"
#include "knowledge/field_types.h"
#include "stages.h"

#include <stdlib.h>
#include <string.h>

static void lay_out_shape(tn_baking *bake, tn_shape_plan *shape);

static int by_shape_name(const void *first, const void *second) {
    return strcmp((*(tn_shape_plan *const *)first)->name->text, (*(tn_shape_plan *const *)second)->name->text);
}

// Gives the plans of one kind in order of id, after a NULL for none.
static tn_shape_plan **number_plans(tn_baking *bake, bool concepts, uint32_t *count) {
    tn_shape_plan **plans = (tn_shape_plan **)tn_scratch(bake, (bake->declared.count + 1) * sizeof(tn_shape_plan *));
    *count = 1;
    if (!plans) return NULL;
    for (uint32_t i = 0; i < bake->declared.count; i++) {
        bake->declared.items[i]->record.rank = i;
        if (bake->declared.items[i]->is_concept == concepts) plans[(*count)++] = bake->declared.items[i];
    }
    qsort((void *)(plans + 1), *count - 1, sizeof(tn_shape_plan *), by_shape_name);
    for (uint32_t id = 1; id < *count; id++) plans[id]->id = id;
    return plans;
}

// Fills in all of a field's record but its offset, and returns its alignment.
static uint32_t measure(tn_baking *bake, tn_field_plan *field) {
    tn_field_record *record = &field->record;
    record->name = tn_publish_text(bake, field->name->text);
    if (field->role) {
        const tn_shape_plan *role = tn_use_concept(bake, field->role, field->shape->package);
        record->role.id = role ? role->id : 0;
    }
    tn_extent part = {0};
    if (field->item_shape) {
        lay_out_shape(bake, field->item_shape);
        record->record.id = field->item_shape->id;
        part = (tn_extent){field->item_shape->record.size, field->item_shape->record.alignment};
    } else if (field->item) {
        part.alignment = measure(bake, field->item);
        part.size = field->item->record.size;
        record->item = field->item->id = bake->catalog.fields.count;
        (void)tn_keep(bake, &bake->catalog.fields, field->item->record);
    }
    tn_extent extent = tn_measure_field(record, part);
    record->size = extent.size;
    return extent.alignment;
}

static bool needs_no_value(const tn_shape_plan *record) {
    for (uint32_t i = 0; i < record->fields.count; i++) {
        if (record->fields.items[i]->record.flags & TN_FIELD_REQUIRED) return false;
    }
    return true;
}

static void set_presence(tn_field_plan *field) {
    tn_field_record *record = &field->record;
    uint32_t kind = field->shape->record.kind;
    bool starts_empty = field->item || tn_field_has(record, TN_IS_ENTITY) || record->flags & TN_FIELD_INFERRED ||
                        (field->item_shape && needs_no_value(field->item_shape));
    bool is_carried = kind == TN_ASPECT || kind == TN_ITEM;
    if (is_carried && !field->written_default && !starts_empty && !field->broken) record->flags |= TN_FIELD_REQUIRED;
    bool may_be_none = tn_field_has(record, TN_MAY_BE_NONE) || record->flags & TN_FIELD_GATE;
    bool starts_none = field->written_default ? tn_is_none(field->written_default) : !is_carried;
    if (may_be_none && starts_none) record->flags |= TN_FIELD_OPTIONAL;
}

static void lay_out_shape(tn_baking *bake, tn_shape_plan *shape) {
    tn_shape_record *record = &shape->record;
    tn_catalog *catalog = &bake->catalog;
    if (record->alignment) return;
    record->alignment = 1;
    record->fields = (tn_range){catalog->fields.count, shape->fields.count};
    if (!tn_lengthen(bake, &catalog->fields, (size_t)catalog->fields.count + shape->fields.count)) return;
    uint32_t earlier_names = tn_new_space(bake);
    size_t size = 0;
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        tn_field_plan *field = shape->fields.items[i];
        uint32_t alignment = measure(bake, field);
        if (alignment > record->alignment) record->alignment = alignment;
        set_presence(field);
        field->id = record->fields.first + i;
        field->record.was = tn_publish_earlier_names(bake, field->was, earlier_names);
        field->record.offset = (uint32_t)tn_align_up(size, alignment);
        size = (size_t)field->record.offset + field->record.size;
        catalog->fields.items[field->id] = field->record;
        if (size <= TN_MOST_SHAPE_SIZE) continue;
        tn_refuse(bake, field->key, TN_PAST_LIMIT, "%s is larger than the limit of %d bytes", shape->name->text,
                  TN_MOST_SHAPE_SIZE);
    }
    record->size = (uint32_t)tn_align_up(size ? size : 1, record->alignment);
    record->name = tn_publish_text(bake, shape->name->text);
    record->package = shape->package;
}

static void publish_concept(tn_baking *bake, tn_shape_plan *concept) {
    tn_catalog *catalog = &bake->catalog;
    tn_range reveals = {catalog->indexes.count, 0};
    uint32_t errors = bake->errors;
    tn_nodes names = tn_read_scalars(bake, concept->body, concept->name->text);
    for (uint32_t i = 0; i < names.count; i++) {
        const tn_shape_plan *shape = tn_use_aspect(bake, &names.items[i], concept->package, true);
        if (shape) (void)tn_keep(bake, &catalog->indexes, shape->id);
    }
    concept->broken |= bake->errors != errors;
    if (catalog->indexes.count > reveals.first)
        reveals.count =
            tn_sort_distinct(catalog->indexes.items + reveals.first, catalog->indexes.count - reveals.first);
    catalog->indexes.count = reveals.first + reveals.count;
    bake->catalog.concepts.items[concept->id] =
        (tn_concept_record){tn_publish_text(bake, concept->name->text), reveals, concept->package};
}

void tn_lay_out_shapes(tn_baking *bake) {
    uint32_t shapes = 0;
    uint32_t concepts = 0;
    bake->shapes = number_plans(bake, false, &shapes);
    bake->concepts = number_plans(bake, true, &concepts);
    if (!tn_lengthen(bake, &bake->catalog.shapes, shapes) || !tn_lengthen(bake, &bake->catalog.concepts, concepts))
        return;
    uint32_t earlier_names = tn_new_space(bake);
    for (uint32_t id = 1; id < shapes && !tn_stopped(bake); id++) {
        tn_shape_plan *shape = bake->shapes[id];
        lay_out_shape(bake, shape);
        shape->record.was = tn_publish_earlier_names(bake, tn_node_find(shape->body, "$was"), earlier_names);
        bake->catalog.shapes.items[id] = shape->record;
    }
    for (uint32_t id = 1; id < concepts && !tn_stopped(bake); id++) publish_concept(bake, bake->concepts[id]);
}
