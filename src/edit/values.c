// Reading what was typed as the value of a live field, with the bake's own checks and messages.
#include "editing.h"

#include "bake/common/phrases.h"
#include "knowledge/content_format.h"
#include "knowledge/entries.h"
#include "names/normal_form.h"

#include <math.h>

typedef struct reading {
    tn_editing *edit;
    tn_runner *runner;
    tn_site site;
    bool is_new; // it is in an item or an entry that is being made
    // In a map, the reading of what holds this, and this one's key or name there. An item has its list's.
    const struct reading *holder;
    const char *part;
    tn_objection objection;
} reading;

static bool read_value(reading *reader, const tn_node *node, uint8_t *at);

// "Bag.stats.luck", where the catalog has only "Bag.stats.value".
static tn_wording name_of(const reading *reader) {
    const tn_editing *edit = reader->edit;
    tn_wording name;
    (void)snprintf(name.text, sizeof name.text, "%.118s.%.80s",
                   reader->holder ? name_of(reader->holder).text : tn_shape_name(edit->knowledge, reader->site.shape),
                   reader->holder ? reader->part : tn_field_name(edit, reader->site.field));
    return name;
}

static bool refuse_field(reading *reader, tn_status status, const char *complaint) {
    return tn_refuse_edit(reader->edit, status, "%s %s", name_of(reader).text, complaint);
}

static bool passes(reading *reader, tn_status status) {
    if (!status) return true;
    const char *message = reader->objection.message;
    const tn_wording in_catalog = name_of(&(reading){.edit = reader->edit, .site = reader->site});
    size_t length = strlen(in_catalog.text);
    if (strncmp(message, in_catalog.text, length) == 0 && message[length] == ' ')
        return refuse_field(reader, status, message + length + 1);
    return tn_refuse_edit(reader->edit, status, "%s", message);
}

static bool refuse_type(reading *reader, const tn_node *node) {
    return passes(reader, tn_object_to_type(reader->site, tn_node_phrase(node).text, &reader->objection));
}

// For a field of the record that `outer` reads, or a key or a value of its map.
static reading reading_in(const reading *outer, tn_shape shape, const tn_field_record *field, const char *part) {
    return (reading){.edit = outer->edit,
                     .runner = outer->runner,
                     .site = {outer->site.catalog, shape, field},
                     .holder = outer->holder || tn_field_has(outer->site.field, TN_HAS_KEYS) ? outer : NULL,
                     .part = part};
}

// ---- Numbers, flags and words ----

// Play can leave these in a field, and undo has to put them back.
static bool read_overflow(const tn_field_record *field, const char *text, tn_value *value) {
    bool is_nan = strcmp(text, "nan") == 0;
    tn_any_number number = {.as.number = is_nan ? NAN : *text == '-' ? -INFINITY : INFINITY};
    return (is_nan || strcmp(text + (*text == '-'), "inf") == 0) &&
           tn_type_of(field)->from_number(number, value) == TN_PARSED;
}

static bool read_scalar(reading *reader, const tn_node *node, tn_value *value) {
    if (reader->edit->is_restoring && node->kind == TN_NODE_NULL) return true;
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    tn_spelled_number spelled = {.text = node->spelling->text, .length = node->spelling->length};
    if (tn_field_has(reader->site.field, TN_HAS_BOUNDS)) {
        if (reader->edit->is_restoring && read_overflow(reader->site.field, spelled.text, value)) return true;
        tn_spell_number(node, &spelled);
    }
    if (spelled.doubt) {
        return tn_refuse_edit(reader->edit, TN_AMBIGUOUS_VALUE, "%s %s", tn_node_phrase(node).text, spelled.doubt);
    }
    return passes(reader, tn_parse_scalar(reader->site, spelled.text, spelled.length, value, &reader->objection));
}

