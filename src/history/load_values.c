// Reading an image's shapes and values, and fitting them to the present content.
#include "base/hash.h"
#include "loading.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FIELD_DEPTH = 200 };

bool tn_load_has_room(tn_loading *loading, bool succeeded) {
    if (succeeded) return true;
    if (loading->status != TN_OUT_OF_MEMORY)
        loading->status = tn_report_on(loading->runtime, loading->desc->path, TN_ERROR, TN_OUT_OF_MEMORY,
                                       "memory ran out while the game's state was read");
    loading->in = (tn_decoder){.damaged = true};
    return false;
}

void *tn_load_scratch(tn_loading *loading, size_t size) {
    void *block = tn_arena_allocate(&loading->arena, tn_align_up(size + 1, TN_MOST_ALIGNMENT));
    tn_load_has_room(loading, block);
    return block;
}

void tn_note_loss(tn_loading *loading, const char *format, ...) {
    if (loading->in_earnest || loading->is_quiet || loading->in.damaged) return;
    char what[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    uint64_t hash = tn_hash_string(what);
    if (tn_map_get(&loading->losses, hash) ||
        !tn_load_has_room(loading, tn_map_put(loading->runtime->allocator, &loading->losses, hash, 1)))
        return;
    if (loading->desc->drop_missing) {
        tn_report_on(loading->runtime, loading->desc->path, TN_WARNING, TN_NO_PLACE, "%s, so it is dropped", what);
    } else {
        loading->status = tn_report_on(loading->runtime, loading->desc->path, TN_ERROR, TN_NO_PLACE,
                                       "%s; to load the rest, use --drop-missing", what);
    }
}

// ---- Names ----

void tn_load_strings(tn_loading *loading) {
    uint32_t count = tn_decode_count(&loading->in);
    loading->strings = tn_load_scratch(loading, ((size_t)count + 1) * sizeof *loading->strings);
    if (!loading->strings) return;
    loading->string_count = count;
    loading->strings[0].text = "";
    for (uint32_t i = 0; i < count; i++) loading->strings[i].text = tn_decode_string(&loading->in);
}

tn_saved_string *tn_load_string(tn_loading *loading) {
    return &loading->strings[tn_decode_below(&loading->in, loading->string_count)];
}

tn_being tn_being_now(tn_loading *loading, tn_saved_string *name) {
    if (name->is_looked_up || !*name->text) return name->being;
    name->is_looked_up = true;
    name->being = tn_find_being(loading->runtime->knowledge, name->text);
    if (!name->being.id) name->being.id = tn_map_get(&loading->renamed_beings, tn_hash_string(name->text));
    return name->being;
}

static void index_names(tn_loading *loading) {
    const tn_catalog *catalog = loading->catalog;
    const tn_allocator *allocator = loading->runtime->allocator;
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        tn_range was = catalog->beings.items[id].was;
        for (uint32_t i = 0; i < was.count; i++) {
            uint64_t hash = tn_hash_string(tn_catalog_text(catalog, (tn_text){catalog->indexes.items[was.first + i]}));
            tn_load_has_room(loading, tn_map_put(allocator, &loading->renamed_beings, hash, id));
        }
    }
    for (uint32_t id = 1; id < catalog->assets.count; id++) {
        uint64_t path = tn_hash_string(tn_catalog_text(catalog, catalog->assets.items[id].path));
        uint64_t package =
            tn_hash_string(tn_catalog_text(catalog, catalog->packages.items[catalog->assets.items[id].package].name));
        tn_load_has_room(loading, tn_map_put(allocator, &loading->assets, path, id) &&
                                      tn_map_put(allocator, &loading->assets, tn_hash_mix(path, package), id));
    }
}

// ---- Shapes ----

static void read_parts(tn_loading *loading, tn_saved_field *whole, uint32_t count, int depth) {
    loading->in.damaged |= depth > MOST_FIELD_DEPTH;
    whole->parts = loading->in.damaged ? NULL : tn_load_scratch(loading, count * sizeof *whole->parts);
    for (; whole->parts && whole->part_count < count && !loading->in.damaged; whole->part_count++) {
        tn_saved_field *field = &whole->parts[whole->part_count];
        field->name = tn_load_string(loading)->text;
        field->type = tn_decode_below(&loading->in, TN_RECORD + 1);
        field->axes = field->type == TN_VECTOR ? tn_decode_below(&loading->in, 5) : 1;
        loading->in.damaged |= !field->axes;
        if (field->type == TN_LIST || field->type == TN_BOUNDED) read_parts(loading, field, 1, depth + 1);
        if (field->type == TN_RECORD) read_parts(loading, field, tn_decode_count(&loading->in), depth + 1);
    }
}

