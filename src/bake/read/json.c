// JSON, with comments and trailing commas. Numbers stay as typed, so none loses a digit.
#include "base/buffer.h"
#include "base/utf8.h"
#include "formats.h"

typedef struct json_reader {
    tn_builder *builder;
    const tn_source *source;
    const char *at;
    bool tiled;
    tn_buffer unescaped;
} json_reader;

static tn_node span_from(const json_reader *reader, const char *start) {
    return tn_span_of(reader->source, (tn_piece){start, reader->at});
}

static const char *describe_found(const char *at) {
    if (*at == '\0') return "the file ends here";
    if (*at == '\'') return "JSON's strings go in double quotes";
    if (strncmp(at, "\xE2\x80\x9C", 3) == 0 || strncmp(at, "\xE2\x80\x9D", 3) == 0) return "this is a curly quote";
    if (strncmp(at, "\xC2\xA0", 2) == 0) return "this is a no-break space";
    return *at == '#' ? "a comment starts with //" : NULL;
}

static bool expected(json_reader *reader, const char *what) {
    const char *found = describe_found(reader->at);
    return tn_abandon(reader->builder, span_from(reader, reader->at), TN_SYNTAX, "expected %s%s%s", what,
                      found ? ", but " : "", found ? found : "");
}

// Moves past spaces and comments, and returns the character after them.
static char peek(json_reader *reader) {
    for (const char *at = reader->at;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t') at++;
        reader->at = at;
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*')) return *at;
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : at + strcspn(at, "\n");
        if (!close) {
            tn_abandon(reader->builder, span_from(reader, at), TN_SYNTAX, "this comment has no closing */");
            return '\0';
        }
        at = at[1] == '*' ? close + 2 : close;
    }
}

// Reads \uXXXX. TN_NOT_UTF8 for anything else.
static uint32_t take_unit(json_reader *reader) {
    if (reader->at[0] != '\\' || reader->at[1] != 'u') return TN_NOT_UTF8;
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int digit = tn_hex_digit(reader->at[i]);
        if (digit < 0) return TN_NOT_UTF8;
        unit = unit << 4 | (uint32_t)digit;
    }
    reader->at += 6;
    return unit;
}

static bool take_escape(json_reader *reader) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *start = reader->at;
    const char *letter = start[1] ? strchr(letters, start[1]) : NULL;
    if (letter) {
        tn_put_bytes(&reader->unescaped, &meanings[letter - letters], 1);
        reader->at += 2;
        return true;
    }
    uint32_t character = take_unit(reader);
    if (character == TN_NOT_UTF8) {
        return tn_abandon(reader->builder, span_from(reader, start), TN_SYNTAX,
                          "JSON has no such escape; write \\\\ for a backslash");
    }
    if (character >= 0xD800 && character <= 0xDFFF) {
        uint32_t low = take_unit(reader);
        if (character > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
            return tn_abandon(reader->builder, span_from(reader, start), TN_ENCODING,
                              "this escape is half of a surrogate pair, and the other half is missing");
        }
        character = 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
    }
    char bytes[4];
    tn_put_bytes(&reader->unescaped, bytes, tn_utf8_encode(character, bytes));
    return true;
}

static bool take_string(json_reader *reader, tn_node *at, tn_piece *text) {
    const char *start = reader->at++;
    tn_buffer_clear(&reader->unescaped);
    bool escaped = false;
    for (;; escaped = true) {
        text->start = reader->at;
        text->end = reader->at += strcspn(reader->at, "\"\\\n");
        if (escaped || *reader->at == '\\') tn_put_bytes(&reader->unescaped, text->start, tn_piece_length(*text));
        if (*reader->at != '\\') break;
        if (!take_escape(reader)) return false;
    }
    if (*reader->at != '"') {
        return tn_abandon(reader->builder, span_from(reader, start), TN_SYNTAX,
                          "this string has no closing quote on its line; write \\n for a line break");
    }
    reader->at++;
    *at = span_from(reader, start);
    at->flags = TN_NODE_QUOTED;
    if (!escaped) return true;
    if (reader->unescaped.status) return tn_builder_exhausted(reader->builder);
    const char *unescaped = reader->unescaped.text.items;
    *text = (tn_piece){unescaped, unescaped + reader->unescaped.text.count};
    return true;
}

