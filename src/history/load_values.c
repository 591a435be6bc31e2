// Reading an image's shapes and values, and fitting them to the present content.
#include "base/hash.h"
#include "knowledge/entries.h"
#include "loading.h"

#include <stdio.h>
#include <string.h>

bool tn_load_has_room(tn_loading *loading, bool succeeded) {
    if (succeeded) return true;
    if (loading->status != TN_OUT_OF_MEMORY)
        loading->status = tn_report_on(loading->runtime, loading->desc->path, TN_ERROR, TN_OUT_OF_MEMORY,
                                       "memory ran out while the game's state was read");
    loading->in = (tn_decoder){.damaged = true};
    return false;
}

TN_PRINTF(2, 0) static void note_loss(void *user, const char *format, va_list arguments) {
    tn_loading *loading = user;
    if (loading->in_earnest || loading->values.is_quiet || loading->in.damaged) return;
    char what[400];
    (void)vsnprintf(what, sizeof what, format, arguments);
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

void tn_note_loss(tn_loading *loading, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_loss(loading, format, arguments);
    va_end(arguments);
}

// ---- What the rows of field types ask of the game ----

static void run_out_of_memory(void *user) {
    tn_load_has_room(user, false);
}

static tn_entity entity_now(void *user, tn_entity entity) {
    const tn_loading *loading = user;
    uint32_t mark = entity.bits >> TN_SLOT_BITS_ & TN_MARK_MASK;
    if (!entity.bits || !(loading->saved_marks >> mark & 1)) return entity;
    if (!loading->runners[mark]) return (tn_entity){0};
    return (tn_entity){entity.bits ^ (uint64_t)(mark ^ loading->runners[mark]->mark) << TN_SLOT_BITS_};
}

static bool make_text(void *user, const char *characters, tn_text *text) {
    tn_loading *loading = user;
    return loading->in_earnest && tn_load_has_room(loading, tn_pool_text(&loading->runtime->pool, characters, text));
}

static void *make_list(void *user, uint32_t count, uint32_t item_size, tn_list *list) {
    tn_loading *loading = user;
    void *items = NULL;
    tn_load_has_room(loading, tn_pool_list(&loading->runtime->pool, (tn_slice){NULL, count, item_size}, list, &items));
    return items;
}

void tn_load_strings(tn_loading *loading) {
    loading->values = (tn_value_loader){.knowledge = loading->runtime->knowledge,
                                        .dictionary = &loading->runtime->pool.dictionary,
                                        .in = &loading->in,
                                        .arena = &loading->arena,
                                        .user = loading,
                                        .out_of_memory = run_out_of_memory,
                                        .lose = note_loss,
                                        .entity_now = entity_now,
                                        .make_text = make_text,
                                        .make_list = make_list,
                                        .lacks_unsigned = loading->desc->format == 1};
    tn_begin_loading(&loading->values);
}

// ---- Shapes ----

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
    uint32_t count = tn_decode_count(&loading->in);
    loading->shapes = tn_load_scratch(&loading->values, ((size_t)count + 1) * sizeof *loading->shapes);
    for (; loading->shapes && loading->shape_count < count && !loading->in.damaged; loading->shape_count++) {
        tn_saved_shape *shape = &loading->shapes[loading->shape_count];
        shape->whole.name = tn_load_string(&loading->values)->text;
        shape->kind = tn_decode_below(&loading->in, TN_ITEM + 1);
        tn_load_description(&loading->values, &shape->whole);
        shape->now = loading->in.damaged ? (tn_shape){0} : shape_now(loading, shape->whole.name);
        uint32_t kind = loading->catalog->shapes.items[shape->now.id].kind;
        if (kind != shape->kind && (kind > TN_COMPONENT || shape->kind > TN_COMPONENT)) shape->now.id = 0;
        if (shape->now.id) tn_match_fields(loading->catalog, &shape->whole, shape->now);
    }
    count = tn_decode_count(&loading->in);
    loading->designs = tn_load_scratch(&loading->values, ((size_t)count + 1) * sizeof *loading->designs);
    for (; loading->designs && loading->design_count < count && !loading->in.damaged; loading->design_count++) {
        tn_indexes *design = &loading->designs[loading->design_count];
        uint32_t parts = tn_decode_count(&loading->in);
        design->items = tn_load_scratch(&loading->values, parts * sizeof *design->items);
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
    return entity_now(loading, (tn_entity){tn_decode(&loading->in)});
}

// The shape or the record whose fields are being read.
typedef struct holder {
    tn_shape shape;  // the outermost
    uint8_t *value;  // of that shape, or NULL to pass over it
    uint32_t offset; // of the record in it
    bool follows;    // what was as designed is no loss
    bool has_design; // and is in `value` already, as it is designed now
} holder;

static bool is_owed(const tn_owed_link *link, holder in, const tn_field_record *field) {
    uint32_t start = in.offset + field->offset;
    return link->shape.id == in.shape.id && link->offset >= start && link->offset < start + field->size;
}

static void forget_links(tn_loading *loading, holder in, const tn_field_record *field) {
    for (uint32_t i = loading->links.count; i-- > loading->first_link;) {
        tn_owed_link *link = &loading->links.items[i];
        if (is_owed(link, in, field)) *link = loading->links.items[--loading->links.count];
    }
}

static void load_whole(tn_loading *loading, holder in, const tn_saved_field *field, bool was_designed) {
    uint8_t *to = in.value && !(was_designed && in.has_design) ? in.value + in.offset : NULL;
    loading->values.is_quiet |= was_designed;
    if (to && field->now) forget_links(loading, in, field->now);
    if (field->now && field->now == loading->tile_of_image && !(was_designed && in.has_design)) {
        tn_load_tile_of_image(loading, field, to);
    } else {
        tn_load_member(&loading->values, field, to);
    }
}

void tn_change_entries(tn_loading *loading, const tn_field_record *map, uint8_t *at, tn_entry_changes changes) {
    if (!changes.put.id && !changes.dropped.id) return;
    tn_pool *pool = &loading->runtime->pool;
    tn_entry_fields fields = tn_entry_fields_of(loading->catalog, map);
    tn_list list = tn_read_value(map, at).list;
    tn_load_has_room(
        loading,
        tn_pool_drop_entries(pool, fields.key, &list, tn_list_in(&pool->dictionary, changes.dropped, fields.size)) &&
            tn_pool_put_entries(pool, fields.key, &list, tn_list_in(&pool->dictionary, changes.put, fields.size)));
    memcpy(at, &list, sizeof list);
}

static void load_changed_entries(tn_loading *loading, holder in, const tn_saved_field *map) {
    bool was_quiet = loading->values.is_quiet;
    tn_entry_changes changes = {{0}, {0}};
    load_whole(loading, in, map, in.follows);
    loading->values.is_quiet = was_quiet;
    tn_load_field(&loading->values, map, in.value ? (uint8_t *)&changes.put : NULL);
    loading->values.is_quiet = true;
    tn_load_field(&loading->values, map, in.value ? (uint8_t *)&changes.dropped : NULL);
    if (!in.value || loading->in.damaged) return;
    for (uint32_t i = loading->first_link; i < loading->links.count; i++) {
        if (!is_owed(&loading->links.items[i], in, map->now)) continue;
        loading->links.items[i].changes = changes;
        return;
    }
    tn_change_entries(loading, map->now, in.value + in.offset + map->now->offset, changes);
}

// A field that is new, and follows one that play changed, needs to know what that was designed as.
static uint8_t *keep_design(tn_loading *loading, const tn_saved_field *whole, tn_shape shape, const uint8_t *value) {
    if (!value || !whole->lacks_follower) return NULL;
    size_t size = loading->catalog->shapes.items[shape.id].size;
    uint8_t *designed = tn_allocate(loading->runtime->allocator, size);
    return tn_load_has_room(loading, designed) ? memcpy(designed, value, size) : NULL;
}

static void fill_new_fields(tn_loading *loading, const tn_saved_field *whole, tn_shape shape, uint8_t *value,
                            uint8_t *designed) {
    if (!designed) return;
    tn_fill_new_fields(&loading->values, *whole, shape, value, designed, loading->row);
    tn_release(loading->runtime->allocator, designed, loading->catalog->shapes.items[shape.id].size);
}

static tn_field_mark load_mark(tn_loading *loading) {
    return (tn_field_mark)tn_decode_below(&loading->in, TN_CHANGED_IN_PART + 1);
}

static void load_marked(tn_loading *loading, holder in, const tn_saved_field *field, tn_field_mark mark) {
    bool was_quiet = loading->values.is_quiet;
    if (mark == TN_CHANGED_IN_PART && !field->now) {
        tn_lose_field(&loading->values, field);
        loading->values.is_quiet = true;
        in.value = NULL;
    }
    if (mark != TN_CHANGED_IN_PART) {
        load_whole(loading, in, field, mark == TN_AS_DESIGNED && in.follows);
    } else if (tn_type_has(field->type, TN_HAS_KEYS)) {
        load_changed_entries(loading, in, field);
    } else {
        loading->in.damaged |= !tn_type_has(field->type, TN_HAS_FIELDS);
        tn_shape record = field->now ? field->now->record : (tn_shape){0};
        in.offset += field->now ? field->now->offset : 0;
        uint8_t *value = in.value ? in.value + in.offset : NULL;
        uint8_t *designed = keep_design(loading, field, record, value);
        for (uint32_t i = 0; i < field->part_count && !loading->in.damaged; i++)
            load_marked(loading, in, &field->parts[i], load_mark(loading));
        fill_new_fields(loading, field, record, value, designed);
    }
    loading->values.is_quiet = was_quiet;
}

// What an agent holds for its state's exit is only a copy, and the aspect itself reports any loss.
static bool is_held(const tn_saved_shape *shape) {
    return strchr(shape->whole.name, '@') != NULL;
}

void tn_lose_shape(tn_loading *loading, const tn_saved_shape *shape) {
    if (is_held(shape)) return;
    tn_note_loss(loading, "the %s %s was saved, and there is none now", tn_kind_name((tn_shape_kind)shape->kind),
                 shape->whole.name);
}

void tn_load_value(tn_loading *loading, const tn_saved_shape *shape, uint8_t *to, const tn_design *design) {
    const tn_knowledge *knowledge = loading->runtime->knowledge;
    uint8_t *designed = keep_design(loading, &shape->whole, shape->now, to);
    bool was_quiet = loading->values.is_quiet;
    holder in = {.shape = shape->now, .value = to, .follows = design && loading->value_follows};
    if (!shape->now.id && !in.follows) tn_lose_shape(loading, shape);
    for (uint32_t i = 0; i < shape->whole.part_count && !loading->in.damaged; i++) {
        const tn_saved_field *field = &shape->whole.parts[i];
        tn_field_mark mark = design && loading->knows_designs ? load_mark(loading) : TN_CHANGED_WHOLE;
        if (!shape->now.id && in.follows && mark != TN_AS_DESIGNED) tn_lose_shape(loading, shape);
        in.has_design = in.follows && mark != TN_CHANGED_WHOLE && field->now &&
                        (shape->kind == TN_RESOURCE || tn_designed_field(knowledge, *design, shape->now, field->now));
        loading->values.is_quiet = was_quiet || !shape->now.id || is_held(shape);
        load_marked(loading, in, field, mark);
        loading->values.is_quiet = was_quiet;
    }
    fill_new_fields(loading, &shape->whole, shape->now, to, designed);
}
