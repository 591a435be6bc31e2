// The audit of what describes values: fields, shapes, concepts and layouts.
#include "audit.h"

#include "knowledge/undescribed.h"

// A level of nesting in content is at most a list and its record.
enum { MOST_FIELD_DEPTH = 2 * 64 };

// Each id in a field is in range whatever its type, so that no reader depends on which of them count.
static bool points_at_what_exists(tn_audit *audit, const tn_field_record *field) {
    const tn_catalog *catalog = audit->catalog;
    return tn_is_field_type(field->type) && tn_is_text(audit, field->name) && tn_is_text(audit, field->doc) &&
           tn_is_text(audit, field->default_field) && tn_are_texts(audit, field->was) &&
           tn_are_texts(audit, field->words) && field->role.id < catalog->concepts.count &&
           (!field->word_values || field->word_values + 2 * (uint64_t)field->words.count <= catalog->indexes.count) &&
           field->item < catalog->fields.count && field->record.id < catalog->shapes.count;
}

static bool holds_its_undescribed(tn_audit *audit, const tn_shape_record *shape) {
    bool sound =
        tn_within(shape->undescribed, audit->catalog->indexes.count) && tn_spend(audit, shape->undescribed.count);
    for (uint32_t i = 0; sound && i < shape->undescribed.count / TN_UNDESCRIBED_WORDS; i++) {
        tn_undescribed part = tn_undescribed_at(audit->catalog, shape, i);
        sound = tn_within((tn_range){part.offset, part.size}, shape->size);
    }
    return sound;
}

static bool is_sound_shape(tn_audit *audit, const tn_shape_record *shape) {
    bool alignment_is_sound = shape->alignment >= 1 && shape->alignment <= TN_MOST_ALIGNMENT &&
                              (shape->alignment & (shape->alignment - 1)) == 0;
    return shape->name.id && holds_its_undescribed(audit, shape) && tn_is_text(audit, shape->name) &&
           tn_is_text(audit, shape->doc) && tn_are_texts(audit, shape->was) && shape->kind <= TN_ITEM &&
           alignment_is_sound && shape->size >= 1 && shape->size <= TN_MOST_SHAPE_SIZE &&
           shape->size % shape->alignment == 0 && tn_within(shape->fields, audit->catalog->fields.count) &&
           tn_is_data(audit, shape->defaults, shape->size, shape->alignment) && tn_is_package(audit, shape->package);
}

static bool has_size_of_its_type(const tn_catalog *catalog, const tn_field_record *field) {
    const tn_type_info *type = tn_type_of(field);
    if (tn_field_has(field, TN_HAS_WORDS) &&
        (!field->words.count || (!field->word_values && field->size != sizeof(int32_t))))
        return false;
    if (!tn_holds_parts(type)) return tn_can_have_size(type, field->size);
    return (!type->place_items || field->capacity > 0) && field->size <= TN_MOST_SHAPE_SIZE &&
           field->size == tn_measure_field(field, tn_part_extent(catalog, field)).size;
}

static bool has_flags_of_its_type(const tn_field_record *field) {
    if (field->flags & (TN_FIELD_HAS_MIN | TN_FIELD_HAS_MAX) && !tn_field_has(field, TN_HAS_BOUNDS)) return false;
    if (field->flags & TN_FIELD_GATE && field->type != TN_TEXT) return false;
    return !(field->flags & (TN_FIELD_GONE_REVOKES | TN_FIELD_GONE_DESTROYS)) || tn_field_has(field, TN_IS_LINK);
}

static bool is_entry(const tn_catalog *catalog, const tn_field_record *item) {
    tn_range fields = catalog->shapes.items[item->record.id].fields;
    return tn_field_has(item, TN_HAS_FIELDS) && fields.count == 2 &&
           tn_type_of(&catalog->fields.items[fields.first])->order;
}

static bool audit_struct(tn_audit *audit, const tn_shape_record *shape, int depth);

// A loop among items and records ends here, as nesting that is too deep.
static bool audit_field(tn_audit *audit, const tn_field_record *field, int depth) {
    const tn_catalog *catalog = audit->catalog;
    if (!tn_require(audit, depth <= MOST_FIELD_DEPTH, "lists nest too deeply") || !tn_spend(audit, 1)) return false;
    if (tn_field_has(field, TN_HAS_ITEMS)) {
        const tn_field_record *item = &catalog->fields.items[field->item];
        if (!tn_require(audit, item->offset == 0, "a list's item has an offset")) return false;
        if (!audit_field(audit, item, depth + 1)) return false;
        if (tn_field_has(field, TN_HAS_KEYS) && !tn_require(audit, is_entry(catalog, item), "a map has no entries"))
            return false;
    } else if (tn_field_has(field, TN_HAS_FIELDS)) {
        const tn_shape_record *record = &catalog->shapes.items[field->record.id];
        if (!tn_require(audit, record->kind == TN_ITEM, "a record is not an item")) return false;
        if (!audit_struct(audit, record, depth + 1)) return false;
    }
    return tn_require(audit, has_size_of_its_type(catalog, field), "a field's size does not fit its type") &&
           tn_require(audit, has_flags_of_its_type(field), "a field has a setting that its type cannot have");
}

