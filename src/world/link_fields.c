// Finding the links in a shape, and ending those whose targets have died.
#include "links.h"

// ---- Finding them ----

// The way from a field back up to its shape.
typedef struct trail {
    const tn_field_record *field;
    const struct trail *above;
    bool is_named; // an item has no name of its own, nor has a map's value
} trail;

static const char *name_of_trail(tn_world *world, const trail *end) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    size_t size = 0;
    for (const trail *at = end; at; at = at->above) {
        if (at->is_named) size += strlen(tn_catalog_text(catalog, at->field->name)) + 1;
    }
    char *name = tn_arena_allocate(&world->lasting, size);
    for (const trail *at = end; name && at; at = at->above) {
        if (!at->is_named) continue;
        const char *part = tn_catalog_text(catalog, at->field->name);
        size -= strlen(part) + 1;
        memcpy(name + size, part, strlen(part)); // NOLINT(bugprone-not-null-terminated-result): the rest is zero
        if (size) name[size - 1] = '.';
    }
    return name;
}

static bool add_link(tn_world *world, tn_shape shape, const trail *end) {
    uint32_t flags = end->field->flags;
    tn_link_field link = {.shape = shape, .name = name_of_trail(world, end)};
    if (world->homes[shape.id].storage != TN_NOT_STORED)
        link.when_gone = flags & TN_FIELD_GONE_DESTROYS ? TN_FIELD_GONE_DESTROYS : flags & TN_FIELD_GONE_REVOKES;
    for (const trail *at = end->above; at; at = at->above) link.depth++;
    link.path = (const tn_field_record **)tn_arena_allocate(&world->lasting, (link.depth + 1) * sizeof(void *));
    if (!link.name || !link.path) return false;
    uint32_t place = link.depth;
    for (const trail *at = end; at; at = at->above) link.path[place--] = at->field;
    return tn_array_push(world->allocator, &world->links, link);
}

static bool search_record(tn_world *world, tn_shape shape, tn_shape record, const trail *above);

static bool search_field(tn_world *world, tn_shape shape, const trail *at) {
    const tn_field_record *field = at->field;
    if (tn_field_has(field, TN_HAS_FIELDS)) return search_record(world, shape, field->record, at);
    if (tn_field_has(field, TN_HAS_ITEMS))
        return search_field(world, shape, &(trail){&world->knowledge->catalog.fields.items[field->item], at, false});
    return !tn_field_has(field, TN_IS_LINK) || add_link(world, shape, at);
}

static bool search_record(tn_world *world, tn_shape shape, tn_shape record, const trail *above) {
    if (!tn_shape_holds(world->knowledge, record, TN_IS_LINK)) return true;
    tn_range fields = tn_shape_record_of(world->knowledge, record)->fields;
    bool is_entry = above && above->above && tn_field_has(above->above->field, TN_HAS_KEYS);
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &world->knowledge->catalog.fields.items[fields.first + i];
        if (!search_field(world, shape, &(trail){field, above, !is_entry})) return false;
    }
    return true;
}

bool tn_add_link_fields(tn_world *world, tn_shape shape) {
    return search_record(world, shape, shape, NULL);
}

void tn_free_link_fields(tn_world *world) {
    for (uint32_t i = 0; i < world->links.count; i++) {
        tn_link_field *link = &world->links.items[i];
        tn_array_free(world->allocator, &link->edges);
        tn_array_free(world->allocator, &link->by_source);
        tn_array_free(world->allocator, &link->by_target);
        tn_touches_free(world->allocator, &link->bereaved);
    }
    tn_array_free(world->allocator, &world->links);
}

// ---- Reading them ----

typedef struct visiting {
    const tn_world *world;
    const tn_link_field *link;
    tn_link_visitor *visit;
    void *user;
} visiting;

// `holder` is the value, the record or the item in which the field at this depth lies.
static bool visit_from(const visiting *walk, uint32_t depth, const uint8_t *holder) {
    const tn_field_record *field = walk->link->path[depth];
    const uint8_t *at = holder + field->offset;
    if (depth == walk->link->depth) return walk->visit(walk->user, tn_read_value(field, at).entity);
    if (tn_field_has(field, TN_HAS_FIELDS)) return visit_from(walk, depth + 1, at);
    tn_slice items = tn_items_in(&walk->world->pool->dictionary, field, at);
    for (size_t i = 0; i < items.count; i++) {
        if (visit_from(walk, depth + 1, (const uint8_t *)items.items + i * items.item_size)) return true;
    }
    return false;
}

bool tn_visit_links(const tn_world *world, const tn_link_field *link, const void *value, tn_link_visitor *visit,
                    void *user) {
    return visit_from(&(visiting){world, link, visit, user}, 0, value);
}

static bool is_gone(void *world, tn_entity target) {
    return tn_is_gone(world, target);
}

static bool names_the_dead(tn_world *world, const tn_link_field *link, uint32_t depth, const uint8_t *holder) {
    return visit_from(&(visiting){world, link, is_gone, world}, depth, holder);
}

// ---- Ending them ----

