// Finding whom to blame, and reporting each mistake once.
#include "checking.h"

#include "base/hash.h"

#include <string.h>

void tn_checker_exhausted(tn_checker *checker) {
    if (checker->status == TN_OUT_OF_MEMORY) return;
    checker->status = tn_fail(&checker->desc->log, TN_OUT_OF_MEMORY, "memory ran out while the content was checked");
}

void *tn_checker_array(tn_checker *checker, size_t count, size_t size) {
    void *items = tn_arena_allocate(&checker->arena, (count + 1) * size);
    if (!items) tn_checker_exhausted(checker);
    return items;
}

bool tn_is_first(tn_checker *checker, uint64_t key) {
    if (tn_map_get(&checker->seen, key)) return false;
    if (tn_map_put(&checker->desc->allocator, &checker->seen, key, 1)) return true;
    tn_checker_exhausted(checker);
    return false;
}

bool tn_scripts_mention(tn_checker *checker, const char *word) {
    enum { ABSENT = 1, PRESENT };
    const tn_catalog *catalog = checker->catalog;
    uint64_t key = tn_hash_mix(tn_hash_string("a word in scripts"), tn_hash_string(word));
    uint32_t known = tn_map_get(&checker->seen, key);
    if (known) return known == PRESENT;
    bool found = false;
    for (uint32_t i = 0; i < catalog->scripts.count && !found; i++) {
        const tn_script_record *script = &catalog->scripts.items[i];
        bool plays = script->kind != TN_TEST_SCRIPT && !catalog->packages.items[script->package].builtin;
        found = plays && strstr((const char *)catalog->data.items + script->source.first, word);
    }
    if (!tn_map_put(&checker->desc->allocator, &checker->seen, key, found ? PRESENT : ABSENT))
        tn_checker_exhausted(checker);
    return found;
}

const void *tn_part_in(const tn_checker *checker, tn_row row, tn_shape shape) {
    const tn_part *part = shape.id ? tn_layout_part(checker->catalog, row.layout, shape) : NULL;
    return part ? checker->catalog->data.items + row.offset + part->offset : NULL;
}

tn_blame tn_blame_for(const tn_checker *checker, const tn_subject *subject, const char *shape, const char *field) {
    const tn_catalog *catalog = checker->catalog;
    const tn_source_map *map = checker->knowledge->sources;
    tn_shape id = tn_find_shape(checker->knowledge, shape);
    const tn_field_record *record = field && id.id ? tn_find_field(checker->knowledge, id, field) : NULL;
    uint32_t index = record ? (uint32_t)(record - catalog->fields.items) : 0;
    tn_blame blame = {.topic = tn_hash_mix(id.id, index)};
    if (!map) return blame;
    const tn_row_source *source = subject->source;
    for (uint32_t state = subject->state; state != TN_NO_STATE; state = catalog->states.items[state].parent) {
        tn_being being = catalog->states.items[state].being;
        const tn_being_record *granter = &catalog->beings.items[being.id];
        if (record ? !tn_range_holds(catalog, granter->written, index) : !tn_part_in(checker, granter->row, id))
            continue;
        source = tn_being_source(map, being);
        break;
    }
    blame.at = tn_locate_value(map, source, id, index);
    return blame;
}

static void quote_line(const tn_source_map *map, tn_diagnostic *diagnostic) {
    const char *text = tn_mapped_text(map, diagnostic->file);
    for (int line = 1; text && line < diagnostic->line; line++) {
        text = strchr(text, '\n');
        if (text) text++;
    }
    diagnostic->source_line = text;
    diagnostic->source_line_size = text ? strcspn(text, "\n") : 0;
}

void tn_report_mistake(tn_checker *checker, tn_blame blame, tn_status status, const char *format, ...) {
    char message[TN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tn_location at = blame.at;
    uint64_t key = tn_hash_mix(tn_hash_string(at.path ? at.path : message), blame.topic);
    key = tn_hash_mix(tn_hash_mix(tn_hash_mix(key, (uint64_t)at.line), (uint64_t)at.column), (uint64_t)status);
    if (!tn_is_first(checker, key)) return;

    const tn_source_map *map = checker->knowledge->sources;
    uint32_t content_format = at.path ? tn_mapped_format(map, at.path) : checker->catalog->game.format;
    bool is_error = blame.is_an_error || tn_format_has(content_format, TN_FORMAT_REFUSES_MISTAKES);
    tn_diagnostic mistake = {.severity = is_error ? TN_ERROR : TN_WARNING,
                             .status = status,
                             .file = at.path,
                             .line = at.line,
                             .column = at.column,
                             .width = 1};
    if (at.path) quote_line(map, &mistake);
    tn_report(&checker->desc->log, mistake, "%s", message);
    if (is_error && !checker->status) checker->status = status;
}
