// An image while it is read. It is read twice: first only to check it and list what has no place now, then in earnest.
#ifndef TN_HISTORY_LOADING_H
#define TN_HISTORY_LOADING_H

#include "image.h"

typedef struct tn_saved_shape {
    tn_saved_field whole; // has its name, and its fields as parts
    uint32_t kind;
    tn_shape now; // none when it has no place
} tn_saved_shape;

typedef struct tn_saved_entity {
    uint32_t slot;
    uint64_t serial;
    tn_being being;
    const tn_indexes *old_design;
    tn_design design;
    tn_name_kind name_kind;
    const char *name;
    tn_name placed;
    const tn_placement_record *parent_from; // its placement, if play left it with its designed parent
    bool is_dropped;
    bool is_forgotten; // it is dropped with all of its scene
    bool is_dormant, starts_late;
    tn_dormancy dormancy;
} tn_saved_entity;

typedef struct tn_saved_grant {
    const tn_saved_shape *shape;
    uint32_t count; // of the states that granted it
} tn_saved_grant;

// What play did to a map.
typedef struct tn_entry_changes {
    tn_list put, dropped;
} tn_entry_changes;

// A field that takes its design, which names other entities. It is filled in once they are all there.
typedef struct tn_owed_link {
    tn_world *world;
    tn_entity entity;
    tn_shape shape;
    const tn_field_record *field;
    uint32_t offset; // in the shape, since the field may be a record's
    const uint8_t *designed;
    tn_entry_changes changes;
} tn_owed_link;

typedef struct tn_placed_entity {
    tn_entity entity;
    const tn_placement_record *placement;
} tn_placed_entity;

typedef struct tn_saved_tiles tn_saved_tiles;

// A scene that the saved game had left, and remembered.
typedef struct tn_saved_scene {
    tn_scene now;          // none when it is gone, or is no longer remembered
    tn_saved_tiles *tiles; // or NULL
} tn_saved_scene;

typedef struct tn_loading {
    tn_runtime *runtime;
    const tn_catalog *catalog;
    const tn_image_desc *desc;
    tn_decoder in;
    tn_decoder packages; // where they are listed
    bool in_earnest;
    bool knows_designs;  // the image says what was as designed, as format 1 does not
    bool follows_design; // and that takes the present design
    bool value_follows;  // the same for the entity or the resource in hand
    tn_status status;
    tn_arena arena;

    tn_value_loader values;
    tn_saved_shape *shapes;
    tn_indexes *designs; // the saved shapes of each
    uint32_t shape_count, design_count;
    tn_runner *runners[TN_MOST_WORLDS]; // by the saved mark; NULL for one that is gone
    uint32_t saved_marks;               // a bit for each

    tn_map losses; // those that have been reported
    tn_map placements;
    tn_map spawned; // the placements that the saved game had too, by index
    bool had_no_scene;
    TN_ARRAY(tn_placed_entity) under_designed_parents; // of the world in hand

    tn_saved_scene *remembered;
    uint32_t remembered_count;
    uint8_t scene_mark;   // of the scene that was being played
    tn_map resting;       // by the saved mark of a world and a slot: what the section "resting" says of it
    tn_decoder intervals; // that section, or nothing

    tn_decoder watched;    // that section, or nothing
    tn_saved_tiles *tiles; // of the scene that the entity in hand is in; NULL without that section
    tn_map tiles_by_id;
    const tn_field_record *tile_of_image;

    tn_indexes behaviours, behaviour_designs; // of the entity in hand: what each is now, and the design that it had
    tn_indexes listed, wanted, dense;         // the entity in hand: its saved shapes, and those that it is to have
    tn_indexes dropped;                       // slots whose entities end, with their children, once families are known
    TN_ARRAY(tn_saved_grant) grants;          // of the entity in hand
    TN_ARRAY(tn_owed_link) links;
    uint32_t first_link; // of the entity in hand
    tn_row_id row;       // that designs the entity in hand
} tn_loading;

// A reload carries presentation too.
#define TN_EACH_LOADED_RUNNER(runner, loading) \
    TN_EACH_RUNNER(runner, (loading)->runtime, (loading)->desc->reloaded != NULL)