static bool read_axes(reading *reader, const tn_node *node, tn_value *value) {
    if (tn_means_colour(reader->site.field, tn_node_text(node)))
        return passes(reader, tn_parse_colour_axes(reader->site, tn_node_text(node), value, &reader->objection));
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
    for (asset->id = 1; asset->id < catalog->assets.count; asset->id++) {
        const char *known = tn_catalog_text(catalog, catalog->assets.items[asset->id].path);
        if (tn_same_normal_form(&reader->edit->document, tn_piece_of(known), tn_piece_of(path))) return true;
    }
    return tn_refuse_edit(reader->edit, TN_MISSING_ASSET, "no content uses an asset '%.200s'%s", path,
                          tn_suggestion_text(&suggestion));
}

static bool read_entity(reading *reader, const char *word, tn_entity *entity) {
    tn_target target = tn_find_target(reader->edit, word);
    *entity = target.entity;
    if (reader->edit->is_restoring) return true;
    return tn_need_target(reader->edit, word, &target) &&
           (target.runner == reader->runner ||
            refuse_field(reader, TN_FOREIGN_HANDLE, "takes an entity of its own world"));
}

static bool read_name(reading *reader, const tn_node *node, tn_value *value) {
    const tn_field_record *field = reader->site.field;
    if (tn_is_none(node)) {
        return tn_field_has(field, TN_IS_ENTITY) || field->flags & TN_FIELD_OPTIONAL || reader->edit->is_restoring ||
               refuse_field(reader, TN_WRONG_TYPE, "cannot be none; to allow that, declare it with `= none`");
    }
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    const char *name = tn_node_text(node);
    if (field->type == TN_ASSET) return read_asset(reader, tn_node_as_written(node), &value->asset);
    if (tn_field_has(field, TN_IS_ENTITY)) return read_entity(reader, name, &value->entity);
    return passes(reader, tn_parse_ref(reader->edit->knowledge, reader->site, name, value, &reader->objection));
}

static bool read_text(reading *reader, const tn_node *node, tn_text *text) {
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    const tn_catalog *catalog = reader->site.catalog;
    const char *written = tn_node_as_written(node);
    if (written != tn_node_text(node) && catalog->packages.count) {
        tn_text package = catalog->packages.items[catalog->shapes.items[reader->site.shape.id].package].name;
        const char *field = tn_field_name(reader->edit, reader->site.field);
        if (tn_text_field_holds_name(tn_catalog_text(catalog, package), field)) written = tn_node_text(node);
    }
    return tn_pool_text(&reader->edit->runtime->pool, written, text) || tn_edit_exhausted(reader->edit);
}

static bool read_characters(reading *reader, const tn_node *node, uint8_t *at) {
    if (node->kind != TN_NODE_SCALAR) return refuse_type(reader, node);
    size_t length = strlen(tn_node_as_written(node));
    bool was_full = reader->edit->is_restoring && length == reader->site.field->size;
    if (!was_full && !passes(reader, tn_check_characters(reader->site, length, &reader->objection))) return false;
    tn_write_characters(reader->site.field, at, tn_node_as_written(node), length);
    return true;
}

// ---- Lists, records and maps ----

typedef struct typed_record {
    tn_editing *edit;
    const tn_node *map;           // of the fields that were typed
    const tn_field_record *field; // or the one that a path named
} typed_record;

static bool is_in_record(void *user, const tn_field_record *field) {
    const typed_record *record = user;
    return field == record->field || tn_node_find(record->map, tn_field_name(record->edit, field));
}

static void refuse_in_record(void *user, const tn_refusal *refusal) {
    const typed_record *record = user;
    tn_refuse_edit(record->edit, refusal->status, "%s", refusal->objection.message);
}

// `before` is NULL for a record that is new.
static bool fill_record(typed_record typed, tn_shape shape, uint8_t *at, const uint8_t *before) {
    return tn_fill_defaults(&(tn_assignment){.catalog = &typed.edit->knowledge->catalog,
                                             .shape = shape,
                                             .value = at,
                                             .before = before,
                                             .is_bounded = true,
                                             .is_given = is_in_record,
                                             .refuse = refuse_in_record,
                                             .user = &typed});
}

