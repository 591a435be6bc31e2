// Finding where each node of a YAML file lies. The bake's reader cannot tell: it resolves aliases and line endings.
#include "file.h"

#include "knowledge/value_parse.h"

#include <yaml.h>

typedef struct parsing {
    tn_yaml_file *file;
    const char *text;
    size_t size;
    tn_text_cursor cursor; // libyaml counts characters
    tn_yaml_node *open[TN_MOST_NESTING + 2];
    int depth;
} parsing;

static size_t offset_of(parsing *parser, yaml_mark_t mark) {
    return tn_seek_character((tn_piece){parser->text, parser->text + parser->size}, &parser->cursor, mark.index);
}

static bool exhausted(tn_yaml_file *file) {
    file->text.status = TN_OUT_OF_MEMORY;
    return false;
}

// NULL when memory runs out.
static tn_yaml_node *add_node(parsing *parser, const yaml_event_t *event, tn_yaml_node_kind kind, bool has_anchor) {
    tn_yaml_node *node = tn_arena_allocate(&parser->file->arena, sizeof *node);
    if (!node) return NULL;
    *node = (tn_yaml_node){.kind = kind,
                           .is_shared = has_anchor || kind == TN_YAML_ALIAS,
                           .column = (int)event->start_mark.column,
                           .text = ""};
    node->start = offset_of(parser, event->start_mark);
    node->end = offset_of(parser, event->end_mark);
    tn_yaml_node *holder = parser->open[parser->depth];
    *(holder->last ? &holder->last->next : &holder->first) = node;
    holder->last = node;
    node->holds_anchor = has_anchor;
    for (int i = 0; i <= parser->depth; i++) parser->open[i]->holds_anchor |= has_anchor;
    return node;
}

static bool add_scalar(parsing *parser, const yaml_event_t *event) {
    static const char styles[] = {[YAML_SINGLE_QUOTED_SCALAR_STYLE] = '\'',
                                  [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = '"',
                                  [YAML_LITERAL_SCALAR_STYLE] = '|',
                                  [YAML_FOLDED_SCALAR_STYLE] = '>'};
    tn_yaml_node *scalar = add_node(parser, event, TN_YAML_SCALAR, event->data.scalar.anchor != NULL);
    if (!scalar) return exhausted(parser->file);
    scalar->style = styles[event->data.scalar.style];
    while (scalar->end > scalar->start && strchr("\r\n", parser->text[scalar->end - 1])) scalar->end--;
    scalar->text =
        tn_arena_string(&parser->file->arena, (const char *)event->data.scalar.value, event->data.scalar.length);
    return scalar->text || exhausted(parser->file);
}

static bool open_node(parsing *parser, const yaml_event_t *event) {
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const void *anchor = is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor;
    if (parser->depth > TN_MOST_NESTING) return false;
    tn_yaml_node *opened = add_node(parser, event, is_map ? TN_YAML_MAP : TN_YAML_LIST, anchor != NULL);
    if (!opened) return exhausted(parser->file);
    if (is_map && event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE) opened->style = '{';
    if (!is_map && event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE) opened->style = '[';
    parser->open[++parser->depth] = opened;
    return true;
}

// With no bracket it ends with its last child, and not after the comments that follow.
static bool close_node(parsing *parser, const yaml_event_t *event) {
    if (parser->depth == 0) return false;
    tn_yaml_node *closed = parser->open[parser->depth--];
    closed->end = closed->style || !closed->last ? offset_of(parser, event->end_mark) : closed->last->end;
    return true;
}

static bool take_event(parsing *parser, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT: return add_scalar(parser, event);
    case YAML_ALIAS_EVENT: return add_node(parser, event, TN_YAML_ALIAS, false) || exhausted(parser->file);
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT: return open_node(parser, event);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT: return close_node(parser, event);
    default: return true;
    }
}

static const tn_yaml_node *parse(tn_yaml_file *file) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    tn_arena_reset(&file->arena);
    parsing parser = {.file = file, .text = tn_buffer_text(&file->text), .size = file->text.text.count};
    parser.open[0] = tn_arena_allocate(&file->arena, sizeof(tn_yaml_node));
    yaml_parser_t yaml;
    if (!parser.open[0] || !yaml_parser_initialize(&yaml)) {
        exhausted(file);
        return NULL;
    }
    if (strncmp(parser.text, byte_order_mark, strlen(byte_order_mark)) == 0)
        parser.cursor.offset = strlen(byte_order_mark);
    yaml_parser_set_encoding(&yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&yaml, (const unsigned char *)parser.text + parser.cursor.offset,
                                 parser.size - parser.cursor.offset);
    bool is_sound = true;
    for (bool has_ended = false; is_sound && !has_ended;) {
        yaml_event_t event;
        is_sound = yaml_parser_parse(&yaml, &event) && take_event(&parser, &event);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&yaml);
    return is_sound ? parser.open[0] : NULL;
}

static const tn_yaml_node *key_in(const tn_yaml_node *map, const char *name, bool is_exact) {
    for (const tn_yaml_node *key = map->kind == TN_YAML_MAP ? map->first : NULL; key; key = key->next->next) {
        if (is_exact ? strcmp(name, key->text) == 0 : tn_same_but_case(name, strlen(name), key->text)) return key;
    }
    return NULL;
}

static tn_key_match follow_from(const tn_yaml_node *document, tn_key_path path) {
    tn_key_match match = {.value = document, .is_shared = document->is_shared};
    for (; match.depth < path.count; match.depth++) {
        const tn_yaml_node *key = key_in(match.value, path.keys[match.depth], match.depth + 1 == path.exact);
        if (!key) {
            match.is_shared |= key_in(match.value, "<<", true) != NULL;
            break;
        }
        match.map = match.value;
        match.key = key;
        match.value = key->next;
        match.is_shared |= match.value->is_shared;
    }
    return match;
}

tn_key_match tn_follow_keys(tn_yaml_file *file, tn_key_path path) {
    if (!file->documents) file->documents = parse(file);
    tn_key_match best = {.is_unreadable = !file->documents};
    for (const tn_yaml_node *document = file->documents ? file->documents->first : NULL; document;
         document = document->next) {
        tn_key_match match = follow_from(document, path);
        if (!best.value || match.depth > best.depth) best = match;
    }
    return best;
}

void tn_free_yaml_file(tn_yaml_file *file) {
    (void)tn_buffer_finish(&file->text);
    tn_arena_free(&file->arena);
}
