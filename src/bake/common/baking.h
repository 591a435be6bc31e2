// One bake in progress: what its stages hand to each other, and the few verbs that they all use.
//
// A stage reports a mistake and goes on, so that one run finds them all. What it could not make sense of is marked as
// broken, and later stages say nothing more about that. When tn_stopped turns true, a stage may leave its work half
// done, and no other runs.
#ifndef TN_BAKE_COMMON_BAKING_H
#define TN_BAKE_COMMON_BAKING_H

#include "bake/read/source.h"
#include "knowledge/value_parse.h"
#include "phrases.h"
#include "plans.h"

enum {
    TN_MOST_ERRORS = 100,
    TN_MOST_PACKAGES = 4096,
    TN_MOST_CHAIN = 256,
    TN_MOST_ANCESTORS = 4096,
    TN_MOST_SPAWNED = 65536,
};

// A diagnostic, held back until all can be given in order.
typedef struct tn_held_diagnostic {
    tn_diagnostic diagnostic;
    uint32_t file_rank, arrival;
} tn_held_diagnostic;

// The being or placement that is being merged: the latest change to each of its topics. See merge.h.
typedef struct tn_merger {
    tn_indexes latest;  // by topic
    tn_indexes touched; // the topics that have a change
    uint32_t first_shape, first_concept, children, first_function;
    TN_ARRAY(const tn_spelling *) functions;
    tn_map topics_by_function;
    uint32_t first_own_change; // the changes from here on were written on one thing, so its patches can conflict
    uint32_t walks;
    bool doubtful;
    const tn_node *lost_claims;
    tn_indexes shapes, claims; // ascending, once tn_list_shapes_and_claims has run
} tn_merger;

// What a name stands for in one namespace. See names.h.
typedef struct tn_meaning {
    uint32_t space, meaning;
} tn_meaning;

typedef struct tn_baking {
    const tn_bake_desc *desc;
    const tn_allocator *allocator;
    tn_document document;
    tn_catalog catalog;
    tn_arena arena;

    TN_ARRAY(tn_held_diagnostic) diagnostics;
    tn_map said; // what has been reported, so that nothing is reported twice
    uint32_t errors, warnings;
    bool halted;
    TN_ARRAY(const tn_source *) unread; // files too broken to use
    uint32_t searches_in_unread;

    // Names, by the id of their spelling. Most mean something in one namespace only, and that is found with no hashing.
    TN_ARRAY(tn_meaning) first_meanings;
    tn_map other_meanings;
    uint32_t spaces; // how many namespaces there are, beyond the fixed ones

    TN_ARRAY(tn_package) packages; // in load order, once that is known; the last stands for --set
    TN_ARRAY(tn_package_file) files;
    uint32_t game;
    TN_ARRAY(tn_entry) documents;
    tn_map scripts_by_place, assets_by_path;
    tn_map sprite_sheets; // by asset: how far aseprite.c has read it

    TN_ARRAY(tn_shape_plan *) declared; // shapes and concepts, in order of declaration
    tn_shape_plan **shapes, **concepts; // by id
    TN_ARRAY(tn_being_plan) beings;
    TN_ARRAY(tn_definition) scenes;
    TN_ARRAY(tn_entry) being_patches, scene_patches;
    tn_graph prototypes;                                      // from each being to its prototypes
    tn_indexes beings_by_id;                                  // indexes into `beings`
    const tn_shape_plan *behaviour, *script, *state, *sensor; // built-in ones that the bake itself knows

    tn_content_changes changes;       // the first is blank
    TN_ARRAY(tn_pending_value) cells; // the items of lists, and the fields of records
    tn_indexes kept;                  // merged beings, as tn_keep_merged packs them
    tn_merger merger;
    tn_map slices_by_hash;
    TN_ARRAY(tn_ref_use) refs;
    TN_ARRAY(tn_unmatched_removal) unmatched_removals; // those that found nothing to remove, at least once
    tn_map used_removals;                              // by place and name
    TN_ARRAY(tn_placement_group *) groups;
    tn_map groups_by_change;

    bool maps_sources; // every change is kept, and each row is noted in `row_sources`
    tn_row_sources row_sources;
    tn_indexes asset_places, binding_places; // where each of the catalog's was first written
    tn_being explained;                      // the one that `why` names
} tn_baking;

// ---- Memory. Each of these reports that it ran out, and gives false, NULL or none. ----

#define tn_keep(bake, array, ...) (tn_array_push((bake)->allocator, array, __VA_ARGS__) || tn_exhausted(bake))
#define tn_make_room(bake, array, wanted) (tn_array_reserve((bake)->allocator, array, wanted) || tn_exhausted(bake))
#define tn_lengthen(bake, array, wanted) (tn_array_extend((bake)->allocator, array, wanted) || tn_exhausted(bake))