static void match_fields(const tn_catalog *catalog, tn_saved_field *whole, tn_shape shape);

static bool match_type(const tn_catalog *catalog, tn_saved_field *saved, const tn_field_record *now) {
    bool fits = saved->type == now->type || (saved->type == TN_INTEGER && now->type == TN_NUMBER) ||
                (saved->type == TN_WORD && now->type == TN_TEXT);
    if (saved->type == TN_VECTOR) fits = fits && saved->axes <= tn_axis_count(now);
    if (saved->type == TN_RECORD && fits) match_fields(catalog, saved, now->record);
    if (saved->type == TN_LIST || saved->type == TN_BOUNDED) {
        fits = (now->type == TN_LIST || now->type == TN_BOUNDED) &&
               match_type(catalog, saved->parts, &catalog->fields.items[now->item]);
    }
    saved->now = fits ? now : NULL;
    return fits;
}

static void match_fields(const tn_catalog *catalog, tn_saved_field *whole, tn_shape shape) {
    tn_range fields = catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < whole->part_count; i++) {
        tn_saved_field *saved = &whole->parts[i];
        const tn_field_record *found = NULL;
        for (const tn_field_record *field = catalog->fields.items + fields.first;
             fields.count && field < catalog->fields.items + fields.first + fields.count; field++) {
            if (strcmp(tn_catalog_text(catalog, field->name), saved->name) == 0 ||
                (!found && tn_was_called(catalog, field->was, saved->name, strlen(saved->name))))
                found = field;
        }
        saved->changed_type = found && !match_type(catalog, saved, found);
    }
}

// A held shape, such as "Pace@1", follows its aspect's name.
static tn_shape shape_now(tn_loading *loading, const char *name) {
    const tn_knowledge *knowledge = loading->runtime->knowledge;
    tn_shape shape = tn_find_shape(knowledge, name);
    size_t length = strcspn(name, "@");
    for (tn_shape each = {1}; !shape.id && each.id < loading->catalog->shapes.count; each.id++) {
        if (!tn_was_called(loading->catalog, loading->catalog->shapes.items[each.id].was, name, length)) continue;
        tn_buffer renamed = {.allocator = loading->runtime->allocator};
        tn_put_format(&renamed, "%s%s", tn_shape_name(knowledge, each), name + length);
        shape = tn_find_shape(knowledge, tn_buffer_text(&renamed));
        tn_load_has_room(loading, !tn_buffer_finish(&renamed));
    }
    return shape;
}

void tn_load_shapes(tn_loading *loading) {
    index_names(loading);
    uint32_t count = tn_decode_count(&loading->in);
    loading->shapes = tn_load_scratch(loading, ((size_t)count + 1) * sizeof *loading->shapes);
    for (; loading->shapes && loading->shape_count < count && !loading->in.damaged; loading->shape_count++) {
        tn_saved_shape *shape = &loading->shapes[loading->shape_count];
        shape->whole.name = tn_load_string(loading)->text;
        shape->kind = tn_decode_below(&loading->in, TN_ITEM + 1);
        read_parts(loading, &shape->whole, tn_decode_count(&loading->in), 0);
        shape->now = loading->in.damaged ? (tn_shape){0} : shape_now(loading, shape->whole.name);
        uint32_t kind = loading->catalog->shapes.items[shape->now.id].kind;
        if (kind != shape->kind && (kind > TN_COMPONENT || shape->kind > TN_COMPONENT)) shape->now.id = 0;
        if (shape->now.id) match_fields(loading->catalog, &shape->whole, shape->now);
    }
    count = tn_decode_count(&loading->in);
    loading->designs = tn_load_scratch(loading, ((size_t)count + 1) * sizeof *loading->designs);
    for (; loading->designs && loading->design_count < count && !loading->in.damaged; loading->design_count++) {
        tn_indexes *design = &loading->designs[loading->design_count];
        uint32_t parts = tn_decode_count(&loading->in);
        design->items = tn_load_scratch(loading, parts * sizeof *design->items);
        while (design->items && design->count < parts)
            design->items[design->count++] = tn_decode_below(&loading->in, loading->shape_count);
    }
}

