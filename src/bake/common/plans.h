// What the bake knows of packages, shapes, beings and scenes before they are records in the catalog.
#ifndef TN_BAKE_COMMON_PLANS_H
#define TN_BAKE_COMMON_PLANS_H

#include "graph.h"
#include "knowledge/assign.h"

// A node, and the package that wrote it.
typedef struct tn_written {
    const tn_node *node;
    uint32_t package;
} tn_written;

// ---- Packages ----

typedef struct tn_package_file {
    const char *path;             // as diagnostics name it
    const char *inner;            // inside its package; for a file given alone, the file's name
    const tn_memory_file *memory; // NULL for a file on disk
} tn_package_file;

typedef enum tn_package_kind {
    TN_FOLDER_PACKAGE,
    TN_BUILTIN_PACKAGE,
    TN_LOOSE_PACKAGE, // the files given alone
    TN_SET_PACKAGE,   // --set
} tn_package_kind;

typedef struct tn_package {
    tn_package_kind kind;
    const char *name, *version, *folder;
    const tn_builtin_package *builtin;
    const tn_node *manifest; // NULL when it has none
    tn_range files;
    const char *map; // the path of its first Tiled map
    uint32_t format; // its manifest's
    bool infers, refuses_conflicts;
    uint8_t *reach; // a bit for each package that it may use, itself included
} tn_package;

// ---- Values ----

// A value that has been read, and is not yet laid out. The field's type says which member counts.
typedef union tn_pending_value {
    tn_value value;
    tn_range cells;                      // a list's items, a map's entries, or a record's fields
    const struct tn_part_changes *parts; // of TN_MERGE
    struct {
        const tn_node *name; // NULL for none
        bool in_placement;   // and so may name a sibling
    } link;
    double operand;        // of $scale, or of $add on a number
    const tn_node *holder; // of a function: the key of the being that it is written on
    uint32_t owner;        // of $children: the being that they are written on
} tn_pending_value;

// One thing that content did to a field, an aspect or a claim. Each change points at the one before, so a variant
// shares its prototype's history, and the latest change is the whole story.
typedef struct tn_content_change {
    const tn_node *node;      // a value in a map, or a name in $concepts
    tn_pending_value pending; // the value, or the operand
    uint32_t previous;
    uint16_t package;
    uint8_t verb;
    bool in_patch : 1;
    bool broken : 1;
    bool is_with_shape : 1; // a TN_FORGET that came of removing the whole aspect
} tn_content_change;

typedef TN_ARRAY(tn_content_change) tn_content_changes;

// What shaped one being or placement.
typedef struct tn_row_source {
    const tn_node *key;
    tn_range topics; // in tn_row_sources
} tn_row_source;

typedef struct tn_row_sources {
    TN_ARRAY(tn_row_source) beings, placements; // as the catalog numbers them
    tn_indexes topics;                          // each row's ascend
    tn_indexes last_changes;                    // one for each of those
} tn_row_sources;

static inline void tn_free_row_sources(const tn_allocator *allocator, tn_row_sources *rows) {
    tn_array_free(allocator, &rows->beings);
    tn_array_free(allocator, &rows->placements);
    tn_array_free(allocator, &rows->topics);
    tn_array_free(allocator, &rows->last_changes);
}

// ---- Shapes ----

typedef struct tn_field_plan {
    const tn_node *key;
    const tn_spelling *name;
    struct tn_shape_plan *shape;
    tn_field_record record;
    uint32_t id;
    struct tn_field_plan *item;       // of a list or a map
    struct tn_shape_plan *item_shape; // of a record
    const tn_node *role, *written_default, *was;
    const struct tn_field_plan *default_field;
    uint32_t default_depth; // how many fields it takes to reach a value
    tn_pending_value default_value;
    const struct tn_part_changes *default_parts; // what the default of a record or a map says, if it has one
    bool broken;
    bool is_unknown;         // in the value that is being filled, after a mistake that has been reported
    bool open;               // its uses decide its type, or its axes
    tn_written deciding_use; // the use that did
} tn_field_plan;

