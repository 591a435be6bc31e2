// Playing a recording back.
#include "recording.h"

#include "frame/binding.h"
#include "profile.h"

#include <math.h>
#include <string.h>

typedef struct player {
    tn_allocator allocator;
    tn_replay_desc desc;
    tn_arena arena;
    tn_unsealed contents;
    uint32_t number; // tells its marks from another's
    bool is_editing; // the program's `edit` is running
    tn_decoder in;
    tn_decoder input;         // of the step that is about to run
    tn_roster_change roster;  // of the main world's next step
    tn_indexes actions, axes; // what each of the recording's is now, or 0
    tn_indexes worlds;        // 1 + its index now, or 0
} player;

static void release(void *user) {
    player *replay = user;
    tn_allocator from = replay->allocator;
    tn_array_free(&from, &replay->contents.bytes);
    tn_array_free(&from, &replay->actions);
    tn_array_free(&from, &replay->axes);
    tn_array_free(&from, &replay->worlds);
    tn_arena_free(&replay->arena);
    tn_release(&from, replay, sizeof *replay);
}

enum { SLOT_IS_GONE = -1, NO_MORE_SLOTS = -2 };

// Where the next action or axis of a step lies now.
static ptrdiff_t next_slot(tn_decoder *in, const tn_indexes *ids, uint32_t count_now) {
    uint32_t number = tn_decode_below(in, (uint64_t)ids->count * TN_MOST_PLAYERS + 1);
    if (!number) return NO_MORE_SLOTS;
    uint32_t id = ids->items[(number - 1) % ids->count];
    return id ? (ptrdiff_t)((size_t)((number - 1) / ids->count) * count_now + id - 1) : SLOT_IS_GONE;
}

// With no runner, it only passes over it.
static void read_input(const player *replay, tn_decoder *in, const tn_runtime *runtime, tn_runner *runner) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    if (runner) tn_clear_controls(runtime, runtime->devices);
    if (runner) tn_clear_controls(runtime, runner->pending);
    for (ptrdiff_t slot; (slot = next_slot(in, &replay->actions, catalog->actions.count)) != NO_MORE_SLOTS;) {
        uint8_t flags = (uint8_t)tn_decode(in);
        if (!runner || slot == SLOT_IS_GONE) continue;
        runtime->devices.actions[slot] = flags & TN_IS_HELD;
        runner->pending.actions[slot] = flags & (TN_WAS_PRESSED | TN_WAS_RELEASED);
    }
    for (ptrdiff_t slot; (slot = next_slot(in, &replay->axes, catalog->axes.count)) != NO_MORE_SLOTS;) {
        float value = tn_decode_float(in);
        float movement = tn_decode_float(in);
        if (!runner || slot == SLOT_IS_GONE) continue;
        runtime->devices.axes[slot] = value;
        runner->pending.axes[slot] = movement;
    }
}

// After the hooks, so that the recording has the last word.
static void before_step(void *user, tn_runner *runner, float dt) {
    player *replay = user;
    (void)dt;
    if (!runner->desc->presentation) read_input(replay, &replay->input, runner->runtime, runner);
    if (runner->index != 0) return;
    runner->runtime->pending_roster = replay->roster;
    replay->roster = (tn_roster_change){0};
}

static void stop(player *replay, tn_runtime *runtime, tn_status status) {
    replay->in.at = replay->in.end;
    if (!runtime->frame.status) runtime->frame.status = status;
}

