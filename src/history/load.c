// Reading an image into a runtime.
#include "base/hash.h"
#include "loading.h"

#include <string.h>

static void read_game(tn_loading *loading, tn_game_state *game_state) {
    tn_runtime *runtime = loading->runtime;
    uint64_t tick_rate = tn_decode(&loading->in);
    game_state->seed = tn_decode(&loading->in);
    uint64_t flags = tn_decode(&loading->in);
    game_state->scene = tn_find_scene(runtime->knowledge, tn_load_string(&loading->values)->text);
    game_state->scene_is_new = flags & TN_SCENE_IS_NEW && game_state->scene.id;
    game_state->is_suspended = flags & TN_IS_SUSPENDED;
    game_state->has_used_chance = flags & TN_HAS_USED_CHANCE;
    if (loading->catalog->game.players) game_state->players = (uint8_t)(flags >> TN_FIRST_PLAYER_FLAG);
    loading->packages = loading->in;
    for (uint64_t left = 2 * (uint64_t)tn_decode_count(&loading->in); left; left--)
        (void)tn_load_string(&loading->values);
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
        const char *name = tn_load_string(&loading->values)->text;
        const char *version = tn_load_string(&loading->values)->text;
        if (!*name || tn_package_once_called(loading->catalog, name, strlen(name)) != TN_NO_PACKAGE) continue;
        tn_report_on(loading->runtime, loading->desc->path, TN_WARNING, TN_MISSING_PACKAGE,
                     "this was saved with the package '%s'%s%s, which is not loaded", name, *version ? " " : "",
                     version);
    }
}

static void read_input(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        tn_action action = tn_find_action(runtime->knowledge, tn_load_string(&loading->values)->text);
        for (size_t player = 0; player < TN_MOST_PLAYERS; player++) {
            uint8_t held = tn_decode(&loading->in) ? TN_IS_HELD : 0;
            if (action.id && loading->in_earnest)
                runtime->held.actions[player * loading->catalog->actions.count + action.id - 1] = held;
        }
    }
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        tn_axis axis = tn_find_axis(runtime->knowledge, tn_load_string(&loading->values)->text);
        for (size_t player = 0; player < TN_MOST_PLAYERS; player++) {
            float value = tn_decode_float(&loading->in);
            if (axis.id && loading->in_earnest)
                runtime->held.axes[player * loading->catalog->axes.count + axis.id - 1] = value;
        }
    }
}

// A world of a save is marked by its place. Presentation is marked from the other end, and only a reload has it.
static const tn_runner *old_runner_called(const tn_loading *loading, const char *name) {
    const tn_step *reader = loading->desc->reloaded ? tn_reader(loading->desc->reloaded, name) : NULL;
    return reader ? tn_context_of(reader)->runner : NULL;
}

static void read_worlds(tn_loading *loading) {
    const char *names[TN_MOST_WORLDS];
    uint32_t marks[TN_MOST_WORLDS];
    uint32_t count = tn_decode_below(&loading->in, TN_MOST_WORLDS + 1);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = tn_load_string(&loading->values)->text;
        const tn_runner *old = old_runner_called(loading, names[i]);
        marks[i] = old ? old->mark : i;
        loading->saved_marks |= 1U << marks[i];
        loading->runners[marks[i]] = NULL;
        TN_EACH_LOADED_RUNNER(runner, loading) {
            if (strcmp(runner->desc->name, names[i]) == 0 &&
                runner->desc->presentation == (old && old->desc->presentation))
                loading->runners[marks[i]] = runner;
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) loading->in.damaged |= strcmp(names[earlier], names[i]) == 0;
    }
    for (uint32_t i = 0; i < count && !loading->in.damaged; i++) tn_load_runner(loading, marks[i], names[i]);
}

