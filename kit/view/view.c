// Setting up the view's world.
#include "view.h"

#include "space.h"

tn_status tn_add_view(tn_setup *setup, tn_kit_desc desc) {
    tn_world_desc world = {.name = TN_VIEW_WORLD, .group = TN_POST_FRAME, .presentation = true};
    tn_status status = tn_add_world(setup, &world);
    if (status == TN_OK) status = tn_add_sprite_view(setup);
    if (status == TN_OK) status = tn_add_meter_view(setup, desc.is_checked);
    if (status == TN_OK) status = tn_add_copied_views(setup);
    if (status == TN_OK && tn_has_map_objects(tn_describe_setup(setup)->knowledge)) status = tn_add_map_view(setup);
    if (status == TN_OK) status = tn_add_camera_view(setup);
    if (status == TN_OK) status = tn_add_voice_view(setup);
    if (status != TN_OK || desc.is_checked) return status;
    return tn_check_looks(tn_describe_setup(setup)->knowledge, tn_describe_setup(setup)->log);
}
