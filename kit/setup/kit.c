// The built-in packages, and the systems that each brings.
#include "view.h"

#include "kit_files.h"
#include "stage_files.h"

#include <tenet/kit.h>

const tn_builtin_package *tn_kit_packages(int *count) {
    static const tn_builtin_package packages[] = {
        {"stage", stage_files, sizeof stage_files / sizeof *stage_files},
        {"kit", kit_files, sizeof kit_files / sizeof *kit_files},
    };
    *count = sizeof packages / sizeof *packages;
    return packages;
}

tn_status tn_add_kit(tn_setup *setup, const tn_kit_desc *desc) {
    (void)desc;
    if (!setup) return TN_BAD_ARGUMENT;
    if (!tn_has_package(tn_describe_setup(setup)->knowledge, "stage")) return TN_OK;
    return tn_add_view(setup);
}
