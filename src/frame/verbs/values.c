// The verbs for text, lists, maps and chance.
#include "verbs.h"

#include "base/hash.h"
#include "knowledge/contract.h"
#include "knowledge/entries.h"

#include <string.h>

const tn_dictionary *tn_dictionary_of(const tn_step *step) {
    return &tn_runtime_of(step)->pool.dictionary;
}

const char *tn_text_of(const tn_step *step, tn_text text) {
    return step ? tn_text_in(tn_dictionary_of(step), text) : "";
}

const void *tn_items_of_(const tn_step *step, tn_list list, size_t item_size, int *count) {
    tn_slice slice = step ? tn_list_in(tn_dictionary_of(step), list, item_size) : (tn_slice){0};
    if (count) *count = (int)slice.count;
    return slice.items;
}

// The pool has no lock. A serial system, as each one in Lua is, needs none.
static tn_status check_runs_alone(const tn_step *step, const char *verb) {
    const tn_context *context = tn_context_of(step);
    return step && context->role == TN_SERIAL_SYSTEM ? tn_check_active(context, verb)
                                                     : tn_check_exclusive(context, verb);
}

tn_text tn_make_text(tn_step *step, const char *text) {
    if (!step || !text) return (tn_text){0};
    tn_text made = {tn_interner_find(&step->knowledge->catalog.texts, text, strlen(text))};
    if (made.id != TN_NOT_INTERNED) return made;
    made.id = 0;
    if (check_runs_alone(step, "tn_make_text")) return made;
    if (!tn_pool_text(&tn_runtime_of(step)->pool, text, &made)) tn_out_of_memory(tn_context_of(step));
    return made;
}

tn_list tn_make_list(tn_step *step, const void *items, size_t item_size, int count) {
    tn_list made = {0};
    if (check_runs_alone(step, "tn_make_list") || count == 0) return made;
    void *copy;
    if (!items || count < 0 || !item_size || item_size > TN_MOST_SHAPE_SIZE) {
        tn_fault_in(step, TN_BAD_ARGUMENT, "tn_make_list needs items, their size, and no negative count");
    } else if (!tn_pool_list(&tn_runtime_of(step)->pool, (tn_slice){items, (uint32_t)count, (uint32_t)item_size}, &made,
                             &copy)) {
        tn_out_of_memory(tn_context_of(step));
    }
    return made;
}

void *tn_draft_list(tn_step *step, uint32_t item_size, uint32_t room, tn_list *list) {
    void *items = NULL;
    if (!check_runs_alone(step, "tn_make_list") &&
        !tn_pool_list(&tn_runtime_of(step)->pool, (tn_slice){NULL, room, item_size}, list, &items))
        tn_out_of_memory(tn_context_of(step));
    return items;
}

void tn_set_draft_count(tn_step *step, tn_list list, uint32_t count) {
    tn_runtime_of(step)->pool.dictionary.made.items[list.id & ~TN_MADE_IN_PLAY].count = count;
}

// ---- Maps ----

static tn_status find_key(const tn_step *step, const char *verb, const tn_type *entry, bool is_whole,
                          tn_field_record *key) {
    const tn_field *described = tn_described_key(entry);
    if (!described || !is_whole) {
        tn_fault_in(step, TN_BAD_ARGUMENT, "%s needs a map, and entries whose fields are `key` and `value`", verb);
        return TN_BAD_ARGUMENT;
    }
    *key =
        (tn_field_record){.type = tn_described_type(described), .offset = described->offset, .size = described->size};
    return TN_OK;
}

const void *tn_entry_of_(const tn_step *step, tn_entries map, const tn_type *entry, const void *sought) {
    tn_field_record key;
    if (!step || find_key(step, "tn_entry_of", entry, sought, &key)) return NULL;
    const tn_dictionary *dictionary = tn_dictionary_of(step);
    return tn_find_entry(dictionary, &key, tn_list_in(dictionary, map.list, entry->size),
                         (const char *)sought + key.offset, NULL);
}

// A wrong struct would read the map as empty, and a change would then lose all that it held.
static tn_status check_change(tn_step *step, const char *verb, const tn_entries *map, const tn_type *entry,
                              bool is_whole, tn_field_record *key) {
    tn_status status = check_runs_alone(step, verb);
    if (!status) status = find_key(step, verb, entry, map && is_whole, key);
    if (status || !map->list.id || tn_list_in(tn_dictionary_of(step), map->list, entry->size).count) return status;
    tn_fault_in(step, TN_BAD_ARGUMENT, "%s was given a struct that is not an entry of this map", verb);
    return TN_BAD_ARGUMENT;
}

static tn_status status_of_change(tn_step *step, bool is_made) {
    if (!is_made) tn_out_of_memory(tn_context_of(step));
    return is_made ? TN_OK : TN_OUT_OF_MEMORY;
}

tn_status tn_put_entries_(tn_step *step, tn_entries *map, const tn_type *entry, const void *entries, int count) {
    tn_field_record key;
    tn_status status = check_change(step, "tn_put_entries", map, entry, count == 0 || (count > 0 && entries), &key);
    if (status) return status;
    tn_slice given = {entries, (uint32_t)count, entry->size};
    return status_of_change(step, tn_pool_put_entries(&tn_runtime_of(step)->pool, &key, &map->list, given));
}

tn_status tn_drop_entry_(tn_step *step, tn_entries *map, const tn_type *entry, const void *sought) {
    tn_field_record key;
    tn_status status = check_change(step, "tn_drop_entry", map, entry, sought, &key);
    if (status) return status;
    return status_of_change(step, tn_pool_drop_entry(&tn_runtime_of(step)->pool, &key, &map->list, entry->size,
                                                     (const char *)sought + key.offset));
}

// ---- Chance. No stream outlives its step, so none is state. ----

static tn_random start_stream(tn_context *context, uint64_t name_hash) {
    const tn_runner *runner = context->runner;
    bool is_state = !runner->desc->presentation && context->role < TN_BRIDGE_SOURCE;
    if (is_state && tn_queues_all(context)) {
        context->has_used_chance = context->has_left_work = true;
    } else if (is_state) {
        runner->runtime->game_state.has_used_chance = true;
    }
    uint64_t seed = tn_hash_mix(runner->runtime->game_state.seed, name_hash);
    // A bridge may run many times between two steps of its destination.
    int64_t tick = context->bridge ? context->bridge->source.runner->tick : runner->tick;
    return (tn_random){tn_hash_mix(tn_hash_mix(seed, runner->mark), (uint64_t)tick)};
}

tn_random *tn_random_of(tn_step *step) {
    tn_context *context = tn_context_of(step);
    if (!step) return NULL;
    if (context->role == TN_SHARE) {
        tn_fault_in(step, TN_WRONG_PLACE,
                    "%s is parallel, so it has no one stream of random numbers; use tn_random_for", context->name);
    }
    // What runs between steps shares the writer's stream, so that it does not repeat the step's numbers.
    if (context->role == TN_CALLBACK && context->runner->is_in_callback_scope) context = &context->runner->writer;
    if (!context->has_drawn) context->random = start_stream(tn_context_of(step), context->name_hash);
    context->has_drawn = true;
    return &context->random;
}

tn_random tn_random_for(tn_step *step, tn_entity entity) {
    if (!step) return (tn_random){0};
    tn_random stream = start_stream(tn_context_of(step), tn_context_of(step)->name_hash);
    return (tn_random){tn_hash_mix(tn_random_bits(&stream), entity.bits)};
}