typedef struct tn_world_reading {
    tn_loading *loading;
    tn_world *world;           // NULL unless the entities are to be made
    uint8_t *taken;            // by slot
    uint32_t mark, slot_count; // as they were saved
    uint64_t next_serial;
} tn_world_reading;

// ---- load_values.c ----

bool tn_load_has_room(tn_loading *loading, bool succeeded);
// Reports, once, that something has no place now.
void tn_note_loss(tn_loading *loading, const char *format, ...) TN_PRINTF(2, 3);
void tn_lose_shape(tn_loading *loading, const tn_saved_shape *shape);

// Reads the strings, or the shapes and designs, and finds what each is now.
void tn_load_strings(tn_loading *loading);
void tn_load_shapes(tn_loading *loading);

const tn_saved_shape *tn_load_shape(tn_loading *loading, tn_shape_kind first, tn_shape_kind last);
tn_entity tn_load_entity(tn_loading *loading);

// Reads a value over `to`, which has the present design in it, or is NULL to pass over it. `design` is NULL for a
// message, whose fields have no flags.
void tn_load_value(tn_loading *loading, const tn_saved_shape *shape, uint8_t *to, const tn_design *design);
void tn_change_entries(tn_loading *loading, const tn_field_record *map, uint8_t *at, tn_entry_changes changes);

// ---- load_entities.c ----

void tn_load_one_entity(tn_world_reading *reader);
// Whether its being, or its placement, had this aspect when it was saved.
bool tn_was_designed(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape);
// Gives a component of the entity in hand its designed value. Returns false when memory runs out.
bool tn_fill_from_design(tn_loading *loading, tn_world *world, uint32_t slot, tn_shape shape, tn_design design);
void tn_fill_in_links(tn_loading *loading);

// These read what comes before an entity's components, and what comes after them. `world` is NULL to pass over it.
void tn_load_grant_counts(tn_loading *loading, tn_saved_entity *entity);
void tn_load_grants(tn_loading *loading, tn_world *world, const tn_saved_entity *entity);
// The entity's design, without a grant of this shape that is new.
tn_design tn_design_for(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape);

// ---- Sections ----

void tn_load_sections(tn_loading *loading);

void tn_load_placements(tn_loading *loading);
// Reads what tn_save_scene_placements wrote, and returns the scene's name.
const char *tn_load_scene_placements(tn_loading *loading);
// The placement of that name in a scene or among `$children`, if it is still of the being, which has been looked up.
const tn_placement_record *tn_placement_now(const tn_loading *loading, tn_name group, const char *name,
                                            const tn_saved_string *being);
// Once a world has its entities: spawns the placements and `$children` that are new, and gives those that play has left
// with their designed parent the one that is designed now. Returns false when memory runs out.
bool tn_follow_placements(tn_loading *loading, tn_runner *runner);

void tn_load_tiles(tn_loading *loading);
// Reads to the end of the input, and sets `tiles` unless the game has no stage.
void tn_load_scene_tiles(tn_loading *loading, tn_scene away);
// As tn_load_member, for `tile_of_image`.
void tn_load_tile_of_image(tn_loading *loading, const tn_saved_field *field, uint8_t *image);
// Once the main world has its entities and resources. Returns false when memory runs out.
bool tn_refit_tiles(tn_loading *loading, tn_runner *runner);

void tn_load_remembered(tn_loading *loading);
void tn_load_resting(tn_loading *loading);
// Fills in whether the entity in hand rests, and turns `tiles` to those of its scene.
void tn_find_saved_rest(const tn_world_reading *reader, tn_saved_entity *entity);
// Before the worlds are read in earnest.
void tn_restore_scene_marks(tn_loading *loading);
void tn_load_intervals(tn_loading *loading);
// Once the worlds have been read, in either pass.
void tn_resume_intervals(tn_loading *loading);

void tn_load_watched(tn_loading *loading);
// Once every world has its entities.
void tn_resume_watching(tn_loading *loading);

// ---- load_worlds.c ----

// `mark` is the one in the world's saved handles.
void tn_load_runner(tn_loading *loading, uint32_t mark, const char *name);
// `queue` is NULL to pass over them.
void tn_load_messages(tn_loading *loading, tn_message_queue *queue, tn_shape_kind kind);

#endif
