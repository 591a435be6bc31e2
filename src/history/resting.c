// What rests, in an image. Dormant entities are saved among the others, and follow the design as those do.
//
//     remembered  the mark of the scene being played, then each scene that is away: its placements, and its tiles
//     resting     each entity that rests or starts late: its world's mark, its slot, its flags, and 1 + its scene or 0
//     intervals   each system with an `every`: its name, the steps and seconds that it has waited, and its signals
#include "loading.h"
#include "world/dormancy.h"
#include "world/slots.h"

#include <math.h>
#include <string.h>

enum { IS_DORMANT = 1, IS_DISABLED = 2, IS_UNSTARTED = 4, FLAG_BITS = 3 };

uint32_t tn_rest_flags(const tn_world *world, uint32_t slot) {
    const tn_dormancy *dormancy = tn_set_find(&world->dormant, slot);
    if (!dormancy) return tn_set_has(&world->late_starters, slot) ? IS_UNSTARTED : 0;
    return IS_DORMANT | (dormancy->is_disabled ? IS_DISABLED : 0U) | (dormancy->is_unstarted ? IS_UNSTARTED : 0U);
}

// ---- Scenes ----

static uint32_t count_away(const tn_runtime *runtime, uint32_t end) {
    uint32_t count = 0;
    for (tn_scene scene = {1}; scene.id < end; scene.id++) count += tn_is_scene_away(runtime, scene);
    return count;
}

static void save_tiles_as_block(tn_runtime *runtime, tn_value_saver *saver, tn_scene away) {
    tn_encoder section = saver->out;
    saver->out = (tn_encoder){.allocator = section.allocator};
    tn_save_scene_tiles(runtime, saver, away);
    tn_encoder tiles = saver->out;
    saver->out = section;
    saver->out.failed |= tiles.failed;
    tn_encode_block(&saver->out, tiles.bytes.items, tiles.bytes.count);
    tn_array_free(tiles.allocator, &tiles.bytes);
}

void tn_save_remembered(tn_runtime *runtime, tn_value_saver *saver) {
    uint32_t end = runtime->knowledge->catalog.scenes.count;
    uint32_t count = count_away(runtime, end);
    if (!count && !runtime->scene_marks[runtime->game_state.scene.id]) return;
    tn_encode(&saver->out, runtime->scene_marks[runtime->game_state.scene.id]);
    tn_encode(&saver->out, count);
    for (tn_scene scene = {1}; scene.id < end; scene.id++) {
        if (!tn_is_scene_away(runtime, scene)) continue;
        tn_save_scene_placements(saver, scene);
        save_tiles_as_block(runtime, saver, scene);
    }
}

static void load_scene(tn_loading *loading, tn_saved_scene *saved) {
    const char *name = tn_load_scene_placements(loading);
    tn_scene scene = tn_find_scene(loading->runtime->knowledge, name);
    if (!scene.id)
        tn_note_loss(loading, "the scene '%s' was saved as remembered, and there is no such scene now", name);
    if (loading->catalog->scenes.items[scene.id].is_remembered) saved->now = scene;
    for (const tn_saved_scene *earlier = loading->remembered; earlier < saved; earlier++)
        loading->in.damaged |= saved->now.id && earlier->now.id == saved->now.id;
    tn_decoder tiles = tn_decode_block(&loading->in);
    if (!saved->now.id || tiles.at == tiles.end || loading->in.damaged) return;
    tn_decoder rest = loading->in;
    tn_saved_tiles *played = loading->tiles;
    loading->in = tiles;
    loading->tiles = NULL;
    tn_load_scene_tiles(loading, saved->now);
    saved->tiles = loading->tiles;
    loading->tiles = played;
    if (!loading->in.damaged) loading->in = rest;
}

void tn_load_remembered(tn_loading *loading) {
    loading->scene_mark = (uint8_t)tn_decode_below(&loading->in, (TN_SCENE_IS_KEPT | TN_SCENE_IS_DOOMED) + 1);
    uint32_t count = tn_decode_count(&loading->in);
    loading->remembered = tn_load_scratch(&loading->values, (size_t)count * sizeof *loading->remembered);
    while (loading->remembered && loading->remembered_count < count && !loading->in.damaged)
        load_scene(loading, &loading->remembered[loading->remembered_count++]);
}

void tn_restore_scene_marks(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    for (uint32_t i = 0; i < loading->remembered_count; i++) {
        if (loading->remembered[i].now.id) runtime->scene_marks[loading->remembered[i].now.id] = TN_SCENE_IS_KEPT;
    }
    if (runtime->game_state.scene.id) runtime->scene_marks[runtime->game_state.scene.id] = loading->scene_mark;
}

// ---- Entities ----

