// The rows of lists: those whose items lie elsewhere, and those with a capacity or a fixed length, whose items lie in
// the field. And the row of maps, which are lists of entries.
#include "shared.h"

#include "base/json.h"
#include "knowledge/entries.h"

static const tn_field_record *item_of(const tn_catalog *catalog, const tn_field_record *list) {
    return &catalog->fields.items[list->item];
}

static bool same_items(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                       const void *at, const void *other_at) {
    tn_slice items = tn_items_in(one, field, at);
    tn_slice others = tn_items_in(other, field, other_at);
    bool same = items.count == others.count;
    for (size_t i = 0; same && i < items.count; i++)
        same = tn_same_field(one, other, item_of(one->catalog, field), tn_item_at(items, i), tn_item_at(others, i));
    return same;
}

static uint64_t hash_items(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    const tn_field_record *item = item_of(dictionary->catalog, field);
    tn_slice items = tn_items_in(dictionary, field, at);
    uint64_t hash = 0;
    for (size_t i = 0; i < items.count; i++)
        hash = tn_hash_mix(hash + 1, tn_hash_field(dictionary, item, tn_item_at(items, i)));
    return hash;
}

static void print_items(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_slice items = tn_items_in(printer->dictionary, field, at);
    tn_json json = {.out = printer->out};
    tn_json_begin_array(&json, NULL);
    for (size_t i = 0; i < items.count; i++) {
        (void)tn_json_value(&json, NULL);
        tn_put_json_field(printer, item_of(printer->dictionary->catalog, field), tn_item_at(items, i));
    }
    tn_json_end_array(&json);
}

static void save_items(tn_value_saver *saver, const tn_field_record *field, const void *at) {
    const tn_field_record *item = item_of(saver->dictionary->catalog, field);
    tn_slice items = tn_items_in(saver->dictionary, field, at);
    tn_encode(&saver->out, items.count);
    for (size_t i = 0; i < items.count; i++) tn_save_field(saver, item, tn_item_at(items, i));
}

// Makes the field hold this many zeroed items. NULL for none, or when memory runs out.
static uint8_t *make_items(tn_value_loader *loader, const tn_field_record *field, uint8_t *to, uint32_t count) {
    const tn_catalog *catalog = &loader->knowledge->catalog;
    if (tn_type_of(field)->place_items) return tn_place_items(catalog, field, to, count);
    tn_list list = {0};
    void *items = count ? loader->make_list(loader->user, count, item_of(catalog, field)->size, &list) : NULL;
    memcpy(to, &list, sizeof list);
    return items;
}

static uint32_t items_kept(const tn_field_record *now, uint32_t count) {
    if (now && tn_field_has(now, TN_HAS_AXES)) return count < tn_axis_count(now) ? count : tn_axis_count(now);
    return now && !tn_has_room_for(now, count) ? now->capacity : count;
}

void tn_load_items(tn_value_loader *loader, const tn_saved_field *saved, uint32_t count, uint8_t *to) {
    const tn_field_record *now = saved->now;
    uint32_t kept = items_kept(now, count);
    if (kept < count) {
        tn_lose(loader, "%s.%s was saved with more items than its capacity of %u now", saved->shape, saved->name, kept);
    }
    // An array is loaded over what is there, as a record is, so the items that it has gained are as designed.
    bool is_in_place =
        now && tn_field_has(now, TN_HAS_LENGTH | TN_HAS_AXES) && tn_type_has(saved->type, TN_HAS_LENGTH | TN_HAS_AXES);
    uint8_t *items = to && !is_in_place ? make_items(loader, now, to, kept) : to;
    const tn_field_record *item = saved->parts->now;
    for (size_t i = 0; i < count && !loader->in->damaged; i++) {
        uint8_t *place = items && i < kept ? items + i * item->size : NULL;
        if (place && !is_in_place && tn_field_has(item, TN_HAS_FIELDS))
            memcpy(place, tn_shape_defaults(loader->knowledge, item->record), item->size);
        tn_load_field(loader, saved->parts, place);
    }
}

