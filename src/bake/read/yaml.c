// YAML, through libyaml's events. Anchors, aliases and merge keys are resolved here.
#include "formats.h"

#include <yaml.h>

#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct anchor {
    tn_node node;
    uint64_t size; // how many nodes it stands for; 0 until it closes
    int height;    // how many levels it holds
} anchor;

// What is noted about an open list or map.
typedef struct level {
    uint32_t anchor; // 1 + its index, or 0
    uint64_t nodes_before;
    int deepest;
    bool merges;
} level;

typedef struct yaml_reader {
    tn_builder *builder;
    tn_piece text;
    const tn_source *source; // NULL when the text is one value, which lies at `value_span`
    tn_node value_span;
    bool ascii;
    tn_text_cursor cursor; // libyaml counts characters
    uint64_t nodes, aliased_nodes;
    TN_ARRAY(anchor) anchors;
    tn_map anchors_by_name;
    level levels[TN_MOST_NESTING + 1];
} yaml_reader;

// ---- Places and mistakes ----

static size_t offset_of(yaml_reader *reader, size_t character) {
    size_t size = tn_piece_length(reader->text);
    if (reader->ascii) return character < size ? character : size;
    return tn_seek_character(reader->text, &reader->cursor, character);
}

static tn_node span_between(yaml_reader *reader, yaml_mark_t start, yaml_mark_t end) {
    if (!reader->source) return reader->value_span;
    size_t offset = offset_of(reader, start.index);
    return tn_span(reader->source, offset, offset_of(reader, end.index) - offset);
}

static bool line_holds(const tn_source *source, size_t offset, const char *part) {
    const char *at = source->text + tn_line_mark_at(source, offset).line_start;
    for (; *at && *at != '\n'; at++) {
        if (*at == *part && strncmp(at, part, strlen(part)) == 0) return true;
    }
    return false;
}

// libyaml says what it expected. This says what the writer probably did.
static const char *likely_cause(yaml_reader *reader, const yaml_parser_t *parser) {
    if (!reader->source) return "";
    size_t problem = offset_of(reader, parser->problem_mark.index);
    size_t context = parser->context ? offset_of(reader, parser->context_mark.index) : problem;
    char found = reader->text.start[problem];
    if (found == '\t') return "; YAML is indented with spaces, and this is a tab";
    if (line_holds(reader->source, problem, NO_BREAK_SPACE) || line_holds(reader->source, context, NO_BREAK_SPACE)) {
        return "; a no-break space stands where YAML needs a plain one";
    }
    if (found == ':') return "; check the indentation, and put text that holds ': ' in quotes";
    if (found == '@' || found == '`' || found == '%') return "; put text that starts with this character in quotes";
    return "";
}

static void report_problem(yaml_reader *reader, const yaml_parser_t *parser) {
    tn_builder *builder = reader->builder;
    if (parser->error == YAML_MEMORY_ERROR) {
        tn_builder_exhausted(builder);
    } else if (parser->error == YAML_READER_ERROR) {
        tn_node at = reader->source ? tn_span(reader->source, parser->problem_offset, 1) : reader->value_span;
        tn_abandon(builder, at, TN_ENCODING, "YAML does not allow the control character U+%04X",
                   (unsigned)parser->problem_value);
    } else if (!parser->context || !reader->source) {
        tn_abandon(builder, span_between(reader, parser->problem_mark, parser->problem_mark), TN_SYNTAX,
                   "this is not valid YAML: %s%s", parser->problem, likely_cause(reader, parser));
    } else {
        // A key with no colon and a quote with no end are noticed later, but the mistake is where they start.
        bool noticed_late = strstr(parser->context, "simple key") || strstr(parser->problem, "end of stream");
        yaml_mark_t mark = noticed_late ? parser->context_mark : parser->problem_mark;
        tn_abandon(builder, span_between(reader, mark, mark), TN_SYNTAX,
                   "this is not valid YAML: %s %s that starts on line %zu%s", parser->problem, parser->context,
                   parser->context_mark.line + 1, likely_cause(reader, parser));
    }
}

// ---- Anchors, aliases and tags ----

// Returns 1 + the index of the new anchor, or 0 when there is none.
static uint32_t declare_anchor(yaml_reader *reader, const yaml_char_t *name) {
    if (!name) return 0;
    tn_document *document = reader->builder->document;
    uint32_t id = tn_intern(document->allocator, &document->interner, (const char *)name, strlen((const char *)name));
    if (id != TN_NOT_INTERNED && tn_array_push(document->allocator, &reader->anchors, (anchor){0}) &&
        tn_map_put(document->allocator, &reader->anchors_by_name, id, reader->anchors.count)) {
        return reader->anchors.count;
    }
    return tn_builder_exhausted(reader->builder);
}

