// Snapshots: state copied out and in as plain bytes.
//
// One list of what is state serves both directions. A runtime's arrays never shrink, so whatever a snapshot holds still
// has room where it came from.
#include "history.h"
#include "world/links.h"
#include "world/names.h"
#include "world/slots.h"
#include "world/storage.h"

#include <string.h>

struct tn_snapshot {
    tn_allocator allocator;
    uint64_t epoch; // 0 while it is not whole
    tn_bookmark recording_mark;
    tn_bytes bytes;
};

typedef struct copying {
    tn_snapshot *snapshot;
    bool is_restoring;
    size_t at;
    tn_status status;
} copying;

static bool append(void *user, const void *bytes, size_t size) {
    copying *copy = user;
    if (size && !tn_array_append(&copy->snapshot->allocator, &copy->snapshot->bytes, bytes, size))
        copy->status = TN_OUT_OF_MEMORY;
    return !copy->status;
}

static void move(copying *copy, void *state, size_t size) {
    if (!copy->is_restoring) {
        append(copy, state, size);
    } else if (size) {
        memcpy(state, copy->snapshot->bytes.items + copy->at, size);
        copy->at += size;
    }
}

#define move_value(copy, value) move(copy, &(value), sizeof(value))
#define move_array(copy, array) \
    (move_value(copy, (array)->count), move(copy, (array)->items, (array)->count * sizeof *(array)->items))

// What someone else writes, after its size and aligned as malloc would. Returns its start, for close_part.
static size_t open_part(copying *copy) {
    static const uint8_t padding[2 * TN_BLOCK_ALIGNMENT] = {0};
    size_t at = copy->is_restoring ? copy->at : copy->snapshot->bytes.count;
    size_t start = tn_align_up(at + sizeof(uint64_t), TN_BLOCK_ALIGNMENT);
    if (!copy->is_restoring) append(copy, padding, start - at);
    return start;
}

// Returns its size.
static size_t close_part(copying *copy, size_t start) {
    tn_bytes *bytes = &copy->snapshot->bytes;
    uint64_t size = bytes->count - start;
    if (copy->is_restoring) {
        memcpy(&size, bytes->items + start - sizeof size, sizeof size);
        copy->at = start + (size_t)size;
    } else if (!copy->status) {
        memcpy(bytes->items + start - sizeof size, &size, sizeof size);
    }
    return (size_t)size;
}

// ---- Worlds ----

static void move_set(copying *copy, tn_set *set) {
    if (copy->is_restoring) tn_set_clear(set);
    move_array(copy, &set->slots);
    move(copy, set->values, (size_t)set->slots.count * set->size);
    for (uint32_t i = 0; copy->is_restoring && i < set->slots.count; i++)
        set->places.items[set->slots.items[i]] = i + 1;
}

static void move_slots(copying *copy, tn_world *world) {
    uint32_t words_before = tn_free_word_count(world->directory.record_count);
    if (copy->is_restoring && words_before) memset(world->free_slots, 0, words_before * sizeof *world->free_slots);
    move_value(copy, world->directory.record_count);
    move_value(copy, world->first_free_word);
    move_value(copy, world->live_count);
    move_value(copy, world->next_serial);
    move_value(copy, world->started);
    move(copy, world->directory.records, world->directory.record_count * sizeof *world->directory.records);
    move(copy, world->births, world->directory.record_count * sizeof *world->births);
    move(copy, world->free_slots, tn_free_word_count(world->directory.record_count) * sizeof *world->free_slots);
}

