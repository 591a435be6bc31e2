// The built-in packages, and the systems that each brings.
#include "law.h"
#include "platformer/platformer_law.h"
#include "space.h"
#include "view.h"
#include "wide.h"

#include "kit_files.h"
#include "platformer_files.h"
#include "stage_files.h"

#include <tenet/decision.h>
#include <tenet/kit.h>

const tn_builtin_package *tn_kit_packages(int *count) {
    static const tn_builtin_package packages[] = {
        {"stage", stage_files, sizeof stage_files / sizeof *stage_files},
        {"kit", kit_files, sizeof kit_files / sizeof *kit_files},
        {"platformer", platformer_files, sizeof platformer_files / sizeof *platformer_files},
    };
    *count = sizeof packages / sizeof *packages;
    return packages;
}

// Each of these three is in the order of a step.

static tn_status add_platformer_law(tn_setup *setup, bool has_kit) {
    tn_status status = tn_add_moves_law(setup);
    if (!status && has_kit) status = tn_add_helpless_law(setup);
    if (!status) status = tn_add_stride_law(setup);
    if (!status) status = tn_add_shuttle_law(setup);
    if (!status) status = tn_add_travel_measures(setup);
    if (!status) status = tn_add_meeting_law(setup);
    return status || !has_kit ? status : tn_add_kit_body_law(setup);
}

static tn_status add_systems_without_kit(tn_setup *setup, tn_kit_desc desc, bool has_platformer) {
    tn_status status = has_platformer ? tn_add_decisions(setup, NULL) : TN_OK;
    if (!status && has_platformer) status = add_platformer_law(setup, false);
    return status ? status : tn_add_contact_measures(setup, desc, false);
}

static tn_status add_systems_with_kit(tn_setup *setup, tn_kit_desc desc, bool has_platformer) {
    tn_status status = tn_add_burial_law(setup);
    if (!status) status = tn_add_senses_law(setup);
    if (!status) status = tn_add_decisions(setup, NULL);
    if (!status) status = tn_add_placing_law(setup);
    if (!status) status = tn_add_way_measures(setup);
    if (!status) status = tn_add_steering_law(setup);
    if (!status) status = tn_add_motion_law(setup, !desc.no_avx2);
    if (!status) status = tn_add_stop_measures(setup, desc);
    if (!status && has_platformer) status = add_platformer_law(setup, true);
    if (!status) status = tn_add_following_law(setup);
    if (!status) status = tn_add_contact_measures(setup, desc, true);
    if (!status) status = tn_add_combat_law(setup);
    if (!status && has_platformer) status = tn_add_throwing_law(setup);
    if (!status) status = tn_add_contact_law(setup);
    return status ? status : tn_add_ending_law(setup);
}

tn_status tn_add_kit(tn_setup *setup, const tn_kit_desc *desc) {
    if (!setup) return TN_BAD_ARGUMENT;
    const tn_knowledge *knowledge = tn_describe_setup(setup)->knowledge;
    tn_kit_desc chosen = desc ? *desc : (tn_kit_desc){0};
    chosen.no_avx2 |= !tn_has_wide_path();
    if (!tn_has_package(knowledge, "stage")) return TN_OK;
    tn_status status = tn_add_wall_measures(setup);
    if (status) return status;
    bool has_kit = tn_has_package(knowledge, "kit");
    status = (has_kit ? add_systems_with_kit : add_systems_without_kit)(setup, chosen, tn_has_platformer(knowledge));
    return status ? status : tn_add_view(setup, chosen);
}
