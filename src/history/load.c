// Reading an image into a runtime.
#include "base/hash.h"
#include "loading.h"

#include <string.h>

static void read_game(tn_loading *loading, tn_course *course) {
    tn_runtime *runtime = loading->runtime;
    uint64_t tick_rate = tn_decode(&loading->in);
    course->seed = tn_decode(&loading->in);
    uint64_t flags = tn_decode(&loading->in);
    course->scene = tn_find_scene(runtime->knowledge, tn_load_string(loading)->text);
    course->scene_is_new = flags & TN_SCENE_IS_NEW && course->scene.id;
    course->is_suspended = flags & TN_IS_SUSPENDED;
    course->has_used_chance = flags & TN_HAS_USED_CHANCE;
    loading->packages = loading->in;
    for (uint64_t left = 2 * (uint64_t)tn_decode_count(&loading->in); left; left--) (void)tn_load_string(loading);
    if (tick_rate != (uint64_t)runtime->tick_rate && !loading->desc->reloaded && !loading->in.damaged) {
        tn_report_on(runtime, loading->desc->path, TN_WARNING, TN_VERSION_MISMATCH,
                     "this was saved at a tick rate of %llu, and the game's is %d now, so what counts ticks will run "
                     "at another speed",
                     (unsigned long long)tick_rate, runtime->tick_rate);
    }
}

// The likeliest cause of a loss is a mod that is off.
static void name_missing_packages(tn_loading *loading) {
    loading->in = loading->packages;
    for (uint32_t left = tn_decode_count(&loading->in); left; left--) {
        const char *name = tn_load_string(loading)->text;
        const char *version = tn_load_string(loading)->text;
        if (!*name || tn_has_package(loading->runtime->knowledge, name)) continue;
        tn_report_on(loading->runtime, loading->desc->path, TN_WARNING, TN_MISSING_PACKAGE,
                     "this was saved with the package '%s'%s%s, which is not loaded", name, *version ? " " : "",
                     version);
    }
}

static void read_input(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        tn_action action = tn_find_action(runtime->knowledge, tn_load_string(loading)->text);
        for (size_t player = 0; player < TN_MOST_PLAYERS; player++) {
            uint8_t held = tn_decode(&loading->in) ? TN_IS_HELD : 0;
            if (action.id && loading->in_earnest)
                runtime->held.actions[player * loading->catalog->actions.count + action.id - 1] = held;
        }
    }
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        tn_axis axis = tn_find_axis(runtime->knowledge, tn_load_string(loading)->text);
        for (size_t player = 0; player < TN_MOST_PLAYERS; player++) {
            float value = tn_decode_float(&loading->in);
            if (axis.id && loading->in_earnest)
                runtime->held.axes[player * loading->catalog->axes.count + axis.id - 1] = value;
        }
    }
}

static void read_worlds(tn_loading *loading) {
    const char *names[TN_MOST_WORLDS];
    uint32_t count = loading->realm_count = tn_decode_below(&loading->in, TN_MOST_WORLDS + 1);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = tn_load_string(loading)->text;
        loading->realms[i] = NULL;
        TN_EACH_STATE_REALM(realm, loading->runtime) {
            if (strcmp(realm->desc->name, names[i]) == 0) loading->realms[i] = realm;
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) loading->in.damaged |= strcmp(names[earlier], names[i]) == 0;
    }
    for (uint32_t i = 0; i < count && !loading->in.damaged; i++) tn_load_realm(loading, loading->realms[i], names[i]);
}

static void read_bridges(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    for (uint32_t bridges = tn_decode_count(&loading->in); bridges && !loading->in.damaged; bridges--) {
        const char *name = tn_load_string(loading)->text;
        tn_bridge *bridge = NULL;
        for (uint32_t i = 0; loading->in_earnest && i < runtime->bridges.count; i++) {
            if (tn_is_state_bridge(&runtime->bridges.items[i]) &&
                strcmp(runtime->bridges.items[i].declared->desc.name, name) == 0)
                bridge = &runtime->bridges.items[i];
        }
        for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
            tn_entity source = tn_load_entity(loading);
            tn_entity counterpart = tn_load_entity(loading);
            if (!bridge || !tn_lives(&bridge->destination.realm->world, counterpart) ||
                tn_set_find(&bridge->pairs, tn_slot_of(source)))
                continue;
            tn_counterpart_pair *pair = tn_set_add(runtime->allocator, &bridge->pairs, tn_slot_of(source));
            if (tn_load_has_room(loading, pair))
                *pair = (tn_counterpart_pair){source, counterpart,
                                              tn_being_of(&bridge->source.realm->reader.step, source), 0};
        }
    }
}

// The part of the library with this name. With NULL, it only reports those that have no library now.
static tn_decoder find_library_part(tn_loading *loading, const char *wanted) {
    const tn_setup *setup = loading->runtime->setup;
    tn_decoder found = {0};
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const char *name = tn_load_string(loading)->text;
        tn_decoder part = tn_decode_block(&loading->in);
        if (wanted && strcmp(name, wanted) == 0) found = part;
        bool has_place = part.at == part.end;
        for (uint32_t i = 0; i < setup->states.count; i++) has_place |= strcmp(setup->states.items[i].name, name) == 0;
        if (!has_place) tn_note_loss(loading, "the state of %s was saved, and this game has no such part", name);
    }
    return found;
}

