// The time of each animation, kept in the game's own world so that what it tells the game is the same with no screen.
#include "animations.h"
#include "view.h"

#include <math.h>

// A loop that goes round more than once in a step tells of its last round only.
static void tell_of_frames(tn_step *step, AnimationFrame news, const tn_animation *animation, double before,
                           double now) {
    double last = fmin(now, animation->beats - 1);
    double most = isfinite(animation->beats) ? INT32_MAX : animation->cycle;
    for (int left = (int)fmin(fmax(last - before, 0), most); left > 0; left--) {
        news.index = tn_index_at(animation, last - (left - 1));
        news.frame = tn_frame_of(animation, news.index);
        tn_publish(step, AnimationFrame, &news);
    }
}

static void advance(tn_step *step, tn_entity entity, const Sprite *sprite, const Orientation *facing,
                    AnimationClock *clock) {
    bool starts = clock->animation.id != sprite->animation.id;
    if (starts) *clock = (AnimationClock){.animation = sprite->animation};
    tn_animation animation = tn_find_animation(step, sprite, facing);
    if (animation.count == 0) return;
    double before = starts ? -1 : tn_beat_at(&animation, clock->seconds);
    if (!starts) clock->seconds += step->dt;
    double now = tn_beat_at(&animation, clock->seconds);
    tell_of_frames(step, (AnimationFrame){.target = entity, .animation = sprite->animation}, &animation, before, now);
    bool has_ended = now >= animation.beats;
    if (has_ended && !clock->ended) tn_publish(step, AnimationEnded, &(AnimationEnded){entity, sprite->animation});
    clock->ended = has_ended;
}

static void advance_each(tn_step *step, bool has_kit) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Sprite *sprites = tn_read(&batch, Sprite);
        const Orientation *facings = has_kit ? tn_read(&batch, Orientation) : NULL;
        AnimationClock *clocks = tn_write(&batch, AnimationClock);
        for (int i = 0; i < batch.count; i++) {
            if (!clocks && !sprites[i].animation.id) continue;
            tn_entity entity = tn_entity_at(&batch, i);
            AnimationClock first = {0};
            advance(step, entity, &sprites[i], facings ? &facings[i] : NULL, clocks ? &clocks[i] : &first);
            if (!clocks) tn_grant(step, entity, AnimationClock, &first);
        }
    }
}

static void advance_on_stage(tn_step *step) {
    advance_each(step, false);
}

static void advance_in_kit(tn_step *step) {
    advance_each(step, true);
}

tn_status tn_add_animation_clocks(tn_setup *setup, bool has_kit) {
    tn_system_desc system = {
        .name = "Animation",
        .sentence = "Animations go on, and tell of each frame and of their end.",
        .kind = TN_CLOCKWORK,
        .run = has_kit ? advance_in_kit : advance_on_stage,
        .writes = TN_TYPES(AnimationClock),
        .publishes = TN_TYPES(AnimationFrame, AnimationEnded),
        .query = {.with = TN_TYPES(Sprite), .optional = TN_TYPES(AnimationClock)},
        .parallel = true,
    };
    if (has_kit) system.query.optional = (tn_types)TN_TYPES(AnimationClock, Orientation);
    return tn_add_system(setup, &system);
}
