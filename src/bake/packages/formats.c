// Reading a file by its ending.
#include "formats.h"

#include "bake/elements/element.h"
#include "bake/tiles/tiling.h"
#include "base/file.h"

typedef enum format { YAML, JSON, PREFAB, SHEET, MAP, OTHER } format;

static bool ends_in(const char *path, const char *ending) {
    return tn_piece_is(tn_piece_of(tn_stem_of(path).end), ending);
}

static format format_of(const char *path) {
    static const struct {
        char ending[8];
        format format;
    } known[] = {{".yaml", YAML}, {".yml", YAML},  {".json", JSON}, {".prefab", PREFAB},
                 {".csv", SHEET}, {".tsv", SHEET}, {".tmx", MAP},   {".tmj", MAP}};
    for (size_t i = 0; i < TN_COUNT_OF(known); i++) {
        if (ends_in(path, known[i].ending)) return known[i].format;
    }
    return OTHER;
}

static const tn_format_reader *added_reader(const tn_file_desc *file) {
    for (int i = 0; i < file->reader_count; i++) {
        if (ends_in(file->path, file->readers[i]->ending)) return file->readers[i];
    }
    return NULL;
}

bool tn_is_content_file(const tn_file_desc *file) {
    return format_of(file->path) != OTHER || added_reader(file);
}

bool tn_is_map_file(const tn_file_system *fs, const char *path, const tn_memory_file *memory) {
    if (format_of(path) != JSON) return format_of(path) == MAP;
    if (memory) return tn_starts_as_tiled_json(memory->bytes, memory->size);
    char start[256];
    return tn_starts_as_tiled_json(start, tn_fs_read_start(fs, path, start, sizeof start));
}

// Content that starts by mistake with a key such as "name" is better told so than taken for a broken map.
static bool is_tiled_json(const tn_source *source) {
    return tn_starts_as_tiled_json(source->text, source->size) &&
           (strstr(source->text, "\"tilewidth\"") || strstr(source->text, "\"template\""));
}

// A sheet would take these lines for beings, and the other formats would give a message that hides the cause.
static void refuse_leftovers(tn_builder *builder, const tn_source *source) {
    size_t indent = strspn(source->text, " \t\n");
    if (strncmp(source->text + indent, "```", 3) == 0) {
        tn_abandon(builder, tn_span(source, indent, 3), TN_SYNTAX,
                   "this is a Markdown code fence; remove it, and the one that closes it");
    }
    const char *marker = strstr(source->text, "<<<<<<< ");
    if (marker && (marker == source->text || marker[-1] == '\n') && strstr(marker, "\n>>>>>>> ")) {
        tn_abandon(builder, tn_span_of(source, (tn_piece){marker, marker + 7}), TN_SYNTAX,
                   "this file holds a merge conflict that has not been resolved");
    }
}

const tn_node *tn_read_document(tn_document *document, const tn_file_desc *file) {
    if (!tn_is_content_file(file)) {
        document->error_count++;
        tn_report(&document->log, (tn_diagnostic){.status = TN_UNKNOWN_FORMAT, .file = file->path},
                  "this file's ending is not one of .yaml, .yml, .json, .prefab, .csv, .tsv, .tmx and .tmj%s",
                  ends_in(file->path, ".lua") ? "; Lua content needs tn_lua_reader() among the bake's readers" : "");
        return NULL;
    }
    format kind = format_of(file->path);
    const tn_source *source = tn_read_source(document, file);
    if (!source) return NULL;
    const tn_format_reader *reader = added_reader(file);
    if (reader) return reader->read(document, source, file);

    if (kind == JSON && is_tiled_json(source)) kind = MAP;
    if (source->size == 0 && (kind == JSON || kind == SHEET)) {
        tn_node start = tn_span(source, 0, 0);
        tn_warn_at(document, &start, TN_SYNTAX, "this file is empty, as an export that failed would leave it");
    }
    tn_builder builder = {.document = document, .is_exact = kind == MAP};
    refuse_leftovers(&builder, source);
    switch (builder.failed ? OTHER : kind) {
    case YAML: tn_read_yaml(&builder, source); break;
    case JSON: tn_read_json(&builder, source); break;
    case PREFAB: tn_read_prefab(&builder, source); break;
    case SHEET: tn_read_sheet(&builder, source); break;
    case MAP: tn_read_map(&builder, source, file); break;
    case OTHER: break;
    }
    return tn_builder_finish(&builder);
}
