// The files that a Tiled map names: tilesets, templates and images.
#include "bake/read/paths.h"
#include "base/buffer.h"
#include "base/file.h"
#include "map.h"

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || (path[0] && path[1] == ':');
}

const char *tn_join_path(tn_map_reader *reader, const char *holder, const char *path) {
    size_t length = is_absolute(path) ? 0 : folder_length(holder);
    char *joined = tn_document_allocate(reader->builder->document, length + strlen(path) + 1);
    if (!joined) {
        tn_builder_exhausted(reader->builder);
        return NULL;
    }
    memcpy(joined, holder, length);
    for (size_t i = 0; path[i]; i++) joined[length + i] = (char)(path[i] == '\\' ? '/' : path[i]);
    tn_simplify_path(joined);
    return joined;
}

const char *tn_inner_path(const tn_file_desc *file) {
    if (!file->folder) return file->path + folder_length(file->path);
    const char *inner = file->path + strlen(file->folder);
    return inner + strspn(inner, "/");
}

const char *tn_follow_path(tn_map_reader *reader, const char *holder, const tn_attribute *path) {
    const char *followed = tn_join_path(reader, holder, path->value);
    if (!followed || !reader->file->folder) return followed;
    const char *inner = tn_join_path(reader, tn_inner_path(reader->file), followed);
    if (inner && !is_absolute(inner) && strncmp(inner, "../", strlen("../")) != 0) return followed;
    tn_abandon(reader->builder, path->at, TN_OUTSIDE_PACKAGE,
               "the path '%s' leaves the package; move that file into it", path->value);
    return NULL;
}

static const tn_source *read_neighbour(tn_map_reader *reader, const char *path, const tn_attribute *named,
                                       const char *kind) {
    tn_file_desc file = {.path = path, .package = reader->file->package};
    for (int i = 0; i < reader->file->neighbour_count; i++) {
        const tn_memory_file *neighbour = &reader->file->neighbours[i];
        size_t length = strlen(neighbour->path);
        if (length > strlen(path)) continue;
        size_t start = strlen(path) - length;
        if (strcmp(path + start, neighbour->path) != 0 || (start && path[start - 1] != '/')) continue;
        file.bytes = neighbour->bytes ? neighbour->bytes : "";
        file.size = neighbour->size;
    }
    if (!file.bytes && tn_fs_kind(reader->builder->document->file_system, path) != TN_PATH_FILE) {
        tn_abandon(reader->builder, named->at, TN_CANNOT_READ, "the %s '%s' is missing: there is no file %s", kind,
                   named->value, path);
        return NULL;
    }
    const tn_source *source = tn_read_source(reader->builder->document, &file);
    reader->builder->failed |= !source;
    return source;
}

tn_map_file tn_open_map_file(tn_map_reader *reader, const char *holder, const tn_attribute *path, const char *kind) {
    tn_map_file file = {.path = tn_follow_path(reader, holder, path)};
    if (!file.path) return file;
    for (uint32_t i = 0; i < reader->files.count && !file.root; i++) {
        if (strcmp(reader->files.items[i].path, file.path) == 0) file.root = reader->files.items[i].root;
    }
    if (!file.root) {
        const char *full = tn_join_path(reader, reader->file->path, file.path);
        const tn_source *source = full ? read_neighbour(reader, full, path, kind) : NULL;
        tn_element *root = source ? tn_read_elements(reader->builder, &reader->arena, source) : NULL;
        file.root = root;
        if (root && tn_map_keep(reader, &reader->files, file)) root->path = file.path;
        if (root) tn_warn_of_unknown(reader->builder, root);
    }
    if (file.root && !tn_is_named(file.root, kind))
        tn_abandon(reader->builder, path->at, TN_BAD_MAP, "'%s' is not a %s", path->value, kind);
    if (reader->builder->failed) file.root = NULL;
    return file;
}

