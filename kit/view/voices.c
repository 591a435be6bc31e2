// What is said and heard: the dialogue box, cues and music.
#include "view.h"

// What on_start says comes just before the first scene's hook, in the same tick, and must stay.
static void hush(tn_step *game, tn_scene scene) {
    (void)scene;
    const SpokenLine *line = tn_resource(game, SpokenLine);
    if (line->text.id && line->since < game->tick) *tn_edit_resource(game, SpokenLine) = (SpokenLine){0};
}

static void show_voices(tn_step *game, tn_step *view) {
    const SpokenLine *line = tn_resource(game, SpokenLine);
    bool lasts = line->seconds <= 0 || game->tick - line->since < tn_ticks_in(game, line->seconds);
    *tn_edit_resource(view, ViewDialogue) = lasts ? (ViewDialogue){line->name, line->text} : (ViewDialogue){0};
    tn_edit_resource(view, ViewSounds)->music = tn_resource(game, PlayingMusic)->sound;
}

static bool is_queued_since(const ViewSounds *sounds, int64_t first, Audible_ref sound) {
    for (int64_t i = first; i < sounds->cue_count; i++) {
        if (sounds->cues.items[i % sounds->cues.count].being.id == sound.being.id) return true;
    }
    return false;
}

// Twenty arrows that land in one frame are one sound, not one twenty times as loud.
static void queue_cues(tn_step *view) {
    int count = 0;
    const SoundCue *cues = tn_signals(view, SoundCue, &count);
    ViewSounds *sounds = tn_edit_resource(view, ViewSounds);
    sounds->cues.count = (int32_t)(sizeof sounds->cues.items / sizeof *sounds->cues.items);
    int64_t first = sounds->cue_count;
    for (int i = 0; i < count && sounds->cue_count - first < sounds->cues.count; i++) {
        if (!cues[i].sound.being.id || is_queued_since(sounds, first, cues[i].sound)) continue;
        sounds->cues.items[sounds->cue_count++ % sounds->cues.count] = cues[i].sound;
    }
}

tn_status tn_add_voice_view(tn_setup *setup) {
    tn_bridge_desc voices = {
        .name = "ShowVoices",
        .sentence = "The last line that was said shows for its time, and the chosen music plays.",
        .to = TN_VIEW_WORLD,
        .run = show_voices,
        .reads = TN_TYPES(SpokenLine, PlayingMusic),
        .writes = TN_TYPES(ViewDialogue, ViewSounds),
        .forwards = TN_TYPES(SoundCue),
    };
    tn_system_desc cues = {
        .name = "QueueCues",
        .sentence = "Each sound that a frame asked for is queued once.",
        .kind = TN_RESOLUTION,
        .world = TN_VIEW_WORLD,
        .run = queue_cues,
        .writes = TN_TYPES(ViewSounds),
        .consumes = TN_TYPES(SoundCue),
    };
    tn_status status = tn_add_hooks(setup, &(tn_hooks_desc){.on_scene = hush});
    if (status == TN_OK) status = tn_add_bridge(setup, &voices);
    return status == TN_OK ? tn_add_system(setup, &cues) : status;
}
