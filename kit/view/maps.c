// What the view shows of a Tiled map beyond its cells: each entity's layer, text objects, and the tiles' time.
#include "view.h"

void tn_update_map_object(const tn_step *game, tn_step *view, tn_entity entity) {
    MapObject *shown = tn_edit(view, tn_counterpart_of(game, entity), MapObject);
    if (!shown) return;
    const MapObject *own = tn_look(game, entity, MapObject);
    *shown = own ? *own : (MapObject){.stretch = {1, 1}};
    for (tn_entity above = tn_parent_of(game, entity); !own && above.bits; above = tn_parent_of(game, above)) {
        own = tn_look(game, above, MapObject);
        if (own) shown->layer = own->layer;
        if (own) shown->order = own->order;
    }
}

static void show_text_boxes(tn_step *game, tn_step *view) {
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        const TextBox *boxes = tn_read(&batch, TextBox);
        for (int i = 0; i < batch.count; i++) {
            tn_entity entity = tn_entity_at(&batch, i);
            TextBox *shown = tn_edit(view, tn_counterpart_of(game, entity), TextBox);
            if (shown) *shown = boxes[i];
            tn_update_pose(game, view, entity);
        }
    }
    tn_cut_teleported_poses(game, view);
}

static void animate_tiles(tn_step *game, tn_step *view) {
    ViewTileClock *clock = tn_edit_resource(view, ViewTileClock);
    int32_t scene = (int32_t)tn_scene_of(game).id;
    if (clock->scene != scene) *clock = (ViewTileClock){.scene = scene};
    if (!tn_suspended(game)) clock->seconds += game->dt;
}

tn_status tn_add_map_view(tn_setup *setup) {
    tn_bridge_desc boxes = {
        .name = "ShowTextBoxes",
        .sentence = "A text object shows where its entity stands.",
        .run = show_text_boxes,
        .query.with = TN_TYPES(TextBox),
        .grants = TN_TYPES(TextBox),
    };
    tn_bridge_desc clock = {
        .name = "AnimateTiles",
        .sentence = "Animated tiles keep time with the game.",
        .to = TN_VIEW_WORLD,
        .run = animate_tiles,
        .writes = TN_TYPES(ViewTileClock),
    };
    tn_status status = tn_add_posing_bridge(setup, boxes);
    return status == TN_OK ? tn_add_bridge(setup, &clock) : status;
}
