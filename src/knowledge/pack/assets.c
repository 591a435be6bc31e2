// Where a pack's assets lie. The writer and the loader both work it out, so a pack holds no path that must be trusted.
#include "format.h"

#include "base/hash.h"
#include "base/suggest.h"

#include <string.h>

// Starts the folder of an asset that cannot keep its own path.
#define APART '@'

static bool is_plain(char character) {
    return (unsigned char)character >= ' ' && character != '\\' && character != ':';
}

// Whether the path stays inside the folder that it starts in, on any system. Windows drops a name's last dots and
// spaces, so none may end in one.
static bool stays_inside(const char *path) {
    char last = '/';
    for (const char *at = path;; last = *at++) {
        bool ends_name = *at == '/' || *at == '\0';
        if (ends_name ? last == '/' || last == '.' || last == ' ' : !is_plain(*at)) return false;
        if (*at == '\0') return true;
    }
}

// Two paths that differ by case alone are one file on some systems.
static uint64_t hash_in_any_case(const char *path) {
    uint64_t hash = 0;
    for (; *path; path++) hash = tn_hash_mix(hash, (unsigned char)tn_fold_case(*path));
    return hash;
}

// The file's name is kept, since its ending tells the host what it is.
static void put_path_apart(tn_buffer *out, uint32_t id, const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && is_plain(name[-1])) name--;
    tn_put_format(out, "%c%u/%s", APART, id, stays_inside(name) ? name : "asset");
}

bool tn_place_assets(const tn_catalog *catalog, const char *pack_path, tn_interner *paths, tn_indexes *files) {
    const tn_allocator *allocator = &catalog->allocator;
    tn_buffer file = {.allocator = allocator};
    tn_map taken = {0};
    bool placed = tn_array_extend(allocator, files, catalog->assets.count);
    for (uint32_t id = 1; placed && id < catalog->assets.count; id++) {
        const char *path = tn_catalog_text(catalog, catalog->assets.items[id].path);
        uint64_t key = hash_in_any_case(path);
        tn_buffer_clear(&file);
        if (pack_path) tn_put_format(&file, "%s.assets/", pack_path);
        if (path[0] != APART && stays_inside(path) && !tn_map_get(&taken, key)) {
            tn_put(&file, path);
        } else {
            put_path_apart(&file, id, path);
        }
        files->items[id] = tn_intern(allocator, paths, tn_buffer_text(&file), file.text.count);
        placed = !file.status && files->items[id] != TN_NOT_INTERNED && tn_map_put(allocator, &taken, key, id);
    }
    tn_map_free(allocator, &taken);
    (void)tn_buffer_finish(&file);
    return placed;
}
