// Deleting entities, and bringing them back from a snapshot.
//
// A snapshot is a JSON list with an entry for each entity: {"entity": WORD, "components": {Shape: {field: value}}}. An
// entry that has a "being" makes its entity anew, and one that has "grants" gives its components back. Any other only
// sets fields.
#include "editing.h"

#include "bake/packages/formats.h"
#include "frame/messages/messages.h"
#include "knowledge/undescribed.h"
#include "world/dormancy.h"
#include "world/family.h"
#include "world/links.h"
#include "world/names.h"

typedef struct deletion {
    tn_editing *edit;
    tn_target root, visited;
    tn_value_printer printer;
    tn_json json;
    tn_touches doomed;      // the root, with all that ends with it: children, and those whose links say so
    bool refers_to_deleted; // the field that was last walked does
    uint8_t warned_shapes[TN_MOST_SHAPES / 8 + 1]; // a bit for each
} deletion;

// Leaves its map of components open.
static void open_entry(tn_json *json, tn_target target) {
    tn_json_begin_object(json, NULL);
    tn_value_printer printer = tn_printer_for(tn_json_value(json, "entity"), target.runner);
    printer.put_entity(&printer, target.entity);
    tn_json_begin_object(json, "components");
}

void tn_put_snapshot_fields(tn_json *json, tn_target target, tn_shape shape, const tn_field_record *const *fields,
                            uint32_t count, const uint8_t *value) {
    const tn_knowledge *knowledge = target.runner->runtime->knowledge;
    tn_value_printer printer = tn_printer_for(json->out, target.runner);
    open_entry(json, target);
    tn_json_begin_object(json, tn_shape_name(knowledge, shape));
    for (uint32_t i = 0; i < count; i++) {
        tn_json_value(json, tn_catalog_text(&knowledge->catalog, fields[i]->name));
        tn_put_json_field(&printer, fields[i], value + fields[i]->offset);
    }
    tn_json_end_object(json);
    tn_json_end_object(json);
    tn_json_end_object(json);
}

static void put_member(tn_json *json, const char *key, const char *text) {
    tn_json_string(json, key, text ? text : "");
}

// A handle may not outlive its entity, so an undo brings none back. A cache that follows the component makes it again.
static void warn_of_undescribed(deletion *removal, tn_shape shape, const uint8_t *value) {
    uint32_t in_use = tn_undescribed_in_use(&removal->edit->knowledge->catalog, shape, value);
    if (in_use && removal->root.runner->world.homes[shape.id].followed) in_use &= TN_SHAPE_HAS_GAPS;
    uint8_t bit = (uint8_t)(1U << shape.id % 8);
    if (!in_use || removal->warned_shapes[shape.id / 8] & bit) return;
    removal->warned_shapes[shape.id / 8] |= bit;
    tn_report(&removal->edit->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE},
              "an undo will give their defaults to the members of %s that no field describes",
              tn_shape_name(removal->edit->knowledge, shape));
}

static void put_component(void *user, tn_shape shape, void *value) {
    deletion *removal = user;
    warn_of_undescribed(removal, shape, value);
    tn_json_value(&removal->json, tn_shape_name(removal->edit->knowledge, shape));
    tn_put_json_shape(&removal->printer, shape, value);
}

static void put_identity(deletion *removal, tn_entity entity) {
    const tn_knowledge *knowledge = removal->edit->knowledge;
    const tn_runner *runner = removal->root.runner;
    const tn_name *name = tn_name_at(&runner->world, tn_slot_of(entity));
    tn_json *json = &removal->json;
    char handle[24];
    (void)snprintf(handle, sizeof handle, "#%llu", (unsigned long long)entity.bits);
    tn_json_string(json, "handle", handle);
    put_member(json, "world", runner->desc->name);
    put_member(json, "being", tn_being_name(knowledge, tn_being_of(&runner->reader.step, entity)));
    if (name) put_member(json, "name", tn_entity_name(&runner->reader.step, entity));
    if (name && name->is_child) put_member(json, "owner", tn_being_name(knowledge, name->owner));
    if (name && !name->is_child) put_member(json, "scene", tn_scene_name(knowledge, name->scene));
    const tn_dormancy *dormancy = tn_set_find(&runner->world.dormant, tn_slot_of(entity));
    if (dormancy && dormancy->is_disabled) tn_json_bool(json, "disabled", true);
    if (dormancy && dormancy->away.id) put_member(json, "remembered_in", tn_scene_name(knowledge, dormancy->away));
    tn_entity parent = tn_parent_of(&runner->reader.step, entity);
    if (!parent.bits) return;
    tn_json_value(json, "parent");
    removal->printer.put_entity(&removal->printer, parent);
}