static bool is_word_character(char character) {
    return tn_is_digit(character) || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || character == '.' ||
           character == '-' || character == '+' || character == '_';
}

// A number's exact form is for its field to judge, which can say more about it.
static bool read_word(json_reader *reader) {
    const char *start = reader->at;
    while (is_word_character(*reader->at)) reader->at++;
    tn_piece word = {start, reader->at};
    tn_node at = span_from(reader, start);
    if (start == reader->at) return expected(reader, "a value");
    if (tn_piece_is(word, "null")) return tn_add_node(reader->builder, at);
    if (tn_is_digit(start[strspn(start, "+-.")]) || tn_piece_is(word, "true") || tn_piece_is(word, "false")) {
        return tn_add_scalar(reader->builder, at, start, tn_piece_length(word));
    }
    int shown = at.width < 80 ? at.width : 80;
    return tn_abandon(reader->builder, at, TN_SYNTAX,
                      "'%.*s' is not a JSON value; text goes in double quotes, and a number must be finite", shown,
                      start);
}

static bool read_value(json_reader *reader);

// A layer may have millions of cells, which would be too many nodes.
static bool read_layer_data(json_reader *reader) {
    if (peek(reader) != '[') return read_value(reader);
    const char *start = reader->at;
    size_t length = strspn(start + 1, "0123456789, \t\n");
    if (start[1 + length] != ']') return read_value(reader);
    reader->at += length + 2;
    return tn_add_scalar(reader->builder, span_from(reader, start), start + 1, length);
}

static bool read_member(json_reader *reader) {
    tn_builder *builder = reader->builder;
    if (peek(reader) != '"') {
        bool after_digits = tn_is_digit(reader->at[0]) && reader->at[-1] == ',' && tn_is_digit(reader->at[-2]);
        return expected(reader, after_digits ? "a key after the comma; write numbers with a decimal point"
                                             : "a key in double quotes");
    }
    tn_node at = {0};
    tn_piece key = {0};
    if (!take_string(reader, &at, &key) || !tn_add_scalar(builder, at, key.start, tn_piece_length(key))) return false;
    bool is_schema = builder->depth == 1 && tn_piece_is(key, "$schema");
    bool is_data = reader->tiled && tn_piece_is(key, "data");
    if (peek(reader) != ':') return expected(reader, "':' after the key");
    reader->at++;
    if (!(is_data ? read_layer_data(reader) : read_value(reader))) return false;
    if (is_schema) builder->pending.count -= 2;
    return true;
}

static bool read_collection(json_reader *reader) {
    const char *start = reader->at++;
    bool is_map = *start == '{';
    char closer = is_map ? '}' : ']';
    tn_node at = span_from(reader, start);
    if (!(is_map ? tn_open_map(reader->builder, at) : tn_open_list(reader->builder, at))) return false;
    while (peek(reader) != closer) {
        if (!*reader->at) {
            return tn_abandon(reader->builder, at, TN_SYNTAX, "the file ends before this '%c' is closed", *start);
        }
        if (!(is_map ? read_member(reader) : read_value(reader))) return false;
        char next = peek(reader);
        if (next && next != ',' && next != closer) return expected(reader, is_map ? "',' or '}'" : "',' or ']'");
        reader->at += next == ',';
    }
    reader->at++;
    return tn_close(reader->builder);
}

static bool read_value(json_reader *reader) {
    char first = peek(reader);
    if (first == '{' || first == '[') return read_collection(reader);
    if (first != '"') return read_word(reader);
    tn_node at = {0};
    tn_piece text = {0};
    return take_string(reader, &at, &text) && tn_add_scalar(reader->builder, at, text.start, tn_piece_length(text));
}

static void read_file(tn_builder *builder, const tn_source *source, bool tiled) {
    json_reader reader = {builder, source, source->text, tiled, {.allocator = builder->document->allocator}};
    if (peek(&reader) && read_value(&reader) && peek(&reader))
        expected(&reader, "the end of the file, after its one value");
    (void)tn_buffer_finish(&reader.unescaped);
}

void tn_read_json(tn_builder *builder, const tn_source *source) {
    read_file(builder, source, false);
}

void tn_read_tiled_json(tn_builder *builder, const tn_source *source) {
    read_file(builder, source, true);
}
