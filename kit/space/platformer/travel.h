// One body on its way through the terrain, in one step.
#ifndef KIT_TRAVEL_H
#define KIT_TRAVEL_H

#include "terrain.h"

typedef struct tn_traveller {
    tn_terrain *terrain;
    tn_box box;
    double slope, step; // of its Feet
    tn_entity ignored;  // the platform that is moving it
    bool drops, climbs; // as in its Stride

    // What it has met so far.
    bool stands, hit_ceiling;
    int blocked_side; // -1 or 1 once a wall has stopped it
    tn_stop floor;    // while it stands
    tn_matter hazard; // the worst that it has touched; no traits for none
    tn_entity harm_source;
} tn_traveller;

// ---- travel.c ----

// Goes as far as it can: up and down slopes, over low edges, and down what is too steep to stand on.
void tn_travel(tn_traveller *body, tn_xy way);

// ---- shoves.c ----

// Lets the platforms that have moved carry it and push it, and then takes it out of anything that it is in. `floor` is
// what it stood on. It returns false when there is no way out. `*crusher` gets the platform that crushed it, or none.
bool tn_yield_to_terrain(tn_traveller *body, tn_entity floor, tn_entity *crusher);

// ---- feelers.c ----

tn_stop tn_stop_of(const tn_traveller *body, tn_box box, tn_xy way);
// Whether a surface is level enough to stand on.
bool tn_is_floor(const tn_traveller *body, tn_stop stop);
// Notes the hazards on its way from a place to where it is.
void tn_feel_hazards(tn_traveller *body, tn_xy from);
bool tn_has_ladder_below(const tn_traveller *body);
// What it has met, and what is round it now. `facing` is -1 or 1.
Surroundings tn_feel_surroundings(const tn_traveller *body, int facing);

#endif