// The field itself, or the item of a list, however deeply lists nest.
static inline tn_field_plan *tn_innermost(tn_field_plan *field) {
    while (field->item) field = field->item;
    return field;
}

// Whether content changes it part by part, as it does a record and a map.
static inline bool tn_merges_by_part(const tn_field_plan *field) {
    return tn_field_has(&field->record, TN_HAS_FIELDS | TN_HAS_KEYS);
}

typedef struct tn_shape_plan {
    const tn_node *key, *body;
    const tn_node *watched_by_another; // the `$watched` that a later package gave it
    const tn_spelling *name;
    uint32_t package;
    uint32_t id; // of a shape, or of a concept
    bool is_concept;
    bool broken;
    bool has_open_field;     // or a record, which may have one
    bool has_defaults;       // they have been settled
    bool is_on_path;         // of the walk that finds a record inside itself
    uint32_t height, weight; // how deep its fields nest, and 1 + how many there are at any depth; 0 until that walk
    tn_shape_record record;
    uint32_t space; // of its fields' names
    TN_ARRAY(tn_field_plan *) fields;
    tn_indexes inferrers; // the packages that inferred it
} tn_shape_plan;

static inline tn_field_plan *tn_key_plan(const tn_field_plan *map) {
    return map->item->item_shape->fields.items[0];
}

static inline tn_field_plan *tn_value_plan(const tn_field_plan *map) {
    return map->item->item_shape->fields.items[1];
}

// ---- Beings and scenes ----

// One map that content wrote about a being, a scene or a placement: its definition, or a patch.
typedef struct tn_entry {
    const tn_node *key, *body; // a behaviour's own being has no body
    struct tn_entry *next;
    uint32_t owner; // the index of the being or scene that it is written on
    uint16_t package;
    bool is_patch;
} tn_entry;

typedef struct tn_definition {
    const tn_spelling *name;
    tn_entry entry; // its patches follow, in load order
    uint32_t home;  // the package that defined it first, before any $replace
    uint32_t id;    // 0 for an abstract being
} tn_definition;

typedef struct tn_being_plan {
    tn_definition definition;
    const tn_node *lost_claims; // the latest $remove of a claim or $replace, on it or on an ancestor
    uint32_t merged;            // 1 + where it is in `kept`
    uint32_t behaviour;         // 1 + the index of the being that was generated for its functions
    uint32_t visit;             // the last walk of ancestors that met it
    const struct tn_placement_group *children;
    uint16_t depth;
    bool is_abstract : 1;
    bool is_needed : 1;          // something builds on it, so its merged form is kept
    bool is_generated : 1;       // the behaviour that holds another being's functions
    bool is_changed_builtin : 1; // a package that is not built in wrote on it, or on an ancestor
    bool doubtful : 1;           // after a mistake, nobody can tell what it should have had
    bool incomplete : 1;         // it was reported to lack a field
} tn_being_plan;

// A ref whose role is checked once every being's claims are known.
typedef struct tn_ref_use {
    const tn_node *node;
    const tn_field_plan *field;
    tn_being being; // for a gate, one of its sensors
} tn_ref_use;

// A $remove that found nothing. It is a mistake unless it finds something in another being that inherits it.
typedef struct tn_unmatched_removal {
    const tn_node *node;        // what it names
    const tn_field_plan *field; // the list, when it names an item
    const char *kind;           // otherwise "aspect", "claim of", "child" or "key"
} tn_unmatched_removal;

// A placement in a scene, or among a being's children.
typedef struct tn_member {
    const tn_spelling *name;
    tn_entry *first, *last;
    const tn_node *being_name;
    uint32_t being; // 1 + its index
    uint32_t index; // among those that remain
    tn_written removal;
    bool broken;
} tn_member;

typedef struct tn_placement_group {
    TN_ARRAY(tn_member) members;
    uint32_t space; // of the members' names
    tn_range placements;
    uint32_t index;          // among the bake's groups
    uint32_t depth, spawned; // how deep its placements' children go, and how many entities it makes in all
    bool of_children;
} tn_placement_group;

#endif
