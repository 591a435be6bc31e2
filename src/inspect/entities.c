// Live entities: a page of them, and one with its fields.
#include "inspector.h"

#include "edit/editing.h"
#include "edit/search.h"

#include <inttypes.h>

tn_step *tn_asked_entity(const tn_question *question, tn_entity *entity) {
    int64_t bits;
    if (!tn_asked_number(question, "id", &bits)) return NULL;
    entity->bits = (uint64_t)bits;
    for (uint32_t i = 0; i < question->runtime->realm_count; i++) {
        tn_realm *realm = &question->runtime->realms[i];
        if (!realm->is_omitted && tn_lives(&realm->world, *entity)) return &realm->writer.step;
    }
    return NULL;
}

static void put_identity(tn_buffer *out, const char *before, const tn_step *step, tn_entity entity) {
    tn_put_format(out, "%s{\"id\": %" PRIu64, before, entity.bits);
    tn_put_text_after(out, ", \"name\": ", tn_entity_name(step, entity));
    tn_put_text_after(out, ", \"being\": ", tn_being_name(step->knowledge, tn_being_of(step, entity)));
    tn_put(out, "}");
}

int tn_answer_entities(tn_question *question) {
    const char *world = tn_asked(question, "world");
    const tn_step *step = tn_reader(question->runtime, *world ? world : NULL);
    int64_t first;
    if (!step) return tn_decline(question, TN_HTTP_NOT_FOUND, "There is no such world.");
    if (!tn_asked_number(question, "first", &first))
        return tn_decline(question, TN_HTTP_BAD_REQUEST, "The parameter first is a whole number.");
    tn_buffer *out = &question->out;
    tn_roll roll = {0};
    if (!tn_search_world(&tn_context_of(step)->realm->world, tn_asked(question, "search"), &roll)) {
        out->status = TN_OUT_OF_MEMORY;
    }
    tn_put_format(out, "{\"total\": %u, \"items\": [", roll.entities.count);
    for (int64_t i = first; i < roll.entities.count && i - first < TN_PAGE_LENGTH; i++) {
        put_identity(out, i > first ? ", " : "", step, roll.entities.items[i]);
    }
    tn_put(out, "]}");
    tn_roll_free(question->runtime->allocator, &roll);
    return TN_HTTP_OK;
}

typedef struct listing {
    tn_buffer *out;
    tn_buffer value; // goes out as a string, so that the page never rounds a wide integer
    tn_json_writer writer;
    const char *separator;
} listing;

static void put_field(listing *list, const tn_field_record *field, const uint8_t *component) {
    static const char types[][8] = {
        [TN_NUMBER] = "number", [TN_INTEGER] = "integer", [TN_FLAG] = "flag",    [TN_TEXT] = "text",
        [TN_VECTOR] = "vector", [TN_WORD] = "word",       [TN_REF] = "ref",      [TN_ENTITY] = "entity",
        [TN_ASSET] = "asset",   [TN_LIST] = "list",       [TN_BOUNDED] = "list", [TN_RECORD] = "record"};
    const tn_catalog *catalog = list->writer.dictionary->catalog;
    tn_buffer_clear(&list->value);
    tn_put_json_field(&list->writer, field, component + field->offset);
    tn_put_text_after(list->out, "{\"name\": ", tn_catalog_text(catalog, field->name));
    tn_put_text_after(list->out, ", \"type\": ", types[field->type]);
    tn_put_text_after(list->out, ", \"doc\": ", tn_catalog_text(catalog, field->doc));
    tn_put_text_after(list->out, ", \"value\": ", tn_buffer_text(&list->value));
    tn_put(list->out, ", \"words\": [");
    for (uint32_t i = 0; field->type == TN_WORD && i < field->words.count; i++) {
        tn_put_text_after(list->out, i ? ", " : "", tn_word_in(catalog, field, (int32_t)i));
    }
    tn_put(list->out, "]}");
}

static void put_component(void *user, tn_shape shape, void *value) {
    listing *list = user;
    const tn_catalog *catalog = list->writer.dictionary->catalog;
    const tn_shape_record *record = &catalog->shapes.items[shape.id];
    if (record->flags & TN_SHAPE_HELD) return;
    tn_put(list->out, list->separator);
    tn_put_text_after(list->out, "{\"name\": ", tn_catalog_text(catalog, record->name));
    tn_put(list->out, ", \"fields\": [");
    for (uint32_t i = 0; i < record->fields.count; i++) {
        if (i) tn_put(list->out, ", ");
        put_field(list, &catalog->fields.items[record->fields.first + i], value);
    }
    tn_put(list->out, "]}");
    list->separator = ", ";
}

int tn_answer_entity(tn_question *question) {
    tn_entity entity;
    const tn_step *step = tn_asked_entity(question, &entity);
    if (!step) return tn_decline(question, TN_HTTP_NOT_FOUND, "This entity is gone.");
    const tn_realm *realm = tn_context_of(step)->realm;
    tn_buffer *out = &question->out;
    put_identity(out, "{\"identity\": ", step, entity);
    if (tn_parent_of(step, entity).bits) put_identity(out, ", \"parent\": ", step, tn_parent_of(step, entity));
    tn_put(out, ", \"children\": [");
    tn_entity child = tn_first_child_of(step, entity);
    for (int i = 0; child.bits && i < TN_PAGE_LENGTH; i++, child = tn_next_sibling_of(step, child)) {
        put_identity(out, i ? ", " : "", step, child);
    }
    tn_put(out, "], \"components\": [");
    listing list = {out, {.allocator = out->allocator}, tn_value_writer(&list.value, realm), ""};
    tn_visit_components(&realm->world, tn_slot_of(entity), put_component, &list);
    tn_put(out, "]}");
    if (tn_buffer_finish(&list.value)) out->status = TN_OUT_OF_MEMORY;
    return TN_HTTP_OK;
}
