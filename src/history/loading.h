// An image while it is read. It is read twice: first only to check it and list what has no place now, then in earnest.
#ifndef TN_HISTORY_LOADING_H
#define TN_HISTORY_LOADING_H

#include "image.h"

typedef struct tn_saved_field {
    const char *name;
    uint32_t type, axes;
    struct tn_saved_field *parts; // a list's item, or the fields of a record or a shape
    uint32_t part_count;
    const tn_field_record *now; // NULL when it has no place
    bool changed_type;          // which is why
} tn_saved_field;

typedef struct tn_saved_shape {
    tn_saved_field whole; // has its name, and its fields as parts
    uint32_t kind;
    tn_shape now; // none when it has no place
} tn_saved_shape;

typedef struct tn_saved_string {
    const char *text;
    tn_being being; // once it has been looked up
    bool is_looked_up;
} tn_saved_string;

typedef struct tn_saved_entity {
    uint32_t slot;
    uint64_t serial;
    tn_being being;
    const tn_indexes *old_design;
    tn_design design;
    tn_name_kind name_kind;
    const char *name;
    tn_name placed;
    bool is_dropped;
} tn_saved_entity;

typedef struct tn_saved_grant {
    const tn_saved_shape *shape;
    uint32_t count; // of the states that granted it
} tn_saved_grant;

// A field that takes its design, which names other entities. It is filled in once they are all there.
typedef struct tn_owed_link {
    tn_world *world;
    tn_entity entity;
    tn_shape shape;
    const tn_field_record *field;
    const uint8_t *designed;
} tn_owed_link;

typedef struct tn_loading {
    tn_runtime *runtime;
    const tn_catalog *catalog;
    const tn_image_desc *desc;
    tn_decoder in;
    tn_decoder packages; // where they are listed
    bool in_earnest;
    tn_status status;
    tn_arena arena;

    tn_saved_string *strings;
    tn_saved_shape *shapes;
    tn_indexes *designs; // the saved shapes of each
    uint32_t string_count, shape_count, design_count;
    tn_realm *realms[TN_MOST_WORLDS]; // by the saved mark; NULL for one that is gone
    uint32_t realm_count;

    tn_map losses;         // those that have been reported
    bool is_quiet;         // what is being read is not wanted, so it is no loss
    tn_map renamed_beings; // by the hash of an earlier name
    tn_map assets;         // by the hash of a path, with and without its package
    tn_map placements;
    tn_indexes listed, wanted, dense; // the entity in hand: its saved shapes, and those that it is to have
    tn_indexes dropped;               // slots whose entities end, with their children, once families are known
    TN_ARRAY(tn_saved_grant) grants;  // of the entity in hand
    TN_ARRAY(tn_owed_link) links;
    uint32_t first_link; // of the entity in hand
} tn_loading;

typedef struct tn_world_reading {
    tn_loading *loading;
    tn_world *world; // NULL unless the entities are to be made
    uint8_t *taken;  // by slot
    uint32_t slot_count;
    uint64_t next_serial;
} tn_world_reading;

// ---- load_values.c ----

// Zeroed. NULL after failing the load.
void *tn_load_scratch(tn_loading *loading, size_t size);
bool tn_load_has_room(tn_loading *loading, bool succeeded);
// Reports, once, that something has no place now.
void tn_note_loss(tn_loading *loading, const char *format, ...) TN_PRINTF(2, 3);

// Reads the strings, or the shapes and designs, and finds what each is now.
void tn_load_strings(tn_loading *loading);
void tn_load_shapes(tn_loading *loading);

tn_saved_string *tn_load_string(tn_loading *loading);
const tn_saved_shape *tn_load_shape(tn_loading *loading, tn_shape_kind first, tn_shape_kind last);
// None when it is gone.
tn_being tn_being_now(tn_loading *loading, tn_saved_string *name);
tn_entity tn_load_entity(tn_loading *loading);

// Reads a value over `to`, which has the present design in it, or is NULL to pass over it. In a reload, `design` says
// that each field has a flag, and one that was as designed takes the new design.
void tn_load_value(tn_loading *loading, const tn_saved_shape *shape, uint8_t *to, const tn_design *design);

// ---- load_entities.c ----

void tn_load_one_entity(tn_world_reading *reader);
// Whether its being, or its placement, had this aspect when it was saved.
bool tn_was_designed(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape);
// Gives a component of the entity in hand its designed value. Returns false when memory runs out.
bool tn_fill_from_design(tn_loading *loading, tn_world *world, uint32_t slot, tn_shape shape, tn_design design);
void tn_fill_in_links(tn_loading *loading);

// ---- load_grants.c ----

// These read what comes before an entity's components, and what comes after them. `world` is NULL to pass over it.
void tn_load_grant_counts(tn_loading *loading, tn_saved_entity *entity);
void tn_load_grants(tn_loading *loading, tn_world *world, const tn_saved_entity *entity);
// The entity's design, without a grant of this shape that is new.
tn_design tn_design_for(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape);

// ---- load_worlds.c ----

// `realm` is NULL for a world that is gone.
void tn_load_realm(tn_loading *loading, tn_realm *realm, const char *name);

#endif
