// Records and maps, which content changes part by part.
//
// Each mention of one is read into the changes that it makes to its parts. Its value is worked out from all of those
// at once, so that at any depth a field can follow another, and `$remove` can bring a default back.
#ifndef TN_BAKE_VALUES_PARTS_H
#define TN_BAKE_VALUES_PARTS_H

#include "pending.h"

// A change to one field of a record, or to one entry of a map.
typedef struct tn_part_change {
    const tn_node *name;
    const char *text; // a key that is text, which orders it; otherwise NULL, and `rank` does
    int64_t rank;     // a field's index, or any other key as a number
    tn_value key;
    tn_content_change change;
} tn_part_change;

typedef struct tn_part_changes {
    uint32_t count;
    bool replaces;          // a map that keeps no earlier entry
    tn_part_change items[]; // in order of part
} tn_part_changes;

// ---- parts.c ----

// `like` gives the node, and who wrote it. NULL after reporting a mistake.
const tn_part_changes *tn_read_parts(tn_baking *bake, const tn_field_plan *field, tn_content_change like,
                                     tn_author author);
// For a path such as "at.x" into this record or map, gives {at: {x: value}}. NULL when memory runs out.
const tn_node *tn_nest_under_path(tn_baking *bake, const tn_field_plan *field, const tn_node *path,
                                  const tn_node *value);
// As strcmp.
int tn_order_parts(const tn_part_change *one, const tn_part_change *other);

typedef enum tn_overlap { TN_APART, TN_AGREEING, TN_DIFFERING } tn_overlap;

// Whether two changes to a field touch the same part of it, and whether the later then undoes the earlier. If it
// is one field or entry, `*part` gets that one's name.
tn_overlap tn_overlap_of(const tn_baking *bake, const tn_field_plan *field, const tn_content_change *earlier,
                         const tn_content_change *later, const tn_node **part);

// ---- working_out.c ----

typedef struct tn_working {
    tn_baking *bake;
    const tn_node *blamed; // for a field that has no value
    bool allows_gaps;      // such a field is zero, as in a component, and is no mistake
} tn_working;

// The value of a record or a map after these changes, oldest first. Returns false after reporting a mistake.
bool tn_work_out_parts(tn_working work, const tn_field_plan *field, const tn_part_changes *const *changes,
                       uint32_t count, tn_pending_value *pending);

#endif
