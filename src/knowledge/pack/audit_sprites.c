// The audit of sprite sheets.
#include "audit.h"

#include <math.h>

static bool is_between(int32_t number, int32_t least, int32_t most) {
    return number >= least && number <= most;
}

static bool is_sound_frame(const tn_sprite_frame *frame) {
    const int32_t most = TN_MOST_SHEET_NUMBER;
    return is_between(frame->x, 0, 2 * most) && is_between(frame->y, 0, 2 * most) &&
           is_between(frame->width, 0, most) && is_between(frame->height, 0, most) &&
           is_between(frame->left, -most, most) && is_between(frame->top, -most, most) &&
           is_between(frame->canvas_width, 0, most) && is_between(frame->canvas_height, 0, most) &&
           isfinite(frame->origin_x) && isfinite(frame->origin_y) && is_between(frame->milliseconds, 1, most);
}

static bool is_sound_sheet(tn_audit *audit, const tn_asset_record *sheet) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = sheet->image.id < catalog->assets.count && sheet->frames.count <= TN_MOST_SHEET_NUMBER &&
                 tn_within(sheet->frames, catalog->sprite_frames.count) &&
                 tn_within(sheet->tags, catalog->sprite_tags.count) && tn_spend(audit, sheet->tags.count);
    for (uint32_t i = 0; sound && i < sheet->tags.count; i++) {
        const tn_sprite_tag *tag = &catalog->sprite_tags.items[sheet->tags.first + i];
        sound = tn_is_text(audit, tag->name) && is_between(tag->first, 0, tag->last) &&
                tag->last < (int32_t)sheet->frames.count && is_between(tag->passes, 0, TN_MOST_SHEET_NUMBER);
    }
    return sound;
}

bool tn_audit_sprite_sheets(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t i = 0; sound && i < catalog->sprite_frames.count; i++)
        sound = is_sound_frame(&catalog->sprite_frames.items[i]);
    for (uint32_t id = 1; sound && id < catalog->assets.count; id++)
        sound = is_sound_sheet(audit, &catalog->assets.items[id]);
    return tn_require(audit, sound, "a sprite sheet is unsound");
}