static void move_storage(copying *copy, tn_world *world) {
    uint32_t tables = world->tables.count;
    move_value(copy, tables);
    for (uint32_t i = TN_BARE_TABLE; i < world->tables.count; i++) {
        tn_table *table = &world->tables.items[i];
        if (i >= tables) table->count = 0;
        if (i < tables) move_value(copy, table->count);
        move(copy, table->slots, table->count * sizeof *table->slots);
        for (uint32_t at = 0; at < table->column_count; at++)
            move(copy, table->columns[at].values, (size_t)table->count * table->columns[at].size);
    }
    for (uint32_t i = 0; copy->is_restoring && i < world->loose_shapes.count; i++) {
        tn_set_clear(&world->homes[world->loose_shapes.items[i]].set);
        tn_set_clear(&world->homes[world->loose_shapes.items[i]].dormant);
    }
    uint32_t loose = world->loose_shapes.count;
    move_value(copy, loose);
    for (uint32_t i = 0; i < loose; i++) {
        uint32_t shape = world->loose_shapes.items[i];
        move_value(copy, shape);
        move_set(copy, &world->homes[shape].set);
        move_set(copy, &world->homes[shape].dormant);
        if (copy->is_restoring) tn_renew_set_hints(world, (tn_shape){shape});
    }
    if (!world->store.look) return;
    size_t start = open_part(copy);
    bool copied = copy->is_restoring || world->store.copy_out(world->store.user, (tn_output){append, copy});
    size_t size = close_part(copy, start);
    if (copy->is_restoring) copied = world->store.copy_in(world->store.user, copy->snapshot->bytes.items + start, size);
    if (!copied) copy->status = TN_OUT_OF_MEMORY;
}

static void move_message_queue(copying *copy, const tn_runtime *runtime, tn_message_queue *queue) {
    uint32_t count = queue->spans.count;
    move_value(copy, count);
    if (copy->is_restoring) tn_empty_message_queue(queue);
    for (uint32_t i = 0; i < count; i++) {
        tn_message_span span = copy->is_restoring ? (tn_message_span){0} : tn_span_at(queue, i);
        move_value(copy, span);
        uint32_t size = span.end - span.start;
        if (!copy->is_restoring) {
            append(copy, queue->values[span.shape.id].items + span.start, size);
            continue;
        }
        if (!tn_send_all(runtime, queue, span.shape, copy->snapshot->bytes.items + copy->at, size))
            copy->status = TN_OUT_OF_MEMORY;
        copy->at += size;
    }
}

static void move_tracker(copying *copy, tn_tracker *tracker) {
    tn_touches *touches = &tracker->uncompared;
    if (copy->is_restoring) tn_clear_touches(touches);
    move_array(copy, &tracker->seen);
    move_value(copy, touches->is_all);
    move_array(copy, &touches->slots);
    for (uint32_t i = 0; copy->is_restoring && i < touches->slots.count; i++)
        touches->marks.items[touches->slots.items[i]] = true;
}

static void move_cache(copying *copy, const tn_cache *cache) {
    const tn_cache_desc *desc = &cache->declared->desc;
    size_t start = open_part(copy);
    tn_status status = copy->is_restoring ? TN_OK : desc->snapshot(cache->value, (tn_output){append, copy}, desc->user);
    if (status) copy->status = status;
    size_t size = close_part(copy, start);
    if (copy->is_restoring) status = desc->restore(cache->value, copy->snapshot->bytes.items + start, size, desc->user);
    if (status) copy->status = status;
}

static void move_runner(copying *copy, tn_runner *runner) {
    tn_world *world = &runner->world;
    move_value(copy, runner->tick);
    move_value(copy, runner->seconds);
    move(copy, runner->resources, runner->runtime->resources_size);
    move_message_queue(copy, runner->runtime, &runner->later);
    move_message_queue(copy, runner->runtime, &runner->posted);
    move_array(copy, &runner->listeners);
    move_slots(copy, world);
    move_storage(copy, world);
    move_set(copy, &world->families);
    move_set(copy, &world->names);
    move_set(copy, &world->dormant);
    move_set(copy, &world->late_starters);
    if (copy->is_restoring && world->dormant.places.count) world->stirred.is_all = true;
    for (uint32_t i = 0; i < runner->slow_systems.count; i++) {
        tn_interval *interval = tn_slow_system(runner, i)->interval;
        move_value(copy, interval->steps);
        move_value(copy, interval->seconds);
        move_message_queue(copy, runner->runtime, &interval->signals);
    }
    for (uint32_t i = 0; i < world->trackers.count; i++) move_tracker(copy, &world->trackers.items[i]);
}

