// Links: entity fields that are also known from their far end. The fields are the state. The index follows from them,
// and is brought up to date from what their tracker has noted.
#ifndef TN_WORLD_LINKS_H
#define TN_WORLD_LINKS_H

#include "changes.h"
#include "entity_list.h"
#include "tracking.h"

// That one entity names another. Each of these is in a list of its target's, and in a list of its source's.
typedef struct tn_link_edge {
    uint64_t source; // its birth key
    uint32_t target; // a slot
    uint32_t previous, next, next_of_source;
} tn_link_edge;

// One link in a shape, at any depth of lists, maps and records.
typedef struct tn_link_field {
    tn_shape shape;
    const char *name;             // "whom", or "seats.guest"
    const tn_field_record **path; // from the shape's own field down to the link, through each item and record
    uint32_t depth;               // the link's place in the path
    uint32_t when_gone;           // TN_FIELD_GONE_DESTROYS, TN_FIELD_GONE_REVOKES or 0

    TN_ARRAY(tn_link_edge) edges; // the first stands for none, and may be written to
    uint32_t first_spare;         // chained by `next_of_source`
    tn_indexes by_source, by_target;
    tn_touches bereaved; // sources that were seen to name the dead
} tn_link_field;

// ---- link_fields.c ----

// False when memory runs out.
bool tn_add_link_fields(tn_world *world, tn_shape shape);
void tn_free_link_fields(tn_world *world);

// Calls `visit` for each of the field's links in a value of its shape, until that returns true. Returns whether it did.
typedef bool tn_link_visitor(void *user, tn_entity target);
bool tn_visit_links(const tn_world *world, const tn_link_field *link, const void *value, tn_link_visitor *visit,
                    void *user);

// A handle of another world, as in a copy that a bridge has made, is left alone.
static inline bool tn_is_gone(const tn_world *world, tn_entity target) {
    return target.bits && !tn_lives(world, target) && !tn_is_foreign(world, target);
}

// Clears those that name the dead, or drops them from their list or map. False when memory runs out.
bool tn_drop_dead_links(tn_world *world, const tn_link_field *link, void *value);

// These carry out `when_gone` for the links that the index has found to name the dead. Memory that runs out is noted
// in the world. The first returns whether it destroyed any entity, to which others may be linked in turn.
bool tn_destroy_bereaved(tn_world *world, tn_entity_list *room, tn_farewell farewell);
void tn_clear_bereaved(tn_world *world, tn_entity_list *room);

// ---- links.c ----

// Whether pointers that were lent may still be written through.
typedef enum tn_loans { TN_LOANS_STAND, TN_LOANS_HAVE_ENDED } tn_loans;

// These bring the index up to date. When memory runs out they return false, and what is left stays unindexed.
bool tn_index_links_of(const tn_world *world, tn_tracker *tracker, tn_loans loans);
bool tn_index_links(tn_world *world, tn_loans loans);
// The same from nothing, once the world's contents have been replaced.
bool tn_index_links_anew(tn_world *world);

// Has those that name this entity be looked at again.
void tn_touch_sources(tn_world *world, uint32_t target);

typedef struct tn_link_search {
    const tn_link_field *link;
    tn_entity target; // lives, or died in this step
    bool is_indexed;  // nothing has been written since the index was brought up to date
    tn_entity *found;
    uint32_t capacity;
    bool in_every_scene; // it finds those too that wait in a remembered scene, apart from the target
} tn_link_search;

// Returns how many entities name the target, and gives the first `capacity` in spawn order. It changes nothing.
uint32_t tn_find_sources(const tn_world *world, const tn_link_search *search);

#endif