static void play_entry(player *replay, tn_runtime *runtime, uint32_t kind) {
    tn_decoder *in = &replay->in;
    const char *path = replay->desc.recording.path;
    if (kind == TN_EDIT_ENTRY) {
        const char *edit = tn_decode_string(in);
        tn_set_busy(runtime, false);
        replay->is_editing = true;
        if (replay->desc.edit && !in->damaged) replay->desc.edit(replay->desc.user, edit);
        replay->is_editing = false;
        tn_set_busy(runtime, true);
    } else if (kind == TN_FAILURE_ENTRY) {
        tn_failure failure = (tn_failure)tn_decode_below(in, TN_MATCH_ENDED + 1);
        const char *name = tn_decode_string(in);
        in->damaged |= strlen(name) >= TN_SAVE_NAME_SIZE;
        if (!in->damaged) tn_push_failure(runtime, failure, name);
    } else if (kind == TN_STEP_ENTRY + replay->worlds.count + TN_CHOICE_ENTRY) {
        int chooser = (int)tn_decode_below(in, TN_MOST_PLAYERS);
        int number = (int)tn_decode_below(in, TN_MOST_MENU_ENTRIES + 1);
        if (!in->damaged) tn_push_choice(runtime, chooser, number);
    } else if (kind == TN_STEP_ENTRY + replay->worlds.count + TN_PLAYERS_ENTRY) {
        replay->roster.leaves = tn_decode_below(in, 1U << TN_MOST_PLAYERS);
        replay->roster.joins = tn_decode_below(in, 1U << TN_MOST_PLAYERS);
    } else if (kind == TN_HASH_ENTRY) {
        if (tn_decode_bits(in, sizeof(uint64_t)) == tn_hash(runtime) || in->damaged) return;
        stop(replay, runtime,
             tn_report_on(runtime, path, TN_ERROR, TN_DIVERGED, "the game differs from its recording at tick %lld",
                          (long long)runtime->runners[0].tick));
    } else if (kind == TN_STEP_ENTRY + replay->worlds.count + TN_SAVES_ENTRY) {
        tn_decoder list = tn_decode_block(in);
        tn_status status = in->damaged ? TN_OK : tn_push_save_list(runtime, list.at, (size_t)(list.end - list.at));
        if (status) stop(replay, runtime, status);
    } else if (kind >= TN_STEP_ENTRY + replay->worlds.count) {
        in->damaged = true; // a profile, which may only come first
    } else {
        uint32_t world = replay->worlds.items[kind - TN_STEP_ENTRY];
        float dt = tn_decode_float(in);
        in->damaged |= !(dt >= 0 && isfinite(dt));
        replay->input = *in;
        read_input(replay, in, runtime, NULL);
        if (world && !in->damaged) tn_run_step(&runtime->runners[world - 1], dt);
    }
}

// Goes on through the main world's next step.
static bool play(void *user, tn_runtime *runtime) {
    player *replay = user;
    tn_decoder *in = &replay->in;
    bool has_ticked = false;
    runtime->pending_choices.count = 0; // whoever watches has no say
    while (!has_ticked && in->at < in->end && !in->damaged) {
        uint32_t kind = tn_decode_below(in, TN_STEP_ENTRY + replay->worlds.count + TN_LATER_ENTRY_COUNT);
        play_entry(replay, runtime, kind);
        has_ticked = kind == TN_HASH_ENTRY;
    }
    if (in->damaged)
        stop(replay, runtime,
             tn_report_on(runtime, replay->desc.recording.path, TN_ERROR, TN_DAMAGED_FILE,
                          "this recording is damaged after tick %lld", (long long)runtime->runners[0].tick));
    in->damaged = false;
    return has_ticked;
}

static bool read_names(player *replay, const tn_runtime *runtime) {
    tn_indexes *lists[] = {&replay->actions, &replay->axes, &replay->worlds};
    for (size_t list = 0; list < TN_COUNT_OF(lists); list++) {
        for (uint32_t left = tn_decode_count(&replay->in); left && !replay->in.damaged; left--) {
            const char *name = tn_decode_string(&replay->in);
            uint32_t id =
                list == 0 ? tn_find_action(runtime->knowledge, name).id : tn_find_axis(runtime->knowledge, name).id;
            const tn_step *world = tn_reader(runtime, name);
            if (lists[list] == &replay->worlds)
                id = world && !tn_is_presentation(world) ? tn_world_index_of(world) + 1 : 0;
            if (!tn_array_push(&replay->allocator, lists[list], id)) return false;
        }
    }
    return true;
}

