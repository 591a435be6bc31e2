// From what a declaration names to rights, and to the entities that it visits.
#include "schedule.h"

#include "base/suggest.h"

#include <string.h>

enum { QUERY_FLAGS = TN_QUERY_WITH | TN_QUERY_WITHOUT | TN_QUERY_OPTIONAL };

static bool bind_cache(tn_runner *runner, tn_use *use, const char *user) {
    tn_suggestion suggestion = {.typed = use->name};
    for (uint32_t i = 0; i < runner->caches.count; i++) {
        const tn_cache *cache = &runner->caches.items[i];
        if (strcmp(cache->declared->name, use->name) == 0) use->id = cache->id;
        tn_consider(&suggestion, cache->declared->name);
    }
    if (use->id) return true;
    tn_refuse_setup(runner->runtime->setup, TN_UNKNOWN_NAME,
                    "%s names %s, which is no shape in content and no cache of the world '%s'%s", user, use->name,
                    runner->desc->name, tn_suggest_name(runner->runtime->knowledge, TN_SHAPE_NAMES, &suggestion));
    return false;
}

static tn_shape_kind kind_of(const tn_runtime *runtime, uint32_t id) {
    return id < runtime->shape_count ? (tn_shape_kind)tn_shape_record_of(runtime->knowledge, (tn_shape){id})->kind
                                     : TN_RESOURCE;
}

static bool check_kind(tn_runtime *runtime, const tn_use *use, const char *user) {
    tn_shape_kind kind = kind_of(runtime, use->id);
    const char *objection = NULL;
    if (use->flags & (TN_MAY_PUBLISH | TN_MAY_CONSUME) && kind != TN_SIGNAL)
        objection = "only a signal can be published, consumed or forwarded";
    if (use->flags & TN_MAY_READ && kind > TN_RESOURCE)
        objection = "only a component, a resource or a cache can be read or written";
    if (use->flags & (QUERY_FLAGS | TN_MAY_RECALL | TN_GRANTED) && kind > TN_COMPONENT)
        objection = "only a component can be queried, followed, granted or have a previous value";
    if (objection)
        tn_refuse_setup(runtime->setup, TN_WRONG_KIND, "%s names the %s %s, but %s", user, tn_kind_name(kind),
                        use->name, objection);
    return !objection;
}

static void recall(tn_runner *runner, tn_shape shape) {
    if (runner->rights[shape.id] & TN_MAY_RECALL) return;
    runner->rights[shape.id] |= TN_MAY_RECALL;
    if (!tn_array_push(runner->runtime->allocator, &runner->recalled, shape.id))
        tn_setup_exhausted(runner->runtime->setup);
}

uint8_t *tn_bind_access(tn_runner *runner, tn_access *access, const char *user) {
    uint8_t *rights = tn_lasting(runner->runtime, runner->runtime->id_count);
    bool sound = rights;
    for (uint32_t i = 0; rights && i < access->uses.count; i++) {
        tn_use *use = &access->uses.items[i];
        if ((!use->id && !bind_cache(runner, use, user)) || !check_kind(runner->runtime, use, user)) {
            sound = false;
            continue;
        }
        rights[use->id] |= (uint8_t)use->flags;
        if (use->flags & TN_MAY_RECALL) recall(runner, (tn_shape){use->id});
    }
    return sound ? rights : NULL;
}

void tn_plan_query_cache(tn_runner *runner, const tn_access *access, const char *user, tn_query_cache *query_cache) {
    tn_runtime *runtime = runner->runtime;
    tn_selection *selection = &query_cache->selection;
    query_cache->terms = tn_lasting(runtime, (access->uses.count + 1) * sizeof *query_cache->terms);
    if (!query_cache->terms) return;
    bool is_explicit = access->role.id;
    for (uint32_t i = 0; i < access->uses.count; i++) is_explicit |= (access->uses.items[i].flags & TN_QUERY_WITH) != 0;
    bool fits = !access->role.id || tn_require_role(selection, runtime->knowledge, access->role);
    for (uint32_t i = 0; i < access->uses.count; i++) {
        tn_use use = access->uses.items[i];
        tn_shape shape = {use.id};
        bool is_implied = !is_explicit && (use.flags & (QUERY_FLAGS | TN_INCIDENTAL | TN_MAY_READ)) == TN_MAY_READ &&
                          kind_of(runtime, use.id) <= TN_COMPONENT;
        if (use.flags & TN_QUERY_WITHOUT) selection->without[selection->without_count++] = shape;
        if (use.flags & TN_QUERY_CHANGED) (void)tn_keep(runtime->setup, &query_cache->changed, use.id);
        if (use.flags & TN_QUERY_WITH || is_implied ||
            (use.flags & (QUERY_FLAGS | TN_QUERY_CHANGED)) == TN_QUERY_CHANGED) {
            fits &= tn_require_shape(selection, shape);
        } else if (use.flags & TN_QUERY_OPTIONAL) {
            selection->optional[selection->optional_count++] = shape;
        } else {
            continue;
        }
        // A write that is tracked must go the long way.
        int rights = runner->world.homes[use.id].tracker ? TN_MAY_READ : TN_MAY_READ | TN_MAY_WRITE;
        query_cache->terms[query_cache->term_count++] =
            (tn_term){runtime->facts[use.id].key, (int)use.flags & rights, shape};
    }
    if (!fits)
        tn_refuse_setup(runtime->setup, TN_PAST_LIMIT, "%s requires more components than the limit of %d", user,
                        TN_MOST_REQUIRED);
}
