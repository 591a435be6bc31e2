// Where a counterpart stands: in the world or on the screen, and between which two places.
#include "space.h"
#include "view.h"

#include <math.h>

// Nothing that the eye can follow goes this far in a tick, and this fast. So a script that wraps an entity around the
// screen looks right even if it does not say Teleported.
static const float jump_distance = 64;
static const float jump_speed = 3600;

bool tn_is_jump(const tn_step *game, const float from[2], const float to[2]) {
    // A frame's fraction is one of a fixed step, so it says nothing of a main world that steps once a frame.
    bool fixed_step = fabs((double)game->dt * (double)tn_ticks_in(game, 1) - 1) < 1e-6;
    return !fixed_step || !(hypotf(to[0] - from[0], to[1] - from[1]) <= fmaxf(jump_distance, jump_speed * game->dt));
}

// The nearest OnScreen above an entity places it, and any of them can hide it.
static void find_panel(const tn_step *game, tn_entity entity, ViewPose *pose) {
    for (tn_entity above = entity; above.bits; above = tn_parent_of(game, above)) {
        const OnScreen *panel = tn_look(game, above, OnScreen);
        if (!panel) continue;
        if (!pose->panel_order) {
            int column = panel->anchor % 3;
            int row = panel->anchor / 3;
            pose->anchor[0] = (float)column / 2;
            pose->anchor[1] = (float)row / 2;
        }
        // The outermost orders them all, so a panel's parts stay together whatever their anchors.
        pose->panel_order = (int64_t)tn_spawn_order_of(game, above) + 1;
        pose->panel_layer = panel->layer;
        pose->hidden |= !panel->visible || tn_is_for_others(game, above);
    }
}

ViewPose *tn_update_pose(const tn_step *game, tn_step *view, tn_entity entity) {
    ViewPose *pose = tn_edit(view, tn_counterpart_of(game, entity), ViewPose);
    if (!pose) return NULL;
    const Position *at = tn_look(game, entity, Position);
    const Sprite *sprite = tn_look(game, entity, Sprite);
    const TileImage *tile = tn_look(game, entity, TileImage);
    ViewPose next = {
        .from = {pose->to[0], pose->to[1]},
        .to = {at && isfinite(at->x) ? at->x : 0, at && isfinite(at->y) ? at->y : 0},
        .order = (int64_t)tn_spawn_order_of(game, entity) + 1,
        .layer = tile ? tile->layer : 0,
    };
    if (sprite) next.layer = sprite->layer;
    find_panel(game, entity, &next);
    bool continues = pose->order == next.order && pose->panel_order == next.panel_order;
    if (!continues || tn_is_jump(game, next.from, next.to)) memcpy(next.from, next.to, sizeof next.from);
    *pose = next;
    if (tn_has_map_objects(game->knowledge)) tn_update_map_object(game, view, entity);
    return pose;
}

// The entity after `entity` in a walk of all that lie below `root`, or none.
static tn_entity next_below(const tn_step *game, tn_entity root, tn_entity entity) {
    tn_entity next = tn_first_child_of(game, entity);
    for (; !next.bits && !tn_same(entity, root); entity = tn_parent_of(game, entity))
        next = tn_next_sibling_of(game, entity);
    return next;
}

void tn_cut_teleported_poses(const tn_step *game, tn_step *view) {
    int count = 0;
    const Teleported *jumps = tn_signals(game, Teleported, &count);
    for (int i = 0; i < count; i++) {
        if (!tn_alive(game, jumps[i].target)) continue;
        for (tn_entity entity = jumps[i].target; entity.bits; entity = next_below(game, jumps[i].target, entity)) {
            ViewPose *pose = tn_edit(view, tn_counterpart_of(game, entity), ViewPose);
            if (pose) memcpy(pose->from, pose->to, sizeof pose->from);
        }
    }
}

tn_status tn_add_posing_bridge(tn_setup *setup, tn_bridge_desc desc) {
    desc.to = TN_VIEW_WORLD;
    desc.consumes = (tn_types)TN_TYPES(Teleported);
    desc.reads_all = true;
    int count = 0;
    while (desc.grants.items[count]) count++;
    desc.grants.items[count] = &ViewPose_type;
    if (tn_has_map_objects(tn_describe_setup(setup)->knowledge)) desc.grants.items[count + 1] = &MapObject_type;
    return tn_add_bridge(setup, &desc);
}
