// Reading what was typed as the value of a live field, with the bake's own checks and messages.
#include "editing.h"

#include "bake/phrases.h"

#include <math.h>

// The bake allows no longer chain of defaults, but a pack need not come from it.
enum { MOST_DEFAULTS_FOLLOWED = 256 };

typedef struct reading {
    tn_editing *edit;
    tn_realm *realm;
    tn_site site;
    tn_objection objection;
} reading;

static bool passes(reading *reader, tn_status status) {
    return !status || tn_refuse_edit(reader->edit, status, "%s", reader->objection.message);
}

static bool refuse_type(reading *reader, const tn_node *node) {
    return passes(reader, tn_object_to_type(reader->site, tn_node_phrase(node).text, &reader->objection));
}

static bool refuse_field(reading *reader, tn_status status, const char *complaint) {
    return tn_refuse_edit(reader->edit, status, "%s.%s %s", tn_shape_name(reader->edit->knowledge, reader->site.shape),
                          tn_field_name(reader->edit, reader->site.field), complaint);
}

// ---- Numbers, flags and words ----

// Play can leave these in a field, and undo has to put them back.
static bool read_overflow(const char *text, float *number) {
    bool is_nan = strcmp(text, "nan") == 0;
    *number = is_nan ? NAN : *text == '-' ? -INFINITY : INFINITY;
    return is_nan || strcmp(text + (*text == '-'), "inf") == 0;
}

static bool read_scalar(reading *reader, const tn_node *node, tn_value *value) {
    if (reader->edit->is_restoring && node->kind == TN_NODE_NULL) return true;
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    tn_spelled_number spelled = {.text = node->spelling->text, .length = node->spelling->length};
    if (reader->site.field->type != TN_WORD && reader->site.field->type != TN_FLAG) {
        if (reader->edit->is_restoring && read_overflow(spelled.text, &value->number)) return true;
        tn_spell_number(node, &spelled);
    }
    if (spelled.doubt) {
        return tn_refuse_edit(reader->edit, TN_AMBIGUOUS_VALUE, "%s %s", tn_node_phrase(node).text, spelled.doubt);
    }
    return passes(reader, tn_parse_scalar(reader->site, spelled.text, spelled.length, value, &reader->objection));
}

static bool read_axes(reading *reader, const tn_node *node, tn_value *value) {
    const tn_node *list = tn_cell_as_list(&reader->edit->document, node);
    if (!list) return false;
    if (list->kind != TN_NODE_LIST) return refuse_type(reader, node);
    uint32_t axes = tn_axis_count(reader->site.field);
    if (tn_node_count(list) != axes) {
        char complaint[80];
        (void)snprintf(complaint, sizeof complaint, "takes a vector of %u numbers, not of %u", axes,
                       tn_node_count(list));
        return refuse_field(reader, TN_WRONG_TYPE, complaint);
    }
    for (uint32_t i = 0; i < axes; i++) {
        tn_value axis = {0};
        if (!read_scalar(reader, tn_node_item(list, i), &axis)) return false;
        value->axes[i] = axis.number;
    }
    return true;
}

// ---- Names ----

static bool read_asset(reading *reader, const char *path, tn_asset *asset) {
    const tn_catalog *catalog = reader->site.catalog;
    tn_suggestion suggestion = {.typed = path};
    for (asset->id = 1; asset->id < catalog->assets.count; asset->id++) {
        const char *known = tn_catalog_text(catalog, catalog->assets.items[asset->id].path);
        if (strcmp(known, path) == 0) return true;
        tn_consider(&suggestion, known);
    }
    return tn_refuse_edit(reader->edit, TN_MISSING_ASSET, "no content uses an asset '%.200s'%s", path,
                          tn_suggestion_text(&suggestion));
}

static bool read_entity(reading *reader, const char *word, tn_entity *entity) {
    tn_target target = tn_find_target(reader->edit, word);
    *entity = target.entity;
    if (reader->edit->is_restoring) return true;
    return tn_need_target(reader->edit, word, &target) &&
           (target.realm == reader->realm ||
            refuse_field(reader, TN_FOREIGN_HANDLE, "takes an entity of its own world"));
}

static bool read_name(reading *reader, const tn_node *node, tn_value *value) {
    const tn_field_record *field = reader->site.field;
    if (tn_is_none(node)) {
        return field->type == TN_ENTITY || field->flags & TN_FIELD_OPTIONAL || reader->edit->is_restoring ||
               refuse_field(reader, TN_WRONG_TYPE, "cannot be none; to allow that, declare it with `= none`");
    }
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    const char *name = tn_node_text(node);
    if (field->type == TN_ASSET) return read_asset(reader, name, &value->asset);
    if (field->type == TN_ENTITY) return read_entity(reader, name, &value->entity);
    return passes(reader, tn_parse_ref(reader->edit->knowledge, reader->site, name, value, &reader->objection));
}

static bool read_text(reading *reader, const tn_node *node, tn_text *text) {
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    return tn_pool_text(&reader->edit->runtime->pool, tn_node_text(node), text) || tn_edit_exhausted(reader->edit);
}

// ---- Lists and records ----

