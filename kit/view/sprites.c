// Sprites in the view: which frame shows, and which way it faces.
#include "view.h"

#include <math.h>

// NULL when the sprite has no animation whose name is `name` followed by `suffix`.
static const Sprite_animations_item *find_animation(const tn_step *step, const Sprite *sprite, const char *name,
                                                    const char *suffix) {
    int count = 0;
    const Sprite_animations_item *animations = tn_items_of(step, sprite->animations, Sprite_animations_item, &count);
    size_t length = strlen(name);
    for (int i = 0; i < count; i++) {
        const char *own = tn_text_of(step, animations[i].name);
        if (strncmp(own, name, length) == 0 && strcmp(own + length, suffix) == 0) return &animations[i];
    }
    return NULL;
}

static void show_frame(const tn_step *game, const Sprite_animations_item *animation, float seconds, Sprite *shown) {
    int count = 0;
    const int32_t *frames = tn_items_of(game, animation->frames, int32_t, &count);
    // The sum of a few ticks may fall just short of the frame that they make.
    double passed = floor((double)seconds * animation->rate + 1e-3);
    if (count == 0 || !(passed >= 0 && isfinite(passed))) return;
    shown->frame = frames[(int)(animation->loop ? fmod(passed, count) : fmin(passed, count - 1))];
}

static const char *suffix_for(const Orientation *facing) {
    if (!facing || fabsf(facing->x) >= fabsf(facing->y) * 0.99F) return "_side";
    return facing->y < 0 ? "_up" : "_down";
}

static void animate(const tn_step *game, const ViewPose *pose, const Orientation *facing, ViewPlayback *playback,
                    Sprite *shown) {
    if (playback->animation.id != shown->animation.id) {
        playback->animation = shown->animation;
        playback->seconds = 0;
    } else if (pose->panel_order || !tn_suspended(game)) {
        playback->seconds += game->dt;
    }
    // After hours a float would stop counting, and every loop of whole seconds up to six divides this.
    if (playback->seconds > 1200) playback->seconds -= 600;
    if (!shown->animation.id) return;
    const char *name = tn_text_of(game, shown->animation);
    const Sprite_animations_item *animation = find_animation(game, shown, name, suffix_for(facing));
    if (!animation) animation = find_animation(game, shown, name, "");
    if (animation) show_frame(game, animation, playback->seconds, shown);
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

// `has_kit` says that Orientation and DepthLayer are the kit's, and not some game's own.
static void show_sprite(const tn_step *game, tn_step *view, tn_entity entity, Sprite sprite, bool has_kit) {
    tn_entity counterpart = tn_counterpart_of(game, entity);
    ViewPose *pose = tn_update_pose(game, view, entity);
    ViewPlayback *playback = tn_edit(view, counterpart, ViewPlayback);
    Sprite *shown = tn_edit(view, counterpart, Sprite);
    if (!pose || !playback || !shown) return;
    const Orientation *facing = has_kit ? tn_look(game, entity, Orientation) : NULL;
    const DepthLayer *depth = has_kit ? tn_look(game, entity, DepthLayer) : NULL;
    if (depth) pose->layer = (int32_t)fmax(fmin((double)pose->layer + depth->layer, INT32_MAX), INT32_MIN);
    animate(game, pose, facing, playback, &sprite);
    if (facing) face(facing, playback, &sprite);
    *shown = sprite;
}

static void show_each_sprite(tn_step *game, tn_step *view, bool has_kit) {
    for (tn_batch batch = {0}; tn_next(game, &batch);) {
        const Sprite *sprites = tn_read(&batch, Sprite);
        for (int i = 0; i < batch.count; i++) show_sprite(game, view, tn_entity_at(&batch, i), sprites[i], has_kit);
    }
    tn_cut_teleported_poses(game, view);
}

static void show_stage_sprites(tn_step *game, tn_step *view) {
    show_each_sprite(game, view, false);
}

static void show_kit_sprites(tn_step *game, tn_step *view) {
    show_each_sprite(game, view, true);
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
            show_sprite(game, view, entity, sprite_for(&silhouettes[i], tn_look(game, entity, Collider)), true);
        }
    }
    tn_cut_teleported_poses(game, view);
}

tn_status tn_add_sprite_view(tn_setup *setup) {
    bool has_kit = tn_has_package(tn_describe_setup(setup)->knowledge, "kit");
    tn_bridge_desc sprites = {
        .name = "ShowSprites",
        .sentence = "A sprite shows its animation's frame where its entity stands.",
        .run = has_kit ? show_kit_sprites : show_stage_sprites,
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
    tn_status status = tn_add_posing_bridge(setup, sprites);
    return status == TN_OK && has_kit ? tn_add_posing_bridge(setup, silhouettes) : status;
}
