// Fitting Knowledge to a program's own structs.
#include "base/report.h"
#include "contract.h"
#include "value.h"

#include <string.h>

enum { MOST_TYPE_DEPTH = 64 };

typedef struct fitting {
    const tn_catalog *base;
    const tn_knowledge *knowledge; // the base's, or NULL
    const tn_log *log;
    tn_catalog catalog;
    tn_status status;
    tn_map slices; // from an item's field and an old slice to the new one
} fitting;

static bool has_room(fitting *fit, bool succeeded) {
    if (!succeeded && !fit->status)
        fit->status = tn_fail(fit->log, TN_OUT_OF_MEMORY, "memory ran out while structs were fitted to content");
    return succeeded;
}

static void refuse(fitting *fit, const char *type, const char *field, const char *problem) {
    fit->status =
        tn_fail(fit->log, TN_STRUCT_MISMATCH, "the struct %s%s%s %s", type, *field ? "." : "", field, problem);
}

static tn_text intern(fitting *fit, const char *text, size_t length) {
    uint32_t id = tn_intern(&fit->catalog.allocator, &fit->catalog.texts, text, length);
    return (tn_text){has_room(fit, id != TN_NOT_INTERNED) ? id : 0};
}

static void copy_catalog(fitting *fit) {
    const tn_catalog *base = fit->base;
    tn_catalog *copy = &fit->catalog;
    copy->game = base->game;
    has_room(fit, tn_interner_copy(&copy->allocator, &copy->texts, &base->texts) &&
                      tn_interner_copy(&copy->allocator, &copy->paths, &base->paths));
#define COPY_TABLE(type, name) \
    copy->name.count = 0;      \
    has_room(fit,              \
             !base->name.count || tn_array_append(&copy->allocator, &copy->name, base->name.items, base->name.count));
    TN_CATALOG_TABLES(COPY_TABLE)
    COPY_TABLE(uint32_t, asset_files)
    COPY_TABLE(uint32_t, stray_assets)
    COPY_TABLE(uint32_t, script_files)
#undef COPY_TABLE
    // Layouts are made again, once the shapes have their new sizes.
    copy->layouts.count = 1;
    copy->parts.count = 0;
}

// ---- Shapes ----

static uint32_t count_fields(const tn_type *type) {
    uint32_t count = 0;
    while (type->fields && type->fields[count].name) count++;
    return count;
}

// Whether a member of this size can hold such a field. A bounded list's size is checked against its items.
static bool has_fitting_size(const tn_field *field) {
    const tn_type_info *type = tn_field_types[field->type];
    return tn_holds_parts(type) ? field->size > type->size : tn_can_have_size(type, field->size);
}

static bool is_sound(fitting *fit, const tn_type *type, int depth) {
    bool sound = type->size && type->size <= TN_MOST_SHAPE_SIZE && type->alignment &&
                 type->alignment <= TN_MOST_ALIGNMENT && !(type->alignment & (type->alignment - 1)) &&
                 depth < MOST_TYPE_DEPTH;
    for (uint32_t i = 0; sound && i < count_fields(type); i++) {
        const tn_field *field = &type->fields[i];
        sound = (uint64_t)field->offset + field->size <= type->size && tn_is_field_type(field->type);
        if (sound && !has_fitting_size(field)) {
            refuse(fit, type->name ? type->name : "", field->name, "is not of a size that its field type can have");
            return false;
        }
        if (sound && tn_type_has(field->type, TN_HAS_FIELDS)) {
            sound = field->item && field->item->size == field->size && !tn_plain_item(field->item) &&
                    is_sound(fit, field->item, depth + 1);
        }
        if (sound && tn_type_has(field->type, TN_HAS_KEYS)) sound = tn_described_key(field->item);
        if (sound && tn_type_has(field->type, TN_HAS_ITEMS)) {
            const tn_field *plain = field->item ? tn_plain_item(field->item) : NULL;
            sound =
                field->item && (!plain || plain->size == field->item->size) && is_sound(fit, field->item, depth + 1);
        }
    }
    if (!sound && !fit->status)
        refuse(fit, type->name ? type->name : "", "", "is not described soundly, or is too large or too aligned");
    return sound;
}

