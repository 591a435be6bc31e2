// Content: the beings, where their values came from, and the lines that wrote them.
#include "inspector.h"

#include "bake/baking.h"
#include "edit/search.h"

enum { LINES_AROUND = 40, LONGEST_LINE = 400 };

int tn_answer_beings(tn_question *question) {
    int64_t first;
    if (!tn_asked_number(question, "first", &first))
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The parameter first is a whole number.");
    const char *search = tn_asked(question, "search");
    int total = 0;
    tn_put(&question->out, "{\"items\": [");
    for (tn_being being = {1}; being.id < question->knowledge->catalog.beings.count; being.id++) {
        const char *name = tn_being_name(question->knowledge, being);
        if (!tn_text_holds(name, search)) continue;
        if (total >= first && total - first < TN_PAGE_LENGTH) {
            tn_put_text_after(&question->out, total > first ? ", " : "", name);
        }
        total++;
    }
    tn_put_format(&question->out, "], \"total\": %d}", total);
    return TN_HTTP_OK;
}

// Knowledge keeps no places, so the files are baked again. False for a game that has none, or while they are broken.
static bool bake_again(const tn_question *question, const char *why, tn_output why_output, const tn_bake_watch *watch) {
    if (!question->inspector->desc.content) return false;
    tn_bake_desc content = *question->inspector->desc.content;
    content.why = why;
    content.why_output = why_output;
    content.progress = (tn_progress){0};
    content.log = tn_log_nowhere();
    tn_knowledge *knowledge = tn_bake_watched(&content, watch);
    bool is_baked = knowledge != NULL;
    tn_knowledge_free(knowledge);
    return is_baked;
}

static void put_child(const tn_json_writer *writer, tn_entity link) {
    (void)link;
    tn_put(writer->out, "\"one of its children\"");
}

// In the form of an explanation, with no history.
static void put_bare_values(tn_buffer *out, const tn_knowledge *knowledge, tn_being being) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_row row = catalog->beings.items[being.id].row;
    tn_range parts = catalog->layouts.items[row.layout].parts;
    tn_json_writer writer = {out, &(tn_dictionary){.catalog = catalog}, put_child, NULL};
    tn_put(out, "\n");
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        tn_part part = catalog->parts.items[i];
        tn_range fields = tn_shape_record_of(knowledge, part.shape)->fields;
        if (!fields.count) tn_put_format(out, "  %s\n", tn_shape_name(knowledge, part.shape));
        for (uint32_t at = fields.first; at < fields.first + fields.count; at++) {
            const tn_field_record *field = &catalog->fields.items[at];
            tn_put_format(out, "  %s.%s = ", tn_shape_name(knowledge, part.shape),
                          tn_catalog_text(catalog, field->name));
            tn_put_json_field(&writer, field, catalog->data.items + row.offset + part.offset + field->offset);
            tn_put(out, "\n");
        }
    }
}

int tn_answer_being(tn_question *question) {
    const char *name = tn_asked(question, "name");
    tn_being being = tn_find_being(question->knowledge, name);
    if (!being.id) return tn_decline(question, TN_HTTP_NOT_FOUND, "There is no such being.");
    tn_buffer why = {.allocator = question->out.allocator};
    bool is_traced = bake_again(question, name, tn_output_into(&why), &(tn_bake_watch){0});
    if (!is_traced) put_bare_values(&why, question->knowledge, being);
    tn_put_text_after(&question->out, "{\"why\": ", tn_buffer_text(&why));
    tn_put_format(&question->out, ", \"traced\": %s}", is_traced ? "true" : "false");
    if (tn_buffer_finish(&why)) question->out.status = TN_OUT_OF_MEMORY;
    return TN_HTTP_OK;
}

typedef struct excerpt {
    tn_buffer *out;
    const char *path;
    int64_t line;
    bool is_found;
} excerpt;

static void put_lines(const excerpt *wanted, const char *text) {
    int64_t first = wanted->line > LINES_AROUND ? wanted->line - LINES_AROUND : 1;
    tn_put_format(wanted->out, "{\"first\": %lld, \"lines\": [", (long long)first);
    for (int64_t line = 1; *text && line - LINES_AROUND <= wanted->line; line++) {
        size_t length = strcspn(text, "\n");
        if (line >= first) {
            char shown[LONGEST_LINE + 1];
            (void)snprintf(shown, sizeof shown, "%.*s", (int)(length < LONGEST_LINE ? length : LONGEST_LINE), text);
            tn_put_text_after(wanted->out, line > first ? ", " : "", shown);
        }
        text += length + (text[length] == '\n');
    }
    tn_put(wanted->out, "]}");
}

// Only what the bake itself read can be shown: no request ever names a file to open.
static void find_source(void *user, const tn_baking *bake) {
    excerpt *wanted = user;
    for (uint32_t i = 0; i < bake->document.sources.count && !wanted->is_found; i++) {
        const tn_source *source = bake->document.sources.items[i];
        wanted->is_found = strcmp(source->path, wanted->path) == 0;
        if (wanted->is_found) put_lines(wanted, source->text);
    }
}

int tn_answer_source(tn_question *question) {
    excerpt wanted = {.out = &question->out, .path = tn_asked(question, "file")};
    if (!tn_asked_number(question, "line", &wanted.line)) {
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The parameter line is a whole number.");
    }
    (void)bake_again(question, NULL, (tn_output){0}, &(tn_bake_watch){.look = find_source, .user = &wanted});
    return wanted.is_found ? TN_HTTP_OK
                           : tn_decline(question, TN_HTTP_NOT_FOUND, "That is not one of the game's files.");
}
