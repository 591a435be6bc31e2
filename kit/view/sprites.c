// Sprites in the view: which frame shows, and which way it faces.
#include "animations.h"
#include "space.h"
#include "view.h"

#include <math.h>

// Which shapes are the stage's and the kit's, and not some game's own.
typedef struct known_shapes {
    bool kit; // Orientation and DepthLayer
    bool clocks;
    bool platformer; // Motion
} known_shapes;

// For a game that has no clocks.
static double count_time(const tn_step *game, const ViewPose *pose, tn_text animation, ViewPlayback *playback) {
    if (playback->animation.id != animation.id) {
        playback->animation = animation;
        playback->seconds = 0;
    } else if (pose->panel_order || !tn_suspended(game)) {
        playback->seconds += game->dt;
    }
    // After hours a float would stop counting, and every loop of whole seconds up to six divides this.
    if (playback->seconds > 1200) playback->seconds -= 600;
    return playback->seconds;
}

// An animation that was set late in the step is not on its clock yet.
static double read_clock(const tn_step *game, tn_entity entity, tn_text animation) {
    const AnimationClock *clock = animation.id ? tn_look(game, entity, AnimationClock) : NULL;
    return clock && clock->animation.id == animation.id ? clock->seconds : 0;
}

static void face(const Orientation *facing, ViewPlayback *playback, Sprite *shown) {
    if (shown->facing == Sprite_facing_turn) {
        shown->rotation += atan2f(facing->y, facing->x) * (float)(180 / TN_PI);
    } else if (shown->facing == Sprite_facing_mirror) {
        // One that faces straight up or down keeps the side that it last showed.
        if (fabsf(facing->x) > 0.1F) playback->faces_left = facing->x < 0;
        shown->flip_x ^= playback->faces_left;
    }
}

// A flipped object's being starts out facing left, and from then on its facing alone should turn it.
static void forget_map_flip(const tn_step *game, tn_entity entity, Sprite *shown) {
    const MapObject *object = tn_has_map_objects(game->knowledge) ? tn_look(game, entity, MapObject) : NULL;
    if (!object || !object->flipped) return;
    const Sprite *designed = tn_about(game->knowledge, tn_being_of(game, entity), Sprite);
    shown->flip_x = designed && designed->flip_x;
}

static void show_sprite(const tn_step *game, tn_step *view, tn_entity entity, Sprite sprite, known_shapes has) {
    tn_entity counterpart = tn_counterpart_of(game, entity);
    ViewPose *pose = tn_update_pose(game, view, entity);
    ViewPlayback *playback = tn_edit(view, counterpart, ViewPlayback);
    Sprite *shown = tn_edit(view, counterpart, Sprite);
    if (!pose || !playback || !shown) return;
    const Orientation *facing = has.kit ? tn_look(game, entity, Orientation) : NULL;
    const Motion *motion = has.platformer && !facing ? tn_look(game, entity, Motion) : NULL;
    const Orientation sideways = {motion ? (float)tn_facing_of(motion) : 0, 0};
    if (motion) facing = &sideways;
    const DepthLayer *depth = has.kit ? tn_look(game, entity, DepthLayer) : NULL;
    if (depth) pose->layer = (int32_t)fmax(fmin((double)pose->layer + depth->layer, INT32_MAX), INT32_MIN);
    double seconds =
        has.clocks ? read_clock(game, entity, sprite.animation) : count_time(game, pose, sprite.animation, playback);
    tn_animation animation = tn_find_animation(game, &sprite, facing);
    if (animation.count)
        sprite.frame = tn_frame_of(&animation, tn_index_at(&animation, tn_beat_at(&animation, seconds)));
    if (facing && sprite.facing != Sprite_facing_ignore) forget_map_flip(game, entity, &sprite);
    if (facing) face(facing, playback, &sprite);
    *shown = sprite;
}

static void show_sprites(tn_step *game, tn_step *view) {
    known_shapes has = {tn_has_package(game->knowledge, "kit"), tn_has_animation_clocks(game->knowledge),
                        tn_has_platformer(game->knowledge)};
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        const Sprite *sprites = tn_read(&batch, Sprite);
        for (int i = 0; i < batch.count; i++) show_sprite(game, view, tn_entity_at(&batch, i), sprites[i], has);
    }
    tn_cut_teleported_poses(game, view);
}

static Sprite sprite_for(const Silhouette *silhouette, const Collider *collider) {
    Sprite sprite = {
        .shape = silhouette->kind == Silhouette_kind_circle ? Sprite_shape_circle : Sprite_shape_box,
        .opacity = 1,
        .scale = 1,
        .visible = true,
    };
    memcpy(sprite.tint, silhouette->palette, sizeof sprite.tint);
    if (!collider) return sprite;
    bool round = collider->shape == Collider_shape_circle;
    sprite.width = round ? 2 * collider->radius : collider->width;
    sprite.height = round ? 2 * collider->radius : collider->height;
    sprite.facing = Sprite_facing_ignore;
    memcpy(sprite.offset, collider->offset, sizeof sprite.offset);
    return sprite;
}

static void show_silhouettes(tn_step *game, tn_step *view) {
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        const Silhouette *silhouettes = tn_read(&batch, Silhouette);
        for (int i = 0; i < batch.count; i++) {
            tn_entity entity = tn_entity_at(&batch, i);
            show_sprite(game, view, entity, sprite_for(&silhouettes[i], tn_look(game, entity, Collider)),
                        (known_shapes){.kit = true});
        }
    }
    tn_cut_teleported_poses(game, view);
}

tn_status tn_add_sprite_view(tn_setup *setup) {
    const tn_knowledge *knowledge = tn_describe_setup(setup)->knowledge;
    bool has_kit = tn_has_package(knowledge, "kit");
    tn_bridge_desc sprites = {
        .name = "ShowSprites",
        .sentence = "A sprite shows its animation's frame where its entity stands.",
        .run = show_sprites,
        .query.with = TN_TYPES(Sprite),
        .grants = TN_TYPES(Sprite, ViewPlayback),
    };
    tn_bridge_desc silhouettes = {
        .name = "ShowSilhouettes",
        .sentence = "What has no art shows as a coloured shape.",
        .run = show_silhouettes,
        .query = {.with = TN_TYPES(Silhouette), .without = TN_TYPES(Sprite, TileImage)},
        .grants = TN_TYPES(Sprite, ViewPlayback),
    };
    tn_status status = tn_has_animation_clocks(knowledge) ? tn_add_animation_clocks(setup, has_kit) : TN_OK;
    if (status == TN_OK) status = tn_add_posing_bridge(setup, sprites);
    return status == TN_OK && has_kit ? tn_add_posing_bridge(setup, silhouettes) : status;
}
