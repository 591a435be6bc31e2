// What the bake and the evaluator both ask about compiled states.
#include "states.h"

#include "field_types.h"

#include <string.h>

uint32_t tn_find_state(const tn_catalog *catalog, tn_being being) {
    uint32_t low = 0;
    for (uint32_t high = catalog->states.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t id = catalog->states.items[middle].being.id;
        if (id == being.id) return middle;
        if (id < being.id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return TN_NO_STATE;
}

tn_being tn_source_in(const tn_catalog *catalog, uint32_t state, uint32_t slot) {
    const tn_state_record *owner = &catalog->states.items[state];
    while (owner->first_slot > slot) owner = &catalog->states.items[owner->parent];
    return (tn_being){catalog->indexes.items[owner->sources.first + slot - owner->first_slot]};
}

bool tn_is_granted(const tn_catalog *catalog, tn_shape shape) {
    static const char own[][16] = {"StateLinks", "Desirability", "StateGroup", "SpawnOnEnter", "Brain", "BrainMemory"};
    const char *name = tn_catalog_text(catalog, catalog->shapes.items[shape.id].name);
    for (size_t i = 0; i < TN_COUNT_OF(own); i++) {
        if (strcmp(name, own[i]) == 0) return false;
    }
    return true;
}

void tn_put_held_name(tn_buffer *name, const tn_catalog *catalog, uint32_t state, tn_shape aspect) {
    uint32_t level = 0;
    for (; state != TN_NO_STATE; state = catalog->states.items[state].parent) {
        tn_row row = catalog->beings.items[catalog->states.items[state].being.id].row;
        level += tn_layout_part(catalog, row.layout, aspect) != NULL;
    }
    tn_put_format(name, "%s@%u", tn_catalog_text(catalog, catalog->shapes.items[aspect.id].name), level);
}

bool tn_can_probe(const tn_catalog *catalog, tn_shape shape, const tn_field_record *field) {
    return catalog->shapes.items[shape.id].kind <= TN_RESOURCE && tn_field_has(field, TN_CAN_BE_PROBED);
}
