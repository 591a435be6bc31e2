// A package's tenet.yaml.
#ifndef TN_BAKE_PACKAGES_MANIFEST_H
#define TN_BAKE_PACKAGES_MANIFEST_H

#include "bake/common/baking.h"

// Checks the keys of `package->manifest`, and takes from it the name, the version, `infer` and `conflicts`.
void tn_read_manifest(tn_baking *bake, tn_package *package);

// One item of `requires` or `after`: "base", or "base >= 1.2".
typedef struct tn_dependency {
    const tn_node *name; // NULL when memory ran out
    const char *bounds;
} tn_dependency;

tn_dependency tn_read_dependency(tn_baking *bake, const tn_node *item);
// Reports when the version of `found` is outside the bounds.
void tn_check_version(tn_baking *bake, tn_dependency dependency, const tn_package *found);

// Gives the package's scripts their earlier names, and returns its own.
tn_range tn_read_renames(tn_baking *bake, uint32_t package);

// The package of definitions that every game has.
const tn_builtin_package *tn_core_package(void);

// The core's file that only a game with `players` reads.
#define TN_PLAYER_EVENTS_FILE "format2/content/player_events.yaml"

#endif
