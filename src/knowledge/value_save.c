// Saving and loading what the rows of all types share: strings, and the descriptions of fields.
#include "value_save.h"

#include "assign.h"
#include "entries.h"

#include <string.h>

enum { MOST_FIELD_DEPTH = 200, MOST_AXES = sizeof(tn_value) / sizeof(float) };

// ---- Saving ----

void tn_save_characters(tn_value_saver *saver, const char *text, size_t length) {
    uint32_t id = text ? tn_intern(saver->out.allocator, &saver->strings, text, length) : 0;
    saver->out.failed |= id == TN_NOT_INTERNED;
    tn_encode(&saver->out, id);
}

void tn_save_string(tn_value_saver *saver, const char *text) {
    tn_save_characters(saver, text, text ? strlen(text) : 0);
}

static void describe_field(tn_value_saver *saver, const tn_field_record *field) {
    const tn_catalog *catalog = saver->dictionary->catalog;
    tn_save_string(saver, tn_catalog_text(catalog, field->name));
    tn_encode(&saver->out, field->type);
    if (tn_field_has(field, TN_HAS_AXES)) tn_encode(&saver->out, tn_axis_count(field));
    if (tn_field_has(field, TN_HAS_ITEMS)) describe_field(saver, &catalog->fields.items[field->item]);
    if (tn_field_has(field, TN_HAS_FIELDS)) tn_save_description(saver, field->record);
}

void tn_save_description(tn_value_saver *saver, tn_shape shape) {
    const tn_catalog *catalog = saver->dictionary->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    tn_encode(&saver->out, fields.count);
    for (uint32_t i = 0; i < fields.count; i++) describe_field(saver, &catalog->fields.items[fields.first + i]);
}

void tn_finish_saving(const tn_value_saver *saver, tn_encoder *image) {
    tn_encode(image, tn_interner_count(&saver->strings));
    for (uint32_t id = 0; id < tn_interner_count(&saver->strings); id++)
        tn_encode_string(image, tn_interned(&saver->strings, id));
    tn_encode_bytes(image, saver->out.bytes.items, saver->out.bytes.count);
    image->failed |= saver->out.failed;
}

void tn_value_saver_free(tn_value_saver *saver) {
    tn_array_free(saver->out.allocator, &saver->out.bytes);
    tn_interner_free(saver->out.allocator, &saver->strings);
}

// ---- Loading names ----

void *tn_load_scratch(tn_value_loader *loader, size_t size) {
    void *block = tn_arena_allocate(loader->arena, tn_align_up(size + 1, TN_BLOCK_ALIGNMENT));
    if (!block) loader->out_of_memory(loader->user);
    return block;
}

static void remember(tn_value_loader *loader, tn_map *map, uint64_t key, uint32_t id) {
    if (!tn_map_put(loader->arena->allocator, map, key, id)) loader->out_of_memory(loader->user);
}

static void index_names(tn_value_loader *loader) {
    const tn_catalog *catalog = &loader->knowledge->catalog;
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        tn_range was = catalog->beings.items[id].was;
        for (uint32_t i = 0; i < was.count; i++) {
            const char *earlier = tn_earlier_name(catalog, was, i);
            remember(loader, &loader->renamed_beings, tn_hash_string(earlier), id);
        }
    }
    for (uint32_t id = 1; id < catalog->assets.count; id++) {
        tn_asset_record asset = catalog->assets.items[id];
        uint64_t path = tn_hash_string(tn_catalog_text(catalog, asset.path));
        uint64_t package = tn_hash_string(tn_catalog_text(catalog, catalog->packages.items[asset.package].name));
        remember(loader, &loader->assets, path, id);
        remember(loader, &loader->assets, tn_hash_mix(path, package), id);
        tn_range was = catalog->packages.items[asset.package].was;
        for (uint32_t i = 0; i < was.count; i++) {
            const char *earlier = tn_earlier_name(catalog, was, i);
            if (!tn_has_package(loader->knowledge, earlier))
                remember(loader, &loader->assets, tn_hash_mix(path, tn_hash_string(earlier)), id);
        }
    }
}

