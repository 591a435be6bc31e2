// --why: each field of a being, and every line that shaped it.
#include "base/utf8.h"
#include "merge.h"

// With '?' for each character that could steer a terminal, or start a line that seems to be the explanation's own.
static void put_as_text(tn_buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        bool is_safe = character != TN_NOT_UTF8 && character != '\n' && !tn_is_control(character);
        tn_put_bytes(out, is_safe ? start : "?", is_safe ? (size_t)(text - start) : 1);
    }
}

static void put_node(tn_buffer *out, const tn_node *node) {
    if (node->kind != TN_NODE_LIST && node->kind != TN_NODE_MAP) {
        put_as_text(out, node->kind == TN_NODE_FUNCTION ? "a function" : tn_node_text(node));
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

static void put_step(tn_baking *bake, const tn_node *place, const char *how, const tn_node *value, bool overridden) {
    tn_put(&bake->explanation, "      ");
    put_as_text(&bake->explanation, tn_where(bake, place).text);
    tn_put_format(&bake->explanation, "  %s", how);
    if (value) put_node(&bake->explanation, value);
    tn_put(&bake->explanation, overridden ? "  (overridden)\n" : "\n");
}

// Oldest first.
static void put_history(tn_baking *bake, const tn_field_plan *field) {
    tn_indexes history = {0};
    uint32_t counting = 0; // how many of the latest changes made the value
    bool has_base = false;
    for (uint32_t at = bake->merger.latest.items[field->id]; at && tn_keep(bake, &history, at);
         at = bake->changes.items[at].previous) {
        uint8_t verb = bake->changes.items[at].verb;
        if (counting || (verb != TN_SET && verb != TN_FORGET)) continue;
        counting = history.count;
        has_base = verb == TN_SET;
    }
    if (!has_base && field->written_default) put_step(bake, field->key, "default ", field->written_default, false);
    if (!has_base && field->default_field) put_history(bake, field->default_field);
    if (!has_base && !field->written_default) put_step(bake, field->key, "starts at zero", NULL, false);
    for (uint32_t i = history.count; i > 0; i--) {
        const tn_change *change = &bake->changes.items[history.items[i - 1]];
        put_step(bake, change->node, change->in_patch ? "patched to " : "", change->node, counting && i > counting);
    }
    tn_array_free(bake->allocator, &history);
}

static void put_child(const tn_json_writer *writer, tn_entity link) {
    const tn_catalog *catalog = writer->dictionary->catalog;
    const tn_being_record *being = writer->user;
    tn_put_json_string(
        writer->out,
        tn_catalog_text(catalog, catalog->placements.items[being->children.first + (uint32_t)link.bits].name));
}

void tn_explain_being(tn_baking *bake, const tn_being_plan *being) {
    const tn_catalog *catalog = &bake->catalog;
    const tn_being_record *record = &catalog->beings.items[being->definition.id];
    tn_buffer *out = &bake->explanation;
    tn_json_writer writer = {out, &(tn_dictionary){.catalog = catalog}, put_child, record};
    put_as_text(out, being->definition.name->text);
    tn_put(out, "  ");
    put_as_text(out, tn_where(bake, being->definition.entry.key).text);
    tn_put(out, "\n");
    for (uint32_t i = 0; i < bake->merger.claims.count; i++) {
        uint32_t concept = bake->merger.claims.items[i];
        tn_put_format(out, "  claims %s\n", bake->concepts[concept]->name->text);
        put_step(bake, tn_latest(bake, bake->merger.first_concept + concept)->node, "$concepts", NULL, false);
    }
    tn_range parts = catalog->layouts.items[record->row.layout].parts;
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_part part = catalog->parts.items[parts.first + i];
        const tn_shape_plan *shape = bake->shapes[part.shape.id];
        const tn_change *presence = tn_latest(bake, bake->merger.first_shape + shape->id);
        if (!shape->fields.count) tn_put_format(out, "  %s\n", shape->name->text);
        if (!shape->fields.count && presence) put_step(bake, presence->node, "added", NULL, false);
        for (uint32_t at = 0; at < shape->fields.count; at++) {
            const tn_field_plan *field = shape->fields.items[at];
            tn_put_format(out, "  %s.%s = ", shape->name->text, field->name->text);
            tn_put_json_field(&writer, &field->record,
                              catalog->data.items + record->row.offset + part.offset + field->record.offset);
            tn_put(out, "\n");
            put_history(bake, field);
        }
    }
}
