// Whether baked content already says what a level edit wants.
#include "writing.h"

#include "knowledge/entries.h"

#include <tenet/tiles.h>

static tn_range placements_of(const tn_knowledge *knowledge, const tn_level_edit *level_edit) {
    return knowledge->catalog.scenes.items[tn_find_scene(knowledge, level_edit->scene).id].placements;
}

const tn_placement_record *tn_edited_placement(const tn_knowledge *knowledge, const tn_level_edit *level_edit) {
    const tn_catalog *catalog = &knowledge->catalog;
    uint32_t name = tn_interner_find(&catalog->texts, level_edit->name, strlen(level_edit->name));
    tn_range group = placements_of(knowledge, level_edit);
    for (uint32_t i = group.first; i < group.first + group.count; i++) {
        if (catalog->placements.items[i].name.id == name) return &catalog->placements.items[i];
    }
    return NULL;
}

// A level edit names only its scene's placements, so a link to a child never agrees with one.
static void put_link(const tn_value_printer *printer, tn_entity link) {
    const tn_catalog *catalog = printer->dictionary->catalog;
    const tn_range *siblings = printer->user;
    if (link.bits >> 32 != TN_LINK_SIBLING) return;
    tn_text name = catalog->placements.items[siblings->first + (uint32_t)link.bits].name;
    tn_put_json_string(printer->out, tn_catalog_text(catalog, name));
}

// Gives the field, or the part of it, that a level edit sets, and its value in one of the shape. Either may be NULL.
static const uint8_t *find_subject(const tn_knowledge *knowledge, const tn_level_edit *level_edit, const uint8_t *value,
                                   const tn_field_record **field) {
    *field = tn_find_field(knowledge, tn_find_shape(knowledge, level_edit->shape), level_edit->field);
    const uint8_t *at = *field && value ? value + (*field)->offset : NULL;
    for (int i = 0; i < level_edit->part.count; i++)
        at = tn_find_part(&(tn_dictionary){.catalog = &knowledge->catalog}, field, at, level_edit->part.names[i]);
    return at;
}

bool tn_sets_follower(const tn_knowledge *knowledge, const tn_level_edit *level_edit) {
    const tn_field_record *field;
    (void)find_subject(knowledge, level_edit, NULL, &field);
    return field && field->default_field.id;
}

bool tn_row_has_edit(const tn_writing *write, const tn_knowledge *knowledge, tn_row row,
                     const tn_level_edit *level_edit) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_part *part = tn_layout_part(catalog, row.layout, tn_find_shape(knowledge, level_edit->shape));
    if (!part) return false;
    const tn_field_record *field;
    const uint8_t *at = find_subject(knowledge, level_edit, catalog->data.items + row.offset + part->offset, &field);
    if (!at) return field && tn_drops_entry(level_edit);
    tn_buffer text = {.allocator = write->edit->out.allocator};
    tn_range siblings = placements_of(knowledge, level_edit);
    tn_put_json_field(&(tn_value_printer){&text, &(tn_dictionary){.catalog = catalog}, put_link, &siblings, true},
                      field, at);
    bool agrees = strcmp(tn_buffer_text(&text), level_edit->value) == 0;
    if (tn_buffer_finish(&text)) tn_edit_exhausted(write->edit);
    return agrees;
}

static bool cell_has_edit(const tn_writing *write, const tn_knowledge *knowledge, const tn_level_edit *level_edit) {
    tn_scene scene = tn_find_scene(knowledge, level_edit->scene);
    int layer = tn_tile_layer_count(knowledge, scene) - 1;
    while (layer >= 0 && strcmp(tn_tile_layer_at(knowledge, scene, layer).name, level_edit->name) != 0) layer--;
    for (uint32_t i = 0; layer >= 0 && i < write->scenes->legend.count; i++) {
        const tn_legend_entry *entry = &write->scenes->legend.items[i];
        if (strcmp(entry->scene, level_edit->scene) == 0 && strcmp(entry->layer, level_edit->name) == 0 &&
            strcmp(entry->character, level_edit->value) == 0) {
            return tn_tile_cell(knowledge, scene, layer, level_edit->column, level_edit->row) == entry->cell;
        }
    }
    return false;
}

bool tn_level_has_edit(const tn_writing *write, const tn_knowledge *knowledge, const tn_level_edit *level_edit) {
    if (level_edit->kind == TN_PAINT) return cell_has_edit(write, knowledge, level_edit);
    const tn_placement_record *placement = tn_edited_placement(knowledge, level_edit);
    if (!placement || level_edit->kind == TN_REMOVE_PLACEMENT)
        return !placement && level_edit->kind == TN_REMOVE_PLACEMENT;
    if (level_edit->kind == TN_ADD_PLACEMENT)
        return placement->being.id == tn_find_being(knowledge, level_edit->value).id;
    return tn_row_has_edit(write, knowledge, placement->row, level_edit);
}