// Gives a field that `map` leaves out the value of the field that its default names.
static bool follow_default(tn_editing *edit, tn_site site, const tn_node *map, uint8_t *record, int depth) {
    const tn_field_record *field = site.field;
    if (!field->default_field.id || depth > MOST_DEFAULTS_FOLLOWED || tn_node_find(map, tn_field_name(edit, field)))
        return true;
    tn_site source = site;
    source.field = tn_find_field(edit->knowledge, site.shape, tn_catalog_text(site.catalog, field->default_field));
    if (!source.field || !tn_is_numeric(source.field->type) || !tn_is_numeric(field->type)) return true;
    if (!follow_default(edit, source, map, record, depth + 1)) return false;
    reading reader = {.edit = edit, .site = site};
    tn_value value = tn_read_value(source.field, record + source.field->offset);
    double number = source.field->type == TN_INTEGER ? (double)value.integer : value.number;
    if (source.field->type != field->type &&
        !passes(&reader, tn_convert_number(site, number, &value, &reader.objection)))
        return false;
    if (!passes(&reader, tn_check_bounds(site, value, &reader.objection))) return false;
    tn_write_value(field, record + field->offset, value);
    return true;
}

static bool read_record(reading *reader, const tn_node *map, uint8_t *at) {
    tn_editing *edit = reader->edit;
    tn_shape shape = reader->site.field->record;
    const tn_shape_record *record = tn_shape_record_of(edit->knowledge, shape);
    if (map->kind != TN_NODE_MAP) return refuse_type(reader, map);
    memcpy(at, tn_shape_defaults(edit->knowledge, shape), record->size);
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        const tn_field_record *field = tn_need_field(edit, shape, tn_node_text(tn_node_key(map, i)));
        tn_site site = {reader->site.catalog, shape, field};
        if (!field || !tn_read_field(edit, reader->realm, site, tn_node_value(map, i), at + field->offset))
            return false;
    }
    for (uint32_t i = 0; i < record->fields.count; i++) {
        const tn_field_record *field = &reader->site.catalog->fields.items[record->fields.first + i];
        if (!(field->flags & TN_FIELD_REQUIRED) || tn_node_find(map, tn_field_name(edit, field))) continue;
        return tn_refuse_edit(edit, TN_MISSING_FIELD, "this item of %s needs a value for '%s'",
                              tn_shape_name(edit->knowledge, shape), tn_field_name(edit, field));
    }
    for (uint32_t i = 0; i < record->fields.count; i++) {
        tn_site site = {reader->site.catalog, shape, &reader->site.catalog->fields.items[record->fields.first + i]};
        if (!follow_default(edit, site, map, at, 0)) return false;
    }
    return true;
}

// Where a list's items are to go: in the field itself, or in the pool. NULL after a failure.
static uint8_t *room_for_items(reading *reader, uint32_t count, uint32_t item_size, uint8_t *at) {
    const tn_field_record *field = reader->site.field;
    memset(at, 0, field->size);
    if (field->type == TN_BOUNDED && count > field->capacity) {
        char complaint[80];
        (void)snprintf(complaint, sizeof complaint, "has a capacity of %u, and would hold %u items", field->capacity,
                       count);
        refuse_field(reader, TN_OUT_OF_RANGE, complaint);
        return NULL;
    }
    if (field->type == TN_BOUNDED) {
        memcpy(at, &count, sizeof count);
        return at + tn_bounded_items_offset(reader->site.catalog, field);
    }
    tn_value value = {0};
    void *items = at;
    if (count && !tn_pool_list(&reader->edit->runtime->pool, (tn_slice){NULL, count, item_size}, &value.list, &items)) {
        tn_edit_exhausted(reader->edit);
        return NULL;
    }
    tn_write_value(field, at, value);
    return items;
}

static bool read_items(reading *reader, const tn_node *node, uint8_t *at) {
    const tn_node *list = tn_cell_as_list(&reader->edit->document, node);
    if (!list) return false;
    if (list->kind != TN_NODE_LIST) return refuse_type(reader, node);
    tn_site site = reader->site;
    site.field = &site.catalog->fields.items[site.field->item];
    uint8_t *items = room_for_items(reader, tn_node_count(list), site.field->size, at);
    for (uint32_t i = 0; items && i < tn_node_count(list); i++) {
        uint8_t *item = items + (size_t)i * site.field->size;
        if (!tn_read_field(reader->edit, reader->realm, site, tn_node_item(list, i), item)) return false;
    }
    return items != NULL;
}

bool tn_read_field(tn_editing *edit, tn_realm *realm, tn_site site, const tn_node *node, void *at) {
    reading reader = {.edit = edit, .realm = realm, .site = site};
    tn_value value = {.axes = {0}};
    bool is_sound;
    switch (site.field->type) {
    case TN_RECORD: return read_record(&reader, node, at);
    case TN_LIST:
    case TN_BOUNDED: return read_items(&reader, node, at);
    case TN_TEXT: is_sound = read_text(&reader, node, &value.text); break;
    case TN_VECTOR: is_sound = read_axes(&reader, node, &value); break;
    case TN_REF:
    case TN_ASSET:
    case TN_ENTITY: is_sound = read_name(&reader, node, &value); break;
    default: is_sound = read_scalar(&reader, node, &value);
    }
    is_sound = is_sound && (edit->is_restoring || passes(&reader, tn_check_bounds(site, value, &reader.objection)));
    if (is_sound) tn_write_value(site.field, at, value);
    return is_sound;
}