static uint8_t *copy_of(tn_editing *edit, const void *bytes, size_t size) {
    uint8_t *copy = tn_arena_copy(&edit->document.arena, bytes, size);
    if (!copy) tn_edit_exhausted(edit);
    return copy;
}

// A record that is there already changes field by field. A new one holds its defaults, and needs its required fields.
static bool read_record(reading *reader, const tn_node *node, uint8_t *at) {
    tn_editing *edit = reader->edit;
    tn_shape shape = reader->site.field->record;
    const tn_shape_record *record = tn_shape_record_of(edit->knowledge, shape);
    const tn_node *map = tn_cell_as_map(&edit->document, node);
    if (!map) return false;
    if (map->kind != TN_NODE_MAP) return refuse_type(reader, map);
    const uint8_t *before = reader->is_new ? NULL : copy_of(edit, at, record->size);
    for (uint32_t i = 0; i < tn_node_count(map) && !edit->status; i++) {
        const tn_field_record *field = tn_need_field(edit, shape, tn_node_text(tn_node_key(map, i)));
        reading part = reading_in(reader, shape, field, tn_node_text(tn_node_key(map, i)));
        part.is_new = field && reader->is_new && field->flags & TN_FIELD_REQUIRED;
        if (!field || !read_value(&part, tn_node_value(map, i), at + field->offset)) return false;
    }
    for (uint32_t i = 0; reader->is_new && i < record->fields.count; i++) {
        const tn_field_record *field = &reader->site.catalog->fields.items[record->fields.first + i];
        if (!(field->flags & TN_FIELD_REQUIRED) || tn_node_find(map, tn_field_name(edit, field))) continue;
        return tn_refuse_edit(edit, TN_MISSING_FIELD, "this %s needs a value for '%s'",
                              tn_shape_name(edit->knowledge, shape), tn_field_name(edit, field));
    }
    return !edit->status && fill_record((typed_record){edit, map, NULL}, shape, at, before);
}

// Reads an item, or a part of an entry.
static bool read_new(reading reader, const tn_node *node, uint8_t *at) {
    const tn_field_record *field = reader.site.field;
    reader.is_new = true;
    if (tn_field_has(field, TN_HAS_FIELDS))
        memcpy(at, tn_shape_defaults(reader.edit->knowledge, field->record), field->size);
    return read_value(&reader, node, at);
}

// Where a list's items are to go: in the field itself, or in the pool. NULL after a failure.
static uint8_t *room_for_items(reading *reader, uint32_t count, uint32_t item_size, uint8_t *at) {
    const tn_field_record *field = reader->site.field;
    memset(at, 0, field->size);
    if (!tn_has_room_for(field, count)) {
        char complaint[80];
        (void)snprintf(complaint, sizeof complaint, "has a capacity of %u, and would hold %u items", field->capacity,
                       count);
        refuse_field(reader, TN_OUT_OF_RANGE, complaint);
        return NULL;
    }
    if (tn_type_of(field)->place_items) return tn_place_items(reader->site.catalog, field, at, count);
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
    const tn_field_record *field = &reader->site.catalog->fields.items[reader->site.field->item];
    reading each = *reader;
    each.site.field = field;
    uint8_t *items = room_for_items(reader, tn_node_count(list), field->size, at);
    for (uint32_t i = 0; items && i < tn_node_count(list); i++) {
        if (!read_new(each, tn_node_item(list, i), items + (size_t)i * field->size)) return false;
    }
    return items != NULL;
}

// The records in an array keep their handles into the engine.
static bool read_array(reading *reader, const tn_node *node, uint8_t *at) {
    uint8_t *items = tn_arena_allocate(&reader->edit->document.arena, reader->site.field->size);
    if (!items) return tn_edit_exhausted(reader->edit);
    if (!read_items(reader, node, items)) return false;
    tn_copy_described(reader->site.catalog, reader->site.field, at, items);
    return true;
}

