// The verb that finds a link from its far end.
#include "verbs.h"

#include "base/suggest.h"
#include "world/links.h"

TN_OUT_OF_LINE static void refuse_field(const tn_context *context, tn_shape shape, const char *name) {
    const tn_world *world = &context->runner->world;
    const char *shape_name = tn_shape_name(world->knowledge, shape);
    const tn_field_record *field = tn_find_field(world->knowledge, shape, name);
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < world->links.count; i++) {
        const tn_link_field *link = &world->links.items[i];
        if (link->shape.id != shape.id) continue;
        tn_consider(&suggestion, link->name);
        if (link->path[0] != field) continue;
        tn_fault_in(&context->step, TN_WRONG_TYPE, "%s.%s holds records; name the link in them, as in %s.%s",
                    shape_name, name, shape_name, link->name);
        return;
    }
    if (field) {
        tn_fault_in(&context->step, TN_WRONG_TYPE,
                    "%s.%s is %s, which is not known from its far end; only a `link` is, or a list or a map of them",
                    shape_name, name, tn_type_of(field)->noun);
    } else {
        tn_fault_in(&context->step, TN_UNKNOWN_NAME, "%s has no link '%.200s'%s", shape_name, name,
                    tn_suggestion_text(&suggestion));
    }
}

static const tn_link_field *find_link(const tn_context *context, tn_shape shape, const char *name) {
    if (tn_check_active(context, "tn_linked") || tn_check_kind(context, shape, TN_ASPECT, TN_COMPONENT, "tn_linked"))
        return NULL;
    const tn_world *world = &context->runner->world;
    if (!(context->rights[shape.id] & TN_MAY_READ)) {
        tn_refuse_access(context, tn_shape_name(world->knowledge, shape), context->rights[shape.id], TN_MAY_READ);
        return NULL;
    }
    const tn_tracker *tracker = world->homes[shape.id].tracker;
    for (uint32_t i = 0; tracker && i < tracker->links.count; i++) {
        const tn_link_field *link = &world->links.items[tracker->links.first + i];
        if (strcmp(link->name, name) == 0) return link;
    }
    refuse_field(context, shape, name);
    return NULL;
}

// Readers share the index, as do the systems of a wave that only read. The wave begins with it up to date.
static bool may_index(const tn_context *context, tn_shape shape) {
    return context->role != TN_READER && (!tn_queues_all(context) || context->rights[shape.id] & TN_MAY_WRITE);
}

int tn_linked_by_shape(const tn_step *step, tn_entity target, tn_shape shape, const char *field, tn_entity *sources,
                       int capacity) {
    const tn_context *context = tn_context_of(step);
    if (step && (!field || capacity < 0 || (capacity && !sources))) {
        tn_fault_in(step, TN_BAD_ARGUMENT, "tn_linked needs the name of a field, and room for its capacity");
        return 0;
    }
    const tn_link_field *link = step ? find_link(context, shape, field) : NULL;
    if (!link) return 0;
    const tn_world *world = &context->runner->world;
    if (!tn_lives(world, target) && !tn_is_readable(step, target)) return 0;
    tn_tracker *tracker = world->homes[shape.id].tracker;
    // With no memory to index them, what has been written is searched as it lies.
    bool is_indexed = !tn_touch_count(world, &tracker->unindexed) ||
                      (may_index(context, shape) && tn_index_links_of(world, tracker, TN_LOANS_STAND));
    return (int)tn_find_sources(world, &(tn_link_search){link, target, is_indexed, sources, (uint32_t)capacity, false});
}