// A placement that play attached to the deleted one, as a key that was picked up, stays in the level as designed.
static bool is_child_in_scene(const tn_editing *edit, const char *scene, const char *name) {
    const tn_catalog *catalog = &edit->knowledge->catalog;
    tn_range group = catalog->scenes.items[tn_find_scene(edit->knowledge, scene).id].placements;
    for (uint32_t i = group.first; i < group.first + group.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[i];
        if (placement->parent && strcmp(tn_catalog_text(catalog, placement->name), name) == 0) return true;
    }
    return false;
}

static void put_entity(deletion *removal, tn_entity entity) {
    tn_target target = {removal->root.runner, entity};
    bool is_root = tn_same(entity, removal->root.entity);
    open_entry(&removal->json, target);
    tn_visit_components(&target.runner->world, tn_slot_of(entity), put_component, removal);
    tn_json_end_object(&removal->json);
    put_identity(removal, entity);
    tn_json_end_object(&removal->json);
    const char *scene = tn_placing_scene(target);
    const char *name = tn_entity_name(&target.runner->reader.step, entity);
    if (scene && (is_root || is_child_in_scene(removal->edit, scene, name))) {
        tn_add_level_edit(removal->edit, (tn_level_edit){.kind = TN_REMOVE_PLACEMENT, .scene = scene, .name = name});
    }
}

static void put_family(deletion *removal, tn_entity top) {
    const tn_step *step = &removal->root.runner->reader.step;
    for (tn_entity entity = top, next; entity.bits; entity = next) {
        put_entity(removal, entity);
        next = tn_first_child_of(step, entity);
        for (; !next.bits && !tn_same(entity, top); entity = tn_parent_of(step, entity)) {
            next = tn_next_sibling_of(step, entity);
        }
    }
}

// ---- What ends with the root ----

static bool doom_sources(deletion *removal, const tn_link_field *link, tn_entity target) {
    tn_world *world = &removal->root.runner->world;
    tn_entity_list *list = &removal->root.runner->selected;
    tn_link_search search = {.link = link, .target = target, .in_every_scene = true};
    uint32_t count = tn_find_sources(world, &search);
    if (!tn_array_reserve(world->allocator, &list->entities, count)) return false;
    search.found = list->entities.items;
    search.capacity = count;
    (void)tn_find_sources(world, &search);
    for (uint32_t i = 0; i < count; i++) tn_add_touch(world->allocator, &removal->doomed, tn_slot_of(search.found[i]));
    return true;
}

static bool find_doomed(deletion *removal) {
    tn_world *world = &removal->root.runner->world;
    (void)tn_index_links(world, TN_LOANS_STAND); // or the searches are slow
    tn_add_touch(world->allocator, &removal->doomed, tn_slot_of(removal->root.entity));
    for (uint32_t i = 0; i < removal->doomed.slots.count; i++) {
        uint32_t slot = removal->doomed.slots.items[i];
        const tn_family *family = tn_family_at(world, slot);
        for (uint32_t child = family ? family->first_child : TN_NO_SLOT; child != TN_NO_SLOT;
             child = tn_family_at(world, child)->next)
            tn_add_touch(world->allocator, &removal->doomed, child);
        for (uint32_t at = 0; at < world->links.count; at++) {
            const tn_link_field *link = &world->links.items[at];
            if (link->when_gone == TN_FIELD_GONE_DESTROYS && !doom_sources(removal, link, tn_entity_in(world, slot)))
                return false;
        }
    }
    return !removal->doomed.is_all;
}

static bool is_being_deleted(const deletion *removal, tn_entity entity) {
    return tn_lives(&removal->root.runner->world, entity) && tn_is_touched(&removal->doomed, tn_slot_of(entity));
}