static bool put_entries(reading *reader, tn_list map, tn_slice entries, uint8_t *at) {
    const tn_field_record *key = tn_entry_fields_of(reader->site.catalog, reader->site.field).key;
    if (!tn_pool_put_entries(&reader->edit->runtime->pool, key, &map, entries)) return tn_edit_exhausted(reader->edit);
    memcpy(at, &map, sizeof map);
    return true;
}

// Play may make a key that content cannot, and an undo must bring it back.
static bool read_key(reading *reader, const tn_node *node, uint8_t *entry) {
    tn_entry_fields fields = tn_entry_fields_of(reader->site.catalog, reader->site.field);
    if (*tn_node_text(node) == '$' && !reader->edit->is_restoring)
        return refuse_field(reader, TN_BAD_OPERATOR, "takes no key that starts with $");
    return read_new(reading_in(reader, fields.shape, fields.key, "key"), node, entry + fields.key->offset);
}

// The map is replaced whole, so that a key can be taken out of what the inspector shows.
static bool read_entries(reading *reader, const tn_node *node, uint8_t *at) {
    tn_editing *edit = reader->edit;
    const tn_node *map = tn_cell_as_map(&edit->document, node);
    if (!map) return false;
    if (map->kind != TN_NODE_MAP) return refuse_type(reader, node);
    tn_entry_fields fields = tn_entry_fields_of(reader->site.catalog, reader->site.field);
    uint32_t count = tn_node_count(map);
    uint8_t *entries = tn_arena_allocate(&edit->document.arena, (size_t)count * fields.size + 1);
    if (!entries) return tn_edit_exhausted(edit);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *entry = entries + (size_t)i * fields.size;
        if (!read_key(reader, tn_node_key(map, i), entry) ||
            !read_new(reading_in(reader, fields.shape, fields.value, tn_node_text(tn_node_key(map, i))),
                      tn_node_value(map, i), entry + fields.value->offset))
            return false;
    }
    return put_entries(reader, (tn_list){0}, (tn_slice){entries, count, fields.size}, at) &&
           (tn_items_in(&edit->runtime->pool.dictionary, reader->site.field, at).count == count ||
            refuse_field(reader, TN_DUPLICATE_KEY, "was given one key twice"));
}

static bool read_value(reading *reader, const tn_node *node, uint8_t *at) {
    tn_site site = reader->site;
    tn_value value = {.axes = {0}};
    bool is_sound = false;
    switch ((tn_field_type)site.field->type) {
    case TN_RECORD: return read_record(reader, node, at);
    case TN_MAP: return read_entries(reader, node, at);
    case TN_LIST:
    case TN_BOUNDED: return read_items(reader, node, at);
    case TN_FIXED_ARRAY: return read_array(reader, node, at);
    case TN_CHARS: return read_characters(reader, node, at);
    case TN_TEXT: is_sound = read_text(reader, node, &value.text); break;
    case TN_VECTOR: is_sound = read_axes(reader, node, &value); break;
    case TN_REF:
    case TN_ASSET:
    case TN_LINK:
    case TN_ENTITY: is_sound = read_name(reader, node, &value); break;
    case TN_NUMBER:
    case TN_PRECISE:
    case TN_INTEGER:
    case TN_UNSIGNED:
    case TN_FLAG:
    case TN_WORD: is_sound = read_scalar(reader, node, &value); break;
    }
    is_sound =
        is_sound && (reader->edit->is_restoring || passes(reader, tn_check_bounds(site, value, &reader->objection)));
    if (is_sound) tn_write_value(site.field, at, value);
    return is_sound;
}

bool tn_read_field(tn_editing *edit, tn_runner *runner, tn_site site, const tn_node *node, void *at) {
    return read_value(&(reading){.edit = edit, .runner = runner, .site = site}, node, at);
}

// ---- Paths into records and maps ----

// The part that a path starts with.
typedef struct named_part {
    tn_site site;
    const char *name;
    const char *rest; // of the path, or NULL
    uint8_t *holder;  // a copy of the record, or of the entry
    bool is_there;    // an entry may not be
} named_part;

