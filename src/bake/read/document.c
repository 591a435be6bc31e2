// The document's texts and places, and diagnostics that point into its files.
#include "document.h"

#include "base/utf8.h"
#include "names/normal_form.h"
#include "source.h"

// More of a line than a diagnostic can show after its caret. A whole file may be one line.
enum { MOST_SHOWN_BYTES = 1024 };

const tn_node *tn_node_find(const tn_node *map, const char *key) {
    if (!map || map->kind != TN_NODE_MAP) return NULL;
    for (uint32_t i = 0; i < map->children->count; i++) {
        if (tn_node_is(tn_node_key(map, i), key)) return tn_node_value(map, i);
    }
    return NULL;
}

void tn_document_free(tn_document *document) {
    for (uint32_t i = 0; i < document->sources.count; i++) {
        const tn_source *source = document->sources.items[i];
        tn_release(document->allocator, source->block, source->block_size);
    }
    tn_array_free(document->allocator, &document->sources);
    tn_array_free(document->allocator, &document->key_notes);
    tn_array_free(document->allocator, &document->properties);
    tn_map_free(document->allocator, &document->properties_by_place);
    tn_interner_free(document->allocator, &document->interner);
    tn_arena_free(&document->arena);
    memset((void *)document->recent_spellings, 0, sizeof document->recent_spellings);
}

void *tn_document_allocate(tn_document *document, size_t size) {
    document->arena.allocator = document->allocator;
    void *block = tn_arena_allocate(&document->arena, tn_align_up(size, sizeof(void *)));
    if (!block) tn_document_exhausted(document);
    return block;
}

// Most of a file is the same few keys again and again, and those share one copy, and so one look-up of their id.
const tn_spelling *tn_spell(tn_document *document, const char *text, size_t length) {
    size_t guess = length ? (uint8_t)text[0] * 31U + (uint8_t)text[length - 1] * 7U + length : 0;
    const tn_spelling **recent = &document->recent_spellings[guess % TN_COUNT_OF(document->recent_spellings)];
    if (*recent && (*recent)->length == length && (!length || memcmp((*recent)->text, text, length) == 0))
        return *recent;
    tn_spelling *spelling = tn_document_allocate(document, sizeof *spelling + length + 2);
    if (!spelling) return NULL;
    spelling->length = (uint32_t)length;
    if (length) memcpy(spelling->text, text, length);
    return *recent = spelling;
}

// A text in which nothing joins is left alone, although its normal form may swap a character or split it in two. Saves
// hold such names as they were typed, and a tile's character must stay one.
const tn_spelling *tn_spell_joined(tn_document *document, const char *text, size_t length) {
    if (!tn_may_compose(text, length)) return tn_spell(document, text, length);
    tn_buffer joined = {.allocator = document->allocator};
    tn_put_normal_form(&joined, text, length, TN_COMPOSED);
    uint32_t joined_length = joined.text.count;
    bool joins = tn_utf8_count(tn_buffer_text(&joined), joined_length) < tn_utf8_count(text, length);
    tn_spelling *spelling =
        joins ? tn_document_allocate(document, sizeof *spelling + joined_length + length + 2) : NULL;
    if (spelling) {
        spelling->length = joined_length;
        memcpy(spelling->text, tn_buffer_text(&joined), joined_length);
        memcpy(spelling->text + joined_length + 1, text, length);
    }
    if (tn_buffer_finish(&joined) == TN_OK) return joins ? spelling : tn_spell(document, text, length);
    tn_document_exhausted(document);
    return NULL;
}

bool tn_same_normal_form(tn_document *document, tn_piece one, tn_piece other) {
    tn_buffer both = {.allocator = document->allocator};
    tn_put_normal_form(&both, one.start, tn_piece_length(one), TN_COMPOSED);
    size_t half = both.text.count;
    tn_put_normal_form(&both, other.start, tn_piece_length(other), TN_COMPOSED);
    const char *text = tn_buffer_text(&both);
    bool is_same = both.text.count == 2 * half && memcmp(text, text + half, half) == 0;
    return tn_buffer_finish(&both) == TN_OK ? is_same : tn_document_exhausted(document);
}

uint32_t tn_intern_spelling(tn_document *document, const tn_spelling *spelling) {
    uint32_t id = tn_intern(document->allocator, &document->interner, spelling->text, spelling->length);
    if (id == TN_NOT_INTERNED) return tn_document_exhausted(document);
    return ((tn_spelling *)spelling)->known_id = id;
}

const tn_source *tn_source_of(const tn_document *document, tn_place place) {
    uint32_t low = 0;
    uint32_t high = document->sources.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (document->sources.items[middle]->start <= place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? document->sources.items[low - 1] : NULL;
}

tn_location tn_locate(const tn_document *document, tn_place place) {
    const tn_source *source = tn_source_of(document, place);
    if (!source) return (tn_location){0};
    tn_line_mark here = tn_line_mark_at(source, place - source->start);
    return (tn_location){source->path, (int)here.line, (int)here.column};
}

static void point_at(const tn_source *source, const tn_node *node, tn_diagnostic *diagnostic) {
    size_t offset = node->place - source->start < source->size ? node->place - source->start : source->size;
    tn_line_mark here = tn_line_mark_at(source, offset);
    size_t rest = 0;
    while (rest < MOST_SHOWN_BYTES && offset + rest < source->size && source->text[offset + rest] != '\n') rest++;
    diagnostic->file = source->path;
    diagnostic->line = (int)here.line;
    diagnostic->column = (int)here.column;
    diagnostic->width = (int)tn_utf8_count(source->text + offset, node->width < rest ? node->width : rest);
    diagnostic->source_line = source->text + here.line_start;
    diagnostic->source_line_size = offset - here.line_start + rest;
}

tn_status tn_report_at(tn_document *document, const tn_node *node, tn_severity severity, tn_status status,
                       const char *format, va_list arguments) {
    tn_diagnostic diagnostic = {.severity = severity, .status = status};
    const tn_source *source = node ? tn_source_of(document, node->place) : NULL;
    if (source) point_at(source, node, &diagnostic);
    if (severity == TN_ERROR) document->error_count++;
    return tn_report_list(&document->log, diagnostic, format, arguments);
}

tn_status tn_error_at(tn_document *document, const tn_node *node, tn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_report_at(document, node, TN_ERROR, status, format, arguments);
    va_end(arguments);
    return status;
}

tn_status tn_warn_at(tn_document *document, const tn_node *node, tn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_report_at(document, node, TN_WARNING, status, format, arguments);
    va_end(arguments);
    return status;
}

bool tn_document_exhausted(tn_document *document) {
    if (!document->out_of_memory) tn_error_at(document, NULL, TN_OUT_OF_MEMORY, "out of memory while baking content");
    document->out_of_memory = true;
    return false;
}
