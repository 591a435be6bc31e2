// Finding live entities by a piece of text.
#include "search.h"

#include "base/number.h"
#include "knowledge/value_parse.h"
#include "world/dormancy.h"
#include "world/entity_list.h"
#include "world/names.h"

#include <string.h>

bool tn_text_holds(const char *text, const char *part) {
    for (; text; text = *text ? text + 1 : NULL) {
        size_t same = 0;
        while (part[same] && tn_fold_case(text[same]) == tn_fold_case(part[same])) same++;
        if (!part[same]) return true;
    }
    return false;
}

static tn_shape component_named(const tn_knowledge *knowledge, const char *text) {
    for (tn_shape shape = {1}; shape.id < knowledge->catalog.shapes.count; shape.id++) {
        if (tn_shape_record_of(knowledge, shape)->kind <= TN_COMPONENT &&
            tn_same_but_case(text, strlen(text), tn_shape_name(knowledge, shape))) {
            return shape;
        }
    }
    return (tn_shape){0};
}

bool tn_search_world(const tn_world *world, const char *text, tn_entity_list *list) {
    list->entities.count = 0;
    if (!tn_list_matches(world, &(tn_selection){0}, list) || !tn_list_members(world, &world->dormant, list))
        return false;
    tn_shape component = component_named(world->knowledge, text);
    int64_t handle = 0;
    if (*text == '#') (void)tn_parse_integer(text + 1, strlen(text + 1), &handle);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->entities.count; i++) {
        tn_entity entity = list->entities.items[i];
        uint32_t slot = tn_slot_of(entity);
        const tn_name *name = *text ? tn_name_at(world, slot) : NULL;
        bool matches = !*text || entity.bits == (uint64_t)handle ||
                       (name && tn_text_holds(tn_text_in(&world->pool->dictionary, name->text), text)) ||
                       tn_text_holds(tn_being_name(world->knowledge, tn_being_at(world, slot)), text) ||
                       (component.id && tn_value_at(world, slot, component));
        tn_scene away = tn_away_at(world, slot);
        if (away.id)
            matches = entity.bits == (uint64_t)handle ||
                      tn_same_but_case(text, strlen(text), tn_scene_name(world->knowledge, away));
        if (matches) list->entities.items[kept++] = entity;
    }
    list->entities.count = kept;
    return tn_sort_by_spawn_order(world, list);
}
