// Each field's default, and the value of each shape that has nothing but those.
#include "drafts.h"
#include "names.h"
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

static void follow_named_defaults(tn_baking *bake, tn_shape_plan *shape) {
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
        field->broken = field->broken || !tn_follow_default(bake, field, field->default_field->default_value,
                                                            field->written_default, &field->default_value);
        if (field->broken) field->default_field = NULL;
    }
    tn_graph_free(bake, &graph);
}

static void settle_shape(tn_baking *bake, tn_shape_plan *shape) {
    bool names_fields = false;
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        tn_field_plan *field = shape->fields.items[i];
        if (!field->written_default || field->broken) continue;
        if (name_default_field(bake, field)) {
            names_fields = true;
        } else if (!tn_read_draft(bake, field, field->written_default, (tn_author){.package = shape->package},
                                  &field->default_value)) {
            memset(&field->default_value, 0, sizeof field->default_value);
        }
    }
    if (names_fields) follow_named_defaults(bake, shape);
    tn_shape_record *record = &shape->record;
    if (!tn_catalog_add_data(&bake->catalog, record->size, record->alignment, &record->defaults)) tn_exhausted(bake);
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        const tn_field_plan *field = shape->fields.items[i];
        tn_write_draft(bake, field, field->default_value, record->defaults + field->record.offset, (tn_neighbours){0});
    }
    bake->catalog.shapes.items[shape->id].defaults = record->defaults;
}

void tn_settle_defaults(tn_baking *bake) {
    // The name of an item extends that of its shape, so going backward settles it before a default can hold one.
    for (uint32_t id = bake->catalog.shapes.count - 1; id > 0 && !tn_stopped(bake); id--)
        settle_shape(bake, bake->shapes[id]);
}
