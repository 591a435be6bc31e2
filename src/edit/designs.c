// Whether baked content already says what a revision wants.
#include "writing.h"

#include <tenet/tiles.h>

static tn_range placements_of(const tn_knowledge *knowledge, const tn_revision *revision) {
    return knowledge->catalog.scenes.items[tn_find_scene(knowledge, revision->scene).id].placements;
}

const tn_placement_record *tn_revised_placement(const tn_knowledge *knowledge, const tn_revision *revision) {
    const tn_catalog *catalog = &knowledge->catalog;
    uint32_t name = tn_interner_find(&catalog->texts, revision->name, strlen(revision->name));
    tn_range group = placements_of(knowledge, revision);
    for (uint32_t i = group.first; i < group.first + group.count; i++) {
        if (catalog->placements.items[i].name.id == name) return &catalog->placements.items[i];
    }
    return NULL;
}

// A revision names only its scene's placements, so a link to a child never agrees with one.
static void put_link(const tn_json_writer *writer, tn_entity link) {
    const tn_catalog *catalog = writer->dictionary->catalog;
    const tn_range *siblings = writer->user;
    if (link.bits >> 32 != TN_LINK_SIBLING) return;
    tn_text name = catalog->placements.items[siblings->first + (uint32_t)link.bits].name;
    tn_put_json_string(writer->out, tn_catalog_text(catalog, name));
}

bool tn_row_agrees(const tn_writing *write, const tn_knowledge *knowledge, tn_row row, const tn_revision *revision) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_shape shape = tn_find_shape(knowledge, revision->shape);
    const tn_part *part = tn_layout_part(catalog, row.layout, shape);
    const tn_field_record *field = part ? tn_find_field(knowledge, shape, revision->field) : NULL;
    if (!field) return false;
    tn_buffer text = {.allocator = write->edit->out.allocator};
    tn_range siblings = placements_of(knowledge, revision);
    tn_put_json_field(&(tn_json_writer){&text, &(tn_dictionary){.catalog = catalog}, put_link, &siblings}, field,
                      catalog->data.items + row.offset + part->offset + field->offset);
    bool agrees = strcmp(tn_buffer_text(&text), revision->value) == 0;
    if (tn_buffer_finish(&text)) tn_edit_exhausted(write->edit);
    return agrees;
}

static bool cell_agrees(const tn_writing *write, const tn_knowledge *knowledge, const tn_revision *revision) {
    tn_scene scene = tn_find_scene(knowledge, revision->scene);
    int layer = tn_tile_layer_count(knowledge, scene) - 1;
    while (layer >= 0 && strcmp(tn_tile_layer_at(knowledge, scene, layer).name, revision->name) != 0) layer--;
    for (uint32_t i = 0; layer >= 0 && i < write->origins.legend.count; i++) {
        const tn_legend_entry *entry = &write->origins.legend.items[i];
        if (strcmp(entry->scene, revision->scene) == 0 && strcmp(entry->layer, revision->name) == 0 &&
            strcmp(entry->character, revision->value) == 0) {
            return tn_tile_cell(knowledge, scene, layer, revision->column, revision->row) == entry->cell;
        }
    }
    return false;
}

bool tn_design_agrees(const tn_writing *write, const tn_knowledge *knowledge, const tn_revision *revision) {
    if (revision->kind == TN_PAINT) return cell_agrees(write, knowledge, revision);
    const tn_placement_record *placement = tn_revised_placement(knowledge, revision);
    if (!placement || revision->kind == TN_UNPLACE) return !placement && revision->kind == TN_UNPLACE;
    if (revision->kind == TN_PLACE) return placement->being.id == tn_find_being(knowledge, revision->value).id;
    return tn_row_agrees(write, knowledge, placement->row, revision);
}
