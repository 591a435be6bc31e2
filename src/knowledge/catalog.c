// Filling a catalog.
#include "catalog.h"

#include "base/hash.h"

#include <string.h>

bool tn_catalog_init(tn_catalog *catalog, tn_allocator allocator) {
    *catalog = (tn_catalog){
        .allocator = allocator,
        .game = {.tick_rate = 60, .screen_width = 640, .screen_height = 360, .format = TN_FIRST_FORMAT},
    };
    const tn_allocator *from = &catalog->allocator;
    return tn_array_extend(from, &catalog->data, 1) && tn_array_extend(from, &catalog->indexes, 1) &&
           tn_array_extend(from, &catalog->shapes, 1) && tn_array_extend(from, &catalog->concepts, 1) &&
           tn_array_extend(from, &catalog->beings, 1) && tn_array_extend(from, &catalog->scenes, 1) &&
           tn_array_extend(from, &catalog->slices, 1) && tn_array_extend(from, &catalog->assets, 1) &&
           tn_array_extend(from, &catalog->asset_files, 1) &&
           tn_array_push(from, &catalog->layouts, (tn_layout_record){.alignment = 1});
}

void tn_catalog_free(tn_catalog *catalog) {
    const tn_allocator *from = &catalog->allocator;
    if (catalog->pack.items) {
        tn_array_free(from, &catalog->pack);
    } else {
#define FREE_TABLE(type, name) tn_array_free(from, &catalog->name);
        TN_CATALOG_TABLES(FREE_TABLE)
#undef FREE_TABLE
        tn_interner_free(from, &catalog->texts);
        tn_array_free(from, &catalog->beings_by_name);
    }
    tn_interner_free(from, &catalog->paths);
    tn_array_free(from, &catalog->asset_files);
    tn_array_free(from, &catalog->stray_assets);
    tn_array_free(from, &catalog->script_files);
    tn_array_free(from, &catalog->followers);
    tn_array_free(from, &catalog->followers_by_shape);
    tn_map_free(from, &catalog->adjustments_by_key);
    tn_map_free(from, &catalog->layouts_by_hash);
    tn_map_free(from, &catalog->ids_by_hash);
    *catalog = (tn_catalog){.allocator = *from};
}

bool tn_catalog_add_data(tn_catalog *catalog, size_t size, size_t alignment, uint32_t *offset) {
    size_t start = tn_align_up(catalog->data.count, alignment);
    *offset = (uint32_t)start;
    return tn_array_extend(&catalog->allocator, &catalog->data, start + size);
}

bool tn_catalog_add_ids(tn_catalog *catalog, const uint32_t *ids, uint32_t count, tn_range *range) {
    *range = (tn_range){0};
    if (count == 0) return true;
    uint64_t key = tn_hash_bytes(ids, count * sizeof *ids);
    tn_range known = {tn_map_get(&catalog->ids_by_hash, key), count};
    bool is_known = known.first && count <= catalog->indexes.count - known.first &&
                    memcmp(catalog->indexes.items + known.first, ids, count * sizeof *ids) == 0;
    if (!is_known) {
        known.first = catalog->indexes.count;
        if (!tn_array_append(&catalog->allocator, &catalog->indexes, ids, count) ||
            !tn_map_put(&catalog->allocator, &catalog->ids_by_hash, key, known.first)) {
            return false;
        }
    }
    *range = known;
    return true;
}

static bool layout_holds(const tn_catalog *catalog, uint32_t layout, const tn_shape *shapes, uint32_t count) {
    tn_range parts = catalog->layouts.items[layout].parts;
    if (parts.count != count) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (catalog->parts.items[parts.first + i].shape.id != shapes[i].id) return false;
    }
    return true;
}

bool tn_catalog_add_layout(tn_catalog *catalog, const tn_shape *shapes, uint32_t count, uint32_t *layout) {
    *layout = 0;
    if (count == 0) return true;
    uint64_t key = tn_hash_bytes(shapes, count * sizeof *shapes);
    for (;; key++) {
        *layout = tn_map_get(&catalog->layouts_by_hash, key);
        if (*layout == 0) break;
        if (layout_holds(catalog, *layout, shapes, count)) return true;
    }

    tn_layout_record record = {.parts = {catalog->parts.count, count}, .alignment = 1};
    for (uint32_t i = 0; i < count; i++) {
        const tn_shape_record *shape = &catalog->shapes.items[shapes[i].id];
        size_t offset = tn_align_up(record.size, shape->alignment);
        if (offset + shape->size > INT32_MAX) return false;
        if (!tn_array_push(&catalog->allocator, &catalog->parts, (tn_part){shapes[i], (uint32_t)offset})) return false;
        record.size = (uint32_t)offset + shape->size;
        if (shape->alignment > record.alignment) record.alignment = shape->alignment;
    }
    record.size = (uint32_t)tn_align_up(record.size, record.alignment);
    *layout = catalog->layouts.count;
    return tn_array_push(&catalog->allocator, &catalog->layouts, record) &&
           tn_map_put(&catalog->allocator, &catalog->layouts_by_hash, key, *layout);
}

const tn_part *tn_layout_part(const tn_catalog *catalog, uint32_t layout, tn_shape shape) {
    tn_range parts = catalog->layouts.items[layout].parts;
    for (uint32_t low = 0, high = parts.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const tn_part *part = &catalog->parts.items[parts.first + middle];
        if (part->shape.id == shape.id) return part;
        if (part->shape.id < shape.id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}
