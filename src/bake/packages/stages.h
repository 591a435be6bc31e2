// The stages that find, read and gather packages.
#ifndef TN_BAKE_PACKAGES_STAGES_H
#define TN_BAKE_PACKAGES_STAGES_H

#include "bake/common/baking.h"

// Lists the files of each package, reads the manifests, and brings in the built-in packages that they require.
void tn_find_packages(tn_baking *bake);
// Puts the packages in load order, and works out what each may use.
void tn_order_packages(tn_baking *bake);
// Reads content into documents, and scripts into the catalog.
void tn_read_packages(tn_baking *bake);
// Gives every definition its name, and every patch its target.
void tn_gather_definitions(tn_baking *bake);
// Writes what the manifests say into the catalog.
void tn_apply_manifests(tn_baking *bake);
// A game that gives `players` has its tests' texts and sources last, so that they move nothing which peers compare.
void tn_publish_tests(tn_baking *bake);

#endif
