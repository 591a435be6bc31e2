// Putting a map's properties and walls into the catalog.
#include "base/hash.h"
#include "data.h"

#include <stdlib.h>

static bool has_room(tn_data_freezer *freezer, bool has) {
    return has || tn_document_exhausted(freezer->document);
}

static uint32_t freeze_text(tn_data_freezer *freezer, const char *text) {
    tn_catalog *catalog = freezer->catalog;
    const tn_allocator *allocator = freezer->document->allocator;
    if (!text || !*text) return 0;
    uint64_t hash = tn_hash_string(text);
    uint32_t offset = tn_map_get(&freezer->texts, hash);
    if (offset && strcmp(tn_map_text(catalog, offset), text) == 0) return offset;
    offset = catalog->map_texts.count ? catalog->map_texts.count : 1;
    bool kept = tn_array_extend(allocator, &catalog->map_texts, offset) &&
                tn_array_append(allocator, &catalog->map_texts, text, strlen(text) + 1) &&
                tn_map_put(allocator, &freezer->texts, hash, offset);
    return has_room(freezer, kept) ? offset : 0;
}

// Many objects and tiles share one list, which is frozen once.
tn_range tn_freeze_properties(tn_data_freezer *freezer, tn_property_list list) {
    tn_catalog *catalog = freezer->catalog;
    const tn_allocator *allocator = freezer->document->allocator;
    if (!list.count || freezer->document->out_of_memory) return (tn_range){0};
    uint64_t key = (uintptr_t)list.items;
    uint32_t known = tn_map_get(&freezer->lists, key);
    if (known) return (tn_range){known - 1, list.count};
    for (uint32_t i = 0; i < list.count; i++) (void)tn_freeze_properties(freezer, list.items[i]->parts);
    tn_range range = {catalog->properties.count, list.count};
    for (uint32_t i = 0; i < list.count; i++) {
        const tn_property_plan *plan = list.items[i];
        tn_property_record record = {.number = plan->number, .kind = plan->kind};
        record.name = freeze_text(freezer, plan->name);
        record.text = freeze_text(freezer, plan->text);
        record.parts = tn_freeze_properties(freezer, plan->parts);
        has_room(freezer, tn_array_push(allocator, &catalog->properties, record));
    }
    has_room(freezer, tn_map_put(allocator, &freezer->lists, key, range.first + 1));
    return range;
}

static bool freeze_polygon(tn_data_freezer *freezer, const tn_polygon_plan *plan) {
    tn_catalog *catalog = freezer->catalog;
    const tn_allocator *allocator = freezer->document->allocator;
    tn_polygon_record record = {.corners = {catalog->corners.count, plan->count}, .solidity = plan->solidity};
    record.properties = tn_freeze_properties(freezer, plan->properties);
    record.class_name = freeze_text(freezer, plan->class_name);
    return has_room(freezer, tn_array_append(allocator, &catalog->corners, plan->corners, plan->count) &&
                                 tn_array_push(allocator, &catalog->polygons, record));
}

tn_range tn_freeze_polygons(tn_data_freezer *freezer, const tn_polygon_plan *first) {
    tn_range range = {first ? freezer->catalog->polygons.count : 0, 0};
    for (const tn_polygon_plan *plan = first; plan; plan = plan->next) range.count += freeze_polygon(freezer, plan);
    return range;
}

tn_range tn_freeze_objects(tn_data_freezer *freezer, const tn_polygon_plan *first, tn_range placements) {
    const tn_catalog *catalog = freezer->catalog;
    tn_range range = {first ? catalog->polygons.count : 0, 0};
    enum { OF_A_BEING = 1, OF_NO_BEING };
    tn_map placed = {0};
    for (uint32_t i = 0; first && i < placements.count && !freezer->document->out_of_memory; i++) {
        const tn_placement_record *placement = &catalog->placements.items[placements.first + i];
        uint64_t key = tn_hash_string(tn_catalog_text(catalog, placement->name));
        has_room(freezer, tn_map_put(freezer->document->allocator, &placed, key,
                                     placement->being.id ? OF_A_BEING : OF_NO_BEING));
    }
    for (const tn_polygon_plan *plan = first; plan; plan = plan->next) {
        uint32_t kind = tn_map_get(&placed, tn_hash_string(plan->placement));
        if (plan->needs_no_being ? kind == OF_NO_BEING : kind != 0) range.count += freeze_polygon(freezer, plan);
    }
    tn_map_free(freezer->document->allocator, &placed);
    return range;
}

static int compare_holders(const tn_holder_plan *one, const tn_holder_plan *other) {
    if (one->kind != other->kind) return one->kind < other->kind ? -1 : 1;
    return strcmp(tn_node_text(&one->name), tn_node_text(&other->name));
}

static int by_kind_name_and_place(const void *first, const void *second) {
    const tn_holder_plan *one = first;
    const tn_holder_plan *other = second;
    int order = compare_holders(one, other);
    return order ? order : (one->name.place > other->name.place) - (one->name.place < other->name.place);
}

tn_range tn_freeze_holders(tn_data_freezer *freezer, const tn_holder_plan *first) {
    tn_catalog *catalog = freezer->catalog;
    const tn_allocator *allocator = freezer->document->allocator;
    TN_ARRAY(tn_holder_plan) sorted = {0};
    for (const tn_holder_plan *plan = first; plan; plan = plan->next)
        has_room(freezer, tn_array_push(allocator, &sorted, *plan));
    if (sorted.count) qsort(sorted.items, sorted.count, sizeof *sorted.items, by_kind_name_and_place);
    tn_range range = {first ? catalog->holders.count : 0, 0};
    for (uint32_t i = 0; i < sorted.count; i++) {
        const tn_holder_plan *plan = &sorted.items[i];
        if (i && compare_holders(plan - 1, plan) == 0) continue;
        tn_holder_record record = {.kind = plan->kind, .name = freeze_text(freezer, tn_node_text(&plan->name))};
        record.properties = tn_freeze_properties(freezer, plan->properties);
        range.count += has_room(freezer, tn_array_push(allocator, &catalog->holders, record));
    }
    tn_array_free(allocator, &sorted);
    return range;
}

void tn_data_freezer_free(tn_data_freezer *freezer) {
    tn_map_free(freezer->document->allocator, &freezer->texts);
    tn_map_free(freezer->document->allocator, &freezer->lists);
}