// A program's own struct may hold its fields in any order, so each is compared with all before it unless it lies
// beyond them.
static bool lies_apart(tn_audit *audit, const tn_field_record *fields, uint32_t index, uint32_t furthest) {
    const tn_field_record *field = &fields[index];
    if (field->offset >= furthest) return true;
    for (uint32_t i = 0; i < index; i++) {
        if (field->offset < fields[i].offset + fields[i].size && fields[i].offset < field->offset + field->size) {
            return false;
        }
    }
    return tn_spend(audit, index);
}

static bool audit_struct(tn_audit *audit, const tn_shape_record *shape, int depth) {
    const tn_field_record *fields = audit->catalog->fields.items + shape->fields.first;
    uint32_t furthest = 0;
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_record *field = &fields[i];
        if (!audit_field(audit, field, depth)) return false;
        uint32_t alignment = tn_field_alignment(audit->catalog, field);
        bool fits = field->name.id && alignment <= shape->alignment && field->offset % alignment == 0 &&
                    tn_within((tn_range){field->offset, field->size}, shape->size) &&
                    lies_apart(audit, fields, i, furthest);
        if (!tn_require(audit, fits, "a field does not fit in its shape")) return false;
        if (field->offset + field->size > furthest) furthest = field->offset + field->size;
    }
    return true;
}

static bool is_carried(const tn_catalog *catalog, uint32_t shape) {
    return shape > 0 && shape < catalog->shapes.count && catalog->shapes.items[shape].kind <= TN_COMPONENT;
}

static bool is_sound_concept(tn_audit *audit, const tn_concept_record *role) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = tn_name_follows(audit, role[-1].name, role->name) && tn_is_package(audit, role->package) &&
                 tn_are_rising_ids(audit, role->reveals, 1, catalog->shapes.count);
    for (uint32_t i = 0; sound && i < role->reveals.count; i++) {
        sound = is_carried(catalog, catalog->indexes.items[role->reveals.first + i]);
    }
    return sound;
}

// Whether it is what tn_catalog_add_layout makes of its shapes.
static bool is_sound_layout(tn_audit *audit, const tn_layout_record *layout) {
    const tn_catalog *catalog = audit->catalog;
    if (!tn_within(layout->parts, catalog->parts.count) || !tn_spend(audit, layout->parts.count)) return false;
    size_t size = 0;
    uint32_t alignment = 1;
    for (uint32_t i = 0; i < layout->parts.count; i++) {
        const tn_part *part = &catalog->parts.items[layout->parts.first + i];
        if (!is_carried(catalog, part->shape.id) || (i > 0 && part[-1].shape.id >= part->shape.id)) return false;
        const tn_shape_record *shape = &catalog->shapes.items[part->shape.id];
        if (part->offset != tn_align_up(size, shape->alignment) || part->offset > INT32_MAX - shape->size) return false;
        size = part->offset + shape->size;
        if (shape->alignment > alignment) alignment = shape->alignment;
    }
    return layout->alignment == alignment && layout->size == tn_align_up(size, alignment);
}

bool tn_audit_shapes(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = true;
    for (uint32_t i = 0; sound && i < catalog->fields.count; i++) {
        sound = tn_require(audit, points_at_what_exists(audit, &catalog->fields.items[i]), "a field is unsound");
    }
    for (uint32_t id = 1; sound && id < catalog->shapes.count; id++) {
        sound = tn_require(audit, is_sound_shape(audit, &catalog->shapes.items[id]), "a shape is unsound");
    }
    for (uint32_t id = 1; sound && id < catalog->shapes.count; id++) {
        sound = audit_struct(audit, &catalog->shapes.items[id], 0);
    }
    for (uint32_t id = 1; sound && id < catalog->concepts.count; id++) {
        sound = tn_require(audit, is_sound_concept(audit, &catalog->concepts.items[id]), "a concept is unsound");
    }
    for (uint32_t i = 0; sound && i < catalog->layouts.count; i++) {
        const tn_layout_record *layout = &catalog->layouts.items[i];
        sound = tn_require(audit, is_sound_layout(audit, layout) && (i > 0 || layout->parts.count == 0),
                           "a layout is unsound");
    }
    return sound;
}
