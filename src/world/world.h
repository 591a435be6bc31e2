// A world: its entities, and where their components lie. It checks no rights; the frame does that.
//
// Every entity has a slot, and the slot's record says where it is. At rest, it has a row in the table of its dense
// components, even if it has none. Otherwise the record names one of three tables that hold nothing:
//
//     dead      it has been destroyed, or the slot is free
//     nursery   it was spawned in this step, and is a draft until the commit, so no query finds it
//     held      code that may still hold pointers changed its components, so a draft lies over its row
#ifndef TN_WORLD_WORLD_H
#define TN_WORLD_WORLD_H

#include "pool.h"
#include "set.h"

#include <tenet/step.h>
#include <tenet/store.h>

enum { TN_DEAD_TABLE, TN_NURSERY_TABLE, TN_HELD_TABLE, TN_BARE_TABLE, TN_MOST_TABLES = 65536 };

// A tag is a generation above a world's mark.
enum { TN_MARK_BITS = 5, TN_MARK_MASK = (1 << TN_MARK_BITS) - 1, TN_LAST_GENERATION = (1 << 19) - 1 };

#define TN_NO_SLOT UINT32_MAX

// ---- Tables ----

typedef struct tn_column {
    uint8_t *values;
    uint32_t size;
    tn_shape shape;
} tn_column;

enum { TN_MOST_NOTED_BEINGS = 24 };

// This many bytes may be written at any row of a column, even the last that there is room for.
enum { TN_COLUMN_SLACK = 16 };

typedef struct tn_table {
    tn_column *columns; // by ascending shape
    uint32_t *slots;
    uint32_t column_count, count, capacity;
    bool is_dormant; // it is the twin of an ordinary table, and no home lists it

    // Every being that has ever had a row here, unless there were too many, so that a query by concept can often take
    // or leave the table whole.
    uint32_t last_being, being_count;
    uint32_t beings[TN_MOST_NOTED_BEINGS];

    void *block; // holds the columns of a large table. Those of a small one lie on the world's shelves.
    size_t block_size;
} tn_table;

// ---- Where each shape lives ----

typedef enum tn_storage { TN_NOT_STORED, TN_DENSE, TN_SPARSE, TN_OWN_STORE } tn_storage;

enum { TN_HINT_BITS = 32 };

typedef struct tn_home {
    uint32_t size;
    uint8_t storage; // a tn_storage
    bool followed;   // a cache wants to hear who gains and loses it
    bool is_slot;
    bool is_plain_set; // sparse and in use, and not followed, tracked or a slot
    bool in_use;       // it is among the world's `loose_shapes`
    uint32_t peg;      // 1 + the one that it hangs on in the directory, or 0
    uint32_t hint;     // its bit among the world's `set_hints`
    uint32_t slot_field_count;
    tn_field_record *slot_fields; // of a slot: those that name behaviours
    tn_set set;                   // TN_SPARSE
    tn_indexes tables;            // TN_DENSE: those that have it, in the order of `table_order`
    tn_set dormant;               // TN_SPARSE: those of dormant entities
    struct tn_tracker *tracker;   // NULL unless it holds links or is watched
} tn_home;

// How a row of one layout is put into this world.
typedef struct tn_placing {
    uint32_t table;    // 0 until it is first needed
    uint32_t *offsets; // in the row, for each column of the table
    uint32_t reach;    // how far into the row a copy of TN_COLUMN_SLACK bytes of each of those reads
    bool is_plain;     // dense throughout, and neither followed nor tracked
    bool is_narrow;    // no dense component is larger than TN_COLUMN_SLACK
    bool has_links, has_slots;
    bool stands_alone; // it has components, and a copy of the row needs no finishing
} tn_placing;

// ---- Entities that are not at rest ----

typedef struct tn_pending_component {
    struct tn_pending_component *next;
    tn_shape shape;
    void *value; // NULL when it was revoked
} tn_pending_component;

typedef struct tn_pending_entity {
    uint32_t slot;                 // TN_NO_SLOT once the entity is dead
    uint32_t table, row;           // of a held entity
    uint32_t layout;               // of a newborn
    uint8_t *bytes;                // a newborn's row
    tn_pending_component *changes; // in the order first made
    const void *spawner;
} tn_pending_entity;

typedef struct tn_ending {
    uint32_t slot;
    uint32_t table; // where its row still lies, or TN_DEAD_TABLE
} tn_ending;

// A copy of what a dead entity had, for its last callbacks.
typedef struct tn_grave {
    tn_entity entity;
    tn_entity parent; // none if the two died together
    tn_text name;
    tn_pending_component *components;
} tn_grave;

