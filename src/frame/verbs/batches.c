// Batches and their columns: runs that were laid out ahead, runs of any query, and batches of one for code that can
// change the world.
#include "verbs.h"

#include <string.h>

enum { WALK_BITS = 12, MOST_WALKS = 1 << WALK_BITS };

// ---- Batches of one ----

// A loop that ends early says nothing, so its list is taken back when a batch at the same address starts again.
static tn_walk_list *take_walk_list(tn_runner *runner, const tn_batch *batch) {
    tn_walk_list *vacant = NULL;
    for (uint32_t i = 0; i < runner->walks.count; i++) {
        if (runner->walks.items[i].batch == batch) return &runner->walks.items[i];
        if (!vacant && !runner->walks.items[i].stamp) vacant = &runner->walks.items[i];
    }
    if (vacant || runner->walks.count == MOST_WALKS) return vacant;
    return tn_array_push(runner->runtime->allocator, &runner->walks, (tn_walk_list){0})
               ? &runner->walks.items[runner->walks.count - 1]
               : NULL;
}

// Those to which this step's signals of one kind say that a shape under `changed` has come, or changed.
static bool list_news(const tn_context *context, tn_news_kind kind, tn_entity_list *list) {
    const tn_world *world = &context->runner->world;
    const tn_news_signal *signal = &context->runner->runtime->news[kind];
    const tn_indexes *changed = &context->query_cache->changed;
    size_t size = tn_shape_record_of(world->knowledge, signal->shape)->size;
    int count;
    const uint8_t *value = tn_signals_by_shape(&context->step, signal->shape, &count);
    for (; count > 0; count--, value += size) {
        tn_entity target;
        tn_text component;
        memcpy(&target, value + signal->target_offset, sizeof target);
        memcpy(&component, value + signal->component_offset, sizeof component);
        for (uint32_t i = 0; i < changed->count && tn_lives(world, target); i++) {
            bool is_wanted =
                tn_shape_record_of(world->knowledge, (tn_shape){changed->items[i]})->name.id == component.id;
            if (is_wanted && !tn_array_push(world->allocator, &list->entities, target)) return false;
        }
    }
    return true;
}

static bool list_changed(const tn_context *context, tn_entity_list *list) {
    if (!list_news(context, TN_WAS_GRANTED, list) || !list_news(context, TN_WAS_CHANGED, list) ||
        !tn_sort_by_spawn_order(&context->runner->world, list))
        return false;
    tn_entity *entities = list->entities.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->entities.count; i++) {
        if (!kept || !tn_same(entities[kept - 1], entities[i])) entities[kept++] = entities[i];
    }
    list->entities.count = kept;
    return true;
}

static bool list_visits(const tn_context *context, const tn_selection *selection, tn_entity_list *list) {
    const tn_query_cache *own = context->query_cache;
    if (own && selection == &own->selection && own->changed.count) return list_changed(context, list);
    return tn_list_matches(&context->runner->world, selection, list);
}

static bool start_walk(tn_context *context, const tn_selection *selection, bool ordered, tn_batch *batch) {
    tn_runner *runner = context->runner;
    tn_walk_list *list = take_walk_list(runner, batch);
    if (list) list->visits.entities.count = 0;
    if (!list || !list_visits(context, selection, &list->visits) ||
        (ordered && !tn_order_entities(context, &list->visits)))
        return !tn_out_of_memory(context);
    runner->walk_stamp = runner->walk_stamp % (UINT32_MAX >> WALK_BITS) + 1;
    list->stamp = runner->walk_stamp;
    list->batch = batch;
    *batch = (tn_batch){.source_ = list->stamp << WALK_BITS | (uint32_t)(list - runner->walks.items),
                        .step_ = &context->step,
                        .dt = context->step.dt};
    return true;
}

static bool walk(tn_context *context, const tn_selection *selection, bool ordered, tn_batch *batch) {
    tn_runner *runner = context->runner;
    if (!batch->step_ && !start_walk(context, selection, ordered, batch)) return false;
    uint32_t index = batch->source_ % MOST_WALKS;
    tn_walk_list *list = index < runner->walks.count ? &runner->walks.items[index] : NULL;
    batch->count = 0;
    if (!list || !list->stamp || list->stamp != batch->source_ >> WALK_BITS) return false;
    while (batch->row_ < list->visits.entities.count) {
        batch->only_ = list->visits.entities.items[batch->row_++];
        if (!tn_lives(&runner->world, batch->only_) || !tn_matches(&runner->world, selection, tn_slot_of(batch->only_)))
            continue;
        batch->count = 1;
        return true;
    }
    list->stamp = 0;
    return false;
}

TN_OUT_OF_LINE static bool next_of_one(const tn_step *step, tn_batch *batch) {
    tn_context *context = tn_context_of(step);
    if (tn_check_active(context, "tn_next")) return false;
    if (context->query_cache)
        return walk(context, &context->query_cache->selection, context->system && context->system->ordered, batch);
    tn_fault_in(step, TN_WRONG_PLACE, "%s has no query of its own for tn_next; use tn_next_in", context->name);
    return false;
}

// ---- Batches of many ----

bool tn_advance_(const tn_step *step, tn_batch *batch) {
    const tn_context *context = tn_context_of(step);
    if (!TN_LIKELY_(context->is_active && !context->walks)) return next_of_one(step, batch);
    if (batch->source_ >= context->run_count) return false;
    const tn_run *run = &context->runs[batch->source_++];
    batch->count = (int)run->count;
    batch->dt = step->dt;
    batch->row_ = run->row;
    batch->is_last_ = batch->source_ == context->run_count;
    batch->slots_ = run->slots;
    batch->columns_ = run->columns;
    batch->step_ = step;
    return true;
}

