// Giving the base's shapes a program's layouts, and adding the shapes that only the program has.
#include "fitting.h"

#include <string.h>

static uint32_t flags_of_struct(const tn_type *type) {
    return tn_undescribed_flags(type) | (type->is_sparse ? TN_SHAPE_SPARSE : 0U);
}

static uint32_t flags_of_member(const tn_field *field, uint32_t type) {
    if (type == TN_WORD && field->c_type_ == TN_C_SIGNED_) return TN_FIELD_SIGNED_ENUM;
    if (type == TN_WORD && field->c_type_ == TN_C_UNSIGNED_) return TN_FIELD_UNSIGNED_ENUM;
    return type == TN_UNSIGNED && field->type == TN_INTEGER ? TN_FIELD_WAS_SIGNED : 0;
}

// ---- Shapes that the base has ----

static void fit_field(tn_fitting *fit, tn_field_record *record, const tn_field *field, const char *holder) {
    record->offset = field->offset;
    if (!tn_is_described_as(field, record->type)) {
        tn_refuse_struct(fit, holder, field->name,
                         "is not of the type that content declares: it is %s in C, and %s there",
                         tn_field_types[tn_described_type(field)]->noun, tn_type_of(record)->noun);
        return;
    }
    record->flags |= flags_of_member(field, record->type);
    if (tn_field_has(record, TN_HAS_FIELDS)) {
        tn_fit_shape(fit, record->record, field->item);
        record->size = field->item->size;
    } else if (tn_field_has(record, TN_HAS_ITEMS)) {
        tn_field item = tn_described_item(field);
        fit_field(fit, &fit->catalog.fields.items[record->item], &item, holder);
        record->size = tn_size_in_c(record, field);
    }
    if (record->size != field->size)
        tn_refuse_struct(fit, holder, field->name, "has a size of %u, and the size that content declares is %u",
                         field->size, record->size);
}

void tn_fit_shape(tn_fitting *fit, tn_shape shape, const tn_type *type) {
    tn_catalog *catalog = &fit->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    const char *name = tn_catalog_text(fit->base, catalog->shapes.items[shape.id].name);
    for (uint32_t i = 0; i < fields.count; i++) {
        tn_field_record *record = &catalog->fields.items[fields.first + i];
        const tn_field *field = tn_described_field(type, tn_catalog_text(fit->base, record->name));
        if (field) {
            fit_field(fit, record, field, name);
        } else {
            tn_refuse_struct(fit, name, tn_catalog_text(fit->base, record->name),
                             "is missing, and content declares it");
        }
    }
    uint32_t flags = flags_of_struct(type);
    tn_range undescribed = tn_list_undescribed(fit, type);
    for (uint32_t id = 1; id < fit->structs.count; id++) {
        tn_shape_record *record = &catalog->shapes.items[id];
        bool is_held = record->flags & TN_SHAPE_HELD && fields.count && record->fields.count &&
                       record->fields.first == fields.first;
        if (id != shape.id && !is_held) continue;
        record->size = type->size;
        record->alignment = type->alignment;
        record->undescribed = undescribed;
        if (!is_held) record->flags |= record->kind <= TN_COMPONENT ? flags : flags & ~(uint32_t)TN_SHAPE_SPARSE;
        fit->structs.items[id] = type;
    }
}

// Shapes may share a named record, and one that the program does not describe was laid out for the record as it was.
void tn_check_shared_records(tn_fitting *fit) {
    const tn_catalog *catalog = &fit->catalog;
    for (uint32_t i = 0; i < catalog->fields.count && !fit->status; i++) {
        const tn_field_record *field = &catalog->fields.items[i];
        const tn_shape_record *record = &catalog->shapes.items[field->record.id];
        if (!field->record.id || (field->size == record->size && field->offset % record->alignment == 0)) continue;
        tn_refuse_struct(fit, tn_catalog_text(catalog, record->name), "",
                         "is not laid out as in content, so every shape that holds it must be described too");
    }
}

// ---- New shapes ----

static tn_shape add_record_shape(tn_fitting *fit, const tn_field *field, const char *holder) {
    tn_buffer path = {.allocator = &fit->catalog.allocator};
    tn_put_format(&path, "%s.%s", holder, field->name);
    tn_shape shape = tn_add_described_shape(fit, field->item, tn_buffer_text(&path), TN_ITEM);
    tn_fit_has_room(fit, !tn_buffer_finish(&path));
    return shape;
}

static uint32_t when_gone_of(tn_fitting *fit, const tn_field *link, const char *holder) {
    if (!link->detail || strcmp(link->detail, "clear") == 0) return 0;
    if (strcmp(link->detail, "revoke") == 0) return TN_FIELD_GONE_REVOKES;
    if (strcmp(link->detail, "destroy") == 0) return TN_FIELD_GONE_DESTROYS;
    tn_refuse_struct(fit, holder, link->name,
                     "is a link, whose detail is its when_gone: \"clear\", \"revoke\" or \"destroy\"");
    return 0;
}

static void add_described_word(tn_fitting *fit, tn_field_record *record, const char *word, size_t length) {
    uint32_t id = tn_intern(&fit->catalog.allocator, &fit->catalog.texts, word, length);
    record->words.count += tn_fit_has_room(fit, id != TN_NOT_INTERNED) && tn_fit_keep(fit, &fit->catalog.indexes, id);
}

