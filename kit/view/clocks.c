// The time of each animation, kept in the game's own world so that what it tells the game is the same with no screen.
#include "animations.h"
#include "view.h"

#include <math.h>
#include <stdio.h>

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

// ---- Names that play nothing ----

enum { MOST_WARNINGS = 100 };

typedef struct missing_animations {
    int count;
    uint64_t keys[MOST_WARNINGS]; // of each sheet and name that has had its warning
} missing_animations;
TN_DESCRIBE_AS(missing_animations, "MissingAnimations", TN_RESOURCE, TN_NO_FIELDS);

// A shape that stands in for art may be given the names that art would have.
static bool is_missing(const tn_step *step, const Sprite *sprite) {
    static const Orientation ways[] = {{1, 0}, {0, -1}, {0, 1}};
    int count = 0;
    const Sprite_animations_item *listed = tn_items_of(step, sprite->animations, Sprite_animations_item, &count);
    if (!sprite->animation.id || (!count && !sprite->sheet.id)) return false;
    for (int i = 0; i < count; i++) {
        if (listed[i].name.id == sprite->animation.id) return false; // though it may have no frames yet
    }
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        if (tn_find_animation(step, sprite, &ways[i]).count) return false;
    }
    return true;
}

static void warn_once(tn_step *step, tn_entity entity, const Sprite *sprite) {
    missing_animations *told = tn_edit_resource(step, missing_animations);
    const char *name = tn_text_of(step, sprite->animation);
    uint64_t key = sprite->sheet.id;
    for (const char *letter = name; *letter; letter++) key = key * 1099511628211U + (unsigned char)*letter;
    for (int i = 0; i < told->count; i++) {
        if (told->keys[i] == key) return;
    }
    if (told->count == MOST_WARNINGS) return;
    told->keys[told->count++] = key;
    const char *being = tn_being_name(step->knowledge, tn_being_of(step, entity));
    char message[256];
    (void)snprintf(message, sizeof message, "the Sprite of '%.80s' has no animation '%.80s'",
                   being ? being : "this entity", name);
    tn_send_diagnostic(*(const tn_log *)step->user,
                       &(tn_diagnostic){.severity = TN_WARNING, .status = TN_UNKNOWN_NAME, .message = message});
}

// The clock of a missing animation never leaves 0, so few are looked up.
static void find_missing(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Sprite *sprites = tn_read(&batch, Sprite);
        const AnimationClock *clocks = tn_read(&batch, AnimationClock);
        for (int i = 0; i < batch.count; i++) {
            if (clocks[i].seconds == 0 && is_missing(step, &sprites[i]))
                warn_once(step, tn_entity_at(&batch, i), &sprites[i]);
        }
    }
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
    tn_system_desc check = {
        .name = "CheckAnimations",
        .sentence = "An animation that a sprite lacks is a warning, once.",
        .kind = TN_MEASUREMENT,
        .run = find_missing,
        .user = (void *)&tn_describe_setup(setup)->log,
        .writes = TN_TYPES(missing_animations),
        .query.with = TN_TYPES(Sprite, AnimationClock),
        .main_thread = true,
    };
    tn_add_cache(setup, &(tn_cache_desc){.type = &missing_animations_type});
    tn_status status = tn_add_system(setup, &system);
    return status == TN_OK ? tn_add_system(setup, &check) : status;
}