void tn_load_strings_alone(tn_value_loader *loader) {
    uint32_t count = tn_decode_count(loader->in);
    loader->strings = tn_load_scratch(loader, ((size_t)count + 1) * sizeof *loader->strings);
    if (!loader->strings) return;
    loader->string_count = count;
    loader->strings[0].text = "";
    for (uint32_t i = 0; i < count; i++) loader->strings[i].text = tn_decode_string(loader->in);
}

void tn_begin_loading(tn_value_loader *loader) {
    tn_load_strings_alone(loader);
    if (loader->strings) index_names(loader);
}

void tn_value_loader_free(tn_value_loader *loader) {
    if (!loader->arena) return;
    tn_map_free(loader->arena->allocator, &loader->renamed_beings);
    tn_map_free(loader->arena->allocator, &loader->assets);
}

tn_being tn_being_now(tn_value_loader *loader, tn_saved_string *name) {
    if (name->is_looked_up || !*name->text) return name->being;
    name->is_looked_up = true;
    name->being = tn_find_being(loader->knowledge, name->text);
    if (!name->being.id) name->being.id = tn_map_get(&loader->renamed_beings, tn_hash_string(name->text));
    return name->being;
}

tn_asset tn_asset_now(const tn_value_loader *loader, const char *path, const char *package) {
    uint32_t id = tn_map_get(&loader->assets, tn_hash_mix(tn_hash_string(path), tn_hash_string(package)));
    return (tn_asset){id ? id : tn_map_get(&loader->assets, tn_hash_string(path))};
}

// ---- Loading descriptions ----

static void read_parts(tn_value_loader *loader, tn_saved_field *whole, uint32_t count, int depth) {
    tn_decoder *in = loader->in;
    in->damaged |= depth > MOST_FIELD_DEPTH;
    whole->parts = in->damaged ? NULL : tn_load_scratch(loader, count * sizeof *whole->parts);
    for (; whole->parts && whole->part_count < count && !in->damaged; whole->part_count++) {
        tn_saved_field *field = &whole->parts[whole->part_count];
        field->shape = depth ? whole->shape : whole->name;
        field->name = tn_load_string(loader)->text;
        field->type = tn_decode_below(in, TN_FIELD_TYPE_COUNT);
        field->axes = tn_type_has(field->type, TN_HAS_AXES) ? tn_decode_below(in, MOST_AXES + 1) : 1;
        in->damaged |= !field->axes;
        if (tn_type_has(field->type, TN_HAS_ITEMS)) read_parts(loader, field, 1, depth + 1);
        if (tn_type_has(field->type, TN_HAS_FIELDS)) read_parts(loader, field, tn_decode_count(in), depth + 1);
        if (tn_type_has(field->type, TN_HAS_KEYS) && !in->damaged)
            in->damaged = !tn_type_has(field->parts->type, TN_HAS_FIELDS) || field->parts->part_count != 2;
    }
}

void tn_load_description(tn_value_loader *loader, tn_saved_field *whole) {
    read_parts(loader, whole, tn_decode_count(loader->in), 0);
}

static bool match_type(const tn_catalog *catalog, tn_saved_field *saved, const tn_field_record *now);

static bool can_take(const tn_field_record *now, uint32_t saved_type) {
    return saved_type == now->type || tn_type_of(now)->loads_from >> saved_type & 1;
}

// A vector and an array of numbers load into each other, since the same member of a struct may be described as either.
static bool match_axes_to_items(const tn_catalog *catalog, tn_saved_field *saved, const tn_field_record *now) {
    static const tn_field_record axis = {.type = TN_NUMBER, .size = sizeof(float)};
    if (tn_field_has(now, TN_HAS_LENGTH)) return can_take(&catalog->fields.items[now->item], TN_NUMBER);
    saved->parts->shape = saved->shape;
    return match_type(catalog, saved->parts, &axis);
}

