// Measurement: turning positions into facts. Each function adds its systems at this place in the order.
#ifndef KIT_SPACE_H
#define KIT_SPACE_H

#include "terms.h"

#include <tenet/kit.h>

// The walls of the scene, for all that follows.
tn_status tn_add_wall_measures(tn_setup *setup);
// Seekers' ways round walls.
tn_status tn_add_way_measures(tn_setup *setup);
// Bodies that have moved stop at walls and obstacles.
tn_status tn_add_stop_measures(tn_setup *setup, tn_kit_desc desc);
// The platformer's bodies go as far as they can, and feel round them.
tn_status tn_add_travel_measures(tn_setup *setup);
// Touches, and with the kit's law, hits, crowding and awareness.
tn_status tn_add_contact_measures(tn_setup *setup, tn_kit_desc desc, bool has_law);

// Whether the game's format asks for exact measures. Otherwise some stop at a cap, as they did when it was released.
bool tn_is_exact(const tn_knowledge *knowledge);
// Whether its animations keep time in its own world. Otherwise only the view knows how far they are.
bool tn_has_animation_clocks(const tn_knowledge *knowledge);
// Whether the stage has MapObject and TextBox.
bool tn_has_map_objects(const tn_knowledge *knowledge);

// A block that grows.
typedef struct tn_room {
    void *items;
    size_t size;
} tn_room;

// Makes it at least this large, and keeps what it held. NULL when memory runs out.
void *tn_make_room(const tn_allocator *allocator, tn_room *room, size_t size);
void tn_free_room(const tn_allocator *allocator, tn_room *room);

// Asks for memory that will soon be read.
TN_INLINE_ void tn_fetch(const void *address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

// The allocator of the set-up, as a cache's `user`.
void *tn_allocator_of(const tn_setup *setup);

#endif