static bool find_part(reading *reader, const char *path, const uint8_t *at, named_part *part) {
    tn_editing *edit = reader->edit;
    const tn_field_record *whole = reader->site.field;
    if (tn_field_has(whole, TN_HAS_FIELDS)) {
        const char *rest = tn_split_path(edit, &path);
        tn_site site = {reader->site.catalog, whole->record, tn_need_field(edit, whole->record, path)};
        *part = (named_part){site, path, rest, copy_of(edit, at, whole->size), true};
        return site.field && part->holder;
    }
    if (!tn_field_has(whole, TN_HAS_KEYS)) {
        refuse_field(reader, TN_UNKNOWN_FIELD, "is no record or map, so no name can follow it");
        return false;
    }
    tn_entry_fields fields = tn_entry_fields_of(reader->site.catalog, whole);
    if (*path == '"' && !strchr(path + 1, '"')) {
        refuse_field(reader, TN_SYNTAX, "has a key with an open quote; put the quotes round the whole path");
        return false;
    }
    const char *rest = tn_field_has(fields.value, TN_HAS_FIELDS | TN_HAS_KEYS) ? tn_split_path(edit, &path) : NULL;
    uint8_t *entry = copy_of(edit, tn_shape_defaults(edit->knowledge, fields.shape), fields.size);
    tn_node key = {.kind = TN_NODE_SCALAR, .spelling = tn_spell_joined(&edit->document, path, strlen(path))};
    if (!entry || !key.spelling || !read_key(reader, &key, entry)) return false;
    const tn_dictionary *dictionary = &edit->runtime->pool.dictionary;
    const uint8_t *found =
        tn_find_entry(dictionary, fields.key, tn_items_in(dictionary, whole, at), entry + fields.key->offset, NULL);
    if (found) memcpy(entry, found, fields.size);
    *part = (named_part){{reader->site.catalog, fields.shape, fields.value}, path, rest, entry, found != NULL};
    return true;
}

static bool refuse_key(reading *reader, const char *path) {
    char complaint[120];
    (void)snprintf(complaint, sizeof complaint, "has no key '%.80s'", path);
    refuse_field(reader, TN_UNKNOWN_KEY, complaint);
    return false;
}

const uint8_t *tn_need_part(tn_editing *edit, tn_runner *runner, tn_site *site, const char *path, const uint8_t *at) {
    while (path) {
        reading reader = {.edit = edit, .runner = runner, .site = *site};
        named_part part;
        if (!find_part(&reader, path, at, &part) || !(part.is_there || refuse_key(&reader, path))) return NULL;
        *site = part.site;
        at = part.holder + site->field->offset;
        path = part.rest;
    }
    return at;
}

bool tn_name_parts(tn_editing *edit, tn_runner *runner, tn_site site, const char *path, const uint8_t *at,
                   tn_part_path *names) {
    for (bool is_entry = false; path && !is_entry && names->count < TN_MOST_PART_NAMES;) {
        named_part part;
        if (!find_part(&(reading){.edit = edit, .runner = runner, .site = site}, path, at, &part)) return false;
        is_entry = tn_field_has(site.field, TN_HAS_KEYS);
        const char *name = tn_field_name(edit, part.site.field);
        if (is_entry) {
            const tn_field_record *key = tn_entry_fields_of(site.catalog, site.field).key;
            tn_number_text *room = tn_arena_allocate(&edit->document.arena, sizeof *room);
            if (!room) return tn_edit_exhausted(edit);
            name = tn_key_name(&edit->runtime->pool.dictionary, key, part.holder, room);
            names->ends_in_text = key->type == TN_TEXT;
        }
        names->names[names->count++] = name;
        site = part.site;
        at = part.holder + site.field->offset;
        path = part.rest;
    }
    return true;
}

static bool is_removal(const tn_node *node) {
    return tn_node_is(node, "$remove") && !(node->flags & TN_NODE_QUOTED);
}

