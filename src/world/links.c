// The index of links: for each target, a list of the entities that name it.
#include "links.h"

#include "dormancy.h"

// ---- Edges ----

static inline void attach(tn_link_field *link, uint32_t edge, uint32_t target) {
    tn_link_edge *edges = link->edges.items;
    uint32_t next = link->by_target.items[target];
    edges[edge].target = target;
    edges[edge].previous = 0;
    edges[edge].next = next;
    edges[next].previous = edge;
    link->by_target.items[target] = edge;
}

static inline void detach(tn_link_field *link, uint32_t edge) {
    tn_link_edge *edges = link->edges.items;
    tn_link_edge gone = edges[edge];
    edges[gone.next].previous = gone.previous;
    *(gone.previous ? &edges[gone.previous].next : &link->by_target.items[gone.target]) = gone.next;
}

static void remove_edges_of(tn_link_field *link, uint32_t source) {
    for (uint32_t edge; (edge = link->by_source.items[source]);) {
        detach(link, edge);
        link->by_source.items[source] = link->edges.items[edge].next_of_source;
        link->edges.items[edge].next_of_source = link->first_spare;
        link->first_spare = edge;
    }
}

// ---- Indexing ----

typedef struct indexing {
    const tn_world *world;
    tn_link_field *link;
    uint32_t source;
} indexing;

// Whether the link needs an edge. One to an entity that has died in this step does, for that one's last callbacks.
static inline bool note_target(const tn_world *world, tn_link_field *link, uint32_t source, tn_entity target) {
    if (TN_LIKELY_(tn_lives(world, target))) return true;
    if (tn_is_gone(world, target)) tn_add_touch(world->allocator, &link->bereaved, source);
    return target.bits && tn_is_current(world, target);
}

// Returns true, which ends the visit, when memory runs out.
static bool add_edge(void *user, tn_entity target) {
    const indexing *at = user;
    const tn_world *world = at->world;
    tn_link_field *link = at->link;
    if (!note_target(world, link, at->source, target)) return false;
    uint64_t source = tn_birth_key(world, at->source);
    // A source's edges are added together, so one that it has to this target already is the first.
    uint32_t first = link->by_target.items[tn_slot_of(target)];
    if (first && link->edges.items[first].source == source) return false;
    uint32_t edge = link->first_spare ? link->first_spare : link->edges.count;
    if (!link->first_spare && !tn_array_push(world->allocator, &link->edges, (tn_link_edge){0})) return true;
    link->first_spare = link->edges.items[edge].next_of_source;
    link->edges.items[edge] = (tn_link_edge){.source = source, .next_of_source = link->by_source.items[at->source]};
    link->by_source.items[at->source] = edge;
    attach(link, edge, tn_slot_of(target));
    return false;
}

// The commonest change, which reuses the edge: a plain link turns from one entity to another that lives.
static inline bool retarget(const tn_world *world, tn_link_field *link, uint32_t source, const uint8_t *at) {
    tn_entity target;
    memcpy(&target, at, sizeof target);
    uint32_t edge = link->by_source.items[source];
    if (!edge || !tn_lives(world, target)) return false;
    link->edges.items[edge].source = tn_birth_key(world, source);
    if (link->edges.items[edge].target == tn_slot_of(target)) return true;
    detach(link, edge);
    attach(link, edge, tn_slot_of(target));
    return true;
}

// Leaves 1 + each source's target in `by_source`, and each target's number of sources in `by_target`. The loop reads
// a copy of the world, which the compiler knows that its writes leave alone.
static void count_sources(const tn_world *world, tn_link_field *link) {
    uint32_t *by_source = link->by_source.items;
    uint32_t *by_target = memset(link->by_target.items, 0, link->by_target.count * sizeof *by_target);
    const tn_world copy = {.directory = world->directory};
    const tn_home *home = &world->homes[link->shape.id];
    const size_t size = home->size;
    const size_t offset = link->path[0]->offset;
    const uint8_t *column = NULL;
    for (uint32_t source = 0, table = TN_DEAD_TABLE; source < copy.directory.record_count; source++) {
        if (tn_table_at(&copy, source) != table) {
            table = tn_table_at(&copy, source);
            column =
                home->storage == TN_DENSE && table >= TN_BARE_TABLE ? tn_column_of(world, table, link->shape) : NULL;
        }
        const uint8_t *value =
            column ? column + tn_row_at(&copy, source) * size : tn_value_at(world, source, link->shape);
        tn_entity target = {0};
        if (value) memcpy(&target, value + offset, sizeof target);
        bool has_edge = tn_lives(&copy, target) || (target.bits && note_target(world, link, source, target));
        by_source[source] = has_edge ? tn_slot_of(target) + 1 : 0;
        if (has_edge) by_target[tn_slot_of(target)]++;
    }
}