static void load_items(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    tn_load_items(loader, saved, tn_decode_count(loader->in), to);
}

// What these rows share.
#define ITEMS                                                                                        \
    .name = "list", .takes = "a list", .same = same_items, .hash = hash_items, .print = print_items, \
    .save = save_items, .load = load_items

// ---- Lists ----

static tn_slice list_items(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return tn_list_in(dictionary, tn_read_32_bits(field, at).list, item_of(dictionary->catalog, field)->size);
}

const tn_type_info tn_list_type = {
    ITEMS,
    .traits = TN_IS_DECLARED | TN_IS_POOLED | TN_HAS_ITEMS,
    .noun = "a list",
    .constant = "TN_LIST",
    .c_type = "tn_list",
    .size = sizeof(tn_list),
    .sizes = TN_SIZE_BIT(sizeof(tn_list)),
    .read = tn_read_32_bits,
    .write = tn_write_32_bits,
    .items = list_items,
    .loads_from = 1U << TN_BOUNDED | 1U << TN_FIXED_ARRAY,
};

// ---- Lists with a capacity: struct { int32_t count; T items[capacity]; } ----

// One that is too large comes out at twice the limit, and so cannot overflow the size of what holds it.
static tn_extent measure_bounded(const tn_field_record *field, tn_extent item) {
    uint32_t alignment = item.alignment > sizeof(int32_t) ? item.alignment : sizeof(int32_t);
    uint64_t size = alignment + (uint64_t)field->capacity * item.size;
    if (size > TN_MOST_SHAPE_SIZE) return (tn_extent){2 * TN_MOST_SHAPE_SIZE, alignment};
    return (tn_extent){(uint32_t)tn_align_up((size_t)size, sizeof(int32_t)), alignment};
}

// Small items leave up to three bytes of padding after them, as in a C struct.
static size_t items_offset(const tn_catalog *catalog, const tn_field_record *field) {
    return (field->size - (size_t)field->capacity * item_of(catalog, field)->size) & ~(size_t)3;
}

static tn_slice bounded_items(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    int32_t count;
    memcpy(&count, at, sizeof count);
    if (count < 0) count = 0;
    return (tn_slice){(const char *)at + items_offset(dictionary->catalog, field),
                      (uint32_t)count < field->capacity ? (uint32_t)count : field->capacity,
                      item_of(dictionary->catalog, field)->size};
}

static void *place_bounded_items(const tn_catalog *catalog, const tn_field_record *field, void *at, uint32_t count) {
    memset(at, 0, field->size);
    memcpy(at, &count, sizeof count);
    return (char *)at + items_offset(catalog, field);
}

const tn_type_info tn_bounded_type = {
    ITEMS,
    .traits = TN_HAS_ITEMS,
    .noun = "a list with a capacity",
    .constant = "TN_BOUNDED",
    .size = sizeof(int32_t),
    .measure = measure_bounded,
    .items = bounded_items,
    .place_items = place_bounded_items,
    .loads_from = 1U << TN_LIST | 1U << TN_FIXED_ARRAY,
};

// ---- Fixed arrays ----

static tn_extent measure_array(const tn_field_record *field, tn_extent item) {
    uint64_t size = (uint64_t)field->capacity * item.size;
    return (tn_extent){size > TN_MOST_SHAPE_SIZE ? 2 * TN_MOST_SHAPE_SIZE : (uint32_t)size, item.alignment};
}

static tn_slice array_items(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    return (tn_slice){at, field->capacity, item_of(dictionary->catalog, field)->size};
}

// The items beyond `count` are there too, so each record has its defaults.
static void *place_array_items(const tn_catalog *catalog, const tn_field_record *field, void *at, uint32_t count) {
    (void)count;
    const tn_field_record *element = field;
    while (tn_field_has(element, TN_HAS_LENGTH)) element = item_of(catalog, element);
    if (!tn_field_has(element, TN_HAS_FIELDS)) return memset(at, 0, field->size);
    const uint8_t *defaults = catalog->data.items + catalog->shapes.items[element->record.id].defaults;
    for (size_t offset = 0; offset < field->size; offset += element->size)
        memcpy((char *)at + offset, defaults, element->size);
    return at;
}

