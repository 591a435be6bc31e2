// Searching the index of bodies, round many places at once so that their waits for memory overlap.
//
// A search meets each body that a probe asks for once, with a few more that lie near. It meets them in no promised
// order, so whoever searches makes the exact test, and must not depend on the order.
#ifndef KIT_SEARCH_H
#define KIT_SEARCH_H

#include "bodies.h"

enum { TN_MOST_PROBES = 32, TN_MOST_STRETCHES = 128, TN_MOST_SIFTINGS = 128 };

typedef enum tn_quarry {
    TN_OVERLAPPING, // every body whose box or claim overlaps the probe's box
    TN_STRIKEABLE,  // the same, but it may pass over the allies of the probe's side
    TN_NEAREST_FOES // the foes of that side whose positions are nearest, within half.x of the probe's centre
} tn_quarry;

typedef struct tn_probe {
    tn_vector centre, half;
    uint32_t side;
    bool digs; // it finds the buried too
} tn_probe;

// Bodies that lie side by side in the index.
typedef struct tn_stretch {
    uint32_t probe, first, end;
} tn_stretch;

typedef struct tn_meeting {
    uint32_t probe, place; // in the index's columns
} tn_meeting;

// Each field of the probes is an array, for vector code.
typedef struct tn_probes {
    float x[TN_MOST_PROBES], y[TN_MOST_PROBES], half_x[TN_MOST_PROBES], half_y[TN_MOST_PROBES];
    uint32_t side[TN_MOST_PROBES];
    bool digs[TN_MOST_PROBES];
    uint32_t corner[TN_MOST_PROBES], columns[TN_MOST_PROBES], rows[TN_MOST_PROBES]; // its cells
    int32_t nearest[TN_MOST_PROBES]; // the bits of the least square of a distance so far
    uint32_t count;
} tn_probes;

// Start it, add its probes, and then take their bodies.
typedef struct tn_search {
    const tn_bodies *bodies;
    tn_quarry quarry;
    tn_probes probes;
    uint32_t next_probe, next_row; // the first that is in no stretch yet
    tn_stretch stretches[TN_MOST_STRETCHES];
    uint32_t next_stretch, stretch_count;
    tn_meeting meetings[TN_MOST_SIFTINGS * TN_LANES];
    uint32_t next_meeting, meeting_count;
} tn_search;

TN_INLINE_ void tn_start_search(tn_search *search, const tn_bodies *bodies, tn_quarry quarry) {
    search->bodies = bodies;
    search->quarry = quarry;
    search->probes.count = search->next_probe = search->next_row = 0;
    search->next_stretch = search->stretch_count = 0;
    search->next_meeting = search->meeting_count = 0;
}

// Probes count from 0, and there is room for TN_MOST_PROBES.
TN_INLINE_ void tn_add_probe(tn_search *search, tn_probe probe) {
    tn_probes *probes = &search->probes;
    uint32_t i = probes->count++;
    probes->x[i] = probe.centre.x;
    probes->y[i] = probe.centre.y;
    probes->half_x[i] = probe.half.x;
    probes->half_y[i] = probe.half.y;
    probes->side[i] = probe.side;
    probes->digs[i] = probe.digs;
}

// Starts a search with one probe.
TN_INLINE_ void tn_search_near(tn_search *search, const tn_bodies *bodies, tn_quarry quarry, tn_probe probe) {
    tn_start_search(search, bodies, quarry);
    tn_add_probe(search, probe);
}

// Finds more meetings. False at the end.
bool tn_search_on(tn_search *search);

// The place in the index's columns of the probe's next body, or -1 after its last. Take all of each probe's, one probe
// after another.
TN_INLINE_ int64_t tn_next_place(tn_search *search, int probe) {
    if (search->next_meeting == search->meeting_count && !tn_search_on(search)) return -1;
    tn_meeting meeting = search->meetings[search->next_meeting];
    if (meeting.probe != (uint32_t)probe) return -1;
    search->next_meeting++;
    return meeting.place;
}

// The same, as a whole body or NULL.
TN_INLINE_ const tn_body *tn_next_body(tn_search *search, int probe) {
    int64_t place = tn_next_place(search, probe);
    return place < 0 ? NULL : (const tn_body *)search->bodies->added.items + search->bodies->sorted.body[place];
}

#endif
