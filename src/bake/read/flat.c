// Values written as bare text, and `Aspect.field` settings gathered into a being's map.
#include "flat.h"

#include "base/buffer.h"

// ---- Settings ----

void tn_note_setting(tn_builder *builder, tn_settings *settings, tn_node key, tn_node field, tn_node value) {
    if (builder->failed) return;
    const tn_allocator *allocator = builder->document->allocator;
    uint32_t index = settings->all.count;
    bool has_field = field.kind == TN_NODE_SCALAR;
    uint32_t aspect = has_field ? tn_spelling_id(builder->document, key.spelling) : 0;
    uint32_t first = has_field ? tn_map_get(&settings->firsts, aspect) : 0;
    if (!tn_array_push(allocator, &settings->all, (tn_setting){key, field, value, 0, index, first != 0}) ||
        (has_field && !first && !tn_map_put(allocator, &settings->firsts, aspect, index + 1))) {
        tn_builder_exhausted(builder);
    } else if (first) {
        tn_setting *head = &settings->all.items[first - 1];
        settings->all.items[head->last].next = index;
        head->last = index;
    }
}

void tn_add_settings(tn_builder *builder, tn_settings *settings, tn_node at) {
    tn_open_map(builder, at);
    for (uint32_t i = 0; i < settings->all.count; i++) {
        const tn_setting *setting = &settings->all.items[i];
        if (setting->follows) continue;
        tn_add_node(builder, setting->key);
        if (setting->field.kind != TN_NODE_SCALAR) {
            tn_add_node(builder, setting->value);
            continue;
        }
        tn_map_remove(&settings->firsts, tn_spelling_id(builder->document, setting->key.spelling));
        tn_open_map(builder, setting->key);
        for (;; setting = &settings->all.items[setting->next]) {
            tn_add_node(builder, setting->field);
            tn_add_node(builder, setting->value);
            if (!setting->next) break;
        }
        tn_close(builder);
    }
    tn_close(builder);
    settings->all.count = 0;
}

void tn_settings_free(const tn_allocator *allocator, tn_settings *settings) {
    tn_array_free(allocator, &settings->all);
    tn_map_free(allocator, &settings->firsts);
}

// ---- Values ----

static tn_node parse_as_yaml(tn_builder *builder, tn_node at, tn_piece text) {
    tn_read_yaml_value(builder, at, text);
    return tn_take_last(builder);
}

static bool is_operator_or_empty_map(tn_piece text) {
    if (text.start == text.end || *text.start != '{') return false;
    tn_piece inside = tn_trim((tn_piece){text.start + 1, text.end});
    if (tn_piece_is(inside, "}")) return true;
    if (inside.start < inside.end && (*inside.start == '"' || *inside.start == '\'')) inside.start++;
    return inside.start < inside.end && *inside.start == '$' && tn_piece_find(inside, ':') < inside.end;
}

// The text between "{$scale:" and "}", if it is a number with a decimal comma, which YAML would take for two entries.
static bool find_comma_operand(tn_piece text, tn_piece *name, tn_piece *operand) {
    const char *colon = tn_piece_find(text, ':');
    if (colon == text.end || text.end[-1] != '}') return false;
    *name = tn_trim((tn_piece){text.start + 1, colon});
    *operand = tn_trim((tn_piece){colon + 1, text.end - 1});
    return *name->start == '$' && tn_piece_find(*operand, ',') < operand->end &&
           strspn(operand->start, "0123456789,.+-") >= tn_piece_length(*operand);
}

tn_node tn_make_cell(tn_builder *builder, tn_node at, tn_piece text) {
    if (!is_operator_or_empty_map(text)) {
        at.flags |= TN_NODE_CELL;
        return tn_make_piece(builder, at, text);
    }
    tn_piece name;
    tn_piece operand;
    if (!find_comma_operand(text, &name, &operand)) return parse_as_yaml(builder, at, text);
    tn_open_map(builder, at);
    tn_add_node(builder, tn_make_piece(builder, at, name));
    tn_add_node(builder, tn_make_piece(builder, at, operand));
    tn_close(builder);
    return tn_take_last(builder);
}

// Whether one pair of quotes holds all of the text.
static bool is_quoted(tn_piece text) {
    if (tn_piece_length(text) < 2 || (*text.start != '"' && *text.start != '\'')) return false;
    char quote = *text.start;
    const char *at = text.start + 1;
    for (; at < text.end - 1; at++) {
        bool escapes = quote == '"' ? *at == '\\' : *at == quote && at[1] == quote;
        if (!escapes && *at == quote) return false;
        at += escapes;
    }
    return at == text.end - 1 && *at == quote;
}

tn_node tn_make_typed_value(tn_builder *builder, tn_node at, tn_piece text) {
    return is_quoted(text) ? parse_as_yaml(builder, at, text) : tn_make_cell(builder, at, text);
}

const tn_node *tn_read_cell_text(tn_document *document, const char *name, uint32_t package, const char *text) {
    tn_file_desc file = {.path = name, .bytes = text, .size = strlen(text), .package = package};
    const tn_source *source = tn_read_source(document, &file);
    if (!source) return NULL;
    tn_builder builder = {.document = document};
    tn_piece value = tn_trim(tn_piece_of(source->text));
    tn_add_node(&builder, tn_make_typed_value(&builder, tn_span_of(source, value), value));
    const tn_node *values = tn_builder_finish(&builder);
    return values ? tn_node_item(values, 0) : NULL;
}

// ---- Lists ----

static bool holds_any(tn_piece text, const char *characters) {
    return text.start + strcspn(text.start, characters) < text.end;
}