// A followed component was gained or lost.
typedef struct tn_notice {
    tn_entity entity;
    tn_shape shape;
    bool gained;
    void *value;     // a copy; NULL for a gain that still stands
    const void *old; // a copy of what a grant replaced, for a gain that is such a grant
} tn_notice;

// ---- Families and names ----

// Each is a slot, or TN_NO_SLOT.
typedef struct tn_family {
    uint32_t parent, first_child, last_child, previous, next;
} tn_family;

// The placement that an entity came from.
typedef struct tn_name {
    tn_text text;
    tn_scene scene; // the scene that placed it
    tn_being owner; // or else the being among whose children it is
    uint32_t is_child;
} tn_name;

// ---- Dormant entities ----

typedef struct tn_dormancy {
    tn_scene away;     // the remembered scene that it waits in, which is its parent's too
    bool is_disabled;  // itself, and not only through an ancestor
    bool is_unstarted; // it has not had its first step
} tn_dormancy;

// ---- The whole ----

// A set of slots to look at again. It may stand for every slot, so adding to it cannot fail.
typedef struct tn_touches {
    tn_indexes slots;
    tn_bytes marks; // by slot
    bool is_all;
} tn_touches;

typedef struct tn_world {
    const tn_knowledge *knowledge;
    const tn_allocator *allocator;
    tn_pool *pool;
    uint32_t mark; // in each of its handles
    uint32_t shape_count;
    uint64_t version;        // changes whenever a row comes, goes or moves
    uint64_t tables_version; // changes whenever a table is made, moves in memory, or meets a new being

    bool in_step;        // a newborn goes to the nursery, and a dead entity's slot is not reused
    bool holding;        // no row may move
    bool is_unsettled;   // some entity is held, or has ended since the world was last settled
    bool out_of_memory;  // a change that had been accepted was lost
    const void *spawner; // whom newborns are marked with

    uint64_t *births;     // by slot: its serial number in spawn order, above its being
    uint64_t *free_slots; // a bit each
    uint32_t slot_capacity, first_free_word, live_count;
    uint64_t next_serial;
    uint64_t started; // entities with a lower serial have had their first step

    tn_home *homes; // by shape
    TN_ARRAY(tn_table) tables;
    void **columns;           // by shape, then by table; NULL where the table has no such column
    uint32_t table_room;      // how many tables each shape has a place for
    struct tn_shelf *shelves; // by shape
    tn_indexes table_order;   // by their shapes, so that it does not depend on when each was made
    tn_indexes dormant_order; // the same for the dormant tables
    tn_map tables_by_hash, neighbours;
    tn_indexes loose_shapes; // those in use that are not dense, ascending
    tn_indexes set_hints;    // by slot: the `hint` of each sparse set that may hold it, so that a death searches few
    tn_store_desc store;     // the game's own, if `look` is set
    tn_placing *placings;    // by layout
    uint8_t *scratch;        // room for any one component
    tn_arena lasting;

    TN_ARRAY(tn_pending_entity) newborn, held;
    TN_ARRAY(tn_ending) endings;
    uint32_t settled_endings;
    TN_ARRAY(tn_grave) graves;
    tn_map graves_by_slot;
    tn_arena step_arena, hold_arena;

    tn_indexes followed_shapes;
    TN_ARRAY(tn_notice) notices;
    tn_map standing_gains;
    tn_arena notice_arena;

    TN_ARRAY(struct tn_tracker) trackers;
    TN_ARRAY(struct tn_link_field) links;

    tn_set families, names;
    tn_map slots_by_name;
    tn_shape persistent; // the built-in aspect, if there is one

    tn_set dormant;       // a tn_dormancy for each
    tn_set late_starters; // those that have woken, and are owed their first step
    tn_touches stirred;   // those that may have woken or fallen dormant since a binding last looked; it is not state

    tn_concept behaviour;   // the built-in concept, if there is one
    tn_indexes slot_shapes; // in the order in which they run
    TN_ARRAY(struct tn_birth) spawned;

    tn_directory_ directory;
} tn_world;

typedef struct tn_world_options {
    tn_pool *pool; // gives the Knowledge and the allocator too
    uint32_t mark;
    bool sparse;
    const tn_store_desc *store; // or NULL
} tn_world_options;

// Free it even when this fails. A world may be moved.
bool tn_world_init(tn_world *world, const tn_world_options *options);
// It leaves a game's own store as it is.
void tn_world_free(tn_world *world);

// Has the world note who gains and loses this component. It must not have had an entity yet.
bool tn_follow(tn_world *world, tn_shape shape);

// ---- Records and handles ----

static inline uint64_t tn_record(uint64_t tag, uint32_t row, uint32_t table) {
    return (uint64_t)row << 40 | tag << 16 | table;
}