const tn_saved_shape *tn_load_shape(tn_loading *loading, tn_shape_kind first, tn_shape_kind last) {
    const tn_saved_shape *shape = &loading->shapes[tn_decode_below(&loading->in, loading->shape_count)];
    loading->in.damaged |= shape->kind < first || shape->kind > last;
    return shape;
}

// ---- Values ----

tn_entity tn_load_entity(tn_loading *loading) {
    tn_entity entity = {tn_decode(&loading->in)};
    uint32_t mark = entity.bits >> TN_SLOT_BITS_ & TN_MARK_MASK;
    if (!entity.bits || mark >= loading->realm_count) return entity;
    if (!loading->realms[mark]) return (tn_entity){0};
    return (tn_entity){entity.bits ^ (uint64_t)(mark ^ loading->realms[mark]->mark) << TN_SLOT_BITS_};
}

// Where a value is, for messages.
typedef struct whereabouts {
    const char *shape, *field;
} whereabouts;

static bool read_word(tn_loading *loading, const tn_field_record *now, const char *word, tn_value *value,
                      whereabouts at) {
    for (value->word = 0; value->word < (int32_t)now->words.count; value->word++) {
        if (strcmp(tn_word_in(loading->catalog, now, value->word), word) == 0) return true;
    }
    value->word = -1; // play had put no word there
    if (*word)
        tn_note_loss(loading, "%s.%s was saved as '%s', which is not one of its words now", at.shape, at.field, word);
    return !*word;
}

static bool read_name(tn_loading *loading, const tn_saved_field *saved, tn_value *value, whereabouts at) {
    const tn_field_record *now = saved->now;
    tn_saved_string *name = tn_load_string(loading);
    const char *package = saved->type == TN_ASSET ? tn_load_string(loading)->text : NULL;
    if (!now) return false;
    if (now->type == TN_WORD) return read_word(loading, now, name->text, value, at);
    if (now->type == TN_TEXT)
        return loading->in_earnest &&
               tn_load_has_room(loading, tn_pool_text(&loading->runtime->pool, name->text, &value->text));
    if (!*name->text) return true;
    if (package) {
        value->asset.id =
            tn_map_get(&loading->assets, tn_hash_mix(tn_hash_string(name->text), tn_hash_string(package)));
        if (!value->asset.id) value->asset.id = tn_map_get(&loading->assets, tn_hash_string(name->text));
        if (!value->asset.id)
            tn_note_loss(loading, "%s.%s was saved as the asset '%s', which no content uses now", at.shape, at.field,
                         name->text);
        return value->asset.id;
    }
    value->being = tn_being_now(loading, name);
    if (!value->being.id)
        tn_note_loss(loading, "%s.%s was saved as the being '%s', which is gone", at.shape, at.field, name->text);
    return value->being.id;
}

// Returns whether there is a value to write.
static bool read_scalar(tn_loading *loading, const tn_saved_field *saved, tn_value *value, whereabouts at) {
    const tn_field_record *now = saved->now;
    switch (saved->type) {
    case TN_FLAG: value->flag = tn_decode(&loading->in); break;
    case TN_ENTITY: value->entity = tn_load_entity(loading); break;
    case TN_NUMBER:
    case TN_VECTOR:
        for (uint32_t i = 0; i < saved->axes; i++) value->axes[i] = tn_decode_float(&loading->in);
        break;
    case TN_INTEGER: {
        int64_t integer = tn_decode_signed(&loading->in);
        if (now && now->type == TN_NUMBER) value->number = (float)integer;
        if (!now || now->type == TN_NUMBER) break;
        value->integer = integer;
        if (now->size == sizeof integer || (integer >= INT32_MIN && integer <= INT32_MAX)) break;
        tn_note_loss(loading, "%s.%s was saved with a value that is too large for it now", at.shape, at.field);
        return false;
    }
    default: return read_name(loading, saved, value, at);
    }
    return now;
}

static void read_field(tn_loading *loading, const tn_saved_field *saved, uint8_t *to, whereabouts at);