static bool is_all_numbers(tn_piece text) {
    return text.start + strspn(text.start, "0123456789+-.,eE ") >= text.end && holds_any(text, "0123456789");
}

// The character between the items. With decimal commas, a comma separates only where a space follows it.
static char separator_of(tn_piece text, bool decimal_commas) {
    for (const char *candidate = "\n;|"; *candidate; candidate++) {
        if (tn_piece_find(text, *candidate) < text.end) return *candidate;
    }
    if (!is_all_numbers(text) || !holds_any(text, " ")) return ',';
    return decimal_commas || !holds_any(text, ",") ? ' ' : ',';
}

static void add_items(tn_builder *builder, tn_node at, tn_piece text, char separator) {
    tn_open_list(builder, at);
    while (text.start < text.end && !builder->failed) {
        const char *end = tn_piece_find(text, separator);
        tn_piece item = tn_trim((tn_piece){text.start, end});
        if (separator == ' ' && item.start < item.end && item.end[-1] == ',') item.end--;
        if (item.start < item.end) {
            tn_add_node(builder, tn_make_piece(builder, at, item));
        } else if (separator != ' ' && separator != '\n') {
            tn_abandon(builder, at, TN_SYNTAX, "this list has an empty item before a '%c'", separator);
        }
        text.start = end + (end < text.end);
    }
    tn_close(builder);
}

const tn_node *tn_cell_as_list(tn_document *document, const tn_node *node) {
    if (node->kind != TN_NODE_SCALAR || !(node->flags & TN_NODE_CELL)) return node;
    tn_builder builder = {.document = document};
    tn_node at = *node;
    at.flags &= (uint8_t)~TN_NODE_CELL;
    tn_piece text = tn_trim(tn_piece_of(tn_node_as_written(node)));
    tn_piece inside = tn_piece_length(text) < 2 ? text : tn_trim((tn_piece){text.start + 1, text.end - 1});
    bool bracketed = *text.start == '[' && text.end[-1] == ']';
    bool in_parentheses = *text.start == '(' && text.end[-1] == ')' && is_all_numbers(inside);
    if (*text.start == '[' && (!bracketed || holds_any(inside, "[]{\"'"))) {
        tn_read_yaml_value(&builder, at, text);
    } else {
        if (bracketed || in_parentheses) text = inside;
        bool decimal_commas = (node->flags & TN_NODE_DECIMAL_COMMA) != 0;
        char separator = separator_of(text, decimal_commas);
        const char *comma = tn_piece_find(text, ',');
        bool one_comma = comma < text.end && !holds_any((tn_piece){comma + 1, text.end}, ",");
        if (decimal_commas && separator == ',' && one_comma && !bracketed && !in_parentheses && is_all_numbers(text) &&
            !holds_any(text, ".")) {
            tn_abandon(&builder, at, TN_AMBIGUOUS_VALUE,
                       "'%s' may be one number with a decimal comma, or two; put a space after the comma for two, or "
                       "use a decimal point for one",
                       tn_node_text(node));
        }
        add_items(&builder, at, text, separator);
    }
    const tn_node *values = tn_builder_finish(&builder);
    return values ? tn_node_item(values, 0) : NULL;
}

// Each value is a cell in its turn. With one colon there is one pair, whose value may hold anything.
static void add_pairs(tn_builder *builder, tn_node at, tn_piece text) {
    const char *first = tn_piece_find(text, ':');
    bool has_several = first < text.end && holds_any((tn_piece){first + 1, text.end}, ":");
    char separator = separator_of(text, false);
    tn_node cell = at;
    cell.flags |= TN_NODE_CELL;
    tn_open_map(builder, at);
    while (text.start < text.end && !builder->failed) {
        const char *end = has_several ? tn_piece_find(text, separator) : text.end;
        tn_piece pair = tn_trim((tn_piece){text.start, end});
        const char *colon = tn_piece_find(pair, ':');
        if (colon < pair.end) {
            tn_add_node(builder, tn_make_piece(builder, at, tn_trim((tn_piece){pair.start, colon})));
            tn_add_node(builder, tn_make_piece(builder, cell, tn_trim((tn_piece){colon + 1, pair.end})));
        } else if (pair.start < pair.end) {
            tn_abandon(builder, at, TN_SYNTAX, "'%.*s' has no key; write each part as `key: value`",
                       (int)tn_piece_length(pair), pair.start);
        }
        text.start = end + (end < text.end);
    }
    tn_close(builder);
}

const tn_node *tn_cell_as_map(tn_document *document, const tn_node *node) {
    if (node->kind != TN_NODE_SCALAR || !(node->flags & TN_NODE_CELL)) return node;
    tn_piece text = tn_trim(tn_piece_of(tn_node_as_written(node)));
    if (!holds_any(text, "{:")) return node;
    if (*text.start == '{' && text.end[-1] == '}') text = tn_trim((tn_piece){text.start + 1, text.end - 1});
    tn_builder builder = {.document = document};
    tn_node at = *node;
    at.flags &= (uint8_t)~TN_NODE_CELL;
    if (holds_any(text, "[]{}\"'")) {
        tn_buffer braced = {.allocator = document->allocator};
        tn_put_format(&braced, "{%.*s}", (int)tn_piece_length(text), text.start);
        if (!braced.status) tn_read_yaml_value(&builder, at, tn_piece_of(tn_buffer_text(&braced)));
        if (tn_buffer_finish(&braced)) tn_builder_exhausted(&builder);
    } else {
        add_pairs(&builder, at, text);
    }
    const tn_node *values = tn_builder_finish(&builder);
    return values ? tn_node_item(values, 0) : NULL;
}
