// Batches that were not laid out ahead: any query, and batches of one for code that can change the world.
#include "frame.h"

#include "base/hash.h"
#include "base/suggest.h"
#include "knowledge/contract.h"

#include <string.h>

enum { WALK_BITS = 12, MOST_WALKS = 1 << WALK_BITS };

// ---- Queries ----

static uint64_t key_in(const tn_knowledge *knowledge, tn_shape shape) {
    const tn_keyed_shape_ *entry = knowledge->shape_index.entries;
    while (entry->shape.id != shape.id) entry++;
    return entry->key;
}

tn_status tn_make_query(const tn_knowledge *knowledge, const tn_query_desc *desc, tn_log log, tn_query *query) {
    if (!knowledge || !desc || !query) return tn_fail(&log, TN_BAD_ARGUMENT, "tn_make_query was given a NULL");
    // Until it is whole, it names a role that nothing has.
    *query = (tn_query){.role_ = UINT64_MAX};
    const tn_types *lists[] = {&desc->with, &desc->without, &desc->optional};
    for (size_t list = 0; list < TN_COUNT_OF(lists); list++) {
        for (int i = 0; i < TN_MOST_TYPES && lists[list]->items[i]; i++) {
            tn_shape shape;
            tn_status status = tn_check_type(knowledge, lists[list]->items[i], &log, &shape);
            if (status) return status;
            if (tn_shape_record_of(knowledge, shape)->kind > TN_COMPONENT) {
                return tn_fail(&log, TN_WRONG_KIND, "a query selects by components, and %s is not one",
                               tn_shape_name(knowledge, shape));
            }
            query->keys_[list * TN_MOST_TYPES + query->counts_[list]++] = key_in(knowledge, shape);
        }
    }
    if (desc->role && !tn_find_concept(knowledge, desc->role).id) {
        return tn_fail(&log, TN_UNKNOWN_NAME, "a query asks for the role '%s', which is no concept%s", desc->role,
                       tn_suggest_name(knowledge, TN_CONCEPT_NAMES, &(tn_suggestion){.typed = desc->role}));
    }
    query->role_ = desc->role ? tn_hash_string(desc->role) : 0;
    return TN_OK;
}

static bool may_read_all(const tn_context *context, const tn_shape *shapes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (tn_check_kind(context, shapes[i], TN_ASPECT, TN_COMPONENT, "a query")) return false;
        if (context->rights[shapes[i].id] & TN_MAY_READ) continue;
        tn_refuse_access(context, tn_shape_name(context->step.knowledge, shapes[i]), context->rights[shapes[i].id],
                         TN_MAY_READ);
        return false;
    }
    return true;
}

static bool bind_query(const tn_context *context, const tn_query *query, tn_selection *selection) {
    const tn_knowledge *knowledge = context->step.knowledge;
    tn_shape *lists[] = {selection->with, selection->without, selection->optional};
    uint32_t *counts[] = {&selection->with_count, &selection->without_count, &selection->optional_count};
    for (size_t list = 0; list < TN_COUNT_OF(lists); list++) {
        *counts[list] = query->counts_[list] <= TN_MOST_TYPES ? query->counts_[list] : TN_MOST_TYPES;
        for (uint32_t i = 0; i < *counts[list]; i++)
            lists[list][i] = tn_shape_of_key_(knowledge, query->keys_[list * TN_MOST_TYPES + i]);
    }
    selection->role_count = 0;
    tn_concept role = {query->role_ ? tn_map_get(&knowledge->names[TN_CONCEPT_NAMES], query->role_) : 0};
    if (query->role_ && (!role.id || !tn_require_role(selection, knowledge, role))) {
        tn_fault_in(&context->step, TN_UNKNOWN_NAME,
                    "%s uses a query that was not made, or whose role this game does not have", context->name);
        return false;
    }
    for (size_t list = 0; list < TN_COUNT_OF(lists); list++) {
        if (!may_read_all(context, lists[list], *counts[list])) return false;
    }
    return true;
}

// ---- Batches of one ----