static inline uint32_t tn_tag_in(uint64_t record) {
    return (uint32_t)(record >> 16) & TN_SLOT_MASK_;
}

static inline uint32_t tn_tag_at(const tn_world *world, uint32_t slot) {
    return tn_tag_in(world->directory.records[slot]);
}

static inline uint32_t tn_row_at(const tn_world *world, uint32_t slot) {
    return (uint32_t)(world->directory.records[slot] >> 40);
}

static inline uint32_t tn_table_at(const tn_world *world, uint32_t slot) {
    return (uint16_t)world->directory.records[slot];
}

static inline void tn_point_record(tn_world *world, uint32_t slot, uint32_t row, uint32_t table) {
    world->directory.records[slot] = tn_record(tn_tag_at(world, slot), row, table);
}

static inline uint32_t tn_slot_of(tn_entity entity) {
    return (uint32_t)entity.bits & TN_SLOT_MASK_;
}

// None for TN_NO_SLOT.
static inline tn_entity tn_entity_in(const tn_world *world, uint32_t slot) {
    return (tn_entity){slot == TN_NO_SLOT ? 0 : (uint64_t)tn_tag_at(world, slot) << TN_SLOT_BITS_ | slot};
}

// Whether the entity lives, or died in this step.
static inline bool tn_is_current(const tn_world *world, tn_entity entity) {
    uint32_t slot = tn_slot_of(entity);
    return slot < world->directory.record_count && tn_tag_at(world, slot) == entity.bits >> TN_SLOT_BITS_;
}

static inline bool tn_lives(const tn_world *world, tn_entity entity) {
    return tn_is_current(world, entity) && tn_table_at(world, tn_slot_of(entity)) != TN_DEAD_TABLE;
}

static inline bool tn_is_foreign(const tn_world *world, tn_entity entity) {
    return entity.bits && (entity.bits >> TN_SLOT_BITS_ & TN_MARK_MASK) != world->mark;
}

static inline tn_being tn_being_at(const tn_world *world, uint32_t slot) {
    return (tn_being){(uint32_t)world->births[slot] & TN_SLOT_MASK_};
}

static inline uint64_t tn_serial_at(const tn_world *world, uint32_t slot) {
    return world->births[slot] >> TN_SLOT_BITS_;
}

// Its serial above its slot. Such keys sort into spawn order.
static inline uint64_t tn_birth_key(const tn_world *world, uint32_t slot) {
    return (world->births[slot] & ~(uint64_t)TN_SLOT_MASK_) | slot;
}

// False for TN_NO_SLOT.
static inline bool tn_is_dormant(const tn_world *world, uint32_t slot) {
    return tn_set_has(&world->dormant, slot);
}

// Whether it is stored as dormant. That follows the above once its row may move.
static inline bool tn_lies_dormant(const tn_world *world, uint32_t slot) {
    return world->dormant_order.count && world->tables.items[tn_table_at(world, slot)].is_dormant;
}

// ---- Looking ----

static inline uint8_t *tn_column_of(const tn_world *world, uint32_t table, tn_shape shape) {
    return world->columns[(size_t)shape.id * world->table_room + table];
}

// The component in storage, whatever a draft says.
static inline void *tn_stored_value(const tn_world *world, uint32_t slot, uint32_t table, uint32_t row,
                                    tn_shape shape) {
    const tn_home *home = &world->homes[shape.id];
    if (home->storage == TN_DENSE) {
        uint8_t *column = tn_column_of(world, table, shape);
        return column ? column + (size_t)row * home->size : NULL;
    }
    if (home->storage == TN_SPARSE)
        return tn_set_find(tn_set_has(&home->set, slot) ? &home->set : &home->dormant, slot);
    return home->in_use && world->store.look ? world->store.look(world->store.user, slot, shape) : NULL;
}

void *tn_drafted_value(const tn_world *world, uint32_t slot, tn_shape shape);

// NULL when the entity lacks the component, or is dead.
static inline void *tn_value_at(const tn_world *world, uint32_t slot, tn_shape shape) {
    uint32_t table = tn_table_at(world, slot);
    if (table < TN_BARE_TABLE) return tn_drafted_value(world, slot, shape);
    return tn_stored_value(world, slot, table, tn_row_at(world, slot), shape);
}

// Calls `visit` for each component of a live entity, by ascending shape if it is at rest.
typedef void tn_component_visitor(void *user, tn_shape shape, void *value);
void tn_visit_components(const tn_world *world, uint32_t slot, tn_component_visitor *visit, void *user);

// Marks every text and list that the world holds. It must be committed.
void tn_mark_world(const tn_world *world);

#endif
