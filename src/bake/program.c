// What a program declares in C, as a package.
#include "program.h"

#include "base/file.h"
#include "base/json.h"
#include "knowledge/knowledge.h"
#include "knowledge/value.h"

enum { MANIFEST, CONTENT, FILE_COUNT };
static const char paths[FILE_COUNT][24] = {"tenet.yaml", "content/program.json"};

static void put_controls(tn_json *json, const char *key, const tn_catalog *catalog, const tn_text *names,
                         uint32_t count) {
    if (!count) return;
    tn_json_begin_object(tn_json_line(json), key);
    for (uint32_t i = 0; i < count; i++) tn_put(tn_json_value(json, tn_catalog_text(catalog, names[i])), "[]");
    tn_json_end_object(json);
}

static void put_manifest(tn_buffer *out, const tn_catalog *catalog) {
    tn_json json = {.out = out};
    tn_put(out, "# Written by tn_write_program_package, from what the program declares in C.\n");
    tn_json_begin_object(&json, NULL);
    tn_json_string(tn_json_line(&json), "name", "program");
    put_controls(&json, "input", catalog, catalog->actions.items, catalog->actions.count);
    put_controls(&json, "axes", catalog, catalog->axes.items, catalog->axes.count);
    tn_json_end_object(tn_json_last_line(&json));
    tn_put(out, "\n");
}

// ---- Values that C can hold, and content cannot ----

typedef struct value_check {
    const tn_log *log;
    const char *giver, *shape; // a being's name, or "the default"
    tn_status status;
} value_check;

static const char *flaw_of(const tn_field_record *field, const uint8_t *at) {
    if (tn_field_has(field, TN_HAS_CHARACTERS))
        return memchr(at, 0, field->size) ? NULL : "a text with no room for its zero";
    if (!tn_field_has(field, TN_HAS_BOUNDS) || tn_field_has(field, TN_IS_WHOLE)) return NULL;
    tn_value value = tn_read_value(field, at);
    bool is_finite = field->type != TN_PRECISE || isfinite(value.precise);
    for (size_t i = 0; field->type != TN_PRECISE && i < field->size / sizeof(float); i++)
        is_finite = is_finite && isfinite(value.axes[i]);
    return is_finite ? NULL : "a number that is not finite";
}

static void check_declared_value(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    value_check *check = walk->user;
    const char *flaw = check->status ? NULL : flaw_of(field, walk->bytes + offset);
    if (!flaw) return;
    check->status = tn_fail(check->log, TN_STRUCT_MISMATCH, "%s gives %s.%s %s, which content cannot hold",
                            check->giver, check->shape, tn_catalog_text(walk->catalog, field->name), flaw);
}

static void check_declared_struct(value_check *check, const tn_catalog *catalog, tn_shape shape, uint32_t offset) {
    check->shape = tn_catalog_text(catalog, catalog->shapes.items[shape.id].name);
    tn_walk_shape(&(tn_walk){catalog, check_declared_value, catalog->data.items + offset, check}, shape, 0);
}

static tn_status check_declared_values(const tn_catalog *catalog, const tn_log *log) {
    value_check check = {.log = log, .giver = "the default"};
    for (tn_shape shape = {1}; shape.id < catalog->shapes.count; shape.id++)
        check_declared_struct(&check, catalog, shape, catalog->shapes.items[shape.id].defaults);
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        tn_row row = catalog->beings.items[id].row;
        tn_range parts = catalog->layouts.items[row.layout].parts;
        check.giver = tn_catalog_text(catalog, catalog->beings.items[id].name);
        for (uint32_t i = 0; i < parts.count; i++) {
            tn_part part = catalog->parts.items[parts.first + i];
            check_declared_struct(&check, catalog, part.shape, row.offset + part.offset);
        }
    }
    return check.status;
}

// ---- The package ----

// The caller finishes each of `files`, whatever happens.
static tn_status spell_package(tn_fit_desc program, tn_buffer *files) {
    program.base = NULL;
    program.watched = (tn_types){{NULL}}; // that needs the game's signals
    tn_knowledge *declared = tn_fit_knowledge(&program);
    if (!declared || check_declared_values(&declared->catalog, &program.log)) {
        tn_knowledge_free(declared);
        return TN_STRUCT_MISMATCH;
    }
    put_manifest(&files[MANIFEST], &declared->catalog);
    bool is_whole = !tn_write_content(declared, tn_output_into(&files[CONTENT])) && !files[MANIFEST].status;
    tn_knowledge_free(declared);
    return is_whole ? TN_OK
                    : tn_fail(&program.log, TN_OUT_OF_MEMORY, "memory ran out while the program's package was made");
}

tn_status tn_write_program_package(const tn_fit_desc *program, const char *folder) {
    if (!program) return TN_BAD_ARGUMENT;
    if (!folder || !*folder) return tn_fail(&program->log, TN_BAD_ARGUMENT, "tn_write_program_package needs a folder");
    const tn_allocator *allocator = &program->allocator;
    tn_buffer files[FILE_COUNT] = {{.allocator = allocator}, {.allocator = allocator}};
    tn_status status = spell_package(*program, files);
    for (int i = 0; i < FILE_COUNT; i++) {
        tn_buffer path = {.allocator = allocator};
        tn_put_format(&path, "%s/%s", folder, paths[i]);
        if (!status && path.status)
            status = tn_fail(&program->log, path.status, "memory ran out while a path was made");
        if (!status)
            status = tn_fs_update(NULL, allocator, &program->log, tn_buffer_text(&path), files[i].text.items,
                                  files[i].text.count);
        (void)tn_buffer_finish(&path);
        (void)tn_buffer_finish(&files[i]);
    }
    return status;
}

static tn_knowledge *bake_beside(tn_bake_desc desc, const tn_buffer *texts, tn_baker *bake) {
    tn_memory_file files[FILE_COUNT];
    for (int i = 0; i < FILE_COUNT; i++)
        files[i] = (tn_memory_file){paths[i], texts[i].text.items, texts[i].text.count};
    TN_ARRAY(tn_builtin_package) builtins = {0};
    tn_knowledge *knowledge = NULL;
    if (tn_array_append(&desc.allocator, &builtins, desc.builtins, (size_t)desc.builtin_count) &&
        tn_array_push(&desc.allocator, &builtins, ((tn_builtin_package){"program", files, FILE_COUNT}))) {
        desc.builtins = builtins.items;
        desc.builtin_count++;
        knowledge = bake(&desc);
    } else {
        tn_fail(&desc.log, TN_OUT_OF_MEMORY, "memory ran out while the program's package was made");
    }
    tn_array_free(&desc.allocator, &builtins);
    return knowledge;
}

tn_knowledge *tn_bake_with_program(const tn_bake_desc *desc, tn_baker *bake) {
    tn_fit_desc program = *desc->program;
    program.allocator = desc->allocator;
    program.log = desc->log;
    tn_buffer texts[FILE_COUNT] = {{.allocator = &desc->allocator}, {.allocator = &desc->allocator}};
    tn_knowledge *baked = spell_package(program, texts) ? NULL : bake_beside(*desc, texts, bake);
    for (int i = 0; i < FILE_COUNT; i++) (void)tn_buffer_finish(&texts[i]);
    program.base = baked;
    tn_knowledge *fitted = baked ? tn_fit_knowledge(&program) : NULL;
    if (fitted) {
        // The bake has all that the program declares, so the fit changes no id that the source map goes by.
        fitted->sources = baked->sources;
        fitted->free_sources = baked->free_sources;
        baked->sources = NULL;
    }
    tn_knowledge_free(baked);
    return fitted;
}