// Makes a plain link's index anew by a counting sort. That follows no list, and leaves each target's edges side by
// side.
static bool pack_edges(const tn_world *world, tn_link_field *link) {
    count_sources(world, link);
    uint32_t *by_source = link->by_source.items;
    uint32_t *by_target = link->by_target.items;
    const uint32_t slots = world->directory.record_count;
    uint32_t end = 1;
    for (uint32_t target = 0; target < slots; target++) {
        if (by_target[target]) by_target[target] = end += by_target[target];
    }
    if (!tn_array_reserve(world->allocator, &link->edges, end)) return false;
    tn_link_edge *edges = link->edges.items;
    for (uint32_t source = slots; source-- > 0;) {
        if (!by_source[source]) continue;
        uint32_t target = by_source[source] - 1;
        uint32_t edge = by_source[source] = --by_target[target];
        edges[edge] = (tn_link_edge){tn_birth_key(world, source), target, .previous = edge - 1, .next = edge + 1};
    }
    for (uint32_t target = 0; target < slots; target++) {
        uint32_t first = by_target[target];
        if (first) edges[first].previous = edges[first - 1].next = 0;
    }
    edges[end - 1].next = 0;
    link->edges.count = end;
    link->first_spare = 0;
    return true;
}

static void forget_edges(tn_link_field *link) {
    link->edges.count = link->by_source.count = link->by_target.count = link->first_spare = 0;
}

static bool index_field(const tn_world *world, tn_link_field *link, tn_touches *touches) {
    size_t room = tn_places_for(world->directory.record_count);
    if (!tn_array_extend(world->allocator, &link->by_source, room) ||
        !tn_array_extend(world->allocator, &link->by_target, room) ||
        !tn_array_extend(world->allocator, &link->edges, 1))
        return false;
    if (!link->depth && tn_is_most_of(world, tn_touch_count(world, touches))) {
        if (pack_edges(world, link)) return true;
        forget_edges(link);
        touches->is_all = true;
        return false;
    }
    const uint32_t offset = link->path[0]->offset;
    for (uint32_t i = 0, count = tn_touch_count(world, touches); i < count; i++) {
        uint32_t source = tn_touch_at(touches, i);
        const uint8_t *value = tn_tracked_value(world, link->shape, source);
        if (value && !link->depth && retarget(world, link, source, value + offset)) continue;
        if (source < link->by_source.count) remove_edges_of(link, source);
        if (value && tn_visit_links(world, link, value, add_edge, &(indexing){world, link, source})) return false;
    }
    return true;
}

static void move_touches(const tn_world *world, tn_touches *from, tn_touches *to) {
    to->is_all |= from->is_all;
    for (uint32_t i = 0; i < from->slots.count; i++) tn_add_touch(world->allocator, to, from->slots.items[i]);
    tn_clear_touches(from);
}

bool tn_index_links_of(const tn_world *world, tn_tracker *tracker, tn_loans loans) {
    tn_touches *unindexed = &tracker->unindexed;
    if (loans == TN_LOANS_HAVE_ENDED) {
        move_touches(world, &tracker->lent, unindexed);
        tracker->loan_count = 0;
    }
    if (!tn_touch_count(world, unindexed)) return true;
    for (uint32_t i = 0; i < tracker->links.count; i++) {
        if (!index_field(world, &world->links.items[tracker->links.first + i], unindexed)) return false;
    }
    if (loans == TN_LOANS_HAVE_ENDED) {
        tn_clear_touches(unindexed);
        return true;
    }
    // To read all that was lent at each search would make a loop of them quadratic.
    move_touches(world, unindexed, &tracker->lent);
    for (uint32_t i = 0; i < TN_RECENT_LOANS && i < tracker->loan_count; i++)
        tn_add_touch(world->allocator, unindexed, tracker->recent_loans[i]);
    return true;
}

bool tn_index_links(tn_world *world, tn_loans loans) {
    bool is_whole = true;
    for (uint32_t i = 0; i < world->trackers.count; i++)
        is_whole &= tn_index_links_of(world, &world->trackers.items[i], loans);
    return is_whole;
}

bool tn_index_links_anew(tn_world *world) {
    for (uint32_t i = 0; i < world->links.count; i++) {
        tn_link_field *link = &world->links.items[i];
        tn_tracker *tracker = world->homes[link->shape.id].tracker;
        forget_edges(link);
        tn_clear_touches(&link->bereaved);
        if (!tracker) continue;
        tn_clear_touches(&tracker->unindexed);
        tracker->unindexed.is_all = true;
    }
    return tn_index_links(world, TN_LOANS_HAVE_ENDED);
}