static void load_libraries(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    tn_decoder libraries = loading->in;
    for (uint32_t i = 0; !loading->desc->reloaded && !loading->status && i < runtime->setup->states.count; i++) {
        const tn_state_desc *state = &runtime->setup->states.items[i];
        loading->in = libraries;
        tn_decoder part = find_library_part(loading, state->name);
        loading->status = state->load(state->user, &runtime->realms[0].writer.step, part.at,
                                      part.at ? (size_t)(part.end - part.at) : 0, loading->desc->drop_missing);
    }
}

static void read_state(tn_loading *loading) {
    read_input(loading);
    read_worlds(loading);
    read_bridges(loading);
}

static void replace_state(tn_loading *loading, tn_course course) {
    tn_runtime *runtime = loading->runtime;
    tn_runtime *reloaded = loading->desc->reloaded;
    loading->in_earnest = true;
    runtime->course = course;
    tn_clear_controls(runtime, runtime->held);
    tn_restart_worlds(runtime);
    // A game's own store passes from one runtime to the next, and must be handed over empty.
    for (uint32_t i = 0; reloaded && i < reloaded->realm_count; i++) {
        if (reloaded->realms[i].store) tn_restart_realm(&reloaded->realms[i]);
    }
    read_state(loading);
    if (reloaded && !loading->status)
        tn_load_has_room(loading, tn_follow_placements(reloaded, runtime, &loading->placements));
    if (!loading->status) tn_fill_in_links(loading);
    if (loading->status || reloaded) return;
    loading->status = tn_settle_in(runtime);
    load_libraries(loading);
}

static void check_and_replace(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    tn_course course = {0};
    tn_load_strings(loading);
    if (!loading->in.damaged) read_game(loading, &course);
    if (!loading->in.damaged) tn_load_shapes(loading);
    tn_decoder state = loading->in;
    if (!loading->in.damaged) read_state(loading);
    if (!loading->in.damaged) (void)find_library_part(loading, NULL);
    if (loading->status == TN_OUT_OF_MEMORY) return;
    if (loading->in.damaged || loading->in.at != loading->in.end) {
        loading->status = tn_report_on(runtime, loading->desc->path, TN_ERROR, TN_DAMAGED_FILE,
                                       "this save is damaged: what it holds is not a game's state");
        return;
    }
    if (loading->losses.count && !loading->desc->reloaded) name_missing_packages(loading);
    tn_snapshot *before = NULL;
    if (!loading->status && !loading->desc->reloaded && tn_can_snapshot(runtime))
        loading->status = tn_take_snapshot(runtime, &before);
    if (!loading->status) {
        loading->in = state;
        replace_state(loading, course);
        if (loading->status && before) (void)tn_restore(runtime, before);
    }
    tn_snapshot_free(before);
}

tn_status tn_read_image(tn_runtime *runtime, const tn_image_desc *desc) {
    const tn_allocator *from = runtime->allocator;
    tn_loading loading = {.runtime = runtime,
                          .catalog = &runtime->knowledge->catalog,
                          .desc = desc,
                          .in = desc->bytes,
                          .arena.allocator = from};
    if (tn_load_has_room(&loading, !desc->reloaded || tn_index_placements(runtime, &loading.placements)))
        check_and_replace(&loading);
    if (!loading.status) {
        runtime->epoch = tn_hash_mix(runtime->epoch, 1);
        runtime->was_replaced = true;
        TN_EACH_STATE_REALM(realm, runtime) realm->furthest_tick = realm->tick;
    }
    tn_map *maps[] = {&loading.losses, &loading.renamed_beings, &loading.assets, &loading.placements};
    for (size_t i = 0; i < TN_COUNT_OF(maps); i++) tn_map_free(from, maps[i]);
    tn_indexes *lists[] = {&loading.listed, &loading.wanted, &loading.dense, &loading.dropped};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++) tn_array_free(from, lists[i]);
    tn_array_free(from, &loading.grants);
    tn_array_free(from, &loading.links);
    tn_arena_free(&loading.arena);
    return loading.status;
}

tn_status tn_load(tn_runtime *runtime, const tn_load_desc *desc) {
    tn_status status = tn_check_may_replace(runtime, "tn_load");
    if (status) return status;
    bool is_replay = runtime->witness.play != NULL;
    uint64_t hash = is_replay ? tn_hash(runtime) : 0;
    tn_bytes image = {0};
    status = tn_unseal(runtime, TN_SAVE_FILE, desc, &image);
    if (!status)
        status = tn_read_image(
            runtime,
            &(tn_image_desc){{image.items, image.items + image.count, false}, desc->path, desc->drop_missing, NULL});
    if (!status && !(is_replay && tn_hash(runtime) == hash)) tn_end_recording(runtime);
    tn_array_free(runtime->allocator, &image);
    return status;
}
