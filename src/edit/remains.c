// Deleting entities, and bringing them back from their remains.
//
// Remains are a JSON list with an entry for each entity: {"entity": WORD, "components": {Shape: {field: value}}}. An
// entry that has a "being" makes its entity anew. Any other only sets fields.
#include "editing.h"

#include "world/family.h"
#include "world/names.h"

typedef struct burial {
    tn_editing *edit;
    tn_target root, visited;
    tn_json_writer writer;
    bool is_first;
    bool names_the_dead; // the field that was last walked does
} burial;

void tn_open_remains(tn_buffer *out, tn_target target) {
    tn_json_writer writer = tn_value_writer(out, target.realm);
    tn_put(out, "{\"entity\": ");
    writer.put_entity(&writer, target.entity);
    tn_put(out, ", \"components\": {");
}

static void put_member(tn_buffer *out, const char *key, const char *text) {
    tn_put_format(out, ", \"%s\": ", key);
    tn_put_json_string(out, text ? text : "");
}

static void put_component(void *user, tn_shape shape, void *value) {
    burial *bury = user;
    tn_put_format(bury->writer.out, "%s\"%s\": ", bury->is_first ? "" : ", ",
                  tn_shape_name(bury->edit->knowledge, shape));
    tn_put_json_shape(&bury->writer, shape, value);
    bury->is_first = false;
}

static void put_identity(burial *bury, tn_entity entity) {
    const tn_knowledge *knowledge = bury->edit->knowledge;
    const tn_realm *realm = bury->root.realm;
    const tn_name *name = tn_name_at(&realm->world, tn_slot_of(entity));
    tn_buffer *out = bury->writer.out;
    tn_put_format(out, ", \"handle\": \"#%llu\"", (unsigned long long)entity.bits);
    put_member(out, "world", realm->desc->name);
    put_member(out, "being", tn_being_name(knowledge, tn_being_of(&realm->reader.step, entity)));
    if (name) put_member(out, "name", tn_entity_name(&realm->reader.step, entity));
    if (name && name->is_child) put_member(out, "owner", tn_being_name(knowledge, name->owner));
    if (name && !name->is_child) put_member(out, "scene", tn_scene_name(knowledge, name->scene));
    tn_entity parent = tn_parent_of(&realm->reader.step, entity);
    if (!parent.bits) return;
    tn_put(out, ", \"parent\": ");
    bury->writer.put_entity(&bury->writer, parent);
}

// A placement that play attached to the deleted one, as a key that was picked up, stays in the level as designed.
static bool is_designed_child(const tn_editing *edit, const char *scene, const char *name) {
    const tn_catalog *catalog = &edit->knowledge->catalog;
    tn_range group = catalog->scenes.items[tn_find_scene(edit->knowledge, scene).id].placements;
    for (uint32_t i = group.first; i < group.first + group.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[i];
        if (placement->parent && strcmp(tn_catalog_text(catalog, placement->name), name) == 0) return true;
    }
    return false;
}

static void put_entity(burial *bury, tn_entity entity) {
    tn_target target = {bury->root.realm, entity};
    bool is_root = tn_same(entity, bury->root.entity);
    if (!is_root) tn_put(bury->writer.out, ", ");
    tn_open_remains(bury->writer.out, target);
    bury->is_first = true;
    tn_visit_components(&target.realm->world, tn_slot_of(entity), put_component, bury);
    tn_put(bury->writer.out, "}");
    put_identity(bury, entity);
    tn_put(bury->writer.out, "}");
    const char *scene = tn_placing_scene(target);
    const char *name = tn_entity_name(&target.realm->reader.step, entity);
    if (scene && (is_root || is_designed_child(bury->edit, scene, name))) {
        tn_revise(bury->edit, (tn_revision){.kind = TN_UNPLACE, .scene = scene, .name = name});
    }
}

static void put_family(burial *bury) {
    const tn_step *step = &bury->root.realm->reader.step;
    for (tn_entity entity = bury->root.entity, next; entity.bits; entity = next) {
        put_entity(bury, entity);
        next = tn_first_child_of(step, entity);
        for (; !next.bits && !tn_same(entity, bury->root.entity); entity = tn_parent_of(step, entity)) {
            next = tn_next_sibling_of(step, entity);
        }
    }
}