static void fit_shape(fitting *fit, tn_shape shape, const tn_type *type);

static void fit_field(fitting *fit, tn_field_record *record, const tn_field *field, const char *type) {
    tn_field_record *item = tn_field_has(record, TN_HAS_ITEMS) ? &fit->catalog.fields.items[record->item] : NULL;
    record->offset = field->offset;
    if (record->type != (uint32_t)field->type ||
        (item && tn_field_has(item, TN_HAS_FIELDS) == (tn_plain_item(field->item) != NULL))) {
        refuse(fit, type, field->name, "is not of the type that content declares");
        return;
    }
    if (tn_field_has(record, TN_HAS_FIELDS)) {
        fit_shape(fit, record->record, field->item);
        record->size = field->item->size;
    } else if (item && tn_field_has(item, TN_HAS_FIELDS)) {
        fit_shape(fit, item->record, field->item);
        item->size = field->item->size;
    } else if (item) {
        fit_field(fit, item, &field->item->fields[0], type);
    }
    if (item) record->size = tn_size_in_c(record, field->item);
    if (record->size != field->size) refuse(fit, type, field->name, "is not of the size that content declares");
}

static void fit_shape(fitting *fit, tn_shape shape, const tn_type *type) {
    tn_catalog *catalog = &fit->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    const char *name = tn_catalog_text(fit->base, catalog->shapes.items[shape.id].name);
    for (uint32_t i = 0; i < fields.count; i++) {
        tn_field_record *record = &catalog->fields.items[fields.first + i];
        const tn_field *field = tn_described_field(type, tn_catalog_text(fit->base, record->name));
        if (field) {
            fit_field(fit, record, field, name);
        } else {
            refuse(fit, name, tn_catalog_text(fit->base, record->name), "is missing, and content declares it");
        }
    }
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        tn_shape_record *record = &catalog->shapes.items[id];
        bool is_held = record->flags & TN_SHAPE_HELD && fields.count && record->fields.count &&
                       record->fields.first == fields.first;
        if (id != shape.id && !is_held) continue;
        record->size = type->size;
        record->alignment = type->alignment;
    }
}

static tn_shape add_shape(fitting *fit, const tn_type *type, const char *name, tn_shape_kind kind);

static tn_shape add_record(fitting *fit, const tn_type *type, const char *name, const char *holder) {
    tn_buffer path = {.allocator = &fit->catalog.allocator};
    tn_put_format(&path, "%s.%s", holder, name);
    tn_shape shape = add_shape(fit, type, tn_buffer_text(&path), TN_ITEM);
    has_room(fit, !tn_buffer_finish(&path));
    return shape;
}

static uint32_t when_gone_of(fitting *fit, const tn_field *link, const char *name, const char *holder) {
    if (!link->detail || strcmp(link->detail, "clear") == 0) return 0;
    if (strcmp(link->detail, "revoke") == 0) return TN_FIELD_GONE_REVOKES;
    if (strcmp(link->detail, "destroy") == 0) return TN_FIELD_GONE_DESTROYS;
    refuse(fit, holder, name, "is a link, whose detail is its when_gone: \"clear\", \"revoke\" or \"destroy\"");
    return 0;
}

