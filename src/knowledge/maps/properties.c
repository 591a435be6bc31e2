// Reading the custom properties of a Tiled map.
#include "maps.h"

tn_properties tn_properties_of(const tn_knowledge *knowledge, tn_scene scene, tn_property_holder holder,
                               const char *name) {
    const tn_catalog *catalog = &knowledge->catalog;
    if (holder == TN_OF_MAP || !name) name = "";
    for (tn_range left = tn_scene_record_of(catalog, scene)->holders; left.count;) {
        uint32_t half = left.count / 2;
        const tn_holder_record *middle = &catalog->holders.items[left.first + half];
        int order = (int)middle->kind - (int)holder;
        if (order == 0) order = strcmp(tn_map_text(catalog, middle->name), name);
        if (order == 0) return tn_as_properties(middle->properties);
        left = order > 0 ? (tn_range){left.first, half} : (tn_range){left.first + half + 1, left.count - half - 1};
    }
    return (tn_properties){0};
}

tn_property tn_property_at(const tn_knowledge *knowledge, tn_properties properties, int index) {
    const tn_catalog *catalog = &knowledge->catalog;
    if (index < 0 || index >= properties.count ||
        (uint64_t)properties.first + (uint32_t)index >= catalog->properties.count)
        return (tn_property){.name = "", .text = ""};
    const tn_property_record *record = &catalog->properties.items[properties.first + (uint32_t)index];
    return (tn_property){(tn_property_kind)record->kind, tn_map_text(catalog, record->name),
                         tn_map_text(catalog, record->text), record->number, tn_as_properties(record->parts)};
}

tn_property tn_find_property(const tn_knowledge *knowledge, tn_properties properties, const char *name) {
    for (int i = 0;; i++) {
        tn_property property = tn_property_at(knowledge, properties, i);
        if (!property.kind || (name && strcmp(property.name, name) == 0)) return property;
    }
}
