// Which of a step's signals presentation is to hear: all of a new tick's, and of one that is run again, those that no
// earlier run of it had.
#include "step.h"

#include "base/hash.h"

#include <string.h>

// ---- Telling signals apart ----

typedef struct describing {
    const tn_world *world;
    uint8_t *copy;
    tn_shown_signal *signal;
    int entity_count;
} describing;

// The slot of one that has just died still tells of it.
static uint64_t birth_of(const tn_world *world, tn_entity entity) {
    uint32_t slot = tn_slot_of(entity);
    bool is_known = entity.bits && !tn_is_foreign(world, entity) && slot < world->directory.record_count &&
                    (tn_is_current(world, entity) || tn_table_at(world, slot) == TN_DEAD_TABLE);
    return is_known ? world->births[slot] : ~entity.bits;
}

static void take_out_entity(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    describing *from = walk->user;
    if (!tn_field_has(field, TN_IS_ENTITY) || from->entity_count == TN_SHOWN_ENTITIES) return;
    from->signal->births[from->entity_count++] =
        birth_of(from->world, tn_read_value(field, from->copy + offset).entity);
    memset(from->copy + offset, 0, sizeof(tn_entity));
}

static bool describe(tn_runner *runner, tn_queued_message message, tn_shown_signal *signal) {
    const tn_runtime *runtime = runner->runtime;
    tn_bytes *copy = &runner->shown.scratch;
    uint32_t size = tn_shape_record_of(runtime->knowledge, message.shape)->size;
    if (!tn_array_reserve(runtime->allocator, copy, size)) return false;
    memcpy(copy->items, message.value, size);
    *signal = (tn_shown_signal){.tick = runner->tick, .first_redone = UINT64_MAX, .is_matched = true};
    describing from = {&runner->world, copy->items, signal, 0};
    tn_walk_shape(&(tn_walk){&runtime->knowledge->catalog, take_out_entity, copy->items, &from}, message.shape, 0);
    signal->hash = tn_hash_mix(message.shape.id, tn_hash_shape(&runtime->pool.dictionary, message.shape, copy->items));
    return true;
}

// One more spawn in a corrected tick shifts every later handle, so entities that were born anew count by their beings.
static bool is_same_signal(const tn_shown_signal *earlier, const tn_shown_signal *now) {
    if (earlier->hash != now->hash) return false;
    for (int i = 0; i < TN_SHOWN_ENTITIES; i++) {
        uint64_t one = earlier->births[i];
        uint64_t other = now->births[i];
        bool are_redone =
            one >> TN_SLOT_BITS_ >= earlier->first_redone && other >> TN_SLOT_BITS_ >= earlier->first_redone;
        if ((one ^ other) & (are_redone ? TN_SLOT_MASK_ : UINT64_MAX)) return false;
    }
    return true;
}

// ---- The list ----

static uint32_t first_after(const tn_shown *shown, int64_t tick) {
    uint32_t low = 0;
    for (uint32_t high = shown->signals.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (shown->signals.items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// It waits until half are old, so that the cost of the move is spread thin.
static void forget_old(tn_shown *shown, int64_t last_old_tick) {
    tn_shown_signal *signals = shown->signals.items;
    if (!shown->signals.count || signals[shown->signals.count / 2].tick > last_old_tick) return;
    uint32_t old = first_after(shown, last_old_tick);
    shown->signals.count -= old;
    memmove(signals, signals + old, shown->signals.count * sizeof *signals);
}

// The earlier runs of one tick. The search goes on from the last match, since most signals come in the same order.
typedef struct search {
    uint32_t first, count, next;
} search;

static bool match(tn_shown *shown, search *among, const tn_shown_signal *signal) {
    for (uint32_t tried = 0; tried < among->count; tried++) {
        tn_shown_signal *earlier = &shown->signals.items[among->first + among->next];
        if (++among->next == among->count) among->next = 0;
        if (earlier->is_matched || !is_same_signal(earlier, signal)) continue;
        earlier->is_matched = true;
        return true;
    }
    return false;
}

static bool insert(const tn_allocator *allocator, tn_shown *shown, uint32_t at, tn_shown_signal signal) {
    if (!tn_array_push(allocator, &shown->signals, signal)) return false;
    tn_shown_signal *place = &shown->signals.items[at];
    memmove(place + 1, place, (shown->signals.count - 1 - at) * sizeof signal);
    *place = signal;
    return true;
}

// Adds those that are new to the list and, if they `are_owed`, to the queue. False when memory runs out.
static bool note_signals(tn_runner *runner, bool are_owed) {
    const tn_runtime *runtime = runner->runtime;
    tn_shown *shown = &runner->shown;
    uint32_t first = first_after(shown, runner->tick - 1);
    uint32_t end = first_after(shown, runner->tick);
    search among = {first, end - first, 0};
    for (tn_queued_message message = {0}; tn_next_message(runtime, &runner->signals, &message);) {
        if (!runtime->facts[message.shape.id].is_shown) {
            message.span++;
            message.passed = 0;
            continue;
        }
        tn_shown_signal signal;
        if (!describe(runner, message, &signal)) return false;
        if (match(shown, &among, &signal)) continue;
        signal.is_owed = are_owed;
        if (are_owed && !tn_send(runtime, &shown->owed, message.shape, message.value)) return false;
        if (insert(runtime->allocator, shown, end++, signal)) continue;
        if (are_owed) tn_drop_last_message(runtime, &shown->owed);
        return false;
    }
    return true;
}

const tn_message_queue *tn_signals_to_show(tn_runner *runner) {
    if (!runner->has_audience) return &runner->signals;
    tn_shown *shown = &runner->shown;
    int64_t last_old_tick = runner->furthest_tick - TN_SHOWN_TICKS;
    bool is_rerun = runner->tick <= runner->furthest_tick;
    bool are_owed = is_rerun || (shown->owed.spans.count && !runner->runtime->pace.unseen);
    if (runner->signals.spans.count && runner->tick > last_old_tick) {
        forget_old(shown, last_old_tick);
        if (!note_signals(runner, are_owed)) tn_out_of_memory(&runner->callbacks);
    }
    return are_owed ? &shown->owed : &runner->signals;
}

void tn_settle_owed_signals(tn_runner *runner) {
    tn_shown *shown = &runner->shown;
    uint32_t left = tn_count_messages(runner->runtime, &shown->owed);
    for (uint32_t i = shown->signals.count; left && i--;) {
        left -= shown->signals.items[i].is_owed;
        shown->signals.items[i].is_owed = false;
    }
    tn_empty_message_queue(&shown->owed);
}

// What is still owed of the ticks that are undone has not been heard, and may now never happen.
void tn_wind_back_shown(tn_runner *runner) {
    tn_shown *shown = &runner->shown;
    uint32_t kept = first_after(shown, runner->tick);
    for (uint32_t i = kept; i < shown->signals.count; i++) {
        tn_shown_signal signal = shown->signals.items[i];
        if (signal.is_owed) {
            tn_drop_last_message(runner->runtime, &shown->owed);
            continue;
        }
        signal.is_matched = false;
        if (runner->world.next_serial < signal.first_redone) signal.first_redone = runner->world.next_serial;
        shown->signals.items[kept++] = signal;
    }
    shown->signals.count = kept;
}

void tn_forget_shown(tn_runner *runner) {
    runner->furthest_tick = runner->tick;
    runner->shown.signals.count = 0;
    tn_empty_message_queue(&runner->shown.owed);
}
