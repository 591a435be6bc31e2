// From what a declaration names to rights, and to the entities that it visits.
#include "frame.h"

#include "base/suggest.h"

#include <string.h>

enum { QUERY_FLAGS = TN_QUERY_WITH | TN_QUERY_WITHOUT | TN_QUERY_OPTIONAL };

static bool bind_cache(tn_realm *realm, tn_use *use, const char *user) {
    tn_suggestion suggestion = {.typed = use->name};
    for (uint32_t i = 0; i < realm->caches.count; i++) {
        const tn_cache *cache = &realm->caches.items[i];
        if (strcmp(cache->declared->name, use->name) == 0) use->id = cache->id;
        tn_consider(&suggestion, cache->declared->name);
    }
    if (use->id) return true;
    tn_refuse_setup(realm->runtime->setup, TN_UNKNOWN_NAME,
                    "%s names %s, which is no shape in content and no cache of the world '%s'%s", user, use->name,
                    realm->desc->name, tn_suggest_name(realm->runtime->knowledge, TN_SHAPE_NAMES, &suggestion));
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

static void recall(tn_realm *realm, tn_shape shape) {
    if (realm->rights[shape.id] & TN_MAY_RECALL) return;
    realm->rights[shape.id] |= TN_MAY_RECALL;
    if (!tn_array_push(realm->runtime->allocator, &realm->recalled, (tn_recalled){.shape = shape}))
        tn_setup_exhausted(realm->runtime->setup);
}

uint8_t *tn_bind_access(tn_realm *realm, tn_access *access, const char *user) {
    uint8_t *rights = tn_lasting(realm->runtime, realm->runtime->id_count);
    bool sound = rights;
    for (uint32_t i = 0; rights && i < access->uses.count; i++) {
        tn_use *use = &access->uses.items[i];
        if ((!use->id && !bind_cache(realm, use, user)) || !check_kind(realm->runtime, use, user)) {
            sound = false;
            continue;
        }
        rights[use->id] |= (uint8_t)use->flags;
        if (use->flags & TN_MAY_RECALL) recall(realm, (tn_shape){use->id});
    }
    return sound ? rights : NULL;
}

void tn_plan_survey(tn_realm *realm, const tn_access *access, const char *user, tn_survey *survey) {
    tn_runtime *runtime = realm->runtime;
    tn_selection *selection = &survey->selection;
    survey->terms = tn_lasting(runtime, (access->uses.count + 1) * sizeof *survey->terms);
    if (!survey->terms) return;
    bool is_explicit = access->role.id;
    for (uint32_t i = 0; i < access->uses.count; i++) is_explicit |= (access->uses.items[i].flags & TN_QUERY_WITH) != 0;
    bool fits = !access->role.id || tn_require_role(selection, runtime->knowledge, access->role);
    for (uint32_t i = 0; i < access->uses.count; i++) {
        tn_use use = access->uses.items[i];
        tn_shape shape = {use.id};
        bool is_implied = !is_explicit && (use.flags & (QUERY_FLAGS | TN_INCIDENTAL | TN_MAY_READ)) == TN_MAY_READ &&
                          kind_of(runtime, use.id) <= TN_COMPONENT;
        if (use.flags & TN_QUERY_WITHOUT) selection->without[selection->without_count++] = shape;
        if (use.flags & TN_QUERY_WITH || is_implied) {
            fits &= tn_require_shape(selection, shape);
        } else if (use.flags & TN_QUERY_OPTIONAL) {
            selection->optional[selection->optional_count++] = shape;
        } else {
            continue;
        }
        survey->terms[survey->term_count++] =
            (tn_term){runtime->facts[use.id].key, (int)use.flags & (TN_MAY_READ | TN_MAY_WRITE), shape};
    }
    if (!fits)
        tn_refuse_setup(runtime->setup, TN_PAST_LIMIT, "%s requires more components than the limit of %d", user,
                        TN_MOST_REQUIRED);
}