static void put_doomed(deletion *removal) {
    const tn_world *world = &removal->root.runner->world;
    for (uint32_t i = 0; i < removal->doomed.slots.count; i++) {
        uint32_t slot = removal->doomed.slots.items[i];
        if (!is_being_deleted(removal, tn_entity_in(world, tn_parent_at(world, slot))))
            put_family(removal, tn_entity_in(world, slot));
    }
}

// ---- Fields that refer to what is deleted, and will need the new handles ----

static bool is_deleted_target(void *removal, tn_entity target) {
    return is_being_deleted(removal, target);
}

static bool will_be_revoked(deletion *removal, tn_shape shape, const void *value) {
    const tn_world *world = &removal->root.runner->world;
    for (uint32_t i = 0; i < world->links.count; i++) {
        const tn_link_field *link = &world->links.items[i];
        if (link->shape.id == shape.id && link->when_gone == TN_FIELD_GONE_REVOKES &&
            tn_visit_links(world, link, value, is_deleted_target, removal))
            return true;
    }
    return false;
}

static void find_deleted(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    deletion *removal = walk->user;
    if (tn_field_has(field, TN_IS_ENTITY))
        removal->refers_to_deleted |= is_being_deleted(removal, tn_read_value(field, walk->bytes + offset).entity);
    if (tn_field_has(field, TN_HAS_ITEMS))
        tn_walk_items(walk, field, tn_items_in(removal->printer.dictionary, field, walk->bytes + offset));
}

static void put_referring_fields(void *user, tn_shape shape, void *value) {
    deletion *removal = user;
    const tn_knowledge *knowledge = removal->edit->knowledge;
    if (!tn_shape_holds(knowledge, shape, TN_IS_ENTITY)) return;
    if (will_be_revoked(removal, shape, value)) {
        open_entry(&removal->json, removal->visited);
        put_component(removal, shape, value);
        tn_json_end_object(&removal->json);
        tn_json_bool(&removal->json, "grants", true);
        tn_json_end_object(&removal->json);
        return;
    }
    tn_range fields = tn_shape_record_of(knowledge, shape)->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &knowledge->catalog.fields.items[fields.first + i];
        removal->refers_to_deleted = false;
        tn_walk_field(&(tn_walk){&knowledge->catalog, find_deleted, value, removal}, field, field->offset);
        if (removal->refers_to_deleted)
            tn_put_snapshot_fields(&removal->json, removal->visited, shape, &field, 1, value);
    }
}

static void put_referrers(deletion *removal) {
    const tn_world *world = &removal->root.runner->world;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        removal->visited = (tn_target){removal->root.runner, tn_entity_in(world, slot)};
        if (tn_table_at(world, slot) == TN_DEAD_TABLE || is_being_deleted(removal, removal->visited.entity)) continue;
        tn_visit_components(world, slot, put_referring_fields, removal);
    }
}

// No destroy callback runs: a pot that a designer removes drops no loot.
bool tn_delete_command(tn_editing *edit) {
    tn_target target;
    if (!tn_take_target(edit, &target) || !tn_expect_end(edit)) return false;
    if (edit->is_new) {
        deletion removal = {.edit = edit,
                            .root = target,
                            .printer = tn_printer_for(&edit->backward, target.runner),
                            .json.out = &edit->backward};
        tn_put(&edit->forward, "delete ");
        tn_put_entity_word(&edit->forward, &target.runner->reader.step, target.entity);
        tn_put(&edit->backward, "restore ");
        tn_json_begin_array(&removal.json, NULL);
        if (find_doomed(&removal)) {
            put_doomed(&removal);
            put_referrers(&removal);
        } else {
            tn_edit_exhausted(edit);
        }
        tn_touches_free(target.runner->world.allocator, &removal.doomed);
        tn_json_end_array(&removal.json);
    }
    if (edit->status || !tn_prepare_undo(edit)) return false;
    tn_remove_entity(&target.runner->world, tn_slot_of(target.entity), TN_NO_GRAVES);
    while (tn_end_dead_links(target.runner, TN_NO_GRAVES)) continue;
    tn_forget_ended_listeners(target.runner);
    tn_tell_caches(target.runner);
    return true;
}

