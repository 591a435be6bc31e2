// Reading Tiled's XML into elements.
#include "reading.h"

#include <expat.h>

typedef struct reading {
    tn_element_reader base;
    XML_Parser parser;
    tn_element *open[TN_MOST_NESTING + 1]; // a folded tag repeats its parent
    int depth;
    bool is_in_image;
    TN_ARRAY(char) text;
} reading;

static const char *copy(reading *reader, const char *prefix, const char *text, size_t length) {
    size_t start = strlen(prefix);
    char *kept = tn_element_memory(&reader->base, start + length + 1);
    if (!kept) return "";
    memcpy(kept, prefix, start + 1);
    if (length) memcpy(kept + start, text, length);
    return kept;
}

// Expat tells where a tag is, and not its attributes. `tag` moves past the next one's value.
static tn_node next_value_in(const tn_source *source, tn_piece *tag, tn_node otherwise) {
    while (tag->start < tag->end && *tag->start != '"' && *tag->start != '\'') tag->start++;
    if (tag->start >= tag->end) return otherwise;
    tn_piece value = {tag->start + 1, tag->end};
    value.end = tn_piece_find(value, *tag->start);
    tag->start = value.end + 1;
    return tn_span_of(source, value);
}

// Those of an image and of its data belong to what holds the image, as "imagewidth" and "imageencoding".
static const char *attribute_name(reading *reader, const char *name) {
    if (reader->is_in_image && strcmp(name, "source") == 0) return "image";
    if (reader->is_in_image && strcmp(name, "trans") == 0) return "transparentcolor";
    return copy(reader, reader->is_in_image ? "image" : "", name, strlen(name));
}

// The attribute that what lies between these tags becomes, or NULL.
static const char *text_name(const reading *reader, const char *tag) {
    if (strcmp(tag, "data") == 0 || strcmp(tag, "chunk") == 0) return reader->is_in_image ? "imagedata" : "data";
    if (strcmp(tag, "property") == 0 || strcmp(tag, "item") == 0) return "value";
    return strcmp(tag, "text") == 0 ? "text" : NULL;
}

static void open_tag(void *user, const char *name, const char **attributes) {
    reading *reader = user;
    size_t offset = (size_t)XML_GetCurrentByteIndex(reader->parser);
    tn_node at = tn_span(reader->base.source, offset + 1, strlen(name));
    tn_piece tag = {reader->base.source->text + offset,
                    reader->base.source->text + offset + XML_GetCurrentByteCount(reader->parser)};
    if (reader->depth == TN_MOST_NESTING)
        tn_abandon(reader->base.builder, at, TN_PAST_LIMIT, "this nests deeper than the limit of %d levels",
                   TN_MOST_NESTING);
    bool is_image = strcmp(name, "image") == 0;
    bool is_folded = is_image || strcmp(name, "data") == 0 || strcmp(name, "properties") == 0;
    tn_element *element = reader->open[reader->depth];
    if (!is_folded && !reader->base.builder->failed)
        element = tn_add_element(&reader->base, element, copy(reader, "", name, strlen(name)), at);
    if (reader->base.builder->failed) {
        (void)XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    reader->open[++reader->depth] = element;
    reader->is_in_image |= is_image;
    reader->text.count = 0;
    for (; *attributes; attributes += 2) {
        tn_add_attribute(&reader->base, element, attribute_name(reader, attributes[0]),
                         copy(reader, "", attributes[1], strlen(attributes[1])),
                         next_value_in(reader->base.source, &tag, at));
    }
}

static void close_tag(void *user, const char *name) {
    reading *reader = user;
    if (reader->base.builder->failed) return;
    tn_element *element = reader->open[reader->depth--];
    const char *text = reader->text.items;
    const char *key = text_name(reader, name);
    if (key && reader->text.count && tn_piece_length(tn_trim((tn_piece){text, text + reader->text.count})))
        tn_add_attribute(&reader->base, element, key, copy(reader, "", text, reader->text.count), element->at);
    if (strcmp(name, "image") == 0) reader->is_in_image = false;
    reader->text.count = 0;
}

static void take_text(void *user, const char *text, int length) {
    reading *reader = user;
    if (!tn_array_append(reader->base.builder->document->allocator, &reader->text, text, (size_t)length))
        tn_builder_exhausted(reader->base.builder);
}

// Tiled writes none, and they are how a small file asks for a vast one.
// NOLINTNEXTLINE(readability-function-size): expat chose the parameters
static void refuse_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                          const char *base, const char *system_id, const char *public_id, const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id, (void)notation;
    reading *reader = user;
    tn_node at = tn_span(reader->base.source, (size_t)XML_GetCurrentByteIndex(reader->parser), 1);
    tn_abandon(reader->base.builder, at, TN_BAD_MAP, "a map may not declare XML entities, and this one declares '%s'",
               name);
    (void)XML_StopParser(reader->parser, XML_FALSE);
}

void tn_read_xml_elements(const tn_element_reader *base, tn_element *top) {
    reading *reader = &(reading){.base = *base, .open = {top}};
    reader->parser = XML_ParserCreate("UTF-8");
    if (!reader->parser) {
        tn_builder_exhausted(reader->base.builder);
        return;
    }
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, open_tag, close_tag);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetEntityDeclHandler(reader->parser, refuse_entity);
    if (XML_Parse(reader->parser, reader->base.source->text, (int)reader->base.source->size, XML_TRUE) !=
        XML_STATUS_OK) {
        XML_Index index = XML_GetCurrentByteIndex(reader->parser);
        tn_abandon(reader->base.builder, tn_span(reader->base.source, index > 0 ? (size_t)index : 0, 1), TN_SYNTAX,
                   "this is not sound XML: %s", XML_ErrorString(XML_GetErrorCode(reader->parser)));
    }
    XML_ParserFree(reader->parser);
    tn_array_free(reader->base.builder->document->allocator, &reader->text);
}