static tn_field_record describe_field(fitting *fit, const tn_field *field, const char *name, const char *holder) {
    tn_catalog *catalog = &fit->catalog;
    tn_field_record record = {
        .name = intern(fit, name, strlen(name)), .type = field->type, .offset = field->offset, .size = field->size};
    if (tn_field_has(&record, TN_MAY_BE_NONE)) record.flags = TN_FIELD_OPTIONAL;
    if (tn_field_has(&record, TN_IS_LINK)) record.flags |= when_gone_of(fit, field, name, holder);
    if (tn_field_has(&record, TN_HAS_ROLE) && field->detail && fit->knowledge)
        record.role = tn_find_concept(fit->knowledge, field->detail);
    bool has_words = tn_field_has(&record, TN_HAS_WORDS);
    if (has_words && !field->detail)
        refuse(fit, holder, name, "needs its words, since content does not declare it; give them with TN_FIELD_WITH");
    if (has_words) record.words.first = catalog->indexes.count;
    for (const char *word = has_words ? field->detail : NULL; word;
         word = strchr(word, '|') ? strchr(word, '|') + 1 : NULL) {
        uint32_t id = intern(fit, word, strcspn(word, "|")).id;
        record.words.count += has_room(fit, tn_array_push(&catalog->allocator, &catalog->indexes, id));
    }
    if (tn_field_has(&record, TN_HAS_FIELDS)) record.record = add_record(fit, field->item, name, holder);
    if (!tn_field_has(&record, TN_HAS_ITEMS)) return record;
    tn_field_record item = {.name = record.name, .type = TN_RECORD, .size = field->item->size};
    if (tn_plain_item(field->item)) {
        item = describe_field(fit, &field->item->fields[0], name, holder);
    } else {
        item.record = add_record(fit, field->item, name, holder);
    }
    size_t header = tn_size_in_c(&record, field->item);
    if (tn_type_of(&record)->place_items && field->size > header)
        record.capacity = (uint32_t)((field->size - header) / field->item->size);
    record.item = catalog->fields.count;
    has_room(fit, tn_array_push(&catalog->allocator, &catalog->fields, item));
    return record;
}

static tn_shape add_shape(fitting *fit, const tn_type *type, const char *name, tn_shape_kind kind) {
    tn_catalog *catalog = &fit->catalog;
    tn_shape_record record = {.name = intern(fit, name, strlen(name)),
                              .kind = kind,
                              .size = type->size,
                              .alignment = type->alignment,
                              .fields = {catalog->fields.count, count_fields(type)},
                              .rank = TN_MOST_SHAPES + catalog->shapes.count};
    has_room(fit, tn_array_extend(&catalog->allocator, &catalog->fields,
                                  (size_t)record.fields.first + record.fields.count) &&
                      tn_catalog_add_data(catalog, record.size, record.alignment, &record.defaults));
    for (uint32_t i = 0; i < record.fields.count && !fit->status; i++) {
        tn_field_record field = describe_field(fit, &type->fields[i], type->fields[i].name, name);
        catalog->fields.items[record.fields.first + i] = field;
    }
    if (catalog->shapes.count >= TN_MOST_SHAPES)
        fit->status = tn_fail(fit->log, TN_PAST_LIMIT, "there are more shapes than the limit of %d", TN_MOST_SHAPES);
    return (tn_shape){
        has_room(fit, tn_array_push(&catalog->allocator, &catalog->shapes, record)) ? catalog->shapes.count - 1 : 0};
}

// Shapes may share a named record, and one that the program does not describe was laid out for the record as it was.
static void check_shared_records(fitting *fit) {
    const tn_catalog *catalog = &fit->catalog;
    for (uint32_t i = 0; i < catalog->fields.count && !fit->status; i++) {
        const tn_field_record *field = &catalog->fields.items[i];
        const tn_shape_record *record = &catalog->shapes.items[field->record.id];
        if (!field->record.id || (field->size == record->size && field->offset % record->alignment == 0)) continue;
        refuse(fit, tn_catalog_text(catalog, record->name), "",
               "is not laid out as in content, so every shape that holds it must be described too");
    }
}

static tn_shape_record *shape_called(fitting *fit, const char *name) {
    tn_catalog *catalog = &fit->catalog;
    for (uint32_t id = 1; name && id < catalog->shapes.count; id++) {
        if (strcmp(tn_catalog_text(catalog, catalog->shapes.items[id].name), name) == 0)
            return &catalog->shapes.items[id];
    }
    return NULL;
}

