// Gathering this machine's input into records, and reading any player's.
//
// A record is entries to its end. Each is a number, whose low bits are its kind, and for some kinds a float or a block.
#include "controls.h"

#include "frame/state/runtime.h"

#include <float.h>
#include <math.h>
#include <string.h>

// A tap went both ways within the tick, and ended up or down.
typedef enum entry_kind { UP, DOWN, TAP_UP, TAP_DOWN, AXIS, MOVEMENT, CHOICE, OF_SAVES } entry_kind;
enum { KIND_BITS = 3, SAVE_LIST = TN_MATCH_ENDED + 1, MOST_CHOICES = 64 };

static void put_entry(tn_encoder *record, entry_kind kind, uint32_t number) {
    tn_encode(record, (uint64_t)number << KIND_BITS | kind);
}

// ---- This machine's ----

bool tn_open_own_controls(tn_own_controls *own, const tn_runtime *runtime) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    const tn_allocator *allocator = own->events.allocator;
    if (!tn_array_extend(allocator, &own->actions, catalog->actions.count) ||
        !tn_array_extend(allocator, &own->axes, catalog->axes.count))
        return false;
    for (uint32_t i = 0; i < own->actions.count; i++) own->actions.items[i].is_down = runtime->devices.actions[i];
    for (uint32_t i = 0; i < own->axes.count; i++) own->axes.items[i].value = runtime->devices.axes[i];
    return true;
}

void tn_free_own_controls(tn_own_controls *own) {
    tn_array_free(own->events.allocator, &own->actions);
    tn_array_free(own->events.allocator, &own->axes);
    tn_array_free(own->events.allocator, &own->events.bytes);
}

static void gather_action(tn_own_action *action, bool is_down) {
    action->was_pressed |= is_down && !action->is_down;
    action->was_released |= !is_down && action->is_down;
    action->is_down = is_down;
}

void tn_gather_push(tn_own_controls *own, tn_push push) {
    switch (push.kind) {
    case TN_ACTION_PUSH: gather_action(&own->actions.items[push.number - 1], push.value != 0); break;
    case TN_AXIS_PUSH: own->axes.items[push.number - 1].value = push.value; break;
    case TN_MOVEMENT_PUSH: {
        float *movement = &own->axes.items[push.number - 1].movement;
        *movement = fmaxf(-FLT_MAX, fminf(*movement + push.value, FLT_MAX));
        break;
    }
    case TN_CHOICE_PUSH:
        put_entry(&own->events, CHOICE, push.number);
        own->choice_count++;
        break;
    case TN_FAILURE_PUSH:
    case TN_SAVE_LIST_PUSH:
        put_entry(&own->events, OF_SAVES, push.kind == TN_FAILURE_PUSH ? push.number : SAVE_LIST);
        tn_encode_block(&own->events, push.bytes, push.size);
        break;
    }
}

void tn_forget_taps(tn_own_controls *own) {
    for (uint32_t i = 0; i < own->actions.count; i++)
        own->actions.items[i].was_pressed = own->actions.items[i].was_released = false;
    for (uint32_t i = 0; i < own->axes.count; i++) own->axes.items[i].movement = 0;
    own->events.bytes.count = 0;
    own->choice_count = 0;
}

// The first names every control, since the state that a match starts from may hold anything for this player.
void tn_take_record(tn_own_controls *own, tn_encoder *record) {
    for (uint32_t i = 0; i < own->actions.count; i++) {
        tn_own_action *action = &own->actions.items[i];
        if (action->was_pressed && action->was_released) {
            put_entry(record, action->is_down ? TAP_DOWN : TAP_UP, i);
        } else if (action->is_down != action->was_down || !own->has_recorded) {
            put_entry(record, action->is_down ? DOWN : UP, i);
        }
        action->was_down = action->is_down;
    }
    for (uint32_t i = 0; i < own->axes.count; i++) {
        tn_own_axis *axis = &own->axes.items[i];
        if (axis->value != axis->old_value || !own->has_recorded) {
            put_entry(record, AXIS, i);
            tn_encode_float(record, axis->value);
        }
        axis->old_value = axis->value;
        if (axis->movement == 0) continue;
        put_entry(record, MOVEMENT, i);
        tn_encode_float(record, axis->movement);
    }
    tn_encode_bytes(record, own->events.bytes.items, own->events.bytes.count);
    record->failed |= own->events.failed;
    own->has_recorded = true;
    tn_forget_taps(own);
}

// ---- Anyone's ----

typedef struct entry {
    entry_kind kind;
    uint32_t number;
    float value;
    tn_decoder block;
} entry;

static entry next_entry(tn_decoder *record) {
    uint32_t head = tn_decode_below(record, UINT32_MAX);
    entry next = {.kind = (entry_kind)(head & ((1U << KIND_BITS) - 1)), .number = head >> KIND_BITS};
    if (next.kind == AXIS || next.kind == MOVEMENT) next.value = tn_decode_float(record);
    if (next.kind == OF_SAVES) next.block = tn_decode_block(record);
    return next;
}

static bool is_sound_news(entry news) {
    size_t size = (size_t)(news.block.end - news.block.at);
    if (news.number >= SAVE_LIST) return news.number == SAVE_LIST;
    return size && size <= TN_SAVE_NAME_SIZE && !news.block.end[-1];
}

bool tn_is_sound_record(tn_decoder record, const tn_knowledge *knowledge, bool is_hosts) {
    const tn_catalog *catalog = &knowledge->catalog;
    uint64_t most_entries = (uint64_t)catalog->actions.count + 2 * (uint64_t)catalog->axes.count + MOST_CHOICES;
    for (uint64_t count = 1; record.at < record.end; count++) {
        entry each = next_entry(&record);
        if (record.damaged || (!is_hosts && count > most_entries)) return false;
        if (each.kind <= TAP_DOWN && each.number >= catalog->actions.count) return false;
        if ((each.kind == AXIS || each.kind == MOVEMENT) &&
            (each.number >= catalog->axes.count || !isfinite(each.value)))
            return false;
        if (each.kind == CHOICE && each.number > TN_MOST_MENU_ENTRIES) return false;
        if (each.kind == OF_SAVES && !(is_hosts && is_sound_news(each))) return false;
    }
    return true;
}

static void push_news(tn_runtime *runtime, entry news) {
    if (news.number == SAVE_LIST) {
        (void)tn_push_save_list(runtime, news.block.at, (size_t)(news.block.end - news.block.at));
    } else {
        tn_push_failure(runtime, (tn_failure)news.number, (const char *)news.block.at);
    }
}

void tn_push_record(tn_decoder record, tn_runtime *runtime, int player) {
    while (record.at < record.end) {
        entry each = next_entry(&record);
        tn_action action = {each.number + 1};
        switch (each.kind) {
        case UP:
        case DOWN: tn_push_action(runtime, player, action, each.kind == DOWN); break;
        case TAP_UP:
        case TAP_DOWN:
            tn_push_action(runtime, player, action, each.kind == TAP_DOWN);
            tn_push_action(runtime, player, action, each.kind != TAP_DOWN);
            tn_push_action(runtime, player, action, each.kind == TAP_DOWN);
            break;
        case AXIS: tn_push_axis(runtime, player, (tn_axis){each.number + 1}, each.value); break;
        case MOVEMENT: tn_push_movement(runtime, player, (tn_axis){each.number + 1}, each.value); break;
        case CHOICE: tn_push_choice(runtime, player, (int)each.number); break;
        case OF_SAVES: push_news(runtime, each); break;
        }
    }
}