// In format 1, `$remove` is a text like any other for a field that can hold one.
static bool resets(const reading *reader, const tn_node *node) {
    const tn_field_record *field = reader->site.field;
    bool may_be_text = field->type == TN_TEXT || field->type == TN_LIST || field->type == TN_BOUNDED;
    return is_removal(node) &&
           (!may_be_text || tn_format_has(reader->site.catalog->game.format, TN_FORMAT_REMOVES_TEXTS));
}

// Gives a field its default, or the value of the field that it follows.
static bool reset(reading *reader, const uint8_t *initial, uint8_t *at) {
    tn_site site = reader->site;
    if (site.field->flags & TN_FIELD_REQUIRED)
        return refuse_field(reader, TN_BAD_OPERATOR, "has no default for $remove to bring back");
    if (!site.field->default_field.id) {
        memcpy(at, initial, site.field->size);
        return true;
    }
    const tn_field_record *named =
        tn_need_field(reader->edit, site.shape, tn_catalog_text(site.catalog, site.field->default_field));
    if (!named) return false;
    tn_value value = tn_read_value(named, at - site.field->offset + named->offset);
    bool is_sound = passes(reader, tn_convert_value(site, named, &value, &reader->objection)) &&
                    passes(reader, tn_check_bounds(site, value, &reader->objection));
    if (is_sound) tn_write_value(site.field, at, value);
    return is_sound;
}

// `initial` is the field's default, which the declaration of a record round it may have set.
static bool read_part(reading reader, const char *path, const tn_node *node, const uint8_t *initial, uint8_t *at) {
    tn_editing *edit = reader.edit;
    tn_site site = reader.site;
    if (tn_node_count(node) && node->kind == TN_NODE_MAP && *tn_node_text(tn_node_key(node, 0)) == '$' && !path &&
        !tn_field_has(site.field, TN_HAS_KEYS))
        return refuse_field(&reader, TN_WRONG_TYPE, "takes a value in an edit; operators are for content");
    if (!path) return resets(&reader, node) ? reset(&reader, initial, at) : read_value(&reader, node, at);
    named_part part;
    if (!find_part(&reader, path, at, &part)) return false;
    uint8_t *value = part.holder + part.site.field->offset;
    reading inner = reading_in(&reader, part.site.shape, part.site.field, part.name);
    if (tn_field_has(site.field, TN_HAS_FIELDS)) {
        bool is_read = read_part(inner, part.rest, node, initial + part.site.field->offset, value) &&
                       fill_record((typed_record){edit, NULL, part.site.field}, part.site.shape, part.holder, at);
        if (is_read) memcpy(at, part.holder, site.field->size);
        return is_read;
    }
    tn_entry_fields fields = tn_entry_fields_of(site.catalog, site.field);
    tn_list map = tn_read_value(site.field, at).list;
    if (!part.rest && is_removal(node)) {
        if (!part.is_there) return refuse_key(&reader, path);
        if (!tn_pool_drop_entry(&edit->runtime->pool, fields.key, &map, fields.size, part.holder + fields.key->offset))
            return tn_edit_exhausted(edit);
        memcpy(at, &map, sizeof map);
        return true;
    }
    if (part.rest && !part.is_there && fields.value->flags & TN_FIELD_REQUIRED) return refuse_key(&reader, path);
    initial = (const uint8_t *)tn_shape_defaults(edit->knowledge, fields.shape) + fields.value->offset;
    bool is_read =
        part.rest || part.is_there ? read_part(inner, part.rest, node, initial, value) : read_new(inner, node, value);
    return is_read && put_entries(&reader, map, (tn_slice){part.holder, 1, fields.size}, at);
}

bool tn_read_part(tn_editing *edit, tn_runner *runner, tn_site site, const char *path, const tn_node *node,
                  uint8_t *at) {
    const uint8_t *defaults = tn_shape_defaults(edit->knowledge, site.shape);
    return read_part((reading){.edit = edit, .runner = runner, .site = site}, path, node, defaults + site.field->offset,
                     at);
}
