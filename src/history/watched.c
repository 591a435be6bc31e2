// What was last seen of the watched components. It is state, since the next step's signals follow from it. A save has
// all of it, so a value that a load or a reload gives a new design is reported as changed.
#include "knowledge/earlier_names.h"
#include "loading.h"
#include "world/watching.h"

uint64_t tn_hash_watched(const tn_runner *runner) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < runner->world.trackers.count; i++) {
        const tn_tracker *tracker = &runner->world.trackers.items[i];
        uint64_t name = runner->runtime->facts[tracker->shape.id].name_hash;
        for (uint32_t slot = 0; slot < tracker->seen.count; slot++) {
            tn_seen seen = tracker->seen.items[slot];
            if (seen.birth) sum += tn_hash_mix(tn_hash_mix(name + slot, seen.birth), seen.hash);
        }
    }
    return sum;
}

static void save_tracker(const tn_runner *runner, const tn_tracker *tracker, tn_value_saver *saver) {
    tn_save_string(saver, runner->desc->name);
    tn_save_string(saver, tn_shape_name(runner->world.knowledge, tracker->shape));
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < tracker->seen.count; slot++) count += tracker->seen.items[slot].birth != 0;
    tn_encode(&saver->out, count);
    for (uint32_t slot = 0; slot < tracker->seen.count; slot++) {
        tn_seen seen = tracker->seen.items[slot];
        if (!seen.birth) continue;
        tn_encode(&saver->out, slot);
        tn_encode(&saver->out, tn_serial_seen(seen));
        tn_encode(&saver->out, tn_tag_seen(seen) >> TN_MARK_BITS);
        tn_encode_bits(&saver->out, seen.hash, sizeof seen.hash);
    }
}

void tn_save_watched(tn_runtime *runtime, tn_value_saver *saver) {
    TN_EACH_RUNNER(runner, runtime, saver->for_reload) {
        for (uint32_t i = 0; i < runner->world.trackers.count; i++) {
            if (runner->world.trackers.items[i].is_watched)
                save_tracker(runner, &runner->world.trackers.items[i], saver);
        }
    }
}

// `world` is NULL to pass over it.
static void load_seen(tn_decoder *in, const tn_world *world, tn_tracker *tracker) {
    for (uint32_t slot = 0; world && slot < tracker->seen.count; slot++) tracker->seen.items[slot] = (tn_seen){0};
    for (uint32_t left = tn_decode_count(in); left && !in->damaged; left--) {
        uint64_t slot = tn_decode(in);
        uint64_t serial = tn_decode(in);
        uint32_t generation = tn_decode_below(in, TN_LAST_GENERATION + 1);
        uint64_t hash = tn_decode_bits(in, sizeof hash);
        in->damaged |= !serial || serial >> (64 - TN_SLOT_BITS_);
        if (world && slot < tracker->seen.count)
            tracker->seen.items[slot] =
                (tn_seen){serial << TN_SLOT_BITS_ | generation << TN_MARK_BITS | world->mark, hash};
    }
}

void tn_load_watched(tn_loading *loading) {
    loading->watched = loading->in;
    while (loading->in.at != loading->in.end && !loading->in.damaged) {
        const char *world_name = tn_load_string(&loading->values)->text;
        tn_shape shape = tn_shape_once_called(loading->runtime->knowledge, tn_load_string(&loading->values)->text);
        const tn_world *world = NULL;
        TN_EACH_LOADED_RUNNER(runner, loading) {
            if (loading->in_earnest && strcmp(runner->desc->name, world_name) == 0) world = &runner->world;
        }
        tn_tracker *tracker = world ? world->homes[shape.id].tracker : NULL;
        load_seen(&loading->in, tracker && tracker->is_watched ? world : NULL, tracker);
    }
}

// A shape that the saved game did not watch starts from the values that were loaded.
void tn_resume_watching(tn_loading *loading) {
    TN_EACH_LOADED_RUNNER(runner, loading) {
        for (uint32_t i = 0; i < runner->world.trackers.count; i++) {
            tn_tracker *tracker = &runner->world.trackers.items[i];
            if (tracker->is_watched) tn_load_has_room(loading, tn_see_all(&runner->world, tracker));
        }
    }
    tn_decoder rest = loading->in;
    loading->in = loading->watched;
    tn_load_watched(loading);
    loading->in = rest;
}
