// Finding where each node of a YAML file lies. The bake's reader cannot tell: it resolves aliases and line endings.
#include "manuscript.h"

#include "knowledge/value_parse.h"

#include <yaml.h>

typedef struct parsing {
    tn_manuscript *file;
    const char *text;
    size_t size;
    tn_text_cursor cursor; // libyaml counts characters
    tn_passage *open[TN_MOST_NESTING + 2];
    int depth;
} parsing;

static size_t offset_of(parsing *parser, yaml_mark_t mark) {
    return tn_seek_character((tn_piece){parser->text, parser->text + parser->size}, &parser->cursor, mark.index);
}

static bool exhausted(tn_manuscript *file) {
    file->text.status = TN_OUT_OF_MEMORY;
    return false;
}

// NULL when memory runs out.
static tn_passage *add_passage(parsing *parser, const yaml_event_t *event, tn_passage_kind kind, bool has_anchor) {
    tn_passage *passage = tn_arena_allocate(&parser->file->arena, sizeof *passage);
    if (!passage) return NULL;
    *passage = (tn_passage){.kind = kind,
                            .is_shared = has_anchor || kind == TN_ALIAS_PASSAGE,
                            .column = (int)event->start_mark.column,
                            .text = ""};
    passage->start = offset_of(parser, event->start_mark);
    passage->end = offset_of(parser, event->end_mark);
    tn_passage *holder = parser->open[parser->depth];
    *(holder->last ? &holder->last->next : &holder->first) = passage;
    holder->last = passage;
    passage->holds_anchor = has_anchor;
    for (int i = 0; i <= parser->depth; i++) parser->open[i]->holds_anchor |= has_anchor;
    return passage;
}

static bool add_scalar(parsing *parser, const yaml_event_t *event) {
    static const char styles[] = {[YAML_SINGLE_QUOTED_SCALAR_STYLE] = '\'',
                                  [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = '"',
                                  [YAML_LITERAL_SCALAR_STYLE] = '|',
                                  [YAML_FOLDED_SCALAR_STYLE] = '>'};
    tn_passage *scalar = add_passage(parser, event, TN_SCALAR_PASSAGE, event->data.scalar.anchor != NULL);
    if (!scalar) return exhausted(parser->file);
    scalar->style = styles[event->data.scalar.style];
    while (scalar->end > scalar->start && strchr("\r\n", parser->text[scalar->end - 1])) scalar->end--;
    scalar->text =
        tn_arena_string(&parser->file->arena, (const char *)event->data.scalar.value, event->data.scalar.length);
    return scalar->text || exhausted(parser->file);
}

static bool open_passage(parsing *parser, const yaml_event_t *event) {
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const void *anchor = is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor;
    if (parser->depth > TN_MOST_NESTING) return false;
    tn_passage *opened = add_passage(parser, event, is_map ? TN_MAP_PASSAGE : TN_LIST_PASSAGE, anchor != NULL);
    if (!opened) return exhausted(parser->file);
    if (is_map && event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE) opened->style = '{';
    if (!is_map && event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE) opened->style = '[';
    parser->open[++parser->depth] = opened;
    return true;
}

// With no bracket it ends with its last child, and not after the comments that follow.
static bool close_passage(parsing *parser, const yaml_event_t *event) {
    if (parser->depth == 0) return false;
    tn_passage *closed = parser->open[parser->depth--];
    closed->end = closed->style || !closed->last ? offset_of(parser, event->end_mark) : closed->last->end;
    return true;
}

static bool take_event(parsing *parser, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT: return add_scalar(parser, event);
    case YAML_ALIAS_EVENT: return add_passage(parser, event, TN_ALIAS_PASSAGE, false) || exhausted(parser->file);
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT: return open_passage(parser, event);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT: return close_passage(parser, event);
    default: return true;
    }
}

static const tn_passage *parse(tn_manuscript *file) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    tn_arena_reset(&file->arena);
    parsing parser = {.file = file, .text = tn_buffer_text(&file->text), .size = file->text.text.count};
    parser.open[0] = tn_arena_allocate(&file->arena, sizeof(tn_passage));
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

static const tn_passage *key_in(const tn_passage *map, const char *name) {
    for (const tn_passage *key = map->kind == TN_MAP_PASSAGE ? map->first : NULL; key; key = key->next->next) {
        if (tn_same_but_case(name, strlen(name), key->text)) return key;
    }
    return NULL;
}

static tn_trail follow_from(const tn_passage *document, tn_key_path path) {
    tn_trail trail = {.value = document, .is_shared = document->is_shared};
    for (; trail.depth < path.count; trail.depth++) {
        const tn_passage *key = key_in(trail.value, path.keys[trail.depth]);
        if (!key) {
            trail.is_shared |= key_in(trail.value, "<<") != NULL;
            break;
        }
        trail.map = trail.value;
        trail.key = key;
        trail.value = key->next;
        trail.is_shared |= trail.value->is_shared;
    }
    return trail;
}

tn_trail tn_follow_keys(tn_manuscript *file, tn_key_path path) {
    if (!file->documents) file->documents = parse(file);
    tn_trail best = {.is_unreadable = !file->documents};
    for (const tn_passage *document = file->documents ? file->documents->first : NULL; document;
         document = document->next) {
        tn_trail trail = follow_from(document, path);
        if (!best.value || trail.depth > best.depth) best = trail;
    }
    return best;
}

void tn_free_manuscript(tn_manuscript *file) {
    (void)tn_buffer_finish(&file->text);
    tn_arena_free(&file->arena);
}