// Whether a counterpart in presentation is what the bridge, which may be gone, would make now. If not, it ends.
static bool still_presents(const tn_loading *loading, const tn_bridge *bridge, tn_entity counterpart) {
    TN_EACH_LOADED_RUNNER(runner, loading) {
        if (!runner->desc->presentation || !tn_lives(&runner->world, counterpart)) continue;
        uint32_t slot = tn_slot_of(counterpart);
        bool fits = bridge && bridge->keeps_counterparts && bridge->destination.runner == runner &&
                    tn_being_at(&runner->world, slot).id == bridge->declared->being.id;
        for (uint32_t i = 0; fits && i < bridge->declared->destination.uses.count; i++) {
            tn_use use = bridge->declared->destination.uses.items[i];
            fits = !(use.flags & TN_GRANTED) || tn_value_at(&runner->world, slot, (tn_shape){use.id});
        }
        if (!fits) tn_remove_entity(&runner->world, slot, TN_NO_GRAVES);
        return fits;
    }
    return true;
}

static void read_bridges(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    for (uint32_t bridges = tn_decode_count(&loading->in); bridges && !loading->in.damaged; bridges--) {
        const char *name = tn_load_string(&loading->values)->text;
        tn_bridge *bridge = NULL;
        for (uint32_t i = 0; loading->in_earnest && i < runtime->bridges.count; i++) {
            if ((loading->desc->reloaded || tn_is_state_bridge(&runtime->bridges.items[i])) &&
                strcmp(runtime->bridges.items[i].declared->desc.name, name) == 0)
                bridge = &runtime->bridges.items[i];
        }
        for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
            tn_entity source = tn_load_entity(loading);
            tn_entity counterpart = tn_load_entity(loading);
            if (!loading->in_earnest || !still_presents(loading, bridge, counterpart) || !bridge ||
                !tn_lives(&bridge->destination.runner->world, counterpart) ||
                tn_set_find(&bridge->pairs, tn_slot_of(source)))
                continue;
            tn_counterpart_pair *pair = tn_set_add(runtime->allocator, &bridge->pairs, tn_slot_of(source));
            if (tn_load_has_room(loading, pair))
                *pair = (tn_counterpart_pair){source, counterpart,
                                              tn_being_of(&bridge->source.runner->reader.step, source), 0};
        }
    }
}

// The part of the library with this name. With NULL, it only reports those that have no library now.
static tn_decoder find_library_part(tn_loading *loading, const char *wanted) {
    const tn_setup *setup = loading->runtime->setup;
    tn_decoder found = {0};
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const char *name = tn_load_string(&loading->values)->text;
        tn_decoder part = tn_decode_block(&loading->in);
        if (wanted && strcmp(name, wanted) == 0) found = part;
        bool has_place = part.at == part.end;
        for (uint32_t i = 0; i < setup->states.count; i++)
            has_place |= setup->states.items[i].load && strcmp(setup->states.items[i].name, name) == 0;
        if (!has_place) tn_note_loss(loading, "the state of %s was saved, and this game has no such part", name);
    }
    return found;
}

static void show_packages(tn_loading *loading) {
    loading->in = loading->packages;
    uint32_t count = tn_decode_count(&loading->in);
    tn_saved_package *packages = tn_load_scratch(&loading->values, count * sizeof *packages);
    for (uint32_t i = 0; packages && i < count; i++) {
        packages[i].name = tn_load_string(&loading->values)->text;
        packages[i].version = tn_load_string(&loading->values)->text;
    }
    loading->runtime->loaded_packages = packages;
    loading->runtime->loaded_package_count = packages ? count : 0;
}

static void load_libraries(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    tn_decoder libraries = loading->in;
    runtime->loaded_format = loading->desc->format;
    show_packages(loading);
    for (uint32_t i = 0; !loading->desc->reloaded && !loading->status && i < runtime->setup->states.count; i++) {
        const tn_state_desc *state = &runtime->setup->states.items[i];
        if (!state->load) continue;
        loading->in = libraries;
        tn_decoder part = find_library_part(loading, state->name);
        loading->status = state->load(state->user, &runtime->runners[0].writer.step, part.at,
                                      part.at ? (size_t)(part.end - part.at) : 0, loading->desc->drop_missing);
    }
    runtime->loaded_package_count = 0;
}

