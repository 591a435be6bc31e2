// The memory that the stages of a bake share, and its progress.
#include "baking.h"

#include <string.h>

enum { PROGRESS_STRIDE = 1024 };

bool tn_exhausted(tn_baking *bake) {
    (void)tn_document_exhausted(&bake->document);
    return false;
}

void *tn_scratch(tn_baking *bake, size_t size) {
    void *block = tn_arena_allocate(&bake->arena, tn_align_up(size, sizeof(uint64_t)));
    if (!block) tn_exhausted(bake);
    return block;
}

const char *tn_scratch_text(tn_baking *bake, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = tn_scratch(bake, size);
    if (!text) return NULL;
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool tn_remember(tn_baking *bake, tn_map *map, uint64_t key, uint32_t value) {
    return tn_map_put(bake->allocator, map, key, value) || tn_exhausted(bake);
}

tn_text tn_publish_text(tn_baking *bake, const char *text) {
    uint32_t id = tn_intern(bake->allocator, &bake->catalog.texts, text, strlen(text));
    if (id != TN_NOT_INTERNED) return (tn_text){id};
    tn_exhausted(bake);
    return (tn_text){0};
}

tn_range tn_publish_ids(tn_baking *bake, const tn_indexes *ids) {
    tn_range range;
    if (!tn_catalog_add_ids(&bake->catalog, ids->items, ids->count, &range)) tn_exhausted(bake);
    return range;
}

void tn_show_progress(const tn_baking *bake, const char *stage, size_t done, size_t total) {
    const tn_progress *progress = &bake->desc->progress;
    bool due = total < PROGRESS_STRIDE || done % (total / PROGRESS_STRIDE * 8) == 0 || done == total;
    if (progress->report && due) progress->report(progress->user, stage, done, total);
}