static bool match_type(const tn_catalog *catalog, tn_saved_field *saved, const tn_field_record *now) {
    if ((tn_type_has(saved->type, TN_HAS_AXES) && tn_field_has(now, TN_HAS_LENGTH)) ||
        (tn_type_has(saved->type, TN_HAS_LENGTH) && tn_field_has(now, TN_HAS_AXES))) {
        saved->now = match_axes_to_items(catalog, saved, now) ? now : NULL;
        return saved->now != NULL;
    }
    bool fits = can_take(now, saved->type);
    if (fits && tn_type_has(saved->type, TN_HAS_AXES)) fits = saved->axes <= tn_axis_count(now);
    if (fits && tn_type_has(saved->type, TN_HAS_ITEMS)) {
        saved->parts->shape = saved->shape;
        fits = match_type(catalog, saved->parts, &catalog->fields.items[now->item]);
    }
    if (fits && tn_type_has(saved->type, TN_HAS_KEYS)) {
        tn_entry_fields entry = tn_entry_fields_of(catalog, now);
        fits = saved->parts->parts[0].now == entry.key && saved->parts->parts[1].now == entry.value;
    }
    if (fits && tn_type_has(saved->type, TN_HAS_FIELDS)) {
        for (uint32_t i = 0; i < saved->part_count; i++)
            saved->parts[i].shape = tn_catalog_text(catalog, catalog->shapes.items[now->record.id].name);
        tn_match_fields(catalog, saved, now->record);
    }
    saved->now = fits ? now : NULL;
    return fits;
}

static bool was_saved(void *whole, const tn_field_record *field) {
    const tn_saved_field *saved = whole;
    for (uint32_t i = 0; i < saved->part_count; i++) {
        if (saved->parts[i].now == field) return true;
    }
    return false;
}

void tn_match_fields(const tn_catalog *catalog, tn_saved_field *whole, tn_shape shape) {
    tn_range fields = catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < whole->part_count; i++) {
        tn_saved_field *saved = &whole->parts[i];
        const tn_field_record *found = NULL;
        for (uint32_t id = fields.first; id < fields.first + fields.count; id++) {
            const tn_field_record *field = &catalog->fields.items[id];
            if (strcmp(tn_catalog_text(catalog, field->name), saved->name) == 0 ||
                (!found && tn_was_called(catalog, field->was, saved->name, strlen(saved->name))))
                found = field;
        }
        saved->changed_type = found && !match_type(catalog, saved, found);
    }
    tn_range followers = tn_followers_of(catalog, shape);
    for (uint32_t i = followers.first; i < followers.first + followers.count; i++)
        whole->lacks_follower |= !was_saved(whole, &catalog->fields.items[catalog->followers.items[i].field]);
}

// ---- Loading values ----

void tn_lose(tn_value_loader *loader, const char *format, ...) {
    loader->losses++;
    if (loader->is_quiet || loader->in->damaged) return;
    va_list arguments;
    va_start(arguments, format);
    loader->lose(loader->user, format, arguments);
    va_end(arguments);
}

void tn_lose_large_value(tn_value_loader *loader, const tn_saved_field *saved) {
    tn_lose(loader, "%s.%s was saved with a value that is too large for it now", saved->shape, saved->name);
}

void tn_lose_field(tn_value_loader *loader, const tn_saved_field *saved) {
    tn_lose(loader, "%s.%s was saved, and %s", saved->shape, saved->name,
            saved->changed_type ? "cannot be converted to the type that it has now" : "there is no such field now");
}

void tn_load_member(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *whole) {
    if (saved->now) {
        tn_load_field(loader, saved, whole ? whole + saved->now->offset : NULL);
        return;
    }
    tn_lose_field(loader, saved);
    bool was_quiet = loader->is_quiet;
    loader->is_quiet = true;
    tn_load_field(loader, saved, NULL);
    loader->is_quiet = was_quiet;
}

void tn_fill_new_fields(const tn_value_loader *loader, tn_saved_field whole, tn_shape shape, uint8_t *value,
                        const uint8_t *before, tn_row_id row) {
    (void)tn_fill_defaults(&(tn_assignment){.catalog = &loader->knowledge->catalog,
                                            .shape = shape,
                                            .value = value,
                                            .before = before,
                                            .row = row,
                                            .is_given = was_saved,
                                            .user = &whole});
}

void tn_load_number(tn_value_loader *loader, const tn_saved_field *saved, tn_any_number number, uint8_t *to) {
    tn_value value = {.axes = {0}};
    if (tn_type_of(saved->now)->from_number(number, &value) != TN_PARSED ||
        (tn_field_has(saved->now, TN_IS_WHOLE) && !tn_fits_width(saved->now, value.integer))) {
        tn_lose_large_value(loader, saved);
    } else if (to) {
        tn_write_value(saved->now, to, value);
    }
}
