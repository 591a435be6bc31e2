// Writing values into the catalog's data.
#include "bake/common/names.h"
#include "base/hash.h"
#include "groups.h"
#include "merge.h"

#include <string.h>

static tn_entity link_to(tn_baking *bake, tn_pending_value pending, tn_neighbours around) {
    const tn_node *name = pending.link.name;
    if (!name) return (tn_entity){0};
    const tn_placement_group *siblings = pending.link.in_placement ? around.siblings : NULL;
    if (siblings && siblings->of_children && tn_node_is(name, "$owner")) return tn_link(TN_LINK_OWNER, 0);
    const tn_member *member = tn_find_member(bake, siblings, name);
    if (member) return tn_link(TN_LINK_SIBLING, member->index);
    member = tn_find_member(bake, around.children, name);
    if (member) return tn_link(TN_LINK_CHILD, member->index);
    tn_refuse_member(bake, siblings ? siblings : around.children, name, siblings != NULL);
    return (tn_entity){0};
}

static void write_items(tn_baking *bake, const tn_field_plan *item, tn_range cells, uint32_t offset,
                        tn_neighbours around) {
    for (uint32_t i = 0; i < cells.count; i++) {
        tn_write_pending(bake, item, bake->cells.items[cells.first + i], offset + i * item->record.size, around);
    }
}

// Equal lists share one slice, so a list that a thousand variants inherit is stored once.
static tn_list write_slice(tn_baking *bake, const tn_field_plan *item, tn_range cells, tn_neighbours around) {
    tn_catalog *catalog = &bake->catalog;
    if (!cells.count) return (tn_list){0};
    tn_slice_record slice = {.count = cells.count, .item_size = item->record.size};
    size_t size = (size_t)slice.count * slice.item_size;
    uint32_t data_before = catalog->data.count;
    uint32_t slices_before = catalog->slices.count;
    if (!tn_catalog_add_data(catalog, size, sizeof(uint64_t), &slice.offset)) return (tn_list){tn_exhausted(bake)};
    write_items(bake, item, cells, slice.offset, around);
    const uint8_t *bytes = catalog->data.items + slice.offset;
    uint64_t hash = tn_hash_mix(tn_hash_bytes(bytes, size), item->id);
    uint32_t id = tn_map_get(&bake->slices_by_hash, hash);
    const tn_slice_record *twin = &catalog->slices.items[id];
    if (id && catalog->slices.count == slices_before && twin->count == slice.count &&
        twin->item_size == slice.item_size && memcmp(catalog->data.items + twin->offset, bytes, size) == 0) {
        catalog->data.count = data_before;
        return (tn_list){id};
    }
    id = catalog->slices.count;
    return (tn_list){tn_keep(bake, &catalog->slices, slice) && tn_remember(bake, &bake->slices_by_hash, hash, id) ? id
                                                                                                                  : 0};
}

void tn_write_pending(tn_baking *bake, const tn_field_plan *field, tn_pending_value pending, uint32_t offset,
                      tn_neighbours around) {
    const tn_field_record *record = &field->record;
    if (tn_field_has(record, TN_HAS_FIELDS)) {
        for (uint32_t i = 0; i < pending.cells.count; i++) {
            const tn_field_plan *part = field->item_shape->fields.items[i];
            tn_write_pending(bake, part, bake->cells.items[pending.cells.first + i], offset + part->record.offset,
                             around);
        }
    } else if (tn_type_of(record)->place_items) {
        uint8_t *data = bake->catalog.data.items;
        uint8_t *first = tn_place_items(&bake->catalog, record, data + offset, pending.cells.count);
        write_items(bake, field->item, pending.cells, (uint32_t)(first - data), around);
    } else if (tn_field_has(record, TN_HAS_CHARACTERS)) {
        const char *text = tn_catalog_text(&bake->catalog, pending.value.text);
        tn_write_characters(record, bake->catalog.data.items + offset, text, strlen(text));
    } else {
        tn_value value = pending.value;
        if (tn_field_has(record, TN_HAS_ITEMS)) value.list = write_slice(bake, field->item, pending.cells, around);
        if (tn_field_has(record, TN_IS_ENTITY)) value.entity = link_to(bake, pending, around);
        tn_write_value(record, bake->catalog.data.items + offset, value);
    }
}
