// What the view shows just as the game has it: labels, tile objects and changed tiles.
#include "view.h"

// The bridge's `user` is the tn_type of what it copies.
static void copy_each(tn_step *game, tn_step *view, bool posed) {
    const tn_type *type = game->user;
    tn_shape shape = tn_find_shape(game->knowledge, type->name);
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            tn_entity entity = tn_entity_at(&batch, i);
            void *copy = tn_edit_by_shape(view, tn_counterpart_of(game, entity), shape);
            if (copy) memcpy(copy, tn_look_by_shape(game, entity, shape), type->size);
            if (posed) tn_update_pose(game, view, entity);
        }
    }
}

static void copy_in_place(tn_step *game, tn_step *view) {
    copy_each(game, view, false);
}

static void copy_and_pose(tn_step *game, tn_step *view) {
    copy_each(game, view, true);
    tn_cut_teleported_poses(game, view);
}

static tn_bridge_desc copier(const char *name, const char *sentence, const tn_type *type,
                             void (*run)(tn_step *, tn_step *)) {
    return (tn_bridge_desc){.name = name,
                            .sentence = sentence,
                            .to = TN_VIEW_WORLD,
                            .run = run,
                            .user = (void *)type,
                            .query.with = {{type}},
                            .grants = {{type}}};
}

tn_status tn_add_copied_views(tn_setup *setup) {
    tn_bridge_desc labels = copier("ShowLabels", "A label shows where its entity stands.", &Label_type, copy_and_pose);
    tn_bridge_desc objects =
        copier("ShowTileObjects", "A tile object with no sprite shows as its tile.", &TileImage_type, copy_and_pose);
    objects.query.without = (tn_types)TN_TYPES(Sprite);
    tn_bridge_desc patches = copier("ShowChangedTiles", "A changed tile shows in place of the designed one.",
                                    &TilePatch_type, copy_in_place);
    tn_bridge_desc layers = copier("ShowBlankLayers", "A layer that a script made shows over the scene's.",
                                   &BlankLayer_type, copy_in_place);

    tn_status status = tn_add_posing_bridge(setup, labels);
    if (status == TN_OK) status = tn_add_posing_bridge(setup, objects);
    if (status == TN_OK) status = tn_add_bridge(setup, &patches);
    return status == TN_OK ? tn_add_bridge(setup, &layers) : status;
}