static tn_status read_header(player *replay, tn_runtime *runtime) {
    const tn_load_desc *file = &replay->desc.recording;
    tn_decoder *in = &replay->in;
    uint64_t content = tn_decode_bits(in, sizeof content);
    uint64_t seed = tn_decode(in);
    int tick_rate = (int)tn_decode_below(in, INT32_MAX);
    const char *scene_name = tn_decode_string(in);
    tn_decoder image = tn_decode_block(in);
    if (!read_names(replay, runtime))
        return tn_fail(runtime->log, TN_OUT_OF_MEMORY, "memory ran out while a recording was read");
    if (in->damaged || !tick_rate)
        return tn_report_on(runtime, file->path, TN_ERROR, TN_DAMAGED_FILE, "this recording is damaged");
    if (content != tn_hash_content(runtime->knowledge)) {
        tn_report_on(runtime, file->path, TN_WARNING, TN_VERSION_MISMATCH,
                     "this was recorded with other content or scripts, so the replay may differ");
    }
    runtime->tick_rate = tick_rate;
    if (image.at < image.end)
        return tn_read_image(runtime,
                             &(tn_image_desc){image, replay->contents.format, file->path, file->drop_missing, NULL});
    tn_scene scene = tn_find_scene(runtime->knowledge, scene_name);
    if (*scene_name && !scene.id)
        return tn_report_on(runtime, file->path, TN_ERROR, TN_NO_PLACE,
                            "this was recorded in the scene '%s', and there is none now", scene_name);
    runtime->game_state.seed = seed;
    if (scene.id == runtime->game_state.scene.id) return TN_OK;
    // The worlds start over, since handles and spawn order are state too.
    tn_restart_worlds(runtime);
    runtime->game_state = (tn_game_state){.seed = seed};
    runtime->next_scene = scene;
    tn_apply_scene_change(runtime);
    tn_status status = tn_refresh_derived_state(runtime, TN_STARTED);
    tn_refresh_bridges(runtime, true);
    return status;
}

static tn_status read_profile(player *replay, tn_runtime *runtime) {
    tn_decoder in = replay->in;
    tn_reset_profile(runtime);
    if (tn_decode(&in) != TN_STEP_ENTRY + replay->worlds.count + TN_PROFILE_ENTRY) return TN_OK;
    tn_profile_reading profile = {.bytes = tn_decode_block(&in), .path = replay->desc.recording.path};
    profile.bytes.damaged = in.damaged;
    replay->in = in;
    return tn_read_profile(runtime, &profile);
}

tn_status tn_start_replay(tn_runtime *runtime, const tn_replay_desc *desc) {
    tn_status status = desc ? tn_check_may_replace(runtime, "tn_start_replay") : TN_BAD_ARGUMENT;
    if (status) return status;
    if (runtime->runners[0].tick || runtime->was_replaced)
        return tn_fail(runtime->log, TN_WRONG_PLACE, "a replay needs a game that has not ticked or been loaded");
    player *replay = tn_allocate(runtime->allocator, sizeof *replay);
    if (!replay) return tn_fail(runtime->log, TN_OUT_OF_MEMORY, "memory ran out while a recording was read");
    *replay = (player){.allocator = *runtime->allocator, .desc = *desc, .arena.allocator = &replay->allocator};
    const char *path = desc->recording.path;
    replay->desc.recording.path = path ? tn_arena_string(&replay->arena, path, strlen(path)) : NULL;
    status = tn_unseal(runtime, TN_RECORDING_FILE, &desc->recording, &replay->contents);
    tn_bytes bytes = replay->contents.bytes;
    if (!status) replay->in = (tn_decoder){bytes.items, bytes.items + bytes.count, false};
    int tick_rate = runtime->tick_rate;
    if (!status) status = read_header(replay, runtime);
    if (!status) status = read_profile(replay, runtime);
    if (status) {
        runtime->tick_rate = tick_rate;
        release(replay);
        return status;
    }
    tn_remove_recorder(runtime);
    runtime->save_list.count = 0;
    replay->number = ++runtime->recordings;
    runtime->recorder = (tn_recorder){.before_step = before_step, .play = play, .release = release, .user = replay};
    return TN_OK;
}

static player *player_of(const tn_runtime *runtime) {
    return runtime && runtime->recorder.play == play ? runtime->recorder.user : NULL;
}

tn_status tn_check_may_replace(const tn_runtime *runtime, const char *function) {
    const player *replay = player_of(runtime);
    if (!replay || !replay->is_editing) return tn_check_unshared(runtime, function);
    return tn_fail(runtime->log, TN_WRONG_PLACE, "%s was called from an edit that is being replayed", function);
}

bool tn_is_replaying(const tn_runtime *runtime) {
    const player *replay = player_of(runtime);
    return replay && replay->in.at < replay->in.end;
}

tn_bookmark tn_replay_mark(const tn_runtime *runtime) {
    const player *replay = player_of(runtime);
    if (!replay) return (tn_bookmark){0};
    return (tn_bookmark){.number = replay->number, .size = (uint32_t)(replay->in.at - replay->contents.bytes.items)};
}

bool tn_wind_replay(tn_runtime *runtime, tn_bookmark mark) {
    player *replay = player_of(runtime);
    if (!replay || mark.number != replay->number) return false;
    replay->in.at = replay->contents.bytes.items + mark.size;
    return true;
}