const tn_type_info tn_fixed_array_type = {
    ITEMS,
    .traits = TN_HAS_ITEMS | TN_HAS_LENGTH,
    .noun = "an array",
    .constant = "TN_FIXED_ARRAY",
    .measure = measure_array,
    .items = array_items,
    .place_items = place_array_items,
    .loads_from = 1U << TN_LIST | 1U << TN_BOUNDED,
};

// ---- Maps ----

static void print_entries(const tn_value_printer *printer, const tn_field_record *field, const void *at) {
    tn_entry_fields fields = tn_entry_fields_of(printer->dictionary->catalog, field);
    tn_slice entries = tn_items_in(printer->dictionary, field, at);
    tn_json json = {.out = printer->out};
    tn_json_begin_object(&json, NULL);
    if (printer->replaces) tn_json_bool(&json, "$replace", true);
    for (size_t i = 0; i < entries.count; i++) {
        tn_number_text room;
        (void)tn_json_value(&json, tn_key_name(printer->dictionary, fields.key, tn_item_at(entries, i), &room));
        tn_put_json_field(printer, fields.value, tn_item_at(entries, i) + fields.value->offset);
    }
    tn_json_end_object(&json);
}

// Returns whether the entry has a place now: its key has one, and so has its value or some part of it.
static bool load_entry(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *entry, bool keeps_value) {
    uint32_t losses = loader->losses;
    (void)tn_decode(loader->in);
    tn_load_member(loader, &saved->parts[0], entry);
    bool has_key = loader->losses == losses;
    tn_load_member(loader, &saved->parts[1], keeps_value ? entry : NULL);
    return has_key && (loader->losses == losses || tn_type_has(saved->parts[1].type, TN_HAS_ITEMS | TN_HAS_FIELDS));
}

// Keys go by name, and may have another order now. Even with nowhere to load them to, two may be found to be one.
static void load_entries(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to) {
    if (!saved->now) {
        load_items(loader, saved, NULL);
        return;
    }
    tn_entry_fields fields = tn_entry_fields_of(&loader->knowledge->catalog, saved->now);
    uint32_t count = tn_decode_count(loader->in);
    size_t size = to ? fields.size : fields.key->offset + fields.key->size;
    uint8_t *room = count ? tn_allocate(loader->arena->allocator, 2 * size * count) : NULL;
    if (count && !room) loader->out_of_memory(loader->user);
    tn_slice entries = {room, 0, (uint32_t)size};
    for (uint32_t i = 0; room && i < count && !loader->in->damaged; i++) {
        uint8_t *entry = memcpy(room + entries.count * size, tn_shape_defaults(loader->knowledge, fields.shape), size);
        entries.count += load_entry(loader, saved->parts, entry, to);
    }
    uint32_t kept = entries.count;
    if (kept && (to || tn_field_has(fields.key, TN_HAS_ROLE)))
        kept = tn_sort_entries(loader->dictionary, fields.key, entries, room + size * count);
    if (kept < entries.count)
        tn_lose(loader, "%s.%s was saved with two keys that are one now", saved->shape, saved->name);
    uint8_t *items = to ? make_items(loader, saved->now, to, kept) : NULL;
    if (items && kept) memcpy(items, room, kept * size);
    if (room) tn_release(loader->arena->allocator, room, 2 * size * count);
}

const tn_type_info tn_map_type = {
    .traits = TN_IS_DECLARED | TN_IS_POOLED | TN_HAS_ITEMS | TN_HAS_KEYS,
    .name = "map",
    .noun = "a map",
    .constant = "TN_MAP",
    .c_type = "tn_entries",
    .takes = "a map, as in {key: value}",
    .size = sizeof(tn_entries),
    .sizes = TN_SIZE_BIT(sizeof(tn_entries)),
    .read = tn_read_32_bits,
    .write = tn_write_32_bits,
    .items = list_items,
    .same = same_items,
    .hash = hash_items,
    .print = print_entries,
    .save = save_items,
    .load = load_entries,
};
