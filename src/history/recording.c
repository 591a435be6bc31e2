// Recording a game.
#include "recording.h"

#include "base/hash.h"
#include "profile.h"

typedef struct recorder {
    tn_allocator allocator;
    tn_encoder out;
    uint32_t number; // tells its marks from another recording's
    uint32_t tail;   // where its last hash lies
    bool has_ended;
} recorder;

static void release(void *user) {
    recorder *recording = user;
    tn_allocator from = recording->allocator;
    tn_array_free(&from, &recording->out.bytes);
    tn_release(&from, recording, sizeof *recording);
}

// NULL unless the runtime has a recording, which may have ended.
static recorder *recorder_of(const tn_runtime *runtime) {
    return runtime->recorder.release == release ? runtime->recorder.user : NULL;
}

bool tn_is_recording(const tn_runtime *runtime) {
    return recorder_of(runtime) && !recorder_of(runtime)->has_ended;
}

// What a Tiled map gives to play, besides its cells and its placements.
static uint64_t hash_maps(const tn_catalog *catalog, uint64_t hash) {
    hash = tn_hash_mix(
        hash, tn_hash_bytes(catalog->map_texts.items, catalog->map_texts.count * sizeof *catalog->map_texts.items));
    hash = tn_hash_mix(hash,
                       tn_hash_bytes(catalog->corners.items, catalog->corners.count * sizeof *catalog->corners.items));
    hash = tn_hash_mix(
        hash, tn_hash_bytes(catalog->polygons.items, catalog->polygons.count * sizeof *catalog->polygons.items));
    hash = tn_hash_mix(
        hash, tn_hash_bytes(catalog->properties.items, catalog->properties.count * sizeof *catalog->properties.items));
    return hash;
}

uint64_t tn_hash_content(const tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    uint64_t hash = tn_hash_bytes(catalog->texts.characters.items, catalog->texts.characters.count);
    hash = tn_hash_mix(hash, tn_hash_bytes(catalog->data.items, catalog->data.count));
    if (tn_format_has(catalog->game.format, TN_FORMAT_IN_CONTENT_HASH)) hash = tn_hash_mix(hash, catalog->game.format);
    if (tn_format_has(catalog->game.format, TN_FORMAT_MAP_WALLS)) hash = hash_maps(catalog, hash);
    uint64_t limits = (uint64_t)catalog->game.most_heap_mib << 32 | catalog->game.most_instructions;
    if (limits) hash = tn_hash_mix(hash, limits);
    if (catalog->game.players) hash = tn_hash_mix(hash, catalog->game.players);
    for (uint32_t i = 0; i < catalog->sprite_frames.count; i++)
        hash = tn_hash_mix(hash, (uint64_t)catalog->sprite_frames.items[i].milliseconds);
    for (uint32_t i = 0; i < catalog->sprite_tags.count; i++)
        hash = tn_hash_mix(hash, tn_hash_bytes(&catalog->sprite_tags.items[i], sizeof(tn_sprite_tag)));
    return tn_hash_mix(hash, tn_hash_bytes(catalog->cells.items, catalog->cells.count * sizeof *catalog->cells.items));
}

static void note_save_list(tn_encoder *out, tn_runtime *runtime) {
    if (!runtime->save_list_is_new) return;
    runtime->save_list_is_new = false;
    tn_encode(out, TN_STEP_ENTRY + runtime->runner_count + TN_SAVES_ENTRY);
    tn_encode_block(out, runtime->save_list.items, runtime->save_list.count);
}