bool tn_exhausted(tn_baking *bake);
// Zeroed, and lasts as long as the bake.
void *tn_scratch(tn_baking *bake, size_t size);
const char *tn_scratch_text(tn_baking *bake, const char *format, ...) TN_PRINTF(2, 3);
bool tn_remember(tn_baking *bake, tn_map *map, uint64_t key, uint32_t value);
// The text's id in the catalog.
tn_text tn_publish_text(tn_baking *bake, const char *text);
// Where these ids lie in the catalog's indexes.
tn_range tn_publish_ids(tn_baking *bake, const tn_indexes *ids);

// ---- Diagnostics ----

#define tn_refuse(bake, node, ...) ((void)tn_error_at(&(bake)->document, node, __VA_ARGS__))
#define tn_warn(bake, node, ...) ((void)tn_warn_at(&(bake)->document, node, __VA_ARGS__))
// The format of the package in which a node was written.
uint32_t tn_format_of(const tn_baking *bake, const tn_node *node);

// The log that holds diagnostics back, and the call that hands them to the caller's log.
tn_log tn_holding_log(tn_baking *bake);
void tn_release_diagnostics(tn_baking *bake);

static inline bool tn_stopped(const tn_baking *bake) {
    return bake->halted || bake->document.out_of_memory;
}

// "FILE:LINE"
tn_phrase tn_where(const tn_baking *bake, const tn_node *node);
// "package 'kit'", or what stands for a package that has no name.
tn_phrase tn_package_phrase(const tn_baking *bake, uint32_t package);

static inline const tn_node *tn_later(const tn_node *one, const tn_node *other) {
    return one->place > other->place ? one : other;
}

// Whether a name that cannot be found may be defined in a file that could not be read, and so is no mistake of its own.
bool tn_may_be_unread(tn_baking *bake, const char *name);

// Two patches wrote `what`, and the second is the later to load. Inside one package that is an error. Between packages
// with no order, it is a conflict if they `differ`. Returns whether it reported anything.
bool tn_check_conflict(tn_baking *bake, tn_written earlier, tn_written later, bool differ, const char *what);

void tn_show_progress(const tn_baking *bake, const char *stage, size_t done, size_t total);

// ---- Reading nodes. Each reports a node that is not what it asks for. ----

bool tn_is_removal(const tn_node *node);
// The same for the value of a field, where in quotes it may be meant as text. `is_entry` says that it is in a map.
bool tn_removes_value(const tn_baking *bake, const tn_field_plan *field, const tn_node *node, bool is_entry);
// Whether the node's file has this ending, such as ".lua".
bool tn_is_written_in(const tn_baking *bake, const tn_node *node, const char *ending);
// Nothing passes for an empty map, and so does an empty list, which Lua cannot tell from one.
bool tn_expect_map(tn_baking *bake, const tn_node *node, const char *what);
bool tn_expect_scalar(tn_baking *bake, const tn_node *node, const char *what);
// False for NULL.
bool tn_read_flag(tn_baking *bake, const tn_node *node, const char *what);
// Leaves `*number` alone after a mistake.
bool tn_read_count(tn_baking *bake, const tn_node *node, const char *what, uint32_t most, uint32_t *number);

typedef struct tn_nodes {
    const tn_node *items;
    uint32_t count;
} tn_nodes;

// The scalars of a list, where a lone scalar stands for a list of one. Empty after a mistake.
tn_nodes tn_read_scalars(tn_baking *bake, const tn_node *node, const char *what);

// The index of `key` among `known`, or -1. `where` ends the message: "in a manifest".
typedef char tn_keyword[16];
#define tn_match_key(bake, key, known, where) tn_match_key_among(bake, key, known, TN_COUNT_OF(known), where)
int tn_match_key_among(tn_baking *bake, const tn_node *key, const tn_keyword *known, size_t count, const char *where);

// Whether `key` is one of `known` without the $ that it starts with.
bool tn_lacks_dollar(const tn_node *key, const tn_keyword *known, size_t count);

// A scalar that no file holds as such, at the place of `like` and with its flags.
tn_node *tn_scalar_like(tn_baking *bake, const tn_node *like, const char *text, size_t length);
// Some bytes of a scalar, less the spaces around them, at their own place where that can be told.
tn_node *tn_scalar_part(tn_baking *bake, const tn_node *scalar, size_t start, size_t length);
// A map of one pair, at the place of the value.
tn_node *tn_make_pair(tn_baking *bake, const tn_node *key, const tn_node *value);

// The latest of a definition's entries that has `key`, or NULL. Patches that disagree about it are reported.
const tn_entry *tn_latest_with(tn_baking *bake, const tn_entry *first, const char *key);

// Whether two nodes were written alike.
bool tn_same_nodes(const tn_node *one, const tn_node *other);

// ---- Packages ----

// Whether `user` may use what `owner` defines.
static inline bool tn_reaches(const tn_baking *bake, uint32_t user, uint32_t owner) {
    return bake->packages.items[user].reach[owner / 8] >> owner % 8 & 1;
}

// The same, and reports at `name` when it may not.
bool tn_check_reach(tn_baking *bake, const tn_node *name, uint32_t user, uint32_t owner);

#endif
