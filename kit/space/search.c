// A search goes in stages: from probes to cells, to stretches of bodies, to meetings. Each stage asks for the memory
// that the next will read, and chooses by arithmetic where a branch could not be foreseen.
#include "search.h"

#include "wide.h"

#include <string.h>

// Covers rounding, and the slack with which bodies touch.
static const float margin = 1;

// A loop over lanes that the compiler has unrolled no longer becomes vector code.
#if defined(__clang__)
#define KEEP_LOOP _Pragma("clang loop unroll(disable)")
#elif defined(__GNUC__)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KEEP_LOOP
#endif

// They rise as a number that is not negative does.
TN_INLINE_ int32_t bits_of(float number) {
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// ---- From probes to cells ----

// With a branch here, the loop below would not become vector code.
TN_INLINE_ float or_zero(float number, bool is_kept) {
    int32_t bits = bits_of(number) & -(int32_t)is_kept;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// `reach` is how far from its cell a body may be met.
TN_INLINE_ void find_cells(tn_probes *probes, tn_ring ring, float reach) {
    for (size_t i = 0, count = probes->count; i < count; i++) {
        tn_vector half = {or_zero(probes->half_x[i], probes->half_x[i] > 0),
                          or_zero(probes->half_y[i], probes->half_y[i] > 0)};
        probes->nearest[i] = bits_of(half.x * half.x);
        half = tn_plus(half, (tn_vector){margin, margin});
        probes->half_x[i] = half.x;
        probes->half_y[i] = half.y;
        half = tn_plus(half, (tn_vector){reach, reach});
        bool has_cells = fabsf(probes->x[i]) + fabsf(probes->y[i]) + half.x + half.y < 2 * TN_FAR_AWAY;
        int32_t left = tn_cell_of(or_zero(probes->x[i] - half.x, has_cells), TN_CELL_WIDTH);
        int32_t right = tn_cell_of(or_zero(probes->x[i] + half.x, has_cells), TN_CELL_WIDTH);
        int32_t top = tn_cell_of(or_zero(probes->y[i] - half.y, has_cells), TN_CELL_HEIGHT);
        int32_t bottom = tn_cell_of(or_zero(probes->y[i] + half.y, has_cells), TN_CELL_HEIGHT);
        uint32_t columns = (uint32_t)(right - left + 1);
        uint32_t rows = (uint32_t)(bottom - top + 1);
        // One that would meet itself round the ring takes the whole ring, once.
        bool takes_all = !has_cells | (columns > ring.columns) | (rows > ring.rows);
        probes->corner[i] = takes_all ? 0 : tn_place_in_ring(ring, left, top);
        probes->columns[i] = takes_all ? tn_ring_length(ring) : columns;
        probes->rows[i] = takes_all ? 1 : rows;
    }
}

// ---- From cells to stretches ----

// Lists as many rows of cells as there is room for, as stretches of `starts`.
TN_INLINE_ void list_rows(tn_search *search) {
    const tn_probes *probes = &search->probes;
    const uint32_t *starts = search->bodies->starts;
    const uint32_t stride = search->bodies->ring.columns;
    const uint32_t ring = tn_ring_length(search->bodies->ring);
    const bool has_others = starts[ring + 2] > starts[ring];
    const tn_stretch *last = &search->stretches[TN_MOST_STRETCHES - 3]; // a row may take two, and the others take one
    tn_stretch *next = search->stretches;
    uint32_t probe = search->next_probe;
    uint32_t row = search->next_row;
    for (; probe < probes->count; probe++, row = 0) {
        for (; row < probes->rows[probe] && next <= last; row++) {
            uint32_t first = (probes->corner[probe] + row * stride) & (ring - 1);
            uint32_t end = first + probes->columns[probe];
            tn_fetch(&starts[first]);
            if (end > ring) {
                *next++ = (tn_stretch){probe, 0, end - ring};
                end = ring;
            }
            *next++ = (tn_stretch){probe, first, end};
        }
        if (row < probes->rows[probe]) break;
        if (has_others) *next++ = (tn_stretch){probe, ring, ring + 1 + probes->digs[probe]};
    }
    search->next_probe = probe;
    search->next_row = row;
    search->next_stretch = 0;
    search->stretch_count = (uint32_t)(next - search->stretches);
}

TN_INLINE_ void fetch_body(const tn_columns *sorted, size_t at, tn_quarry quarry) {
    tn_fetch(&sorted->x[at]);
    tn_fetch(&sorted->y[at]);
    if (quarry != TN_OVERLAPPING) tn_fetch(&sorted->foe_side[at]);
    if (quarry != TN_NEAREST_FOES) tn_fetch(&sorted->reach[at]);
}

TN_INLINE_ void list_stretches(tn_search *search, tn_quarry quarry) {
    const uint32_t *starts = search->bodies->starts;
    const tn_columns sorted = search->bodies->sorted;
    list_rows(search);
    for (tn_stretch *row = search->stretches, *end = row + search->stretch_count; row < end; row++) {
        size_t first = row->first = starts[row->first];
        row->end = starts[row->end];
        fetch_body(&sorted, first, quarry);
        fetch_body(&sorted, first + (quarry == TN_NEAREST_FOES ? TN_MOST_LANES : TN_LANES) - 1, quarry);
    }
}

// ---- Testing TN_LANES bodies at once ----

// The bits of the square of a foe's distance; for any other body, more than any float's.
TN_INLINE_ int32_t foe_rank(const tn_columns *sorted, size_t at, const tn_probes *probes, size_t probe) {
    tn_vector way = {sorted->x[at] - probes->x[probe], sorted->y[at] - probes->y[probe]};
    int32_t is_no_foe = (sorted->foe_side[at] == 0) | (sorted->foe_side[at] == probes->side[probe]);
    return (bits_of(tn_dot(way, way)) | -is_no_foe) & INT32_MAX;
}

TN_INLINE_ int32_t meets(const tn_columns *sorted, size_t at, const tn_probes *probes, size_t probe, tn_quarry quarry) {
    if (quarry == TN_NEAREST_FOES) return foe_rank(sorted, at, probes, probe) <= probes->nearest[probe];
    int32_t overlaps = (fabsf(sorted->x[at] - probes->x[probe]) <= probes->half_x[probe] + sorted->reach[at]) &
                       (fabsf(sorted->y[at] - probes->y[probe]) <= probes->half_y[probe] + sorted->reach[at]);
    if (quarry == TN_OVERLAPPING) return overlaps;
    return overlaps & ((sorted->foe_side[at] != probes->side[probe]) | (sorted->foe_side[at] == 0));
}

// A bit for each of the stretch's first TN_LANES bodies that its probe meets.
TN_INLINE_ uint32_t sift(const tn_columns *sorted, tn_stretch stretch, const tn_probes *probes, tn_quarry quarry) {
    static const int32_t lane_bits[TN_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    int32_t met = 0;
    KEEP_LOOP
    for (size_t lane = 0; lane < TN_LANES; lane++)
        met |= lane_bits[lane] & -meets(sorted, stretch.first + lane, probes, stretch.probe, quarry);
    uint32_t length = stretch.end - stretch.first;
    return (uint32_t)met & ((1U << (length < TN_LANES ? length : TN_LANES)) - 1);
}

// Returns the least rank in a stretch, and cuts that down to the part which has it.
TN_INLINE_ int32_t close_in(const tn_columns *sorted, tn_stretch *stretch, const tn_probes *probes) {
    static const int32_t lanes[TN_MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    tn_stretch part = *stretch;
    int32_t least = INT32_MAX;
    for (uint32_t first = stretch->first, end = stretch->end; first < end; first += TN_MOST_LANES) {
        int32_t length = (int32_t)(end - first < TN_MOST_LANES ? end - first : TN_MOST_LANES);
        int32_t least_here = INT32_MAX;
        KEEP_LOOP
        for (size_t lane = 0; lane < TN_MOST_LANES; lane++) {
            int32_t rank = foe_rank(sorted, first + lane, probes, part.probe) | (-(lanes[lane] >= length) & INT32_MAX);
            least_here = rank < least_here ? rank : least_here;
        }
        part.first = least_here < least ? first : part.first;
        part.end = least_here <= least ? first + (uint32_t)length : part.end;
        least = least_here < least ? least_here : least;
    }
    *stretch = part;
    return least;
}

// Keeps only the stretches that hold a probe's nearest foe so far.
TN_INLINE_ void keep_nearest_stretches(tn_search *search) {
    const tn_columns sorted = search->bodies->sorted;
    int32_t ranks[TN_MOST_STRETCHES];
    size_t count = search->stretch_count;
    for (size_t i = 0; i < count; i++) ranks[i] = close_in(&sorted, &search->stretches[i], &search->probes);
    for (size_t i = 0; i < count; i++) {
        int32_t *nearest = &search->probes.nearest[search->stretches[i].probe];
        *nearest = ranks[i] < *nearest ? ranks[i] : *nearest;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        tn_stretch stretch = search->stretches[i];
        search->stretches[kept] = stretch;
        kept += ranks[i] == search->probes.nearest[stretch.probe];
    }
    search->stretch_count = kept;
}

// ---- From stretches to meetings ----

typedef struct sifting {
    uint32_t probe, first, met;
} sifting;

TN_INLINE_ uint32_t lowest_lane(uint32_t met) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(met);
#else
    uint32_t lane = 0;
    while (!(met >> lane & 1)) lane++;
    return lane;
#endif
}

// Returns how many it has made that met any body.
TN_INLINE_ size_t sift_stretches(tn_search *search, tn_quarry quarry, sifting *siftings) {
    const tn_columns sorted = search->bodies->sorted;
    tn_stretch *next = &search->stretches[search->next_stretch];
    const tn_stretch *end = &search->stretches[search->stretch_count];
    size_t count = 0;
    for (; next < end && count < TN_MOST_SIFTINGS; count++) {
        if (quarry != TN_NEAREST_FOES) tn_fetch(&sorted.body[next->first]);
        siftings[count] = (sifting){next->probe, next->first, sift(&sorted, *next, &search->probes, quarry)};
        if (next->end - next->first <= TN_LANES) {
            next++;
        } else {
            next->first += TN_LANES;
        }
    }
    search->next_stretch = (uint32_t)(next - search->stretches);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        sifting sifted = siftings[i];
        siftings[kept] = sifted;
        kept += sifted.met != 0;
    }
    return kept;
}

TN_INLINE_ void list_meetings(tn_search *search, tn_quarry quarry) {
    const tn_body *added = search->bodies->added.items;
    const tn_columns sorted = search->bodies->sorted;
    sifting siftings[TN_MOST_SIFTINGS];
    tn_meeting *next = search->meetings;
    for (size_t i = 0, count = sift_stretches(search, quarry, siftings); i < count; i++) {
        for (uint32_t met = siftings[i].met; met; met &= met - 1) {
            uint32_t place = siftings[i].first + lowest_lane(met);
            *next++ = (tn_meeting){siftings[i].probe, place};
            if (quarry == TN_NEAREST_FOES) {
                tn_fetch(&sorted.entity[place]); // the columns have all else that there is to know of a foe
            } else {
                tn_fetch(&added[sorted.body[place]]);
                tn_fetch(&added[sorted.body[place]].half); // it may lie across two lines of the cache
            }
        }
    }
    search->meeting_count = (uint32_t)(next - search->meetings);
}

TN_INLINE_ void search_on_for(tn_search *search, tn_quarry quarry) {
    if (!search->next_probe && !search->next_row)
        find_cells(&search->probes, search->bodies->ring, quarry == TN_NEAREST_FOES ? 0 : search->bodies->reach);
    while (!search->meeting_count) {
        if (search->next_stretch == search->stretch_count) {
            if (search->next_probe == search->probes.count) return;
            list_stretches(search, quarry);
            if (quarry == TN_NEAREST_FOES) keep_nearest_stretches(search);
        }
        list_meetings(search, quarry);
    }
}

// Each quarry is a constant here, so that no inner loop tests it.
TN_INLINE_ void search_on(tn_search *search) {
    switch (search->quarry) {
    case TN_OVERLAPPING: search_on_for(search, TN_OVERLAPPING); break;
    case TN_STRIKEABLE: search_on_for(search, TN_STRIKEABLE); break;
    case TN_NEAREST_FOES: search_on_for(search, TN_NEAREST_FOES); break;
    }
}
TN_BOTH_PATHS(search_on, tn_search)

bool tn_search_on(tn_search *search) {
    search->next_meeting = search->meeting_count = 0;
    if (search->bodies->count) TN_PATH(search_on, search->bodies->is_wide)(search);
    return search->meeting_count > 0;
}
