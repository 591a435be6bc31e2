// What lies round a map: its .tiled-project, which has the custom types, and Automapping's rules.txt.
#include "base/file.h"
#include "base/hash.h"
#include "contents.h"

// The nearest file above the map whose name ends so.
typedef struct search {
    tn_map_reader *reader;
    const char *ending;
    const char *folder; // from the map's
    const char *found, *rival;
} search;

static bool consider(void *user, const char *name) {
    search *seeking = user;
    size_t length = strlen(name);
    size_t ending = strlen(seeking->ending);
    if (name[0] == '.' || length < ending || strcmp(name + length - ending, seeking->ending) != 0) return true;
    const char *path = tn_join_path(seeking->reader, seeking->folder, name);
    if (!path) return false;
    bool is_first = !seeking->found || strcmp(path, seeking->found) < 0;
    const char *other = is_first ? seeking->found : path;
    if (other && (!seeking->rival || strcmp(other, seeking->rival) < 0)) seeking->rival = other;
    if (is_first) seeking->found = path;
    return true;
}

// It looks no higher than the package. For a map that is given alone, that is the folder above its own.
static search seek_upward(tn_map_reader *reader, const char *ending) {
    search seeking = {reader, ending, .folder = ""};
    const tn_log nowhere = tn_log_nowhere();
    const char *levels = reader->file->folder ? tn_inner_path(reader->file) : "/";
    while (seeking.folder && !reader->file->bytes) {
        const char *full = tn_join_path(reader, reader->file->path, seeking.folder);
        if (full)
            (void)tn_fs_list(reader->builder->document->file_system, &nowhere, *full ? full : ".", consider, &seeking);
        levels = strchr(levels, '/');
        if (seeking.found || !levels++) break;
        seeking.folder = tn_join_path(reader, seeking.folder, "../");
    }
    return seeking;
}

// ---- Custom types ----

static uint64_t type_key(const char *name, const char *use) {
    return tn_hash_mix(tn_hash_string(name), tn_hash_string(use));
}

static void note_type(tn_map_reader *reader, const tn_element *type) {
    static const char uses[][12] = {"property", "map", "layer", "object", "tile", "tileset"};
    if (!tn_map_keep(reader, &reader->types, type)) return;
    bool is_class = strcmp(tn_attribute_text(type, "type"), "class") == 0;
    for (size_t i = 0; i < TN_COUNT_OF(uses); i++) {
        if (tn_child_named(type, "useAs") ? tn_attribute_of(type, uses[i]) != NULL : i == 0 || is_class)
            tn_map_remember(reader, &reader->types_by_name, type_key(tn_attribute_text(type, "name"), uses[i]),
                            reader->types.count);
    }
}

static void read_project(tn_map_reader *reader) {
    reader->has_sought_project = true;
    search seeking = seek_upward(reader, ".tiled-project");
    const char *full = seeking.found ? tn_join_path(reader, reader->file->path, seeking.found) : NULL;
    if (!full || reader->builder->failed) return;
    tn_document *document = reader->builder->document;
    const tn_source *source = tn_read_source(document, &(tn_file_desc){.path = full, .package = reader->file->package});
    reader->builder->failed |= !source;
    tn_element *project = source ? tn_read_elements(reader->builder, &reader->arena, source) : NULL;
    if (!project) return;
    project->path = seeking.found;
    if (seeking.rival) {
        tn_warn_at(document, &project->at, TN_UNSUPPORTED_MAP,
                   "maps take their custom types from this project, and not from %s beside it",
                   tn_stem_of(seeking.rival).start);
    }
    for (const tn_element *type = project->first_child; type; type = type->next) {
        if (tn_is_named(type, "type")) note_type(reader, type);
    }
}

const tn_element *tn_custom_type(tn_map_reader *reader, const char *name, const char *use) {
    if (!*name) return NULL;
    if (!reader->has_sought_project) read_project(reader);
    uint32_t known = tn_map_get(&reader->types_by_name, type_key(name, use));
    return known ? reader->types.items[known - 1] : NULL;
}

// ---- Automapping ----

// Such as "input_Ground", "inputnot2_Ground" or "output_Walls".
static bool has_rule_layer(const tn_element *group, const char *start) {
    for (const tn_element *layer = group->first_child; layer; layer = layer->next) {
        const char *name = tn_attribute_text(layer, "name");
        if (tn_is_named(layer, "group") && has_rule_layer(layer, start)) return true;
        if ((tn_is_named(layer, "layer") || tn_is_named(layer, "objectgroup")) && strlen(name) > strlen(start) &&
            tn_piece_is((tn_piece){name, name + strlen(start)}, start) && strchr(name, '_'))
            return true;
    }
    return false;
}

static bool uses_tiles_inside_tiled(const tn_element *map) {
    for (const tn_element *child = map->first_child; child; child = child->next) {
        const char *source = tn_attribute_text(child, "source");
        if (source[0] == ':' || strncmp(source, "qrc:", strlen("qrc:")) == 0) return true;
    }
    return false;
}

static bool is_listed_as_rules(tn_map_reader *reader) {
    enum { MOST_BYTES = 1 << 20 };
    const tn_document *document = reader->builder->document;
    search seeking = seek_upward(reader, "rules.txt");
    const char *full = seeking.found ? tn_join_path(reader, reader->file->path, seeking.found) : NULL;
    if (!full) return false;
    const tn_log nowhere = tn_log_nowhere();
    tn_bytes text = {0};
    tn_status status = tn_fs_read(document->file_system, document->allocator, &nowhere, full, MOST_BYTES, &text);
    if (status == TN_OUT_OF_MEMORY) tn_builder_exhausted(reader->builder);
    bool is_listed = !status && strstr((const char *)text.items, tn_stem_of(reader->file->path).start);
    tn_array_free(document->allocator, &text);
    return is_listed;
}

bool tn_is_rule_map(tn_map_reader *reader, const tn_element *map) {
    bool has_input = has_rule_layer(map, "input");
    bool has_output = has_rule_layer(map, "output");
    if (!has_input && !has_output) return false;
    if (has_input && has_output && tn_map_has(reader, TN_FORMAT_RULE_MAPS_BY_LAYERS)) return true;
    return uses_tiles_inside_tiled(map) || is_listed_as_rules(reader);
}