static void watch_shapes(fitting *fit, const tn_types *watched) {
    for (int i = 0; i < TN_MOST_TYPES && watched->items[i] && !fit->status; i++) {
        const char *name = watched->items[i]->name;
        tn_shape_record *shape = shape_called(fit, name);
        if (!shape || shape->kind > TN_COMPONENT) {
            fit->status = tn_fail(fit->log, shape ? TN_WRONG_KIND : TN_UNKNOWN_NAME,
                                  "`watched` lists %s, which is no aspect or component of this game", name ? name : "");
        } else if (!shape_called(fit, "Granted") || !shape_called(fit, "Changed") || !shape_called(fit, "Revoked")) {
            fit->status = tn_fail(fit->log, TN_UNKNOWN_NAME,
                                  "to watch %s, a game needs the signals Granted, Changed and Revoked; use content of "
                                  "format 2, or describe them",
                                  name);
        } else {
            shape->flags |= TN_SHAPE_WATCHED;
        }
    }
}

// ---- Values ----

static void move_shape(fitting *fit, tn_shape shape, const uint8_t *from, uint32_t to);
static void move_field(fitting *fit, uint32_t id, const uint8_t *from, uint32_t to);

static void move_items(fitting *fit, uint32_t item, tn_slice items, uint32_t to) {
    for (uint32_t i = 0; i < items.count && !fit->status; i++) {
        move_field(fit, item, (const uint8_t *)items.items + (size_t)i * items.item_size,
                   to + i * fit->catalog.fields.items[item].size);
    }
}

// `from` and `to` are where the field itself lies.
static void move_field(fitting *fit, uint32_t id, const uint8_t *from, uint32_t to) {
    tn_catalog *catalog = &fit->catalog;
    const tn_field_record *field = &catalog->fields.items[id];
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        move_shape(fit, field->record, from, to);
        return;
    }
    if (!tn_holds_parts(tn_type_of(field))) memcpy(catalog->data.items + to, from, field->size);
    if (!tn_field_has(field, TN_HAS_ITEMS)) return;
    tn_slice items = tn_items_in(&(tn_dictionary){.catalog = fit->base}, &fit->base->fields.items[id], from);
    if (tn_type_of(field)->place_items) {
        uint8_t *first = tn_place_items(catalog, field, catalog->data.items + to, items.count);
        move_items(fit, field->item, items, (uint32_t)(first - catalog->data.items));
        return;
    }
    if (!items.count) return;
    uint64_t key = tn_pair_key(id, tn_read_value(field, from).list.id);
    tn_list list = {tn_map_get(&fit->slices, key)};
    tn_slice_record slice = {.count = items.count, .item_size = catalog->fields.items[field->item].size};
    if (!list.id && has_room(fit, tn_catalog_add_data(catalog, (size_t)slice.count * slice.item_size, TN_MOST_ALIGNMENT,
                                                      &slice.offset))) {
        list.id = catalog->slices.count;
        has_room(fit, tn_array_push(&catalog->allocator, &catalog->slices, slice) &&
                          tn_map_put(&catalog->allocator, &fit->slices, key, list.id));
        move_items(fit, field->item, items, slice.offset);
    }
    memcpy(catalog->data.items + to, &list, sizeof list);
}

static void move_shape(fitting *fit, tn_shape shape, const uint8_t *from, uint32_t to) {
    tn_range fields = fit->base->shapes.items[shape.id].fields;
    for (uint32_t id = fields.first; id < fields.first + fields.count && !fit->status; id++) {
        move_field(fit, id, from + fit->base->fields.items[id].offset, to + fit->catalog.fields.items[id].offset);
    }
}