static void read_state(tn_loading *loading) {
    read_input(loading);
    read_worlds(loading);
    read_bridges(loading);
    if (!loading->in.damaged) tn_resume_intervals(loading);
}

static void replace_state(tn_loading *loading, tn_game_state game_state) {
    tn_runtime *runtime = loading->runtime;
    tn_runtime *reloaded = loading->desc->reloaded;
    loading->in_earnest = true;
    runtime->game_state = game_state;
    tn_clear_controls(runtime, runtime->held);
    tn_restart_worlds(runtime);
    tn_restore_scene_marks(loading);
    // A game's own store passes from one runtime to the next, and must be handed over empty.
    for (uint32_t i = 0; reloaded && i < reloaded->runner_count; i++) {
        if (reloaded->runners[i].store) tn_restart_runner(&reloaded->runners[i]);
    }
    read_state(loading);
    if (!loading->status) tn_fill_in_links(loading);
    if (!loading->status) tn_resume_watching(loading);
    if (loading->status || reloaded) return;
    loading->status = tn_refresh_derived_state(runtime, TN_LOADED);
    load_libraries(loading);
}

static void check_and_replace(tn_loading *loading) {
    tn_runtime *runtime = loading->runtime;
    tn_game_state game_state = {0};
    tn_load_strings(loading);
    if (!loading->in.damaged) read_game(loading, &game_state);
    if (!loading->in.damaged) tn_load_shapes(loading);
    if (!loading->in.damaged && loading->knows_designs) tn_load_sections(loading);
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
        replace_state(loading, game_state);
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
    loading.knows_designs = desc->format > 1;
    loading.follows_design = desc->reloaded || (loading.knows_designs && tn_format_has(loading.catalog->game.format,
                                                                                       TN_FORMAT_LOAD_FOLLOWS_DESIGN));
    if (tn_load_has_room(&loading, !loading.follows_design || tn_index_placements(runtime, &loading.placements)))
        check_and_replace(&loading);
    if (!loading.status) {
        runtime->epoch = tn_hash_mix(runtime->epoch, 1);
        runtime->was_replaced = true;
        TN_EACH_STATE_RUNNER(runner, runtime) tn_forget_shown(runner);
    }
    tn_map *maps[] = {&loading.losses, &loading.placements, &loading.spawned, &loading.tiles_by_id, &loading.resting};
    for (size_t i = 0; i < TN_COUNT_OF(maps); i++) tn_map_free(from, maps[i]);
    tn_indexes *lists[] = {&loading.listed,  &loading.wanted,     &loading.dense,
                           &loading.dropped, &loading.behaviours, &loading.behaviour_designs};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++) tn_array_free(from, lists[i]);
    tn_array_free(from, &loading.grants);
    tn_array_free(from, &loading.links);
    tn_array_free(from, &loading.under_designed_parents);
    tn_value_loader_free(&loading.values);
    tn_arena_free(&loading.arena);
    return loading.status;
}

tn_status tn_load(tn_runtime *runtime, const tn_load_desc *desc) {
    tn_status status = tn_check_may_replace(runtime, "tn_load");
    if (status) return status;
    bool is_replay = runtime->recorder.play != NULL;
    uint64_t hash = is_replay ? tn_hash(runtime) : 0;
    tn_unsealed image = {0};
    status = tn_unseal(runtime, TN_SAVE_FILE, desc, &image);
    if (!status) {
        tn_decoder bytes = {image.bytes.items, image.bytes.items + image.bytes.count, false};
        status = tn_read_image(runtime, &(tn_image_desc){bytes, image.format, desc->path, desc->drop_missing, NULL});
    }
    if (!status) tn_warn_of_unheard_handles(runtime, desc->path);
    if (!status && !(is_replay && tn_hash(runtime) == hash)) tn_end_recording(runtime);
    tn_array_free(runtime->allocator, &image.bytes);
    return status;
}