static void define_anchor(yaml_reader *reader, uint32_t number, uint64_t size, int height) {
    const tn_builder *builder = reader->builder;
    if (!number || !reader->anchors.items || builder->failed) return;
    reader->anchors.items[number - 1] = (anchor){tn_last_added(builder), size, height};
}

static void reach_depth(yaml_reader *reader, int depth) {
    level *open = &reader->levels[reader->builder->depth];
    if (open->deepest < depth) open->deepest = depth;
}

static void add_alias(yaml_reader *reader, const char *name, tn_node at) {
    tn_builder *builder = reader->builder;
    uint32_t id = tn_interner_find(&builder->document->interner, name, strlen(name));
    uint32_t number = tn_map_get(&reader->anchors_by_name, id);
    if (!number || !reader->anchors.items) {
        tn_abandon(builder, at, TN_UNKNOWN_NAME,
                   "no anchor '&%s' comes before this alias; text that starts with * goes in quotes", name);
        return;
    }
    anchor target = reader->anchors.items[number - 1];
    reader->nodes += target.size;
    reader->aliased_nodes += target.size;
    if (target.size == 0) {
        tn_abandon(builder, at, TN_CYCLE, "the alias '*%s' lies inside its own anchor", name);
    } else if (reader->aliased_nodes > TN_MOST_ALIAS_NODES) {
        tn_abandon(builder, at, TN_PAST_LIMIT, "this file's aliases make more nodes than the limit of %d",
                   TN_MOST_ALIAS_NODES);
    } else if (tn_check_nesting(builder, at, target.height)) {
        reach_depth(reader, builder->depth + target.height);
        target.node.place = at.place;
        target.node.width = at.width;
        tn_add_node(builder, target.node);
    }
}

// The declared type decides what a value means, so the standard tags add nothing, and any other would be lost.
static void check_tag(yaml_reader *reader, const char *tag, tn_node at) {
    static const char harmless[][24] = {YAML_STR_TAG, YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                        YAML_SEQ_TAG, YAML_MAP_TAG, YAML_NULL_TAG};
    if (!tag) return;
    for (size_t i = 0; i < TN_COUNT_OF(harmless); i++) {
        if (strcmp(tag, harmless[i]) == 0) return;
    }
    tn_abandon(reader->builder, at, TN_SYNTAX,
               "the YAML tag '%s' means nothing here; text that starts with ! goes in quotes", tag);
}

// ---- Merge keys ----

static bool is_merge_key(const tn_node *key) {
    return !(key->flags & TN_NODE_QUOTED) && tn_node_is(key, "<<");
}

// Notes that the open map has `key`. Returns false if that was known.
static bool claim_key(tn_builder *builder, tn_map *taken, const tn_node *key) {
    if (key->kind != TN_NODE_SCALAR) return false;
    uint32_t id = tn_spelling_id(builder->document, key->spelling);
    if (tn_map_get(taken, id)) return false;
    return tn_map_put(builder->document->allocator, taken, id, 1) || tn_builder_exhausted(builder);
}

static void merge_from(tn_builder *builder, tn_map *taken, const tn_node *map) {
    if (map->kind != TN_NODE_MAP) {
        tn_complain(builder, *map, TN_WRONG_TYPE, "'<<' takes a map, or a list of maps");
        return;
    }
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        if (!claim_key(builder, taken, tn_node_key(map, i))) continue;
        tn_add_node(builder, *tn_node_key(map, i));
        tn_add_node(builder, *tn_node_value(map, i));
    }
}

// Rebuilds the map that has just closed, with what `<<` brings in its place. The map's own keys win, then the earliest.
static void resolve_merge(tn_builder *builder) {
    tn_node written = tn_take_last(builder);
    tn_map taken = {0};
    for (uint32_t i = 0; i < tn_node_count(&written); i++) claim_key(builder, &taken, tn_node_key(&written, i));
    tn_open_map(builder, written);
    for (uint32_t i = 0; i < tn_node_count(&written); i++) {
        const tn_node *value = tn_node_value(&written, i);
        if (!is_merge_key(tn_node_key(&written, i))) {
            tn_add_node(builder, *tn_node_key(&written, i));
            tn_add_node(builder, *value);
        } else if (value->kind == TN_NODE_LIST) {
            for (uint32_t j = 0; j < tn_node_count(value); j++) merge_from(builder, &taken, tn_node_item(value, j));
        } else {
            merge_from(builder, &taken, value);
        }
    }
    tn_close(builder);
    tn_map_free(builder->document->allocator, &taken);
}

// ---- Events ----

// To YAML a no-break space is a letter, so one that is pasted as an indent or after a colon changes the structure.
static bool has_stray_no_break_space(const char *text) {
    const char *after_word = text + strcspn(text, ": ");
    return strncmp(text, NO_BREAK_SPACE, 2) == 0 || strncmp(after_word, ":" NO_BREAK_SPACE, 3) == 0;
}