static uint32_t first_edge_to(const tn_link_field *link, uint32_t target) {
    return target < link->by_target.count ? link->by_target.items[target] : 0;
}

static uint32_t source_of(const tn_link_edge *edge) {
    return (uint32_t)edge->source & TN_SLOT_MASK_;
}

void tn_touch_sources(tn_world *world, uint32_t target) {
    for (uint32_t i = 0; i < world->links.count; i++) {
        const tn_link_field *link = &world->links.items[i];
        for (uint32_t edge = first_edge_to(link, target); edge; edge = link->edges.items[edge].next) {
            tn_add_touch(world->allocator, &world->homes[link->shape.id].tracker->unindexed,
                         source_of(&link->edges.items[edge]));
        }
    }
}

// ---- Searching. It may not allocate, so the caller's room holds birth keys while they are chosen and sorted. ----

static void sift_down(tn_entity *heap, size_t count, size_t at) {
    tn_entity key = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].bits > heap[child].bits;
        if (heap[child].bits <= key.bits) break;
        heap[at] = heap[child];
    }
    heap[at] = key;
}

static void make_heap(tn_entity *keys, size_t count) {
    for (size_t i = count / 2; i-- > 0;) sift_down(keys, count, i);
}

// Once the room is full it is a heap, whose latest gives way to any that is earlier.
static inline void offer(const tn_link_search *search, uint32_t index, uint64_t key) {
    if (TN_LIKELY_(index < search->capacity)) {
        search->found[index].bits = key;
        return;
    }
    if (index == search->capacity) make_heap(search->found, search->capacity);
    if (!search->capacity || key > search->found[0].bits) return;
    search->found[0].bits = key;
    sift_down(search->found, search->capacity, 0);
}

// Edges that are added one by one go to the front, and mostly come in spawn order, so the keys are often just
// backwards.
static void sort_keys(tn_entity *keys, uint32_t count) {
    bool is_backwards = true;
    for (uint32_t i = 1; i < count; i++) is_backwards &= keys[i - 1].bits > keys[i].bits;
    for (uint32_t i = 0; i < count / 2; i++) {
        tn_entity key = keys[i];
        keys[i] = keys[count - 1 - i];
        keys[count - 1 - i] = key;
    }
    if (is_backwards) return;
    if (count <= TN_FEW_KEYS) {
        tn_sort_few_keys(keys, count);
        return;
    }
    make_heap(keys, count);
    while (--count) {
        tn_entity latest = keys[0];
        keys[0] = keys[count];
        keys[count] = latest;
        sift_down(keys, count, 0);
    }
}

static bool is_target(void *wanted, tn_entity target) {
    return tn_same(*(const tn_entity *)wanted, target);
}

// Those that wait in a remembered scene are found only from there.
static bool is_elsewhere(const tn_world *world, const tn_link_search *search, uint32_t source) {
    tn_scene away = tn_away_at(world, source);
    return away.id && !search->in_every_scene && away.id != tn_away_at(world, tn_slot_of(search->target)).id;
}

uint32_t tn_find_sources(const tn_world *world, const tn_link_search *search) {
    const tn_link_field *link = search->link;
    const tn_touches *doubted = search->is_indexed ? NULL : &world->homes[link->shape.id].tracker->unindexed;
    const tn_link_edge *edges = link->edges.items;
    tn_entity target = search->target;
    const bool is_plain = !doubted && !world->dormant.slots.count;
    uint32_t count = 0;
    tn_entity *found = search->found;
    uint64_t last = 0;
    bool is_sorted = is_plain;
    uint32_t edge = first_edge_to(link, tn_slot_of(target));
    for (uint32_t room = is_plain ? search->capacity : 0; edge && count < room; edge = edges[edge].next) {
        if (edges[edge].source < last) is_sorted = false;
        found[count++].bits = last = edges[edge].source;
    }
    for (; edge; edge = edges[edge].next) {
        if (is_elsewhere(world, search, source_of(&edges[edge]))) continue;
        if (!doubted || !tn_is_touched(doubted, source_of(&edges[edge]))) offer(search, count++, edges[edge].source);
    }
    for (uint32_t i = 0; doubted && i < tn_touch_count(world, doubted); i++) {
        uint32_t source = tn_touch_at(doubted, i);
        const void *value = tn_tracked_value(world, link->shape, source);
        if (value && !is_elsewhere(world, search, source) && tn_visit_links(world, link, value, is_target, &target))
            offer(search, count++, tn_birth_key(world, source));
    }
    uint32_t kept = count < search->capacity ? count : search->capacity;
    if (!is_sorted || kept < count) sort_keys(found, kept);
    for (uint32_t i = 0; i < kept; i++) found[i] = tn_entity_in(world, tn_slot_of(found[i]));
    return count;
}
