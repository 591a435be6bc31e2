// The settings of a Tiled object's placement, and the properties that are such settings.
#include "base/buffer.h"
#include "base/number.h"
#include "placing.h"

tn_node tn_word_node(tn_placer *placer, tn_node at, const char *text) {
    return tn_make_piece(placer->builder, at, tn_piece_of(text));
}

tn_node tn_number_node(tn_placer *placer, tn_node at, double value) {
    return tn_word_node(placer, at, tn_format_number((float)value).text);
}

// Whether the name may be that of a part of a record or a map, as "Pose.at.x" is.
static bool is_path(tn_piece name) {
    const char *dot = tn_piece_find(name, '.');
    const char *next = dot < name.end ? tn_piece_find((tn_piece){dot + 1, name.end}, '.') : dot;
    return next < name.end && tn_is_identifier((tn_piece){name.start, dot}) &&
           tn_is_identifier((tn_piece){dot + 1, next});
}

// The first to set a name counts: an object's property, then its template's, its tile's, and what the map implies.
// A name that may be another tool's stays whole, for the merge to judge.
static void set(tn_placer *placer, tn_node at, tn_piece name, tn_node value, bool may_be_foreign) {
    uint64_t key = tn_hash_any_case(name);
    if (tn_map_get(&placer->properties, key)) return;
    tn_map_remember(placer->reader, &placer->properties, key, 1);
    const char *dot = may_be_foreign ? name.end : tn_piece_find(name, '.');
    if (may_be_foreign) at.flags |= TN_NODE_FROM_MAP;
    tn_node field = dot < name.end ? tn_make_piece(placer->builder, at, (tn_piece){dot + 1, name.end}) : (tn_node){0};
    tn_note_setting(placer->builder, &placer->settings, tn_make_piece(placer->builder, at, (tn_piece){name.start, dot}),
                    field, value);
}

void tn_set(tn_placer *placer, tn_node at, const char *name, tn_node value) {
    set(placer, at, tn_piece_of(name), value, false);
}

void tn_set_word(tn_placer *placer, tn_node at, const char *name, const char *text) {
    tn_set(placer, at, name, tn_word_node(placer, at, text));
}

void tn_set_number(tn_placer *placer, tn_node at, const char *name, double value) {
    tn_set(placer, at, name, tn_number_node(placer, at, value));
}

void tn_imply(tn_placer *placer, tn_node at, const char *name, tn_node value) {
    at.flags |= TN_NODE_IMPLIED;
    tn_set(placer, at, name, value);
}

// ---- Properties ----

// Lets the merge find the property again, once it knows the field's type.
static tn_node traced(tn_placer *placer, const tn_property_plan *plan, tn_node value) {
    tn_document *document = placer->builder->document;
    value.flags |= TN_NODE_FROM_MAP;
    if (!tn_map_get(&document->properties_by_place, plan->at.place) &&
        tn_map_keep(placer->reader, &document->properties, plan))
        tn_map_remember(placer->reader, &document->properties_by_place, plan->at.place, document->properties.count);
    return value;
}

static tn_node value_of(tn_placer *placer, const tn_property_plan *plan, bool may_be_foreign) {
    tn_builder *builder = placer->builder;
    if (plan->kind == TN_CLASS_PROPERTY || plan->kind == TN_LIST_PROPERTY) {
        (plan->kind == TN_CLASS_PROPERTY ? tn_open_map : tn_open_list)(builder, plan->at);
        for (uint32_t i = 0; i < plan->parts.count && !builder->failed; i++) {
            const tn_property_plan *part = plan->parts.items[i];
            tn_node value = value_of(placer, part, may_be_foreign);
            if (plan->kind == TN_CLASS_PROPERTY) tn_add_node(builder, tn_word_node(placer, part->name_at, part->name));
            tn_add_node(builder, value);
        }
        tn_close(builder);
        return plan->kind == TN_CLASS_PROPERTY ? traced(placer, plan, tn_take_last(builder)) : tn_take_last(builder);
    }
    if (plan->is_dangling && !may_be_foreign)
        tn_complain(builder, plan->at, TN_UNKNOWN_NAME, "this map has no object with the id %s", plan->written);
    tn_node at = plan->at;
    if (plan->kind == TN_OBJECT_PROPERTY)
        return traced(placer, plan, tn_word_node(placer, at, *plan->text ? plan->text : "none"));
    if (may_be_foreign && strncmp(plan->written, "{$", 2) != 0) at.flags |= TN_NODE_CELL;
    tn_node value = at.flags & TN_NODE_CELL ? tn_word_node(placer, at, plan->written)
                                            : tn_make_cell(builder, at, tn_piece_of(plan->written));
    return plan->is_enum || plan->kind == TN_FILE_PROPERTY || !*plan->written ? traced(placer, plan, value) : value;
}

// Other tools name their properties "see p. 3", which can be no Aspect.field.
static bool is_override(tn_piece name) {
    const char *dot = tn_piece_find(name, '.');
    if (dot == name.end) return tn_piece_is(name, "$parent");
    tn_piece aspect = tn_trim((tn_piece){name.start, dot});
    tn_piece field = tn_trim((tn_piece){dot + 1, name.end});
    return tn_is_identifier(aspect) && tn_is_identifier(field);
}

static void set_member(tn_placer *placer, const tn_property_plan *class, const tn_property_plan *member) {
    tn_buffer name = {.allocator = placer->builder->document->allocator};
    tn_put_format(&name, "%s.%s", class->name, member ? member->name : "");
    set(placer, member ? member->name_at : class->name_at, tn_trim(tn_piece_of(tn_buffer_text(&name))),
        member ? value_of(placer, member, true) : class->at, true);
    if (tn_buffer_finish(&name)) tn_builder_exhausted(placer->builder);
}

static bool may_be_an_aspect(const tn_placer *placer, const tn_property_plan *plan) {
    return plan->kind == TN_CLASS_PROPERTY && tn_is_identifier(tn_piece_of(plan->name)) &&
           tn_map_has(placer->reader, TN_FORMAT_MAP_CLASSES);
}

tn_property_list tn_set_properties(tn_placer *placer, tn_property_list properties) {
    if (!properties.count) return properties;
    tn_property_list rest = {tn_map_allocate(placer->reader, properties.count * sizeof(tn_property_plan *)), 0};
    for (uint32_t i = 0; rest.items && i < properties.count; i++) {
        const tn_property_plan *plan = properties.items[i];
        tn_piece name = tn_trim(tn_piece_of(plan->name));
        if (is_override(name) || is_path(name))
            set(placer, plan->name_at, name, value_of(placer, plan, is_path(name)), is_path(name));
        if (!is_override(name)) rest.items[rest.count++] = plan;
        if (!may_be_an_aspect(placer, plan)) continue;
        set_member(placer, plan, NULL);
        for (uint32_t at = 0; at < plan->own_parts; at++) set_member(placer, plan, plan->parts.items[at]);
    }
    // What was set anywhere comes before what a class has by default.
    for (uint32_t i = 0; i < rest.count; i++) {
        const tn_property_plan *plan = rest.items[i];
        for (uint32_t at = plan->own_parts; may_be_an_aspect(placer, plan) && at < plan->parts.count; at++)
            set_member(placer, plan, plan->parts.items[at]);
    }
    return rest;
}