static void before_step(void *user, tn_runner *runner, float dt) {
    tn_encoder *out = &((recorder *)user)->out;
    const tn_runtime *runtime = runner->runtime;
    if (runner->desc->presentation) return;
    note_save_list(out, runner->runtime);
    for (uint32_t i = 0; runner->index == 0 && i < runtime->failures.count; i++) {
        tn_encode(out, TN_FAILURE_ENTRY);
        tn_encode(out, runtime->failures.items[i].kind);
        tn_encode_string(out, runtime->failures.items[i].name);
    }
    for (uint32_t i = 0; runner->index == 0 && i < runtime->pending_choices.count; i++) {
        tn_encode(out, TN_STEP_ENTRY + runtime->runner_count + TN_CHOICE_ENTRY);
        tn_encode(out, (uint64_t)runtime->pending_choices.items[i].player);
        tn_encode(out, (uint64_t)runtime->pending_choices.items[i].number);
    }
    if (runner->index == 0 && runtime->pending_roster.leaves | runtime->pending_roster.joins) {
        tn_encode(out, TN_STEP_ENTRY + runtime->runner_count + TN_PLAYERS_ENTRY);
        tn_encode(out, runtime->pending_roster.leaves);
        tn_encode(out, runtime->pending_roster.joins);
    }
    tn_encode(out, TN_STEP_ENTRY + runner->index);
    tn_encode_float(out, dt);
    for (size_t i = 0; i < tn_action_slots(runtime); i++) {
        if (!runtime->devices.actions[i] && !runner->pending.actions[i]) continue;
        tn_encode(out, i + 1);
        tn_encode(out, runtime->devices.actions[i] | runner->pending.actions[i]);
    }
    tn_encode(out, 0);
    for (size_t i = 0; i < tn_axis_slots(runtime); i++) {
        if (runtime->devices.axes[i] == 0 && runner->pending.axes[i] == 0) continue;
        tn_encode(out, i + 1);
        tn_encode_float(out, runtime->devices.axes[i]);
        tn_encode_float(out, runner->pending.axes[i]);
    }
    tn_encode(out, 0);
}

static void after_step(void *user, tn_runner *runner) {
    recorder *recording = user;
    tn_encoder *out = &recording->out;
    if (runner->index) return;
    recording->tail = out->bytes.count;
    tn_encode(out, TN_HASH_ENTRY);
    tn_encode_bits(out, tn_hash(runner->runtime), sizeof(uint64_t));
}

static void note_profile(tn_encoder *out, tn_runtime *runtime) {
    if (!tn_has_profile(runtime)) return;
    tn_encoder profile = {.allocator = runtime->allocator};
    tn_write_profile(runtime, &profile);
    tn_encode(out, TN_STEP_ENTRY + runtime->runner_count + TN_PROFILE_ENTRY);
    tn_encode_block(out, profile.bytes.items, profile.bytes.count);
    out->failed |= profile.failed;
    tn_array_free(profile.allocator, &profile.bytes);
}

static tn_status write_header(tn_runtime *runtime, tn_encoder *out) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    tn_encode_bits(out, tn_hash_content(runtime->knowledge), sizeof(uint64_t));
    tn_encode(out, runtime->game_state.seed);
    tn_encode(out, (uint64_t)runtime->tick_rate);
    tn_encode_string(out, tn_catalog_text(catalog, catalog->scenes.items[runtime->game_state.scene.id].name));
    // A game that has not begun is started from its content, so that a replay tests that content too.
    tn_encoder image = {.allocator = runtime->allocator};
    tn_status status =
        runtime->runners[0].tick || runtime->was_replaced ? tn_write_image(runtime, false, &image) : TN_OK;
    tn_encode_block(out, image.bytes.items, image.bytes.count);
    tn_array_free(runtime->allocator, &image.bytes);
    tn_encode(out, catalog->actions.count);
    for (uint32_t i = 0; i < catalog->actions.count; i++)
        tn_encode_string(out, tn_catalog_text(catalog, catalog->actions.items[i]));
    tn_encode(out, catalog->axes.count);
    for (uint32_t i = 0; i < catalog->axes.count; i++)
        tn_encode_string(out, tn_catalog_text(catalog, catalog->axes.items[i]));
    tn_encode(out, runtime->runner_count);
    for (uint32_t i = 0; i < runtime->runner_count; i++) tn_encode_string(out, runtime->runners[i].desc->name);
    return status;
}