static void read_list(tn_loading *loading, const tn_saved_field *saved, uint8_t *to, whereabouts at) {
    const tn_field_record *now = saved->now;
    uint32_t count = tn_decode_count(&loading->in);
    uint32_t kept = now && now->type == TN_BOUNDED && count > now->capacity ? now->capacity : count;
    if (kept < count)
        tn_note_loss(loading, "%s.%s was saved with more items than its capacity of %u now", at.shape, at.field, kept);
    const tn_field_record *item = to ? &loading->catalog->fields.items[now->item] : NULL;
    void *items = NULL;
    if (to) memset(to, 0, now->size);
    if (to && now->type == TN_BOUNDED) {
        memcpy(to, &kept, sizeof kept);
        items = to + tn_bounded_items_offset(loading->catalog, now);
    } else if (to && count) {
        tn_list list = {0};
        tn_load_has_room(loading,
                         tn_pool_list(&loading->runtime->pool, (tn_slice){NULL, count, item->size}, &list, &items));
        memcpy(to, &list, sizeof list);
    }
    for (size_t i = 0; i < count && !loading->in.damaged; i++) {
        uint8_t *place = items && i < kept ? (uint8_t *)items + i * item->size : NULL;
        if (place && item->type == TN_RECORD)
            memcpy(place, tn_shape_defaults(loading->runtime->knowledge, item->record), item->size);
        read_field(loading, saved->parts, place, at);
    }
}

static void read_member(tn_loading *loading, const tn_saved_field *saved, uint8_t *whole, const char *shape) {
    if (!saved->now)
        tn_note_loss(loading, "%s.%s was saved, and %s", shape, saved->name,
                     saved->changed_type ? "cannot be converted to the type that it has now"
                                         : "there is no such field now");
    bool was_quiet = loading->is_quiet;
    loading->is_quiet |= !saved->now;
    read_field(loading, saved, whole && saved->now ? whole + saved->now->offset : NULL,
               (whereabouts){shape, saved->name});
    loading->is_quiet = was_quiet;
}

// `to` is the field's own address, or NULL.
static void read_field(tn_loading *loading, const tn_saved_field *saved, uint8_t *to, whereabouts at) {
    tn_value value;
    memset(&value, 0, sizeof value);
    if (saved->type == TN_LIST || saved->type == TN_BOUNDED) {
        read_list(loading, saved, to, at);
    } else if (saved->type == TN_RECORD) {
        (void)tn_decode(&loading->in);
        const char *name = saved->now ? tn_shape_name(loading->runtime->knowledge, saved->now->record) : at.shape;
        for (uint32_t i = 0; i < saved->part_count && !loading->in.damaged; i++)
            read_member(loading, &saved->parts[i], to, name);
    } else if (read_scalar(loading, saved, &value, at) && to) {
        tn_write_value(saved->now, to, value);
    }
}

static void forget_link(tn_loading *loading, tn_shape shape, const tn_field_record *field) {
    for (uint32_t i = loading->links.count; i-- > loading->first_link;) {
        tn_owed_link *link = &loading->links.items[i];
        if (link->shape.id == shape.id && link->field == field) *link = loading->links.items[--loading->links.count];
    }
}

void tn_load_value(tn_loading *loading, const tn_saved_shape *shape, uint8_t *to, const tn_design *design) {
    const tn_knowledge *knowledge = loading->runtime->knowledge;
    bool was_quiet = loading->is_quiet;
    // What an agent holds for its state's exit is only a copy, and the aspect itself reports any loss.
    bool is_held = strchr(shape->whole.name, '@') != NULL;
    if (!shape->now.id && !design && !is_held)
        tn_note_loss(loading, "the %s %s was saved, and there is none now", tn_kind_name((tn_shape_kind)shape->kind),
                     shape->whole.name);
    for (uint32_t i = 0; i < shape->whole.part_count && !loading->in.damaged; i++) {
        const tn_saved_field *field = &shape->whole.parts[i];
        bool was_designed = design && tn_decode(&loading->in);
        bool follows_design =
            was_designed && field->now &&
            (shape->kind == TN_RESOURCE || tn_designed_field(knowledge, *design, shape->now, field->now));
        loading->is_quiet = was_quiet || was_designed || is_held || !shape->now.id;
        if (to && !follows_design) forget_link(loading, shape->now, field->now);
        read_member(loading, field, follows_design ? NULL : to, shape->whole.name);
    }
    loading->is_quiet = was_quiet;
}
