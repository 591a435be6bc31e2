// Finding a Sprite's animation, and its frame at a time. The clocks and the view both ask, so they agree.
#include "animations.h"

#include <math.h>

static bool is_called(const char *own, const char *name, const char *suffix) {
    size_t length = strlen(name);
    return strncmp(own, name, length) == 0 && strcmp(own + length, suffix) == 0;
}

static tn_animation from_list(const tn_step *step, const Sprite_animations_item *typed) {
    tn_animation animation = {.rate = typed->rate};
    animation.listed = tn_items_of(step, typed->frames, int32_t, &animation.count);
    animation.cycle = animation.count;
    animation.beats = typed->loop ? (double)INFINITY : animation.count;
    return animation;
}

// A pingpong shows the frame at each turn once.
static tn_animation from_tag(const tn_sprite_tag *tag, const tn_sprite_frame *frames) {
    int count = tag->last - tag->first + 1;
    bool turns = tag->is_pingpong && count > 1;
    double beats = turns ? 1 + (double)tag->passes * (count - 1) : (double)tag->passes * count;
    return (tn_animation){.count = count,
                          .cycle = turns ? 2 * (count - 1) : count,
                          .beats = tag->passes ? beats : (double)INFINITY,
                          .tag = tag,
                          .frames = frames};
}

static bool find_named(const tn_step *step, const Sprite *sprite, const char *suffix, tn_animation *found) {
    const char *name = tn_text_of(step, sprite->animation);
    int count = 0;
    const Sprite_animations_item *typed = tn_items_of(step, sprite->animations, Sprite_animations_item, &count);
    for (int i = 0; i < count; i++) {
        if (!is_called(tn_text_of(step, typed[i].name), name, suffix)) continue;
        *found = from_list(step, &typed[i]);
        return true;
    }
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(step->knowledge, sprite->sheet);
    for (int i = 0; i < sheet.tag_count; i++) {
        if (!is_called(tn_known_text(step->knowledge, sheet.tags[i].name), name, suffix)) continue;
        *found = from_tag(&sheet.tags[i], sheet.frames);
        return true;
    }
    return false;
}

static const char *suffix_for(const Orientation *facing) {
    if (!facing || fabsf(facing->x) >= fabsf(facing->y) * 0.99F) return "_side";
    return facing->y < 0 ? "_up" : "_down";
}

tn_animation tn_find_animation(const tn_step *step, const Sprite *sprite, const Orientation *facing) {
    tn_animation found = {0};
    if (sprite->animation.id && !find_named(step, sprite, suffix_for(facing), &found))
        find_named(step, sprite, "", &found);
    return found;
}

static int index_in_cycle(const tn_animation *animation, int beat) {
    int index = beat < animation->count ? beat : animation->cycle - beat;
    return animation->tag && animation->tag->is_reversed ? animation->count - 1 - index : index;
}

static int32_t milliseconds_of(const tn_animation *animation, int beat) {
    return animation->frames[animation->tag->first + index_in_cycle(animation, beat)].milliseconds;
}

static double beat_of_tag(const tn_animation *animation, double milliseconds) {
    double in_a_cycle = 0;
    for (int beat = 0; beat < animation->cycle; beat++) in_a_cycle += milliseconds_of(animation, beat);
    double left = fmod(milliseconds, in_a_cycle);
    double cycles = (milliseconds - left) / in_a_cycle;
    int beat = 0;
    while (left >= milliseconds_of(animation, beat)) left -= milliseconds_of(animation, beat++);
    return cycles * animation->cycle + beat;
}

double tn_beat_at(const tn_animation *animation, double seconds) {
    // The sum of a few ticks may fall just short of the frame that they make.
    double passed = floor(animation->tag ? seconds * 1000 + 1e-2 : seconds * animation->rate + 1e-3);
    if (!(passed >= 0 && isfinite(passed))) return 0;
    return fmin(animation->tag ? beat_of_tag(animation, passed) : passed, animation->beats);
}

int tn_index_at(const tn_animation *animation, double beat) {
    return index_in_cycle(animation, (int)fmod(fmin(beat, animation->beats - 1), animation->cycle));
}

int32_t tn_frame_of(const tn_animation *animation, int index) {
    return animation->tag ? animation->tag->first + index : animation->listed[index];
}