bool tn_order_roll(tn_context *context, tn_roll *roll) {
    const tn_world *world = &context->realm->world;
    tn_shape after = context->realm->runtime->after;
    tn_entity in_cycle = {0};
    if (!tn_sort_by_spawn_order(world, roll)) return false;
    if (tn_has_prerequisites(world, after) && !tn_put_prerequisites_first(world, after, roll, &in_cycle)) return false;
    if (!in_cycle.bits) return true;
    const char *name = tn_entity_name(&context->step, in_cycle);
    tn_fault_in(&context->step, TN_CYCLE,
                "the parents and After entities of %s%s%s form a cycle, which is broken there",
                name ? "'" : "an entity", name ? name : "", name ? "'" : "");
    return true;
}

// A loop that ends early says nothing, so its list is taken back when a batch at the same address starts again.
static tn_walk_list *take_walk_list(tn_realm *realm, const tn_batch *batch) {
    tn_walk_list *vacant = NULL;
    for (uint32_t i = 0; i < realm->walks.count; i++) {
        if (realm->walks.items[i].batch == batch) return &realm->walks.items[i];
        if (!vacant && !realm->walks.items[i].stamp) vacant = &realm->walks.items[i];
    }
    if (vacant || realm->walks.count == MOST_WALKS) return vacant;
    return tn_array_push(realm->runtime->allocator, &realm->walks, (tn_walk_list){0})
               ? &realm->walks.items[realm->walks.count - 1]
               : NULL;
}

static bool start_walk(tn_context *context, const tn_selection *selection, bool ordered, tn_batch *batch) {
    tn_realm *realm = context->realm;
    tn_walk_list *list = take_walk_list(realm, batch);
    if (list) list->roll.entities.count = 0;
    if (!list || !tn_enrol(&realm->world, selection, &list->roll) || (ordered && !tn_order_roll(context, &list->roll)))
        return !tn_out_of_memory(context);
    realm->walk_stamp = realm->walk_stamp % (UINT32_MAX >> WALK_BITS) + 1;
    list->stamp = realm->walk_stamp;
    list->batch = batch;
    *batch = (tn_batch){.source_ = list->stamp << WALK_BITS | (uint32_t)(list - realm->walks.items),
                        .step_ = &context->step,
                        .dt = context->step.dt};
    return true;
}

static bool walk(tn_context *context, const tn_selection *selection, bool ordered, tn_batch *batch) {
    tn_realm *realm = context->realm;
    if (!batch->step_ && !start_walk(context, selection, ordered, batch)) return false;
    uint32_t index = batch->source_ % MOST_WALKS;
    tn_walk_list *list = index < realm->walks.count ? &realm->walks.items[index] : NULL;
    batch->count = 0;
    if (!list || !list->stamp || list->stamp != batch->source_ >> WALK_BITS) return false;
    while (batch->row_ < list->roll.entities.count) {
        batch->only_ = list->roll.entities.items[batch->row_++];
        if (!tn_lives(&realm->world, batch->only_) || !tn_matches(&realm->world, selection, tn_slot_of(batch->only_)))
            continue;
        batch->count = 1;
        return true;
    }
    list->stamp = 0;
    return false;
}

bool tn_next_slowly_(const tn_step *step, tn_batch *batch) {
    tn_context *context = tn_context_of(step);
    if (tn_check_active(context, "tn_next")) return false;
    if (context->survey)
        return walk(context, &context->survey->selection, context->system && context->system->ordered, batch);
    tn_fault_in(step, TN_WRONG_PLACE, "%s has no query of its own for tn_next; use tn_next_in", context->name);
    return false;
}

