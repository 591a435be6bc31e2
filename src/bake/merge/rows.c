// From what the merger holds to a row of final values.
#include "merge.h"

#include "bake/values/parts.h"

#include <string.h>

bool tn_is_claimed(const tn_baking *bake, const tn_shape_plan *concept) {
    const tn_content_change *claim = tn_latest(bake, bake->merger.first_concept + concept->id);
    return claim && claim->verb == TN_SET;
}

static void bring_revealed(tn_baking *bake, uint32_t concept, const tn_content_change *claim) {
    tn_merger *merger = &bake->merger;
    tn_range reveals = bake->catalog.concepts.items[concept].reveals;
    for (uint32_t i = 0; i < reveals.count; i++) {
        uint32_t shape = bake->catalog.indexes.items[reveals.first + i];
        const tn_content_change *presence = tn_latest(bake, merger->first_shape + shape);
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

void tn_list_shapes_and_claims(tn_baking *bake) {
    tn_merger *merger = &bake->merger;
    merger->shapes.count = merger->claims.count = 0;
    for (uint32_t i = 0; i < merger->touched.count && !tn_stopped(bake); i++) {
        uint32_t topic = merger->touched.items[i];
        const tn_content_change *change = &bake->changes.items[merger->latest.items[topic]];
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

static void refuse_missing(tn_baking *bake, const tn_field_plan *field, tn_row_owner *subject,
                           const tn_content_change *change) {
    if (bake->merger.doubtful || field->shape->broken) return;
    if (change) {
        tn_refuse(bake, change->node, TN_BAD_OPERATOR,
                  "%s has no value to change: nothing sets %s.%s before it, and it has no default",
                  tn_node_text(tn_node_key(change->node, 0)), field->shape->name->text, field->name->text);
        return;
    }
    const tn_content_change *removal = tn_latest(bake, field->id);
    if (removal && removal->verb == TN_FORGET && !removal->is_with_shape) {
        tn_refuse(bake, removal->node, TN_BAD_OPERATOR,
                  "%s.%s has no default, and such a field cannot be removed; give it a value, or write `%s: $remove`",
                  field->shape->name->text, field->name->text, field->shape->name->text);
        return;
    }
    tn_refuse(bake, subject->key, TN_MISSING_FIELD, "%s needs a value for %s.%s, which has no default",
              tn_node_phrase(subject->key).text, field->shape->name->text, field->name->text);
    subject->lacks_a_field = true;
    tn_give_up_on(bake, field, subject->key);
}

// What content did to a field since it last had its default.
typedef struct history {
    const tn_content_change *set; // or NULL
    tn_indexes operators;         // the last first
    bool is_known;                // no mistake was reported in it
} history;

static history history_of(tn_baking *bake, const tn_field_plan *field) {
    history past = {.is_known = !field->broken};
    for (uint32_t index = bake->merger.latest.items[field->id]; index; index = bake->changes.items[index].previous) {
        const tn_content_change *change = &bake->changes.items[index];
        past.is_known &= !change->broken;
        if (change->verb == TN_SET) past.set = change;
        if (change->verb == TN_SET || change->verb == TN_FORGET) break;
        past.is_known &= tn_keep(bake, &past.operators, index);
    }
    return past;
}

// Counts from the first that applies.
static const tn_content_change *operator_at(const tn_baking *bake, const history *past, uint32_t index) {
    return &bake->changes.items[past->operators.items[past->operators.count - 1 - index]];
}

static bool work_out_parts(tn_baking *bake, const tn_field_plan *field, const history *past,
                           tn_pending_value *pending) {
    TN_ARRAY(const tn_part_changes *) changes = {0};
    uint32_t count = past->operators.count;
    if (!tn_make_room(bake, &changes, count)) return false;
    for (uint32_t i = 0; i < count; i++) changes.items[i] = operator_at(bake, past, i)->pending.parts;
    tn_working work = {bake, operator_at(bake, past, count - 1)->node, field->shape->record.kind != TN_ASPECT};
    bool sound = tn_work_out_parts(work, field, changes.items, count, pending);
    tn_array_free(bake->allocator, &changes);
    return sound;
}

// Returns false when the value cannot be known, after a mistake that has been reported.
static bool work_out(tn_baking *bake, const tn_field_plan *field, const history *past, tn_row_owner *subject,
                     tn_pending_value *pending) {
    uint32_t count = past->operators.count;
    *pending = past->set ? past->set->pending : field->default_value;
    if (!past->is_known) return false;
    if (count && tn_merges_by_part(field)) return work_out_parts(bake, field, past, pending);
    if (past->set && past->set->node->kind == TN_NODE_FUNCTION) pending->value.being = subject->behaviour;
    // A state grants only the fields that it writes.
    if (!past->set && field->record.flags & TN_FIELD_REQUIRED && (count || !tn_is_claimed(bake, bake->state))) {
        refuse_missing(bake, field, subject, count ? operator_at(bake, past, 0) : NULL);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!tn_apply_operator(bake, field, operator_at(bake, past, i), pending)) return false;
    }
    return !count || tn_check_pending(bake, field, *pending, operator_at(bake, past, count - 1)->node);
}

// `value` counts only when the field was set.
static void publish_adjustments(tn_baking *bake, const tn_field_plan *field, const history *past, tn_value value,
                                const tn_row_owner *subject) {
    if (bake->merger.latest.items[field->id] < subject->first_change) return;
    tn_adjustment_record record = {.row = subject->id, .field = field->id, .verb = past->set ? TN_SET : TN_FORGET};
    if (past->set) record.operand = tn_type_of(&field->record)->to_number(value).as;
    bool has_room = (!past->set && past->operators.count) || tn_add_adjustment(&bake->catalog, record);
    for (uint32_t i = 0; has_room && !past->set && i < past->operators.count; i++) {
        record.verb = operator_at(bake, past, i)->verb;
        record.operand = tn_operand_of(field, operator_at(bake, past, i));
        has_room = tn_add_adjustment(&bake->catalog, record);
    }
    if (!has_room) tn_exhausted(bake);
}

// A follower that nothing sets is left for tn_fill_defaults.
static void write_field(tn_baking *bake, tn_field_plan *field, uint32_t offset, tn_row_owner *subject) {
    history past = history_of(bake, field);
    tn_pending_value pending = {0};
    uint32_t cells = bake->cells.count;
    bool follows = field->default_field && !past.set;
    field->is_unknown = follows ? !past.is_known : !work_out(bake, field, &past, subject, &pending);
    if (!field->is_unknown && !follows) tn_write_pending(bake, field, pending, offset, subject->around);
    if (!field->is_unknown && field->default_field) publish_adjustments(bake, field, &past, pending.value, subject);
    bake->cells.count = cells;
    tn_array_free(bake->allocator, &past.operators);
}

typedef struct part_filling {
    tn_baking *bake;
    const tn_shape_plan *shape;
    const tn_row_owner *subject;
} part_filling;

static bool is_set(void *user, const tn_field_record *field) {
    const part_filling *filling = user;
    tn_field_plan *plan = tn_plan_of(filling->bake, filling->shape, field);
    history past = history_of(filling->bake, plan);
    tn_array_free(filling->bake->allocator, &past.operators);
    return past.set || tn_inherit_unknown(plan);
}

static void refuse_follower(void *user, const tn_refusal *refusal) {
    const part_filling *filling = user;
    tn_baking *bake = filling->bake;
    tn_field_plan *plan = tn_plan_of(bake, filling->shape, refusal->field);
    history past = history_of(bake, plan);
    bool is_operators = refusal->adjustments && refusal->adjustments <= past.operators.count;
    tn_refuse(bake, is_operators ? operator_at(bake, &past, refusal->adjustments - 1)->node : filling->subject->key,
              refusal->status, "%s", refusal->objection.message);
    tn_array_free(bake->allocator, &past.operators);
    plan->is_unknown = true;
}

static void write_part(tn_baking *bake, const tn_shape_plan *shape, uint32_t offset, tn_row_owner *subject) {
    memcpy(bake->catalog.data.items + offset, bake->catalog.data.items + shape->record.defaults, shape->record.size);
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        tn_field_plan *field = shape->fields.items[i];
        field->is_unknown = field->broken;
        if (bake->merger.latest.items[field->id] || field->record.flags & TN_FIELD_REQUIRED)
            write_field(bake, field, offset + field->record.offset, subject);
    }
    if (tn_stopped(bake) || !tn_followers_of(&bake->catalog, (tn_shape){shape->id}).count) return;
    (void)tn_fill_defaults(&(tn_assignment){.catalog = &bake->catalog,
                                            .shape = {shape->id},
                                            .value = bake->catalog.data.items + offset,
                                            .row = subject->id,
                                            .is_bounded = true,
                                            .is_given = is_set,
                                            .refuse = refuse_follower,
                                            .user = &(part_filling){bake, shape, subject}});
}

tn_row tn_write_row(tn_baking *bake, tn_row_owner *subject) {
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
