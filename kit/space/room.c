// Memory for the caches of measurement.
#include "space.h"

#include <stdlib.h>

static void *resize(const tn_allocator *allocator, const tn_room *room, size_t size) {
    if (allocator->resize) return allocator->resize(allocator->user, room->items, room->size, size);
    if (size) return realloc(room->items, size);
    free(room->items);
    return NULL;
}

void *tn_make_room(const tn_allocator *allocator, tn_room *room, size_t size) {
    if (size <= room->size && room->items) return room->items;
    size += size / 2 + 1;
    void *items = resize(allocator, room, size);
    if (items) *room = (tn_room){items, size};
    return items;
}

void tn_free_room(const tn_allocator *allocator, tn_room *room) {
    if (room->items) (void)resize(allocator, room, 0);
    *room = (tn_room){0};
}

void *tn_allocator_of(const tn_setup *setup) {
    return (void *)&tn_describe_setup(setup)->allocator;
}
