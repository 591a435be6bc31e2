// Content: the beings, where their values came from, and the lines that wrote them.
#include "inspector.h"

#include "edit/search.h"

enum { LINES_AROUND = 40 };

int tn_answer_beings(tn_question *question) {
    int64_t first;
    if (!tn_asked_number(question, "first", &first))
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The parameter first is a whole number.");
    const char *search = tn_asked(question, "search");
    int total = 0;
    tn_json *json = &question->json;
    tn_json_begin_object(json, NULL);
    tn_json_begin_array(json, "items");
    for (tn_being being = {1}; being.id < question->knowledge->catalog.beings.count; being.id++) {
        const char *name = tn_being_name(question->knowledge, being);
        if (!tn_text_holds(name, search)) continue;
        if (total >= first && total - first < TN_PAGE_LENGTH) tn_json_string(json, NULL, name);
        total++;
    }
    tn_json_end_array(json);
    tn_json_integer(json, "total", total);
    tn_json_end_object(json);
    return TN_HTTP_OK;
}

static const tn_knowledge *mapped_knowledge(const tn_question *question) {
    return tn_mapped_knowledge(&question->inspector->stand_in, question->runtime, tn_log_nowhere());
}

// A stand-in may have read files that the game has not, and the lines of another value would mislead.
static bool agrees(const tn_knowledge *mapped, tn_being being, const tn_buffer *running_values) {
    tn_buffer values = {.allocator = running_values->allocator};
    tn_put_being_values(&values, mapped, being);
    bool is_same = strcmp(tn_buffer_text(&values), tn_buffer_text(running_values)) == 0;
    return tn_buffer_finish(&values) == TN_OK && is_same;
}

int tn_answer_being(tn_question *question) {
    const char *name = tn_asked(question, "name");
    tn_being being = tn_find_being(question->knowledge, name);
    if (!being.id) return tn_decline(question, TN_HTTP_NOT_FOUND, "There is no such being.");
    tn_buffer why = {.allocator = question->out.allocator};
    tn_put_being_values(&why, question->knowledge, being);
    const tn_knowledge *mapped = mapped_knowledge(question);
    tn_being twin = mapped ? tn_find_being(mapped, name) : (tn_being){0};
    bool is_traced = twin.id && agrees(mapped, twin, &why);
    if (is_traced) {
        tn_buffer_clear(&why);
        tn_explain_being(&why, mapped, twin);
    }
    tn_json_begin_object(&question->json, NULL);
    tn_json_built_string(&question->json, "why", &why);
    tn_json_bool(&question->json, "traced", is_traced);
    tn_json_end_object(&question->json);
    return TN_HTTP_OK;
}

static void put_lines(tn_json *json, const char *text, int64_t wanted) {
    int64_t first = wanted > LINES_AROUND ? wanted - LINES_AROUND : 1;
    tn_json_begin_object(json, NULL);
    tn_json_integer(json, "first", first);
    tn_json_begin_array(json, "lines");
    for (int64_t line = 1; *text && line - LINES_AROUND <= wanted; line++) {
        size_t length = strcspn(text, "\n");
        if (line >= first) {
            char shown[TN_LONGEST_LINE + 1];
            (void)snprintf(shown, sizeof shown, "%.*s", (int)(length < TN_LONGEST_LINE ? length : TN_LONGEST_LINE),
                           text);
            tn_json_string(json, NULL, shown);
        }
        text += length + (text[length] == '\n');
    }
    tn_json_end_array(json);
    tn_json_end_object(json);
}

// Only what the bake itself read can be shown: no request ever names a file to open.
int tn_answer_source(tn_question *question) {
    int64_t line;
    if (!tn_asked_number(question, "line", &line)) {
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The parameter line is a whole number.");
    }
    const tn_knowledge *mapped = mapped_knowledge(question);
    const char *text = mapped ? tn_mapped_text(mapped->sources, tn_asked(question, "file")) : NULL;
    if (!text) return tn_decline(question, TN_HTTP_NOT_FOUND, "That is not one of the game's files.");
    put_lines(&question->json, text, line);
    return TN_HTTP_OK;
}
