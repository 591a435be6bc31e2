// .prefab files: `[name : prototype]`, then `Aspect.field = value` lines.
#include "base/number.h"
#include "flat.h"

typedef struct prefab_reader {
    tn_builder *builder;
    const tn_source *source;
    tn_settings settings;
    tn_node name; // of the being whose lines these are; a null before the first, or after a broken heading
    bool any_heading;
} prefab_reader;

static tn_node span(const prefab_reader *reader, tn_piece piece) {
    return tn_span_of(reader->source, piece);
}

static tn_node scalar(prefab_reader *reader, tn_piece piece) {
    return tn_make_piece(reader->builder, span(reader, piece), piece);
}

static bool is_blank_or_comment(tn_piece text) {
    text = tn_trim(text);
    return text.start == text.end || *text.start == '#' || *text.start == ';';
}

static void end_being(prefab_reader *reader) {
    if (reader->name.kind != TN_NODE_SCALAR) return;
    tn_add_node(reader->builder, reader->name);
    tn_add_settings(reader->builder, &reader->settings, reader->name);
    reader->name = (tn_node){0};
}

static void read_heading(prefab_reader *reader, tn_piece line) {
    tn_builder *builder = reader->builder;
    end_being(reader);
    reader->any_heading = true;
    const char *close = tn_piece_find(line, ']');
    while (close < line.end && !is_blank_or_comment((tn_piece){close + 1, line.end})) {
        close = tn_piece_find((tn_piece){close + 1, line.end}, ']');
    }
    const char *colon = tn_piece_find((tn_piece){line.start, close}, ':');
    tn_piece name = tn_trim((tn_piece){line.start + 1, colon});
    tn_piece prototype = tn_trim((tn_piece){colon + (colon < close), close});
    if (close == line.end || name.start == name.end || (colon < close && prototype.start == prototype.end)) {
        tn_complain(builder, span(reader, line), TN_SYNTAX, "a being starts with [name] or [name : prototype]");
        return;
    }
    reader->name = scalar(reader, name);
    if (colon == close) return;
    tn_node at = span(reader, prototype);
    tn_note_setting(builder, &reader->settings, tn_make_piece(builder, at, tn_piece_of("$prototype")), (tn_node){0},
                    tn_make_typed_value(builder, at, prototype));
}

static bool is_number(tn_piece text) {
    float number;
    return tn_parse_float(text.start, tn_piece_length(text), &number) != TN_NOT_A_NUMBER;
}

// Whether the text is plainly whole, so that what follows cannot be more of it.
static bool is_complete(tn_piece text) {
    static const char pairs[][2] = {{'"', '"'}, {'\'', '\''}, {'[', ']'}, {'{', '}'}};
    for (size_t i = 0; i < TN_COUNT_OF(pairs); i++) {
        if (*text.start == pairs[i][0]) return tn_piece_length(text) >= 2 && text.end[-1] == pairs[i][1];
    }
    return is_number(text) || tn_piece_is(text, "true") || tn_piece_is(text, "false");
}

// Only whole lines are comments, so that "Room #5" is text. People add them after values anyway: after a number or a
// closing quote that is certain, and after other text it is worth a warning.
static tn_piece without_comment(prefab_reader *reader, tn_piece value) {
    const char *doubtful = NULL;
    for (const char *at = value.start + 1; at < value.end; at++) {
        if ((*at != '#' && *at != ';') || (at[-1] != ' ' && at[-1] != '\t')) continue;
        tn_piece before = tn_trim((tn_piece){value.start, at});
        tn_piece after = tn_trim((tn_piece){at + 1, value.end});
        bool goes_on_as_list = *at == ';' && after.start < after.end && strchr("0123456789-", *after.start);
        if (goes_on_as_list) return value;
        if (is_complete(before)) return before;
        if (!doubtful && after.start > at + 1) doubtful = at;
        if (!strchr("\"'[{", *value.start)) break;
    }
    if (doubtful && !is_complete(value)) {
        tn_node at = span(reader, (tn_piece){doubtful, value.end});
        tn_warn_at(reader->builder->document, &at, TN_AMBIGUOUS_VALUE,
                   "this is read as part of the value; give a comment a line of its own, or put the value in quotes");
    }
    return value;
}

static void read_setting(prefab_reader *reader, tn_piece line) {
    tn_builder *builder = reader->builder;
    const char *equals = tn_piece_find(line, '=');
    tn_piece name = tn_trim((tn_piece){line.start, equals});
    const char *dot = tn_piece_find(name, '.');
    tn_piece key = tn_trim((tn_piece){name.start, dot});
    tn_piece field = tn_trim((tn_piece){dot + (dot < name.end), name.end});
    if (equals == line.end || key.start == key.end || (dot < name.end && field.start == field.end)) {
        tn_complain(builder, span(reader, line), TN_SYNTAX,
                    "expected 'Aspect.field = value', a [name], or a comment that starts with # or ;");
        return;
    }
    if (!reader->any_heading) {
        tn_complain(builder, span(reader, name), TN_SYNTAX, "this belongs to no being; put a [name] line before it");
    }
    if (reader->name.kind != TN_NODE_SCALAR) return;

    tn_piece text = tn_trim((tn_piece){equals + 1, line.end});
    if (text.start < text.end) text = without_comment(reader, text);
    tn_node value = span(reader, text);
    if (text.start < text.end) value = tn_make_typed_value(builder, value, text);
    if (dot == name.end && *key.start != '$' && value.kind != TN_NODE_MAP && !tn_piece_is(text, "$remove")) {
        tn_complain(builder, span(reader, name), TN_SYNTAX, "expected 'Aspect.field' before the '=', with a dot");
        return;
    }
    tn_note_setting(builder, &reader->settings, scalar(reader, key),
                    dot < name.end ? scalar(reader, field) : (tn_node){0}, value);
}

void tn_read_prefab(tn_builder *builder, const tn_source *source) {
    prefab_reader reader = {.builder = builder, .source = source};
    tn_node start = tn_span(source, 0, 0);
    tn_open_map(builder, start);
    tn_add_word(builder, start, "beings");
    tn_open_map(builder, start);
    for (tn_piece rest = {source->text, source->text + source->size}; rest.start < rest.end && !builder->failed;) {
        const char *end = tn_piece_find(rest, '\n');
        tn_piece line = tn_trim((tn_piece){rest.start, end});
        rest.start = end + (end < rest.end);
        if (is_blank_or_comment(line)) continue;
        if (*line.start == '[') {
            read_heading(&reader, line);
        } else {
            read_setting(&reader, line);
        }
    }
    end_being(&reader);
    tn_close(builder);
    tn_close(builder);
    tn_settings_free(builder->document->allocator, &reader.settings);
}