// ---- The rest ----

static void move_entries(copying *copy, tn_runtime *runtime) {
    tn_pool *pool = &runtime->pool;
    uint32_t count = pool->dictionary.made.count;
    move_value(copy, count);
    TN_ARRAY(tn_slice) entries = {0};
    if (copy->is_restoring && !tn_array_extend(pool->allocator, &entries, count)) copy->status = TN_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        tn_slice slice = copy->is_restoring ? (tn_slice){0} : pool->dictionary.made.items[i];
        move_value(copy, slice);
        size_t size = slice.items ? tn_slice_size(slice) : 0;
        if (!copy->is_restoring) append(copy, slice.items, size);
        if (slice.items) slice.items = copy->snapshot->bytes.items + copy->at;
        if (i < entries.count) entries.items[i] = slice;
        if (copy->is_restoring) copy->at += size;
    }
    if (copy->is_restoring && !copy->status && !tn_replace_pool(runtime, entries.items, count))
        copy->status = TN_OUT_OF_MEMORY;
    tn_array_free(pool->allocator, &entries);
}

// Until it is next swept, a pool only gains entries. It then has all that the snapshot needs, and can stay as it is.
static void move_pool(copying *copy, tn_runtime *runtime) {
    uint64_t generation = runtime->pool.generation;
    move_value(copy, generation);
    size_t start = open_part(copy);
    copy->at = start;
    if (!copy->is_restoring || generation != runtime->pool.generation) move_entries(copy, runtime);
    close_part(copy, start);
}

static void move_state(copying *copy, tn_runtime *runtime) {
    move_value(copy, runtime->game_state);
    move(copy, runtime->scene_marks, runtime->knowledge->catalog.scenes.count);
    move_value(copy, runtime->last_listener);
    move(copy, runtime->held.actions, tn_action_slots(runtime));
    move(copy, runtime->held.axes, tn_axis_slots(runtime) * sizeof(float));
    move_array(copy, &runtime->save_list);
    move_value(copy, runtime->save_list_is_new);
    move_pool(copy, runtime);
    TN_EACH_STATE_RUNNER(runner, runtime) {
        move_runner(copy, runner);
        if (copy->is_restoring) tn_index_names(&runner->world);
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        if (tn_is_state_bridge(&runtime->bridges.items[i])) move_set(copy, &runtime->bridges.items[i].pairs);
    }
}

static void move_caches_and_libraries(copying *copy, tn_runtime *runtime) {
    TN_EACH_STATE_RUNNER(runner, runtime) {
        for (uint32_t i = 0; i < runner->caches.count; i++) {
            if (runner->caches.items[i].declared->desc.snapshot) move_cache(copy, &runner->caches.items[i]);
        }
        if (copy->is_restoring && !tn_rebuild_caches(runner, TN_RESTORED)) copy->status = TN_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < runtime->setup->states.count; i++) {
        const tn_state_desc *state = &runtime->setup->states.items[i];
        size_t start = open_part(copy);
        tn_status status = copy->is_restoring ? TN_OK : state->snapshot(state->user, (tn_output){append, copy});
        if (status) copy->status = status;
        size_t size = close_part(copy, start);
        if (copy->is_restoring) status = state->restore(state->user, copy->snapshot->bytes.items + start, size);
        if (status) copy->status = status;
    }
}

bool tn_can_snapshot(const tn_runtime *runtime) {
    TN_EACH_STATE_RUNNER(runner, runtime) {
        if (runner->store && (!runner->store->copy_out || !runner->store->copy_in)) return false;
    }
    return true;
}