static bool drop_from(tn_world *world, const tn_link_field *link, uint32_t depth, uint8_t *holder);

// Gives the field `count` zeroed items, and returns the first. A list in the pool may be shared, so it gets a new one.
static uint8_t *renew_items(tn_world *world, const tn_field_record *field, uint8_t *at, tn_slice *old, uint32_t count) {
    if (tn_type_of(field)->place_items) {
        old->items = memcpy(world->scratch, old->items, (size_t)old->count * old->item_size);
        return tn_place_items(&world->knowledge->catalog, field, at, count);
    }
    tn_list list = {0};
    void *items = world->scratch;
    if (count && !tn_pool_list(world->pool, (tn_slice){NULL, count, old->item_size}, &list, &items)) return NULL;
    tn_write_value(field, at, (tn_value){.list = list});
    return items;
}

static bool drop_among_items(tn_world *world, const tn_link_field *link, uint32_t depth, uint8_t *at) {
    tn_slice old = tn_items_in(&world->pool->dictionary, link->path[depth], at);
    size_t size = old.item_size;
    // In a map, the entry lies between the field and its link.
    bool drops_items = link->depth - depth == (tn_field_has(link->path[depth], TN_HAS_KEYS) ? 2 : 1) &&
                       !tn_field_has(link->path[depth], TN_HAS_LENGTH);
    uint32_t count = old.count;
    for (size_t i = 0; drops_items && i < old.count; i++)
        count -= names_the_dead(world, link, depth + 1, (const uint8_t *)old.items + i * size);
    uint8_t *items = renew_items(world, link->path[depth], at, &old, count);
    if (!items) return false;
    for (size_t i = 0, kept = 0; i < old.count; i++) {
        const uint8_t *item = (const uint8_t *)old.items + i * size;
        if (!drops_items || !names_the_dead(world, link, depth + 1, item)) memcpy(items + kept++ * size, item, size);
    }
    for (size_t i = 0; !drops_items && i < count; i++) {
        if (!drop_from(world, link, depth + 1, items + i * size)) return false;
    }
    return true;
}

static bool drop_from(tn_world *world, const tn_link_field *link, uint32_t depth, uint8_t *holder) {
    const tn_field_record *field = link->path[depth];
    uint8_t *at = holder + field->offset;
    if (!names_the_dead(world, link, depth, holder)) return true;
    if (tn_field_has(field, TN_HAS_FIELDS)) return drop_from(world, link, depth + 1, at);
    if (tn_field_has(field, TN_HAS_ITEMS)) return drop_among_items(world, link, depth, at);
    tn_write_value(field, at, (tn_value){.entity = {0}});
    return true;
}

bool tn_drop_dead_links(tn_world *world, const tn_link_field *link, void *value) {
    return drop_from(world, link, 0, value);
}

// Adds those of the bereaved that still name the dead.
static void gather_bereaved(tn_world *world, tn_link_field *link, tn_entity_list *list) {
    for (uint32_t i = 0; i < tn_touch_count(world, &link->bereaved); i++) {
        uint32_t slot = tn_touch_at(&link->bereaved, i);
        const void *value = tn_tracked_value(world, link->shape, slot);
        if (!value || !names_the_dead(world, link, 0, value)) continue;
        if (tn_array_push(world->allocator, &list->entities, tn_entity_in(world, slot))) continue;
        world->out_of_memory = true;
        return;
    }
    tn_clear_touches(&link->bereaved);
}

// The order in which they were found depends on the index's history, and so must decide nothing.
static void put_in_order(tn_world *world, tn_entity_list *list) {
    if (!tn_sort_by_spawn_order(world, list)) world->out_of_memory = true;
}

bool tn_destroy_bereaved(tn_world *world, tn_entity_list *room, tn_farewell farewell) {
    room->entities.count = 0;
    for (tn_link_field *link = world->links.items; link < world->links.items + world->links.count; link++) {
        if (link->when_gone == TN_FIELD_GONE_DESTROYS) gather_bereaved(world, link, room);
    }
    put_in_order(world, room);
    for (uint32_t i = 0; i < room->entities.count; i++) {
        tn_entity source = room->entities.items[i];
        if (tn_lives(world, source)) tn_remove_entity(world, tn_slot_of(source), farewell);
    }
    return room->entities.count;
}

void tn_clear_bereaved(tn_world *world, tn_entity_list *room) {
    for (tn_link_field *link = world->links.items; link < world->links.items + world->links.count; link++) {
        if (link->when_gone == TN_FIELD_GONE_DESTROYS) continue;
        room->entities.count = 0;
        gather_bereaved(world, link, room);
        put_in_order(world, room);
        for (uint32_t i = 0; i < room->entities.count; i++) {
            uint32_t slot = tn_slot_of(room->entities.items[i]);
            tn_touch(world, world->homes[link->shape.id].tracker, slot);
            bool done = link->when_gone ? tn_remove_component(world, slot, link->shape)
                                        : tn_drop_dead_links(world, link, tn_value_at(world, slot, link->shape));
            if (!done) world->out_of_memory = true; // it has been touched, so it is tried again
        }
    }
}