bool tn_next_in(const tn_step *step, const tn_query *query, tn_batch *batch) {
    tn_context *context = tn_context_of(step);
    tn_selection selection;
    if (!query || !batch || tn_check_active(context, "tn_next_in") || !tn_bind_query(context, query, &selection))
        return false;
    bool found;
    // A spawn may add a table, which would shift a cursor among the tables.
    if (tn_acts_at_once(context) ||
        (context->role == TN_SERIAL_SYSTEM && (context->system->destroys || context->system->spawns))) {
        found = walk(context, &selection, false, batch);
    } else {
        tn_cursor cursor = {batch->source_, batch->row_};
        const uint32_t *slots = NULL;
        uint32_t count = tn_next_run(&context->runner->world, &selection, &cursor, &slots);
        *batch = (tn_batch){.count = (int)count,
                            .dt = step->dt,
                            .source_ = cursor.source,
                            .row_ = cursor.row,
                            .slots_ = slots,
                            .step_ = step};
        found = count;
    }
    batch->query_ = query;
    return found;
}

// ---- Columns ----

// Zeroed room for a whole batch, which lasts as long as the context. It is shared, since nothing in it matters.
static void *decoy(tn_context *context, const tn_batch *batch, size_t size) {
    size_t wanted = size * (size_t)(batch->count > 0 ? batch->count : 1);
    if (wanted > context->decoy_size && context->role != TN_READER) {
        context->decoy = tn_arena_allocate(&context->decoys, tn_align_up(2 * wanted, TN_MOST_ALIGNMENT));
        context->decoy_size = context->decoy ? 2 * wanted : 0;
    }
    if (context->decoy) return memset(context->decoy, 0, wanted);
    // A reader may not allocate, so its loop is given nothing to do.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): tn_next wrote the batch, so it is not const
    ((tn_batch *)(uintptr_t)batch)->count = 0;
    return NULL;
}

typedef enum term_kind { NO_TERM, REQUIRED_TERM, OPTIONAL_TERM } term_kind;

static bool requires_by_name(const tn_query *query, uint64_t key) {
    for (uint32_t i = 0; i < query->counts_[0] && i < TN_MOST_TYPES; i++) {
        if (query->keys_[i] == key) return true;
    }
    return false;
}

static term_kind term_in(const tn_context *context, const tn_batch *batch, tn_shape shape) {
    if (batch->query_ && requires_by_name(batch->query_, context->runner->runtime->facts[shape.id].key))
        return REQUIRED_TERM;
    tn_selection bound;
    const tn_selection *selection = context->query_cache ? &context->query_cache->selection : NULL;
    if (batch->query_) selection = tn_bind_query(context, batch->query_, &bound) ? &bound : NULL;
    if (selection && tn_is_among(shape, selection->with, selection->with_count)) return REQUIRED_TERM;
    return selection && tn_is_among(shape, selection->optional, selection->optional_count) ? OPTIONAL_TERM : NO_TERM;
}

// The shares of a parallel system run at once, so they leave the tracker to the flush.
static void lend_batch(tn_context *context, const tn_batch *batch, tn_tracker *tracker) {
    uint32_t only = tn_slot_of(batch->only_);
    const uint32_t *slots = batch->slots_ ? batch->slots_ : &only;
    uint32_t count = (uint32_t)batch->count;
    if (context->role == TN_SHARE) {
        (void)tn_queue(context,
                       (tn_command){.kind = TN_DO_LEND, .id = tracker->shape.id, .size = count * sizeof *slots}, slots);
    } else {
        tn_lend(&context->runner->world, tracker, slots, count);
    }
}

TN_OUT_OF_LINE static void *find_column(const tn_batch *batch, uint64_t key, int right, size_t size, const char *name) {
    tn_context *context = tn_context_of(batch->step_);
    if (!context) return NULL;
    tn_shape shape = tn_shape_for_(batch->step_, key, name);
    if (!shape.id || tn_check_active(context, "a batch")) return decoy(context, batch, size);
    term_kind term = term_in(context, batch, shape);
    uint8_t rights = context->rights[shape.id];
    if (!(rights & right) && !(rights & TN_OWN_ROWS_ONLY && (!term || !batch->query_))) {
        tn_refuse_access(context, name, rights, right);
        return decoy(context, batch, size);
    }
    if (!term) {
        tn_fault_in(batch->step_, TN_UNDECLARED_ACCESS,
                    "%s asks a batch for %s, which its query does not select; add it to `with` or `optional`",
                    context->name, name);
        return decoy(context, batch, size);
    }
    const tn_world *world = &context->runner->world;
    tn_entity first = tn_entity_at(batch, 0);
    void *values = tn_lives(world, first) ? tn_value_at(world, tn_slot_of(first), shape) : NULL;
    if (values && right == TN_MAY_WRITE && world->homes[shape.id].tracker)
        lend_batch(context, batch, world->homes[shape.id].tracker);
    // The loop's own body may have destroyed the entity, or revoked the component.
    return values || term == OPTIONAL_TERM ? values : decoy(context, batch, size);
}

void *tn_column_(const tn_batch *batch, uint64_t key, int right, size_t size, const char *name) {
    if (TN_LIKELY_(batch->columns_)) {
        const tn_term *terms = tn_context_of(batch->step_)->terms;
        for (size_t i = 0; terms[i].key; i++) {
            if (!TN_LIKELY_(terms[i].key == key && terms[i].rights & right)) continue;
            char *column = batch->columns_[i];
            return column ? column + batch->row_ * size : NULL;
        }
    }
    return find_column(batch, key, right, size, name);
}