bool tn_next_in(const tn_step *step, const tn_query *query, tn_batch *batch) {
    tn_context *context = tn_context_of(step);
    tn_selection selection;
    if (!query || !batch || tn_check_active(context, "tn_next_in") || !bind_query(context, query, &selection))
        return false;
    bool found;
    // A spawn may add a table, which would shift a cursor among the tables.
    if (tn_acts_at_once(context) ||
        (context->role == TN_SERIAL_SYSTEM && (context->system->destroys || context->system->spawns))) {
        found = walk(context, &selection, false, batch);
    } else {
        tn_cursor cursor = {batch->source_, batch->row_};
        const uint32_t *slots = NULL;
        uint32_t count = tn_next_run(&context->realm->world, &selection, &cursor, &slots);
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

static term_kind term_in(const tn_context *context, const tn_batch *batch, tn_shape shape) {
    tn_selection bound;
    const tn_selection *selection = context->survey ? &context->survey->selection : NULL;
    if (batch->query_) selection = bind_query(context, batch->query_, &bound) ? &bound : NULL;
    if (selection && tn_is_among(shape, selection->with, selection->with_count)) return REQUIRED_TERM;
    return selection && tn_is_among(shape, selection->optional, selection->optional_count) ? OPTIONAL_TERM : NO_TERM;
}

void *tn_column_slowly_(const tn_batch *batch, uint64_t key, int right, size_t size, const char *name) {
    tn_context *context = tn_context_of(batch->step_);
    if (!context) return NULL;
    tn_shape shape = tn_shape_for_(batch->step_, key, name);
    if (!shape.id || tn_check_active(context, "a batch")) return decoy(context, batch, size);
    term_kind term = term_in(context, batch, shape);
    uint8_t rights = context->rights[shape.id];
    if (!(rights & right) && !(rights & TN_OWN_ROWS_ONLY && !term)) {
        tn_refuse_access(context, name, rights, right);
        return decoy(context, batch, size);
    }
    if (!term) {
        tn_fault_in(batch->step_, TN_UNDECLARED_ACCESS,
                    "%s asks a batch for %s, which its query does not select; add it to `with` or `optional`",
                    context->name, name);
        return decoy(context, batch, size);
    }
    const tn_world *world = &context->realm->world;
    tn_entity first = tn_entity_at(batch, 0);
    void *values = tn_lives(world, first) ? tn_value_at(world, tn_slot_of(first), shape) : NULL;
    // The loop's own body may have destroyed the entity, or revoked the component.
    return values || term == OPTIONAL_TERM ? values : decoy(context, batch, size);
}

// ---- Queries by id ----

static bool bind_filter(const tn_context *context, const tn_filter *filter, tn_selection *selection) {
    bool fits = true;
    for (uint32_t i = 0; i < filter->with_count; i++) fits &= tn_require_shape(selection, filter->with[i]);
    for (uint32_t i = 0; i < filter->role_count; i++)
        fits &= tn_require_role(selection, context->step.knowledge, filter->roles[i]);
    if (!fits)
        tn_fault_in(&context->step, TN_PAST_LIMIT, "a query requires more components than the limit of %d",
                    TN_MOST_REQUIRED);
    return fits && may_read_all(context, selection->with, selection->with_count);
}

const tn_entity *tn_select(tn_step *step, const tn_filter *filter, uint32_t *count) {
    static const tn_entity nobody = {0};
    tn_context *context = tn_context_of(step);
    tn_selection selection = {0};
    *count = 0;
    if (tn_check_active(context, "a query") || !bind_filter(context, filter, &selection)) return NULL;
    tn_roll *roll = &context->realm->selected;
    roll->entities.count = 0;
    bool is_ordered = context->system && context->system->ordered;
    if (!tn_enrol(&context->realm->world, &selection, roll) ||
        !(is_ordered ? tn_order_roll(context, roll) : tn_sort_by_spawn_order(&context->realm->world, roll))) {
        tn_out_of_memory(context);
        return NULL;
    }
    *count = roll->entities.count;
    return *count ? roll->entities.items : &nobody;
}

bool tn_still_matches(const tn_step *step, const tn_filter *filter, tn_entity entity) {
    const tn_world *world = &tn_context_of(step)->realm->world;
    bool matches = tn_lives(world, entity);
    for (uint32_t i = 0; matches && i < filter->with_count; i++)
        matches = tn_value_at(world, tn_slot_of(entity), filter->with[i]);
    for (uint32_t i = 0; matches && i < filter->role_count; i++)
        matches = tn_plays_role(step, entity, filter->roles[i]);
    return matches;
}