// ---- Those who name the dead, and will need their new handles ----

static bool is_doomed(const burial *bury, tn_entity entity) {
    const tn_world *world = &bury->root.realm->world;
    uint32_t slot = tn_lives(world, entity) ? tn_slot_of(entity) : TN_NO_SLOT;
    while (slot != TN_NO_SLOT && slot != tn_slot_of(bury->root.entity)) slot = tn_parent_at(world, slot);
    return slot != TN_NO_SLOT;
}

static void seek_the_dead(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    burial *bury = walk->user;
    if (field->type == TN_ENTITY)
        bury->names_the_dead |= is_doomed(bury, tn_read_value(field, walk->bytes + offset).entity);
    if (field->type != TN_LIST) return;
    tn_slice slice = tn_items_in(bury->writer.dictionary, field, walk->bytes + offset);
    tn_walk items = {walk->catalog, seek_the_dead, slice.items, bury};
    for (size_t i = 0; i < slice.count; i++) {
        tn_walk_field(&items, &walk->catalog->fields.items[field->item], i * slice.item_size);
    }
}

static void put_mourning_fields(void *user, tn_shape shape, void *value) {
    burial *bury = user;
    const tn_knowledge *knowledge = bury->edit->knowledge;
    if (!(knowledge->shape_holds[shape.id] & 1U << TN_ENTITY)) return;
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &knowledge->catalog.fields.items[fields.first + i];
        bury->names_the_dead = false;
        tn_walk_field(&(tn_walk){&knowledge->catalog, seek_the_dead, value, bury}, field, field->offset);
        if (!bury->names_the_dead) continue;
        tn_put(bury->writer.out, ", ");
        tn_open_remains(bury->writer.out, bury->visited);
        tn_put_format(bury->writer.out, "\"%s\": {\"%s\": ", tn_shape_name(knowledge, shape),
                      tn_field_name(bury->edit, field));
        tn_put_json_field(&bury->writer, field, (const uint8_t *)value + field->offset);
        tn_put(bury->writer.out, "}}}");
    }
}

static void put_mourners(burial *bury) {
    const tn_world *world = &bury->root.realm->world;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        bury->visited = (tn_target){bury->root.realm, tn_entity_in(world, slot)};
        if (tn_table_at(world, slot) == TN_DEAD_TABLE || is_doomed(bury, bury->visited.entity)) continue;
        tn_visit_components(world, slot, put_mourning_fields, bury);
    }
}

// No destroy callback runs: a pot that a designer removes drops no loot.
bool tn_delete_command(tn_editing *edit) {
    tn_target target;
    if (!tn_take_target(edit, &target) || !tn_expect_end(edit)) return false;
    if (edit->is_new) {
        burial bury = {.edit = edit, .root = target, .writer = tn_value_writer(&edit->backward, target.realm)};
        tn_put(&edit->forward, "delete ");
        tn_put_entity_word(&edit->forward, &target.realm->reader.step, target.entity);
        tn_put(&edit->backward, "restore [");
        put_family(&bury);
        put_mourners(&bury);
        tn_put(&edit->backward, "]");
    }
    if (edit->status || !tn_prepare_deed(edit)) return false;
    tn_remove_entity(&target.realm->world, tn_slot_of(target.entity), TN_NO_GRAVES);
    tn_forget_ended_listeners(target.realm);
    tn_tell_caches(target.realm);
    return true;
}

// ---- Restoring. What a reload has taken away since is passed over. ----

static const char *text_under(const tn_node *entry, const char *key) {
    const tn_node *value = tn_node_find(entry, key);
    return value ? tn_node_text(value) : "";
}

static bool note_successor(tn_editing *edit, const tn_node *entry, tn_entity successor) {
    tn_editor *editor = edit->editor;
    tn_target old = tn_find_target(edit, text_under(entry, "handle"));
    return tn_array_push(&editor->desc.allocator, &editor->successors, successor) &&
           tn_map_put(&editor->desc.allocator, &editor->successors_by_handle, old.entity.bits,
                      editor->successors.count);
}