// In {speed: 1,5} the 5 is a key with no value.
static bool follows_decimal_comma(const yaml_reader *reader) {
    const tn_builder *builder = reader->builder;
    uint32_t first = builder->firsts[builder->depth];
    if (!reader->source || builder->depth == 0 || builder->pending.items[first - 1].kind != TN_NODE_MAP ||
        builder->pending.count < first + 3) {
        return false;
    }
    size_t key = tn_last_added(builder).place - reader->source->start;
    const char *text = reader->source->text;
    return key >= 2 && tn_is_digit(text[key]) && text[key - 1] == ',' && tn_is_digit(text[key - 2]);
}

static void add_scalar(yaml_reader *reader, const yaml_event_t *event, tn_node at) {
    tn_builder *builder = reader->builder;
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    size_t length = event->data.scalar.length;
    bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !(tag && strcmp(tag, YAML_STR_TAG) == 0);
    check_tag(reader, tag, at);
    if (!plain) at.flags |= TN_NODE_QUOTED;
    if (plain && !reader->ascii && has_stray_no_break_space(text)) {
        tn_abandon(builder, at, TN_SYNTAX, "a no-break space stands where YAML needs a plain one");
    } else if (!plain || length > 0) {
        tn_add_scalar(builder, at, text, length);
        if (length == 2 && text[0] == '<' && text[1] == '<') reader->levels[builder->depth].merges = true;
    } else if (follows_decimal_comma(reader)) {
        tn_complain(builder, tn_take_last(builder), TN_AMBIGUOUS_VALUE,
                    "the comma before this ends the value; write numbers with a decimal point and no other mark");
        return;
    } else if (builder->depth > 0 || !reader->source) {
        tn_add_node(builder, at);
    } else {
        return; // an empty document
    }
    reader->nodes++;
    define_anchor(reader, declare_anchor(reader, event->data.scalar.anchor), 1, 0);
}

static void open_level(yaml_reader *reader, const yaml_event_t *event, tn_node at) {
    tn_builder *builder = reader->builder;
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    check_tag(reader, (const char *)(is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag), at);
    if (!(is_map ? tn_open_map(builder, at) : tn_open_list(builder, at))) return;
    reader->levels[builder->depth] = (level){
        .anchor = declare_anchor(reader, is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor),
        .nodes_before = reader->nodes++,
        .deepest = builder->depth,
    };
}

static void close_level(yaml_reader *reader, bool is_map) {
    tn_builder *builder = reader->builder;
    level closed = reader->levels[builder->depth];
    if (!tn_close(builder)) return;
    if (is_map && closed.merges) resolve_merge(builder);
    reach_depth(reader, closed.deepest);
    define_anchor(reader, closed.anchor, reader->nodes - closed.nodes_before, closed.deepest - builder->depth);
}

static void take_event(yaml_reader *reader, const yaml_event_t *event) {
    tn_node at = span_between(reader, event->start_mark, event->end_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: add_scalar(reader, event, at); break;
    case YAML_ALIAS_EVENT: add_alias(reader, (const char *)event->data.alias.anchor, at); break;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT: open_level(reader, event, at); break;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT: close_level(reader, event->type == YAML_MAPPING_END_EVENT); break;
    case YAML_DOCUMENT_END_EVENT: tn_map_free(reader->builder->document->allocator, &reader->anchors_by_name); break;
    default: break;
    }
}

static void read_events(yaml_reader *reader) {
    tn_builder *builder = reader->builder;
    uint8_t all_bits = 0;
    for (const char *at = reader->text.start; at < reader->text.end; at++) all_bits |= (uint8_t)*at;
    reader->ascii = all_bits < 0x80;

    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        tn_builder_exhausted(builder);
        return;
    }
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)reader->text.start, tn_piece_length(reader->text));
    for (bool ended = false; !ended && !builder->failed;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            report_problem(reader, &parser);
            break;
        }
        take_event(reader, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    tn_array_free(builder->document->allocator, &reader->anchors);
    tn_map_free(builder->document->allocator, &reader->anchors_by_name);
}

void tn_read_yaml(tn_builder *builder, const tn_source *source) {
    read_events(
        &(yaml_reader){.builder = builder, .text = {source->text, source->text + source->size}, .source = source});
}

void tn_read_yaml_value(tn_builder *builder, tn_node at, tn_piece text) {
    uint32_t before = builder->pending.count;
    at.kind = TN_NODE_NULL;
    yaml_reader reader = {.builder = builder, .text = text, .value_span = at};
    read_events(&reader);
    if (builder->pending.count != before + 1) tn_abandon(builder, at, TN_SYNTAX, "this must be one value");
    // A sheet has many cells, so a limit for each would be no limit.
    if (reader.aliased_nodes) tn_abandon(builder, at, TN_SYNTAX, "aliases work only in YAML files");
}