tn_status tn_take_snapshot(const tn_runtime *runtime, tn_snapshot **snapshot) {
    tn_status status = snapshot ? tn_check_idle(runtime, "tn_take_snapshot") : TN_BAD_ARGUMENT;
    if (status) return status;
    if (!tn_can_snapshot(runtime))
        return tn_fail(runtime->log, TN_BAD_ARGUMENT,
                       "a snapshot needs the game's own store to have copy_out and copy_in");
    if (!*snapshot) {
        *snapshot = tn_allocate(runtime->allocator, sizeof **snapshot);
        if (*snapshot) **snapshot = (tn_snapshot){.allocator = *runtime->allocator};
    }
    copying copy = {.snapshot = *snapshot, .status = *snapshot ? TN_OK : TN_OUT_OF_MEMORY};
    if (*snapshot) {
        (*snapshot)->bytes.count = 0;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): this direction only reads
        tn_runtime *source = (tn_runtime *)(uintptr_t)runtime;
        move_state(&copy, source);
        move_caches_and_libraries(&copy, source);
        (*snapshot)->epoch = copy.status ? 0 : runtime->epoch;
        (*snapshot)->recording_mark = tn_recording_mark(runtime);
    }
    return copy.status == TN_OUT_OF_MEMORY
               ? tn_fail(runtime->log, copy.status, "memory ran out while a snapshot was taken")
               : copy.status;
}

tn_status tn_refresh_derived_state(tn_runtime *runtime, tn_reset_cause cause) {
    runtime->frame.status = TN_OK;
    tn_copy_controls(runtime, runtime->devices, runtime->held);
    runtime->failures.count = 0;
    runtime->pending_choices.count = 0;
    runtime->pending_roster = (tn_roster_change){0};
    tn_forget_query_caches(runtime);
    TN_EACH_STATE_RUNNER(runner, runtime) {
        runner->world.version++;
        runner->writer.has_drawn = false;
        tn_clear_controls(runtime, runner->pending);
        tn_copy_controls(runtime, runner->controls, runtime->held);
        tn_empty_message_queue(&runner->signals);
        (void)tn_keep_previous(runner);            // at worst there are none
        (void)tn_index_links_anew(&runner->world); // at worst searches are slow
        tn_refill_caches(runner, cause);
    }
    tn_set_busy(runtime, false);
    tn_refresh_bridges(runtime, false);
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (runner->world.out_of_memory) tn_out_of_memory(&runner->callbacks);
        runner->world.out_of_memory = false;
    }
    return runtime->frame.status == TN_OUT_OF_MEMORY ? TN_OUT_OF_MEMORY : TN_OK;
}

tn_status tn_restore(tn_runtime *runtime, const tn_snapshot *snapshot) {
    tn_status status = snapshot ? tn_check_may_replace(runtime, "tn_restore") : TN_BAD_ARGUMENT;
    if (status) return status;
    if (snapshot->epoch != runtime->epoch) {
        return tn_fail(
            runtime->log, TN_BAD_ARGUMENT,
            "this snapshot is another runtime's, or is from before a load or a reload, or was not taken whole");
    }
    tn_snapshot source = *snapshot;
    copying copy = {.snapshot = &source, .is_restoring = true};
    TN_EACH_STATE_RUNNER(runner, runtime) runner->world.out_of_memory = false; // that was of the state that is going
    move_state(&copy, runtime);
    move_caches_and_libraries(&copy, runtime);
    TN_EACH_STATE_RUNNER(runner, runtime) tn_wind_back_shown(runner);
    tn_cut_recording(runtime, snapshot->recording_mark);
    status = tn_refresh_derived_state(runtime, TN_RESTORED);
    if (status) return status;
    return copy.status == TN_OUT_OF_MEMORY
               ? tn_fail(runtime->log, copy.status, "memory ran out while a snapshot was restored")
               : copy.status;
}

size_t tn_snapshot_size(const tn_snapshot *snapshot) {
    return snapshot ? sizeof *snapshot + snapshot->bytes.capacity : 0;
}

void tn_snapshot_free(tn_snapshot *snapshot) {
    if (!snapshot) return;
    tn_allocator from = snapshot->allocator;
    tn_array_free(&from, &snapshot->bytes);
    tn_release(&from, snapshot, sizeof *snapshot);
}