static bool raise_entity(tn_editing *edit, const tn_node *entry) {
    const tn_step *step = tn_node_find(entry, "being") ? tn_reader(edit->runtime, text_under(entry, "world")) : NULL;
    if (!step || tn_find_target(edit, text_under(entry, "entity")).realm) return true;
    tn_world *world = &tn_context_of(step)->realm->world;
    if (!tn_node_find(entry, "owner") && tn_slot_named(world, text_under(entry, "name")) != TN_NO_SLOT) return true;
    uint32_t slot = tn_add_entity(world, tn_find_being(edit->knowledge, text_under(entry, "being")), (tn_row){0});
    if (slot == TN_NO_SLOT || !note_successor(edit, entry, tn_entity_in(world, slot))) return false;
    tn_name name = {.scene = tn_find_scene(edit->knowledge, text_under(entry, "scene")),
                    .owner = tn_find_being(edit->knowledge, text_under(entry, "owner")),
                    .is_child = tn_node_find(entry, "owner") != NULL};
    const char *text = text_under(entry, "name");
    if (*text && !(tn_pool_text(world->pool, text, &name.text) && tn_give_name(world, slot, name))) return false;
    tn_target parent = tn_find_target(edit, text_under(entry, "parent"));
    return !tn_lives(world, parent.entity) || tn_attach(world, slot, tn_slot_of(parent.entity)) != TN_OUT_OF_MEMORY;
}

static void restore_component(tn_editing *edit, tn_target target, tn_shape shape, const tn_node *fields) {
    for (uint32_t i = 0; fields->kind == TN_NODE_MAP && i < tn_node_count(fields); i++) {
        tn_site site = {&edit->knowledge->catalog, shape,
                        tn_find_field(edit->knowledge, shape, tn_node_text(tn_node_key(fields, i)))};
        uint8_t *value = tn_component_of(target, shape);
        if (!value || !site.field || edit->status) continue;
        tn_read_field(edit, target.realm, site, tn_node_value(fields, i), value + site.field->offset);
        if (edit->status != TN_OUT_OF_MEMORY) edit->status = TN_OK;
    }
}

static void restore_entry(tn_editing *edit, const tn_node *entry) {
    tn_target target = tn_find_target(edit, text_under(entry, "entity"));
    const tn_node *components = tn_node_find(entry, "components");
    if (!target.realm || !components || components->kind != TN_NODE_MAP) return;
    for (uint32_t i = 0; i < tn_node_count(components); i++) {
        tn_shape shape = tn_find_shape(edit->knowledge, tn_node_text(tn_node_key(components, i)));
        if (!shape.id || tn_shape_record_of(edit->knowledge, shape)->kind > TN_COMPONENT) continue;
        if (tn_node_find(entry, "being") &&
            !tn_add_component(&target.realm->world, tn_slot_of(target.entity), shape, NULL)) {
            tn_edit_exhausted(edit);
        }
        restore_component(edit, target, shape, tn_node_value(components, i));
    }
}

bool tn_restore_command(tn_editing *edit) {
    tn_file_desc file = {.path = "remains.json", .bytes = edit->rest, .size = strlen(edit->rest)};
    const tn_node *documents = tn_read_document(&edit->document, &file);
    const tn_node *entries = documents && tn_node_count(documents) ? tn_node_item(documents, 0) : NULL;
    if (!entries || entries->kind != TN_NODE_LIST) return tn_show_usage(edit);
    edit->is_restoring = true;
    for (uint32_t i = 0; i < tn_node_count(entries) && !edit->status; i++) {
        if (!raise_entity(edit, tn_node_item(entries, i))) tn_edit_exhausted(edit);
    }
    for (uint32_t i = 0; i < tn_node_count(entries) && !edit->status; i++)
        restore_entry(edit, tn_node_item(entries, i));
    for (uint32_t i = 0; i < edit->runtime->realm_count; i++) {
        if (!edit->runtime->realms[i].is_omitted) tn_tell_caches(&edit->runtime->realms[i]);
    }
    return !edit->status;
}
