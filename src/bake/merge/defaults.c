// Each field's default, and the value of each shape that has nothing but those.
#include "bake/common/names.h"
#include "bake/values/parts.h"
#include "merge.h"
#include "stages.h"

#include <string.h>

// Returns whether the default is meant as the name of a field.
static bool name_default_field(tn_baking *bake, tn_field_plan *field) {
    const tn_node *node = field->written_default;
    const char *text = tn_node_text(node);
    if (!tn_is_numeric(field->record.type) || !tn_is_identifier(tn_piece_of(text)) || tn_is_digit(*text)) return false;
    if (!tn_field_named(bake, field->shape, node->spelling) && !tn_nearest_field(field->shape, node->spelling))
        return false;
    const tn_field_plan *named = tn_use_field(bake, node, field->shape);
    if (named && !tn_is_numeric(named->record.type)) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "the default of '%s' names '%s', which is not a number or an integer",
                  field->name->text, named->name->text);
    } else if (named && !named->broken) {
        field->default_field = named;
        bake->catalog.fields.items[field->id].default_field = named->record.name;
    }
    field->broken = !field->default_field;
    return true;
}

// Refuses cycles, and chains that are too long.
static void check_named_defaults(tn_baking *bake, tn_shape_plan *shape) {
    tn_graph graph = {0};
    for (uint32_t i = 0; i < shape->fields.count && tn_add_vertex(bake, &graph); i++) {
        const tn_field_plan *field = shape->fields.items[i];
        const tn_field_plan *named = field->default_field;
        if (named)
            tn_add_edge(bake, &graph,
                        (tn_edge){named->id - shape->record.fields.first, named->name->text, field->written_default});
    }
    bool ordered = !tn_stopped(bake) && tn_order_graph(bake, &graph, "these defaults form a cycle");
    for (uint32_t i = 0; ordered && i < graph.order.count; i++) {
        uint32_t index = graph.order.items[i];
        tn_field_plan *field = shape->fields.items[index];
        if (!field->default_field) continue;
        field->broken = tn_edge_of(&graph, index, 0)->to == TN_CUT || field->default_field->broken;
        field->default_depth = field->default_field->default_depth + 1;
        if (field->default_depth > TN_MOST_CHAIN) {
            tn_refuse(bake, field->written_default, TN_PAST_LIMIT, "defaults name each other past the limit of %d",
                      TN_MOST_CHAIN);
        }
        if (field->broken) field->default_field = NULL;
    }
    tn_graph_free(bake, &graph);
}

typedef struct default_filling {
    tn_baking *bake;
    const tn_shape_plan *shape;
} default_filling;

static bool has_no_default(void *user, const tn_field_record *field) {
    const default_filling *filling = user;
    tn_field_plan *plan = tn_plan_of(filling->bake, filling->shape, field);
    plan->broken = plan->broken || plan->default_field->broken;
    return plan->broken;
}

static void refuse_default(void *user, const tn_refusal *refusal) {
    const default_filling *filling = user;
    tn_field_plan *plan = tn_plan_of(filling->bake, filling->shape, refusal->field);
    tn_refuse(filling->bake, plan->written_default, refusal->status, "%s", refusal->objection.message);
    plan->broken = true;
}

// Bounds wait for a being, which may give the named field a value that meets them.
static void fill_named_defaults(tn_baking *bake, const tn_shape_plan *shape) {
    if (!tn_index_followers(&bake->catalog, (tn_shape){shape->id})) tn_exhausted(bake);
    (void)tn_fill_defaults(&(tn_assignment){.catalog = &bake->catalog,
                                            .shape = {shape->id},
                                            .value = bake->catalog.data.items + shape->record.defaults,
                                            .is_given = has_no_default,
                                            .refuse = refuse_default,
                                            .user = &(default_filling){bake, shape}});
}

// A record with no default of its own has those of its fields, which may leave some for a being to give.
static void settle_parts(tn_baking *bake, tn_field_plan *field) {
    const tn_shape_plan *shape = field->shape;
    const tn_node *written = field->written_default;
    if (written) {
        tn_content_change like = {.node = written, .package = (uint16_t)shape->package};
        field->default_parts = tn_read_parts(bake, field, like, (tn_author){.package = shape->package});
    }
    bool is_carried = shape->record.kind == TN_ASPECT || shape->record.kind == TN_ITEM;
    tn_working work = {bake, written ? written : field->key, !written || !is_carried};
    tn_pending_value value;
    field->broken = (written && !field->default_parts) || !tn_work_out_parts(work, field, NULL, 0, &value);
    if (!field->broken) field->default_value = value;
}

static void settle_shape(tn_baking *bake, tn_shape_plan *shape) {
    if (shape->has_defaults) return;
    shape->has_defaults = true;
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        tn_shape_plan *inner = tn_innermost(shape->fields.items[i])->item_shape;
        if (inner) settle_shape(bake, inner);
    }
    bool names_fields = false;
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        tn_field_plan *field = shape->fields.items[i];
        if (tn_merges_by_part(field) && !tn_stopped(bake)) settle_parts(bake, field);
        if (!field->written_default || field->broken || tn_merges_by_part(field)) continue;
        if (name_default_field(bake, field)) {
            names_fields = true;
        } else if (!tn_read_pending(bake, field, field->written_default, (tn_author){.package = shape->package},
                                    &field->default_value)) {
            memset(&field->default_value, 0, sizeof field->default_value);
        }
    }
    if (names_fields) check_named_defaults(bake, shape);
    tn_shape_record *record = &shape->record;
    if (!tn_catalog_add_data(&bake->catalog, record->size, record->alignment, &record->defaults)) tn_exhausted(bake);
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        const tn_field_plan *field = shape->fields.items[i];
        tn_write_pending(bake, field, field->default_value, record->defaults + field->record.offset,
                         (tn_neighbours){0});
    }
    bake->catalog.shapes.items[shape->id].defaults = record->defaults;
    if (names_fields && !tn_stopped(bake)) fill_named_defaults(bake, shape);
}

void tn_settle_defaults(tn_baking *bake) {
    for (uint32_t id = bake->catalog.shapes.count - 1; id > 0 && !tn_stopped(bake); id--)
        settle_shape(bake, bake->shapes[id]);
}
