// Lenses. An aspect's values are copied from the rows into a table of its own, when a lens on it is first asked for.
// Most aspects are never read that way, and so cost a game's start nothing but untouched memory.
#include "knowledge.h"

#include "base/threads.h"

#include <stdatomic.h>
#include <string.h>

// An aspect is rare when a table with room for every being would be both large and nearly empty.
enum { SMALL_TABLE_SIZE = 16 * 1024, EMPTIEST_TABLE = 8 };

// The beings that have a layout or a shape.
typedef struct carriers {
    uint32_t count, first, last;
} carriers;

enum { UNFILLED, FILLING, FILLED };

typedef struct tn_lens_maker {
    tn_lens lens; // good once it is FILLED
    carriers carried_by;
    size_t table_offset;
    atomic_int stage;
} tn_lens_maker;

static void add_carriers(carriers *all, carriers more) {
    if (all->count == 0 || more.first < all->first) all->first = more.first;
    if (more.last > all->last) all->last = more.last;
    all->count += more.count;
}

static bool count_carriers(tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    carriers *by_layout = tn_allocate(&catalog->allocator, catalog->layouts.count * sizeof *by_layout);
    if (!by_layout) return false;
    const tn_being_record *beings = catalog->beings.items;
    for (uint32_t first = 1, end = 1; first < catalog->beings.count; first = end) {
        uint32_t layout = beings[first].row.layout;
        while (end < catalog->beings.count && beings[end].row.layout == layout) end++;
        add_carriers(&by_layout[layout], (carriers){end - first, first, end - 1});
    }
    for (uint32_t layout = 0; layout < catalog->layouts.count; layout++) {
        tn_range parts = catalog->layouts.items[layout].parts;
        for (uint32_t i = 0; by_layout[layout].count && i < parts.count; i++) {
            tn_shape shape = catalog->parts.items[parts.first + i].shape;
            add_carriers(&knowledge->lenses[shape.id].carried_by, by_layout[layout]);
        }
    }
    tn_release(&catalog->allocator, by_layout, catalog->layouts.count * sizeof *by_layout);
    return true;
}

// Gives the size of the table: the values, then the lens's `present_` or its `rare_beings_`.
static uint64_t plan_lens(const tn_shape_record *shape, carriers carried_by, tn_lens *lens) {
    *lens = (tn_lens){.size_ = shape->size};
    if (shape->kind != TN_ASPECT || carried_by.count == 0) return 0;
    uint32_t span = carried_by.last + 1;
    if ((uint64_t)span * shape->size > SMALL_TABLE_SIZE && span / EMPTIEST_TABLE > carried_by.count) {
        lens->rare_count_ = carried_by.count;
        return (uint64_t)carried_by.count * (shape->size + sizeof *lens->rare_beings_) + sizeof *lens->rare_beings_;
    }
    lens->count_ = span;
    if (carried_by.count == span - carried_by.first) lens->run_first_ = carried_by.first;
    return (uint64_t)span * (shape->size + sizeof *lens->present_);
}

bool tn_plan_lenses(tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    knowledge->lenses = tn_arena_allocate(&knowledge->arena, catalog->shapes.count * sizeof *knowledge->lenses);
    if (!knowledge->lenses || !count_carriers(knowledge)) return false;
    size_t total = 0;
    for (uint32_t id = 0; id < catalog->shapes.count; id++) {
        tn_lens_maker *maker = &knowledge->lenses[id];
        uint64_t size = plan_lens(&catalog->shapes.items[id], maker->carried_by, &maker->lens);
        if (total + size > SIZE_MAX / 2) return false;
        atomic_init(&maker->stage, size ? UNFILLED : FILLED);
        maker->table_offset = total;
        total += tn_align_up((size_t)size, TN_MOST_ALIGNMENT);
    }
    knowledge->lens_tables_size = total;
    tn_allocator aligned = tn_line_allocator(&catalog->allocator);
    knowledge->lens_tables = tn_reallocate(&aligned, NULL, 0, total);
    return knowledge->lens_tables != NULL;
}

static void fill_common(const tn_knowledge *knowledge, tn_shape aspect, tn_lens *lens, unsigned char *values) {
    unsigned char *present = values + (size_t)lens->count_ * lens->size_;
    for (uint32_t id = 0; id < lens->count_; id++) {
        const void *value = tn_being_aspect(knowledge, (tn_being){id}, aspect);
        if (value) memcpy(values + (size_t)id * lens->size_, value, lens->size_);
        present[id] = value != NULL;
    }
    lens->values_ = values;
    lens->present_ = present;
}

static void fill_rare(const tn_knowledge *knowledge, tn_shape aspect, tn_lens *lens, unsigned char *values) {
    uint32_t *ids = tn_align_pointer(values + (size_t)lens->rare_count_ * lens->size_, sizeof *ids);
    for (uint32_t id = 0, found = 0; found < lens->rare_count_; id++) {
        const void *value = tn_being_aspect(knowledge, (tn_being){id}, aspect);
        if (!value) continue;
        memcpy(values + (size_t)found * lens->size_, value, lens->size_);
        ids[found++] = id;
    }
    lens->values_ = values;
    lens->rare_beings_ = ids;
}

TN_OUT_OF_LINE static void fill_once(const tn_knowledge *knowledge, tn_shape aspect, tn_lens_maker *maker) {
    int unfilled = UNFILLED;
    if (atomic_compare_exchange_strong(&maker->stage, &unfilled, FILLING)) {
        unsigned char *table = knowledge->lens_tables + maker->table_offset;
        (maker->lens.rare_count_ ? fill_rare : fill_common)(knowledge, aspect, &maker->lens, table);
        atomic_store(&maker->stage, FILLED);
    }
    while (atomic_load(&maker->stage) != FILLED) tn_yield_thread();
}

static const tn_lens *lens_on(const tn_knowledge *knowledge, tn_shape aspect) {
    tn_lens_maker *maker = &knowledge->lenses[aspect.id];
    if (atomic_load_explicit(&maker->stage, memory_order_acquire) != FILLED) fill_once(knowledge, aspect, maker);
    return &maker->lens;
}

tn_lens tn_lens_for(const tn_knowledge *knowledge, tn_shape aspect) {
    return *lens_on(knowledge, aspect.id < knowledge->catalog.shapes.count ? aspect : (tn_shape){0});
}

const tn_lens *tn_lens_of_key_(const tn_knowledge *knowledge, uint64_t key) {
    return lens_on(knowledge, tn_shape_of_key_(knowledge, key));
}

size_t tn_find_rare_(const uint32_t *ids, uint32_t count, size_t id) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ids[middle] == id) return middle;
        if (ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return SIZE_MAX;
}
