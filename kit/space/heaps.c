// Heaps. Were each body of a heap to meet every other, a step would take a time that grows with the square of the heap.
//
// A heap is the bodies of one being, side and traits whose positions lie in one square of about their own size.
// Searches meet only a few of it, which stand for the rest. The rule knows nothing of cells, so both back ends agree.
// Where the kit is exact, only crowding searches so.
#include "bodies.h"

#include <stdlib.h>

// More than a striker can hit at once, so that a blow on a heap loses nothing.
enum { MOST_EXPOSED = 16, SMALLEST_SQUARE = 4, LARGEST_SQUARE = 2 * TN_CELL_WIDTH, TALLIES = 256 };

typedef struct member {
    uint64_t square, kind; // the same throughout a heap
    uint32_t traits;
    tn_entity entity;
    tn_body *body;
} member;

// A square's number holds its size too.
static uint64_t square_of(const tn_body *body) {
    uint64_t doublings = 0;
    float size = SMALLEST_SQUARE;
    for (; size < 2 * body->reach && size < LARGEST_SQUARE; doublings++) size *= 2;
    const uint32_t low_bits = (1U << 30) - 1;
    uint64_t column = (uint32_t)tn_cell_of(body->position.x, size) & low_bits;
    uint64_t row = (uint32_t)tn_cell_of(body->position.y, size) & low_bits;
    return doublings << 60 | row << 30 | column;
}

// Squares that share a tally only look fuller than they are.
static size_t tally_of(const tn_body *body) {
    return (size_t)(square_of(body) * UINT64_C(0x9E3779B97F4A7C15) >> 32) % TALLIES;
}

static int compare_heaps(const member *one, const member *other) {
    if (one->square != other->square) return one->square < other->square ? -1 : 1;
    if (one->kind != other->kind) return one->kind < other->kind ? -1 : 1;
    return (one->traits > other->traits) - (one->traits < other->traits);
}

static int compare_members(const void *one, const void *other) {
    const member *first = one;
    const member *second = other;
    int order = compare_heaps(first, second);
    return order ? order : (first->entity.bits > second->entity.bits) - (first->entity.bits < second->entity.bits);
}

// Those that stay exposed are spread evenly over the heap, and change with each tick, so that all get their turn.
static bool bury_heap(const member *heap, size_t count, int64_t tick) {
    if (count <= MOST_EXPOSED) return false;
    for (size_t i = 0; i < count; i++) {
        if ((i + (uint64_t)tick) % count * MOST_EXPOSED % count >= MOST_EXPOSED) heap[i].body->traits |= TN_IS_BURIED;
    }
    return true;
}

// Buries the heaps in a stretch of the index, and returns whether there were any. `members` has room for it all.
static bool bury_heaps_in(const tn_step *step, tn_bodies *bodies, uint32_t first, uint32_t end, member *members) {
    tn_body *added = bodies->added.items;
    uint32_t tallies[TALLIES] = {0};
    for (uint32_t i = first; i < end; i++) tallies[tally_of(&added[bodies->sorted.body[i]])]++;
    size_t count = 0;
    for (uint32_t i = first; i < end; i++) {
        tn_body *body = &added[bodies->sorted.body[i]];
        if (tallies[tally_of(body)] <= MOST_EXPOSED) continue;
        uint64_t kind = (uint64_t)tn_being_of(step, body->entity).id << 32 | body->side;
        members[count++] = (member){square_of(body), kind, body->traits, body->entity, body};
    }
    qsort(members, count, sizeof *members, compare_members);
    bool has_buried = false;
    for (size_t heap = 0, next = 0; heap < count; heap = next) {
        while (next < count && compare_heaps(&members[heap], &members[next]) == 0) next++;
        has_buried |= bury_heap(&members[heap], next - heap, step->tick);
    }
    return has_buried;
}

// Each square lies within one pair of cells.
bool tn_bury_heaps(const tn_step *step, tn_bodies *bodies, tn_bodies *thinned) {
    bool has_buried = false;
    for (uint32_t cell = 0, cells = tn_ring_length(bodies->ring); cell < cells; cell += 2) {
        uint32_t first = bodies->starts[cell];
        uint32_t end = bodies->starts[cell + 2 < cells ? cell + 2 : cells];
        if (end - first <= MOST_EXPOSED) continue;
        member *members = tn_make_room(bodies->allocator, &bodies->heaped, (end - first) * sizeof *members);
        if (!members) return false;
        has_buried |= bury_heaps_in(step, bodies, first, end, members);
    }
    if (thinned == bodies) return !has_buried || tn_sort_bodies(bodies);
    *thinned = *bodies;
    if (!has_buried) return true;
    thinned->room = bodies->thinned;
    bool is_sorted = tn_sort_bodies(thinned);
    bodies->thinned = thinned->room;
    return is_sorted;
}
