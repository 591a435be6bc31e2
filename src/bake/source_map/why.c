// --why: each field of a being, and every line that shaped it.
#include "records.h"

static void put_node(tn_buffer *out, const tn_node *node) {
    if (node->kind != TN_NODE_LIST && node->kind != TN_NODE_MAP) {
        tn_put_as_text(out, node->kind == TN_NODE_FUNCTION ? "a function" : tn_node_text(node));
        return;
    }
    bool is_map = node->kind == TN_NODE_MAP;
    tn_put(out, is_map ? "{" : "[");
    for (uint32_t i = 0; i < tn_node_count(node); i++) {
        if (i) tn_put(out, ", ");
        if (is_map) put_node(out, tn_node_key(node, i));
        if (is_map) tn_put(out, ": ");
        put_node(out, is_map ? tn_node_value(node, i) : tn_node_item(node, i));
    }
    tn_put(out, is_map ? "}" : "]");
}

typedef struct explanation {
    tn_buffer *out;
    const tn_source_map *map; // NULL for values alone
    const tn_row_source *row;
} explanation;

static void put_place(const explanation *why, const tn_node *node) {
    tn_location at = tn_locate(&why->map->document, node->place);
    tn_put_as_text(why->out, at.path ? at.path : "");
    tn_put_format(why->out, ":%d", at.line);
}

static void put_step(const explanation *why, const tn_node *place, const char *how, const tn_node *value,
                     bool overridden) {
    tn_put(why->out, "      ");
    put_place(why, place);
    tn_put_format(why->out, "  %s", how);
    if (value) put_node(why->out, value);
    tn_put(why->out, overridden ? "  (overridden)\n" : "\n");
}

// Oldest first. `start` says what the field is when it has no default.
static void put_history(const explanation *why, uint32_t field_id, const char *start) {
    const tn_content_change *changes = why->map->changes.items;
    const tn_content_change *last = tn_last_change(why->map, why->row, field_id);
    tn_indexes history = {0};
    uint32_t counting = 0; // how many of the latest changes made the value
    bool has_base = false;
    for (uint32_t at = last ? (uint32_t)(last - changes) : 0; at; at = changes[at].previous) {
        if (!tn_array_push(why->out->allocator, &history, at)) {
            why->out->status = TN_OUT_OF_MEMORY;
            break;
        }
        if (counting || (changes[at].verb != TN_SET && changes[at].verb != TN_FORGET)) continue;
        counting = history.count;
        has_base = changes[at].verb == TN_SET;
    }
    const tn_field_source *field = &why->map->fields[field_id];
    if (!has_base && field->written_default) put_step(why, field->key, "default ", field->written_default, false);
    if (!has_base && field->default_field) put_history(why, field->default_field, start);
    if (!has_base && !field->written_default) put_step(why, field->key, start, NULL, false);
    for (uint32_t i = history.count; i > 0; i--) {
        const tn_content_change *change = &changes[history.items[i - 1]];
        put_step(why, change->node, change->in_patch ? "patched to " : "", change->node, counting && i > counting);
    }
    tn_array_free(why->out->allocator, &history);
}

static void put_child(const tn_value_printer *printer, tn_entity link) {
    const tn_catalog *catalog = printer->dictionary->catalog;
    const tn_being_record *being = printer->user;
    tn_put_json_string(
        printer->out,
        tn_catalog_text(catalog, catalog->placements.items[being->children.first + (uint32_t)link.bits].name));
}

static const char *start_of(const tn_field_record *field) {
    if (tn_field_has(field, TN_HAS_FIELDS)) return "starts as its fields do";
    if (tn_field_has(field, TN_HAS_KEYS | TN_HAS_ITEMS)) return "starts empty";
    return tn_field_has(field, TN_IS_ENTITY) ? "starts as none" : "starts at zero";
}

static void put_part(const explanation *why, const tn_knowledge *knowledge, const tn_being_record *being,
                     tn_part part) {
    const tn_catalog *catalog = &knowledge->catalog;
    const char *shape = tn_shape_name(knowledge, part.shape);
    tn_range fields = tn_shape_record_of(knowledge, part.shape)->fields;
    if (!fields.count) {
        tn_put_format(why->out, "  %s\n", shape);
        const tn_content_change *presence =
            why->map ? tn_last_change(why->map, why->row, why->map->first_shape + part.shape.id) : NULL;
        if (presence) put_step(why, presence->node, "added", NULL, false);
    }
    tn_value_printer printer = {why->out, &(tn_dictionary){.catalog = catalog}, put_child, being, false};
    for (uint32_t id = fields.first; id < fields.first + fields.count; id++) {
        const tn_field_record *field = &catalog->fields.items[id];
        tn_put_format(why->out, "  %s.%s = ", shape, tn_catalog_text(catalog, field->name));
        tn_put_json_field(&printer, field, catalog->data.items + being->row.offset + part.offset + field->offset);
        tn_put(why->out, "\n");
        if (why->map) put_history(why, id, start_of(field));
    }
}

static void put_parts(const explanation *why, const tn_knowledge *knowledge, const tn_being_record *being) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range parts = catalog->layouts.items[being->row.layout].parts;
    for (uint32_t i = 0; i < parts.count; i++) put_part(why, knowledge, being, catalog->parts.items[parts.first + i]);
}

void tn_put_being_values(tn_buffer *out, const tn_knowledge *knowledge, tn_being being) {
    tn_put(out, "\n");
    put_parts(&(explanation){.out = out}, knowledge, &knowledge->catalog.beings.items[being.id]);
}

void tn_explain_being(tn_buffer *out, const tn_knowledge *knowledge, tn_being being) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_being_record *record = &catalog->beings.items[being.id];
    explanation why = {out, knowledge->sources, tn_being_source(knowledge->sources, being)};
    tn_put_as_text(out, tn_catalog_text(catalog, record->name));
    tn_put(out, "  ");
    put_place(&why, why.row->key);
    tn_put(out, "\n");
    for (uint32_t i = 0; i < record->claims.count; i++) {
        uint32_t concept = catalog->indexes.items[record->claims.first + i];
        tn_put_format(out, "  claims %s\n", tn_catalog_text(catalog, catalog->concepts.items[concept].name));
        put_step(&why, tn_last_change(why.map, why.row, why.map->first_concept + concept)->node, "$concepts", NULL,
                 false);
    }
    put_parts(&why, knowledge, record);
}