void tn_save_resting(tn_runtime *runtime, tn_value_saver *saver) {
    tn_scene away = {0};
    uint32_t place = 0;
    TN_EACH_RUNNER(runner, runtime, saver->for_reload) {
        const tn_world *world = &runner->world;
        if (!world->dormant.slots.count && !world->late_starters.slots.count) continue;
        for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
            if (!tn_rest_flags(world, slot)) continue;
            if (tn_away_at(world, slot).id != away.id) {
                away = tn_away_at(world, slot);
                place = count_away(runtime, away.id + 1);
            }
            tn_encode(&saver->out, runner->mark);
            tn_encode(&saver->out, slot);
            tn_encode(&saver->out, tn_rest_flags(world, slot));
            tn_encode(&saver->out, place);
        }
    }
}

void tn_load_resting(tn_loading *loading) {
    tn_decoder *in = &loading->in;
    while (in->at < in->end && !in->damaged) {
        uint32_t mark = tn_decode_below(in, TN_MOST_WORLDS);
        uint32_t slot = tn_decode_below(in, TN_MOST_SLOTS);
        uint32_t flags = tn_decode_below(in, 1 << FLAG_BITS);
        uint32_t place = tn_decode_below(in, (uint64_t)loading->remembered_count + 1);
        in->damaged |= !flags || (place && (mark || !(flags & IS_DORMANT)));
        if (!in->damaged)
            tn_load_has_room(loading, tn_map_put(loading->runtime->allocator, &loading->resting,
                                                 tn_pair_key(mark, slot), place << FLAG_BITS | flags));
    }
}

void tn_find_saved_rest(const tn_world_reading *reader, tn_saved_entity *entity) {
    tn_loading *loading = reader->loading;
    uint32_t rest = tn_map_get(&loading->resting, tn_pair_key(reader->mark, entity->slot));
    entity->is_dormant = rest & IS_DORMANT;
    entity->starts_late = rest & IS_UNSTARTED && !entity->is_dormant;
    entity->dormancy = (tn_dormancy){.is_disabled = rest & IS_DISABLED, .is_unstarted = rest & IS_UNSTARTED};
    if (!(rest >> FLAG_BITS)) return;
    const tn_saved_scene *scene = &loading->remembered[(rest >> FLAG_BITS) - 1];
    entity->dormancy.away = scene->now;
    entity->is_dropped = entity->is_forgotten = !scene->now.id;
    loading->tiles = scene->tiles;
}

// ---- Systems ----

void tn_save_intervals(tn_runtime *runtime, tn_value_saver *saver) {
    TN_EACH_RUNNER(runner, runtime, saver->for_reload) {
        for (uint32_t i = 0; i < runner->slow_systems.count; i++) {
            const tn_context *system = tn_slow_system(runner, i);
            uint64_t seconds;
            memcpy(&seconds, &system->interval->seconds, sizeof seconds);
            tn_save_string(saver, system->name);
            tn_encode(&saver->out, system->interval->steps);
            tn_encode_bits(&saver->out, seconds, sizeof seconds);
            tn_save_messages(runtime, saver, &system->interval->signals);
        }
    }
}

// Its signals name entities, so it is read once the worlds are known.
void tn_load_intervals(tn_loading *loading) {
    loading->intervals = loading->in;
    loading->in.at = loading->in.end;
}

static tn_interval *find_interval(const tn_loading *loading, const char *name) {
    TN_EACH_LOADED_RUNNER(runner, loading) {
        for (uint32_t i = 0; i < runner->slow_systems.count; i++) {
            if (strcmp(tn_slow_system(runner, i)->name, name) == 0) return tn_slow_system(runner, i)->interval;
        }
    }
    return NULL;
}

// They would have been gone within `every` ticks, which is no reason to refuse a save.
static void warn_of_dropped_signals(const tn_loading *loading, const char *system) {
    tn_decoder ahead = loading->in;
    uint32_t count = tn_decode_count(&ahead);
    if (!count) return;
    tn_report_on(
        loading->runtime, loading->desc->path, TN_WARNING, TN_NO_PLACE,
        "%u signal%s waited for the system '%.100s', and no system of that name has an `every` now, so %s dropped",
        count, count == 1 ? "" : "s", system, count == 1 ? "it is" : "they are");
}

void tn_resume_intervals(tn_loading *loading) {
    tn_decoder rest = loading->in;
    loading->in = loading->intervals;
    while (loading->in.at != loading->in.end && !loading->in.damaged) {
        const char *name = tn_load_string(&loading->values)->text;
        tn_interval *interval = find_interval(loading, name);
        uint32_t steps = tn_decode_below(&loading->in, TN_MOST_EVERY);
        uint64_t bits = tn_decode_bits(&loading->in, sizeof bits);
        double seconds;
        memcpy(&seconds, &bits, sizeof seconds);
        loading->in.damaged |= !(seconds >= 0 && isfinite(seconds));
        loading->values.is_quiet = !interval;
        if (!interval && loading->in_earnest) warn_of_dropped_signals(loading, name);
        if (!loading->in_earnest) interval = NULL;
        if (interval) interval->steps = steps;
        if (interval) interval->seconds = seconds;
        tn_load_messages(loading, interval ? &interval->signals : NULL, TN_SIGNAL);
    }
    loading->values.is_quiet = false;
    if (!loading->in.damaged) loading->in = rest;
}
