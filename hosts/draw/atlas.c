// Packing entries onto pages, in shelves.
#include "atlas.h"

// A clear border keeps a turned entry from showing its neighbour's edge.
enum { BORDER = 1, PAGE_SIDE = 1024, MOST_KEPT_PAGES = 4 };

const tn_atlas_entry *tn_find_in_atlas(const tn_canvas *canvas, uint64_t key) {
    uint32_t known = tn_map_get(&canvas->atlas.by_key, key);
    return known ? &canvas->atlas.entries.items[known - 1] : NULL;
}

static bool have_open_page(tn_canvas *canvas) {
    tn_atlas *atlas = &canvas->atlas;
    if (atlas->open_page < atlas->pages.count) return true;
    if (!tn_array_reserve(&canvas->allocator, &atlas->pages, atlas->pages.count + 1)) return false;
    uint32_t page = tn_add_picture(canvas, PAGE_SIDE, PAGE_SIDE);
    if (page) atlas->pages.items[atlas->pages.count++] = page;
    return page != 0;
}

static bool make_room(tn_canvas *canvas, tn_region *region) {
    tn_atlas *atlas = &canvas->atlas;
    tn_rectangle *shelf = &atlas->shelf;
    int width = region->source.width + 2 * BORDER;
    int height = region->source.height + 2 * BORDER;
    if (shelf->width + width > PAGE_SIDE) *shelf = (tn_rectangle){.y = shelf->y + shelf->height};
    if (shelf->y + height > PAGE_SIDE) {
        *shelf = (tn_rectangle){0};
        atlas->open_page++;
    }
    if (!have_open_page(canvas)) return false;
    region->picture = atlas->pages.items[atlas->open_page];
    region->source.x = shelf->width + BORDER;
    region->source.y = shelf->y + BORDER;
    shelf->width += width;
    if (height > shelf->height) shelf->height = height;
    return true;
}

static void print(tn_canvas *canvas, tn_region region, const uint8_t *coverage) {
    tn_rectangle place = region.source;
    tn_rectangle bordered = {place.x - BORDER, place.y - BORDER, place.width + 2 * BORDER, place.height + 2 * BORDER};
    tn_colour *pixels = tn_edit_picture(canvas, region.picture, bordered);
    for (int y = -BORDER; y < place.height + BORDER; y++) {
        for (int x = -BORDER; x < place.width + BORDER; x++) {
            bool inside = x >= 0 && y >= 0 && x < place.width && y < place.height;
            pixels[(place.y + y) * PAGE_SIDE + place.x + x] =
                (tn_colour){255, 255, 255, inside ? coverage[y * place.width + x] : 0};
        }
    }
}

const tn_atlas_entry *tn_add_to_atlas(tn_canvas *canvas, uint64_t key, tn_atlas_entry entry, const uint8_t *coverage) {
    tn_atlas *atlas = &canvas->atlas;
    bool added = make_room(canvas, &entry.region) && tn_array_push(&canvas->allocator, &atlas->entries, entry) &&
                 tn_map_put(&canvas->allocator, &atlas->by_key, key, atlas->entries.count);
    if (!tn_canvas_check(canvas, added)) return NULL;
    print(canvas, entry.region, coverage);
    return &atlas->entries.items[atlas->entries.count - 1];
}

void tn_trim_atlas(tn_atlas *atlas) {
    if (atlas->open_page < MOST_KEPT_PAGES) return;
    tn_map_clear(&atlas->by_key);
    atlas->entries.count = 0;
    atlas->open_page = 0;
    atlas->shelf = (tn_rectangle){0};
}

void tn_free_atlas(const tn_allocator *allocator, tn_atlas *atlas) {
    tn_array_free(allocator, &atlas->entries);
    tn_array_free(allocator, &atlas->pages);
    tn_map_free(allocator, &atlas->by_key);
}