void tn_remove_recorder(tn_runtime *runtime) {
    if (runtime->recorder.release) runtime->recorder.release(runtime->recorder.user);
    runtime->recorder = (tn_recorder){0};
}

static tn_status lack_memory(const tn_runtime *runtime) {
    return tn_fail(runtime->log, TN_OUT_OF_MEMORY, "memory ran out while a recording was started");
}

tn_status tn_start_recording(tn_runtime *runtime) {
    tn_status status = tn_check_may_replace(runtime, "tn_start_recording");
    if (status) return status;
    recorder *recording = tn_allocate(runtime->allocator, sizeof *recording);
    if (!recording) return lack_memory(runtime);
    *recording = (recorder){
        .allocator = *runtime->allocator, .out.allocator = &recording->allocator, .number = ++runtime->recordings};
    tn_remove_recorder(runtime);
    runtime->recorder =
        (tn_recorder){.before_step = before_step, .after_step = after_step, .release = release, .user = recording};
    status = write_header(runtime, &recording->out);
    note_profile(&recording->out, runtime);
    runtime->save_list_is_new = runtime->save_list.count > 0;
    if (!status && recording->out.failed) status = lack_memory(runtime);
    recording->tail = recording->out.bytes.count;
    if (status) tn_remove_recorder(runtime);
    return status;
}

tn_status tn_record_edit(tn_runtime *runtime, const char *edit) {
    tn_status status = edit ? tn_check_idle(runtime, "tn_record_edit") : TN_BAD_ARGUMENT;
    recorder *recording = status ? NULL : recorder_of(runtime);
    if (!recording || recording->has_ended) return status;
    note_save_list(&recording->out, runtime);
    tn_encode(&recording->out, TN_EDIT_ENTRY);
    tn_encode_string(&recording->out, edit);
    return TN_OK;
}

static tn_status write_recording(tn_runtime *runtime, const char *path, tn_output output) {
    tn_status status = path || output.write ? tn_check_idle(runtime, "tn_write_recording") : TN_BAD_ARGUMENT;
    if (status) return status;
    if (!recorder_of(runtime))
        return tn_fail(runtime->log, TN_BAD_ARGUMENT, "there is no recording to write; call tn_start_recording first");
    return tn_seal(runtime, TN_RECORDING_FILE, &recorder_of(runtime)->out, NULL, path, output);
}

tn_status tn_write_recording(tn_runtime *runtime, tn_output output) {
    return write_recording(runtime, NULL, output);
}

tn_status tn_write_recording_file(tn_runtime *runtime, const char *path) {
    return write_recording(runtime, path, (tn_output){0});
}

// After a cut, other ticks may come to lie where a mark's once did. The state's own hash tells them apart.
static uint64_t hash_between(const recorder *recording, uint32_t tail, uint32_t size) {
    return size > tail ? tn_hash_bytes(recording->out.bytes.items + tail, size - tail) : 0;
}

tn_bookmark tn_recording_mark(const tn_runtime *runtime) {
    const recorder *recording = recorder_of(runtime);
    if (!recording) return tn_replay_mark(runtime);
    uint32_t size = recording->out.bytes.count;
    return (tn_bookmark){recording->number, recording->tail, size, hash_between(recording, recording->tail, size)};
}

void tn_cut_recording(tn_runtime *runtime, tn_bookmark mark) {
    recorder *recording = recorder_of(runtime);
    if (recording && !recording->has_ended && mark.number == recording->number &&
        mark.size <= recording->out.bytes.count && mark.hash == hash_between(recording, mark.tail, mark.size)) {
        recording->out.bytes.count = mark.size;
        recording->tail = mark.tail;
    } else if (!tn_wind_replay(runtime, mark)) {
        tn_end_recording(runtime);
    }
}

void tn_end_recording(tn_runtime *runtime) {
    recorder *recording = recorder_of(runtime);
    if (recording) {
        recording->has_ended = true;
        runtime->recorder = (tn_recorder){.release = release, .user = recording};
    } else {
        tn_remove_recorder(runtime);
    }
}
