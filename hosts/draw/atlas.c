// Packing stamps onto pages, in shelves.
#include "atlas.h"

// A clear border keeps a turned stamp from showing its neighbour's edge.
enum { BORDER = 1, PAGE_SIDE = 1024, MOST_KEPT_PAGES = 4 };

const tn_stamp *tn_find_stamp(const tn_painter *painter, uint64_t key) {
    uint32_t known = tn_map_get(&painter->atlas.by_key, key);
    return known ? &painter->atlas.stamps.items[known - 1] : NULL;
}

static bool have_open_page(tn_painter *painter) {
    tn_atlas *atlas = &painter->atlas;
    if (atlas->open_page < atlas->pages.count) return true;
    if (!tn_array_reserve(&painter->allocator, &atlas->pages, atlas->pages.count + 1)) return false;
    uint32_t page = tn_add_picture(painter, PAGE_SIDE, PAGE_SIDE);
    if (page) atlas->pages.items[atlas->pages.count++] = page;
    return page != 0;
}

static bool make_room(tn_painter *painter, tn_cutout *cutout) {
    tn_atlas *atlas = &painter->atlas;
    tn_rectangle *shelf = &atlas->shelf;
    int width = cutout->source.width + 2 * BORDER;
    int height = cutout->source.height + 2 * BORDER;
    if (shelf->width + width > PAGE_SIDE) *shelf = (tn_rectangle){.y = shelf->y + shelf->height};
    if (shelf->y + height > PAGE_SIDE) {
        *shelf = (tn_rectangle){0};
        atlas->open_page++;
    }
    if (!have_open_page(painter)) return false;
    cutout->picture = atlas->pages.items[atlas->open_page];
    cutout->source.x = shelf->width + BORDER;
    cutout->source.y = shelf->y + BORDER;
    shelf->width += width;
    if (height > shelf->height) shelf->height = height;
    return true;
}

static void print(tn_picture *page, tn_rectangle place, const uint8_t *coverage) {
    for (int y = -BORDER; y < place.height + BORDER; y++) {
        for (int x = -BORDER; x < place.width + BORDER; x++) {
            bool inside = x >= 0 && y >= 0 && x < place.width && y < place.height;
            page->pixels[(place.y + y) * PAGE_SIDE + place.x + x] =
                (tn_colour){255, 255, 255, inside ? coverage[y * place.width + x] : 0};
        }
    }
    if (page->new_bottom == 0 || place.y - BORDER < page->new_top) page->new_top = place.y - BORDER;
    if (place.y + place.height + BORDER > page->new_bottom) page->new_bottom = place.y + place.height + BORDER;
}

const tn_stamp *tn_add_stamp(tn_painter *painter, uint64_t key, tn_stamp stamp, const uint8_t *coverage) {
    tn_atlas *atlas = &painter->atlas;
    bool added = make_room(painter, &stamp.cutout) && tn_array_push(&painter->allocator, &atlas->stamps, stamp) &&
                 tn_map_put(&painter->allocator, &atlas->by_key, key, atlas->stamps.count);
    if (!tn_painter_check(painter, added)) return NULL;
    print(&painter->pictures.items[stamp.cutout.picture], stamp.cutout.source, coverage);
    return &atlas->stamps.items[atlas->stamps.count - 1];
}

void tn_trim_atlas(tn_atlas *atlas) {
    if (atlas->open_page < MOST_KEPT_PAGES) return;
    tn_map_clear(&atlas->by_key);
    atlas->stamps.count = 0;
    atlas->open_page = 0;
    atlas->shelf = (tn_rectangle){0};
}

void tn_free_atlas(const tn_allocator *allocator, tn_atlas *atlas) {
    tn_array_free(allocator, &atlas->stamps);
    tn_array_free(allocator, &atlas->pages);
    tn_map_free(allocator, &atlas->by_key);
}
