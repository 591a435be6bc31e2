// Live entities: a page of them, and one with its fields.
#include "inspector.h"

#include "edit/editing.h"
#include "edit/search.h"
#include "world/dormancy.h"
#include "world/links.h"

#include <inttypes.h>

tn_step *tn_asked_entity(const tn_question *question, tn_entity *entity) {
    int64_t bits;
    if (!tn_asked_number(question, "id", &bits)) return NULL;
    entity->bits = (uint64_t)bits;
    for (uint32_t i = 0; i < question->runtime->runner_count; i++) {
        tn_runner *runner = &question->runtime->runners[i];
        if (!runner->is_omitted && tn_lives(&runner->world, *entity)) return &runner->writer.step;
    }
    return NULL;
}

static void put_identity(tn_json *json, const char *key, const tn_step *step, tn_entity entity) {
    tn_json_begin_object(json, key);
    tn_put_format(tn_json_value(json, "id"), "%" PRIu64, entity.bits);
    tn_json_string(json, "name", tn_entity_name(step, entity));
    tn_json_string(json, "being", tn_being_name(step->knowledge, tn_being_of(step, entity)));
    tn_scene away = tn_away_at(&tn_context_of(step)->runner->world, tn_slot_of(entity));
    if (!tn_enabled(step, entity)) tn_json_bool(json, "enabled", false);
    if (away.id) tn_json_string(json, "remembered_in", tn_scene_name(step->knowledge, away));
    tn_json_end_object(json);
}

int tn_answer_entities(tn_question *question) {
    const char *world = tn_asked(question, "world");
    const tn_step *step = tn_reader(question->runtime, *world ? world : NULL);
    int64_t first;
    if (!step) return tn_decline(question, TN_HTTP_NOT_FOUND, "There is no such world.");
    if (!tn_asked_number(question, "first", &first))
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The parameter first is a whole number.");
    tn_json *json = &question->json;
    tn_entity_list list = {0};
    if (!tn_search_world(&tn_context_of(step)->runner->world, tn_asked(question, "search"), &list)) {
        json->out->status = TN_OUT_OF_MEMORY;
    }
    tn_json_begin_object(json, NULL);
    tn_json_integer(json, "total", list.entities.count);
    tn_json_begin_array(json, "items");
    for (int64_t i = first; i < list.entities.count && i - first < TN_PAGE_LENGTH; i++) {
        put_identity(json, NULL, step, list.entities.items[i]);
    }
    tn_json_end_array(json);
    tn_json_end_object(json);
    tn_entity_list_free(question->runtime->allocator, &list);
    return TN_HTTP_OK;
}

typedef struct listing {
    tn_json *json;
    tn_buffer value; // goes out as a string, so that the page never rounds a wide integer
    tn_value_printer printer;
} listing;

static void put_field(listing *list, const tn_field_record *field, const uint8_t *component) {
    const tn_catalog *catalog = list->printer.dictionary->catalog;
    tn_buffer_clear(&list->value);
    tn_put_json_field(&list->printer, field, component + field->offset);
    tn_json_begin_object(list->json, NULL);
    tn_json_string(list->json, "name", tn_catalog_text(catalog, field->name));
    tn_json_string(list->json, "type", tn_type_of(field)->name);
    tn_json_string(list->json, "doc", tn_catalog_text(catalog, field->doc));
    tn_json_string(list->json, "value", tn_buffer_text(&list->value));
    tn_json_begin_array(list->json, "words");
    for (uint32_t i = 0; tn_field_has(field, TN_HAS_WORDS) && i < field->words.count; i++) {
        tn_json_string(list->json, NULL, tn_word_in(catalog, field, (int32_t)i));
    }
    tn_json_end_array(list->json);
    tn_json_bool(list->json, "quoted",
                 tn_type_of(field)->to_name || tn_field_has(field, TN_IS_ENTITY | TN_HAS_CHARACTERS));
    tn_json_end_object(list->json);
}

static void put_component(void *user, tn_shape shape, void *value) {
    listing *list = user;
    const tn_catalog *catalog = list->printer.dictionary->catalog;
    const tn_shape_record *record = &catalog->shapes.items[shape.id];
    if (record->flags & TN_SHAPE_HELD) return;
    tn_json_begin_object(list->json, NULL);
    tn_json_string(list->json, "name", tn_catalog_text(catalog, record->name));
    tn_json_begin_array(list->json, "fields");
    for (uint32_t i = 0; i < record->fields.count; i++) {
        put_field(list, &catalog->fields.items[record->fields.first + i], value);
    }
    tn_json_end_array(list->json);
    tn_json_end_object(list->json);
}

static void put_linked(tn_json *json, const tn_step *step, tn_entity target) {
    const tn_world *world = &tn_context_of(step)->runner->world;
    tn_json_begin_array(json, "linked");
    for (uint32_t at = 0, room = TN_PAGE_LENGTH; at < world->links.count; at++) {
        const tn_link_field *link = &world->links.items[at];
        if (!world->homes[link->shape.id].tracker) continue;
        tn_entity sources[TN_PAGE_LENGTH];
        uint32_t count = tn_find_sources(world, &(tn_link_search){link, target, false, sources, room, true});
        for (uint32_t i = 0; i < count && room; i++, room--) {
            tn_json_begin_object(json, NULL);
            tn_json_string(json, "component", tn_shape_name(step->knowledge, link->shape));
            tn_json_string(json, "field", link->name);
            put_identity(json, "source", step, sources[i]);
            tn_json_end_object(json);
        }
    }
    tn_json_end_array(json);
}

int tn_answer_entity(tn_question *question) {
    tn_entity entity;
    const tn_step *step = tn_asked_entity(question, &entity);
    if (!step) return tn_decline(question, TN_HTTP_NOT_FOUND, "This entity is gone.");
    const tn_runner *runner = tn_context_of(step)->runner;
    tn_json *json = &question->json;
    tn_json_begin_object(json, NULL);
    put_identity(json, "identity", step, entity);
    if (tn_parent_of(step, entity).bits) put_identity(json, "parent", step, tn_parent_of(step, entity));
    tn_json_begin_array(json, "children");
    tn_entity child = tn_first_child_of(step, entity);
    for (int i = 0; child.bits && i < TN_PAGE_LENGTH; i++, child = tn_next_sibling_of(step, child)) {
        put_identity(json, NULL, step, child);
    }
    tn_json_end_array(json);
    put_linked(json, step, entity);
    tn_json_begin_array(json, "components");
    listing list = {json, {.allocator = json->out->allocator}, tn_printer_for(&list.value, runner)};
    tn_visit_components(&runner->world, tn_slot_of(entity), put_component, &list);
    tn_json_end_array(json);
    tn_json_end_object(json);
    if (tn_buffer_finish(&list.value)) json->out->status = TN_OUT_OF_MEMORY;
    return TN_HTTP_OK;
}
