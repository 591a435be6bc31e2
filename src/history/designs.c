// What content says that a live value should be.
#include "base/hash.h"
#include "image.h"
#include "knowledge/states.h"

#include <stdlib.h>
#include <string.h>

static uint64_t key_of(uint32_t group, uint32_t is_child, tn_text name) {
    return tn_pair_key(group << 1 | is_child, name.id);
}

static bool index_group(const tn_runtime *runtime, tn_map *index, uint32_t group, uint32_t is_child,
                        tn_range placements) {
    for (uint32_t i = placements.first; i < placements.first + placements.count; i++) {
        if (!tn_map_put(runtime->allocator, index,
                        key_of(group, is_child, runtime->knowledge->catalog.placements.items[i].name), i + 1))
            return false;
    }
    return true;
}

bool tn_index_placements(const tn_runtime *runtime, tn_map *index) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    bool sound = true;
    for (uint32_t id = 1; sound && id < catalog->scenes.count; id++)
        sound = index_group(runtime, index, id, 0, catalog->scenes.items[id].placements);
    for (uint32_t id = 1; sound && id < catalog->beings.count; id++)
        sound = index_group(runtime, index, id, 1, catalog->beings.items[id].children);
    return sound;
}

const tn_placement_record *tn_find_placement(const tn_runtime *runtime, const tn_map *index, tn_name name) {
    uint32_t known =
        tn_map_get(index, key_of(name.is_child ? name.owner.id : name.scene.id, name.is_child != 0, name.text));
    return known ? &runtime->knowledge->catalog.placements.items[known - 1] : NULL;
}

static const uint8_t *part_of(const tn_catalog *catalog, tn_row row, tn_shape shape) {
    const tn_part *part = tn_layout_part(catalog, row.layout, shape);
    return part ? catalog->data.items + row.offset + part->offset : NULL;
}

static bool writes_field(const tn_catalog *catalog, const tn_being_record *state, const tn_field_record *field) {
    for (uint32_t i = 0; i < state->written.count; i++) {
        if (&catalog->fields.items[catalog->indexes.items[state->written.first + i]] == field) return true;
    }
    return false;
}

const uint8_t *tn_designed_field(const tn_knowledge *knowledge, tn_design design, tn_shape shape,
                                 const tn_field_record *field) {
    const tn_catalog *catalog = &knowledge->catalog;
    // "Pace@2" holds what lies under the second grant of Pace, counted from the root.
    unsigned long under = TN_MOST_STATE_DEPTH + 1;
    if (catalog->shapes.items[shape.id].flags & TN_SHAPE_HELD) {
        const char *name = tn_shape_name(knowledge, shape);
        size_t length = strcspn(name, "@");
        under = name[length] ? strtoul(name + length + 1, NULL, 10) : 0;
        shape.id = tn_map_get(&knowledge->names[TN_SHAPE_NAMES], tn_hash_bytes(name, length));
    }
    const tn_being_record *granters[TN_MOST_STATE_DEPTH];
    uint32_t count = 0;
    uint32_t state =
        design.state.id && tn_is_granted(catalog, shape) ? tn_find_state(catalog, design.state) : TN_NO_STATE;
    for (; state != TN_NO_STATE && count < TN_MOST_STATE_DEPTH; state = catalog->states.items[state].parent) {
        granters[count] = &catalog->beings.items[catalog->states.items[state].being.id];
        count += part_of(catalog, granters[count]->row, shape) != NULL;
    }
    const uint8_t *value = part_of(catalog, design.row, shape);
    for (uint32_t level = 1; level <= count && level < under; level++) {
        const tn_being_record *granter = granters[count - level];
        if (!value || writes_field(catalog, granter, field)) value = part_of(catalog, granter->row, shape);
    }
    return value ? value + field->offset : NULL;
}