static void add_described_words(tn_fitting *fit, tn_field_record *record, const tn_field *field, const char *holder) {
    tn_catalog *catalog = &fit->catalog;
    const tn_word *words = tn_described_words(field);
    record->words.first = catalog->indexes.count;
    for (const tn_word *word = words; word && word->name; word++)
        add_described_word(fit, record, word->name, strlen(word->name));
    for (const char *word = words ? NULL : field->detail; word; word = strchr(word, '|') ? strchr(word, '|') + 1 : NULL)
        add_described_word(fit, record, word, strcspn(word, "|"));
    if (!words && !field->detail) {
        tn_refuse_struct(fit, holder, field->name,
                         "needs its words, since content does not declare it; give them with TN_FIELD_WITH");
    } else if (!words && !tn_word_fits(field->size, (int64_t)record->words.count - 1)) {
        tn_refuse_struct(fit, holder, field->name, "has %u words, which its %u bits cannot tell apart",
                         record->words.count, 8 * field->size);
    }
    if (!words && field->size == sizeof(int32_t)) return;
    record->word_values = catalog->indexes.count;
    for (uint32_t i = 0; i < record->words.count; i++) {
        uint64_t value = words ? (uint64_t)words[i].value : i;
        (void)(tn_fit_keep(fit, &catalog->indexes, (uint32_t)value) &&
               tn_fit_keep(fit, &catalog->indexes, (uint32_t)(value >> 32)));
    }
}

static tn_field_record record_of_member(tn_fitting *fit, const tn_field *field, const char *holder) {
    tn_catalog *catalog = &fit->catalog;
    tn_field_record record = {.name = tn_fit_text(fit, field->name),
                              .type = tn_described_type(field),
                              .offset = field->offset,
                              .size = field->size};
    record.flags = flags_of_member(field, record.type);
    if (tn_field_has(&record, TN_MAY_BE_NONE)) record.flags |= TN_FIELD_OPTIONAL;
    if (tn_field_has(&record, TN_IS_LINK)) record.flags |= when_gone_of(fit, field, holder);
    if (tn_field_has(&record, TN_HAS_ROLE) && field->detail && *field->detail) {
        record.role = tn_fitted_concept(fit, field->detail);
        if (!record.role.id)
            tn_refuse_struct(fit, holder, field->name, "refers to %s, which is no concept", field->detail);
    }
    if (tn_field_has(&record, TN_HAS_WORDS)) add_described_words(fit, &record, field, holder);
    if (tn_field_has(&record, TN_HAS_FIELDS)) record.record = add_record_shape(fit, field, holder);
    if (!tn_field_has(&record, TN_HAS_ITEMS)) return record;
    tn_field item = tn_described_item(field);
    tn_field_record item_record = record_of_member(fit, &item, holder);
    if (tn_type_of(&record)->place_items) record.capacity = (field->size - tn_size_in_c(&record, field)) / item.size;
    record.item = catalog->fields.count;
    (void)tn_fit_keep(fit, &catalog->fields, item_record);
    return record;
}

tn_shape tn_add_described_shape(tn_fitting *fit, const tn_type *type, const char *name, tn_shape_kind kind) {
    tn_catalog *catalog = &fit->catalog;
    tn_shape_record record = {.name = tn_fit_text(fit, name),
                              .kind = kind,
                              .flags = kind == TN_ITEM ? tn_undescribed_flags(type) : flags_of_struct(type),
                              .size = type->size,
                              .alignment = type->alignment,
                              .fields.first = catalog->fields.count,
                              .rank = TN_MOST_SHAPES + catalog->shapes.count,
                              .undescribed = tn_list_undescribed(fit, type)};
    if (record.flags & TN_SHAPE_SPARSE && kind > TN_COMPONENT)
        tn_refuse_struct(fit, name, "", "is sparse, as only an aspect or a component can be");
    TN_EACH_STATE_FIELD(field, type) record.fields.count++;
    if (!tn_fit_has_room(fit, tn_array_extend(&catalog->allocator, &catalog->fields,
                                              (size_t)record.fields.first + record.fields.count) &&
                                  tn_catalog_add_data(catalog, record.size, record.alignment, &record.defaults)))
        return (tn_shape){0};
    tn_write_struct_defaults(type, catalog->data.items + record.defaults);
    uint32_t id = record.fields.first;
    TN_EACH_STATE_FIELD(field, type) {
        if (fit->status) break;
        tn_field_record described = record_of_member(fit, field, name);
        catalog->fields.items[id++] = described;
        if (!fit->status) tn_refuse_ids(fit, name, &described, catalog->data.items + record.defaults + field->offset);
    }
    if (catalog->shapes.count >= TN_MOST_SHAPES)
        tn_refuse_fit(fit, TN_PAST_LIMIT, "there are more shapes than the limit of %d", TN_MOST_SHAPES);
    return (tn_shape){tn_fit_keep(fit, &catalog->shapes, record) ? catalog->shapes.count - 1 : 0};
}

void tn_watch_listed_shapes(tn_fitting *fit) {
    const tn_types *watched = &fit->desc->watched;
    for (int i = 0; i < TN_MOST_TYPES && watched->items[i] && !fit->status; i++) {
        const char *name = watched->items[i]->name;
        tn_shape shape = tn_fitted_shape(fit, name);
        if (!shape.id || fit->catalog.shapes.items[shape.id].kind > TN_COMPONENT) {
            tn_refuse_fit(fit, shape.id ? TN_WRONG_KIND : TN_UNKNOWN_NAME,
                          "`watched` lists %s, which is no aspect or component of this game", name ? name : "");
        } else if (!tn_fitted_shape(fit, "Granted").id || !tn_fitted_shape(fit, "Changed").id ||
                   !tn_fitted_shape(fit, "Revoked").id) {
            tn_refuse_fit(fit, TN_UNKNOWN_NAME,
                          "to watch %s, a game needs the signals Granted, Changed and Revoked; use content of "
                          "format 2, or describe them",
                          name);
        } else {
            fit->catalog.shapes.items[shape.id].flags |= TN_SHAPE_WATCHED;
        }
    }
}
