// The stage's aspects: what a Sprite, a Meter, a Dialogue, a Label and a Sound name.
#include "checking.h"
#include "view.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

// ---- Sprites ----

// Lays what a state and its ancestors write over an agent's Sprite. Gives whether any of them has one.
static bool grant_sprite(const tn_checker *checker, uint32_t state, Sprite *sprite) {
    if (state == TN_NO_STATE) return false;
    const tn_catalog *catalog = checker->catalog;
    bool from_above = grant_sprite(checker, catalog->states.items[state].parent, sprite);
    const tn_being_record *being = &catalog->beings.items[catalog->states.items[state].being.id];
    const Sprite *granted = TN_PART(checker, being->row, Sprite);
    if (!granted) return from_above;
    tn_range fields = tn_shape_record_of(checker->knowledge, tn_shape_of(checker->knowledge, Sprite))->fields;
    for (uint32_t id = fields.first; id < fields.first + fields.count; id++) {
        const tn_field_record *field = &catalog->fields.items[id];
        if (tn_range_holds(catalog, being->written, id))
            memcpy((char *)sprite + field->offset, (const char *)granted + field->offset, field->size);
    }
    return true;
}

static void check_export(tn_checker *checker, const tn_subject *subject, const Sprite *sprite, tn_sprite_sheet sheet) {
    const char *json = tn_asset_file(checker->knowledge, sprite->sheet);
    bool is_other_width = sprite->width != 0 && sprite->width != (float)sheet.frames->canvas_width;
    if (is_other_width || (sprite->height != sprite->width && sprite->height != (float)sheet.frames->canvas_height)) {
        const char *field = is_other_width ? "width" : "height";
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Sprite", field), TN_OUT_OF_RANGE,
                          "Sprite.%s of %s does nothing, since %s makes its frames %d by %d; Sprite.scale resizes them",
                          field, subject->name, json, sheet.frames->canvas_width, sheet.frames->canvas_height);
    }
    const tn_opened_asset *image = tn_check_asset(checker, sheet.image, TN_AS_PICTURE, subject, "Sprite", "sheet");
    if (!image || !image->width || !tn_is_first(checker, tn_hash_mix(tn_hash_string("an export"), sprite->sheet.id)))
        return;
    for (int i = 0; i < sheet.frame_count; i++) {
        const tn_sprite_frame *frame = &sheet.frames[i];
        if (frame->x + frame->width <= image->width && frame->y + frame->height <= image->height) continue;
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Sprite", "sheet"), TN_OUT_OF_RANGE,
                          "frame %d of %s lies outside its image, which is %d by %d; export the two again", i, json,
                          image->width, image->height);
        return;
    }
}

// How many frames its sheet holds, or 0 when that is not known.
static int count_frames(tn_checker *checker, const tn_subject *subject, const Sprite *sprite) {
    tn_sprite_sheet exported = tn_describe_sprite_sheet(checker->knowledge, sprite->sheet);
    if (exported.frame_count) {
        check_export(checker, subject, sprite, exported);
        return exported.frame_count;
    }
    const tn_opened_asset *sheet = tn_check_asset(checker, sprite->sheet, TN_AS_PICTURE, subject, "Sprite", "sheet");
    if (!sheet || !sheet->width) return 0;
    // A height that only follows the width is cut to the sheet's, as a strip of wide frames needs.
    bool is_too_wide = floorf(sprite->width) > (float)sheet->width;
    if (is_too_wide || (floorf(sprite->height) > (float)sheet->height && sprite->height != sprite->width)) {
        const char *field = is_too_wide ? "width" : "height";
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Sprite", field), TN_OUT_OF_RANGE,
                          "Sprite.%s of %s is more than its whole sheet's, which is %d by %d", field, subject->name,
                          sheet->width, sheet->height);
        return 0;
    }
    int width = sprite->width >= 1 ? (int)sprite->width : sheet->width;
    int height = sprite->height >= 1 ? (int)fminf(sprite->height, (float)sheet->height) : sheet->height;
    return (sheet->width / width) * (sheet->height / height);
}