// An image under assets/ has the name that content would give it. Any other gets one that cannot leave a pack's folder.
static tn_node asset_name(tn_map_reader *reader, const char *inner, tn_node at) {
    tn_buffer name = {.allocator = reader->builder->document->allocator};
    if (reader->file->folder && strncmp(inner, "assets/", strlen("assets/")) == 0) {
        tn_put(&name, inner + strlen("assets/"));
    } else {
        tn_piece stem = tn_stem_of(reader->file->path);
        tn_put(&name, "_maps/");
        if (!reader->file->folder) tn_put_format(&name, "%.*s/", (int)tn_piece_length(stem), stem.start);
        for (inner += strspn(inner, "/"); strncmp(inner, "../", strlen("../")) == 0; inner += strlen("../"))
            tn_put(&name, "_up/");
        for (; *inner; inner++) tn_put_bytes(&name, *inner == ':' ? "_" : inner, 1);
    }
    tn_node node = tn_make_piece(reader->builder, at, tn_piece_of(tn_buffer_text(&name)));
    if (tn_buffer_finish(&name)) tn_builder_exhausted(reader->builder);
    return node;
}

tn_image_plan tn_find_map_image(tn_map_reader *reader, const char *holder, const tn_element *element) {
    const tn_attribute *image = tn_attribute_of(element, "image");
    const char *path = image && image->value[0] ? tn_follow_path(reader, holder, image) : NULL;
    const char *file = path ? tn_join_path(reader, reader->file->path, path) : NULL;
    const char *inner = file ? tn_join_path(reader, tn_inner_path(reader->file), path) : NULL;
    if (!inner) return (tn_image_plan){0};
    if (tn_fs_kind(reader->builder->document->file_system, file) == TN_PATH_FILE)
        return (tn_image_plan){.path = asset_name(reader, inner, image->at), .file = file};
    tn_warn_at(reader->builder->document, &image->at, TN_MISSING_ASSET,
               "the image '%s' is missing, so its tiles have no picture: there is no file %s", image->value, file);
    return (tn_image_plan){0};
}

static bool is_file(const tn_map_reader *reader, const char *path) {
    return path && tn_fs_kind(reader->builder->document->file_system, path) == TN_PATH_FILE;
}

// Whether an asset field would find this name, when the file at `holder` gives it.
static bool is_under_assets(tn_map_reader *reader, const char *holder, const char *name) {
    tn_buffer path = {.allocator = reader->builder->document->allocator};
    const char *beside = tn_join_path(reader, reader->file->path, *holder ? holder : ".");
    if (reader->file->folder) tn_put_format(&path, "%s/", reader->file->folder);
    if (!reader->file->folder && beside) tn_put_bytes(&path, beside, folder_length(beside));
    tn_put(&path, "assets/");
    size_t start = path.text.count;
    tn_put(&path, name);
    bool is_found =
        !path.status && is_file(reader, tn_stored_path(reader->builder->document, tn_buffer_text(&path), start));
    if (tn_buffer_finish(&path)) tn_builder_exhausted(reader->builder);
    return is_found;
}

void tn_read_file_property(tn_map_reader *reader, const char *holder, tn_property_plan *plan) {
    static const char assets[] = "assets/";
    const char *path = plan->written;
    plan->kind = TN_FILE_PROPERTY;
    plan->is_unset = !*path;
    if (strstr(path, assets)) plan->written = strstr(path, assets) + strlen(assets);
    const char *from_map = *path && !strstr(path, "://") ? tn_join_path(reader, holder, path) : NULL;
    const char *inner = from_map ? tn_join_path(reader, tn_inner_path(reader->file), from_map) : NULL;
    const char *file = inner ? tn_join_path(reader, reader->file->path, from_map) : NULL;
    if (!file) return;
    bool is_asset = strncmp(inner, assets, strlen(assets)) == 0 && (reader->file->folder || !*holder);
    plan->text = is_asset ? inner + strlen(assets) : from_map;
    if (!tn_map_has(reader, TN_FORMAT_MAP_CLASSES) && is_under_assets(reader, holder, plan->written)) return;
    bool leaves = reader->file->folder && (is_absolute(inner) || strncmp(inner, "../", strlen("../")) == 0);
    if (is_asset) {
        plan->asset = tn_make_piece(reader->builder, plan->at, tn_piece_of(plan->text));
    } else if (!leaves && is_file(reader, file)) {
        plan->asset = asset_name(reader, inner, plan->at);
        plan->file = file;
    }
}
