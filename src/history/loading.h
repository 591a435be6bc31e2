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
} tn_loading;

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

// ---- load_worlds.c ----

// `realm` is NULL for a world that is gone.
void tn_load_realm(tn_loading *loading, tn_realm *realm, const char *name);

#endif