// ---- Restoring. What a reload has taken away since is passed over. ----

static const char *text_under(const tn_node *entry, const char *key) {
    const tn_node *value = tn_node_find(entry, key);
    return value ? tn_node_text(value) : "";
}

static bool note_new_handle(tn_editing *edit, const tn_node *entry, tn_entity created) {
    tn_editor *editor = edit->editor;
    tn_target old = tn_find_target(edit, text_under(entry, "handle"));
    return tn_array_push(&editor->desc.allocator, &editor->new_handles, created) &&
           tn_map_put(&editor->desc.allocator, &editor->new_handles_by_old, old.entity.bits, editor->new_handles.count);
}

static bool recreate_entity(tn_editing *edit, const tn_node *entry) {
    const tn_step *step = tn_node_find(entry, "being") ? tn_reader(edit->runtime, text_under(entry, "world")) : NULL;
    if (!step || tn_find_target(edit, text_under(entry, "entity")).runner) return true;
    tn_world *world = &tn_context_of(step)->runner->world;
    tn_scene away = tn_find_scene(edit->knowledge, text_under(entry, "remembered_in"));
    if (away.id == edit->runtime->game_state.scene.id) away.id = 0;
    if (away.id && (tn_world_index_of(step) != 0 || !tn_is_scene_away(edit->runtime, away))) return true;
    if (!tn_node_find(entry, "owner") && tn_slot_named_in(world, away, text_under(entry, "name")) != TN_NO_SLOT)
        return true;
    uint32_t slot = tn_add_entity(world, tn_find_being(edit->knowledge, text_under(entry, "being")), (tn_row){0});
    if (slot == TN_NO_SLOT || !note_new_handle(edit, entry, tn_entity_in(world, slot))) return false;
    if (away.id) tn_set_away(world, slot, away);
    if (tn_node_find(entry, "disabled")) tn_set_disabled(world, slot, true);
    if (away.id != tn_away_at(world, slot).id) return false;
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
        tn_read_field(edit, target.runner, site, tn_node_value(fields, i), value + site.field->offset);
        if (edit->status != TN_OUT_OF_MEMORY) edit->status = TN_OK;
    }
}

static void restore_entry(tn_editing *edit, const tn_node *entry) {
    tn_target target = tn_find_target(edit, text_under(entry, "entity"));
    const tn_node *components = tn_node_find(entry, "components");
    if (!target.runner || !components || components->kind != TN_NODE_MAP) return;
    for (uint32_t i = 0; i < tn_node_count(components); i++) {
        tn_shape shape = tn_find_shape(edit->knowledge, tn_node_text(tn_node_key(components, i)));
        if (!shape.id || tn_shape_record_of(edit->knowledge, shape)->kind > TN_COMPONENT) continue;
        if ((tn_node_find(entry, "being") || tn_node_find(entry, "grants")) &&
            !tn_add_component(&target.runner->world, tn_slot_of(target.entity), shape, NULL)) {
            tn_edit_exhausted(edit);
        }
        restore_component(edit, target, shape, tn_node_value(components, i));
    }
}

bool tn_restore_command(tn_editing *edit) {
    tn_file_desc file = {.path = "snapshot.json", .bytes = edit->rest, .size = strlen(edit->rest)};
    const tn_node *documents = tn_read_document(&edit->document, &file);
    const tn_node *entries = documents && tn_node_count(documents) ? tn_node_item(documents, 0) : NULL;
    if (!entries || entries->kind != TN_NODE_LIST) return tn_show_usage(edit);
    edit->is_restoring = true;
    for (uint32_t i = 0; i < tn_node_count(entries) && !edit->status; i++) {
        if (!recreate_entity(edit, tn_node_item(entries, i))) tn_edit_exhausted(edit);
    }
    for (uint32_t i = 0; i < tn_node_count(entries) && !edit->status; i++)
        restore_entry(edit, tn_node_item(entries, i));
    for (uint32_t i = 0; i < edit->runtime->runner_count; i++) {
        if (!edit->runtime->runners[i].is_omitted) tn_tell_caches(&edit->runtime->runners[i]);
        edit->runtime->runners[i].writer.plain_key = 0; // that short way is not for a world in which some rest
    }
    return !edit->status;
}
