// The sounds of a frame: the view's new cues, and its music.
#include "painter.h"

static float volume_of(const tn_painter *painter, const Sound *sound, int kind) {
    return sound->volume * ((float)painter->menus.settings.volumes[kind] / TN_FULL_VOLUME);
}

static void list_cue(tn_painter *painter, Audible_ref cue) {
    const tn_knowledge *knowledge = painter->view->knowledge;
    const Sound *sound = tn_of(knowledge, cue, Audible, Sound);
    const char *file = sound ? tn_asset_file(knowledge, sound->file) : NULL;
    if (!file) return;
    tn_sound listed = {file, volume_of(painter, sound, TN_EFFECTS),
                       1 + (tn_random_fraction(&painter->wobble) * 2 - 1) * sound->wobble};
    tn_canvas_check(&painter->canvas, tn_array_push(&painter->canvas.allocator, &painter->sounds, listed));
}

void tn_list_sounds(tn_painter *painter, tn_draw_list *list) {
    const ViewSounds *sounds = tn_resource(painter->view, ViewSounds);
    // A count that fell belongs to a view that was made anew.
    int64_t next = painter->cues_listed <= sounds->cue_count ? painter->cues_listed : 0;
    if (sounds->cue_count - next > sounds->cues.count) next = sounds->cue_count - sounds->cues.count;
    painter->sounds.count = 0;
    for (; next < sounds->cue_count; next++) list_cue(painter, sounds->cues.items[next % sounds->cues.count]);
    painter->cues_listed = sounds->cue_count;
    if (painter->menus.cue.being.id) list_cue(painter, painter->menus.cue);
    painter->menus.cue = (Audible_ref){0};
    list->sounds = painter->sounds.items;
    list->sound_count = (int)painter->sounds.count;

    const tn_knowledge *knowledge = painter->view->knowledge;
    const Sound *music = tn_of(knowledge, sounds->music, Audible, Sound);
    if (music) list->music = (tn_sound){tn_asset_file(knowledge, music->file), volume_of(painter, music, TN_MUSIC), 1};
}