static tn_row move_row(fitting *fit, tn_row old) {
    tn_catalog *catalog = &fit->catalog;
    tn_range parts = fit->base->layouts.items[old.layout].parts;
    TN_ARRAY(tn_shape) shapes = {0};
    tn_row row = {0};
    for (uint32_t i = 0; i < parts.count; i++)
        has_room(fit, tn_array_push(&catalog->allocator, &shapes, fit->base->parts.items[parts.first + i].shape));
    if (parts.count && !fit->status) {
        has_room(fit, tn_catalog_add_layout(catalog, shapes.items, shapes.count, &row.layout) &&
                          tn_catalog_add_data(catalog, catalog->layouts.items[row.layout].size,
                                              catalog->layouts.items[row.layout].alignment, &row.offset));
    }
    for (uint32_t i = 0; i < parts.count && !fit->status; i++) {
        tn_part part = fit->base->parts.items[parts.first + i];
        move_shape(fit, part.shape, fit->base->data.items + old.offset + part.offset,
                   row.offset + tn_layout_part(catalog, row.layout, part.shape)->offset);
    }
    tn_array_free(&catalog->allocator, &shapes);
    return row;
}

static void move_values(fitting *fit) {
    tn_catalog *catalog = &fit->catalog;
    for (tn_shape shape = {1}; shape.id < fit->base->shapes.count && !fit->status; shape.id++) {
        tn_shape_record *record = &catalog->shapes.items[shape.id];
        has_room(fit, tn_catalog_add_data(catalog, record->size, record->alignment, &record->defaults));
        move_shape(fit, shape, fit->base->data.items + fit->base->shapes.items[shape.id].defaults, record->defaults);
    }
    for (uint32_t i = 0; i < catalog->beings.count && !fit->status; i++)
        catalog->beings.items[i].row = move_row(fit, catalog->beings.items[i].row);
    for (uint32_t i = 0; i < catalog->placements.count && !fit->status; i++)
        catalog->placements.items[i].row = move_row(fit, catalog->placements.items[i].row);
}

static bool is_repeat(const tn_fit_desc *desc, int index) {
    for (int i = 0; i < index; i++) {
        if (strcmp(desc->types[i]->name, desc->types[index]->name) == 0) return true;
    }
    return false;
}

tn_knowledge *tn_fit_knowledge(const tn_fit_desc *desc) {
    if (!desc) return NULL;
    bool is_whole = desc->type_count == 0 || (desc->type_count > 0 && desc->types);
    for (int i = 0; is_whole && i < desc->type_count; i++)
        is_whole = desc->types[i] && desc->types[i]->name && desc->types[i]->kind < TN_ITEM;
    if (!is_whole) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT, "tn_fit_knowledge needs types from TN_DESCRIBE, and their count");
        return NULL;
    }
    fitting fit = {.base = desc->base ? &desc->base->catalog : NULL, .knowledge = desc->base, .log = &desc->log};
    if (has_room(&fit, tn_catalog_init(&fit.catalog, desc->allocator)) && fit.base) copy_catalog(&fit);
    for (int i = 0; i < desc->type_count && fit.status != TN_OUT_OF_MEMORY; i++) {
        const tn_type *type = desc->types[i];
        tn_shape shape = desc->base ? tn_find_shape(desc->base, type->name) : (tn_shape){0};
        if (is_repeat(desc, i) || !is_sound(&fit, type, 0)) continue;
        if (shape.id) {
            fit_shape(&fit, shape, type);
        } else {
            add_shape(&fit, type, type->name, type->kind);
        }
    }
    if (fit.base) check_shared_records(&fit);
    watch_shapes(&fit, &desc->watched);
    if (fit.base && !fit.status) move_values(&fit);
    tn_knowledge *knowledge = fit.status ? NULL : tn_knowledge_freeze(&fit.catalog, &desc->log);
    for (int i = 0; knowledge && i < desc->type_count; i++) {
        if (tn_check_type(knowledge, desc->types[i], &desc->log, &(tn_shape){0})) fit.status = TN_STRUCT_MISMATCH;
    }
    tn_map_free(&desc->allocator, &fit.slices);
    tn_catalog_free(&fit.catalog);
    if (fit.status) tn_knowledge_free(knowledge);
    return fit.status ? NULL : knowledge;
}
