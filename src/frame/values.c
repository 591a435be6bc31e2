// The verbs for text, lists and chance.
#include "frame.h"

#include "base/hash.h"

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

// ---- Chance. No stream outlives its step, so none is state. ----

static tn_random start_stream(tn_context *context, uint64_t name_hash) {
    const tn_realm *realm = context->realm;
    bool is_state = !realm->desc->presentation && context->role < TN_BRIDGE_SOURCE;
    if (is_state && tn_queues_all(context)) {
        context->has_used_chance = context->has_left_work = true;
    } else if (is_state) {
        realm->runtime->course.has_used_chance = true;
    }
    uint64_t seed = tn_hash_mix(realm->runtime->course.seed, name_hash);
    // A bridge may run many times between two steps of its destination.
    int64_t tick = context->bridge ? context->bridge->source.realm->tick : realm->tick;
    return (tn_random){tn_hash_mix(tn_hash_mix(seed, realm->mark), (uint64_t)tick)};
}

tn_random *tn_random_of(tn_step *step) {
    tn_context *context = tn_context_of(step);
    if (!step) return NULL;
    if (context->role == TN_SHARE) {
        tn_fault_in(step, TN_WRONG_PLACE,
                    "%s is parallel, so it has no one stream of random numbers; use tn_random_for", context->name);
    }
    // What runs between steps shares the writer's stream, so that it does not repeat the step's numbers.
    if (context->role == TN_CALLBACK && context->realm->is_in_interlude) context = &context->realm->writer;
    if (!context->has_drawn) context->random = start_stream(tn_context_of(step), context->name_hash);
    context->has_drawn = true;
    return &context->random;
}

tn_random tn_random_for(tn_step *step, tn_entity entity) {
    if (!step) return (tn_random){0};
    tn_random stream = start_stream(tn_context_of(step), tn_context_of(step)->name_hash);
    return (tn_random){tn_hash_mix(tn_random_bits(&stream), entity.bits)};
}
