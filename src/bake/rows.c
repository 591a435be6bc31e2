// From what the merger holds to a row of final values.
#include "merge.h"

#include <string.h>

bool tn_is_claimed(const tn_baking *bake, const tn_shape_plan *concept) {
    const tn_change *claim = tn_latest(bake, bake->merger.first_concept + concept->id);
    return claim && claim->verb == TN_SET;
}

static void bring_revealed(tn_baking *bake, uint32_t concept, const tn_change *claim) {
    tn_merger *merger = &bake->merger;
    tn_range reveals = bake->catalog.concepts.items[concept].reveals;
    for (uint32_t i = 0; i < reveals.count; i++) {
        uint32_t shape = bake->catalog.indexes.items[reveals.first + i];
        const tn_change *presence = tn_latest(bake, merger->first_shape + shape);
        if (!presence || presence->verb != TN_REMOVE || presence < claim) {
            (void)tn_keep(bake, &merger->shapes, shape);
            continue;
        }
        const tn_node *later = tn_later(presence->node, claim->node);
        tn_refuse(bake, later, TN_WRONG_ROLE, "%s cannot be removed while %s, which reveals it, is claimed; see %s",
                  bake->shapes[shape]->name->text, bake->concepts[concept]->name->text,
                  tn_where(bake, later == claim->node ? presence->node : claim->node).text);
    }
}

void tn_take_stock(tn_baking *bake) {
    tn_merger *merger = &bake->merger;
    merger->shapes.count = merger->claims.count = 0;
    for (uint32_t i = 0; i < merger->touched.count && !tn_stopped(bake); i++) {
        uint32_t topic = merger->touched.items[i];
        const tn_change *change = &bake->changes.items[merger->latest.items[topic]];
        if (topic < merger->first_shape || topic >= merger->children || change->verb != TN_SET) continue;
        if (topic < merger->first_concept) {
            (void)tn_keep(bake, &merger->shapes, topic - merger->first_shape);
        } else if (tn_keep(bake, &merger->claims, topic - merger->first_concept)) {
            bring_revealed(bake, topic - merger->first_concept, change);
        }
    }
    merger->shapes.count = tn_sort_distinct(merger->shapes.items, merger->shapes.count);
    merger->claims.count = tn_sort_distinct(merger->claims.items, merger->claims.count);
}

// ---- Fields ----

static bool work_out(tn_baking *bake, const tn_field_plan *field, tn_subject *subject, tn_draft *draft);

static void refuse_missing(tn_baking *bake, const tn_field_plan *field, tn_subject *subject, const tn_change *change) {
    if (bake->merger.doubtful || field->shape->broken) return;
    if (change) {
        tn_refuse(bake, change->node, TN_BAD_OPERATOR,
                  "%s has no value to change: nothing sets %s.%s before it, and it has no default",
                  tn_node_text(tn_node_key(change->node, 0)), field->shape->name->text, field->name->text);
        return;
    }
    tn_refuse(bake, subject->key, TN_MISSING_FIELD, "%s needs a value for %s.%s, which has no default",
              tn_node_phrase(subject->key).text, field->shape->name->text, field->name->text);
    subject->lacks_a_field = true;
    tn_give_up_on(bake, field, subject->key);
}

// The value that a field has when nothing sets it. `first` is the first operator that changes it, or NULL.
static bool fall_back(tn_baking *bake, const tn_field_plan *field, tn_subject *subject, const tn_change *first,
                      tn_draft *draft) {
    *draft = field->default_value;
    if (field->default_field) {
        tn_draft named;
        return work_out(bake, field->default_field, subject, &named) &&
               tn_follow_default(bake, field, named, subject->key, draft);
    }
    if (!(field->record.flags & TN_FIELD_REQUIRED)) return true;
    // A state grants only the fields that it writes.
    if (!first && tn_is_claimed(bake, bake->state)) return true;
    refuse_missing(bake, field, subject, first);
    return false;
}

// Returns false when the value cannot be known, after a mistake that has been reported.
static bool work_out(tn_baking *bake, const tn_field_plan *field, tn_subject *subject, tn_draft *draft) {
    tn_indexes operators = {0};
    uint32_t index = bake->merger.latest.items[field->id];
    bool known = !field->broken;
    for (; index; index = bake->changes.items[index].previous) {
        const tn_change *change = &bake->changes.items[index];
        known &= !change->broken;
        if (change->verb == TN_SET || change->verb == TN_FORGET) break;
        known &= tn_keep(bake, &operators, index);
    }
    const tn_node *blamed = operators.count ? bake->changes.items[operators.items[0]].node : subject->key;
    bool is_set = index && bake->changes.items[index].verb == TN_SET;
    bool needs_check = operators.count || (!is_set && field->default_field);
    if (is_set) {
        *draft = bake->changes.items[index].draft;
        if (bake->changes.items[index].node->kind == TN_NODE_FUNCTION) draft->value.being = subject->behaviour;
    } else if (known) {
        const tn_change *first = operators.count ? &bake->changes.items[operators.items[operators.count - 1]] : NULL;
        known = fall_back(bake, field, subject, first, draft);
    }
    while (known && operators.count)
        known = tn_apply_operator(bake, field, &bake->changes.items[operators.items[--operators.count]], draft);
    tn_array_free(bake->allocator, &operators);
    return known && (!needs_check || tn_check_draft(bake, field, *draft, blamed));
}

static void write_part(tn_baking *bake, const tn_shape_plan *shape, uint32_t offset, tn_subject *subject) {
    memcpy(bake->catalog.data.items + offset, bake->catalog.data.items + shape->record.defaults, shape->record.size);
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        const tn_field_plan *field = shape->fields.items[i];
        bool is_written = bake->merger.latest.items[field->id];
        if (!is_written && !field->default_field && !(field->record.flags & TN_FIELD_REQUIRED)) continue;
        tn_draft draft;
        uint32_t cells = bake->cells.count;
        if (work_out(bake, field, subject, &draft))
            tn_write_draft(bake, field, draft, offset + field->record.offset, subject->around);
        bake->cells.count = cells;
    }
}

tn_row tn_write_row(tn_baking *bake, tn_subject *subject) {
    tn_catalog *catalog = &bake->catalog;
    const tn_indexes *shapes = &bake->merger.shapes;
    tn_row row = {0};
    if (!tn_catalog_add_layout(catalog, (const tn_shape *)shapes->items, shapes->count, &row.layout)) {
        tn_exhausted(bake);
        return (tn_row){0};
    }
    tn_layout_record layout = catalog->layouts.items[row.layout];
    if (!tn_catalog_add_data(catalog, layout.size, layout.alignment, &row.offset)) tn_exhausted(bake);
    for (uint32_t i = 0; i < layout.parts.count && !tn_stopped(bake); i++) {
        tn_part part = catalog->parts.items[layout.parts.first + i];
        write_part(bake, bake->shapes[part.shape.id], row.offset + part.offset, subject);
    }
    return row;
}
