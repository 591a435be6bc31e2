// Queries: making them, and turning them into selections that their user has the right to.
#include "verbs.h"

#include "base/hash.h"
#include "base/suggest.h"
#include "knowledge/contract.h"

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

bool tn_bind_query(const tn_context *context, const tn_query *query, tn_selection *selection) {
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
    tn_entity_list *list = &context->runner->selected;
    list->entities.count = 0;
    bool is_ordered = context->system && context->system->ordered;
    if (!tn_list_matches(&context->runner->world, &selection, list) ||
        !(is_ordered ? tn_order_entities(context, list) : tn_sort_by_spawn_order(&context->runner->world, list))) {
        tn_out_of_memory(context);
        return NULL;
    }
    *count = list->entities.count;
    return *count ? list->entities.items : &nobody;
}

bool tn_still_matches(const tn_step *step, const tn_filter *filter, tn_entity entity) {
    const tn_world *world = &tn_context_of(step)->runner->world;
    bool matches = tn_lives(world, entity) && !tn_is_dormant(world, tn_slot_of(entity));
    for (uint32_t i = 0; matches && i < filter->with_count; i++)
        matches = tn_value_at(world, tn_slot_of(entity), filter->with[i]);
    for (uint32_t i = 0; matches && i < filter->role_count; i++)
        matches = tn_plays_role(step, entity, filter->roles[i]);
    return matches;
}