static void check_animation(tn_checker *checker, const tn_subject *subject, const Sprite_animations_item *all,
                            int index, bool has_art, int in_sheet) {
    const char *name = tn_known_text(checker->knowledge, all[index].name);
    int count = 0;
    const int32_t *frames = tn_known_items(checker->knowledge, all[index].frames, sizeof *frames, &count);
    int outside = 0;
    while (outside < count && frames[outside] >= 0 && (!in_sheet || frames[outside] < in_sheet)) outside++;
    int twin = 0;
    while (all[twin].name.id != all[index].name.id) twin++;
    // A shape that stands in for art may have animations that are only names.
    if ((count || !has_art) && outside == count && twin == index) return;

    tn_blame blame = tn_blame_for(checker, subject, "Sprite", "animations");
    blame.topic += (uint64_t)index;
    if (twin != index) {
        tn_report_mistake(checker, blame, TN_DUPLICATE_NAME, "%s has two animations called '%s', and only one can play",
                          subject->name, name);
    } else if (count == 0) {
        tn_report_mistake(checker, blame, TN_MISSING_FIELD, "the animation '%s' of %s has no frames", name,
                          subject->name);
    } else if (frames[outside] < 0) {
        tn_report_mistake(checker, blame, TN_OUT_OF_RANGE, "the animation '%s' of %s has frame %d; frames count from 0",
                          name, subject->name, frames[outside]);
    } else {
        tn_report_mistake(checker, blame, TN_OUT_OF_RANGE,
                          "the animation '%s' of %s has frame %d, and its sheet has frames 0 to %d", name,
                          subject->name, frames[outside], in_sheet - 1);
    }
}

void tn_check_sprite(tn_checker *checker, const tn_subject *subject) {
    const tn_knowledge *knowledge = checker->knowledge;
    tn_shape shape = tn_shape_of(knowledge, Sprite);
    if (!shape.id) return;
    const Sprite *own = tn_part_in(checker, subject->row, shape);
    Sprite sprite = *(own ? own : (const Sprite *)tn_shape_defaults(knowledge, shape));
    if (!grant_sprite(checker, subject->state, &sprite) && !own) return;

    int in_sheet = count_frames(checker, subject, &sprite);
    if (in_sheet && sprite.frame >= in_sheet) {
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Sprite", "frame"), TN_OUT_OF_RANGE,
                          "Sprite.frame of %s is %d, and its sheet has frames 0 to %d", subject->name, sprite.frame,
                          in_sheet - 1);
    }
    int count = 0;
    const Sprite_animations_item *all = tn_known_items(knowledge, sprite.animations, sizeof *all, &count);
    const char *playing = tn_known_text(knowledge, sprite.animation);
    // A shape that stands in for art may share its states with those who have some.
    bool is_found = !*playing || (count == 0 && !sprite.sheet.id && subject->state != TN_NO_STATE);
    for (int i = 0; i < count; i++) {
        check_animation(checker, subject, all, i, sprite.sheet.id != 0, in_sheet);
        is_found |= tn_is_variant_of(tn_known_text(knowledge, all[i].name), playing);
    }
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(knowledge, sprite.sheet);
    for (int i = 0; i < sheet.tag_count; i++)
        is_found |= tn_is_variant_of(tn_known_text(knowledge, sheet.tags[i].name), playing);
    if (is_found) return;
    tn_suggestion suggestion = {.typed = playing};
    for (int i = 0; i < sheet.tag_count; i++) tn_consider(&suggestion, tn_known_text(knowledge, sheet.tags[i].name));
    for (int i = 0; i < count; i++) tn_consider(&suggestion, tn_known_text(knowledge, all[i].name));
    tn_report_mistake(checker, tn_blame_for(checker, subject, "Sprite", "animation"), TN_UNKNOWN_NAME,
                      "Sprite.animation of %s: '%s' is not among its animations%s", subject->name, playing,
                      tn_suggestion_text(&suggestion));
}

// ---- Meters ----

typedef struct meter_check {
    tn_checker *checker;
    const tn_subject *subject;
} meter_check;

static void report_on_meter(void *user, const tn_diagnostic *diagnostic) {
    const meter_check *on = user;
    const char *field = strncmp(diagnostic->message, "Meter.full", strlen("Meter.full")) == 0 ? "full" : "field";
    tn_report_mistake(on->checker, tn_blame_for(on->checker, on->subject, "Meter", field), diagnostic->status, "%s",
                      diagnostic->message);
}

