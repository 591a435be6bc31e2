// Turning the types and the query of a declaration into one list of uses.
#include "setup.h"

#include "base/suggest.h"
#include "knowledge/contract.h"

#include <string.h>

uint64_t tn_key_of(const char *name, size_t size) {
    char padded[TN_MOST_CACHE_NAME + sizeof(uint64_t)] = {0};
    size_t length = strlen(name) < TN_MOST_CACHE_NAME ? strlen(name) : TN_MOST_CACHE_NAME;
    memcpy(padded, name, length); // NOLINT(bugprone-not-null-terminated-result): the rest is zero
    return tn_key_(padded, length, size);
}

bool tn_add_use(tn_setup *setup, tn_access *access, tn_use use) {
    for (uint32_t i = 0; i < access->uses.count; i++) {
        tn_use *earlier = &access->uses.items[i];
        if (strcmp(earlier->name, use.name) != 0) continue;
        uint32_t incidental = earlier->flags & use.flags & TN_INCIDENTAL;
        earlier->flags = ((earlier->flags | use.flags) & ~(uint32_t)TN_INCIDENTAL) | incidental;
        return true;
    }
    return tn_keep(setup, &access->uses, use);
}

void tn_use_type(tn_setup *setup, tn_access *access, const tn_type *type, uint32_t flags) {
    tn_shape shape = {0};
    if (!type->name) {
        tn_refuse_setup(setup, TN_BAD_ARGUMENT, "a declaration has a type with no name");
        return;
    }
    // A name that content lacks may be a cache's.
    if (tn_find_shape(setup->desc.knowledge, type->name).id) {
        tn_fail_setup(setup, tn_check_type(setup->desc.knowledge, type, &setup->desc.log, &shape));
        if (!shape.id) return;
    }
    tn_add_use(setup, access, (tn_use){tn_keep_text(setup, type->name), shape.id, flags});
}

void tn_take_types(tn_setup *setup, tn_access *access, tn_types *types, uint32_t flags) {
    for (int i = 0; i < TN_MOST_TYPES && types->items[i]; i++) tn_use_type(setup, access, types->items[i], flags);
    *types = (tn_types){0};
}

void tn_take_query(tn_setup *setup, tn_access *access, tn_query_desc *query, const char *user) {
    const tn_knowledge *knowledge = setup->desc.knowledge;
    tn_take_types(setup, access, &query->with, TN_MAY_READ | TN_QUERY_WITH);
    tn_take_types(setup, access, &query->without, TN_MAY_READ | TN_QUERY_WITHOUT);
    tn_take_types(setup, access, &query->optional, TN_MAY_READ | TN_QUERY_OPTIONAL);
    query->role = tn_keep_text(setup, query->role);
    if (!query->role) return;
    access->role = tn_find_concept(knowledge, query->role);
    if (!access->role.id) {
        tn_refuse_setup(setup, TN_UNKNOWN_NAME, "%s asks for the role '%s', which is no concept%s", user, query->role,
                        tn_suggest_name(knowledge, TN_CONCEPT_NAMES, &(tn_suggestion){.typed = query->role}));
    }
    tn_range reveals = knowledge->catalog.concepts.items[access->role.id].reveals;
    for (uint32_t i = 0; i < reveals.count; i++) {
        tn_shape shape = {knowledge->catalog.indexes.items[reveals.first + i]};
        tn_add_use(setup, access, (tn_use){tn_shape_name(knowledge, shape), shape.id, TN_MAY_READ | TN_QUERY_WITH});
    }
}
