// The files that a Tiled map names: tilesets, templates and images.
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

// Drops each "." and each folder that ".." leaves, in place.
static void simplify(char *path) {
    char *start = path + (path[0] == '/');
    char *floor = start; // past any ".." at the front
    char *end = start;
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        size_t taken = length + (part[length] == '/');
        bool goes_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (goes_up && end > floor) {
            for (end--; end > floor && end[-1] != '/';) end--;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            memmove(end, part, taken);
            end += taken;
            if (goes_up) floor = end;
        }
        part += taken;
    }
    *end = '\0';
}

// `path`, as seen from the folder of `holder`. It lasts as long as the document.
static char *join(tn_map_reader *reader, const char *holder, const char *path) {
    size_t length = is_absolute(path) ? 0 : folder_length(holder);
    char *joined = tn_document_allocate(reader->builder->document, length + strlen(path) + 1);
    if (!joined) {
        tn_builder_exhausted(reader->builder);
        return NULL;
    }
    memcpy(joined, holder, length);
    for (size_t i = 0; path[i]; i++) joined[length + i] = (char)(path[i] == '\\' ? '/' : path[i]);
    simplify(joined);
    return joined;
}

// The map's path inside its package, or its name when it is given alone.
static const char *inner_path(const tn_file_desc *file) {
    if (!file->folder) return file->path + folder_length(file->path);
    const char *inner = file->path + strlen(file->folder);
    return inner + strspn(inner, "/");
}

const char *tn_follow_path(tn_map_reader *reader, const char *holder, const tn_attribute *path) {
    const char *followed = join(reader, holder, path->value);
    if (!followed || !reader->file->folder) return followed;
    const char *inner = join(reader, inner_path(reader->file), followed);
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
        const char *full = join(reader, reader->file->path, file.path);
        const tn_source *source = full ? read_neighbour(reader, full, path, kind) : NULL;
        file.root = source ? tn_read_elements(reader->builder, &reader->arena, source) : NULL;
        if (file.root) (void)tn_map_keep(reader, &reader->files, file);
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
    const char *file = path ? join(reader, reader->file->path, path) : NULL;
    const char *inner = file ? join(reader, inner_path(reader->file), path) : NULL;
    if (!inner) return (tn_image_plan){0};
    if (tn_fs_kind(reader->builder->document->file_system, file) == TN_PATH_FILE)
        return (tn_image_plan){asset_name(reader, inner, image->at), file};
    tn_warn_at(reader->builder->document, &image->at, TN_MISSING_ASSET,
               "the image '%s' is missing, so its tiles have no picture: there is no file %s", image->value, file);
    return (tn_image_plan){0};
}