// Only a scene's placement with no parent and no source is known to have nobody else to read from.
static bool reads_nothing(tn_checker *checker, const tn_subject *subject, const Meter *meter, tn_field_place place) {
    if (!subject->is_in_scene || subject->placement->parent || meter->source.bits) return false;
    if (!place.shape.id || place.kind == TN_RESOURCE || tn_part_in(checker, subject->row, place.shape)) return false;
    return !tn_part_in(checker, subject->row, tn_find_shape(checker->knowledge, "Brain")) &&
           !tn_scripts_mention(checker, "Meter") && !tn_scripts_mention(checker, "parent") &&
           !tn_scripts_mention(checker, tn_shape_name(checker->knowledge, place.shape));
}

static void check_meter(tn_checker *checker, const tn_subject *subject, const Meter *meter, bool is_state) {
    const char *field = tn_known_text(checker->knowledge, meter->field);
    const char *full = tn_known_text(checker->knowledge, meter->full);
    if (is_state && !*field) return;
    tn_meter_readings readings;
    meter_check on = {checker, subject};
    if (tn_bind_meter(checker->knowledge, field, full, subject->name, (tn_log){report_on_meter, &on}, &readings))
        return;
    // A row of icons is as long as its number. A bar needs an end.
    if (!is_state && !*full && !readings.full.place.shape.id && !meter->icon.being.id) {
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Meter", "field"), TN_MISSING_FIELD,
                          "Meter.field of %s: '%s' has no max beside it, so set Meter.full to a number or a field",
                          subject->name, field);
    } else if (reads_nothing(checker, subject, meter, readings.value.place)) {
        tn_report_mistake(checker, tn_blame_for(checker, subject, "Meter", "field"), TN_MISSING_FIELD,
                          "Meter.field of %s: it has no '%s' to show; set Meter.source to one that has", subject->name,
                          field);
    }
}

// ---- Speech ----

static void check_dialogue(tn_checker *checker, const tn_subject *subject, const Dialogue *dialogue) {
    int count = 0;
    const Dialogue_lines_item *lines = tn_known_items(checker->knowledge, dialogue->lines, sizeof *lines, &count);
    // Many rows may share the list. A script that reads it may pick among the lines of one tag.
    uint64_t list = tn_hash_mix(tn_hash_string("a dialogue"), dialogue->lines.id);
    if (count < 2 || tn_scripts_mention(checker, "lines") || !tn_is_first(checker, list)) return;
    for (int i = 0; i < count; i++) {
        if (!lines[i].tag.id || tn_is_first(checker, tn_hash_mix(list, lines[i].tag.id))) continue;
        tn_blame blame = tn_blame_for(checker, subject, "Dialogue", "lines");
        blame.topic += lines[i].tag.id;
        tn_report_mistake(checker, blame, TN_DUPLICATE_NAME,
                          "%s has two lines with the tag '%s', and only the first can be said", subject->name,
                          tn_known_text(checker->knowledge, lines[i].tag));
    }
}

void tn_check_stage_values(tn_checker *checker, const tn_subject *subject, bool is_state) {
    const Meter *meter = TN_PART(checker, subject->row, Meter);
    if (meter) check_meter(checker, subject, meter, is_state);
    const Dialogue *dialogue = TN_PART(checker, subject->row, Dialogue);
    if (dialogue) check_dialogue(checker, subject, dialogue);
    if (!checker->assets) return;
    const Sprite *sprite = TN_PART(checker, subject->row, Sprite);
    const Label *label = TN_PART(checker, subject->row, Label);
    const TextBox *box = TN_PART(checker, subject->row, TextBox);
    const StageStyle *style = TN_PART(checker, subject->row, StageStyle);
    const Sound *sound = TN_PART(checker, subject->row, Sound);
    tn_asset image = sprite ? tn_describe_sprite_sheet(checker->knowledge, sprite->sheet).image : (tn_asset){0};
    tn_check_asset(checker, image, TN_AS_PICTURE, subject, "Sprite", "sheet");
    if (label) tn_check_asset(checker, label->font, TN_AS_FONT, subject, "Label", "font");
    if (box) tn_check_asset(checker, box->font, TN_AS_FONT, subject, "TextBox", "font");
    if (style) tn_check_asset(checker, style->font, TN_AS_FONT, subject, "StageStyle", "font");
    if (sound) tn_check_asset(checker, sound->file, TN_AS_SOUND, subject, "Sound", "file");
}
