// Baking a few files, and saying what should come of it.
#include "trial.h"

#include "bake/source_map/source_map.h"
#include "base/file.h"
#include "knowledge/knowledge.h"
#include "knowledge/pack/format.h"
#include "knowledge/value.h"

#include <tenet/kit.h>
#include <tenet/pack.h>
#include <tenet/script.h>

#include <stdlib.h>
#include <unistd.h>

enum { MOST_PATHS = 64, LONGEST_PATH = 128, LONGEST_LINE = 1024 };

static const tn_allocator heap = {0};

// ---- Baking ----

typedef struct path_list {
    char names[MOST_PATHS][LONGEST_PATH];
    const char *items[MOST_PATHS];
    int count;
} path_list;

static void note_path(path_list *given, const char *path) {
    int length = (int)strcspn(path, "/");
    if (strncmp(path, "./", 2) == 0) return;
    assert_true(given->count < MOST_PATHS);
    char *name = given->names[given->count];
    (void)snprintf(name, LONGEST_PATH, "%.*s", length, path);
    for (int i = 0; i < given->count; i++) {
        if (strcmp(given->names[i], name) == 0) return;
    }
    given->items[given->count++] = name;
}

// With no sync, which is most of what a small bake would cost.
static void write_file(const char *path, const char *text, size_t size) {
    tn_log log = tn_log_to(stderr);
    const char *slash = strrchr(path, '/');
    char folder[LONGEST_LINE];
    (void)snprintf(folder, sizeof folder, "./%.*s", slash ? (int)(slash - path) : 0, path);
    assert_int_equal(tn_fs_make_folders(NULL, &heap, &log, folder), TN_OK);
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(text, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

static void write_files(const char *files, path_list *given) {
    while (*files) {
        char path[LONGEST_PATH];
        assert_memory_equal(files, "== ", 3);
        const char *line_end = files + strcspn(files, "\n");
        const char *next = strstr(line_end, "\n== ");
        next = next ? next + 1 : line_end + strlen(line_end);
        (void)snprintf(path, sizeof path, "%.*s", (int)(line_end - files - 3), files + 3);
        write_file(path, line_end + 1, (size_t)(next - line_end - 1));
        note_path(given, path);
        files = next;
    }
    for (int i = 0; i < given->count; i++) {
        char path[2 * LONGEST_PATH];
        char text[2 * LONGEST_PATH];
        (void)snprintf(path, sizeof path, "%s/tenet.yaml", given->items[i]);
        (void)snprintf(text, sizeof text, "name: %s\n", given->items[i]);
        if (tn_fs_kind(NULL, given->items[i]) == TN_PATH_FOLDER && tn_fs_kind(NULL, path) == TN_PATH_MISSING) {
            write_file(path, text, strlen(text));
        }
    }
}

char *shown_by(const tn_knowledge *knowledge) {
    gathered document = {0};
    assert_non_null(knowledge);
    assert_int_equal(tn_write_content(knowledge, output_into(&document)), TN_OK);
    return document.text;
}

static void check_pack(const tn_knowledge *knowledge) {
    tn_bytes pack = {0};
    assert_int_equal(tn_make_pack(&knowledge->catalog, &pack), TN_OK);
    tn_knowledge *loaded =
        tn_load_pack(&(tn_pack_desc){.bytes = pack.items, .size = pack.count, .log = tn_log_to(stderr)});
    char *before = shown_by(knowledge);
    char *after = shown_by(loaded);
    assert_string_equal(after, before);
    free(before);
    free(after);
    tn_knowledge_free(loaded);
    tn_array_free(&heap, &pack);
}

static void check_located(const tn_knowledge *mapped, tn_row row, const tn_row_source *source) {
    const tn_catalog *catalog = &mapped->catalog;
    tn_range parts = catalog->layouts.items[row.layout].parts;
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        tn_shape shape = catalog->parts.items[i].shape;
        tn_range fields = tn_shape_record_of(mapped, shape)->fields;
        for (uint32_t field = fields.first; field < fields.first + fields.count; field++)
            assert_non_null(tn_locate_value(mapped->sources, source, shape, field).path);
    }
}

// The same files with a source map make the same pack, and each of their values has a place.
static void check_source_map(const tn_knowledge *knowledge, tn_bake_desc desc) {
    desc.why = NULL;
    desc.progress = (tn_progress){0};
    desc.log = tn_log_nowhere();
    desc.keep_sources = true;
    tn_knowledge *mapped = tn_bake(&desc);
    assert_non_null(mapped);
    const tn_catalog *catalog = &mapped->catalog;
    tn_bytes packs[2] = {0};
    assert_int_equal(tn_make_pack(&knowledge->catalog, &packs[0]), TN_OK);
    assert_int_equal(tn_make_pack(catalog, &packs[1]), TN_OK);
    assert_int_equal(packs[0].count, packs[1].count);
    assert_memory_equal(packs[0].items, packs[1].items, packs[0].count);
    for (tn_being being = {1}; being.id < catalog->beings.count; being.id++)
        check_located(mapped, catalog->beings.items[being.id].row, tn_being_source(mapped->sources, being));
    for (uint32_t i = 0; i < catalog->placements.count; i++)
        check_located(mapped, catalog->placements.items[i].row, tn_placement_source(mapped->sources, i));
    tn_array_free(&heap, &packs[0]);
    tn_array_free(&heap, &packs[1]);
    tn_knowledge_free(mapped);
}

static trial *bake(tn_bake_desc desc) {
    trial *tried = calloc(1, sizeof *tried);
    assert_non_null(tried);
    desc.log = log_into(&tried->said);
    const tn_format_reader *lua = tn_lua_reader();
    desc.readers = &lua;
    desc.reader_count = 1;
    if (!desc.builtins) desc.builtins = tn_kit_packages(&desc.builtin_count);
    tried->knowledge = tn_bake(&desc);
    assert_int_equal(tried->knowledge == NULL, tried->said.errors > 0);
    if (tried->knowledge) check_pack(tried->knowledge);
    if (tried->knowledge) check_source_map(tried->knowledge, desc);
    return tried;
}

trial *try_with(const char *files, tn_bake_desc desc) {
    char folder[] = "trial.XXXXXX";
    path_list given = {0};
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    write_files(files, &given);
    if (!desc.paths) desc.path_count = given.count;
    if (!desc.paths) desc.paths = given.items;
    trial *tried = bake(desc);
    assert_int_equal(chdir(".."), 0);
    return tried;
}

trial *try_bytes(const char *path, const void *bytes, size_t size) {
    return bake((tn_bake_desc){.files = &(tn_memory_file){path, bytes, size}, .file_count = 1});
}

void end_trial(trial *tried) {
    tn_knowledge_free(tried->knowledge);
    free(tried);
}

// ---- Checking ----

static bool take_line(const char **text, char line[LONGEST_LINE]) {
    int length = (int)strcspn(*text, "\n");
    (void)snprintf(line, LONGEST_LINE, "%.*s", length, *text);
    *text += length + ((*text)[length] == '\n');
    return length > 0;
}

// Ends `text` at the first `mark`, and returns what followed that. NULL when there is none.
static char *cut_at(char *text, const char *mark) {
    char *found = strstr(text, mark);
    if (!found) return NULL;
    *found = '\0';
    return found + strlen(mark);
}

static void print_said(const trial *tried) {
    for (int i = 0; i < tried->said.count; i++) {
        const heard_diagnostic *said = &tried->said.items[i];
        print_error("  said: %s:%d %s: %s\n", said->file, said->line, tn_status_code(said->status), said->message);
    }
}

static bool is_as_expected(const heard_diagnostic *said, char *expected) {
    char heading[LONGEST_LINE];
    (void)snprintf(heading, sizeof heading, "%s:%d %s %s", said->file, said->line,
                   said->severity == TN_ERROR ? "error" : "warning", tn_status_code(said->status));
    const char *message = said->message;
    for (char *words = cut_at(expected, ": "); words && message;) {
        char *more = cut_at(words, " ... ");
        message = strstr(message, words);
        words = more;
    }
    return message && strcmp(heading, expected) == 0;
}

void check_said(const trial *tried, const char *expected, const char *file, int line) {
    char wanted[LONGEST_LINE];
    int count = 0;
    bool same = true;
    for (const char *rest = expected; take_line(&rest, wanted); count++) {
        same = same && count < tried->said.count && is_as_expected(&tried->said.items[count], wanted);
    }
    if (same && count == tried->said.count) return;
    print_error("  expected: %s\n", expected);
    print_said(tried);
    _fail(file, line);
}

static const tn_row *row_named(const tn_knowledge *knowledge, char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    const char *placed = cut_at(name, "/");
    tn_being being = tn_find_being(knowledge, name);
    if (!placed) return being.id ? &catalog->beings.items[being.id].row : NULL;
    tn_range group = catalog->scenes.items[tn_find_scene(knowledge, name).id].placements;
    for (uint32_t i = 0; i < group.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[group.first + i];
        if (strcmp(tn_catalog_text(catalog, placement->name), placed) == 0) return &placement->row;
    }
    return NULL;
}

static void put_link(const tn_value_printer *printer, tn_entity link) {
    static const char *const scopes[] = {"", "child", "sibling", "owner"};
    tn_put_format(printer->out, "%s %u", scopes[link.bits >> 32], (uint32_t)link.bits);
}

static void put_value(tn_buffer *out, const tn_knowledge *knowledge, char *path) {
    const tn_catalog *catalog = &knowledge->catalog;
    char *aspect = cut_at(path, ".");
    assert_non_null(aspect);
    const char *field_name = cut_at(aspect, ".");
    const tn_row *row = row_named(knowledge, path);
    tn_shape shape = tn_find_shape(knowledge, aspect);
    const tn_part *part = row && shape.id ? tn_layout_part(catalog, row->layout, shape) : NULL;
    if (!part) {
        tn_put(out, row ? "none" : "nobody");
        return;
    }
    tn_value_printer printer = {out, &(tn_dictionary){.catalog = catalog}, put_link, NULL, false};
    const uint8_t *value = catalog->data.items + row->offset + part->offset;
    const tn_field_record *field = field_name ? tn_find_field(knowledge, shape, field_name) : NULL;
    if (field) tn_put_json_field(&printer, field, value + field->offset);
    if (!field_name) tn_put_json_shape(&printer, shape, value);
}

void check_values(const trial *tried, const char *expected, const char *file, int line) {
    if (!tried->knowledge) print_said(tried);
    _assert_true(tried->knowledge != NULL, "the files bake", file, line);
    char wanted[LONGEST_LINE];
    while (take_line(&expected, wanted)) {
        tn_buffer found = {.allocator = &heap};
        char path[LONGEST_LINE];
        memcpy(path, wanted, sizeof path);
        assert_non_null(cut_at(path, " = "));
        tn_put_format(&found, "%s = ", path);
        put_value(&found, tried->knowledge, path);
        _assert_string_equal(tn_buffer_text(&found), wanted, file, line);
        (void)tn_buffer_finish(&found);
    }
}

void check_trial(const char *files, const char *said, const char *values, const char *file, int line) {
    trial *tried = try_files(files);
    check_said(tried, said, file, line);
    if (values) check_values(tried, values, file, line);
    if (!values) _assert_true(tried->knowledge == NULL, "the files are refused", file, line);
    end_trial(tried);
}
